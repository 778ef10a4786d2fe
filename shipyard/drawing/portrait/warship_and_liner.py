"""This module draws two hulls that have a deck and a keel: the warship and the liner."""

import math

from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody, Rib, ogive
from shipyard.drawing.portrait.one_piece_hull import (
    LENGTH,
    HullLayout,
    both_ends,
    canopy,
    fit_out,
    fittings,
    skin_and_armor,
    stripe,
    windows_and_cores,
    windscreen,
)
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Point, Tone, bowed, steps
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting, mounts_for, nacelle
from shipyard.drawing.portrait.windows_and_hatches import cabins
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections, size_of, without
from shipyard.ships.enums import SECTIONS

WARSHIP_BOWS: tuple[list[Rib], ...] = (
    [(0, 4, 22), (130, -36, 48), (360, -58, 62)],
    [(0, -54, 50), (26, -80, 78), (130, -80, 78), (180, -48, 50), (360, -52, 56)],
    [(0, -38, -8), (20, -50, 14), (120, -54, 62), (360, -58, 62)],
)
HAMMERHEAD = WARSHIP_BOWS[1]
WARSHIP_STERNS: tuple[list[Rib], ...] = (
    [(390, -70, 72), (690, -76, 80), (720, -88, 94), (965, -88, 94), (LENGTH, -72, 78)],
    [
        (400, -84, 92),
        (660, -84, 92),
        (700, -60, 64),
        (800, -60, 64),
        (840, -82, 86),
        (LENGTH, -76, 80),
    ],
    [(390, -66, 68), (680, -66, 68), (700, -102, 104), (930, -102, 104), (LENGTH, -80, 82)],
)
CARRIER: list[Rib] = [
    (0, -84, -52),
    (60, -84, 30),
    (190, -84, 92),
    (900, -84, 92),
    (LENGTH, -84, 60),
]
MOST_TERRACES = 4
TERRACE = 27  # its height


def _tower(pen: Pen, ship: DrawnShip) -> None:
    """Draw a warship's tower, which stands on the pen's origin and is 110 wide."""
    if ship.era == Era.GRAVITY:
        fin = [*bowed((-70, 20), (44, -84), 14), (74, -84), (50, 20)]
        pen.polygon(fin, Tone.HULL, Edge.BOLD)
        pen.polygon([(14, -48), (26, -60), (60, -60), (57, -48)], Tone.GLOW, Edge.NONE)
        return
    if ship.trim == 1:  # a low citadel, under a radar dome
        pen.lines([[(-16, -40), (-16, -84)], [(-26, -70), (-6, -70)]], Edge.ROPE)
        pen.discs([(26, -54)], 21, Tone.BRIGHT)
        pen.polygon([(-70, 40), (-44, -40), (58, -40), (72, 24)], Tone.HULL, Edge.BOLD)
        pen.polygon([(-40, -31), (20, -31), (20, -22), (-43, -22)], Tone.GLASS, Edge.NONE)
        pen.box(-44, -14, 100, 6, Tone.PAINT, edge=Edge.NONE)
        return
    if ship.trim == 2:  # a raked sail
        pen.polygon([(-70, 24), (14, -76), (84, -76), (48, 24)], Tone.HULL, Edge.BOLD)
        pen.polygon(
            [(-12, -76), (20, -92), (104, -92), (96, -70), (10, -70)], Tone.PAINT, Edge.BOLD
        )
        pen.polygon([(-16, -34), (-6, -46), (44, -46), (40, -34)], Tone.GLASS, Edge.NONE)
        return
    pen.lines([[(14, -60), (14, -122)], [(28, -60), (28, -98)], [(2, -104), (22, -104)]], Edge.ROPE)
    pen.polygon([(-24, -20), (-12, -54), (36, -54), (46, -20)], Tone.PLATE)
    pen.polygon([(-40, -72), (42, -72), (48, -50), (-26, -50)], Tone.HULL, Edge.BOLD)
    pen.polygon([(-34, -66), (24, -66), (24, -58), (-29, -58)], Tone.GLASS, Edge.NONE)
    pen.polygon([(-66, 24), (-40, -26), (52, -26), (62, 24)], Tone.HULL, Edge.BOLD)
    pen.box(-32, -18, 76, 6, Tone.PAINT, edge=Edge.NONE)


def _warship_body(ship: DrawnShip) -> HullBody:
    bow = WARSHIP_BOWS[ship.nose]
    if ship.is_small and bow is HAMMERHEAD:  # which would hide the pilot's view
        bow = WARSHIP_BOWS[0]
    ribs = CARRIER if ship.is_carrier else bow + WARSHIP_STERNS[ship.trim]
    if ship.from_above:
        return HullBody.round(
            [(x, (bottom - top + 24) * 0.68 * ship.girth) for x, top, bottom in ribs]
        )
    return HullBody([(x, top * ship.girth, bottom * ship.girth) for x, top, bottom in ribs])


def _keel(pen: Pen, ship: DrawnShip, body: HullBody) -> None:
    """Draw what hangs under a warship's stern: radiators on an early one, and later a fin."""
    root = body.y(900, 1)
    if ship.era <= Era.ROCKET:
        tip = root + 74
        pen.polygon([(770, 40), (880, tip), (975, tip), (975, 40)], Tone.HEAT, Edge.BOLD)
        pen.lines([(x, 40), (880 + (x - 770) * 95 / 205, tip)] for x in steps(770, 975, 7))
        pen.box(872, tip - 3, 110, 8, Tone.METAL, 3)
        return
    if ship.nose == 1:
        for x in (800, 890):
            blade = [(x, 40), (x + 70, root + 56), (x + 104, root + 56), (x + 76, 40)]
            pen.polygon(blade, Tone.PAINT, Edge.BOLD)
        return
    if ship.nose == 2:
        blade = [(740, 40), (960, root + 72), (1050, root + 72), (950, 40)]
        pen.polygon(blade, Tone.PLATE, Edge.BOLD)
        pen.box(930, root + 66, 130, 12, Tone.PAINT, 6, Edge.BOLD)
        return
    fin = [(760, 40), (850 + 60 * ship.rake, root + 50), (970, root + 50), (960, 40)]
    pen.polygon(fin, Tone.PLATE, Edge.BOLD)
    pod = pen.at(0, root + 50)
    pod.polygon([(790, 0), (830, -13), (995, -13), (995, 13), (830, 13)], Tone.PAINT, Edge.BOLD)


def warship(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as an angular warship, and return its length in the picture."""
    body = _warship_body(ship)
    layout = HullLayout(body, 140, 965, (385, 690), fitting_size=1.2, has_ring=ship.spins)
    skin_and_armor(pen, ship, layout)
    for x in (56, 80):
        slash = [(x + 16, -0.8), (x + 30, -0.8), (x + 14, 0.8), (x, 0.8)]
        pen.polygon(((px, body.y(px, level)) for px, level in slash), Tone.PAINT, Edge.NONE)
    stripe(pen, ship, body, 120, LENGTH)
    for flip in (1, -1) if ship.from_above or ship.is_small else (1,):
        _keel(pen.on(Depth.FAR).at(0, 0, flip=flip), ship, body)
    if ship.is_carrier and not ship.from_above:
        deck = body.y(0, -1)
        pen.box(-40, deck - 5, 900, 14, Tone.DARK, 4)
        pen.boxes(((x, deck + 2) for x in steps(-30, 850, 22)), 14, 3, Tone.FLAME)
    top = layout.rails(60, 850)
    if ship.is_small:
        top = layout.rails(290, 800)
    elif ship.from_above:
        pen.box(860, -44, 96, 88, Tone.BRIGHT, 14, Edge.BOLD)
        pen.box(868, -32, 12, 64, Tone.GLASS, 4, Edge.NONE)
    else:
        _tower(pen.on(Depth.BEHIND).at(905, body.y(905, -1)), ship)
    if ship.cockpit and not ship.is_small:
        windscreen(pen, ship, body, 108, 30)
    fit_out(pen, ship, layout, top, layout.rails(60, 830))
    if ship.is_small:
        canopy(pen, ship, body, 130, 150)
    return LENGTH


def _terraces(pen: Pen, ship: DrawnShip, layout: HullLayout) -> HullBody:
    """Draw a liner's decks of cabins, each shorter than the one below, and return the top one."""
    homes = ship.having(DrawnAs.CABINS, DrawnAs.SEATS)
    count = max(1, min(2 if ship.spins else MOST_TERRACES, ship.sm - 5, len(homes)))
    step = 26 + 14 * ship.rake
    for index in range(count):
        left, right = 110 + step * index, 950 - step * index * 0.6
        floor = layout.body.y(500, -1) - TERRACE * index
        roof = floor - TERRACE
        ends = [(left, floor - 1), (left + 14, roof + 11), (left + 40, roof), (right - 14, roof)]
        body = HullBody([(x, top, floor) for x, top in [*ends, (right, floor - 1)]])
        pen.polygon(body.patch(left, right), Tone.BRIGHT, Edge.BOLD)
        rails = layout._replace(body=body).rails(left + 40, right - 20)
        for section, (_, start, end) in zip(SECTIONS, rails, strict=True):
            own = in_sections(homes, section)
            here = own[index::count] or own[-1:]  # a section's last cabins fill its spare decks
            if not here:
                pen.lines([body.along(start, end, 0)])
            half = (end - start) / max(1, len(here)) / 2 - 2
            for part, x in zip(here, steps(start, end, len(here)), strict=True):
                cabins(pen.of(part), HullBay(body, x - half, x + half, -0.7, 0.7), part, ship)
    return body


def _liner_crown(pen: Pen, ship: DrawnShip, roof: HullBody) -> None:
    crown = pen.on(Depth.BEHIND).at(0, roof.y(500, -1))
    if ship.is_piloted:
        cab = crown.of_cockpit(ship).at(roof.left + 34, 0)
        cab.polygon([(8, 4), (-6, -22), (42, -24), (60, 4)], Tone.HULL, Edge.BOLD)
        cab.polygon([(4, -8), (-2, -17), (34, -18), (39, -8)], Tone.GLASS, Edge.NONE)
    fin = pen.on(Depth.FAR).at(roof.right, roof.y(500, -1))
    fin.polygon([*bowed((-130, 4), (10, -76), 12), (44, -78), (-14, 4)], Tone.PAINT, Edge.BOLD)
    fin.polygon([(-22, -42), (17, -42), (25, -52), (-12, -52)], Tone.BRIGHT, Edge.NONE)


def _liner_from_above(pen: Pen, ship: DrawnShip, body: HullBody) -> None:
    for left, right, half, tone in ((110, 950, 0.32, Tone.PAINT), (150, 920, 0.26, Tone.BRIGHT)):
        reach = body.y(500, half)
        pen.box(left, -reach, right - left, 2 * reach, tone, reach, Edge.BOLD)
    pen.box(166, -22, 14, 44, Tone.GLASS, 6)
    for flip in (1, -1):
        fin = [*bowed((700, 90), (990, 215), 20), (1030, 215), (960, 60)]
        pen.on(Depth.FAR).at(0, 0, flip=flip).polygon(fin, Tone.PAINT, Edge.BOLD)


def liner(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a liner with terraced decks, and return its length in the picture."""
    deck = -44 * ship.girth
    keel = 88 * ship.girth
    bow = (0.3, 0.2, 0.38)[ship.nose]

    def section(share: float) -> Point:
        tuck = max(0, share - 0.8) ** 2 * 7
        if ship.from_above:
            beam = 132 * ship.girth * (ogive(share, bow + 0.1, 0.6) - tuck)
            return -beam, beam
        blunt = math.sqrt(1 - (1 - min(1, share / 0.1)) ** 2)
        return deck * blunt, keel * (ogive(share, bow, 0.5) - tuck)

    body = HullBody.curved(LENGTH, section)
    layout = HullLayout(body, 130, 950, (400, 690), ((-0.26, 0.56),), has_ring=ship.spins)
    drives = ship.having(DrawnAs.STARDRIVE)
    parts = without(ship.without_cockpit, drives)
    skin_and_armor(pen, ship, layout)
    if ship.from_above:
        _liner_from_above(pen, ship, body)
        top = layout.rails(190, 910)
    else:
        parts = without(parts, ship.having(DrawnAs.CABINS, DrawnAs.SEATS))
        roof = _terraces(pen, ship, layout)
        _liner_crown(pen, ship, roof)
        top = layout._replace(body=roof).rails(roof.left + 96, roof.right - 60)
        pen.polygon(body.patch(0, LENGTH, -0.8, -0.64), Tone.PAINT, Edge.NONE)
        portholes = steps(70, 960, int(890 / max(ship.window, 14)))
        pen.boxes(((x, body.y(x, -0.48)) for x in portholes), 4.4, 4.4, Tone.GLASS)
    windows_and_cores(pen, ship, layout, parts)
    body.finish(pen)
    pods = [HullFitting(part, nacelle, 166, size_of(part), upper=False) for part in drives]
    fittings(pen, ship, layout, mounts_for(ship, parts) + pods, top)
    both_ends(pen, ship, layout)
    return LENGTH
