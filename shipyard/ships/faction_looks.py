"""This module finds the look that a ship takes from its faction, and edits a setting's factions."""

from collections.abc import Iterable

from shipyard.base_model import folded
from shipyard.errors import RefusedError
from shipyard.ships.appearance import Appearance
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting

LONGEST_FACTION_NAME = 80


def faction_named(name: str, factions: Iterable[str]) -> str:
    """Return a faction's name as its setting spells it, or "" if the setting has no such one."""
    return next((each for each in factions if folded(each) == folded(name)), "")


def chosen_appearance(design: Design) -> Appearance:
    """Return all that the GM has chosen of a ship's look: its own keys, and then its faction's."""
    if not design.faction:
        return design.appearance
    factions = design.catalog.factions
    return design.appearance.over(factions.get(faction_named(design.faction, factions)))


def missing_faction_note(design: Design) -> str:
    """Say that a ship names a faction that its setting lacks, or return "" if it does not."""
    if not design.faction or faction_named(design.faction, design.catalog.factions):
        return ""
    name = design.faction[:LONGEST_FACTION_NAME]
    return f"This ship's setting has no faction called {name}, so Shipyard chooses its look."


def in_faction(design: Design, name: str) -> Design:
    """Return a ship that looks just as this faction's ships do. With no name, it is automatic."""
    return design.edit(faction=name, appearance=Appearance())


def with_faction(setting: Setting, name: str, look: Appearance) -> Setting:
    """Return a setting in which the faction of this name, new or not, has this look."""
    if not name.strip():
        raise RefusedError("Give the faction a name.")
    if len(name) > LONGEST_FACTION_NAME:
        raise RefusedError(f"A faction's name can have up to {LONGEST_FACTION_NAME} characters.")
    spelled = faction_named(name, setting.factions) or name
    return setting.edit(factions=setting.factions.put(spelled, look))


def without_faction(setting: Setting, name: str) -> Setting:
    return setting.edit(factions=setting.factions.put(faction_named(name, setting.factions), None))


def with_factions_of(design: Design, setting: Setting) -> Design:
    """Return a ship whose copy of its house rules has this setting's factions.

    Its other rules are left as they are, so none of its figures change.
    """
    if design.house_rules is None:
        return design
    return design.edit(house_rules=design.house_rules.edit(factions=setting.factions))
