"""This module makes the ship of an encounter ready: its design, name, crew, cargo and purpose."""

import math
from collections.abc import Sequence

from shipyard.base_model import folded
from shipyard.campaign.basic_edits import free_names
from shipyard.campaign.campaign_setting import first_ship_index, setting_of
from shipyard.campaign.crew import CrewMember
from shipyard.campaign.encounter_records import Encounter, MetShip
from shipyard.campaign.encounter_tables import rules_in
from shipyard.campaign.kept_hull import standalone
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.combat.roles_and_purposes import ShipRole
from shipyard.encounters.encounter_rules import RoleHabits
from shipyard.encounters.ship_designs import designing_near, requirements_for
from shipyard.optimizer.role_presets import presets
from shipyard.pausable_work import Work
from shipyard.ports.seeded_dice import SeededDice
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.travel.enums import LegKind

CAPTAIN = "Captain"
CAPTAINS_SKILLS = ("Leadership", "Tactics")
HOLDS_FILLED = (0.2, 0.9)


def _returning(state: CampaignState, role: ShipRole, dice: SeededDice) -> VesselHistory | None:
    """Pick one of the GM's vessels of a role, if chance has it that one comes back."""
    kept = [
        history
        for history in state.histories
        if history.vessel.role == role and not history.vessel.is_partys
        if history.now.ship and not (history.now.is_gone or history.now.position.aboard)
    ]
    if kept and dice.happens(float(rules_in(state).comes_back)):
        return dice.one_of(kept)
    return None


def _new_name(state: CampaignState, role: ShipRole, dice: SeededDice) -> str:
    campaign = state.campaign
    met = [each.ship.name for each in campaign.encounter if each.ship]
    taken = {*campaign.indexes(), *map(folded, met)}
    names = presets()[role].names
    name = dice.one_of([name for name in names if folded(name) not in taken] or names)
    return free_names(campaign, name, 1, met)[0]


def _new_captain(state: CampaignState, quality: int, dice: SeededDice) -> CrewMember:
    campaign, rules = state.campaign, rules_in(state)
    people = [member for vessel in campaign.vessel for member in vessel.crew]
    people += (each.ship.captain for each in campaign.encounter if each.ship)
    taken = {word for person in people for word in person.name.split()}

    def drawn(names: Sequence[str]) -> str:
        return dice.one_of([name for name in names if name not in taken] or names)

    skills = {skill: min(30, quality + dice.one_of((0, 1, 2))) for skill in CAPTAINS_SKILLS}
    name = f"{drawn(rules.first_names)} {drawn(rules.surnames)}"
    return CrewMember.model_validate({"name": name, "role": CAPTAIN, "skills": skills})


def _new_design(
    state: CampaignState, encounter: Encounter, role: ShipRole, habits: RoleHabits, dice: SeededDice
) -> Work[Design]:
    first = first_ship_index(state)
    party = None if first is None else state.histories[first].now.ship
    size = None
    if party:
        size = min(max(party.sm + dice.one_of(habits.sizes), habits.smallest), habits.largest)
    jumps = encounter.among == LegKind.HYPERSPACE
    design = yield from designing_near(
        requirements_for(role, party, setting_of(state), jumps), size
    )
    look = math.floor(dice.between(0, 10**6))
    return design.edit(name=_new_name(state, role, dice), tags=[role.value], look=look)


def making_ship(state: CampaignState, encounter: Encounter) -> Work[MetShip | None]:
    """Make an encounter's ship in short steps, the same each time, or return None if it has none.

    Raise RefusedError if the setting allows no such ship.
    """
    role = encounter.result.ship
    if encounter.ship or role is None:
        return encounter.ship
    rules = rules_in(state)
    habits = rules.role[role]
    dice = SeededDice(state.campaign.seed or 0, "ship", encounter.key, encounter.rerolls)
    quality = dice.one_of(habits.crew_quality)
    captain = _new_captain(state, quality, dice)
    manner = dice.one_of(rules.manners)
    back = _returning(state, role, dice)
    if back and back.now.ship:
        design = back.now.ship.edit(name=back.vessel.name)
        quality, manner = back.vessel.crew_quality, ""
        captain = next(iter(back.vessel.crew), captain)
    else:
        design = yield from _new_design(state, encounter, role, habits, dice)
    cargo = dice.one_of(habits.cargoes)
    tons = evaluate(design).cargo_tons * dice.between(*HOLDS_FILLED)
    if back:
        holdings = state.manifest(state.index_of(back.vessel.identity)).holdings
        if held := max(holdings, key=lambda each: each.aboard, default=None):
            cargo, tons = held.lot.name, float(held.aboard)
    return MetShip(
        name=design.name,
        role=role,
        purpose=encounter.result.purpose or habits.purpose,
        crew_quality=quality,
        captain=captain,
        manner=manner,
        cargo=cargo,
        cargo_tons=math.floor(tons),
        vessel=back.vessel.identity if back else "",
        is_back=back is not None,
        design=standalone(design),
    )
