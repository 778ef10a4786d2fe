"""This module draws the fittings on a deck as they are seen from above, each about the origin."""

from collections.abc import Callable, Mapping

from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, bowed, mirrored
from shipyard.drawing.portrait.turrets_and_dishes import HullFitting
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.enums import WeaponKind


def turret(kind: WeaponKind, pen: Pen) -> None:
    pen = pen.at(16, 0)
    pen.discs([(0, 0)], 27, Tone.METAL)
    if kind == WeaponKind.LAUNCHER:
        for y in (-13, 0, 13):
            pen.polygon([(-42, y), (-28, y - 5), (-28, y + 5)], Tone.HEAT)
        pen.box(-28, -20, 52, 40, Tone.PLATE, 3, Edge.BOLD)
        pen.lines([(-28, y), (24, y)] for y in (-6.5, 6.5))
        return
    pen.box(-66, -4, 54, 8, Tone.DARK)
    pen.box(-70, -5.5, 10, 11, Tone.GLOW if kind == WeaponKind.BEAM else Tone.METAL, 2)
    pen.polygon(mirrored([(-25, 10), (-12, 21), (16, 21), (25, 12)]), Tone.BRIGHT, Edge.BOLD)
    pen.box(4, -20, 7, 40, Tone.PAINT, edge=Edge.NONE)


def dish(pen: Pen) -> None:
    pen.discs([(0, 0)], 25, Tone.BRIGHT, Edge.BOLD)
    pen.discs([(0, 0)], 15, Tone.SHADOW, Edge.FAINT)
    pen.lines([(0, 0), end] for end in ((-25, 0), (12, 21), (12, -21)))
    pen.discs([(0, 0)], 4, Tone.DARK)


def jammer(pen: Pen) -> None:
    pen.box(-20, -14, 40, 28, Tone.PLATE, 6)
    pen.boxes([(0, -6), (0, 6)], 28, 4, Tone.DARK)


def screen(pen: Pen) -> None:
    pen.discs([(0, 0)], 19, Tone.METAL)
    pen.discs([(0, 0)], 11, Tone.GLOW)


def garden(pen: Pen) -> None:
    pen.discs([(0, 0)], 44, Tone.PLATE, Edge.BOLD)
    pen.discs([(0, 0)], 38, Tone.LEAF)
    pen.discs([(-18, -12), (6, -22), (-14, 16)], 10, Tone.SHADOW, Edge.FAINT)
    pen.oval(14, 10, 15, 11, Tone.GLOW, Edge.FAINT)
    pen.lines([[(-38, 0), (38, 0)], [(0, -38), (0, 38)]])


def plant(pen: Pen) -> None:
    pen.box(-32, -22, 64, 44, Tone.METAL, 4)
    pen.discs([(-16, 0)], 13, Tone.BRIGHT)
    pen.discs([(14, -10), (14, 10)], 9, Tone.PLATE)


def rotor(pen: Pen) -> None:
    pen.discs([(0, 0)], 150, Tone.HAZE, Edge.NONE)
    for angle in (35, 125):
        pen.at(0, 0, angle=angle).box(-150, -6, 300, 12, Tone.DARK, 6)
    pen.discs([(0, 0)], 14, Tone.PLATE)


def gasbag(pen: Pen) -> None:
    pen.oval(0, 0, 102, 58, Tone.CANVAS, Edge.BOLD)
    pen.oval(0, 0, 102, 26, Tone.PAINT, Edge.FAINT)


def mast(pen: Pen, reach: float = 130, tone: Tone = Tone.CANVAS) -> None:
    """Draw a mast with two square sails, whose lower yard extends `reach` to each side."""
    for half, x in ((reach, 0), (reach * 0.68, 20)):
        top, bottom = (x + half * 0.14, -half), (x - half * 0.14, half)
        pen.polygon(bowed(top, bottom, half * 0.42), tone, Edge.BOLD)
        pen.polygon(bowed(top, bottom, half * 0.16), Tone.SHADOW, Edge.NONE)
        pen.limb(top, bottom, 3.5, 3.5, Tone.TIMBER)
    pen.discs([(26, 0)], 11, Tone.TIMBER)
    pen.polygon([(26, -6), (26, 6), (96, 12)], Tone.PAINT)


def mirror(pen: Pen) -> None:
    dish(pen.at(0, 0, 1.9))


_FIXTURES: Mapping[DrawnAs, Callable[[Pen], None]] = {
    DrawnAs.SENSORS: dish,
    DrawnAs.JAMMER: jammer,
    DrawnAs.SCREEN: screen,
    DrawnAs.GARDEN: garden,
    DrawnAs.PLANT: plant,
    DrawnAs.ROTOR: rotor,
    DrawnAs.GASBAG: gasbag,
    DrawnAs.CANVAS: mast,
    DrawnAs.MIRROR: mirror,
}


def draw_from_above(pen: Pen, fitting: HullFitting) -> None:
    """Draw a fitting that stands on deck."""
    pen = pen.of(fitting.part).on(Depth.NEAR)
    if fitting.turret:
        turret(fitting.turret, pen)
    else:
        _FIXTURES[role_of(fitting.part)](pen)
