"""This module gets the quotes of the yard where a vessel is, and has the work done."""

from collections.abc import Mapping
from typing import NamedTuple

from shipyard.base_model import FrozenMap, folded
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.entries import ChangeDamage, Rearm
from shipyard.campaign.insurance import claim_for
from shipyard.campaign.positions import Position
from shipyard.campaign.refits import systems_put_in, systems_taken_out
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded
from shipyard.combat.fight import weapon_key
from shipyard.errors import RefusedError
from shipyard.number_breakdowns import Figure, Term
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.worlds import port_grade
from shipyard.ports.yard import (
    RepairQuote,
    YardQuote,
    YardWork,
    ammunition_work,
    quote_for_refit,
    quote_for_repairs,
    quote_to_leave,
    round_price,
)
from shipyard.ships.design import Damage, Design
from shipyard.ships.statistics import evaluate
from shipyard.ships.weapons import Armament
from shipyard.travel.gm_logged_events import damage_between
from shipyard.units import ZERO, counted, in_currency

FREE = Figure(ZERO, ())
NO_PORT = "There is no port here."
REPAIRS = "Repairs"


class Magazine(NamedTuple):
    """A Magazine is the ammunition of one group of weapons, with the price of a round."""

    key: str
    weapon: Armament
    spent: int
    price: int


class AmmunitionQuote(NamedTuple):
    """This quote is for replacing the missiles and shells that a vessel has fired."""

    price: Figure
    rounds: FrozenMap[str, int]  # that the port can sell, by each magazine's key
    cannot: tuple[str, ...]  # whole sentences
    magazines: tuple[Magazine, ...]  # all of the vessel's, full or not


def _grade_at(state: CampaignState, position: Position) -> PortGrade:
    place = state.places.place_at(position)
    seed = state.campaign.seed
    if place is None or seed is None:
        return PortGrade.X
    return port_grade(place, seed)


def yard_grade(state: CampaignState, index: int) -> PortGrade:
    """Return the grade of the port where a vessel is, which is X if it is at none."""
    return _grade_at(state, state.position_now(index))


def _as_charged(state: CampaignState, index: int, price: Figure) -> Figure:
    vessel = state.campaign.vessel[index]
    if not vessel.is_partys:
        return price
    if vessel.running_costs and vessel.running_costs.patron:
        return price.becomes("Paid by its patron", 0)
    return price


def _reasons(cannot: tuple[str, ...], grade: PortGrade) -> tuple[str, ...]:
    return (NO_PORT,) if cannot and grade == PortGrade.X else cannot


def _refusal(cannot: tuple[str, ...], otherwise: str) -> RefusedError:
    why = " ".join(cannot).removesuffix(".") or otherwise
    return RefusedError(why[:1].lower() + why[1:])


def repair_quote(state: CampaignState, index: int) -> RepairQuote:
    """Quote for as much of a vessel's damage as the port where it is can mend."""
    now = state.histories[index].now
    if now.ship is None or now.has_retired:
        return RepairQuote(FREE, ZERO, (), (), Damage())
    grade = yard_grade(state, index)
    quote = quote_for_repairs(now.ship, grade)
    price = _as_charged(state, index, quote.price)
    return quote._replace(price=price, cannot=_reasons(quote.cannot, grade))


def chosen_repair_quote(state: CampaignState, index: int, left: Damage) -> YardQuote:
    """Quote for the repairs that the GM has chosen, which leave the vessel with this damage."""
    ship = state.histories[index].now.ship
    if ship is None:
        return YardQuote(FREE)
    grade = yard_grade(state, index)
    quote = quote_to_leave(ship, left, grade)
    return YardQuote(_as_charged(state, index, quote.price), quote.days, quote.cannot)


def repaired_at_yard(state: CampaignState, index: int) -> Campaign:
    """Have the port mend all that it can, at its price less insurance. Refuse if that is none."""
    quote = repair_quote(state, index)
    history = state.histories[index]
    if not (quote.mends and history.now.ship):
        raise _refusal(quote.cannot, "there is nothing to repair")
    change = damage_between(history.now.ship.damage, quote.left)
    claim = claim_for(state, index, quote.price.value)
    entry = ChangeDamage(
        vessel=history.vessel.identity,
        dhp_lost=change.dhp_lost,
        systems=change.systems,
        worn=change.worn,
        hours=quote.days * 24,
        money=-claim.to_pay,
        text=claim.noted_in(REPAIRS),
    )
    return recorded(state, index, entry)


def refit_quote(
    state: CampaignState, index: int, design: Design, stay: int | None = None
) -> YardQuote:
    """Quote for rebuilding a vessel to a design where it is, or once `stay` voyages are over."""
    history = state.histories[index]
    old, grade = history.now.ship or design, yard_grade(state, index)
    if stay is not None and stay != history.current:
        then = history.stages[stay].stay.end
        old, grade = then.ship or design, _grade_at(state, then.position)
    put_in, taken_out = systems_put_in(old, design), systems_taken_out(old, design)
    return quote_for_refit(old, design, put_in, taken_out, grade)


def shots_spent(state: CampaignState, index: int) -> FrozenMap[str, int]:
    """Return how many rounds each of a vessel's magazines lacks, by its key.

    A fight begins with these counts, so the vessel's last fight has them all. In a campaign with
    no seed, every fight begins with full magazines.
    """
    campaign = state.campaign
    if campaign.seed is None:
        return FrozenMap()
    identity = folded(campaign.vessel[index].identity)
    spent: dict[str, int] = {}
    last_fight = 0
    for number, fight in enumerate(campaign.fight, 1):
        for fighter in fight.fighter:
            if folded(fighter.vessel) == identity:
                spent, last_fight = dict(fighter.fired), number
    for line in state.histories[index].past:
        if type(line.entry) is Rearm and line.entry.fights >= last_fight:
            for key, rounds in line.entry.rounds.items():
                spent[key] = spent.get(key, 0) - rounds
    return FrozenMap((key, rounds) for key, rounds in spent.items() if rounds > 0)


def _magazines(state: CampaignState, index: int) -> list[Magazine]:
    now = state.histories[index].now
    if now.ship is None or now.is_gone:
        return []
    spent = shots_spent(state, index)
    found = []
    for stage in evaluate(now.ship).stages():
        for weapon in stage.weapons:
            if weapon.shots is None:
                continue
            key = weapon_key(weapon)
            lacks = spent.get(key, 0)
            if load := int(weapon.shots * weapon.weapon.count):
                lacks = min(lacks, load)
            found.append(Magazine(key, weapon, lacks, round_price(weapon)))
    return found


def ammunition_quote(
    state: CampaignState, index: int, wanted: Mapping[str, int] | None = None
) -> AmmunitionQuote:
    """Quote for as many of a vessel's spent missiles and shells as its port can replace.

    The rounds that the GM has `wanted` are priced in their place, even where the port has none.
    """
    grade = yard_grade(state, index)
    magazines = _magazines(state, index)
    terms = []
    rounds = {}
    beyond: dict[YardWork, list[str]] = {}
    for key, weapon, spent, price in magazines:
        work = ammunition_work(weapon)
        count = spent
        if spent and not work.is_done_at(grade):
            beyond.setdefault(work, []).append(f"the {weapon.name}")
            count = 0
        if wanted and key in wanted:
            count = wanted[key]
        if count:
            each = in_currency(price, state.campaign.currency)
            terms.append(Term(f"{weapon.name}: {counted(count, 'round')} at {each}", count * price))
            rounds[key] = count
    cannot = _reasons(tuple(work.refusal(names) for work, names in beyond.items()), grade)
    total = _as_charged(state, index, Figure.of(terms))
    return AmmunitionQuote(total, FrozenMap(rounds), cannot, tuple(magazines))


def rearming(state: CampaignState, index: int, rounds: FrozenMap[str, int]) -> Rearm:
    """Make the entry that loads some rounds, with no price. Refuse too many, or in a fight."""
    campaign = state.campaign
    identity = campaign.vessel[index].identity
    for key, weapon, spent, _ in _magazines(state, index):
        if rounds.get(key, 0) > spent:
            raise RefusedError(f"the {weapon.name} has room for only {counted(spent, 'round')}")
    for fight in campaign.fight:
        if not fight.is_over and any(each.vessel == identity for each in fight.fighter):
            raise RefusedError("it is in a fight. End that first")
    return Rearm(vessel=identity, rounds=rounds, fights=len(campaign.fight))


def rearmed_at_yard(state: CampaignState, index: int) -> Campaign:
    """Buy all the spent rounds that the port can replace. Refuse if that is none."""
    quote = ammunition_quote(state, index)
    if not quote.rounds:
        raise _refusal(quote.cannot, "its magazines are full")
    entry = rearming(state, index, quote.rounds)
    return recorded(state, index, entry.edit(money=-quote.price.value))
