"""The library dock: the examples and the GM's own folders of ships."""

import math
from collections.abc import Generator
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QAbstractTableModel,
    QFileSystemWatcher,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    Qt,
    QTimer,
)
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QMenu, QToolButton, QTreeView, QWidget

from shipyard.drawing.style import LEFT, RIGHT
from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.gui import prompts, theme
from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.jobs import Job, with_progress
from shipyard.gui.page import Area, Page
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.widgets import (
    action,
    button,
    column,
    label,
    popup,
    row,
    selected_rows,
    tip,
    tool,
    unmarked,
)
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design
from shipyard.units import counted, money, number
from shipyard.workspace.library.scanning import COLUMNS, Library, Listing, search

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TITLES = ["Name", *COLUMNS.values(), "Tags"]
RESCAN_MS = 4000  # a folder's watcher does not see a file rewritten in place
ROOT = QModelIndex()


class _Listings(QAbstractTableModel):
    rows: list[Listing]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(TITLES)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> object:
        return TITLES[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        listing, title = self.rows[index.row()], TITLES[index.column()]
        if role == Role.DisplayRole:
            value = _cell(listing, index.column())
            shown = (
                value
                if isinstance(value, str)
                else ""
                if value is None
                else money(value)
                if title == "Cost"
                else number(value)
            )
            return f"{shown} (damaged)" if listing.error and title == "Name" else shown
        if role == Role.TextAlignmentRole:
            return LEFT if title in ("Name", "Tags") else RIGHT
        if role == Role.ToolTipRole:
            return tip(
                listing.error or f"{listing.name}\n{', '.join(listing.tags)}\n{listing.path}"
            )
        return (
            QColor(theme.colors().error) if role == Role.ForegroundRole and listing.error else None
        )


def _cell(listing: Listing, index: int) -> str | float | None:
    return (listing.name, *listing.figures, ", ".join(listing.tags))[index]


class LibraryPage(Page):
    def __init__(self, session: Session, file_commands: FileCommands, commands: Commands) -> None:
        super().__init__()
        self.session, self.file_commands, self.commands = session, file_commands, commands
        self.library, self.job, self.listings = Library(), Job(self), _Listings(self)
        self.listings.rows = []
        self.search = QLineEdit(
            placeholderText="Name, tag, or tl>=10 cost<50M", clearButtonEnabled=True
        )
        self.search.setAccessibleName("Search the library")
        self.view, self.status = (
            QTreeView(rootIsDecorated=False, uniformRowHeights=True),
            label(role="muted", wrap=True),
        )
        self.view.setAccessibleName("Library")
        self.view.setModel(self.listings)
        self.view.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header, line = self.view.header(), self.fontMetrics().height()
        header.setMinimumSectionSize(line)
        header.setSectionsClickable(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        for index, title in enumerate(TITLES):
            header.resizeSection(
                index, round(line * {"Name": 8, "TL": 1.7, "SM": 2, "Tags": 10}.get(title, 4.4))
            )
        folders = tool("folder-plus", "The library's folders")
        self.folder_menu = QMenu(folders)
        folders.setMenu(self.folder_menu)
        folders.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setLayout(
            column(
                row(self.search, folders, spacing=2),
                self.view,
                row((self.status, 1), button("Compare", self._compare)),
                margin=3,
            )
        )
        self.watcher, self.clock = QFileSystemWatcher(self), QTimer(self, interval=RESCAN_MS)
        self.progress = QTimer(self, interval=300)
        self.watcher.directoryChanged.connect(self.rescan)
        self.clock.timeout.connect(self._tick)
        self.progress.timeout.connect(self._list)
        self.folder_menu.aboutToShow.connect(self._list_folders)
        self.search.textChanged.connect(self._list)
        header.sortIndicatorChanged.connect(self._list)
        self.view.activated.connect(
            lambda index: file_commands.open([self.listings.rows[index.row()].path])
        )
        self.view.customContextMenuRequested.connect(self._menu)
        self.clock.start()
        self.rescan()

    def _tick(self) -> None:
        if self.isVisible() and not self.job.running:
            self.rescan()

    def rescan(self) -> None:
        self.progress.start()
        self.job.start(
            self.library.scanning([EXAMPLES, *self.session.preferences.paths(Preference.LIBRARY)]),
            self._scanned,
        )

    def _scanned(self, _: None) -> None:
        self.progress.stop()
        if new := {str(folder) for folder in self.library.folders} - set(
            self.watcher.directories()
        ):
            self.watcher.addPaths(list(new))
        self._list()

    def _list(self) -> None:
        header, everything = self.view.header(), self.library.listings.values()
        try:
            rows = list(filter(search(self.search.text()), everything))
        except ValueError as error:
            self.status.setText(str(error))
            return

        def order(listing: Listing) -> tuple[str, float, str]:
            value = _cell(listing, header.sortIndicatorSection())
            if isinstance(value, str):
                return value.casefold(), 0, listing.name
            return "", -math.inf if value is None else value, listing.name

        rows.sort(key=order, reverse=header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder)
        self.status.setText(f"{len(rows):,} of {counted(len(everything), 'ship')}")
        if rows != self.listings.rows:
            chosen, scrolled = set(self.chosen()), self.view.verticalScrollBar().value()
            self.listings.beginResetModel()
            self.listings.rows = rows
            self.listings.endResetModel()
            flags = (
                QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
            )
            for index in (n for n, listing in enumerate(rows) if listing.path in chosen):
                self.view.selectionModel().select(self.listings.index(index, 0), flags)
            self.view.verticalScrollBar().setValue(scrolled)

    def chosen(self) -> list[Path]:
        return [self.listings.rows[n].path for n in selected_rows(self.view)]

    def _designs(self) -> list[Design]:
        def reading() -> Generator[None, None, list[Design]]:
            designs = []
            for path in self.chosen():
                designs.append(open_ship(path))
                yield
            return designs

        try:
            return with_progress(self, "Reading the ships…", reading()) or []
        except InputError as error:
            prompts.tell(self, str(error))
            return []

    def area(self, area: Area) -> QWidget:
        return self.search

    def _compare(self) -> None:
        self.commands.compare(self._designs())

    def _export(self) -> None:
        self.commands.output.export_ships(self._designs())

    def _menu(self, at: QPoint) -> None:
        if self.chosen():
            menu = popup(self)
            action(menu, "Open", lambda: self.file_commands.open(self.chosen()[:20]))
            action(
                menu,
                "Duplicate as a variant",
                lambda: list(map(self.commands.variant, self._designs()[:20])),
            )
            action(menu, "Compare", self._compare)
            action(menu, "Export or print…", self._export)
            menu.popup(self.view.viewport().mapToGlobal(at))

    def use_folders(self, folders: list[Path]) -> None:
        self.session.preferences.put(Preference.LIBRARY, dict.fromkeys(folders))
        self.rescan()

    def _list_folders(self) -> None:
        folders = self.session.preferences.paths(Preference.LIBRARY)

        def add() -> None:
            if folder := prompts.folder_to_use(self, "Add a folder to the library"):
                self.use_folders([*folders, folder])

        self.folder_menu.clear()
        action(self.folder_menu, "Add a folder…", add)
        for each in folders:
            action(
                self.folder_menu,
                unmarked(f"Stop listing {each}"),
                partial(self.use_folders, [f for f in folders if f != each]),
            )
