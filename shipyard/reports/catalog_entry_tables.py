"""This module sets out all the figures of one catalog entry, and a sample ship that has it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from shipyard.reports.report_model import Block, Paragraph, TableBlock
from shipyard.reports.stat_line import stat_line
from shipyard.ships.add_and_list_house_rules import value_text
from shipyard.ships.catalog import Catalog, catalog_of
from shipyard.ships.catalog_items import CatalogItem, System, Technology, WeaponType, at_tl
from shipyard.ships.catalog_lookup_tables import FIRST_LISTED_TL, BySM, ByTL
from shipyard.ships.enums import SettingLimit, WeaponKind
from shipyard.ships.figure_names import FLAG_NAMES, figure_label
from shipyard.ships.house_rule_edits import (
    as_in_the_book,
    book_only,
    entries_of,
    figures_of,
    has_figure,
    uncorrected,
)
from shipyard.ships.installed_system import total
from shipyard.ships.sample_ship import largest_battery, mounted, sample_ship
from shipyard.ships.setting import Setting
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import DASH, number, signed

MOST_COLUMNS = 4  # besides the size or TL
SAID_ELSEWHERE = ("purpose", "tl", "superscience")
# A weapon's table shows what comes of these.
IN_WEAPON_TABLE = ("damage_row", "damage_mult", "range_row", "damage_type", "s_acc_adds_tl")


def first_tl(entry: CatalogItem) -> int:
    """Return the earliest TL at which an entry has figures in the tables."""
    tl = entry.tl if isinstance(entry, Technology) else 0
    return min(max(tl, FIRST_LISTED_TL), ByTL.KEYS[-1])


def _facts(catalog: Catalog, entry: CatalogItem) -> str:
    facts = []
    if isinstance(entry, Technology) and entry.tl:
        facts.append(f"TL{entry.tl}{'^' * entry.superscience}")
    elif isinstance(entry, Technology) and entry.superscience:
        facts.append("Superscience")
    for key in figures_of(entry):
        value = entry.__dict__[key]
        is_tabled = isinstance(value, BySM | ByTL)
        if isinstance(entry, WeaponType) and key in IN_WEAPON_TABLE:
            is_tabled = True
        if is_tabled or key in SAID_ELSEWHERE or not has_figure(entry, key):
            continue
        if key not in FLAG_NAMES:
            facts.append(f"{figure_label(key, entry)}: {value_text(catalog, key, value)}")
        elif value:
            facts.append(FLAG_NAMES[key])
    return " ".join(f"{fact.removesuffix('.')}." for fact in facts)


def _tables(first: str, marks: Sequence[str], columns: dict[str, list[str]]) -> Iterator[Block]:
    """Yield columns of figures as tables that are narrow enough for a page."""
    labels = list(columns)
    for start in range(0, len(labels), MOST_COLUMNS):
        head = labels[start : start + MOST_COLUMNS]
        rows = list(zip(marks, *(columns[label] for label in head), strict=True))
        yield TableBlock([first, *head], rows, "c" * (len(head) + 1))


def _rows_by_size(catalog: Catalog, entry: CatalogItem, hulls: Sequence[int]) -> Iterator[Block]:
    rows = {key: row for key, row in entry if isinstance(row, BySM) and any(row.values())}
    sizes = [sm for sm in hulls if any(sm in row for row in rows.values())]
    if isinstance(entry, System):
        sizes = [sm for sm in hulls if sm in entry.cost]
    columns = {
        figure_label(key, entry): [value_text(catalog, key, row.get(sm)) for sm in sizes]
        for key, row in rows.items()
    }
    return _tables("SM", [signed(sm) for sm in sizes], columns)


def _rows_by_tl(catalog: Catalog, entry: CatalogItem, levels: Sequence[int]) -> Iterator[Block]:
    columns = {
        figure_label(key, entry): [value_text(catalog, key, at_tl(row, tl)) for tl in levels]
        for key, row in entry
        if isinstance(row, ByTL) and row
    }
    return _tables("TL", [str(tl) for tl in levels], columns)


def _weapon_table(
    catalog: Catalog, weapon: WeaponType, tl: int, hulls: Sequence[int]
) -> Iterator[Block]:
    battery = largest_battery(catalog)
    if battery is None:
        return
    rows = []
    for sm in hulls:
        if each := mounted(catalog, weapon.id, sm, tl):
            figures = (each.damage, signed(each.s_acc), each.range, number(each.rcl))
            rows.append((signed(sm), each.size_text, *figures))
    size = "Output" if weapon.kind == WeaponKind.BEAM else "Calibre"
    yield TableBlock(["SM", size, "dDamage", "sAcc", "Range", "Rcl"], rows, "cccccc")
    note = f"In a {battery.name} at TL{tl}. A smaller mount uses the row for its {size.lower()}."
    if weapon.kind != WeaponKind.BEAM:
        note += " Multiply the damage by the relative velocity in mps."
    yield Paragraph(note)


def _up_to(ceiling: Fraction | None, steps: Sequence[int]) -> Sequence[int]:
    """Return the sizes or TLs that a ceiling allows, or the first alone if it allows none."""
    return [step for step in steps if ceiling is None or step <= ceiling] or steps[:1]


def entry_blocks(
    setting: Setting, kind: str, entry_id: str, tl: int = 0, stops_at_ceilings: bool = False
) -> list[Block]:
    """Return what an entry is for and all its figures, as ships have them under every rule."""
    catalog = catalog_of(setting)
    entry = entries_of(catalog, kind)[entry_id]
    ceilings = catalog.limits if stops_at_ceilings else {}
    levels = _up_to(ceilings.get(SettingLimit.TL), range(first_tl(entry), ByTL.KEYS.stop))
    hulls = _up_to(ceilings.get(SettingLimit.SM), catalog.sizes)
    blocks: list[Block] = []
    if isinstance(entry, Technology) and entry.purpose:
        blocks.append(Paragraph(entry.purpose))
    if facts := _facts(catalog, entry):
        blocks.append(Paragraph(facts))
    blocks += _rows_by_tl(catalog, entry, levels)
    blocks += _rows_by_size(catalog, entry, hulls)
    if isinstance(entry, WeaponType):
        blocks += _weapon_table(catalog, entry, tl or first_tl(entry), hulls)
    _, *ruled = catalog.history(entry)
    if ruled:
        blocks.append(
            Paragraph(" ".join(f"{rule}." for rule, _ in ruled), "Counted in these figures")
        )
    return blocks


def _sample_cells(stats: Stats, entry: CatalogItem) -> dict[str, str]:
    cells = {cell.label: cell.text for cell in stat_line(stats) if cell.key not in ("tl", "sm")}
    made, needed = stats.power_made.value, stats.power_needed.value
    if made or needed:
        cells["Power"] = f"makes {number(made, 2)}, needs {number(needed, 2)}"
    if isinstance(entry, System) and entry.screen_ddr:
        cells["Screen dDR"] = number(total(stats.parts, lambda part: part.screen_ddr).value)
    for weapon in stats.weapons[:1]:
        cells["Weapon"] = f"{weapon.damage}, sAcc {signed(weapon.s_acc)}"
    return cells


def sample_lines(setting: Setting, kind: str, entry_id: str, sm: int, tl: int) -> TableBlock:
    """Return a sample ship's stat line by the book, and under all the GM's house rules.

    A new entry is compared with its original instead, both under the house rules.
    """
    entry = entries_of(catalog_of(setting), kind)[entry_id]
    design = sample_ship(setting, entry, sm, tl)
    if entry.copy_of:
        names = (uncorrected(setting, kind, entry_id).name, entry.name)
        usual = catalog_of(as_in_the_book(setting, kind, entry_id))
    else:
        names = ("In the book", "Yours")
        usual = catalog_of(book_only(setting))
    before = _sample_cells(evaluate(design, usual), entry) if sm in usual.sizes else {}
    after = _sample_cells(evaluate(design), entry)
    head = list(before | after)
    rows = [
        [name, *(cells.get(label, DASH) for label in head)]
        for name, cells in zip(names, (before, after), strict=True)
    ]
    return TableBlock([f"A TL{tl}, SM+{sm} ship", *head], rows, "l" + "c" * len(head))
