"""This module shows the deck plans on a ship's page, tied to its slots, with their commands."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QTimer, Signal
from PySide6.QtGui import QAction, QActionGroup, QHideEvent
from PySide6.QtWidgets import QCheckBox, QMenu

from shipyard.decks import edits
from shipyard.decks.kind_of_plan import can_lie_across
from shipyard.decks.plan import PlanRoom
from shipyard.gui.decks.plan_viewer import DeckPlanViewer
from shipyard.gui.ship.deck_editing_state import DeckEditor
from shipyard.gui.ship.room_chooser import ask_to_swap
from shipyard.gui.widgets import Panel, action, column, finish_typing, menu_tool, popup, tip, tool
from shipyard.ships.deck_choices import DeckDirection
from shipyard.ships.design import Design
from shipyard.ships.enums import Location
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import span_of
from shipyard.ships.statistics import as_it_stands

REPLAN_AFTER = 120  # milliseconds without another edit
ANOTHER_LAYOUT = "Another layout"
LAYOUT_TIP = "Puts the same rooms in another order. Names and notes go with them."
PLAYERS_TIP = "Shows the plans as players get them, with no notes and no secret rooms."
SHOW_TIP = "Show the players these decks on their own screen, with no notes or secret rooms"
DIRECTIONS = {
    None: "Decks lie as suits the ship",
    DeckDirection.ALONG: "Decks lie along the hull, as in an airliner",
    DeckDirection.ACROSS: "Decks lie across the hull, as in a tower",
}


def _slots_lit_by(design: Design, address: Address) -> Iterator[Address]:
    """Yield the slots of the system at an address. An upper stage's stand for the whole stage."""
    yield from span_of(design, address)
    system = design.catalog.system.get(design.slot(address).system)
    if system and system.location == Location.STAGE:
        yield from (each for each, _ in design.all_slots() if each.stage > address.stage)


class DeckPlanPanel(Panel):
    """This panel shows the plans of the ship being edited, and follows a run of edits once."""

    room_clicked = Signal()
    name_wanted = Signal()
    export_wanted = Signal(object, object, bool)  # a design, any deck, and whether for players

    def __init__(self, decks: DeckEditor) -> None:
        editor = decks.editor
        super().__init__(editor.changed)
        self.decks, self.editor = decks, editor
        self.viewer = DeckPlanViewer()
        self.canvas = canvas = self.viewer.canvas
        self.another = tool("dices", LAYOUT_TIP, self._another_layout, ANOTHER_LAYOUT)
        self.another.setAccessibleName(ANOTHER_LAYOUT)
        self.arrange, self.arrange_menu = menu_tool("chevron-down", "Arrange the decks", "Arrange")
        self.for_players = QCheckBox("Players' version")
        self.for_players.setToolTip(tip(PLAYERS_TIP))
        self.export = tool("map", "Export or print the plans", self._export, "Export…")
        self.show_players = tool("monitor", SHOW_TIP, self._show_the_players, "Show")
        for widget in (
            self.another,
            self.arrange,
            self.for_players,
            self.show_players,
            self.export,
        ):
            self.viewer.tools.addWidget(widget)
        self.setLayout(column(self.viewer))
        self.setFocusProxy(canvas)
        self._is_in_view = False
        self._lights_selection = False  # not at first, so that a plan opens clean
        self._pause = QTimer(self, singleShot=True, interval=REPLAN_AFTER)
        self._pause.timeout.connect(self._replan_if_in_view)
        self.arrange_menu.aboutToShow.connect(self._list_arrangements)
        self.for_players.clicked.connect(decks.show_players_version)
        decks.planned.connect(self._show_plan)
        decks.chosen.connect(self._show_chosen)
        editor.pointed.connect(self._light)
        editor.selected.connect(self._follow_selection)
        canvas.slot_pointed.connect(editor.point_at)
        canvas.room_chosen.connect(self._choose)
        canvas.slot_chosen.connect(self._select)
        canvas.room_opened.connect(self.name_wanted)
        canvas.room_dropped.connect(decks.swap)
        canvas.menu_wanted.connect(self._offer_menu)

    def refresh(self) -> None:
        if self._is_in_view and self.editor.document is self.decks.document:
            self._pause.start()
        else:
            self._lights_selection = False
            self._replan_if_in_view()

    def _replan_if_in_view(self) -> None:
        self._pause.stop()
        self._is_in_view = self.isVisible() and self.editor.document is not None
        if self._is_in_view:
            self.decks.replan()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._pause.stop()
            self._is_in_view = False
            self.outdated()

    def _show_plan(self) -> None:
        decks = self.decks
        self.viewer.show_plan(decks.plan, decks.document)
        self.canvas.mark(decks.key)
        self.canvas.can_drag_rooms = not decks.is_for_players
        for widget in (self.another, self.arrange, self.show_players, self.export):
            widget.setEnabled(bool(decks.plan.decks))
        self._light()

    def _show_chosen(self) -> None:
        self.viewer.show_room(self.decks.key)
        self._light()

    def _light(self) -> None:
        """Light the slot pointed at, or else those selected, unless one room of them is chosen."""
        editor = self.editor
        if not self._is_in_view:
            return
        places = editor.selection if self._lights_selection and not self.decks.key else []
        if editor.under_pointer:
            places = [editor.under_pointer]
        self.canvas.light([slot for each in places for slot in _slots_lit_by(editor.design, each)])

    def _follow_selection(self) -> None:
        self._lights_selection = True
        if self._is_in_view and not self.decks.room_is_in_selected_slot:
            self.decks.choose("")
        self._light()

    def _choose(self, room: PlanRoom | None) -> None:
        self._lights_selection = False
        self.decks.choose(room.key if room else "")
        self._light()
        if room:
            self.room_clicked.emit()

    def _select(self, slot: Address) -> None:
        if not self.decks.key:  # it is armor, or a part outside the hull
            self.editor.select([slot])

    def _another_layout(self) -> None:
        self.decks.change(edits.with_next_layout, ANOTHER_LAYOUT)

    def _show_the_players(self) -> None:
        if self.decks.document:
            self.editor.session.show_decks_to_players(self.decks.document, self.viewer.deck)

    def _export(self) -> None:
        finish_typing()
        self.export_wanted.emit(self.decks.design, self.viewer.deck, self.decks.is_for_players)

    def _list_arrangements(self) -> None:
        menu, design = self.arrange_menu, self.decks.design
        menu.clear()
        choices = design.decks
        first = self._add_edit(menu, "Go back to the first layout", edits.with_first_layout)
        first.setEnabled(bool(choices.layout))
        unswap = self._add_edit(menu, "Put the swapped rooms back", edits.without_swaps)
        unswap.setEnabled(bool(choices.swaps))
        decks = self.decks.plan.decks
        crewed = {deck.stage for deck in decks if any(room.enterable for room in deck.rooms)}
        stages = as_it_stands(design, "").stages()
        if not any(can_lie_across(each) for each in stages if each.stage in crewed):
            return
        menu.addSeparator()
        group = QActionGroup(first)
        for direction, text in DIRECTIONS.items():
            turned = partial(edits.with_direction, direction=direction)
            item = action(menu, text, partial(self.decks.change, turned, "Turn the decks"))
            item.setCheckable(True)
            item.setChecked(direction == choices.direction)
            group.addAction(item)

    def _add_edit(self, menu: QMenu, text: str, edit: Callable[[Design], Design]) -> QAction:
        return action(menu, text, partial(self.decks.change, edit, text))

    def _offer_menu(self, at: QPoint) -> None:
        menu = popup(self)
        if (room := self.decks.room) and not self.decks.is_for_players:
            self._add_room_commands(menu, room)
        viewer = self.viewer
        if viewer.deck is not None:
            action(menu, "Show all the decks", partial(viewer.show_deck, None))
        elif len(viewer.plan.decks) > 1 and (deck := self.canvas.deck_at(QPointF(at))):
            alone = partial(viewer.show_deck, viewer.plan.decks.index(deck))
            action(menu, "Show this deck alone", alone)
        action(menu, "Fit in view", self.canvas.fit)
        menu.popup(self.canvas.mapToGlobal(at))

    def _add_room_commands(self, menu: QMenu, room: PlanRoom) -> None:
        def hide_or_show() -> None:
            self.decks.change_room(room.key, lambda own: own.edit(secret=not room.is_secret))

        action(menu, "Name this room", self.name_wanted.emit)
        secret = action(menu, "Secret from the players", hide_or_show)
        secret.setCheckable(True)
        secret.setChecked(room.is_secret)
        secret.setEnabled(room.can_hide)
        swap = partial(ask_to_swap, self, self.decks, room)
        action(menu, "Swap with another room…", swap).setEnabled(room.can_swap)
        menu.addSeparator()
