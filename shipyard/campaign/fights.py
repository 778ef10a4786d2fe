"""A campaign's fights. Its own vessels' damage is kept by its entries, and not by the fight."""

from fractions import Fraction

from shipyard.campaign import actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import ChangeFuel, Note
from shipyard.campaign.reading_entries import entries_of
from shipyard.campaign.settling import settled
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE
from shipyard.combat.fight import Fight, Fighter, with_joined
from shipyard.errors import RefusedError
from shipyard.model import folded
from shipyard.travel.edits import with_changed
from shipyard.travel.events import damage_between
from shipyard.travel.kinds import LegKind, TankKind
from shipyard.travel.leg import Leg
from shipyard.travel.navigation.course import Mishap
from shipyard.travel.play import advanced, interrupted, is_fighting
from shipyard.units import ZERO, counted

ENDED = "this fight has ended. To change what it did, amend its lines in the Journal"


def open_fight(campaign: Campaign) -> int | None:
    return next((n for n, fight in enumerate(campaign.fight) if not fight.is_over), None)


def fighter_for_vessel(state: CampaignState, index: int) -> Fighter | None:
    vessel, now = state.campaign.vessel[index], state.histories[index].now
    if now.ship is None or now.has_retired:
        return None
    return Fighter(
        name=vessel.name,
        ship=now.ship,
        vessel=vessel.identity,
        shown_as=vessel.shown_as,
        has_players=vessel.is_partys,
    )


def as_it_stands(state: CampaignState, fight: Fight) -> Fight:
    """Until it ends, each of the campaign's vessels is in it with its present name and damage."""

    def now(fighter: Fighter) -> Fighter:
        if (index := state.campaign.indexes().get(folded(fighter.vessel))) is None:
            return fighter
        history = state.histories[index]
        return fighter.edit(
            name=history.vessel.name,
            ship=history.now.ship or fighter.ship,
            screen_is_strained=Mishap.COLLISION in history.now.state.conditions,
        )

    return fight if fight.is_over else fight.edit(fighter=list(map(now, fight.fighter)))


def _with_fight(campaign: Campaign, number: int, fight: Fight) -> Campaign:
    return campaign.edit(fight=[*campaign.fight[:number], fight, *campaign.fight[number + 1 :]])


def started(state: CampaignState, index: int | None) -> Campaign:
    """One fight is open at a time. A vessel under way gets a leg for it. Raises RefusedError."""
    campaign = state.campaign
    if open_fight(campaign) is not None:
        return campaign
    fight = Fight(name=f"Fight on {actions.today_of(state, index).text}")
    if index is not None:
        history = state.histories[index]
        if history.trip and history.is_under_way and not is_fighting(history.trip.plan.voyage):
            voyage = interrupted(history.trip.plan.voyage, Leg(kind=LegKind.COMBAT), ZERO)
            campaign = actions.with_voyage(state, index, history.current, voyage)
        if fighter := fighter_for_vessel(state, index):
            fight = with_joined(fight, fighter)
    return _with_fight(campaign, len(campaign.fight), fight)


def with_step(state: CampaignState, number: int, after: Fight) -> Campaign:
    """Each hit on one of the campaign's vessels is an entry too. Raises RefusedError."""
    before = as_it_stands(state, state.campaign.fight[number])
    if before.is_over:
        raise RefusedError(ENDED)
    had = {each.vessel: each.ship.damage for each in before.fighter if each.vessel}
    told = " ".join(f"Round {each.round}. {each.text}" for each in after.log[len(before.log) :])
    for fighter in after.fighter:
        if had.get(fighter.vessel, fighter.ship.damage) != fighter.ship.damage:
            event = damage_between(had[fighter.vessel], fighter.ship.damage)
            (entry,) = entries_of(event.edit(text=told, says_all=True), fighter.vessel)
            state = state.after(actions.recorded(state, state.index_of(fighter.vessel), entry))
    return _with_fight(state.campaign, number, after)


def vessels_in(state: CampaignState, fight: Fight) -> list[int]:
    """Gives the party's before the GM's."""
    indexes = state.campaign.indexes()
    found = (indexes[key] for each in fight.fighter if (key := folded(each.vessel)) in indexes)
    return sorted(found, key=lambda index: not state.is_partys(index))


def closed(state: CampaignState, number: int, text: str = "") -> Campaign:
    """The players' line has the names that they were shown, and the GM's note the true ones."""
    fight = as_it_stands(state, state.campaign.fight[number])
    own = [index for index in vessels_in(state, fight) if state.is_partys(index)]
    names = {state.campaign.vessel[index].name for index in own}
    enemies = ", ".join(each.name for each in fight.fighter if each.name not in names)
    campaign = state.campaign
    shown = ", ".join(x.shown_as for x in fight.fighter if x.shown_as and x.name not in names)
    if text or fight.log:
        which = f"A fight with {shown}" if shown else "A fight"
        note = Note(
            text=text or f"{which} ends after {counted(fight.round, 'round')}",
            notes=f"Against {enemies}" if enemies else "",
        )
        campaign = actions.recorded(state, next(iter(own or vessels_in(state, fight)), None), note)
    return _with_fight(campaign, number, fight.edit(is_over=True))


def after_edit(before: CampaignState, edited: CampaignState) -> CampaignState:
    """Settles an edit. A fight that is still open ends when time moves on."""
    number = open_fight(edited.campaign)
    if number is not None and edited.today > before.today + MINUTE:
        fight = as_it_stands(before, edited.campaign.fight[number]).edit(is_over=True)
        edited = edited.after(_with_fight(edited.campaign, number, fight), edited.amended)
    return settled(edited)


def _with_fuel_burnt(state: CampaignState, index: int, rounds: int, fuel: Fraction) -> Campaign:
    """A voyage's leg for the fight is played, unless it has a die to roll."""
    history = state.histories[index]
    trip = history.trip
    if trip and not trip.start.stranded and is_fighting(trip.plan.voyage):
        voyage = trip.plan.voyage
        voyage = with_changed(
            voyage, [voyage.played], lambda leg: leg.edit(rounds=rounds, fuel=fuel or leg.fuel)
        )
        return actions.with_voyage(state, index, history.current, advanced(voyage, trip.plan.ship))
    if not fuel:
        return state.campaign
    tank = TankKind.DELTA_V if history.now.rules.has_two(0) else None
    burnt = ChangeFuel(vessel=history.vessel.identity, add_fuel=-fuel, tank=tank)
    return actions.recorded(state, index, burnt)


def ended(state: CampaignState, number: int, fuel: Fraction = ZERO, text: str = "") -> Campaign:
    """The first of its vessels has burnt that much fuel. Raises RefusedError."""
    fight = state.campaign.fight[number]
    for place, index in enumerate(vessels_in(state, fight)):
        state = state.after(_with_fuel_burnt(state, index, fight.round, ZERO if place else fuel))
    return closed(state, number, text)
