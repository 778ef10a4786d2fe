"""This module draws a walker: an armored body on jointed legs, with its arms held out ahead."""

from shipyard.drawing.portrait.hull_geometry import HullBody, Rib
from shipyard.drawing.portrait.one_piece_hull import (
    HullLayout,
    both_ends,
    fittings,
    skin_and_armor,
    stripe,
    windows_and_cores,
    windscreen,
)
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Point, Tone, mirrored, steps
from shipyard.drawing.portrait.turrets_and_dishes import mounts_for
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.drawn_ship import DrawnShip, Era, position, size_of, without
from shipyard.ships.enums import SECTIONS
from shipyard.ships.installed_system import InstalledSystem

BIPED_LENGTH, CRAWLER_LENGTH = 560, 820
BIPED_GROUND, CRAWLER_GROUND = 450, 340  # the y of the soles
LONGEST_REACH = 190  # from a hip to its foot, along the body
LARGEST_BIPED_SM = 8  # for a ship that is drawn as a walker, but has no legs of its own
# Ribs, with x as a share of the length.
HEADS: tuple[list[Rib], ...] = (
    [(0, -6, 34), (0.05, -40, 58), (0.2, -84, 76)],
    [(0, -20, 20), (0.025, -48, 46), (0.08, -72, 66), (0.2, -88, 76)],
    [(0, -52, -4), (0.04, -74, 34), (0.2, -84, 76)],
)
TORSO: list[Rib] = [
    (0.36, -88, 80),
    (0.41, -112, 88),
    (0.86, -112, 88),
    (0.95, -84, 70),
    (1, -60, 52),
]


def _root(layout: HullLayout, part: InstalledSystem) -> float:
    """Return the x at which a limb joins the body, in its own section."""
    _, left, right = layout.rails()[SECTIONS.index(part.address.section)]
    return left + (right - left) * (0.1 + 0.6 * position(part))


def _joint(pen: Pen, ship: DrawnShip, at: Point, radius: float) -> None:
    pen.discs([at], radius, Tone.METAL, Edge.BOLD)
    pen.discs([at], radius * 0.45, Tone.GLOW if ship.era == Era.GRAVITY else Tone.DARK)


def _armored_limb(pen: Pen, start: Point, end: Point, half: float, tone: Tone) -> None:
    """Draw one length of a leg or an arm: a strut, a plate over most of it, and a band of trim."""

    def along(share: float) -> Point:
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    pen.limb(start, end, half * 0.45, half * 0.45, Tone.DARK)
    pen.limb(along(0.06), along(0.8), half, half * 0.7, tone)
    pen.limb(along(0.5), along(0.62), half * 0.82, half * 0.77, Tone.PAINT)


def _foot(pen: Pen, tone: Tone) -> None:
    pen.polygon([(-92, 0), (-74, -24), (-24, -44), (26, -44), (58, -16), (62, 0)], tone, Edge.BOLD)
    pen.polygon([(-92, 0), (-74, -24), (-56, -31), (-56, 0)], Tone.METAL)
    pen.box(-94, -5, 158, 9, Tone.DARK, 3)


def _leg(pen: Pen, ship: DrawnShip, hip: Point, foot: Point, is_biped: bool) -> None:
    (hip_x, hip_y), (foot_x, ground) = hip, foot
    tone = Tone.HULL if pen.depth == Depth.NEAR else Tone.METAL
    size = 1 if is_biped else 0.72
    ankle = (foot_x, ground - 44 * size)
    middle = (hip_x + foot_x) / 2
    if is_biped:  # like a bird's, with a second joint that bends back
        joints = [hip, (middle - 34, hip_y + 116), (middle + 92, hip_y + 214), ankle]
    else:
        outward = 60 if foot_x > hip_x else -60
        joints = [hip, (middle + outward, hip_y + 84), ankle]
    _foot(pen.at(foot_x, ground, size), tone)
    for index in reversed(range(len(joints) - 1)):
        _armored_limb(pen, joints[index], joints[index + 1], (44 - 10 * index) * size, tone)
        _joint(pen, ship, joints[index + 1], (25 - 4 * index) * size)
    _joint(pen, ship, hip, 42 * size)


def _leg_from_above(pen: Pen, ship: DrawnShip, hip: Point, foot_x: float, reach: float) -> None:
    foot = (foot_x, hip[1] + reach)
    sole = [(-100, 16), (-70, 38), (40, 38), (60, 20)]
    pen.at(*foot).polygon(mirrored(sole), Tone.PLATE, Edge.BOLD)
    pen.at(*foot).lines(([(-96, y), (-40, y)] for y in (-12, 12)), Edge.FINE)
    _armored_limb(pen, hip, foot, 36, Tone.HULL)
    _joint(pen, ship, foot, 22)


def _legs(pen: Pen, ship: DrawnShip, layout: HullLayout, is_biped: bool) -> None:
    """Draw the legs in pairs, near and far, with their feet spread evenly under the body."""
    body = layout.body
    length = body.right
    legs = [(pen.of(part), _root(layout, part)) for part in ship.having(DrawnAs.LEG)]
    if not legs:
        hips = (0.68, 0.68) if is_biped else (0.26, 0.26, 0.78, 0.78)
        legs = [(pen, length * share) for share in hips]
    pairs = (len(legs) + 1) // 2
    feet = [length * 0.66] if is_biped else steps(-0.1 * length, 1.16 * length, pairs)
    for index, (own, x) in enumerate(legs):
        side = -1 if index % 2 else 1
        stance = min(max(feet[index // 2], x - LONGEST_REACH), x + LONGEST_REACH)
        foot = stance + side * (118 if is_biped else 56)
        if ship.from_above:
            flank = own.on(Depth.FAR).at(0, 0, flip=side)
            _leg_from_above(
                flank, ship, (x, body.y(x, 0.8)), foot - side * 40, 110 if is_biped else 170
            )
        else:
            layer = own.on(Depth.NEAR if side > 0 else Depth.FAR)
            ground = BIPED_GROUND if is_biped else CRAWLER_GROUND
            _leg(layer, ship, (x, body.y(x, 1) + 14), (foot, ground), is_biped)


def _arm(pen: Pen, ship: DrawnShip, drop: float) -> None:
    """Draw an arm whose shoulder is the origin, and whose elbow is `drop` lower."""
    tone = Tone.METAL if pen.depth == Depth.FAR else Tone.HULL
    elbow, wrist = (-84, drop), (-250, drop - 6)
    for flip in (1, -1):
        finger = [(6, 6), (-26, 30), (-66, 12), (-30, 14), (-12, -2)]
        pen.at(*wrist, flip=flip).polygon(finger, Tone.METAL, Edge.BOLD)
    _armored_limb(pen, elbow, wrist, 27, tone)
    _armored_limb(pen, (0, 0), elbow, 24, tone)
    for joint, radius in ((wrist, 14), (elbow, 19), ((0, 0), 29)):
        _joint(pen, ship, joint, radius)


def _arms(pen: Pen, ship: DrawnShip, layout: HullLayout, is_biped: bool) -> None:
    for index, part in enumerate(ship.having(DrawnAs.CRANE)):
        x = _root(layout, part)
        is_near = index % 2 == 0
        own = pen.of(part)
        size = size_of(part) * 0.9
        if ship.from_above:
            flank = own.on(Depth.BEHIND).at(0, 0, flip=1 if is_near else -1)
            _arm(flank.at(x, layout.body.y(x, 1), size), ship, 76)
        else:
            own = own.on(Depth.NEAR if is_near else Depth.FAR)
            shoulder = own.at(x if is_near else x - 70, layout.body.y(x, 1), size)
            drop = 150 if is_biped else 56  # a crawler holds them clear of its forelegs
            _arm(shoulder, ship, drop if is_near else drop * 0.56)


def walker(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a walking machine, and return the greater of its length and its height."""
    legs = ship.having(DrawnAs.LEG)
    is_biped = len(legs) <= 2 if legs else ship.sm <= LARGEST_BIPED_SM
    length = BIPED_LENGTH if is_biped else CRAWLER_LENGTH
    ribs = [(x * length, top, bottom) for x, top, bottom in HEADS[ship.nose] + TORSO]
    if ship.from_above:
        body = HullBody.round([(x, (bottom - top) * 0.66 * ship.girth) for x, top, bottom in ribs])
    else:
        body = HullBody([(x, top * ship.girth, bottom * ship.girth) for x, top, bottom in ribs])
    cuts = (length * 0.39, length * 0.67)
    layout = HullLayout(
        body, length * 0.19, length * 0.94, cuts, ((-0.66, -0.16), (0.14, 0.58)), 1.2, ship.spins
    )
    if not ship.from_above:  # its legs are beneath it
        layout = layout._replace(radiators=[(length * 0.82, -1)])
    parts = without(ship.without_cockpit, ship.having(DrawnAs.LEG, DrawnAs.CRANE))
    skin_and_armor(pen, ship, layout)
    stripe(pen, ship, body, 0, length)
    pen.polygon(body.patch(cuts[0] - 16, cuts[0] - 2), Tone.DARK)  # the neck
    windscreen(pen, ship, body, 16, length * 0.15)
    windows_and_cores(pen, ship, layout, parts)
    body.finish(pen)
    rails = layout.rails(length * 0.08)
    fittings(pen, ship, layout, mounts_for(ship, parts), rails, rails)
    if not ship.from_above:
        belly = body.y(cuts[1], 1)
        hips = [
            (cuts[0], 0),
            (cuts[0] + 50, belly + 38),
            (length * 0.84, belly + 38),
            (length * 0.92, 0),
        ]
        pen.on(Depth.BEHIND).polygon(hips, Tone.METAL, Edge.BOLD)
    _legs(pen, ship, layout, is_biped)
    _arms(pen, ship, layout, is_biped)
    both_ends(pen, ship, layout)
    return length
