"""This module cuts a deck into the fewest tiles that fit on paper at one inch to the yard."""

import math
from itertools import product
from typing import NamedTuple

from shipyard.decks.geometry import TINY, Outline, edges, extent

# In inches, and so in yards. These leave a margin on both A4 and Letter.
LONG_SIDE, SHORT_SIDE = 10, 7
OUTER_WALL = 0.3  # yards outside the hull's outline


class Tile(NamedTuple):
    """This is one page's part of a deck. Its column and row are counted from 0."""

    column: int
    row: int

    @property
    def label(self) -> str:
        """This is its row's letter and its column's number, such as 'B3'."""
        laps, letter = divmod(self.row, 26)
        return f"{chr(ord('A') + letter) * (laps + 1)}{self.column + 1}"


class Tiling(NamedTuple):
    """This is a grid of tiles on a deck's whole yards, with those of them that hold any hull."""

    left: int
    top: int
    width: int  # of one tile
    height: int
    tiles: list[Tile]  # in reading order

    def corner_of(self, tile: Tile) -> tuple[int, int]:
        return self.left + tile.column * self.width, self.top + tile.row * self.height


def _rows_covered(hull: Outline, margin: float) -> dict[int, tuple[int, int]]:
    """Return the first and last row of yards that a hull and a margin cover, in each column."""
    heights: dict[int, list[float]] = {}
    for (x0, y0), (x1, y1) in map(sorted, edges(hull)):
        for column in range(math.floor(x0 - margin), math.floor(x1 + margin) + 1):
            ends = [y0, y1]
            if x1 > x0:
                sides = max(x0, column - margin), min(x1, column + 1 + margin)
                ends = [y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in sides]
            heights.setdefault(column, []).extend(ends)
    return {
        column: (math.floor(min(ys) - margin), math.floor(max(ys) + margin))
        for column, ys in heights.items()
    }


def _cut(rows: dict[int, tuple[int, int]], grid: Tiling) -> Tiling:
    places = {
        (row, (column - grid.left) // grid.width)
        for column, (first, last) in rows.items()
        for row in range((first - grid.top) // grid.height, (last - grid.top) // grid.height + 1)
    }
    return grid._replace(tiles=[Tile(column, row) for row, column in sorted(places)])


def tiling_of(hull: Outline) -> Tiling:
    """Return the fewest tiles that cover a hull and, of those, the ones most evenly around it."""
    rows = _rows_covered(hull, OUTER_WALL)
    first_column, first_row = min(rows), min(first for first, _ in rows.values())
    left, top, right, bottom = extent(hull)

    def cost(tiling: Tiling) -> tuple[int, float]:
        last = Tile(max(tile.column for tile in tiling.tiles) + 1, tiling.tiles[-1].row + 1)
        end_x, end_y = tiling.corner_of(last)
        uneven = abs(tiling.left + end_x - left - right) + abs(tiling.top + end_y - top - bottom)
        return len(tiling.tiles), uneven

    tilings = (
        _cut(rows, Tiling(first_column - across, first_row - down, width, height, []))
        for width, height in ((LONG_SIDE, SHORT_SIDE), (SHORT_SIDE, LONG_SIDE))
        for across, down in product(range(width), range(height))
    )
    # A page is not worth printing for a sliver of the outer wall alone.
    return _cut(_rows_covered(hull, -TINY), min(tilings, key=cost))
