"""This module says which port is on the players' screen, and looks up what they see of it."""

from enum import StrEnum
from typing import NamedTuple, Self

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.listed_port import ListedGood, ListedOffer, ListedPort, ListedTrip
from shipyard.campaign.port_call import OpenOffer
from shipyard.campaign.port_visit import PortVisit, port_named, present_port
from shipyard.campaign.state import CampaignState
from shipyard.maps.map_model import Chart
from shipyard.pausable_work import Work
from shipyard.players.maps import players_map
from shipyard.players.ports import players_port
from shipyard.ports.market import Quote
from shipyard.ports.where_next import NextTrip
from shipyard.workspace.documents import Document

PortRow = OpenOffer | Quote | NextTrip  # on the GM's page
ListedRow = ListedOffer | ListedGood | ListedTrip


class PortPart(StrEnum):
    """The players' screen shows the whole of a port, or is filled by one part of it."""

    ALL = "The whole port"
    WORK = "Only the work"
    MARKET = "Only the market"
    NEXT = "Only Where next"


class SeenPort(NamedTuple):
    """This is the players' copy of a port, with their copy of the map that it is on."""

    port: ListedPort
    chart: Chart | None


class PortView(NamedTuple):
    """This is how much of a port the players' screen shows, and the row that it points at."""

    seen: SeenPort
    part: PortPart
    marked: ListedRow | None


def row_seen(port: ListedPort, row: PortRow | None) -> ListedRow | None:
    """Return the players' row for one that the GM has selected, or None if they have none."""
    if isinstance(row, Quote):
        return next((good for good in port.goods if good.name == row.name), None)
    if isinstance(row, NextTrip):
        return next((trip for trip in port.next if trip.to == row.name), None)
    if row is None or row.offer.hidden:
        return None
    offer = row.offer
    wanted = offer.to, offer.tons, offer.passengers, round(offer.fee), row.by
    alike = [e for e in port.offers if (e.to, e.tons, e.passengers, e.fee, e.by) == wanted]
    return max(alike, key=lambda each: each.name == offer.name, default=None)


def seeing_port(state: CampaignState, visit: PortVisit) -> Work[SeenPort]:
    port = yield from players_port(state, visit)
    yield
    return SeenPort(port, players_map(visit.chart) if visit.chart and port.point else None)


def _identity(visit: PortVisit | None) -> str | None:
    return visit.place.identity if visit else None


def _progress(state: CampaignState, index: int) -> tuple[int, int]:
    """Return how many legs a vessel has played, and how many rolls it has made for the next."""
    voyages = [each.voyage for each in state.voyages[state.carrier_of(index)]]
    return sum(each.played for each in voyages), sum(len(each.rolls) for each in voyages)


class PortOnShow(NamedTuple):
    """This is a port that the GM has put on the players' screen. It is known by its identity."""

    campaign: Document[Campaign]
    vessel: str
    place: str
    vessel_was_at: str | None  # when this was last looked up
    progress: tuple[int, int]  # likewise

    @classmethod
    def of(cls, campaign: Document[Campaign], state: CampaignState, visit: PortVisit) -> Self:
        vessel = state.campaign.vessel[visit.vessel].identity
        present = present_port(state, visit.vessel)
        progress = _progress(state, visit.vessel)
        return cls(campaign, vessel, visit.place.identity, _identity(present), progress)

    def visit(self, state: CampaignState) -> PortVisit | None:
        """Return today's visit, or None once the vessel has played on, or been put anywhere else.

        Raise RefusedError if the place is no longer on its map.
        """
        vessels = [vessel.identity for vessel in state.campaign.vessel]
        if self.vessel not in vessels:
            return None
        index = vessels.index(self.vessel)
        if _progress(state, index) > self.progress:
            return None
        present = present_port(state, index)
        if _identity(present) == self.place:
            return present
        if _identity(present) != self.vessel_was_at or state.histories[index].now.is_gone:
            return None
        return port_named(state, index, state.places.name_of(self.place, self.place))
