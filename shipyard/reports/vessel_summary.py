"""This module describes a campaign's vessel, its voyages and its cargo jobs in plain words."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.cargo import Contract, load_text, overload_of
from shipyard.campaign.changed_designs import design_change
from shipyard.campaign.manifest import Manifest
from shipyard.campaign.missing_craft import missing_craft
from shipyard.campaign.odds_across_voyages import VesselOdds
from shipyard.campaign.positions import Position
from shipyard.campaign.refits import craft_text, difference_text, with_damage_of
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import LineSource
from shipyard.campaign.work_out_vessel_voyage import VoyageProgress
from shipyard.reports.fuel_gauges import Gauge, craft_gauges
from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.gm_logged_events import sentences
from shipyard.travel.navigation.roll_results import condition_name
from shipyard.units import chance, counted, in_currency, number

PROGRESS = {
    VoyageProgress.PLAYED: "Flown",
    VoyageProgress.UNDER_WAY: "Under way",
    VoyageProgress.PLANNED: "Planned",
    VoyageProgress.WAITING: "Waiting",
}


class VesselSummary(NamedTuple):
    """A vessel's summary says in words where it is now, what it carries and what it does next."""

    name: str
    ship: Design | None
    where: str
    date: str
    gauges: tuple[Gauge, ...]
    condition: str  # empty while it is sound
    cargo: str
    is_overloaded: bool
    next: str
    is_in_trouble: bool
    differs_from_design: bool  # for the GM alone
    lacks_craft: bool  # likewise


def where_text(state: CampaignState, position: Position, usual: str = "") -> str:
    """Describe a vessel's position, such as "At Gannet" or "Between places".

    Return the fallback text `usual` if it is on no map and at no place.
    """
    if position.aboard:
        return f"Aboard {state.campaign.vessel[state.index_of(position.aboard)].name}"
    if position.place:
        return f"At {state.places.name_of(position.place, position.place_id)}"
    if position.bound_for:
        return f"On the way to {state.places.name_of(position.bound_for)}"
    return "Between places" if position.point else usual


def where_now(state: CampaignState, history: VesselHistory) -> str:
    if history.now.has_retired:
        return "No longer in the campaign"
    usual = "Under way" if history.is_under_way else "In port"
    return where_text(state, history.now.position, usual)


def condition_text(ship: Design | None, conditions: frozenset[str]) -> str:
    """List a ship's damage and its lasting conditions, or return "" if it has neither."""
    parts = []
    if ship:
        if ship.damage.wrecked:
            return "Destroyed"
        if ship.damage.dhp_lost:
            stats = as_it_stands(ship)
            parts.append(f"{number(stats.dhp_left)} of {number(stats.dst_hp.value)} dHP")
        harms = list(ship.damage.systems.values())
        parts += [
            f"{counted(harms.count(harm), 'system')} {harm}" for harm in Harm if harm in harms
        ]
    parts += map(condition_name, sorted(conditions))
    return ", ".join(parts)


def cargo_text(manifest: Manifest, ship: Design | None) -> str:
    if not (manifest.tons or manifest.passengers):
        return "No cargo"
    if ship is None or not manifest.tons:
        return load_text(manifest.tons, manifest.passengers)
    room, _ = room_in(ship)
    text = f"{number(manifest.tons, 2)} of {counted(room, 'ton')} of cargo"
    if manifest.passengers:
        text += f", {counted(manifest.passengers, 'passenger')}"
    return text


def _overload(manifest: Manifest, ship: Design | None) -> str:
    if ship is None or not (manifest.tons or manifest.passengers):
        return ""
    return overload_of(ship, manifest.tons, manifest.passengers)


def overload_warning(state: CampaignState, index: int, design: Design, is_refit: bool) -> str:
    """Warn that a vessel's load would not fit once it had this design, or return ""."""
    history = state.histories[index]
    ship = with_damage_of(design, history.now.ship, is_refit)
    if over := _overload(state.manifest(index), ship):
        return f"The load that {history.vessel.name} has now will not fit: {over}."
    return ""


def next_text(state: CampaignState, history: VesselHistory) -> str:
    """Say what will come of a vessel's current or next voyage."""
    trip = history.trip
    if trip is None or history.now.is_gone:
        return "No voyage is planned"
    name = trip.name
    plan = trip.plan
    if trip.progress == VoyageProgress.WAITING:
        return f"{name} waits"
    if not plan.rows:
        return f"{name}: no legs yet"
    if plan.has_run_dry:
        return f"Has run dry on {name}"
    if plan.last:
        fate = "runs dry on" if plan.stranded_leg else "cannot fly"
        return f"{name}: {fate} leg {plan.last.step.index + 1}"
    return f"{name}, arrives {state.date(trip.end.hours).short}"


def summary_of(state: CampaignState, index: int) -> VesselSummary:
    history = state.histories[index]
    now = history.now
    trip = history.trip
    manifest = state.manifests[index]
    is_lost = now.has_retired and history.past[-1].origin == LineSource.CONSEQUENCE
    gauges = craft_gauges(now.rules, 0, now.state) if now.stores else [Gauge("", "not known")]
    return VesselSummary(
        name=history.vessel.name,
        ship=now.ship,
        where=where_now(state, history),
        date=state.date(state.hours_of(index)).text,
        gauges=tuple(gauges),
        condition="Lost" if is_lost else condition_text(now.ship, now.state.conditions),
        cargo=cargo_text(manifest, now.ship),
        is_overloaded=bool(_overload(manifest, now.ship)),
        next=next_text(state, history),
        is_in_trouble=bool(trip and (trip.plan.last or trip.end.stranded)),
        differs_from_design=design_change(state, index) is not None,
        lacks_craft=bool(missing_craft(state, index)),
    )


def design_change_text(state: CampaignState, index: int) -> str:
    """Say how a vessel's design has changed from the hull that it keeps, or return ""."""
    change = design_change(state, index)
    if change is None:
        return ""
    name = state.campaign.vessel[index].name
    return sentences(
        f"The design {change.present.name} has changed, and {name} stays as it was until a refit",
        difference_text(change.kept, change.present),
    )


def missing_craft_text(state: CampaignState, index: int) -> str:
    """Say which of the craft in a vessel's design are not yet vessels, or return ""."""
    if craft := missing_craft(state, index):
        name = state.campaign.vessel[index].name
        return f"{name} lacks {craft_text(craft)} that its design stows."
    return ""


def job_route(state: CampaignState, contract: Contract) -> str:
    """Say what cargo a delivery job carries, from where to where, and by when."""
    job = contract.job
    text = load_text(contract.tons, job.passengers) or "A run"
    if job.origin:
        text += f" from {state.places.name_of(job.origin, job.origin_id)}"
    text += f" to {state.places.name_of(job.to, job.to_id)}"
    if job.by:
        text += f", by {job.by.text}"
    return text


def job_outlook(state: CampaignState, contract: Contract, outlook: VesselOdds | None) -> str:
    """Say how a cargo job ended, or when the planned voyages will deliver it and with what chance.

    The chance is left out if `outlook` is None, as it is while the odds are still being computed.
    """
    job = contract.job
    name_of = state.places.name_of
    # A voyage of typed legs may deliver to a place that no map has.
    is_by_name = contract.ended is not None and not contract.ended.position.point
    if contract.is_open and not is_by_name and state.places.is_off_the_map(job.to, job.to_id):
        return f"Its goal, {name_of(job.to, job.to_id)}, is not on the map"
    if contract.ended is None:
        if contract.loaded:
            return f"No planned voyage reaches {name_of(job.to, job.to_id)}"
        return f"No planned voyage collects it at {name_of(job.origin, job.origin_id)}"
    date = state.date(contract.ended.hours)
    if contract.is_done or not contract.delivered:
        late = " late" if contract.is_late else ""
        return f"{contract.ending.capitalize()}{late} on {date.text}"
    arrives = f"Arrives {date.short}"
    if job.by:
        arrives += f", due {job.by.short}"
    if contract.is_late:
        arrives += ", which is late"
    if outlook is None or contract.taken.entry_index not in outlook.on_time:
        return arrives
    success = "being on time" if job.by else "arriving"
    return f"{arrives}. Chance of {success}: {chance(outlook.on_time[contract.taken.entry_index])}"


def profit_text(state: CampaignState, profit: Fraction) -> str:
    word = "Loss" if profit < 0 else "Profit"
    return f"{word} {in_currency(abs(profit), state.campaign.currency)}"


def lateness_text(state: CampaignState, index: int, number: int) -> str:
    """Warn of the first cargo job that one of a vessel's voyages will make late, or return "".

    A job is late if it is overdue when it is delivered or when that voyage ends, whichever is
    sooner.
    """
    trip = state.histories[index].trips[number]
    if trip is None or not trip.plan.rows:
        return ""
    for contract in state.manifest(index).open_jobs:
        due = contract.job.by
        ended = contract.ended
        if not due or (ended and ended.stage < number):
            continue
        hours = min(ended.hours, trip.end.hours) if ended else trip.end.hours
        days_late = state.date(hours).day - due.day
        if days_late > 0:
            return f"{contract.job.title[:30]} will be {counted(days_late, 'day')} late."
    return ""


def apart_text(state: CampaignState, one: int, other: int) -> str:
    """Say where two vessels are if they are at different places on a map, or else say nothing."""

    def clause(index: int, position: Position) -> str:
        where = where_text(state, position)
        return f"{state.campaign.vessel[index].name} is {where[:1].lower()}{where[1:]}"

    here = state.position_now(one)
    there = state.position_now(other)
    if not (here.point and there.point) or there.is_at(here.place, here.place_id):
        return ""
    if here.is_at(there.place, there.place_id) or here.point == there.point:
        return ""
    return f"{clause(one, here)}, but {clause(other, there)}."
