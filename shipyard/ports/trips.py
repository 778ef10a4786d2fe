"""This module plans one ship's trip from a port to another, by the rules that plan any voyage."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart, Place, TravelAlert
from shipyard.maps.route_edits import costing_on, jump_limit
from shipyard.maps.route_finder import routing
from shipyard.maps.route_request import RouteGoal, RouteRequest
from shipyard.maps.route_to_legs import retraced
from shipyard.maps.star_systems import StarSystem
from shipyard.maps.travel_costs import VoyageCosting
from shipyard.number_breakdowns import Figure, Term
from shipyard.pausable_work import Work
from shipyard.ships.design import Design
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import evaluate
from shipyard.travel.carryover_between_voyages import VesselStores
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.enums import SURFACE, Pace
from shipyard.travel.leg_edits import with_legs
from shipyard.travel.plan import Plan, planning
from shipyard.travel.total_cost import fuel_burnt
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import ZERO, Speed

NO_WAY_BACK = "The ship could get there, but not on to any place that has fuel."
RUNS_DRY = "The ship would run out of fuel on the way."
UNTIMED = "Shipyard cannot tell how long this ship would take."
DAYS_A_MONTH = 30
CRUISE_SHARE = 0.2  # of the delta-V aboard. Reaching that speed and losing it burns twice as much.
WORTH_HURRYING = 4  # the days must cost this many times the fuel, or hurrying is not tried
LOW_ON_FUEL = 0.75  # of full tanks
MOST_REMEMBERED = 200


class Departure(NamedTuple):
    """A Departure is a ship that is ready to leave a port, with the rules that it travels by."""

    ship: Design | None
    blank: Voyage  # with no route. Its starting state has the date, the fuel and the crew.
    start: Waypoint  # on the port's map, or on a map inside the port


class FlightPace(NamedTuple):
    """This says how fast a rocket flies between planets. With neither part, it flies as usual."""

    pace: Pace | None = None
    cruise: Speed | None = None


class Trip(NamedTuple):
    """A Trip is the planned voyage from a port to one goal."""

    goal: Place
    plan: Plan
    fuel: tuple[Term, ...]  # what it burns from each tank, at what that costs
    pace: FlightPace = FlightPace()

    @property
    def saves_fuel(self) -> bool:
        """This is true if the ship holds back fuel, since there is none at or near the goal."""
        return self.pace != FlightPace()

    @property
    def hours(self) -> float:
        return self.plan.hours

    @property
    def fuel_cost(self) -> Fraction:
        return Figure.of(self.fuel).value

    @property
    def stops(self) -> dict[str, int]:
        """This maps the identity of each place that the trip reaches to the leg that does so."""
        points = {each.id: each for each in self.plan.voyage.waypoint[1:] if not each.within}
        found = {}
        for number, leg in enumerate(self.plan.voyage.leg):
            if leg.moves and leg.trace and leg.trace.to in points and points[leg.trace.to].place:
                found[points[leg.trace.to].identity] = number
        return found

    def hours_to(self, place: str) -> float:
        """Return the hours to the place with this identity, or to the end if it is no stop."""
        leg = self.stops.get(place)
        return self.hours if leg is None else self.plan.elapsed[leg]


# Each trip, or why there is none. Every deal in a port asks for the same ones again.
_remembered: dict[object, Trip | str] = {}


def forget_trips() -> None:
    _remembered.clear()


def _paced(voyage: Voyage, flight: FlightPace) -> Voyage:
    pace, cruise = flight
    legs = [leg.edit(pace=pace, cruise=cruise) if leg.crossing else leg for leg in voyage.leg]
    return with_legs(voyage, legs)


def paced_like(voyage: Voyage, trip: Trip) -> Voyage:
    """Return a voyage on a trip's route, with any pace that the trip chose to save fuel."""
    return _paced(voyage, trip.pace) if trip.saves_fuel else voyage


def _straight(stops: Sequence[Place]) -> list[Waypoint]:
    return [Waypoint(id=n, place=each.name, x=each.x, y=each.y) for n, each in enumerate(stops, 1)]


def fuel_costs(plan: Plan, supplier: Place) -> Iterator[Term]:
    """Yield each tank's fuel and its cost, for a ship that filled up at `supplier`."""
    rules = plan.rules
    for tank in rules.counted(0):
        rule = rules.tanks[tank]
        price = rule.price(None if rule.spends_delta_v else supplier.price)
        if supplier.fuel and supplier.skim and rule.can_skim:
            price = ZERO
        burnt, cost = fuel_burnt(plan, tank, price)
        if burnt:
            yield Term(rule.bought(burnt), cost)


class TripPlanner:
    """A TripPlanner finds one ship's trips from one port, on one map.

    The ship fills its tanks before it leaves, if the port has fuel. It goes only where it could
    go on to a place with fuel afterwards.
    """

    def __init__(
        self, chart: Chart, origin: Place, departure: Departure, longest_days: int
    ) -> None:
        self.longest_days = longest_days  # that going on to fuel may take
        self.chart = chart
        self.departure = departure
        self._nodes = {place.name: node for node, place in enumerate(chart.place)}
        self.origin = chart.place[self._nodes[origin.name]]
        self.costing: VoyageCosting = costing_on(departure.blank, departure.ship, chart, ())
        self._fills_up = self.costing.has_fuel(self.origin) and not self._is_full()
        if self._fills_up:
            self.costing.start = self.costing.full
        longest = jump_limit(departure.blank, departure.ship, chart, ())
        self._longest = chart.length(longest) if longest else None
        self._system = StarSystem(chart) if chart.is_system else None

    def _is_full(self) -> bool:
        stores = self.departure.blank.starting_stores
        if stores is None:
            return True
        rules = rules_of(self.departure.blank, self.departure.ship)
        levels = stores.state_under(rules).levels
        return all(levels[tank] >= rules.tanks[tank].full for tank in rules.counted(0))

    def _refuge_from(self, goal: Place) -> Place | None:
        """Return the nearest place with fuel, if the goal has none and the ship will need some."""
        costing = self.costing
        if costing.has_fuel(goal) or math.isinf(costing.full):
            return None
        ports = [place for place in self.chart.place if costing.has_fuel(place)]
        return min(ports, key=lambda place: self._distance(place, goal), default=None)

    def _distance(self, one: Place, other: Place) -> float:
        if self._system:  # where it is 0 among one planet and its moons
            return abs(self._system.orbit_of(one).radius - self._system.orbit_of(other).radius)
        return math.dist(one.point, other.point)

    def _nearby_fuel(self) -> Place | None:
        """Return the planet or moon beside the port that has fuel, if the port itself has none."""
        nearest = self._refuge_from(self.origin)
        if self._system and nearest and not self._distance(self.origin, nearest):
            return nearest
        return None

    def _flights(self, stops: Sequence[Place]) -> list[Waypoint]:
        """Return a route among planets, with a stop for fuel if that is due and close by."""
        origin, goal, *_ = stops
        nearby = self._nearby_fuel()
        is_low = self.costing.start < self.costing.full * LOW_ON_FUEL
        if is_low and nearby and self._distance(origin, goal):
            start, stop, *rest = _straight([origin, nearby, *stops[1:]])
            return [start, stop.edit(refuel=True), *rest]
        return _straight(stops)

    def _routing(self, stops: Sequence[Place]) -> Work[list[Waypoint]]:
        chart = self.chart
        if chart.is_system:
            return self._flights(stops)
        nodes = tuple(self._nodes[place.name] for place in stops)
        closed = {n for n, place in enumerate(chart.place) if place.alert == TravelAlert.RED}
        goal = RouteGoal.TIME if chart.kind in SURFACE else RouteGoal.JUMPS
        request = RouteRequest(nodes, frozenset(closed.difference(nodes)), goal, self._longest)
        route = yield from routing(self.costing, request)
        if route.gap:
            raise RefusedError(route.gap)
        return list(route.waypoints)

    def _planning(self, route: Sequence[Waypoint], goal: Place, pace: FlightPace) -> Work[Trip]:
        ship, blank, start = self.departure
        points = [start.edit(refuel=self._fills_up), *route[1:]]
        if start.within:
            points.insert(1, route[0].edit(refuel=False))
        numbered = [point.edit(id=number) for number, point in enumerate(points, 1)]
        voyage = retraced(blank, self.chart, numbered)
        yield
        plan = yield from planning(_paced(voyage, pace) if any(pace) else voyage, ship)
        fuel = tuple(fuel_costs(plan, self._nearby_fuel() or self.origin))
        return Trip(goal, plan, fuel, pace)

    def planning(self, goal: Place) -> Work[Trip]:
        """Plan the trip to a place, or raise RefusedError with why the ship cannot make it."""
        ship, blank, start = self.departure
        assert blank.starting_state
        leaving = ship, blank.edit(starting_state=None), *vars(blank.starting_state).values(), start
        question = self.chart, self.origin, goal, leaving, self.longest_days
        found = _remembered.get(question)
        if found is None:
            try:
                found = yield from self._planning_afresh(goal)
            except RefusedError as error:
                found = str(error)
            if len(_remembered) >= MOST_REMEMBERED:
                forget_trips()
            _remembered[question] = found
        if isinstance(found, str):
            raise RefusedError(found)
        return found

    def _planning_afresh(self, goal: Place) -> Work[Trip]:
        if self.costing.blocked:
            raise RefusedError(f"The ship cannot travel on this map, since {self.costing.blocked}.")
        there = self.chart.place[self._nodes[goal.name]]
        refuge = self._refuge_from(there)
        try:
            route = yield from self._routing([self.origin, there, *filter(None, [refuge])])
        except RefusedError:
            if refuge is None:
                raise
            yield from self._routing([self.origin, there])
            raise RefusedError(NO_WAY_BACK) from None
        arrives = [point.place for point in route].index(goal.name)
        route = route[: arrives + 1]
        if self._system and refuge:  # on any other map, the route has allowed for going on
            trip = yield from self._keeping_fuel(route, goal, refuge)
        else:
            trip = yield from self._planning(route, goal, FlightPace())
        if trip.plan.obstacle:
            raise RefusedError(f"The ship cannot make the trip, since {trip.plan.obstacle}.")
        if trip.plan.last:
            raise RefusedError(RUNS_DRY)
        if trip.plan.untimed:
            raise RefusedError(UNTIMED)
        return trip

    def _keeping_fuel(self, route: Sequence[Waypoint], goal: Place, refuge: Place) -> Work[Trip]:
        """Plan a rocket's trip to a planet with no fuel, so that it can go on to one that has some.

        It flies as usual if that is close by. Otherwise it flies at the steady pace, or on nearly
        half of its delta-V where the days saved are worth the fuel.
        """
        if not self._distance(goal, refuge):
            usual = yield from self._planning(route, goal, FlightPace())
            if usual.plan.last or (yield from self._can_go_on(usual.plan, goal, refuge)):
                return usual
        steady = yield from self._planning(route, goal, FlightPace(Pace.STEADY))
        if steady.plan.last:
            return steady
        if self._time_cost(steady) > WORTH_HURRYING * steady.fuel_cost:
            mps = round(self.costing.start * CRUISE_SHARE, 2)
            if self.costing.rule.spends_delta_v and mps > 0:
                pace = FlightPace(cruise=Speed.read(f"{mps} mps"))
                fast = yield from self._planning(route, goal, pace)
                saved = self._time_cost(steady) - self._time_cost(fast)
                is_better = not fast.plan.last and saved > fast.fuel_cost - steady.fuel_cost
                if is_better and (yield from self._can_go_on(fast.plan, goal, refuge)):
                    return fast
        if not (yield from self._can_go_on(steady.plan, goal, refuge)):
            raise RefusedError(NO_WAY_BACK)
        return steady

    def _time_cost(self, trip: Trip) -> float:
        """Return what a trip's days would cost if the ship were financed."""
        ship = self.departure.ship
        monthly = monthly_costs(evaluate(ship)).total.value if ship else 0
        return float(monthly) * trip.hours / 24 / DAYS_A_MONTH

    def _can_go_on(self, arrival: Plan, there: Place, refuge: Place) -> Work[bool]:
        """Say whether what is left in the tanks would take the ship from one planet to another."""
        ship, blank, _ = self.departure
        before = blank.starting_state
        assert before
        stores = VesselStores().after(arrival.rules, arrival.ending)
        after = replace(before, date=before.date.plus(arrival.hours), stores=stores)
        voyage = retraced(blank.edit(starting_state=after), self.chart, _straight([there, refuge]))
        onward = yield from planning(voyage, ship)
        return not onward.last and onward.hours <= 24 * self.longest_days
