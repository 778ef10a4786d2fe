"""A campaign's log and ledger as plain lines."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import Account
from shipyard.dates import Date


class JournalLine(NamedTuple):
    date: Date
    vessel: str
    text: str
    notes: str = ""  # the GM's own


class JournalPayment(NamedTuple):
    date: Date
    vessel: str
    account: Account
    text: str
    amount: Fraction
    balance: Fraction
    profit: Fraction | None
    is_planned: bool


class Journal(NamedTuple):
    name: str
    currency: str
    start: Date
    today: Date
    opening_balance: Fraction
    log: list[JournalLine]  # of what has happened
    ledger: list[JournalPayment]  # and of what is planned
    notes: str = ""


def journal_of(state: CampaignState) -> Journal:
    campaign, date = state.campaign, state.date
    log = [
        JournalLine(date(each.hours), vessel, each.text, each.notes)
        for vessel, each in state.records
        if not each.is_planned and (each.text or each.notes)
    ]
    ledger = [
        JournalPayment(
            date(h.hours), vessel, p.account, p.text, p.amount, left, p.profit, h.is_planned
        )
        for vessel, h, p, left in state.ledger
    ]
    today = date(state.today)
    return Journal(
        campaign.name,
        campaign.currency,
        campaign.start,
        today,
        campaign.balance,
        log,
        ledger,
        campaign.notes,
    )
