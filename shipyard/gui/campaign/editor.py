"""The campaign in front: its reckoning and odds, what is selected, and what the GM does to it."""

from collections.abc import Callable, Generator

from PySide6.QtCore import QObject, Signal

from shipyard.campaign import edits, table
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.careers import Career
from shipyard.campaign.chronicle import Chronicle, chronicle_of
from shipyard.campaign.odds import Outlook
from shipyard.campaign.reckoning import Reckoning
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
    changed = Signal()  # the reckoning, or the vessel that is selected
    worked_out = Signal()
    day_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session, self.job = session, Job(self)
        self.document = Document(Campaign())
        self.reckoning: Reckoning = session.logbooks.reckoning(self.document)
        self.outlooks: dict[int, Outlook] = {}
        self.day: float | None = None  # chosen on the timeline, in hours since the start
        self._selected: dict[Document[Campaign], int] = {}
        self._chronicle: Chronicle | None = None
        for signal in (session.shown, session.changed):
            signal.connect(self._follow)
        session.preferred.connect(self.changed)
        self._follow()

    def _follow(self) -> None:
        """While another page is in front, nothing is worked out."""
        front = self.session.front.holding(Campaign) if self.session.front else None
        reckoning = self.session.logbooks.reckoning(front) if front else self.reckoning
        if front and reckoning is not self.reckoning:
            self.document, self.reckoning, self._chronicle = front, reckoning, None
            self.outlooks, self.day = {}, None
            self.job.start(self._outlooks(reckoning), lambda _: self.worked_out.emit(), SETTLE_MS)
            self.changed.emit()

    def _outlooks(self, reckoning: Reckoning) -> Generator[None, None, None]:
        for index in range(len(reckoning.careers)):
            self.outlooks[index] = yield from reckoning.outlook(index)

    @property
    def campaign(self) -> Campaign:
        return self.reckoning.campaign

    @property
    def chronicle(self) -> Chronicle:
        self._chronicle = self._chronicle or chronicle_of(self.reckoning)
        return self._chronicle

    @property
    def vessel(self) -> int | None:
        count = len(self.campaign.vessel)
        return min(self._selected.get(self.document, 0), count - 1) if count else None

    @property
    def career(self) -> Career | None:
        return None if self.vessel is None else self.reckoning.careers[self.vessel]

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
        self.apply(table.advanced(self.reckoning, days), "Advance the date")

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
            reckoning = self.reckoning
            document = self.session.workspace.add(
                table.next_voyage(reckoning, vessel, self.session.preferences.game), pristine=True
            )
            self.apply(table.with_next_voyage(reckoning, vessel, document.link), "Next voyage")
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
        self.apply(table.with_next_voyage(self.reckoning, vessel, document.link), "Add a voyage")
        session.catch_up()

    @property
    def can_mark(self) -> bool:
        return bool(self.career and self.career.sortie and table.can_be_marked(self.career.sortie))

    def mark_as_flown(self) -> None:
        career = self.career
        if career and career.sortie and (document := self.voyage_document(career.current)):
            self.session.edit(document, table.marked_as_flown(career.sortie), "Mark as flown")

    def remove_entry(self, number: int) -> None:
        self.apply(edits.with_entry(self.campaign, number, None), "Remove an entry")
