"""A voyage as the GM describes it, with the record of its play."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from shipyard.model import FORMAT, Id, Ids, Model, Name, Spelled, Text, slug, unknown
from shipyard.ships.design import Design, TravelFigures
from shipyard.travel.conventions import Conventions, Era
from shipyard.travel.kinds import Chassis
from shipyard.travel.leg import Leg
from shipyard.travel.values import Coordinate, Length, Pace
from shipyard.units import ONE, ZERO, Amount, Count, Distance, Money, Percent, Positive, between

MOST_LEGS = 10_000
RuleName = Literal["starflight", "usage_die", "delta_v", "none"]
Elapsed = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Vehicle(TravelFigures):
    """One craft and its fuel rule. Whatever is left out comes from its design."""

    name: Name = ""
    chassis: Annotated[Chassis, Spelled] | None = None
    rule: Annotated[RuleName, Spelled] | None = None
    count: Annotated[Literal["real", "percentage", "simple"], Spelled] = "real"
    speed: Pace | None = None
    reserve: Annotated[Fraction, between(0, 5)] = Fraction(5)
    start: Percent = Fraction(100)
    mineral: Annotated[Literal["endurium", "shyneum", "synthenium"], Spelled] = "endurium"
    unit: Length = Distance(ONE, "AU")
    reset_on_drop: bool = False
    margin: Annotated[Fraction, between(0, 99)] = Fraction(10)
    accel_g: Positive | None = None
    price: Money | None = None
    refill_cost: Amount = ZERO  # to the ship, when this craft comes aboard
    profile: Name = ""
    design: Design | None = None

    @model_validator(mode="after")
    def _some_unit(self) -> Self:
        if not self.unit.amount:
            raise ValueError("the unit should be more than 0")
        return self


class Waypoint(Model):
    id: Count
    place: Name = ""
    x: Coordinate
    y: Coordinate
    refuel: bool = False
    land: bool = False


class TankRecord(Model):
    fuel: Amount = ZERO
    carry: Amount = ZERO
    streak: Count = 0
    # What the tank was then, so that later damage or a change of rule can be applied to it.
    full: Amount = ZERO
    unit: Name = ""


class LogEntry(Model):
    """One attempt at a leg, and how things stood after it."""

    text: Text
    done: bool = True
    rolls: tuple[int, ...] = ()
    hours: Elapsed | None = None
    tanks: tuple[TankRecord, ...] = ()
    conditions: Ids = ()
    fate: Id = ""
    pace: Elapsed = 1.0
    weather: Id = ""
    mishaps: Ids = ()
    # If it ended early and that changed its legs: those as they were, and as they became.
    planned: tuple[Leg, ...] = ()
    replanned: tuple[Leg, ...] = ()


class Voyage(Model):
    format: int = FORMAT
    name: Name = "New voyage"
    ship: Name = ""
    map: Name = ""
    notes: Text = ""
    playing: bool = False
    rolls: tuple[int, ...] = ()  # made so far on the current leg
    fuel: Vehicle = Field(default_factory=lambda: Vehicle())
    craft: Annotated[tuple[Vehicle, ...], Field(max_length=20)] = ()
    conventions: Conventions = Field(default_factory=lambda: Conventions())
    era: Era = Field(default_factory=lambda: Era())
    waypoint: Annotated[tuple[Waypoint, ...], Field(max_length=MOST_LEGS)] = ()
    leg: Annotated[tuple[Leg, ...], Field(max_length=MOST_LEGS)] = ()
    log: Annotated[tuple[LogEntry, ...], Field(max_length=10 * MOST_LEGS)] = ()
    ship_copy: Design | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [_folded(craft.name) for craft in self.craft]
        if not all(names) or len(set(names)) < len(names):
            raise ValueError("craft: each needs a name of its own")
        known = {"", "ship", _folded(self.fuel.name), *names}
        for number, leg in enumerate(self.leg, 1):
            if leg.craft and _folded(leg.craft) not in known:
                raise ValueError(f"leg {number} craft: {unknown('craft', leg.craft, names)}")
        if self.played > len(self.leg):
            raise ValueError("log: it records more legs than the voyage has")
        return self

    @property
    def played(self) -> int:
        """How many legs are behind the ship, and frozen."""
        return sum(entry.done for entry in self.log)

    def craft_index(self, leg: Leg) -> int:
        """0 for the ship."""
        if not leg.craft:
            return 0
        names = [_folded(craft.name) for craft in self.craft]
        return names.index(_folded(leg.craft)) + 1 if _folded(leg.craft) in names else 0


def _folded(name: str) -> str:
    return slug(name) or name.strip()
