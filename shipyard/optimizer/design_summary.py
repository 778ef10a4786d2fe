"""This module words what a designed ship costs, for the window and the command line alike."""

from shipyard.ships.statistics import Stats
from shipyard.ships.supplies_and_costs import fuel_cost
from shipyard.units import money


def price_and_fill(stats: Stats) -> str:
    """Say what a ship costs to buy, and what one fill of its tanks costs."""
    price = money(stats.cost.value)
    if fill := fuel_cost(stats).value:
        return f"{price} to buy, {money(fill)} to fill"
    return f"{price} to buy, no rocket fuel"
