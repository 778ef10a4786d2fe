"""This module works out how much of a yard's bill for repairs a vessel's insurer pays.

A repair's entry holds only what the party paid, so no later change to the cover reaches it.
"""

from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.design_costs import cost_basis
from shipyard.campaign.entries import AmendCharge
from shipyard.campaign.monthly_costs import UPKEEP
from shipyard.campaign.state import CampaignState
from shipyard.ships.running_costs import percent
from shipyard.units import ZERO


class InsuranceClaim(NamedTuple):
    """An InsuranceClaim divides a bill between the insurer and the party."""

    bill: Fraction
    share: Fraction = ZERO  # the insurer's

    @property
    def covered(self) -> Fraction:
        return min(self.bill, Fraction(round(self.bill * self.share)))

    @property
    def to_pay(self) -> Fraction:
        return self.bill - self.covered

    def noted_in(self, text: str) -> str:
        """Add the insurer's part to a repair's words in the log and the ledger."""
        if not self.covered:
            return text
        return f"{text.rstrip('.')} (insurance paid {percent(self.share)})"


def pays_upkeep(state: CampaignState, index: int) -> bool:
    """Say whether a vessel is charged upkeep, and the last payday's was not struck out."""
    passed = state.paydays.count(state.today)
    if not state.design_costs(index, by_plan=False).due_on(passed + 1).get(UPKEEP):
        return False
    for entry in reversed(state.campaign.entry):
        is_of_upkeep = type(entry) is AmendCharge and (entry.payday, entry.cost) == (passed, UPKEEP)
        if is_of_upkeep and state.index_of(entry.vessel) == index:
            return entry.money < 0
    return True


def insured_share(state: CampaignState, index: int) -> Fraction:
    """Return the share of a repair that a vessel's insurer would pay today, which may be 0."""
    history = state.histories[index]
    terms = history.vessel.running_costs
    if not (terms and terms.insured and history.now.ship and pays_upkeep(state, index)):
        return ZERO
    return cost_basis(history.now.ship).rates.insured_share


def claim_for(state: CampaignState, index: int, bill: Fraction) -> InsuranceClaim:
    return InsuranceClaim(bill, insured_share(state, index))
