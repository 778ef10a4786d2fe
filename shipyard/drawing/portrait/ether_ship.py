"""This module draws an ether ship: an ironclad of the age of steam, with fins to steer it."""

from shipyard.drawing.portrait.hull_geometry import HullBody, ogive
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
from shipyard.ships.drawn_ship import DrawnShip, in_sections, without
from shipyard.ships.enums import SECTIONS

CUTS = (400, 700)
HOUSE = 34  # the height of the deckhouse


def _hull(ship: DrawnShip) -> HullBody:
    def section(share: float) -> Point:
        tuck = max(0, share - 0.72) ** 2
        if ship.from_above:
            beam = 112 * ship.girth * (ogive(share, 0.4, 0.85) - 5 * tuck)
            return -beam, beam
        deck = -104 * ship.girth * (min(1, share / 0.13) ** 1.7 - 1.6 * tuck)  # above a ram
        return deck, 66 * ship.girth * (ogive(share, 0.26, 0.8) - 7 * tuck)

    return HullBody.curved(LENGTH, section)


def _fin(pen: Pen, reach: float) -> None:
    """Draw a ribbed fin like a bat's wing, which spreads down and to the right of the origin."""
    tips = [(96, reach), (168, reach * 0.74), (200, reach * 0.3)]
    edge = bowed(tips[0], tips[1], -12) + bowed(tips[1], tips[2], -12)
    pen.polygon([(0, 0), *edge, (150, -30)], Tone.PAINT, Edge.BOLD)
    for tip in tips:
        pen.limb((0, 0), tip, 4, 2, Tone.BRASS)


def _funnels(ship: DrawnShip) -> list[float]:
    """Return the x of each funnel. A larger ship has more."""
    count = min(3, max(1, (ship.sm - 3) // 2 - 1))
    return [680 - 50 * n for n in range(count)]


def _funnel(pen: Pen, is_smoking: bool) -> None:
    if is_smoking:
        for x, y, radius in ((22, -116, 13), (52, -132, 18), (94, -142, 23)):
            pen.on(Depth.EXHAUST).oval(x, y, radius * 1.4, radius, Tone.SHADOW, Edge.NONE)
    stack = pen.at(0, 0, angle=6)
    stack.box(-15, -96, 30, 106, Tone.DARK)
    stack.box(-15, -78, 30, 14, Tone.PAINT)
    stack.box(-19, -101, 38, 9, Tone.BRASS, 3)


def _upper_works(pen: Pen, ship: DrawnShip, deck: float, has_masts: bool) -> HullBody:
    """Draw the deckhouse with its wheelhouse, funnels and masts, and return the deckhouse."""
    behind = pen.on(Depth.BEHIND).at(0, deck)
    far = pen.on(Depth.FAR).at(0, deck)
    for x in _funnels(ship):
        _funnel(far.at(x, -HOUSE, 1 if has_masts else 0.6), has_masts)
    if has_masts:
        far.lines([[(132, 0), (372, -210), (770, -170), (960, 8)]], Edge.ROPE)
        for x, height in ((372, 230), (770, 190)):
            far.limb((x, 20), (x, -height), 5, 2, Tone.METAL)
            far.box(x - 17, -height * 0.66, 34, 14, Tone.BRASS, 3)
            far.polygon([(x, -height), (x + 58, 9 - height), (x, 20 - height)], Tone.PAINT)
    wheelhouse = behind.of_cockpit(ship)
    wheelhouse.dome(366, -62, 26, 18, Tone.BRASS)
    wheelhouse.box(334, -64, 64, 34, Tone.CANVAS, 3, Edge.BOLD)
    wheelhouse.boxes(((x, -50) for x in steps(338, 394, 4)), 9, 12, Tone.DARK)
    behind.box(326, -HOUSE, 384, HOUSE + 10, Tone.CANVAS, 5, Edge.BOLD)
    behind.discs(((x, -16) for x in steps(336, 700, 14)), 5.5, Tone.BRASS)
    behind.discs(((x, -16) for x in steps(336, 700, 14)), 3, Tone.DARK, Edge.NONE)
    posts = ([(x, 4), (x, -12)] for x in steps(136, 326, 10))
    behind.lines([*posts, [(136, -12), (326, -12)]], Edge.ROPE)
    return HullBody([(326, deck - HOUSE, deck), (710, deck - HOUSE, deck)])


def _envelope(pen: Pen, ship: DrawnShip, y: float) -> None:
    """Draw a ship's gasbags as one envelope, in which each has a cell over its own section."""
    bag = HullBody.lens(LENGTH, 150 if ship.from_above else 112, 0.55)
    lifted = pen.at(0, y)
    bag.skin(lifted, Tone.CANVAS)
    edges = (60, *CUTS, 940)
    for index, section in enumerate(SECTIONS):
        cells = in_sections(ship.having(DrawnAs.GASBAG), section)
        half = (edges[index + 1] - edges[index]) / max(1, len(cells)) / 2 - 5
        for part, x in zip(cells, steps(edges[index], edges[index + 1], len(cells)), strict=True):
            lifted.of(part).polygon(bag.patch(x - half, x + half), Tone.CLEAR, Edge.FAINT)
            lifted.of(part).polygon(bag.patch(x - half, x + half, -0.14, 0.14), Tone.PAINT)
    lifted.lines(bag.along(0, LENGTH, level) for level in (-0.72, -0.4, 0.4, 0.72))
    lifted.polygons((bag.patch(0, 30), bag.patch(970, LENGTH)), Tone.BRASS)
    bag.finish(lifted)
    if not ship.from_above:
        ropes = [(x, -90 if n % 2 else y + bag.y(x, 0.9)) for n, x in enumerate(steps(80, 940, 11))]
        pen.on(Depth.FAR).lines([ropes], Edge.ROPE)


def ether_ship(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a flying ironclad, and return its length in the picture."""
    body = _hull(ship)
    layout = HullLayout(body, 140, 950, CUTS, ((-0.66, -0.16), (0.14, 0.62)), has_ring=ship.spins)
    if not ship.from_above:  # clear of its masts and its fins
        layout = layout._replace(radiators=[(490, 1), (860, -1)])
    gasbags = ship.having(DrawnAs.GASBAG)
    parts = without(ship.without_cockpit, gasbags)
    far = pen.on(Depth.FAR)
    skin_and_armor(pen, ship, layout)
    top = layout.rails(140, 970)
    if ship.from_above:
        for flip in (1, -1):
            _fin(far.at(0, 0, flip=flip).at(740, body.y(740, 0.9)), 170)
            _fin(far.at(0, 0, flip=flip).at(230, body.y(230, 0.9), 0.6), 170)
        pen.polygon(body.patch(90, LENGTH - 14, -0.8, 0.8), Tone.CRATE)
        pen.box(326, -34, 384, 68, Tone.CANVAS, 16, Edge.BOLD)
        pen.discs([(x, 0) for x in (366, *_funnels(ship))], 22, Tone.BRASS)
        pen.discs([(x, 0) for x in _funnels(ship)], 15, Tone.DARK)
        top[1] = top[1]._replace(right=_funnels(ship)[-1] - 26)
    else:
        _fin(far.at(760, body.y(760, 0.8)), 130)
        _fin(far.at(250, body.y(250, 0.8), 0.62), 130)
        house = _upper_works(pen, ship, body.y(500, -1), has_masts=not gasbags)
        top[1] = HullRail(house, CUTS[0] + 3, _funnels(ship)[-1] - 22)
        pen.polygon(body.patch(0, LENGTH, 0.68), Tone.PAINT, Edge.FAINT)
        pen.polygon(body.patch(0, LENGTH, -0.05, 0.03), Tone.BRASS, Edge.FAINT)
    top[0] = top[0]._replace(right=326)
    pen.polygon(body.patch(0, 74), Tone.BRASS)
    windows_and_cores(pen, ship, layout, parts)
    body.finish(pen)
    fittings(pen, ship, layout, mounts_for(ship, parts), top)
    reach = 104 if len(ship.having(DrawnAs.SCREW)) > 1 else 70
    stern = HullBody.round([(LENGTH - 10, reach), (LENGTH, reach)], body.y(LENGTH, 0))
    pen.on(Depth.BEHIND).box(
        LENGTH - 22, stern.y(LENGTH, -0.8), 20, reach * 1.6, Tone.METAL, 9, Edge.BOLD
    )
    both_ends(pen, ship, layout, stern)
    if gasbags:
        _envelope(pen.on(Depth.NEAR), ship, 0 if ship.from_above else -350)
    return LENGTH
