"""This module works out what it costs to feed the people aboard a ship."""

from fractions import Fraction
from functools import lru_cache

from shipyard.ships.statistics import Stats
from shipyard.ships.supplies import food_tons
from shipyard.units import ONE, ZERO


@lru_cache(maxsize=64)
def food_a_day(stats: Stats, people: int) -> Fraction:
    """Return the cost of a day's food for so many people.

    A craft with no berths serves no meals.
    """
    if not stats.occupancy.berths.value:
        return ZERO
    return food_tons(stats, people, ONE) * stats.catalog.tables.food_cost_per_ton
