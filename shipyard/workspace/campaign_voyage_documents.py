"""This module presents one of a campaign's voyages to the voyage page, as if it were a document."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.odds_across_voyages import forecast_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import why_not_yet
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.pausable_work import Work
from shipyard.players.campaigns import players_starting_state
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import Forecast
from shipyard.workspace.documents import Document


class VoyageInCampaign(NamedTuple):
    """This class locates a voyage in a campaign: which vessel, and which of its voyages."""

    campaign: Document[Campaign]
    state: CampaignState
    vessel: int
    number: int

    @property
    def history(self) -> VesselHistory:
        return self.state.histories[self.vessel]

    @property
    def trip(self) -> VesselVoyage:
        trip = self.history.stages[self.number].trip
        assert trip
        return trip

    @property
    def has_dice(self) -> bool:
        """This is true if any dice remain to be rolled for a vessel's travel.

        That covers this voyage and the vessel's unfinished earlier ones.
        """
        ahead = self.history.trips[self.history.current : self.number + 1]
        return any(each and each.plan.has_dice for each in ahead)

    def forecasting(self) -> Work[Forecast]:
        return forecast_of(self.history.stages[: self.number + 1])

    @property
    def not_yet(self) -> str:
        """This message says why the voyage cannot be played yet, and is empty if it can."""
        return why_not_yet(self.state, self.vessel, self.number)

    @property
    def voyage(self) -> Voyage:
        """This is the voyage, with its ship's starting state taken from the campaign so far."""
        voyage = self.trip.plan.voyage
        assert voyage.starting_state
        seen = partial(players_starting_state, self.state, self.vessel, self.number)
        return voyage.edit(starting_state=replace(voyage.starting_state, for_players=seen))


@dataclass(eq=False, kw_only=True)
class CampaignVoyageDocument(Document[Voyage]):
    """This class stands in for the document of a voyage that is stored inside a campaign.

    It has no file, and no undo history apart from the campaign's.
    """

    campaign: Document[Campaign]
    voyage_id: int

    def place(self, state: CampaignState) -> VoyageInCampaign | None:
        """Return this voyage's vessel and position in its campaign, or None if it was removed."""
        for vessel, voyages in enumerate(state.voyages):
            for number, each in enumerate(voyages):
                if each.id == self.voyage_id and not each.is_missing:
                    return VoyageInCampaign(self.campaign, state, vessel, number)
        return None


class CampaignSelection:
    """This class records which of a campaign's vessels, voyages and fights the GM is looking at."""

    def __init__(self, campaign: Document[Campaign]) -> None:
        self.campaign = campaign
        self.vessel_id = ""
        self.voyage_id: int | None = None  # None follows whichever the vessel is to fly
        self.fight: int | None = None  # None follows the one that is open
        self._held: dict[int, CampaignVoyageDocument] = {}

    @property
    def vessel(self) -> int | None:
        identities = [each.identity for each in self.campaign.value.vessel]
        if self.vessel_id in identities:
            return identities.index(self.vessel_id)
        return 0 if identities else None

    def voyage(self, state: CampaignState) -> CampaignVoyageDocument | None:
        """Return a document for the voyage that the GM is looking at, with its value up to date.

        The same voyage always gets the same document.
        """
        if self.vessel is None:
            return None
        history = state.histories[self.vessel]
        chosen = (each for each in history.trips if each and each.stored.id == self.voyage_id)
        trip = next(chosen, history.trip)
        if trip is None:
            return None
        voyage_id = trip.stored.id
        voyage = trip.plan.voyage
        if voyage_id not in self._held:
            self._held[voyage_id] = CampaignVoyageDocument(
                voyage, campaign=self.campaign, voyage_id=voyage_id
            )
        document = self._held[voyage_id]
        document.value = document.saved = voyage
        return document
