"""This module holds the deck plans of the ship being edited, and makes the GM's edits to them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from shipyard.base_model import REFUSALS, explain
from shipyard.decks import edits
from shipyard.decks.lay_out import deck_plan
from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import finish_typing
from shipyard.players.deck_plans import players_deck_plan
from shipyard.ships.deck_choices import RoomDetails
from shipyard.ships.design import Design
from shipyard.ships.slot_spans import span_of
from shipyard.workspace.documents import Document
from shipyard.workspace.rooms_still_aboard import vessels_with_rooms


class DeckEditor(QObject):
    """The DeckEditor holds the plan in view and the chosen room, for the widgets that show them.

    It lays nothing out until it is asked to, which the plan's panel does only while it is in view.
    """

    planned = Signal()  # there is a new plan
    chosen = Signal()  # another room is chosen, or none

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self.document: Document[Design] | None = None  # whose plan this is
        self.plan = DeckPlan("", ())
        self.rooms: dict[str, PlanRoom] = {}
        self.stray_keys: list[str] = []  # of details whose room is no longer in the ship
        self.still_aboard: dict[str, list[str]] = {}  # the open vessels that have each of those
        self.key = ""  # of the chosen room, which may be one of those
        self.is_for_players = False

    @property
    def design(self) -> Design:
        return self.document.value if self.document else self.editor.design

    @property
    def room(self) -> PlanRoom | None:
        return self.rooms.get(self.key)

    def replan(self) -> None:
        if self.editor.document is not self.document:
            self.document, self.key = self.editor.document, ""
        if self.is_for_players:
            self.plan, self.stray_keys = players_deck_plan(self.design), []
        else:
            self.plan = deck_plan(self.design)
            self.stray_keys = edits.keys_without_rooms(self.design, self.plan)
        if self.document:
            workspace = self.editor.session.workspace
            self.still_aboard = vessels_with_rooms(workspace, self.document, self.stray_keys)
        rooms = (room for deck in reversed(self.plan.decks) for room in deck.rooms)
        self.rooms = {room.key: room for room in rooms if room.key}
        self.planned.emit()
        if self.key not in self.rooms and self.key not in self.stray_keys:
            self.choose("")

    def show_players_version(self, is_for_players: bool) -> None:
        finish_typing()
        self.is_for_players = is_for_players
        self.replan()

    def choose(self, key: str) -> None:
        """Choose a room by its key and select its slot, or choose none with ""."""
        if key != self.key:
            finish_typing()
            self.key = key
            self.chosen.emit()
        if self.room and self.room.slot:
            self.editor.select([self.room.slot])

    @property
    def room_is_in_selected_slot(self) -> bool:
        slot = self.room.slot if self.room else None
        return slot in span_of(self.editor.design, self.editor.current)

    def change(self, change: Callable[[Design], Design], text: str) -> None:
        """Edit the design as one step that the Undo menu calls `text`, or say why it cannot be."""
        finish_typing()
        try:
            self._apply(change(self.design), text)
        except REFUSALS as error:
            self.editor.session.notice_for_now(explain(error))

    def _apply(self, design: Design, text: str) -> None:
        if self.document:
            self.editor.session.edit(self.document, design, text)

    def change_room(self, key: str, change: Callable[[RoomDetails], RoomDetails]) -> None:
        """Change a room's details. A refusal is raised, for a form to show under its field."""
        self._apply(edits.with_room_changed(self.design, key, change), "Edit a room")

    def swap(self, one: PlanRoom, other: PlanRoom) -> None:
        swapped = partial(edits.with_rooms_swapped, plan=self.plan, one=one, other=other)
        self.change(swapped, "Swap two rooms")
        self.choose(one.key)

    def move_details(self, key: str, room: PlanRoom) -> None:
        self.change(partial(edits.with_details_moved, key=key, room=room), "Move a room's details")
        if key not in self.design.decks.rooms:
            self.choose(room.key)
