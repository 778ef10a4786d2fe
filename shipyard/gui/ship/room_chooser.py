"""This module asks the GM for a second room, to swap with one or to take one's details."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from shipyard.decks.edits import swap_groups
from shipyard.decks.plan import PlanRoom
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.decks.room_list import RoomList, listed_rooms
from shipyard.gui.ship.deck_editing_state import DeckEditor
from shipyard.gui.widgets import column, finish_typing, label


class RoomChooser(Dialog):
    """This dialog lists some of a plan's rooms, and acts on the one that the GM chooses."""

    def __init__(
        self,
        parent: QWidget,
        decks: DeckEditor,
        question: str,
        verb: str,
        is_offered: Callable[[PlanRoom], bool],
        act: Callable[[PlanRoom], None],
    ) -> None:
        finish_typing()
        super().__init__(parent.window(), "Choose a room", 24, 28)
        offered = dict(decks.rooms)
        self.rooms = RoomList()
        self.rooms.show_rooms(listed_rooms(decks.plan, is_offered))
        self.arrange(column(label(question, wrap=True), (self.rooms, 1)), verb, self.accept)
        self._offer_to_act()
        self.rooms.chosen.connect(self._offer_to_act)
        self.rooms.search.textChanged.connect(self._offer_to_act)
        self.rooms.opened.connect(self.accept)
        self.accepted.connect(lambda: act(offered[self.rooms.key]))

    def _offer_to_act(self) -> None:
        self.go.setEnabled(bool(self.rooms.key))


def ask_to_swap(parent: QWidget, decks: DeckEditor, one: PlanRoom) -> None:
    partners = {key for group in swap_groups(decks.plan) if one.key in group for key in group}
    RoomChooser(
        parent,
        decks,
        f"Swap {one.number}. {one.name[:60]} with:",
        "Swap",
        lambda room: room.key in partners and room.key != one.key,
        lambda other: decks.swap(one, other),
    ).open()


def ask_to_move_details(parent: QWidget, decks: DeckEditor, key: str, warning: str) -> None:
    RoomChooser(
        parent,
        decks,
        f"{warning}\n\nGive this name, occupant and note to:".strip(),
        "Give",
        lambda room: room.key not in decks.design.decks.rooms,
        lambda room: decks.move_details(key, room),
    ).open()
