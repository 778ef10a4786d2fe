import math
import random

import pytest

from shipyard.maps.geometry import MapGeometry
from shipyard.maps.grid import CellGrid
from shipyard.maps.map_model import GridKind
from shipyard.maps.painted_terrain import Brush, stroke, with_paint, zones_of
from tests.maps.charting import box, chart, route, traced


def ground_at(on, point):
    (piece,) = MapGeometry(on).pieces((*point, 0), (point[0] + 1e-7, point[1], 0))
    return piece.terrain, piece.weather


@pytest.mark.parametrize("cells", [GridKind.HEXES, GridKind.SQUARES])
@pytest.mark.parametrize("seed", range(6))
def test_every_point_has_the_paint_last_put_on_its_cell(cells, seed):
    dice, on = random.Random(seed), chart({}, kind="land", grid=cells, cell=2.5)
    terrain, weather, grid = {}, {}, CellGrid.of(on)
    for paint in [("sand", ""), ("", "fog"), ("mud", ""), ("", ""), ("sand", "")]:
        painted = {
            (dice.randint(-5, 5), dice.randint(-5, 5)) for _ in range(70 if any(paint) else 9)
        }
        on = with_paint(on, painted, Brush(*paint))
        for held, new in zip((terrain, weather), paint, strict=True):
            held |= dict.fromkeys(painted, new) if new or not any(paint) else {}
    for point in ((dice.uniform(-14, 14), dice.uniform(-14, 14)) for _ in range(200)):
        cell = grid.cell_at(point)
        assert ground_at(on, point) == (terrain.get(cell, ""), weather.get(cell, ""))


def test_a_route_splits_at_the_paint_and_not_inside_it():
    on = chart({"A": (0.5, -0.5), "B": (9.5, -0.5)}, kind="land", unit="10 km", grid="squares")
    on = with_paint(on, stroke(on, (3.5, -0.5), (5.5, -0.5), 0), Brush("sand"))
    legs = traced(on, "AB").leg
    assert [(leg.terrain, round(leg.distance.amount)) for leg in legs] == [
        ("", 25),
        ("sand", 30),
        ("", 35),
    ]
    assert len(route(on, "AB", avoid=["sand"]).waypoints) > 2


def test_a_drawn_zone_lies_over_the_paint_and_a_ring_has_a_hole():
    on = chart({}, kind="land", zone=[box(0, -3, 3, 3, terrain="mud")])
    ring = CellGrid.of(on).around((0, 0), 1) - {(0, 0)}
    on = with_paint(on, ring, Brush("sand"))
    assert on.grid == GridKind.HEXES and len(zones_of(on)[0].loops) == 2
    assert [ground_at(on, (x, -0.7))[0] for x in (-math.sqrt(0.75), -0.1, 0.9)] == [
        "sand",
        "",
        "mud",
    ]
