"""This module puts a vessel's running costs, its loan and a yard's quote into words."""

from shipyard.campaign.insurance import InsuranceClaim
from shipyard.campaign.loans import months_left
from shipyard.campaign.monthly_costs import cost_label
from shipyard.campaign.state import CampaignState
from shipyard.number_breakdowns import Figure
from shipyard.ships.running_costs import MONTHS_A_YEAR, percent
from shipyard.units import counted, in_currency

MOST_STEPS = 8


def working_text(figure: Figure, currency: str) -> str:
    """List the amounts that make up a price, one on each line."""
    steps = [(step.label, step.amount) for step in figure.steps]
    if len(steps) > MOST_STEPS:
        rest = steps[MOST_STEPS - 1 :]
        steps[MOST_STEPS - 1 :] = [(f"{len(rest):,} more", sum(amount for _, amount in rest))]
    return "\n".join(f"{label[:80]}: {in_currency(amount, currency)}" for label, amount in steps)


def claim_text(claim: InsuranceClaim, currency: str) -> str:
    """Say what is left of a bill for the party to pay, or return "" if no insurer pays any."""
    if not claim.covered:
        return ""
    return f"After insurance, the party pays {in_currency(claim.to_pay, currency)}."


def next_payday_text(state: CampaignState, index: int) -> str:
    """Say what a vessel pays in all on the next payday, and when that is."""
    total = sum(state.next_costs(index).values())
    day = state.date(state.paydays.hours_of(state.paydays.count(state.today) + 1)).text
    amount = in_currency(total, state.campaign.currency) if total else "Nothing"
    return f"{amount} is due on {day}"


def next_costs_text(state: CampaignState, index: int) -> str:
    """Say what a vessel pays on the next payday, cost by cost."""
    currency = state.campaign.currency
    costs = state.next_costs(index).items()
    parts = (f"{cost_label(name).lower()} {in_currency(cost, currency)}" for name, cost in costs)
    return ": ".join(filter(None, [next_payday_text(state, index), ", ".join(parts)]))


def loan_end_text(months: int | None) -> str:
    if months is None:
        return "Its payments do not cover the interest, so it is never paid off."
    years, months = divmod(months, MONTHS_A_YEAR)
    parts = [counted(count, unit) for count, unit in ((years, "year"), (months, "month")) if count]
    return f"It is paid off in {' and '.join(parts)}."


def loan_text(state: CampaignState, index: int) -> str:
    """Say what a vessel owes and when that will be paid off, or return "" if it has no loan."""
    loan = state.loan_now(index)
    if loan is None:
        return ""
    owed = in_currency(loan.owed, state.campaign.currency)
    interest = percent(loan.terms.interest)
    return f"Its loan stands at {owed}, at {interest} a year. {loan_end_text(months_left(loan))}"
