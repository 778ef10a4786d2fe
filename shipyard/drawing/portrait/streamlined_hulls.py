"""This module draws streamlined hulls: the rocket, the lifting body and the winged craft."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody, ogive
from shipyard.drawing.portrait.one_piece_hull import (
    LENGTH,
    HullLayout,
    both_ends,
    bubble,
    canopy,
    fit_out,
    fittings,
    skin_and_armor,
    stripe,
    windows_and_cores,
    windscreen,
)
from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Point,
    Shape,
    Tone,
    bowed,
    mirrored,
    steps,
)
from shipyard.drawing.portrait.system_placement import (
    ONE_DECK,
    HullRail,
    fill_flanks,
    on_walls,
    set_core,
    set_on_deck,
    wall_width,
)
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting, mounts_for
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem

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


# From TL11 a wing need not be made for air alone.
LATE_WINGS = (
    [
        (130, 20),
        (330, 96),
        (520, 150),
        (680, 214),
        (900, 300),
        (1010, 300),
        (860, 190),
        (850, 110),
        (950, 40),
    ],
    [(300, 40), (560, 120), (600, 190), (420, 300), (500, 300), (800, 200), (900, 120), (960, 40)],
    [(170, 24), (620, 280), (700, 280), (760, 170), (930, 170), (975, 40)],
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
    systems_start=290,
    cockpit_start=115,
    cockpit_length=165,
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


def _bands(pen: Pen, ship: DrawnShip, rail: HullRail, parts: Sequence[InstalledSystem]) -> None:
    """Draw a rocket's systems in a row along its hull, with each tank as a band right round it."""
    widths = [wall_width(part) for part in parts]
    x = rail.left
    stretch = min(1.3, (rail.right - rail.left) / (sum(widths) or 1))
    for part, natural in zip(parts, widths, strict=True):
        own = pen.of(part)
        end = x + natural * stretch
        if role_of(part) == DrawnAs.TANK:
            own.polygon(rail.body.patch(x, end, -0.85, 0.85), Tone.BRIGHT, Edge.FAINT)
            own.polygon(rail.body.patch(x, end, -0.1, 0.1), Tone.PAINT, Edge.NONE)
        else:
            margin = (end - x) * 0.1
            bay = HullBay(rail.body, x + margin, end - margin, -0.42, 0.42)
            WALLS[role_of(part)].draw(own, bay, part, ship)
        x = end


def _rocket_fins(pen: Pen, ship: DrawnShip, radius: float) -> None:
    sweep = 60 * ship.rake
    if ship.era <= Era.ROCKET:
        fin = [(770, radius - 4), (930 + sweep, radius + 84), (1020 + sweep, radius + 84)]
    else:
        tip = (1080 + sweep, radius + 84)
        fin = bowed((690, radius - 8), tip, 44) + bowed(tip, (950, radius - 20), -22)
    pen.on(Depth.FAR).polygon(mirrored([*fin, (985, radius - 30)]), Tone.PAINT, Edge.BOLD)


def rocket(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a rocket, and return its length in the picture."""
    radius = 78 * ship.girth
    is_booster = bool(ship.stats.upper)
    nose = (0.26, 0.32, 0.2)[ship.nose]
    point = (0.75, 0.95, 0.62)[ship.nose]
    tuck = 0 if ship.era <= Era.ROCKET else 1.3

    def section(share: float) -> Point:
        if is_booster:
            reach = radius * min(1, 0.8 + share * 3)
        else:
            reach = radius * (ogive(share, nose, point) - tuck * max(0, share - 0.6) ** 2)
        return -reach, reach

    body = HullBody.curved(LENGTH, section)
    start = 80 if is_booster else 200
    layout = HullLayout(body, start, 905, (start + 240, 680), has_ring=ship.spins)
    parts = ship.parts if is_booster else ship.without_cockpit
    skin_and_armor(pen, ship, layout)
    for name, rail in zip(SECTIONS, layout.rails(), strict=True):
        rest = set_core(pen, ship, rail, in_sections(ship.cores, name))
        _bands(pen, ship, rest, on_walls(in_sections(parts, name)))
    if ship.era <= Era.ROCKET:
        squares = [(910, -1), (945, -0.5), (910, 0), (945, 0.5)]
        checks = (body.patch(x, x + 35, level, level + 0.5) for x, level in squares)
        pen.polygons(checks, Tone.DARK, Edge.NONE)
    else:
        pen.polygon(body.patch(930, 946), Tone.GLOW if ship.era == Era.GRAVITY else Tone.DARK)
    pen.lines((body.across(x) for x in (910, 980)), Edge.FINE)
    pen.polygon(body.patch(start - 22, start - 4), Tone.PAINT)
    if not is_booster:
        pen.polygon(body.patch(0, 44), Tone.PAINT)
        windscreen(pen, ship, body, 92)
    body.finish(pen)
    if not ship.stats.stage:
        _rocket_fins(pen, ship, radius)
    rails = layout.rails(end=860)
    fittings(pen, ship, layout, mounts_for(ship, parts), rails, rails)
    both_ends(pen, ship, layout)
    return LENGTH


def _tail_fins(pen: Pen, ship: DrawnShip, body: HullBody) -> None:
    sweep = 70 * ship.rake
    far = pen.on(Depth.FAR)
    for flip in (1, -1) if ship.from_above else (1,):
        side = far.at(0, 0, flip=flip)
        back = body.y(860, -1)
        fin = [(720, back + 20), (830, back - 24), (940 + sweep, back - 104)]
        fin.append((995 + sweep, back - 104))
        side.polygon([*fin, (965, back + 40)], Tone.HULL, Edge.BOLD)
        tip = [(907 + sweep * 0.7, back - 80), *fin[2:], (990 + sweep * 0.83, back - 80)]
        side.polygon(tip, Tone.PAINT)
    if not ship.from_above:
        belly = body.y(900, 1)
        skeg = [(780, belly - 10), (940, belly + 38), (1000, belly + 38), (970, belly - 20)]
        far.polygon(skeg, Tone.PLATE, Edge.BOLD)


def lifting_body(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a wingless lifting body, and return its length in the picture."""
    fat = ship.girth * (1 + 0.045 * min(8, ship.slots_of(DrawnAs.HOLD, DrawnAs.HANGAR)))
    crest = (0.52, 0.7, 0.4)[ship.nose]
    point = (0.85, 1, 0.66)[ship.nose]

    def section(share: float) -> Point:
        if ship.from_above:
            reach = 170 * fat * (ogive(share, 0.85, point * 0.8) - 9 * max(0, share - 0.85) ** 2)
            return -reach, reach
        taper = max(0, share - crest) / (1 - crest)
        top = -104 * fat * (ogive(share, crest, point) - 0.34 * taper**2)
        return top, 48 * fat * (ogive(share, 0.3, 0.7) - 0.2 * taper**3)

    body = HullBody.curved(LENGTH, section)
    layout = HullLayout(body, 200, 970, (440, 710), has_ring=ship.spins)
    _tail_fins(pen, ship, body)
    skin_and_armor(pen, ship, layout)
    stripe(pen, ship, body, 30, LENGTH)
    pen.polygon(body.patch(0, 46), Tone.DARK)
    if not ship.is_small:
        windscreen(pen, ship, body, 115)
    fit_out(pen, ship, layout, layout.rails(290, 850), layout.rails(170, 850))
    if ship.is_small:
        canopy(pen, ship, body, 120, 170)
    return LENGTH


def _wing_edges(wing: Sequence[Point]) -> tuple[HullBody, HullBody]:
    """Return a wing's leading and trailing edges.

    They are turned on their sides, so that each gives an x for a distance from the ship's axis.
    """
    distances = [y for _, y in wing]
    tip = distances.index(max(distances))
    leading = HullBody([(y, x, x) for x, y in wing[: tip + 1]])
    trailing = HullBody([(y, x, x) for x, y in reversed(wing[tip + 1 :])])
    return leading, trailing


def _guns_on_wings(
    pen: Pen, rail: HullRail, wing: Sequence[Point], guns: Sequence[HullFitting]
) -> list[HullFitting]:
    """Draw a section's fixed weapons in pairs on its part of the wings, and return any others."""
    leading, trailing = _wing_edges(wing)
    room = [
        y
        for y in steps(125, leading.right - 10, 12)
        if leading.y(y, 0) < rail.right and trailing.y(y, 0) > rail.left + 70
    ]
    pairs = min(len(guns) // 2, len(room))
    size = min(1.5, len(room) * 0.5 / max(1, pairs))
    for pair, place in enumerate(steps(0, len(room), pairs)):
        y = room[int(place)]
        x = max(leading.y(y, 0), rail.left + 20)
        for gun, side in zip(guns[2 * pair : 2 * pair + 2], (-1, 1), strict=True):
            own = size * gun.size
            gun.draw(pen.of(gun.part).on(Depth.BEHIND).at(x, side * (y - 14 * own), own, -side))
    return list(guns[2 * pairs :])


def _radiators_on_wings(pen: Pen, wing: Sequence[Point]) -> None:
    leading, trailing = _wing_edges(wing)
    pipes = [
        [(leading.y(y, 0) + 40, y), (trailing.y(y, 0) - 34, y)]
        for y in steps(104, leading.right * 0.76, 8)
    ]
    panel = [front for front, _ in pipes] + [back for _, back in reversed(pipes)]
    for flip in (1, -1):
        side = pen.on(Depth.BEHIND).at(0, 0, flip=flip)
        side.polygon(panel, Tone.HEAT)
        side.lines(pipes)


def winged(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a winged craft, which is always seen from above, and return its length."""
    armed = bool(ship.having(DrawnAs.BATTERY, DrawnAs.SPINAL))
    style = FIGHTER if armed and ship.slots_of(DrawnAs.HOLD, DrawnAs.CABINS) < 6 else GLIDER
    radius = style.radius * ship.girth

    def section(share: float) -> Point:
        nose = ogive(share, style.nose, style.sharpness)
        reach = radius * (nose + style.flare * min(1, max(0, share - 0.5) * 4))
        return -reach, reach

    body = HullBody.curved(LENGTH, section)
    is_late = ship.era == Era.GRAVITY
    wing = tuple((LATE_WINGS if is_late else style.wings)[ship.nose])
    layout = HullLayout(
        body,
        style.systems_start,
        975,
        (470, 720),
        ONE_DECK,
        has_ring=ship.spins,
        ring_radius=330,
        radiators=(),
    )
    if is_late:
        pen.stamp(_wings(wing, Tone.PAINT, tailed=False))
    elif style is FIGHTER:
        pen.stamp(_wings(wing, Tone.METAL, tailed=True))
    else:
        pen.stamp(_wings(wing, Tone.DARK, tailed=False))
    if ship.has_radiators:
        _radiators_on_wings(pen, wing)
    skin_and_armor(pen, ship, layout)
    pen.polygon(body.patch(0, 52), Tone.DARK)
    if ship.from_above:
        stripe(pen, ship, body, style.systems_start, LENGTH)
    windows_and_cores(pen, ship, layout, ship.without_cockpit)
    body.finish(pen)
    if ship.is_piloted:
        glass = pen.of_cockpit(ship).at(style.cockpit_start, 0)
        size = 1 if ship.is_small else 0.7
        bubble(glass, style.cockpit_length * size, radius * 0.44 * size)
    for name, rail in zip(SECTIONS, layout.rails(240), strict=True):
        mounts = mounts_for(ship, in_sections(ship.parts, name))
        on_deck = [each._replace(size=each.size * 0.8) for each in mounts if each.on_deck]
        set_on_deck(pen, rail, on_deck[::2], -1)
        set_on_deck(pen, rail, on_deck[1::2], 1)
        spare = _guns_on_wings(pen, rail, wing, [mount for mount in mounts if mount.fixed])
        fill_flanks(pen, rail, spare + [mount for mount in mounts if not mount.fixed])
    both_ends(pen, ship, layout)
    return LENGTH


@lru_cache(maxsize=16)
def _wings(wing: tuple[Point, ...], edge: Tone, tailed: bool) -> list[Shape]:
    pen = Pen([], depth=Depth.BEHIND)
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
        band = [
            point(tip * 0.8, 0),
            point(tip * 0.88, 0),
            point(tip * 0.88, 1),
            point(tip * 0.8, 1),
        ]
        side.polygon(band, Tone.PAINT, Edge.NONE)
        front = [point(y, 0) for y in spans]
        shield = front + [(x + 22, y) for x, y in reversed(front)]
        side.polygon(shield, edge, Edge.NONE)
        back = [point(y, 1) for y in spans]
        hinge = [(x - 26, y) for x, y in back]
        ribs = ([point(y, 0.12), point(y, 1)] for y in (tip * 0.45, tip * 0.63))
        side.lines([hinge, *ribs])
        side.polygon(wing, Tone.CLEAR, Edge.BOLD)
    return pen.shapes
