"""This module draws a space station: three decks up a mast, a boom, and a wheel if it spins."""

from collections.abc import Sequence
from typing import NamedTuple

from shipyard.drawing.portrait.engines_and_sails import prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.open_frame_hull import (
    BULK,
    bulk_length,
    draw_holds_and_tanks,
    girder,
)
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.spin_ring import spin_ring
from shipyard.drawing.portrait.system_appearance import DrawnAs, role_of
from shipyard.drawing.portrait.system_placement import (
    WHOLE_SIDE,
    HullRail,
    fill_deck,
    fill_rails,
    mounts_for,
    on_walls,
    plate,
)
from shipyard.drawing.portrait.systems_to_draw import DrawnShip, in_sections, size_of, without
from shipyard.drawing.portrait.turrets_and_dishes import radiator, solar_wing
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem

WIDTH = 1000
BOOM = 150  # its y
DECK = 34  # half a deck's height
HUB = 125  # half the width of the deck that holds the boom


class _Deck(NamedTuple):
    """This gives the height and half-width of one disc-shaped deck in a space station's picture.

    Three are stacked on a central mast, and the lowest carries the station's two side arms.
    """

    y: float
    half_width: float


DECKS = (_Deck(-178, 215), _Deck(-52, 140), _Deck(BOOM, HUB))
STILL_DECKS = (_Deck(-125, 380), _Deck(15, 250), _Deck(BOOM, HUB))  # with no wheel in the way


def _deck(
    pen: Pen, ship: DrawnShip, parts: Sequence[InstalledSystem], y: float, half: float
) -> None:
    lip = (0.1, 0.45, 0.25)[ship.nose] * DECK
    body = HullBody.round([(-half, lip), (44 - half, DECK), (half - 44, DECK), (half, lip)], y)
    rail = HullRail(body, 46 - half, half - 46)
    body.skin(pen)
    plate(pen, HullRail(body, 24 - half, half - 24), parts)
    for end in (-half, half - 16):
        pen.polygon(body.patch(end, end + 16), Tone.PAINT, Edge.NONE)
    fill_deck(pen, ship, rail, on_walls(parts), WHOLE_SIDE)
    body.finish(pen)
    mounts = mounts_for(parts, radiators=False)
    left, right = HullRail(body, 40 - half, -40), HullRail(body, 40, half - 40)
    fill_rails(pen, left, left, mounts[::2])
    fill_rails(pen, right, right, mounts[1::2])


def _boom(pen: Pen, ship: DrawnShip) -> None:
    """Draw a station's two arms, with holds and tanks near the mast and panels at the tips."""
    loads = ship.having(*BULK)
    panels = ship.having(DrawnAs.SOLAR)
    for reactor in ship.having(DrawnAs.REACTOR):
        panels += [reactor, reactor]  # a radiator for each arm
    half = (len(loads) + 1) // 2
    for side, stores, wings in ((-1, loads[:half], panels[::2]), (1, loads[half:], panels[1::2])):
        if not stores and not wings:
            continue
        reach = WIDTH / 2 - HUB
        length = 30 + bulk_length(ship, stores) + 76 * len(wings)
        size = min(0.66, reach / length)
        arm = pen.at(side * HUB, 0, size, side, angle=0 if side > 0 else 180)
        end = reach / size if wings else length
        girder(arm.on(Depth.BEHIND), -10, end)
        draw_holds_and_tanks(arm, ship, stores, 20)
        for part, x in zip(wings, steps(end, end - 76 * len(wings), len(wings)), strict=True):
            draw = solar_wing if role_of(part) == DrawnAs.SOLAR else radiator
            for flip in (1, -1):
                draw(arm.of(part).on(Depth.FAR).at(x, -12 * flip, size_of(part), flip))


def _control_tower(pen: Pen) -> None:
    pen.lines([[(0, -50), (0, -84)], [(12, -50), (12, -70)], [(-10, -74), (8, -74)]], Edge.FINE)
    pen.box(-17, -30, 34, 34, Tone.PLATE)
    cab = [(-28, -28), (-40, -48), (-26, -58), (26, -58), (40, -48), (28, -28)]
    pen.polygon(cab, Tone.HULL, Edge.BOLD)
    pen.polygon([(-29, -36), (-35, -46), (35, -46), (29, -36)], Tone.GLASS, Edge.NONE)


def station(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a space station, and return its width in the picture."""
    decks = DECKS if ship.spins else STILL_DECKS
    parts = without(ship.parts, [*ship.bridge, *ship.having(DrawnAs.SOLAR, *BULK)])
    top = decks[0].y - DECK
    mast = pen.on(Depth.BEHIND)
    mast.box(-22, top, 44, BOOM + 62 - top, Tone.PLATE, edge=Edge.BOLD)
    mast.lines([(-22, y), (22, y)] for y in steps(top, BOOM + 62, 22))
    dock = [(-22, 62), (-34, 80), (34, 80), (22, 62)]
    mast.at(0, BOOM).polygon(dock, Tone.DARK)
    for section, (y, half) in zip(SECTIONS, decks, strict=True):
        _deck(pen, ship, in_sections(parts, section), y, half)
    for part in ship.bridge:
        _control_tower(mast.of(part).at(0, top))
    if ship.spins:
        level = decks[1].y + 12
        radius = WIDTH / 2
        spin_ring(pen.at(0, level), ship, radius, 46)
    else:
        level, radius = decks[0]
    _boom(pen.at(0, BOOM), ship)
    prow(pen.at(-radius, level), ship)
    spinal_mount(pen.at(0, top - 30, angle=90), ship, (0, 0), BOOM - top)
    return WIDTH
