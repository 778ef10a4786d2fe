"""This module sets the fares from a port by what the usual carrier must earn on each trip."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.errors import RefusedError
from shipyard.number_breakdowns import Figure, Term
from shipyard.pausable_work import Work
from shipyard.ports.docking import docking_fee
from shipyard.ports.neighborhood import Neighborhood, without_hidden_zones
from shipyard.ports.port_rules import PortGrade, PortRules
from shipyard.ports.trips import DAYS_A_MONTH, Departure, Trip, TripPlanner
from shipyard.ports.usual_carrier import room_in_tons
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import food_a_day
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import ONE, duration

FUEL_LEFT = 60  # the percent of its tanks that a carrier has at a planet with no fuel


def trip_costs(
    trip: Trip, stats: Stats | None, daily: Fraction, docking: Fraction | int, rules: PortRules
) -> Figure:
    """Return what a trip costs a ship whose running costs are `daily`, with its days in port."""
    days = Fraction(trip.hours) / 24
    in_port = duration(float(rules.days_in_port) * 24)
    label = f"Running for {duration(trip.hours)}, allowing {in_port} in port"
    terms = [Term(label, round(daily * (days + rules.days_in_port)))]
    terms += (Term(f"Fuel: {term.label}", term.amount) for term in trip.fuel)
    if stats:
        people = trip.plan.rules[0].craft.people.value
        terms.append(Term("Food for the crew", round(food_a_day(stats, people) * days)))
    terms.append(Term(f"Docking at {trip.goal.name}", docking))
    return Figure.of(terms)


class Fare(NamedTuple):
    """A Fare is what the usual carrier must charge on one trip, before any luck."""

    trip: Trip
    costs: Figure
    a_ton: Fraction
    a_passenger: Fraction


def fare_for(trip: Trip, carrier: Design, grade: PortGrade, rules: PortRules) -> Fare:
    """Return the fare at which a financed carrier with its usual load just covers a trip."""
    stats = evaluate(carrier)
    daily = monthly_costs(stats).total.value / DAYS_A_MONTH
    costs = trip_costs(trip, stats, daily, docking_fee(stats, grade), rules)
    a_ton = costs.value / (rules.usual_load * max(ONE, room_in_tons(carrier, rules)))
    food = food_a_day(stats, 1) * Fraction(trip.hours) / 24
    return Fare(trip, costs, a_ton, a_ton * rules.tons_a_passenger + food)


def setting_fares(near: Neighborhood, departure: Departure) -> Work[dict[str, Fare]]:
    """Return the fares to the nearest ports that the carrier reaches, by each one's identity."""
    carrier = departure.ship
    assert carrier
    rules = near.rules
    if near.whole.is_system and not near.has_fuel(near.origin):
        blank = departure.blank
        departure = departure._replace(blank=blank.edit(fuel=blank.fuel.edit(start=FUEL_LEFT)))
    fares = {}
    planner = TripPlanner(
        without_hidden_zones(near.chart), near.origin, departure, rules.longest_trip
    )
    for world in near.ports():
        try:
            trip = yield from planner.planning(world.place)
        except RefusedError:
            continue
        if trip.hours <= 24 * rules.longest_trip:
            fares[world.place.identity] = fare_for(trip, carrier, world.grade, rules)
        if len(fares) == rules.ports_in_reach:
            break
    return fares
