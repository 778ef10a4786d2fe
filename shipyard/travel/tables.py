"""The travel rules' figures, and what a terrain or a weather means to each kind of craft."""

import csv
import tomllib
from fractions import Fraction
from functools import cache
from typing import Any

from shipyard.paths import RESOURCES

TABLES: dict[str, Any] = tomllib.loads((RESOURCES / "travel/tables.toml").read_text("utf-8"))
DIFFICULTIES = (
    "extremely_easy",
    "very_easy",
    "easy",
    "moderate",
    "difficult",
    "very_difficult",
    "extremely_difficult",
    "impossible",
)
SEVERITIES = ("calm", "light", "heavy", "severe")
TERRAINS = (*DIFFICULTIES, *TABLES["terrain"])
WEATHERS = (*SEVERITIES, *TABLES["weather"])
REGIONS = tuple(TABLES["astrogation"]["dc"])
USUAL_TERRAIN = {
    "land": "extremely_easy",
    "sea": "extremely_easy",
    "hyperspace": "extremely_easy",
    "interplanetary": "very_easy",
}
BOATS = ("sea", "submarine")


@cache
def fuel_table() -> dict[tuple[str, int, str], tuple[int, int]]:
    """By terrain, efficiency and weather: so many percent for so many units."""
    with (RESOURCES / "travel/starflight-fuel.csv").open(encoding="utf-8", newline="") as file:
        return {
            (row["terrain"], int(row["efficiency"]), row["weather"]): (
                int(row["percent"]),
                int(row["per_units"]),
            )
            for row in csv.DictReader(file)
        }


def unit_km(kind: str) -> Fraction:
    return Fraction(TABLES["unit_km"][kind])


def medium_of(terrain: str) -> str:
    """Land, sea, air or space for a named terrain; nothing for a bare difficulty."""
    return str(TABLES["terrain"].get(terrain, [""])[0])


def difficulty_of(terrain: str, chassis: str) -> str:
    if terrain in DIFFICULTIES:
        return terrain
    medium, difficulty = TABLES["terrain"][terrain]
    if medium == "land" and chassis != "land":
        return "impossible" if chassis in BOATS else "extremely_easy"
    if medium == "sea" and chassis not in BOATS:
        return "extremely_difficult" if chassis == "land" else "extremely_easy"
    return str(difficulty)


def severity_of(weather: str, chassis: str) -> str:
    if weather in SEVERITIES:
        return weather
    return str(TABLES["weather"][weather][chassis not in ("land", "skimmer")])
