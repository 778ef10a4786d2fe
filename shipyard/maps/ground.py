"""Painted cells. To the rules and on the screen, each stretch of them is a zone."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shipyard.maps.cells import Corner, Grid
from shipyard.maps.chart import Cell, Cells, Chart, Patch, Point, Zone
from shipyard.model import words

LONGEST_STROKE = 1000  # points, between two places of the pointer


class Painted(Zone):
    """Its points go round each of its loops in turn, and back the way that they came."""

    loops: tuple[tuple[Point, ...], ...] = ()


class Brush(NamedTuple):
    """With neither a terrain nor a weather, it rubs out both."""

    terrain: str = "forest"
    weather: str = ""
    reach: int = 1  # cells from its middle


def zones_of(chart: Chart) -> tuple[Zone, ...]:
    """From the bottom up. The zones that were drawn lie over the paint."""
    grid = Grid.of(chart)
    return (*(zone for patch in chart.painted for zone in _zones(patch, grid)), *chart.zone)


def with_paint(chart: Chart, cells: Collection[Cell], brush: Brush) -> Chart:
    """A terrain covers other terrain, and a weather other weather."""
    terrain, weather, _ = brush
    patches = {(each.terrain, each.weather): set(each.cells) for each in chart.painted}
    for (old_terrain, old_weather), held in patches.items():
        if (terrain and old_terrain) or (weather and old_weather) or not (terrain or weather):
            held.difference_update(cells)
    if terrain or weather:
        patches.setdefault((terrain, weather), set()).update(cells)
    painted = [
        Patch(terrain=key[0], weather=key[1], cells=tuple(sorted(held)))
        for key, held in sorted(patches.items(), key=lambda item: not item[0][0])
        if held
    ]
    return chart.edit(painted=painted, grid=Cells.HEXES if chart.grid == Cells.NONE else chart.grid)


def stroke(chart: Chart, start: Point, end: Point, reach: int) -> set[Cell]:
    """The cells under a brush that is drawn from one point to another."""
    grid = Grid.of(chart)
    steps = min(LONGEST_STROKE, math.ceil(math.dist(start, end) / grid.size * 3)) or 1
    (x, y), (x2, y2) = start, end
    line = ((x + (x2 - x) * n / steps, y + (y2 - y) * n / steps) for n in range(steps + 1))
    return {near for cell in set(map(grid.cell_at, line)) for near in grid.around(cell, reach)}


@lru_cache(maxsize=64)
def _zones(patch: Patch, grid: Grid) -> tuple[Zone, ...]:
    name, found = words(patch.terrain or patch.weather), []
    for stretch in _stretches(patch.cells, grid):
        loops = tuple(tuple(map(grid.point, loop)) for loop in _loops(stretch, grid))
        points = [*loops[0]]
        for hole in loops[1:]:
            points += [loops[0][0], *hole, hole[0]]
        # An outline may have more corners than a file's zone is allowed.
        found.append(
            Painted.model_construct(
                name=name,
                terrain=patch.terrain,
                weather=patch.weather,
                points=tuple(points),
                loops=loops,
            )
        )
    return tuple(found)


def _stretches(cells: Iterable[Cell], grid: Grid) -> Iterator[list[Cell]]:
    left = dict.fromkeys(cells)
    while left:
        stretch = [left.popitem()[0]]
        for cell in stretch:
            for other in (each for each in grid.neighbours(cell) if each in left):
                del left[other]
                stretch.append(other)
        yield stretch


def _loops(cells: Iterable[Cell], grid: Grid) -> Iterator[list[Corner]]:
    """The outer one first."""
    sides = {side for c in map(grid.corners, cells) for side in pairwise([*c, c[0]])}
    onward: dict[Corner, list[Corner]] = {}
    for start, end in sorted(side for side in sides if side[::-1] not in sides):
        onward.setdefault(start, []).append(end)
    for start in onward:
        while onward[start]:
            loop = [start]
            while (corner := onward[loop[-1]].pop()) != start:
                loop.append(corner)
            yield _without_straights(loop)


def _without_straights(loop: list[Corner]) -> list[Corner]:
    turns = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
    return [b for a, b, c in turns if (a[0] + c[0], a[1] + c[1]) != (2 * b[0], 2 * b[1])]
