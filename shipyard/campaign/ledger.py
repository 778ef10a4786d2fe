"""The party's purse: every payment in order, with the balance after it."""

import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from shipyard.campaign.entries import SetBalance
from shipyard.campaign.vessel_state import Account, LogLine, Origin, Payment
from shipyard.dates import whole_minutes

FIRST, LAST = -2, sys.maxsize  # within a minute


class Record(NamedTuple):
    """A line, and the index of the vessel whose it is. The party's own have none."""

    vessel: int | None
    line: LogLine


class LedgerLine(NamedTuple):
    """A payment, with the line that made it and the balance that it left."""

    vessel: int | None
    line: LogLine
    payment: Payment
    balance: Fraction
    meals: tuple[int, ...] = ()  # the lines of the voyage's log whose food it adds up


class Timed(NamedTuple):
    """A record with what puts it in order among all the others."""

    order: tuple[bool, int, int]
    record: Record


def in_time(vessel: int | None, lines: Sequence[LogLine]) -> list[Timed]:
    """What has happened comes before what is planned. Within a minute, entries go as written."""
    timed, written, minute = [], -1, -1
    for line, following in zip_longest(lines, lines[1:]):
        if line.origin in (Origin.ENTRY, Origin.CONSEQUENCE):
            written = max(written, line.entry_index)
        minute = max(minute, whole_minutes(line.hours))  # though the GM put the date back
        is_partys_wait = vessel is None and line.took  # whatever happens as it ends follows it
        is_away = (
            line.origin == Origin.DEPARTURE
            and following
            and whole_minutes(following.hours) > minute
        )
        order = line.is_planned, minute, FIRST if is_partys_wait else LAST if is_away else written
        timed.append(Timed(order, Record(vessel, line)))
    return timed


def in_order(timed: Sequence[Timed]) -> list[Record]:
    return [record for _, record in sorted(timed, key=attrgetter("order"))]


def balance_after(records: Sequence[Record], balance: Fraction) -> Fraction:
    """Gives the last balance of their ledger, in a tenth of the time that the ledger takes."""
    amounts = []
    for _, line in reversed(records):
        if type(line.entry) is SetBalance:
            balance = line.entry.balance
            break
        amounts += [payment.amount for payment in line.payments]
    whole = sum(amount.numerator for amount in amounts if amount.denominator == 1)
    return sum((amount for amount in amounts if amount.denominator != 1), balance + whole)


def ledger_of(records: Sequence[Record], balance: Fraction) -> list[LedgerLine]:
    """A voyage's food is one line, which stands where the last of it is eaten."""
    unbalanced: list[tuple[int | None, LogLine, Payment, tuple[int, ...]] | None] = []
    food: dict[object, int] = {}  # where each voyage's line for it is so far
    for vessel, line in records:
        for payment in line.payments:
            meals: tuple[int, ...] = ()
            if payment.account == Account.FOOD:
                voyage, meals = (vessel, line.voyage, line.is_planned), (line.line,)
                if voyage in food and (earlier := unbalanced[food[voyage]]):
                    _, _, so_far, earlier_meals = earlier
                    unbalanced[food[voyage]], meals = None, (*earlier_meals, line.line)
                    payment = payment._replace(amount=so_far.amount + payment.amount)
                food[voyage] = len(unbalanced)
            unbalanced.append((vessel, line, payment, meals))
        if type(line.entry) is SetBalance:
            correction = Payment(Account.CORRECTION, "The balance is set", line.entry.balance)
            unbalanced.append((vessel, line, correction, ()))
            food.clear()
    ledger = []
    for vessel, line, payment, meals in filter(None, unbalanced):
        if payment.account == Account.CORRECTION:
            payment = payment._replace(amount=payment.amount - balance)
        balance += payment.amount
        ledger.append(LedgerLine(vessel, line, payment, balance, meals))
    return ledger
