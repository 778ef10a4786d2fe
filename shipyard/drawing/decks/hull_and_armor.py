"""This module paints what lies outside a deck's rooms: wings, nozzles, struts and armor."""

import math
from itertools import pairwise

from PySide6.QtCore import QLineF

from shipyard.decks.geometry import Outline, Point, extent
from shipyard.decks.plan import Deck, OutsideKind, OutsidePart
from shipyard.decks.ruled_lines import parallel_lines
from shipyard.drawing.decks.canvas import ROUND, DeckCanvas, lines_of, polygon_of
from shipyard.drawing.style import faded, mixed
from shipyard.ships.slot_address import Address

PLATE_LENGTH = 2
LEAST_PIXELS_FOR_PANELS = 4
LEAST_PIXELS_FOR_PLATES = 8


def armor_at(deck: Deck, point: Point) -> float:
    """Return the thickness of the armor nearest to a point on the hull."""
    if not deck.plating:
        return 0
    return min(
        deck.plating,
        key=lambda plating: min(math.dist(point, each) for line in plating.lines for each in line),
    ).thickness


def _wing_panels(outline: Outline, unit: int) -> list[QLineF]:
    """Return a wing's ribs, and spars that are swept like its longest slanting edge."""
    _, top, _, bottom = extent(outline)
    step = max(1.1 * unit, (bottom - top) / 8)
    (x0, y0), (x1, y1) = max(
        pairwise(outline[1:-1]),
        key=lambda edge: abs((edge[1][0] - edge[0][0]) * (edge[1][1] - edge[0][1])),
    )
    # Measured from the root, the two wings' lines mirror each other.
    x, y = outline[0]
    rooted = [tuple((px - x, py - y) for px, py in outline)]
    sweep = math.degrees(math.atan2(y1 - y0, x1 - x0))
    lines = parallel_lines(rooted, 0, step) + parallel_lines(rooted, sweep, step * 1.7)
    return [line.translated(x, y) for line in lines_of(lines)]


def _nozzle_panels(outline: Outline) -> list[QLineF]:
    """Return the hoops round a bell, and the cooling pipes along it."""
    half = len(outline) // 2
    hoops = list(zip(outline[:half], outline[::-1], strict=False))
    lines = list(hoops)
    for share in (0.12, 0.35, 0.65, 0.88):
        lines += pairwise((x, y0 + (y1 - y0) * share) for (x, y0), (_, y1) in hoops[1:])
    return lines_of(lines)


def _paint_outside_part(canvas: DeckCanvas, part: OutsidePart, is_lit: bool) -> None:
    inks, shape = canvas.inks, polygon_of(part.outline)
    color = inks.outside if part.kind == OutsideKind.WING else inks.metal
    canvas.fill(shape, mixed(color, inks.accent, 0.5) if is_lit else color)
    if canvas.pixels_per_unit >= LEAST_PIXELS_FOR_PANELS:
        panels = []
        if part.kind == OutsideKind.WING:
            panels = _wing_panels(part.outline, canvas.unit)
        elif part.kind == OutsideKind.NOZZLE:
            panels = _nozzle_panels(part.outline)
        canvas.rule(panels, faded(inks.line, 0.35), canvas.weight(0.025, 0.6))
    canvas.use_pen(inks.line, canvas.weight(0.06, 0.9))
    canvas.painter.drawPolygon(shape)


def paint_outside(canvas: DeckCanvas, deck: Deck, lit_slots: frozenset[Address]) -> None:
    """Paint the wings, nozzles and struts, whose roots the hull will then cover."""
    for part in deck.outside:
        _paint_outside_part(canvas, part, part.slot in lit_slots)


def paint_armor(canvas: DeckCanvas, deck: Deck, lit_slots: frozenset[Address]) -> None:
    """Paint the armor astride the hull's line. The floors will then cover its inner half."""
    inks, painter = canvas.inks, canvas.painter
    edge = canvas.weight(0.05, 0.8)
    skin = canvas.weight(0.08, 0.8)  # which the hull's own wall hides
    bands = []
    for plating in deck.plating:
        is_lit = not lit_slots.isdisjoint(plating.slots)
        width = max(2 * (plating.thickness + skin), canvas.weight(0, 8 * is_lit))
        color = inks.accent if is_lit else inks.armor
        bands += [(polygon_of(line), width, color) for line in plating.lines]
    # All the edges go first, so that one section's armor runs into the next's.
    for line, width, _ in () if canvas.is_far_off else bands:
        canvas.use_pen(inks.wall, width + 2 * edge, ROUND)
        painter.drawPolyline(line)
    for line, width, color in bands:
        canvas.use_pen(color, width, ROUND)
        painter.drawPolyline(line)
        if canvas.pixels_per_unit >= LEAST_PIXELS_FOR_PLATES:
            seam = canvas.weight(0.03, 0.7)
            canvas.use_pen(inks.wall, width, dashes=(seam, PLATE_LENGTH * canvas.unit - seam))
            painter.drawPolyline(line)
