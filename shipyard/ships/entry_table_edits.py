"""This module turns a figure that the GM types at one size or TL into an entry's whole table.

Each edit starts from the book's table, so a half-typed number leaves no trace.
"""

import math
from decimal import Context
from fractions import Fraction

from shipyard.errors import RefusedError
from shipyard.ships.catalog import basis_of, corrected_catalog
from shipyard.ships.catalog_items import CatalogItem, WeaponType
from shipyard.ships.catalog_lookup_tables import GAP, ByTL, CatalogRow
from shipyard.ships.damage_dice import typed_dice
from shipyard.ships.enums import WeaponKind
from shipyard.ships.figure_names import COUNTED, SIGNED
from shipyard.ships.house_rule_edits import (
    entries_of,
    typed_number,
    uncorrected,
    with_figure,
    with_stored,
)
from shipyard.ships.sample_ship import mounted
from shipyard.ships.setting import Setting
from shipyard.ships.weapons import Armament
from shipyard.units import ONE, plain

# Levels move up or down together, where amounts keep in proportion.
LEVELS = SIGNED | {"sr", "complexity", "sensor_level", "detection_penalty", "psi_resistance"}
COMPANIONS = {"ddr": "ddr_streamlined", "screen_ddr": "screen_ddr_tl12"}
THREE_DIGITS = Context(prec=3)
MOST_DAMAGE_MULTIPLIER = 10**6


def cell_for(row: CatalogRow, sm: int, tl: int) -> int:
    """Return the cell of a row that a ship of this size and TL uses."""
    if isinstance(row, ByTL):
        return max(tl, min(row, default=ByTL.KEYS.start))
    return sm


def _pattern(setting: Setting, kind: str, usual: CatalogItem, key: str) -> CatalogItem:
    """Return the entry whose row shows how a figure grows: the original, if it has that figure."""
    if usual.__dict__[key] or isinstance(usual.__dict__[key], ByTL):
        return usual
    others = entries_of(basis_of(setting), kind).values()
    return next((entry for entry in others if entry.__dict__[key]), usual)


def _scaled(row: CatalogRow, factor: Fraction, is_whole: bool) -> dict[int, Fraction]:
    if factor == 1:
        return dict(row)
    cells = {}
    for at, cell in row.items():
        value = cell * factor
        value = Fraction(THREE_DIGITS.divide(value.numerator, value.denominator))
        if is_whole and value:
            value = max(ONE, Fraction(math.floor(value + Fraction(1, 2))))
        cells[at] = value
    return cells


def with_table(
    setting: Setting, kind: str, entry_id: str, key: str, cell: int, typed: str | None
) -> Setting:
    """Return a setting in which one cell of a row is as typed, and the others follow it.

    Where the book has nothing in that cell to keep a proportion to, only that cell changes.
    """
    usual = uncorrected(setting, kind, entry_id)
    keys = [key, COMPANIONS[key]] if key in COMPANIONS else [key]
    if typed is None:
        for each in keys:
            setting = with_stored(setting, kind, entry_id, each, None)
        return setting
    if typed == GAP:
        return with_figure(setting, kind, entry_id, key, str(cell), typed)
    value = typed_number(key, typed)
    pattern = _pattern(setting, kind, usual, key)
    row: CatalogRow = pattern.__dict__[key]
    if not row:
        rows = {key: dict.fromkeys(row.KEYS, value)}
    elif key in LEVELS and cell in row:
        rows = {key: {at: old + value - row[cell] for at, old in row.items()}}
    elif row.at(cell):
        stays_whole = all(each.denominator == 1 for each in (value, *row.values()))
        is_whole = key in COUNTED or (stays_whole and not isinstance(row, ByTL))
        rows = {each: _scaled(pattern.__dict__[each], value / row[cell], is_whole) for each in keys}
    else:
        return with_figure(setting, kind, entry_id, key, str(cell), typed)
    rows[key][cell] = value
    for each, cells in rows.items():
        changes = type(row)(cells).changes_from(usual.__dict__[each])
        setting = with_stored(setting, kind, entry_id, each, changes or None)
    return setting


def with_listed_row(
    setting: Setting, kind: str, entry_id: str, key: str, typed: list[str]
) -> Setting:
    """Return a setting with a row by count, such as by number of tanks, typed out as a list."""
    usual: CatalogRow = uncorrected(setting, kind, entry_id).__dict__[key]
    changes = usual.corrected(typed).changes_from(usual) if typed else None
    return with_stored(setting, kind, entry_id, key, changes or None)


def _armament(setting: Setting, weapon_id: str, sm: int, tl: int) -> Armament:
    armament = mounted(corrected_catalog(setting), weapon_id, sm, tl)
    if armament is None:
        raise RefusedError(f"there is no major battery at SM+{sm}; choose another size")
    return armament


def with_damage(setting: Setting, weapon_id: str, sm: int, tl: int, typed: str | None) -> Setting:
    """Return a setting in which a weapon does these dice in a major battery of this size."""
    setting = with_stored(setting, "weapon", weapon_id, "damage_mult", None)
    if typed is None:
        return setting
    wanted = typed_dice(typed)
    armament = _armament(setting, weapon_id, sm, tl)
    if not armament.dice and armament.type.kind == WeaponKind.BEAM:
        first_row = next(iter(corrected_catalog(setting).gunnery.beam_damage))
        setting = with_figure(setting, "weapon", weapon_id, "damage_row", "", first_row)
        armament = _armament(setting, weapon_id, sm, tl)
    if armament.dice in ("", "0"):
        raise RefusedError("it is too small to do damage at this size; choose a larger one")
    factor = wanted.mean / typed_dice(armament.dice).mean
    if factor > MOST_DAMAGE_MULTIPLIER:
        raise RefusedError(f"the limit is {MOST_DAMAGE_MULTIPLIER:,} times the book's damage")
    return with_figure(setting, "weapon", weapon_id, "damage_mult", "", factor)


def with_aim(
    setting: Setting, weapon_id: str, key: str, sm: int, tl: int, typed: str | None
) -> Setting:
    """Return a setting in which a weapon has this sAcc or Rcl at one size, and others follow."""
    setting = with_stored(setting, "weapon", weapon_id, key, None)
    if typed is None:
        return setting
    value, armament = typed_number(key, typed), _armament(setting, weapon_id, sm, tl)
    if key == "s_acc":
        bands = [band + value - armament.s_acc for band in armament.type.s_acc]
    elif value < 1:
        raise RefusedError("should be at least 1")
    else:
        bands = [max(ONE, band + value - armament.rcl) for band in armament.type.rcl]
    if tuple(bands) == armament.type.__dict__[key]:
        return setting
    return with_stored(setting, "weapon", weapon_id, key, [plain(band) for band in bands])


def with_reach(setting: Setting, weapon_id: str, band: str) -> Setting:
    """Return a setting in which a gun or launcher has one range at every calibre.

    An empty `band` restores the book's ranges.
    """
    usual = uncorrected(setting, "weapon", weapon_id).as_a(WeaponType)
    ranges = [band] if band and usual.range != (band,) else None
    return with_stored(setting, "weapon", weapon_id, "range", ranges)


def with_warhead_damage(setting: Setting, warhead_id: str, key: str, typed: str | None) -> Setting:
    if typed is not None:
        typed = str(typed_dice(typed))
    return with_figure(setting, "warhead", warhead_id, key, "", typed)
