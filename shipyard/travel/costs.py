"""What a voyage costs."""

from fractions import Fraction

from shipyard.ships.supplies import food_tons
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.plan import Plan
from shipyard.units import ZERO, counted
from shipyard.working import Figure, Term


def food_needed(plan: Plan) -> Fraction:
    craft = plan.rules[0].craft
    if not craft.stats:
        return ZERO
    return food_tons(craft.stats, craft.people.value, Fraction(round(plan.hours * 60), 1440))


def costs(plan: Plan) -> Figure:
    """The fuel bought on the way and to put the tanks back as they began, food and legs' money."""
    lines = []

    def buy(
        label: str, rule: FuelRule, high: Fraction, low: Fraction, price: Fraction | None
    ) -> None:
        if high > low and (quantity := rule.quantity(high, low)):
            lines.append(
                Term(f"{label}: {rule.bought(quantity)}", round(quantity * rule.price(price)))
            )

    level = start = plan.journey.start.tanks[0].fuel
    for row in plan.flown:
        if row.before and row.after:
            step, level = row.step, row.after[0]
            if step.leg.refuels:
                label = f"Fuel on leg {step.index + 1}"
                buy(
                    label,
                    row.rule,
                    row.after[step.craft],
                    row.before[step.craft],
                    step.leg.fuel_price,
                )
            if step.leg.money and row.reached == 1:
                verb = "Earned" if step.leg.money > 0 else "Spent"
                lines.append(Term(f"{verb} on leg {step.index + 1}", -step.leg.money))
    if not plan.voyage.outset:  # a vessel has a ledger, and flies on with what it has
        paid = (event for event in plan.voyage.events if event.money)
        lines += [Term(event.text[:60] or "An event", -event.money) for event in paid]
        buy("Fuel to refill at the end", plan.rules[0], start, level, None)
    stats = plan.rules[0].craft.stats
    if stats and stats.occupancy.berths.value and (tons := food_needed(plan)):
        price = stats.catalog.tables.food_cost_per_ton
        lines.append(Term(f"Food: {counted(tons, 'ton')}", round(tons * price)))
    return Figure.of(lines)
