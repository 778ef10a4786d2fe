"""This module says which supplements a ship is offered, and why, and turns them on and off."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from shipyard.ships.catalog import SM4, Catalog
from shipyard.ships.catalog_items import (
    CORE_BOOK,
    HALF_VOLUME,
    HOUSE_RULE,
    LARGER_VOLUME,
    SM4_VOLUME,
)
from shipyard.ships.design import Design, Section, Slot

# A supplement's volume number, and the name of something aboard that comes from it.
Use = tuple[int, str]


def book_name(volume: int) -> str:
    """Name a supplement for use in a sentence, such as "Spaceships 4"."""
    if volume == HOUSE_RULE:
        return "the common house rules"
    return f"Spaceships {volume}"


def _uses_among(catalog: Catalog, kind: str, *ids: str) -> Iterator[Use]:
    entries = catalog.entries(kind)
    for entry_id in ids:
        if entry_id in entries and entries[entry_id].volume != CORE_BOOK:
            yield entries[entry_id].volume, entries[entry_id].name


def _uses_in_slot(slot: Slot, catalog: Catalog) -> Iterator[Use]:
    if slot.larger:
        yield LARGER_VOLUME, "a larger system"
    if slot.halves:
        yield HALF_VOLUME, "half-size systems"
    for part in slot.parts:
        yield from _uses_in_slot(part, catalog)
    yield from _uses_among(catalog, "system", slot.system, slot.engine)
    yield from _uses_among(catalog, "option", *slot.options)
    yield from _uses_among(catalog, "room", *slot.rooms)
    yield from _uses_among(catalog, "fuel", slot.fuel)
    for weapon in slot.weapons:
        if weapon.battery:
            yield HOUSE_RULE, "a mixed battery"
        yield from _uses_among(catalog, "weapon", weapon.type)
        yield from _uses_among(catalog, "option", *weapon.options)
        yield from _uses_among(catalog, "warhead", weapon.warhead)


@lru_cache(maxsize=16)
def _uses_in_section(section: Section, catalog: Catalog) -> list[Use]:
    """List what a hull section takes from supplements. Most sections outlast an edit."""
    return [use for slot in section.slots for use in _uses_in_slot(slot, catalog)]


def volumes_used(design: Design) -> Mapping[int, str]:
    """Return each supplement that a ship uses, with the name of one thing aboard that is from it.

    Its upper stages count. Its stowed craft do not, since each is a ship of its own.
    """
    catalog = design.catalog
    uses: list[Use] = []
    for stage in design.stages():
        if stage.sm == SM4 and catalog.has_book_sm4:
            uses.append((SM4_VOLUME, "an SM+4 hull"))
        for section in (stage.front, stage.central, stage.rear):
            uses += _uses_in_section(section, catalog)
        uses += _uses_among(catalog, "feature", *stage.features)
    return dict(reversed(uses))


@lru_cache(maxsize=4)  # every panel asks after each edit
def volumes_offered(design: Design) -> frozenset[int]:
    """Return the supplements in play for a ship: its own, its setting's, and any that it uses."""
    return design.volumes.union(volumes_used(design))


def why_always_on(design: Design, volume: int) -> str:
    """Say why a supplement cannot be turned off for a ship, or return "" if it can."""
    if volume in design.catalog.volumes:
        return f"in play in {design.catalog.name}"
    if aboard := volumes_used(design).get(volume):
        return f"this ship has {aboard}"
    return ""


def with_supplement(design: Design, volume: int, on: bool) -> Design:
    """Return a design with one supplement turned on or off for that ship alone."""
    others = [each for each in design.supplements if each != volume]
    if on:
        return design.edit(supplements=[*others, volume])
    return design.edit(supplements=others)
