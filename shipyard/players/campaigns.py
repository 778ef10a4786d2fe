"""The players' copy of a campaign."""

from shipyard.campaign.actions import map_of
from shipyard.campaign.journal import Journal, JournalLine
from shipyard.campaign.state import CampaignState
from shipyard.maps.tracing import secrets_of
from shipyard.players.names import Mask, masking
from shipyard.players.voyages import cannot_tell, hidden_in
from shipyard.stored import Link


def mask_of(state: CampaignState) -> Mask:
    """For every name that any of its maps hides. Raises ValueError if that is not known."""
    hidden, links = set[str](), list[Link]([map_of(state, None)])
    for trip in filter(None, (each for c in state.histories for each in c.trips)):
        voyage, chart = trip.stored, state.chart(trip.stored.map)
        links.append(voyage.map)
        # The map's own names are added below, so only one that it no longer has needs a search.
        named = {each.place for each in voyage.waypoint} - {""}
        named |= {leg.trace.zone for leg in voyage.leg if leg.trace}
        is_plain = chart and voyage.hidden and not named.intersection(voyage.hidden.names)
        hidden.update(() if is_plain else hidden_in(voyage, chart).names)
    for link in dict.fromkeys(links):
        atlas = state.chart(link)
        for missing in atlas.missing_maps if atlas else filter(None, [link.file]):
            raise cannot_tell(state.campaign.name, missing)
    known = set[str]()
    for secret, shown in map(secrets_of, filter(None, map(state.chart, dict.fromkeys(links)))):
        hidden |= secret - {""}
        known |= shown
    return masking(sorted(hidden), sorted(known))


def for_players(journal: Journal, mask: Mask) -> Journal:
    """It has only what has happened, so no secret of a plan can show in its effects."""
    return journal._replace(
        name=mask(journal.name),
        notes="",
        log=[
            JournalLine(each.date, mask(each.vessel), mask(each.text))
            for each in journal.log
            if each.text
        ],
        ledger=[
            each._replace(text=mask(each.text), vessel=mask(each.vessel))
            for each in journal.ledger
            if not each.is_planned
        ],
    )
