"""These rows time laying out a ship's decks and drawing them all, with nothing remembered."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from benchmarks.references import bare_window
from benchmarks.timing import Measurement, forget, in_turn, timed
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckShape
from shipyard.drawing.decks.deck_painter import DeckStyle, drawn_box, paint_deck
from shipyard.drawing.style import LIGHT
from shipyard.files.read_ships import open_ship
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design
from shipyard.ships.design_edits import resized, with_slots

SCREEN = QRectF(0, 0, 1366, 768)


def _draw(design: Design) -> None:
    """Lay out a ship, and paint all its decks to fill a screen."""
    decks = deck_plan(design).decks
    image = QImage(SCREEN.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor(LIGHT.base))
    columns = math.ceil(math.sqrt(2 * len(decks))) if decks[0].shape == DeckShape.ROUND else 1
    width, height = SCREEN.width() / columns, SCREEN.height() / math.ceil(len(decks) / columns)
    with QPainter(image) as painter:
        for number, deck in enumerate(decks):
            box = drawn_box(deck)
            scale = min(width / box.width(), height / box.height())
            painter.resetTransform()
            painter.translate(number % columns * width, number // columns * height)
            painter.scale(scale, scale)
            painter.translate(-box.topLeft())
            paint_deck(painter, deck, DeckStyle(LIGHT), scale)


def _seconds(design: Design) -> float:
    for package in ("shipyard.decks", "shipyard.drawing.decks", "shipyard.ships.statistics"):
        forget(package)
    return timed(lambda: _draw(design))


def _sm10_liner() -> Design:
    """Return the Halcyon one size down, with plain cabins in all five of its habitats."""
    liner = resized(open_ship(EXAMPLES / "halcyon-liner.ship"), 0, 10)
    return with_slots(liner, lambda _, slot: slot.edit(rooms={}, craft=()))


def measurements() -> Iterator[Measurement]:
    liner, ark = _sm10_liner(), open_ship(EXAMPLES / "exodus-ark.ship")
    label = "Laying out and drawing the decks of an SM+10 liner with 300 cabins; a bare window"
    yield Measurement(label, in_turn(lambda: _seconds(liner), bare_window, 9), 1)
    tower = liner.edit(features=())
    label = "The same with round decks across its hull; a bare window"
    yield Measurement(label, in_turn(lambda: _seconds(tower), bare_window, 9), 1)
    label = "The same for an SM+15 ark; a bare window"
    yield Measurement(label, in_turn(lambda: _seconds(ark), bare_window, 9), 3)
