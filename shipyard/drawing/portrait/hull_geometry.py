"""This module shapes the hull in a ship's picture, with coordinates that follow its curve."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from shipyard.drawing.portrait.shapes_and_pen import Edge, Pen, Point, Tone

Rib = tuple[float, float, float]  # x, and the y of the top and of the bottom there
CURVE_RIBS = 26


def _at_level(ribs: Sequence[Rib], level: float) -> list[Point]:
    depth = (level + 1) / 2
    return [(x, top + (bottom - top) * depth) for x, top, bottom in ribs]


class HullBody:
    """A body is a stretch of hull in a ship's picture, outlined by its top and bottom at each rib.

    A point on it has an x and a `level`, which runs from -1 along its top to 1 along its bottom.
    """

    def __init__(self, ribs: Sequence[Rib]) -> None:
        self.ribs = ribs
        self.xs = [x for x, _, _ in ribs]
        self.left = self.xs[0]
        self.right = self.xs[-1]
        self._last = len(ribs) - 1

    @classmethod
    def round(cls, radii: Sequence[Point], y: float = 0) -> "HullBody":
        """Make a round hull for a ship's picture, about the height `y`, from (x, radius) pairs."""
        return cls([(x, y - radius, y + radius) for x, radius in radii])

    @classmethod
    def curved(cls, length: float, section: Callable[[float], Point]) -> "HullBody":
        """Make a smoothly curved hull for a ship's picture, sampled most finely at the nose.

        `section` gives the y of its top and its bottom at a fraction of its length.
        """
        shares = ((n / CURVE_RIBS) ** 1.8 for n in range(CURVE_RIBS + 1))
        return cls([(share * length, *section(share)) for share in shares])

    @classmethod
    def lens(cls, length: float, radius: float, point: float) -> "HullBody":
        """Make a body that tapers at both ends. A `point` of 0.5 is blunt, and 1 is sharp."""
        shares = ((1 - math.cos(math.pi * n / 18)) / 2 for n in range(19))
        return cls.round([(length * t, radius * abs(4 * t * (1 - t)) ** point) for t in shares])

    def height(self, x: float) -> float:
        _, top, bottom = self.rib_at(x)
        return bottom - top

    def slope(self, x: float, level: float) -> float:
        """Return the angle of the hull's lines at a point, in degrees clockwise."""
        left, right = max(self.left, x - 20), min(self.right, x + 20)
        return math.degrees(math.atan2(self.y(right, level) - self.y(left, level), right - left))

    def rib_at(self, x: float) -> Rib:
        index = bisect_right(self.xs, x, 1, self._last)
        x0, top0, bottom0 = self.ribs[index - 1]
        x1, top1, bottom1 = self.ribs[index]
        share = (x - x0) / (x1 - x0)
        return x, top0 + (top1 - top0) * share, bottom0 + (bottom1 - bottom0) * share

    def y(self, x: float, level: float) -> float:
        _, top, bottom = self.rib_at(x)
        return top + (bottom - top) * (level + 1) / 2

    def _ribs_between(self, left: float, right: float) -> list[Rib]:
        inner = self.ribs[bisect_right(self.xs, left) : bisect_left(self.xs, right)]
        return [self.rib_at(left), *inner, self.rib_at(right)]

    def along(self, left: float, right: float, level: float) -> list[Point]:
        """Return a line along a drawn hull between two xs, following the hull's curve.

        `level` is its height, from -1 at the hull's top to 1 at its bottom.
        """
        return _at_level(self._ribs_between(left, right), level)

    def across(self, x: float, top: float = -1, bottom: float = 1) -> list[Point]:
        """Return a vertical line across a drawn hull at x, between two heights.

        The heights run from -1 at the hull's top to 1 at its bottom.
        """
        _, roof, floor = self.rib_at(x)
        half = (floor - roof) / 2
        return [(x, roof + half * (top + 1)), (x, roof + half * (bottom + 1))]

    def patch(self, left: float, right: float, top: float = -1, bottom: float = 1) -> list[Point]:
        """Return the outline of a patch of a drawn hull, between two xs and two heights.

        The heights run from -1 at the hull's top to 1 at its bottom.
        """
        ribs = self._ribs_between(left, right)
        return _at_level(ribs, top) + _at_level(ribs[::-1], bottom)

    def skin(self, pen: Pen, tone: Tone = Tone.HULL) -> None:
        """Fill the hull with its base colour, before anything is drawn on it."""
        pen.polygon(self.patch(self.left, self.right), tone, Edge.NONE)
        pen.polygon(self.patch(self.left, self.right, -0.74, -0.4), Tone.SHEEN, Edge.NONE)

    def finish(self, pen: Pen) -> None:
        """Add the hull's shading and outline, which go over all that has been drawn on it."""
        pen.polygon(self.patch(self.left, self.right, 0.5), Tone.SHADOW, Edge.NONE)
        pen.polygon(self.patch(self.left, self.right), Tone.CLEAR, Edge.BOLD)


class HullBay(NamedTuple):
    """A bay is the patch of hull on which one system is drawn.

    Points in it are given as shares of its width and height.
    """

    body: HullBody
    left: float
    right: float
    top: float
    bottom: float
    joined: tuple[bool, bool] = (False, False)  # to a like system on its left, and on its right

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return min(self._height_at(0.25), self._height_at(0.75))

    def _height_at(self, across: float) -> float:
        (_, top), (_, bottom) = self.across(across)
        return bottom - top

    def point(self, across: float, down: float) -> Point:
        x = self.left + (self.right - self.left) * across
        return x, self.body.y(x, self.top + (self.bottom - self.top) * down)

    def patch(
        self, left: float = 0, right: float = 1, top: float = 0, bottom: float = 1
    ) -> list[Point]:
        depth = self.bottom - self.top
        return self.body.patch(
            self.left + self.width * left,
            self.left + self.width * right,
            self.top + depth * top,
            self.top + depth * bottom,
        )

    def across(self, share: float, top: float = 0, bottom: float = 1) -> list[Point]:
        depth = self.bottom - self.top
        x = self.left + (self.right - self.left) * share
        return self.body.across(x, self.top + depth * top, self.top + depth * bottom)


def flat_bay(width: float, height: float) -> HullBay:
    """Return an upright, rectangular bay whose middle is the origin."""
    body = HullBody.round([(-width / 2, height / 2), (width / 2, height / 2)])
    return HullBay(body, body.left, body.right, -1, 1)


def ogive(share: float, nose: float, point: float) -> float:
    """Return a nose cone's radius, as a fraction of the hull's, at a fraction of the hull's length.

    It runs from 0 at the tip to 1 at `nose`. A `point` of 0.5 is blunt, and 1 is sharp.
    """
    return math.pow(1 - (1 - min(1, share / nose)) ** 2, point)


def spread(
    wanted: Sequence[float], widths: Sequence[float], left: float, right: float
) -> list[tuple[float, float]]:
    """Return the left and right ends of things set out in a row, each near its wanted middle.

    They keep their order, and all shrink if they would not fit.
    """
    shrink = min(1, (right - left) / sum(widths)) if widths else 1
    spans = []
    free = left
    needed = sum(widths) * shrink
    for middle, natural in zip(wanted, widths, strict=True):
        width = natural * shrink
        start = min(max(free, middle - width / 2), right - needed)
        spans.append((start, start + width))
        free = start + width
        needed = needed - width
    return spans
