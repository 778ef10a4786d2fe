"""This module fills in a vessel's running costs from its design, and edits them and its loan.

Each edit returns the edited campaign, or raises RefusedError.
"""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from fractions import Fraction

from shipyard.base_model import FrozenMap, slug
from shipyard.campaign.base_entry import LoanEntry
from shipyard.campaign.basic_edits import with_entry, with_vessel
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.cost_terms import CostTerms, PastBills
from shipyard.campaign.design_costs import cost_basis
from shipyard.campaign.entries import AmendCharge, RepayLoan, SetLoan
from shipyard.campaign.kept_hull import craft_of
from shipyard.campaign.loans import months_left
from shipyard.campaign.missing_craft import price_of_craft
from shipyard.campaign.monthly_costs import LOAN, MONTH_HOURS, monthly_now
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded, stowed_in, with_monthly
from shipyard.campaign.vessel_state import MINUTE, LogLine
from shipyard.errors import RefusedError
from shipyard.ships.design import Design
from shipyard.ships.running_costs import (
    MONTHS_A_YEAR,
    monthly_loan,
    monthly_upkeep,
    monthly_wages,
    percent,
)
from shipyard.units import ZERO, in_currency

PATRON_PAYS = "wages, upkeep, docking, repairs and ammunition"
# The GM's own monthly costs of these names give way to those that are filled in.
WAGE_NAMES = ("wages", "crew", "crew_wages", "salaries")
UPKEEP_NAMES = ("upkeep", "maintenance", "insurance", "upkeep_and_insurance")
LOAN_NAMES = ("loan", "mortgage")


class Financing(StrEnum):
    """The party owns a vessel, has it from a patron who pays its costs, or is paying it off."""

    OWNED = auto()
    PATRON = auto()
    FINANCED = auto()


FINANCING_NAMES = {
    Financing.OWNED: "Owned outright",
    Financing.PATRON: "Issued by a patron",
    Financing.FINANCED: "Financed by a loan",
}


def monthly_cost_text(design: Design, financing: Financing, currency: str = "$") -> str:
    """Say in a line what a design would cost a month, with its craft and its usual crew."""
    if financing == Financing.PATRON:
        return f"Nothing a month: the patron pays for {PATRON_PAYS}."
    basis = cost_basis(design)
    price = basis.price + price_of_craft(craft_of(design))
    costs = {
        "loan": monthly_loan(price, basis.rates).value,
        "wages": monthly_wages(basis.crew, basis.rates).value,
        "upkeep": monthly_upkeep(price, basis.rates).value,
    }
    if financing == Financing.OWNED:
        del costs["loan"]
    parts = ", ".join(f"{name} {in_currency(cost, currency)}" for name, cost in costs.items())
    return f"{in_currency(sum(costs.values()), currency)} a month: {parts}."


def financing_of(state: CampaignState, index: int) -> Financing | None:
    """Say how the party has a vessel, or return None if its costs have not been filled in."""
    terms = state.campaign.vessel[index].running_costs
    if state.loan_now(index):
        return Financing.FINANCED
    if terms is None:
        return None
    return Financing.PATRON if terms.patron else Financing.OWNED


def with_terms(
    state: CampaignState, index: int, change: Callable[[CostTerms], CostTerms]
) -> Campaign:
    """Change who pays a vessel's costs, or what is typed over them, from the next payday on."""
    terms = state.design_costs(index).stored_by(state.today)
    if terms is None:
        passed = state.paydays.count(state.today)
        terms = CostTerms(paid=(PastBills(through=passed),) if passed else ())
    changed = change(terms)
    return with_vessel(state.campaign, index, lambda vessel: vessel.edit(running_costs=changed))


def _craft_aboard(state: CampaignState, index: int) -> Iterator[int]:
    for craft in stowed_in(state, index):
        if state.is_partys(craft):
            yield craft
            yield from _craft_aboard(state, craft)


def loan_that_covers(state: CampaignState, index: int) -> int | None:
    """Return the index of a carrier whose loan paid for this craft too, if there is one."""
    identity = state.campaign.vessel[index].identity
    for carrier in state.craft_by_carrier:
        loan = state.loan_now(carrier)
        if loan and identity in loan.terms.covers:
            return carrier
    return None


def usual_loan(state: CampaignState, index: int) -> SetLoan:
    """Return the loan that would buy a vessel today, with those of its craft that have none."""
    history = state.histories[index]
    if history.now.ship is None:
        raise RefusedError(f"{history.vessel.name} has no design, and so no price to borrow on")
    basis = cost_basis(history.now.ship)
    price = basis.price
    covers = []
    for craft in _craft_aboard(state, index):
        if (ship := state.histories[craft].now.ship) and not state.loan_now(craft):
            price += cost_basis(ship).price
            covers.append(state.campaign.vessel[craft].identity)
    return SetLoan(
        vessel=history.vessel.identity,
        owed=Fraction(round(price * basis.rates.loan_share)),
        interest=basis.rates.loan_interest,
        years=basis.rates.loan_years,
        covers=tuple(covers),
    )


def loan_origin_text(state: CampaignState, index: int) -> str:
    """Say what a vessel's loan began as, and how that is reckoned from the price."""
    history = state.histories[index]
    first = next(line for line in history.past if type(line.entry) is SetLoan)
    assert type(first.entry) is SetLoan
    owed = in_currency(first.entry.owed, state.campaign.currency)
    began = f"It began at {owed} on {state.date(first.hours).text}."
    if history.now.ship is None:
        return began
    share = percent(cost_basis(history.now.ship).rates.loan_share)
    craft = ", with its craft" if first.entry.covers else ""
    return f"{began} The usual loan is {share} of the price{craft}."


def _loan_lines(state: CampaignState, index: int) -> list[LogLine]:
    past = state.histories[index].past
    return [line for line in past if isinstance(line.entry, LoanEntry)]


def _is_of_this_sitting(state: CampaignState, index: int, line: LogLine) -> bool:
    """Say whether a loan's entry was made on the vessel's present date, with no payday since."""
    assert isinstance(line.entry, LoanEntry)
    paid = max(state.paydays.count(line.hours), line.entry.after_payday)
    return state.hours_of(index) - line.hours <= MINUTE and paid >= state.paydays.count(state.today)


def _entered(state: CampaignState, index: int, entry: SetLoan | RepayLoan) -> Campaign:
    """Add a loan's entry, so that it changes no payment though the vessel is behind today."""
    passed = state.paydays.count(state.today)
    if state.paydays.count(state.hours_of(index)) < passed:
        entry = entry.edit(after_payday=passed)
    return recorded(state, index, entry)


def for_the_usual_amount(state: CampaignState, index: int, loan: SetLoan) -> SetLoan:
    """Put back the amount of a loan that was made today. Refuse one that has begun to run."""
    first, *later = _loan_lines(state, index)
    if later or not _is_of_this_sitting(state, index, first):
        raise RefusedError("type what is owed")
    usual = usual_loan(state, index)
    return loan.edit(owed=usual.owed, covers=usual.covers)


def _with_loan(state: CampaignState, index: int, loan: SetLoan) -> Campaign:
    """Set a vessel's loan from today. Several changes at one sitting make one entry, or none."""
    lines = _loan_lines(state, index)
    last = lines[-1] if lines else None
    if not (last and type(last.entry) is SetLoan and _is_of_this_sitting(state, index, last)):
        return _entered(state, index, loan)
    if not (loan.owed or last.entry.money) and len(lines) == 1:
        return with_entry(state.campaign, last.entry_index, None)
    keys = {"owed", "interest", "years", "payment", "covers"}
    changed = last.entry.with_keys({key: value for key, value in loan if key in keys})
    return with_entry(state.campaign, last.entry_index, changed)


def loan_from_today(state: CampaignState, index: int) -> SetLoan:
    """Return a vessel's loan as if it were made today, for what is owed and the time left."""
    loan = state.loan_now(index)
    if loan is None:
        raise RefusedError(f"{state.campaign.vessel[index].name} has no loan")
    months = round((loan.hours - loan.since) / MONTH_HOURS)
    years = max(Fraction(1, MONTHS_A_YEAR), loan.terms.years - Fraction(months, MONTHS_A_YEAR))
    terms = loan.terms
    if terms.payment is None and loan.owed != terms.owed and (left := months_left(loan)):
        years = Fraction(left, MONTHS_A_YEAR)  # after any payment that was missed or made ahead
    return SetLoan(
        vessel=terms.vessel,
        owed=loan.owed,
        interest=terms.interest,
        years=years,
        payment=terms.payment,
        covers=terms.covers,
    )


def with_loan_changed(
    state: CampaignState, index: int, change: Callable[[SetLoan], SetLoan]
) -> Campaign:
    """Change what is owed on a vessel's loan, or its terms, from today."""
    return _with_loan(state, index, change(loan_from_today(state, index)))


def _filled_in(state: CampaignState, index: int, financing: Financing) -> CampaignState:
    """Fill in one vessel's wages and upkeep. Any that the GM had named stay, as typed figures."""
    costs = monthly_now(state.histories[index])
    replaced: tuple[str, ...] = LOAN_NAMES if financing != Financing.OWNED else ()
    typed: dict[str, object] = {"patron": financing == Financing.PATRON}
    if state.campaign.vessel[index].running_costs is None:
        for key, names in (("wages", WAGE_NAMES), ("upkeep", UPKEEP_NAMES)):
            if amounts := [cost for name, cost in costs.items() if slug(name) in names]:
                typed[key] = sum(amounts, ZERO)
                replaced += names
    kept = FrozenMap((name, cost) for name, cost in costs.items() if slug(name) not in replaced)
    if kept != costs:
        state = state.after(with_monthly(state, index, kept))
    return state.after(with_terms(state, index, lambda terms: terms.with_keys(typed)))


def with_running_costs(state: CampaignState, index: int, financing: Financing) -> Campaign:
    """Fill in the costs of a vessel and of the craft aboard it, from today.

    One loan pays for them all, so a later call for one of those craft gives it no second one.
    The GM's vessels have no costs, and are left as they are.
    """
    if not state.is_partys(index):
        return state.campaign
    has_loan = state.loan_now(index) is not None
    for each in [index, *_craft_aboard(state, index)]:
        state = _filled_in(state, each, financing)
    if financing != Financing.FINANCED:
        if has_loan:
            return with_loan_changed(state, index, lambda loan: loan.edit(owed=ZERO))
    elif not has_loan and loan_that_covers(state, index) is None:
        loan = usual_loan(state, index)
        if loan.owed:
            return _with_loan(state, index, loan)
    return state.campaign


def with_loan_repaid(state: CampaignState, index: int, amount: Fraction | None = None) -> Campaign:
    """Pay an amount off a vessel's loan, or else all of it. The payments stay, and end sooner."""
    owed = loan_from_today(state, index).owed
    if amount is None:
        amount = owed
    if amount <= 0:
        raise RefusedError("type how much is paid")
    if amount > owed:
        raise RefusedError(f"only {in_currency(owed, state.campaign.currency)} is owed")
    text = "Loan paid off" if amount == owed else ""
    vessel = state.campaign.vessel[index].identity
    return _entered(state, index, RepayLoan(vessel=vessel, money=-amount, text=text))


def with_more_borrowed(state: CampaignState, index: int, amount: Fraction) -> Campaign:
    """Put an amount in the purse, and add it to a vessel's loan or take one out on the usual terms.

    The payment rises, so that the loan ends when it would have, unless the GM has typed it.
    """
    if state.loan_now(index):
        loan = loan_from_today(state, index)
    else:
        loan = usual_loan(state, index).edit(owed=ZERO, covers=())
    return _entered(state, index, loan.edit(owed=loan.owed + amount, money=amount))


def _amendment_of(state: CampaignState, index: int, payday: int) -> int | None:
    """Return the index of the entry that amends one of a loan's payments, if there is one."""
    for number, entry in reversed(list(enumerate(state.campaign.entry))):
        is_of_loan = type(entry) is AmendCharge and (entry.payday, entry.cost) == (payday, LOAN)
        if is_of_loan and state.index_of(entry.vessel) == index:
            return number
    return None


def is_missed(state: CampaignState, index: int, payday: int) -> bool:
    number = _amendment_of(state, index, payday)
    return number is not None and not state.campaign.entry[number].money


def with_payment_missed(state: CampaignState, index: int, payday: int, missed: bool) -> Campaign:
    """Mark the loan's payment on a payday, past or to come, as missed or as made after all."""
    campaign = state.campaign
    number = _amendment_of(state, index, payday)
    entry = AmendCharge(vessel=campaign.vessel[index].identity, payday=payday, cost=LOAN)
    at = len(campaign.entry) if number is None else number
    return with_entry(campaign, at, entry if missed else None)
