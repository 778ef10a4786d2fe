"""The strip that never leaves a campaign's page or the players' screen."""

from typing import NamedTuple

from shipyard.campaign.cargo import Contract, room_in
from shipyard.campaign.state import CampaignState
from shipyard.players.names import Mask
from shipyard.reports.gauges import Gauge
from shipyard.reports.vessels import summary_of
from shipyard.ships.statistics import as_it_stands
from shipyard.units import counted, in_currency, number


class Strip(NamedTuple):
    """The date, the purse, and how one vessel stands. Nothing in it comes from a plan."""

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
    deadline: str = ""  # the job that is due first
    due: str = ""
    is_overdue: bool = False


def days_text(days: int) -> str:
    if days < 0:
        return f"{counted(-days, 'day')} ago"
    return ("today", "tomorrow")[days] if days < 2 else f"in {counted(days, 'day')}"


def _goal_and_due(state: CampaignState, index: int, contract: Contract) -> tuple[str, str]:
    job = contract.job
    goal = f"{job.title} to {state.places.name_of(job.to, job.to_id)}"
    today = state.date(state.hours_of(index)).day
    return goal, f"due {days_text(job.by.day - today)}" if job.by else ""


def deadline_text(state: CampaignState, index: int, contract: Contract) -> str:
    return ", ".join(filter(None, _goal_and_due(state, index, contract)))


def strip_of(state: CampaignState, index: int | None) -> Strip:
    currency, today = state.campaign.currency, state.date(state.hours_of(index))
    hours, due = state.next_payday
    when = days_text(state.date(hours).day - min(today.day, state.date(state.today).day))
    strip = Strip(
        today.text,
        in_currency(state.balance_now, currency),
        f"{in_currency(due, currency)} due {when}" if due else "",
        state.balance_now < 0,
    )
    if index is None:
        return strip
    now, manifest = summary_of(state, index), state.manifest(index)
    strip = strip._replace(vessel=now.name, where=now.where, gauges=now.gauges)
    strip = strip._replace(hold=counted(manifest.tons, "ton"), is_damaged=bool(now.condition))
    if now.ship:
        stats, room = as_it_stands(now.ship), room_in(now.ship)[0]
        hull = f"{number(stats.dhp_left)} of {number(stats.dst_hp.value)} dHP"
        hold = f"{number(manifest.tons, 1)} of {counted(room, 'ton')}"
        strip = strip._replace(hull=hull, hold=hold)
    strip = strip._replace(harm=now.condition.removeprefix(strip.hull).removeprefix(", "))
    if job := next(iter(manifest.open_jobs), None):
        is_overdue = job.job.by is not None and job.job.by.day < today.day
        goal, due_text = _goal_and_due(state, index, job)
        strip = strip._replace(deadline=goal, due=due_text or "no deadline", is_overdue=is_overdue)
    return strip


def masked_strip(strip: Strip, mask: Mask) -> Strip:
    return strip._replace(
        vessel=mask(strip.vessel),
        where=mask(strip.where),
        deadline=mask(strip.deadline),
        gauges=tuple(each._replace(name=mask(each.name)) for each in strip.gauges),
    )
