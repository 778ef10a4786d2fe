"""This module draws the systems that show on a hull's side: windows, hatches, doors and so on."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from shipyard.drawing.portrait.hull_geometry import HullBay
from shipyard.drawing.portrait.shapes_and_pen import Edge, Pen, Point, Tone, on_circle, steps
from shipyard.drawing.portrait.turrets_and_dishes import (
    MOST_WEAPONS,
    protruding_weapons,
    weapons_in,
)
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.drawn_ship import DrawnShip, Era
from shipyard.ships.enums import WeaponKind
from shipyard.ships.installed_system import InstalledSystem


def cabins(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    columns = max(2, round(bay.width / ship.window))
    rows = max(1, round(bay.height / ship.window / 1.15))
    acrosses = steps(0, 1, columns)
    if columns >= 9:  # bulkheads, so that a large ship's windows are no mesh
        del acrosses[4::7]
    downs = steps(0, 1, rows)
    uprights = (bay.across(across) for across in acrosses)
    middles = [(x, top + (low - top) * down) for (x, top), (_, low) in uprights for down in downs]
    width = min(ship.window, bay.width / columns) * 0.62
    pen.boxes(middles, width, min(ship.window, bay.height) * 0.48, Tone.GLASS)


def _seats(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    count = max(2, round(bay.width / ship.window / 0.8))
    radius = min(bay.width / count * 0.3, bay.height * 0.3)
    downs = (0.2, 0.8) if bay.height > ship.window * 1.8 else (0.5,)
    pen.discs((bay.point(x, y) for x in steps(0, 1, count) for y in downs), radius, Tone.GLASS)


def _bridge(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(0, 1, 0.3, 0.7), Tone.GLASS)
    pen.lines((bay.across(x, 0.3, 0.7) for x in (0.25, 0.5, 0.75)), Edge.FINE)


def _hold(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(), Tone.CRATE)
    pen.lines(bay.across(x, 0.14, 0.86) for x in steps(0, 1, max(3, int(bay.width / 11))))


def _hangar(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(), Tone.METAL)
    mouth = ((0.06, 0.86), (0.06, 0.36), (0.16, 0.13), (0.84, 0.13), (0.94, 0.36), (0.94, 0.86))
    pen.polygon((bay.point(x, y) for x, y in mouth), Tone.DARK, Edge.NONE)
    lights = (bay.point(x, 0.76) for x in steps(0.1, 0.9, 5))
    pen.boxes(lights, bay.width * 0.08, bay.height * 0.06, Tone.FLAME)
    if part.slot.craft:
        craft = ((0.24, 0.62), (0.42, 0.44), (0.62, 0.44), (0.72, 0.28), (0.76, 0.62))
        pen.polygon((bay.point(x, y) for x, y in craft), Tone.BRIGHT, Edge.NONE)


def _tank(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    corner = min(bay.height * 0.4, bay.width * (0.9 if any(bay.joined) else 0.3)) / bay.width
    quarter = [(1 - math.cos(n * math.pi / 8), math.sin(n * math.pi / 8)) for n in range(5)]
    rounded = [(corner * x, 0.5 - y / 2) for x, y in quarter]
    joined_left, joined_right = bay.joined
    left = right = [(0.0, 0.0)]  # an end is square where it joins another tank
    straps = []
    if not joined_left:
        left = rounded
        straps.append(corner)
    if not joined_right:
        right = rounded
        straps.append(1 - corner)
    top = left + [(1 - x, y) for x, y in reversed(right)]
    bottom = [(x, 1 - y) for x, y in reversed(top)]
    pen.polygon([bay.point(x, y) for x, y in top + bottom], Tone.TANK)
    pen.lines(bay.across(x) for x in straps)


def _reactor(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    radius = min(bay.width, bay.height, 60) / 2
    x, y = bay.point(0.5, 0.5)
    pen.discs([(x, y)], radius, Tone.METAL)
    turns = (n * math.pi / 4 + math.pi / 8 for n in range(8))
    pen.lines([(x, y), on_circle(x, y, radius, turn)] for turn in turns)
    pen.discs([(x, y)], radius * 0.55, Tone.FLAME)


def _stardrive(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(0, 1, 0.12, 0.88), Tone.DARK)
    count = max(2, int(bay.width / 17))
    half = 0.17 / count
    chevron = ((0, 0.24), (2, 0.24), (0, 0.5), (2, 0.76), (0, 0.76), (-2, 0.5))
    chevrons = (
        [bay.point(x + half * across, down) for across, down in chevron]
        for x in steps(0.05, 0.95, count)
    )
    pen.polygons(chevrons, Tone.GLOW, Edge.NONE)


def _machinery(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(0, 1, 0.1, 0.9), Tone.PLATE)
    pen.lines(([bay.point(0.15, y), bay.point(0.85, y)] for y in steps(0.2, 0.8, 4)), Edge.FINE)


def _factory(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    pen.polygon(bay.patch(), Tone.PLATE)
    radius = min(bay.width, bay.height) * 0.4
    x, y = bay.point(0.5, 0.5)
    cog = []
    for n in range(32):
        is_tooth = n % 4 < 2
        cog.append(on_circle(x, y, radius if is_tooth else radius * 0.72, n * math.pi / 16))
    pen.polygon(cog, Tone.METAL)
    pen.discs([(x, y)], radius * 0.3, Tone.DARK, Edge.NONE)


def _grid(bay: HullBay, count: int) -> tuple[list[Point], float]:
    """Divide a patch of hull into `count` equal cells, and return their middles and their size."""
    rows = max(1, min(count, round(math.sqrt(count * bay.height / bay.width))))
    columns = math.ceil(count / rows)
    middles = [bay.point(x, y) for x in steps(0.03, 0.97, columns) for y in steps(0.05, 0.95, rows)]
    return middles[:count], min(bay.width * 0.94 / columns, bay.height * 0.9 / rows, 28)


def _battery(pen: Pen, bay: HullBay, part: InstalledSystem, ship: DrawnShip) -> None:
    """Draw a weapon battery on the side of a ship's picture, as a panel of guns and missile tubes.

    Weapons that stick out from the hull's top or bottom edge are drawn elsewhere, and left out.
    """
    kinds = [weapon.type.kind for weapon in weapons_in(part)[protruding_weapons(part) :]]
    middles, cell = _grid(bay, min(part.system.mounts, MOST_WEAPONS) - protruding_weapons(part))
    fitted = list(zip(middles, kinds, strict=False))
    tubes = [middle for middle, kind in fitted if kind == WeaponKind.LAUNCHER]
    guns = [middle for middle, kind in fitted if kind != WeaponKind.LAUNCHER]
    if ship.era <= Era.STEAM:  # gunports
        pen.boxes(middles, cell * 0.72, cell * 0.72, Tone.DARK, Edge.FINE)
        pen.discs(middles[: len(kinds)], cell * 0.22, Tone.BRASS, Edge.NONE)
        return
    pen.polygon(bay.patch(), Tone.PLATE)
    pen.discs(middles[len(kinds) :], cell * 0.2, Tone.CLEAR, Edge.FAINT)
    pen.boxes(tubes, cell * 0.8, cell * 0.8, Tone.DARK)
    pen.discs(tubes, cell * 0.24, Tone.HEAT, Edge.NONE)
    pen.discs(((x + cell * 0.12, y) for x, y in guns), cell * 0.3, Tone.BRIGHT)
    pen.boxes(((x - cell * 0.16, y) for x, y in guns), cell * 0.6, cell * 0.17, Tone.DARK)


class SideFeature(NamedTuple):
    """This says how one kind of system is drawn on the hull's side, and how much room it wants."""

    draw: Callable[[Pen, HullBay, InstalledSystem, DrawnShip], None]
    width: float  # when there is room
    upper: bool | None = None  # which half of the hull it wants; None for either


WALLS: Mapping[DrawnAs, SideFeature] = {
    DrawnAs.CABINS: SideFeature(cabins, 150, upper=True),
    DrawnAs.SEATS: SideFeature(_seats, 120, upper=True),
    DrawnAs.BRIDGE: SideFeature(_bridge, 80, upper=True),
    DrawnAs.HOLD: SideFeature(_hold, 95, upper=False),
    DrawnAs.HANGAR: SideFeature(_hangar, 125, upper=False),
    DrawnAs.TANK: SideFeature(_tank, 100),
    DrawnAs.REACTOR: SideFeature(_reactor, 64),
    DrawnAs.STARDRIVE: SideFeature(_stardrive, 90),
    DrawnAs.MACHINERY: SideFeature(_machinery, 58),
    DrawnAs.FACTORY: SideFeature(_factory, 76),
    DrawnAs.BATTERY: SideFeature(_battery, 150),
}
