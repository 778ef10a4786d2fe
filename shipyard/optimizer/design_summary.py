"""This module words a role and a designed ship's cost, for the window and the command line."""

from shipyard.optimizer.requirements import Requirements
from shipyard.optimizer.voyage_trials import ordinary_trips
from shipyard.ships.statistics import Stats
from shipyard.ships.supplies_and_costs import fuel_cost
from shipyard.units import counted, money


def price_and_fill(stats: Stats) -> str:
    """Say what a ship costs to buy, and what one fill of its tanks costs."""
    price = money(stats.cost.value)
    if fill := fuel_cost(stats).value:
        return f"{price} to buy, {money(fill)} to fill"
    return f"{price} to buy, no rocket fuel"


def craft_carried(stats: Stats) -> str:
    """Say what a ship's hangars hold and what that adds to its price, or return "" if nothing."""
    count = sum(each for each, _ in stats.small_craft)
    if not count:
        return ""
    cost = sum(each * craft.cost.value for each, craft in stats.small_craft)
    return f"Carries {counted(count, 'craft', 'craft')}, for {money(cost)} more"


def about_role(wanted: Requirements) -> str:
    """Say what the role is, and which trip a ship of it is built to make."""
    about = wanted.role_build.about
    if trips := ordinary_trips(wanted):
        about += f" It is built to {trips[0].about}."
    return about
