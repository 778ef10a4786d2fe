"""This module finds which map zones many straight lines from one point cross, all at once.

It works on numpy arrays. `MapGeometry.pieces` does the same for one line.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shipyard.maps.map_model import Zone

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
TICKS = 10_000  # a line is cut to four decimal places of its length
WORD = 52  # zones to a set of bits, which a float then holds exactly


class LineSpans(NamedTuple):
    """LineSpans are arrays of the segments into which zones' edges cut many lines on a map."""

    line: Indexes
    start: Indexes  # in ticks
    end: Indexes
    within: list[Indexes]  # a bit for each zone


class LinePieceArrays(NamedTuple):
    """LinePieceArrays hold many map lines, cut into stretches of one terrain and weather each."""

    line: Indexes
    share: Floats
    length: Floats
    terrain: Indexes  # counted in `ZoneOutlines.terrains`
    weather: Indexes


def _round(values: Floats, places: Floats) -> Floats:
    """Round each value as Python's `round` does, since numpy's differs from it at a half."""
    scale = 10.0**places
    scaled = values * scale
    whole = np.rint(scaled)
    result: Floats = whole / scale
    for n in np.flatnonzero(np.abs(scaled - whole) > 0.499999):
        result[n] = round(float(values[n]), int(places[n]))
    return result


def all_rounded(lengths: Floats) -> Floats:
    """Round each length to the four significant digits that a leg is given."""
    return _round(lengths, 3 - np.floor(np.log10(np.maximum(lengths, 1e-30))))


def _numbered(words: Sequence[str]) -> tuple[list[str], Indexes]:
    """Return the distinct strings in a list, and an array of each entry's index among them.

    An empty string is put in front of the list first, so it always has index 0.
    """
    numbers = {word: n for n, word in enumerate(dict.fromkeys(["", *words]))}
    return list(numbers), np.array([0, *(numbers[word] for word in words)])


def _bit_sets(numbers: Indexes) -> list[int]:
    """Pack a choice of map zones into integer bit masks, one bit to a zone, and return the masks.

    A zone is chosen if its entry in `numbers` is not 0. Each mask covers `WORD` zones. The first
    entry stands for no zone, and is skipped.
    """
    sets = []
    for first in range(1, len(numbers), WORD):
        bits = np.flatnonzero(numbers[first : first + WORD])
        sets.append(sum(1 << int(bit) for bit in bits))
    return sets


def _centre(ring: Floats) -> Floats:
    centre: Floats = (ring.min(0) + ring.max(0)) / 2
    return centre


def _radius(ring: Floats, centre: Floats) -> float:
    dx, dy = (ring - centre).T
    return float(np.hypot(dx, dy).max())


class ZoneOutlines:
    """ZoneOutlines hold the edges of map zones in arrays, to test many points or lines at once."""

    def __init__(self, zones: Sequence[Zone]) -> None:
        rings = [np.array([*zone.points, zone.points[0]]) for zone in zones]
        self.x, self.y = np.concatenate([np.empty((0, 2)), *rings]).T.copy()
        self.sizes = np.array([len(ring) for ring in rings], np.intp)
        self.firsts = self.sizes.cumsum() - self.sizes
        self.centres = np.array([_centre(ring) for ring in rings]).reshape(-1, 2)
        self.radii = 1.001 * np.array(list(map(_radius, rings, self.centres)))
        self.terrains, self.terrain = _numbered([zone.terrain for zone in zones])
        self.weathers, self.weather = _numbered([zone.weather for zone in zones])
        _, self.name = _numbered([zone.name for zone in zones])
        self.with_terrain = _bit_sets(self.terrain)
        self.with_weather = _bit_sets(self.weather)

    def hold(self, points: Floats) -> Flags:
        """Say, for each of these points, whether it lies in any zone."""
        found = np.zeros(len(points[0]), bool)
        for first, size, centre, radius in zip(
            self.firsts, self.sizes, self.centres, self.radii, strict=True
        ):
            near = np.flatnonzero(np.hypot(points[0] - centre[0], points[1] - centre[1]) <= radius)
            x, y = points[0][near], points[1][near]
            odd = np.zeros(len(near), bool)
            ring = zip(self.x[first : first + size], self.y[first : first + size], strict=True)
            for (x1, y1), (x2, y2) in pairwise(ring):
                if y1 != y2:
                    odd ^= ((y1 > y) != (y2 > y)) & (x < x1 + (y - y1) / (y2 - y1) * (x2 - x1))
            found[near[odd]] = True
        return found

    def _passed(self, start: Floats, dx: Floats, dy: Floats) -> tuple[Indexes, Indexes]:
        """Return the indexes of each straight line and map zone that might cross, as two arrays.

        It is a quick test against a circle drawn round each zone.
        """
        x, y = (self.centres - start[:2]).T
        length = np.hypot(dx, dy)
        east = dx / length
        north = dy / length
        line, zone = np.nonzero(np.abs(np.outer(east, y) - np.outer(north, x)) <= self.radii)
        along = east[line] * x[zone] + north[line] * y[zone]
        radius = self.radii[zone]
        near = (along >= -radius) & (along <= length[line] + radius)
        return line[near], zone[near]

    def _crossings(self, start: Floats, ends: Floats) -> tuple[Indexes, Indexes, Indexes]:
        """Find each spot where a straight line from `start` to one of `ends` crosses a zone's edge.

        It returns three arrays: which line, how far along it out of `TICKS`, and which zone. A
        crossing beyond a line's end counts as at that end.
        """
        dx, dy = ends[0] - start[0], ends[1] - start[1]
        dx[(dx == 0) & (dy == 0)] = 1e-12
        line, zone = self._passed(start, dx, dy)
        sizes = self.sizes[zone]
        after = sizes.cumsum()
        corner = np.arange(sizes.sum()) + (self.firsts[zone] - after + sizes).repeat(sizes)
        line = line.repeat(sizes)
        x, y = self.x - start[0], self.y - start[1]
        side = dx[line] * y[corner] - dy[line] * x[corner]
        left = side > 0
        # A line along an outline passes just east or north of it, as `inside` has it.
        touching = np.flatnonzero(side == 0)
        left[touching] = ((dy > 0) | ((dy == 0) & (dx < 0)))[line[touching]]
        crosses = left[:-1] != left[1:]
        crosses[after[:-1] - 1] = False
        at = np.flatnonzero(crosses)
        reach = x[:-1] * np.diff(self.y) - y[:-1] * np.diff(self.x)
        share = (reach[corner[at]] / (side[at + 1] - side[at])).clip(0, 1)
        ticks = np.rint(_round(share, np.full(len(share), 4.0)) * TICKS).astype(np.intp)
        return line[at], ticks, zone.repeat(sizes)[at]

    def spans(self, start: Floats, ends: Floats) -> LineSpans:
        """Cut each line from `start` to one of `ends` wherever it crosses a zone's outline."""
        line, ticks, zone = self._crossings(start, ends)
        # One sort orders them by line and tick. Each line also gets a cut of no zone at its start.
        cuts = np.concatenate(
            [line << 32 | ticks << 16 | (zone + 1), np.arange(len(ends[0])) << 32]
        )
        cuts.sort()
        line = cuts >> 32
        ticks = (cuts >> 16) & 0xFFFF
        zone = (cuts & 0xFFFF) - 1
        until = np.append(np.where(line[1:] == line[:-1], ticks[1:], TICKS), TICKS)
        kept = np.flatnonzero(until > ticks)
        word = zone // WORD
        bits = 1 << (zone - word * WORD)
        within = [
            np.bitwise_xor.accumulate(bits * (word == n))[kept]
            for n in range(len(self.with_terrain))
        ]
        return LineSpans(line[kept], ticks[kept], until[kept], within)

    def entered(self, start: Floats, ends: Floats) -> Flags:
        """Say, for each line from `start` to one of `ends`, whether it enters any zone."""
        spans = self.spans(start, ends)
        found = np.zeros(len(ends[0]), bool)
        for bits in spans.within:
            found[spans.line[bits != 0]] = True
        return found

    def pieces(self, start: Floats, ends: Floats, lengths: Floats) -> LinePieceArrays:
        """Divide many straight lines on the map into stretches of one terrain and weather each."""
        count = len(lengths)
        if not len(self.sizes):
            none = np.zeros(count, np.intp)
            return LinePieceArrays(
                np.arange(count), np.ones(count), all_rounded(lengths), none, none
            )
        spans = self.spans(start, ends)
        ground = _topmost(spans, self.with_terrain)
        sky = _topmost(spans, self.with_weather)
        terrain = self.terrain[ground]
        weather = self.weather[sky]
        differs = spans.start == 0
        for key in (terrain, weather, self.name[np.maximum(ground, sky)]):
            differs[1:] |= key[1:] != key[:-1]
        first = np.flatnonzero(differs)
        line = spans.line[first]
        end = spans.end[np.append(first[1:], len(differs)) - 1]
        share = end / TICKS - spans.start[first] / TICKS
        length = all_rounded(lengths[line] * share)
        last = end == TICKS
        length[last] = 0
        length[last] = np.maximum(0, all_rounded(lengths) - np.bincount(line, length))
        return LinePieceArrays(line, share, length, terrain[first], weather[first])


def _topmost(spans: LineSpans, among: Sequence[int]) -> Indexes:
    """Find which of a map's overlapping zones lies on top along each of many line segments.

    It returns an array of zone numbers, counted from 1, with 0 where there is no zone. Only the
    zones marked in the bit masks `among` count.
    """
    top = np.zeros(len(spans.line), np.intp)
    for word, (bits, wanted) in enumerate(zip(spans.within, among, strict=True)):
        if wanted:
            highest = np.frexp(bits & wanted)[1]
            top = np.where(highest, highest + word * WORD, top)
    return top
