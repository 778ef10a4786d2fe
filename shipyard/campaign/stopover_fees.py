"""This module charges docking at a stopover, once a vessel does more there than pass through.

The fee is stored with the leg that arrived, as that at a voyage's end is.
"""

from collections.abc import Sequence
from fractions import Fraction

from shipyard.campaign.docking_charges import fee_on_arrival, last_call
from shipyard.campaign.entries import Buy, Haggle, Rearm, Sell, TakeJob
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import LogLine
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO


def _call_in(history: VesselHistory, number: int) -> Sequence[LogLine]:
    return last_call([line for line in history.past if line.voyage == number])


def _needs_a_berth(line: LogLine, voyage: Voyage) -> bool:
    """Say whether a line is a trade, a repair or a wait. Fuel and deliveries need no berth."""
    if line.entry:
        return isinstance(line.entry, Buy | Sell | TakeJob | Haggle | Rearm)
    logged = voyage.log[line.line - 1]
    event = logged.event
    if event is None or logged.is_mishap or event.says_all:
        return False
    return event.hours > 0 or (event.changes_damage and event.money < 0)


def _has_docked(call: Sequence[LogLine], voyage: Voyage) -> bool:
    return voyage.is_over or any(_needs_a_berth(line, voyage) for line in call)


def _fee(state: CampaignState, index: int, arrival: LogLine, seed: int) -> Fraction:
    history = state.histories[index]
    if history.last_carrier:
        carrier = state.position_of(state.index_of(history.last_carrier), arrival.hours)
        if arrival.position.is_at(carrier.place, carrier.place_id):
            return ZERO  # its carrier's fee covers it
    place = state.places.place_at(arrival.position)
    fee = place and fee_on_arrival(history.vessel, arrival, place, seed)
    return fee.amount if fee else ZERO


def _charged(
    before: CampaignState, edited: CampaignState, history: VesselHistory, seed: int
) -> CampaignState:
    """Store or take back the fee of one vessel that was under way before an edit."""
    assert history.trip
    number, was = history.current, history.trip.stored
    call = _call_in(history, number)
    stored = next((each for each in edited.campaign.voyage if each.id == was.id), None)
    if not call or stored is None or stored.voyage.played != was.voyage.played:
        return edited
    index = edited.index_of(stored.vessel)
    later = _call_in(edited.histories[index], number)
    if not later or later[0].line != call[0].line:
        return edited
    has_docked = _has_docked(later, stored.voyage)
    if has_docked == _has_docked(call, was.voyage):
        return edited
    log = list(stored.voyage.log)
    arrival = log[call[0].line - 1]
    if arrival.result is None:
        return edited
    fee = _fee(before, before.index_of(was.vessel), call[0], seed) if has_docked else ZERO
    log[call[0].line - 1] = arrival.edit(result=arrival.result.edit(docking=fee))
    stored = stored.edit(voyage=stored.voyage.edit(log=log))
    voyages = [stored if each.id == stored.id else each for each in edited.campaign.voyage]
    return edited.after(edited.campaign.edit(voyage=voyages))


def with_stopover_fees(before: CampaignState, edited: CampaignState) -> CampaignState:
    """Return an edited campaign with a fee for each vessel that the edit has docked on its way."""
    seed = edited.campaign.seed
    if seed is None or edited.amended:
        return edited
    for history in before.histories:
        if history.is_under_way and history.vessel.is_partys:
            edited = _charged(before, edited, history, seed)
    return edited
