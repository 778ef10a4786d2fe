"""This module makes the players' copy of a campaign: only what has happened to the party."""

from collections.abc import Iterator

from shipyard.campaign.campaign import NO_MAP
from shipyard.campaign.journal_text import Journal, Recap
from shipyard.campaign.state import CampaignState
from shipyard.maps.keep_leg_edits import travels
from shipyard.maps.map_model import Point
from shipyard.maps.route_to_legs import secrets_of
from shipyard.players.maps import players_map
from shipyard.players.name_masking import Mask, masking, renaming
from shipyard.players.voyages import missing_map_refusal, players_copy
from shipyard.stored_document import Link
from shipyard.travel.carryover_between_voyages import StartingState

UNKNOWN_SHIP = "an unknown ship"


def _place_mask(state: CampaignState) -> Mask:
    """Make a function that hides a campaign's secret place names, or refuse if a map is missing."""
    places = state.places
    hidden: set[str] = set()
    known: set[str] = set()
    missing = [link.file for link in places.links if link.file]
    for atlas in places.atlases:
        secret, shown = secrets_of(atlas)
        hidden |= secret
        known |= shown
        missing += atlas.missing_maps
    if missing:
        raise missing_map_refusal(state.campaign.name, missing[0])
    for old, name in places.former_names.items():
        if name in hidden:
            hidden.add(old)
        else:
            known.add(old)
    hidden |= {name for name, key in places.mentions() if key in hidden} - known
    for voyage in (each.voyage for each in state.campaign.voyage if each.voyage.waypoint):
        # What a map has lost since is secret, unless the voyage knew it to be no secret.
        named = {each.place for each in voyage.waypoint}
        named |= {leg.trace.zone for leg in voyage.leg if leg.trace and travels(leg)}
        if voyage.hidden:
            named &= set(voyage.hidden.names)
        hidden |= named - known
    return masking(hidden, known)


def mask_of(state: CampaignState) -> Mask:
    """Make a function that hides the names of a campaign's secret places and the GM's vessels.

    Raise RefusedError if a missing map leaves it unclear which places are secret.
    """
    mask_places = _place_mask(state)
    vessels = state.campaign.vessel
    shown = {each.name: each.shown_as or UNKNOWN_SHIP for each in vessels if not each.is_partys}
    if not shown:
        return mask_places
    shown |= {each.name: each.name for each in vessels if each.is_partys}
    rename = renaming(shown)
    return lambda text: mask_places(rename(text))


def players_journal(journal: Journal, mask: Mask) -> Journal:
    """Return a campaign's log and ledger without the GM's notes, secret names or planned events.

    Only what has happened is kept, so no secret can show through a planned date or payment.
    """
    log = (each for each in journal.log if each.text and not each.is_gms)
    ledger = (each for each in journal.ledger if not each.is_planned)
    return journal._replace(
        name=mask(journal.name),
        notes="",
        log=[
            each._replace(vessel=mask(each.vessel), text=mask(each.text), notes="") for each in log
        ],
        ledger=[each._replace(vessel=mask(each.vessel), text=mask(each.text)) for each in ledger],
    )


def players_recap(recap: Recap, mask: Mask) -> Recap:
    """Return a recap of play with its secrets taken out, or refuse if a map is missing."""
    lines = (each for each in recap.lines if each.text)
    return Recap(
        mask(recap.title),
        recap.period,
        [each._replace(vessel=mask(each.vessel), text=mask(each.text), notes="") for each in lines],
        [(mask(subject), mask(text)) for subject, text in recap.standing],
        recap.chart and players_map(recap.chart),
        [players_copy(plan, recap.chart).plan for plan in recap.plans],
    )


def ships_shown(state: CampaignState, chart: Link, mask: Mask) -> Iterator[tuple[Point, str]]:
    """Yield the map position and public name of each non-player ship that the players know of.

    A ship at a hidden place is left out.
    """
    for index, history in enumerate(state.histories):
        vessel = history.vessel
        if vessel.shown_as and not (vessel.is_partys or history.now.is_gone):
            position = state.position_now(index)
            where = " ".join(map(state.places.name_of, (*position.within, position.place)))
            if mask(where) == where and (point := state.places.point_on(position, chart)):
                yield point, mask(vessel.shown_as)


def players_starting_state(state: CampaignState, index: int, number: int) -> StartingState:
    """Return the state in which a vessel would start a voyage, as far as the players know.

    Its earlier voyages are planned without the GM's secrets. Raise RefusedError if a map is
    missing.
    """
    history = state.histories[index]
    seen = {}
    for trip in filter(None, history.trips[history.current : number]):
        copy = players_copy(trip.plan, state.chart(trip.stored.voyage.map)).plan.voyage
        seen[trip.stored.id] = trip.stored.edit(voyage=copy.edit(starting_state=None, map=NO_MAP))
    if seen:
        voyages = [seen.get(each.id, each) for each in state.campaign.voyage]
        state = CampaignState(state.campaign.edit(voyage=voyages), state.find, state.cache.copy())
    flown = state.histories[index].stages[number].trip
    assert flown and flown.plan.voyage.starting_state
    return flown.plan.voyage.starting_state
