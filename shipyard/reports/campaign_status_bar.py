"""This module words the status bar that is always on a campaign's page and the players' screen."""

from typing import NamedTuple

from shipyard.campaign.cargo import Contract, load_text
from shipyard.campaign.state import CampaignState
from shipyard.players.name_masking import Mask
from shipyard.reports.fuel_gauges import Gauge
from shipyard.reports.vessel_summary import summary_of
from shipyard.ships.room_for_loads import room_in
from shipyard.ships.statistics import as_it_stands
from shipyard.units import ZERO, counted, in_currency, number


class CampaignStatus(NamedTuple):
    """This holds a campaign's status bar: the date, the party's money and one vessel's state.

    It shows only what has happened, and nothing from voyages that are merely planned.
    """

    date: str = ""
    purse: str = ""
    payment: str = ""
    is_in_debt: bool = False
    vessel: str = ""
    where: str = ""
    gauges: tuple[Gauge, ...] = ()
    hull: str = ""
    harm: str = ""  # what is wrong with its systems
    is_damaged: bool = False
    hold: str = ""
    overload: str = ""  # what there is no room for
    deadline: str = ""  # the job that is due first
    due: str = ""
    is_overdue: bool = False


def days_text(days: int) -> str:
    """Say when a day is, counted from today: "3 days ago", "tomorrow" or "in 5 days"."""
    if days < 0:
        return f"{counted(-days, 'day')} ago"
    if days == 0:
        return "today"
    if days == 1:
        return "tomorrow"
    return f"in {counted(days, 'day')}"


def _goal_and_due(state: CampaignState, index: int, contract: Contract) -> tuple[str, str]:
    job = contract.job
    goal = f"{job.title} to {state.places.name_of(job.to, job.to_id)}"
    if not job.by:
        return goal, ""
    today = state.date(state.hours_of(index)).day
    return goal, f"due {days_text(job.by.day - today)}"


def deadline_text(state: CampaignState, index: int, contract: Contract) -> str:
    """Say where a job must be delivered, and when it is due."""
    return ", ".join(filter(None, _goal_and_due(state, index, contract)))


def campaign_status(state: CampaignState, index: int | None) -> CampaignStatus:
    """Return the campaign's date and purse, with the status of the vessel at `index` if given."""
    currency = state.campaign.currency
    today = state.date(state.hours_of(index))
    strip = CampaignStatus(
        date=today.text,
        purse=in_currency(state.balance_now, currency),
        is_in_debt=state.balance_now < 0,
    )
    payday, amount = state.next_payday
    if amount:
        when = days_text(state.date(payday).day - min(today.day, state.date(state.today).day))
        strip = strip._replace(payment=f"{in_currency(amount, currency)} due {when}")
    if index is None:
        return strip
    now = summary_of(state, index)
    manifest = state.manifest(index)
    hull = overload = ""
    hold = counted(manifest.tons, "ton")
    if now.ship:
        stats = as_it_stands(now.ship)
        room, places = room_in(now.ship)
        hull = f"{number(stats.dhp_left)} of {number(stats.dst_hp.value)} dHP"
        hold = f"{number(manifest.tons, 1)} of {counted(room, 'ton')}"
        overload = load_text(max(ZERO, manifest.tons - room), max(0, manifest.passengers - places))
    strip = strip._replace(
        vessel=now.name,
        where=now.where,
        gauges=now.gauges,
        hull=hull,
        harm=now.condition.removeprefix(hull).removeprefix(", "),
        is_damaged=bool(now.condition),
        hold=hold,
        overload=f"{overload} too many" if overload else "",
    )
    if not manifest.open_jobs:
        return strip
    first_due = manifest.open_jobs[0]
    is_overdue = first_due.job.by is not None and first_due.job.by.day < today.day
    goal, due = _goal_and_due(state, index, first_due)
    return strip._replace(deadline=goal, due=due or "no deadline", is_overdue=is_overdue)


def masked_status(strip: CampaignStatus, mask: Mask) -> CampaignStatus:
    """Return a campaign's status with the names that the players may not know hidden."""
    return strip._replace(
        vessel=mask(strip.vessel),
        where=mask(strip.where),
        deadline=mask(strip.deadline),
        gauges=tuple(each._replace(name=mask(each.name)) for each in strip.gauges),
    )
