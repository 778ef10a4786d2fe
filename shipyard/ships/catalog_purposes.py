"""This module says in a sentence what each catalog entry is for."""

from functools import cache

import tomli

from shipyard.paths import RESOURCES
from shipyard.ships.catalog_items import (
    KIND_OF_MODEL,
    Technology,
)


@cache
def built_in_purposes() -> dict[str, dict[str, str]]:
    """Read the sentences for the books' entries, by kind and id, when one is first wanted."""
    return tomli.loads((RESOURCES / "purposes.toml").read_text("utf-8"))


def purpose_of(entry: Technology) -> str:
    """Say what a catalog entry is for, in the GM's own words or else in those of its original."""
    if entry.purpose:
        return entry.purpose
    return built_in_purposes()[KIND_OF_MODEL[type(entry)]].get(entry.copy_of or entry.id, "")
