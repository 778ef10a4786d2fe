"""This module has the table in which a voyage's legs are selected, edited and reordered."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QRectF,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from shipyard.drawing.style import CENTRE, LEFT, RIGHT, draw_text, faded
from shipyard.form_fields import ControlKind, FormBinding, FormField, spelled
from shipyard.gui import theme
from shipyard.gui.inputs import DropDown, selected_rows
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.leg_form import MainLegFields
from shipyard.gui.legs.legs_model import (
    COLUMNS,
    DATE,
    DELTA_V,
    DISTANCE,
    FUEL,
    NAME,
    TERRAIN,
    WEATHER,
    Index,
    LegsModel,
)
from shipyard.gui.widgets import action
from shipyard.reports.voyage_brief import WITH_YEARS_FROM, fuel_headings
from shipyard.travel import leg_edits
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan

WIDEST = (
    "",
    "20,000 km",
    "Extremely easy",
    "Heavy rain",
    "23 h 59 min",
    "Delta-V left",
    "Jump fuel left",
    "30 May 2104",
)
MOON_KM = 1_883_000  # the furthest of the built-in moons from its planet
NAME_LINES = 16  # the room that a leg's name gets first, in lines of text
ALL_COLUMNS_FROM = 44  # lines of text


@lru_cache(maxsize=1)  # each resize and each selection asks again
def _samples(plan: Plan) -> list[str]:
    """Return a widest-case sample text for each column of the table of legs, to size it by."""
    samples = list(WIDEST)
    longest = max((int(leg.distance.amount) for leg in plan.voyage.leg if leg.distance), default=0)
    if any(row.step.crossing and row.step.crossing.is_local for row in plan.rows):
        longest = max(longest, MOON_KM)
    if 100_000 <= longest < 10**9:
        samples[DISTANCE] = f"{int('8' * len(str(longest))):,} km"
    if plan.hours <= WITH_YEARS_FROM and plan.voyage.sets_out:
        samples[DATE] = max("30 May", plan.voyage.sets_out.short, key=len)
    if any(row.after and 0 < row.after[row.step.tank] < row.rule.reserve for row in plan.rows):
        samples[FUEL] = "0.888 m³ in reserve"
    return samples


class _Cells(QStyledItemDelegate):
    """This delegate paints the table of legs, and edits a cell with the leg form's own field."""

    def __init__(self, legs: LegsModel, parent: QWidget) -> None:
        super().__init__(parent)
        self.legs = legs
        self.editor = legs.editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Paint a table cell directly, since Qt's way would query the model a dozen times."""
        legs, colors, box = self.legs, theme.colors(), QRectF(option.rect)
        number, column, state = index.row(), index.column(), option.state
        if QStyle.StateFlag.State_Selected in state:
            painter.fillRect(box, option.palette.highlight())
        elif number == self.editor.hover:
            painter.fillRect(box, faded(colors.accent, 0.1))
        if QStyle.StateFlag.State_HasFocus in state:
            painter.setPen(faded(colors.accent, 0.6))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        text = legs.texts_of(number)[column]
        align = RIGHT if column > WEATHER else LEFT
        draw_text(painter, box.adjusted(3, 0, -3, 0), text, legs.ink_of(number), align)

    def _field(self, index: Index) -> FormField:
        def change_leg(change: Callable[[Leg], Leg]) -> None:
            self.editor.attempt(
                lambda v: leg_edits.with_changed(v, [index.row()], change), "Edit a leg"
            )

        row = self.editor.plan.rows[index.row()]
        main = MainLegFields(FormBinding(row.step.leg, change_leg), row)
        return (main.name, main.distance, main.terrain, main.weather, main.hours)[index.column()]

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = self._field(index)
        if field.control == ControlKind.TEXT:
            line = QLineEdit(spelled(field.value), parent, placeholderText=field.hint)
            line.selectAll()
            return line
        chooser = DropDown(field.label, field.choices)
        chooser.setParent(parent)
        chooser.show_value(field.value)
        chooser.chosen.connect(lambda: self.commitData.emit(chooser))
        chooser.chosen.connect(lambda: self.closeEditor.emit(chooser))
        QTimer.singleShot(0, chooser, chooser.showPopup)
        return chooser

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Do nothing, so that refreshing the table does not overwrite a half-typed cell."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, DropDown):
            self._field(index).edit(editor.value)
        elif isinstance(editor, QLineEdit) and editor.isModified():
            self._field(index).edit(editor.text().strip() or None)


class LegsTable(QTableView):
    """This table lists a voyage's legs, and shares its selection with the fuel plot."""

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__()
        self.editor = editor
        self.legs = LegsModel(editor)
        self._syncing = True  # until it has shown the selection
        self._hidden: set[int] = set()
        self._widest: list[str] = []
        self._idle: tuple[int, ...] = ()
        self.setModel(self.legs)
        self.setItemDelegate(_Cells(self.legs, self))
        self.setAccessibleName("Legs")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.setDragDropOverwriteMode(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setMouseTracking(True)
        metrics, header = self.fontMetrics(), self.horizontalHeader()
        self.verticalHeader().setMinimumSectionSize(metrics.height())
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        action(self, "Copy", editor.copy_legs, "Ctrl+C")
        action(self, "Paste", editor.paste_legs)
        action(self, "Duplicate", self.duplicate, "Ctrl+D")
        action(self, "Delete", self.delete, "Del")
        action(self, "Move up", self._move_up, "Alt+Up")
        action(self, "Move down", self._move_down, "Alt+Down")
        self.entered.connect(lambda index: editor.point_at(index.row()))
        editor.changed.connect(self._refresh)
        editor.selected.connect(self._refresh)
        editor.hovered.connect(self.legs.follow_hover)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()
        super().resizeEvent(event)

    def _fit_columns(self) -> None:
        """Set the column widths in the table of a voyage's legs, and hide the unneeded columns.

        Each column gets room for its widest text, and they share whatever the legs' names leave
        over.
        """
        metrics = self.fontMetrics()
        self._idle = self._idle_columns()
        self._widest = _samples(self.editor.plan)
        for column in range(len(COLUMNS)):
            self.setColumnHidden(column, column in self._idle)
        shown = (column for column in range(1, len(COLUMNS)) if column not in self._idle)
        least = {column: metrics.horizontalAdvance(self._widest[column]) + 10 for column in shown}
        spare = self.viewport().width() - sum(least.values()) - metrics.height() * NAME_LINES
        for column, width in least.items():
            self.setColumnWidth(column, width + max(0, spare) // (len(least) + 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.legs.rows:
            advice = "Click places on the map or press" if self.editor.chart else "Press"
            with QPainter(self.viewport()) as painter:
                box, text = QRectF(self.viewport().rect()), f"{advice} “Add a leg” to begin."
                draw_text(painter, box, text, theme.colors().muted, CENTRE)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _idle_columns(self) -> tuple[int, ...]:
        """Return the columns to hide in the table of legs, as unused or for lack of room.

        In a narrow table the terrain column is the first to go, since the fuel plot shows terrain
        too.
        """
        plan = self.editor.plan
        delta_v, fuel = map(bool, fuel_headings(plan))
        is_dated = plan.voyage.sets_out is not None
        is_felt = plan.shows_going
        is_narrow = self.width() < self.fontMetrics().height() * ALL_COLUMNS_FROM
        spare = 2  # how many columns there is room for, besides the figures
        if is_narrow:
            spare = 3 - sum([delta_v, fuel, is_dated])
        wanted = {
            TERRAIN: is_felt and spare > 1,
            WEATHER: is_felt and spare > 0,
            DELTA_V: delta_v,
            FUEL: fuel,
            DATE: is_dated,
        }
        return tuple(column for column, is_wanted in wanted.items() if not is_wanted)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if (self._idle_columns(), _samples(self.editor.plan)) != (self._idle, self._widest):
            self._fit_columns()
        self._syncing = True
        self.legs.refresh()
        folds = self.legs.folds
        hidden = {n for first in folds if self.legs.is_folded(first) for n in folds[first][1:]}
        if hidden or self._hidden:
            self.clearSpans()
        for first in filter(self.legs.is_folded, folds):
            self.setSpan(first, 0, 1, WEATHER + 1)
        for row in hidden | self._hidden:
            self.setRowHidden(row, row in hidden)
        self._hidden = hidden
        self._syncing = False
        self._show_selection()

    def _toggle(self, row: int) -> None:
        self.legs.unfolded ^= {row}
        self.editor.select([row])
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        row = self.rowAt(at.y())
        is_on_arrow = at.x() < self.fontMetrics().height() * 1.5
        if row in self.legs.folds and (is_on_arrow or self.legs.is_folded(row)):
            self._toggle(row)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().row() in self.legs.folds:
            self._toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _show_selection(self) -> None:
        wanted = self.editor.selection
        if selected_rows(self) != wanted:
            self._syncing = True
            selection = QItemSelection()
            for row in wanted:
                selection.select(self.legs.index(row, 0), self.legs.index(row, len(COLUMNS) - 1))
            if wanted:
                self.setCurrentIndex(
                    self.legs.index(wanted[-1], max(0, self.currentIndex().column()))
                )
            self.selectionModel().select(
                selection, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self._syncing = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._syncing:
            self.editor.select(selected_rows(self))

    def leaveEvent(self, event: QEvent) -> None:
        self.editor.point_at(-1)

    def dropEvent(self, event: QDropEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if not index.isValid():
            self.move_to(len(self.legs.rows))
        elif at.y() > self.visualRect(index).center().y():
            self.move_to(index.row() + 1)
        else:
            self.move_to(index.row())
        event.setDropAction(Qt.DropAction.IgnoreAction)  # or Qt would then remove the rows
        self.setState(QAbstractItemView.State.NoState)

    def move_to(self, before: int) -> None:
        """Move the selected legs of the voyage to just before the leg numbered `before`."""
        chosen = self.editor.selection
        if chosen and self.editor.attempt(
            lambda voyage: leg_edits.moved(voyage, chosen, before), "Move legs"
        ):
            first = before - sum(index < before for index in chosen)
            self.editor.select(range(first, first + len(chosen)))

    def _move_up(self) -> None:
        if chosen := self.editor.selection:
            self.move_to(max(0, chosen[0] - 1))

    def _move_down(self) -> None:
        if chosen := self.editor.selection:
            self.move_to(min(len(self.legs.rows), chosen[-1] + 2))

    def duplicate(self) -> None:
        self.editor.add_copies(self.editor.copies(), "Duplicate legs")

    def delete(self) -> None:
        editor, chosen = self.editor, self.editor.selection
        if chosen and editor.attempt(
            lambda voyage: leg_edits.removed(voyage, chosen), "Delete legs"
        ):
            left = len(editor.voyage.leg)
            editor.select([min(chosen[0], left - 1)] if left else [])
