"""This module prints a report's headings, paragraphs and tables."""

from collections.abc import Generator, Sequence

from PySide6.QtCore import QSizeF

from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.reports.paper.lettering import Style, heading, lines, title
from shipyard.reports.paper.strips import Strip, gap, paginated
from shipyard.reports.paper.tables import Table

TEXT = Style(11)


def block_strips(blocks: Sequence[Block], width: float) -> list[Strip]:
    strips = []
    for block in blocks:
        if isinstance(block, Heading):
            strips += heading(block.text, width)
        elif isinstance(block, Paragraph):
            lead = f"{block.lead}:" if block.lead else ""
            strips += [*lines(block.text, width, TEXT, lead=lead), gap(5)]
        elif isinstance(block, Grid):
            strips += [*Table(block, width, TEXT).strips(), gap(9)]
    return strips


def report_pages(report: Report, size: QSizeF) -> Generator[None, None, list[list[Strip]]]:
    strips = [*title(report.title, report.subtitle, size.width()), gap(8)]
    for block in report.blocks:
        strips += block_strips([block], size.width())
        yield
    return paginated(strips, size.height())
