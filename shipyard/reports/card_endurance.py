"""This module says which of a ship's supplies would run out before a trip on its card ends."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.reports.voyage_verdict import SHORT_TERM_HOURS
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies_and_costs import food_tons, power_hours
from shipyard.ships.system_descriptions import endurance
from shipyard.travel.craft import Craft
from shipyard.travel.plan import Plan
from shipyard.units import ONE, counted


def food_aboard(craft: Craft, stats: Stats) -> Fraction:
    """Return the tons of food that a ship carries: as typed, or else enough for its usual days."""
    if craft.food_tons.value is not None:
        return craft.food_tons.value
    return food_tons(stats, craft.people.value, stats.design.food_days)


def _outlasted(craft: Craft, stats: Stats, hours: float) -> Iterator[str]:
    power = power_hours(stats, min(stats.power_made.value, stats.power_needed.value))
    if power and power < hours:
        yield f"power ({endurance(power)})"
    if not craft.people.value:
        return
    if not stats.occupancy.berths.value:
        if hours > SHORT_TERM_HOURS:
            yield f"life support ({counted(SHORT_TERM_HOURS, 'hour')})"
    elif a_day := food_tons(stats, craft.people.value, ONE):
        days = food_aboard(craft, stats) / a_day
        if days * 24 < hours:
            yield f"food ({counted(round(days, 1), 'day')})"


def outlasted_supplies(plan: Plan) -> str:
    """Return words such as "too long for its food (30 days)", or "" if everything lasts."""
    craft = plan.rules[0].craft
    if craft.stats is None:
        return ""
    supplies = " and ".join(_outlasted(craft, craft.stats, plan.hours))
    return f"too long for its {supplies}" if supplies else ""
