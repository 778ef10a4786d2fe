"""This module has the dialog that compares ships."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import CENTRE, LEFT, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.weapon_matchup import DuelTable
from shipyard.gui.inputs import RoomyRows
from shipyard.gui.widgets import LazyWidget, column, label, tip, widget_with
from shipyard.reports.ship_comparison import (
    MOST_COMPARED,
    OURS,
    ComparisonLine,
    figure_lines,
    firepower_lines,
    parent_first,
    slot_lines,
    weapon_lines,
)
from shipyard.ships.design import Design
from shipyard.ships.system_descriptions import DECADE, DisplayUnits

HEAD_LINES = 7.5
DUEL_WIDTH = 62  # in lines of text


class _Portraits(QHeaderView):
    """This header shows each ship's picture and name, which stay in view as the figures scroll."""

    def __init__(self, designs: Sequence[Design]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.designs = designs
        self.pictures: dict[int, QPixmap] = {}
        self.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * HEAD_LINES))

    def _picture(self, index: int, size: QSize) -> QPixmap:
        ratio = self.devicePixelRatioF()
        if index not in self.pictures or self.pictures[index].size() != size * ratio:
            self.pictures[index] = pixmap = QPixmap(size * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                box = QRectF(QPointF(), size)
                paint_portrait(painter, box, self.designs[index], theme.colors())
        return self.pictures[index]

    def paintSection(self, painter: QPainter, rect: QRect, index: int) -> None:
        colors = theme.colors()
        line = self.fontMetrics().height()
        painter.fillRect(rect, QColor(colors.base))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, QColor(colors.line))
        box = rect.adjusted(8, 6, -8, -line * 2)
        if not box.isEmpty():
            painter.drawPixmap(box.topLeft(), self._picture(index, box.size()))
        painter.setFont(resized(self.font(), 1.1, bold=True))
        name = QRectF(box.x(), box.bottom(), box.width(), line * 2)
        draw_text(painter, name, " ".join(self.designs[index].name.split()), colors.text, CENTRE)


class CompareDialog(Dialog):
    """This dialog sets two to six ships side by side, and marks the best of each figure."""

    def __init__(
        self, parent: QWidget, designs: Sequence[Design], scale: DisplayUnits = DECADE
    ) -> None:
        width = max(DUEL_WIDTH, 14 + 17 * min(MOST_COMPARED, len(designs)))
        super().__init__(parent, "Compare ships", width, 60)
        if len(designs) > MOST_COMPARED:
            self.message.setText(f"Only the first {MOST_COMPARED} ships are shown.")
        designs = parent_first(designs[:MOST_COMPARED])
        colors = theme.colors()
        self.table = table = QTableWidget(0, len(designs))
        table.setAccessibleName("Comparison")
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        table.setItemDelegate(RoomyRows(table))
        table.setTabKeyNavigation(False)
        table.setCornerButtonEnabled(False)
        table.setStyleSheet(
            f"QTableCornerButton::section {{ background: {colors.base}; border: 0 }}"
        )
        table.setHorizontalHeader(_Portraits(designs))
        table.setHorizontalHeaderLabels([design.name for design in designs])
        table.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 4)
        refit = QTimer(self, singleShot=True)  # once, when every column has its new width
        refit.timeout.connect(table.resizeRowsToContents)
        table.horizontalHeader().sectionResized.connect(lambda: refit.start(0))
        firepower = [*firepower_lines(designs, scale), *weapon_lines(designs, scale)]
        self._add("Firepower", "" if firepower else "None of these ships is armed.", firepower)
        self._add("Statistics", "", figure_lines(designs, scale))
        slots = slot_lines(designs, scale)
        remark = "Slots that all share are left out." if slots else "Every slot is the same."
        self._add("Systems", remark, slots, "≠ ", colors.warning)
        key = f"★ is the best. ≠ differs from {designs[0].name}."
        if firepower:
            key += f" {OURS} is Shipyard's own summary of the weapons, not a figure of the rules."
        body = column(table, label(key, "muted", wrap=True))
        if len(designs) == 2:
            self.tabs = QTabWidget()
            self.duel = LazyWidget(lambda: DuelTable(designs[0], designs[1]))
            self.tabs.addTab(widget_with(body), "Side by side")
            self.tabs.addTab(self.duel, "Who can hurt whom")
            body = column(self.tabs)
        self.arrange(body)

    def _add_row(self, title: str, meaning: str = "") -> QTableWidgetItem:
        number = self.table.rowCount()
        head = QTableWidgetItem(title)
        head.setToolTip(tip(meaning))
        self.table.insertRow(number)
        self.table.setVerticalHeaderItem(number, head)
        return head

    def _add(
        self,
        title: str,
        remark: str,
        lines: Sequence[ComparisonLine],
        mark: str = "★ ",
        color: str = "",
    ) -> None:
        table = self.table
        colors = theme.colors()
        self._add_row(title).setFont(resized(self.font(), 1.15, bold=True))
        band = QTableWidgetItem(remark)
        band.setBackground(QColor(colors.window))
        band.setForeground(QColor(colors.muted))
        band.setTextAlignment(LEFT)
        band.setFlags(Qt.ItemFlag.NoItemFlags)
        table.setItem(table.rowCount() - 1, 0, band)
        table.setSpan(table.rowCount() - 1, 0, 1, table.columnCount())
        for line in lines:
            self._add_row(line.label, line.meaning)
            for index, (text, marked) in enumerate(zip(line.cells, line.marked, strict=True)):
                item = QTableWidgetItem(mark + text if marked else text)
                item.setTextAlignment(CENTRE)
                item.setToolTip(tip(line.meaning or text))
                if marked:
                    item.setBackground(faded(color or colors.good, 0.16))
                    item.setFont(resized(self.font(), 1, bold=not color))
                table.setItem(table.rowCount() - 1, index, item)
