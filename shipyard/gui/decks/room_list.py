"""This module lists a plan's rooms by deck, as its key does, under a box that searches them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.drawing.style import resized
from shipyard.gui.decks.room_text import room_description, room_line
from shipyard.gui.inputs import search_line
from shipyard.gui.widgets import action, column, tip


class ListedRoom(NamedTuple):
    """This is one line of a list of rooms, with the heading that it comes under."""

    key: str
    heading: str
    text: str
    description: str


def listed_rooms(plan: DeckPlan, is_wanted: Callable[[PlanRoom], bool] = bool) -> list[ListedRoom]:
    """List a plan's rooms once each, in the order of their numbers on each deck."""
    listed: dict[str, ListedRoom] = {}
    for deck in plan.decks:
        for room in sorted(deck.rooms, key=lambda room: room.number):
            if room.key and room.key not in listed and is_wanted(room):
                text, description = room_line(room), room_description(room)
                listed[room.key] = ListedRoom(room.key, deck.name, text, description)
    return list(listed.values())


class RoomList(QWidget):
    """This list finds a room by its number, name, slot, occupant or note."""

    chosen = Signal(str)  # a room's key
    opened = Signal(str)  # by Enter or a double click

    def __init__(self) -> None:
        super().__init__()
        self._rooms: list[ListedRoom] = []
        self._keys: list[str] = []  # of each row, which is "" for a heading
        self._marked = ""
        self.search = search_line("Find a room, an occupant or a note")
        self.search.setAccessibleName("Find a room")
        self.rows = QListWidget()
        self.rows.setAccessibleName("Rooms")
        self.rows.setUniformItemSizes(True)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.search, (self.rows, 1)))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._fill)
        action(self.search, "Go to the first room found", self._go_to_first, "Down Return")
        action(self.rows, "Open the room", self._open, "Return")
        self.rows.currentRowChanged.connect(self._choose)
        self.rows.itemDoubleClicked.connect(self._open)

    @property
    def key(self) -> str:
        """This is the key of the room on the current row, or ""."""
        row = self.rows.currentRow()
        return self._keys[row] if row >= 0 else ""

    def show_rooms(self, rooms: Sequence[ListedRoom]) -> None:
        if list(rooms) != self._rooms:
            self._rooms = list(rooms)
            self._fill()

    def mark(self, key: str) -> None:
        """Make a room's row the current one, or none with "", and emit no signal."""
        self._marked = key
        with QSignalBlocker(self.rows):
            self.rows.setCurrentRow(self._keys.index(key) if key and key in self._keys else -1)
        self.rows.scrollTo(self.rows.currentIndex())

    def _fill(self) -> None:
        words = self.search.text().casefold().split()
        scrolled = self.rows.verticalScrollBar().value()
        heading = None
        with QSignalBlocker(self.rows):
            self.rows.clear()
            self._keys = []
            for room in self._rooms:
                if not all(word in room.description.casefold() for word in words):
                    continue
                if room.heading != heading:
                    heading = room.heading
                    self._add_heading(heading)
                QListWidgetItem(room.text, self.rows).setToolTip(tip(room.description))
                self._keys.append(room.key)
            if words and not self._keys:
                self._add_heading("No room has those words")
        self.rows.doItemsLayout()
        self.rows.verticalScrollBar().setValue(scrolled)
        self.mark(self._marked)

    def _add_heading(self, text: str) -> None:
        item = QListWidgetItem(text, self.rows)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setFont(resized(self.font(), 1, bold=True))
        item.setForeground(self.palette().placeholderText())
        self._keys.append("")

    def _choose(self) -> None:
        if self.key:
            self._marked = self.key
            self.chosen.emit(self.key)

    def _go_to_first(self) -> None:
        if any(self._keys):
            self.rows.setCurrentRow(1)  # under the first heading
            self.rows.setFocus()

    def _open(self) -> None:
        if self.key:
            self.opened.emit(self.key)
