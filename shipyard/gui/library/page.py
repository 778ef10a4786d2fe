"""This module lays out the library: the ships that answer a search, beside a preview of one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from shipyard.base_model import REFUSALS
from shipyard.drawing.style import CENTRE, resized
from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.inputs import selected_rows
from shipyard.gui.library.file_watcher import LibraryWatcher
from shipyard.gui.library.gallery import Gallery
from shipyard.gui.library.preview import ShipPreview
from shipyard.gui.library.search_controls import LibraryControls, LibraryView
from shipyard.gui.library.ship_commands import ShipCommands
from shipyard.gui.library.table import FOUND, KEYS, ListingsModel, ShipTable
from shipyard.gui.menu_command_handlers import MenuCommands
from shipyard.gui.session import Session
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    button,
    column,
    escape_ampersands,
    label,
    popup,
    row,
    widget_with,
)
from shipyard.units import counted
from shipyard.workspace.library.families import Families
from shipyard.workspace.library.filters import FAMILY, SAVED, filters_for, in_order
from shipyard.workspace.library.search import LibraryQuery
from shipyard.workspace.library.ship_summary import Listing

Select = QItemSelectionModel.SelectionFlag
KEYS_TO_THE_SHIPS = (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _NothingFound(QWidget):
    """This panel says why a library search lists no ships, and has a button to remedy that."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = label(wrap=True)
        self.advice = label(role="muted", wrap=True)
        self.heading.setFont(resized(self.font(), 1.3, bold=True))
        self.heading.setAlignment(CENTRE)
        self.advice.setAlignment(CENTRE)
        self._act: Callable[[], object] = lambda: None
        self.button = button("Show every ship", lambda: self._act())
        centred = row(None, self.button, None)
        self.setLayout(
            column(None, self.heading, self.advice, centred, None, None, margin=20, spacing=10)
        )

    def say(self, heading: str, advice: str, verb: str, act: Callable[[], object]) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.button.setText(escape_ampersands(verb))
        self._act = act


class LibraryPage(Page):
    """The LibraryPage lists the GM's ships and the examples, to search, sort and preview."""

    def __init__(
        self, session: Session, file_commands: FileCommands, commands: MenuCommands
    ) -> None:
        super().__init__()
        self.collection = LibraryWatcher(self, file_commands)
        self.listings = ListingsModel(self)
        controls = LibraryControls(session.preferences)
        self.controls = controls
        self.search = controls.search
        self.gallery = Gallery(self.listings, session)
        self.table = ShipTable(self.listings)
        self.selection = self.gallery.selectionModel()
        self.table.setSelectionModel(self.selection)
        self.commands = ShipCommands(self.collection, commands, self.chosen)
        self.preview = ShipPreview(session, self.commands.buttons)
        self.nothing = _NothingFound()
        self.stack = QStackedWidget()
        self.status = OneLineLabel("muted")
        self._mistake = ""  # in what has been typed
        self._latest: Path | None = None
        self._is_listing = False  # if so, it is the page that is changing the selection
        self._gm_has_chosen = False
        self.stack.addWidget(self.nothing)
        for view in (self.gallery, self.table):
            self._add_view(view)
        ships = widget_with(column((self.stack, 1), self.commands.tray, self.status))
        panes = Panes(session, "library", [(ships, 56, 2), (self.preview, 30, 1)])
        self.setLayout(column(controls, (panes, 1), margin=8, spacing=8))
        self.collection.changed.connect(self._collection_changed)
        controls.changed.connect(self._list)
        controls.view_changed.connect(self._view_changed)
        menu = controls.folder_menu
        menu.aboutToShow.connect(lambda: self.commands.list_folders(menu))
        self.table.header().sectionClicked.connect(self._heading_clicked)
        self.selection.selectionChanged.connect(self._choice_changed)
        self.selection.currentChanged.connect(self._choice_changed)
        self.search.installEventFilter(self)
        session.documents_changed.connect(self._files_changed)
        session.preferences_changed.connect(self.gallery.viewport().update)

    def _add_view(self, view: QAbstractItemView) -> None:
        view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu)
        view.doubleClicked.connect(self.commands.open)
        action(view, "Open the selected ships", self.commands.open, "Return")
        action(view, "Forget the selected ships", self.commands.forget, "Del")
        view.installEventFilter(self)
        self.stack.addWidget(view)

    @property
    def view(self) -> QAbstractItemView:
        return self.gallery if self.controls.view == LibraryView.PICTURES else self.table

    def area(self, area: FocusArea) -> QWidget:
        return self.preview.text if area == FocusArea.DETAILS else self.search

    def showEvent(self, event: QShowEvent) -> None:
        self.collection.watch()
        self._go_to_latest()

    def _go_to_latest(self) -> None:
        """Select the ship that has been saved or opened since the page was last seen, if any."""
        known = self.collection.preferences.known_ships
        latest = known[0] if known else None
        if latest == self._latest:
            return
        self._latest = latest
        for number, listing in enumerate(self.listings.rows):
            if listing.path == latest and not listing.trouble:
                self._gm_has_chosen = True
                if listing not in self.chosen():
                    index = self.listings.index(number, 0)
                    self.selection.setCurrentIndex(index, Select.ClearAndSelect | Select.Rows)
                return

    def hideEvent(self, event: QHideEvent) -> None:
        self.collection.rest()

    def _files_changed(self) -> None:
        if self.isVisible():
            self.collection.watch()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Move the focus between the library's search field and its list of ships, by key.

        Down or Enter goes to the list, and typing goes back to the search. Esc clears the search
        and the filters.
        """
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.controls.clear_all()
        elif watched is not self.search and event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        elif watched is self.search and event.key() in KEYS_TO_THE_SHIPS:
            if self.listings.rows:
                self.view.setFocus()
            else:
                self.nothing.button.setFocus()
        else:
            return False
        return True

    def chosen(self) -> list[Listing]:
        """Return the selected ships or, if none is selected, the ship in the preview."""
        selected = [self.listings.rows[number] for number in selected_rows(self.gallery)]
        if not selected and self.preview.listing:
            return [self.preview.listing]
        return selected

    def _collection_changed(self) -> None:
        collection = self.collection
        self.listings.families = Families(collection.listings.values())
        self.controls.offer(filters_for(collection.listings.values(), collection.folders))
        self._list(stay=True)

    def _list(self, stay: bool = False) -> None:
        """List the ships that answer the search and the filters, in the chosen order.

        With `stay`, the list keeps its place on the screen, and the chosen ship in view.
        """
        controls = self.controls
        listings = self.listings
        try:
            listings.query = LibraryQuery(self.search.text())
            self._mistake = ""
        except REFUSALS as error:
            self._mistake = f"That search cannot be used: {error}"
        rows = list(filter(listings.query.finds, self.collection.listings.values()))
        unfiltered = len(rows)
        for test in controls.tests():
            rows = list(filter(test, rows))
        rows = in_order(rows, controls.order.value, controls.descending)
        listings.is_by_family = controls.order.value == FAMILY
        if rows != listings.rows:
            self._replace_rows(rows, stay)
        if not rows and self.collection.is_complete:
            self._explain_nothing(unfiltered)
        order = Qt.SortOrder.DescendingOrder if controls.descending else Qt.SortOrder.AscendingOrder
        self.table.header().setSortIndicator(KEYS.index(controls.order.value), order)
        self.table.setColumnHidden(KEYS.index(FOUND), not listings.query.words)
        controls.mark_what_is_set()
        self._show_view()
        self.view.viewport().update()
        self._show_choice()

    def _rows_to_select(self, rows: list[Listing], stay: bool) -> list[int]:
        """Return the row numbers to select after the library's list of ships is rebuilt.

        They are those of the ships that the GM had selected, or a single row if none of those is
        listed.
        """
        chosen: set[Path] = set()
        if self._gm_has_chosen:
            chosen = {listing.path for listing in self.chosen()}
        if not rows:
            return []
        if not chosen:
            return [0]
        if kept := [number for number, listing in enumerate(rows) if listing.path in chosen]:
            return kept
        if stay:  # a ship that has gone leaves its place to the next
            return [max(0, min(self.selection.currentIndex().row(), len(rows) - 1))]
        return [0]

    def _row_to_preview(self, selected: list[int]) -> int:
        """Return the selected library row to preview: the one already shown, or the first."""
        if previewed := self.preview.listing:
            for number in selected:
                if self.listings.rows[number].path == previewed.path:
                    return number
        return selected[0]

    def _replace_rows(self, rows: list[Listing], stay: bool) -> None:
        listings = self.listings
        bar = self.view.verticalScrollBar()
        scrolled = bar.value()
        selected = self._rows_to_select(rows, stay)
        was_in_view = self._is_current_in_view()
        self._is_listing = True
        listings.beginResetModel()
        listings.rows = rows
        listings.endResetModel()
        if selected:
            index = listings.index(self._row_to_preview(selected), 0)
            self.selection.setCurrentIndex(index, Select.NoUpdate)
            self.selection.select(self._whole_rows(selected), Select.Select)
            if stay:
                self.view.doItemsLayout()
                bar.setValue(scrolled)
                if was_in_view:
                    self.view.scrollTo(index)
            else:
                self.view.scrollToTop()
        self._is_listing = False

    def _is_current_in_view(self) -> bool:
        box = self.view.visualRect(self.selection.currentIndex().siblingAtColumn(0))
        return box.intersects(self.view.viewport().rect())

    def _whole_rows(self, numbers: list[int]) -> QItemSelection:
        """Make a selection of these rows, with a single range for each unbroken run of them."""
        selection = QItemSelection()
        index = self.listings.index
        among = set(numbers)
        firsts = (n for n in numbers if n - 1 not in among)
        lasts = (n for n in numbers if n + 1 not in among)
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(index(first, 0), index(last, len(KEYS) - 1))
        return selection

    def _explain_nothing(self, unfiltered: int) -> None:
        controls = self.controls
        query = self.listings.query
        say = self.nothing.say
        typed = query.text.strip()[:60]
        if unfiltered:
            found = counted(unfiltered, "ship")
            advice = f"They hide {found}."
            if typed:
                advice = f"Without them, “{typed}” finds {found}."
            heading = "No ship gets past these filters"
            say(heading, advice, "Clear the filters", controls.clear_filters)
            return
        heading = f"No ship matches “{typed}”"
        if better := query.respelled(self.collection.listings.values()):
            verb = f"Search for “{better[:60]}”"
            say(heading, "It may be spelled another way.", verb, lambda: self._search_for(better))
        else:
            advice = "Every word must be in a ship's name, its tags, or something aboard. "
            advice += "Try fewer words, or add the folder that the ship is in under Folders."
            say(heading, advice, "Show every ship", controls.clear_all)

    def _search_for(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _show_view(self) -> None:
        is_empty = not self.listings.rows and self.collection.is_complete
        self.stack.setCurrentWidget(self.nothing if is_empty else self.view)

    def _view_changed(self) -> None:
        self._show_view()
        self.view.scrollTo(self.selection.currentIndex().siblingAtColumn(0))

    def _heading_clicked(self, section: int) -> None:
        controls = self.controls
        key = KEYS[section]
        if key == FOUND:
            self._list(stay=True)  # puts the heading's arrow back
        elif key == controls.order.value:
            controls.sort_by(key, not controls.descending)
        else:
            controls.sort_by(key, descending=key == SAVED)

    def _choice_changed(self) -> None:
        if not self._is_listing:
            self._gm_has_chosen = True
            self._show_choice()

    def _show_choice(self) -> None:
        selected = selected_rows(self.gallery)
        if selected:
            number = self.selection.currentIndex().row()
            if number not in selected:
                number = selected[0]
            listing = self.listings.rows[number]
            reasons = self.listings.query.reasons(listing)
            self.preview.show_ship(listing, reasons, self.listings.families.variants_of(listing))
        elif stand_in := self._ship_to_preview_unselected():
            self.preview.show_ship(stand_in, [], self.listings.families.variants_of(stand_in))
        self.commands.refresh()
        self.status.setText(self._mistake or self._status(len(selected)))

    def _ship_to_preview_unselected(self) -> Listing | None:
        """Return the ship for the library to preview when none is selected.

        That is the one already previewed if it is still in the library, or else the first ship.
        """
        everything = self.collection.listings
        previewed = self.preview.listing
        if previewed and previewed.path in everything:
            return everything[previewed.path]
        return next(iter(self.listings.rows or everything.values()), None)

    def _status(self, selected: int) -> str:
        everything = self.collection.listings
        listed = len(self.listings.rows)
        total = counted(len(everything), "ship")
        parts = [total if listed == len(everything) else f"{listed:,} of {total}"]
        if selected > 1:
            parts += [f"{selected:,} selected", self.commands.total_text()]
        if not self.collection.is_complete:
            parts.append("still reading…")
        elif selected < 2 and all(listing.is_example for listing in everything.values()):
            parts.append("Each ship that you save or open joins these examples.")
        return " · ".join(parts)

    def _menu(self, at: QPoint) -> None:
        menu = popup(self)
        self.commands.fill(menu)
        menu.popup(self.view.viewport().mapToGlobal(at))
