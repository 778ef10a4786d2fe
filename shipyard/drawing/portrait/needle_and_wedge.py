"""This module draws two pointed hulls: the slender needle, and the broad, terraced wedge."""

from shipyard.drawing.portrait.hull_geometry import HullBody, ogive
from shipyard.drawing.portrait.one_piece_hull import (
    LENGTH,
    HullLayout,
    canopy,
    fit_out,
    skin_and_armor,
    stripe,
    windscreen,
)
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Point, Tone, bowed, steps
from shipyard.drawing.portrait.system_placement import HullRail
from shipyard.ships.drawn_ship import DrawnShip, Era

NEEDLE_LENGTH = 1120
# A needle of the early ages is built of cones and cylinders. These are (x, radius).
STEPPED_NEEDLE = [(0, 2), (70, 9), (270, 48), (470, 48), (484, 40), (500, 52), (770, 52)]
STEPPED_NEEDLE += [(786, 42), (830, 66), (1080, 66), (NEEDLE_LENGTH, 50)]
NEEDLE_RADIATORS = (  # each panel's two xs at its root and at its tip, and how far it reaches
    [(840, 1075, 1010, 1075, 215)],
    [(846, 946, 846, 946, 190), (970, 1070, 970, 1070, 190)],
    [(840, 1075, 800, 900, 180)],
)
WEDGE_BOWS = (  # the ribs, as (x, top, bottom)
    [(0, -3, 3), (110, -30, 30)],
    [(0, -16, -4), (50, -24, 22)],
    [(0, 6, 14), (30, -12, 20), (130, -30, 30)],
)
WEDGE_STERNS = (
    [(900, -122, 100), (950, -122, 100), (LENGTH, -78, 66)],
    [(560, -84, 70), (600, -108, 92), (930, -138, 116), (LENGTH, -90, 76)],
    [(720, -132, 126), (790, -132, 126), (LENGTH, -76, 64)],
)
WEDGE_PLANS = (  # as (x, half-width)
    [(0, 5), (900, 280), (LENGTH, 200)],
    [(0, 46), (30, 62), (620, 190), (660, 250), (940, 290), (LENGTH, 190)],
    [(0, 8), (150, 84), (820, 300), (880, 300), (LENGTH, 150)],
)


def _needle_body(ship: DrawnShip) -> HullBody:
    if ship.era <= Era.ROCKET:
        return HullBody.round([(x, radius * ship.girth) for x, radius in STEPPED_NEEDLE])

    def section(share: float) -> Point:
        swell = max(0, 1 - ((share - 0.88) / 0.24) ** 2) ** 2
        reach = ship.girth * (50 * ogive(share, 0.42, (1.1, 0.85, 1)[ship.nose]) + 17 * swell)
        return -reach, reach

    return HullBody.curved(NEEDLE_LENGTH, section)


def _needle_fins(pen: Pen, ship: DrawnShip) -> None:
    """Draw one side's fins: great radiators on an early ship, and thin blades on a later one."""
    if ship.era <= Era.ROCKET:
        for left, right, tip_left, tip_right, reach in NEEDLE_RADIATORS[ship.nose]:
            panel = [(left, 50), (tip_left, reach), (tip_right, reach), (right, 50)]
            pen.polygon(panel, Tone.HEAT, Edge.BOLD)
            pipes = int((right - left) / 24)
            ends = zip(steps(left, right, pipes), steps(tip_left, tip_right, pipes), strict=True)
            pen.lines([(root, 50), (end, reach)] for root, end in ends)
            pen.box(tip_left - 6, reach - 4, tip_right - tip_left + 12, 9, Tone.PAINT, 3)
        return
    tip = (1130 + 80 * ship.rake, 165)
    pen.polygon(bowed((840, 40), tip, 20) + bowed(tip, (1070, 40), -12), Tone.PAINT, Edge.BOLD)
    spike = pen.at(*tip)
    spike.polygon([(-190, 0), (-40, -8), (16, 0), (-40, 8)], Tone.BRIGHT)
    if ship.era == Era.GRAVITY:
        spike.box(-110, -2.5, 96, 5, Tone.GLOW, 2, Edge.NONE)
    else:
        pen.polygon([(200, 24), (286, 74), (312, 74), (296, 30)], Tone.PAINT, Edge.BOLD)


def needle(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a long, thin spike, and return its length in the picture."""
    body = _needle_body(ship)
    layout = HullLayout(body, 250, 1080, (484, 786), fitting_size=0.85, has_ring=ship.spins)
    if ship.era <= Era.ROCKET:  # its fins are its radiators
        layout = layout._replace(radiators=())
    for flip in (1, -1):
        _needle_fins(pen.on(Depth.FAR).at(0, 0, flip=flip), ship)
    pen.on(Depth.BEHIND).limb((-70, 0), (40, 0), 1, 3.5, Tone.METAL)
    skin_and_armor(pen, ship, layout)
    pen.polygon(body.patch(0, 110), Tone.PAINT)
    stripe(pen, ship, body, 110, NEEDLE_LENGTH)
    windscreen(pen, ship, body, 170, 66)
    fit_out(pen, ship, layout)
    return NEEDLE_LENGTH


def _terrace(pen: Pen, left: float, right: float, roof: float) -> HullBody:
    body = HullBody(
        [(left, roof + 70, 0), (left + 90, roof, 0), (right - 24, roof, 0), (right, roof + 46, 0)]
    )
    pen.polygon(body.patch(left, right), Tone.PLATE, Edge.BOLD)
    lights = steps(left + 96, right - 30, int((right - left - 126) / 15))
    pen.boxes(((x, roof + 11) for x in lights), 8, 4, Tone.GLASS)
    return body


def _wedge_top(pen: Pen, ship: DrawnShip, layout: HullLayout) -> list[HullRail]:
    """Draw what rises from a wedge's back, and return where fittings can stand."""
    body = layout.body
    rails = layout.rails(110)
    back = body.y(900, -1)
    behind = pen.on(Depth.BEHIND)
    if ship.is_small:
        fin = [(780, back + 30), (970, back - 74), (1030, back - 74), (960, back + 30)]
        pen.on(Depth.FAR).polygon(fin, Tone.PAINT, Edge.BOLD)
        return layout.rails(330, 880)
    if ship.trim == 2:  # the hull itself is humped, and has a fin instead of a tower
        hump = body.y(760, -1)
        fin = [(780, hump + 60), (780, hump), (950, hump - 46), (1040, hump - 46), (940, hump + 90)]
        pen.on(Depth.FAR).polygon(fin, Tone.PLATE, Edge.BOLD)
        pod = [(850, 0), (900, -12), (1056, -12), (1044, 10), (900, 10)]
        behind.at(0, hump - 48).polygon(pod, Tone.PAINT, Edge.BOLD)
        return layout.rails(110, 800)
    tower = behind.at(905, back - 26)
    tower.lines([[(34, -60), (34, -104)], [(46, -60), (46, -86)]], Edge.ROPE)
    if ship.trim == 0:
        tower.polygon([(-44, 10), (4, -46), (52, -46), (56, 10)], Tone.METAL, Edge.BOLD)
        cab = [(-40, -52), (-10, -68), (70, -68), (62, -42), (-20, -42)]
        tower.polygon(cab, Tone.HULL, Edge.BOLD)
        tower.polygon([(-26, -53), (-14, -60), (40, -60), (40, -53)], Tone.GLASS, Edge.NONE)
    else:
        tower.polygon([(10, -20), (24, -62), (52, -62), (56, -20)], Tone.PAINT, Edge.BOLD)
        tower.polygon([(-44, 10), (-10, -32), (58, -32), (62, 10)], Tone.HULL, Edge.BOLD)
        tower.box(-10, -21, 54, 7, Tone.GLASS, edge=Edge.NONE)
    roof = _terrace(behind, 610, 985, back - 24)
    return [rails[0], rails[1]._replace(right=min(rails[1].right, 630)), HullRail(roof, 703, 870)]


def _wedge_spine(pen: Pen, ship: DrawnShip) -> None:
    """Draw a wedge's terraces from above."""
    for left, right, half, tone in ((430, 985, 66, Tone.PLATE), (660, 970, 44, Tone.BRIGHT)):
        step = HullBody.round([(left, half * 0.3), (left + 150, half * 0.8), (right, half)])
        pen.polygon(step.patch(left, right), tone, Edge.BOLD)
    if not ship.is_small:
        pen.box(900, -78, 50, 156, Tone.HULL, 14, Edge.BOLD)
        pen.box(906, -56, 9, 112, Tone.GLASS, 3, Edge.NONE)


def wedge(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a great flat arrowhead, and return its length in the picture."""
    if ship.from_above:
        body = HullBody.round([(x, half * ship.girth) for x, half in WEDGE_PLANS[ship.nose]])
    else:
        stern = WEDGE_STERNS[0 if ship.is_small else ship.trim]
        ribs = [*WEDGE_BOWS[ship.nose], *stern]
        body = HullBody([(x, top * ship.girth, bottom * ship.girth) for x, top, bottom in ribs])
    layout = HullLayout(body, 170, 950, (430, 700), fitting_size=1.1, has_ring=ship.spins)
    skin_and_armor(pen, ship, layout)
    for left, width in ((62, 26), (98, 10)):
        front = [(left + 46, -1), (left, 0), (left + 46, 1)]
        chevron = front + [(x + width, level) for x, level in reversed(front)]
        pen.polygon(((x, body.y(x, level)) for x, level in chevron), Tone.PAINT, Edge.NONE)
    if ship.from_above:
        for level in (-0.86, 0.8):
            pen.polygon(body.patch(200, LENGTH, level, level + 0.06), Tone.PAINT, Edge.NONE)
        _wedge_spine(pen, ship)
        top = layout.rails(260 if ship.is_small else 170, 890)
    else:
        pen.polygon(body.patch(130, LENGTH, -0.08, 0.1), Tone.DARK, Edge.NONE)
        lights = ((x, body.y(x, 0.01)) for x in steps(150, 990, 24))
        pen.boxes(lights, 20, 2.6, Tone.GLOW if ship.era == Era.GRAVITY else Tone.FLAME)
        keel = body.y(860, 1)
        skeg = [(560, 30), (800, keel + 22), (940, keel + 22), (960, 30)]
        pen.on(Depth.FAR).polygon(skeg, Tone.PAINT, Edge.BOLD)
        top = _wedge_top(pen, ship, layout)
    if ship.cockpit and not ship.is_small:
        windscreen(pen, ship, body, 130, 40)
    fit_out(pen, ship, layout, top, layout.rails(110, 900))
    if ship.is_small:
        canopy(pen, ship, body, 150, 170)
    return LENGTH
