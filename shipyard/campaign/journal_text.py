"""This module turns a campaign's log and ledger into plain text, to be shown or exported."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import EndEvening, SetBalance, SetLoan
from shipyard.campaign.ledger import LedgerLine, VesselLine
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LineSource, LogLine, PaymentCategory
from shipyard.dates import Date
from shipyard.maps.map_model import Chart
from shipyard.ships.running_costs import percent
from shipyard.travel.gm_logged_events import sentences
from shipyard.travel.plan import Plan
from shipyard.units import ZERO, in_currency

EVENING_ENDS = "The evening ends here"
TOLD_APART = (PaymentCategory.FOOD, PaymentCategory.DOCKING)


class JournalLine(NamedTuple):
    """A JournalLine is one line of the ship's log, put into words."""

    date: Date
    vessel: str
    text: str
    notes: str = ""  # the GM's own
    is_gms: bool = False  # of one of the GM's vessels
    ends_evening: bool = False


class JournalPayment(NamedTuple):
    """A JournalPayment is one line of the ledger, put into words."""

    date: Date
    vessel: str
    account: PaymentCategory
    text: str
    amount: Fraction
    balance: Fraction
    profit: Fraction | None
    is_planned: bool


class Journal(NamedTuple):
    """A Journal holds the whole of a campaign's log and ledger."""

    name: str
    currency: str
    start: Date
    today: Date
    opening_balance: Fraction
    log: list[JournalLine]  # only what has happened
    ledger: list[JournalPayment]  # what has happened and what is planned
    notes: str = ""
    owed: Fraction = ZERO  # on the party's loans, today


class Recap(NamedTuple):
    """A Recap sums up the evening of play that has just ended, or that is going on."""

    title: str
    period: str
    lines: list[JournalLine]
    standing: list[tuple[str, str]]  # each subject, and how it stands
    chart: Chart | None
    plans: list[Plan]  # that were flown on that map


def _money_text(state: CampaignState, line: LogLine) -> str:
    currency = state.campaign.currency
    if isinstance(line.entry, SetBalance):
        return f"The purse is set to {in_currency(line.entry.balance, currency)}"
    amounts = [each.amount for each in line.payments if each.account not in TOLD_APART]
    if line.origin == LineSource.DELIVERY and not any(amounts):
        return "It is not paid for"
    if not any(amounts):
        return ""
    total = sum(amounts, ZERO)
    if total > 0 and type(line.entry) is SetLoan:
        return f"Of that, {in_currency(total, currency)} is newly borrowed"
    if total > 0:
        return f"Earns {in_currency(total, currency)}"
    return f"Pays {in_currency(-total, currency)}"


def _loan_and_docking(state: CampaignState, line: LogLine) -> str:
    currency = state.campaign.currency
    if type(line.entry) is SetLoan:
        if not line.entry.owed:
            return "Its loan is written off"
        owed = in_currency(line.entry.owed, currency)
        return f"Owes {owed} on its loan, at {percent(line.entry.interest)} a year"
    for payment in line.payments:
        if payment.account == PaymentCategory.DOCKING:
            return f"Docks for {in_currency(-payment.amount, currency)}"
    return ""


def text_of(state: CampaignState, line: LogLine) -> str:
    """Return the words for one line of a ship's log. Most legs of a voyage have none."""
    if type(line.entry) is EndEvening:
        return sentences(line.text or EVENING_ENDS)
    if line.origin == LineSource.CHARGE:
        return ""
    story = state.places.renamed(line.story)
    if line.payments or line.entry:
        return sentences(line.text, story, _loan_and_docking(state, line), _money_text(state, line))
    return sentences(line.text, story)


def name_of(state: CampaignState, vessel: int | None) -> str:
    """Return the name of the vessel at an index, or "" for the party as a whole."""
    return "" if vessel is None else state.campaign.vessel[vessel].name


def journal_line(state: CampaignState, record: VesselLine) -> JournalLine:
    vessel, line = record
    return JournalLine(
        state.date(line.hours),
        name_of(state, vessel),
        text_of(state, line),
        line.notes,
        is_gms=not state.is_partys(vessel),
        ends_evening=type(line.entry) is EndEvening,
    )


def journal_payment(state: CampaignState, paid: LedgerLine) -> JournalPayment:
    payment = paid.payment
    text = payment.text
    if payment.account in (
        PaymentCategory.FUEL,
        PaymentCategory.JOB,
        PaymentCategory.DOCKING,
    ):  # these are Shipyard's words, not the GM's
        text = state.places.renamed(text)
    return JournalPayment(
        state.date(paid.line.hours),
        name_of(state, paid.vessel),
        payment.account,
        text,
        payment.amount,
        paid.balance,
        payment.profit,
        paid.line.is_planned,
    )


def journal_of(state: CampaignState, with_log: bool = True) -> Journal:
    campaign = state.campaign
    records = state.all_lines if with_log else []
    log = (journal_line(state, each) for each in records if not each.line.is_planned)
    return Journal(
        campaign.name,
        campaign.currency,
        campaign.start,
        state.date(state.today),
        campaign.balance,
        [line for line in log if line.text or line.notes],
        [journal_payment(state, each) for each in state.ledger],
        campaign.notes,
        state.owed,
    )
