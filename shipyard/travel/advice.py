"""What a voyage costs, and what its GM should be warned of."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.ships.supplies import food_tons, power_hours
from shipyard.travel.flight import LIGHT
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.plan import Plan
from shipyard.travel.verdict import listed
from shipyard.units import ZERO, counted, duration
from shipyard.working import Figure, Term

SHORT_TERM_HOURS = 24


def food_needed(plan: Plan) -> Fraction:
    craft = plan.rules[0].craft
    if not craft.stats:
        return ZERO
    return food_tons(craft.stats, craft.people.value, Fraction(round(plan.hours * 60), 1440))


def costs(plan: Plan) -> Figure:
    """The fuel bought on the way, the fuel to put the tanks back as they began, and food."""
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
                buy(label, row.rule, row.after[step.craft], row.before[step.craft], step.leg.price)
    buy("Fuel to refill at the end", plan.rules[0], start, level, None)
    stats = plan.rules[0].craft.stats
    if stats and stats.occupancy.berths.value and (tons := food_needed(plan)):
        price = stats.catalog.tables.food_cost_per_ton
        lines.append(Term(f"Food: {counted(tons, 'ton')}", round(tons * price)))
    return Figure.of(lines)


def warnings(plan: Plan) -> list[str]:
    return [*_fuel(plan), *_life_support(plan), *_gaps(plan)]


def _fuel(plan: Plan) -> Iterator[str]:
    for index, rule in enumerate(plan.rules):
        craft = rule.craft
        levels = [
            (r.step.index + 1, r.before[index], r.after[index])
            for r in plan.flown
            if r.before and r.after
        ]
        if dips := [leg for leg, before, after in levels if after < rule.reserve <= before]:
            yield f"{craft.name} goes onto its reserve on {listed(dips)}."
        for leg, before, after in levels:
            yield from (f"Stage {n} drops on leg {leg}." for n, _ in rule.drops(before, after))
        yield from rule.warnings(plan.voyage.era)


def _life_support(plan: Plan) -> Iterator[str]:
    craft = plan.rules[0].craft
    stats = craft.stats
    if stats is None:
        return
    if not stats.occupancy.berths.value and craft.people.value and plan.hours > SHORT_TERM_HOURS:
        yield f"Life support lasts a day without berths, and the trip takes {duration(plan.hours)}."
    needed, aboard = food_needed(plan), craft.food_tons.value
    if aboard is not None and aboard < needed:
        lasts = duration(plan.hours * float(aboard / needed))
        yield f"The food ends after {lasts}; the trip needs {counted(needed, 'ton')}."
    elif stats.occupancy.berths.value and needed > stats.load.value:
        yield f"The trip needs {counted(needed, 'ton')} of food, more than the ship's Load."
    draw = min(stats.power_made.value, stats.power_needed.value)
    if (hours := power_hours(stats, draw)) and hours < plan.hours:
        yield f"The power plant runs out after {duration(float(hours))}."


def _gaps(plan: Plan) -> Iterator[str]:
    if fast := [row.step.index + 1 for row in plan.flown if row.step.speed_mps > LIGHT / 10]:
        yield f"It passes 0.1 c on {listed(fast)}, and the times are not relativistic."
    if plan.untimed:
        yield f"No time is known for {listed(plan.untimed)}. Type a speed or the hours."
