"""This module holds the design habits of each role of ship, such as the systems it carries."""

from fractions import Fraction
from functools import cache
from typing import Annotated

import tomli

from shipyard.base_model import FrozenMap, Id, Ids, Model, Name, Spelled
from shipyard.paths import RESOURCES
from shipyard.ships.enums import WeaponKind
from shipyard.units import ONE, Count, between

ARMOR = "armor"  # among what fills spare slots: more of the ship's own material
# Drives that a GM has to ask for, from these TLs. One makes every other pointless, and two would
# ruin any port, though at TL9 nothing else has both thrust and range.
UNUSUAL_FROM_TL = {"subwarp": 0, "external_pulsed_plasma": 0, "nuclear_saltwater_rocket": 10}


class DoctrineBattery(Model):
    """This describes a battery that ships of some role carry: its size, weapon kind and mount."""

    size: Id
    kind: Annotated[WeaponKind, Spelled] = WeaponKind.BEAM
    fixed: bool = False


class Doctrine(Model):
    """A doctrine is the set of habits that makes a generated ship plausible for its role."""

    tls_behind: Count = 2  # the most TLs by which its armor, plants and rockets are out of date
    any_armor: bool = False  # stone, ice and organic too
    engine_room: bool = True  # where the hull loses HT without one
    most_crew: Count | None = None
    bunks: Annotated[Fraction, between(0, 1)] = ONE  # the most of its berths that are bunks
    least_power: Count = 0
    systems: tuple[Ids, ...] = ()  # it has the first of each list that the ship can have
    features: tuple[Ids, ...] = ()  # likewise
    rooms: FrozenMap[Id, Count] = FrozenMap()  # one for so many berths
    batteries: tuple[DoctrineBattery, ...] = ()  # in turn, for as many as are asked for
    spare: tuple[Id, ...] = ()  # in turn, in place of holds that it does not need


class RolePreset(Model):
    """This preset for generating one kind of ship has its usual needs, design habits and names."""

    needs: dict[str, object]
    doctrine: Doctrine
    names: tuple[Name, ...]


@cache
def presets() -> dict[str, RolePreset]:
    tables = tomli.loads((RESOURCES / "presets.toml").read_text("utf-8"))
    return {name: RolePreset.model_validate(table) for name, table in tables.items()}
