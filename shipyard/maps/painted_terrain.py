"""This module paints terrain and weather on a map's cells, and turns the paint into zones.

The rules and the screen both treat each unbroken stretch of paint as a zone.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shipyard.maps.grid import CellGrid
from shipyard.maps.map_model import Cell, Chart, GridKind, PaintPatch, Point, Zone
from shipyard.travel.rule_tables import terrain_name

LONGEST_STROKE = 1000  # points, between two places of the pointer
WINDING = ("river", "road")  # which are painted one cell wide, and drawn as a line
WIDEST_COURSE = 3.2  # neighbours to a cell, on average; a wider river is drawn as an area


class PaintedZone(Zone):
    """A PaintedZone is a connected area of map cells painted with one terrain or weather.

    It may have holes, so its points go round each outline in turn and back the way that they came.
    """

    loops: tuple[tuple[Point, ...], ...] = ()
    # For a narrow river or road, each cell's middle and then those of the cells that it runs on to.
    course: tuple[tuple[Point, ...], ...] = ()


class Brush(NamedTuple):
    """A Brush is the terrain or weather to paint, and how wide. With neither, it rubs out both."""

    terrain: str = "forest"
    weather: str = ""
    reach: int = 1  # cells from its middle


def zones_of(chart: Chart) -> tuple[Zone, ...]:
    """Return all of a map's zones from the bottom up. Those that were drawn lie over the paint."""
    grid = CellGrid.of(chart)
    return (*(zone for patch in chart.painted for zone in _zones(patch, grid)), *chart.zone)


def with_paint(chart: Chart, cells: Collection[Cell], brush: Brush) -> Chart:
    """Return the map with these cells painted in the brush's terrain or weather, or erased.

    New terrain replaces only old terrain, and new weather only old weather.
    """
    rubs_out = not (brush.terrain or brush.weather)
    patches = {(each.terrain, each.weather): set(each.cells) for each in chart.painted}
    for (terrain, weather), held in patches.items():
        if rubs_out or (brush.terrain and terrain) or (brush.weather and weather):
            held.difference_update(cells)
    if not rubs_out:
        patches.setdefault((brush.terrain, brush.weather), set()).update(cells)
    painted = [
        PaintPatch(terrain=terrain, weather=weather, cells=tuple(sorted(held)))
        for (terrain, weather), held in patches.items()
        if held
    ]
    # Weather lies over terrain, and the feathered edge of an area under a river or a road.
    painted.sort(key=lambda patch: (not patch.terrain, patch.terrain in WINDING))
    return chart.edit(
        painted=painted, grid=GridKind.HEXES if chart.grid == GridKind.NONE else chart.grid
    )


def stroke(chart: Chart, start: Point, end: Point, reach: int) -> set[Cell]:
    """Return the cells under a brush that is drawn from one point to another."""
    grid = CellGrid.of(chart)
    steps = min(LONGEST_STROKE, math.ceil(math.dist(start, end) / grid.size * 3)) or 1
    x, y = start
    x2, y2 = end
    line = ((x + (x2 - x) * n / steps, y + (y2 - y) * n / steps) for n in range(steps + 1))
    crossed = list(dict.fromkeys(map(grid.cell_at, line)))
    for last, cell in pairwise(tuple(crossed)):
        if grid.has_squares and cell not in grid.neighbours(last):
            crossed.append((cell[0], last[1]))  # or a route could slip between their corners
    cells: set[Cell] = set()
    for cell in crossed:
        cells |= grid.around(cell, reach)
    return cells


@lru_cache(maxsize=64)
def _zones(patch: PaintPatch, grid: CellGrid) -> tuple[Zone, ...]:
    name = terrain_name(patch.terrain or patch.weather)
    found = []
    for stretch in _stretches(patch.cells, grid):
        loops = tuple(map(tuple, grid.outlines(stretch)))
        points = [*loops[0]]
        for hole in loops[1:]:
            points += [loops[0][0], *hole, hole[0]]
        # An outline may have more corners than a file's zone is allowed.
        found.append(
            PaintedZone.model_construct(
                name=name,
                terrain=patch.terrain,
                weather=patch.weather,
                points=tuple(points),
                loops=loops,
                course=_course(stretch, grid) if patch.terrain in WINDING else (),
            )
        )
    return tuple(found)


def _course(cells: list[Cell], grid: CellGrid) -> tuple[tuple[Point, ...], ...]:
    """Return the line of a river or road through its cells, or nothing if it is too wide."""
    held = set(cells)
    beside = {cell: sorted(held.intersection(grid.neighbours(cell))) for cell in sorted(cells)}
    if len(cells) < 2 or sum(map(len, beside.values())) > WIDEST_COURSE * len(cells):
        return ()
    joined: dict[Cell, set[Cell]] = {cell: set() for cell in beside}
    for cell, others in beside.items():
        for other in others:
            near = {cell, *joined[cell]}
            near.update(*(joined[each] for each in joined[cell]))
            if other not in near and near.isdisjoint(joined[other]):  # or a bend would be a knot
                joined[cell].add(other)
                joined[other].add(cell)
    _bend_through_spurs(joined, beside)
    return tuple(tuple(map(grid.centre, (cell, *sorted(joined[cell])))) for cell in joined)


def _bend_through_spurs(joined: dict[Cell, set[Cell]], beside: dict[Cell, list[Cell]]) -> None:
    """Where a course passes a cell that touches it twice, lead it through, and leave no stub."""
    for spur, links in joined.items():
        if len(links) != 1:
            continue
        [fork] = links
        onward = joined[fork].intersection(beside[spur])
        if onward and len(joined[fork]) > 2:
            other = min(onward)
            joined[fork].remove(other)
            joined[other].remove(fork)
            joined[other].add(spur)
            links.add(other)


def _stretches(cells: Iterable[Cell], grid: CellGrid) -> Iterator[list[Cell]]:
    """Split a set of map cells into connected areas, and yield the list of cells in each."""
    left = dict.fromkeys(cells)
    while left:
        stretch = [left.popitem()[0]]
        for cell in stretch:
            for other in grid.neighbours(cell):
                if other in left:
                    del left[other]
                    stretch.append(other)
        yield stretch
