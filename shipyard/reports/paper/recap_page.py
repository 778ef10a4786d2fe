"""This module prints the recap of a game session on one page."""

from bisect import bisect_left

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from shipyard.campaign.journal_text import Recap
from shipyard.drawing.maps.route import joined_routes
from shipyard.drawing.style import print_font
from shipyard.reports.paper.page_layout import PageStrip, drawn, gap, height_of, paginated
from shipyard.reports.paper.report_page import block_strips
from shipyard.reports.paper.route_map import paint_route_map
from shipyard.reports.paper.typesetting import title
from shipyard.reports.recap import how_things_stand, log_blocks

SMALLEST_MAP, LARGEST_MAP, MOST_LINES = 190, 400, 120


def recap_pages(recap: Recap, size: QSizeF) -> list[list[PageStrip]]:
    """Lay out the recap of a game session so that it fits on one page.

    The map shrinks to make room for the log, and then the log's earliest entries are left out.
    """
    width = size.width()
    chart = recap.chart
    head = [*title(recap.title, recap.period, width), gap(6)]
    foot = block_strips(how_things_stand(recap), width)
    room = size.height() - height_of(head) - height_of(foot) - 12

    def log(lines: int) -> list[PageStrip]:
        return block_strips(log_blocks(recap, lines), width)

    def is_too_long(lines: int) -> bool:
        return height_of(log(lines)) > room - (SMALLEST_MAP if chart else 0)

    counts = range(min(MOST_LINES, len(recap.lines)) + 1)
    too_many = bisect_left(counts, True, key=is_too_long)
    middle = log(max(0, too_many - 1))

    def paint(painter: QPainter, box: QRectF) -> None:
        assert chart
        painter.setFont(print_font(10))
        paint_route_map(painter, box, chart, joined_routes(recap.plans))

    if chart:
        height = max(SMALLEST_MAP, min(LARGEST_MAP, room - height_of(middle)))
        head += [drawn(width, height, paint), gap(6)]
    return paginated([*head, *middle, *foot], size.height())
