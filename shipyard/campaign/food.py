"""What it costs to feed those aboard."""

from fractions import Fraction
from functools import lru_cache

from shipyard.ships.statistics import Stats
from shipyard.ships.supplies import food_tons
from shipyard.units import ONE, ZERO


@lru_cache(maxsize=64)
def food_a_day(stats: Stats, people: int) -> Fraction:
    """Gives its cost. A craft with no berths serves no meals."""
    tons = food_tons(stats, people, ONE) if stats.occupancy.berths.value else ZERO
    return tons * stats.catalog.tables.food_cost_per_ton
