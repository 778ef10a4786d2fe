"""This module draws the status strip with a campaign's date, money and vessel.

It appears on the campaign's page and on the players' screen.
"""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.drawing.fuel_gauge import paint_gauge_bar
from shipyard.drawing.style import draw_icon, draw_text, resized
from shipyard.gui import theme
from shipyard.gui.widgets import tip
from shipyard.reports.campaign_status_bar import CampaignStatus
from shipyard.reports.fuel_gauges import Gauge

# In lines of text.
ICON_WIDTH = 1.45
GAP = 1.1


class _Cell(NamedTuple):
    """This is one item of a campaign's status bar: an icon and a value, over a note or a gauge."""

    icon: str
    figure: str
    under: str = ""
    is_bad: bool = False
    gauge: Gauge | None = None


def _cells(strip: CampaignStatus) -> list[_Cell]:
    gauges = [gauge for gauge in strip.gauges if gauge.share is not None]
    cells = [
        _Cell("calendar", strip.date, strip.where),
        _Cell("coins", strip.purse, strip.payment, strip.is_in_debt),
        *(_Cell("fuel", gauge.reading, gauge=gauge) for gauge in gauges),
        _Cell("wrench", strip.hull, strip.harm or "No system is out", strip.is_damaged),
        _Cell("package", strip.hold, strip.overload or "in the hold", bool(strip.overload)),
        _Cell("briefcase", strip.deadline, strip.due, strip.is_overdue),
    ]
    return [cell for cell in cells if cell.figure]


class CampaignStatusStrip(QWidget):
    """This widget shows a campaign's date, money, fuel, damage, cargo and deadline in a row."""

    def __init__(self) -> None:
        super().__init__()
        self.strip = CampaignStatus()
        self.setAccessibleName("The date, the purse and the vessel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def text(self) -> str:
        """This is the campaign's status bar as plain text, for its tooltip and screen readers."""
        cells = _cells(self.strip)
        return ". ".join(", ".join(filter(None, (cell.figure, cell.under))) for cell in cells)

    def show_strip(self, strip: CampaignStatus) -> None:
        self.strip = strip
        self.setAccessibleDescription(self.text)
        self.setToolTip(tip(self.text.replace(". ", "\n")))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * 2.3))

    def _large_font(self) -> QFont:
        return resized(self.font(), 1.15, bold=True)

    def _small_font(self) -> QFont:
        return resized(self.font(), 0.92)

    def _widths(self, cells: list[_Cell]) -> list[float]:
        """Return the width of each item in the campaign's status bar.

        Where there is too little room, the widest are narrowed first.
        """
        line = self.fontMetrics().height()
        large = QFontMetricsF(self._large_font())
        small = QFontMetricsF(self._small_font())
        wanted = []
        for cell in cells:
            words = max(large.horizontalAdvance(cell.figure), small.horizontalAdvance(cell.under))
            wanted.append(max(words, line * 3.5) + line * (ICON_WIDTH + GAP))
        most = max(wanted, default=0.0)
        while most > line and sum(min(width, most) for width in wanted) > self.width():
            most -= line / 2
        return [min(width, most) for width in wanted]

    def paintEvent(self, event: QPaintEvent) -> None:
        cells = _cells(self.strip)
        left = 0.0
        with QPainter(self) as painter:
            for cell, width in zip(cells, self._widths(cells), strict=True):
                self._paint(painter, cell, QRectF(left, 0, width, self.height()))
                left += width

    def _paint(self, painter: QPainter, cell: _Cell, box: QRectF) -> None:
        colors = theme.colors()
        line = self.fontMetrics().height()
        icon = QRectF(box.left(), box.center().y() - line * 0.55, line * 1.1, line * 1.1)
        if cell.is_bad:
            ink = colors.warning
            draw_icon(painter, "triangle-alert", ink, icon)
        else:
            ink = colors.text
            draw_icon(painter, cell.icon, colors.muted, icon)
        words = box.adjusted(line * ICON_WIDTH, 0, -line * GAP + 3, 0)
        top = words.adjusted(0, 0, 0, -box.height() * 0.45)
        under = words.adjusted(0, box.height() * 0.55, 0, 0)
        painter.setFont(self._large_font())
        draw_text(painter, top, cell.figure, ink)
        painter.setFont(self._small_font())
        if cell.gauge and cell.gauge.share is not None:
            bar = under.adjusted(0, line * 0.2, 0, -line * 0.25)
            paint_gauge_bar(painter, bar, cell.gauge.share, cell.gauge.parts, colors, False)
        else:
            draw_text(painter, under, cell.under, QColor(colors.muted))
