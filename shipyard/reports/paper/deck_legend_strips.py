"""This module sets a deck plan's legend and its scale bar for a printed page."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from shipyard.decks.plan import Deck
from shipyard.drawing.decks.legend import (
    SCALE_BAR_HEIGHT,
    legend_height,
    paint_legend,
    paint_scale_bar,
)
from shipyard.drawing.style import PAPER
from shipyard.reports.paper.page_layout import PageStrip, drawn

SCALE_BAR_WIDTH = 110


def legend_strip(decks: Sequence[Deck], width: float) -> PageStrip:
    """Return the legend of the symbols that some decks use."""

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.translate(box.topLeft())
        paint_legend(painter, decks, PAPER, width)

    return drawn(width, legend_height(decks, width), paint)


def scale_bar_strip(pixels_per_yard: float) -> PageStrip:
    """Return a bar that shows how long some yards are at this scale."""

    def paint(painter: QPainter, box: QRectF) -> None:
        painter.translate(box.topLeft())
        paint_scale_bar(painter, PAPER, pixels_per_yard, SCALE_BAR_WIDTH)

    return drawn(SCALE_BAR_WIDTH, SCALE_BAR_HEIGHT, paint)
