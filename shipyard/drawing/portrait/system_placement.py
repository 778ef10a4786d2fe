"""This module finds room for a ship's systems on the hull in its picture, and draws them there."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody, spread
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.system_appearance import DrawnAs, having, role_of
from shipyard.drawing.portrait.systems_to_draw import DrawnShip, in_sections, position, size_of
from shipyard.drawing.portrait.turrets_and_dishes import (
    HullFitting,
    mounts_of,
    protruding_weapons,
    radiators_of,
)
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem

# The top and bottom levels of a row of systems.
UPPER_DECK = (-0.68, -0.12)
LOWER_DECK = (0.14, 0.72)
WHOLE_SIDE = (-0.58, 0.58)
GAP = 0.07  # of a bay's width, at each end
DECK_BIAS = {True: -330, False: 330, None: 0}  # by whether a system wants the upper deck


class HullRail(NamedTuple):
    """This is a stretch of hull in a ship's picture, along which systems are drawn in a row."""

    body: HullBody
    left: float
    right: float

    def spans(
        self, parts: Sequence[InstalledSystem], widths: Sequence[float]
    ) -> list[tuple[float, float]]:
        """Lay out ship systems in a row along a drawn hull, and return each one's left and right x.

        Each goes as near as it can to where its slot lies between the ship's nose and tail.
        """
        wanted = [self.left + (self.right - self.left) * position(part) for part in parts]
        return spread(wanted, widths, self.left, self.right)


def on_walls(parts: Iterable[InstalledSystem]) -> list[InstalledSystem]:
    """Return the ship systems that are drawn on the side of a hull.

    A battery is left out if all of its weapons are drawn on the hull's top or bottom edge.
    """
    walled = (part for part in parts if role_of(part) in WALLS)
    return [part for part in walled if not 0 < part.system.mounts <= protruding_weapons(part)]


@lru_cache(maxsize=1024)
def wall_width(part: InstalledSystem) -> float:
    return WALLS[role_of(part)].width * size_of(part)


def two_decks(
    parts: Sequence[InstalledSystem],
) -> tuple[list[InstalledSystem], list[InstalledSystem]]:
    """Split a ship's systems between the upper and lower rows of its picture, and return both.

    Each goes in the row that is usual for its kind, unless that row is much the fuller.
    """
    upper, lower = list[InstalledSystem](), list[InstalledSystem]()
    for part in sorted(parts, key=lambda part: WALLS[role_of(part)].upper is None):
        excess = sum(map(wall_width, upper)) - sum(map(wall_width, lower))
        bias = DECK_BIAS[WALLS[role_of(part)].upper]
        if excess + bias < 0:
            upper.append(part)
        else:
            lower.append(part)
    return sorted(upper, key=position), sorted(lower, key=position)


def fill_deck(
    pen: Pen,
    ship: DrawnShip,
    rail: HullRail,
    parts: Sequence[InstalledSystem],
    levels: tuple[float, float],
) -> None:
    """Draw ship systems in a row along the side of a hull, between the two heights in `levels`."""
    spans = rail.spans(parts, [wall_width(part) for part in parts])
    top, bottom = levels

    def joins_next(index: int) -> bool:
        """Return whether a system and the next are tanks that touch, and so are drawn as one."""
        if not 0 <= index < len(parts) - 1:
            return False
        _, end = spans[index]
        start, _ = spans[index + 1]
        are_tanks = role_of(parts[index]) == role_of(parts[index + 1]) == DrawnAs.TANK
        return are_tanks and math.isclose(end, start)

    for index, part in enumerate(parts):
        left, right = spans[index]
        gap = min(5, (right - left) * GAP)
        joined_left, joined_right = joins_next(index - 1), joins_next(index)
        if not joined_left:
            left += gap
        if not joined_right:
            right -= gap
        bay = HullBay(rail.body, left, right, top, bottom, (joined_left, joined_right))
        WALLS[role_of(part)].draw(pen.of(part), bay, part, ship)


def fill_walls(pen: Pen, ship: DrawnShip, rail: HullRail, parts: Sequence[InstalledSystem]) -> None:
    """Draw the ship systems that show on the side of a hull, in an upper and a lower row."""
    for deck, levels in zip(two_decks(on_walls(parts)), (UPPER_DECK, LOWER_DECK), strict=True):
        fill_deck(pen, ship, rail, deck, levels)


def mounts_for(parts: Sequence[InstalledSystem], radiators: bool) -> list[HullFitting]:
    found = [mount for part in parts for mount in mounts_of(part)]
    if radiators:
        for reactor in having(parts, DrawnAs.REACTOR):
            found += radiators_of(reactor)
    return found


def two_sides(mounts: Sequence[HullFitting]) -> tuple[list[HullFitting], list[HullFitting]]:
    """Share turrets and other fittings between the hull's top and bottom, and return both lists."""
    top, bottom = list[HullFitting](), list[HullFitting]()
    for mount in sorted(mounts, key=lambda mount: mount.upper is None):
        upper = mount.upper
        if upper is None:
            upper = room_for(top) <= room_for(bottom) + 70
        if upper:
            top.append(mount)
        else:
            bottom.append(mount)
    return top, bottom


def room_for(mounts: Iterable[HullFitting]) -> float:
    """Return the length of hull that these fittings need."""
    return sum(mount.width * mount.size for mount in mounts)


def stand_on(pen: Pen, rail: HullRail, mounts: Sequence[HullFitting], upper: bool) -> None:
    """Draw fittings standing on the hull's top edge, or hanging from its bottom one."""
    mounts = sorted(mounts, key=lambda mount: position(mount.part))
    widths = [mount.width * mount.size for mount in mounts]
    spans = rail.spans([mount.part for mount in mounts], widths)
    for mount, (left, right) in zip(mounts, spans, strict=True):
        x = (left + right) / 2
        side = -1 if upper else 1
        base = pen.of(mount.part).on(Depth.BEHIND)
        mount.draw(base.at(x, rail.body.y(x, side), (right - left) / mount.width, -side))


def fill_rails(pen: Pen, top: HullRail, bottom: HullRail, mounts: Sequence[HullFitting]) -> None:
    """Draw turrets and other fittings along the hull's top and bottom edges."""
    above, below = two_sides(mounts)
    stand_on(pen, top, above, upper=True)
    stand_on(pen, bottom, below, upper=False)


def plate(pen: Pen, rail: HullRail, parts: Sequence[InstalledSystem], smooth: bool = False) -> None:
    """Draw one section's armor, as bands along the hull's top and bottom, outermost first."""
    body, left, right = rail
    layers = having(parts, DrawnAs.ARMOR)
    thickness = min(0.17, 0.28 / max(1, len(layers)))
    for index, part in enumerate(layers):
        for side in (-1, 1):
            outer = side * (1 - thickness * index)
            inner = side * (1 - thickness * (index + 1))
            tone = Tone.METAL if index == 0 and len(layers) > 1 else Tone.PLATE
            pen.of(part).polygon(body.patch(left, right, outer, inner), tone, Edge.FAINT)
            if not smooth:
                seams = steps(left, right, max(1, int((right - left) / 55)))
                pen.of(part).lines(body.across(x, outer, inner) for x in seams)
    for index, part in enumerate(having(parts, DrawnAs.ROCK)):
        _boulders(pen.of(part), rail, index)


def _boulders(pen: Pen, rail: HullRail, layer: int) -> None:
    count = max(4, int((rail.right - rail.left) / 30))
    lumps = (8, 19, 16, 24, 23, 11, 15, 26, 18, 20, 9)
    pen = pen.on(Depth.FAR if layer else Depth.BEHIND)
    for side in (-1, 1):
        crust = []
        for n, x in enumerate(steps(rail.left, rail.right, count)):
            lump = lumps[(n + layer * 4 + side * 2) % len(lumps)]
            crust.append((x, rail.body.y(x, side) + side * (lump + 8 * layer)))
        inside = rail.body.along(rail.left, rail.right, side * 0.9)
        pen.polygon(crust + inside[::-1], Tone.ROCK)
        cracks = ([(x, y), (x + 9, rail.body.y(x + 9, side))] for x, y in crust[:-1])
        pen.lines(cracks)


def plate_sections(pen: Pen, ship: DrawnShip, body: HullBody, smooth: bool = False) -> None:
    """Draw the front, central and rear armor on a one-piece hull, each along a third of it."""
    third = (body.right - body.left) / 3
    for index, section in enumerate(SECTIONS):
        rail = HullRail(body, body.left + third * index, body.left + third * (index + 1))
        plate(pen, rail, in_sections(ship.parts, section), smooth)
