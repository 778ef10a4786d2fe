"""This module finds the parts of a deck's hull that a room lies against."""

import math
from functools import lru_cache

from shipyard.decks.geometry import TINY, Segment, edges, extent, shared_sides
from shipyard.decks.plan import Deck, DeckShape

NEAR = 1e-3


@lru_cache(maxsize=128)
def _hull_sides(deck: Deck) -> list[tuple[Segment, float, float]]:
    """Return the hull's sides clockwise from the top, each with the x and y of its middle."""
    left, top, right, bottom = extent(deck.hull)
    sides = [
        (((x0, y0), (x1, y1)), (x0 + x1) / 2, (y0 + y1) / 2)
        for (x0, y0), (x1, y1) in edges(deck.hull)
        if deck.shape == DeckShape.ROUND or abs(x0 - x1) > TINY
    ]
    x, y = (left + right) / 2, (top + bottom) / 2
    return sorted(sides, key=lambda side: math.atan2(side[1] - x, y - side[2]) % math.tau)


def sides_on_the_hull(deck: Deck, index: int) -> list[Segment]:
    """Return the sides of the hull that one of a deck's rooms has as walls, in order along it.

    The flat ends of a deck are left out, since they are its stern or where a ring was cut.
    """
    outline = deck.rooms[index].outline
    left, top, right, bottom = extent(outline)
    left, top, right, bottom = left - NEAR, top - NEAR, right + NEAR, bottom + NEAR
    near = [side for side, x, y in _hull_sides(deck) if left < x < right and top < y < bottom]
    if not near:
        return []
    own = len(near)
    shared = shared_sides(
        [*zip(near, range(own), strict=True), *((e, own) for e in edges(outline))]
    )
    parts = (part for number in range(own) for part in shared.get((number, own), ()))
    return [(part.line.point(part.start), part.line.point(part.end)) for part in parts]
