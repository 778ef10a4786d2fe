"""This module has the Rooms tab: the plan's key, beside a form for the chosen room."""

from collections.abc import Iterator
from functools import partial

from shipyard.decks import edits
from shipyard.decks.plan import PlanRoom
from shipyard.form_fields import ControlKind, FormBinding, FormField, button_field, heading, remark
from shipyard.gui.decks.room_list import ListedRoom, RoomList, listed_rooms
from shipyard.gui.form_widgets import FormPanel
from shipyard.gui.inputs import scrolling
from shipyard.gui.ship.deck_editing_state import DeckEditor
from shipyard.gui.ship.room_chooser import ask_to_move_details, ask_to_swap
from shipyard.gui.widgets import Panel, row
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
SECRET_TIP = "The players' plan shows solid structure here, with no door."
CANNOT_HIDE_TIP = "Players need this room to get into the ship or about it."


def _stray_line(decks: DeckEditor, key: str) -> ListedRoom:
    details = decks.design.decks.details_of(key)
    place = key.capitalize()
    text = " · ".join(" ".join(each.split()) for each in (details.name, place) if each)
    description = "\n".join(filter(None, (text, details.occupant, details.note[:600])))
    return ListedRoom(key, NO_LONGER_ABOARD, text, description)


class RoomForm(FormPanel):
    """This form edits what the GM has written about the chosen room."""

    def __init__(self, decks: DeckEditor) -> None:
        super().__init__(decks.planned, decks.chosen, decks.editor.changed)
        self.decks = decks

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
        secret_tip = SECRET_TIP if can_hide else CANNOT_HIDE_TIP
        secret = form.check(lambda room: room.secret, "Secret from the players", secret_tip)
        yield secret.enabled_if(can_hide or form.model.secret)
        yield form.notes(lambda room: room.note, "Note, which players never see")

    def _room_fields(self, room: PlanRoom) -> Iterator[FormField]:
        yield from self._written_fields(room.key, room.usual_name, room.can_hide)
        swap = partial(ask_to_swap, self, self.decks, room)
        yield button_field("swap", "Swap with another room…", swap).enabled_if(room.can_swap)

    def _stray_fields(self, key: str) -> Iterator[FormField]:
        yield remark("stray", KEPT, ControlKind.WARNING)
        yield from self._written_fields(key, "", True)
        move = partial(ask_to_move_details, self, self.decks, key)
        can_move = bool(self.decks.rooms)
        yield button_field("move", "Give this to another room…", move).enabled_if(can_move)
        yield button_field("discard", "Discard", partial(self._discard, [key]))

    def _fields_for_no_room(self) -> Iterator[FormField]:
        if self.decks.plan.decks:
            yield remark("help", HOW_TO_START)
        if keys := self.decks.stray_keys:
            rooms = counted(len(keys), "room")
            text = f"The list ends with what you wrote about {rooms} that the ship no longer has."
            yield remark("stray", text, ControlKind.WARNING)
            yield button_field("discard all", "Discard all of that", partial(self._discard, keys))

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
