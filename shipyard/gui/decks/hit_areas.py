"""This module finds what is at a point of a deck, and the shape with which to highlight it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from shipyard.decks.geometry import Outline
from shipyard.decks.plan import Deck, PlanRoom, Plating
from shipyard.drawing.decks.canvas import polygon_of
from shipyard.ships.slot_address import Address

LEAST_ARMOR = 0.4  # doors' widths, so that thin armor can be pointed at


class HitArea(NamedTuple):
    """This is a room, some armor or a part outside the hull, with its shape in yards."""

    shape: QPainterPath
    slots: tuple[Address, ...]
    room: PlanRoom | None = None

    @property
    def key(self) -> str:
        return self.room.key if self.room else ""


def _path(outline: Outline, is_closed: bool = True) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon_of(outline))
    if is_closed:
        path.closeSubpath()
    return path


def _armor_shape(deck: Deck, plating: Plating) -> QPainterPath:
    lines = QPainterPath()
    for line in plating.lines:
        lines.addPath(_path(line, is_closed=False))
    stroker = QPainterPathStroker()
    stroker.setWidth(2 * max(plating.thickness, LEAST_ARMOR * deck.unit))
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    return stroker.createStroke(lines).subtracted(_path(deck.hull))


@lru_cache(maxsize=128)
def hit_areas(deck: Deck) -> list[HitArea]:
    """List all that can be pointed at on a deck, with its rooms first. A corridor cannot be."""
    areas = [
        HitArea(_path(room.outline), (room.slot,) if room.slot else (), room)
        for room in deck.rooms
        if room.key
    ]
    areas += [HitArea(_armor_shape(deck, each), each.slots) for each in deck.plating if each.slots]
    areas += [HitArea(_path(part.outline), (part.slot,)) for part in deck.outside if part.slot]
    return areas


def area_at(deck: Deck, yards: QPointF) -> HitArea | None:
    return next((area for area in hit_areas(deck) if area.shape.contains(yards)), None)
