"""Giving a vessel its next voyage: a new one from where its plans leave it, or one from a file."""

from collections.abc import Container

from shipyard.campaign.campaign import NO_MAP, Campaign, CampaignVoyage
from shipyard.campaign.entries import NO_SHIP
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.taking_in import for_a_vessel
from shipyard.campaign.vessel_state import MINUTE
from shipyard.maps.chart import Chart
from shipyard.maps.edits import game_on
from shipyard.maps.tracing import retraced
from shipyard.stored import Link
from shipyard.travel.conversion import rules_of
from shipyard.travel.games import USUAL_GAME, Game, game_of
from shipyard.travel.kinds import LegKind
from shipyard.travel.naming import name_from_ends
from shipyard.travel.navigation.rule import Navigation
from shipyard.travel.play import restarted
from shipyard.travel.replay import Played
from shipyard.travel.voyage import Voyage, Waypoint


def map_of(state: CampaignState, index: int | None) -> Link:
    """Gives its carrier's map, or that of its latest voyage to have one, or the campaign's."""
    if index is not None:
        history = state.histories[state.carrier_of(index)]
        maps = (each.stored.voyage.map for each in history.trips[history.current :: -1] if each)
        return next((link for link in maps if link.document), state.campaign.map)
    return state.campaign.map


def _first_rules(state: CampaignState, index: int, usual: Game) -> Voyage:
    """A vessel's first voyage is of the campaign's game, or failing that of its map's."""
    flown = (each.end.rules_from for each in state.histories if each.trips)
    if other := next(flown, None):
        return game_of(other).new_voyage()
    return game_on(state.chart(map_of(state, index)), usual).new_voyage()


def _rule_of_every_jump(voyage: Voyage) -> type[Navigation] | None:
    jumps = (leg for leg in voyage.leg if leg.kind == LegKind.HYPERSPACE and not leg.continues)
    rules = {type(leg.navigation) if leg.navigation else None for leg in jumps}
    return rules.pop() if len(rules) == 1 else None


def _where_it_can_fly(atlas: Chart, here: Position, cannot: Container[LegKind]) -> Position | None:
    """A boat that cannot jump starts on the map of the system or the world where it is."""
    chart = atlas.at(here.within)
    if chart.kind not in cannot:
        return here
    inner = chart.inside(here.place)
    if inner is None or not inner.place:
        return None
    place = next((each for each in inner.place if each.name == here.place), inner.place[0])
    inside = Position(place.name, point=place.point, within=(*here.within, here.place))
    return _where_it_can_fly(atlas, inside._replace(place_id=place.id), cannot)


def next_voyage(state: CampaignState, index: int, usual: Game = USUAL_GAME) -> Voyage:
    """With no legs yet, from where the vessel's plans leave it and under the rules that it uses."""
    history = state.histories[index]
    end, link = history.end, history.stages[-1].design
    last = end.rules_from if history.trips else _first_rules(state, index, usual)
    voyage = Voyage(
        ship=last.ship if link == NO_SHIP else link,
        navigation=last.navigation or _rule_of_every_jump(last),
        pace=last.pace,
        fuel=last.fuel.edit(start=100),
        craft=last.craft,
        conventions=last.conventions,
        era=last.era,
    )
    position = end.position
    if position.aboard:
        position = state.position_now(state.index_of(position.aboard))
    cannot = rules_of(voyage, end.ship)[0].craft.cannot
    for map_link in (position.chart, last.map, map_of(state, index)):
        chart, here = state.chart(map_link), state.places.on_the_map(position, map_link)
        if chart and here:
            here = _where_it_can_fly(chart, here, cannot)
        if chart and (here or (not position.place and chart.kind not in cannot)):
            voyage = voyage.edit(map=map_link)
            voyage = voyage.edit(longest_jump=last.longest_jump) if map_link == last.map else voyage
            if here and here.point:
                x, y = here.point
                start = Waypoint(
                    id=1, place=here.place, x=x, y=y, land=here.has_landed, within=here.within
                ).edit(place_id=here.place_id)
                voyage = retraced(voyage, chart, [start])
            break
    return voyage.edit(name=name_from_ends(voyage))


def with_next_voyage(state: CampaignState, index: int, voyage: Voyage) -> Campaign:
    """A vessel that is behind the rest of the party stays on its own date."""
    campaign, history = state.campaign, state.histories[index]
    is_behind = not history.is_under_way and state.hours_of(index) < state.today - MINUTE
    added = CampaignVoyage(
        id=max((each.id for each in campaign.voyage), default=0) + 1,
        vessel=history.vessel.identity,
        meanwhile=is_behind and not history.now.position.aboard,
        voyage=voyage if history.stages[-1].design == NO_SHIP else voyage.edit(ship=NO_SHIP),
    )
    chart = map_of(state, index) if campaign.map == NO_MAP else campaign.map
    return campaign.edit(map=chart, voyage=[*campaign.voyage, added])


def with_voyage_added(state: CampaignState, index: int, voyage: Voyage) -> CampaignState:
    """It is a copy. Its play is kept if the vessel is free to have flown it, from today."""
    history = state.histories[index]
    voyage = restarted(voyage) if history.trip else voyage
    voyage = for_a_vessel(voyage, state.find, history.stages[-1].design != NO_SHIP)
    campaign = with_next_voyage(state, index, voyage)
    if not voyage.log:
        return state.after(campaign)
    added = campaign.voyage[-1].edit(left=state.date(state.hours_of(index)).to_the_minute)
    campaign = campaign.edit(voyage=[*campaign.voyage[:-1], added])
    return state.after(campaign, {added.id: Played.whole(added.voyage)})


def on_its_own(state: CampaignState, index: int, number: int) -> Voyage:
    """Gives a trip as a voyage that needs no campaign."""
    _, trip, design = state.histories[index].stages[number]
    assert trip
    voyage = trip.plan.voyage
    log = [each.edit(result=None) for each in voyage.log]
    voyage = voyage.edit(outset=None, log=log, began=voyage.began if log else None)
    voyage = voyage.edit(ship=design) if design.document else voyage
    return voyage.edit(date=state.date(trip.start.hours).to_the_minute)
