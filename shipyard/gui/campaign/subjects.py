"""Whom an entry is for: a campaign's vessel, its party, or the ship of a voyage by itself."""

from typing import NamedTuple

from shipyard.campaign import actions
from shipyard.campaign.campaign import Campaign, Entry
from shipyard.campaign.state import CampaignState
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
    def state(self) -> CampaignState:
        return self.session.campaigns.state(self.document)

    @property
    def hull(self) -> Hull | None:
        if self.vessel is None:
            return None
        history = self.state.history(self.vessel)
        return Hull(history.vessel.name, history.now.ship, history.now.rules, history.now.state)

    def record(self, entry: Entry, text: str) -> None:
        """Raises ValueError."""
        value = actions.recorded(self.state, self.vessel, entry)
        if isinstance(value, Campaign):
            self.session.edit(self.document, value, text)
        elif self.vessel is not None:
            history = self.state.history(self.vessel)
            voyage = self.session.workspace.target(history.vessel.voyages[history.current], Voyage)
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
        voyage = with_event(self.editor.voyage, self.editor.ship, actions.event_in(entry))
        self.editor.apply(given_up(voyage) if entry.place else voyage, text)


Subject = InCampaign | ByItself


def subject_of(editor: VoyageEditor) -> Subject:
    if in_campaign := editor.in_campaign:
        return InCampaign(editor.session, in_campaign.campaign, in_campaign.vessel)
    return ByItself(editor)
