"""This module loads the travel rules' tables, and says how terrain and weather affect a craft."""

import csv
from fractions import Fraction
from functools import cache
from typing import Any

import tomli

from shipyard.base_model import words
from shipyard.paths import RESOURCES
from shipyard.travel.enums import (
    LAUNCH_OR_LANDING,
    SPACECRAFT,
    SURFACE,
    Chassis,
    Difficulty,
    LegKind,
    Roughness,
)

TABLES: dict[str, Any] = tomli.loads((RESOURCES / "travel/tables.toml").read_text("utf-8"))
DIFFICULTIES = tuple(Difficulty)
ROUGHNESSES = tuple(Roughness)
OWN_TERRAINS = tuple(TABLES["own_terrain"])  # whose grades are Shipyard's, and not the text's
# Each named terrain's home, which is land, sea, air or space, and its difficulty for a craft there.
NAMED_TERRAINS: dict[str, tuple[str, str]] = TABLES["terrain"] | TABLES["own_terrain"]
INLAND_WATERS = ("river", "open_water")
TERRAINS = (*DIFFICULTIES, *NAMED_TERRAINS)
WEATHERS = (*ROUGHNESSES, *TABLES["weather"])
REGIONS = tuple(TABLES["astrogation"]["dc"])
REGION_NAMES = {region: words(region).title() for region in REGIONS}  # they are proper names
# The other terrains' ids are plain words already.
TERRAIN_NAMES = {
    "thin_air_under_half_g": "Thin air, under 0.5G",
    "thin_air_light_gravity": "Thin air, 0.5G to 0.8G",
    "thick_air_to_2g": "Thick air, up to 2G",
    "thick_air_to_4g": "Thick air, up to 4G",
    "thick_air_to_6g": "Thick air, up to 6G",
    "thick_air_over_6g": "Thick air, over 6G",
}
USUAL_TERRAIN = {
    LegKind.LAND: Difficulty.EXTREMELY_EASY,
    LegKind.SEA: Difficulty.EXTREMELY_EASY,
    LegKind.HYPERSPACE: Difficulty.EXTREMELY_EASY,
    LegKind.INTERPLANETARY: Difficulty.VERY_EASY,
}
BOATS = (Chassis.SEA, Chassis.SUBMARINE)
HOME_LEG_KINDS = {
    Chassis.LAND: LegKind.LAND,
    Chassis.SKIMMER: LegKind.LAND,
    Chassis.SEA: LegKind.SEA,
    Chassis.SUBMARINE: LegKind.SEA,
    Chassis.AIR: LegKind.AIR,
}


@cache
def fuel_table() -> dict[tuple[str, int, str], tuple[int, int]]:
    """Return Starflight's fuel table, keyed by terrain, efficiency and weather.

    Each value is a percentage of the tank, and the units of distance that it pays for.
    """
    with (RESOURCES / "travel/starflight-fuel.csv").open(encoding="utf-8", newline="") as file:
        return {
            (row["terrain"], int(row["efficiency"]), row["weather"]): (
                int(row["percent"]),
                int(row["per_units"]),
            )
            for row in csv.DictReader(file)
        }


def unit_km(kind: LegKind) -> Fraction:
    return Fraction(TABLES["unit_km"][kind])


def usual_terrain(kind: LegKind, chassis: Chassis) -> Difficulty:
    """Return the difficulty of terrain to assume for a type of vehicle on a leg that names none."""
    if kind == LegKind.LAND and chassis in BOATS:
        return Difficulty.IMPOSSIBLE
    if kind == LegKind.SEA and chassis == Chassis.LAND:
        return Difficulty.EXTREMELY_DIFFICULT
    return USUAL_TERRAIN.get(kind, Difficulty.EASY)


def terrains_on(kind: LegKind) -> list[str]:
    """Return the named terrains that a leg of this kind can cross."""
    if kind == LegKind.AIR:
        media = [Chassis.AIR, Chassis.LAND, Chassis.SEA]
    elif kind in SURFACE:
        media = [Chassis(kind)]
    elif kind in LAUNCH_OR_LANDING:
        media = [Chassis.AIR]
    else:
        media = [Chassis.SPACE]
    return [name for name, (medium, _) in NAMED_TERRAINS.items() if medium in media]


@cache
def difficulty_of(
    terrain: str, chassis: Chassis, usual: Difficulty, regraded: Difficulty | None = None
) -> Difficulty:
    """Return how hard a terrain is for a type of vehicle to cross.

    A craft that flies over the land or the sea ignores it, and gets the difficulty `usual`.
    `regraded` is the GM's own grade for the terrain, which holds for a craft that is at home in it.
    """
    if not terrain or terrain in DIFFICULTIES:
        return Difficulty(terrain or usual)
    at_home, difficulty = NAMED_TERRAINS[terrain]
    on_wheels = chassis == Chassis.LAND
    afloat = chassis in BOATS
    if afloat and terrain in INLAND_WATERS:
        return Difficulty.EXTREMELY_EASY
    if at_home == Chassis.LAND and not on_wheels:
        return Difficulty.IMPOSSIBLE if afloat else usual
    if at_home == Chassis.SEA and not afloat:
        return Difficulty.EXTREMELY_DIFFICULT if on_wheels else usual
    return regraded or Difficulty(difficulty)


@cache
def roughness_of(weather: str, chassis: Chassis, terrain: str) -> Roughness:
    """Return how hard a weather is on a chassis.

    A storm at sea is weather too, for what flies over it.
    """
    on_land, elsewhere = TABLES["weather"].get(weather, (weather, weather))
    own = Roughness(on_land if chassis in (Chassis.LAND, Chassis.SKIMMER) else elsewhere)
    if chassis != Chassis.AIR and chassis not in SPACECRAFT:
        return own
    storm = Roughness(TABLES["sea_storm"].get(terrain, own))
    return max(own, storm, key=ROUGHNESSES.index)


def terrain_name(terrain: str) -> str:
    """Return a terrain's or a difficulty's name as the GM reads it."""
    return TERRAIN_NAMES.get(terrain) or words(terrain)
