"""This module draws the systems that stand on a hull, such as turrets, dishes and radiators.

Each is drawn upright at the origin, with its root buried in the hull.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from shipyard.drawing.portrait.engines_and_sails import gate, nozzle, scoop
from shipyard.drawing.portrait.shapes_and_pen import Depth, Edge, Pen, Tone, bowed, mirrored, steps
from shipyard.ships.drawn_as import DrawnAs, role_of
from shipyard.ships.drawn_ship import DrawnShip, Era, size_of
from shipyard.ships.enums import FRONT, REAR, WeaponKind
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.weapons import Armament, armaments

ROOT = 14
MOST_WEAPONS = 30  # that are drawn for one battery


class HullFitting(NamedTuple):
    """This is a fitting that stands out from the hull in a ship's picture, such as a turret."""

    part: InstalledSystem
    draw: Callable[[Pen], None]
    width: float
    size: float = 1
    upper: bool | None = None  # which side of the hull it wants; None for either
    fixed: WeaponKind | None = None  # if it is a weapon that fires only ahead
    on_deck: bool = False  # whether it stands there when seen from above
    turret: WeaponKind | None = None  # if it is a weapon that turns
    on_both_flanks: bool = False  # when seen from above


def protruding_weapons(battery: InstalledSystem) -> int:
    """Return how many of a battery's weapons are drawn sticking out from the hull.

    The rest are drawn set into its side.
    """
    mounts = battery.system.mounts
    return mounts if mounts <= 3 else 2


def _barrel(pen: Pen, kind: WeaponKind, y: float, length: float) -> None:
    if kind == WeaponKind.LAUNCHER:
        nose = 14 - length
        rocket = [(nose, y), (nose + 12, y - 5), (20, y - 5), (30, y - 10), (30, y + 10)]
        pen.polygon([*rocket, (20, y + 5), (nose + 12, y + 5)], Tone.BRIGHT)
        pen.polygon([(nose, y), (nose + 12, y - 5), (nose + 12, y + 5)], Tone.HEAT)
        return
    pen.box(-length, y - 2.8, length, 5.6, Tone.METAL)
    pen.box(-length * 0.55, y - 4.6, length * 0.55, 9.2, Tone.PLATE)
    pen.box(-length - 3, y - 4.4, 9, 8.8, Tone.GLOW if kind == WeaponKind.BEAM else Tone.DARK, 1.5)


def _leg(pen: Pen) -> None:
    pen.polygon([(-20, ROOT), (26, ROOT), (-14, -84), (-44, -72)], Tone.PLATE, Edge.BOLD)
    pen.polygon([(-40, -82), (-16, -70), (28, -156), (12, -164)], Tone.METAL, Edge.BOLD)
    pen.discs([(-29, -77), (3, -2)], 17, Tone.DARK)
    pen.polygon([(-40, -182), (-22, -160), (40, -156), (52, -182)], Tone.PLATE, Edge.BOLD)


def _rotor(pen: Pen) -> None:
    pen.polygon([(-20, ROOT), (-8, -40), (8, -40), (20, ROOT)], Tone.METAL)
    pen.polygon([(-150, -52), (0, -46), (150, -52), (150, -46), (0, -38), (-150, -46)], Tone.DARK)
    pen.box(-11, -54, 22, 18, Tone.PLATE, 4)


def _gasbag(pen: Pen) -> None:
    pen.lines(
        [[(-34, ROOT), (-70, -86)], [(34, ROOT), (70, -86)], [(0, ROOT), (0, -60)]], Edge.ROPE
    )
    pen.oval(0, -112, 102, 54, Tone.CANVAS)
    pen.lines([[(-96, -130), (96, -130)], [(-96, -94), (96, -94)]])


def _turret(kind: WeaponKind, pen: Pen) -> None:
    pen = pen.at(18, 0)
    pen.box(-19, -8, 38, 8 + ROOT, Tone.METAL)
    if kind == WeaponKind.LAUNCHER:
        rack = pen.at(0, -22, angle=14)
        for y in (-6.5, 6.5):
            rack.polygon([(-42, y), (-30, y - 5), (-30, y + 5)], Tone.HEAT)
        rack.box(-30, -14, 54, 28, Tone.PLATE, 2)
        rack.lines([[(-30, 0), (24, 0)]])
        return
    _barrel(pen.at(-8, -19, angle=7), kind, 0, 58)
    pen.polygon([(-27, -8), (-20, -28), (12, -31), (27, -22), (27, -8)], Tone.PLATE, Edge.BOLD)
    pen.lines([[(-8, -28), (-11, -8)]])


def _cannon(kind: WeaponKind, pen: Pen) -> None:
    gun = pen.at(14, -21, angle=7)
    gun.polygon(mirrored([(-58, 7), (-52, 7), (-51, 5), (20, 10), (28, 4)]), Tone.BRASS)
    pen.polygon([(-8, ROOT), (-4, -20), (24, -20), (42, -6), (42, ROOT)], Tone.TIMBER)
    pen.discs([(4, -7), (32, -7)], 7, Tone.DARK)


def _barbette(kind: WeaponKind, pen: Pen) -> None:
    pen = pen.at(18, 0)
    _barrel(pen.at(-14, -16, angle=5), kind, 0, 54)
    pen.box(-26, -29, 52, 29 + ROOT, Tone.PLATE, 5, Edge.BOLD)
    pen.box(-28, -32, 56, 6, Tone.BRASS, 2)
    pen.boxes(((x, -7) for x in steps(-24, 24, 6)), 2.6, 2.6, Tone.DARK)


def _lance(kind: WeaponKind, pen: Pen) -> None:
    pen = pen.at(14, 0)
    if kind == WeaponKind.LAUNCHER:
        pod = [(-44, ROOT), (-44, -12), (-30, -32), (20, -32), (42, 0), (42, ROOT)]
        pen.polygon(pod, Tone.BRIGHT, Edge.BOLD)
        pen.boxes(((x, -19) for x in steps(-32, 22, 4)), 8, 13, Tone.HEAT, Edge.FINE)
        return
    pen.polygon([(-16, ROOT), (-6, -16), (18, -16), (30, ROOT)], Tone.METAL)
    head = pen.at(0, -26, angle=5)
    head.box(-66, -3, 56, 6, Tone.GLOW if kind == WeaponKind.BEAM else Tone.FLAME, 3, Edge.NONE)
    fork = [(-22, 3), (-62, 4), (-72, 7), (-14, 14), (20, 14), (36, 4)]
    head.polygon(mirrored(fork), Tone.BRIGHT, Edge.BOLD)


_TURRETS: Mapping[Era, Callable[[WeaponKind, Pen], None]] = {
    Era.SAIL: _cannon,
    Era.STEAM: _barbette,
    Era.ROCKET: _turret,
    Era.FUSION: _turret,
    Era.GRAVITY: _lance,
}


def _fixed_weapon(kind: WeaponKind, pen: Pen) -> None:
    pen = pen.at(20, 0)
    pen.polygon([(-14, ROOT), (-4, -14), (22, -14), (34, ROOT)], Tone.METAL)
    _barrel(pen, kind, -14, 72)
    if kind != WeaponKind.LAUNCHER:
        pen.polygon([(-16, -7), (-16, -21), (22, -22), (40, -7)], Tone.PLATE)


def _empty_mount(pen: Pen) -> None:
    pen.box(-20, -7, 40, 7 + ROOT, Tone.METAL, 2)


def weapons_in(part: InstalledSystem) -> list[Armament]:
    """List a battery's weapons for a ship's picture: one for each barrel, up to a limit."""
    barrels: list[Armament] = []
    for armament in armaments(part):
        barrels += [armament] * min(armament.weapon.count, MOST_WEAPONS)
    return barrels[:MOST_WEAPONS]


def _weapons(part: InstalledSystem, era: Era) -> Iterator[HullFitting]:
    size = size_of(part) * 1.3 / part.system.mounts**0.2
    fitted = weapons_in(part)
    for weapon in fitted[: protruding_weapons(part)]:
        kind = weapon.type.kind
        if weapon.fixed:
            yield HullFitting(part, partial(_fixed_weapon, kind), 112, size, fixed=kind)
        else:
            draw = partial(_TURRETS[era], kind)
            upper = True if era == Era.SAIL else None  # a cannon would fall off the keel
            yield HullFitting(part, draw, 104, size, upper, on_deck=True, turret=kind)
    if not fitted:
        yield HullFitting(part, _empty_mount, 50, size)


def _dish(pen: Pen) -> None:
    pen.polygon([(-9, ROOT), (-3, -34), (5, -34), (13, ROOT)], Tone.METAL)
    dish = pen.at(-6, -44, angle=-48)
    dish.lines([[(-22, 0), (0, -20), (22, 0)]], Edge.ROPE)
    dish.discs([(0, -20)], 3, Tone.DARK)
    dish.at(0, 0, flip=-1).dome(0, 0, 29, 14, Tone.BRIGHT)


def _radome(pen: Pen) -> None:
    pen.lines([[(-24, -8), (-48, -8)]], Edge.ROPE)
    pen.oval(2, 0, 32, 18, Tone.PLATE)
    pen.oval(-8, -8, 11, 5, Tone.GLASS, Edge.NONE)


def _jammer(pen: Pen) -> None:
    for x, height in ((-14, 24), (2, 38)):
        blade = [(x - 7, ROOT), (x + 9, -height), (x + 13, -height), (x + 9, ROOT)]
        pen.polygon(blade, Tone.DARK)


def _screen(pen: Pen) -> None:
    pen.discs([(0, -22)], 19, Tone.HAZE, Edge.DASHED)
    pen.polygon([(-18, ROOT), (-6, -16), (6, -16), (18, ROOT)], Tone.METAL)
    pen.discs([(0, -22)], 10, Tone.GLOW)


def _garden(pen: Pen) -> None:
    pen.dome(0, -5, 54, 46, Tone.HAZE, Edge.ROPE)
    trees = ((-31, -15, 9), (-11, -25, 13), (12, -19, 11), (33, -14, 8))
    pen.lines(([(x, y), (x, -5)] for x, y, _ in trees), Edge.FINE)
    for x, y, radius in trees:
        pen.discs([(x, y - 2)], radius * 0.9, Tone.LEAF, Edge.FAINT)
    for across in (37, 14):
        pen.dome(0, -5, across, 46, Tone.CLEAR, Edge.ROPE)
    pen.box(-58, -6, 116, 6 + ROOT, Tone.PLATE, 2)


def _plant(pen: Pen) -> None:
    pen.lines([[(-22, -40), (-22, -52), (0, -52)], [(0, -22), (24, -22)]], Edge.ROPE)
    for x, width, height in ((-33, 22, 42), (-7, 14, 72), (13, 20, 32)):
        pen.box(x, -height, width, height + ROOT, Tone.PLATE, 7)
        pen.lines([(x, y), (x + width, y)] for y in range(-8, -height + 6, -13))


def _crane(pen: Pen) -> None:
    shoulder = pen.at(24, -8, angle=14)
    elbow = pen.at(37, -60, angle=-76)
    shoulder.box(-5, -54, 10, 54, Tone.FLAME, 3)
    elbow.box(-4, -62, 8, 62, Tone.FLAME, 3)
    for side in (-1, 1):
        claw = [(0, -60), (side * 13, -70), (side * 6, -86), (side * 7, -71)]
        elbow.polygon(claw, Tone.DARK)
    pen.box(10, -10, 28, 10 + ROOT, Tone.METAL, 3)
    elbow.discs([(0, 0)], 7, Tone.METAL)


def _lifter(pen: Pen) -> None:
    pen.polygon([(-34, -9), (34, -9), (42, -27), (-42, -27)], Tone.HAZE, Edge.NONE)
    pen.polygon([(-48, ROOT), (-38, -9), (38, -9), (48, ROOT)], Tone.METAL)
    pen.box(-32, -13, 64, 5, Tone.GLOW, 2)


def _jet(pen: Pen) -> None:
    pen.polygon([(-30, ROOT), (-22, -14), (34, -14), (44, ROOT)], Tone.METAL)
    pen.polygon([(-70, -24), (-48, -33), (-48, -15)], Tone.DARK)
    pen.polygon([(-52, -39), (36, -41), (62, -33), (62, -15), (36, -7), (-52, -9)], Tone.PLATE)
    pen.lines([[(-42, -39), (-42, -9)], [(36, -41), (36, -7)]])


def solar_wing(pen: Pen) -> None:
    pen.box(-2.5, -150, 5, 150 + ROOT, Tone.METAL)
    for x in (-27, 4):
        pen.box(x, -146, 23, 126, Tone.PANEL)
        pen.lines([(x, y), (x + 23, y)] for y in range(-132, -20, 14))


def _mirror(pen: Pen) -> None:
    pen.polygon([(-14, ROOT), (-4, -58), (4, -58), (14, ROOT)], Tone.METAL)
    bowl = pen.at(-4, -76, angle=-28)
    bowl.polygon(bowed((-58, 0), (58, 0), 26), Tone.BRASS, Edge.BOLD)
    bowl.oval(0, 0, 58, 13, Tone.FOIL)
    bowl.lines([[(-50, 0), (0, -44), (50, 0)], [(0, 4), (0, -44)]], Edge.ROPE)
    bowl.discs([(0, -44)], 7, Tone.FLAME)


def _engine_pod(part: InstalledSystem, pen: Pen) -> None:
    pen.polygon([(-46, ROOT), (-34, -24), (0, -24), (8, ROOT)], Tone.METAL)
    nozzle(part, pen.at(14, -38, 0.42))
    pod = [(-62, 6), (-46, 19), (14, 19)]
    pen.at(0, -38).polygon(mirrored(pod), Tone.PLATE, Edge.BOLD)


def _on_a_pylon(draw: Callable[[Pen], None], pen: Pen) -> None:
    """Draw a scoop or a gate that is not in the front hull, and so cannot go ahead of the nose."""
    pen.polygon([(20, ROOT), (28, -74), (38, -74), (46, ROOT)], Tone.METAL)
    draw(pen.at(28, -72, 0.4))


def radiator(pen: Pen) -> None:
    fin = [(-30, ROOT), (-30, -14), (-2, -104), (30, -104), (30, ROOT)]
    pen.polygon(fin, Tone.HEAT)
    pen.lines([(-30 + 12 * n, -14), (-2 + 6.4 * n, -104)] for n in range(1, 5))
    pen.box(-33, -16, 66, 6, Tone.METAL)


def exposed_radiator(pen: Pen) -> None:
    """Draw a bank of two tall cooling panels, for a ship whose radiators are exposed."""
    pen = pen.on(Depth.FAR)
    pen.box(-4, -176, 8, 176 + 3 * ROOT, Tone.METAL)
    for left in (-50, 6):
        pen.box(left, -168, 44, 140, Tone.HEAT, edge=Edge.BOLD)
        pen.lines([(x, -168), (x, -28)] for x in steps(left, left + 44, 3))
    pen.boxes([(0, -170), (0, -26)], 108, 7, Tone.METAL, Edge.FINE)


def nacelle(pen: Pen) -> None:
    pen.polygon([(-46, ROOT), (-8, -30), (26, -30), (6, ROOT)], Tone.PLATE)
    pen.polygon([(-76, -36), (-60, -52), (82, -52), (70, -24), (-64, -24)], Tone.HULL, Edge.BOLD)
    pen.box(-54, -43, 114, 10, Tone.GLOW, 5)
    pen.lines([(x, -43), (x, -33)] for x in steps(-54, 60, 6))


class _Fixture(NamedTuple):
    """This says how to draw one kind of system that sticks out from a hull, and how wide it is."""

    draw: Callable[[Pen], None]
    width: float
    upper: bool | None = None  # which side of the hull it wants; None for either
    on_deck: bool = False


_FIXTURES: Mapping[DrawnAs, _Fixture] = {
    DrawnAs.SENSORS: _Fixture(_dish, 66, True, on_deck=True),
    DrawnAs.JAMMER: _Fixture(_jammer, 48, on_deck=True),
    DrawnAs.SCREEN: _Fixture(_screen, 48, on_deck=True),
    DrawnAs.GARDEN: _Fixture(_garden, 122, True, on_deck=True),
    DrawnAs.PLANT: _Fixture(_plant, 76, on_deck=True),
    DrawnAs.LEG: _Fixture(_leg, 130, False),
    DrawnAs.ROTOR: _Fixture(_rotor, 200, True, on_deck=True),
    DrawnAs.GASBAG: _Fixture(_gasbag, 210, True, on_deck=True),
    DrawnAs.CRANE: _Fixture(_crane, 96),
    DrawnAs.LIFTER: _Fixture(_lifter, 100, False),
    DrawnAs.JET: _Fixture(_jet, 140, False),
    DrawnAs.MIRROR: _Fixture(_mirror, 104, True, on_deck=True),
}


def _rigging(part: InstalledSystem) -> list[HullFitting]:
    """Return the fittings for a sail or a bank of oars."""
    from shipyard.drawing.portrait import masts_and_sails

    size = size_of(part)
    if role_of(part) == DrawnAs.CANVAS:
        return [HullFitting(part, masts_and_sails.small_mast, 130, size, upper=True, on_deck=True)]
    if role_of(part) == DrawnAs.OARS:
        return [
            HullFitting(part, masts_and_sails.oars, 130, size, upper=False, on_both_flanks=True)
        ]
    sail = masts_and_sails.light_sail
    if part.system.max_speed_mps:
        sail = masts_and_sails.magnetic_sail
    return [HullFitting(part, sail, 96, size, upper) for upper in (True, False)]


@lru_cache(maxsize=1024)
def _mounts_of(part: InstalledSystem, era: Era) -> list[HullFitting]:
    role = role_of(part)
    size = size_of(part)
    section = part.address.section
    if role == DrawnAs.BATTERY:
        return list(_weapons(part, era))
    if role == DrawnAs.SENSORS and (part.frame.streamlined or era == Era.GRAVITY):
        return [HullFitting(part, _radome, 76, size, on_deck=True)]
    if role == DrawnAs.SOLAR:
        return [HullFitting(part, solar_wing, 62, size, upper) for upper in (True, False)]
    if role in (DrawnAs.SAIL, DrawnAs.CANVAS, DrawnAs.OARS):
        return _rigging(part)
    if role in (DrawnAs.ENGINE, DrawnAs.SCREW) and section != REAR:
        return [HullFitting(part, partial(_engine_pod, part), 130, size)]
    if role in (DrawnAs.SCOOP, DrawnAs.GATE) and section != FRONT:
        draw = partial(_on_a_pylon, scoop if role == DrawnAs.SCOOP else gate)
        return [HullFitting(part, draw, 100, size)]
    if role not in _FIXTURES:
        return []
    fixture = _FIXTURES[role]
    return [
        HullFitting(part, fixture.draw, fixture.width, size, fixture.upper, None, fixture.on_deck)
    ]


def mounts_for(ship: DrawnShip, parts: Sequence[InstalledSystem]) -> list[HullFitting]:
    """Return the turrets, dishes or other fittings that these systems add to a ship's outline."""
    return [mount for part in parts for mount in _mounts_of(part, ship.era)]
