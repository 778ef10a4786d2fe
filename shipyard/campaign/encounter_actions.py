"""This module carries out what the GM decides about an encounter, and rolls one on request.

Each function returns the edited campaign, or raises RefusedError.
"""

from fractions import Fraction
from itertools import count

from shipyard.base_model import folded
from shipyard.campaign import fight_actions, vessel_actions
from shipyard.campaign.basic_edits import free_names, with_vessels_added
from shipyard.campaign.campaign import Campaign, Vessel, VesselOwner
from shipyard.campaign.encounter_effects import payment_name, with_effect
from shipyard.campaign.encounter_records import Encounter, EncounterDecision, MetShip
from shipyard.campaign.encounter_rolls import VoyageRolls
from shipyard.campaign.encounter_stops import suited
from shipyard.campaign.encounter_tables import TableFinder, rules_in
from shipyard.campaign.encounter_text import ship_sentence
from shipyard.campaign.entries import Buy, Lot, Note, SpendOrEarn
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.combat.fight import Fighter, with_joined
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.rolls import TableInUse
from shipyard.errors import RefusedError
from shipyard.maps.map_model import TRAVELLED_BY
from shipyard.ports.seeded_dice import SeededDice
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import evaluate
from shipyard.stored_document import Link
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.gm_logged_events import sentences


def _replaced(campaign: Campaign, number: int, encounter: Encounter) -> Campaign:
    others = campaign.encounter
    return campaign.edit(encounter=[*others[:number], encounter, *others[number + 1 :]])


def _usual_travel(history: VesselHistory) -> LegKind:
    """Return how a vessel on no map travels: as it last did, or else as its design can."""
    for leg in reversed(history.now.rules_from.leg):
        if leg.kind in TRAVELLED_BY:
            return leg.kind
    ship = history.now.ship
    return LegKind.HYPERSPACE if ship and evaluate(ship).ftl else LegKind.INTERPLANETARY


def table_here(state: CampaignState, index: int) -> TableInUse:
    """Return the table for where a vessel is now, in port or under way."""
    history = state.histories[state.carrier_of(index)]
    if history.trip and history.is_under_way:
        plan = history.trip.plan
        for step in plan.prepared.steps[plan.voyage.played :]:
            if step.leg.kind in TRAVELLED_BY:
                rolls = VoyageRolls(state, history.trip)
                stretch = next(rolls.stretches_of(step))
                return rolls.finder.in_use(stretch.choice, stretch.each, step.leg.kind)
    position = history.now.position
    finder = TableFinder(state, state.chart(position.chart) or state.chart(state.campaign.map))
    return finder.at_place(finder.whereabouts(position), _usual_travel(history))


def _drawn(state: CampaignState, encounter: Encounter, role: ShipRole | None) -> EncounterResult:
    """Draw a result other than the present one from an encounter's table, or one with a role."""
    rules = rules_in(state)
    tables = [encounter.table, "space"] if encounter.table in rules.table else ["space"]
    for table in tables:
        chances = [
            (suited(result, encounter.among), float(chance))
            for result, chance in rules.chances(table)
            if not result.nothing and role in (None, result.ship)
        ]
        chances = [each for each in chances if each[0] != encounter.result] or chances
        if chances:
            dice = SeededDice(state.campaign.seed or 0, "asked", encounter.key, encounter.rerolls)
            return dice.weighted([each for each, _ in chances], [chance for _, chance in chances])
    return EncounterResult(name=f"A {role or 'ship'}", seen="A ship comes in sight.", ship=role)


def rolled_now(
    state: CampaignState, index: int, role: ShipRole | None = None, table: str = ""
) -> Campaign:
    """Add an encounter where a vessel is: from the table there or another, or with some ship."""
    campaign = state.campaign
    history = state.histories[state.carrier_of(index)]
    if history.now.is_gone:
        raise RefusedError(f"{history.vessel.name} is no longer in service")
    here = table_here(state, index)
    among = here.among
    if role:
        table = rules_in(state).usual_table(LegKind.HYPERSPACE, is_in_port=False)
        among = LegKind.INTERPLANETARY if among in SURFACE else among
    made = {each.key for each in campaign.encounter}
    keys = (f"asked {number}" for number in count(1))
    encounter = Encounter(
        key=next(key for key in keys if key not in made),
        vessel=history.vessel.identity,
        hours=round(state.hours_of(index), 2),
        table=table or here.table,
        among=among,
        asked_for=role,
        result=EncounterResult(),
    )
    encounter = encounter.edit(result=_drawn(state, encounter, role))
    return campaign.edit(encounter=[*campaign.encounter, encounter])


def _undecided(campaign: Campaign, number: int) -> Encounter:
    encounter = campaign.encounter[number]
    if not encounter.is_waiting:
        raise RefusedError("this encounter has been decided. Undo that, or amend the Journal")
    return encounter


def rolled_again(state: CampaignState, number: int) -> Campaign:
    encounter = _undecided(state.campaign, number)
    encounter = encounter.edit(rerolls=encounter.rerolls + 1)
    result = _drawn(state, encounter, encounter.asked_for)
    return _replaced(state.campaign, number, encounter.edit(result=result))


def dropped(campaign: Campaign, number: int) -> Campaign:
    encounter = _undecided(campaign, number)
    name_only = EncounterResult(name=encounter.result.title)
    return _replaced(
        campaign, number, encounter.edit(decision=EncounterDecision.DROPPED, result=name_only)
    )


def kept(state: CampaignState, number: int, ship: MetShip | None, seen: str = "") -> Campaign:
    """Keep an encounter, unless that is done: log what the crew sees, with the rest as a GM's note.

    `seen` stands in for the table's own words.
    """
    encounter = state.campaign.encounter[number]
    if encounter.decision == EncounterDecision.KEPT:
        return state.campaign
    result = _undecided(state.campaign, number).result
    result = result.edit(name=result.title, seen=seen.strip() or result.seen)
    notes = sentences(encounter.result.name, result.truth, ship_sentence(ship) if ship else "")
    note = Note(text=result.seen, notes=notes, encounter=encounter.key)
    campaign = vessel_actions.recorded(state, state.index_of(encounter.vessel), note)
    encounter = encounter.edit(decision=EncounterDecision.KEPT, result=result, ship=ship)
    return _replaced(campaign, number, encounter)


def logged_words(campaign: Campaign, number: int) -> str | None:
    """Return what the log now says the crew saw, or None if the encounter has no line in it."""
    key = campaign.encounter[number].key
    for entry in campaign.entry:
        if type(entry) is Note and entry.encounter == key:
            return entry.text
    return None


def reworded(campaign: Campaign, number: int, seen: str) -> Campaign:
    """Change what the crew saw of a kept encounter, in the log and in the name of its payment."""
    was = logged_words(campaign, number)
    if was is None:
        raise RefusedError("its line has been removed from the log")
    encounter, seen = campaign.encounter[number], seen.strip()
    names = {payment_name(was), payment_name(encounter.result.seen)}
    entries = []
    for entry in campaign.entry:
        if type(entry) is Note and entry.encounter == encounter.key:
            entry = entry.edit(text=seen)
        elif type(entry) is SpendOrEarn and entry.encounter == encounter.key:
            entry = entry.edit(text=payment_name(seen) if entry.text in names else entry.text)
        entries.append(entry)
    encounter = encounter.edit(result=encounter.result.edit(seen=seen))
    return _replaced(campaign.edit(entry=entries), number, encounter)


def applied(state: CampaignState, number: int) -> Campaign:
    """Enter a kept encounter's effect, once."""
    encounter = state.campaign.encounter[number]
    if encounter.is_applied:
        raise RefusedError("its effect has been applied already")
    payment = SpendOrEarn(
        text=payment_name(logged_words(state.campaign, number) or ""), encounter=encounter.key
    )
    state = with_effect(state, state.index_of(encounter.vessel), encounter.result.effect, payment)
    return _replaced(state.campaign, number, encounter.edit(is_applied=True))


def vessel_of(campaign: Campaign, ship: MetShip) -> int | None:
    """Return the index of the vessel that a met ship is, if it is still in the campaign."""
    return campaign.indexes().get(folded(ship.vessel)) if ship.vessel else None


def _ship_of(encounter: Encounter) -> MetShip:
    if encounter.ship is None:
        raise RefusedError("this encounter has no ship")
    return encounter.ship


def design_now(campaign: Campaign, encounter: Encounter) -> Design:
    """Return the design of a kept encounter's ship, with the damage from any fight with it."""
    ship = _ship_of(encounter)
    for fight in campaign.fight[encounter.fight :][:1] if encounter.fight is not None else ():
        for fighter in fight.fighter:
            if fighter.name == ship.name:
                return fighter.ship
    return ship.design


def fought(state: CampaignState, number: int) -> Campaign:
    """Start a fight with a kept encounter's ship, or bring it into the fight that is on."""
    encounter = state.campaign.encounter[number]
    ship = _ship_of(encounter)
    fighter: Fighter | None = Fighter(name=ship.name, ship=design_now(state.campaign, encounter))
    if (vessel := vessel_of(state.campaign, ship)) is not None:
        fighter = fight_actions.fighter_for_vessel(state, vessel)
    if fighter is None:
        raise RefusedError(f"{ship.name} has left the campaign")
    campaign = fight_actions.started(state, state.index_of(encounter.vessel))
    fight_number = fight_actions.open_fight(campaign)
    assert fight_number is not None
    fight = campaign.fight[fight_number]
    is_in = encounter.fight == fight_number and any(f.name == ship.name for f in fight.fighter)
    if not (is_in or (fighter.vessel and any(f.vessel == fighter.vessel for f in fight.fighter))):
        fight = with_joined(fight, fighter.edit(role=ship.role, purpose=ship.purpose))
    campaign = fight_actions.with_fight(campaign, fight_number, fight)
    return _replaced(campaign, number, encounter.edit(fight=fight_number))


def _with_cargo(state: CampaignState, vessel: str, ship: MetShip) -> Campaign:
    """Put a met ship's cargo aboard the vessel that it has become, as far as its holds remain."""
    index = state.index_of(vessel)
    now = state.histories[index].now
    if now.is_gone:
        return state.campaign
    holds, _ = room_in(now.ship or ship.design)
    tons = min(Fraction(ship.cargo_tons), holds)
    if not (tons and ship.cargo):
        return state.campaign
    lot = Lot(name=f"{ship.cargo[:1].upper()}{ship.cargo[1:]}", tons=tons)
    cargo = Buy(vessel=vessel, buy=lot, text="Aboard when it was met")
    return vessel_actions.recorded(state, index, cargo)


def ships_to_keep(campaign: Campaign, fight: int) -> dict[int, MetShip]:
    """Return a fight's met ships that are neither wrecks nor vessels, by their encounters."""
    afloat = {each.name for each in campaign.fight[fight].fighter if not each.ship.damage.wrecked}
    return {
        number: each.ship
        for number, each in enumerate(campaign.encounter)
        if each.fight == fight and each.ship and each.ship.name in afloat
        if vessel_of(campaign, each.ship) is None
    }


def with_ship_as_vessel(state: CampaignState, number: int, design: Link) -> Campaign:
    """Make a kept encounter's ship one of the GM's vessels, which later encounters may bring back.

    `design` leads to a document that holds its design.
    """
    campaign = state.campaign
    encounter = campaign.encounter[number]
    ship = _ship_of(encounter)
    if vessel_of(campaign, ship) is not None:
        raise RefusedError(f"{ship.name} is one of your vessels already")
    (name,) = free_names(campaign, ship.name, 1)
    here = state.position_now(state.index_of(encounter.vessel))
    vessel = Vessel(
        name=name,
        id=name,
        side=VesselOwner.GM,
        design=design,
        place=here.place,
        place_id=here.place_id,
        joined=vessel_actions.today_of(state) if state.today else None,
        notes=ship_sentence(ship),
        crew=(ship.captain,),
        crew_quality=ship.crew_quality,
        role=ship.role,
        purpose=ship.purpose,
        damage=design_now(campaign, encounter).damage,
    )
    campaign = _with_cargo(state.after(with_vessels_added(campaign, [vessel])), name, ship)
    if encounter.fight is not None and encounter.fight == fight_actions.open_fight(campaign):
        fight = campaign.fight[encounter.fight]
        fighters = [f.edit(vessel=name) if f.name == ship.name else f for f in fight.fighter]
        campaign = fight_actions.with_fight(campaign, encounter.fight, fight.edit(fighter=fighters))
    return _replaced(campaign, number, encounter.edit(ship=ship.edit(vessel=name)))
