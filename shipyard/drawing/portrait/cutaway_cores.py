"""This module draws a section's core, as if through a hole cut in the middle of the hull."""

from collections.abc import Sequence

from shipyard.drawing.portrait.hull_geometry import flat_bay
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.windows_and_hatches import WALLS
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era
from shipyard.ships.installed_system import InstalledSystem

CORE_SIZE = 52  # the width and height that a core is drawn at, where there is room
SEEN_AS_FROM_OUTSIDE = (DrawnAs.HOLD, DrawnAs.TANK, DrawnAs.STARDRIVE, DrawnAs.FACTORY)


def _contents(pen: Pen, part: InstalledSystem, ship: DrawnShip) -> None:
    role = role_of(part)
    if role == DrawnAs.BRIDGE and ship.era <= Era.STEAM:  # a ship's wheel
        pen.discs([(0, 0)], 13, Tone.BRASS, Edge.NONE)
        pen.discs([(0, 0)], 9.5, Tone.DARK, Edge.NONE)
        for angle in range(0, 180, 45):
            pen.at(0, 0, angle=angle).box(-18, -1.3, 36, 2.6, Tone.BRASS, edge=Edge.NONE)
    elif role == DrawnAs.BRIDGE:  # two of the crew, before a wide screen
        pen.box(-15, -12, 30, 13, Tone.GLOW, 3, Edge.NONE)
        pen.discs([(-6, 4), (6, 4)], 3.2, Tone.CANVAS, Edge.NONE)
        pen.boxes([(-6, 11), (6, 11)], 9, 6, Tone.CANVAS)
    elif role == DrawnAs.REACTOR:
        pen.discs([(0, 0)], 16, Tone.HEAT, Edge.NONE)
        pen.discs([(0, 0)], 11, Tone.FLAME, Edge.NONE)
        pen.discs([(0, 0)], 5, Tone.CANVAS, Edge.NONE)
    elif role in (DrawnAs.CABINS, DrawnAs.SEATS):
        pen.boxes(((x, y) for x in (-9, 0, 9) for y in (-9, 0, 9)), 6, 5, Tone.FLAME)
    elif role == DrawnAs.GARDEN:
        pen.discs([(-8, 5), (0, -8), (8, 5)], 7.5, Tone.LEAF, Edge.FAINT)
    else:
        feature = WALLS[role if role in SEEN_AS_FROM_OUTSIDE else DrawnAs.MACHINERY]
        feature.draw(pen, flat_bay(30, 22), part, ship)


def draw_core(pen: Pen, ship: DrawnShip, parts: Sequence[InstalledSystem]) -> None:
    """Draw the system in one core, or the two or three that share it, about the pen's origin."""
    half = CORE_SIZE / 2
    for part, y in zip(parts, steps(-half, half, len(parts)), strict=True):
        own = pen.of(part).on(Depth.CUTAWAY).at(0, y, 1 / len(parts))
        own.discs([(0, 0)], half, Tone.PLATE)
        own.discs([(0, 0)], half - 5, Tone.DARK, Edge.NONE)
        _contents(own, part, ship)
