"""This module draws streamlined hulls: the rocket, the lifting body and the winged craft."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Point, Tone, mirrored, steps
from shipyard.drawing.portrait.system_appearance import DrawnAs, role_of
from shipyard.drawing.portrait.system_placement import (
    WHOLE_SIDE,
    HullRail,
    fill_deck,
    fill_rails,
    fill_walls,
    mounts_for,
    on_walls,
    plate_sections,
    wall_width,
)
from shipyard.drawing.portrait.systems_to_draw import DrawnShip, without
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting
from shipyard.drawing.portrait.warship_and_liner import canopy
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.enums import WeaponKind
from shipyard.ships.installed_system import InstalledSystem

LENGTH = 1000
# Half a wing, from its root at the front to its root at the back.
FIGHTER_WINGS = (
    [(330, 40), (500, 92), (770, 300), (850, 300), (830, 100), (900, 40)],
    [(420, 40), (640, 110), (560, 300), (630, 300), (860, 120), (930, 40)],
    [(300, 40), (560, 110), (860, 290), (950, 290), (900, 130), (940, 40)],
)
GLIDER_WINGS = (
    [(200, 40), (600, 120), (860, 290), (940, 290), (965, 40)],
    [(260, 40), (520, 110), (720, 210), (860, 290), (950, 290), (930, 150), (970, 40)],
    [(330, 40), (880, 280), (960, 280), (960, 40)],
)


class _WingedStyle(NamedTuple):
    """These are the proportions of a winged craft's picture, which differ if it is armed."""

    wings: Sequence[Sequence[Point]]  # to choose from
    radius: float
    nose: float  # a share of the length
    sharpness: float
    flare: float  # towards the engines, as a share of the radius
    systems_start: float
    cockpit_start: float
    cockpit_length: float


FIGHTER = _WingedStyle(
    FIGHTER_WINGS,
    radius=60,
    nose=0.42,
    sharpness=0.95,
    flare=0.42,
    systems_start=370,
    cockpit_start=150,
    cockpit_length=200,
)
GLIDER = _WingedStyle(
    GLIDER_WINGS,
    radius=74,
    nose=0.26,
    sharpness=0.66,
    flare=0,
    systems_start=220,
    cockpit_start=92,
    cockpit_length=110,
)


def _ogive(share: float, nose: float, point: float) -> float:
    """Return a nose cone's radius, as a fraction of the hull's, at a fraction of the hull's length.

    It runs from 0 at the tip to 1 at `nose`. A `point` of 0.5 is blunt, and 1 is sharp.
    """
    return math.pow(1 - (1 - min(1, share / nose)) ** 2, point)


def _windscreen(
    pen: Pen, ship: DrawnShip, body: HullBody, left: float, top: float, bottom: float
) -> None:
    for part in ship.bridge:
        glass = HullBay(body, left, left + 72, top, bottom)
        pen.of(part).polygon(glass.patch(), Tone.GLASS)
        pen.of(part).lines((glass.across(x) for x in (0.33, 0.66)), Edge.BOLD)


def _bands(pen: Pen, ship: DrawnShip, rail: HullRail, parts: Sequence[InstalledSystem]) -> None:
    """Draw a rocket's systems in a row along its hull, with each tank as a full-height band."""
    top, bottom = WHOLE_SIDE
    widths = [wall_width(part) for part in parts]
    x = rail.left
    stretch = (rail.right - rail.left) / (sum(widths) or 1)
    for part, natural in zip(parts, widths, strict=True):
        own = pen.of(part)
        end = x + natural * stretch
        if role_of(part) == DrawnAs.TANK:
            own.polygon(rail.body.patch(x, end), Tone.TANK, Edge.FAINT)
        else:
            margin = (end - x) * 0.1
            bay = HullBay(rail.body, x + margin, end - margin, top, bottom)
            WALLS[role_of(part)].draw(own, bay, part, ship)
        x = end


def rocket(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a rocket, and return its length in the picture."""
    radius = 78 * ship.girth
    is_booster = bool(ship.stats.upper)
    nose = (0.26, 0.32, 0.2)[ship.nose]
    point = (0.75, 0.95, 0.62)[ship.nose]

    def section(share: float) -> Point:
        if is_booster:
            reach = radius * min(1, 0.8 + share * 3)
        else:
            reach = radius * _ogive(share, nose, point)
        return -reach, reach

    body = HullBody.curved(LENGTH, section)
    if is_booster:
        parts = ship.parts
        start = 80
    else:
        parts = without(ship.parts, ship.bridge)
        start = 215
    body.skin(pen, Tone.BRIGHT)
    _bands(pen, ship, HullRail(body, start, 880), on_walls(parts))
    plate_sections(pen, ship, body, smooth=True)
    for column, x in enumerate((880, 925)):
        for row, level in enumerate((-1, -0.5, 0, 0.5)):
            if (row + column) % 2:
                pen.polygon(body.patch(x, x + 45, level, level + 0.5), Tone.DARK, Edge.NONE)
    pen.lines((body.across(x) for x in (880, 970)), Edge.FINE)
    pen.polygon(body.patch(start - 22, start - 4), Tone.PAINT)
    if not is_booster:
        pen.polygon(body.patch(0, 44), Tone.PAINT)
        _windscreen(pen, ship, body, 100, -0.72, -0.25)
    body.finish(pen)
    if not ship.stats.stage:
        sweep = 60 * ship.rake
        fin = [(770, radius - 4), (930 + sweep, radius + 84), (1020 + sweep, radius + 84)]
        pen.on(Depth.FAR).polygon(mirrored([*fin, (985, radius - 4)]), Tone.PAINT, Edge.BOLD)
    rail = HullRail(body, start + 30, 770)
    fill_rails(pen, rail, rail, mounts_for(parts, ship.has_radiators))
    return _ends(pen, ship, body)


def _ends(pen: Pen, ship: DrawnShip, body: HullBody) -> float:
    engines(pen, ship, body)
    prow(pen.at(0, body.y(0, 0)), ship)
    spinal_mount(pen, ship, (0, body.y(0, 0)), 900)
    return LENGTH


def lifting_body(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a wingless lifting body, and return its length in the picture."""
    fat = ship.girth * (1 + 0.045 * min(8, ship.slots_of(DrawnAs.HOLD, DrawnAs.HANGAR)))
    crest = (0.52, 0.7, 0.4)[ship.nose]
    point = (0.85, 1, 0.66)[ship.nose]

    def section(share: float) -> Point:
        taper = max(0, share - crest) / (1 - crest)
        top = -104 * fat * (_ogive(share, crest, point) - 0.34 * taper**2)
        return top + 14, 14 + 44 * fat * (_ogive(share, 0.3, 0.7) - 0.2 * taper**3)

    body = HullBody.curved(LENGTH, section)
    bridge = ship.bridge
    parts = without(ship.parts, bridge)
    back = body.y(860, -1)
    sweep = 70 * ship.rake
    far = pen.on(Depth.FAR)
    fin = [(690, back + 20), (800, back - 24), (930 + sweep, back - 104), (990 + sweep, back - 104)]
    far.polygon([*fin, (965, back + 40)], Tone.HULL, Edge.BOLD)
    tip = [(891 + sweep * 0.7, back - 80), *fin[2:], (986 + sweep * 0.83, back - 80)]
    far.polygon(tip, Tone.PAINT)
    belly = body.y(900, 1)
    skeg = [(780, belly - 10), (940, belly + 38), (1000, belly + 38), (970, belly - 20)]
    far.polygon(skeg, Tone.PLATE, Edge.BOLD)
    body.skin(pen)
    plate_sections(pen, ship, body, smooth=True)
    pen.polygon(body.patch(30, LENGTH, -0.03, 0.05), Tone.PAINT, Edge.NONE)
    pen.polygon(body.patch(0, 46), Tone.DARK)
    fill_walls(pen, ship, HullRail(body, 215, 970), parts)
    if not ship.is_small:
        _windscreen(pen, ship, body, 115, -0.76, -0.25)
    body.finish(pen)
    if ship.is_small:
        for part in bridge:
            canopy(pen.of(part), body, 130, 170)
    mounts = mounts_for(parts, ship.has_radiators)
    fill_rails(pen, HullRail(body, 320, 720), HullRail(body, 220, 780), mounts)
    return _ends(pen, ship, body)


def _wing_edges(wing: Sequence[Point]) -> tuple[HullBody, HullBody]:
    """Return a wing's leading and trailing edges.

    They are turned on their sides, so that each gives an x for a distance from the ship's axis.
    """
    distances = [y for _, y in wing]
    tip = distances.index(max(distances))
    leading = HullBody([(y, x, x) for x, y in wing[: tip + 1]])
    trailing = HullBody([(y, x, x) for x, y in reversed(wing[tip + 1 :])])
    return leading, trailing


def _under_wings(
    pen: Pen, body: HullBody, wing: Sequence[Point], mounts: Sequence[HullFitting]
) -> None:
    """Draw a ship's fixed weapons in matching pairs on its wings, and any others by the nose."""
    edge, _ = _wing_edges(wing)
    tip = edge.right
    pairs = list[Sequence[HullFitting]]()
    odd = list[HullFitting]()
    for kind in WeaponKind:
        alike = [mount for mount in mounts if mount.fixed == kind]
        pairs += [alike[n : n + 2] for n in range(0, len(alike) - 1, 2)]
        if len(alike) % 2:
            odd.append(alike[-1])

    def hang(mount: HullFitting, x: float, y: float, size: float) -> None:
        flip = -1 if y > 0 else 1
        mount.draw(pen.of(mount.part).on(Depth.FAR).at(x, y + 14 * size * flip, size, flip))

    for pair, y in zip(pairs, steps(110, tip, len(pairs)), strict=True):
        for mount, side in zip(pair, (-1, 1), strict=True):
            size = mount.size * min(1.9, 6 / len(pairs))
            hang(mount, edge.y(y, 0) - 22 * size, y * side, size)
    for index, mount in enumerate(odd):
        x = 290 + 130 * (index // 2)
        side = 1 if index % 2 else -1
        hang(mount, x, body.y(x, side) + side * 12, min(1.6, mount.size * 1.7))


def winged(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a winged craft seen from above, and return its length in the picture."""
    armed = bool(ship.having(DrawnAs.BATTERY, DrawnAs.SPINAL))
    style = FIGHTER if armed else GLIDER
    radius = style.radius * ship.girth

    def section(share: float) -> Point:
        nose = _ogive(share, style.nose, style.sharpness)
        reach = radius * (nose + style.flare * min(1, max(0, share - 0.5) * 4))
        return -reach, reach

    body = HullBody.curved(LENGTH, section)
    wing = style.wings[ship.nose]
    bridge = ship.bridge
    parts = without(ship.parts, bridge)
    mounts = mounts_for(parts, ship.has_radiators)
    slung = [mount for mount in mounts if mount.fixed]
    _under_wings(pen, body, wing, slung)
    _wings(pen.on(Depth.BEHIND), wing, armed)
    body.skin(pen, Tone.BRIGHT)
    plate_sections(pen, ship, body, smooth=True)
    pen.polygon(body.patch(0, 52), Tone.DARK)
    fill_deck(pen, ship, HullRail(body, style.systems_start, 975), on_walls(parts), WHOLE_SIDE)
    body.finish(pen)
    for part in bridge:
        x = style.cockpit_start
        length = style.cockpit_length
        bubble = HullBody.curved(length, lambda share: _bubble(share, radius * 0.5))
        pen.of(part).at(x, 0).polygon(bubble.patch(0, length), Tone.GLASS, Edge.BOLD)
        pen.of(part).at(x, 0).lines(
            (bubble.across(length * share) for share in (0.3, 0.75)), Edge.BOLD
        )
    rail = HullRail(body, 420, 800)
    fill_rails(pen, rail, rail, [mount for mount in mounts if mount not in slung])
    return _ends(pen, ship, body)


def _bubble(share: float, radius: float) -> Point:
    if share >= 1:
        return 0, 0
    reach = radius * math.sin(math.pi * share**1.15) ** 0.6
    return -reach, reach


def _wings(pen: Pen, wing: Sequence[Point], tailed: bool) -> None:
    leading, trailing = _wing_edges(wing)
    tip = leading.right

    def point(y: float, chord: float) -> Point:
        """Return the point on a wing at `y`, a fraction `chord` of the way from front to back."""
        return leading.y(y, 0) + (trailing.y(y, 0) - leading.y(y, 0)) * chord, y

    spans = sorted({y for _, y in wing})
    for flip in (1, -1):
        side = pen.at(0, 0, flip=flip)
        if tailed:
            side.polygon([(850, 60), (985, 178), (1040, 178), (985, 60)], Tone.PLATE, Edge.BOLD)
        side.polygon(wing, Tone.HULL, Edge.NONE)
        stripe = [
            point(tip * 0.8, 0),
            point(tip * 0.88, 0),
            point(tip * 0.88, 1),
            point(tip * 0.8, 1),
        ]
        side.polygon(stripe, Tone.PAINT, Edge.NONE)
        front = [point(y, 0) for y in spans]
        shield = front + [(x + 22, y) for x, y in reversed(front)]
        side.polygon(shield, Tone.METAL if tailed else Tone.DARK, Edge.NONE)
        back = [point(y, 1) for y in spans]
        hinge = [(x - 26, y) for x, y in back]
        ribs = ([point(y, 0.12), point(y, 1)] for y in (tip * 0.45, tip * 0.63))
        side.lines([hinge, *ribs])
        side.polygon(wing, Tone.CLEAR, Edge.BOLD)
