"""This module works out the wages and the upkeep that follow from a vessel's design and crew.

Those of a payday that has passed are stored, so only the paydays to come follow a change.
"""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from shipyard.base_model import FrozenMap
from shipyard.campaign.cost_terms import CostTerms, PastBills
from shipyard.campaign.entries import Costs, Refit
from shipyard.campaign.monthly_costs import UPKEEP, WAGES, PaydayRun, Paydays
from shipyard.campaign.vessel_history_model import VesselHistory
from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import SharedFigures
from shipyard.ships.design import Design
from shipyard.ships.running_costs import monthly_upkeep, percent, wage_at
from shipyard.ships.statistics import evaluate
from shipyard.units import LARGEST, ZERO, counted

NOTHING = Figure(ZERO, ())


class SharedCrew(NamedTuple):
    """This says how a carrier and its craft divide their crews, so that nobody is paid twice."""

    is_craft: bool = False  # its carrier pays those who have no name
    named_on_craft: int = 0  # whom its own craft pay


class CostBasis(NamedTuple):
    """These are the figures of a design on which its running costs rest."""

    price: Fraction
    crew: int
    craft_crew: int  # among those
    rates: SharedFigures


@lru_cache(maxsize=1024)
def cost_basis(ship: Design) -> CostBasis:
    stats = evaluate(ship)
    roles = stats.roster.roles
    craft_crew = sum(role.people for role in roles if role.id == "small_craft_crew")
    return CostBasis(stats.cost.value, stats.roster.crew, craft_crew, stats.catalog.tables)


class _Change(NamedTuple):
    """After so many paydays, a vessel has this ship, or is gone."""

    after: int
    ship: Design | None
    is_gone: bool


class DesignCosts:
    """This gives a vessel's wages and upkeep on any payday. Each is 0 until they are filled in."""

    def __init__(
        self, history: VesselHistory, paydays: Paydays, shared: SharedCrew, by_plan: bool
    ) -> None:
        self.by_plan = by_plan  # whether a refit or a sale that is still to come counts
        self.history = history
        self.paydays = paydays
        self.shared = shared
        self.terms = history.vessel.running_costs

    @cached_property
    def _changes(self) -> list[_Change]:
        history = self.history
        changes = [_Change(0, history.first.ship, history.first.is_gone)]
        present = 0  # the first of the changes that have the hull that it has now
        for line in history.lines if self.by_plan else history.past:
            last = changes[-1]
            is_refit = type(line.entry) is Refit
            if is_refit and not line.is_planned:
                present = len(changes)
            if is_refit or line.state.is_gone != last.is_gone:
                after = max(last.after, self.paydays.count(line.hours))
                ship = line.state.ship if is_refit else last.ship
                changes.append(_Change(after, ship, line.state.is_gone))
        changes[present] = changes[present]._replace(ship=history.now.ship)
        return changes

    def _change_by(self, payday: int) -> _Change:
        return self._changes[bisect_left(self._changes, payday, key=lambda each: each.after) - 1]

    def _for_period(self, month: Figure, payday: int) -> Figure:
        months = self.paydays.months_in(payday)
        label = f"For {counted(months * 30, 'day')} in place of 30"
        return month.becomes(label, min(LARGEST, round(month.value * months)))

    def usual_wages(self, payday: int) -> Figure:
        """Return the wages that follow from the roster, whatever the GM has typed."""
        ship, vessel = self._change_by(payday).ship, self.history.vessel
        if ship is None:
            return NOTHING
        basis = cost_basis(ship)
        terms = []
        for member in vessel.crew:
            if not member.player:
                skill = max(member.skills.values(), default=vessel.crew_quality)
                who = member.name or member.role or "One of the crew"
                terms.append(Term(f"{who}, at skill {skill}", wage_at(skill, basis.rates)))
        rest = basis.crew - len(vessel.crew) - min(basis.craft_crew, self.shared.named_on_craft)
        if rest > 0 and not self.shared.is_craft:
            who = f"{rest:,} more" if vessel.crew else f"{rest:,} crew"
            wages = rest * wage_at(vessel.crew_quality, basis.rates)
            terms.append(Term(f"{who}, at skill {vessel.crew_quality}", wages))
        return self._for_period(Figure.of(terms), payday)

    def usual_upkeep(self, payday: int) -> Figure:
        """Return the upkeep that follows from the price, whatever the GM has typed."""
        ship = self._change_by(payday).ship
        if ship is None:
            return NOTHING
        basis = cost_basis(ship)
        label = f"A twelfth of {percent(basis.rates.yearly_upkeep)} of its price"
        month = Figure.given(label, monthly_upkeep(basis.price, basis.rates).value)
        return self._for_period(month, payday)

    def _bills_on(self, payday: int) -> tuple[Fraction, Fraction]:
        """Return the wages and the upkeep of a payday, were the vessel still in service."""
        terms = self.terms
        if terms is None:
            return ZERO, ZERO
        if payday <= terms.paid_through:
            paid = terms.paid[bisect_left(terms.paid, payday, key=lambda each: each.through)]
            return paid.wages, paid.upkeep
        if terms.patron or not self.history.vessel.is_partys:
            return ZERO, ZERO
        wages = self.usual_wages(payday).value if terms.wages is None else terms.wages
        upkeep = self.usual_upkeep(payday).value if terms.upkeep is None else terms.upkeep
        return wages, upkeep

    def rate_on(self, payday: int) -> Fraction:
        return sum(self._bills_on(payday), ZERO)

    def due_on(self, payday: int) -> Costs:
        """Return the wages and the upkeep of a payday, or neither if the vessel is gone by then."""
        if self.terms is None or self._change_by(payday).is_gone:
            return FrozenMap()
        wages, upkeep = self._bills_on(payday)
        return FrozenMap({WAGES: wages, UPKEEP: upkeep})

    def _stretches(self, after: int, last: int) -> Iterator[tuple[int, int]]:
        """Cut a range of paydays wherever its costs may change."""
        assert self.terms
        cuts = {after, last, *(each.through for each in self.terms.paid)}
        cuts.update(each.after for each in self._changes)
        cuts.update(span.before for span in self.paydays.spans)
        return pairwise(sorted(cut for cut in cuts if after <= cut <= last))

    def runs(self, end: float) -> Iterator[PaydayRun]:
        """Yield the vessel's wages and upkeep from when it joined, up to the hour `end`."""
        if self.terms is None:
            return
        joined = self.paydays.count(self.history.first.hours)
        for after, last in self._stretches(joined, self.paydays.count(end)):
            yield PaydayRun(after, last, self.due_on(last))

    def stored_by(self, today: float) -> CostTerms | None:
        """Return the vessel's terms, with the bills of just those paydays that have passed."""
        passed = self.paydays.count(today)
        if self.terms is None or self.terms.paid_through == passed:
            return self.terms
        paid: list[PastBills] = []
        for _, last in self._stretches(0, passed):
            wages, upkeep = self._bills_on(last)
            if paid and (paid[-1].wages, paid[-1].upkeep) == (wages, upkeep):
                paid.pop()
            paid.append(PastBills(through=last, wages=wages, upkeep=upkeep))
        return self.terms.edit(paid=paid)
