"""This module edits the house rules that change, copy or ban items in the ship catalog.

Each function that makes an edit returns a new set of house rules.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count

from shipyard.base_model import FrozenMap
from shipyard.ships.catalog import Catalog, basis_of, catalog_of
from shipyard.ships.catalog_items import CatalogItem
from shipyard.ships.catalog_lookup_tables import GAP, CatalogRow
from shipyard.ships.setting import KINDS, Correction, Setting
from shipyard.units import dollars, exact, plain

NOT_FIGURES = (
    "id",
    "name",
    "copy_of",
    "confidence",
    "weaker",
    "group",
    "setting_only",
    "volume",
    "is_one_off",
)


def entries_of(catalog: Catalog, kind: str) -> Mapping[str, CatalogItem]:
    """Return a catalog's items of one kind, such as ship systems or weapons, by id.

    The kinds "hull" (values by hull size) and "tables" (shared values) each have a single item.
    """
    if kind in KINDS:
        return catalog.entries(kind)
    if kind == catalog.hull.id:
        return {kind: catalog.hull}
    return {kind: catalog.tables}


def figures_of(entry: CatalogItem) -> list[str]:
    """List the names of a catalog item's values that a house rule can change.

    Its cost comes first, then the values that it has, then those that it could be given.
    """
    keys = [
        key
        for key, value in entry.__dict__.items()
        if key not in NOT_FIGURES and not isinstance(value, tuple)
    ]
    return sorted(keys, key=lambda key: (not entry.__dict__[key], key != "cost"))


def correction_of(setting: Setting, kind: str, entry_id: str) -> Correction:
    if kind in KINDS:
        return setting.corrections(kind).get(entry_id, FrozenMap())
    return {"hull": setting.hull, "tables": setting.tables}[kind]


def uncorrected(setting: Setting, kind: str, entry_id: str) -> CatalogItem:
    """Return a catalog item as it is before a set of house rules changes it.

    For an item that the house rules added as a copy, return the original.
    """
    source = entries_of(catalog_of(setting), kind)[entry_id].copy_of
    return entries_of(basis_of(setting), kind)[source or entry_id]


def _with_correction(
    setting: Setting, kind: str, entry_id: str, correction: Mapping[str, object]
) -> Setting:
    table = FrozenMap(correction)
    if kind not in KINDS:
        return setting.with_keys({kind: table})
    return setting.with_keys({kind: setting.corrections(kind).put(entry_id, table or None)})


def with_figure(
    setting: Setting, kind: str, entry_id: str, key: str, cell: str, typed: object
) -> Setting:
    """Return a set of house rules that changes one value of a catalog item to what the GM typed.

    `cell` picks the hull size or tech level, for a value that varies by one. A `typed` of None
    restores the book's value.
    """
    usual = getattr(uncorrected(setting, kind, entry_id), key)
    value = typed
    if typed is not None and typed != GAP and not isinstance(usual, str | bool):
        read = dollars if "cost" in key else exact
        value = plain(read(typed))
    if isinstance(usual, Fraction):
        usual = plain(usual)
    if isinstance(usual, CatalogRow):
        before_repricing = catalog_of(setting.edit(cost_times={}))
        row: CatalogRow = getattr(entries_of(before_repricing, kind)[entry_id], key)
        if value is None:
            value = usual.get(int(cell), GAP)
        value = row.corrected({cell: value}).changes_from(usual) or None
    elif value == usual:
        value = None
    correction = correction_of(setting, kind, entry_id).put(key, value)
    return _with_correction(setting, kind, entry_id, correction)


def with_copy(setting: Setting, kind: str, entry_id: str) -> tuple[Setting, str]:
    """Add a copy of a catalog item to a set of house rules, for the GM to alter.

    Return the new house rules and the copy's id.
    """
    entries = entries_of(catalog_of(setting), kind)
    source = entries[entry_id].copy_of or entry_id
    number = next(n for n in count(2) if f"{source}_{n}" not in entries)
    name = f"{uncorrected(setting, kind, entry_id).name} Mk {number}"
    correction = {**correction_of(setting, kind, entry_id), "copy_of": source, "name": name}
    new_id = f"{source}_{number}"
    return _with_correction(setting, kind, new_id, correction), new_id


def with_ban(entry_id: str, setting: Setting, banned: bool) -> Setting:
    ids = [each for each in setting.banned if each != entry_id]
    if banned:
        ids.append(entry_id)
    return setting.edit(banned=ids)


def without_item_rules(setting: Setting, kind: str, entry_id: str) -> Setting:
    """Return a set of house rules without its changes to one catalog item, or any ban on the item.

    If the house rules added the item, it is also dropped from their allow-lists and cost
    multipliers.
    """
    if "copy_of" in correction_of(setting, kind, entry_id):
        only = {
            group: tuple(i for i in ids if i != entry_id) for group, ids in setting.only.items()
        }
        setting = setting.edit(only=only, cost_times=setting.cost_times.put(entry_id, None))
    return _with_correction(with_ban(entry_id, setting, False), kind, entry_id, {})


def without_figure(setting: Setting, kind: str, entry_id: str, key: str) -> Setting:
    correction = correction_of(setting, kind, entry_id).put(key, None)
    return _with_correction(setting, kind, entry_id, correction)
