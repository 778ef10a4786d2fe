"""This module lays out the Port section of a campaign's page, under the port's heading."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabWidget, QWidget

from shipyard.campaign.campaign import NO_MAP
from shipyard.campaign.next_voyage import map_of
from shipyard.campaign.port_planned_trip import on_arrival
from shipyard.campaign.port_preparation import new_seed
from shipyard.drawing.style import CENTRE, resized
from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.encounters.encounter_button import EncounterButton
from shipyard.gui.players.show_port_button import ShowPortButton
from shipyard.gui.port.editing_state import PortEditor
from shipyard.gui.port.map_chooser import MapChooser
from shipyard.gui.port.market import MarketPanel
from shipyard.gui.port.place_line import PlaceLine
from shipyard.gui.port.rules_dialog import PortRulesDialog
from shipyard.gui.port.where_next import WhereNextPanel
from shipyard.gui.port.work import WorkPanel
from shipyard.gui.port.yard import YardPanel
from shipyard.gui.widgets import (
    OneLineLabel,
    button,
    column,
    label,
    row,
    set_text_or_hide,
    widget_with,
)
from shipyard.ports.where_next import NextTrip
from shipyard.reports.port_page_text import (
    port_facts,
    stay_text,
    week_and_room_text,
    why_off_the_map,
    why_trading_is_off,
)

PORTS_ARE_OFF = (
    "Ports are off in this campaign. With them on, each port has freight, passengers, a market "
    "and a yard, docking has a fee, and Shipyard works out where it pays to go next. Nothing that "
    "has already happened changes, and Undo turns them off again."
)
LONGEST_NAME = 40  # characters
LONGEST_NEWS = 450


class PortSection(Page):
    """This section has all of a port call: where to go next, work, the market and the yard."""

    def __init__(self, campaign: CampaignEditor, play: Callable[[], object]) -> None:
        super().__init__()
        editor = PortEditor(campaign)
        self.editor = editor
        self.name = label()
        self.name.setFont(resized(self.font(), 1.3, bold=True))
        self.facts = OneLineLabel()
        self.back = button("Back to the vessel", lambda: editor.look_at(""))
        self.other = PlaceLine(editor, "Look at another port…", editor.look_at)
        self.figures = button("Fares and goods…", self._change_rules)
        self.secrets_off = QCheckBox("Hide secrets")
        self.secrets_off.setToolTip("Leave only what the players may see, to turn the screen round")
        self.news = label(wrap=True)
        self.not_here = label(role="warning", wrap=True)
        self.show_players = ShowPortButton(editor.session, lambda: editor.visit)
        self.encounter = EncounterButton(editor.session)
        self.choose_map = MapChooser(campaign)
        self.for_the_gm = widget_with(
            row(self.choose_map, self.back, self.other, self.figures, self.encounter)
        )
        tools = (self.for_the_gm, self.show_players, self.secrets_off)
        self.heading = widget_with(row(self.name, (self.facts, 1), *tools, spacing=10))
        self.where_next = WhereNextPanel(editor, play)
        self.work = WorkPanel(editor)
        self.market = MarketPanel(editor)
        self.yard = YardPanel(editor)
        self.room = label(role="muted")
        self.trade = QTabWidget()
        self.trade.tabBar().setAccessibleName("The port's work and market")
        self.trade.addTab(self.work, "Work")
        self.trade.addTab(self.market, "Market")
        self.trade.setCornerWidget(self.room)
        business = widget_with(column((self.trade, 1), self.yard, spacing=8))
        self.body = Panes(editor.session, "port", [(self.where_next, 52, 3), (business, 38, 2)])
        self.about = label(wrap=True)
        self.about.setAlignment(CENTRE)
        self.turn_on = button("Turn ports on", lambda: campaign.attempt(self._turn_on))
        self.mend = button("Mend the fares and goods…", self._change_rules)
        for each in (self.turn_on, self.mend):
            each.setProperty("role", "primary")
        buttons = row(None, self.turn_on, self.mend, None)
        self.idle = widget_with(
            column(None, row(None, (self.about, 2), None), buttons, None, spacing=10)
        )
        self.stack = QStackedWidget()
        for part in (self.body, self.idle):
            self.stack.addWidget(part)
        self.setLayout(column(self.heading, self.news, self.not_here, (self.stack, 1)))
        self.secrets_off.toggled.connect(self._face_players)
        editor.changed.connect(self._refresh)
        editor.began.connect(lambda: self.body.setCursor(Qt.CursorShape.BusyCursor))
        editor.goal_chosen.connect(self._point_at_goal)
        self.work.table.picked.connect(lambda: self.show_players.follow(self.work.offered))
        self.market.table.picked.connect(lambda: self.show_players.follow(self.market.table.chosen))

    def _point_at_goal(self) -> None:
        goal = self.editor.goal
        self.show_players.follow(goal if isinstance(goal, NextTrip) else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._face_players()
        self.editor.set_in_view(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.editor.set_in_view(False)
        self._face_players()

    def _face_players(self) -> None:
        self.editor.session.face_players(self, self.isVisible() and self.secrets_off.isChecked())

    def _refresh(self) -> None:
        editor = self.editor
        state, visit, call = editor.state, editor.visit, editor.call
        is_on = state.campaign.seed is not None
        is_gm = not editor.for_players
        self.body.unsetCursor()
        self.stack.setCurrentWidget(self.idle if editor.problem else self.body)
        self.about.setText(editor.problem if is_on else PORTS_ARE_OFF)
        self.turn_on.setVisible(not is_on)
        link = map_of(state, editor.vessel)
        self.mend.setVisible(visit is not None and is_gm and not link.file)
        self.choose_map.setVisible(link == NO_MAP)
        self.heading.setVisible(is_on)
        self.name.setText(visit.place.name[:LONGEST_NAME] if visit else "")
        self.facts.setText(editor.seen(port_facts(state, call)) if call else "")
        self.room.setText(week_and_room_text(state, call) if call else "")
        self.back.setVisible(editor.looked_at is not None)
        self.for_the_gm.setVisible(is_gm)
        self.show_players.setEnabled(call is not None)
        self.show_players.refresh()
        chart = visit.chart if visit else state.chart(link)
        self.other.setVisible(chart is not None and editor.vessel is not None)
        self.other.offer_places(chart if is_gm else None)
        news = not_here = ""
        if visit and not visit.is_here:
            is_ahead = editor.looked_at is None or on_arrival(state, visit) is not None
            not_here = why_trading_is_off(state, visit, is_ahead)
        elif visit:
            news = editor.seen(stay_text(state, visit.vessel))
            not_here = why_off_the_map(state, visit) if is_gm else ""
        set_text_or_hide(self.news, news[:LONGEST_NEWS])
        set_text_or_hide(self.not_here, not_here)

    def _turn_on(self) -> None:
        campaign = self.editor.campaign
        campaign.apply(campaign.campaign.edit(seed=new_seed()), "Turn ports on")

    def _change_rules(self) -> None:
        PortRulesDialog(self, self.editor).open()

    def area(self, area: FocusArea) -> QWidget | None:
        if self.editor.problem:
            return self.mend if self.turn_on.isHidden() else self.turn_on
        if area == FocusArea.MAIN:
            return self.where_next.table
        if area == FocusArea.SEARCH:
            return self.other
        panel = self.work if area == FocusArea.DETAILS else self.market
        self.trade.setCurrentWidget(panel)
        return panel.table
