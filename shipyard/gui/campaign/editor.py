"""The campaign in front: its state and odds, what is selected, and what the GM does to it."""

from collections.abc import Callable, Generator

from PySide6.QtCore import QObject, Signal

from shipyard.campaign import actions, edits
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.journal import Journal, journal_of
from shipyard.campaign.odds import Outlook
from shipyard.campaign.state import CampaignState
from shipyard.gui.campaign.subjects import InCampaign
from shipyard.gui.jobs import Job
from shipyard.gui.session import Session
from shipyard.model import explain
from shipyard.ships.design import Design
from shipyard.travel.play import restarted
from shipyard.travel.replay import with_beginning
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import Document

SETTLE_MS = 40  # the page is painted before any odds are worked on


class CampaignEditor(QObject):
    changed = Signal()  # the state, or the vessel that is selected
    worked_out = Signal()
    day_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.job = session, Job(self)
        self.document = Document(Campaign())
        self.state: CampaignState = session.campaigns.state(self.document)
        self.outlooks: dict[int, Outlook] = {}
        self.day: float | None = None  # chosen on the timeline, in hours since the start
        self._selected: dict[Document[Campaign], int] = {}
        self._journal: Journal | None = None
        for signal in (session.shown, session.changed):
            signal.connect(self._follow)
        session.preferred.connect(self.changed)
        self._follow()

    def _follow(self) -> None:
        """While another page is in front, nothing is worked out."""
        front = self.session.front.holding(Campaign) if self.session.front else None
        state = self.session.campaigns.state(front) if front else self.state
        if front and state is not self.state:
            self.document, self.state, self._journal = front, state, None
            self.outlooks, self.day = {}, None
            self.job.start(self._outlooks(state), lambda _: self.worked_out.emit(), SETTLE_MS)
            self.changed.emit()

    def _outlooks(self, state: CampaignState) -> Generator[None, None, None]:
        for index in range(len(state.histories)):
            self.outlooks[index] = yield from state.outlook(index)

    @property
    def campaign(self) -> Campaign:
        return self.state.campaign

    @property
    def journal(self) -> Journal:
        self._journal = self._journal or journal_of(self.state)
        return self._journal

    @property
    def vessel(self) -> int | None:
        count = len(self.campaign.vessel)
        return min(self._selected.get(self.document, 0), count - 1) if count else None

    @property
    def history(self) -> VesselHistory | None:
        return None if self.vessel is None else self.state.histories[self.vessel]

    @property
    def subject(self) -> InCampaign:
        return InCampaign(self.session, self.document, self.vessel)

    def select(self, vessel: int) -> None:
        if vessel != self.vessel:
            self._selected[self.document] = vessel
            self.changed.emit()

    def choose_day(self, hours: float | None) -> None:
        self.day = hours
        self.day_chosen.emit()

    def apply(self, campaign: Campaign, text: str) -> None:
        self.session.edit(self.document, campaign, text)

    def attempt(self, act: Callable[[], object]) -> None:
        """Where there is no field to show a refusal beside."""
        try:
            act()
        except ValueError as error:
            self.session.notice(f"Not changed: {explain(error, placed=False)}.")

    def advance(self, days: int) -> None:
        self.apply(actions.advanced(self.state, days), "Advance the date")

    def voyage_document(self, number: int) -> Document[Voyage] | None:
        """One that is listed more than once gets a copy of its own, so that it is flown alone."""
        if self.vessel is None:
            return None
        workspace, links = self.session.workspace, self.campaign.vessel[self.vessel].voyages
        document = workspace.target(links[number], Voyage)
        if document and self.campaign.links.count(links[number]) > 1:
            document = workspace.add(document.value)
            own = [*links[:number], document.link, *links[number + 1 :]]
            self.apply(edits.with_voyages(self.campaign, self.vessel, own), "Copy a voyage")
        return document

    def open_voyage(self, number: int) -> None:
        if document := self.voyage_document(number):
            self.session.show(document)

    def next_voyage(self) -> None:
        if (vessel := self.vessel) is not None:
            state = self.state
            document = self.session.workspace.add(
                actions.next_voyage(state, vessel, self.session.preferences.game), pristine=True
            )
            self.apply(actions.with_next_voyage(state, vessel, document.link), "Next voyage")
            self.session.show(document)

    def add_voyage(self, document: Document[Voyage]) -> None:
        """One that the campaign already has is flown again, as a copy."""
        if (vessel := self.vessel) is None:
            return
        session, voyage = self.session, document.value
        if document.link in self.campaign.links:
            document = session.workspace.add(restarted(voyage))
        else:
            ship = session.workspace.target(voyage.ship, Design)
            session.edit(
                document, with_beginning(voyage, ship.value if ship else None), "Add a voyage"
            )
        self.apply(actions.with_next_voyage(self.state, vessel, document.link), "Add a voyage")
        session.catch_up()

    @property
    def can_mark(self) -> bool:
        return bool(self.history and self.history.trip and actions.can_be_marked(self.history.trip))

    def mark_as_flown(self) -> None:
        history = self.history
        if history and history.trip and (document := self.voyage_document(history.current)):
            self.session.edit(document, actions.marked_as_flown(history.trip), "Mark as flown")

    def remove_entry(self, number: int) -> None:
        self.apply(edits.with_entry(self.campaign, number, None), "Remove an entry")
