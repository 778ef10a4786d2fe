"""This module holds the design habits of each role of ship, such as the systems it carries."""

from fractions import Fraction
from functools import cache
from typing import Annotated, Any

import tomli

from shipyard.base_model import FrozenMap, Id, Ids, Model, Name, Spelled
from shipyard.paths import RESOURCES
from shipyard.ships.enums import WeaponKind
from shipyard.travel.leg import Leg
from shipyard.units import ONE, Amount, Count, between

ARMOR = "armor"  # among what fills spare slots: more of the ship's own material
SUPERSCIENCE_FROM_TL = 9  # an earlier role is hard science, unless the GM asks otherwise
# Drives that a GM has to ask for, from these TLs. One makes every other pointless, and two would
# ruin any port, though at TL9 nothing else has both thrust and range.
UNUSUAL_FROM_TL = {"subwarp": 0, "external_pulsed_plasma": 0, "nuclear_saltwater_rocket": 10}


class DoctrineBattery(Model):
    """This describes a battery that ships of some role carry: its size, weapon kind and mount."""

    size: Id
    kind: Annotated[WeaponKind, Spelled] = WeaponKind.BEAM
    fixed: bool = False
    weapons: Ids = ()  # the first of these that is allowed, before any other of its kind


class RoleTrip(Model):
    """A role's trip is a voyage that ships of that role make as a matter of course."""

    about: Name  # it completes "It is built to …"
    days: Amount  # the longest that it may take
    legs: tuple[Leg, ...]


class Doctrine(Model):
    """A doctrine is the set of habits that makes a generated ship plausible for its role."""

    tls_behind: Count = 2  # the most TLs by which its armor, plants and rockets are out of date
    any_armor: bool = False  # stone, ice and organic too
    shuns: Ids = ()  # drives that it has only if the GM names them
    engine_room: bool = True  # where the hull loses HT without one
    most_crew: Count | None = None
    bunks: Annotated[Fraction, between(0, 1)] = ONE  # the most of its berths that are bunks
    least_power: Count = 0
    least_tanks: Count = 0
    essential: Ids = ()  # without these systems it is no ship of the role; they can run together
    systems: tuple[Ids, ...] = ()  # it has the first of each list that the ship can have
    features: tuple[Ids, ...] = ()  # likewise
    rooms: FrozenMap[Id, Count] = FrozenMap()  # one for so many berths
    batteries: tuple[DoctrineBattery, ...] = ()  # in turn, for as many as are asked for
    spare: tuple[Id, ...] = ()  # in turn, in place of holds that it does not need
    carries: Id = ""  # the role of the craft that fill its hangars
    trips: tuple[RoleTrip, ...] = ()  # it makes the first of these that it can


class RoleBuild(Model):
    """This is a role's usual figures and doctrine, with one kind of technology."""

    about: Name
    needs: dict[str, object]
    doctrine: Doctrine


class RolePreset(Model):
    """A role is one kind of ship, with its names and the way it is built in each age."""

    names: tuple[Name, ...]
    usual: RoleBuild
    hard_science: RoleBuild
    early: RoleBuild  # hard science at TL7 and TL8

    def build(self, tl: int, superscience: bool) -> RoleBuild:
        if superscience:
            return self.usual
        return self.early if tl < SUPERSCIENCE_FROM_TL else self.hard_science


def _preset(table: dict[str, Any], trips: dict[str, RoleTrip]) -> RolePreset:
    """Read a role, in which each build lists only what differs from the one before."""
    builds = {}
    about, needs, doctrine = "", dict[str, object](), dict[str, Any]()
    for key in ("usual", "hard_science", "early"):
        changes = table if key == "usual" else table.get(key, {})
        about = changes.get("about", about)
        needs = needs | changes.get("needs", {})
        doctrine = doctrine | changes.get("doctrine", {})
        own_trips = [trips[name] for name in doctrine.get("trips", ())]
        builds[key] = {"about": about, "needs": needs, "doctrine": doctrine | {"trips": own_trips}}
    return RolePreset.model_validate({"names": table["names"], **builds})


@cache
def presets() -> dict[str, RolePreset]:
    tables = tomli.loads((RESOURCES / "presets.toml").read_text("utf-8"))
    trips = {name: RoleTrip.model_validate(trip) for name, trip in tables.pop("trips").items()}
    return {name: _preset(table, trips) for name, table in tables.items()}
