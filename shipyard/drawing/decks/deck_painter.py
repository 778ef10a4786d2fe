"""This module paints one deck of a plan, with a painter whose unit is the yard."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.geometry import extent
from shipyard.decks.plan import Deck
from shipyard.drawing.decks import (
    floors,
    furniture_painter,
    hull_and_armor,
    room_labels,
    room_marks,
    walls_and_doors,
)
from shipyard.drawing.decks.canvas import DeckCanvas
from shipyard.drawing.decks.inks import inks_for
from shipyard.drawing.style import PAPER, Colors
from shipyard.ships.slot_address import Address


class DeckStyle(NamedTuple):
    """This says how a deck is painted."""

    colors: Colors = PAPER
    grid: DeckGrid = DeckGrid.SQUARES
    has_labels: bool = True  # the rooms' numbers, and their names where there is room
    has_doors: bool = True  # without them the doorways are still drawn
    lit_slots: frozenset[Address] = frozenset()  # their rooms and armor are highlighted
    chosen_rooms: frozenset[str] = frozenset()  # by key


def drawn_box(deck: Deck) -> QRectF:
    """Return the part of a deck's sheet that has anything on it, in yards."""
    outside = (point for part in deck.outside for point in part.outline)
    left, top, right, bottom = extent([*deck.hull, *outside])
    margin = 2 * deck.unit
    return QRectF(left, top, right - left, bottom - top).adjusted(-margin, -margin, margin, margin)


def paint_deck(painter: QPainter, deck: Deck, style: DeckStyle, pixels_per_yard: float) -> None:
    """Paint a deck at its own coordinates, with no background.

    `pixels_per_yard` is the size at which it will be seen, at 96 pixels an inch. It decides how
    large the labels are, and how much detail is drawn.
    """
    canvas = DeckCanvas(painter, inks_for(style.colors), pixels_per_yard, deck.unit)
    if not canvas.view.intersects(drawn_box(deck)):
        return
    shapes = floors.shapes_of(deck)
    seen = shapes.rooms_in(canvas.view)
    chosen = {index for index in seen if deck.rooms[index].key in style.chosen_rooms}
    lit = chosen | {index for index in seen if deck.rooms[index].slot in style.lit_slots}
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    hull_and_armor.paint_outside(canvas, deck, style.lit_slots)
    hull_and_armor.paint_armor(canvas, deck, style.lit_slots)
    floors.paint_solid(canvas, deck)
    floors.paint_floors(canvas, deck, seen, lit)
    floors.paint_grid(canvas, deck, style.grid)
    walls_and_doors.paint_wall_shadows(canvas, deck)
    furniture_painter.paint_furniture(canvas, deck, seen)
    for index in seen:
        room = deck.rooms[index]
        if room.harm:
            room_marks.paint_harm(canvas, room.outline, room.harm)
        if index in lit:
            room_marks.paint_glow(canvas, shapes.rooms[index])
        if room.is_secret:
            room_marks.paint_secret(canvas, shapes.rooms[index])
    walls_and_doors.paint_walls(canvas, deck, style.has_doors)
    walls_and_doors.paint_portholes(canvas, deck)
    furniture_painter.paint_outboard_guns(canvas, deck)
    for index in sorted(chosen):
        room_marks.paint_chosen(canvas, shapes.rooms[index])
    if style.has_doors:
        walls_and_doors.paint_doors(canvas, deck)
    else:
        walls_and_doors.paint_open_doorways(canvas, deck)
    if style.has_labels:
        room_labels.paint_labels(canvas, deck, seen)
    painter.restore()
