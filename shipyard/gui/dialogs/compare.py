"""Two to six ships side by side."""

from collections.abc import Sequence

from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from shipyard.drawing.style import CENTRE, faded, resized
from shipyard.gui import theme
from shipyard.gui.dialogs.frame import Dialog
from shipyard.gui.widgets import column, label, tip
from shipyard.reports.comparison import figure_lines, parent_first, slot_lines
from shipyard.ships.design import Design

MOST = 6


class CompareDialog(Dialog):
    def __init__(self, parent: QWidget, designs: Sequence[Design]) -> None:
        super().__init__(parent, "Compare ships", 16 + 13 * min(MOST, len(designs)), 42)
        self.message.setText(
            f"Only the first {MOST} ships are shown." if len(designs) > MOST else ""
        )
        designs, colors = parent_first(designs[:MOST]), theme.colors()
        figures, slots = figure_lines(designs), slot_lines(designs)
        self.table = table = QTableWidget(len(figures) + len(slots), len(designs))
        table.setAccessibleName("Comparison")
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setHorizontalHeaderLabels([design.name[:40] for design in designs])
        table.setVerticalHeaderLabels([line.label for line in (*figures, *slots)])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        height = self.fontMetrics().height() + 4
        table.verticalHeader().setMinimumSectionSize(height)
        table.verticalHeader().setDefaultSectionSize(height)
        for number in range(len(figures), table.rowCount()):
            table.setRowHeight(number, height * 2)
        for number, line in enumerate((*figures, *slots)):
            mark, color = ("★ ", colors.good) if number < len(figures) else ("≠ ", colors.warning)
            for index, (text, marked) in enumerate(zip(line.cells, line.marked, strict=True)):
                item = QTableWidgetItem(mark * marked + text)
                item.setTextAlignment(CENTRE)
                item.setToolTip(tip(text))
                if marked:
                    item.setBackground(faded(QColor(color), 0.16))
                    item.setFont(resized(self.font(), 1, bold=number < len(figures)))
                table.setItem(number, index, item)
        key = label(
            f"★ is the best. ≠ differs from {designs[0].name}; slots that all share are left out.",
            "muted",
            wrap=True,
        )
        self.arrange(column(table, key))
