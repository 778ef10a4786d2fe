"""These tests look at what a map draws: its worlds, its ground, its key and its transfers."""

import shutil

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from shipyard.cli import main
from shipyard.drawing.maps.legend import MapKey
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_style import PLAIN, map_style_of
from shipyard.drawing.maps.places_and_links import PlaceSymbol, paint_mark
from shipyard.drawing.maps.star_system import painter_for
from shipyard.drawing.maps.terrain_textures import OF_TERRAIN, paint_motif
from shipyard.drawing.maps.world_looks import KNOWN_WORLDS, WorldSurface, look_of
from shipyard.drawing.style import DARK, print_font
from shipyard.files.maps import open_map
from shipyard.files.save_any_document import bytes_of
from shipyard.maps.map_model import Place
from shipyard.maps.terrain_choices import terrains_for
from shipyard.paths import EXAMPLES, SOLAR_SYSTEM
from shipyard.travel.rule_tables import DIFFICULTIES, TABLES
from tests.maps.charting import box, changed, chart


def painted(paint):
    image = QImage(60, 60, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        paint(painter)
    return image


def pixels(image):
    return bytes(image.constBits())


def mark(place, on, look):
    symbol = PlaceSymbol.of(place, on.kind)
    return painted(lambda painter: paint_mark(painter, QPointF(30, 30), symbol, 9, look))


def printed(path, folder, *flags):
    assert main(["export", str(path), "-o", str(folder / "out.pdf"), *flags]) == 0
    return " ".join(" ".join(p.extract_text() for p in PdfReader(folder / "out.pdf").pages).split())


def test_each_built_in_world_has_a_picture_of_its_own_on_screen_and_on_paper(qapp):
    system = open_map(SOLAR_SYSTEM)[0]
    assert set(TABLES["world"]) <= set(KNOWN_WORLDS)
    for place in system.place:
        assert look_of(place) == KNOWN_WORLDS[place.name.lower()][1]
    assert [place.name for place in system.place if look_of(place).has_rings] == ["Saturn"]
    for look in (PLAIN, map_style_of(system, DARK)):
        pictures = {pixels(mark(place.edit(fuel=False), system, look)) for place in system.place}
        assert len(pictures) == len(system.place)


@pytest.mark.parametrize(
    ("facts", "surface"),
    [
        ({"diameter": "90,000 km"}, WorldSurface.BANDS),
        ({"water": 60}, WorldSurface.CONTINENTS),
        ({"water": 0}, WorldSurface.DESERT),
        ({"atmosphere": False}, WorldSurface.CRATERS),
        ({"atmosphere": False, "water": 30}, WorldSurface.ICE),
        ({"atmosphere": False, "trace_air": True}, WorldSurface.DESERT),
        ({"diameter": "800 km", "gravity": 0}, WorldSurface.LUMP),
        ({"escape": "0 mps"}, WorldSurface.STATION),
        ({}, WorldSurface.CLOUDS),
        ({"name": "Saturn", "diameter": "9,600 km", "water": 50}, WorldSurface.CONTINENTS),
    ],
)
def test_any_other_world_looks_as_its_size_air_and_water_say(facts, surface):
    assert look_of(Place(**{"name": "Harrow", "x": 0, "y": 0} | facts)).surface == surface


@pytest.mark.parametrize("hidden", [False, True])
def test_fuel_is_a_mark_at_one_shoulder_of_a_world_and_no_ring(qapp, hidden):
    on = chart({"A": (0, 0)})
    for look in (PLAIN, map_style_of(on, DARK)):
        dry, wet = (mark(on.place[0].edit(fuel=f, hidden=hidden), on, look) for f in (False, True))
        changed = [
            (x, y) for x in range(60) for y in range(60) if dry.pixel(x, y) != wet.pixel(x, y)
        ]
        assert len(changed) > 30 and all(x > 30 and y < 31 for x, y in changed)


@pytest.mark.parametrize("kind", ["land", "sea", "hyperspace"])
def test_the_grounds_of_a_map_differ_without_their_colours(kind):
    grounds = set(terrains_for(chart({}, kind=kind))) - {*DIFFICULTIES, "interstellar_space"}

    def pattern(terrain):
        texture = OF_TERRAIN[terrain]
        area, ink = QRectF(0, 0, 60, 60), Qt.GlobalColor.black
        return texture.apart, pixels(painted(lambda p: paint_motif(p, area, texture, ink)))

    assert len(set(map(pattern, grounds))) == len(grounds)


def test_a_printed_key_grades_the_ground_and_keeps_a_hidden_zone_from_the_players(qapp, tmp_path):
    zones = [box(n, 0, n + 1, 1, terrain=each) for n, each in enumerate(("hills", "swamp", "sand"))]
    zones.append(box(5, 0, 6, 1, terrain="lava", hidden=True))
    on = chart({"A": (0, 0)}, kind="land", zone=zones, grades={"swamp": "easy"})
    (tmp_path / "a.map").write_bytes(bytes_of(on))
    text = printed(tmp_path / "a.map", tmp_path)
    assert "Hills: moderate* Swamp: easy Sand: moderate Lava: impossible" in text
    assert "own grade" in text
    assert "Lava" not in printed(tmp_path / "a.map", tmp_path, "--players")


def test_a_key_wraps_to_hold_every_realm_or_else_counts_the_rest(qapp):
    places = [Place(name=f"W{n}", x=n, y=0, allegiance=f"Duchy number {n}") for n in range(20)]
    drawn = painter_for(chart({}).edit(place=places), PLAIN, LabelSettings(print_font(11)))
    realms = drawn.features.territories
    whole, cut = (MapKey(drawn, 700, rows, realms) for rows in (12, 2))
    assert sum(text.startswith("Duchy") for row in whole.rows for text, _ in row) == 20
    shown = sum(text.startswith("Duchy") for row in cut.rows for text, _ in row)
    assert cut.rows[-1][-1][0] == f"and {20 - shown} more" and cut.height < whole.height


def test_a_brief_shows_both_planets_at_both_ends_of_each_transfer(qapp, tmp_path):
    text = printed(EXAMPLES / "to-mars-and-back.voyage", tmp_path)
    moments = {
        "departure": ("2 Sep 2101", "29 Jul 2103"),
        "arrival": ("15 Aug 2102", "16 May 2104"),
    }
    for when, dates in moments.items():
        for date in dates:
            assert f"Earth at {when} {date}" in text and f"Mars at {when} {date}" in text


def test_a_transfer_that_is_typed_with_no_map_gets_its_picture_too(qapp, tmp_path):
    (tmp_path / "a.voyage").write_text(
        f"format = 3\nship = '{EXAMPLES / 'magpie-prospector.ship'}'\ndate = 2101-09-02\n"
        '[[leg]]\nkind = "interplanetary"\norigin = "earth"\ndestination = "mars"\n'
        'way = "orbit"\nhours = 4800\n'
    )
    text = printed(tmp_path / "a.voyage", tmp_path)
    assert "Mars at departure 2 Sep 2101" in text and "Mars at arrival 21 Mar 2102" in text


def test_the_players_brief_shows_of_a_hidden_planet_only_where_the_ship_meets_it(qapp, tmp_path):
    for name in ("to-mars-and-back.voyage", "magpie-prospector.ship"):
        shutil.copy(EXAMPLES / name, tmp_path)
    system = open_map(SOLAR_SYSTEM)[0]
    hidden = changed(system, "place", system.find("Mars"), hidden=True)
    (tmp_path / SOLAR_SYSTEM.name).write_bytes(bytes_of(hidden))
    text = printed(tmp_path / "to-mars-and-back.voyage", tmp_path, "--players")
    assert "Mars" not in text and "uncharted place at arrival 15 Aug 2102" in text
    assert "uncharted place at departure 2 Sep 2101" not in text
