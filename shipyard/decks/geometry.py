"""This module measures the outlines on a deck plan, and finds where they touch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Outline = tuple[Point, ...]
Segment = tuple[Point, Point]

TINY = 1e-6
NUDGE = TINY / 7


def edges(outline: Sequence[Point]) -> Iterator[Segment]:
    """Yield each side of a closed outline."""
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def floor_area(outline: Sequence[Point]) -> float:
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges(outline))) / 2


def extent(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of the smallest box around some points."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def contains(outline: Sequence[Point], point: Point) -> bool:
    x, y = point
    is_inside = False
    for (x0, y0), (x1, y1) in edges(outline):
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            is_inside = not is_inside
    return is_inside


def only_corners(points: Sequence[Point]) -> Outline:
    """Return an outline without repeated points, or points that lie along a straight side."""
    distinct = [start for start, end in edges(points) if math.dist(start, end) > TINY]
    corners = []
    for index, (x, y) in enumerate(distinct):
        (x0, y0), (x1, y1) = distinct[index - 1], distinct[(index + 1) % len(distinct)]
        if abs((x - x0) * (y1 - y) - (y - y0) * (x1 - x)) > TINY:
            corners.append((x, y))
    return tuple(corners)


class StraightLine(NamedTuple):
    """This is an endless line, given by its direction and its distance from the origin."""

    dx: float
    dy: float
    offset: float

    def point(self, along: float) -> Point:
        return along * self.dx - self.offset * self.dy, along * self.dy + self.offset * self.dx


class Stretch(NamedTuple):
    """This is the part of a line between two distances along it, and whose side it is."""

    start: float
    end: float
    owner: int


def by_line(sides: Iterable[tuple[Segment, int]]) -> list[tuple[StraightLine, list[Stretch]]]:
    """Gather segments, each with a number for its owner, into the lines that they lie on."""
    found: dict[tuple[float, ...], tuple[StraightLine, list[Stretch]]] = {}
    met = dict(found)  # the same, by unrounded figures, which most sides share
    for ((x0, y0), (x1, y1)), owner in sides:
        length = math.hypot(x1 - x0, y1 - y0)
        if length < TINY:
            continue
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        if dx < -TINY or (dx < TINY and dy < 0):
            dx, dy = -dx, -dy
        exact = dx, dy, y0 * dx - x0 * dy
        if exact not in met:
            # The nudge keeps a round number from falling on both sides of a rounding.
            key = round(dx + NUDGE, 4), round(dy + NUDGE, 4), round(exact[2] + NUDGE, 3)
            met[exact] = found.setdefault(key, (StraightLine(*exact), []))
        (dx, dy, _), stretches = met[exact]
        first, last = x0 * dx + y0 * dy, x1 * dx + y1 * dy
        stretches.append(
            Stretch(first, last, owner) if first < last else Stretch(last, first, owner)
        )
    return [(line, sorted(stretches)) for line, stretches in found.values()]


class SharedSide(NamedTuple):
    """This is where two outlines lie against each other, along one line."""

    line: StraightLine
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


def shared_sides(
    sides: Iterable[tuple[Segment, int]],
) -> dict[tuple[int, int], list[SharedSide]]:
    """Find where the sides of different owners overlap, by pair of owners with the lower first."""
    shared = defaultdict(list)
    for line, stretches in by_line(sides):
        reaching: list[Stretch] = []
        for stretch in stretches:
            reaching = [each for each in reaching if each.end > stretch.start + TINY]
            for other in reaching:
                pair = min(other.owner, stretch.owner), max(other.owner, stretch.owner)
                shared[pair].append(SharedSide(line, stretch.start, min(other.end, stretch.end)))
            reaching.append(stretch)
    return shared
