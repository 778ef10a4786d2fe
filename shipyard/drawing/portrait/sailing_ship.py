"""This module draws a sailing ship, with each sail on a mast in its own section."""

from shipyard.drawing.portrait import fittings_from_above
from shipyard.drawing.portrait.hull_geometry import HullBody, ogive
from shipyard.drawing.portrait.masts_and_sails import MAST_HEIGHT, lateen_mast, square_rigged_mast
from shipyard.drawing.portrait.one_piece_hull import (
    LENGTH,
    HullLayout,
    both_ends,
    fittings,
    skin_and_armor,
    windows_and_cores,
)
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Point, Tone, bowed, steps
from shipyard.drawing.portrait.system_placement import HullRail
from shipyard.drawing.portrait.turrets_and_dishes import mounts_for
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections, size_of, without
from shipyard.ships.enums import SECTIONS

MAST_SIZES = (0.92, 1.08, 0.8)  # by section
MAST_SPANS = ((130, 380), (390, 680), (690, 930))
BOWSPRIT = (-150, -74)
CASTLE = 46  # the height of the stern's raised deck


def _hull(ship: DrawnShip) -> HullBody:
    def side(share: float) -> Point:
        sheer = 44 - 44 * ((share - 0.48) / 0.48) ** 2
        keel = 190 * ship.girth * (ogive(share, 0.24, 0.62) - 11 * max(0, share - 0.82) ** 2)
        return sheer, max(sheer, keel)

    def plan(share: float) -> Point:
        beam = 140 * ship.girth * (ogive(share, 0.36, 0.7) - 1.9 * max(0, share - 0.55) ** 2)
        return -beam, beam

    return HullBody.curved(LENGTH, plan if ship.from_above else side)


def _masts(pen: Pen, ship: DrawnShip, body: HullBody) -> list[Point]:
    """Draw a mast for each sail, and one in each section that has none. Return their tops."""
    sails = ship.having(DrawnAs.CANVAS, DrawnAs.SAIL)
    cloth = Tone.CANVAS if ship.era <= Era.ROCKET else Tone.FOIL
    rig = lateen_mast if ship.is_small else square_rigged_mast
    masthead = 290 if ship.is_small else MAST_HEIGHT - 36
    tops = []
    for section, usual, span in zip(SECTIONS, MAST_SIZES, MAST_SPANS, strict=True):
        masts = [(pen.of(part), size_of(part)) for part in in_sections(sails, section)]
        is_set = bool(masts) or not sails
        masts = masts or [(pen, 1 if is_set else 0.8)]
        for index, x in enumerate(steps(*span, len(masts))):
            own, size = masts[index]
            size *= usual / len(masts) ** 0.3 * 0.92**index
            if ship.from_above:
                fittings_from_above.mast(own.on(Depth.NEAR).at(x, 0, size), 250, cloth)
                continue
            foot = body.y(x, -1) - (CASTLE if x > 740 else 0) - 14
            rig(own.on(Depth.FAR).at(x, foot, size), cloth if is_set else None)
            tops.append((x, foot - masthead * size))
    return tops


def _rigging(pen: Pen, ship: DrawnShip, tops: list[Point]) -> None:
    pen.lines([[BOWSPRIT, *tops, (LENGTH, -60)], [BOWSPRIT, (40, 86)]], Edge.ROPE)
    if ship.is_small:
        return
    (x0, y0), (x1, y1) = BOWSPRIT, tops[0]
    for start, end, clew in ((0.04, 0.66, (50, -76)), (0.3, 0.8, (122, -110))):
        tack = (x0 + (x1 - x0) * start, y0 + (y1 - y0) * start)
        head = (x0 + (x1 - x0) * end, y0 + (y1 - y0) * end)
        jib = [tack, *bowed(head, clew, 14), *bowed(clew, tack, 9)]
        pen.polygon(jib, Tone.CANVAS if ship.era <= Era.ROCKET else Tone.FOIL)


def _castles(pen: Pen, ship: DrawnShip, body: HullBody) -> HullBody:
    """Draw the raised decks at the bow and the stern, and return the one at the stern."""
    for left, right, height in ((40, 190, 28), (740, LENGTH, CASTLE)):
        deck = body.along(left, right, -1)
        castle = HullBody([(x, y - height, y + 4) for x, y in deck])
        posts = ([(x, castle.y(x, -1)), (x, castle.y(x, -1) - 13)] for x in steps(left, right, 12))
        pen.lines([*posts, [(x, y - height - 13) for x, y in deck]], Edge.ROPE)
        pen.polygon(castle.patch(left, right), Tone.PAINT, Edge.BOLD)
        pen.polygon(castle.patch(left, right, -1, -0.7), Tone.BRASS)
    windows = ((x, castle.y(x, 0.06)) for x in steps(790, 990, 7))
    pen.boxes(windows, 15, 17, Tone.FLAME, Edge.FINE)
    lantern = pen.at(LENGTH + 14, castle.y(LENGTH, -1) - 22)
    lantern.lines([[(-16, 24), (0, 18), (0, 8)]], Edge.ROPE)
    lantern.polygon([(-6, 10), (-10, -8), (0, -18), (10, -8), (6, 10)], Tone.FLAME)
    return castle


def _fins(pen: Pen, ship: DrawnShip, body: HullBody) -> None:
    """Draw the rudder and the fan of canvas under the keel, which show that it sails no sea."""
    keel = body.y(500, 1)
    root = (430, keel - 20)
    tips = [(590, keel + 96), (680, keel + 66), (730, keel + 14)]
    edge = bowed(tips[0], tips[1], -9) + bowed(tips[1], tips[2], -9)
    pen.polygon([root, *edge, (700, keel - 20)], Tone.PAINT)
    for tip in tips:
        pen.limb(root, tip, 4, 2, Tone.TIMBER)
    if not ship.having(DrawnAs.ENGINE, DrawnAs.SCREW):
        rudder = [(960, 50), (1014, 60), *bowed((1020, 110), (1040, keel), 10), (900, keel - 20)]
        pen.polygon(rudder, Tone.TIMBER, Edge.BOLD)


def sailing_ship(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a galleon, or a small one with lateen sails, and return its length."""
    body = _hull(ship)
    decks = ((-0.6, -0.16), (0.04, 0.52))
    layout = HullLayout(body, 110, 950, (380, 685), decks, fitting_size=0.8, has_ring=ship.spins)
    if not ship.from_above:  # its sails are above it
        layout = layout._replace(radiators=[(290, 1), (800, 1)])
    parts = without(ship.parts, ship.having(DrawnAs.CANVAS, DrawnAs.SAIL))
    skin_and_armor(pen, ship, layout)
    behind = pen.on(Depth.BEHIND)
    top = layout.rails(196, 990)
    if ship.from_above:
        behind.limb((60, 0), (BOWSPRIT[0], 0), 8, 3, Tone.TIMBER)
        pen.polygon(body.patch(24, LENGTH - 12, -0.84, 0.84), Tone.CRATE)
        pen.lines(body.along(24, LENGTH - 12, level) for level in steps(-0.84, 0.84, 9))
        pen.polygon(body.patch(760, LENGTH - 12, -0.84, 0.84), Tone.SHADOW)
        pen.polygon(body.patch(LENGTH - 16, LENGTH), Tone.PAINT)
        _masts(pen, ship, body)
    else:
        behind.limb((70, 26), BOWSPRIT, 8, 3, Tone.TIMBER)
        behind.polygon([*bowed((40, 84), (-52, -8), -16), (-40, -16), (30, 14)], Tone.BRASS)
        _fins(pen.on(Depth.FAR), ship, body)
        _rigging(pen.on(Depth.FAR), ship, _masts(pen, ship, body))
        top[2] = HullRail(_castles(behind, ship, body), 745, 990)
        pen.polygon(body.patch(0, LENGTH, -0.82, -0.68), Tone.PAINT, Edge.FAINT)
        pen.polygon(body.patch(0, LENGTH, -0.1, -0.03), Tone.BRASS, Edge.NONE)
    windows_and_cores(pen, ship, layout, parts)
    body.finish(pen)
    fittings(pen, ship, layout, mounts_for(ship, parts), top)
    both_ends(pen, ship, layout)
    return LENGTH
