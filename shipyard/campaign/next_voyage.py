"""This module gives a vessel its next voyage, either newly planned or copied from a file."""

from collections.abc import Container

from shipyard.campaign.campaign import NO_MAP, Campaign, CampaignVoyage
from shipyard.campaign.changed_designs import correction_to
from shipyard.campaign.entries import NO_SHIP
from shipyard.campaign.file_loading import for_a_vessel
from shipyard.campaign.kept_hull import has_same_hull
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE
from shipyard.maps.edits import game_on
from shipyard.maps.map_model import Chart
from shipyard.maps.route_to_legs import retraced
from shipyard.stored_document import Link
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.crew_rolls import who_rolls
from shipyard.travel.enums import LegKind
from shipyard.travel.game_presets import GAMES_BY_KEY, USUAL_GAME, Game, game_of
from shipyard.travel.navigation.crew_skills import TravelSkill, TypedSkills
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.play import restarted
from shipyard.travel.replay_after_amendment import OriginalPlay
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.travel.voyage_name import name_from_ends


def map_of(state: CampaignState, index: int | None) -> Link:
    """Return the map of a vessel's latest voyage to have one, or else the campaign's map.

    A stowed craft uses its carrier's.
    """
    if index is not None:
        history = state.histories[state.carrier_of(index)]
        for trip in history.trips[history.current :: -1]:
            if trip and trip.stored.voyage.map.document:
                return trip.stored.voyage.map
    return state.campaign.map


def _first_rules(state: CampaignState, index: int, usual: Game) -> Voyage:
    """Return a blank voyage that supplies the travel rules for a vessel's first voyage.

    They are those of the game that the campaign's other voyages use or, if it has none, its own
    game, or else the one that the vessel's map is for.
    """
    for history in state.histories:
        if history.trips:
            last = history.end.rules_from
            return game_of(last).new_voyage().edit(skill_rolls=last.skill_rolls)
    if state.campaign.game:
        return GAMES_BY_KEY[state.campaign.game].new_voyage()
    return game_on(state.chart(map_of(state, index)), usual).new_voyage()


def _rule_of_every_jump(voyage: Voyage) -> type[NavigationRule] | None:
    jumps = (leg for leg in voyage.leg if leg.kind == LegKind.HYPERSPACE and not leg.continues)
    rules = {type(leg.navigation) if leg.navigation else None for leg in jumps}
    return rules.pop() if len(rules) == 1 else None


def _where_it_can_fly(atlas: Chart, here: Position, cannot: Container[LegKind]) -> Position | None:
    """Return where a vessel can start a voyage, or None if no map suits it.

    A boat that cannot jump starts on the map of the system or the world where it is.
    """
    chart = atlas.at(here.within)
    if chart.kind not in cannot:
        return here
    inner = chart.inside(here.place)
    if inner is None or not inner.place:
        return None
    namesakes = [each for each in inner.place if each.name == here.place]
    place = (namesakes or inner.place)[0]
    within = (*here.within, here.place)
    inside = Position(place.name, point=place.point, within=within, place_id=place.id)
    return _where_it_can_fly(atlas, inside, cannot)


def _starting_at(voyage: Voyage, chart: Chart, here: Position) -> Voyage:
    if not here.point:
        return voyage
    x, y = here.point
    start = Waypoint(
        id=1,
        place=here.place,
        place_id=here.place_id,
        x=x,
        y=y,
        land=here.has_landed,
        within=here.within,
    )
    return retraced(voyage, chart, [start])


def with_usual_skill_rolls(voyage: Voyage, campaign: Campaign) -> Voyage:
    """Turn on skill rolls for a voyage that joins a campaign with a seed, in a game that has them.

    A voyage for which the GM has chosen, or that has begun, stays as it is.
    """
    if campaign.seed is None or voyage.skill_rolls is not None or voyage.log:
        return voyage
    return voyage.edit(skill_rolls=True) if game_of(voyage).has_skill_rolls else voyage


def next_voyage(state: CampaignState, index: int, usual: Game = USUAL_GAME) -> Voyage:
    """Make an empty voyage that starts where the vessel's plans end, under its present rules."""
    history = state.histories[index]
    end = history.end
    link = history.stages[-1].design
    last = end.rules_from if history.trips else _first_rules(state, index, usual)
    voyage = Voyage(
        ship=last.ship if link == NO_SHIP else link,
        navigation=last.navigation or _rule_of_every_jump(last),
        pace=last.pace,
        skill_rolls=last.skill_rolls,
        fuel=last.fuel.edit(start=100),
        craft=last.craft,
        conventions=last.conventions,
        era=last.era,
    )
    voyage = with_usual_skill_rolls(voyage, state.campaign)
    position = end.position
    if position.aboard:
        position = state.position_now(state.index_of(position.aboard))
    cannot = rules_of(voyage, end.ship)[0].craft.cannot
    for map_link in (position.chart, last.map, map_of(state, index)):
        chart = state.chart(map_link)
        if chart is None:
            continue
        here = state.places.on_the_map(position, map_link)
        if here:
            here = _where_it_can_fly(chart, here, cannot)
        if here is None and (position.place or chart.kind in cannot):
            continue
        voyage = voyage.edit(map=map_link)
        if map_link == last.map:
            voyage = voyage.edit(longest_jump=last.longest_jump)
        if here:
            voyage = _starting_at(voyage, chart, here)
        break
    return voyage.edit(name=name_from_ends(voyage))


def with_next_voyage(state: CampaignState, index: int, voyage: Voyage) -> Campaign:
    """Add a voyage after a vessel's others.

    A vessel that is behind the rest of the party sets out on its own date.
    """
    campaign = state.campaign
    history = state.histories[index]
    is_behind = not history.is_under_way and state.hours_of(index) < state.today - MINUTE
    if history.stages[-1].design != NO_SHIP:
        voyage = voyage.edit(ship=NO_SHIP)
    added = CampaignVoyage(
        id=max((each.id for each in campaign.voyage), default=0) + 1,
        vessel=history.vessel.identity,
        meanwhile=is_behind and not history.now.position.aboard,
        voyage=voyage,
    )
    chart = map_of(state, index) if campaign.map == NO_MAP else campaign.map
    return campaign.edit(map=chart, voyage=[*campaign.voyage, added])


def with_voyage_added(state: CampaignState, index: int, voyage: Voyage) -> CampaignState:
    """Give a vessel a copy of a voyage from outside the campaign.

    What has been played of it is kept, dated from today, unless the vessel has a voyage to finish.
    """
    history = state.histories[index]
    if history.trip:
        voyage = restarted(voyage)
    voyage = for_a_vessel(voyage, state.find, history.stages[-1].design != NO_SHIP)
    campaign = with_next_voyage(state, index, with_usual_skill_rolls(voyage, state.campaign))
    if not voyage.log:
        return state.after(campaign)
    added = campaign.voyage[-1].edit(left=state.date(state.hours_of(index)).to_the_minute)
    campaign = campaign.edit(voyage=[*campaign.voyage[:-1], added])
    own = history.now.ship
    flew = voyage.began.design if voyage.began else None
    if own and flew and history.design != NO_SHIP and not has_same_hull(own, flew):
        # Another ship played it, and the vessel is itself again once it is over.
        correction = correction_to(own, history.design, added.vessel, own.appearance.family)
        after = len(state.voyages[index]) + 1
        campaign = campaign.edit(entry=[*campaign.entry, correction.edit(after=after)])
    return state.after(campaign, {added.id: OriginalPlay.whole(added.voyage)})


def on_its_own(state: CampaignState, index: int, number: int) -> Voyage:
    """Return a copy of one of a vessel's voyages that needs no campaign."""
    _, trip, design = state.histories[index].stages[number]
    assert trip
    voyage = trip.plan.voyage
    log = [each.edit(result=None) for each in voyage.log]
    if voyage.skill_rolls:
        levels = {skill.lower(): who_rolls(voyage, skill).level for skill in TravelSkill}
        voyage = voyage.edit(skills=TypedSkills.model_validate(levels))
    voyage = voyage.edit(starting_state=None, log=log, began=voyage.began if log else None)
    if design.document:
        voyage = voyage.edit(ship=design)
    return voyage.edit(date=state.date(trip.start.hours).to_the_minute)
