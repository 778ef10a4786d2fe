"""This module lays out a report's headings, paragraphs and tables on printed pages."""

from collections.abc import Sequence

from PySide6.QtCore import QSizeF

from shipyard.pausable_work import Work
from shipyard.reports.paper.page_layout import PageStrip, gap, paginated
from shipyard.reports.paper.tables import PrintedTable
from shipyard.reports.paper.typesetting import TextStyle, heading, lines, title
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock

TEXT = TextStyle(11)


def block_strips(blocks: Sequence[Block], width: float) -> list[PageStrip]:
    strips = []
    for block in blocks:
        if isinstance(block, Heading):
            strips += heading(block.text, width)
        elif isinstance(block, Paragraph):
            lead = f"{block.lead}:" if block.lead else ""
            strips += [*lines(block.text, width, TEXT, lead=lead), gap(5)]
        elif isinstance(block, TableBlock):
            strips += [*PrintedTable(block, width, TEXT).strips(), gap(9)]
    return strips


def report_pages(report: Report, size: QSizeF) -> Work[list[list[PageStrip]]]:
    strips = [*title(report.title, report.subtitle, size.width()), gap(8)]
    for block in report.blocks:
        strips += block_strips([block], size.width())
        yield
    return paginated(strips, size.height())
