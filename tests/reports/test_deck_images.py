import base64
import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QColor, QImage

from shipyard.decks.lay_out import deck_plan
from shipyard.errors import RefusedError
from shipyard.pausable_work import finish
from shipyard.reports import deck_images, deck_sheets
from shipyard.reports.deck_files import DeckFileKind, DeckFiles
from shipyard.reports.deck_sheets import DeckSheet, fewer_pixels_notice, pixels_per_yard
from tests.strategies import example

pytestmark = pytest.mark.usefixtures("qapp")
(DECK,) = deck_plan(example("petrel-shuttle")).decks
SHEET = DeckSheet("Petrel", DECK, 1, "none", has_labels=False)


def tabletop(sheet):
    text, png = finish(DeckFiles([sheet], DeckFileKind.TABLETOP, False, "").contents())
    vtt = json.loads(text)
    assert base64.b64decode(vtt["image"]) == png
    return vtt, QImage.fromData(png)


@pytest.mark.parametrize(("megapixels", "is_fewer"), [(64, False), (1, True)])
def test_the_image_lies_under_the_walls_at_any_size(monkeypatch, megapixels, is_fewer):
    monkeypatch.setattr(deck_sheets, "MOST_MEGAPIXELS", megapixels)
    vtt, image = tabletop(SHEET)
    scale = vtt["resolution"]["pixels_per_grid"]
    assert (scale < 100) == is_fewer == (f"{scale} pixels" in fewer_pixels_notice([SHEET]))
    assert image.size().toTuple() == (DECK.size[0] * scale, DECK.size[1] * scale)
    assert image.width() * image.height() <= megapixels * 10**6
    corners = [point for line in vtt["line_of_sight"] for point in line[1:-1]]
    shades = [image.pixelColor(int(at["x"] * scale), int(at["y"] * scale)) for at in corners]
    assert sum(shade.lightness() < 100 for shade in shades) > 0.8 * len(corners)
    assert image.pixelColor(0, 0) == QColor("white")


def test_an_image_is_the_same_however_many_bands_it_is_painted_in(monkeypatch):
    monkeypatch.setattr(deck_sheets, "MOST_MEGAPIXELS", 1)
    sheet = SHEET._replace(grid="hexes", has_labels=True)
    whole = QImage.fromData(finish(deck_images.deck_png(sheet)))
    monkeypatch.setattr(deck_images, "BAND_PIXELS", 100_000)
    banded = QImage.fromData(finish(deck_images.deck_png(sheet)))
    pairs = zip(bytes(whole.constBits()), bytes(banded.constBits()), strict=True)
    # Qt moves a few dashes by a pixel. One wrong column would be more than this.
    assert sum(abs(one - other) > 40 for one, other in pairs) < whole.height()


@pytest.mark.parametrize(
    ("size", "pixels"), [((100, 64), 100), ((200, 128), 50), ((800, 10), 20), ((8000, 8000), 1)]
)
def test_an_image_keeps_within_its_area_and_its_longest_side(size, pixels):
    assert pixels_per_yard(replace(DECK, size=size)) == pixels


def test_a_deck_too_large_for_any_image_is_refused():
    with pytest.raises(RefusedError, match="20,000 by 10 yards"):
        pixels_per_yard(replace(DECK, size=(20_000, 10)))


def test_an_svg_is_measured_in_yards_and_holds_any_name_as_text():
    name = "<b>R&D</b>\x07"
    deck = replace(DECK, rooms=tuple(room._replace(name=name) for room in DECK.rooms))
    svg = ElementTree.fromstring(deck_images.deck_svg(DeckSheet(name, deck, 1, "hexes", True)))
    assert svg.get("viewBox") == f"0 0 {DECK.size[0]} {DECK.size[1]}"
    assert svg.find("{*}title").text.startswith("<b>R&D</b>: ")
