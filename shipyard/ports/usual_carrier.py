"""This module chooses a campaign's usual carrier, and sets the fares by what it must earn."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure, Term
from shipyard.optimizer.best_designs import designing
from shipyard.optimizer.requirements import Requirements
from shipyard.pausable_work import Work
from shipyard.ports.docking import docking_fee
from shipyard.ports.port_rules import PortGrade, PortRules
from shipyard.ports.trips import Trip
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import food_a_day, room_in
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import Stats, evaluate
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.units import ONE, duration

DAYS_A_MONTH = 30
USUAL_TL = 10
# A trader's holds, or its holds and berths together, are at least this share of its weight.
LEAST_HOLDS = Fraction(1, 5)
LEAST_ROOM = Fraction(3, 10)
MOST_REMEMBERED = 16
_freighters: dict[Requirements, Design | None] = {}


def room_in_tons(ship: Design, rules: PortRules) -> Fraction:
    """Return a ship's holds and spare berths together, as the tons of freight that pay as much."""
    holds, berths = room_in(ship)
    return holds + berths * rules.tons_a_passenger


def is_trader(ship: Design, rules: PortRules) -> bool:
    weight = evaluate(ship).lwt.value
    holds, _ = room_in(ship)
    return holds >= LEAST_HOLDS * weight or room_in_tons(ship, rules) >= LEAST_ROOM * weight


def _freighter_like(ship: Design | None, kind: LegKind) -> Requirements:
    """Ask for a freighter of a ship's TL and setting, which jumps as far as that ship does."""
    wanted = Requirements(name="Freighter", tl=USUAL_TL, role="freighter")
    ftl = ONE
    if ship:
        stats = evaluate(ship)
        wanted = wanted.edit(
            tl=min(12, max(7, ship.tl)),
            setting=ship.house_rules or built_in_settings().get(ship.setting),
            superscience=stats.superscience or kind == LegKind.HYPERSPACE,
        )
        ftl = max(ONE, stats.ftl.value) if stats.ftl else ONE
    return wanted.from_preset("freighter").edit(ftl=ftl if kind == LegKind.HYPERSPACE else 0)


def choosing_carrier(ship: Design | None, kind: LegKind, rules: PortRules) -> Work[Design | None]:
    """Return the party's first ship if it is a trader, or else a freighter designed to match it.

    The designer makes only spacecraft, so on land and sea the party's ship serves, as it does if
    the setting allows no freighter.
    """
    if ship and (is_trader(ship, rules) or kind in SURFACE):
        return ship
    wanted = _freighter_like(ship, kind)
    if wanted not in _freighters:
        found = yield from designing(wanted, alternatives=0)
        if len(_freighters) >= MOST_REMEMBERED:
            _freighters.clear()
        _freighters[wanted] = next(iter(found.designs), None)
    return _freighters[wanted] or ship


def trip_costs(
    trip: Trip, stats: Stats | None, daily: Fraction, docking: Fraction | int, rules: PortRules
) -> Figure:
    """Return what a trip costs a ship whose running costs are `daily`, with its days in port."""
    days = Fraction(trip.hours) / 24
    in_port = duration(float(rules.days_in_port) * 24)
    label = f"Running costs for {duration(trip.hours)}, and {in_port} in port"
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
