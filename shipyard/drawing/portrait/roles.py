"""This module decides what each system looks like in a ship's picture.

A system's figures decide, and not its name, so a house-ruled system is drawn too.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache

from shipyard.ships.kinds import Category, Location
from shipyard.ships.parts import Part


class Role(IntEnum):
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
    SCOOP = auto()
    GATE = auto()
    STARDRIVE = auto()
    SOLAR = auto()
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


DRIVES = (Role.ENGINE, Role.JET, Role.SAIL, Role.STARDRIVE, Role.LIFTER, Role.LEG, Role.ROTOR)
BY_CATEGORY = {  # for a system with none of the figures that tell more
    Category.ARMOR: Role.ARMOR,
    Category.PAYLOAD: Role.HOLD,
    Category.QUARTERS: Role.CABINS,
    Category.POWER: Role.REACTOR,
    Category.FUEL: Role.TANK,
    Category.FTL: Role.STARDRIVE,
    Category.DEFENSE: Role.JAMMER,
    Category.INDUSTRY: Role.FACTORY,
}


@lru_cache(maxsize=1024)
def role_of(part: Part) -> Role:
    system = part.system
    signs = (
        (Role.STAGE, system.location == Location.STAGE),
        (Role.SPINAL, system.location == Location.SPINAL),
        (Role.BATTERY, system.mounts),
        (Role.ROCK, system.ddr and system.semi_ablative),
        (Role.ARMOR, system.ddr),
        (Role.LEG, system.leg),
        (Role.ROTOR, system.air_mph),
        (Role.GASBAG, system.lift_tons),
        (Role.SAIL, system.accel_g and (system.category == Category.SAIL or system.exposed)),
        (Role.JET, system.is_jet and system.accel_g),
        (Role.ENGINE, part.engine),
        (Role.LIFTER, system.cancels_g),
        (Role.SCOOP, system.feeds),
        (Role.GATE, system.gate_tons),
        (Role.STARDRIVE, system.ftl),
        (Role.SOLAR, system.exposed and (system.power_points or system.category == Category.POWER)),
        (Role.REACTOR, system.power_points),
        (Role.BRIDGE, system.control_stations),
        (Role.HANGAR, system.hangar_tons),
        (Role.CABINS, system.cabins),
        (Role.SEATS, system.seats),
        (Role.GARDEN, system.areas),
        (Role.TANK, system.fuel_tons),
        (Role.HOLD, system.cargo_tons),
        (Role.SENSORS, system.comm_sensor_offset),
        (Role.SCREEN, system.screen_ddr),
        (Role.JAMMER, system.to_hit_mod or system.detection_mod),
        (Role.FACTORY, system.dollars_per_hour or system.lbs_per_hour),
        (Role.PLANT, system.tons_per_hour),
        (Role.MACHINERY, system.engine_room or system.soft_landing),
        (Role.CRANE, system.category == Category.UTILITY and system.location == Location.HULL),
    )
    for role, applies in signs:
        if applies:
            return role
    return BY_CATEGORY.get(system.category, Role.MACHINERY)


def having(parts: Iterable[Part], *roles: Role) -> list[Part]:
    """Return those of the systems that are drawn as any of these kinds of thing."""
    return [part for part in parts if role_of(part) in roles]
