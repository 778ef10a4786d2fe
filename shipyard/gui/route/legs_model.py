"""What the table of legs shows in each cell."""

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
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.widgets import tip
from shipyard.reports.brief import (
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
from shipyard.reports.folds import fold_texts, folds_of
from shipyard.travel.plan import Plan, PlannedLeg

Index = QModelIndex | QPersistentModelIndex
Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
COLUMNS = ("Leg", "Distance", "Terrain", "Weather", "Time", "Delta-V left", "Fuel left", "Date")
TERRAIN, WEATHER, DELTA_V, FUEL, DATE = 2, 3, 5, 6, 7
LEGS_MIME = "application/x-shipyard-legs"
ROOT = QModelIndex()
FROZEN = Flag.ItemIsEnabled | Flag.ItemIsSelectable
MOVABLE = FROZEN | Flag.ItemIsDragEnabled
EDITABLE = MOVABLE | Flag.ItemIsEditable


def _texts(plan: Plan, row: PlannedLeg) -> tuple[str, ...]:
    leg = row.step.leg
    return (
        f"↳ {title_text(row)}" if leg.continues else title_text(row),
        distance_shown(row),
        *((terrain_text(row), weather_text(leg)) if row.shows_going else ("", "")),
        time_text(row),
        *fuel_texts(plan, row),
        date_text(plan, row),
    )


class LegsModel(QAbstractTableModel):
    def __init__(self, editor: VoyageEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self.plan, self.rows = editor.plan, list[PlannedLeg]()
        self._texts: dict[int, tuple[str, ...]] = {}
        self._hover, self._fuel_heading = -1, ""
        self.folds: dict[int, range] = {}
        self.unfolded: set[int] = set()  # by each one's first leg

    def is_folded(self, number: int) -> bool:
        return number in self.folds and number not in self.unfolded

    def _row_texts(self, number: int) -> tuple[str, ...]:
        if self.is_folded(number):
            title, *figures = fold_texts(self.plan, self.folds[number])
            return f"▸ {title}", "", "", "", *figures
        title, *others = _texts(self.plan, self.rows[number])
        return f"▾ {title}" if number in self.folds else title, *others

    def texts_of(self, number: int) -> tuple[str, ...]:
        return self._texts.get(number) or self._texts.setdefault(number, self._row_texts(number))

    def ink_of(self, number: int) -> str:
        row, colors = self.rows[number], theme.colors()
        if row.ended:
            return colors.error
        return colors.muted if row.played or row.before is None else colors.text

    def refresh(self) -> None:
        old, rows, texts = self.rows, self.editor.plan.rows, self._texts
        self.plan, self.folds = self.editor.plan, folds_of(self.editor.plan)
        if (heading := fuel_headings(self.plan)[1]) != self._fuel_heading:
            self._fuel_heading = heading  # telling of a new one repaints the whole table
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, FUEL, FUEL)
        chosen = set(self.editor.selection)
        self.unfolded &= self.folds.keys()
        self.unfolded |= {first for first, fold in self.folds.items() if chosen & {*fold[1:]}}
        if len(rows) != len(old):
            self.beginResetModel()
            self.rows, self._texts = rows, {}
            self.endResetModel()
            return
        inks = {number: self.ink_of(number) for number in texts}
        self.rows, self._texts = rows, {}
        for number, before in texts.items():  # only those that have been on screen
            now = self._texts[number] = self._row_texts(number)
            restyled = self.ink_of(number) != inks[number]
            for column in (n for n, text in enumerate(now) if restyled or text != before[n]):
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
        across = orientation == Qt.Orientation.Horizontal
        if role == Role.DisplayRole and across and section == FUEL:
            return self._fuel_heading
        if role == Role.DisplayRole:
            return COLUMNS[section] if across else section + 1
        return RIGHT if role == Role.TextAlignmentRole and (not across or section > 3) else None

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
        return EDITABLE if column in (0, 4) or (row.step.leg.moves and column < 4) else MOVABLE

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [LEGS_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(LEGS_MIME, b"")
        return data
