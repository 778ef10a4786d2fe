"""A campaign's log and ledger as plain lines."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.reckoning import Reckoning
from shipyard.campaign.standing import Account
from shipyard.dates import Date


class LogLine(NamedTuple):
    date: Date
    vessel: str
    text: str
    notes: str = ""  # the GM's own


class LedgerLine(NamedTuple):
    date: Date
    vessel: str
    account: Account
    text: str
    amount: Fraction
    balance: Fraction
    profit: Fraction | None
    is_planned: bool


class Chronicle(NamedTuple):
    name: str
    currency: str
    start: Date
    today: Date
    opening_balance: Fraction
    log: list[LogLine]  # of what has happened
    ledger: list[LedgerLine]  # and of what is planned
    notes: str = ""


def chronicle_of(reckoning: Reckoning) -> Chronicle:
    campaign, date = reckoning.campaign, reckoning.date
    log = [
        LogLine(date(each.hours), vessel, each.text, each.notes)
        for vessel, each in reckoning.records
        if not each.is_planned and (each.text or each.notes)
    ]
    ledger = [
        LedgerLine(date(h.hours), vessel, p.account, p.text, p.amount, left, p.profit, h.is_planned)
        for vessel, h, p, left in reckoning.ledger
    ]
    today = date(reckoning.today)
    return Chronicle(
        campaign.name,
        campaign.currency,
        campaign.start,
        today,
        campaign.balance,
        log,
        ledger,
        campaign.notes,
    )
