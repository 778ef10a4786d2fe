"""What many straight lines from one point cross, all at once. `Geometry.pieces` does it for one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shipyard.maps.chart import Zone

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
TICKS = 10_000  # a line is cut to four decimal places of its length
WORD = 52  # zones to a set of bits, which a float then holds exactly


class Spans(NamedTuple):
    """Each line from end to end, cut wherever it crosses an outline."""

    line: Indexes
    start: Indexes  # in ticks
    end: Indexes
    within: list[Indexes]  # a bit for each zone


class Pieces(NamedTuple):
    line: Indexes
    share: Floats
    length: Floats
    terrain: Indexes  # counted in `Outlines.terrains`
    weather: Indexes


def _round(values: Floats, places: Floats) -> Floats:
    """As Python's `round`, which numpy's differs from at a half."""
    scale = 10.0**places
    scaled = values * scale
    whole = np.rint(scaled)
    result: Floats = whole / scale
    for n in np.flatnonzero(np.abs(scaled - whole) > 0.499999):
        result[n] = round(float(values[n]), int(places[n]))
    return result


def all_rounded(lengths: Floats) -> Floats:
    """To the four digits that a leg is given."""
    return _round(lengths, 3 - np.floor(np.log10(np.maximum(lengths, 1e-30))))


def _numbered(words: Sequence[str]) -> tuple[list[str], Indexes]:
    """The distinct words, and the number of each. The blank comes first in both."""
    numbers = {word: n for n, word in enumerate(dict.fromkeys(["", *words]))}
    return list(numbers), np.array([0, *(numbers[word] for word in words)])


class Outlines:
    def __init__(self, zones: Sequence[Zone]) -> None:
        rings = [np.array([*zone.points, zone.points[0]]) for zone in zones]
        self.x, self.y = np.concatenate([np.empty((0, 2)), *rings]).T.copy()
        self.sizes = np.array([len(ring) for ring in rings], np.intp)
        self.firsts = self.sizes.cumsum() - self.sizes
        self.centres = np.array([(r.min(0) + r.max(0)) / 2 for r in rings]).reshape(-1, 2)
        self.radii = 1.001 * np.array(
            [np.hypot(*(r - centre).T).max() for r, centre in zip(rings, self.centres, strict=True)]
        )
        self.terrains, self.terrain = _numbered([zone.terrain for zone in zones])
        self.weathers, self.weather = _numbered([zone.weather for zone in zones])
        self.name = _numbered([zone.name for zone in zones])[1]
        self.with_terrain, self.with_weather = (
            [
                sum(1 << int(bit) for bit in np.flatnonzero(numbers[first : first + WORD]))
                for first in range(1, len(numbers), WORD)
            ]
            for numbers in (self.terrain, self.weather)
        )

    def hold(self, points: Floats) -> Flags:
        """Which of these points lie in any zone."""
        found = np.zeros(len(points[0]), bool)
        for first, size, centre, radius in zip(
            self.firsts, self.sizes, self.centres, self.radii, strict=True
        ):
            near = np.flatnonzero(np.hypot(points[0] - centre[0], points[1] - centre[1]) <= radius)
            x, y, odd = points[0][near], points[1][near], np.zeros(len(near), bool)
            ring = zip(self.x[first : first + size], self.y[first : first + size], strict=True)
            for (a, b), (c, d) in pairwise(ring):
                if b != d:
                    odd ^= ((b > y) != (d > y)) & (x < a + (y - b) / (d - b) * (c - a))
            found[near[odd]] = True
        return found

    def _passed(self, start: Floats, dx: Floats, dy: Floats) -> tuple[Indexes, Indexes]:
        """Each line with each zone whose enclosing circle it may touch."""
        x, y = (self.centres - start[:2]).T
        length = np.hypot(dx, dy)
        east, north = dx / length, dy / length
        line, zone = np.nonzero(np.abs(np.outer(east, y) - np.outer(north, x)) <= self.radii)
        along, radius = east[line] * x[zone] + north[line] * y[zone], self.radii[zone]
        near = (along >= -radius) & (along <= length[line] + radius)
        return line[near], zone[near]

    def _crossings(self, start: Floats, ends: Floats) -> tuple[Indexes, Indexes, Indexes]:
        """The line, tick and zone of each. Those beyond a line's ends count as at its ends."""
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

    def spans(self, start: Floats, ends: Floats) -> Spans:
        line, ticks, zone = self._crossings(start, ends)
        # One sort orders them by line and tick. Each line also gets a cut of no zone at its start.
        cuts = np.concatenate([line << 32 | ticks << 16 | zone + 1, np.arange(len(ends[0])) << 32])
        cuts.sort()
        line, ticks, zone = cuts >> 32, cuts >> 16 & 0xFFFF, (cuts & 0xFFFF) - 1
        until = np.append(np.where(line[1:] == line[:-1], ticks[1:], TICKS), TICKS)
        kept = np.flatnonzero(until > ticks)
        word = zone // WORD
        bits = 1 << zone - word * WORD
        within = [
            np.bitwise_xor.accumulate(bits * (word == n))[kept]
            for n in range(len(self.with_terrain))
        ]
        return Spans(line[kept], ticks[kept], until[kept], within)

    def entered(self, start: Floats, ends: Floats) -> Flags:
        spans, found = self.spans(start, ends), np.zeros(len(ends[0]), bool)
        for bits in spans.within:
            found[spans.line[bits != 0]] = True
        return found

    def pieces(self, start: Floats, ends: Floats, lengths: Floats) -> Pieces:
        count = len(lengths)
        if not len(self.sizes):
            none = np.zeros(count, np.intp)
            return Pieces(np.arange(count), np.ones(count), all_rounded(lengths), none, none)
        spans = self.spans(start, ends)
        ground, sky = _topmost(spans, self.with_terrain), _topmost(spans, self.with_weather)
        terrain, weather = self.terrain[ground], self.weather[sky]
        differs = spans.start == 0
        for key in (terrain, weather, self.name[np.maximum(ground, sky)]):
            differs[1:] |= key[1:] != key[:-1]
        first = np.flatnonzero(differs)
        line, end = spans.line[first], spans.end[np.append(first[1:], len(differs)) - 1]
        share = end / TICKS - spans.start[first] / TICKS
        length, last = all_rounded(lengths[line] * share), end == TICKS
        length[last] = 0
        length[last] = np.maximum(0, all_rounded(lengths) - np.bincount(line, length))
        return Pieces(line, share, length, terrain[first], weather[first])


def _topmost(spans: Spans, among: Sequence[int]) -> Indexes:
    """The last of these zones that each span lies in, counted from 1."""
    top = np.zeros(len(spans.line), np.intp)
    for word, (bits, wanted) in enumerate(zip(spans.within, among, strict=True)):
        if wanted:
            highest = np.frexp(bits & wanted)[1]
            top = np.where(highest, highest + word * WORD, top)
    return top
