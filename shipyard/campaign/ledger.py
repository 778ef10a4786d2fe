"""The party's purse: every payment in order, with the balance after it."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import SetBalance
from shipyard.campaign.vessel_state import Account, LogLine, Origin, Payment
from shipyard.dates import whole_minutes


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


def in_order(logs: Sequence[tuple[int | None, Sequence[LogLine]]]) -> list[Record]:
    """What has happened comes before what is planned. Within a minute, entries go as written."""
    keyed = []
    for vessel, lines in logs:
        written = minute = -1
        for line in lines:
            written = max(written, line.entry_index) if line.origin == Origin.ENTRY else written
            minute = max(minute, whole_minutes(line.hours))  # though the GM put the date back
            is_partys_wait = vessel is None and line.took  # whatever happens as it ends follows it
            keyed.append(
                ((line.is_planned, minute, -2 if is_partys_wait else written), vessel, line)
            )
    keyed.sort(key=lambda each: each[0])
    return [Record(vessel, line) for _, vessel, line in keyed]


def ledger_of(records: Sequence[Record], balance: Fraction) -> list[LedgerLine]:
    """A voyage's food is one line, which stands where the last of it is eaten."""
    unbalanced: list[LedgerLine | None] = []
    food: dict[object, int] = {}  # where each voyage's line for it is so far
    for vessel, line in records:
        for payment in line.payments:
            meals: tuple[int, ...] = ()
            if payment.account == Account.FOOD:
                voyage, meals = (vessel, line.voyage, line.is_planned), (line.line,)
                if voyage in food and (earlier := unbalanced[food[voyage]]):
                    unbalanced[food[voyage]], meals = None, (*earlier.meals, line.line)
                    payment = payment._replace(amount=earlier.payment.amount + payment.amount)
                food[voyage] = len(unbalanced)
            unbalanced.append(LedgerLine(vessel, line, payment, balance, meals))
        if type(line.entry) is SetBalance:
            correction = Payment(Account.CORRECTION, "The balance is set", line.entry.balance)
            unbalanced.append(LedgerLine(vessel, line, correction, balance))
            food.clear()
    ledger = []
    for vessel, line, payment, _, meals in filter(None, unbalanced):
        if payment.account == Account.CORRECTION:
            payment = payment._replace(amount=payment.amount - balance)
        balance += payment.amount
        ledger.append(LedgerLine(vessel, line, payment, balance, meals))
    return ledger
