"""This module paints each room's number, and its name and occupant where they fit."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPen

from shipyard.decks.furnishing.furniture import bare_room, furnished_room
from shipyard.decks.furnishing.label_spots import label_spot
from shipyard.decks.plan import Deck, DeckShape, PlanRoom, RoomUse
from shipyard.drawing.decks.canvas import DeckCanvas, polygon_of
from shipyard.drawing.decks.floors import shapes_of, worth_a_look
from shipyard.drawing.decks.inks import DeckInks
from shipyard.drawing.style import faded, print_font

LONGEST_TEXT = 60  # characters; the key has the rest
LEAST_PIXELS_FOR_NAMES = 9
SMALLEST_ON_PAPER, SMALLEST_ON_SCREEN, LARGEST = 5, 7, 16  # pixels of type
PADDING = 3
SMALL_ROOM = 50  # square yards
MOST_HIDDEN = 0.13  # the share of a room that its usual name may cover
PAINTED_FLOORS = (RoomUse.HANGAR, RoomUse.MACHINERY, RoomUse.ENGINE, RoomUse.ENGINE_ROOM)
# A label may lie over what is in these, since nothing that it would hide is counted.
FILLED = (
    RoomUse.TANK,
    RoomUse.MACHINERY,
    RoomUse.ENGINE,
    RoomUse.ENGINE_ROOM,
    RoomUse.HOLD,
    RoomUse.GARDEN,
    RoomUse.EMPTY,
)


class RoomLabel(NamedTuple):
    """This is a room's number in a disc, with any lines of text below it or beside it."""

    number: str
    names: tuple[str, ...]
    remarks: tuple[str, ...]  # in lighter type
    is_in_a_row: bool = False


@lru_cache(maxsize=32)
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    font = print_font(pixels)
    font.setWeight(weight)
    return font


@lru_cache(maxsize=8192)
def _text_width(text: str, pixels: int, weight: QFont.Weight) -> float:
    return QFontMetricsF(_font(pixels, weight)).horizontalAdvance(text)


def _in_two(text: str) -> tuple[str, ...]:
    """Break some text at the space nearest to its middle."""
    spaces = [index for index, character in enumerate(text) if character == " "]
    if not spaces:
        return (text,) if text else ()
    at = min(spaces, key=lambda index: abs(index - len(text) / 2))
    return text[:at], text[at + 1 :]


def _cut_short(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def _wordings(room: PlanRoom) -> Iterator[RoomLabel]:
    """Yield a room's label with its name in each shape, from the fullest to the smallest."""
    number, name = str(room.number), _cut_short(room.name)
    remark = _cut_short(room.occupant or room.holds)
    if remark:
        yield RoomLabel(number, (name,), (remark,), is_in_a_row=True)
        yield RoomLabel(number, (name,), (remark,))
        yield RoomLabel(number, _in_two(name), _in_two(remark))
    if room.occupant:
        yield RoomLabel(number, (), (remark,), is_in_a_row=True)
        yield RoomLabel(number, (), _in_two(remark))
    for is_in_a_row in (room.use in FILLED, room.use not in FILLED):
        yield RoomLabel(number, (name,), (), is_in_a_row)
    if " " in name:
        yield RoomLabel(number, _in_two(name), ())


def paint_note_mark(painter: QPainter, inks: DeckInks, middle: QPointF, size: float) -> None:
    """Paint a slip of paper with a folded corner, twice as many pixels tall as `size`."""
    slip = ((-0.8, -1), (0.25, -1), (0.8, -0.4), (0.8, 1.1), (-0.8, 1.1))
    painter.setPen(QPen(inks.line, 0.7))
    painter.setBrush(inks.door)
    painter.drawPolygon(polygon_of((x * size, y * size) for x, y in slip).translated(middle))
    for y in (-0.05, 0.5):
        painter.drawLine(middle + QPointF(-0.45, y) * size, middle + QPointF(0.45, y) * size)


class _Lettering:
    """This measures and paints labels in pixels, at one size of type."""

    NUMBER, NAME, REMARK = QFont.Weight.Bold, QFont.Weight.DemiBold, QFont.Weight.Normal

    def __init__(self, canvas: DeckCanvas, pixels: int) -> None:
        self.canvas = canvas
        self.pixels = pixels
        self.disc = pixels * 1.5
        self.leading = pixels * 1.2

    def _disc_width(self, number: str) -> float:
        # Every number of one length has the same disc, so equal rooms have equal labels.
        digits = _text_width("0" * len(number), self.pixels - 1, self.NUMBER)
        return max(self.disc, digits + self.pixels * 0.4)

    def _lines(self, label: RoomLabel) -> list[tuple[str, QFont.Weight, float]]:
        lines = [(text, self.NAME) for text in label.names]
        lines += [(text, self.REMARK) for text in label.remarks]
        return [(text, weight, _text_width(text, self.pixels, weight)) for text, weight in lines]

    def size(self, label: RoomLabel) -> tuple[float, float]:
        lines, disc = self._lines(label), self._disc_width(label.number)
        widest = max((width + 2 * PADDING for _, _, width in lines), default=0)
        if label.is_in_a_row:
            return disc + widest, max(self.disc, len(lines) * self.leading + 2)
        return max(disc, widest), self.disc + len(lines) * self.leading + bool(lines)

    def paint(self, label: RoomLabel, middle: QPointF, room: PlanRoom, on_a_plate: bool) -> None:
        painter, inks = self.canvas.painter, self.canvas.inks
        width, height = self.size(label)
        whole = QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
        disc = QRectF(whole.topLeft(), QSizeF(self._disc_width(label.number), self.disc))
        if label.is_in_a_row:
            disc.moveTop(middle.y() - self.disc / 2)
            spare = height - len(self._lines(label)) * self.leading
            words = whole.adjusted(disc.width(), spare / 2, 0, 0)
            plate = whole.adjusted(self.disc / 2, 1, 0, -1)
        else:
            disc.moveLeft(middle.x() - disc.width() / 2)
            words = whole.adjusted(0, self.disc + 1, 0, 0)
            plate = words.adjusted(0, -1.5, 0, 1)
        if on_a_plate and (label.names or label.remarks):
            painter.setPen(QPen(faded(inks.line, 0.5), 0.6))
            painter.setBrush(faded(inks.paper, 0.94))
            painter.drawRoundedRect(plate, 3, 3)
        painter.setPen(QPen(inks.paper, self.pixels / 10))
        painter.setBrush(inks.secret if room.is_secret else inks.disc)
        painter.drawRoundedRect(disc, self.disc / 2, self.disc / 2)
        size = self.pixels - 1
        left = disc.center().x() - _text_width(label.number, size, self.NUMBER) / 2
        painter.setFont(_font(size, self.NUMBER))
        painter.drawText(QPointF(left, disc.center().y() + size * 0.36), label.number)
        painter.setPen(inks.wall)
        for row, (text, weight, length) in enumerate(self._lines(label)):
            baseline = words.top() + row * self.leading + self.pixels * 0.95
            painter.setFont(_font(self.pixels, weight))
            painter.drawText(QPointF(words.center().x() - length / 2, baseline), text)
        if room.note:
            paint_note_mark(painter, inks, disc.topRight() + QPointF(0, 1), self.pixels * 0.4)


def _is_personal(room: PlanRoom) -> bool:
    return room.name != room.usual_name or bool(room.occupant)


def _choices(
    room: PlanRoom, letterings: list[_Lettering], pixels_per_unit: float
) -> Iterator[tuple[_Lettering, RoomLabel, bool]]:
    """Yield a room's labels from the best, each with whether it may lie over the furniture."""
    usual, small, _ = letterings
    is_personal = _is_personal(room)
    least: float = LEAST_PIXELS_FOR_NAMES
    if room.use == RoomUse.CABIN and not is_personal:
        least *= 2.7  # the same word in every cabin is only clutter
    if room.is_block:
        for label in _wordings(room):
            yield from ((lettering, label, True) for lettering in (usual, small))
    elif is_personal and pixels_per_unit >= least:
        with_occupant = [label for label in _wordings(room) if label.remarks]
        for labels in (with_occupant, list(_wordings(room))):
            yield from ((each, label, False) for label in labels for each in (usual, small))
            yield from ((small, label, True) for label in labels)
    elif pixels_per_unit >= least:
        for over_furniture in (False, True) if room.use in FILLED else (False,):
            yield from ((usual, label, over_furniture) for label in _wordings(room))
    number = RoomLabel(str(room.number), (), ())
    if pixels_per_unit >= LEAST_PIXELS_FOR_NAMES:
        yield from ((lettering, number, False) for lettering in (usual, small))
    yield from ((lettering, number, True) for lettering in letterings)


def _paint_label(canvas: DeckCanvas, deck: Deck, index: int, letterings: list[_Lettering]) -> None:
    room, box, scale = deck.rooms[index], shapes_of(deck).room_boxes[index], canvas.pixels_per_yard
    across, down = box.width() * scale, box.height() * scale
    for lettering, label, over_furniture in _choices(room, letterings, canvas.pixels_per_unit):
        width, height = lettering.size(label)
        # A number that nearly fills its room is given the smallest type, to leave the walls plain.
        share = 1 if label.names or label.remarks or lettering is letterings[-1] else 0.75
        if width > across * share or height > down * share:
            continue
        has_plain_name = label.names and not (room.is_block or _is_personal(room))
        if over_furniture and has_plain_name and width * height > across * down * MOST_HIDDEN:
            continue
        furnished = (bare_room if over_furniture else furnished_room)(deck, index)
        if spot := label_spot(furnished, width / scale, height / scale, over_furniture):
            is_marked = bool(room.harm) or room.use in PAINTED_FLOORS
            lettering.paint(label, QPointF(*spot) * scale, room, over_furniture or is_marked)
            return


def _paint_plain_numbers(canvas: DeckCanvas, deck: Deck, rooms: list[int], pixels: int) -> None:
    """Number small rooms that are too far off for furniture, and so need no disc."""
    painter, scale, boxes = canvas.painter, canvas.pixels_per_yard, shapes_of(deck).room_boxes
    painter.setPen(canvas.inks.wall)
    painter.setFont(_font(pixels, _Lettering.NAME))
    digit = _text_width("0", pixels, _Lettering.NAME)
    for index in rooms:
        number, box = str(deck.rooms[index].number), boxes[index]
        width = digit * len(number)
        if width <= box.width() * scale:
            painter.drawText(box.center() * scale + QPointF(-width / 2, pixels * 0.36), number)


def paint_labels(canvas: DeckCanvas, deck: Deck, seen: list[int]) -> None:
    """Paint the labels of the rooms in view. They grow a little as the plan is enlarged."""
    scale, painter = canvas.pixels_per_yard, canvas.painter
    smallest = SMALLEST_ON_SCREEN if canvas.is_raster else SMALLEST_ON_PAPER
    pixels = round(max(smallest + 1, min(LARGEST, 3 + 1.35 * math.sqrt(canvas.pixels_per_unit))))
    if deck.unit > 1:
        pixels = max(9, pixels)
    sizes = pixels, max(smallest + 1, pixels - 2), smallest
    letterings = [_Lettering(canvas, size) for size in sizes]
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    plain = []
    for index in worth_a_look(canvas, deck, seen):
        room = deck.rooms[index]
        is_small = canvas.is_far_off and shapes_of(deck).areas[index] < SMALL_ROOM
        if is_small and not (room.note or room.is_secret or room.harm or _is_personal(room)):
            plain.append(index)
        else:
            _paint_label(canvas, deck, index, letterings)
    _paint_plain_numbers(canvas, deck, plain, smallest + (deck.shape != DeckShape.ROUND))
    painter.restore()
