"""This module runs fights within a campaign.

The damage to the campaign's own vessels is kept by its entries, and not by the fight.
"""

from fractions import Fraction

from shipyard.base_model import folded
from shipyard.campaign import vessel_actions
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import ChangeFuel, Note
from shipyard.campaign.entries_from_toml import entries_of
from shipyard.campaign.freezing_past_results import settled
from shipyard.campaign.kept_hull import standalone
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import MINUTE
from shipyard.campaign.yard_quotes import shots_spent
from shipyard.combat.fight import Fight, Fighter, with_joined
from shipyard.errors import RefusedError
from shipyard.travel.enums import LegKind, TankKind
from shipyard.travel.gm_logged_events import damage_between
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import with_changed
from shipyard.travel.navigation.roll_results import Mishap
from shipyard.travel.play import advanced, interrupted, is_fighting
from shipyard.units import ZERO, counted

ENDED = "this fight has ended. To change what it did, amend its lines in the Journal"


def open_fight(campaign: Campaign) -> int | None:
    """Return the index of the fight that has not yet ended, if there is one."""
    for number, fight in enumerate(campaign.fight):
        if not fight.is_over:
            return number
    return None


def fighter_for_vessel(state: CampaignState, index: int) -> Fighter | None:
    vessel = state.campaign.vessel[index]
    now = state.histories[index].now
    if now.ship is None or now.has_retired:
        return None
    return Fighter(
        name=vessel.name,
        ship=now.ship,
        vessel=vessel.identity,
        shown_as=vessel.shown_as,
        has_players=vessel.is_partys,
        fired=shots_spent(state, index),
        role=vessel.role,
        purpose=vessel.purpose,
    )


def as_it_stands(state: CampaignState, fight: Fight) -> Fight:
    """Give each of the campaign's vessels in a fight its present name and damage.

    A fight that has ended is returned as it was stored.
    """

    def now(fighter: Fighter) -> Fighter:
        index = state.campaign.indexes().get(folded(fighter.vessel))
        if index is None:
            return fighter
        history = state.histories[index]
        return fighter.edit(
            name=history.vessel.name,
            ship=history.now.ship or fighter.ship,
            screen_is_strained=Mishap.COLLISION in history.now.state.conditions,
        )

    if fight.is_over:
        return fight
    return fight.edit(fighter=[now(fighter) for fighter in fight.fighter])


def with_fight(campaign: Campaign, number: int, fight: Fight) -> Campaign:
    fighters = [each.edit(ship=standalone(each.ship)) for each in fight.fighter]
    fight = fight.edit(fighter=fighters)
    return campaign.edit(fight=[*campaign.fight[:number], fight, *campaign.fight[number + 1 :]])


def started(state: CampaignState, index: int | None) -> Campaign:
    """Start a fight with the given vessel in it, unless a fight is already open.

    A vessel that is under way gets a leg for the fight. This may raise RefusedError.
    """
    campaign = state.campaign
    if open_fight(campaign) is not None:
        return campaign
    fight = Fight(name=f"Fight on {vessel_actions.today_of(state, index).text}")
    if index is not None:
        history = state.histories[index]
        if history.trip and history.is_under_way and not is_fighting(history.trip.plan.voyage):
            voyage = interrupted(history.trip.plan.voyage, Leg(kind=LegKind.COMBAT), ZERO)
            campaign = vessel_actions.with_voyage(state, index, history.current, voyage)
        if fighter := fighter_for_vessel(state, index):
            fight = with_joined(fight, fighter)
    return with_fight(campaign, len(campaign.fight), fight)


def with_step(state: CampaignState, number: int, after: Fight) -> Campaign:
    """Return the campaign with a fight updated after one more action in that fight.

    Each hit on one of the campaign's vessels is also recorded as an entry. Raise RefusedError if
    the fight has ended.
    """
    before = as_it_stands(state, state.campaign.fight[number])
    if before.is_over:
        raise RefusedError(ENDED)
    had = {each.vessel: each.ship.damage for each in before.fighter if each.vessel}
    told = " ".join(f"Round {each.round}. {each.text}" for each in after.log[len(before.log) :])
    for fighter in after.fighter:
        if had.get(fighter.vessel, fighter.ship.damage) != fighter.ship.damage:
            event = damage_between(had[fighter.vessel], fighter.ship.damage)
            (entry,) = entries_of(event.edit(text=told, says_all=True), fighter.vessel)
            state = state.after(
                vessel_actions.recorded(state, state.index_of(fighter.vessel), entry)
            )
    return with_fight(state.campaign, number, after)


def vessels_in(state: CampaignState, fight: Fight) -> list[int]:
    """Return the indexes of the campaign's vessels in a fight, the party's before the GM's."""
    indexes = state.campaign.indexes()
    keys = [folded(fighter.vessel) for fighter in fight.fighter]
    found = [indexes[key] for key in keys if key in indexes]
    return sorted(found, key=lambda index: not state.is_partys(index))


def _closing_note(state: CampaignState, fight: Fight, text: str) -> Note:
    """Write the note that ends a fight.

    Its text names the enemies as the players knew them, and its GM's note gives their true names.
    """
    own = [index for index in vessels_in(state, fight) if state.is_partys(index)]
    own_names = {state.campaign.vessel[index].name for index in own}
    enemies = [fighter for fighter in fight.fighter if fighter.name not in own_names]
    true_names = ", ".join(enemy.name for enemy in enemies)
    shown_names = ", ".join(enemy.shown_as for enemy in enemies if enemy.shown_as)
    which = f"A fight with {shown_names}" if shown_names else "A fight"
    return Note(
        text=text or f"{which} ends after {counted(fight.round, 'round')}",
        notes=f"Against {true_names}" if true_names else "",
    )


def closed(state: CampaignState, number: int, text: str = "") -> Campaign:
    """Mark a fight as over, and note it in the log if anything happened or the GM gave a text."""
    fight = as_it_stands(state, state.campaign.fight[number])
    campaign = state.campaign
    if text or fight.log:
        vessels = vessels_in(state, fight)
        whose = vessels[0] if vessels else None
        campaign = vessel_actions.recorded(state, whose, _closing_note(state, fight, text))
    return with_fight(campaign, number, fight.edit(is_over=True))


def after_edit(before: CampaignState, edited: CampaignState) -> CampaignState:
    """Return an edited campaign's state with the dates and results of new events stored.

    Play stops at any encounter. If the edit moved the date on, any fight in progress is ended.
    """
    if edited.campaign.seed is not None or edited.campaign.encounter:
        from shipyard.campaign.encounter_stops import with_encounters
        from shipyard.campaign.stopover_fees import with_stopover_fees

        edited = with_stopover_fees(before, with_encounters(before, edited))
    number = open_fight(edited.campaign)
    if number is not None and edited.today > before.today + MINUTE:
        fight = as_it_stands(before, edited.campaign.fight[number]).edit(is_over=True)
        edited = edited.after(with_fight(edited.campaign, number, fight), edited.amended)
    return settled(edited)


def _with_fuel_burnt(state: CampaignState, index: int, rounds: int, fuel: Fraction) -> Campaign:
    """Return the campaign with the fuel that a vessel burnt in a fight taken from its tank.

    During a voyage, this plays the voyage's combat leg, unless that leg needs a dice roll.
    """
    history = state.histories[index]
    trip = history.trip
    if trip and not trip.start.stranded and is_fighting(trip.plan.voyage):
        voyage = trip.plan.voyage
        voyage = with_changed(
            voyage, [voyage.played], lambda leg: leg.edit(rounds=rounds, fuel=fuel or leg.fuel)
        )
        return vessel_actions.with_voyage(
            state, index, history.current, advanced(voyage, trip.plan.ship)
        )
    if not fuel:
        return state.campaign
    tank = TankKind.DELTA_V if history.now.rules.has_two(0) else None
    burnt = ChangeFuel(vessel=history.vessel.identity, add_fuel=-fuel, tank=tank)
    return vessel_actions.recorded(state, index, burnt)


def ended(state: CampaignState, number: int, fuel: Fraction = ZERO, text: str = "") -> Campaign:
    """End a fight in which the first of the campaign's vessels burnt `fuel`.

    This may raise RefusedError.
    """
    fight = state.campaign.fight[number]
    for index in vessels_in(state, fight):
        state = state.after(_with_fuel_burnt(state, index, fight.round, fuel))
        fuel = ZERO
    return closed(state, number, text)
