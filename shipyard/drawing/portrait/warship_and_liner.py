"""This module draws the unstreamlined hulls that are in one piece: the warship and the liner."""

import math
from collections.abc import Sequence

from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.system_appearance import DrawnAs
from shipyard.drawing.portrait.system_placement import (
    HullRail,
    fill_deck,
    fill_rails,
    fill_walls,
    mounts_for,
    on_walls,
    plate_sections,
    stand_on,
    two_sides,
)
from shipyard.drawing.portrait.systems_to_draw import DrawnShip, size_of, without
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting, nacelle
from shipyard.drawing.portrait.windows_and_hatches import cabins
from shipyard.ships.installed_system import InstalledSystem

LENGTH = 1000
WARSHIP_BOWS = (
    [(0, 4, 22), (130, -32, 46), (330, -54, 62)],
    [(0, -44, 40), (22, -64, 62), (120, -64, 62), (160, -42, 46), (330, -50, 56)],
    [(0, -34, -6), (20, -44, 14), (110, -50, 58), (330, -54, 62)],
)
WARSHIP_STERN = [(360, -68, 72), (700, -76, 80), (730, -88, 94), (965, -88, 94), (LENGTH, -72, 78)]
MOST_TERRACES = 4
TERRACE = 27  # its height


def canopy(pen: Pen, body: HullBody, x: float, length: float) -> None:
    """Draw a glass cockpit on top of the hull, starting at x."""
    top = []
    for n in range(16):
        along = x + length * (n / 15)
        rise = 27 * math.sin(math.pi * n / 15)
        top.append((along, body.y(along, -1) - rise * length / 150))
    sill = body.along(x, x + length, -0.9)
    pen.polygon(top + sill[::-1], Tone.GLASS, Edge.BOLD)
    struts = ([(px, py), (px + 5, body.y(px + 5, -0.9))] for px, py in top[5:12:6])
    pen.lines(struts, Edge.FINE)


def _tower(pen: Pen, bridge: InstalledSystem | None, x: float, deck: float) -> None:
    pen = pen.on(Depth.BEHIND).at(x, deck)
    if bridge:
        own = pen.of(bridge)
        own.lines(
            [[(112, -66), (112, -112)], [(124, -66), (124, -92)], [(101, -96), (118, -96)]],
            Edge.FINE,
        )
        own.polygon([(72, -24), (84, -54), (134, -54), (146, -24)], Tone.PLATE)
        own.polygon([(56, -70), (140, -70), (146, -50), (70, -50)], Tone.HULL, Edge.BOLD)
        own.polygon([(61, -65), (120, -65), (120, -57), (66, -57)], Tone.GLASS, Edge.NONE)
    pen.polygon([(-14, 20), (30, -28), (176, -28), (196, 20)], Tone.HULL, Edge.BOLD)
    pen.boxes(((x, -16) for x in steps(44, 170, 7)), 10, 4, Tone.METAL)


def warship(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as an angular warship, and return its length in the picture."""
    girth = ship.girth * (1.25 if ship.is_small else 1)
    ribs = WARSHIP_BOWS[ship.nose] + WARSHIP_STERN
    body = HullBody([(x, top * girth, bottom * girth) for x, top, bottom in ribs])
    bridge = ship.bridge
    parts = without(ship.parts, bridge)
    body.skin(pen)
    plate_sections(pen, ship, body)
    pen.lines(body.across(x) for x in (345, 715))
    for x in (60, 84):
        slash = [(x + 16, -0.8), (x + 30, -0.8), (x + 14, 0.8), (x, 0.8)]
        pen.polygon(((px, body.y(px, level)) for px, level in slash), Tone.PAINT, Edge.NONE)
    pen.polygon(body.patch(125, LENGTH, -0.03, 0.05), Tone.PAINT, Edge.NONE)
    fill_walls(pen, ship, HullRail(body, 150, 965), parts)
    body.finish(pen)
    if ship.is_small:
        for part in bridge:
            canopy(pen.of(part), body, 165, 160)
        top = HullRail(body, 370, 950)
    else:
        _tower(pen, bridge[0] if bridge else None, 750, -88 * girth)
        top = HullRail(body, 130, 700)
    keel = [(760, 60), (800 + 50 * ship.rake, 128), (930, 128), (950, 60)]
    pen.on(Depth.FAR).polygon(((x, y * girth) for x, y in keel), Tone.PLATE, Edge.BOLD)
    mounts = [
        mount._replace(size=mount.size * 1.3) for mount in mounts_for(parts, ship.has_radiators)
    ]
    fill_rails(pen, top, HullRail(body, 130, 700), mounts)
    engines(pen, ship, body)
    nose = body.y(0, 0)
    prow(pen.at(0, nose), ship)
    spinal_mount(pen, ship, (0, 3), 900)
    return LENGTH


def _terraces(pen: Pen, ship: DrawnShip, homes: Sequence[InstalledSystem], deck: float) -> HullRail:
    """Draw a liner's decks of cabins, each shorter than the one below, and return the roof."""
    count = max(1, min(MOST_TERRACES, ship.sm - 5, len(homes)))
    left = 190.0
    right = 900.0
    step = 42 + 26 * ship.rake
    for index in range(count):
        floor = deck - TERRACE * index
        roof = floor - TERRACE
        body = HullBody(
            [
                (left, floor - 1, floor),
                (left + 34, roof, floor),
                (right - 12, roof, floor),
                (right, floor - 1, floor),
            ]
        )
        pen.polygon(body.patch(left, right), Tone.BRIGHT, Edge.BOLD)
        here = homes[index::count]
        width = (right - left - 62) / max(1, len(here))
        for place, part in enumerate(here):
            start = left + 42 + width * place
            cabins(pen.of(part), HullBay(body, start, start + width - 4, -0.7, 0.7), part, ship)
        top = HullRail(body, left + 34, right - 12)
        left, right = left + step, right - step * 0.6
    return top


def liner(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a liner with terraced decks, and return its length in the picture."""
    deck = -44 * ship.girth
    keel = 84 * ship.girth
    bow = (0.3, 0.2, 0.38)[ship.nose]

    def section(share: float) -> tuple[float, float]:
        rounded = math.sqrt(1 - (1 - min(1, share / bow)) ** 2)
        blunt = math.sqrt(1 - (1 - min(1, share / 0.1)) ** 2)
        tuck = max(0, share - 0.8) ** 2 * 7
        return deck * (0.35 + 0.65 * blunt), deck * 0.35 + (keel - deck * 0.35) * (rounded - tuck)

    body = HullBody.curved(LENGTH, section)
    bridge = ship.bridge
    homes = ship.having(DrawnAs.CABINS, DrawnAs.SEATS)
    drives = ship.having(DrawnAs.STARDRIVE)
    parts = without(ship.parts, [*bridge, *homes, *drives])
    roof = _terraces(pen, ship, homes, deck)
    body.skin(pen)
    plate_sections(pen, ship, body, smooth=True)
    pen.polygon(body.patch(0, LENGTH, -0.76, -0.6), Tone.PAINT, Edge.NONE)
    portholes = steps(70, 960, int(890 / max(ship.window, 12)))
    pen.discs(((x, body.y(x, -0.42)) for x in portholes), 2.4, Tone.GLASS, Edge.NONE)
    fill_deck(pen, ship, HullRail(body, 170, 950), on_walls(parts), (-0.2, 0.62))
    body.finish(pen)
    crown = pen.on(Depth.BEHIND).at(0, roof.body.y(roof.left, -1))
    for part in bridge:
        cab = crown.of(part).at(roof.left, 0)
        cab.polygon([(8, 4), (-6, -22), (62, -24), (84, 4)], Tone.HULL, Edge.BOLD)
        cab.polygon([(4, -8), (-2, -17), (50, -18), (56, -8)], Tone.GLASS, Edge.NONE)
    fin = crown.at(roof.right, 0)
    fin.polygon([(-104, 4), (-30, -66), (14, -70), (-14, 4)], Tone.PAINT, Edge.BOLD)
    fin.polygon([(-55, -42), (4, -44), (8, -54), (-44, -53)], Tone.BRIGHT, Edge.NONE)
    pods = [HullFitting(part, nacelle, 166, size_of(part), upper=False) for part in drives]
    above, below = two_sides(mounts_for(parts, ship.has_radiators) + pods)
    stand_on(pen, HullRail(roof.body, roof.left + 88, roof.right - 100), above, upper=True)
    stand_on(pen, HullRail(body, 260, 900), below, upper=False)
    engines(pen, ship, body)
    prow(pen.at(0, deck * 0.35), ship)
    spinal_mount(pen, ship, (0, deck * 0.35), 900)
    return LENGTH
