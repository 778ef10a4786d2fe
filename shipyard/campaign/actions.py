"""What the GM does at the table, which always happens to a vessel as it stands now."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from shipyard.campaign.campaign import NO_MAP, NO_SHIP, Campaign, Costs, Entry
from shipyard.campaign.edits import with_entry, with_vessel, with_voyages
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.port import MINUTE
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.voyages import VesselVoyage
from shipyard.dates import Date
from shipyard.maps.chart import Point
from shipyard.maps.edits import game_on
from shipyard.maps.tracing import retraced
from shipyard.model import folded
from shipyard.ships.statistics import evaluate
from shipyard.stored import Link
from shipyard.travel.conversion import rules_of
from shipyard.travel.edits import given_up
from shipyard.travel.events import Event
from shipyard.travel.games import USUAL_GAME, Game, game_of
from shipyard.travel.kinds import LegKind, TankKind
from shipyard.travel.naming import name_from_ends
from shipyard.travel.navigation.rule import Navigation
from shipyard.travel.play import flown_without_dice, with_event
from shipyard.travel.voyage import Voyage, Waypoint

IN_PORT = "that needs the vessel in port. Finish its voyage, or set its place to end the voyage"


def today_of(state: CampaignState) -> Date:
    return state.date(state.today).to_the_minute


def advanced(state: CampaignState, days: int) -> Campaign:
    return state.campaign.edit(today=today_of(state).plus(24 * days).to_the_minute)


def event_in(entry: Entry) -> Event:
    return Event().with_keys({key: value for key, value in entry if key in Event.model_fields})


def _added(campaign: Campaign, entry: Entry) -> Campaign:
    return with_entry(campaign, len(campaign.entry), entry)


def recorded(state: CampaignState, index: int | None, entry: Entry) -> Campaign | Voyage:
    """The campaign with this entry, or the voyage under way with it in its log.

    Raises ValueError.
    """
    campaign = state.campaign
    if index is None:
        return _added(campaign, entry.edit(date=today_of(state)))
    history = state.histories[index]
    entry = entry.edit(vessel=history.vessel.name, after=history.current)
    if history.trip and history.is_under_way:
        return _under_way(state, history, history.trip, entry)
    if entry.date and entry.sets_date:
        is_earlier = campaign.today and entry.date.hours < campaign.today.hours
        return _added(campaign.edit(today=entry.date) if is_earlier else campaign, entry)
    # An entry with no date of its own moves with the arrival, should an old roll change that.
    has_waited = state.today - history.now.hours > MINUTE
    return _added(campaign, entry.edit(date=today_of(state) if has_waited else None))


def _under_way(
    state: CampaignState, history: VesselHistory, trip: VesselVoyage, entry: Entry
) -> Campaign | Voyage:
    voyage, event = trip.plan.voyage, event_in(entry)
    if entry.date and entry.sets_date:
        hours = entry.date.since(state.date(history.now.hours))
        if entry.date.day < (left := state.date(trip.start.hours)).day:
            raise ValueError(f"the voyage under way began later than that, on {left.text}")
        hours = max(hours, trip.start.hours - history.now.hours)
        event = event.edit(hours=Fraction(hours).limit_denominator(10**6))
    elif entry.refits or entry.aboard or entry.retires:
        raise ValueError(IN_PORT)
    elif entry.job or entry.buy or entry.sell or (entry.balance, entry.monthly) != (None, None):
        return _added(state.campaign, entry.edit(line=len(voyage.log)))
    voyage = with_event(voyage, trip.plan.ship, event)
    return trip.to_store(given_up(voyage) if event.place else voyage)


def with_monthly(state: CampaignState, index: int, costs: Costs) -> Campaign:
    """Once any has fallen due, a change is an entry, and holds only from then on."""
    campaign, history = state.campaign, state.histories[index]
    name = history.vessel.name
    if state.today < campaign.period * 24 and all(e.monthly is None for e in campaign.entry):
        return with_vessel(campaign, index, lambda vessel: vessel.edit(monthly=costs))
    last = next((each for each in reversed(history.lines) if not each.is_planned), None)
    if last and last.entry and state.today - last.hours <= MINUTE:
        number, entry = last.entry
        if entry.monthly is not None:  # several changes at one sitting make one entry
            return with_entry(campaign, number, entry.edit(monthly=costs))
    return recorded(state, index, Entry(vessel=name, monthly=costs)).as_a(Campaign)


def carriers_for(state: CampaignState, index: int) -> list[str]:
    """The other vessels that have a hangar, or no design to say that they have none."""
    own = state.histories[index]
    return [
        each.vessel.name
        for each in state.histories
        if each is not own and not each.has_retired
        if each.now.ship is None or evaluate(each.now.ship).hangar_tons
    ]


def marked_as_flown(trip: VesselVoyage) -> Voyage:
    """Raises ValueError."""
    return trip.to_store(flown_without_dice(trip.plan.voyage, trip.plan.ship))


def can_be_marked(trip: VesselVoyage) -> bool:
    plan = trip.plan
    return bool(plan.rows) and not (plan.has_dice or plan.last or trip.start.stranded)


def map_of(state: CampaignState, index: int | None) -> Link:
    """That of the vessel's latest voyage to have one, or its carrier's, or the campaign's."""
    if index is not None:
        history = state.histories[index]
        flown = history.trips[: history.current + 1]
        maps = (each.stored.map for each in reversed(flown) if each)
        if found := next((link for link in maps if link.document), None):
            return found
        if carrier := history.now.position.aboard:
            return map_of(state, state.campaign.index_of(carrier))
    return state.campaign.map


def on_the_map(state: CampaignState, position: Position, link: Link) -> Position | None:
    """By its place's name, since that place may have been moved."""
    chart = state.chart(link)
    with suppress(ValueError):  # an inner map is missing
        places = chart.at(position.within).place if chart and position.place else ()
        if place := next((p for p in places if folded(p.name) == folded(position.place)), None):
            return position._replace(place=place.name, point=place.point, chart=link)
        is_its_map = chart and position.chart == link and chart.at(position.within)
        return position if is_its_map and position.point else None
    return None


def point_on(state: CampaignState, position: Position, link: Link) -> Point | None:
    """On the outermost map, where a vessel on an inner one is at the place that holds it."""
    outer = Position(position.within[0]) if position.within else position
    here = on_the_map(state, outer, link)
    return here.point if here else None


def _first_rules(state: CampaignState, index: int, usual: Game) -> Voyage:
    """A vessel's first voyage is of the campaign's game, or failing that of its map's."""
    flown = (each.end.rules_from for each in state.histories if each.vessel.voyages)
    if other := next(flown, None):
        return game_of(other).new_voyage()
    return game_on(state.chart(map_of(state, index)), usual).new_voyage()


def _rule_of_every_jump(voyage: Voyage) -> type[Navigation] | None:
    jumps = (leg for leg in voyage.leg if leg.kind == LegKind.HYPERSPACE and not leg.continues)
    rules = {type(leg.navigation) if leg.navigation else None for leg in jumps}
    return rules.pop() if len(rules) == 1 else None


def next_voyage(state: CampaignState, index: int, usual: Game = USUAL_GAME) -> Voyage:
    """With no legs yet, from where the vessel's plans leave it and under the rules that it uses."""
    history = state.histories[index]
    end, link = history.end, history.designs[-1]
    last = end.rules_from if history.vessel.voyages else _first_rules(state, index, usual)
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
        position = state.position_now(state.campaign.index_of(position.aboard))
    cannot = rules_of(voyage, end.ship)[0].craft.cannot
    for map_link in (position.chart, last.map, map_of(state, index)):
        chart, here = state.chart(map_link), on_the_map(state, position, map_link)
        if chart and chart.kind not in cannot and (here or not position.place):
            voyage = voyage.edit(map=map_link)
            voyage = voyage.edit(longest_jump=last.longest_jump) if map_link == last.map else voyage
            if here and here.point:
                x, y = here.point
                start = Waypoint(
                    id=1, place=here.place, x=x, y=y, land=here.has_landed, within=here.within
                )
                voyage = retraced(voyage, chart, [start])
            break
    return voyage.edit(name=name_from_ends(voyage))


def with_next_voyage(state: CampaignState, index: int, voyage: Link) -> Campaign:
    """A vessel that has lain idle waits for today first."""
    campaign, history = state.campaign, state.histories[index]
    if history.trip is None and state.today - history.end.hours > MINUTE:
        wait = Entry(vessel=history.vessel.name, after=history.current, date=today_of(state))
        campaign = _added(campaign, wait)
    if campaign.map == NO_MAP:
        campaign = campaign.edit(map=map_of(state, index))
    return with_voyages(campaign, index, [*history.vessel.voyages, voyage])


def _latest(campaign: Campaign) -> Iterator[Entry]:
    return reversed(campaign.entry)


def last_price(campaign: Campaign, goods: str, selling: bool) -> Fraction | None:
    """Of a ton. Goods that have never been sold are offered at what they cost."""
    trades = [entry.sell for entry in _latest(campaign)] if selling else []
    named = filter(None, [*trades, *(entry.buy for entry in _latest(campaign))])
    return next((each.price for each in named if folded(each.name) == folded(goods)), None)


def goods_traded(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys(entry.buy.name for entry in _latest(campaign) if entry.buy))


def last_fee(campaign: Campaign) -> Fraction | None:
    return next((entry.job.fee for entry in _latest(campaign) if entry.job), None)


def fuel_price(state: CampaignState, index: int, kind: TankKind | None = None) -> Fraction:
    """The place's own, else the last that was typed for this tank, else its rule's.

    A place's price is for jump fuel, and never for a rocket's.
    """
    history, position = state.histories[index], state.position_now(index)
    rules, chart = history.now.rules, state.chart(map_of(state, index))
    tank = rules.picked(0, kind) or 0
    places = chart.place if chart and not rules.tanks[tank].spends_delta_v else ()
    stated = [each.price for each in places if position.is_at(each.name)]
    for stay, trip in reversed(history.stages[: history.current + 1]):
        events = trip.stored.events if trip else []
        entries = [each.entry[1] for each in stay.lines if each.entry]
        earlier = reversed([*entries, *events])
        stated += [event.price for event in earlier if rules.picked(0, event.tank) == tank]
    return rules.tanks[tank].price(next((each for each in stated if each is not None), None))
