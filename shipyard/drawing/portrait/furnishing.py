"""Finding room on a body for its systems."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from shipyard.drawing.portrait.body import Bay, Body, spread
from shipyard.drawing.portrait.mounts import Mount, mounts_of, radiators_of, standing
from shipyard.drawing.portrait.pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.roles import Role, having, role_of
from shipyard.drawing.portrait.subject import Subject, position, size_of
from shipyard.drawing.portrait.walls import WALLS
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.parts import Part

UPPER_DECK, LOWER_DECK, WHOLE_SIDE = (-0.68, -0.12), (0.14, 0.72), (-0.58, 0.58)
GAP = 0.07  # of a bay's width, at each end


class Rail(NamedTuple):
    """A stretch of a body that things may take."""

    body: Body
    left: float
    right: float

    def spans(self, parts: Sequence[Part], widths: Sequence[float]) -> list[tuple[float, float]]:
        """Each part is as near to its slot's place in the ship as the others let it be."""
        wanted = [self.left + (self.right - self.left) * position(part) for part in parts]
        return spread(wanted, widths, self.left, self.right)


def on_walls(parts: Iterable[Part]) -> list[Part]:
    walled = (part for part in parts if role_of(part) in WALLS)
    return [part for part in walled if not 0 < part.system.mounts <= standing(part)]


@lru_cache(maxsize=1024)
def wall_width(part: Part) -> float:
    return WALLS[role_of(part)].width * size_of(part)


def two_decks(parts: Sequence[Part]) -> tuple[list[Part], list[Part]]:
    """A system goes on the deck that it wants, unless that one is much the fuller."""
    upper, lower = list[Part](), list[Part]()
    for part in sorted(parts, key=lambda part: WALLS[role_of(part)].upper is None):
        excess = sum(map(wall_width, upper)) - sum(map(wall_width, lower))
        bias = {True: -330, False: 330, None: 0}[WALLS[role_of(part)].upper]
        (upper if excess + bias < 0 else lower).append(part)
    return sorted(upper, key=position), sorted(lower, key=position)


def fill_deck(
    pen: Pen, ship: Subject, rail: Rail, parts: Sequence[Part], levels: tuple[float, float]
) -> None:
    spans = rail.spans(parts, [wall_width(part) for part in parts])
    joins = [
        role_of(one) == role_of(other) == Role.TANK and math.isclose(first[1], second[0])
        for (one, first), (other, second) in pairwise(zip(parts, spans, strict=True))
    ]
    for part, (left, right), joined in zip(
        parts, spans, pairwise([False, *joins, False]), strict=False
    ):
        before, after = (0 if each else min(5, (right - left) * GAP) for each in joined)
        bay = Bay(rail.body, left + before, right - after, *levels, joined)
        WALLS[role_of(part)].draw(pen.of(part), bay, part, ship)


def fill_walls(pen: Pen, ship: Subject, rail: Rail, parts: Sequence[Part]) -> None:
    for deck, levels in zip(two_decks(on_walls(parts)), (UPPER_DECK, LOWER_DECK), strict=True):
        fill_deck(pen, ship, rail, deck, levels)


def mounts_for(parts: Sequence[Part], radiators: bool) -> list[Mount]:
    hot = having(parts, Role.REACTOR) if radiators else []
    found = [mount for part in parts for mount in mounts_of(part)]
    return found + [mount for reactor in hot for mount in radiators_of(reactor)]


def two_sides(mounts: Sequence[Mount]) -> tuple[list[Mount], list[Mount]]:
    top, bottom = list[Mount](), list[Mount]()
    for mount in sorted(mounts, key=lambda mount: mount.upper is None):
        upper = room_for(top) <= room_for(bottom) + 70 if mount.upper is None else mount.upper
        (top if upper else bottom).append(mount)
    return top, bottom


def room_for(mounts: Iterable[Mount]) -> float:
    return sum(mount.width * mount.size for mount in mounts)


def stand_on(pen: Pen, rail: Rail, mounts: Sequence[Mount], upper: bool) -> None:
    mounts = sorted(mounts, key=lambda mount: position(mount.part))
    spans = rail.spans([m.part for m in mounts], [m.width * m.size for m in mounts])
    for mount, (left, right) in zip(mounts, spans, strict=True):
        x, side = (left + right) / 2, -1 if upper else 1
        base = pen.of(mount.part).on(Depth.BEHIND)
        mount.draw(base.at(x, rail.body.y(x, side), (right - left) / mount.width, -side))


def fill_rails(pen: Pen, top: Rail, bottom: Rail, mounts: Sequence[Mount]) -> None:
    above, below = two_sides(mounts)
    stand_on(pen, top, above, upper=True)
    stand_on(pen, bottom, below, upper=False)


def plate(pen: Pen, rail: Rail, parts: Sequence[Part], smooth: bool = False) -> None:
    """One section's armor, as bands along the top and bottom, outermost first."""
    body, left, right = rail
    layers = having(parts, Role.ARMOR)
    thickness = min(0.17, 0.28 / max(1, len(layers)))
    for index, part in enumerate(layers):
        for side in (-1, 1):
            levels = (side * (1 - thickness * index), side * (1 - thickness * (index + 1)))
            tone = Tone.METAL if index == 0 and len(layers) > 1 else Tone.PLATE
            pen.of(part).polygon(body.patch(left, right, *levels), tone, Edge.FAINT)
            if not smooth:
                seams = steps(left, right, max(1, int((right - left) / 55)))
                pen.of(part).lines(body.across(x, *levels) for x in seams)
    for index, part in enumerate(having(parts, Role.ROCK)):
        _boulders(pen.of(part), rail, index)


def _boulders(pen: Pen, rail: Rail, layer: int) -> None:
    count = max(4, int((rail.right - rail.left) / 30))
    lumps = (8, 19, 16, 24, 23, 11, 15, 26, 18, 20, 9)
    for side in (-1, 1):
        crust = [
            (
                x,
                rail.body.y(x, side)
                + side * (lumps[(n + layer * 4 + side * 2) % len(lumps)] + 8 * layer),
            )
            for n, x in enumerate(steps(rail.left, rail.right, count))
        ]
        inside = rail.body.along(rail.left, rail.right, side * 0.9)
        pen.on(Depth.FAR if layer else Depth.BEHIND).polygon(crust + inside[::-1], Tone.ROCK)
        cracks = ([(x, y), (x + 9, rail.body.y(x + 9, side))] for x, y in crust[:-1])
        pen.on(Depth.FAR if layer else Depth.BEHIND).lines(cracks)


def plate_sections(pen: Pen, ship: Subject, body: Body, smooth: bool = False) -> None:
    """For a hull in one piece."""
    third = (body.right - body.left) / 3
    for index, section in enumerate(SECTIONS):
        rail = Rail(body, body.left + third * index, body.left + third * (index + 1))
        plate(pen, rail, [part for part in ship.parts if part.address.section == section], smooth)
