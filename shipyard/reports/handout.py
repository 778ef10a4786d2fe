"""A setting's house rules, as a handout for the players."""

from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.sentences import changes_of
from shipyard.ships.setting import Setting


def _rules(setting: Setting) -> Block:
    rows = [(change.sentence, change.book) for change in changes_of(setting)]
    return (
        Grid(["House rule", "In the book"], rows, "ll") if rows else Paragraph("Nothing changes.")
    )


def handout(setting: Setting) -> Report:
    blocks = [*([Paragraph(setting.description)] if setting.description else []), _rules(setting)]
    if under := built_in_settings().get(setting.based_on):
        blocks += [Heading(f"From {under.name}"), _rules(under)]
    return Report(setting.name, "House rules for GURPS Spaceships.", blocks)
