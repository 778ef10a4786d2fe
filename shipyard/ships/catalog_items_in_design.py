"""This module ties a ship design to the catalog items and the house rules that it uses.

It turns item names into ids, and keeps with the design only the rules that affect it.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from shipyard.base_model import REFUSALS, slug, unknown
from shipyard.errors import RefusedError
from shipyard.ships.catalog import REFERENCES, built_in_catalog, built_in_settings, catalog_of
from shipyard.ships.catalog_items import CABIN, COOLANT
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slots, with_stage
from shipyard.ships.setting import KINDS, Setting
from shipyard.ships.slot_address import Address

Lookup = Callable[[str, str], str]


def _looked_up(design: Design, lookup: Lookup) -> Design:
    def find(kind: str, word: str) -> str:
        return word and lookup(kind, word)

    def in_slot(address: Address, slot: Slot) -> Slot:
        try:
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
        except REFUSALS as error:
            raise RefusedError(f"{address}: {error}") from None

    for index, stage in enumerate(design.stages()):
        features = tuple(lookup("feature", feature) for feature in stage.features)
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
    return _looked_up(design, catalog.find)


def ids_used(design: Design) -> set[str]:
    used = {CABIN}
    if design.coolant_tons:
        used.add(COOLANT)

    def note(_: str, entry_id: str) -> str:
        used.add(entry_id)
        return entry_id

    _looked_up(design, note)
    catalog = design.catalog
    # Entries name others in turn: an engine its fuel, a switch the engine it stands in for.
    entries = [e for kind in KINDS for e in catalog.entries(kind).values() if e.id in used]
    used.update(entry.__dict__.get(key, "") for entry in entries for key in REFERENCES)
    return used


def _limited(setting: Setting, used: set[str]) -> Setting:
    """Return a set of house rules cut down to those that affect the catalog ids in `used`.

    A hand-written rule may call an item by its name, so names are matched too.
    """
    base = built_in_catalog(setting.based_on)
    names: set[str] = set()
    for kind in KINDS:
        for word in setting.corrections(kind):
            with suppress(*REFUSALS):  # an entry of its own, which goes by its id
                if base.find(kind, word) in used:
                    names.add(word)
        entries = catalog_of(setting).entries(kind)
        names.update(slug(entries[each].name) for each in used if each in entries)
    return setting.limited_to(used | names)


def with_own_rules_only(design: Design) -> Design:
    """Return a ship design as it is saved, with only the house rules that affect it."""
    if design.house_rules is None:
        return design
    return design.edit(house_rules=_limited(design.house_rules, ids_used(design)))


def in_setting(design: Design, setting: Setting | None) -> Design:
    """Return a ship design under another set of house rules, or under none.

    Raise RefusedError if their catalog lacks something aboard.
    """
    if setting is None:
        return with_ids(design.edit(setting="", house_rules=None))
    if built_in_settings().get(setting.id) == setting:
        return with_ids(design.edit(setting=setting.id, house_rules=None))
    return with_ids(design.edit(setting=setting.id, house_rules=setting))


def has_outdated_rules(design: Design, setting: Setting) -> bool:
    """Return whether a ship design's copy of its house rules is out of date.

    Only changes in `setting` that affect this design count.
    """
    used = ids_used(design)
    own = design.house_rules
    return bool(own and _limited(own, used) != _limited(setting, used))


def embedded(design: Design) -> Design:
    """Return a design trimmed to go inside another file: no links, picture or unused rules."""
    return with_own_rules_only(design.standalone().edit(picture=""))


def blank_ship(setting: Setting | None) -> Design:
    blank = Design(name="New ship", tl=10, sm=8)
    sizes = blank.edit(house_rules=setting).catalog.sizes_in(()) or [blank.sm]
    if blank.sm not in sizes:
        blank = blank.edit(sm=sizes[0])
    return in_setting(blank, setting)
