"""This module keeps the account of a vessel's loan: its interest, its payments and its end.

All of it follows from the loan's entries and the paydays, so no design or setting reaches back.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.base_entry import LoanEntry
from shipyard.campaign.entries import RepayLoan, SetLoan
from shipyard.campaign.monthly_costs import LABELS, LOAN, MONTH_HOURS, Amended, Paydays
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import MINUTE, LineSource, LogLine, Payment, PaymentCategory
from shipyard.ships.running_costs import MONTHS_A_YEAR, loan_payment
from shipyard.units import LARGEST, ZERO

MOST_PAYMENTS = 20_000  # on one vessel's loans, after which no more are charged
LAST_PAYMENT_SLACK = Fraction(21, 20)  # the last takes in what rounding has left over
MISSED = "Loan payment missed, and added to the loan"


class LoanContext(NamedTuple):
    """This holds what a loan's account needs from the campaign as a whole."""

    amended: Amended
    passed: int  # paydays, by today
    planned: int  # and by the end of the party's plans
    is_sold: bool  # if it leaves the campaign


class LoanStanding(NamedTuple):
    """This is how a loan stands at some hour."""

    hours: float
    owed: Fraction
    terms: SetLoan
    since: float  # when those were set
    is_planned: bool = False
    accrued: Fraction = ZERO  # the part of what is owed that is interest since the last payday

    def at(self, hours: float) -> "LoanStanding":
        """Return the loan at a later hour, with its interest until then, in whole dollars."""
        if hours <= self.hours or not self.owed:
            return self._replace(hours=max(hours, self.hours))
        interest = round(self.owed * interest_for(self.terms, (hours - self.hours) / MONTH_HOURS))
        owed = min(Fraction(LARGEST), self.owed + interest)
        return self._replace(hours=hours, owed=owed, accrued=self.accrued + owed - self.owed)


def interest_for(terms: SetLoan, months: float) -> Fraction:
    """Return the share by which a loan grows in so many months of 30 days, compounded monthly."""
    growth = months * math.log1p(terms.interest / MONTHS_A_YEAR)
    return Fraction(math.expm1(min(growth, math.log(LARGEST))))


def monthly_payment(terms: SetLoan) -> Fraction:
    if terms.payment is not None:
        return terms.payment
    return Fraction(max(1, loan_payment(terms.owed, terms.years, terms.interest)))


def months_worth(terms: SetLoan, months: Fraction) -> Fraction:
    """Return how many monthly payments one for a longer or a shorter period is worth.

    With that payment, the loan ends when it would have.
    """
    a_month = interest_for(terms, 1)
    return interest_for(terms, float(months)) / a_month if a_month else months


def payment_for(terms: SetLoan, months: Fraction) -> Fraction:
    """Return a loan's usual payment for a period that is so many months of 30 days long."""
    payment = monthly_payment(terms)
    return payment if months == 1 else Fraction(round(payment * months_worth(terms, months)))


def months_left(loan: LoanStanding) -> int | None:
    """Return in how many months the usual payments will clear a loan, or None if they never do."""
    payment = monthly_payment(loan.terms)
    rate = loan.terms.interest / MONTHS_A_YEAR
    owed = max(ZERO, loan.owed - loan.accrued)
    if payment <= owed * rate:
        return None
    if not rate:
        return max(1, math.ceil(owed / payment + 1 - LAST_PAYMENT_SLACK))
    return max(1, round(math.log(payment / (payment - owed * rate)) / math.log1p(rate)))


class LoanAccount:
    """A LoanAccount follows a vessel's loan through its past and its plans.

    A sale settles the loan from the purse. It ends unpaid with a vessel that is given up, which
    the lender takes, or destroyed, which the insurer pays for unless it is salvaged.
    """

    def __init__(self, history: VesselHistory, paydays: Paydays, context: LoanContext) -> None:
        self.history = history
        self.paydays = paydays
        self.context = context
        self.payments: list[LogLine] = []  # on the paydays
        self.consequences: list[LogLine] = []  # of the vessel's own lines
        self._standings: list[LoanStanding] = []
        self._payday = 0  # the last that has been dealt with
        self._insured = ZERO  # what the insurer paid for its wreck
        is_gone = history.first.is_gone
        for line in history.lines:
            if type(line.entry) is SetLoan:
                self._open(line, line.entry)
            elif self._standings and type(line.entry) is RepayLoan:
                self._repay(line, -line.entry.money)
            elif self._standings and line.state.is_gone != is_gone:
                self._leave_or_return(line)
            is_gone = line.state.is_gone
        self._pay_until(context.planned)

    def _reach(self, line: LogLine) -> float:
        """Make the payments that come before a line of the log, and return when it takes effect."""
        paid = self.context.passed if line.is_planned else 0
        if isinstance(line.entry, LoanEntry):
            paid = max(paid, min(line.entry.after_payday, self.context.passed))
        hours = max(line.hours, self.paydays.hours_of(paid)) if paid else line.hours
        self._pay_until(self.paydays.count(hours))
        return hours

    def _standing_at(self, line: LogLine) -> LoanStanding:
        hours = self._reach(line)
        return self._standings[-1].at(hours)._replace(is_planned=line.is_planned)

    def _open(self, line: LogLine, terms: SetLoan) -> None:
        hours = self._reach(line)
        owed = ZERO if line.state.is_gone else terms.owed
        self._standings.append(LoanStanding(hours, owed, terms, hours, line.is_planned))

    def _follow(self, line: LogLine, story: str, text: str = "", amount: Fraction = ZERO) -> None:
        payments = (Payment(PaymentCategory.LOAN, text, amount),) if amount else ()
        told = LogLine(line.state, LineSource.CONSEQUENCE, story, payments=payments, is_news=True)
        self.consequences.append(told._replace(entry_index=line.entry_index, stage=line.stage))

    def _repay(self, line: LogLine, amount: Fraction) -> None:
        loan = self._standing_at(line)
        if amount > loan.owed:  # after an amendment
            story = "The lender returns what was overpaid."
            self._follow(line, story, "Loan, overpaid", amount - loan.owed)
        self._standings.append(loan._replace(owed=max(ZERO, loan.owed - amount)))

    def _leave_or_return(self, line: LogLine) -> None:
        loan = self._standing_at(line)
        if not line.state.is_gone:
            if self._insured:
                self._follow(line, "The insurer hands back its loan.")
                self._standings.append(loan._replace(owed=self._insured))
            return
        self._insured = loan.owed
        if not loan.owed:
            return
        if not line.state.has_retired:
            self._follow(line, "The insurer pays off its loan.")
        elif self.context.is_sold:
            self._follow(line, "Its loan is settled.", "Loan, settled on the sale", -loan.owed)
        else:
            self._follow(line, "Its loan ends with it.")
        self._standings.append(loan._replace(owed=ZERO))

    def _pay_until(self, last: int) -> None:
        while self._payday < last and self._standings and self._standings[-1].owed:
            if len(self._standings) >= MOST_PAYMENTS:
                break
            self._payday += 1
            self._pay(self._payday)
        self._payday = max(self._payday, last)

    def _amount_on(self, payday: int, loan: LoanStanding) -> Fraction:
        """Return what is paid on a payday, given how the loan stands by then."""
        if change := self.context.amended.get((payday, LOAN)):
            return min(loan.owed, max(ZERO, -change.money))
        usual = payment_for(loan.terms, self.paydays.months_in(payday))
        return loan.owed if loan.owed <= usual * LAST_PAYMENT_SLACK else usual

    def _pay(self, payday: int) -> None:
        is_planned = payday > self.context.passed
        hours = self.paydays.hours_of(payday)
        loan = self._standings[-1].at(hours)
        amount = self._amount_on(payday, loan)
        change = self.context.amended.get((payday, LOAN))
        if change and change.on:
            hours = change.on.since(self.history.start)
        text = LABELS[LOAN]
        if amount == loan.owed:
            text = "Last loan payment"
        elif change and not amount:
            text = MISSED
        loan = loan._replace(owed=loan.owed - amount, is_planned=is_planned, accrued=ZERO)
        self._standings.append(loan)
        if payday <= self.context.planned and (amount or change):
            state = self.history.first._replace(hours=hours, is_planned=is_planned)
            paid = (Payment(PaymentCategory.LOAN, text, -amount),)
            line = LogLine(state, LineSource.CHARGE, payments=paid, charge=(payday, LOAN))
            self.payments.append(line)

    def standing(self, hours: float, by_plan: bool = False) -> LoanStanding | None:
        """Return how the loan stands at an hour, or None if nothing is owed then."""
        for each in reversed(self._standings):
            if each.hours <= hours + MINUTE and (by_plan or not each.is_planned):
                return each.at(hours) if each.owed else None
        return None

    @property
    def next_payment(self) -> Fraction:
        """This is due on the next payday, unless one of the vessel's plans changes it."""
        payday = self.context.passed + 1
        loan = self.standing(self.paydays.hours_of(payday))
        return self._amount_on(payday, loan) if loan else ZERO

    def usual_payment(self, hours: float, months: Fraction) -> Fraction:
        """Return the payment for a period, by the terms at some hour, whether or not it is made."""
        loan = self.standing(hours, by_plan=True)
        return payment_for(loan.terms, months) if loan else ZERO
