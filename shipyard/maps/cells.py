"""The hexes and squares of a map's grid."""

import math
from collections.abc import Sequence

from shipyard.maps.chart import HEX_WIDTH, Point


def hex_centre(column: int, row: int, cell: float = 1) -> Point:
    """Rows count down the map, and even columns sit half a hex lower."""
    return round(column * HEX_WIDTH * cell, 6), -(row + 0.5 * (column % 2 == 0)) * cell


def hex_at(point: Sequence[float], cell: float = 1) -> tuple[int, int]:
    first = math.floor(point[0] / cell / HEX_WIDTH)
    options = ((c, round(-point[1] / cell - 0.5 * (c % 2 == 0))) for c in (first, first + 1))
    return min(
        options, key=lambda option: math.dist(point[:2], hex_centre(option[0], option[1], cell))
    )
