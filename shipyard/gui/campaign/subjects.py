"""Whom an entry is for: a campaign's vessel, its party, or the ship of a voyage by itself."""

from typing import NamedTuple

from shipyard.campaign import table
from shipyard.campaign.campaign import Campaign, Entry
from shipyard.campaign.reckoning import Reckoning
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.session import Session
from shipyard.ships.design import Design
from shipyard.travel.edits import given_up
from shipyard.travel.play import with_event
from shipyard.travel.state import State
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import Document


class Hull(NamedTuple):
    """What the forms need to know of a ship as it stands."""

    name: str
    ship: Design | None
    rules: FuelRules
    state: State


class InCampaign(NamedTuple):
    session: Session
    document: Document[Campaign]
    vessel: int | None

    @property
    def reckoning(self) -> Reckoning:
        return self.session.logbooks.reckoning(self.document)

    @property
    def hull(self) -> Hull | None:
        if self.vessel is None:
            return None
        career = self.reckoning.career(self.vessel)
        return Hull(career.vessel.name, career.now.ship, career.now.rules, career.now.state)

    def record(self, entry: Entry, text: str) -> None:
        """Raises ValueError."""
        value = table.recorded(self.reckoning, self.vessel, entry)
        if isinstance(value, Campaign):
            self.session.edit(self.document, value, text)
        elif self.vessel is not None:
            career = self.reckoning.career(self.vessel)
            voyage = self.session.workspace.target(career.vessel.voyages[career.current], Voyage)
            assert voyage
            self.session.edit(voyage, value, text)


class ByItself(NamedTuple):
    editor: VoyageEditor

    @property
    def hull(self) -> Hull:
        journey = self.editor.plan.journey
        craft = journey.rules[0].craft
        return Hull(
            craft.name, craft.stats.whole if craft.stats else None, journey.rules, journey.now
        )

    def record(self, entry: Entry, text: str) -> None:
        voyage = with_event(self.editor.voyage, self.editor.ship, table.event_in(entry))
        self.editor.apply(given_up(voyage) if entry.place else voyage, text)


Subject = InCampaign | ByItself


def subject_of(editor: VoyageEditor) -> Subject:
    if posting := editor.posting:
        return InCampaign(editor.session, posting.campaign, posting.vessel)
    return ByItself(editor)
