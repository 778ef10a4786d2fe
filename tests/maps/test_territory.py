import random

import pytest

from shipyard.maps.geometry import hex_number, inside
from shipyard.maps.grid import hex_centre
from shipyard.maps.map_model import Chart
from shipyard.maps.territory import territories


def starred(worlds, **keys):
    places = [
        {"name": f"{column}-{row}", "x": x, "y": y, "allegiance": realm}
        for (column, row), realm in worlds.items()
        for x, y in [hex_centre(column, row)]
    ]
    return Chart.model_validate({"place": places, "grid": "hexes", "count_hexes": True, **keys})


def holds(territory, point):
    return sum(inside(point, loop) for loop in territory.borders) % 2 == 1


@pytest.mark.parametrize("seed", range(10))
def test_each_world_lies_in_its_own_realm_and_no_other(seed):
    rng = random.Random(seed)
    hexes = [(rng.randint(1, 8), rng.randint(1, 10)) for _ in range(30)]
    chart = starred({each: rng.choice(["League", "Compact", ""]) for each in hexes})
    found = territories(chart)
    for place in chart.place:
        assert "".join(each.name for each in found if holds(each, place.point)) == place.allegiance


def test_a_map_with_no_allegiance_has_no_territory():
    assert territories(starred({(1, 1): "", (2, 2): ""})) == []


def test_a_hex_has_a_number_only_on_a_map_that_counts_hexes():
    assert hex_number(starred({}), hex_centre(3, 4)) == "0304"
    assert hex_number(starred({}), hex_centre(120, 4)) == ""
    assert hex_number(starred({}, count_hexes=False), hex_centre(3, 4)) == ""
