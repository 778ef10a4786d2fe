"""The players' copy of a campaign."""

from shipyard.campaign.chronicle import Chronicle, LogLine
from shipyard.campaign.reckoning import Reckoning
from shipyard.campaign.table import map_of
from shipyard.maps.tracing import secrets_of
from shipyard.players.names import Mask, masking
from shipyard.players.voyages import cannot_tell, hidden_in
from shipyard.stored import Link


def mask_of(reckoning: Reckoning) -> Mask:
    """For every name that any of its maps hides. Raises ValueError if that is not known."""
    hidden, links = set[str](), list[Link]([map_of(reckoning, None)])
    for sortie in filter(None, (each for c in reckoning.careers for each in c.sorties)):
        voyage, chart = sortie.stored, reckoning.chart(sortie.stored.map)
        links.append(voyage.map)
        # The map's own names are added below, so only one that it no longer has needs a search.
        named = {each.place for each in voyage.waypoint} - {""}
        named |= {leg.trace.zone for leg in voyage.leg if leg.trace}
        is_plain = chart and voyage.hidden and not named.intersection(voyage.hidden.names)
        hidden.update(() if is_plain else hidden_in(voyage, chart).names)
    for link in dict.fromkeys(links):
        atlas = reckoning.chart(link)
        for missing in atlas.missing_maps if atlas else filter(None, [link.file]):
            raise cannot_tell(reckoning.campaign.name, missing)
    known = set[str]()
    for secret, shown in map(secrets_of, filter(None, map(reckoning.chart, dict.fromkeys(links)))):
        hidden |= secret - {""}
        known |= shown
    return masking(sorted(hidden), sorted(known))


def for_players(chronicle: Chronicle, mask: Mask) -> Chronicle:
    """It has only what has happened, so no secret of a plan can show in its effects."""
    return chronicle._replace(
        name=mask(chronicle.name),
        notes="",
        log=[
            LogLine(each.date, mask(each.vessel), mask(each.text))
            for each in chronicle.log
            if each.text
        ],
        ledger=[
            each._replace(text=mask(each.text), vessel=mask(each.vessel))
            for each in chronicle.ledger
            if not each.is_planned
        ],
    )
