"""This module gives the outline of a deck that lies along the hull, tapered as the picture's is."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.decks.geometry import TINY, Outline, Point, only_corners
from shipyard.ships.appearance import HullFamily


class HullForm(NamedTuple):
    """This is a hull family seen from above."""

    slenderness: float  # its length over its beam
    taper: Sequence[Point]  # each share of its length, with the share of its beam there
    has_necks: bool = False  # between its sections

    @property
    def fullness(self) -> float:
        """This is the share of a box of its length and beam that it covers."""
        return sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(self.taper))


def _bow(length: float, bluntness: float) -> list[Point]:
    """Return a curve from the nose to the full beam. A bluntness of 0.5 is round, and 1 pointed."""
    return [(length * n / 24, (1 - (1 - n / 24) ** 2) ** bluntness) for n in range(25)]


DISC = HullForm(0.93, [(n / 56, math.sqrt(1 - (n / 30 - 1) ** 2)) for n in range(57)])
BOAT = HullForm(4, [*_bow(0.36, 0.85), (0.72, 1), (0.88, 0.88), (1, 0.66)])
FORMS = {
    HullFamily.TRUSS: HullForm(5.4, [*_bow(0.14, 0.55), (0.96, 1), (1, 0.78)], has_necks=True),
    HullFamily.ROCKET: HullForm(6, [*_bow(0.26, 0.8), (0.93, 1), (1, 0.86)]),
    HullFamily.NEEDLE: HullForm(6.2, [*_bow(0.45, 0.95), (0.9, 1), (1, 0.8)]),
    HullFamily.LIFTING_BODY: HullForm(2.7, [*_bow(0.92, 0.68), (0.95, 1), (1, 0.88)]),
    HullFamily.WINGED: HullForm(5.6, [*_bow(0.27, 0.75), (0.94, 1), (1, 0.88)]),
    HullFamily.WARSHIP: HullForm(
        4.2,
        [
            (0, 0.25),
            (0.1, 0.56),
            (0.36, 0.64),
            (0.41, 0.84),
            (0.7, 0.88),
            (0.75, 1),
            (0.96, 1),
            (1, 0.8),
        ],
    ),
    HullFamily.WEDGE: HullForm(2.2, [(0, 0.06), (0.86, 1), (0.92, 1), (1, 0.7)]),
    HullFamily.LINER: HullForm(4.5, [*_bow(0.3, 0.62), (0.74, 1), (0.88, 0.93), (1, 0.72)]),
    HullFamily.SAUCER: DISC,
    HullFamily.SPHERE: DISC,
    HullFamily.STATION: DISC,
    HullFamily.ARK: HullForm(3.6, [*_bow(0.09, 0.5), (0.93, 1), (1, 0.7)], has_necks=True),
    HullFamily.SAILING_SHIP: BOAT,
    HullFamily.ETHER_SHIP: BOAT,
    HullFamily.WALKER: HullForm(1.7, [(0, 0.42), (0.22, 0.72), (0.4, 1), (0.82, 1), (1, 0.68)]),
}


class HullProfile:
    """This holds a hull's half-width at each whole yard from the nose. Its middle is at y = 0."""

    def __init__(self, widths: Sequence[float]) -> None:
        self.widths = widths
        self.length = len(widths) - 1

    @classmethod
    def of(cls, form: HullForm, length: int, half_beam: float) -> "HullProfile":
        widths = []
        pieces = list(pairwise(form.taper))
        for x in range(length + 1):
            while len(pieces) > 1 and pieces[0][1][0] < x / length:
                pieces.pop(0)
            (start, first), (end, last) = pieces[0]
            share = first + (last - first) * (x / length - start) / (end - start)
            widths.append(max(0.25, round(share * half_beam, 2)))
        return cls(widths)

    def pinched(self, start: int, end: int, half_width: float) -> "HullProfile":
        """Return this hull with a neck between two xs."""
        return HullProfile(
            [min(half_width, w) if start < x < end else w for x, w in enumerate(self.widths)]
        )

    def at(self, x: float) -> float:
        whole = min(int(x), self.length - 1)
        return self.widths[whole] + (self.widths[whole + 1] - self.widths[whole]) * (x - whole)

    def least(self, left: float, right: float) -> float:
        """Return the half-width where the hull is narrowest between two xs."""
        first, last = math.ceil(left), math.floor(right)
        if first == left and last == right:
            return min(self.widths[first : last + 1])
        return min(self.at(left), self.at(right), *self.widths[first : last + 1])

    def side(self, left: int, right: int, sign: int) -> Outline:
        """Return the port (-1) or starboard (1) side of the hull between two xs."""
        return tuple((x, sign * self.widths[x]) for x in range(left, right + 1))

    @property
    def outline(self) -> Outline:
        """This has a point at every yard, so that a door can be set between any two."""
        return self.side(0, self.length, -1) + self.side(0, self.length, 1)[::-1]

    def cut(self, left: float, right: float, top: float, bottom: float) -> Outline:
        """Return the part of a box that is inside the hull."""
        half_width = self.least(left, right)
        if half_width == max(
            self.at(left), self.at(right), *self.widths[math.ceil(left) : math.floor(right)]
        ):
            top, bottom = (
                max(top, -half_width),
                min(bottom, half_width),
            )  # the hull is straight here
        if max(-top, bottom) <= half_width:
            return (left, top), (right, top), (right, bottom), (left, bottom)
        stops = sorted({left, right, *range(math.ceil(left), math.floor(right) + 1)})
        xs = set(stops)
        for start, end in pairwise(stops):
            first, last = self.at(start), self.at(end)
            for y in (abs(top), abs(bottom)):
                if min(first, last) + TINY < y < max(first, last) - TINY:
                    xs.add(start + (end - start) * (y - first) / (last - first))
        ribs = [(x, max(top, -self.at(x)), min(bottom, self.at(x))) for x in sorted(xs)]
        ribs = [(x, upper, lower) for x, upper, lower in ribs if upper < lower + TINY]
        points = [(x, upper) for x, upper, _ in ribs] + [(x, lower) for x, _, lower in ribs[::-1]]
        return only_corners(points)
