"""This module finds the parts of a deck's hull that each room lies against."""

import math
from collections import defaultdict
from functools import lru_cache

from shipyard.decks.geometry import TINY, Segment, edges, extent, shared_sides
from shipyard.decks.plan import Deck, DeckShape

HULL = -1  # as the owner of a side


@lru_cache(maxsize=128)
def sides_on_the_hull(deck: Deck) -> dict[int, list[Segment]]:
    """Return the walls that are hull, by each room's place in the deck's list, in order along it.

    The flat ends of a deck are left out, since they are its stern or where a ring was cut.
    """
    hull = [
        (start, end)
        for start, end in edges(deck.hull)
        if deck.shape == DeckShape.ROUND or abs(start[0] - end[0]) > TINY
    ]
    heights = {round(y, 3) for _, y in deck.hull}
    sides = [(side, HULL) for side in hull]
    for index, room in enumerate(deck.rooms):
        for start, end in edges(room.outline):
            # Most walls run along the grid, and can be passed over without measuring them.
            is_level, is_upright = start[1] == end[1], start[0] == end[0]
            if (is_level and round(start[1], 3) in heights) or not (is_level or is_upright):
                sides.append(((start, end), index))
    left, top, right, bottom = extent(deck.hull)

    def bearing(side: Segment) -> float:
        (x0, y0), (x1, y1) = side
        return math.atan2(x0 + x1 - left - right, top + bottom - y0 - y1) % math.tau

    found = defaultdict(list)
    for (owner, index), shared in shared_sides(sides).items():
        if owner == HULL != index:
            ends = ((each.line.point(each.start), each.line.point(each.end)) for each in shared)
            found[index] = sorted(ends, key=bearing)
    return dict(found)
