"""This module moves and scales decks, so that each lies on a sheet that starts at 0, 0."""

import math
from collections.abc import Sequence
from dataclasses import replace

from shipyard.decks.geometry import Outline, Point, extent
from shipyard.decks.plan import Deck, Door

MARGIN = 2


def moved(deck: Deck, right: float, down: float, times: int = 1) -> Deck:
    """Return a deck that has been moved, and then enlarged from the origin."""

    def point(each: Point) -> Point:
        return (each[0] + right) * times, (each[1] + down) * times

    def outline(points: Outline) -> Outline:
        return tuple([((x + right) * times, (y + down) * times) for x, y in points])

    return replace(
        deck,
        hull=outline(deck.hull),
        rooms=tuple(room._replace(outline=outline(room.outline)) for room in deck.rooms),
        doors=tuple(
            Door(point(start), point(end), kind, rooms) for start, end, kind, rooms in deck.doors
        ),
        plating=tuple(
            each._replace(lines=tuple(map(outline, each.lines)), thickness=each.thickness * times)
            for each in deck.plating
        ),
        outside=tuple(part._replace(outline=outline(part.outline)) for part in deck.outside),
        bulkheads=tuple((x + right) * times for x in deck.bulkheads),
        unit=deck.unit * times,
    )


def on_sheets(decks: Sequence[Deck], spine: int, times: int = 1) -> list[Deck]:
    """Put decks on sheets of one size, so that they lie over each other as they do in the ship."""
    points = [point for deck in decks for point in deck.hull]
    points += [point for deck in decks for part in deck.outside for point in part.outline]
    left, top, right, bottom = extent(points)
    across = MARGIN - math.floor(left)
    # The spine's walls, and not its middle, lie on the grid.
    down = MARGIN + math.ceil(-top - spine / 2) + spine / 2
    width, height = math.ceil(right + across) + MARGIN, math.ceil(bottom + down) + MARGIN
    size = width * times, height * times
    return [replace(moved(deck, across, down, times), size=size) for deck in decks]
