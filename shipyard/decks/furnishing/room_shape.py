"""This module turns each room so that it faces up, which makes rooms of one shape equal."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.decks.furnishing.pieces import Piece
from shipyard.decks.geometry import Outline, Point, Segment, edges, extent

RIGHT, DOWN, LEFT, UP = 0, 90, 180, 270
DIGITS = 4


class RoomFrame(NamedTuple):
    """This takes a room's own coordinates to its deck's: mirror x, turn, enlarge and then move."""

    x: float
    y: float
    turn: float  # degrees clockwise
    is_mirrored: bool
    scale: int

    def from_deck(self, points: Sequence[Point]) -> list[Point]:
        cos = math.cos(math.radians(self.turn)) / self.scale
        sin = math.sin(math.radians(self.turn)) / self.scale
        flip = -1 if self.is_mirrored else 1
        left, top = self.x, self.y
        return [
            (
                round(((x - left) * cos + (y - top) * sin) * flip, DIGITS),
                round((y - top) * cos - (x - left) * sin, DIGITS),
            )
            for x, y in points
        ]

    def to_deck(self, point: Point) -> Point:
        cos = math.cos(math.radians(self.turn)) * self.scale
        sin = math.sin(math.radians(self.turn)) * self.scale
        x, y = -point[0] if self.is_mirrored else point[0], point[1]
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos

    def piece_on_deck(self, piece: Piece) -> Piece:
        angle = 180 - piece.angle if self.is_mirrored else piece.angle
        size = piece.width * self.scale, piece.depth * self.scale
        return Piece(
            piece.kind, *self.to_deck((piece.x, piece.y)), *size, (angle + self.turn) % 360
        )


class RoomShape(NamedTuple):
    """This is a room in its own coordinates, in which one looks up on coming in at its door.

    A room on a round deck has the deck's centre as its origin, and any other its own middle.
    """

    outline: Outline  # clockwise
    doors: tuple[Segment, ...]
    on_the_hull: tuple[Segment, ...]
    fore: float  # the way to the nose
    is_on_round_deck: bool


def frame_of(
    outline: Outline, facing: float, middle: Point, is_round: bool, unit: int
) -> RoomFrame:
    """Return a room's frame, given the middle of its deck. One to starboard is mirrored."""
    if is_round:
        return RoomFrame(*middle, facing - UP, False, unit)
    left, top, right, bottom = extent(outline)
    x, y = (left + right) / 2, (top + bottom) / 2
    return RoomFrame(x, y, facing - UP, y > middle[1] + 0.01, unit)


def shape_in(
    frame: RoomFrame,
    outline: Outline,
    doors: Sequence[Segment],
    on_the_hull: Sequence[Segment],
    is_round: bool,
) -> RoomShape:
    points = frame.from_deck(outline)
    if sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges(points)) < 0:
        points.reverse()
    first = points.index(min(points))

    def in_order(segments: Sequence[Segment]) -> tuple[Segment, ...]:
        ends = map(frame.from_deck, segments)
        return tuple(sorted((min(each), max(each)) for each in ends))

    fore = frame.turn if frame.is_mirrored else LEFT - frame.turn
    return RoomShape(
        tuple(points[first:] + points[:first]),
        in_order(doors),
        in_order(on_the_hull),
        UP if is_round else fore % 360,
        is_round,
    )
