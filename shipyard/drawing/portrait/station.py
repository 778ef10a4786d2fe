"""This module draws a space station: three decks up a mast, a boom, and a wheel if it spins."""

from itertools import pairwise
from typing import NamedTuple

from shipyard.drawing.portrait.cutaway_cores import CORE_SIZE, draw_core
from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.one_piece_hull import panel_lines
from shipyard.drawing.portrait.open_frame_hull import (
    BULK,
    bulk_length,
    draw_holds_and_tanks,
    girder,
)
from shipyard.drawing.portrait.saucer_and_sphere import disc_from_above
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, bowed, steps
from shipyard.drawing.portrait.spin_ring import spin_ring, wheel_from_above
from shipyard.drawing.portrait.system_placement import (
    ONE_DECK,
    HullRail,
    fill_rails,
    fill_walls,
    on_walls,
    plate,
)
from shipyard.drawing.portrait.turrets_and_dishes import mounts_for, radiator, solar_wing
from shipyard.ships.drawn_as import DrawnAs, having
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections, size_of, without
from shipyard.ships.enums import REAR, SECTIONS, HullSection

WIDTH = 1000
BOOM = 150  # its y
DECK = 38  # half a deck's height
HUB = 150  # half the width of the deck that holds the boom


class _Deck(NamedTuple):
    """This gives the height and half-width of one disc-shaped deck in a space station's picture.

    Three are stacked on a central mast, and the lowest carries the station's two side arms.
    """

    y: float
    half_width: float


DECKS = (_Deck(-200, 235), _Deck(-52, 190), _Deck(BOOM, HUB))
STILL_DECKS = (_Deck(-190, 330), _Deck(-16, 235), _Deck(BOOM, HUB))  # with no wheel in the way


def _deck(pen: Pen, ship: DrawnShip, section: HullSection, y: float, half: float) -> None:
    parts = in_sections(ship.without_cockpit, section)
    if section == REAR:
        parts = without(parts, having(parts, DrawnAs.SOLAR, *BULK))  # those go on the boom
    lip = (0.1, 0.45, 0.25)[ship.nose] * DECK
    body = HullBody.round([(-half, lip), (44 - half, DECK), (half - 44, DECK), (half, lip)], y)
    body.skin(pen)
    panel_lines(pen, ship, body)
    plate(pen, ship, HullRail(body, 24 - half, half - 24), parts)
    for end in (-half, half - 16):
        pen.polygon(body.patch(end, end + 16), Tone.PAINT, Edge.NONE)
    # A core is on the mast, and so the deck's other systems go to either side of it.
    cores = in_sections(ship.cores, section)
    draw_core(pen.at(0, y), ship, cores)
    walled = on_walls(parts)
    middle = CORE_SIZE / 2 + 3 if cores else 0
    first, second = walled[: (len(walled) + 1) // 2], walled[(len(walled) + 1) // 2 :]
    fill_walls(pen, ship, HullRail(body, 46 - half, -middle), first, ONE_DECK)
    fill_walls(pen, ship, HullRail(body, middle, half - 46), second, ONE_DECK)
    body.finish(pen)
    # Panels and sails are too tall to stand between two decks, so they fan out from the rim.
    wings = having(parts, DrawnAs.SOLAR, DrawnAs.SAIL) if section != REAR else []
    for part, tilt in zip(wings, steps(-36, 36, len(wings)), strict=True):
        for mount, side in zip(mounts_for(ship, [part]), (-1, 1), strict=True):
            rim = pen.of(part).on(Depth.BEHIND).at(side * half, y, mount.size)
            mount.draw(rim.at(0, 0, angle=side * (90 + tilt / 2)))
    standing = mounts_for(ship, without(parts, wings))
    mounts = [mount._replace(size=mount.size * 0.8) for mount in standing]
    left, right = HullRail(body, 40 - half, -40), HullRail(body, 40, half - 40)
    fill_rails(pen, ship, left, left, mounts[::2])
    fill_rails(pen, ship, right, right, mounts[1::2])


def _bowl(pen: Pen, half: float, depth: float) -> None:
    """Draw the flared underside of a deck, whose floor is the pen's origin, down to the mast."""
    flare = bowed((-half, 0), (-30, depth), -depth * 0.22)
    pen.polygon(flare + [(-x, y) for x, y in reversed(flare)], Tone.PLATE, Edge.BOLD)
    pen.lines([(x * share, y) for x, y in flare] for share in (-0.66, -0.25, 0.25, 0.66))
    pen.box(-36, depth - 6, 72, 12, Tone.PAINT, 3)


def _boom(pen: Pen, ship: DrawnShip) -> None:
    """Draw a station's two arms, with the rear section's holds, tanks and panels along them."""
    rear = in_sections(ship.parts, REAR)
    loads = having(rear, *BULK)
    panels = having(rear, DrawnAs.SOLAR)
    half = (len(loads) + 1) // 2
    for side, stores, wings in ((-1, loads[:half], panels[::2]), (1, loads[half:], panels[1::2])):
        reach = WIDTH / 2 - HUB
        size = min(0.66, reach / (30 + bulk_length(ship, stores) + 76 * (len(wings) + 2)))
        arm = pen.at(side * HUB, 0, size, side, angle=0 if side > 0 else 180)
        end = reach / size
        if ship.era == Era.GRAVITY and not (wings or ship.has_radiators):
            end = bulk_length(ship, stores) + 130
        if ship.era <= Era.ROCKET:
            girder(arm.on(Depth.BEHIND), -10, end)
        else:
            arm.on(Depth.BEHIND).box(-10, -15, end + 10, 30, Tone.PLATE, edge=Edge.BOLD)
            arm.on(Depth.BEHIND).boxes(((x, 0) for x in steps(0, end, 14)), 12, 7, Tone.GLASS)
        draw_holds_and_tanks(arm, ship, stores, 20)
        far = arm.on(Depth.FAR)
        for flip in (1, -1):
            for index, part in enumerate(wings):
                solar_wing(far.of(part).at(end - 76 * index - 114, -12 * flip, size_of(part), flip))
            if ship.sheds_heat:
                radiator(far.at(end - 38, -12 * flip, 1.3 if ship.has_radiators else 1, flip))
        arm.box(end - 6, -22, 22, 44, Tone.PAINT, 5, Edge.BOLD)  # a docking port


def _control_tower(pen: Pen) -> None:
    pen.lines([[(0, -50), (0, -84)], [(12, -50), (12, -70)], [(-10, -74), (8, -74)]], Edge.ROPE)
    pen.box(-17, -30, 34, 34, Tone.PLATE)
    cab = [(-28, -28), (-40, -48), (-26, -58), (26, -58), (40, -48), (28, -28)]
    pen.polygon(cab, Tone.HULL, Edge.BOLD)
    pen.polygon([(-29, -36), (-35, -46), (35, -46), (29, -36)], Tone.GLASS, Edge.NONE)


def _from_above(pen: Pen, ship: DrawnShip) -> None:
    _boom(pen.at(0, 0, 0.84 if ship.spins else 1, angle=90), ship)  # it ends inside any wheel
    if ship.spins:
        wheel_from_above(pen, WIDTH / 2)
    else:
        for flip in (1, -1):
            dock = pen.on(Depth.BEHIND).at(0, 0, flip)
            dock.box(260, -24, 170, 48, Tone.PLATE, edge=Edge.BOLD)
            dock.box(420, -56, 50, 112, Tone.HULL, 12, Edge.BOLD)
            dock.box(462, -34, 14, 68, Tone.PAINT, 3)
    disc_from_above(pen, ship, 270 if ship.spins else 310)


def station(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a space station, front section uppermost, and return its width."""
    if ship.from_above:
        _from_above(pen.at(WIDTH / 2, 0), ship)
        return WIDTH
    decks = DECKS if ship.spins else STILL_DECKS
    level, half_width = decks[0]
    pen = pen.at(half_width, -level)  # so that an upper stage docks at the top deck
    top = level - DECK
    foot = BOOM + 80
    mast = pen.on(Depth.BEHIND)
    mast.box(-22, top, 44, BOOM + 62 - top, Tone.PLATE, edge=Edge.BOLD)
    mast.lines([(-22, y), (22, y)] for y in steps(top, BOOM + 62, 22))
    mast.polygon([(-22, foot - 20), (-46, foot), (46, foot), (22, foot - 20)], Tone.DARK)
    if ship.era == Era.GRAVITY and not ship.having(DrawnAs.ENGINE):
        spire = [(-96, BOOM), *bowed((-70, BOOM + 50), (0, foot + 90), -18)]
        mast.polygon(spire + [(-x, y) for x, y in reversed(spire)], Tone.HULL, Edge.BOLD)
        mast.box(-4, BOOM + 50, 8, 70, Tone.GLOW, 4)
    for y, half in decks[: 1 if ship.spins else 2]:
        _bowl(mast.at(0, y + DECK), half * 0.8, half * 0.2)
    roof = mast.at(0, top + 2)
    roof.dome(0, 0, half_width * 0.62, 40, Tone.BRIGHT, Edge.BOLD)
    roof.boxes(((x, -14) for x in steps(-half_width * 0.4, half_width * 0.4, 13)), 9, 6, Tone.GLASS)
    for section, (y, half) in zip(SECTIONS, decks, strict=True):
        _deck(pen, ship, section, y, half)
    if ship.is_piloted:
        _control_tower(pen.on(Depth.FAR).of_cockpit(ship).at(0, top - 30))
    if ship.spins:
        spin_ring(pen.at(0, decks[1].y + 16), ship, WIDTH / 2, 46)
    _boom(pen.at(0, BOOM), ship)
    prow(pen.at(-half_width, level), ship)
    downward = pen.at(0, 0, angle=90)
    axis = HullBody.round([(top - 60, 46), (foot, 46)])
    engines(downward, ship, axis)
    between = [(upper.y + lower.y) / 2 for upper, lower in pairwise(decks)]
    spinal_mount(downward, ship, axis, (axis.left, *between, BOOM + 40))
    return WIDTH
