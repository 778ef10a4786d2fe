"""This module keeps the port call that the Port section shows, and acts on it while it is fresh."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.port_call import OutOfReach, PortCall
from shipyard.campaign.port_planned_trip import calling_with_plan, is_planned, on_arrival
from shipyard.campaign.port_visit import PortVisit, port_ahead, port_named, present_port
from shipyard.campaign.state import CampaignState
from shipyard.errors import RefusedError
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.maps.map_model import Place
from shipyard.pausable_work import Work
from shipyard.players.campaigns import mask_of
from shipyard.players.name_masking import Mask
from shipyard.players.ports import players_call
from shipyard.ports.where_next import NextTrip
from shipyard.reports.players_screen import party_vessel
from shipyard.reports.port_page_text import why_no_port

MOST_FARTHER = 8  # places that the GM has asked about, and that stay in Where next
SETTLE_MS = 10  # the page is painted before the port is worked out
NO_VESSEL = "Add a vessel on the Overview first."
KEPT_SECRET = "There is no port to show the players just now."
Goal = NextTrip | OutOfReach
PortAction = Callable[[CampaignState, PortCall], Campaign]


class PortEditor(QObject):
    """This editor works out the port that is on screen, and applies what the GM does there.

    After an edit the last call stays on show until the next is ready, but nothing acts on it.
    """

    changed = Signal()  # the visit, the call or the problem
    began = Signal()  # to work the call out again
    goal_chosen = Signal()

    def __init__(self, campaign: CampaignEditor) -> None:
        super().__init__(campaign)
        self.campaign = campaign
        self.session = campaign.session
        self.task = BackgroundTask(self)
        self.state = campaign.state  # that the call was worked out for
        self.vessel: int | None = None
        self.visit: PortVisit | None = None
        self.call: PortCall | None = None
        self.problem = ""  # why there is no call
        self.looked_at: Place | None = None  # in place of the vessel's own port
        self.for_players = False
        self._mask: Mask = str
        self._goal_name = ""
        self._farther: list[str] = []
        self._is_in_view = False
        self._whereabouts: object = None
        self._subject: object = None
        self._asked: object = None
        campaign.changed.connect(self._follow)
        self.session.players_view_changed.connect(self._follow)

    @property
    def currency(self) -> str:
        return self.state.campaign.currency

    @property
    def can_trade(self) -> bool:
        return self.call is not None and self.call.visit.is_here

    @property
    def why_no_trade(self) -> str:
        """This says why nothing can be taken, bought or sold, and is empty if it can."""
        if self.call is None:
            return "The port is being worked out."
        return "" if self.can_trade else "The vessel is not at this port."

    @property
    def goals(self) -> list[Goal]:
        return [*self.call.next, *self.call.out_of_reach] if self.call else []

    @property
    def goal(self) -> Goal | None:
        """This is the row of Where next that is selected."""
        return next((each for each in self.goals if each.name == self._goal_name), None)

    def seen(self, text: str) -> str:
        """Return a text without its secret names, if the players can see the page."""
        return self._mask(text)

    def set_in_view(self, is_in_view: bool) -> None:
        """Start work when the section is shown, and drop any that is left when it is hidden."""
        self._is_in_view = is_in_view
        if self.task.running:
            self.task.cancel()
            self._asked = None
        self._follow()

    def look_at(self, name: str) -> None:
        """Show another port, or with no name the vessel's own. Refuse a name that is unknown."""
        self.looked_at = None
        if name and self.vessel is not None:
            self.looked_at = port_named(self.campaign.state, self.vessel, name).place
        self._follow()

    def choose_goal(self, name: str) -> None:
        self._goal_name = name
        self.goal_chosen.emit()

    def price_trip_to(self, place: Place) -> None:
        """Select a place in Where next, adding it if it is not there."""
        if self.visit is None or place.identity == self.visit.place.identity:
            return
        self.choose_goal(place.name)
        if self.goal is None:
            self._farther = [*self._farther, place.identity][-MOST_FARTHER:]
            self._follow()

    def act(self, action: PortAction, text: str) -> None:
        """Do something in the port as one step to undo, unless its figures are out of date."""
        call = self.call
        if call and self.state is self.campaign.subject.state:
            self.campaign.attempt(lambda: self.campaign.apply(action(self.state, call), text))

    def _find_visit(self, state: CampaignState, vessel: int) -> PortVisit | None:
        present = present_port(state, vessel)
        whereabouts = (
            self.campaign.document,
            state.campaign.vessel[vessel].identity,
            present and present.place.identity,
            self.for_players,
        )
        if whereabouts != self._whereabouts:
            self._whereabouts = whereabouts
            self.looked_at = None
        if self.for_players:
            return present if present and self._may_be_seen(state, present) else None
        if place := self.looked_at:
            with suppress(RefusedError):
                visit = port_named(state, vessel, state.places.name_of(place.name, place.id))
                if not visit.is_here:
                    return on_arrival(state, visit) or visit
            self.looked_at = None
        return present or port_ahead(state, vessel)

    def _may_be_seen(self, state: CampaignState, visit: PortVisit) -> bool:
        """Say whether the players may see a port. They may not if a map of secrets is missing."""
        try:
            self._mask = mask_of(state)
        except RefusedError:
            return False
        names = (*visit.within, visit.place.name)
        return not visit.place.hidden and all(self._mask(name) == name for name in names)

    def _why_no_port(self, state: CampaignState) -> str:
        if self.vessel is None:
            return NO_VESSEL
        if self.for_players:
            return KEPT_SECRET
        history = state.histories[self.vessel]
        if history.now.is_gone:
            return f"{history.vessel.name} is no longer in service."
        return why_no_port(state, self.vessel)

    def _follow(self) -> None:
        if not self._is_in_view:
            return
        state = self.campaign.state
        self.for_players = self.session.faces_players
        self._mask = str
        self.vessel = self.campaign.vessel
        if self.for_players:
            self.vessel = party_vessel(state, self.vessel)
        visit = None
        if self.vessel is not None and state.campaign.seed is not None:
            visit = self._find_visit(state, self.vessel)
        subject = visit and (self._whereabouts, visit.place.identity, visit.is_here)
        self.visit = visit
        if visit is None or subject != self._subject:
            self._subject = subject
            self._asked = None
            self._farther = []
            self._goal_name = ""
            self.task.cancel()
            self._show(state, "" if visit else self._why_no_port(state))
        asked = (state, tuple(self._farther))
        if visit and asked != self._asked:
            self._asked = asked
            work = self._calling(state, visit)
            self.task.start(work, lambda found: self._show(state, found), SETTLE_MS)
            self.began.emit()

    def _calling(self, state: CampaignState, visit: PortVisit) -> Work[PortCall | str]:
        try:
            if self.for_players:
                return (yield from players_call(state, visit, self._farther))
            return (yield from calling_with_plan(state, visit, also=self._farther))
        except REFUSALS as error:
            if self.for_players:
                return KEPT_SECRET
            return f"This port cannot be worked out: {explain(error).rstrip('.')}."

    def _show(self, state: CampaignState, found: PortCall | str) -> None:
        self.state = state
        if isinstance(found, str):
            self.call, self.problem = None, found
        else:
            self.call, self.problem = found, ""
            if self.goal is None and self.goals:
                self._goal_name = self._usual_goal().name
        self.changed.emit()

    def _usual_goal(self) -> Goal:
        """Return the port that the vessel is already bound for, or else the best."""
        return next((each for each in self.goals if self.is_planned(each)), self.goals[0])

    def is_planned(self, goal: Goal) -> bool:
        """Say whether the vessel's own voyage is what this row stands for."""
        return isinstance(goal, NextTrip) and is_planned(goal)
