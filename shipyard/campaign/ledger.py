"""This module puts a campaign's lines in order of time, and adds up the party's purse."""

import sys
from collections.abc import Sequence
from fractions import Fraction
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from shipyard.campaign.entries import SetBalance
from shipyard.campaign.vessel_state import LineSource, LogLine, Payment, PaymentCategory
from shipyard.dates import whole_minutes

# These put a line before or after all the entries of its minute.
FIRST = -2
LAST = sys.maxsize


class VesselLine(NamedTuple):
    """This pairs a line of the log with its vessel's index, or None if it is the party's own."""

    vessel: int | None
    line: LogLine


class LedgerLine(NamedTuple):
    """A LedgerLine is a payment, with the log's line that made it and the balance after it."""

    vessel: int | None
    line: LogLine
    payment: Payment
    balance: Fraction
    meals: tuple[int, ...] = ()  # the lines of the voyage's log whose food it adds up


class SortableLine(NamedTuple):
    """This pairs a line of the log with the key that sorts it among all the campaign's lines."""

    order: tuple[bool, int, int]  # whether it is planned, its minute, and its turn in that minute
    record: VesselLine


class _Unbalanced(NamedTuple):
    """This is one payment in the party's ledger, before the running balance is added to it."""

    vessel: int | None
    line: LogLine
    payment: Payment
    meals: tuple[int, ...] = ()


def with_sort_keys(vessel: int | None, lines: Sequence[LogLine]) -> list[SortableLine]:
    """Pair each of a vessel's log lines with a key that sorts it among all vessels' lines.

    What has happened comes before what is planned. Within a minute, entries keep the order in which
    they were made.
    """
    timed = []
    last_entry = -1
    minute = -1
    for line, following in zip_longest(lines, lines[1:]):
        if line.origin in (LineSource.ENTRY, LineSource.CONSEQUENCE):
            last_entry = max(last_entry, line.entry_index)
        minute = max(minute, whole_minutes(line.hours))  # though the GM put the date back
        is_leaving = line.origin == LineSource.DEPARTURE
        if vessel is None and line.took:  # whatever happens as the party's wait ends follows it
            turn = FIRST
        elif is_leaving and following and whole_minutes(following.hours) > minute:
            turn = LAST
        else:
            turn = last_entry
        timed.append(SortableLine((line.is_planned, minute, turn), VesselLine(vessel, line)))
    return timed


def in_order(timed: Sequence[SortableLine]) -> list[VesselLine]:
    return [record for _, record in sorted(timed, key=attrgetter("order"))]


def balance_after(records: Sequence[VesselLine], balance: Fraction) -> Fraction:
    """Return the purse after these lines, in a tenth of the time that their whole ledger takes."""
    amounts = []
    for _, line in reversed(records):
        if type(line.entry) is SetBalance:
            balance = line.entry.balance
            break
        amounts += [payment.amount for payment in line.payments]
    whole = sum(amount.numerator for amount in amounts if amount.denominator == 1)
    return sum((amount for amount in amounts if amount.denominator != 1), balance + whole)


def _payments_in(records: Sequence[VesselLine]) -> list[_Unbalanced]:
    """List the payments on these log lines in order, merging each voyage's food into one.

    That one payment is placed at the voyage's last meal.
    """
    payments: list[_Unbalanced | None] = []
    food: dict[object, int] = {}  # the index in `payments` of each voyage's food so far
    for vessel, line in records:
        for payment in line.payments:
            if payment.account != PaymentCategory.FOOD:
                payments.append(_Unbalanced(vessel, line, payment))
                continue
            voyage = vessel, line.voyage, line.is_planned
            meals: tuple[int, ...] = (line.line,)
            if voyage in food:
                earlier = payments[food[voyage]]
                assert earlier
                payments[food[voyage]] = None
                meals = earlier.meals + meals
                payment = payment._replace(amount=earlier.payment.amount + payment.amount)
            food[voyage] = len(payments)
            payments.append(_Unbalanced(vessel, line, payment, meals))
        if type(line.entry) is SetBalance:
            correction = Payment(
                PaymentCategory.CORRECTION, "The balance is set", line.entry.balance
            )
            payments.append(_Unbalanced(vessel, line, correction))
            food.clear()
    return [each for each in payments if each]


def ledger_of(records: Sequence[VesselLine], balance: Fraction) -> list[LedgerLine]:
    """Return every payment in these lines with the balance after it, starting from `balance`.

    A voyage's food is one payment, which stands where the last of it is eaten.
    """
    ledger = []
    for vessel, line, payment, meals in _payments_in(records):
        if payment.account == PaymentCategory.CORRECTION:
            payment = payment._replace(amount=payment.amount - balance)
        balance += payment.amount
        ledger.append(LedgerLine(vessel, line, payment, balance, meals))
    return ledger
