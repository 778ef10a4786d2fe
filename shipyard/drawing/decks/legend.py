"""This module paints the legend of a plan's symbols, and its scale bar. Both are in pixels."""

import math
from collections.abc import Sequence
from enum import StrEnum

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from shipyard.decks.furnishing.pieces import Piece, PieceKind
from shipyard.decks.plan import Deck, DoorKind, RoomUse
from shipyard.decks.ruled_lines import parallel_lines
from shipyard.drawing.decks import walls_and_doors
from shipyard.drawing.decks.canvas import DeckCanvas, lines_of, polygon_of
from shipyard.drawing.decks.furniture_painter import paint_pieces
from shipyard.drawing.decks.inks import inks_for
from shipyard.drawing.decks.room_labels import paint_note_mark
from shipyard.drawing.decks.room_marks import paint_harm, paint_secret
from shipyard.drawing.style import Colors, faded, print_font
from shipyard.ships.enums import Harm

FONT_PIXELS = 10
ROW_HEIGHT = 22
SAMPLE_WIDTH = 34
SAMPLE_SCALE = 15  # pixels a yard
GAP = 14
SCALE_BAR_HEIGHT = 22
SWATCH = ((-0.8, -0.45), (0.8, -0.45), (0.8, 0.45), (-0.8, 0.45))


class LegendEntry(StrEnum):
    """These are the symbols that a legend can explain, in its order and in its words."""

    DOOR = "Door"
    PRESSURE_DOOR = "Pressure door"
    OUTER_DOOR = "Outer hatch"
    CARGO_DOOR = "Cargo door"
    RING_END = "Joins the ring's other end"
    SHAFT = "Ladder and lift"
    SEALED = "Sealed"
    SECRET_DOOR = "Secret door"
    SECRET_ROOM = "Secret room"
    NOTE = "Has a note"
    DISABLED = "Disabled"
    DESTROYED = "Destroyed"


DOORS = {
    DoorKind.INNER: LegendEntry.DOOR,
    DoorKind.PRESSURE: LegendEntry.PRESSURE_DOOR,
    DoorKind.OUTER: LegendEntry.OUTER_DOOR,
    DoorKind.CARGO: LegendEntry.CARGO_DOOR,
    DoorKind.RING_END: LegendEntry.RING_END,
}
HARMS = {Harm.DISABLED: LegendEntry.DISABLED, Harm.DESTROYED: LegendEntry.DESTROYED}


def legend_entries(decks: Sequence[Deck]) -> list[LegendEntry]:
    """List the symbols that some decks use."""
    used = set()
    for deck in decks:
        for door in deck.doors:
            if walls_and_doors.is_secret_door(deck, door):
                used.add(LegendEntry.SECRET_DOOR)
            elif door.kind in DOORS:
                used.add(DOORS[door.kind])
        for room in deck.rooms:
            signs = (
                (LegendEntry.SHAFT, room.use == RoomUse.SHAFT),
                (LegendEntry.SEALED, not room.enterable),
                (LegendEntry.SECRET_ROOM, room.is_secret),
                (LegendEntry.NOTE, bool(room.note)),
            )
            used.update(entry for entry, applies in signs if applies)
            if room.harm:
                used.add(HARMS[room.harm])
    return [entry for entry in LegendEntry if entry in used]


def _places(decks: Sequence[Deck], width: float) -> list[tuple[LegendEntry, float, float]]:
    """Return the top left corner of each entry, in rows that are no wider than a width."""
    metrics = QFontMetricsF(print_font(FONT_PIXELS))
    places = []
    x = y = 0.0
    for entry in legend_entries(decks):
        needed = SAMPLE_WIDTH + metrics.horizontalAdvance(entry)
        if x and x + needed > width:
            x, y = 0, y + ROW_HEIGHT
        places.append((entry, x, y))
        x += needed + GAP
    return places


def legend_height(decks: Sequence[Deck], width: float) -> float:
    """Return the height that `paint_legend` takes at a width."""
    return max((y + ROW_HEIGHT for _, _, y in _places(decks, width)), default=0)


def _paint_door_sample(canvas: DeckCanvas, entry: LegendEntry) -> None:
    canvas.rule([QLineF(-0.95, 0, 0.95, 0)], canvas.inks.wall, 0.12)
    door = [QLineF(-0.55, 0, 0.55, 0)]
    if entry == LegendEntry.DOOR:
        walls_and_doors.paint_inner_doors(canvas, door)
    elif entry == LegendEntry.PRESSURE_DOOR:
        walls_and_doors.paint_pressure_doors(canvas, door)
    elif entry == LegendEntry.SECRET_DOOR:
        walls_and_doors.paint_secret_doors(canvas, door)
    else:
        kind = next(kind for kind, each in DOORS.items() if each == entry)
        line = polygon_of([(-0.55, 0), (0.55, 0)])
        walls_and_doors.paint_hull_door(canvas, kind, line, 0.05, QPointF(0, -1))


def _paint_room_sample(canvas: DeckCanvas, entry: LegendEntry) -> None:
    inks, swatch = canvas.inks, polygon_of(SWATCH)
    canvas.fill(swatch, inks.solid if entry == LegendEntry.SEALED else inks.paper)
    if entry == LegendEntry.SEALED:
        canvas.rule(lines_of(parallel_lines([SWATCH], -45, 0.25)), faded(inks.wall, 0.3), 0.04)
    elif entry == LegendEntry.SECRET_ROOM:
        paint_secret(canvas, swatch)
    else:
        paint_harm(canvas, SWATCH, next(harm for harm, each in HARMS.items() if each == entry))
    canvas.use_pen(inks.wall, 0.07)
    canvas.painter.drawPolygon(swatch)


def paint_legend(painter: QPainter, decks: Sequence[Deck], colors: Colors, width: float) -> float:
    """Paint the symbols that some decks use, in rows from the origin, and return their height."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(print_font(FONT_PIXELS))
    for entry, x, y in _places(decks, width):
        painter.setPen(colors.text)
        painter.drawText(QPointF(x + SAMPLE_WIDTH, y + ROW_HEIGHT / 2 + 3.5), entry.value)
        painter.save()
        painter.translate(x + SAMPLE_SCALE, y + ROW_HEIGHT / 2)
        painter.scale(SAMPLE_SCALE, SAMPLE_SCALE)
        canvas = DeckCanvas(painter, inks_for(colors), SAMPLE_SCALE)
        if entry in (*DOORS.values(), LegendEntry.SECRET_DOOR):
            _paint_door_sample(canvas, entry)
        elif entry == LegendEntry.SHAFT:
            ladder = Piece(PieceKind.LADDER, -0.5, 0, 0.95, 0.95, 90)
            paint_pieces(canvas, [ladder, ladder._replace(kind=PieceKind.LIFT, x=0.55)])
        elif entry == LegendEntry.NOTE:
            painter.scale(1 / SAMPLE_SCALE, 1 / SAMPLE_SCALE)
            paint_note_mark(painter, canvas.inks, QPointF(6, 0), 5.5)
        else:
            _paint_room_sample(canvas, entry)
        painter.restore()
    painter.restore()
    return legend_height(decks, width)


def scale_bar_yards(pixels_per_yard: float, most_width: float) -> int:
    """Return the longest round number of yards that fits a width, and at least one."""
    most = max(1, most_width / pixels_per_yard)
    power = int(10 ** math.floor(math.log10(most)))
    return max(power * times for times in (1, 2, 5) if power * times <= most)


def paint_scale_bar(
    painter: QPainter, colors: Colors, pixels_per_yard: float, most_width: float = 160
) -> float:
    """Paint a chequered bar from the origin, `SCALE_BAR_HEIGHT` tall, and return its width."""
    inks = inks_for(colors)
    yards = scale_bar_yards(pixels_per_yard, most_width)
    width = yards * pixels_per_yard
    parts = 5 if yards % 5 == 0 else yards
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(inks.wall, 0.8))
    for part in range(parts):
        painter.setBrush(inks.paper if part % 2 else inks.wall)
        painter.drawRect(QRectF(width * part / parts, SCALE_BAR_HEIGHT - 7, width / parts, 4))
    painter.setFont(print_font(FONT_PIXELS))
    painter.setPen(colors.text)
    painter.drawText(QPointF(0, 11), "1 yard" if yards == 1 else f"{yards:,} yards")
    painter.restore()
    return width
