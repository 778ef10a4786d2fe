"""This module cuts a line on a map where it enters and leaves the zones that have a table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from shipyard.maps.geometry import inside
from shipyard.maps.map_model import Point, Zone


class ZoneStretch(NamedTuple):
    """A ZoneStretch is the part of a line between two shares of it, with the zone that it is in."""

    start: float
    end: float
    zone: Zone | None


def _crossings(start: Point, end: Point, zone: Zone) -> Iterator[float]:
    x, y = start
    across, down = end[0] - x, end[1] - y
    for (x1, y1), (x2, y2) in pairwise([*zone.points, zone.points[0]]):
        if turn := across * (y2 - y1) - down * (x2 - x1):
            share = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / turn
            on_edge = ((x1 - x) * down - (y1 - y) * across) / turn
            if 0 < share < 1 and 0 <= on_edge <= 1:
                yield share


def zone_stretches(start: Point, end: Point, zones: Sequence[Zone]) -> list[ZoneStretch]:
    """Return a line's stretches in order. Where zones overlap, the later one counts."""
    cuts = {share for zone in zones for share in _crossings(start, end, zone)}
    stretches = []
    for low, high in pairwise([0.0, *sorted(cuts), 1.0]):
        middle = (low + high) / 2
        point = start[0] + (end[0] - start[0]) * middle, start[1] + (end[1] - start[1]) * middle
        around = (zone for zone in reversed(zones) if inside(point, zone.points))
        stretches.append(ZoneStretch(low, high, next(around, None)))
    return stretches
