"""This module draws a small, open-framed rocket as a lander, standing upright on its legs."""

from shipyard.drawing.portrait.cutaway_cores import CORE_SIZE, draw_core
from shipyard.drawing.portrait.engines_and_sails import engines, prow, spinal_mount
from shipyard.drawing.portrait.hull_geometry import HullBody
from shipyard.drawing.portrait.one_piece_hull import panel_lines
from shipyard.drawing.portrait.open_frame_hull import globe
from shipyard.drawing.portrait.saucer_and_sphere import disc_from_above
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, steps
from shipyard.drawing.portrait.system_placement import (
    ONE_DECK,
    HullRail,
    fill_flanks,
    fill_rails,
    fill_walls,
    on_walls,
    plate,
)
from shipyard.drawing.portrait.turrets_and_dishes import exposed_radiator, mounts_for
from shipyard.ships.drawn_as import DrawnAs, having
from shipyard.ships.drawn_ship import DrawnShip, in_sections, size_of, without
from shipyard.ships.enums import REAR, SECTIONS, HullSection
from shipyard.ships.installed_system import InstalledSystem

HEIGHT = 540  # from the roof to the ground
DECKS = ((118, 130), (224, 160), (330, 190))  # each section's y and half-width
DECK = 50  # half a deck's height
FLOOR = 380  # the y of the lowest deck's underside
STANCE = 400  # from the axis to a foot
TANK = 46  # a radius


def _cabin(pen: Pen, ship: DrawnShip) -> None:
    roof = (44, 70, 30)[ship.nose]
    pen.box(-22, -10, 44, 20, Tone.METAL, 3)  # a docking hatch
    walls = [(-112, 72), (-96, 34), (-roof, 4), (roof, 4), (96, 34), (112, 72)]
    pen.polygon(walls, Tone.HULL, Edge.BOLD)
    pen.box(-106, 60, 212, 8, Tone.PAINT, edge=Edge.NONE)
    if ship.is_piloted:
        panes = (
            [(side * x, y) for x, y in ((8, 22), (46, 22), (74, 50), (8, 50))] for side in (-1, 1)
        )
        pen.of_cockpit(ship).polygons(panes, Tone.GLASS)


def _tanks(pen: Pen, tanks: list[InstalledSystem], y: float, half: float, first: int) -> None:
    """Hang a deck's fuel tanks at its two ends, in turn, starting on the side `first`."""
    for index, part in reversed(list(enumerate(tanks))):
        side = first * (-1) ** index
        x = side * (half + 26 + 34 * (index // 2))
        own = pen.of(part).on(Depth.BEHIND).at(x, y)
        for shape in globe(0, TANK * size_of(part), False):
            own.path(shape.path, shape.tone, shape.edge)


def _deck(pen: Pen, ship: DrawnShip, section: HullSection, y: float, half: float) -> None:
    parts = in_sections(ship.without_cockpit, section)
    tanks = having(parts, DrawnAs.TANK)
    _tanks(pen, tanks, y, half, first=1 if section == REAR else -1)
    ends = [(-half, DECK - 16), (18 - half, DECK), (half - 18, DECK), (half, DECK - 16)]
    body = HullBody.round(ends, y)
    body.skin(pen, Tone.BRASS if section == REAR else Tone.HULL)  # foil, near the engines
    panel_lines(pen, ship, body)
    plate(pen, ship, HullRail(body, -half, half), parts)
    cores = in_sections(ship.cores, section)
    draw_core(pen.at(0, y), ship, cores)
    walled = on_walls(without(parts, tanks))
    middle = CORE_SIZE / 2 + 3 if cores else 0
    fill_walls(pen, ship, HullRail(body, 12 - half, -middle), walled[::2], ONE_DECK)
    fill_walls(pen, ship, HullRail(body, middle, half - 12), walled[1::2], ONE_DECK)
    body.finish(pen)
    # Fittings stand on an outrigger at each end of the deck, clear of the tanks.
    mounts = [mount._replace(size=mount.size * 0.8) for mount in mounts_for(ship, parts)]
    for side, row in ((-1, mounts[::2]), (1, mounts[1::2])):
        if row:
            start = half + 44 + 34 * ((len(tanks) + 1) // 2)
            end = start + 70 * min(3, len(row))
            arm = pen.at(0, y, 1, -side, angle=0 if side < 0 else 180)
            rail = HullRail(HullBody.round([(-end, 12), (-start, 12)]), -end, -start)
            fill_rails(arm, ship, rail, rail, row)
            arm.on(Depth.FAR).box(-start, -5, start, 10, Tone.METAL)
            arm.box(-end, -15, end - start, 30, Tone.PLATE, 6)


def _leg(pen: Pen) -> None:
    knee, foot = (318, 420), (STANCE, HEIGHT - 12)
    pen.limb((110, FLOOR - 6), knee, 4, 4, Tone.METAL)
    pen.limb((110, FLOOR - 6), (368, 486), 3, 3, Tone.METAL)
    pen.limb(knee, foot, 6, 6, Tone.BRIGHT)
    pen.limb((176, 346), knee, 10, 10, Tone.PLATE)
    pen.limb(knee, (360, 476), 10, 9, Tone.PAINT)
    pen.discs([knee], 13, Tone.METAL)
    pen.at(STANCE, HEIGHT).dome(0, 0, 46, 17, Tone.BRASS, Edge.BOLD)


def _from_above(pen: Pen, ship: DrawnShip) -> None:
    radius = 250
    for angle in steps(0, 360, 4):
        leg = pen.on(Depth.FAR).at(0, 0, angle=angle)
        leg.discs([(STANCE + 30, 0)], 46, Tone.BRASS, Edge.BOLD)
        for y in (-90, 90):
            leg.limb((200, y), (370, 0), 5, 5, Tone.METAL)
        leg.limb((200, 0), (STANCE + 30, 0), 13, 9, Tone.PAINT)
    if ship.has_radiators:
        for side in (-1, 1):
            exposed_radiator(pen.at(side * radius, 0, 0.9, angle=side * 90))
    disc_from_above(pen, ship, radius)
    flanks = HullBody.round([(-110, radius - 20), (0, radius), (110, radius - 20)])
    fill_flanks(pen, HullRail(flanks, -110, 110), mounts_for(ship, ship.parts))


def lander(pen: Pen, ship: DrawnShip) -> float:
    """Draw a ship as three decks on legs, front section uppermost, and return its height."""
    if ship.from_above:
        _from_above(pen, ship)
        return HEIGHT
    if ship.has_radiators:
        for side in (-1, 1):
            exposed_radiator(pen.at(side * 110, 90, 0.9, angle=side * 40))
    _cabin(pen, ship)
    pen.on(Depth.BEHIND).box(-110, DECKS[0][0], 220, FLOOR - DECKS[0][0], Tone.DARK)
    for section, (y, half) in zip(SECTIONS, DECKS, strict=True):
        _deck(pen, ship, section, y, half)
    for flip, angle in ((1, 0), (-1, 180)):
        _leg(pen.on(Depth.BEHIND).at(0, 0, 1, flip, angle))
    along_axis = Pen([])
    downward = along_axis.at(0, 0, angle=90)
    axis = HullBody.round([(0, 104), (FLOOR, 104)])
    engines(downward, ship, axis)
    prow(downward, ship)
    spinal_mount(downward, ship, axis, (0, 171, 277, FLOOR))
    pen.stamp(shape for shape in along_axis.shapes if not shape.is_exhaust)  # it has landed
    return HEIGHT
