"""This module finds the places in a room where a label would hide no furniture."""

import math
from functools import lru_cache

from shipyard.decks.furnishing.footprints import FloorBox, Footprint, box_round, free_boxes
from shipyard.decks.furnishing.furniture import Arrangement, FurnishedRoom
from shipyard.decks.furnishing.pieces import PieceKind
from shipyard.decks.furnishing.room_shape import RoomFrame
from shipyard.decks.geometry import Point

MARGIN = 0.12
MAY_BE_HIDDEN = (PieceKind.RUG, PieceKind.PAD, PieceKind.SAFETY_LINE)


@lru_cache(maxsize=2048)
def _open_boxes(arrangement: Arrangement, frame: RoomFrame, is_bare: bool) -> list[FloorBox]:
    outline = tuple((round(x, 4), round(y, 4)) for x, y in map(frame.to_deck, arrangement.outline))
    pieces = () if is_bare else arrangement.pieces
    taken = [
        box_round(Footprint.of(frame.piece_on_deck(piece)))
        for piece in pieces
        if piece.kind not in MAY_BE_HIDDEN
    ]
    return list(free_boxes(outline, taken, MARGIN * frame.scale))


@lru_cache(maxsize=8192)
def _spot(
    arrangement: Arrangement, frame: RoomFrame, is_bare: bool, width: float, height: float
) -> Point | None:
    boxes = _open_boxes(arrangement, frame, is_bare)
    fitting = [box for box in boxes if box.width >= width and box.height >= height]
    if not fitting:
        return None
    if is_bare:
        return _out_of_the_way(max(fitting, key=_roominess), frame, height)
    x, y = max(_open_boxes(arrangement, frame, True), key=_roominess).middle

    def worth(box: FloorBox) -> float:
        """Prefer some space round the label, and then the middle of the room."""
        space = min(box.width - width, box.height - height, height)
        return round(3 * space - math.dist(box.middle, (x, y)), 3)

    return max(fitting, key=worth).middle


def _out_of_the_way(box: FloorBox, frame: RoomFrame, height: float) -> Point:
    """Return the spot at a box's inboard edge, where a label hides least of what fills it."""
    x, y = box.middle
    if box.height < height * 1.6:
        return x, y
    return x, box.top + height * 0.56 if frame.is_mirrored else box.bottom - height * 0.56


def _roominess(box: FloorBox) -> float:
    return box.width * box.height * min(box.width, box.height)


def label_spot(
    room: FurnishedRoom, width: float, height: float, over_furniture: bool = False
) -> Point | None:
    """Return the middle of a level label of some size inside a room, or None if it will not fit."""
    # Measured from the frame's origin, the answer serves every room that is alike.
    at_origin = room.frame._replace(x=0, y=0)
    spot = _spot(room.arrangement, at_origin, over_furniture, width, height)
    return spot and (room.frame.x + spot[0], room.frame.y + spot[1])
