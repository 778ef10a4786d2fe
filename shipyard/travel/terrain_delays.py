"""This module works out the time and the delta-V that terrain, weather and rest add to a leg."""

import math
from collections.abc import Sequence
from fractions import Fraction

from shipyard.travel.craft import Craft
from shipyard.travel.enums import SURFACE, LegKind, Roughness
from shipyard.travel.launch_and_landing import gravity_on
from shipyard.travel.rule_tables import DIFFICULTIES, ROUGHNESSES
from shipyard.travel.state import Step
from shipyard.travel.voyage_wide_settings import Conventions

LIGHTEST_AIR = 0.5  # G, that thin air is taken to mean for the thrust that holds a rocket up
SLACK = 1e-9  # of a day's travel, so that arriving just as it ends needs no rest


def likeliest_weather(step: Step) -> str:
    """Return the likeliest weather on a leg of a voyage, or the worse of two that tie."""
    weights = step.leg.weather
    if len(weights) == 1:
        return next(iter(weights))

    def rank(weather: str) -> tuple[Fraction, int]:
        return weights[weather], ROUGHNESSES.index(step.roughness_in(weather))

    return max(weights, key=rank)


def weather_met(step: Step, logged: str) -> str:
    """Return the weather that the log records, or the likeliest if the leg cannot have that."""
    if logged in step.leg.weather:
        return logged
    return likeliest_weather(step)


def _speed_share(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    if not conventions.slow_going or step.leg.kind not in SURFACE:
        return 1.0
    share = conventions.weather_speeds[ROUGHNESSES.index(roughness)]
    if not step.flies_in_air:
        share *= conventions.terrain_speeds[DIFFICULTIES.index(step.difficulty)]
    return float(share)


def speed_share(step: Step, weather: str, conventions: Conventions) -> float:
    """Return the fraction of its full speed that a craft makes in a leg's terrain and weather."""
    return _speed_share(step, step.roughness_in(weather), conventions)


def delta_v_factor(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    """Return the factor by which a leg's terrain and weather multiply the delta-V that it takes."""
    factor = 1.0
    if step.flies_in_air:  # a rocket burns for as long as it flies, against the gravity there
        if not step.leg.world:
            factor = max(LIGHTEST_AIR, float(gravity_on(step.leg)))
        factor /= _speed_share(step, roughness, conventions)
    if not conventions.slow_going:
        return factor
    terrain = DIFFICULTIES.index(step.difficulty) - DIFFICULTIES.index(step.usual_difficulty)
    steps = max(0, terrain) + ROUGHNESSES.index(roughness)
    if steps:
        factor *= 1 + steps * float(conventions.rough_percent) / 100
    return factor


def delta_v_in(step: Step, roughness: Roughness, conventions: Conventions) -> float:
    """Return the delta-V that one leg takes, including the extra for its terrain and weather."""
    if not step.flight.delta_v:
        return 0.0
    extra = delta_v_factor(step, roughness, conventions) - 1
    return step.delta_v + extra * step.flight.delta_v * float(step.share)


def _day(step: Step, craft: Craft) -> float:
    """Return the hours of travel after which a craft's crew rests."""
    if step.leg.kind == LegKind.AIR:
        return 24.0
    return float(craft.typed.hours_a_day or 24)


def _rests(hours: float, day: float) -> int:
    return max(0, math.ceil(hours / day - SLACK) - 1)


def hours_in(step: Step, weather: str, craft: Craft, conventions: Conventions) -> float | None:
    """Return the hours that a leg of a voyage takes in this weather, including the crew's sleep."""
    if step.unhindered is None:
        return step.hours
    moving = step.unhindered / speed_share(step, weather, conventions)
    day = _day(step, craft)
    return moving + _rests(step.driven + moving, day) * (24 - day)


class RestCounter:
    """This counter tracks how long each craft has driven since its crew last rested."""

    def __init__(
        self, crafts: Sequence[Craft], conventions: Conventions, driven: Sequence[float]
    ) -> None:
        self.crafts = crafts
        self.conventions = conventions
        self._since = list(driven) + [0.0] * (len(crafts) - len(driven))
        self._nights = [24 - float(craft.typed.hours_a_day or 24) for craft in crafts]

    @property
    def driven(self) -> tuple[float, ...]:
        return tuple(self._since)

    def pause(self, hours: float, but: int | None = None) -> None:
        """Count a pause of `hours` as a night's rest for each crew that needs no longer than that.

        The crew of craft number `but` is left out.
        """
        for index, night in enumerate(self._nights):
            if index != but and hours >= night:
                self._since[index] = 0.0

    def put_nights_into(self, step: Step) -> None:
        """Add to a leg's travel time the nights for which its crew must stop and rest."""
        craft = self.crafts[step.craft]
        day = _day(step, craft)
        if step.unhindered is None or day == 24:
            self.pause(step.hours or 0.0)
            return
        weather = likeliest_weather(step)
        step.driven = self._since[step.craft]
        step.hours = hours_in(step, weather, craft, self.conventions)
        total = step.driven + step.unhindered / speed_share(step, weather, self.conventions)
        rests = _rests(total, day)
        if rests:
            step.working += f"; {rests:,} × {24 - day:g} h of rest"
        self._since[step.craft] = total - rests * day
        self.pause(step.hours or 0.0, but=step.craft)
