"""This module decides what each system looks like in a ship's picture and deck plans.

A system's figures decide, and not its name, so a house-ruled system is drawn too.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache

from shipyard.ships.catalog_items import at_tl
from shipyard.ships.enums import Category, Location
from shipyard.ships.installed_system import InstalledSystem


class DrawnAs(IntEnum):
    """This names the kind of thing that a system is drawn as in a ship's picture."""

    ARMOR = auto()
    ROCK = auto()
    STAGE = auto()
    SPINAL = auto()
    BATTERY = auto()
    ENGINE = auto()
    JET = auto()
    LIFTER = auto()
    SAIL = auto()
    CANVAS = auto()
    OARS = auto()
    SCREW = auto()
    SCOOP = auto()
    GATE = auto()
    STARDRIVE = auto()
    SOLAR = auto()
    MIRROR = auto()
    REACTOR = auto()
    TANK = auto()
    HANGAR = auto()
    HOLD = auto()
    CABINS = auto()
    SEATS = auto()
    GARDEN = auto()
    BRIDGE = auto()
    SENSORS = auto()
    SCREEN = auto()
    JAMMER = auto()
    FACTORY = auto()
    PLANT = auto()
    CRANE = auto()
    LEG = auto()
    ROTOR = auto()
    GASBAG = auto()
    MACHINERY = auto()


LAST_STEAM_TL = 6
DRIVES = (
    DrawnAs.ENGINE,
    DrawnAs.JET,
    DrawnAs.SAIL,
    DrawnAs.CANVAS,
    DrawnAs.OARS,
    DrawnAs.SCREW,
    DrawnAs.STARDRIVE,
    DrawnAs.LIFTER,
    DrawnAs.LEG,
    DrawnAs.ROTOR,
)
BY_CATEGORY = {  # for a system with none of the figures that tell more
    Category.ARMOR: DrawnAs.ARMOR,
    Category.PAYLOAD: DrawnAs.HOLD,
    Category.QUARTERS: DrawnAs.CABINS,
    Category.POWER: DrawnAs.REACTOR,
    Category.FUEL: DrawnAs.TANK,
    Category.FTL: DrawnAs.STARDRIVE,
    Category.DEFENSE: DrawnAs.JAMMER,
    Category.INDUSTRY: DrawnAs.FACTORY,
}


@lru_cache(maxsize=1024)
def role_of(part: InstalledSystem) -> DrawnAs:
    system = part.system
    is_antique = system.tl <= LAST_STEAM_TL and not system.ftl
    is_sail = system.accel_g and (system.category == Category.SAIL or system.exposed)
    is_paddled = is_antique and system.category == Category.REACTIONLESS_ENGINE
    signs = (
        (DrawnAs.STAGE, system.location == Location.STAGE),
        (DrawnAs.SPINAL, system.location == Location.SPINAL),
        (DrawnAs.BATTERY, system.mounts),
        (DrawnAs.ROCK, system.ddr and system.semi_ablative and not system.ddr_streamlined),
        (DrawnAs.ARMOR, system.ddr),
        (DrawnAs.LEG, system.leg),
        (DrawnAs.ROTOR, system.air_mph),
        (DrawnAs.GASBAG, system.lift_tons),
        (DrawnAs.CANVAS, is_sail and is_antique),
        (DrawnAs.SAIL, is_sail),
        (DrawnAs.OARS, is_paddled and system.operators),
        (DrawnAs.SCREW, is_paddled and 0 < at_tl(system.accel_g, part.frame.tl) < 1),
        (DrawnAs.JET, system.is_jet and system.accel_g),
        (DrawnAs.ENGINE, part.engine),
        (DrawnAs.LIFTER, system.cancels_g),
        (DrawnAs.SCOOP, system.feeds),
        (DrawnAs.GATE, system.gate_tons),
        (DrawnAs.STARDRIVE, system.ftl),
        (DrawnAs.SOLAR, system.exposed and system.power_points),
        (DrawnAs.MIRROR, system.exposed and system.category == Category.POWER),
        (DrawnAs.REACTOR, system.power_points),
        (DrawnAs.BRIDGE, system.control_stations),
        (DrawnAs.HANGAR, system.hangar_tons),
        (DrawnAs.CABINS, system.cabins),
        (DrawnAs.SEATS, system.seats),
        (DrawnAs.GARDEN, system.areas),
        (DrawnAs.TANK, system.fuel_tons),
        (DrawnAs.HOLD, system.cargo_tons),
        (DrawnAs.SENSORS, system.comm_sensor_offset),
        (DrawnAs.SCREEN, system.screen_ddr),
        (DrawnAs.JAMMER, system.to_hit_mod or system.detection_mod),
        (DrawnAs.FACTORY, system.dollars_per_hour or system.lbs_per_hour),
        (DrawnAs.PLANT, system.tons_per_hour),
        (DrawnAs.MACHINERY, system.engine_room or system.soft_landing or system.air_hnd_mod),
        (DrawnAs.CRANE, system.category == Category.UTILITY and system.location == Location.HULL),
    )
    for role, applies in signs:
        if applies:
            return role
    return BY_CATEGORY.get(system.category, DrawnAs.MACHINERY)


def having(parts: Iterable[InstalledSystem], *roles: DrawnAs) -> list[InstalledSystem]:
    """Return the ship systems that are drawn as one of these kinds of thing, such as a tank."""
    return [part for part in parts if role_of(part) in roles]
