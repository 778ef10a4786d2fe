"""This module has Where next: the ports in reach, their map, and the working of the chosen trip."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from shipyard.campaign import port_actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.listed_port import listed_trip
from shipyard.campaign.port_call import OutOfReach, PortCall
from shipyard.campaign.port_planned_trip import with_load_taken
from shipyard.campaign.state import CampaignState
from shipyard.gui import prompts
from shipyard.gui.base_page import Panes
from shipyard.gui.campaign.read_only_table import AlarmDelegate, RowCells, TableColumn
from shipyard.gui.entries.campaign_or_voyage_log import Cancelled
from shipyard.gui.port.deal_controls import DealButton, allow
from shipyard.gui.port.editing_state import Goal, PortEditor
from shipyard.gui.port.place_line import PlaceLine
from shipyard.gui.port.profit_map import ProfitMap
from shipyard.gui.port.tables import SteadyTable, working_table
from shipyard.gui.prompts import Reply
from shipyard.gui.widgets import (
    OneLineLabel,
    action,
    button,
    column,
    escape_ampersands,
    label,
    row,
    widget_with,
)
from shipyard.maps.map_model import Chart
from shipyard.players.maps import players_map
from shipyard.ports.where_next import MOST_TIPS, NextTrip, TradeTip
from shipyard.reports import port_page_text as text
from shipyard.reports.port_words import load_text, on_time_text
from shipyard.units import in_currency, number

COLUMNS = (
    TableColumn("Port", stretches=True),
    TableColumn("Days", is_figure=True),
    TableColumn("Fuel", is_figure=True),
    TableColumn("Best load", is_figure=True),
    TableColumn("On time", is_figure=True),
    TableColumn("Profit a day", is_figure=True),
)
ON_TIME, PROFIT = 4, 5
RISKY = 0.5  # a chance of being on time
GO = "Take the load and plan the trip"
WORKING = "Working out the trips…"
NO_MAP = "This port is on no map, so Shipyard cannot tell where a ship could go from it."
NO_TIPS = "No goods from this market are worth carrying there."
NO_ROOM = "The holds would have no room left for goods."
NO_PORTS = "No other port is near. Click a place on the map to price a trip there."


class WhereNextPanel(QWidget):
    """This panel ranks the trips from a port, and takes the chosen one's load in one click."""

    def __init__(self, editor: PortEditor, play: Callable[[], object]) -> None:
        super().__init__()
        self.editor = editor
        self._whole: tuple[Chart, bool] | None = None
        self._chart: Chart | None = None  # without its secrets, if the players can see it
        self.map = ProfitMap()
        self.title = OneLineLabel("heading")
        self.working = working_table("The working of the chosen trip")
        self.table = SteadyTable[Goal](
            "Where next?", COLUMNS, self._cells, lambda goal: goal.name, editor.seen
        )
        self.farther = PlaceLine(editor, "Price a trip to…", self._price_named)
        self.planned = OneLineLabel("muted")
        self.go = DealButton(GO, self._go)
        self.play = button("Play", play)
        self.go.setProperty("role", "primary")
        self.play.setProperty("role", "primary")
        self.tips_title = label(role="muted")
        self.tips = [DealButton("", partial(self._buy, place)) for place in range(MOST_TIPS)]
        self._arrange()
        action(self.table, GO, self.go.click, "Return")
        self.table.picked.connect(self._pick)
        self.map.place_clicked.connect(editor.price_trip_to)
        editor.changed.connect(self.refresh)
        editor.goal_chosen.connect(self._show_goal)

    def _arrange(self) -> None:
        session = self.editor.session
        working = widget_with(column(self.title, (self.working, 1)))
        self.above = Panes(session, "port map", [(self.map, 32, 3), (working, 22, 1)])
        heading = label("Where next?", "heading")
        bar = row(heading, self.farther, (self.planned, 1), self.go, self.play, spacing=8)
        for each in self.tips:  # a long name must not widen the window
            each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
            each.setMinimumWidth(60)
        self.tips_title.setMinimumHeight(self.tips[0].sizeHint().height())
        below = widget_with(column(bar, (self.table, 1), row(self.tips_title, *self.tips, None)))
        panes = Panes(session, "port trips", [(self.above, 20, 3), (below, 19, 2)], stacked=True)
        self.setLayout(column(panes))
        for alarmed in (ON_TIME, PROFIT):
            self.table.setItemDelegateForColumn(alarmed, AlarmDelegate(self.table))

    def _cells(self, goal: Goal) -> RowCells:
        if isinstance(goal, OutOfReach):
            return RowCells([goal.name, "", "", "Out of reach", "", ""], is_planned=True)
        alarms = []
        if goal.left_late or goal.on_time < RISKY:
            alarms.append(ON_TIME)
        if goal.profit_a_day < 0:
            alarms.append(PROFIT)
        is_planned = self.editor.is_planned(goal)
        way = text.trip_way(goal)
        texts = [
            f"{way} (planned)" if is_planned else way,
            number(goal.days, 1),
            text.trip_fuel(goal),
            load_text(goal.tons, goal.passengers) or "Nothing to take",
            on_time_text(goal),
            in_currency(goal.profit_a_day, self.editor.currency, sign=True),
        ]
        return RowCells(texts, alarms=alarms, is_bold=is_planned)

    def refresh(self) -> None:
        editor, call = self.editor, self.editor.call
        self.table.blank = WORKING
        if call:
            self.table.blank = NO_PORTS if call.visit.chart else NO_MAP
        self._show_map()
        self.table.show_items(editor.goals)
        self._show_plan()
        self.table.setAutoScroll(False)
        self._show_goal()
        self.table.setAutoScroll(True)

    def _show_map(self) -> None:
        editor, call = self.editor, self.editor.call
        whole = call.visit.chart if call else None
        self.farther.setEnabled(whole is not None)
        self.above.setVisible(not editor.visit or editor.visit.chart is not None)
        if not (call and whole):
            self.map.show_nothing()
            return
        if not (self._whole and self._whole == (whole, editor.for_players)):
            self._whole = whole, editor.for_players
            self._chart = players_map(whole) if editor.for_players else whole
        assert self._chart
        self.farther.offer_places(self._chart)
        self.map.date = call.date
        self.map.currency = editor.currency
        trips = [listed_trip(each) for each in call.next]
        self.map.show_trips(self._chart, call.visit.place.point, call.visit.is_here, trips)

    def _show_plan(self) -> None:
        editor, call = self.editor, self.editor.call
        history = editor.state.histories[call.visit.vessel] if call else None
        trip = history.trip if history else None
        can_play = bool(trip and trip.plan.rows and not trip.start.stranded)
        why_not = "No voyage is planned yet."
        if trip and trip.start.stranded:
            why_not = editor.seen(f"The voyage waits, because {trip.start.stranded}.")
        allow(self.play, "" if can_play else why_not)
        planned = ""
        if history and trip and can_play:
            when = "Under way" if history.is_under_way else "Planned"
            planned = editor.seen(f"{when}: {editor.state.places.renamed(trip.name)}")
        self.planned.setText(planned)

    def _show_goal(self) -> None:
        editor, call, goal = self.editor, self.editor.call, self.editor.goal
        self.table.select(goal.name if goal else "")
        lines = []
        title = ""
        if call and isinstance(goal, NextTrip):
            title = text.trip_title(call, goal)
            lines = list(text.trip_working(goal, editor.currency))
        elif isinstance(goal, OutOfReach):
            title = f"{goal.name} is out of reach"
            lines = [text.WorkingLine(goal.why)]
        self.title.setText(editor.seen(title))
        self.working.show_items([line._replace(text=editor.seen(line.text)) for line in lines])
        chart = self.map.chart
        self.map.mark(next((p.point for p in chart.place if goal and p.name == goal.name), None))
        self._allow_going(goal if isinstance(goal, NextTrip) else None)

    def _going(self) -> tuple[str, str]:
        """Return the words on the main button, and why it cannot be pressed if it cannot."""
        editor, call, goal = self.editor, self.editor.call, self.editor.goal
        if call is None or goal is None:
            return GO, "There is no trip to take."
        if isinstance(goal, OutOfReach):
            return "Out of reach", editor.seen(goal.why)
        if not editor.can_trade:
            return "The vessel is not here", editor.why_no_trade
        if editor.is_planned(goal):
            if goal.load:
                return "Take the load", ""
            return "No more to take", "No other work for this voyage fits and would be on time."
        if editor.state.histories[call.visit.vessel].is_under_way:
            return "Take the load and divert" if goal.load else "Divert", ""
        return GO if goal.load else "Plan the trip", ""

    def _allow_going(self, trip: NextTrip | None) -> None:
        call = self.editor.call
        verb, why_not = self._going()
        if self.go.hasFocus() and why_not:
            self.play.setFocus()
        allow(self.go, why_not)
        self.go.setText(verb)
        tips = trip.tips if trip else ()
        self.tips_title.setText("Worth carrying:" if tips else "")
        if call and trip and not tips:
            self.tips_title.setText(NO_TIPS if call.trader.tons_free > trip.tons else NO_ROOM)
        for place, each in enumerate(self.tips):
            each.setVisible(place < len(tips))
            if place < len(tips):
                self._word_tip(each, tips[place])

    def _word_tip(self, widget: QPushButton, lot: TradeTip) -> None:
        currency = self.editor.currency
        cost = in_currency(lot.cost, currency)
        name = self.editor.seen(lot.name)[:24]
        widget.setText(escape_ampersands(f"Buy {number(lot.tons, 1)} t {name}, {cost}"))
        gain = in_currency(lot.gain, currency)
        about = f"At the usual price there, it would make {gain} over its cost."
        allow(widget, self.editor.why_no_trade, about)

    def _pick(self) -> None:
        if goal := self.table.chosen:
            self.editor.choose_goal(goal.name)

    def _price_named(self, name: str) -> None:
        chart = self.map.chart
        self.editor.price_trip_to(chart.place[chart.find(name)])
        self.table.setFocus()

    def _go(self) -> None:
        trip = self.editor.goal
        if not isinstance(trip, NextTrip):
            return

        def taken(state: CampaignState, call: PortCall) -> Campaign:
            if self.editor.is_planned(trip):
                return with_load_taken(state, call, trip)
            question = self.editor.seen(text.replacing_question(state, call.visit.vessel, trip))
            if question and not prompts.confirm(self, question, Reply.REPLACE):
                raise Cancelled
            return port_actions.with_trip_taken(state, call, trip)

        self.editor.act(taken, self.go.text())

    def _buy(self, place: int) -> None:
        trip = self.editor.goal
        if not isinstance(trip, NextTrip):
            return
        lot = trip.tips[place]

        def bought(state: CampaignState, call: PortCall) -> Campaign:
            quote = next(each for each in call.goods if each.name == lot.name)
            return port_actions.with_goods_bought(state, call, quote, lot.tons)

        self.editor.act(bought, "Buy cargo")
