"""A vessel, its voyages and its jobs in a GM's words."""

from typing import NamedTuple

from shipyard.campaign.cargo import Contract, Manifest, load_text, room_in
from shipyard.campaign.history import VesselHistory
from shipyard.campaign.odds import Outlook
from shipyard.campaign.positions import Position
from shipyard.campaign.state import CampaignState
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


def where_text(position: Position, usual: str = "") -> str:
    if position.aboard:
        return f"Aboard {position.aboard}"
    if position.place:
        return f"At {position.place}"
    if position.bound_for:
        return f"On the way to {position.bound_for}"
    return "Between places" if position.point else usual


def where_now(history: VesselHistory) -> str:
    if history.has_retired:
        return "No longer in the campaign"
    usual = "Under way" if history.is_under_way else "In port"
    return where_text(history.now.position, usual)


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
    if trip is None:
        return "No voyage is planned"
    name, plan = trip.stored.name, trip.plan
    if trip.progress == Progress.WAITING:
        return f"{name} waits"
    if not plan.rows:
        return f"{name}: no legs yet"
    if plan.has_run_dry:
        return f"Has run dry on {name}"
    if plan.last:
        fate = "runs dry on" if plan.stranded_leg else "cannot fly"
        return f"{name}: {fate} leg {plan.last.step.index + 1}"
    return f"{name}, due {state.date(trip.end.hours).short}"


def summary_of(state: CampaignState, index: int) -> Summary:
    history = state.histories[index]
    now, trip = history.now, history.trip
    gauges = craft_gauges(now.rules, 0, now.state) if now.stores else [Gauge("", "not known")]
    return Summary(
        history.vessel.name,
        now.ship,
        where_now(history),
        state.date(now.hours if history.is_under_way else state.today).text,
        tuple(gauges),
        condition_text(now.ship, now.state.conditions),
        cargo_text(state.manifests[index], now.ship),
        next_text(state, history),
        bool(trip and (trip.plan.last or trip.end.stranded)),
    )


def job_route(contract: Contract) -> str:
    job = contract.job
    load, origin = load_text(job.tons, job.passengers), f" from {job.origin}" if job.origin else ""
    by = f", by {job.by.text}" if job.by else ""
    return f"{load or 'A run'}{origin} to {job.to}{by}"


def job_outlook(state: CampaignState, contract: Contract, outlook: Outlook | None) -> str:
    """With no outlook, the odds are still being worked out."""
    if contract.delivered is None:
        errand = (
            f"reaches {contract.job.to}"
            if contract.loaded
            else f"collects it at {contract.job.origin}"
        )
        return f"No planned voyage {errand}"
    date = state.date(contract.delivered.hours).text
    if contract.is_done:
        return f"Delivered {'late ' if contract.is_late else ''}on {date}"
    due = f"Due {date}{', which is late' if contract.is_late else ''}"
    if outlook is None or contract.entry not in outlook.on_time:
        return due
    what = "being on time" if contract.job.by else "arriving"
    return f"{due}. Chance of {what}: {chance(outlook.on_time[contract.entry])}"


def profit_text(state: CampaignState, index: int, voyage: int) -> str:
    profit = state.profit_of(index, voyage)
    amount = in_currency(abs(profit), state.campaign.currency)
    return f"{'Loss' if profit < 0 else 'Profit'} {amount}"
