"""This module paints one deck of a plan, with a painter whose unit is the yard."""

from enum import StrEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from shipyard.decks.geometry import Outline, extent
from shipyard.decks.plan import Deck, DoorKind
from shipyard.decks.walls import WallKind, walls_of
from shipyard.drawing.style import PAPER, Colors, mixed, print_font
from shipyard.ships.slot_address import Address

WALL_WIDTHS = {WallKind.HULL: 0.2, WallKind.BULKHEAD: 0.24, WallKind.INNER: 0.1}


class DeckGrid(StrEnum):
    """A deck's floor is marked in one-yard squares, in one-yard hexes, or not at all."""

    SQUARES = auto()
    HEXES = auto()
    NONE = auto()


class DeckStyle(NamedTuple):
    """This says how a deck is painted."""

    colors: Colors = PAPER
    grid: DeckGrid = DeckGrid.SQUARES
    has_labels: bool = True  # the rooms' numbers, and their names where there is room
    has_doors: bool = True  # without them the doorways are still drawn
    lit_slots: frozenset[Address] = frozenset()  # their rooms and armor are highlighted
    chosen_rooms: frozenset[str] = frozenset()  # by key


def _polygon(outline: Outline) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in outline])


def drawn_box(deck: Deck) -> QRectF:
    """Return the part of a deck's sheet that has anything on it, in yards."""
    outside = (point for part in deck.outside for point in part.outline)
    left, top, right, bottom = extent([*deck.hull, *outside])
    margin = 1.5 * deck.unit
    return QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)


def paint_deck(painter: QPainter, deck: Deck, style: DeckStyle, pixels_per_yard: float) -> None:
    """Paint a deck at its own coordinates, with no background.

    `pixels_per_yard` is the size at which it will be seen, at 96 pixels an inch. It decides how
    large the labels are, and how much detail is drawn.
    """
    colors = style.colors
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(mixed(colors.base, colors.text, 0.15))
    for part in deck.outside:
        painter.drawPolygon(_polygon(part.outline))
    painter.setBrush(mixed(colors.base, colors.text, 0.45))
    painter.drawPolygon(_polygon(deck.hull))
    for room in deck.rooms:
        tint = QColor.fromHsl(room.use.value * 47 % 360, 140, 150)
        if room.slot in style.lit_slots or room.key in style.chosen_rooms:
            tint = QColor(colors.accent)
        painter.setBrush(mixed(colors.base, tint, 0.3 if room.key else 0))
        painter.drawPolygon(_polygon(room.outline))
    for wall in walls_of(deck):
        painter.setPen(QPen(QColor(colors.text), WALL_WIDTHS[wall.kind] * deck.unit))
        painter.drawLine(QPointF(*wall.start), QPointF(*wall.end))
    painter.setPen(QPen(QColor(colors.error), 0.2 * deck.unit, c=Qt.PenCapStyle.FlatCap))
    for door in deck.doors if style.has_doors else ():
        if door.kind != DoorKind.OPENING:
            painter.drawLine(QPointF(*door.start), QPointF(*door.end))
    painter.setPen(QColor(colors.text))
    painter.setFont(print_font(9))
    painter.scale(1 / pixels_per_yard, 1 / pixels_per_yard)
    for room in deck.rooms if style.has_labels else ():
        if room.number:
            middle = _polygon(room.outline).boundingRect().center() * pixels_per_yard
            painter.drawText(middle + QPointF(-11, 3), room.name[:5])
    painter.restore()
