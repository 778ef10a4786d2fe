"""This module has the tables of the Port section, which hold still while their figures change."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractItemView

from shipyard.drawing.style import resized
from shipyard.gui.campaign.read_only_table import ROOT, LinesTable, RowCells, TableColumn
from shipyard.reports.port_page_text import WorkingLine

T = TypeVar("T")
MARGINS = 8  # pixels, on both sides of a cell together
MOST_LINES = 12  # in one row
WORKING_COLUMNS = (TableColumn("Item", stretches=True), TableColumn("Amount", is_figure=True))


class MeasuredTable(LinesTable[T]):
    """This table measures its own texts, since Qt would call Python for each role of each cell."""

    def _metrics(self, cells: RowCells) -> QFontMetrics:
        return (
            QFontMetrics(resized(self.font(), 1, bold=True))
            if cells.is_bold
            else self.fontMetrics()
        )

    def sizeHintForColumn(self, column: int) -> int:
        rows = map(self.rows.cells, range(len(self.rows.items)))
        widths = (self._metrics(cells).horizontalAdvance(cells.texts[column]) for cells in rows)
        return max(widths, default=0) + MARGINS

    def sizeHintForRow(self, row: int) -> int:
        cells = self.rows.cells(row)
        metrics = self._metrics(cells)
        height = metrics.height()
        for number, column in enumerate(self.rows.columns):
            if column.stretches:
                room = QRect(0, 0, self.columnWidth(number) - MARGINS, 0)
                needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, cells.texts[number])
                height = max(height, needed.height())
        return min(height, metrics.height() * MOST_LINES)


class SteadyTable(MeasuredTable[T]):
    """This table keeps its scroll position, and the selection follows an item by its key."""

    picked = Signal()  # by the GM

    def __init__(
        self,
        name: str,
        columns: Sequence[TableColumn],
        word: Callable[[T], RowCells],
        key: Callable[[T], str],
        seen: Callable[[str], str],
    ) -> None:
        def masked(item: T) -> RowCells:
            cells = word(item)
            return cells._replace(texts=[seen(text) for text in cells.texts])

        super().__init__(name, columns, masked, "")
        self.key = key
        self._is_filling = False
        self._awaits_a_row = False
        self.selectionModel().selectionChanged.connect(self._tell)

    def _tell(self) -> None:
        if not self._is_filling:
            self.picked.emit()

    def select_the_next_new_row(self) -> None:
        """Have the next `show_items` select the row that it adds, and bring that into view."""
        self._awaits_a_row = True

    def show_items(self, items: Sequence[T]) -> None:
        chosen = self.chosen
        known = set(map(self.key, self.rows.items))
        self._is_filling = True
        self.setAutoScroll(False)
        self._replace_rows(items)
        self.fit_to_texts()
        self._is_filling = False
        if not (chosen is not None and self.select(self.key(chosen))) and items:
            self.select(self.key(items[0]))
        self.setAutoScroll(True)
        added = [key for key in map(self.key, items) if key not in known]
        if self._awaits_a_row and added:
            self.select(added[-1])
            self.scrollTo(self.currentIndex())
        self._awaits_a_row = False
        self.viewport().update()

    def _replace_rows(self, items: Sequence[T]) -> None:
        """Change the rows without resetting the model, which would scroll it to the top."""
        rows = self.rows
        had = len(rows.items)
        if len(items) > had:
            rows.beginInsertRows(ROOT, had, len(items) - 1)
        elif len(items) < had:
            rows.beginRemoveRows(ROOT, len(items), had - 1)
        rows.items = items
        rows.worded = {}
        if len(items) > had:
            rows.endInsertRows()
        elif len(items) < had:
            rows.endRemoveRows()
        if items:
            last = rows.index(len(items) - 1, len(rows.columns) - 1)
            rows.dataChanged.emit(rows.index(0, 0), last)

    def select(self, key: str) -> bool:
        """Select the item that has this key without emitting `picked`, and say if there is one."""
        keys = [self.key(each) for each in self.rows.items]
        self._is_filling = True
        if key in keys:
            self.setCurrentIndex(self.rows.index(keys.index(key), 0))
        else:
            self.clearSelection()
        self._is_filling = False
        return key in keys


def _working_cells(line: WorkingLine) -> RowCells:
    alarms = (0, 1) if line.is_warning else ()
    text = line.text if line.is_total or not line.amount else f"   {line.text}"
    return RowCells([text, line.amount], alarms=alarms, is_bold=line.is_total)


def working_table(name: str) -> LinesTable[WorkingLine]:
    """Make a plain table for the lines of a sum."""
    table = MeasuredTable(name, WORKING_COLUMNS, _working_cells, "")
    table.horizontalHeader().hide()
    table.setAlternatingRowColors(False)
    table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
    return table
