"""This module turns a deck's walls into the polylines that virtual tabletops read well.

Their importers thin out very short segments, which can open a wall, and add walls of no length
wherever one polyline ends at the start of another. So neither is left for them to find.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from shipyard.decks.geometry import Point, Segment
from shipyard.decks.plan import Deck, Door
from shipyard.decks.walls import walls_of

SHORTEST_SEGMENT = 0.3
PLACES = 4  # of decimals
TOUCHING = 0.002  # yards; points that are nearer are one


class _Corners:
    """This holds the points at which walls end, in square buckets so that each is soon found."""

    def __init__(self, bucket_size: float) -> None:
        self.bucket_size = bucket_size
        self.buckets: dict[tuple[int, int], list[Point]] = defaultdict(list)

    def _buckets_between(self, one: float, other: float) -> range:
        first = math.floor((min(one, other) - TOUCHING) / self.bucket_size)
        return range(first, math.floor((max(one, other) + TOUCHING) / self.bucket_size) + 1)

    def _around(self, start: Point, end: Point) -> Iterator[Point]:
        columns = self._buckets_between(start[0], end[0])
        for bucket in product(columns, self._buckets_between(start[1], end[1])):
            yield from self.buckets.get(bucket, ())

    def at(self, point: Point) -> Point:
        """Return the corner at a point, which is added if it is new."""
        for known in self._around(point, point):
            if math.dist(known, point) < TOUCHING:
                return known
        x, y = round(point[0], PLACES), round(point[1], PLACES)
        bucket = math.floor(x / self.bucket_size), math.floor(y / self.bucket_size)
        self.buckets[bucket].append((x, y))
        return x, y

    def along(self, start: Point, end: Point) -> list[Point]:
        """Return the corners on a wall in order, from its start to its end."""
        between = [each for each in self._around(start, end) if _is_between(start, each, end)]
        return [start, *sorted(between, key=lambda each: math.dist(start, each)), end]


def _is_between(start: Point, point: Point, end: Point) -> bool:
    (x0, y0), (x, y), (x1, y1) = start, point, end
    if (x - x0) * (x1 - x) + (y - y0) * (y1 - y) <= 0:
        return False
    return abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) < TOUCHING * math.dist(start, end)


class _WallNetwork:
    """This is a deck's walls, cut wherever they meet, as each corner's neighbours."""

    def __init__(self, deck: Deck) -> None:
        corners = _Corners(2 * deck.unit)
        self.doorways = [(corners.at(door.start), corners.at(door.end)) for door in deck.doors]
        self.doorposts = {post for doorway in self.doorways for post in doorway}
        self.neighbours: dict[Point, set[Point]] = defaultdict(set)
        self.merged_into: dict[Point, Point] = {}
        walls = [(corners.at(wall.start), corners.at(wall.end)) for wall in walls_of(deck)]
        for start, end in walls:
            for one, other in pairwise(corners.along(start, end)):
                self._join(one, other)

    def _join(self, one: Point, other: Point) -> None:
        if one != other:
            self.neighbours[one].add(other)
            self.neighbours[other].add(one)

    def _straight_on(self, before: Point, corner: Point) -> Point | None:
        ahead = (each for each in self.neighbours[corner] if _is_between(before, corner, each))
        return min(ahead, default=None)

    def straight_runs(self) -> list[list[Point]]:
        """Return each straight wall from end to end, with the corners at which others meet it."""
        runs = []
        taken: set[Segment] = set()
        for corner in sorted(self.neighbours):
            for neighbour in sorted(self.neighbours[corner]):
                if (corner, neighbour) in taken:
                    continue
                run = [corner, neighbour]
                while (ahead := self._straight_on(corner, run[-1])) and (
                    (run[-1], ahead) not in taken
                ):
                    run.append(ahead)
                taken.update(pairwise(run), pairwise(reversed(run)))
                runs.append(run)
        return runs

    def shrink_to_a_point(self, run: list[Point]) -> None:
        """Merge a wall's corners. All that met any of them meets the one, so nothing opens."""
        kept = max(run, key=lambda each: (each in self.doorposts, len(self.neighbours[each])))
        for corner in run:
            if corner != kept:
                self.merged_into[corner] = kept
                for neighbour in self.neighbours.pop(corner):
                    self.neighbours[neighbour].remove(corner)
                    self._join(kept, neighbour)

    def place_of(self, corner: Point) -> Point:
        """Return where a corner now is, after any merging."""
        while corner in self.merged_into:
            corner = self.merged_into[corner]
        return corner


def _length(run: list[Point]) -> float:
    return math.dist(run[0], run[-1])


def _long_segments(network: _WallNetwork) -> list[Segment]:
    while True:
        runs = network.straight_runs()
        short = sorted((run for run in runs if _length(run) < SHORTEST_SEGMENT), key=_length)
        if not short:
            return [(run[0], run[-1]) for run in runs]
        # A wall beside one that has shrunk may now be long enough, so it waits for the next pass.
        touched: set[Point] = set()
        for run in short:
            if touched.isdisjoint(run):
                network.shrink_to_a_point(run)
                touched.update(run)


def _polylines(segments: Iterable[Segment]) -> list[list[Point]]:
    """Join segments into polylines, no two of which have an end in common."""
    unused: dict[Point, list[Point]] = defaultdict(list)
    for start, end in segments:
        unused[start].append(end)
        unused[end].append(start)

    def walk(start: Point) -> list[Point]:
        line = [start]
        while unused[line[-1]]:
            ahead = unused[line[-1]].pop()
            unused[ahead].remove(line[-1])
            line.append(ahead)
        return line

    open_lines = [walk(corner) for corner in unused if len(unused[corner]) % 2]
    # Only loops are left. One that passes through the start of a line becomes part of that line.
    lines = [walk(line[0]) + line[1:] for line in open_lines]
    return lines + [walk(corner) for corner in unused if unused[corner]]


def walls_and_doors(deck: Deck) -> tuple[list[list[Point]], list[Door]]:
    """Return a deck's walls as polylines, and its doors with their ends exactly on those."""
    network = _WallNetwork(deck)
    lines = _polylines(_long_segments(network))
    doors = [
        door._replace(start=network.place_of(start), end=network.place_of(end))
        for door, (start, end) in zip(deck.doors, network.doorways, strict=True)
    ]
    return lines, doors
