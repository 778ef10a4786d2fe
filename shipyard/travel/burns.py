"""Settling, before any dice, how much delta-V and time each movement in space takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from shipyard.travel.craft import Craft
from shipyard.travel.flight import DIRECT_FLIGHT, G_MPS, MILE, Flight, Rocket, hohmann
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.gravity import climb_of
from shipyard.travel.kinds import SPACE, WELL, LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.orbit import Way
from shipyard.travel.state import Timing
from shipyard.units import number

UNKNOWN = Flight(0, None)
STRAIGHT_FROM = 50  # mps of cruise, at which the star's pull may be ignored
SHORT_BURNS = 0.1  # of a flight on an orbit, whose cost takes them to be instant


@dataclass
class Movement:
    """A leg with the legs that continue it, or a stop or a combat."""

    legs: list[int]
    head: Leg
    craft: int
    km: Fraction | None = None
    scale: float = 1  # under 1 for what is left of a movement that ended early
    typed_fuel: float = 0
    typed_share: float = 0  # how much of it has typed fuel
    seconds: float | None = None
    flight: Flight = UNKNOWN
    working: str = ""
    blocked: str = ""
    unaffordable: bool = False  # blocked for want of delta-V
    level: float = 0  # the delta-V that it starts with
    timing: Timing | None = None
    caution: str = ""

    @property
    def orbit_flight(self) -> Flight | None:
        return self.timing.flight if self.timing else None

    @property
    def is_free(self) -> bool:
        """Whether its speed is Shipyard's to choose."""
        head = self.head
        is_set = head.cruise or head.hohmann or self.orbit_flight
        return head.kind in SPACE and bool(self.km) and not is_set

    @property
    def spent(self) -> float:
        return self.flight.delta_v * (1 - self.typed_share) + self.typed_fuel


def usual_way(leg: Leg, craft: Craft) -> Way:
    rocket = Rocket(craft.stages)
    if leg.navigation or (rocket.stages and rocket.endless):
        return Way.STRAIGHT
    allowed = rocket.full * (1 - float(craft.typed.margin) / 100) / 2
    cruise = float(leg.cruise.mps) if leg.cruise else allowed
    return Way.STRAIGHT if cruise >= STRAIGHT_FROM else Way.ORBIT


def way_of(leg: Leg, craft: Craft) -> Way:
    return leg.way or usual_way(leg, craft)


def schedule(rule: FuelRule, movements: Sequence[Movement], level: float) -> float:
    """Settle the movements between two refuellings. Gives the delta-V left after them."""
    craft, rocket = rule.craft, Rocket(rule.craft.stages)
    left = _fly(rule, rocket, movements, level, math.inf)
    free = [movement for movement in movements if movement.is_free and movement.typed_share < 1]
    if left >= -1e-9 or rocket.endless or not free:
        return max(0, left)
    fixed = level - left - sum(2 * m.flight.speed * (1 - m.typed_share) for m in free)
    # If the fixed costs alone are too much, fly on until the one that fails.
    budget = (level - fixed if level > fixed else level) * (1 - float(craft.typed.margin) / 100)
    cruise = _shared_speed([movement.flight.speed for movement in free], budget / 2)
    return max(0, _fly(rule, rocket, movements, level, cruise or math.inf))


def _shared_speed(peaks: list[float], total: float) -> float:
    """Short legs thrust all the way, and the others share what that leaves."""
    for index, peak in enumerate(sorted(peaks)):
        if peak * (len(peaks) - index) > total:
            return total / (len(peaks) - index)
        total -= peak
    return math.inf


def _fly(
    rule: FuelRule, rocket: Rocket, movements: Sequence[Movement], level: float, cruise: float
) -> float:
    for movement in movements:
        movement.blocked, movement.unaffordable, movement.level = "", False, level
        kind = movement.head.kind
        if kind in WELL:
            climb = climb_of(rule.craft, movement.head, level, movement.scale)
            movement.flight, movement.working, movement.blocked = climb
        elif flight := movement.orbit_flight:
            _coast(rule, rocket, movement, flight, level)
        elif kind in SPACE:
            _cross(rule, rocket, movement, level, cruise)
        elif kind == LegKind.AIR:
            _thrust_in_air(rule.craft, movement)
        level -= movement.spent
    return level


def _coast(
    rule: FuelRule, rocket: Rocket, movement: Movement, flight: Flight, level: float
) -> None:
    head, crossing = movement.head, movement.head.crossing
    assert crossing
    movement.flight, movement.caution = flight, ""
    movement.working = "Hohmann transfer" if crossing.is_local else "On an orbit"
    if head.aerobrake and crossing.destination.has_air:
        movement.working += ", aerobraking on arrival"
    has_thrust = any(stage.accel_g for stage in rocket.stages)
    burning = rocket.burn(level, flight.delta_v)[0] if has_thrust else 0
    if flight.seconds and burning > SHORT_BURNS * flight.seconds:
        share = f"{burning / flight.seconds:.0%}"
        movement.caution = f"the burns take {share} of the flight, so its orbit is only a guide"
    pays = rule.spends_delta_v and not rocket.endless and not movement.typed_share
    if pays and flight.delta_v > level + 1e-9:
        needed, left = number(flight.delta_v, 2), number(max(0, level), 2)
        movement.blocked = f"that orbit needs {needed} mps, and it has {left}"
        movement.blocked += "" if crossing.is_local else "; another date may need less"
        movement.unaffordable = True


def _cross(rule: FuelRule, rocket: Rocket, movement: Movement, level: float, cruise: float) -> None:
    head = movement.head
    ends = [head.origin, head.destination] if head.origin and head.destination else []
    transfer = hohmann(*ends) if ends else None
    if head.crossing and head.crosses:
        ends, transfer = [head.crossing.origin.world, head.crossing.destination.world], None
    if head.hohmann and transfer and transfer.seconds:
        movement.flight = Flight(
            transfer.delta_v * movement.scale, transfer.seconds * movement.scale
        )
        movement.working = "Hohmann transfer"
    elif head.hohmann:
        movement.blocked = "a Hohmann transfer needs two worlds in different orbits"
    elif movement.km is not None:
        wells = sum(DIRECT_FLIGHT * float(end.escape.mps) for end in ends) * movement.scale
        speed = float(head.cruise.mps) if head.cruise else cruise
        flight = rocket.cross(level - wells / 2, float(movement.km) / MILE, speed)
        movement.flight = flight._replace(delta_v=flight.delta_v + wells)
        how = "Burn, coast and brake at" if flight.coasts else "Thrust, flip and brake, reaching"
        movement.working = f"{how} {number(flight.speed, 2)} mps" if flight.speed else ""
        if wells:
            movement.working += f"; {number(wells, 2)} mps to leave and enter orbit (unconfirmed)"
    pays = rule.spends_delta_v and not rocket.endless
    if pays and transfer and transfer.delta_v * movement.scale > level + 1e-9:
        needed, left = number(transfer.delta_v * movement.scale, 2), number(max(0, level), 2)
        movement.blocked = f"even a Hohmann transfer needs {needed} mps, and it has {left}"
        movement.unaffordable = True


def _thrust_in_air(craft: Craft, movement: Movement) -> None:
    air = craft.stats and craft.stats.air
    rockets = [d for d in air.drives if d.delta_v_mps and not d.air_breathing] if air else []
    if rockets and movement.seconds:
        accel = float(sum(drive.accel_g.value for drive in rockets))
        movement.flight = Flight(accel * G_MPS * movement.seconds, movement.seconds)
        movement.working = f"{number(accel)}G of thrust for the whole flight"
