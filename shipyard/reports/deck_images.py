"""This module draws a deck's whole sheet as a PNG or an SVG, with the origin of its outlines."""

import re
from functools import partial

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from shipyard.decks.plan import Deck
from shipyard.drawing.decks.deck_painter import DeckStyle, paint_deck
from shipyard.drawing.style import PAPER, png_of, ready_to_paint
from shipyard.pausable_work import Work, in_a_thread
from shipyard.reports.deck_sheets import DeckSheet, pixels_per_yard

# An image is seen at about this many pixels to a door's width, however many it has.
SEEN_AT, BLOCKS_SEEN_AT = 32, 16
BAND_PIXELS = 800_000  # are painted between two pauses
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # though a name may hold them


def _seen_pixels_per_yard(deck: Deck) -> float:
    return SEEN_AT if deck.unit == 1 else BLOCKS_SEEN_AT / deck.unit


def paint_sheet(painter: QPainter, sheet: DeckSheet, has_doors: bool = True) -> None:
    """Paint a deck as its image has it, with a painter whose unit is the yard."""
    style = DeckStyle(grid=sheet.grid, has_labels=sheet.has_labels, has_doors=has_doors)
    paint_deck(painter, sheet.deck, style, _seen_pixels_per_yard(sheet.deck))


def deck_png(sheet: DeckSheet, has_doors: bool = True) -> Work[bytes]:
    ready_to_paint()
    scale = pixels_per_yard(sheet.deck)
    image = QImage(QSize(*sheet.deck.size) * scale, QImage.Format.Format_RGB888)
    # A band is an image of its own, since a clip would not spare Qt the work outside it.
    band = QImage(BAND_PIXELS // image.height(), image.height(), QImage.Format.Format_RGB32)
    for left in range(0, image.width(), band.width()):
        band.fill(QColor(PAPER.base))
        with QPainter(band) as painter:
            painter.translate(-left, 0)
            painter.scale(scale, scale)
            paint_sheet(painter, sheet, has_doors)
        with QPainter(image) as painter:
            painter.drawImage(left, 0, band)
        yield
    return (yield from in_a_thread(partial(png_of, image)))  # compressing is one long step


def deck_svg(sheet: DeckSheet) -> bytes:
    """Draw a deck on a clear background, in an SVG whose unit is the yard."""
    ready_to_paint()
    size = QSize(*sheet.deck.size)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the other version cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(size * _seen_pixels_per_yard(sheet.deck))
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle(f"{sheet.ship_name}: {sheet.deck.name}")
    svg.setDescription("Drawn by Shipyard. One unit is a yard.")
    with QPainter(svg) as painter:
        paint_sheet(painter, sheet)
    text = bytes(buffer.data().data()).decode(errors="replace")
    return NOT_IN_XML.sub("", text).encode()
