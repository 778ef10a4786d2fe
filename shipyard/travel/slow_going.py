"""Shipyard's convention for what terrain, weather and rest cost in time and in delta-V."""

import math
from collections.abc import Sequence

from shipyard.travel.conventions import Conventions
from shipyard.travel.craft import Craft
from shipyard.travel.gravity import gravity_on
from shipyard.travel.kinds import SURFACE, LegKind, Roughness
from shipyard.travel.state import Step
from shipyard.travel.tables import DIFFICULTIES, ROUGHNESSES

LIGHTEST_AIR = 0.5  # G, that thin air is taken to mean for the thrust that holds a rocket up
SLACK = 1e-9  # of a day's travel, so that arriving just as it ends needs no rest


def likeliest_weather(step: Step) -> str:
    """Of two that are equally likely, the worse."""
    weights = step.leg.weather
    if len(weights) == 1:
        return next(iter(weights))
    return max(weights, key=lambda w: (weights[w], ROUGHNESSES.index(step.roughness_in(w))))


def _speed_share(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    if not conventions.slow_going or step.leg.kind not in SURFACE:
        return 1.0
    share = conventions.weather_speeds[ROUGHNESSES.index(roughness)]
    if not step.flies_in_air:
        share *= conventions.terrain_speeds[DIFFICULTIES.index(step.difficulty)]
    return float(share)


def speed_share(step: Step, weather: str, conventions: Conventions) -> float:
    """How much of its speed the craft makes."""
    return _speed_share(step, step.roughness_in(weather), conventions)


def delta_v_factor(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    """Gives what terrain and weather make of each mps that the leg would cost in calm."""
    factor = 1.0
    if step.flies_in_air:  # a rocket burns for as long as it flies, against the gravity there
        factor = 1.0 if step.leg.world else max(LIGHTEST_AIR, float(gravity_on(step.leg)))
        factor /= _speed_share(step, roughness, conventions)
    if not conventions.slow_going:
        return factor
    terrain = DIFFICULTIES.index(step.difficulty) - DIFFICULTIES.index(step.usual_difficulty)
    steps = max(0, terrain) + ROUGHNESSES.index(roughness)
    return factor * (1 + steps * float(conventions.rough_percent) / 100) if steps else factor


def delta_v_in(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    """Gives the step's own burns, and what hard going adds for its share of the movement."""
    if not step.flight.delta_v:
        return 0.0
    extra = delta_v_factor(step, roughness, conventions) - 1
    return step.delta_v + extra * step.flight.delta_v * float(step.share)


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


class Rests:
    """Keeps count of how long each craft has driven since its crew last rested."""

    def __init__(
        self, crafts: Sequence[Craft], conventions: Conventions, driven: Sequence[float]
    ) -> None:
        self.crafts, self.conventions = crafts, conventions
        self._since = [*driven, *[0.0] * (len(crafts) - len(driven))]
        self._nights = [24 - float(craft.typed.hours_a_day or 24) for craft in crafts]

    @property
    def driven(self) -> tuple[float, ...]:
        return tuple(self._since)

    def pause(self, hours: float, but: int | None = None) -> None:
        """A pause as long as a night counts as one."""
        for index, night in enumerate(self._nights):
            if index != but and hours >= night:
                self._since[index] = 0.0

    def put_nights_into(self, step: Step) -> None:
        craft, conventions = self.crafts[step.craft], self.conventions
        if step.unhindered is None or (day := _day(step, craft)) == 24:
            self.pause(step.hours or 0.0)
            return
        step.driven, weather = self._since[step.craft], likeliest_weather(step)
        total = step.driven + step.unhindered / speed_share(step, weather, conventions)
        step.hours, rests = hours_in(step, weather, craft, conventions), _rests(total, day)
        step.working += f"; {rests:,} × {24 - day:g} h of rest" if rests else ""
        self._since[step.craft] = total - rests * day
        self.pause(step.hours or 0.0, but=step.craft)
