"""This module keeps the state, odds and selection that all sections of a campaign's page share."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign import vessel_actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import EndEvening, Wait
from shipyard.campaign.next_voyage import next_voyage, with_next_voyage, with_voyage_added
from shipyard.campaign.odds_across_voyages import VesselOdds
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, Cancelled
from shipyard.gui.entries.departure_prompt import may_set_out
from shipyard.gui.session import CampaignTab, Session
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.pausable_work import Work
from shipyard.reports.players_screen import party_vessel
from shipyard.travel.voyage import Voyage
from shipyard.workspace.campaign_voyage_documents import CampaignSelection, VoyageInCampaign
from shipyard.workspace.documents import Document
from shipyard.workspace.ship_references import VesselReference

SETTLE_MS = 40  # the page is painted before any odds are worked on


class CampaignEditor(QObject):
    """This editor tracks the campaign that is on screen, and applies the GM's edits to it."""

    changed = Signal()  # the state, or what is selected
    worked_out = Signal()
    day_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.task = BackgroundTask(self)
        self.document = Document(Campaign())
        self.state: CampaignState = session.state_of(self.document)
        self.outlooks: dict[int, VesselOdds] = {}
        self.day: float | None = None  # chosen on the timeline, in hours since the start
        self._shown: object = None
        for signal in (session.shown, session.changed):
            signal.connect(self._follow)
        session.preferences_changed.connect(self.changed)
        self._follow()

    def _follow(self) -> None:
        """Switch to the campaign that is on screen, and start working out its odds if it changed.

        Nothing is worked out while another kind of page is showing.
        """
        front = self.session.campaign
        if front is None:
            return
        state = self.session.state_of(front)
        if state is not self.state:
            self.document = front
            self.state = state
            self.outlooks = {}
            self.day = None
            self.task.start(self._outlooks(state), lambda _: self.worked_out.emit(), SETTLE_MS)
        shown = (state, self.vessel, self.session.voyage)
        if shown != self._shown:
            self._shown = shown
            self.changed.emit()

    def _outlooks(self, state: CampaignState) -> Work[None]:
        for index in range(len(state.histories)):
            self.outlooks[index] = yield from state.outlook(index)

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign

    @property
    def view(self) -> CampaignSelection:
        return self.session.view_of(self.document)

    @property
    def vessel(self) -> int | None:
        """This is the index of the selected vessel, or None in a campaign that has no vessels."""
        identities = [each.identity for each in self.campaign.vessel]
        chosen = self.view.vessel_id
        if chosen in identities:
            return identities.index(chosen)
        return 0 if identities else None

    @property
    def history(self) -> VesselHistory | None:
        return None if self.vessel is None else self.state.histories[self.vessel]

    @property
    def subject(self) -> CampaignTarget:
        return CampaignTarget(self.session, self.document, self.vessel)

    def select(self, vessel: int) -> None:
        if vessel != self.vessel:
            self.view.vessel_id = self.campaign.vessel[vessel].identity
            self.view.voyage_id = None
            self.session.catch_up()

    def choose_day(self, hours: float | None) -> None:
        self.day = hours
        self.day_chosen.emit()

    def apply(self, campaign: Campaign, text: str) -> None:
        """Replace the campaign with an edited one, or raise RefusedError if it breaks a rule."""
        self.subject.apply(campaign, text)

    def amend(self, parent: QWidget, campaign: Campaign, text: str) -> None:
        """Apply an edit that may change the campaign's past, once the GM accepts its effects."""
        with suppress(Cancelled):
            self.subject.amend(parent, self.subject.state.after(campaign), text)

    def attempt(self, act: Callable[[], object]) -> None:
        """Run an edit, and show a notice if it is refused.

        This is for edits that have no form field in which to show the error.
        """
        try:
            act()
        except Cancelled:
            return
        except REFUSALS as error:
            self.session.notice_for_now(f"Not changed: {explain(error, placed=False).rstrip('.')}.")

    def wait(self, days: int) -> None:
        wait = Wait(hours=Fraction(days * 24))
        vessel = party_vessel(self.state, self.vessel)
        self.apply(vessel_actions.waited(self.state, vessel, wait), "Wait")

    def end_evening(self) -> None:
        vessel = party_vessel(self.state, self.vessel)
        self.apply(vessel_actions.recorded(self.state, vessel, EndEvening()), "End the evening")

    def open_voyage(self, number: int | None = None) -> None:
        """Show one of the vessel's voyages.

        With no number, it is the one that the vessel is flying or will fly next.
        """
        if number is None:
            self.view.voyage_id = None
        else:
            self.view.voyage_id = self.state.voyages[self.vessel or 0][number].id
        self.session.catch_up()
        self.session.campaign_tab_wanted.emit(CampaignTab.VOYAGE)

    def open_deck_plan(self) -> None:
        if history := self.history:
            reference = VesselReference(self.document, history.vessel.identity)
            self.session.deck_plan_wanted.emit(reference, self.document)

    def next_voyage(self) -> None:
        if (vessel := self.vessel) is not None:
            voyage = next_voyage(self.state, vessel, self.session.preferences.game)
            self.apply(with_next_voyage(self.state, vessel, voyage), "Next voyage")
            self.open_voyage(len(self.state.voyages[vessel]) - 1)

    def add_voyage(self, voyage: Voyage) -> None:
        if (vessel := self.vessel) is not None:
            added = with_voyage_added(self.subject.state, vessel, voyage)
            self.session.edit_campaign(self.document, added, "Add a voyage")

    @property
    def can_mark(self) -> bool:
        return bool(
            self.history
            and self.history.trip
            and vessel_actions.can_be_marked_flown(self.history.trip)
        )

    def mark_as_flown(self, parent: QWidget) -> None:
        history, vessel = self.history, self.vessel
        if history and history.trip and vessel is not None:
            place = VoyageInCampaign(self.document, self.state, vessel, history.current)
            if may_set_out(parent, self.session, place):
                self.apply(vessel_actions.marked_as_flown(self.state, vessel), "Mark as flown")
