"""This module has the dialog that adds up the selected ships, with a count for each design."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from shipyard.base_model import REFUSALS
from shipyard.drawing.style import LEFT, RIGHT, mixed
from shipyard.errors import RefusedError
from shipyard.files.safe_file_io import write_bytes
from shipyard.gui import prompts, theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.library.table import ROOT, Index, Role
from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, label, set_text_or_hide
from shipyard.reports.csv_output import totals_csv
from shipyard.units import exact, money
from shipyard.workspace.library.fleet_totals import (
    MOST_OF_A_DESIGN,
    FleetLine,
    fleet_lines,
    total_of,
)
from shipyard.workspace.library.ship_summary import Listing

TITLES = ("Design", "How many", "Cost", "Crew", "Loaded weight", "A month")
COUNT_COLUMN = 1
ABOUT = (
    "Type how many there are of each design, and Shipyard remembers it. A month is the loan, wages "
    "and upkeep, by Shipyard's own rates. A carrier's line includes the craft that it stows, so "
    "count only those that it does not."
)


def fleet_counts(preferences: Preferences) -> dict[Path, int]:
    pairs = (line.partition(" ") for line in preferences.text(Preference.FLEET).split("\n"))
    return {Path(path): int(count[:9]) for count, _, path in pairs if count.isdecimal()}


def _count_in(typed: str) -> int:
    count = exact(typed)
    if count.denominator != 1 or not 0 <= count <= MOST_OF_A_DESIGN:
        raise RefusedError(f"type a whole number from 0 to {MOST_OF_A_DESIGN:,}")
    return int(count)


class _FleetModel(QAbstractTableModel):
    """This item model has the fleet's total in its first row, and then a row for each design."""

    def __init__(self, dialog: "TotalsDialog", session: Session, ships: Sequence[Listing]) -> None:
        super().__init__(dialog)
        self.message = dialog.message
        self.session = session
        self.ships = ships
        self._add_up()

    def _add_up(self) -> None:
        self.lines = fleet_lines(self.ships, fleet_counts(self.session.preferences))
        self._rows = [total_of(self.lines), *self.lines]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(TITLES)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return RIGHT if section else LEFT
        return TITLES[section] if role == Role.DisplayRole else None

    def _texts(self, line: FleetLine) -> tuple[str, ...]:
        tons = self.session.scale.tons(line.tons)
        figures = (money(line.cost), f"{line.crew:,}", tons, money(line.monthly))
        return line.name, f"{line.ships:,}", *figures

    def _is_typed(self, index: Index) -> bool:
        return index.row() > 0 and index.column() == COUNT_COLUMN

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsEditable if self._is_typed(index) else usual

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role in (Role.DisplayRole, Role.EditRole):
            return self._texts(self._rows[index.row()])[index.column()]
        if role == Role.TextAlignmentRole:
            return RIGHT if index.column() else LEFT
        if role == Role.BackgroundRole and self._is_typed(index):
            return mixed(theme.colors().base, theme.colors().accent, 0.12)
        if role == Role.FontRole and not index.row():
            font = QFont()
            font.setBold(True)
            return font
        return None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        preferences = self.session.preferences
        try:
            count = _count_in(str(value))
        except REFUSALS as error:
            set_text_or_hide(self.message, f"How many: {error}.")
            return False
        set_text_or_hide(self.message, "")
        counts = fleet_counts(preferences) | {self.ships[index.row() - 1].path: count}
        lines = (f"{many} {path}" for path, many in counts.items() if many != 1)
        preferences.put(Preference.FLEET, "\n".join(lines))
        self._add_up()
        self.dataChanged.emit(self.index(0, 0), self.index(index.row(), len(TITLES) - 1))
        return True


class TotalsDialog(Dialog):
    """This dialog gives a fleet's cost, crew, weight and monthly cost, for any counts."""

    def __init__(self, parent: QWidget, session: Session, ships: Sequence[Listing]) -> None:
        super().__init__(parent, "Fleet totals", 46, min(34, 12 + 2 * len(ships)))
        self.session = session
        self.fleet = _FleetModel(self, session, ships)
        self.table = table = QTableView()
        table.setAccessibleName("The fleet")
        table.setModel(self.fleet)
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        table.setEditTriggers(QAbstractItemView.EditTrigger.AllEditTriggers)
        table.verticalHeader().hide()
        header = table.horizontalHeader()
        header.setHighlightSections(False)
        header.setDefaultSectionSize(self.fontMetrics().height() * 6)
        header.resizeSection(TITLES.index("Loaded weight"), self.fontMetrics().height() * 8)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.save_button = button("Save as a spreadsheet…", self._save)
        body = column((table, 1), label(ABOUT, "muted", wrap=True), spacing=8)
        self.arrange(body, "", None, self.save_button)
        table.setCurrentIndex(self.fleet.index(1, COUNT_COLUMN))

    def _save(self) -> None:
        usual = self.session.preferences.suggestion("Fleet", ".csv")
        if path := prompts.file_to_save(self, "Save the totals", usual, "Spreadsheet"):
            try:
                write_bytes(path, totals_csv(self.fleet.lines).encode("utf-8-sig", "replace"))
            except OSError as error:
                set_text_or_hide(self.message, f"{path} could not be saved: {error.strerror}.")
