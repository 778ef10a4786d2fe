"""This module has the window in which the GM reads the deck plans of a ship in play."""

from contextlib import suppress

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.kept_hull import with_vessels_decks
from shipyard.campaign.ships_in_play import ShipInPlay
from shipyard.campaign.vessel_deck_plans import plan_in_play
from shipyard.decks.edits import with_room_found
from shipyard.decks.plan import DeckPlan, PlanRoom
from shipyard.errors import RefusedError
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.decks.plan_viewer import DeckPlanViewer
from shipyard.gui.decks.room_list import ListedRoom, RoomList, listed_rooms
from shipyard.gui.decks.room_text import room_description
from shipyard.gui.inputs import DropDown
from shipyard.gui.players.on_show_reminder import ABOUT_TAKING_DOWN, TAKE_DOWN
from shipyard.gui.session import Session
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    button,
    column,
    label,
    row,
    set_text_or_hide,
    tip,
    widget_with,
)
from shipyard.players.vessel_deck_plans import players_plan_of
from shipyard.reports.deck_plan_on_show import DeckPlanOnShow, mask_for
from shipyard.reports.players_decks import DeckView, seen_condition
from shipyard.reports.vessel_summary import condition_text
from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.ship_references import FighterReference, ShipReference, ships_in

SIDE_LINES = 18
ABOUT_SHOWING = "Put what you see here on the players' screen, without your notes or secret rooms"
ABOUT_TELLING = "Otherwise the players see only its rooms, and how hurt it looks from outside"
ABOUT_SECRETS = "The players' plan has solid structure in its place. Untick it when they find it."
FACING = "Play is facing the players, so this is their version."


def _area(box: QRectF) -> float:
    return box.width() * box.height()


class DeckPlanWindow(Dialog):
    """This window shows a ship's plans with its damage, and sends them to the players' screen.

    It stays open beside a campaign, a voyage or a fight, and follows every change to the ship.
    """

    rooms_wanted = Signal(object, str)  # to edit: this design's, starting at the room with this key

    def __init__(
        self, parent: QWidget, session: Session, reference: ShipReference, home: AnyDocument
    ) -> None:
        super().__init__(parent, "Deck plan", 76, 41)
        self.session = session
        self.reference = reference
        self.home = home  # the campaign or fight whose other ships are on offer
        self.ship: ShipInPlay | None = None
        self.viewer = DeckPlanViewer()
        self.ships = DropDown[ShipReference]("The ship")
        self.condition = label(role="warning", wrap=True)
        self.aboard = label(role="muted", wrap=True)
        self.rooms = RoomList()
        self.about_room = QPlainTextEdit(readOnly=True)
        self.secret = QCheckBox("Secret room")
        self.tells_all = QCheckBox("With its damage, occupants and craft")
        self.seen = OneLineLabel()
        self.show_them = button("Show the players", self._show_players)
        self.take_down = button(TAKE_DOWN, session.take_down_deck_plan)
        self.edit_rooms = button("Edit its rooms", self._edit_rooms)
        self.export = button("Export…", self._export)
        self._arrange()
        self._connect()
        self.show_ship(reference, home)

    def _arrange(self) -> None:
        self.about_room.setAccessibleName("The chosen room")
        self.about_room.setPlaceholderText("Click a room to read about it.")
        self.about_room.setTabChangesFocus(True)
        self.secret.setToolTip(tip(ABOUT_SECRETS))
        self.tells_all.setToolTip(tip(ABOUT_TELLING))
        self.show_them.setToolTip(tip(ABOUT_SHOWING))
        self.show_them.setProperty("role", "primary")
        self.take_down.setToolTip(ABOUT_TAKING_DOWN)
        self.ships.setSizeAdjustPolicy(
            DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        side = widget_with(
            column(
                self.ships,
                self.condition,
                self.aboard,
                (self.rooms, 5),
                (self.about_room, 2),
                self.secret,
                row((self.edit_rooms, 1), (self.export, 1)),
                spacing=6,
            )
        )
        side.setFixedWidth(self.fontMetrics().height() * SIDE_LINES)
        foot = row(
            self.show_them,
            self.tells_all,
            self.take_down,
            (self.seen, 1),
            button("Close", self.reject),
            spacing=10,
        )
        body = row((self.viewer, 1), side, spacing=8)
        self.setLayout(column((body, 1), foot, margin=8, spacing=8))

    def _connect(self) -> None:
        session = self.session
        for signal in (
            session.changed,
            session.documents_changed,
            session.players_view_changed,
            session.preferences_changed,
        ):
            signal.connect(self._refresh)
        session.seen_decks_changed.connect(self._say_what_is_seen)
        self.ships.chosen.connect(lambda reference: self.show_ship(reference, self.home))
        self.viewer.canvas.room_chosen.connect(self._describe_room)
        self.rooms.chosen.connect(self._go_to_room)
        self.secret.clicked.connect(self._make_secret)
        self.tells_all.clicked.connect(self._tell_more_or_less)
        keys = QKeySequence.StandardKey
        for text, act, key in (
            ("Undo", session.undo, keys.Undo),
            ("Redo", session.redo, keys.Redo),
        ):
            action(self, text, act, key).setShortcutContext(Qt.ShortcutContext.WindowShortcut)

    def show_ship(self, reference: ShipReference, home: AnyDocument) -> None:
        """Turn to a ship. If the players can see it, turn to the deck that they see too."""
        self.reference, self.home = reference, home
        view = self._view_on_show()
        self.tells_all.setChecked(bool(view and view.tells_all))
        self._refresh()
        if view:
            self.viewer.show_deck(view.deck)
        self.viewer.setFocus()

    def _view_on_show(self) -> DeckView | None:
        on_show = self.session.deck_plan_on_show
        return on_show.view if on_show and on_show.reference == self.reference else None

    def _look_up(self) -> tuple[ShipInPlay | None, DeckPlan]:
        """Return the ship and its plans, which are the players' while they can see this window."""
        session = self.session
        try:
            ship = self.reference.ship(session.workspace)
            if not session.faces_players:
                return ship, plan_in_play(ship)
            return ship, players_plan_of(
                ship, mask_for(session.workspace, [self.reference.document])
            )
        except REFUSALS as error:
            return None, DeckPlan("", (), session.masked(explain(error, placed=False)))

    def _refresh(self) -> None:
        session, workspace = self.session, self.session.workspace
        if self.home not in workspace.open or self.reference.document not in workspace.open:
            self.close()
            return
        ship, plan = self._look_up()
        self.ship = ship
        is_private = not session.faces_players
        self.setWindowTitle(f"Deck plan: {plan.name}" if plan.name else "Deck plan")
        self.viewer.show_plan(plan, self.reference)
        self._list_ships()
        self._list_rooms(plan)
        self._describe_ship()
        self._describe_room()
        has_decks = bool(plan.decks)
        self.show_them.setEnabled(has_decks)
        self.export.setEnabled(has_decks and is_private)
        self.edit_rooms.setEnabled(is_private and bool(self.reference.design_document(workspace)))
        self.tells_all.setVisible(bool(has_decks and ship and not ship.is_partys))
        self._say_what_is_seen()

    def _list_ships(self) -> None:
        """Offer the ships in play, and those on either screen even if their fight is over."""
        session, workspace = self.session, self.session.workspace
        offered: dict[ShipReference, str] = {}
        if not session.faces_players:
            offered.update(ships_in(workspace, self.home))
            if on_show := session.deck_plan_on_show:
                with suppress(*REFUSALS):  # it is about to be taken down
                    offered[on_show.reference] = on_show.reference.ship(workspace).name
        if name := self.viewer.plan.name:
            offered[self.reference] = name
        self.ships.offer(list(offered.items()))
        self.ships.show_value(self.reference)

    def _describe_ship(self) -> None:
        ship = self.ship
        condition = about = ""
        if ship and self.session.faces_players:
            condition, about = seen_condition(ship), FACING
        elif ship:
            condition = condition_text(ship.design, frozenset())
            if ship.craft:
                about = f"Aboard: {', '.join(each.name for each in ship.craft)}"[:200]
        set_text_or_hide(self.condition, condition)
        set_text_or_hide(self.aboard, about)

    def _list_rooms(self, plan: DeckPlan) -> None:
        listed: list[ListedRoom] = []
        for harm in (Harm.DESTROYED, Harm.DISABLED):
            harmed = {room.key for deck in plan.decks for room in deck.rooms if room.harm == harm}
            rooms = (each for each in listed_rooms(plan) if each.key in harmed)
            listed += (each._replace(heading=harm.capitalize()) for each in rooms)
        self.rooms.show_rooms([*listed, *listed_rooms(plan, lambda room: not room.harm)])

    def _go_to_room(self, key: str) -> None:
        self.viewer.show_room(key)
        self._describe_room()

    @property
    def _room(self) -> PlanRoom | None:
        return self.viewer.room(self.viewer.canvas.chosen)

    def _describe_room(self) -> None:
        room = self._room
        text = room_description(room._replace(note="")) if room else ""
        if room and room.note:
            text += f"\n\n{room.note}"  # whole, where a tooltip cuts it short
        if text != self.about_room.toPlainText():
            self.about_room.setPlainText(text)
        self.rooms.mark(room.key if room else "")
        self.secret.setChecked(bool(room and room.is_secret))
        self.secret.setEnabled(bool(room and room.can_hide) and not self.session.faces_players)

    def _make_secret(self, is_secret: bool) -> None:
        if self.ship and (room := self._room):
            try:
                self._store(self.ship.design, room.key, is_secret)
            except REFUSALS as error:
                reason = explain(error, placed=False).rstrip(".")
                self.session.notice_for_now(f"Not changed: {reason}.")
        self._describe_room()

    def _store(self, ship: Design, key: str, is_secret: bool) -> None:
        """Hide or reveal a room in the ship's design or, if it has none, in its fight's copy."""
        session, reference = self.session, self.reference
        choices = with_room_found(ship.decks, key, not is_secret)
        text = "Hide a room" if is_secret else "Reveal a room"
        if design := reference.design_document(session.workspace):
            session.edit(design, with_vessels_decks(design.value, ship, choices), text)
        elif isinstance(reference, FighterReference):
            edited = reference.with_decks(choices)
            if campaign := reference.document.holding(Campaign):
                state = session.state_of(campaign).after(edited.as_a(Campaign))
                session.edit_campaign(campaign, state, text)
            else:
                session.edit_together(reference.document, edited, {}, text)
        else:
            raise RefusedError("the ship's design is missing")

    def _view_in_sight(self) -> DeckView:
        """Return what the GM is looking at. Of several decks that are zoomed in on, it is one."""
        viewer, canvas = self.viewer, self.viewer.canvas
        tells_all = self.tells_all.isChecked()
        if canvas.zoom == 1:
            return DeckView(viewer.deck, None, tells_all)
        sight = QRectF(canvas.rect())
        placed = max(canvas.placed, key=lambda each: _area(each.box.intersected(sight)))
        deck = viewer.plan.decks.index(placed.deck)
        box = placed.box.intersected(sight)
        if box.isEmpty() or sight.contains(placed.box):
            return DeckView(deck, None, tells_all)
        first = (box.topLeft() - placed.origin) / placed.scale
        last = (box.bottomRight() - placed.origin) / placed.scale
        return DeckView(deck, (first.x(), first.y(), last.x(), last.y()), tells_all)

    def _show_players(self) -> None:
        self.session.show_deck_plan(DeckPlanOnShow(self.reference, self._view_in_sight()))

    def _tell_more_or_less(self, tells_all: bool) -> None:
        if view := self._view_on_show():
            told = view._replace(tells_all=tells_all)
            self.session.show_deck_plan(DeckPlanOnShow(self.reference, told))

    def _say_what_is_seen(self) -> None:
        text = self.session.seen_decks_text
        self.seen.setText(text or "The players see no deck plan.")
        self.take_down.setEnabled(bool(text))

    def _edit_rooms(self) -> None:
        if design := self.reference.design_document(self.session.workspace):
            self.rooms_wanted.emit(design, self.viewer.canvas.chosen)
            self.close()

    def _export(self) -> None:
        from shipyard.gui.export_commands import ExportCommands

        if ship := self.ship:
            commands = ExportCommands(self, self.session)
            exported = commands.in_play(ship, self.reference.document, self.tells_all.isChecked())
            commands.export_decks(exported, self.viewer.deck)
