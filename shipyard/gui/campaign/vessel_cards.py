"""This module shows each of a campaign's vessels as a card that says how it stands."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from shipyard.drawing.fuel_gauge import paint_gauge_bar
from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import RIGHT, draw_icon, draw_text, mixed, resized
from shipyard.gui import theme
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.widgets import tip
from shipyard.reports.fuel_gauges import Gauge
from shipyard.reports.vessel_summary import VesselSummary, summary_of

Index = QModelIndex | QPersistentModelIndex
CARD_LINES = 9.9
ROW_LINES = 1.25


def _facts(summary: VesselSummary) -> list[tuple[str, str, bool]]:
    """Return the rows of a vessel's card for its damage, cargo, next voyage and changed design.

    Each is an icon's name, a text, and whether it is bad news.
    """
    facts = [
        ("wrench", summary.condition or "No damage", bool(summary.condition)),
        ("package", summary.cargo, summary.is_overloaded),
        ("route", summary.next, summary.is_in_trouble),
    ]
    if summary.differs_from_design:
        facts.append(("info", "Its design has changed", False))
    elif summary.lacks_craft:
        facts.append(("info", "Some of its craft are missing", False))
    return facts


class _Cards(QStyledItemDelegate):
    def __init__(self, view: "VesselCards") -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        lines = CARD_LINES
        if index.row() < len(self.view.summaries):
            summary = self.view.summaries[index.row()]
            has_notice = summary.differs_from_design or summary.lacks_craft
            lines += (len(summary.gauges) - 1 + has_notice) * ROW_LINES
        return QSize(0, round(option.fontMetrics.height() * lines))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        summary = self.view.summaries[index.row()]
        colors = theme.colors()
        line = option.fontMetrics.height()
        box = QRectF(option.rect).adjusted(1, 1, -1, -5)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_selected:
            painter.setBrush(mixed(colors.base, colors.accent, 0.06))
            painter.setPen(QPen(QColor(colors.accent), 2))
        else:
            painter.setBrush(QColor(colors.base))
            painter.setPen(QPen(QColor(colors.line), 1))
        painter.drawRoundedRect(box, 7, 7)
        box.adjust(line * 0.6, line * 0.4, -line * 0.6, 0)
        words = QRectF(box.left(), box.top(), box.width(), line * 1.4)
        if summary.ship:
            picture = QRectF(box.right() - line * 7.5, box.top(), line * 7.5, line * 3.6)
            paint_portrait(painter, picture, summary.ship, colors)
            words.setRight(picture.left() - 4)
        painter.setFont(resized(option.font, 1.25, bold=True))
        draw_text(painter, words, summary.name, colors.text)
        painter.setFont(option.font)
        draw_text(painter, words.translated(0, line * 1.25), summary.where, colors.text)
        is_partys = self.view.editor.campaign.vessel[index.row()].is_partys
        date = summary.date if is_partys else f"Yours · {summary.date}"
        draw_text(painter, words.translated(0, line * 2.35), date, colors.muted)
        row = QRectF(box.left(), box.top() + line * 3.9, box.width(), line * ROW_LINES)
        for gauge in summary.gauges:
            self._fuel(painter, row, gauge, line, is_named=len(summary.gauges) > 1)
            row.translate(0, row.height())
        for icon, text, is_bad in _facts(summary):
            self._icon(painter, "triangle-alert" if is_bad else icon, row, is_bad)
            color = colors.warning if is_bad else colors.text
            draw_text(painter, row.adjusted(line * 1.4, 0, 0, 0), text, color)
            row.translate(0, row.height())
        painter.restore()

    def _icon(self, painter: QPainter, name: str, row: QRectF, is_bad: bool = False) -> None:
        colors = theme.colors()
        size = row.height() * 0.72
        box = QRectF(row.left(), row.center().y() - size / 2, size, size)
        draw_icon(painter, name, colors.warning if is_bad else colors.muted, box)

    def _fuel(
        self, painter: QPainter, row: QRectF, gauge: Gauge, line: int, is_named: bool
    ) -> None:
        colors = theme.colors()
        rest = row.adjusted(line * 1.4, 0, 0, 0)
        self._icon(painter, "fuel", row)
        if is_named:
            draw_text(painter, rest, gauge.name, colors.muted)
            rest.adjust(line * 4.2, 0, 0, 0)
        if gauge.share is None:
            draw_text(painter, rest, gauge.reading.capitalize(), colors.muted)
            return
        scale = gauge.scale.removesuffix(" of delta-V") if gauge.scale.startswith("of ") else ""
        text = f"{gauge.reading} {scale}".strip()
        width = min(rest.width() * 0.7, painter.fontMetrics().horizontalAdvance(text) + line / 2)
        paint_gauge_bar(
            painter,
            rest.adjusted(0, line * 0.32, -width, -line * 0.32),
            gauge.share,
            gauge.parts,
            colors,
            False,
        )
        draw_text(painter, rest.adjusted(rest.width() - width, 0, 0, 0), text, colors.text, RIGHT)


class VesselCards(QListWidget):
    """This list has a card for each vessel, and a click on one selects that vessel."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.editor = editor
        self.summaries: list[VesselSummary] = []
        self.setAccessibleName("Vessels")
        self.setItemDelegate(_Cards(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(editor.select)

    def refresh(self) -> None:
        editor = self.editor
        self.summaries = [summary_of(editor.state, n) for n in range(len(editor.campaign.vessel))]
        with QSignalBlocker(self):
            if self.count() != len(self.summaries):
                self.clear()
                self.addItems([""] * len(self.summaries))
            for number, each in enumerate(self.summaries):
                fuel = " and ".join(gauge.reading for gauge in each.gauges)
                said = [each.name, each.where, each.date, f"Fuel: {fuel}"]
                said += [text for _, text, _ in _facts(each)]
                self.item(number).setText(". ".join(said))
                self.item(number).setToolTip(tip("\n".join(said)))
            self.setCurrentRow(editor.vessel or 0)
        self.scheduleDelayedItemsLayout()  # a card with two tanks is taller
        self.viewport().update()
