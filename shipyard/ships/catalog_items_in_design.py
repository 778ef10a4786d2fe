"""This module ties a ship design to the catalog items and the house rules that it uses.

It turns item names into ids, and keeps with the design only the rules that affect it.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

from shipyard.base_model import REFUSALS, folded, slug, unknown
from shipyard.errors import RefusedError
from shipyard.ships.catalog import (
    REFERENCES,
    Catalog,
    built_in_catalog,
    built_in_settings,
    catalog_of,
)
from shipyard.ships.catalog_items import CABIN, COOLANT, Technology
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slots, with_stage
from shipyard.ships.setting import KINDS, Setting
from shipyard.ships.slot_address import Address
from shipyard.units import first_few

Lookup = Callable[[str, str], str]


def _slot_looked_up(slot: Slot, lookup: Lookup) -> Slot:
    def find(kind: str, word: str) -> str:
        return word and lookup(kind, word)

    weapons = [
        weapon.edit(
            type=lookup("weapon", weapon.type),
            options=[lookup("option", option) for option in weapon.options],
            battery=find("system", weapon.battery),
            warhead=find("warhead", weapon.warhead),
        )
        for weapon in slot.weapons
    ]
    keys = {
        "system": find("system", slot.system),
        "engine": find("system", slot.engine),
        "fuel": find("fuel", slot.fuel),
        "options": tuple(lookup("option", option) for option in slot.options),
        "rooms": {lookup("room", room): count for room, count in slot.rooms.items()},
        "weapons": tuple(weapons),
        "craft": tuple(craft.edit(ship=with_ids(craft.ship)) for craft in slot.craft),
    }
    is_same = all(slot.__dict__[key] == value for key, value in keys.items())
    return slot if is_same else slot.with_keys(keys)


@lru_cache(maxsize=1024)  # the ships of a family have most of their slots in common
def _slot_with_ids(slot: Slot, catalog: Catalog) -> Slot:
    return _slot_looked_up(slot, catalog.find)


@lru_cache(maxsize=1024)
def _ids_in(slot: Slot) -> frozenset[str]:
    used = set()

    def note(_: str, entry_id: str) -> str:
        used.add(entry_id)
        return entry_id

    _slot_looked_up(slot, note)
    return frozenset(used)


def _looked_up(design: Design, catalog: Catalog) -> Design:
    def in_slot(address: Address, slot: Slot) -> Slot:
        try:
            return _slot_with_ids(slot, catalog)
        except REFUSALS as error:
            raise RefusedError(f"{address}: {error}") from None

    for index, stage in enumerate(design.stages()):
        features = tuple(catalog.find("feature", feature) for feature in stage.features)
        if features != stage.features:
            design = with_stage(design, index, partial(Design.edit, features=features))
    return with_slots(design, in_slot)


def with_ids(design: Design) -> Design:
    """Return a ship design with each item name, such as 'Cargo Hold', replaced by its catalog id.

    Raise RefusedError for anything that the catalog lacks.
    """
    catalog = design.catalog
    if design.sm not in catalog.sizes:
        first, last = catalog.sizes[0], catalog.sizes[-1]
        raise RefusedError(f"sm: should be from {first} to {last} in {catalog.name}")
    for _, slot in design.all_slots():
        for profile in slot.power.keys() - design.profiles:
            raise RefusedError(unknown("power profile", profile, design.profiles))
    return _looked_up(design, catalog)


def _ids_aboard(design: Design) -> set[str]:
    aboard = {feature for stage in design.stages() for feature in stage.features}
    for _, slot in design.all_slots():
        aboard |= _ids_in(slot)
    return aboard


def names_lacking(design: Design, catalog: Catalog) -> list[str]:
    """Name what a ship has aboard and another catalog lacks, as the ship's own rules call it."""
    own, aboard = design.catalog, _ids_aboard(design)
    names = set()
    for kind in KINDS:
        for entry_id in filter(own.entries(kind).__contains__, aboard):
            try:
                catalog.find(kind, entry_id)
            except RefusedError:
                names.add(own.entries(kind)[entry_id].name)
    return sorted(names)


def ids_used(design: Design) -> set[str]:
    used = {CABIN, *_ids_aboard(design)}
    if design.coolant_tons:
        used.add(COOLANT)
    used.update(design.catalog.always)
    # Entries name others in turn: an engine its fuel, a switch the engine it stands in for.
    entries = _entries_among(design.catalog, used)
    used.update(entry.__dict__.get(key, "") for entry in entries for key in REFERENCES)
    return used


def _entries_among(catalog: Catalog, ids: set[str]) -> list[Technology]:
    kinds = [catalog.entries(kind) for kind in KINDS]
    return [entries[each] for entries in kinds for each in ids if each in entries]


@lru_cache(maxsize=256)  # the ships of a fleet use much the same entries
def _limited(setting: Setting, ids: frozenset[str], keeps_general: bool = False) -> Setting:
    """Return a set of house rules cut down to those that affect these catalog ids.

    A hand-written rule may call an item by its name, so names are matched too.
    """
    base, catalog = built_in_catalog(setting.based_on), catalog_of(setting)
    used = {*ids, *catalog.always}
    fewer = setting
    if setting.has_group_rules:
        from shipyard.ships.group_rules import GroupRules, without_rules

        rules = catalog.rules
        assert isinstance(rules, GroupRules)
        used.update(group.key for group in rules.required.values() if group.is_one_entry)
        idle = rules.places_idle_for(_entries_among(catalog, used))
        if keeps_general:
            idle = [place for place in idle if not rules.needs_only_the_book(place)]
        fewer = without_rules(setting, idle)
    names = {slug(entry.name) for entry in _entries_among(catalog, used)}
    for kind in KINDS:
        for word, correction in setting.corrections(kind).items():
            with suppress(*REFUSALS):  # an entry of its own goes by its id
                if "copy_of" not in correction and base.find(kind, word) in used:
                    names.add(word)
    return fewer.limited_to(used | names)


def _rules_for(design: Design, setting: Setting, keeps_general: bool = False) -> Setting:
    limited = _limited(setting, frozenset(ids_used(design)), keeps_general)
    flown = {folded(stage.faction) for stage in design.stages()}
    factions = {name: look for name, look in setting.factions.items() if folded(name) in flown}
    return limited if factions == limited.factions else limited.edit(factions=factions)


def with_own_rules_only(design: Design) -> Design:
    """Return a ship design as it is saved, without the setting's entries that it does not use.

    General rules all stay, so that they still hold if the ship is refitted far from its setting.
    """
    if design.house_rules is None:
        return design
    return design.edit(house_rules=_rules_for(design, design.house_rules, keeps_general=True))


def in_setting(design: Design, setting: Setting | None) -> Design:
    """Return a ship design under another set of house rules, or under none.

    Raise RefusedError if their catalog lacks something aboard.
    """
    if setting is None:
        moved = design.edit(setting="", house_rules=None)
    elif built_in_settings().get(setting.id) == setting:
        moved = design.edit(setting=setting.id, house_rules=None)
    else:
        moved = design.edit(setting=setting.id, house_rules=setting)
    try:
        return with_ids(moved)
    except RefusedError:
        if names := names_lacking(design, moved.catalog):
            where = setting.name if setting else "the core rules"
            raise RefusedError(f"there is no {first_few(names, 5)} in {where}") from None
        raise


def has_outdated_rules(design: Design, setting: Setting) -> bool:
    """Return whether a ship design's copy of its house rules is out of date.

    Only changes in `setting` that affect this design count.
    """
    own = design.house_rules
    return bool(own and _rules_for(design, own) != _rules_for(design, setting))


def embedded(design: Design) -> Design:
    """Return a design trimmed to go inside another file: no links, picture or unused rules."""
    return with_own_rules_only(design.standalone().edit(picture=""))


def blank_ship(setting: Setting | None) -> Design:
    blank = Design(name="New ship", tl=10, sm=8)
    sizes = blank.edit(house_rules=setting).catalog.sizes_in(()) or [blank.sm]
    if blank.sm not in sizes:
        blank = blank.edit(sm=sizes[0])
    return in_setting(blank, setting)
