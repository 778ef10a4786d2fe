"""This module lists the house rules of a game setting as a handout for the players."""

from collections.abc import Iterator

from shipyard.reports.catalog_entry_tables import entry_blocks
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.ships.add_and_list_house_rules import (
    MOST_CELLS_SPELLED_OUT,
    changed_cells,
    changes_of,
)
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.catalog_lookup_tables import BySM, ByTL
from shipyard.ships.house_rule_edits import changed_entries, correction_of, uncorrected
from shipyard.ships.setting import Setting


def _rules(setting: Setting) -> Block:
    rows = [(change.sentence, change.book) for change in changes_of(setting)]
    if not rows:
        return Paragraph("Nothing changes.")
    return TableBlock(["House rule", "In the book"], rows, "ll")


def _entries(setting: Setting) -> Iterator[Block]:
    """Yield the tables of each new entry, and of any other whose changes are too many to list."""
    for kind, entry in changed_entries(setting):
        usual = uncorrected(setting, kind, entry.id)
        rows = [(row, usual.__dict__[key]) for key, row in entry if isinstance(row, BySM | ByTL)]
        is_retabled = any(len(changed_cells(*pair)) > MOST_CELLS_SPELLED_OUT for pair in rows)
        is_rearmed = kind == "weapon" and "damage_mult" in correction_of(setting, kind, entry.id)
        if entry.copy_of or is_retabled or is_rearmed:
            yield Heading(entry.name)
            yield from entry_blocks(setting, kind, entry.id, stops_at_ceilings=True)


def handout(setting: Setting) -> Report:
    blocks: list[Block] = []
    if setting.description:
        blocks.append(Paragraph(setting.description))
    blocks.append(_rules(setting))
    if base := built_in_settings().get(setting.based_on):
        blocks += [Heading(f"From {base.name}"), _rules(base)]
    blocks += _entries(setting)
    return Report(setting.name, "House rules for GURPS Spaceships.", blocks)
