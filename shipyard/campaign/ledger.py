"""The party's purse: every payment in order, with the balance after it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.campaign import Campaign, Costs, Vessel
from shipyard.campaign.vessel_state import Account, LogLine, Payment
from shipyard.dates import SLACK, whole_minutes
from shipyard.model import Table
from shipyard.units import counted

MOST_CHARGES = 600  # of one vessel's monthly costs; more than this are added up in batches


class Record(NamedTuple):
    """A happening, and whose it is. The party's own have no vessel."""

    vessel: str
    happening: LogLine


class Line(NamedTuple):
    vessel: str
    happening: LogLine
    payment: Payment
    balance: Fraction


def in_order(logs: Sequence[tuple[str, Sequence[LogLine]]]) -> list[Record]:
    """What has happened comes before what is planned. Within a minute, entries go as written."""
    keyed = []
    for vessel, lines in logs:
        written = minute = -1
        for each in lines:
            written = max(written, each.entry[0]) if each.entry else written
            minute = max(minute, whole_minutes(each.hours))  # though the GM put the date back
            keyed.append(((each.is_planned, minute, written), vessel, each))
    keyed.sort(key=lambda each: each[0])
    return [Record(vessel, each) for _, vessel, each in keyed]


def _rates(vessel: Vessel, lines: Sequence[LogLine]) -> Iterator[tuple[float, Costs]]:
    """Each change to its costs, with the hour from which it holds."""
    for each in lines:
        if each.entry and each.entry[1].retires:
            yield each.hours, Table()
        elif each.entry and (monthly := each.entry[1].monthly) is not None:
            yield each.hours, monthly


def monthly_now(vessel: Vessel, lines: Sequence[LogLine]) -> Costs:
    changes = list(_rates(vessel, [each for each in lines if not each.is_planned]))
    return changes[-1][1] if changes else vessel.monthly


def monthly_charges(
    campaign: Campaign,
    vessel: Vessel,
    joined: LogLine,
    lines: Sequence[LogLine],
    today: float,
    end: float,
) -> Iterator[LogLine]:
    """On each multiple of the period after the start, until the last voyage ends."""
    period = float(campaign.period) * 24

    def count(hours: float) -> int:
        return math.floor((hours + SLACK) / period)

    rates = [(joined.hours, vessel.monthly), *_rates(vessel, lines)]
    batch, done = max(1, math.ceil(count(end) / MOST_CHARGES)), count(joined.hours)
    for (_, costs), until in zip(rates, [*(hours for hours, _ in rates[1:]), end], strict=True):
        last = count(min(until, end))
        while done < last and any(costs.values()):
            limit = min(last, count(today)) if done < count(today) else last
            times, done = min(batch, limit - done), min(done + batch, limit)
            span = f", {counted(times, 'period')}" if times > 1 else ""
            payments = tuple(
                Payment(Account.MONTHLY, f"{_label(name)}{span}", -cost * times)
                for name, cost in costs.items()
                if cost
            )
            yield joined._replace(
                hours=done * period, is_planned=done > count(today), payments=payments
            )
        done = max(done, last)


def _label(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _is_more_food(last: Line, line: Line) -> bool:
    """Legs share a line for their food, while nothing else is paid between them."""

    def kind(each: Line) -> tuple[object, ...]:
        return each.vessel, each.payment.account, each.happening.voyage, each.happening.is_planned

    return line.payment.account == Account.FOOD and kind(last) == kind(line)


def ledger_of(records: Sequence[Record], balance: Fraction) -> list[Line]:
    lines: list[Line] = []
    for vessel, happening in records:
        for payment in happening.payments:
            balance += payment.amount
            line = Line(vessel, happening, payment, balance)
            if lines and _is_more_food(lines[-1], line):
                amount = lines.pop().payment.amount + payment.amount
                line = line._replace(payment=payment._replace(amount=amount))
            lines.append(line)
        if happening.entry and (stated := happening.entry[1].balance) is not None:
            payment, balance = (
                Payment(Account.CORRECTION, "The balance is set", stated - balance),
                stated,
            )
            lines.append(Line(vessel, happening, payment, balance))
    return lines
