"""This module draws what goes behind a ship, ahead of it and along its spine."""

from collections.abc import Sequence

from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Tone,
    bowed,
    burst,
    mirrored,
    steps,
)
from shipyard.ships.catalog_items import at_tl
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.drawn_ship import DrawnShip, in_sections, size_of
from shipyard.ships.enums import FRONT, REAR, SECTIONS, Category, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.weapons import armaments

NOZZLE_RADIUS = 50  # that each kind is drawn at
MAGNETIC_MPS = 4  # a tank; no solid bell holds an exhaust this fast


def _plume(pen: Pen, start: float, radius: float, length: float, tone: Tone) -> None:
    for width, reach, shade in ((1, 1, Tone.HAZE), (0.6, 0.62, tone)):
        shares = (n / 8 for n in range(9))
        half = [
            (start + length * reach * share, radius * width * (1 - share**1.7)) for share in shares
        ]
        pen.on(Depth.EXHAUST).polygon(mirrored(half), shade, Edge.NONE)


def _bell(pen: Pen) -> None:
    _plume(pen, 88, 42, 110, Tone.FLAME)
    pen.box(-12, -24, 32, 48, Tone.PLATE, 3)
    flare = [(18, 14), (28, 25), (44, 35), (66, 43), (90, 48)]
    pen.polygon(mirrored(flare), Tone.METAL, Edge.BOLD)
    pen.polygon([*flare, *((x, y * 0.45) for x, y in flare[::-1])], Tone.SHADOW, Edge.NONE)
    pen.lines([(x, -y), (x, y)] for x, y in flare[2:4])
    pen.box(86, -49, 6, 98, Tone.DARK, 2)


def _magnetic(pen: Pen) -> None:
    _plume(pen, 40, 30, 190, Tone.GLOW)
    pen.polygon(mirrored([(-12, 30), (26, 30), (42, 16)]), Tone.METAL)
    struts = ([(20, y * 24), (100, y * 40), (100, y * 45), (20, y * 30)] for y in (-1, 1))
    pen.polygons(struts, Tone.METAL, Edge.FAINT)
    for x, radius in ((46, 36), (70, 42), (94, 48)):
        pen.box(x, -radius, 9, 2 * radius, Tone.PLATE, 4)


def _grid(pen: Pen) -> None:
    for y in (-32, 0, 32):
        pen.on(Depth.EXHAUST).polygon([(44, y - 8), (170, y), (44, y + 8)], Tone.GLOW, Edge.NONE)
        pen.polygon([(20, y - 9), (44, y - 13), (44, y + 13), (20, y + 9)], Tone.DARK)
    pen.polygon(mirrored([(-12, 24), (14, 48), (24, 48)]), Tone.METAL)


def _pusher(pen: Pen) -> None:
    for y in (-24, 0, 24):
        pen.box(-12, y - 3, 92, 6, Tone.METAL)
        pen.box(-12, y - 7, 52, 14, Tone.PLATE, 2)
    pen.polygon(mirrored([(72, 44), (82, 72), (96, 72)]), Tone.DARK)
    pen.on(Depth.EXHAUST).path(burst(146, 0, 16, 38), Tone.FLAME, Edge.NONE)


def _emitter(pen: Pen) -> None:
    _plume(pen, 52, 36, 70, Tone.GLOW)
    pen.polygon(mirrored([(-12, 46), (34, 46), (52, 38)]), Tone.METAL, Edge.BOLD)
    pen.lines([(-12, y), (34, y)] for y in (-28, -9, 9, 28))
    pen.lines([[(34, -46), (34, 46)]], Edge.FINE)
    pen.box(49, -33, 10, 66, Tone.GLOW, 5)


def _screw(pen: Pen) -> None:
    pen.on(Depth.EXHAUST).oval(58, 0, 26, 54, Tone.HAZE, Edge.NONE)
    pen.polygon(mirrored([(-12, 20), (24, 6), (56, 5)]), Tone.METAL)
    for flip in (1, -1):
        tip = (58 + 12 * flip, 50 * flip)
        pen.polygon(bowed((58, 0), tip, 15) + bowed(tip, (58, 0), 11), Tone.BRASS, Edge.BOLD)
    pen.polygon(mirrored([(48, 10), (66, 10), (84, 0)]), Tone.BRASS)


def nozzle(part: InstalledSystem, pen: Pen) -> None:
    """Draw the business end of an engine, pointing to the right from the origin."""
    engine = part.engine or part.system
    if role_of(part) == DrawnAs.SCREW:
        _screw(pen)
    elif engine.category == Category.REACTIONLESS_ENGINE:
        _emitter(pen)
    elif engine.min_rear_ddr:
        _pusher(pen)
    elif engine.power_needed:
        _grid(pen)
    elif at_tl(engine.mps_per_tank, part.frame.tl) >= MAGNETIC_MPS:
        _magnetic(pen)
    else:
        _bell(pen)


def engines(pen: Pen, ship: DrawnShip, stern: HullBody) -> None:
    """Draw a nozzle at the ship's stern for each engine in its rear section."""
    parts = in_sections(ship.having(DrawnAs.ENGINE, DrawnAs.SCREW), REAR)
    x = stern.right
    top, bottom = stern.y(x, -1), stern.y(x, 1)
    for part, y in zip(parts, steps(top, bottom, len(parts)), strict=True):
        size = min(1.15 * size_of(part), (bottom - top) / len(parts) / (2 * NOZZLE_RADIUS))
        nozzle(part, pen.of(part).on(Depth.BEHIND).at(x, y, size))


def scoop(pen: Pen) -> None:
    funnel = [(-150, 170), (-110, 92), (-60, 44), (10, 18)]
    pen.polygon(mirrored(funnel), Tone.HAZE, Edge.DASHED)
    for x, radius in funnel[:3]:
        pen.oval(x, 0, radius * 0.16, radius, Tone.CLEAR, Edge.ROPE)


def gate(pen: Pen) -> None:
    pen.box(-50, -7, 70, 14, Tone.METAL)
    pen.oval(-100, 0, 62, 170, Tone.METAL, Edge.BOLD)
    pen.oval(-106, 0, 44, 146, Tone.GLOW)
    pen.oval(-106, 0, 24, 84, Tone.BRIGHT, Edge.NONE)


def prow(pen: Pen, ship: DrawnShip) -> None:
    """Draw the front section's scoops and gates ahead of the nose, which is the pen's origin."""
    for role, draw in ((DrawnAs.SCOOP, scoop), (DrawnAs.GATE, gate)):
        for index, part in enumerate(in_sections(ship.having(role), FRONT)):
            draw(pen.of(part).on(Depth.FAR).at(0, 0, size_of(part) * 0.85**index))


def spinal_mount(pen: Pen, ship: DrawnShip, body: HullBody, edges: Sequence[float]) -> None:
    """Draw a spinal weapon's barrel down a hull's middle, between the sections' `edges`."""
    for part in reversed(ship.having(DrawnAs.SPINAL)):
        index = SECTIONS.index(part.address.section)
        left, right = edges[index], edges[index + 1]
        own = pen.of(part)
        middle = body.along(left, right, 0)
        barrel = [(x, y - 6) for x, y in middle] + [(x, y + 6) for x, y in reversed(middle)]
        own.polygon(barrel, Tone.DARK)
        coils = ((x, body.y(x, 0)) for x in steps(left, right, 7))
        own.boxes(coils, 10, 16, Tone.METAL, Edge.FINE)
        if part.counts:
            beam = any(each.type.kind == WeaponKind.BEAM for each in armaments(part))
            muzzle = own.at(*middle[0])
            muzzle.box(-66, -9, 70, 18, Tone.METAL)
            muzzle.polygon(mirrored([(-92, 12), (-84, 16), (-58, 16), (-52, 9)]), Tone.DARK)
            muzzle.box(-97, -9, 7, 18, Tone.GLOW if beam else Tone.METAL, 3)
