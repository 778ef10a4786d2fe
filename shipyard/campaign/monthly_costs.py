"""This module works out the paydays, and the monthly costs that each vessel pays on them."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import AmendCharge, Costs
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import LineSource, LogLine, Payment, PaymentCategory
from shipyard.dates import SLACK
from shipyard.units import counted

MOST_CHARGES = 600  # of one vessel's monthly costs; more than this are added up in batches
MONTH_HOURS = 30 * 24  # the month for which the catalog's rates are given
# An amendment knows the costs that follow the design by these names.
WAGES, UPKEEP, LOAN = "design_wages", "design_upkeep", "design_loan"
LABELS = {WAGES: "Wages", UPKEEP: "Upkeep and insurance", LOAN: "Loan payment"}
Amended = Mapping[tuple[int, str], AmendCharge]  # by the payday and the cost's name


class PaydayRun(NamedTuple):
    """A run is the paydays after one and up to another, on each of which the costs are the same."""

    after: int
    last: int
    costs: Costs


class _Span(NamedTuple):
    """A span is a stretch of time in which the days between paydays stay the same."""

    since: float
    before: int  # how many paydays came before it
    base: float  # the hour from which its own are counted
    period: float


class Paydays:
    """This calendar gives the days on which monthly costs fall due, numbered from 1.

    A change to the period moves no payday that has passed.
    """

    def __init__(self, days: Fraction, changes: Sequence[tuple[float, Fraction]]) -> None:
        self.spans = [_Span(-math.inf, 0, 0.0, float(days) * 24)]
        for since, new_days in changes:
            before = self.count(since)
            period = float(new_days) * 24
            last = self.hours_of(before) if before else 0.0
            base = last + math.floor((since - last + SLACK) / period) * period
            self.spans.append(_Span(since, before, base, period))

    def _span_at(self, hours: float) -> _Span:
        return next(span for span in reversed(self.spans) if span.since <= hours)

    def period_at(self, hours: float) -> float:
        """Return the billing interval for monthly costs, in hours, at a given campaign time."""
        return self._span_at(hours).period

    def count(self, hours: float) -> int:
        """Return how many paydays have come by this hour."""
        span = self._span_at(hours)
        return span.before + math.floor((hours - span.base + SLACK) / span.period)

    def _span_of(self, payday: int) -> _Span:
        return next(span for span in reversed(self.spans) if span.before < payday)

    def months_in(self, payday: int) -> Fraction:
        """Return the length of the period that ends with a payday, in months of 30 days."""
        return Fraction(self._span_of(payday).period / MONTH_HOURS).limit_denominator(10**6)

    def hours_of(self, payday: int) -> float:
        span = self._span_of(payday)
        return span.base + (payday - span.before) * span.period


def monthly_now(history: VesselHistory) -> Costs:
    return next(rate.costs for rate in reversed(history.rates) if not rate.is_planned)


def cost_label(name: str) -> str:
    return LABELS.get(name) or name[:1].upper() + name[1:].replace("_", " ")


def _batches(first: int, last: int, paid: int) -> Iterator[tuple[int, int]]:
    """Group paydays into batches, so that years of monthly costs need few ledger lines.

    Yield (number of the batch's last payday, how many paydays it covers), for the paydays numbered
    after `first`, up to `last`. Those up to `paid` have passed, and never share a batch with future
    ones.
    """
    for done, limit in ((first, min(last, paid)), (max(first, paid), last)):
        size = max(1, math.ceil((limit - done) / MOST_CHARGES))
        for start in range(done, limit, size):
            yield min(start + size, limit), min(size, limit - start)


def typed_runs(history: VesselHistory, paydays: Paydays, end: float) -> Iterator[PaydayRun]:
    """Yield the monthly costs that the GM has named, for each payday up to the hour `end`."""
    done = paydays.count(history.first.hours)
    ends = [rate.since for rate in history.rates[1:]] + [end]
    for rate, until in zip(history.rates, ends, strict=True):
        last = paydays.count(min(until, end))
        yield PaydayRun(done, last, rate.costs)
        done = max(done, last)


def monthly_charges(
    history: VesselHistory,
    runs: Iterable[PaydayRun],
    paydays: Paydays,
    amended: Amended,
    today: float,
) -> Iterator[LogLine]:
    """Yield a line for each of a vessel's costs on each payday of these runs."""
    paid = paydays.count(today)

    def charges_on(payday: int, times: int, costs: Costs) -> Iterator[LogLine]:
        span = f", {counted(times, 'period')}" if times > 1 else ""
        due = history.first._replace(hours=paydays.hours_of(payday), is_planned=payday > paid)
        for name, cost in costs.items():
            state = due
            text = f"{cost_label(name)}{span}"
            amount = -cost * times
            if change := amended.get((payday, name)):
                text = change.text or text
                amount = change.money
                if change.on:
                    state = due._replace(hours=change.on.since(history.start))
            if amount:
                payments = (Payment(PaymentCategory.MONTHLY, text, amount),)
                yield LogLine(state, LineSource.CHARGE, payments=payments, charge=(payday, name))

    for run in runs:
        if any(run.costs.values()):
            for payday, times in _batches(run.after, run.last, paid):
                yield from charges_on(payday, times, run.costs)
