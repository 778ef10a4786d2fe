"""This module works out one voyage's profit, in a way that lets two voyages be compared."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign.entries import Sell
from shipyard.campaign.last_prices import last_fuel_price
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.campaign.vessel_state import PaymentCategory
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.number_breakdowns import Figure, Term
from shipyard.travel.total_cost import fuel_burnt
from shipyard.units import ZERO, duration

AS_PAID = (PaymentCategory.JOB, PaymentCategory.DOCKING, PaymentCategory.OTHER)


def _takings(state: CampaignState, index: int, number: int) -> Iterator[Term]:
    """Yield the labelled amounts that add to a voyage's profit: fees, sales, food and the like.

    A sale counts for the voyage that brought the goods there, and only by its gain over their cost.
    """
    food = ZERO
    for line in state.vessel_lines(index):
        is_own = line.voyage == number
        is_sale_after = line.stage == number + 1 and line.voyage is None
        if not (is_own or (is_sale_after and type(line.entry) is Sell)):
            continue
        for payment in line.payments:
            if payment.profit is not None:
                yield Term(f"{payment.text}, over what it cost", payment.profit)
            elif is_own and payment.account == PaymentCategory.FOOD:
                food += payment.amount
            elif is_own and payment.account in AS_PAID:
                yield Term(state.places.renamed(payment.text), payment.amount)
    if food:
        yield Term("Food", food)


def _fuel_used(history: VesselHistory, number: int, trip: VesselVoyage) -> Iterator[Term]:
    """Yield the cost of the fuel that a voyage burns from each tank."""
    rules = trip.plan.rules
    for tank, rule in enumerate(rules.tanks):
        burnt, cost = fuel_burnt(trip.plan, tank, last_fuel_price(history, number, rules, tank))
        if rule.unit and cost:
            yield Term(f"Fuel used: {rule.bought(burnt)}", -cost)


def profit_of(state: CampaignState, index: int, number: int) -> Figure:
    """Return a voyage's fees and gains, less its fuel, its food and its share of monthly costs."""
    history = state.histories[index]
    trip = history.stages[number].trip
    if trip is None or not trip.lines:
        return Figure.of([])
    terms = [*_takings(state, index, number), *_fuel_used(history, number, trip)]
    leaves = trip.start.hours
    hours = trip.end.hours - leaves
    costs = ZERO
    for rate in history.rates:
        if rate.since <= leaves:
            costs = sum(rate.costs.values(), ZERO)
    if history.vessel.is_partys:
        payday = state.paydays.count(leaves) + 1
        costs += state.design_costs(index).rate_on(payday)
        costs += state.loan(index).usual_payment(leaves, state.paydays.months_in(payday))
    share = Fraction(hours / state.paydays.period_at(leaves))
    if monthly := round(costs * share):
        terms.append(Term(f"Monthly costs for {duration(hours)}", -monthly))
    return Figure.of(terms)
