"""This module explains the symbols on the decks in view, and gives their scale."""

import math

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from shipyard.decks.plan import Deck
from shipyard.drawing.decks.legend import (
    SCALE_BAR_HEIGHT,
    legend_entries,
    legend_height,
    paint_legend,
    paint_scale_bar,
)
from shipyard.gui import theme
from shipyard.gui.decks.zoomable_decks import ZoomableDecks

SCALE_WIDTH = 110  # pixels


class LegendStrip(QWidget):
    """This strip has a plan's symbols, and a scale bar while all that is in view has one scale."""

    def __init__(self, view: ZoomableDecks) -> None:
        super().__init__()
        self.view = view
        self._decks: tuple[Deck, ...] = ()
        self.setAccessibleName("Legend")
        view.zoomed.connect(lambda: self.update(self._scale_box))

    @property
    def scale(self) -> float | None:
        """This is the pixels to the yard of the decks in view, unless they differ."""
        scales = {each.scale for each in self.view.placed}
        return scales.pop() if len(scales) == 1 else None

    @property
    def _scale_box(self) -> QRect:
        return QRect(self.width() - SCALE_WIDTH - 1, 0, SCALE_WIDTH + 1, self.height())

    def explain(self, decks: tuple[Deck, ...]) -> None:
        self._decks = decks
        self.setAccessibleDescription(", ".join(legend_entries(decks)))
        self._fit()
        self.update()

    def _fit(self) -> None:
        height = legend_height(self._decks, self.width() - SCALE_WIDTH)
        self.setFixedHeight(math.ceil(max(height, SCALE_BAR_HEIGHT)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            if not self._scale_box.contains(event.rect()):  # a pan need not search the decks again
                paint_legend(painter, self._decks, colors, self.width() - SCALE_WIDTH)
            if self.scale:
                painter.translate(self.width() - SCALE_WIDTH, 0)
                paint_scale_bar(painter, colors, self.scale, SCALE_WIDTH - 2)
