"""This module lists the house rules of a game setting as a handout for the players."""

from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.ships.add_and_list_house_rules import changes_of
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.setting import Setting


def _rules(setting: Setting) -> Block:
    rows = [(change.sentence, change.book) for change in changes_of(setting)]
    if not rows:
        return Paragraph("Nothing changes.")
    return TableBlock(["House rule", "In the book"], rows, "ll")


def handout(setting: Setting) -> Report:
    blocks: list[Block] = []
    if setting.description:
        blocks.append(Paragraph(setting.description))
    blocks.append(_rules(setting))
    if base := built_in_settings().get(setting.based_on):
        blocks += [Heading(f"From {base.name}"), _rules(base)]
    return Report(setting.name, "House rules for GURPS Spaceships.", blocks)
