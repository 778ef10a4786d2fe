"""This module turns a variant into the table that its file holds, and back.

The file has only what differs from the class, and a copy of the class to fall back on.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache

from pydantic import Field

from shipyard.base_model import FrozenMap, Id, Model
from shipyard.errors import RefusedError
from shipyard.files.migrations import Keys
from shipyard.files.toml_writing import to_plain, to_table
from shipyard.ships.catalog_items_in_design import embedded, with_own_rules_only
from shipyard.ships.deck_choices import WHOLE_PLAN_KEYS, DeckChoices
from shipyard.ships.design import Design, DesignCopy, ShipLink, Slot, SlotKey
from shipyard.ships.design_edits import with_slot, with_whole_slots
from shipyard.ships.merge_house_rules import rules_for_both
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.variants import (
    DECKS,
    FEATURES,
    HOUSE_RULES,
    NOT_INHERITED,
    PLAIN_KEYS,
    SETTING,
    UPPER_STAGE,
    Differences,
    differences,
    tied,
)

_copy_of_class = lru_cache(maxsize=16)(embedded)
_table_of_class = lru_cache(maxsize=16)(to_table)


class VariantKeys(Model):
    """These are the keys that only a variant's file has."""

    based_on: ShipLink
    changes: FrozenMap[SlotKey, Slot] = Field(default_factory=FrozenMap)
    feature_changes: FrozenMap[Id, bool] = Field(default_factory=FrozenMap)
    class_copy: DesignCopy | None = None
    house_rules_copy: Setting | None = None  # its class's, with those that only the variant uses


def _with_changed_slots(ship: Design, changes: Mapping[Address, Slot]) -> Design:
    for address in changes:
        if address.stage >= len(ship.stages()):
            raise RefusedError(f"changes {address.key}: the ship has no stage {address.stage + 1}")
    ship = with_whole_slots(ship, {at: slot for at, slot in changes.items() if at.part is None})
    for address, slot in changes.items():
        if address.part is not None:
            ship = with_slot(ship, address, slot)
    return ship


def variant_from(
    keys: VariantKeys, given: Keys, ship_class: Design, resolved: Callable[[Design], Design]
) -> Design:
    """Write a variant out in full from its class and its file, whose other keys are `given`.

    `resolved` turns the names that the file uses into ids.
    """
    own_keys = frozenset(given).intersection([*PLAIN_KEYS, HOUSE_RULES, UPPER_STAGE])
    rules = keys.house_rules_copy or ship_class.house_rules
    if SETTING in given:
        rules = None
    ship = ship_class.with_keys({**NOT_INHERITED, HOUSE_RULES: rules, **given})
    own_decks: frozenset[str] = frozenset()
    if DECKS in given:
        own_decks = (WHOLE_PLAN_KEYS & ship.decks.model_fields_set).union(ship.decks.rooms)
        ship = ship.edit(decks=ship_class.decks.taking(own_decks, ship.decks))
    changes = {Address.read(key): slot for key, slot in keys.changes.items()}
    ship = resolved(_with_changed_slots(ship, changes))
    switched = {ship.catalog.find("feature", key): on for key, on in keys.feature_changes.items()}
    own_features = {*switched, *(ship.features if FEATURES in given else ())}
    if switched:
        features = (*ship.features, *switched)
        ship = ship.edit(features=[each for each in features if switched.get(each, True)])
    own_slots = {address.whole for address in changes}
    own_slots.update(address for address in addresses() if address.section in given)
    own = Differences(frozenset(own_slots), own_keys, frozenset(own_features), own_decks)
    return tied(ship, keys.based_on, ship_class, own)


def trimmed(design: Design) -> Design:
    """Return a ship with only the house rules that it uses, and a plain copy of each class."""
    if design.upper_stage and design.upper_stage.links:
        design = design.edit(upper_stage=trimmed(design.upper_stage))
    tie = design.based_on
    if tie is None:
        return with_own_rules_only(design)
    rules = design.house_rules and rules_for_both(design, tie.design, design.house_rules)
    return design.edit(based_on=tie.edit(design=_copy_of_class(tie.design)), house_rules=rules)


def _decks_table(decks: DeckChoices, own: frozenset[str]) -> dict[str, object]:
    """Write a variant's own choices. One that gives up its class's is written blank."""
    table = {key: to_plain(decks.__dict__[key]) for key in sorted(own & WHOLE_PLAN_KEYS)}
    if "direction" in table:
        table["direction"] = decks.direction or ""
    if rooms := sorted(own - WHOLE_PLAN_KEYS):
        table["rooms"] = {key: to_plain(decks.details_of(key)) for key in rooms}
    return table


def _variant_table(variant: Design) -> dict[str, object]:
    tie = variant.based_on
    assert tie
    own = differences(variant)
    table: dict[str, object] = {"format": variant.format}
    for key in PLAIN_KEYS:
        if key in own.keys:
            table[key] = to_plain(variant.__dict__[key])
    table["based_on"] = tie.link.file
    if variant.picture:
        table["picture"] = variant.picture
    if slots := own.listed_slots:
        table["changes"] = {address.key: to_plain(variant.slot(address)) for address in slots}
    if own.features:
        added = {each: True for each in variant.features if each in own.features}
        table["feature_changes"] = added | dict.fromkeys(sorted(own.features - added.keys()), False)
    if own.decks:
        table[DECKS] = _decks_table(variant.decks, own.decks)
    if variant.damage.is_any:
        table["damage"] = to_plain(variant.damage)
    if UPPER_STAGE in own.keys:
        table[UPPER_STAGE] = ship_table(variant.upper_stage) if variant.upper_stage else ""
    if variant.house_rules and own.keys & {SETTING, HOUSE_RULES}:
        table[HOUSE_RULES] = to_plain(variant.house_rules)
    elif variant.house_rules and variant.house_rules != tie.design.house_rules:
        table["house_rules_copy"] = to_plain(variant.house_rules)
    return table | {"class_copy": _table_of_class(tie.design)}


def ship_table(design: Design) -> dict[str, object]:
    """Return the table that a ship's file holds."""
    if design.based_on:
        return _variant_table(design)
    table = to_table(design)
    if design.upper_stage:
        table[UPPER_STAGE] = ship_table(design.upper_stage)
    return table
