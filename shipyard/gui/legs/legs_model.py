"""This module says what the table of legs shows in each cell."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)

from shipyard.drawing.style import RIGHT
from shipyard.gui import theme
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.widgets import tip
from shipyard.reports.collapse_legs_between_maps import fold_texts, foldable_legs
from shipyard.reports.voyage_brief import (
    date_text,
    distance_shown,
    fuel_headings,
    fuel_texts,
    leg_working,
    terrain_text,
    time_text,
    title_text,
    weather_text,
)
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan, PlannedLeg

Index = QModelIndex | QPersistentModelIndex
Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
COLUMNS = ("Leg", "Distance", "Terrain", "Weather", "Time", "Delta-V left", "Fuel left", "Date")
NAME, DISTANCE, TERRAIN, WEATHER, TIME, DELTA_V, FUEL, DATE = range(len(COLUMNS))
LEGS_MIME = "application/x-shipyard-legs"
ROOT = QModelIndex()
FROZEN = Flag.ItemIsEnabled | Flag.ItemIsSelectable
MOVABLE = FROZEN | Flag.ItemIsDragEnabled
EDITABLE = MOVABLE | Flag.ItemIsEditable


def _without_heading(title: str, leg: Leg) -> str:
    """Shorten a map's name for a leg, such as "To Brook, through Hills", to "through Hills".

    The leg that it carries on from has said where it heads, and a narrow column would cut the rest.
    """
    trace = leg.trace
    if trace and trace.zone and trace.gave.get("name") == leg.name:
        _, through, rest = title.partition(f", through {trace.zone}")
        return (through + rest).removeprefix(", ") or title
    return title


def _texts(plan: Plan, row: PlannedLeg) -> tuple[str, ...]:
    leg = row.step.leg
    title = title_text(row)
    if leg.continues:
        title = f"↳ {_without_heading(title, leg)}"
    terrain = weather = ""
    if row.shows_going:
        terrain, weather = terrain_text(row), weather_text(leg)
    delta_v, fuel = fuel_texts(plan, row)
    date = date_text(plan, row)
    return title, distance_shown(row), terrain, weather, time_text(row), delta_v, fuel, date


class LegsModel(QAbstractTableModel):
    """This Qt table model has a row for each leg of a voyage.

    A row's text is formatted only when the row comes into view.
    """

    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self.plan = editor.plan
        self.rows: list[PlannedLeg] = []
        self._texts: dict[int, tuple[str, ...]] = {}
        self._hover = -1
        self._fuel_heading = ""
        self.folds: dict[int, range] = {}
        self.unfolded: set[int] = set()  # by each one's first leg

    def is_folded(self, number: int) -> bool:
        return number in self.folds and number not in self.unfolded

    def _row_texts(self, number: int) -> tuple[str, ...]:
        if self.is_folded(number):
            title, *figures = fold_texts(self.plan, self.folds[number])
            return f"▸ {title}", "", "", "", *figures
        title, *others = _texts(self.plan, self.rows[number])
        if number in self.folds:
            title = f"▾ {title}"
        return title, *others

    def texts_of(self, number: int) -> tuple[str, ...]:
        if number not in self._texts:
            self._texts[number] = self._row_texts(number)
        return self._texts[number]

    def ink_of(self, number: int) -> str:
        """Return the text colour for a row in the table of a voyage's legs.

        A leg on which the voyage fails has the error colour, and one that is already played or
        never reached is muted.
        """
        row, colors = self.rows[number], theme.colors()
        if row.ended:
            return colors.error
        return colors.muted if row.played or row.before is None else colors.text

    def refresh(self) -> None:
        """Update the table of legs from the voyage's latest plan, repainting only changed cells."""
        self.plan = self.editor.plan
        self.folds = foldable_legs(self.plan)
        _, heading = fuel_headings(self.plan)
        if heading != self._fuel_heading:
            self._fuel_heading = heading  # telling of a new one repaints the whole table
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, FUEL, FUEL)
        self._unfold_the_selection()
        if len(self.plan.rows) == len(self.rows):
            self._update_cells()
        else:
            self.beginResetModel()
            self.rows = self.plan.rows
            self._texts = {}
            self.endResetModel()

    def _unfold_the_selection(self) -> None:
        selected = set(self.editor.selection)
        self.unfolded &= self.folds.keys()
        for first, fold in self.folds.items():
            if not selected.isdisjoint(fold[1:]):
                self.unfolded.add(first)

    def _update_cells(self) -> None:
        old_texts = self._texts  # of only the rows that have been on screen
        old_inks = {number: self.ink_of(number) for number in old_texts}
        self.rows = self.plan.rows
        self._texts = {}
        for number, before in old_texts.items():
            is_restyled = self.ink_of(number) != old_inks[number]
            for column, text in enumerate(self.texts_of(number)):
                if is_restyled or text != before[column]:
                    cell = self.createIndex(number, column)
                    self.dataChanged.emit(cell, cell)

    def follow_hover(self) -> None:
        for row in (self._hover, self.editor.hover):
            if 0 <= row < len(self.rows):
                self.dataChanged.emit(self.index(row, 0), self.index(row, len(COLUMNS) - 1))
        self._hover = self.editor.hover

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        is_a_column = orientation == Qt.Orientation.Horizontal
        if role == Role.TextAlignmentRole and (not is_a_column or section >= TIME):
            return RIGHT
        if role != Role.DisplayRole:
            return None
        if not is_a_column:
            return section + 1
        return self._fuel_heading if section == FUEL else COLUMNS[section]

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == Role.DisplayRole:
            return self.texts_of(index.row())[index.column()]
        row = self.rows[index.row()]
        if role == Role.ToolTipRole:
            return tip(
                "\n".join([f"{row.step.leg.title} ({row.step.leg.kind})", *leg_working(row)])
            )
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Flag.ItemIsDropEnabled
        row, column = self.rows[index.row()], index.column()
        if row.played or self.is_folded(index.row()):
            return FROZEN
        if column in (NAME, TIME):
            return EDITABLE
        if column in (DISTANCE, TERRAIN, WEATHER) and row.step.leg.moves:
            return EDITABLE
        return MOVABLE

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [LEGS_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(LEGS_MIME, b"")
        return data
