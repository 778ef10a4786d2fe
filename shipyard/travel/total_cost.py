"""This module adds up what a voyage costs in money."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.supplies_and_costs import food_tons
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.units import ZERO, counted


def food_needed(plan: Plan) -> Fraction:
    """Return the tons of food that the people aboard eat during the planned voyage."""
    craft = plan.rules[0].craft
    if not craft.stats:
        return ZERO
    return food_tons(craft.stats, craft.people.value, Fraction(round(plan.hours * 60), 1440))


def costs(plan: Plan) -> Figure:
    """Return a voyage's cost in dollars, with a term for each expense.

    It counts the fuel bought on the way, the fuel to put the tanks back as they began, food, and
    the money that legs and events earn or spend.
    """
    rules = plan.rules
    start = plan.prepared.start.levels
    levels = start
    terms: list[Term] = []
    for row in plan.flown:
        if row.before and row.after:
            levels = row.after
            terms += _costs_of_leg(row)
    if not plan.voyage.starting_state:  # a vessel has a ledger, and flies on with what it has
        for event in plan.voyage.events:
            if event.money:
                terms.append(Term(event.text[:60] or "An event", -event.money))
        for text, dollars in rules.purchases(0, Event(refuel=True), levels, start):
            terms.append(Term(f"Fuel to refill at the end: {text}", dollars))
    stats = rules[0].craft.stats
    if stats and stats.occupancy.berths.value:
        tons = food_needed(plan)
        if tons:
            price = stats.catalog.tables.food_cost_per_ton
            terms.append(Term(f"Food: {counted(tons, 'ton')}", round(tons * price)))
    return Figure.of(terms)


def _costs_of_leg(row: PlannedLeg) -> Iterator[Term]:
    assert row.before and row.after
    step = row.step
    if step.leg.refuels:
        for text, dollars in row.rules.purchases(step.craft, step.leg, row.before, row.after):
            yield Term(f"Fuel on leg {step.index + 1}: {text}", dollars)
    if step.leg.money and row.reached == 1:
        verb = "Earned" if step.leg.money > 0 else "Spent"
        yield Term(f"{verb} on leg {step.index + 1}", -step.leg.money)


def fuel_burnt(plan: Plan, tank: int, usual_price: Fraction) -> tuple[Fraction, int]:
    """Return how much fuel a voyage burns from one tank, and what that costs in dollars.

    What is burnt costs what the next stop asks to replace it. After the last stop it costs what it
    did there, and with no stop it has the usual price.
    """
    rules = plan.rules
    rule = rules.tanks[tank]
    price = usual_price
    burnt = unpriced = cost = ZERO
    for row in plan.flown:
        assert row.before and row.after
        if row.after[tank] < row.before[tank]:
            used = rule.quantity(row.before[tank], row.after[tank])
            burnt += used
            unpriced += used
        step = row.step
        if step.leg.refuels and tank in rules.filled(step.craft, step.leg):
            price = rules.price(tank, step.leg)
            cost += unpriced * price
            unpriced = ZERO
    return burnt, round(cost + unpriced * price)
