"""This module turns an encounter's effect into ordinary entries, sized for the vessel."""

import math
from collections.abc import Iterator
from fractions import Fraction

from shipyard.base_model import words
from shipyard.campaign import vessel_actions
from shipyard.campaign.entries import ChangeDamage, ChangeFuel, SpendOrEarn, Wait
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.encounters.results import EncounterEffect
from shipyard.ships.statistics import evaluate
from shipyard.travel.gm_logged_events import typed_fuel
from shipyard.travel.leg import certain_weather
from shipyard.travel.leg_edits import split, with_changed
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO, duration, in_currency

PERCENT_FOR_A_STEP = 10  # of a usage die; less than this changes nothing
WEATHER_HOURS = 24
LONGEST_NAME = 70  # of a payment
UNNAMED = SpendOrEarn()


def payment_name(seen: str) -> str:
    """Name a payment by what the crew saw, as a result's own name may tell the players more."""
    first = " ".join(seen.split()).split(". ")[0].rstrip(".")
    if len(first) > LONGEST_NAME:
        first = f"{first[:LONGEST_NAME].rsplit(' ', 1)[0].rstrip(',')}…"
    return f"Encounter: {first}" if first else "An encounter"


def _fuel(history: VesselHistory, percent: Fraction) -> Fraction:
    rule = history.now.rules.tanks[0]
    if not rule.unit:
        return ZERO
    if rule.rolls_dice:
        return Fraction(math.trunc(percent / PERCENT_FOR_A_STEP))
    return Fraction(f"{float(rule.capacity * percent / 100):.2g}")


def _dhp(history: VesselHistory, percent: Fraction) -> int:
    ship = history.now.ship
    return math.ceil(evaluate(ship).dst_hp.value * percent / 100) if ship else 0


def _in_weather(history: VesselHistory, weather: str) -> Voyage | None:
    """Return a vessel's voyage with this weather on the next day of its next travelling leg."""
    if not (weather and history.trip):
        return None
    voyage = history.trip.plan.voyage
    ahead = history.trip.plan.prepared.steps[voyage.played :]
    step = next((step for step in ahead if step.leg.moves), None)
    if step is None:
        return None
    if step.hours and step.hours > WEATHER_HOURS:
        share = Fraction(math.ceil(100 * WEATHER_HOURS / step.hours), 100)
        voyage = split(voyage, step.index, share)
    return with_changed(
        voyage, [step.index], lambda leg: leg.edit(weather=certain_weather(weather))
    )


def effect_phrases(state: CampaignState, index: int, effect: EncounterEffect) -> Iterator[str]:
    """Yield a phrase for each thing that an effect would do to this vessel."""
    history = state.histories[index]
    if effect.hours:
        yield f"{duration(float(effect.hours))} lost"
    if fuel := _fuel(history, effect.fuel):
        amount = typed_fuel(abs(fuel), history.now.rules.tanks[0])
        yield f"{amount} of fuel {'gained' if fuel > 0 else 'lost'}"
    if dhp := _dhp(history, effect.damage):
        yield f"{dhp:,} dHP of damage"
    if effect.money:
        amount = in_currency(abs(effect.money), state.campaign.currency)
        yield f"{amount} {'earned' if effect.money > 0 else 'spent'}"
    if _in_weather(history, effect.weather):
        yield f"{words(effect.weather).lower()} for up to a day's travel"


def with_effect(
    state: CampaignState, index: int, effect: EncounterEffect, payment: SpendOrEarn = UNNAMED
) -> CampaignState:
    """Return the campaign's state once an effect has been entered for a vessel.

    Its money is entered as `payment`.
    """
    history = state.histories[index]
    vessel = history.vessel.identity
    if voyage := _in_weather(history, effect.weather):
        state = state.after(vessel_actions.with_voyage(state, index, history.current, voyage))
    if effect.money:
        payment = payment.edit(money=effect.money)
        state = state.after(vessel_actions.recorded(state, index, payment))
    if fuel := _fuel(history, effect.fuel):
        change = ChangeFuel(vessel=vessel, add_fuel=fuel, price=ZERO if fuel > 0 else None)
        state = state.after(vessel_actions.recorded(state, index, change))
    if dhp := _dhp(history, effect.damage):
        damage = ChangeDamage(vessel=vessel, dhp_lost=dhp)
        state = state.after(vessel_actions.recorded(state, index, damage))
    if effect.hours:
        state = state.after(vessel_actions.waited(state, index, Wait(hours=effect.hours)))
    return state


def would_strand(state: CampaignState, index: int, effect: EncounterEffect) -> bool:
    """Say whether an effect would keep a voyage from arriving that is now planned to."""
    before = state.histories[index].trip
    if before is None or before.plan.last or not (effect.fuel < 0 or effect.weather):
        return False
    trial = CampaignState(state.campaign, state.find, state.cache.copy())
    after = with_effect(trial, index, effect).histories[index].trip
    return bool(after and after.plan.last)
