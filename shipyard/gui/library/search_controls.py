"""This module has the library's search field, filters, sort order, and choice of view."""

from collections.abc import Mapping
from enum import StrEnum, auto

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QTabBar, QWidget

from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.inputs import DropDown, search_line
from shipyard.gui.preferences import Preference, Preferences
from shipyard.gui.widgets import column, label, menu_tool, row, tip, tool
from shipyard.workspace.library.filters import NAME, ORDERS, SAVED, LibraryFilter, ShipPredicate
from shipyard.workspace.library.ship_summary import COLUMNS

HELP = (
    "Every word must be in the ship's name, a tag, or something aboard: a system, weapon, room, "
    'feature or stowed craft. Put a phrase in quotes: "uv laser".\n'
    f"Test a figure with <, <=, =, >= or >, as in cost<50M. The figures are {', '.join(COLUMNS)}."
)
FILTER_NAMES = {
    LibraryFilter.TL: "Tech level",
    LibraryFilter.SIZE: "Size Modifier",
    LibraryFilter.ROLE: "Role, from the ships' tags",
    LibraryFilter.COST: "Cost",
    LibraryFilter.ABILITY: "What the ship can do",
    LibraryFilter.SETTING: "The setting whose rules it is built by",
    LibraryFilter.FAMILY: "A class, with all its variants",
    LibraryFilter.SOURCE: "Where the ship's file is",
}
WIDTH_SHARES = {
    LibraryFilter.TL: 3,
    LibraryFilter.SIZE: 3,
    LibraryFilter.SOURCE: 5,
}  # of the row's width; the rest have 4


class LibraryView(StrEnum):
    """These are the two ways in which the library can show its ships."""

    PICTURES = auto()
    TABLE = auto()


class LibraryControls(QWidget):
    """These controls above the library choose which ships it lists, in what order and how."""

    changed = Signal()  # which ships are wanted, or in what order
    view_changed = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self._offered: Mapping[LibraryFilter, Mapping[str, ShipPredicate]] = {}
        self.search = search_line()
        self.search.setToolTip(tip(HELP))
        self.search.setPlaceholderText(
            "Search by name, tag or anything aboard: laser, sickbay, freighter cost<50M"
        )
        self.search.setAccessibleName("Search the library")
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.setMinimumHeight(round(self.fontMetrics().height() * 1.9))
        self.modes = QTabBar()
        self.modes.setObjectName("modes")
        self.modes.setAccessibleName("Show pictures or a table")
        for view in LibraryView:
            self.modes.addTab(view.capitalize())
        remembered = preferences.choice(Preference.LIBRARY_VIEW, LibraryView.PICTURES)
        self.modes.setCurrentIndex(list(LibraryView).index(remembered))
        self.folders, self.folder_menu = menu_tool(
            "folder-plus", "The folders whose ships are listed", "Folders"
        )
        self.filters = {kind: self._filter(name) for kind, name in FILTER_NAMES.items()}
        self.clear = tool("x", "Clear the search and the filters", self.clear_all, "Clear")
        self.order = DropDown("Sort by", list(ORDERS.items()))
        self.turn = tool("arrow-up-narrow-wide", "Reverse the order", self._reverse)
        order = preferences.text(Preference.LIBRARY_ORDER)
        key = order.removeprefix("-")
        if key not in ORDERS:
            key = NAME
        self._show_order(key, descending=order.startswith("-"))
        choosers = [(box, WIDTH_SHARES.get(kind, 4)) for kind, box in self.filters.items()]
        sort_by = label("Sort by", "muted")
        self.setLayout(
            column(
                row((self.search, 1), self.modes, self.folders, spacing=10),
                row(*choosers, self.clear, (QWidget(), 1), sort_by, self.order, self.turn),
                spacing=6,
            )
        )
        self.search.textChanged.connect(self.changed)
        self.order.chosen.connect(lambda key: self.sort_by(key, key == SAVED))
        self.modes.currentChanged.connect(self._view_chosen)

    def _filter(self, name: str) -> DropDown[str]:
        line = self.fontMetrics().height()
        chooser = DropDown[str](name)
        chooser.setToolTip(name)
        chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        chooser.setMinimumWidth(line * 5)
        chooser.setMaximumWidth(line * 12)
        chooser.chosen.connect(self.changed)
        return chooser

    @property
    def view(self) -> LibraryView:
        return list(LibraryView)[self.modes.currentIndex()]

    def _view_chosen(self) -> None:
        self.preferences.put(Preference.LIBRARY_VIEW, self.view)
        self.view_changed.emit()

    def offer(self, offered: Mapping[LibraryFilter, Mapping[str, ShipPredicate]]) -> None:
        """Refill each of the library's filter drop-downs with the choices that its ships now allow.

        A filter whose chosen value is no longer on offer is cleared.
        """
        self._offered = offered
        for kind, chooser in self.filters.items():
            chosen = chooser.value if chooser.choices else ""
            chooser.offer([("", kind), *((name, name) for name in offered[kind])])
            if not chooser.view().isVisible() or chooser.value != chosen:
                chooser.show_value(chosen if chosen in offered[kind] else "")

    def tests(self) -> list[ShipPredicate]:
        """Return a predicate on ships for each of the library's filters that is set."""
        return [self._offered[kind][box.value] for kind, box in self.filters.items() if box.value]

    def mark_what_is_set(self) -> None:
        for chooser in self.filters.values():
            chooser.setFont(resized(self.font(), 1, bold=bool(chooser.value)))
        self.clear.setEnabled(bool(self.search.text() or self.tests()))

    def clear_filters(self) -> None:
        for chooser in self.filters.values():
            chooser.show_value("")
        self.changed.emit()

    def clear_all(self) -> None:
        self.search.clear()
        self.search.setFocus()
        self.clear_filters()

    def _show_order(self, key: str, descending: bool) -> None:
        self.descending = descending
        self.order.show_value(key)
        icon = "arrow-down-wide-narrow" if descending else "arrow-up-narrow-wide"
        self.turn.setIcon(theme.icon(icon))

    def sort_by(self, key: str, descending: bool) -> None:
        self._show_order(key, descending)
        self.preferences.put(Preference.LIBRARY_ORDER, f"-{key}" if descending else key)
        self.changed.emit()

    def _reverse(self) -> None:
        self.sort_by(self.order.value, not self.descending)
