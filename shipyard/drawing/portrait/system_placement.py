"""This module finds room for one section's systems on a drawn hull, and draws them there."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from shipyard.drawing.portrait.cutaway_cores import CORE_SIZE, draw_core
from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody, spread
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting, protruding_weapons
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.drawn_as import DrawnAs, having, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era, position, size_of
from shipyard.ships.enums import FRONT
from shipyard.ships.installed_system import InstalledSystem

Levels = tuple[float, float]  # of the top and the bottom of a row of systems
TWO_DECKS = ((-0.68, -0.14), (0.16, 0.7))
ONE_DECK = ((-0.52, 0.52),)
BOTH_FLANKS = ((-0.74, -0.36), (0.36, 0.74))  # seen from above
GAP = 0.07  # of a bay's width, at each end
DECK_BIAS = {True: -140, False: 140, None: 0}  # by whether a system wants the upper deck


class HullRail(NamedTuple):
    """This is a stretch of a drawn hull, along which one section's systems are set in a row."""

    body: HullBody
    left: float
    right: float

    def spans(
        self, parts: Sequence[InstalledSystem], widths: Sequence[float]
    ) -> list[tuple[float, float]]:
        """Lay out ship systems in a row along a drawn hull, and return each one's left and right x.

        Each goes as near as it can to where its slot lies in its section.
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
    """Split a section's systems between the upper and lower rows of its picture, and return both.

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
    pen: Pen, ship: DrawnShip, rail: HullRail, parts: Sequence[InstalledSystem], levels: Levels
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


def set_core(
    pen: Pen, ship: DrawnShip, rail: HullRail, cores: Sequence[InstalledSystem]
) -> HullRail:
    """Draw a section's core at its end nearest the ship's middle, and return the rest of it."""
    if not cores or ship.from_above:
        return rail
    body, left, right = rail
    is_front = cores[0].address.section == FRONT
    x = right - CORE_SIZE / 2 if is_front else left + CORE_SIZE / 2
    size = min(CORE_SIZE, body.height(x) * 0.6, (right - left) * 0.6)
    if is_front:
        x, rest = right - size / 2 - 3, HullRail(body, left, right - size - 6)
    else:
        x, rest = left + size / 2 + 3, HullRail(body, left + size + 6, right)
    draw_core(pen.at(x, body.y(x, 0), size / CORE_SIZE), ship, cores)
    return rest


def fill_walls(
    pen: Pen,
    ship: DrawnShip,
    rail: HullRail,
    parts: Sequence[InstalledSystem],
    decks: Sequence[Levels] = TWO_DECKS,
) -> None:
    """Draw those of a section's systems that show on the side of a hull, in one row or two.

    From above, the same row shows on each flank.
    """
    walled = on_walls(parts)
    if ship.from_above:
        for levels in BOTH_FLANKS:
            fill_deck(pen, ship, rail, walled, levels)
    elif len(decks) == 1:
        fill_deck(pen, ship, rail, walled, decks[0])
    else:
        for deck, levels in zip(two_decks(walled), decks, strict=True):
            fill_deck(pen, ship, rail, deck, levels)


def two_sides(mounts: Sequence[HullFitting]) -> tuple[list[HullFitting], list[HullFitting]]:
    """Share turrets and other fittings between the hull's top and bottom, and return both lists."""
    top, bottom = list[HullFitting](), list[HullFitting]()
    for mount in sorted(mounts, key=lambda mount: mount.upper is None):
        upper = mount.upper
        if upper is None:
            upper = room_for(top) <= room_for(bottom) + 40
        if upper:
            top.append(mount)
        else:
            bottom.append(mount)
    return top, bottom


def room_for(mounts: Iterable[HullFitting]) -> float:
    """Return the length of hull that these fittings need."""
    return sum(mount.width * mount.size for mount in mounts)


def in_a_row(
    rail: HullRail, mounts: Sequence[HullFitting]
) -> list[tuple[HullFitting, float, float]]:
    """Return each fitting with its x on a rail, and the size at which it fits there."""
    mounts = sorted(mounts, key=lambda mount: position(mount.part))
    widths = [mount.width * mount.size for mount in mounts]
    spans = rail.spans([mount.part for mount in mounts], widths)
    return [
        (mount, (left + right) / 2, (right - left) / mount.width)
        for mount, (left, right) in zip(mounts, spans, strict=True)
    ]


def stand_on(pen: Pen, rail: HullRail, mounts: Sequence[HullFitting], upper: bool) -> None:
    """Draw fittings standing on the hull's top edge, or hanging from its bottom one."""
    side = -1 if upper else 1
    for mount, x, size in in_a_row(rail, mounts):
        angle = rail.body.slope(x, side)
        if mount.fixed:  # it fires straight ahead, whatever it stands on
            angle = 0
        base = pen.of(mount.part).on(Depth.BEHIND)
        mount.draw(base.at(x, rail.body.y(x, side), size, -side, angle))


def set_on_deck(pen: Pen, rail: HullRail, mounts: Sequence[HullFitting], level: float = 0) -> None:
    """Draw fittings as they are seen from above, in a row along a deck."""
    from shipyard.drawing.portrait.fittings_from_above import draw_from_above

    for mount, x, size in in_a_row(rail, mounts):
        draw_from_above(pen.at(x, rail.body.y(x, level), size), mount)


def fill_flanks(pen: Pen, rail: HullRail, mounts: Sequence[HullFitting]) -> None:
    """Draw, from above, the fittings that reach out to each side instead of standing on deck."""
    paired = [mount for mount in mounts if mount.on_both_flanks]
    single = [mount for mount in mounts if not (mount.on_both_flanks or mount.on_deck)]
    stand_on(pen, rail, paired + single[::2], upper=True)
    stand_on(pen, rail, paired + single[1::2], upper=False)


def fill_rails(
    pen: Pen, ship: DrawnShip, top: HullRail, bottom: HullRail, mounts: Sequence[HullFitting]
) -> None:
    """Draw a section's turrets and other fittings along the hull's top and bottom edges."""
    if ship.from_above:
        set_on_deck(pen, top, [mount for mount in mounts if mount.on_deck])
        fill_flanks(pen, bottom, mounts)
        return
    above, below = two_sides(mounts)
    stand_on(pen, top, above, upper=True)
    stand_on(pen, bottom, below, upper=False)


def plate(pen: Pen, ship: DrawnShip, rail: HullRail, parts: Sequence[InstalledSystem]) -> None:
    """Draw one section's armor, as bands along the hull's top and bottom, outermost first."""
    body, left, right = rail
    layers = having(parts, DrawnAs.ARMOR)
    thickness = min(0.15, 0.26 / max(1, len(layers)))
    is_smooth = ship.stats.design.streamlined or ship.era == Era.GRAVITY
    seams = steps(left, right, max(1, int((right - left) / 55)))
    for index, part in enumerate(layers):
        outer = 1 - thickness * index
        bands = [(-outer, thickness - outer), (outer, outer - thickness)]
        tone = Tone.METAL if index == 0 and len(layers) > 1 else Tone.PLATE
        pen.of(part).polygons((body.patch(left, right, *band) for band in bands), tone, Edge.FAINT)
        if index == 0 and not is_smooth:
            pen.of(part).lines(body.across(x, *band) for x in seams for band in bands)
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
