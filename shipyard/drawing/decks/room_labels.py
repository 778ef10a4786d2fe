"""This module paints each room's number, and its name and occupant where they fit."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QPen

from shipyard.decks.furnishing.furniture import FurnishedRoom, furniture_of
from shipyard.decks.furnishing.label_spots import label_spot
from shipyard.decks.geometry import Point
from shipyard.decks.plan import Deck, PlanRoom, RoomUse
from shipyard.drawing.decks.canvas import DeckCanvas, polygon_of
from shipyard.drawing.decks.floors import shapes_of
from shipyard.drawing.style import faded, print_font

LONGEST_TEXT = 60  # characters; the key has the rest
LEAST_PIXELS_FOR_NAMES = 9
PADDING = 3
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
    remark = _cut_short(room.occupant or room.block)
    if remark:
        yield RoomLabel(number, (name,), (remark,))
        yield RoomLabel(number, _in_two(name), _in_two(remark))
    if room.occupant:
        yield RoomLabel(number, (), _in_two(remark))
    yield RoomLabel(number, (name,), ())
    yield RoomLabel(number, (name,), (), is_in_a_row=True)
    if " " in name:
        yield RoomLabel(number, _in_two(name), ())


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
            return disc + widest, self.disc
        return max(disc, widest), self.disc + len(lines) * self.leading + bool(lines)

    def paint(self, label: RoomLabel, middle: QPointF, room: PlanRoom, on_a_plate: bool) -> None:
        painter, inks = self.canvas.painter, self.canvas.inks
        width, height = self.size(label)
        whole = QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)
        disc = QRectF(whole.topLeft(), QSizeF(self._disc_width(label.number), self.disc))
        if label.is_in_a_row:
            words = whole.adjusted(disc.width(), (self.disc - self.leading) / 2, 0, 0)
            plate = whole.adjusted(self.disc / 2, 1, 0, -1)
        else:
            disc.moveLeft(middle.x() - disc.width() / 2)
            words = whole.adjusted(0, self.disc + 1, 0, 0)
            plate = words.adjusted(0, -1.5, 0, 1)
        if on_a_plate and (label.names or label.remarks):
            painter.setPen(QPen(faded(inks.line, 0.5), 0.6))
            painter.setBrush(faded(inks.paper, 0.94))
            painter.drawRoundedRect(plate, 3, 3)
        painter.setPen(QPen(inks.paper, 1))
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
            self._paint_note(disc.topRight())

    def _paint_note(self, corner: QPointF) -> None:
        """Paint a slip of paper with a folded corner."""
        painter, size = self.canvas.painter, self.pixels * 0.4
        slip = ((-1, -1), (0.3, -1), (1, -0.3), (1, 1.2), (-1, 1.2))
        painter.setPen(QPen(self.canvas.inks.wall, 0.7))
        painter.setBrush(self.canvas.inks.door)
        x, y = corner.x() - size * 0.2, corner.y() + size * 0.4
        painter.drawPolygon(polygon_of((x + dx * size * 0.8, y + dy * size) for dx, dy in slip))
        for dy in (0, 0.55):
            start = QPointF(x - size * 0.45, y + dy * size)
            painter.drawLine(start, start + QPointF(size * 0.9, 0))


def _choices(room: PlanRoom, has_names: bool) -> Iterator[tuple[RoomLabel, bool]]:
    """Yield a room's labels from the best, each with whether it may lie over the furniture."""
    is_named = room.name != room.usual_name or bool(room.occupant)
    if room.block:
        yield from ((label, True) for label in _wordings(room))
    elif has_names:
        yield from ((label, False) for label in _wordings(room))
        if room.use in FILLED or is_named:
            yield from ((label, True) for label in _wordings(room))
    for over_furniture in (False, True):
        yield RoomLabel(str(room.number), (), ()), over_furniture


def _fitted(
    lettering: _Lettering, room: PlanRoom, furnished: FurnishedRoom, box: QRectF
) -> tuple[RoomLabel, Point, bool] | None:
    canvas = lettering.canvas
    for label, over_furniture in _choices(room, canvas.pixels_per_unit >= LEAST_PIXELS_FOR_NAMES):
        width, height = (each / canvas.pixels_per_yard for each in lettering.size(label))
        is_small_enough = width < box.width() and height < box.height()
        if is_small_enough and (spot := label_spot(furnished, width, height, over_furniture)):
            return label, spot, over_furniture
    return None


def paint_labels(canvas: DeckCanvas, deck: Deck, seen: list[int]) -> None:
    """Paint the labels of the rooms in view. They grow a little as the plan is enlarged."""
    scale, painter = canvas.pixels_per_yard, canvas.painter
    pixels = round(max(8, min(16, 3 + 1.35 * math.sqrt(canvas.pixels_per_unit))))
    if deck.unit > 1:
        pixels = max(9, pixels)
    letterings = [_Lettering(canvas, size) for size in dict.fromkeys((pixels, 8, 7))]
    furnished, boxes = furniture_of(deck), shapes_of(deck).room_boxes
    painter.save()
    painter.scale(1 / scale, 1 / scale)
    for index in seen:
        room, box = deck.rooms[index], boxes[index]
        if not room.number or min(box.width(), box.height()) * scale < letterings[-1].disc:
            continue
        for lettering in letterings:
            if fitted := _fitted(lettering, room, furnished[index], box):
                label, spot, on_a_plate = fitted
                lettering.paint(label, QPointF(*spot) * scale, room, on_a_plate)
                break
    painter.restore()
