"""This module filters the library's ships and sorts them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path

from shipyard.files.safe_file_io import real_path
from shipyard.units import money
from shipyard.workspace.library.families import Families
from shipyard.workspace.library.ship_summary import COLUMNS, Ancestor, Listing

ShipPredicate = Callable[[Listing], bool]
BUDGETS = (10**6, 10**7, 3 * 10**7, 10**8, 3 * 10**8, 10**9, 10**10)
# The library can be sorted by these, and by each column's key.
NAME = "name"
SAVED = "saved"
TAGS = "tags"
FAMILY = "family"
ORDERS = {
    NAME: "Name",
    FAMILY: "Family",
    SAVED: "Last saved",
    **{key: column.title for key, column in COLUMNS.items()},
    TAGS: "Tags",
}


class LibraryFilter(StrEnum):
    """This enum lists the library's filters.

    Each value is the label that the filter shows while it lets every ship through.
    """

    TL = "Any TL"
    SIZE = "Any size"
    ROLE = "Any role"
    COST = "Any cost"
    ABILITY = "Any ability"
    SETTING = "Any setting"
    FAMILY = "Any family"
    SOURCE = "From anywhere"


def _figure_is(key: str, value: float, listing: Listing) -> bool:
    return listing.figure(key) == value


def _has(key: str, listing: Listing) -> bool:
    return bool(listing.figure(key))


def _costs(above: float, up_to: float, listing: Listing) -> bool:
    cost = listing.figure("cost")
    return cost is not None and above < cost <= up_to


def _is_tagged(tag: str, listing: Listing) -> bool:
    return any(each.capitalize() == tag for each in listing.tags)


def _is_set_in(setting: str, listing: Listing) -> bool:
    return listing.setting == setting and not listing.trouble


def _descends_from(founder: Ancestor, listing: Listing) -> bool:
    return listing.line[0] == founder


def _by_family(listings: Collection[Listing]) -> dict[str, ShipPredicate]:
    founders = Families(listings).founders
    names = Counter(each.name for each in founders)
    choices: dict[str, ShipPredicate] = {}
    for founder in founders:
        label = " ".join(founder.name.split()) or "Unnamed"
        if names[founder.name] > 1:
            label += f" ({founder.file or 'no file'})"
        choices[label] = partial(_descends_from, founder)
    return choices


def _is_under(folder: Path, listing: Listing) -> bool:
    return listing.path.parts[: len(folder.parts)] == folder.parts


def filters_for(
    listings: Collection[Listing], folders: Sequence[Path]
) -> Mapping[LibraryFilter, Mapping[str, ShipPredicate]]:
    """Return the choices in each of the ship library's filters, each with its test of a ship."""

    def each_value(key: str, prefix: str) -> dict[str, ShipPredicate]:
        values = sorted(filter(None, {each.figure(key) for each in listings}))
        return {f"{prefix}{value:.0f}": partial(_figure_is, key, value) for value in values}

    tags = sorted({tag.capitalize() for each in listings for tag in each.tags})
    settings = sorted({each.setting for each in listings})
    names = [folder.name for folder in folders]
    in_folders: dict[str, ShipPredicate] = {}
    for folder in folders:
        label = folder.name if names.count(folder.name) == 1 else folder
        in_folders[f"In {label}"] = partial(_is_under, real_path(folder))
    return {
        LibraryFilter.TL: each_value("tl", "TL"),
        LibraryFilter.SIZE: each_value("sm", "SM+"),
        LibraryFilter.ROLE: {tag: partial(_is_tagged, tag) for tag in tags},
        LibraryFilter.COST: {
            **{f"Up to {money(most)}": partial(_costs, -1, most) for most in BUDGETS},
            f"Over {money(BUDGETS[-1])}": partial(_costs, BUDGETS[-1], float("inf")),
        },
        LibraryFilter.ABILITY: {
            "Armed": partial(_has, "weapons"),
            "Unarmed": partial(_figure_is, "weapons", 0),
            "Faster than light": partial(_has, "ftl"),
            "Flies in air": partial(_has, "air"),
            "Carries cargo": partial(_has, "cargo"),
        },
        LibraryFilter.SETTING: {
            name or "Core rules": partial(_is_set_in, name) for name in settings
        },
        LibraryFilter.FAMILY: _by_family(listings),
        LibraryFilter.SOURCE: {
            "My ships": lambda listing: not listing.is_example,
            "Examples": lambda listing: listing.is_example,
            **in_folders,
            "Missing or damaged": lambda listing: bool(listing.trouble),
        },
    }


def in_order(listings: Iterable[Listing], order: str, descending: bool = False) -> list[Listing]:
    """Sort the library's ships by a column.

    Ties go by name, and ships with no value in that column come last in either direction.
    """
    by_name = sorted(listings, key=lambda each: (each.name_order, str(each.path)))
    if order == NAME:
        return by_name[::-1] if descending else by_name
    if order == FAMILY:
        by_name.sort(key=lambda each: each.family_order)
        return sorted(by_name, key=lambda each: each.family_order[0], reverse=descending)
    if order == TAGS:
        by_name.sort(key=lambda each: ", ".join(each.tags).casefold(), reverse=descending)
        return sorted(by_name, key=lambda each: not each.tags)

    def value(listing: Listing) -> float | None:
        if order != SAVED:
            return listing.figure(order)
        if listing.is_example or not listing.saved:
            return None
        return listing.saved

    by_name.sort(key=lambda each: value(each) or 0, reverse=descending)
    return sorted(by_name, key=lambda each: value(each) is None)
