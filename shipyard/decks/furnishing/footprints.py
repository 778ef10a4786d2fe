"""This module tests turned boxes and circles against each other, and finds the free floor."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.decks.furnishing.pieces import Piece
from shipyard.decks.geometry import Outline, Point, edges, extent

TOUCH = 1e-3  # things that overlap by no more than this only touch
MOST_SLABS = 20


class Footprint:
    """This is the floor that something covers: a box that faces some way, or a circle."""

    __slots__ = (
        *("x", "y", "half_width", "half_depth", "dx", "dy", "is_round"),
        *("left", "top", "right", "bottom"),
    )

    def __init__(
        self, x: float, y: float, width: float, depth: float, angle: float, is_round: bool = False
    ) -> None:
        self.x, self.y, self.is_round = x, y, is_round
        self.half_width = half_width = width / 2 - TOUCH
        self.half_depth = half_depth = depth / 2 - TOUCH
        turn = 0 if is_round else math.radians(angle)
        self.dx = dx = math.cos(turn)
        self.dy = dy = math.sin(turn)
        across = abs(dx) * half_depth + abs(dy) * half_width
        down = abs(dy) * half_depth + abs(dx) * half_width
        self.left, self.top, self.right, self.bottom = x - across, y - down, x + across, y + down

    @classmethod
    def of(cls, piece: Piece, margin: float = 0) -> "Footprint":
        _, x, y, width, depth, angle = piece
        return cls(x, y, width + 2 * margin, depth + 2 * margin, angle, piece.is_round)

    def _distance_to(self, x: float, y: float) -> float:
        x, y = x - self.x, y - self.y
        if self.is_round:
            return math.hypot(x, y) - self.half_width
        along = abs(x * self.dx + y * self.dy) - self.half_depth
        across = abs(y * self.dx - x * self.dy) - self.half_width
        return math.hypot(max(0, along), max(0, across))

    def _has_a_side_clear_of(self, other: "Footprint") -> bool:
        x, y = other.x - self.x, other.y - self.y
        cos = abs(self.dx * other.dx + self.dy * other.dy)
        sin = abs(self.dx * other.dy - self.dy * other.dx)
        along = self.half_depth + other.half_depth * cos + other.half_width * sin
        across = self.half_width + other.half_depth * sin + other.half_width * cos
        return abs(x * self.dx + y * self.dy) >= along or abs(y * self.dx - x * self.dy) >= across

    def is_cut_by(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Say whether it meets the segment that starts at x, y and runs for dx, dy."""
        x, y = x - self.x, y - self.y
        if self.is_round:
            share = min(1, max(0, -(x * dx + y * dy) / (dx * dx + dy * dy)))
            return math.hypot(x + dx * share, y + dy * share) < self.half_width
        x, y = x + dx / 2, y + dy / 2
        along, across = abs(dx * self.dx + dy * self.dy), abs(dy * self.dx - dx * self.dy)
        return (
            abs(x * self.dx + y * self.dy) < self.half_depth + along / 2
            and abs(y * self.dx - x * self.dy) < self.half_width + across / 2
            and abs(x * dy - y * dx) < self.half_depth * across + self.half_width * along
        )

    def overlaps_any(self, others: Sequence["Footprint"]) -> bool:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        for other in others:
            if other.left < right and other.right > left:
                if other.top >= bottom or other.bottom <= top:
                    continue
                if other.is_round:
                    if self._distance_to(other.x, other.y) < other.half_width:
                        return True
                elif self.is_round:
                    if other._distance_to(self.x, self.y) < self.half_width:
                        return True
                elif not (self._has_a_side_clear_of(other) or other._has_a_side_clear_of(self)):
                    return True
        return False


class FloorBox(NamedTuple):
    """This is a box that lies along x and y."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def box_round(footprint: Footprint, margin: float = 0) -> FloorBox:
    margin += TOUCH
    left, top = footprint.left - margin, footprint.top - margin
    return FloorBox(left, top, footprint.right + margin, footprint.bottom + margin)


Span = tuple[float, float]


def _free_spans(
    outline: Outline, taken: Sequence[FloorBox], top: float, bottom: float, margin: float
) -> list[Span]:
    """Return the stretches of x that are free all the way from one y to another."""
    cuts = [(box[0], box[2]) for box in taken if box[1] < bottom - TOUCH and box[3] > top + TOUCH]
    middle, low, high = (top + bottom) / 2, top - margin + TOUCH, bottom + margin - TOUCH
    crossings = []
    for (x0, y0), (x1, y1) in edges(outline):
        if y0 > y1:
            x0, y0, x1, y1 = x1, y1, x0, y0
        if y1 > low and y0 < high:
            if y1 > y0:
                slope = (x1 - x0) / (y1 - y0)
                if y0 <= middle < y1:
                    crossings.append(x0 + (middle - y0) * slope)
                x0, x1 = x0 + (max(low, y0) - y0) * slope, x0 + (min(high, y1) - y0) * slope
            cuts.append((min(x0, x1) - margin, max(x0, x1) + margin))
    crossings.sort()
    cuts.sort()
    spans = []
    for start, end in zip(crossings[::2], crossings[1::2], strict=True):
        for cut_start, cut_end in cuts:
            if start < cut_start <= end:
                spans.append((start, cut_start))
            start = max(start, cut_end)
    return spans


def free_boxes(outline: Outline, taken: Sequence[FloorBox], margin: float) -> Iterator[FloorBox]:
    """Yield large boxes that keep a margin from an outline, and overlap nothing that is taken."""
    _, top, _, bottom = extent(outline)
    top, bottom = top + margin, bottom - margin
    if bottom - top < TOUCH:
        return
    levels = {round(y, 4) for box in taken for y in box[1::2] if top < y < bottom}
    slabs = 1 if all(x0 == x1 or y0 == y1 for (x0, y0), (x1, y1) in edges(outline)) else 10
    if len(levels) > MOST_SLABS:
        levels, slabs = set(), MOST_SLABS
    levels.update(round(top + (bottom - top) * step / slabs, 4) for step in range(slabs + 1))
    growing: dict[Span, float] = {}  # each with the y that it has been free from
    for upper, lower in pairwise(sorted(levels)):
        spans = _free_spans(outline, taken, upper, lower, margin)
        going_on = dict.fromkeys(spans, upper)
        for (left, right), since in growing.items():
            for start, end in spans:
                if start < right and end > left:
                    both = max(left, start), min(right, end)
                    going_on[both] = min(since, going_on.get(both, since))
            if (left, right) not in going_on:
                yield FloorBox(left, since, right, upper)
        growing = going_on
    for (left, right), since in growing.items():
        yield FloorBox(left, since, right, bottom)
