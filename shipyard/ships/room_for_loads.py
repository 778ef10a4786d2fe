"""This module says how much freight and how many passengers a ship takes, and what they eat."""

from fractions import Fraction
from functools import lru_cache

from shipyard.ships.design import Design
from shipyard.ships.statistics import Stats, as_it_stands
from shipyard.ships.supplies_and_costs import food_tons
from shipyard.units import ONE, ZERO


@lru_cache(maxsize=64)
def room_in(ship: Design) -> tuple[Fraction, int]:
    """Return the tons that a ship's holds take, and its room for passengers beside the crew."""
    stats = as_it_stands(ship)
    berths = max(ZERO, stats.occupancy.berths.value - stats.roster.crew)
    return stats.cargo_tons, int(berths + stats.occupancy.passengers.value)


@lru_cache(maxsize=64)
def food_a_day(stats: Stats, people: int) -> Fraction:
    """Return the cost of a day's food for so many people.

    A craft with no berths serves no meals.
    """
    if not stats.occupancy.berths.value:
        return ZERO
    return food_tons(stats, people, ONE) * stats.catalog.tables.food_cost_per_ton
