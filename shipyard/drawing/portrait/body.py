"""A stretch of hull, with coordinates that follow its curve."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from shipyard.drawing.portrait.pen import Edge, Pen, Point, Tone

Rib = tuple[float, float, float]  # x, and the y of the top and of the bottom there
CURVE_RIBS = 36


class Body:
    """A `level` runs from -1 along its top to 1 along its bottom."""

    def __init__(self, ribs: Sequence[Rib]) -> None:
        self.ribs, self.xs = ribs, [rib[0] for rib in ribs]
        self.left, self.right = self.xs[0], self.xs[-1]

    @classmethod
    def round(cls, radii: Sequence[Point], y: float = 0) -> "Body":
        return cls([(x, y - radius, y + radius) for x, radius in radii])

    @classmethod
    def curved(cls, length: float, section: Callable[[float], Point]) -> "Body":
        """`section` gives the top and bottom at a share of the length. Ribs crowd at the nose."""
        shares = ((n / CURVE_RIBS) ** 1.8 for n in range(CURVE_RIBS + 1))
        return cls([(share * length, *section(share)) for share in shares])

    def y(self, x: float, level: float) -> float:
        index = bisect_right(self.xs, x, 1, len(self.xs) - 1)
        (x0, top0, bottom0), (x1, top1, bottom1) = self.ribs[index - 1], self.ribs[index]
        share = (x - x0) / (x1 - x0)
        top, bottom = top0 + (top1 - top0) * share, bottom0 + (bottom1 - bottom0) * share
        return top + (bottom - top) * (level + 1) / 2

    def along(self, left: float, right: float, level: float) -> list[Point]:
        depth, ribs = (level + 1) / 2, (rib for rib in self.ribs if left < rib[0] < right)
        between = [(x, top + (bottom - top) * depth) for x, top, bottom in ribs]
        return [(left, self.y(left, level)), *between, (right, self.y(right, level))]

    def across(self, x: float, top: float = -1, bottom: float = 1) -> list[Point]:
        return [(x, self.y(x, top)), (x, self.y(x, bottom))]

    def patch(self, left: float, right: float, top: float = -1, bottom: float = 1) -> list[Point]:
        return self.along(left, right, top) + self.along(left, right, bottom)[::-1]

    def skin(self, pen: Pen, tone: Tone = Tone.HULL) -> None:
        pen.polygon(self.patch(self.left, self.right), tone, Edge.NONE)

    def finish(self, pen: Pen) -> None:
        """The shading and the outline, which go over all that is drawn on it."""
        pen.polygon(self.patch(self.left, self.right, 0.5), Tone.SHADOW, Edge.NONE)
        pen.polygon(self.patch(self.left, self.right), Tone.CLEAR, Edge.BOLD)


class Bay(NamedTuple):
    """One system's piece of a body. Places in it are shares of its width and height."""

    body: Body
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
        return min(self.point(end, 1)[1] - self.point(end, 0)[1] for end in (0.25, 0.75))

    def point(self, across: float, down: float) -> Point:
        x = self.left + self.width * across
        return x, self.body.y(x, self.top + (self.bottom - self.top) * down)

    def patch(
        self, left: float = 0, right: float = 1, top: float = 0, bottom: float = 1
    ) -> list[Point]:
        xs = (self.left + self.width * share for share in (left, right))
        levels = (self.top + (self.bottom - self.top) * share for share in (top, bottom))
        return self.body.patch(*xs, *levels)

    def across(self, share: float, top: float = 0, bottom: float = 1) -> list[Point]:
        return [self.point(share, top), self.point(share, bottom)]


def spread(
    wanted: Sequence[float], widths: Sequence[float], left: float, right: float
) -> list[tuple[float, float]]:
    """Each thing's ends, in order and near its wanted middle. They shrink if they must."""
    shrink = min(1, (right - left) / sum(widths)) if widths else 1
    spans, free, needed = [], left, sum(widths) * shrink
    for middle, natural in zip(wanted, widths, strict=True):
        width = natural * shrink
        start = min(max(free, middle - width / 2), right - needed)
        spans.append((start, start + width))
        free, needed = start + width, needed - width
    return spans
