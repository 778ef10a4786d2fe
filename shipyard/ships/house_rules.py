"""Changes to a setting, each giving a new one."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count

from shipyard.model import Table
from shipyard.ships.catalog import Catalog, basis_of, catalog_of
from shipyard.ships.entries import CatalogEntry
from shipyard.ships.rows import GAP, Row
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


def entries_of(catalog: Catalog, kind: str) -> Mapping[str, CatalogEntry]:
    return (
        catalog.entries(kind)
        if kind in KINDS
        else {kind: catalog.hull if kind == catalog.hull.id else catalog.tables}
    )


def figures_of(entry: CatalogEntry) -> list[str]:
    """Its cost first, then the figures that it has, then those that it could be given."""
    keys = [
        key
        for key, value in entry.__dict__.items()
        if key not in NOT_FIGURES and not isinstance(value, tuple)
    ]
    return sorted(keys, key=lambda key: (not entry.__dict__[key], key != "cost"))


def correction_of(setting: Setting, kind: str, entry_id: str) -> Correction:
    if kind in KINDS:
        return setting.corrections(kind).get(entry_id, Table())
    return {"hull": setting.hull, "tables": setting.tables}[kind]


def uncorrected(setting: Setting, kind: str, entry_id: str) -> CatalogEntry:
    source = entries_of(catalog_of(setting), kind)[entry_id].copy_of
    return entries_of(basis_of(setting), kind)[source or entry_id]


def _with_correction(
    setting: Setting, kind: str, entry_id: str, correction: Mapping[str, object]
) -> Setting:
    table = Table(correction)
    return setting.with_keys(
        {kind: setting.corrections(kind).put(entry_id, table or None) if kind in KINDS else table}
    )


def with_figure(
    setting: Setting, kind: str, entry_id: str, key: str, cell: str, typed: object
) -> Setting:
    """`cell` is the SM or TL in a row. Typing nothing goes back to the book."""
    usual = getattr(uncorrected(setting, kind, entry_id), key)
    value = typed
    if typed is not None and typed != GAP and not isinstance(usual, str | bool):
        value = plain(dollars(typed) if "cost" in key else exact(typed))
    if isinstance(usual, Row):
        now: Row = getattr(entries_of(catalog_of(setting.edit(cost_times={})), kind)[entry_id], key)
        value = (
            now.corrected(
                {cell: usual.get(int(cell), GAP) if value is None else value}
            ).changes_from(usual)
            or None
        )
    elif value == (plain(usual) if isinstance(usual, Fraction) else usual):
        value = None
    return _with_correction(
        setting, kind, entry_id, correction_of(setting, kind, entry_id).put(key, value)
    )


def with_copy(setting: Setting, kind: str, entry_id: str) -> tuple[Setting, str]:
    """With the new entry's id."""
    entries = entries_of(catalog_of(setting), kind)
    source = entries[entry_id].copy_of or entry_id
    number = next(n for n in count(2) if f"{source}_{n}" not in entries)
    name = f"{uncorrected(setting, kind, entry_id).name} Mk {number}"
    correction = {**correction_of(setting, kind, entry_id), "copy_of": source, "name": name}
    return _with_correction(setting, kind, f"{source}_{number}", correction), f"{source}_{number}"


def with_ban(entry_id: str, setting: Setting, banned: bool) -> Setting:
    others = [each for each in setting.banned if each != entry_id]
    return setting.edit(banned=[*others, entry_id] if banned else others)


def without(setting: Setting, kind: str, entry_id: str) -> Setting:
    """An entry of the setting's own goes from its other rules too."""
    if "copy_of" in correction_of(setting, kind, entry_id):
        only = {
            group: tuple(i for i in ids if i != entry_id) for group, ids in setting.only.items()
        }
        setting = setting.edit(only=only, cost_times=setting.cost_times.put(entry_id, None))
    return _with_correction(with_ban(entry_id, setting, False), kind, entry_id, {})


def without_figure(setting: Setting, kind: str, entry_id: str, key: str) -> Setting:
    correction = correction_of(setting, kind, entry_id).put(key, None)
    return _with_correction(setting, kind, entry_id, correction)
