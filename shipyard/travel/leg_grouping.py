"""This module groups a voyage's legs into "movements": runs of legs flown without a stop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from shipyard.travel.leg import Leg, SystemCrossing
from shipyard.travel.state import Step
from shipyard.travel.voyage import Voyage, VoyageLogEntry
from shipyard.units import ONE, ZERO


@dataclass(eq=False)
class Movement:
    """A Movement is a run of a voyage's legs that is flown as one, or else a stop or a combat."""

    legs: list[int]
    head: Leg
    craft: int
    steps: list[Step] = field(default_factory=list)
    km: Fraction | None = None
    scale: float = 1  # under 1 for what is left of a movement that ended early
    crossing: SystemCrossing | None = None
    log: Sequence[VoyageLogEntry] = ()  # an entry for each of its legs that has been played
    may_wait: bool = False  # for a launch window, since earlier flights decide its day

    @property
    def is_under_way(self) -> bool:
        return 0 < len(self.log) < len(self.legs)

    @property
    def has_typed_fuel(self) -> bool:
        return any(step.leg.fuel is not None for step in self.steps)

    @property
    def typed_hours(self) -> float | None:
        """This is the sum of the hours that the GM typed for a flight's legs.

        It is None unless every leg has a typed time.
        """
        hours = [step.leg.hours for step in self.steps]
        if None in hours:
            return None
        return float(sum(each or ZERO for each in hours))


def movements_of(voyage: Voyage) -> list[Movement]:
    movements: list[Movement] = []
    moving: Movement | None = None
    for index, leg in enumerate(voyage.leg):
        craft = voyage.craft_index(leg)
        if leg.continues and moving and (moving.craft, moving.head.kind) == (craft, leg.kind):
            moving.legs.append(index)
            continue
        movements.append(Movement([index], leg, craft))
        if leg.moves:
            moving = movements[-1]
    return movements


def legs_on_the_way(movements: Iterable[Movement]) -> set[int]:
    """Return the indexes of the stops and fights that come between two legs of one movement."""
    between: set[int] = set()
    for movement in movements:
        span = range(movement.legs[0], movement.legs[-1])
        between |= set(span).difference(movement.legs)
    return between


def movement_of(voyage: Voyage, index: int) -> Movement:
    return next(movement for movement in movements_of(voyage) if index in movement.legs)


def shares_of(voyage: Voyage, movement: Movement) -> tuple[list[Fraction], Fraction]:
    """Return the fraction of a nonstop flight that each of its legs covers, and a scale factor.

    The factor is 1, or less if these legs are only what remains of a flight that was cut short.
    """
    legs = [voyage.leg[index] for index in movement.legs]
    if len(legs) == 1:
        return [ONE], legs[0].part
    weights = [voyage.conventions.km(leg.distance) if leg.distance else ZERO for leg in legs]
    if not all(weights):
        weights = [leg.part for leg in legs]
    total = sum(weights)
    scale = min(ONE, sum((leg.part for leg in legs), ZERO))
    return [weight / total for weight in weights], scale
