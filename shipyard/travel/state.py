"""This module defines a voyage's changing state, such as its fuel, and a leg ready to be flown."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.travel.enums import SURFACE, Chassis, Difficulty, Pace, Roughness
from shipyard.travel.leg import Leg, SystemCrossing
from shipyard.travel.navigation.roll_results import NAVIGATOR_CONDITIONS
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.rocket_physics import EVENLY, UNKNOWN, Burns, Flight, spent_by
from shipyard.travel.rule_tables import roughness_of
from shipyard.units import ONE, ZERO

Levels = tuple[Fraction, ...]  # one for each tank, with its reserve


class Tank(NamedTuple):
    """A Tank is the fuel in one tank at some moment, with any progress towards a fuel roll."""

    fuel: Fraction  # with the reserve; for a usage die, its sides
    carry: Fraction = ZERO  # fuel paid for and unused, part of a unit moved, or hours on jets
    streak: int = 0  # consecutive units moved
    owed: int | None = None  # rounds of a combat whose usage roll waits for the warp

    def __hash__(self) -> int:
        """Hash the fuel tank's state by whole numbers, for speed.

        Working out a voyage's odds hashes tanks by the thousand, and a Fraction's own hash is slow.
        """
        return hash((*self.fuel.as_integer_ratio(), self.carry.numerator, self.streak))


class VoyageState(NamedTuple):
    """A VoyageState holds the fuel in every tank, and any lasting harm, between two legs."""

    tanks: tuple[Tank, ...]
    conditions: frozenset[str] = frozenset()  # the navigator's and the ship's
    fate: str = ""  # of the movement under way: a mishap whose effect is still to come
    time_factor: float = 1.0  # its real time over its planned time
    of_carried: frozenset[tuple[int, str]] = frozenset()  # each other craft's own conditions

    def conditions_of(self, craft: int) -> frozenset[str]:
        """Return the lasting harms that affect a craft: its own, and any that the navigator has."""
        if not craft:
            return self.conditions
        own = {key for owner, key in self.of_carried if owner == craft}
        return (self.conditions & NAVIGATOR_CONDITIONS) | own

    def with_conditions(self, craft: int, conditions: frozenset[str]) -> "VoyageState":
        """Return the voyage's state with new lasting harms for one craft and the navigator."""
        if not craft:
            return self._replace(conditions=conditions)
        others = frozenset((owner, key) for owner, key in self.of_carried if owner != craft)
        own = {(craft, key) for key in conditions - NAVIGATOR_CONDITIONS}
        shared = (self.conditions - NAVIGATOR_CONDITIONS) | (conditions & NAVIGATOR_CONDITIONS)
        return self._replace(conditions=shared, of_carried=others | own)

    @property
    def every_condition(self) -> list[tuple[int, str]]:
        """This lists every lasting harm, such as a warped hull, with the index of its craft.

        A harm to the navigator is listed under 0, which is the ship.
        """
        return sorted(self.of_carried | {(0, key) for key in self.conditions})

    def between_movements(self, next_fate: str = "") -> "VoyageState":
        """Return the ship's state with the last flight's navigation result cleared.

        That result is any mishap yet to strike, and the factor on travel time.
        """
        return VoyageState(self.tanks, self.conditions, next_fate, 1.0, self.of_carried)

    @property
    def levels(self) -> Levels:
        return tuple(tank.fuel for tank in self.tanks)

    def with_tank(self, number: int, tank: Tank) -> "VoyageState":
        tanks = (*self.tanks[:number], tank, *self.tanks[number + 1 :])
        # The odds call this by the thousand, and `_replace` is slow.
        return VoyageState(tanks, self.conditions, self.fate, self.time_factor, self.of_carried)


class Timing(NamedTuple):
    """This record holds the date and hours of a flight or a wait whose length varies by date."""

    date: Date  # on which it begins
    hours: float
    way: FlightPath | None = None
    waited: float = 0  # the hours before `date` that it spent waiting for a launch window


@dataclass(eq=False, slots=True)
class Step:
    """A Step is one leg of a voyage, with its distance, time and burns found before any dice."""

    index: int
    leg: Leg
    head: Leg  # the first leg of its movement
    craft: int
    tank: int  # that pays for it
    chassis: Chassis
    difficulty: Difficulty = Difficulty.EASY
    usual_difficulty: Difficulty = Difficulty.EASY  # with no terrain typed
    km: Fraction | None = None
    units: Fraction | None = None  # Starflight's units of distance
    hours: float | None = None
    movement_hours: float | None = None
    unhindered: float | None = None  # its hours at full speed, if it is timed by speed on a surface
    driven: float = 0  # hours since the crew last rested, as it begins
    before: Fraction = ZERO  # how much of the movement is behind it
    share: Fraction = ONE
    scale: Fraction = ONE
    crossing: SystemCrossing | None = None
    flight: Flight = UNKNOWN  # of the whole movement
    pace: Pace | None = None  # where a rocket has the choice
    usual_pace: Pace = Pace.STEADY  # with none named for the leg or the voyage
    budget: float | None = None  # of delta-V, from which its whole movement's flight was chosen
    delta_v: float = 0  # that it burns in calm weather
    rolls_with_warp: bool = False  # a combat whose roll is made with the jump that follows it
    loses_carry: bool = False
    boarding: tuple[int, ...] = ()  # the carried craft that come aboard first
    timing: Timing | None = None
    working: str = ""
    caution: str = ""
    blocked: str = ""
    incomplete: bool = False  # blocked for want of a figure
    unaffordable: bool = False  # blocked for want of delta-V

    @property
    def starts(self) -> bool:
        return not self.before

    @property
    def ends(self) -> bool:
        if self.share is ONE:  # the usual case, which spares adding two Fractions
            return not self.before
        return self.before + self.share == 1

    @property
    def flies_in_air(self) -> bool:
        return self.chassis == Chassis.AIR and self.leg.kind in SURFACE

    @property
    def is_driven(self) -> bool:
        """This is true if the leg calls for Driving rather than Piloting."""
        return self.chassis in (Chassis.LAND, Chassis.SKIMMER)

    @property
    def burns(self) -> Burns:
        """This is the curve of delta-V spent against time on this leg, both from 0 to 1."""
        whole = self.flight.burns
        start = float(self.before)
        share = float(self.share)
        if self.leg.fuel is not None or not (share and self.delta_v > 1e-12):
            return EVENLY
        spent = spent_by(whole, start)
        cost = spent_by(whole, start + share) - spent
        inside = [(time, fuel) for time, fuel in whole if start <= time <= start + share]
        corners = (((time - start) / share, (fuel - spent) / cost) for time, fuel in inside)
        return tuple(dict.fromkeys([(0.0, 0.0), *corners, (1.0, 1.0)]))

    def roughness_in(self, weather: str) -> Roughness:
        return roughness_of(weather, self.chassis, self.leg.terrain)


class TankAfterStep(NamedTuple):
    """This is a fuel tank after one leg, with how far the craft got if the tank ran dry."""

    tank: Tank
    reached: Fraction | None = None  # how far through the step the fuel lasted, if not all the way
