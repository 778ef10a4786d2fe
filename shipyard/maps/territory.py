"""The ground that each realm holds: the hexes nearer to its places than to any other."""

import math
from collections import defaultdict
from typing import NamedTuple

from shipyard.maps.cells import hex_at
from shipyard.maps.chart import HEX_WIDTH, Cells, Chart, Point

Hex = tuple[int, int]  # a column, and how many half hexes down
SIDES = ((1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1))
CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))  # thirds of a column, half hexes
MOST_ACROSS = 100  # hexes, where the map has none of its own
MANY = 1500  # settled hexes


class Territory(NamedTuple):
    name: str
    borders: list[list[Point]]  # closed loops, round its holes too
    heartland: list[Point]  # where its name might go, the best first


def territories(chart: Chart) -> list[Territory]:
    """By name."""
    if not any(place.allegiance or place.region for place in chart.place):
        return []
    xs, ys = zip(*(place.point for place in chart.place), strict=True)
    span = max(max(xs) - min(xs), max(ys) - min(ys)) or chart.cell
    on_hexes = chart.grid == Cells.HEXES and chart.count_hexes
    cell = chart.cell if on_hexes else span / min(MOST_ACROSS, 7 * math.sqrt(len(xs)))
    homes: dict[Hex, str] = {}
    for place in chart.place:
        column, row = hex_at(place.point, cell)
        homes.setdefault((column, 2 * row + (column % 2 == 0)), place.realm)
    held = defaultdict[str, set[Hex]](set)
    for spot, realm in _claims(homes, 1.1 if on_hexes or len(homes) > MANY else 4.1).items():
        held[realm].add(spot)

    def point(thirds: float, halves: float) -> Point:
        return thirds / 3 * HEX_WIDTH * cell, -halves / 2 * cell

    found = []
    for name in sorted(held.keys() - {""}):
        loops = [[point(*corner) for corner in loop] for loop in _borders(held[name])]
        heartland = [point(3 * column, down) for column, down in _heartland(held[name], homes)]
        found.append(Territory(name, loops if on_hexes else list(map(_smooth, loops)), heartland))
    return found


def _claims(homes: dict[Hex, str], reach: float) -> dict[Hex, str]:
    steps = [(a, b) for a in range(-5, 6) for b in range(-9, 10) if (a + b) % 2 == 0]
    claims: dict[Hex, str] = {}
    for gap, across, down in sorted((math.hypot(a * HEX_WIDTH, b / 2), a, b) for a, b in steps):
        if gap <= reach:
            for (column, row), realm in homes.items():
                claims.setdefault((column + across, row + down), realm)
    return claims


def _borders(hexes: set[Hex]) -> list[list[Hex]]:
    following: dict[Hex, Hex] = {}
    for column, row in sorted(hexes):
        for side, (across, down) in enumerate(SIDES):
            if (column + across, row + down) not in hexes:
                (x, y), (x2, y2) = CORNERS[side], CORNERS[(side + 1) % 6]
                following[3 * column + x, row + y] = 3 * column + x2, row + y2
    loops = []
    while following:
        loop = list(following.popitem())
        while loop[-1] in following:
            loop.append(following.pop(loop[-1]))
        loops.append(loop[:-1])
    return loops


def _heartland(hexes: set[Hex], homes: dict[Hex, str]) -> list[Hex]:
    column, row = (sum(values) / len(hexes) for values in zip(*hexes, strict=True))

    def drawbacks(spot: Hex) -> tuple[bool, int, float, Hex]:
        abroad = sum((spot[0] + a, spot[1] + b) not in hexes for a, b in SIDES)
        return spot in homes, abroad, math.hypot(spot[0] - column, (spot[1] - row) / 2), spot

    return sorted(hexes, key=drawbacks)[:40]


def _smooth(loop: list[Point]) -> list[Point]:
    for _ in range(4):
        threes = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
        loop = [((a + 2 * x + c) / 4, (b + 2 * y + d) / 4) for (a, b), (x, y), (c, d) in threes]
    return loop
