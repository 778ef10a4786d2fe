"""This module says in a sentence what each catalog entry is for."""

from functools import cache

import tomli

from shipyard.paths import RESOURCES
from shipyard.ships.catalog_items import (
    Feature,
    FuelType,
    Option,
    Room,
    System,
    Technology,
    Warhead,
    WeaponType,
)

# An id is unique only within its kind: water is both an option and a fuel.
KIND_OF: dict[type[Technology], str] = {
    System: "system",
    Option: "option",
    Room: "room",
    Feature: "feature",
    FuelType: "fuel",
    WeaponType: "weapon",
    Warhead: "warhead",
}


@cache
def built_in_purposes() -> dict[str, dict[str, str]]:
    """Read the sentences for the books' entries, by kind and id, when one is first wanted."""
    return tomli.loads((RESOURCES / "purposes.toml").read_text("utf-8"))


def purpose_of(entry: Technology) -> str:
    """Say what a catalog entry is for, in the GM's own words or else in those of its original."""
    if entry.purpose:
        return entry.purpose
    return built_in_purposes()[KIND_OF[type(entry)]].get(entry.copy_of or entry.id, "")
