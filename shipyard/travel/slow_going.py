"""Shipyard's convention for the time that terrain, weather and a crew's rest cost."""

import math
from collections.abc import Mapping, Sequence

from shipyard.travel.conventions import Conventions
from shipyard.travel.craft import Craft
from shipyard.travel.kinds import SURFACE, LegKind
from shipyard.travel.state import Step
from shipyard.travel.tables import DIFFICULTIES, ROUGHNESSES

SLACK = 1e-9  # of a day's travel, so that arriving just as it ends needs no rest


def likeliest_weather(step: Step) -> str:
    """Of two that are equally likely, the worse."""
    weights = step.leg.weather
    if len(weights) == 1:
        return next(iter(weights))
    return max(weights, key=lambda w: (weights[w], ROUGHNESSES.index(step.roughness_in(w))))


def speed_share(step: Step, weather: str, conventions: Conventions) -> float:
    """How much of its speed the craft makes."""
    if not conventions.slow_going or step.leg.kind not in SURFACE:
        return 1.0
    share = conventions.weather_speeds[ROUGHNESSES.index(step.roughness_in(weather))]
    if not step.flies_in_air:
        share *= conventions.terrain_speeds[DIFFICULTIES.index(step.difficulty)]
    return float(share)


def _day(step: Step, craft: Craft) -> float:
    """The hours of travel after which the crew rests."""
    return float(craft.typed.hours_a_day or 24) if step.leg.kind != LegKind.AIR else 24.0


def _rests(hours: float, day: float) -> int:
    return max(0, math.ceil(hours / day - SLACK) - 1)


def hours_in(step: Step, weather: str, craft: Craft, conventions: Conventions) -> float | None:
    """The leg's time if it has this weather."""
    if step.unhindered is None:
        return step.hours
    moving, day = step.unhindered / speed_share(step, weather, conventions), _day(step, craft)
    return moving + _rests(step.driven + moving, day) * (24 - day)


def with_rests(
    steps: Sequence[Step],
    crafts: Sequence[Craft],
    conventions: Conventions,
    driven: Sequence[float],
    waits: Mapping[int, float],
) -> tuple[float, ...]:
    """Put the nights in. Each craft has `driven` so long since its last, and the result likewise.

    A pause as long as a night counts as one. `waits` are the pauses before some of the legs.
    """
    since = [*driven, *[0.0] * (len(crafts) - len(driven))]

    def pause(hours: float, but: int | None = None) -> None:
        for index, craft in enumerate(crafts):
            if index != but and hours >= 24 - (craft.typed.hours_a_day or 24):
                since[index] = 0.0

    for step in steps:
        craft, weather = crafts[step.craft], likeliest_weather(step)
        pause(waits.get(step.index, 0.0))
        if step.unhindered is None or (day := _day(step, craft)) == 24:
            pause(step.hours or 0.0)
            continue
        step.driven = since[step.craft]
        total = step.driven + step.unhindered / speed_share(step, weather, conventions)
        step.hours, rests = hours_in(step, weather, craft, conventions), _rests(total, day)
        step.working += f"; {rests:,} × {24 - day:g} h of rest" if rests else ""
        since[step.craft] = total - rests * day
        pause(step.hours or 0.0, but=step.craft)
    pause(waits.get(len(steps), 0.0))
    return tuple(since)
