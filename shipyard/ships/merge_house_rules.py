"""This module joins the copies of a setting that two related ships keep.

A ship's file holds only the house rules that the ship uses. A variant or a stack therefore needs
its class's rules, together with those for whatever it has and the class has not.
"""

from collections.abc import Mapping

from shipyard.base_model import FrozenMap
from shipyard.ships.catalog_items_in_design import with_own_rules_only
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting

LISTS_OF_ENTRIES = ("banned", "offers")
Rules = Mapping[tuple[str, str], object]  # by the setting's key and the entry's id


def _used_by(design: Design, setting: Setting) -> Setting:
    return with_own_rules_only(design.edit(house_rules=setting)).house_rules or setting


def _rules_in(setting: Setting) -> Rules:
    rules: dict[tuple[str, str], object] = {}
    for key, value in setting.__dict__.items():
        if isinstance(value, FrozenMap):
            rules |= {(key, entry): rule for entry, rule in value.items()}
        elif key in LISTS_OF_ENTRIES:
            rules |= {(key, entry): True for entry in value}
    return rules


def _with_rules(setting: Setting, rules: Rules) -> Setting:
    keys: dict[str, object] = {}
    for key, value in setting.__dict__.items():
        own = {entry: rule for (table, entry), rule in rules.items() if table == key}
        if isinstance(value, FrozenMap):
            keys[key] = own
        elif key in LISTS_OF_ENTRIES:
            keys[key] = list(own)
    return setting.with_keys(keys)


def _beyond(ship: Design, other: Design, setting: Setting) -> Rules:
    """Return the rules of a setting that `ship` uses and `other` does not."""
    shared = _rules_in(_used_by(other, setting))
    used = _rules_in(_used_by(ship, setting))
    return {key: rule for key, rule in used.items() if key not in shared}


def merged_rules(base: Design, ship: Design, own: Setting) -> Setting | None:
    """Return the house rules of `base`, with those of `own` for what only `ship` has aboard."""
    theirs = base.house_rules
    if theirs is None or theirs == own or theirs.id != own.id:
        return theirs
    if _used_by(ship, own) == _used_by(ship, theirs):
        return theirs
    if _used_by(base, own) == _used_by(base, theirs):
        return own
    replaced = _beyond(ship, base, theirs)
    rules = {key: rule for key, rule in _rules_in(theirs).items() if key not in replaced}
    return _with_rules(theirs, {**rules, **_beyond(ship, base, own)})


def with_gaps_filled(setting: Setting, fuller: Setting) -> Setting:
    """Return a copy of a setting with each rule added that only another copy of it has."""
    if setting == fuller or setting.id != fuller.id:
        return setting
    return _with_rules(setting, {**_rules_in(fuller), **_rules_in(setting)})


def rules_for_both(ship: Design, other: Design, setting: Setting) -> Setting:
    """Return a setting cut down to the rules that either of two ships uses."""
    own = _used_by(ship, setting)
    used = {*_rules_in(own), *_rules_in(_used_by(other, setting))}
    return _with_rules(own, {key: rule for key, rule in _rules_in(setting).items() if key in used})
