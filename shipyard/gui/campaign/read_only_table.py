"""This module has the read-only table that a campaign's page lists things in."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from shipyard.drawing.style import CENTRE
from shipyard.gui import theme
from shipyard.gui.widgets import tip

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
ROOT = QModelIndex()
GAP = 10  # pixels between columns


class TableColumn(NamedTuple):
    """This describes a column of a read-only table: its title, and whether it holds numbers."""

    title: str
    is_figure: bool = False
    stretches: bool = False


class RowCells(NamedTuple):
    """These are the texts of one row, and how they should look."""

    texts: Sequence[str]
    is_planned: bool = False
    alarms: Sequence[int] = ()  # the columns that show something wrong
    is_bold: bool = False


class _Rows(QAbstractTableModel, Generic[T]):
    def __init__(self, columns: Sequence[TableColumn], word: Callable[[T], RowCells]) -> None:
        super().__init__()
        self.columns = columns
        self.word = word
        self.items: Sequence[T] = ()
        self.worded: dict[int, RowCells] = {}

    def cells(self, row: int) -> RowCells:
        if row not in self.worded:
            self.worded[row] = self.word(self.items[row])
        return self.worded[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def _side(self, column: int) -> Qt.AlignmentFlag:
        if self.columns[column].is_figure:
            return Align.AlignVCenter | Align.AlignRight
        return Align.AlignVCenter | Align.AlignLeft

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return self._side(section)
        return self.columns[section].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        cells = self.cells(index.row())
        column = index.column()
        colors = theme.colors()
        match role:
            case Role.DisplayRole:
                return cells.texts[column]
            case Role.ToolTipRole:
                return tip(cells.texts[column]) if self.columns[column].stretches else None
            case Role.TextAlignmentRole:
                return self._side(column)
            case Role.ForegroundRole if column in cells.alarms:
                return QColor(colors.error)
            case Role.ForegroundRole if cells.is_planned:
                return QColor(colors.muted)
            case Role.FontRole if cells.is_planned or cells.is_bold:
                font = QFont()
                font.setItalic(cells.is_planned)
                font.setBold(cells.is_bold)
                return font
        return None


class AlarmDelegate(QStyledItemDelegate):
    """This delegate keeps a cell that shows something wrong red while its row is selected."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        red = QColor(theme.colors().error)
        if index.data(Role.ForegroundRole) == red:
            option.palette.setColor(QPalette.ColorRole.HighlightedText, red)


class LinesTable(QTableView, Generic[T]):
    """This read-only table builds each row's text only when the row scrolls into view."""

    def __init__(
        self, name: str, columns: Sequence[TableColumn], word: Callable[[T], RowCells], blank: str
    ) -> None:
        super().__init__()
        self.rows = _Rows(columns, word)
        self.blank = blank
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(60)
        for number, each in enumerate(columns):
            if each.stretches:
                self.horizontalHeader().setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.horizontalHeader().sectionResized.connect(self._fit_rows)

    @property
    def chosen(self) -> T | None:
        rows = self.selectionModel().selectedRows()
        return self.rows.items[rows[0].row()] if rows else None

    def show_items(self, items: Sequence[T]) -> None:
        """Fill the table with these items.

        The scroll position and the selection are kept if there are as many items as before.
        """
        rows = self.rows
        chosen = [each.row() for each in self.selectionModel().selectedRows()]
        is_alike = len(items) == len(rows.items)
        scrolled = self.verticalScrollBar().value()
        was = {row: rows.worded[row].texts for row in chosen if row in rows.worded}
        rows.beginResetModel()
        rows.items = items
        rows.worded = {}
        rows.endResetModel()
        if is_alike:
            self.verticalScrollBar().setValue(scrolled)
            for row, texts in was.items():
                if rows.cells(row).texts[:2] == texts[:2]:  # or another line has taken its place
                    self.selectRow(row)
        self.fit_to_texts()

    def fit_to_texts(self) -> None:
        header = self.horizontalHeader()
        for number, each in enumerate(self.rows.columns):
            if not each.stretches:
                needed = max(self.sizeHintForColumn(number), header.sectionSizeHint(number))
                self.setColumnWidth(number, needed + GAP)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Fit the height of only the rows in view, since a long campaign has thousands."""
        row = max(0, self.rowAt(0))
        while row < len(self.rows.items) and self.rowViewportPosition(row) < self.height():
            self.setRowHeight(row, self.sizeHintForRow(row) + 5)
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colors().muted))
                box = QRectF(self.viewport().rect()).adjusted(12, 0, -12, 0)
                painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, self.blank)
