"""This module has the Rooms tab: the plan's key, beside a form for the chosen room."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from shipyard.decks import edits
from shipyard.decks.plan import PlanRoom
from shipyard.form_fields import ControlKind, FormBinding, FormField, button_field, heading, remark
from shipyard.gui import prompts
from shipyard.gui.decks.room_list import ListedRoom, RoomList, listed_rooms
from shipyard.gui.decks.room_text import stray_description, stray_line
from shipyard.gui.form_widgets import FormPanel
from shipyard.gui.inputs import scrolling
from shipyard.gui.prompts import Reply
from shipyard.gui.ship.deck_editing_state import DeckEditor
from shipyard.gui.ship.room_chooser import ask_to_move_details, ask_to_swap
from shipyard.gui.widgets import Panel, finish_typing, row
from shipyard.units import counted

NO_LONGER_ABOARD = "No longer in the ship"
HOW_TO_START = (
    "Click a room on the plan or in the list to name it, say whose it is, write a note or make it "
    "secret. Drag one room onto another to swap them."
)
AS_PLAYERS_SEE = (
    "This is the players' version, with no notes and no secret rooms. Untick it to edit the rooms."
)
KEPT = "This room is no longer in the ship. What you wrote comes back if the room does."
STILL_ABOARD = (
    "The design no longer has this room, but it is still aboard {}. What you wrote stays until "
    "the refit."
)
MAY_BE_ABOARD = (
    "A vessel in a campaign or a voyage that is not open may still have the room. It would lose "
    "the note, and the players would see the room."
)
ONE_BY_ONE = "Secrets and notes are discarded one at a time, since a vessel may still have them."
SECRET_TIP = "The players' plan shows solid structure here, with no door."
CANNOT_HIDE_TIP = "Players need this room to get into the ship or about it."


def _some_of(vessels: Iterable[str]) -> str:
    first, *others = dict.fromkeys(vessels)
    return f"{first[:60]} and {counted(len(others), 'other')}" if others else first[:60]


def _stray_line(decks: DeckEditor, key: str) -> ListedRoom:
    details = decks.design.decks.details_of(key)
    return ListedRoom(
        key, NO_LONGER_ABOARD, stray_line(key, details), stray_description(key, details)
    )


class RoomForm(FormPanel):
    """This form edits what the GM has written about the chosen room."""

    finished = Signal()  # by Esc, or by Enter in a line of text

    def __init__(self, decks: DeckEditor) -> None:
        super().__init__(decks.planned, decks.chosen, decks.editor.changed)
        self.decks = decks

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        is_entered = is_enter and isinstance(self.focusWidget(), QLineEdit)
        if event.key() == Qt.Key.Key_Escape or (is_entered and self.form.error.isHidden()):
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def fields(self) -> Iterator[FormField]:
        decks = self.decks
        room = decks.room
        if room:
            title = f"{room.number}. {room.usual_name}"
            yield heading(f"{title} · {room.slot}" if room.slot else title, "room")
        if decks.is_for_players:
            yield remark("help", AS_PLAYERS_SEE)
        elif room:
            yield from self._room_fields(room)
        elif decks.key:
            yield from self._stray_fields(decks.key)
        else:
            yield from self._fields_for_no_room()

    def _written_fields(self, key: str, usual_name: str, can_hide: bool) -> Iterator[FormField]:
        decks = self.decks
        details = decks.design.decks_with_stages.details_of(key)
        form = FormBinding(details, partial(decks.change_room, key))
        yield form.text(lambda room: room.name, "Name", usual_name)
        yield form.text(lambda room: room.occupant, "Occupant")
        yield form.notes(lambda room: room.note, "Note, which players never see")
        secret_tip = SECRET_TIP if can_hide else CANNOT_HIDE_TIP
        secret = form.check(lambda room: room.secret, "Secret from the players", secret_tip)
        yield secret.enabled_if(can_hide or form.model.secret)

    def _room_fields(self, room: PlanRoom) -> Iterator[FormField]:
        yield from self._written_fields(room.key, room.usual_name, room.can_hide)
        swap = partial(ask_to_swap, self, self.decks, room)
        yield button_field("swap", "Swap with another room…", swap).enabled_if(room.can_swap)

    def _stray_fields(self, key: str) -> Iterator[FormField]:
        vessels = self.decks.still_aboard.get(key)
        text = STILL_ABOARD.format(_some_of(vessels)) if vessels else KEPT
        yield remark("stray", text, ControlKind.WARNING)
        yield from self._written_fields(key, "", True)
        if not vessels:
            move = button_field("move", "Give this to another room…", partial(self._give, key))
            yield move.enabled_if(bool(self.decks.rooms))
            yield button_field("discard", "Discard", partial(self._discard_one, key))

    def _fields_for_no_room(self) -> Iterator[FormField]:
        decks = self.decks
        if decks.plan.decks:
            yield remark("help", HOW_TO_START)
        if not decks.stray_keys:
            return
        rooms = counted(len(decks.stray_keys), "room")
        text = f"The list ends with what you wrote about {rooms} that the design no longer has."
        if vessels := [name for names in decks.still_aboard.values() for name in names]:
            rooms = counted(len(decks.still_aboard), "room")
            text += f" Shipyard keeps it for {rooms} still aboard {_some_of(vessels)}."
        yield remark("stray", text, ControlKind.WARNING)
        unused = [key for key in decks.stray_keys if key not in decks.still_aboard]
        plain = [key for key in unused if not self._is_private(key)]
        if plain != unused:
            yield remark("one by one", ONE_BY_ONE)
        if plain:
            text = "Discard all of that" if plain == decks.stray_keys else "Discard the rest"
            yield button_field("discard all", text, partial(self._discard, plain))

    def _is_private(self, key: str) -> bool:
        details = self.decks.design.decks.details_of(key)
        return details.secret or bool(details.note)

    def _give(self, key: str) -> None:
        ask_to_move_details(self, self.decks, key, MAY_BE_ABOARD if self._is_private(key) else "")

    def _discard_one(self, key: str) -> None:
        finish_typing()
        question = f"Discard what you wrote about this room? {MAY_BE_ABOARD}"
        if not self._is_private(key) or prompts.confirm(self, question, Reply.DISCARD):
            self._discard([key])

    def _discard(self, keys: list[str]) -> None:
        self.decks.change(partial(edits.without_details, keys=keys), "Discard a room's details")


class RoomsPanel(Panel):
    """This panel lists the plan's rooms, and edits the one that is chosen."""

    def __init__(self, decks: DeckEditor) -> None:
        super().__init__(decks.planned)
        self.decks = decks
        self._listed = decks.document
        self.rooms = RoomList()
        self.details = RoomForm(decks)
        self.setLayout(row((self.rooms, 1), (scrolling(self.details), 1), margin=3, spacing=2))
        self.setFocusProxy(self.rooms)
        self.rooms.chosen.connect(decks.choose)
        self.rooms.opened.connect(self.start_naming)
        decks.chosen.connect(lambda: self.rooms.mark(decks.key))

    def refresh(self) -> None:
        decks = self.decks
        if decks.document is not self._listed:
            self._listed = decks.document
            self.rooms.search.clear()
            self.rooms.show_rooms([])  # so that another ship's list starts at its top
        strays = [_stray_line(decks, key) for key in decks.stray_keys]
        self.rooms.show_rooms([*listed_rooms(decks.plan), *strays])
        self.rooms.mark(decks.key)

    def start_naming(self) -> None:
        if "name" in self.details.form.inputs:
            self.details.form.go_to("name")
