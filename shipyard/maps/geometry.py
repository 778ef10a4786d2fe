"""Distances on a map, and what a straight line crosses."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.maps.cells import hex_at
from shipyard.maps.chart import Cells, Chart, Passage, PassageKind, Point, Zone
from shipyard.maps.ground import zones_of
from shipyard.travel.kinds import Difficulty

Spot = tuple[float, float, float]


class Piece(NamedTuple):
    """A stretch of one terrain and weather, from and to a share of the whole line."""

    start: float
    end: float
    length: float
    terrain: str = ""
    weather: str = ""
    zone: str = ""


def hex_number(chart: Chart, point: Point) -> str:
    """Column and row, as in 0304, on a map that counts in hexes and where two digits hold each."""
    if chart.grid != Cells.HEXES or not chart.count_hexes:
        return ""
    column, row = hex_at(point, chart.cell)
    return f"{column:02}{row:02}" if 0 <= column < 100 and 0 <= row < 100 else ""


def rounded(length: float) -> float:
    """What a leg is given, so that a route costs exactly what its plan does."""
    return float(f"{length:.4g}")


def inside(point: Point, corners: Sequence[Point]) -> bool:
    x, y = point
    sides = pairwise([*corners, corners[0]])
    return (
        sum((b > y) != (d > y) and x < a + (y - b) / (d - b) * (c - a) for (a, b), (c, d) in sides)
        % 2
        == 1
    )


def ways_round(zone: Zone) -> Iterator[Point]:
    """Points just outside the zone's corners, or a sample of them if it has many."""
    x, y = (sum(values) / len(zone.points) for values in zip(*zone.points, strict=True))
    for cx, cy in zone.points[:: len(zone.points) // 24 + 1]:
        yield round(cx + (cx - x) * 0.03, 4), round(cy + (cy - y) * 0.03, 4)


def ways_past(zone: Zone) -> Iterator[Point]:
    """A point just clear of each corner that juts out, so that the lines between them miss it."""
    drawn = [complex(*point) for point in zone.points]
    corners = [b for a, b in pairwise([drawn[-1], *drawn]) if a != b]
    sides = [b - a for a, b in pairwise([*corners[-1:], *corners, *corners[:1]])]
    margin = sum(map(abs, sides)) / 2000
    for corner, (before, after) in zip(corners, pairwise(sides), strict=True):
        if outwards := before / abs(before) - after / abs(after):
            point = corner + outwards / abs(outwards) * margin
            if not inside((point.real, point.imag), zone.points):
                yield point.real, point.imag


class Geometry:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.by_hexes = chart.grid == Cells.HEXES and chart.count_hexes
        self.links = {frozenset((link.origin, link.to)): link for link in chart.link}
        self.bounds = [
            (min(xs), min(ys), max(xs), max(ys), zone)
            for zone in zones_of(chart)
            for xs, ys in [zip(*zone.points, strict=True)]
        ]
        self._hexes: dict[Spot, tuple[int, int]] = {}

    def axial(self, spot: Spot) -> tuple[int, int]:
        if spot not in self._hexes:
            column, row = hex_at(spot, self.chart.cell)
            self._hexes[spot] = column, row - (column + 1) // 2
        return self._hexes[spot]

    def length(self, start: Spot, end: Spot) -> float:
        if not self.by_hexes:
            return math.dist(start, end)
        (q, r), (q2, r2) = self.axial(start), self.axial(end)
        return max(abs(q - q2), abs(r - r2), abs(q + r - q2 - r2)) * self.chart.cell

    def link_length(self, link: Passage, straight: float) -> float:
        if link.distance:
            return self.chart.length(link.distance)
        return 0 if link.kind == PassageKind.FLUX else straight

    def pieces(self, start: Spot, end: Spot, link: Passage | None = None) -> list[Piece]:
        """A later zone lies over an earlier one. A link sets the terrain; a flux has no weather."""
        length, usual = self.length(start, end), self.chart.terrain
        if link:
            length = self.link_length(link, length)
            usual = link.terrain or (
                "road" if link.kind == PassageKind.ROAD else Difficulty.EXTREMELY_EASY
            )
        zones = [] if link and link.kind == PassageKind.FLUX else self._near(start, end)
        if not zones or not length:
            return [Piece(0, 1, rounded(length), usual)]
        cuts = sorted({0.0, 1.0, *(t for zone in zones for t in _crossings(start, end, zone))})
        found: list[Piece] = []
        for low, high in pairwise(cuts):
            t = (low + high) / 2
            middle = start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t
            here = [
                z
                for z in reversed(zones)
                if (z.weather or (z.terrain and not link)) and inside(middle, z.points)
            ]
            terrain = (
                usual if link else next((zone.terrain for zone in here if zone.terrain), usual)
            )
            weather = next((zone.weather for zone in here if zone.weather), "")
            piece = Piece(low, high, 0, terrain, weather, here[0].name if here else "")
            if found and found[-1][3:] == piece[3:]:
                piece = piece._replace(start=found.pop().start)
            found.append(piece)
        lengths = [rounded(length * (piece.end - piece.start)) for piece in found[:-1]]
        lengths.append(max(0, float(f"{rounded(length) - sum(lengths):.8g}")))
        return [
            piece._replace(length=each) for piece, each in zip(found, lengths, strict=True) if each
        ]

    def _near(self, start: Spot, end: Spot) -> list[Zone]:
        if not self.bounds:
            return []
        (left, right), (low, high) = (sorted((start[axis], end[axis])) for axis in (0, 1))
        return [
            z
            for x, y, x2, y2, z in self.bounds
            if x <= right and x2 >= left and y <= high and y2 >= low
        ]


def _crossings(start: Spot, end: Spot, zone: Zone) -> list[float]:
    dx, dy, found = end[0] - start[0], end[1] - start[1], []
    for (x, y), (x2, y2) in pairwise([*zone.points, zone.points[0]]):
        if across := dx * (y2 - y) - dy * (x2 - x):
            t = ((x - start[0]) * (y2 - y) - (y - start[1]) * (x2 - x)) / across
            along_side = ((x - start[0]) * dy - (y - start[1]) * dx) / across
            if 0 <= along_side <= 1 and 0 < round(t, 4) < 1:
                found.append(round(t, 4))
    return found
