"""This module draws the two round hulls, the saucer and the sphere."""

import math
from itertools import pairwise

from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.fittings_from_above import draw_from_above
from shipyard.drawing.portrait.hull_geometry import HullBody, flat_bay
from shipyard.drawing.portrait.one_piece_hull import (
    HullLayout,
    both_ends,
    skin_and_armor,
    windows_and_cores,
)
from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Point,
    Tone,
    arc,
    bowed,
    steps,
)
from shipyard.drawing.portrait.spin_ring import spin_ring, wheel_from_above
from shipyard.drawing.portrait.system_placement import (
    HullRail,
    fill_flanks,
    in_a_row,
    on_walls,
    plate,
    stand_on,
    two_sides,
)
from shipyard.drawing.portrait.turrets_and_dishes import exposed_radiator, mounts_for
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections
from shipyard.ships.enums import SECTIONS

SAUCER_WIDTH = 900
TILT = 0.19  # of a saucer's disc, as the share of its width that it is high
SAUCER_RING = 600  # the radius of its spin ring
RIM = 20  # that disc's thickness
SPHERE_RADIUS = 250
SPHERE_ARCS = ((18, 73), (75, 107), (109, 136))  # each section's, in degrees from the nose
# The x at which the engines' skirt ends, and its radius at each end.
SPHERE_SKIRTS = ((570, 170, 110), (550, 110, 124), (610, 130, 84))
SPHERE_DECKS = ((-0.92, -0.32), (0.32, 0.92))


def _circle(radius: float) -> HullBody:
    """Return a round body whose nose is the origin."""
    return HullBody.round([(x, max(0, y)) for x, y in arc(radius, 0, radius, 180, 0)])


def _lamp(ship: DrawnShip) -> Tone:
    return Tone.GLOW if ship.era >= Era.FUSION else Tone.FLAME


def disc_from_above(pen: Pen, ship: DrawnShip, radius: float, is_ball: bool = False) -> None:
    """Draw a round hull about the origin, with each section's systems in an arc on both sides."""
    pen.discs([(0, 0)], radius, Tone.PLATE, Edge.BOLD)
    pen.discs([(0, 0)], radius * 0.93, Tone.PAINT, Edge.NONE)
    pen.discs([(0, 0)], radius * 0.89, Tone.HULL, Edge.FAINT)
    inner, outer = arc(0, 0, radius * 0.6, 0, 360), arc(0, 0, radius, 0, 360)
    pen.lines(zip(inner[::5], outer[::5], strict=True))
    pen.discs([(0, 0)], radius * 0.6, Tone.BRIGHT)
    arrow = [(-radius, 0), (-radius * 0.62, -radius * 0.1), (-radius * 0.62, radius * 0.1)]
    pen.polygon(arrow, Tone.PAINT)
    for index, section in enumerate(SECTIONS):
        parts = in_sections(ship.parts, section)
        walled = on_walls(parts)
        start = 12 + 54 * index
        bay = flat_bay(radius * 0.56 / max(2, len(walled)), radius * 0.19)
        for part, angle in zip(walled, steps(start, start + 52, len(walled)), strict=True):
            for side in (1, -1):
                turned = pen.of(part).at(0, 0, angle=side * angle - 90).at(0, -radius * 0.745)
                WALLS[role_of(part)].draw(turned, bay, part, ship)
        mounts = [mount for mount in mounts_for(ship, parts) if mount.on_deck]
        places = steps(start, start + 54, (len(mounts) + 1) // 2)
        for n, mount in enumerate(mounts):
            angle = math.radians(places[n // 2]) * (-1) ** n
            x, y = -radius * 0.45 * math.cos(angle), radius * 0.45 * math.sin(angle)
            size = min(mount.size, 1.6 / len(places)) * radius / 400
            draw_from_above(pen.at(x, y, size), mount)
    pen.discs([(0, 0)], radius * 0.26, Tone.PLATE if is_ball else Tone.METAL, Edge.BOLD)
    if is_ball:
        pen.lines([(0, 0), point] for point in inner[::5])
        pen.discs([(0, 0)], radius * 0.07, Tone.PAINT)
        _crescent(pen, radius, 0.55)
    else:
        pen.discs([(0, 0)], radius * 0.19, Tone.GLASS)
        pen.polygon(
            bowed((-radius * 0.14, 0), (0, -radius * 0.14), -radius * 0.04), Tone.SHEEN, Edge.NONE
        )
    _crescent(pen, radius, 0.18)


def _crescent(pen: Pen, radius: float, depth: float) -> None:
    """Shade the lower right of a ball about the origin, to a share of its radius."""
    rim = arc(0, 0, radius, 0, 180)
    shade = rim + [(x, y * (1 - depth)) for x, y in reversed(rim)]
    pen.at(0, 0, angle=-28).polygon(shade, Tone.SHADOW, Edge.NONE)


def _radiators_around(pen: Pen, ship: DrawnShip, radius: float, angle: float) -> None:
    """Stand any radiators on a round hull about the origin, leaning aft by `angle` degrees."""
    if ship.has_radiators:
        for flip in (1, -1):
            exposed_radiator(pen.at(0, 0, flip=flip).at(0, 0, angle=angle).at(0, -radius))


def _round_from_above(pen: Pen, ship: DrawnShip, radius: float, stern: HullBody) -> None:
    body = _circle(radius)
    layout = HullLayout(
        body, radius * 0.2, radius * 1.7, (radius * 0.7, radius * 1.3), radiators=()
    )
    disc_from_above(pen.at(radius, 0), ship, radius, is_ball=radius == SPHERE_RADIUS)
    for section, rail in zip(SECTIONS, layout.rails(), strict=True):
        parts = in_sections(ship.parts, section)
        fill_flanks(pen, rail, mounts_for(ship, parts))
    both_ends(pen, ship, layout, stern)


def _engine_block(
    pen: Pen, ship: DrawnShip, left: float, right: float, first: float, last: float
) -> HullBody:
    block = HullBody.round([(left, first), (right - 16, last), (right, last * 0.86)])
    if not ship.having(DrawnAs.ENGINE, DrawnAs.SCREW):
        return block
    behind = pen.on(Depth.BEHIND)
    block.skin(behind, Tone.PLATE)
    behind.polygon(block.patch(right - 30, right - 16), Tone.PAINT)
    block.finish(behind)
    return block


def _cupola(pen: Pen, ship: DrawnShip, roof: float) -> None:
    """Draw the dome on a saucer's back, whose middle is the pen's origin."""
    pen = pen.on(Depth.FAR).at(0, roof)
    if ship.is_small:
        pen.dome(0, 8, 104, 84, Tone.GLASS)
        pen.polygon(bowed((-78, -24), (-14, -64), -12), Tone.SHEEN, Edge.NONE)
    else:
        pen.lines([[(0, -60), (0, -104)]], Edge.ROPE)
        pen.dome(0, -34, 70, (34, 44, 26)[ship.nose], Tone.BRIGHT)
        pen.polygon([(-112, 10), (-84, -36), (84, -36), (112, 10)], Tone.HULL, Edge.BOLD)
        pen.boxes(((x, -22) for x in steps(-80, 80, 9)), 11, 9, Tone.GLASS)
    pen.box(-116, -4, 232, 28, Tone.PAINT, 6)


def _brim(share: float, drop: float = 0) -> list[Point]:
    """Return the near half of a circle on a saucer's disc, as seen from a little above."""
    middle = SAUCER_WIDTH / 2
    return [(x, y * TILT + drop) for x, y in arc(middle, 0, middle * share, 180, 0)]


def _disc(pen: Pen, ship: DrawnShip) -> None:
    """Draw a saucer's wide, flat disc, with its lit rim and the bowl beneath it."""
    middle = SAUCER_WIDTH / 2
    low = middle * TILT + RIM
    if ship.era >= Era.FUSION and not ship.spins:  # a ring would cut across it
        beam = [(-90, 20), (-140, 96), (140, 96), (90, 20)]
        pen.on(Depth.EXHAUST).at(middle, low).polygon(beam, Tone.HAZE, Edge.NONE)
    far = pen.on(Depth.FAR)
    far.oval(middle, low + 16, 96, 26, _lamp(ship))
    far.oval(middle, low - 52, 250, 78, Tone.METAL, Edge.BOLD)
    pen = pen.on(Depth.HULL)
    pen.polygon(_brim(1) + _brim(1, RIM)[::-1], Tone.PAINT, Edge.BOLD)
    pen.boxes(_brim(1, RIM / 2)[3:-3], 13, 7, _lamp(ship))
    pen.oval(middle, 0, middle, middle * TILT, Tone.HULL, Edge.BOLD)
    pen.oval(middle, 0, middle * 0.93, middle * TILT * 0.93, Tone.PLATE, Edge.FAINT)
    pen.lines(zip(_brim(0.7)[::2], _brim(1)[::2], strict=True))


def saucer(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a flying saucer, and return its width in the picture."""
    middle = SAUCER_WIDTH / 2
    if ship.from_above:
        stern = _engine_block(pen, ship, middle, SAUCER_WIDTH + 20, 260, 150)
        _round_from_above(pen, ship, middle, stern)
        if ship.spins:
            wheel_from_above(pen.at(middle, 0), SAUCER_RING)
        _radiators_around(pen.at(middle, 0), ship, SAUCER_RING - 20 if ship.spins else middle, 45)
        return SAUCER_WIDTH
    rise = 118 * ship.girth
    point = (1.5, 1.1, 1.9)[ship.nose]
    near = _brim(0.76)
    body = HullBody([(x, -rise * abs(y / near[15][1]) ** point, y) for x, y in near])
    layout = HullLayout(body, 160, 740, (360, 550), ((-0.62, -0.08), (0.1, 0.66)), 0.85)
    stern = _engine_block(pen.at(0, 34), ship, 640, SAUCER_WIDTH + 22, 40, 52)
    if ship.spins:
        spin_ring(pen.at(middle, 50), ship, SAUCER_RING, 36, TILT)
    _disc(pen, ship)
    # The dome is in front of the disc, so all that stands on it is drawn on the hull's layer too.
    on_top = Pen([])
    if ship.has_radiators:
        for side in (-1, 1):
            exposed_radiator(on_top.at(middle + side * 250, -30, angle=side * 22))
    _cupola(on_top.at(middle, 0), ship, -rise)
    front, _, rear = layout.rails(140, 760)
    height = rise + (74 if ship.is_small else 42)
    slump = 20 if ship.is_small else 0  # at the edges of a bubble
    crown = HullBody([(385, slump - height, 0), (middle, -height, 0), (515, slump - height, 0)])
    under = layout._replace(body=HullBody([(x, 0, y) for x, y in _brim(1, RIM)])).rails(60, 800)
    for section, top, bottom in zip(
        SECTIONS, (front, HullRail(crown, 385, 515), rear), under, strict=True
    ):
        mounts = mounts_for(ship, in_sections(ship.parts, section))
        upper, lower = two_sides(mounts)
        stand_on(on_top, top, upper, upper=True)
        stand_on(pen, bottom, lower, upper=False)
    pen.stamp(
        each if each.is_exhaust else each._replace(depth=Depth.HULL) for each in on_top.shapes
    )
    skin_and_armor(pen, ship, layout)
    windows_and_cores(pen, ship, layout, ship.parts)
    body.finish(pen)
    engines(pen.at(0, 34), ship, stern)
    prow(pen, ship)
    axis = HullBody.round([(0, 9), (SAUCER_WIDTH, 9)])
    spinal_mount(pen, ship, axis, (0, *layout.cuts, layout.end))
    return SAUCER_WIDTH


def _latitude(y: float) -> list[Point]:
    """Return the near half of a circle around a sphere, as seen from a little above."""
    reach = math.sqrt(SPHERE_RADIUS**2 - y**2)
    return [(x, y + down * 0.07) for x, down in arc(SPHERE_RADIUS, 0, reach, 180, 0)]


def _belt(top: float, bottom: float) -> list[Point]:
    return _latitude(top) + _latitude(bottom)[::-1]


def _fittings_around(pen: Pen, ship: DrawnShip) -> None:
    """Stand each section's fittings on its arc of a sphere about the origin, above and below."""
    for section, (start, end) in zip(SECTIONS, SPHERE_ARCS, strict=True):
        # The arc is unrolled, and each fitting's place along it is then turned into an angle.
        ends = (SPHERE_RADIUS * math.radians(start), SPHERE_RADIUS * math.radians(end))
        unrolled = HullRail(HullBody.round([(x, 0) for x in ends]), *ends)
        mounts = mounts_for(ship, in_sections(ship.parts, section))
        for flip, row in zip((1, -1), two_sides(mounts), strict=True):
            for mount, along, size in in_a_row(unrolled, row):
                angle = math.degrees(along / SPHERE_RADIUS) - 90
                half = pen.of(mount.part).on(Depth.BEHIND).at(0, 0, flip=flip)
                foot = half.at(0, 0, angle=angle).at(0, -SPHERE_RADIUS, size)
                mount.draw(foot.at(0, 0, angle=-angle) if mount.fixed else foot)


def _outriggers(pen: Pen, ship: DrawnShip) -> None:
    for flip in (1, -1):
        side = pen.at(0, 0, flip=flip)
        side.polygon([(400, 110), (400, 170), (500, 196), (540, 196), (500, 110)], Tone.METAL)
        pod = HullBody.lens(230, 22, 0.5)
        pod.skin(side.at(400, 202))
        side.box(480, 198, 116, 8, _lamp(ship), 4)
        pod.finish(side.at(400, 202))


def sphere(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a ball with its engines in a skirt behind, and return its length."""
    radius = SPHERE_RADIUS
    length, root, mouth = SPHERE_SKIRTS[ship.nose]
    stern = _engine_block(pen, ship, radius * 1.6, length, root, mouth)
    if ship.nose == 2 and not ship.spins:
        _outriggers(pen.on(Depth.FAR), ship)
    _radiators_around(pen.at(radius, 0), ship, radius, 14 if ship.spins else 36)
    if ship.spins:
        spin_ring(pen.at(radius * 1.9, 0, angle=-90), ship, radius + 70, 40)
    if ship.from_above:
        _round_from_above(pen, ship, radius, stern)
        return length
    ball = _circle(radius)
    cuts = (186, 326)
    pen.discs([(radius, 0)], radius, Tone.HULL, Edge.NONE)
    for section, edges in zip(SECTIONS, pairwise((0, *cuts, 2 * radius)), strict=True):
        plate(pen, ship, HullRail(ball, *edges), in_sections(ship.parts, section))
    pen.lines(_latitude(y) for y in (-196, -116, 116, 196))
    meridians = (
        [(radius + x * share, y) for x, y in arc(0, 0, radius, -90, 90)]
        for share in steps(-1.1, 1.1, 6)
    )
    pen.lines(meridians)
    pen.polygons((_belt(-152, -130), _belt(130, 152)), Tone.PAINT, Edge.FAINT)
    pen.polygon(_belt(-16, 16), Tone.DARK)
    pen.boxes(_latitude(0)[3:-3], 9, 6, _lamp(ship))
    middle = HullBody([(x, y - 100, y + 100) for x, y in _latitude(0)])
    layout = HullLayout(middle, 36, 464, cuts, SPHERE_DECKS, radiators=())
    windows_and_cores(pen, ship, layout, ship.parts)
    for depth in (0.2, 0.5):
        _crescent(pen.at(radius, 0), radius, depth)
    pen.at(150, -172, angle=-30).oval(0, 0, 60, 20, Tone.SHEEN, Edge.NONE)
    pen.discs([(radius, 0)], radius, Tone.CLEAR, Edge.BOLD)
    _fittings_around(pen.at(radius, 0), ship)
    both_ends(pen, ship, layout, stern)
    return length
