"""This module draws an ark: three great drums on one axle, behind a shield against dust."""

from functools import lru_cache

from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBay, HullBody, ogive
from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Shape,
    Tone,
    bowed,
    mirrored,
    steps,
)
from shipyard.drawing.portrait.spin_ring import spin_ring
from shipyard.drawing.portrait.system_placement import (
    HullRail,
    fill_rails,
    fill_walls,
    plate,
    set_core,
)
from shipyard.drawing.portrait.turrets_and_dishes import exposed_radiator, mounts_for
from shipyard.ships.drawn_as import DrawnAs, having
from shipyard.ships.drawn_ship import DrawnShip, Era, in_sections, without
from shipyard.ships.enums import SECTIONS, HullSection

LENGTH = 1130
DRUMS = ((104, 420, 150), (446, 762, 150), (788, 1040, 118))  # left, right and radius
ARK_DECKS = ((-0.62, -0.38), (0.38, 0.62))
SKYLIGHT = 0.27  # the level of each edge of the long window


def _landscape(pen: Pen, bay: HullBay) -> None:
    """Draw the fields, woods and river that show through a drum's long window."""
    pen.polygon(bay.patch(), Tone.LEAF)
    fields = [(0.04, 0.3, 0.08, 0.3), (0.56, 0.8, 0.72, 0.94), (0.66, 0.94, 0.06, 0.24)]
    pen.polygons((bay.patch(*field) for field in fields), Tone.CRATE, Edge.NONE)
    left, middle, right = bay.point(0, 0.46), bay.point(0.5, 0.46), bay.point(1, 0.46)
    bank = bowed(left, middle, bay.height * 0.13) + bowed(middle, right, -bay.height * 0.13)
    river = bank + [(x, y + bay.height * 0.13) for x, y in reversed(bank)]
    pen.polygon(river, Tone.GLOW, Edge.NONE)
    woods = ((0.12, 0.86), (0.24, 0.88), (0.42, 0.2), (0.5, 0.14), (0.9, 0.74))
    pen.discs(
        (bay.point(*place) for place in woods), min(6, bay.width / 14), Tone.SHADOW, Edge.FAINT
    )
    pen.lines(bay.across(x) for x in steps(0, 1, 3))


@lru_cache(maxsize=16)
def _streets(left: float, right: float, half: float) -> list[Shape]:
    """Return the lights of a town, which show through the long window of a drum with no garden."""
    pen = Pen([])
    pen.box(left, -half, right - left, 2 * half, Tone.DARK)
    places = [(x, y) for x in steps(left + 6, right - 6, 22) for y in (-half / 2, 0, half / 2)]
    pen.boxes((place for n, place in enumerate(places) if n * n % 7 != 2), 4, 3, Tone.FLAME)
    return pen.shapes


def _drum(pen: Pen, ship: DrawnShip, section: HullSection, body: HullBody) -> None:
    parts = in_sections(ship.parts, section)
    gardens = having(parts, DrawnAs.GARDEN)
    rail = HullRail(body, body.left + 36, body.right - 36)
    body.skin(pen)
    pen.lines(body.along(body.left, body.right, level) for level in (-0.7, -0.32, 0.32, 0.7))
    frames = steps(rail.left, rail.right, 12)
    pen.lines(body.across(x, side * 0.7, side) for x in frames for side in (-1, 1))
    plate(pen, ship, HullRail(body, body.left, body.right), parts)
    hoops = (body.patch(x, x + 10) for x in (body.left + 22, body.right - 32))
    pen.polygons(hoops, Tone.PAINT, Edge.FAINT)
    fill_walls(pen, ship, rail, parts, ARK_DECKS)
    _, left, right = set_core(pen, ship, rail, in_sections(ship.cores, section))
    width = (right - left) / max(1, len(gardens))
    for index, part in enumerate(gardens):
        start = left + width * index
        _landscape(pen.of(part), HullBay(body, start, start + width, -SKYLIGHT, SKYLIGHT))
    if not gardens:
        pen.stamp(_streets(left, right, body.y(left, SKYLIGHT / 2)))
    pen.polygon(body.patch(body.left, body.right, 0.76), Tone.SHADOW, Edge.NONE)
    body.finish(pen)
    mounts = mounts_for(ship, without(parts, gardens))
    clear = HullRail(body, body.left + 44, body.right - 70)  # of the rings
    fill_rails(pen, ship, clear, clear, [mount._replace(size=mount.size * 0.7) for mount in mounts])


def _shield(pen: Pen, ship: DrawnShip) -> None:
    depth, reach = ((64, 215), (84, 190), (48, 235))[ship.nose]
    pen.on(Depth.BEHIND).polygon(mirrored([(depth, 96), (depth + 70, 30)]), Tone.METAL)
    stays = ([(depth, side * reach * 0.9), (136, side * 130)] for side in (-1, 1))
    pen.on(Depth.BEHIND).lines(stays, Edge.ROPE)
    radii = [(depth * (n / 10) ** 2, reach * ogive((n / 10) ** 2, 1.6, 0.5)) for n in range(11)]
    cap = HullBody.round(radii)
    cap.skin(pen, Tone.PLATE)
    pen.lines(cap.along(0, depth, level) for level in steps(-1, 1, 6))
    cap.finish(pen)
    rim = cap.y(depth, 1) + 3
    pen.box(depth - 3, -rim, 10, 2 * rim, Tone.GLOW if ship.era == Era.GRAVITY else Tone.PAINT, 4)


def ark(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as a town in three spinning drums, and return its length in the picture."""
    stern = HullBody.round([(1020, 50), (1090, 96), (LENGTH - 12, 96), (LENGTH, 84)])
    behind = pen.on(Depth.BEHIND)
    behind.box(60, -46, 980, 92, Tone.METAL)
    for flip in (1, -1):
        if ship.has_radiators:
            exposed_radiator(pen.at(1112, -84 * flip, 1.25, flip))
            continue
        vane = pen.on(Depth.FAR).at(0, 0, flip=flip)
        vane.polygon([(1046, 50), (1082, 172), (1140, 172), (1112, 50)], Tone.HEAT)
        vane.lines([(1046 + 66 * n, 50), (1082 + 58 * n, 172)] for n in (0.25, 0.5, 0.75))
    stern.skin(behind, Tone.PLATE)
    stern.finish(behind)
    _shield(pen, ship)
    for section, (left, right, radius) in zip(SECTIONS, DRUMS, strict=True):
        ends = ((0, 0.6), (5, 0.8), (12, 0.93), (22, 1))
        radii = [(left + inset, share) for inset, share in ends]
        radii += [(right - inset, share) for inset, share in reversed(ends)]
        body = HullBody.round([(x, share * radius * ship.girth) for x, share in radii])
        _drum(pen, ship, section, body)
    for x in (433, 775):
        spin_ring(pen.at(x - 22, 0, angle=-90), ship, 250, 34)
    engines(pen, ship, stern)
    prow(pen, ship)
    spinal_mount(pen, ship, HullBody.round([(0, 9), (LENGTH, 9)]), (0, 433, 775, 1000))
    return LENGTH
