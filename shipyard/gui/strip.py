"""The strip of a campaign's date, purse and vessel, on its page and on the players' screen."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.drawing.gauge import paint_gauge_bar
from shipyard.drawing.style import draw_icon, draw_text, resized
from shipyard.gui import theme
from shipyard.gui.widgets import tip
from shipyard.reports.gauges import Gauge
from shipyard.reports.strip import Strip

ICON, GAP = 1.45, 1.1  # in lines of text


class _Cell(NamedTuple):
    """A figure, with a smaller line or a fuel gauge under it."""

    icon: str
    figure: str
    under: str = ""
    is_bad: bool = False
    gauge: Gauge | None = None


def _cells(strip: Strip) -> list[_Cell]:
    cells = [
        _Cell("calendar", strip.date, strip.where),
        _Cell("coins", strip.purse, strip.payment, strip.is_in_debt),
        *(_Cell("fuel", g.reading, gauge=g) for g in strip.gauges if g.share is not None),
        _Cell("wrench", strip.hull, strip.harm or "No system is out", strip.is_damaged),
        _Cell("package", strip.hold, "in the hold"),
        _Cell("briefcase", strip.deadline, strip.due, strip.is_overdue),
    ]
    return [cell for cell in cells if cell.figure]


class StripView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.strip = Strip()
        self.setAccessibleName("The date, the purse and the vessel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def text(self) -> str:
        return ". ".join(", ".join(filter(None, cell[1:3])) for cell in _cells(self.strip))

    def show_strip(self, strip: Strip) -> None:
        self.strip = strip
        self.setAccessibleDescription(self.text)
        self.setToolTip(tip(self.text.replace(". ", "\n")))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * 2.3))

    def _fonts(self) -> tuple[QFont, QFont]:
        return resized(self.font(), 1.15, bold=True), resized(self.font(), 0.92)

    def _widths(self, cells: list[_Cell]) -> list[float]:
        """Where there is too little room, the widest give way first."""
        line, (large, small) = self.fontMetrics().height(), map(QFontMetricsF, self._fonts())
        wanted = [
            max(large.horizontalAdvance(c.figure), small.horizontalAdvance(c.under), line * 3.5)
            + line * (ICON + GAP)
            for c in cells
        ]
        most = max(wanted, default=0.0)
        while most > line and sum(min(each, most) for each in wanted) > self.width():
            most -= line / 2
        return [min(each, most) for each in wanted]

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, left = _cells(self.strip), 0.0
        with QPainter(self) as painter:
            for cell, width in zip(cells, self._widths(cells), strict=True):
                self._paint(painter, cell, QRectF(left, 0, width, self.height()))
                left += width

    def _paint(self, painter: QPainter, cell: _Cell, box: QRectF) -> None:
        colors, line, (large, small) = theme.colors(), self.fontMetrics().height(), self._fonts()
        ink = colors.warning if cell.is_bad else colors.text
        icon = QRectF(box.left(), box.center().y() - line * 0.55, line * 1.1, line * 1.1)
        name = "triangle-alert" if cell.is_bad else cell.icon
        draw_icon(painter, name, ink if cell.is_bad else colors.muted, icon)
        words = box.adjusted(line * ICON, 0, -line * GAP + 3, 0)
        top, under = (
            words.adjusted(0, 0, 0, -box.height() * 0.45),
            words.adjusted(0, box.height() * 0.55, 0, 0),
        )
        painter.setFont(large)
        draw_text(painter, top, cell.figure, ink)
        painter.setFont(small)
        if cell.gauge and cell.gauge.share is not None:
            bar = under.adjusted(0, line * 0.2, 0, -line * 0.25)
            paint_gauge_bar(painter, bar, cell.gauge.share, cell.gauge.parts, colors, False)
        else:
            draw_text(painter, under, cell.under, QColor(colors.muted))
