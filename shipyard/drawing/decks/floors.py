"""This module paints a deck's floors, the solid structure between them, and the grid."""

import math
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.geometry import extent, floor_area
from shipyard.decks.plan import Deck
from shipyard.decks.ruled_lines import hex_sides, parallel_lines
from shipyard.drawing.decks.canvas import NO_PEN, DeckCanvas, lines_of, polygon_of
from shipyard.drawing.style import faded, mixed

LEAST_SQUARE, LEAST_HEX, LEAST_ROOM = 8, 8, 28  # pixels
LEAST_PIXELS_FOR_SMALL_ROOMS = 6
SQUARE_SIZES = (1, 5, 10, 50, 100)
MOST_HEXES = 40_000


class DeckShapes:
    """These are the outlines of a deck's hull and rooms, ready to paint."""

    def __init__(self, deck: Deck) -> None:
        self.hull = polygon_of(deck.hull)
        self.box = self.hull.boundingRect()
        self.rooms = [polygon_of(room.outline) for room in deck.rooms]
        self.room_boxes = [room.boundingRect() for room in self.rooms]
        self.areas = [floor_area(room.outline) for room in deck.rooms]

    def rooms_in(self, view: QRectF) -> list[int]:
        return [index for index, box in enumerate(self.room_boxes) if view.intersects(box)]


@lru_cache(maxsize=64)
def shapes_of(deck: Deck) -> DeckShapes:
    return DeckShapes(deck)


def worth_a_look(canvas: DeckCanvas, deck: Deck, seen: list[int]) -> list[int]:
    """Return the rooms in view that are drawn large enough for furniture and a number."""
    seen = [index for index in seen if deck.rooms[index].number]
    if canvas.dots_per_unit >= LEAST_PIXELS_FOR_SMALL_ROOMS:
        return seen
    areas, least = shapes_of(deck).areas, (LEAST_ROOM / canvas.pixels_per_yard) ** 2
    return [index for index in seen if areas[index] >= least]


def hatch_step(canvas: DeckCanvas, units: float, least_pixels: float) -> float:
    """Return the yards between the lines of a hatch, doubled until they can be told apart."""
    doublings = math.ceil(math.log2(least_pixels / (units * canvas.pixels_per_unit)))
    return units * canvas.unit * math.pow(2, max(0, doublings))


@lru_cache(maxsize=64)
def _squares(deck: Deck, size: int) -> list[QLineF]:
    floors = [room.outline for room in deck.rooms if room.enterable]
    return lines_of(parallel_lines(floors, 0, size) + parallel_lines(floors, 90, size))


@lru_cache(maxsize=16)
def _hexes(deck: Deck) -> list[QLineF]:
    left, top, right, bottom = extent(deck.hull)
    if (right - left) * (bottom - top) > MOST_HEXES:
        return []
    floors = [room.outline for room in deck.rooms if room.enterable]
    # One row runs down the middle of the ship.
    return lines_of(hex_sides(floors, (0.5, (top + bottom) / 2)))


@lru_cache(maxsize=64)
def _solid_hatch(deck: Deck, step: float) -> list[QLineF]:
    return lines_of(parallel_lines([deck.hull, *(room.outline for room in deck.rooms)], -45, step))


@lru_cache(maxsize=64)
def _sealed_hatch(deck: Deck, step: float) -> list[QLineF]:
    sealed = [room.outline for room in deck.rooms if not room.enterable]
    return lines_of(parallel_lines(sealed, -45, step))


def paint_solid(canvas: DeckCanvas, deck: Deck) -> None:
    """Paint the whole hull as solid structure, which shows wherever no floor then covers it."""
    shapes = shapes_of(deck)
    canvas.fill(shapes.hull, canvas.inks.solid)
    if canvas.pixels_per_unit >= 8:
        lines = canvas.seen(_solid_hatch(deck, hatch_step(canvas, 0.125, 3)), shapes.box)
        canvas.rule(lines, faded(canvas.inks.wall, 0.45), canvas.weight(0.02, 0.6))


def paint_floors(canvas: DeckCanvas, deck: Deck, seen: list[int], lit: set[int]) -> None:
    """Paint the floors of the rooms in view. A sealed room is darker, and hatched."""
    inks, painter, shapes = canvas.inks, canvas.painter, shapes_of(deck)
    painter.setPen(NO_PEN)
    for index in seen:
        room = deck.rooms[index]
        color = inks.floors[room.use]
        if not room.enterable:
            color = mixed(color, inks.solid, 0.55)
        if index in lit:
            color = inks.lit
        painter.setBrush(color)
        painter.drawPolygon(shapes.rooms[index])
    lines = canvas.seen(_sealed_hatch(deck, hatch_step(canvas, 0.25, 4)), shapes.box)
    canvas.rule(lines, faded(inks.wall, 0.2), canvas.weight(0.015, 0.6))


def paint_grid(canvas: DeckCanvas, deck: Deck, grid: DeckGrid) -> None:
    """Paint the grid on the floor that can be walked on, unless it is too fine to see."""
    lines = []
    if grid == DeckGrid.HEXES and canvas.pixels_per_yard >= LEAST_HEX:
        lines = _hexes(deck)
    elif grid == DeckGrid.SQUARES:
        least = max(deck.unit, LEAST_SQUARE / canvas.pixels_per_yard)
        sizes = [size for size in SQUARE_SIZES if size >= least]
        if deck.unit == 1 and sizes[:1] != [1]:
            sizes = []  # larger squares would be taken for yards
        lines = _squares(deck, sizes[0]) if sizes else []
    width = max(0.02, 0.75 / canvas.pixels_per_yard)
    canvas.rule(canvas.seen(lines, shapes_of(deck).box), canvas.inks.grid, width)
