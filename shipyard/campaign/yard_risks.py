"""This module finds what a yard's work would do to the purse and the jobs, and borrows for it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.campaign import Campaign
from shipyard.campaign.loans import monthly_payment
from shipyard.campaign.port_visit import present_port
from shipyard.campaign.running_costs import with_more_borrowed
from shipyard.campaign.state import CampaignState
from shipyard.campaign.stopover_fees import with_stopover_fees
from shipyard.dates import SLACK
from shipyard.ports.offers import week_ends, week_of
from shipyard.units import ZERO, counted, first_few, in_currency

MOST_NAMED = 3


class YardRisks(NamedTuple):
    """These are the reasons to think twice about some work, with how much the purse would lack."""

    short: Fraction = ZERO
    warnings: tuple[str, ...] = ()  # whole sentences
    payment: Fraction | None = None  # on the loan each month, if what is short is borrowed


def _trial(state: CampaignState, edited: Campaign) -> CampaignState:
    """Work out a campaign that may never be applied, and leave the real one's cache alone."""
    return with_stopover_fees(state, CampaignState(edited, state.find, state.cache.copy()))


def _lowest_planned(state: CampaignState) -> Fraction:
    return min((paid.balance for paid in state.planned_ledger), default=state.balance_now)


def _job_warnings(before: CampaignState, after: CampaignState) -> Iterator[str]:
    late = []
    pressed = []
    for index in filter(before.is_partys, range(len(before.histories))):
        were = {each.job.id: each for each in before.manifest(index).open_jobs}
        for contract in after.manifest(index).open_jobs:
            was = were.get(contract.job.id)
            if was is None or was.due is None or was.is_late:
                continue
            had, left = was.due - before.hours_of(index), was.due - after.hours_of(index)
            if contract.is_late or left <= SLACK < had:
                late.append(contract.job.title)
            elif not contract.delivered and SLACK < left <= had / 2:
                # No voyage is planned for it, so only the GM can judge whether that is enough.
                pressed.append(f"{contract.job.title} ({counted(int(left // 24), 'day')})")
    if late:
        yield f"It would make {first_few(late, MOST_NAMED)} late."
    if pressed:
        yield f"It would leave little time to deliver {first_few(pressed, MOST_NAMED)}."


def _offer_warning(before: CampaignState, after: CampaignState) -> list[str]:
    """Warn if the work outlasts the week's offers at a port where one of the party's vessels is."""
    if before.campaign.seed is None:
        return []
    for index in filter(before.is_partys, range(len(before.histories))):
        visit = present_port(before, index)
        if visit and visit.chart and week_of(after.hours_of(index)) > visit.week:
            day = before.date(week_ends(visit.hours)).short
            return [f"The port's offers change on {day}, so take any load first."]
    return []


def risks_of(
    state: CampaignState, edited: Campaign, is_plan: bool = False, borrower: int | None = None
) -> YardRisks:
    """Compare a campaign with the same after a repair or a refit, made today or planned.

    The purse is counted as the work ends, so after any payday that falls within it. `borrower`
    is the vessel whose loan is to make up what is short.
    """
    after = _trial(state, edited)
    was, will_be = state.balance_now, after.balance_now
    if is_plan:
        was, will_be = _lowest_planned(state), _lowest_planned(after)
    short = -will_be if will_be < min(was, ZERO) else ZERO
    warnings = []
    payment = None
    if short and borrower is not None:
        loan = _trial(after, with_more_borrowed(after, borrower, short)).loan_now(borrower)
        payment = monthly_payment(loan.terms) if loan else None
    elif short:
        amount = in_currency(short, state.campaign.currency)
        warnings.append(f"It would leave the purse {amount} below zero.")
    warnings += _job_warnings(state, after)
    warnings += _offer_warning(state, after)
    return YardRisks(short, tuple(warnings), payment)


def with_shortfall_borrowed(state: CampaignState, edited: Campaign, index: int) -> Campaign:
    """Return a campaign in which work has been done, with a loan that brings the purse up to 0."""
    after = _trial(state, edited)
    if after.balance_now >= 0:
        return edited
    return with_more_borrowed(after, index, -after.balance_now)
