"""A vessel, its voyages and its jobs in a GM's words."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.cargo import Contract, load_text, room_in
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.manifest import Manifest
from shipyard.campaign.odds import Outlook
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import Origin
from shipyard.campaign.voyages import Progress
from shipyard.reports.gauges import Gauge, craft_gauges
from shipyard.ships.design import Design
from shipyard.ships.kinds import Harm
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.navigation.course import condition_name
from shipyard.units import chance, counted, in_currency, number

PROGRESS = {
    Progress.PLAYED: "Flown",
    Progress.UNDER_WAY: "Under way",
    Progress.PLANNED: "Planned",
    Progress.WAITING: "Waiting",
}


class Summary(NamedTuple):
    """How a vessel stands now."""

    name: str
    ship: Design | None
    where: str
    date: str
    gauges: tuple[Gauge, ...]
    condition: str  # empty while it is sound
    cargo: str
    next: str
    is_in_trouble: bool


def where_text(state: CampaignState, position: Position, usual: str = "") -> str:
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
    parts = []
    if ship and ship.damage.wrecked:
        return "Destroyed"
    if ship and ship.damage.dhp_lost:
        stats = as_it_stands(ship)
        parts.append(f"{number(stats.dhp_left)} of {number(stats.dst_hp.value)} dHP")
    harms = list(ship.damage.systems.values()) if ship else []
    parts += [f"{counted(harms.count(h), 'system')} {h}" for h in Harm if h in harms]
    return ", ".join([*parts, *map(condition_name, sorted(conditions))])


def cargo_text(manifest: Manifest, ship: Design | None) -> str:
    if not (manifest.tons or manifest.passengers):
        return "No cargo"
    if ship is None or not manifest.tons:
        return load_text(manifest.tons, manifest.passengers)
    people = f", {counted(manifest.passengers, 'passenger')}" if manifest.passengers else ""
    return f"{number(manifest.tons, 2)} of {counted(room_in(ship)[0], 'ton')} of cargo{people}"


def next_text(state: CampaignState, history: VesselHistory) -> str:
    trip = history.trip
    if trip is None or history.now.is_gone:
        return "No voyage is planned"
    name, plan = trip.name, trip.plan
    if trip.progress == Progress.WAITING:
        return f"{name} waits"
    if not plan.rows:
        return f"{name}: no legs yet"
    if plan.has_run_dry:
        return f"Has run dry on {name}"
    if plan.last:
        fate = "runs dry on" if plan.stranded_leg else "cannot fly"
        return f"{name}: {fate} leg {plan.last.step.index + 1}"
    return f"{name}, arrives {state.date(trip.end.hours).short}"


def summary_of(state: CampaignState, index: int) -> Summary:
    history = state.histories[index]
    now, trip = history.now, history.trip
    is_lost = now.has_retired and history.past[-1].origin == Origin.CONSEQUENCE
    gauges = craft_gauges(now.rules, 0, now.state) if now.stores else [Gauge("", "not known")]
    return Summary(
        history.vessel.name,
        now.ship,
        where_now(state, history),
        state.date(state.hours_of(index)).text,
        tuple(gauges),
        "Lost" if is_lost else condition_text(now.ship, now.state.conditions),
        cargo_text(state.manifests[index], now.ship),
        next_text(state, history),
        bool(trip and (trip.plan.last or trip.end.stranded)),
    )


def job_route(state: CampaignState, contract: Contract) -> str:
    job, name_of = contract.job, state.places.name_of
    origin = f" from {name_of(job.origin, job.origin_id)}" if job.origin else ""
    load, by = load_text(contract.tons, job.passengers), f", by {job.by.text}" if job.by else ""
    return f"{load or 'A run'}{origin} to {name_of(job.to, job.to_id)}{by}"


def job_outlook(state: CampaignState, contract: Contract, outlook: Outlook | None) -> str:
    """With no outlook, the odds are still being worked out."""
    job, name_of = contract.job, state.places.name_of
    if contract.ended is None:
        if contract.loaded:
            return f"No planned voyage reaches {name_of(job.to, job.to_id)}"
        return f"No planned voyage collects it at {name_of(job.origin, job.origin_id)}"
    date = state.date(contract.ended.hours)
    if contract.is_done or not contract.delivered:
        return f"{contract.ending.capitalize()} {'late ' if contract.is_late else ''}on {date.text}"
    arrives = f"Arrives {date.short}" + (f", due {job.by.short}" if job.by else "")
    arrives += ", which is late" if contract.is_late else ""
    if outlook is None or (on_time := outlook.on_time.get(contract.taken.entry_index)) is None:
        return arrives
    return f"{arrives}. Chance of {'being on time' if job.by else 'arriving'}: {chance(on_time)}"


def profit_text(state: CampaignState, profit: Fraction) -> str:
    return (
        f"{'Loss' if profit < 0 else 'Profit'} {in_currency(abs(profit), state.campaign.currency)}"
    )


def lateness_text(state: CampaignState, index: int, number: int) -> str:
    """Names the first job that is past its day when that voyage ends or delivers it."""
    trip = state.histories[index].trips[number]
    if trip is None or not trip.plan.rows:
        return ""
    for contract in state.manifest(index).open_jobs:
        by, ended = contract.job.by, contract.ended
        if by and not (ended and ended.stage < number):
            hours = min(ended.hours, trip.end.hours) if ended else trip.end.hours
            if (days := state.date(hours).day - by.day) > 0:
                return f"{contract.job.title[:30]} will be {counted(days, 'day')} late."
    return ""


def apart_text(state: CampaignState, one: int, other: int) -> str:
    """Says so if two vessels are at different places of a map."""
    here, there = state.position_now(one), state.position_now(other)
    if not (here.point and there.point) or there.is_at(here.place, here.place_id):
        return ""
    if here.is_at(there.place, there.place_id) or here.point == there.point:
        return ""
    names = (state.campaign.vessel[index].name for index in (one, other))
    wheres = (where_text(state, each) for each in (here, there))
    said = [f"{name} is {w[:1].lower()}{w[1:]}" for name, w in zip(names, wheres, strict=True)]
    return f"{said[0]}, but {said[1]}."
