"""The library's page: the ships that answer a search, beside a preview of one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, QPoint, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QStackedWidget, QWidget

from shipyard.drawing.style import CENTRE, resized
from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.inputs import selected_rows
from shipyard.gui.library.collection import Collection
from shipyard.gui.library.controls import Controls, View
from shipyard.gui.library.gallery import Gallery
from shipyard.gui.library.preview import Preview
from shipyard.gui.library.ship_commands import ShipCommands
from shipyard.gui.library.table import FOUND, KEYS, Listings, ShipTable
from shipyard.gui.page import Area, Page, Panes
from shipyard.gui.session import Session
from shipyard.gui.widgets import (
    OneLine,
    action,
    button,
    column,
    holding,
    label,
    popup,
    row,
    unmarked,
)
from shipyard.model import REFUSALS
from shipyard.units import counted
from shipyard.workspace.library.filters import SAVED, filters_for, in_order
from shipyard.workspace.library.listing import Listing
from shipyard.workspace.library.search import Query

Select = QItemSelectionModel.SelectionFlag


class _NothingFound(QWidget):
    """Says why the list is empty, with a button for the likeliest way out."""

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.advice = label(wrap=True), label(role="muted", wrap=True)
        self.heading.setFont(resized(self.font(), 1.3, bold=True))
        self.heading.setAlignment(CENTRE)
        self.advice.setAlignment(CENTRE)
        self._act: Callable[[], object] = tuple
        self.button = button("Show every ship", lambda: self._act())
        middle = self.heading, self.advice, row(None, self.button, None)
        self.setLayout(column(None, *middle, None, None, margin=20, spacing=10))

    def say(self, heading: str, advice: str, verb: str, act: Callable[[], object]) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.button.setText(unmarked(verb))
        self._act = act


class LibraryPage(Page):
    def __init__(self, session: Session, file_commands: FileCommands, commands: Commands) -> None:
        super().__init__()
        self.collection, self.listings = Collection(self, file_commands), Listings(self)
        self.controls = controls = Controls(session.preferences)
        self.search = controls.search
        self.gallery, self.table = Gallery(self.listings, session), ShipTable(self.listings)
        self.selection = self.gallery.selectionModel()
        self.table.setSelectionModel(self.selection)
        self.commands = ShipCommands(self.collection, commands, self.chosen)
        self.preview = Preview(session, self.commands.buttons)
        self.nothing, self.stack, self.status = _NothingFound(), QStackedWidget(), OneLine("muted")
        self._mistake = ""  # in what has been typed
        self._latest: Path | None = None
        self._is_listing = self._gm_has_chosen = False
        self.stack.addWidget(self.nothing)
        for view in (self.gallery, self.table):
            self._add_view(view)
        ships = holding(column((self.stack, 1), self.commands.tray, self.status))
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
        session.listed.connect(self._files_changed)
        session.preferred.connect(self.gallery.viewport().update)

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
        return self.gallery if self.controls.view == View.PICTURES else self.table

    def area(self, area: Area) -> QWidget:
        return self.preview.text if area == Area.DETAILS else self.search

    def showEvent(self, event: QShowEvent) -> None:
        self.collection.watch()
        self._go_to_latest()

    def _go_to_latest(self) -> None:
        """The ship that has been saved or opened since the page was last seen."""
        latest = next(iter(self.collection.file_commands.known_ships()), None)
        is_news, self._latest = latest != self._latest, latest
        rows = self.listings.rows
        found = (n for n, each in enumerate(rows) if each.path == latest and not each.trouble)
        if is_news and (number := next(found, None)) is not None:
            self._gm_has_chosen = True
            if rows[number] not in self.chosen():
                index = self.listings.index(number, 0)
                self.selection.setCurrentIndex(index, Select.ClearAndSelect | Select.Rows)

    def hideEvent(self, event: QHideEvent) -> None:
        self.collection.rest()

    def _files_changed(self) -> None:
        if self.isVisible():
            self.collection.watch()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Down or Enter goes from the search to the ships, and typing there goes back to it."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        key = Qt.Key
        if event.key() == key.Key_Escape:
            self.controls.clear_all()
        elif watched is not self.search and event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        elif watched is self.search and event.key() in (
            key.Key_Down,
            key.Key_Return,
            key.Key_Enter,
        ):
            (self.view if self.listings.rows else self.nothing.button).setFocus()
        else:
            return False
        return True

    def chosen(self) -> list[Listing]:
        """Those that are selected, or else the one in the preview."""
        selected = [self.listings.rows[number] for number in selected_rows(self.gallery)]
        return selected or list(filter(None, [self.preview.listing]))

    def _collection_changed(self) -> None:
        collection = self.collection
        self.controls.offer(filters_for(collection.listings.values(), collection.folders))
        self._list(stay=True)

    def _list(self, stay: bool = False) -> None:
        """With `stay`, the list keeps its place on the screen, and the chosen ship in view."""
        controls, listings = self.controls, self.listings
        try:
            listings.query, self._mistake = Query(self.search.text()), ""
        except REFUSALS as error:
            self._mistake = f"That search cannot be used: {error}"
        rows = list(filter(listings.query.finds, self.collection.listings.values()))
        unfiltered = len(rows)
        for test in controls.tests():
            rows = list(filter(test, rows))
        rows = in_order(rows, controls.order.value, controls.descending)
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

    def _replace_rows(self, rows: list[Listing], stay: bool) -> None:
        listings, bar = self.listings, self.view.verticalScrollBar()
        chosen = {each.path for each in self.chosen()} if self._gm_has_chosen else set[Path]()
        current, scrolled = self.selection.currentIndex().row(), bar.value()
        shown = self.preview.listing.path if self.preview.listing else None
        kept = [number for number, each in enumerate(rows) if chosen and each.path in chosen]
        if not kept and rows:  # a ship that has gone leaves its place to the next
            kept = [max(0, min(current, len(rows) - 1)) if stay and chosen else 0]
        was_in_view = self._is_current_in_view()
        self._is_listing = True
        listings.beginResetModel()
        listings.rows = rows
        listings.endResetModel()
        if kept:
            index = listings.index(next((n for n in kept if rows[n].path == shown), kept[0]), 0)
            self.selection.setCurrentIndex(index, Select.NoUpdate)
            self.selection.select(self._whole_rows(kept), Select.Select)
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
        selection, index, among = QItemSelection(), self.listings.index, set(numbers)
        firsts = (n for n in numbers if n - 1 not in among)
        lasts = (n for n in numbers if n + 1 not in among)
        for first, last in zip(firsts, lasts, strict=True):
            selection.select(index(first, 0), index(last, len(KEYS) - 1))
        return selection

    def _explain_nothing(self, unfiltered: int) -> None:
        controls, query, say = self.controls, self.listings.query, self.nothing.say
        typed = query.text.strip()[:60]
        if unfiltered:
            found = counted(unfiltered, "ship")
            advice = f"Without them, “{typed}” finds {found}." if typed else f"They hide {found}."
            say(
                "No ship gets past these filters",
                advice,
                "Clear the filters",
                controls.clear_filters,
            )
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
        controls, key = self.controls, KEYS[section]
        if key == FOUND:
            self._list(stay=True)  # puts the heading's arrow back
        else:
            is_again = key == controls.order.value
            controls.sort_by(key, not controls.descending if is_again else key == SAVED)

    def _choice_changed(self) -> None:
        if not self._is_listing:
            self._gm_has_chosen = True
            self._show_choice()

    def _show_choice(self) -> None:
        rows, everything = self.listings.rows, self.collection.listings
        selected, current = selected_rows(self.gallery), self.selection.currentIndex().row()
        if selected:
            shown: Listing | None = rows[current if current in selected else selected[0]]
        else:
            still = self.preview.listing and everything.get(self.preview.listing.path)
            shown = still or next(iter(rows or everything.values()), None)
        if shown:
            self.preview.show_ship(shown, self.listings.query.reasons(shown) if selected else [])
        self.commands.refresh()
        total = counted(len(everything), "ship")
        parts = [
            total if len(rows) == len(everything) else f"{len(rows):,} of {total}",
            f"{len(selected):,} selected" if len(selected) > 1 else "",
            "" if self.collection.is_complete else "still reading…",
        ]
        if self.collection.is_complete and all(each.is_example for each in everything.values()):
            parts.append("Each ship that you save or open joins these examples.")
        self.status.setText(self._mistake or " · ".join(filter(None, parts)))

    def _menu(self, at: QPoint) -> None:
        menu = popup(self)
        self.commands.fill(menu)
        menu.popup(self.view.viewport().mapToGlobal(at))
