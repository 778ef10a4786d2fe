"""How long a ship's power and food last, and what its stores cost, from worked examples."""

from fractions import Fraction

import pytest

from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies_and_costs import food_tons, full_load_cost, power_hours
from tests.strategies import ship

CELL, TANK = "fuel_cell", "fuel_tank"


# At TL10 a fuel cell runs for 24 hours, and each tank adds four times that, shared among the cells.
@pytest.mark.parametrize(
    ("systems", "hours"),
    [([CELL], 24), ([CELL, TANK], 120), ([CELL, CELL, TANK], 72), ([CELL, CELL, TANK, TANK], 120)],
)
def test_fuel_cells_share_their_tanks(systems, hours):
    assert power_hours(evaluate(ship(systems)), 1) == hours


def test_power_lasts_as_long_as_the_shortest_lived_plant_that_it_takes():
    stats = evaluate(ship(["mhd_turbine", CELL, "solar_panel"]))
    assert [power_hours(stats, points) for points in (1, 2, 3, 4)] == [None, 24, 12, 12]


def test_total_life_support_feeds_those_who_sleep_under_it():
    closed = {"system": "habitat", "options": ["total_life_support"]}  # three cabins, for six
    assert food_tons(evaluate(ship(["habitat"])), 16, Fraction(100)) == Fraction("3.2")
    assert food_tons(evaluate(ship([closed])), 16, Fraction(100)) == 2
    assert food_tons(evaluate(ship([closed])), 4, Fraction(100)) == 0


@pytest.mark.parametrize(
    ("weapon", "dollars"),
    [
        ({"type": "missile"}, 3 * 10 * 500_000),
        ({"type": "conventional_gun"}, 3 * 10 * 50_000),
        ({"type": "missile", "warhead": "nuclear_25kt", "warhead_price": 7000}, 3 * 10 * 507_000),
        ({"type": "missile", "warhead": "nuclear_25kt"}, 0),  # until the GM prices the warhead
        ({"type": "laser"}, 0),
    ],
)
def test_a_full_load_has_every_shot_of_every_mount(weapon, dollars):
    three = {"count": 3, "shots": 10, "tons_per_shot": "0.5", **weapon}
    stats = evaluate(ship([{"system": "battery_medium", "weapons": [three]}]))
    assert full_load_cost(stats).value == dollars
