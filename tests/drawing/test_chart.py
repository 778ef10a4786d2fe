import random
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QImage, QPainter

from shipyard.drawing.maps.map_labels import LabelRole, LabelSettings
from shipyard.drawing.maps.map_painter import ChartPainter
from shipyard.drawing.maps.map_style import PLAIN, map_style_of
from shipyard.drawing.maps.route import route_of
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import DARK, LIGHT
from shipyard.travel.plan import Plan
from tests.maps.charting import box, chart, traced

pytestmark = pytest.mark.usefixtures("qapp")
EVERYWHERE = QRectF(-300, -1500, 1800, 2000)
PAIR = {"Ash": (0, 0), "Birch": (2, 0)}


def painter_of(on, stops=(), look=PLAIN):
    drawn = ChartPainter(on, look, LabelSettings(QFont()))
    drawn.route = route_of(Plan(traced(on, stops), None))
    return drawn


def crowded(seed):
    rng = random.Random(seed)
    names = [f"{n}" + "m" * rng.randint(1, 30) for n in range(rng.choice([5, 60, 400]))]
    places = {name: (rng.uniform(0, 20), rng.uniform(0, 20)) for name in names}
    zones = [box(x, x, x + 6, x + 5, name="Ion storm", weather="storm") for x in (2, 5, 11)]
    return chart(places, names[::3], zone=zones), rng.sample(names, 4), rng.uniform(10, 60)


@pytest.mark.parametrize("seed", range(15))
def test_no_label_overprints_another_or_a_place(seed):
    on, stops, scale = crowded(seed)
    layout = painter_of(on, stops).layout(scale)
    boxes = [label.box for label in layout.labels_in(EVERYWHERE)]
    shown = (n for n in range(len(on.place)) if layout.is_drawn[n])
    marks = [square(layout.at(n), layout.footprint(n) - 0.1) for n in shown]
    assert boxes and not any(a.intersects(b) for a, b in combinations(boxes, 2))
    assert not any(label.intersects(mark) for label in boxes for mark in marks)


@pytest.mark.parametrize("seed", range(8))
def test_labels_stay_put_whichever_part_of_the_map_is_seen_first(seed):
    on, stops, scale = crowded(seed)
    at_once, by_tiles = (painter_of(on, stops).layout(scale) for _ in range(2))
    tiles = [QRectF(x, -y, 300, 300) for x in range(0, 1200, 300) for y in range(0, 1200, 300)]
    for tile in random.Random(seed).sample(tiles, len(tiles)):
        by_tiles.labels_in(tile)
    placed = [
        sorted((label.box.getRect(), label.text) for label in layout.labels_in(EVERYWHERE))
        for layout in (at_once, by_tiles)
    ]
    assert placed[0] == placed[1]


def test_a_name_with_no_room_waits_for_a_closer_zoom():
    on = chart({f"World number {n}": (n % 6, n // 6) for n in range(36)})
    far, near = (len(painter_of(on).layout(scale).labels_in(EVERYWHERE)) for scale in (25, 200))
    assert far < near == 36


def test_a_world_shows_its_hex_and_starport():
    place = {"name": "Ash", "x": 2.598076, "y": -4, "starport": "B"}
    on = chart({}, place=[place], grid="hexes", count_hexes=True)
    labels = painter_of(on).layout(80).labels_in(EVERYWHERE)
    assert [label.text for label in labels] == ["Ash", "0304 · B"]


def test_the_map_marks_where_the_ship_runs_dry():
    on = chart({"Ash": (0, 0), "Birch": (500, 0)})
    drawn = painter_of(on, ["Ash", "Birch"])
    flown, missed = drawn.route.stretches
    assert flown.end == drawn.route.halt == missed.start and missed.fuel is None
    assert 0 < drawn.route.halt[0] < 500
    labels = drawn.layout(2).labels_in(EVERYWHERE)
    assert [label.text for label in labels if label.role == LabelRole.HALT] == ["Runs dry"]


def backdrop(on, look):
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter_of(on, look=look).paint(painter, QRectF(image.rect()), MapViewport(20, 900, 900))
    return image.pixelColor(77, 53)


def test_space_is_dark_land_is_green_sea_is_blue_and_paper_is_white():
    stars, land, sea = (chart(PAIR, kind=kind) for kind in ("hyperspace", "land", "sea"))
    assert all(
        backdrop(stars, map_style_of(stars, theme)).lightness() < 90 for theme in (LIGHT, DARK)
    )
    assert 45 < backdrop(land, map_style_of(land, LIGHT)).hue() < 140
    assert 170 < backdrop(sea, map_style_of(sea, LIGHT)).hue() < 230
    assert backdrop(stars, PLAIN).name() == "#ffffff"
