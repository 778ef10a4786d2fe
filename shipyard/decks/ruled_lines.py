"""This module rules parallel lines, squares and hexes across outlines.

The lines are cut to the outlines here, because clipping is slow and some SVG readers ignore it.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from shipyard.decks.geometry import Outline, Point, Segment, StraightLine, edges

HEX_SIDE = 1 / math.sqrt(3)  # of a hex whose centre is a yard from its neighbours'
SLIVER = 1e-3
NUDGE = 1.3e-5  # keeps a line from running exactly through a corner


def _spans(
    outlines: Iterable[Outline], degrees: float, step: float
) -> Iterator[tuple[int, StraightLine, float, float]]:
    """Yield the number, line, start and end of each span inside an odd number of the outlines."""
    dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    crossings = defaultdict(list)
    for outline in outlines:
        turned = [(x * dx + y * dy, (y * dx - x * dy + NUDGE) / step) for x, y in outline]
        for (x0, y0), (x1, y1) in edges(turned):
            for number in range(math.ceil(min(y0, y1)), math.ceil(max(y0, y1))):
                crossings[number].append(x0 + (number - y0) * (x1 - x0) / (y1 - y0))
    for number, found in crossings.items():
        ends: list[float] = []
        for along in sorted(found):
            if ends and along - ends[-1] < SLIVER:
                ends.pop()  # two outlines meet here
            else:
                ends.append(along)
        line = StraightLine(dx, dy, number * step)
        for start, end in zip(ends[::2], ends[1::2], strict=True):
            yield number, line, start, end


def parallel_lines(outlines: Iterable[Outline], degrees: float, step: float) -> list[Segment]:
    """Return lines across some outlines. An outline that lies inside another is a hole in it."""
    spans = _spans(outlines, degrees, step)
    return [(line.point(start), line.point(end)) for _, line, start, end in spans]


def hex_sides(outlines: Iterable[Outline], centre: Point) -> list[Segment]:
    """Return the sides of one-yard hexes in rows along x, given the centre of any one of them."""
    x, y = centre
    moved = [tuple((px - x, py - y) for px, py in outline) for outline in outlines]
    period = 3 * HEX_SIDE
    sides = []
    for degrees in (30, 90, 150):
        for number, line, start, end in _spans(moved, degrees, 0.5):
            first = -HEX_SIDE / 2 if number % 2 else HEX_SIDE
            along = first + math.floor((start - first) / period) * period
            while along < end:
                if along + HEX_SIDE > start:
                    x0, y0 = line.point(max(start, along))
                    x1, y1 = line.point(min(end, along + HEX_SIDE))
                    sides.append(((x0 + x, y0 + y), (x1 + x, y1 + y)))
                along += period
    return sides
