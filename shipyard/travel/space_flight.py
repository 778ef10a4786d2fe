"""This module flies a rocket in orbit or between worlds, within a budget of delta-V."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from shipyard.dates import Date
from shipyard.travel.craft import Craft
from shipyard.travel.delta_v_sharing import STEADY_SECONDS, STEADY_SHARE, THRIFT, Demand
from shipyard.travel.enums import Pace
from shipyard.travel.hohmann import hohmann, hohmann_round_a_planet, km_across
from shipyard.travel.leg import Leg, World
from shipyard.travel.leg_grouping import Movement
from shipyard.travel.orbit_model import AU, DAY, FlightPath
from shipyard.travel.rocket_physics import DIRECT_FLIGHT, MILE, SHORT_BURNS, Flight, Rocket
from shipyard.travel.voyage import VoyageLogEntry
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import AU_KM, duration, exact, number

if TYPE_CHECKING:
    from shipyard.travel.transfer_orbits import Transfer

STRAIGHT_FROM = 50  # mps of cruise, at which the star's pull may be ignored
GRAZES = "the orbit passes very close to the star"
SLOWEST = 1e-4  # mps of cruise, with less than which a rocket is taken to have run dry


def way_for_a_set_time(head: Leg, craft: Craft) -> FlightPath:
    """Return the shape of a space flight whose duration is already set: straight, or an orbit.

    Only a craft that is fast enough is taken to fly straight.
    """
    rocket = Rocket(craft.stages)
    if head.navigation or (rocket.stages and rocket.endless):
        return FlightPath.STRAIGHT
    if head.cruise:
        cruise = float(head.cruise.mps)
    else:
        cruise = rocket.full * (1 - float(craft.typed.margin) / 100) / 2
    return FlightPath.STRAIGHT if cruise >= STRAIGHT_FROM else FlightPath.ORBIT


def _worlds_at_the_ends(movement: Movement) -> list[World]:
    if crossing := movement.crossing:
        return [crossing.origin.world, crossing.destination.world]
    head = movement.head
    if head.origin and head.destination:
        return [head.origin, head.destination]
    return []


def _hohmann_of(movement: Movement) -> Flight | None:
    """Return a movement's Hohmann transfer, if it has one that is the same on any date."""
    head = movement.head
    whole = None
    if movement.crossing:
        if movement.crossing.is_local:
            whole = hohmann_round_a_planet(movement.crossing, head.aerobrake)
    elif head.origin and head.destination:
        whole = hohmann(head.origin, head.destination, head.aerobrake)
    return whole.part(movement.scale) if whole else None


class SpaceFlight:
    """A SpaceFlight says how much delta-V a movement in space asks for, and flies it on a budget.

    Only a flight between planets that move needs numpy, so that is imported for those alone.
    """

    def __init__(
        self, movement: Movement, craft: Craft, conventions: Conventions, pace: Pace, start: Date
    ) -> None:
        head = movement.head
        crossing = movement.crossing
        self.movement = movement
        self.craft = craft
        self.conventions = conventions
        self.pace = pace
        self.start = start
        self.rocket = Rocket(craft.stages)
        self.moving = crossing if crossing and not crossing.is_local else None
        self.hohmann = _hohmann_of(movement)
        ends = _worlds_at_the_ends(movement)
        wells = [DIRECT_FLIGHT * float(end.escape.mps) * movement.scale for end in ends]
        self.wells = sum(wells)  # the mps that a straight flight pays to leave and enter orbit
        self.leaving = wells[0] if wells else 0.0
        self.way = self._set_way()
        if self.way == FlightPath.STRAIGHT:
            self.is_paced = not (head.cruise or head.navigation)
            if head.navigation:  # its rule sets the time, so speed would buy nothing
                self.pace = Pace.THRIFTIEST
        else:
            self.is_paced = not (self.way and movement.typed_hours)
        self.may_wait = movement.may_wait and self._picks_its_orbit
        self.least_on_its_day = 0.0  # the most that the days tried so far have asked

    def _set_way(self) -> FlightPath | None:
        """Return the path that a flight is bound to take, straight or a transfer orbit.

        Return None if it is free to take whichever is quicker.
        """
        head, rocket = self.movement.head, self.rocket
        if not (self.moving or self.hohmann):
            return FlightPath.STRAIGHT
        if head.way:
            return head.way
        if head.hohmann and self.hohmann:
            return FlightPath.ORBIT
        if head.navigation or (rocket.stages and rocket.endless):
            return FlightPath.STRAIGHT
        if head.cruise:
            is_too_slow = self.moving and head.cruise.mps < STRAIGHT_FROM
            return FlightPath.ORBIT if is_too_slow else FlightPath.STRAIGHT
        if not rocket.stages:
            return FlightPath.ORBIT if self.movement.crossing else FlightPath.STRAIGHT
        if self.moving and self.movement.typed_hours is not None:
            return way_for_a_set_time(head, self.craft)
        return None

    @property
    def _picks_its_orbit(self) -> bool:
        """This is true if the delta-V available decides which transfer orbit the flight takes."""
        is_free = self.moving and self.way != FlightPath.STRAIGHT and not self.movement.typed_hours
        can_pick_its_day = self.movement.may_wait and not self.movement.head.way
        has_choice = self.pace != Pace.THRIFTIEST or can_pick_its_day
        return bool(is_free and self.rocket.stages and has_choice)

    @property
    def _miles(self) -> float:
        """This is the flight's length in miles.

        Between planets that move, it is the most that they can be apart.
        """
        movement, crossing = self.movement, self.movement.crossing
        if movement.km is not None or not crossing:
            return float(movement.km or 0) / MILE
        if self.moving:
            km = (crossing.origin.orbit.farthest + crossing.destination.orbit.farthest) * AU
        else:
            km = km_across(crossing)
        return km * movement.scale / MILE

    def demand(self, level: float, full: float) -> Demand:
        """Return the least and the most delta-V that this space flight can use, for budgeting fuel.

        The rocket has `level` mps of delta-V left, and `full` mps when its tanks are full.
        """
        if self.way == FlightPath.STRAIGHT:
            return self._straight_demand(level, full)
        least = self.hohmann.delta_v if self.hohmann else self.least_on_its_day
        safe = least
        if self.moving and self.may_wait:
            from shipyard.travel.soonest_transfer import window_costs

            costs = window_costs(self.moving, self.start.hours / 24, self.movement.head.aerobrake)
            least = max(least, min(costs))
            safe = max(safe, max(costs))
        if self.pace == Pace.THRIFTIEST:
            return Demand(least, safe, wanted=safe, most=safe)
        if not (self.way is None or self._picks_its_orbit):
            return Demand.fixed(least)
        in_time = self.wells + 2 * self.rocket.speed_for(level, self._miles, STEADY_SECONDS)
        wanted = max(safe, min(full * STEADY_SHARE, in_time))
        return self._up_to_full_thrust(least, safe, wanted, level)

    def _straight_demand(self, level: float, full: float) -> Demand:
        rocket = self.rocket
        miles = self._miles
        if not miles:
            return Demand.fixed(self.wells)
        if cruise := self.movement.head.cruise:
            speed = min(float(cruise.mps), rocket.peak(level, miles))
            return Demand.fixed(self.wells + 2 * speed)
        thrift = THRIFT if self.pace == Pace.THRIFTIEST else 1
        in_time = 2 * rocket.speed_for(level, miles, STEADY_SECONDS * thrift)
        least = self.wells + 2 * SLOWEST
        wanted = max(least, self.wells + min(full * STEADY_SHARE / thrift, in_time))
        return self._up_to_full_thrust(least, least, wanted, level)

    def _up_to_full_thrust(self, least: float, safe: float, wanted: float, level: float) -> Demand:
        most = wanted
        if self.pace == Pace.FASTEST:
            most = max(wanted, self.wells + 2 * self.rocket.peak(level, self._miles))
        return Demand(least, safe, wanted, most, self.wells, self._miles)

    def flight(self, budget: float, level: float, date: Date) -> Flight:
        """Return the soonest-arriving flight within a delta-V budget, or else the cheapest."""
        full = self.rocket.full
        if (
            self.way == FlightPath.STRAIGHT
            and not self.rocket.endless
            and level < 2 * SLOWEST < full
        ):
            # An empty rocket is timed as if it were full, or it would show a crawl of years.
            budget = self.demand(full, full).wanted
            level = full
        speed = max(SLOWEST, (budget - self.wells) / 2)
        if self.way == FlightPath.STRAIGHT:
            if cruise := self.movement.head.cruise:
                speed = float(cruise.mps)
            return self._straight(speed, level, date)
        orbit = self._with_burns(self.hohmann or self._on_an_orbit(budget, level, date), level)
        slowest = STRAIGHT_FROM if self.moving else 2 * SLOWEST
        if self.way or self.pace == Pace.THRIFTIEST or speed < slowest:
            return orbit
        straight = self._straight(speed, level, date)
        return min(orbit, straight, key=lambda flight: (flight.seconds or 0, flight.delta_v))

    def _straight(self, speed: float, level: float, date: Date) -> Flight:
        movement, rocket = self.movement, self.rocket
        if movement.km is None and not movement.crossing:
            return Flight(0, None)
        is_thrifty = self.pace == Pace.THRIFTIEST and not (movement.head.cruise or rocket.endless)

        def over(miles: float) -> Flight:
            cruise = speed
            if is_thrifty:
                cruise = min(speed, rocket.peak(level, miles) / THRIFT)
            return rocket.cross(level - self.leaving, miles, cruise)

        def seconds_of(flight: Flight) -> float | None:
            """Return the seconds that a flight takes, with its departure and arrival burns.

            Those burns add time only for what they take beyond a tenth of the flight.
            """
            if not (flight.seconds and self.wells and rocket.has_thrust) or rocket.endless:
                return flight.seconds
            burning = rocket.burn_seconds(level, self.wells)
            return flight.seconds + max(0, burning - SHORT_BURNS * flight.seconds)

        miles = self._miles
        if self.moving and movement.km is None:
            miles = self._to_intercept(date, lambda each: seconds_of(over(each)))
        flight = over(miles)
        working = rocket.describe(flight)
        if self.wells and not rocket.endless:
            working += f"; {number(self.wells, 2)} mps to leave and enter orbit (unconfirmed)"
        flight = flight._replace(
            delta_v=flight.delta_v + self.wells,
            seconds=seconds_of(flight),
            first_burn=flight.delta_v / 2 + self.leaving,
            way=FlightPath.STRAIGHT if movement.crossing or self.hohmann else None,
            km=miles * MILE,
            working=working,
        )
        return flight._replace(burns=rocket.burns_of(flight, level))

    def _to_intercept(self, date: Date, seconds_for: Callable[[float], float | None]) -> float:
        """Return the miles to where a moving planet will be when the ship gets there."""
        from shipyard.travel.soonest_transfer import km_to_intercept

        movement, navigation = self.movement, self.movement.head.navigation
        assert self.moving

        def hours_for(km: float) -> float:
            if movement.typed_hours is not None:
                return movement.typed_hours
            if navigation:
                span = exact(round(km * movement.scale)) / AU_KM
                hours, _ = navigation.planned(self.craft, self.conventions, span, movement.scale)
                return hours or 0
            return (seconds_for(km * movement.scale / MILE) or 0) / 3600

        return km_to_intercept(self.moving, date.hours / 24, hours_for) * movement.scale / MILE

    def _on_an_orbit(self, budget: float, level: float, date: Date) -> Flight:
        from shipyard.travel import soonest_transfer, transfer_orbits

        crossing = self.moving
        assert crossing
        scale = self.movement.scale
        aerobrake = self.movement.head.aerobrake
        typed = self.movement.typed_hours
        # What is left of a flight that ended early is still on the orbit that it began.
        days = typed / scale / 24 if typed else None
        today = date.hours / 24 - (days or 0) * (1 - scale)
        found = transfer_orbits.transfer(crossing, today, days, aerobrake)
        if self.may_wait:
            found = self._after_any_wait(found, budget, level)
        else:
            self.least_on_its_day = max(self.least_on_its_day, found.delta_v * scale)
            if self._picks_its_orbit:
                thrust = self.rocket.mps_a_day(level, budget)
                limits = soonest_transfer.TransferLimits(budget / scale, found.delta_v, thrust)
                found = soonest_transfer.soonest_today(crossing, today, aerobrake, limits) or found
        waits = (found.depart - today) * DAY
        working = "On an orbit"
        if waits:
            working = f"After {duration(waits / 3600)} of waiting for a launch window, on an orbit"
        return Flight(
            found.delta_v,
            found.days * DAY + waits,
            first_burn=transfer_orbits.cost_of_leaving(crossing, found),
            way=FlightPath.ORBIT,
            km=transfer_orbits.km_along(crossing, found),
            waits=waits,
            working=working,
            caution=GRAZES if transfer_orbits.grazes_the_star(crossing, found) else "",
        ).part(scale)

    def _after_any_wait(self, cheapest: "Transfer", budget: float, level: float) -> "Transfer":
        """Return the soonest transfer that the budget pays for, waiting for a window if that helps.

        `cheapest` is the cheapest transfer that leaves at once.
        """
        from shipyard.travel.soonest_transfer import TransferLimits, soonest, window_costs

        crossing = self.moving
        assert crossing
        today = cheapest.depart
        aerobrake = self.movement.head.aerobrake
        safe = self.demand(level, self.rocket.full).safe
        limits = TransferLimits(budget, safe, self.rocket.mps_a_day(level, budget))
        if found := soonest(crossing, today, aerobrake, limits):
            return found
        needed = min(cheapest.delta_v, min(window_costs(crossing, today, aerobrake)))
        self.least_on_its_day = max(self.least_on_its_day, needed)
        return soonest(crossing, today, aerobrake, TransferLimits(needed, needed, 0)) or cheapest

    def _with_burns(self, orbit: Flight, level: float) -> Flight:
        """Return a flight on a transfer orbit, adjusted for the time that its engine burns take.

        It gains a curve of fuel against time, and a caution if the burns are long. The orbit's sums
        treat burns as instant, but no flight can be shorter than they are.
        """
        head = self.movement.head
        flying = (orbit.seconds or 0) - orbit.waits
        burning = self.rocket.burn_seconds(level, orbit.delta_v)
        if orbit.first_burn >= orbit.delta_v - 1e-9 and head.aerobrake:
            orbit = orbit._replace(working=f"{orbit.working}, aerobraking on arrival")
        if flying and burning > SHORT_BURNS * flying * 1.001:
            share = f"{burning / flying:.0%} of" if burning < flying else "all of"
            caution = f"the burns take {share} the flight, so its orbit is only a guide"
            orbit = orbit._replace(seconds=orbit.waits + max(flying, burning), caution=caution)
        elif head.cruise and self.moving:
            caution = f"a cruise under {STRAIGHT_FROM} mps is too slow to fly straight"
            orbit = orbit._replace(caution="" if head.way else caution)
        return orbit._replace(burns=self.rocket.burns_of(orbit, level))

    def shortfall(self, flight: Flight, factor: float, level: float) -> str:
        """Say why a rocket with `level` mps left cannot set out on a flight, or return "".

        `factor` is what terrain and weather multiply the delta-V by.
        """
        left = number(max(0, level), 2)
        if self.hohmann:
            needed = self.hohmann.delta_v * factor
            if needed > level + 1e-9:
                return f"even a Hohmann transfer needs {number(needed, 2)} mps, and it has {left}"
        needed = flight.delta_v * factor
        if flight.way == FlightPath.ORBIT and needed > level + 1e-9:
            reason = f"that orbit needs {number(needed, 2)} mps, and it has {left}"
            if not self.may_wait:
                reason += "; another date may need less"
            return reason
        return ""


def as_flown(movement: Movement, craft: Craft, log: Sequence[VoyageLogEntry], date: Date) -> Flight:
    """Return a flight between worlds that has been played, with its logged path and time.

    `log` has the entry of each of the flight's legs, and `date` is when it began.
    """
    crossing = movement.crossing
    head = movement.head
    flight = movement.steps[0].flight
    assert crossing
    way = log[0].way or head.way or way_for_a_set_time(head, craft)
    if (
        head.navigation and way == FlightPath.STRAIGHT
    ):  # its roll changes the time, and not the path
        return flight
    waited = log[0].waited
    hours = max(0, sum(entry.hours or 0 for entry in log) - waited)
    if crossing.is_local and way == FlightPath.ORBIT:
        km = hohmann_round_a_planet(crossing, head.aerobrake).km
    elif crossing.is_local:
        km = km_across(crossing)
    elif not hours or movement.scale < 1:
        km = flight.km / movement.scale
    else:
        from shipyard.travel import soonest_transfer, transfer_orbits

        day = date.plus(waited).hours / 24
        if way == FlightPath.ORBIT:
            km = transfer_orbits.km_along(crossing, transfer_orbits.Transfer(day, hours / 24, 0))
        else:
            km = soonest_transfer.km_to_intercept(crossing, day, lambda _: hours)
    seconds = (hours + waited) * 3600
    return flight._replace(way=way, km=km * movement.scale, seconds=seconds, waits=waited * 3600)
