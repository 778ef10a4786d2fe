"""This form shows and edits what the selected vessel costs to run, and its loan."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from shipyard.campaign import running_costs, vessel_actions, yard_quotes
from shipyard.campaign.campaign import Campaign
from shipyard.campaign.cost_terms import CostTerms
from shipyard.campaign.design_costs import cost_basis
from shipyard.campaign.docking_charges import fee_for_vessel
from shipyard.campaign.entries import SetLoan
from shipyard.campaign.insurance import claim_for, pays_upkeep
from shipyard.campaign.loans import LoanStanding, months_left, months_worth, payment_for
from shipyard.campaign.monthly_costs import cost_label, monthly_now
from shipyard.campaign.running_costs import FINANCING_NAMES, PATRON_PAYS, Financing
from shipyard.campaign.state import CampaignState
from shipyard.form_fields import (
    Choice,
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    remark,
    text_field,
)
from shipyard.gui import prompts
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.entries.damage_dialogs import repair_or_ask
from shipyard.gui.entries.form_dialog_base import money_field
from shipyard.gui.form_widgets import FormPanel
from shipyard.gui.prompts import Reply
from shipyard.number_breakdowns import Figure
from shipyard.ports.port_rules import PortGrade
from shipyard.reports.running_cost_text import (
    claim_text,
    loan_end_text,
    next_payday_text,
    working_text,
)
from shipyard.ships.running_costs import MONTHS_A_YEAR, percent
from shipyard.units import ZERO, counted, dollars, exact, in_currency, number

TYPE_OVER = "Type your own figure, or clear it to follow the design again"
NOT_FILLED_IN = "Only the costs that I name"
OFFER = "Choose how the party has it, and its wages, upkeep and any loan are filled in from today."
MOST_MAGAZINES = 6


class CostsPanel(FormPanel):
    """This form edits the selected vessel's loan, wages, upkeep, docking and other costs."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor

    @property
    def state(self) -> CampaignState:
        return self.editor.state

    @property
    def index(self) -> int:
        return self.editor.vessel or 0

    @property
    def currency(self) -> str:
        return self.editor.campaign.currency

    @property
    def payday(self) -> int:
        """The form gives the costs of this payday, which is the next."""
        return self.state.paydays.count(self.state.today) + 1

    def _amount(self, typed: str) -> Fraction:
        return dollars(typed.strip().removeprefix(self.currency))

    def _press(self, text: str, edit: Callable[[CampaignState, int], Campaign]) -> None:
        self.editor.attempt(lambda: self.editor.apply(edit(self.state, self.index), text))

    def fields(self) -> Iterator[FormField]:
        history = self.editor.history
        if history is None:
            yield remark("none", "Press “Add a vessel” to begin.")
            return
        if not history.vessel.is_partys:
            yield remark("none", "A vessel of yours is outside the purse, and costs nothing.")
            return
        if history.now.is_gone:
            yield remark("none", "It is out of service, and costs nothing more.")
            return
        yield heading(next_payday_text(self.state, self.index), "due")
        yield from self._financing_fields()
        if loan := self.state.loan_now(self.index):
            yield from self._loan_fields(loan)
        yield heading(f"Monthly costs, {self.currency}")
        terms = history.vessel.running_costs
        if terms and not terms.patron:
            yield from self._design_fields(terms)
        yield from self._named_fields()
        if self.state.campaign.seed is not None and history.now.ship:
            yield from self._port_fields(terms or CostTerms())
        if terms:
            yield remark("own", "The rates are Shipyard's own. House rules can change them.")

    def _financing_fields(self) -> Iterator[FormField]:
        now = running_costs.financing_of(self.state, self.index)
        choices: list[Choice[Financing | None]] = [*FINANCING_NAMES.items()]
        if now is None:
            choices.insert(0, (None, NOT_FILLED_IN))
        yield choice_field("financing", "It is", now, choices, self._set_financing)
        carrier = running_costs.loan_that_covers(self.state, self.index)
        if now is None:
            yield remark("about", OFFER)
        elif now == Financing.PATRON:
            yield remark(
                "about", f"The patron pays for {PATRON_PAYS}, but not fuel, food or refits."
            )
        elif carrier is not None:
            name = self.state.campaign.vessel[carrier].name
            yield remark("about", f"Its price is in the loan on {name}.")

    def _set_financing(self, financing: Financing | None) -> None:
        if financing is None:
            return
        campaign = running_costs.with_running_costs(self.state, self.index, financing)
        loan = self.state.loan_now(self.index)
        is_written_off = len(campaign.entry) > len(self.state.campaign.entry)
        if loan and is_written_off:
            owed = in_currency(loan.owed, self.currency)
            question = f"Write off the {owed} that is owed? Nothing is taken from the purse."
            if not prompts.confirm(self, question, Reply.WRITE_OFF):
                self.refresh()
                return
        self.editor.apply(campaign, "Change who pays")

    def _change_loan(self, change: Callable[[SetLoan], SetLoan]) -> None:
        changed = running_costs.with_loan_changed(self.state, self.index, change)
        self.editor.apply(changed, "Change the loan")

    def _loan_fields(self, standing: LoanStanding) -> Iterator[FormField]:
        state, currency = self.state, self.currency
        months = state.paydays.months_in(self.payday)

        def with_owed(loan: SetLoan, typed: str | None) -> SetLoan:
            if typed is not None:
                return loan.edit(owed=self._amount(typed))
            return running_costs.for_the_usual_amount(state, self.index, loan)

        def with_interest(loan: SetLoan, typed: str | None) -> SetLoan:
            return loan.edit(interest=exact((typed or "0").removesuffix("%").strip()) / 100)

        def with_payment(loan: SetLoan, typed: str | None) -> SetLoan:
            if typed is None:
                return loan.edit(payment=None)
            monthly = self._amount(typed) / months_worth(loan, months)
            return loan.edit(payment=Fraction(round(monthly * 100), 100))

        loan = running_costs.loan_from_today(state, self.index)
        form = FormBinding(loan, self._change_loan)
        yield heading(f"Loan, {currency}")
        use = "On the day that the loan is made, clear it to have the usual share of the price"
        yield form.text(lambda loan: loan.owed, "Owed today", tip=use, edit=with_owed)
        interest = form.text(lambda loan: loan.interest, "Interest, % a year", edit=with_interest)
        yield replace(interest, value=loan.interest * 100)
        left = months_left(standing)
        years = form.text(lambda loan: loan.years, "Years left", "never", "This sets the payment")
        if loan.payment is None:
            yield replace(years, value=left and round(Fraction(left, MONTHS_A_YEAR), 2))
        payment = payment_for(standing.terms, months)
        use = "Type your own figure, or clear it for the one that repays the loan in time"
        field = form.text(lambda loan: loan.payment, "Payment", number(payment), use, with_payment)
        yield field if loan.payment is None else replace(field, value=payment)
        origin = running_costs.loan_origin_text(state, self.index)
        yield remark("loan working", f"{origin} {loan_end_text(left)}")
        is_missed = running_costs.is_missed(state, self.index, self.payday)
        use = "It is then added to the loan"
        yield check_field("miss", "The next payment is missed", is_missed, self._miss, use)
        yield text_field("repay", "Pay off a part", None, self._repay, "an amount, then Enter")
        pay_off = partial(self._press, "Pay off the loan", running_costs.with_loan_repaid)
        yield button_field(
            "pay off", f"Pay it all off, {in_currency(loan.owed, currency)}", pay_off
        )

    def _miss(self, missed: bool) -> None:
        campaign = running_costs.with_payment_missed(self.state, self.index, self.payday, missed)
        self.editor.apply(campaign, "Miss a payment" if missed else "Make a payment")

    def _repay(self, typed: str | None) -> None:
        if typed:
            campaign = running_costs.with_loan_repaid(self.state, self.index, self._amount(typed))
            self.editor.apply(campaign, "Pay off part of the loan")

    def _change_terms(self, change: Callable[[CostTerms], CostTerms]) -> None:
        self.editor.apply(running_costs.with_terms(self.state, self.index, change), "Change a cost")

    def _typed_over(
        self, terms: CostTerms, getter: Callable[[CostTerms], object], label: str, usual: str
    ) -> FormField:
        form = FormBinding(terms, self._change_terms)
        return replace(money_field(form, getter, label, self.currency, usual), tip=TYPE_OVER)

    def _working(self, key: str, usual: Figure, typed: Fraction | None) -> FormField:
        if typed is None:
            return remark(key, working_text(usual, self.currency))
        return remark(key, f"Clear it to put back {in_currency(usual.value, self.currency)}.")

    def _design_fields(self, terms: CostTerms) -> Iterator[FormField]:
        costs = self.state.design_costs(self.index, by_plan=False)
        wages, upkeep = costs.usual_wages(self.payday), costs.usual_upkeep(self.payday)
        yield self._typed_over(terms, lambda terms: terms.wages, "Wages", number(wages.value))
        if costs.shared.is_craft and not wages.value and terms.wages is None:
            yield remark("wages working", "Its carrier pays its crew.")
        else:
            yield self._working("wages working", wages, terms.wages)
        yield self._typed_over(terms, lambda terms: terms.upkeep, "Upkeep", number(upkeep.value))
        yield self._working("upkeep working", upkeep, terms.upkeep)
        yield from self._insurance_fields(terms)

    def _insurance_fields(self, terms: CostTerms) -> Iterator[FormField]:
        ship = self.state.histories[self.index].now.ship
        if ship is None or self.state.campaign.seed is None:
            return
        share = percent(cost_basis(ship).rates.insured_share)
        form = FormBinding(terms, self._change_terms)
        yield form.check(lambda terms: terms.insured, f"Insurance pays {share} of a yard's repairs")
        if terms.insured and not pays_upkeep(self.state, self.index):
            yield remark("lapsed", "It pays nothing while upkeep is unpaid.", ControlKind.WARNING)

    def _named_fields(self) -> Iterator[FormField]:
        costs = monthly_now(self.state.histories[self.index])

        def set_cost(name: str, typed: str | None) -> None:
            changed = costs.put(name, None if typed is None else self._amount(typed))
            campaign = vessel_actions.with_monthly(self.state, self.index, changed)
            self.editor.apply(campaign, "Change a cost")

        def add_cost(name: str | None) -> None:
            if name and name not in costs:
                set_cost(name, str(ZERO))
                self.form.go_to(f"cost {name}")

        for name, cost in costs.items():
            yield text_field(f"cost {name}", cost_label(name), cost, partial(set_cost, name))
        yield text_field("new cost", "Another cost", None, add_cost, "its name, such as bribes")

    def _port_fields(self, terms: CostTerms) -> Iterator[FormField]:
        history = self.state.histories[self.index]
        yield heading(f"In port, {self.currency}")
        if not terms.patron:
            bare = history.vessel.edit(running_costs=None)
            best = fee_for_vessel(bare, history.now.ship, PortGrade.A)
            lesser = fee_for_vessel(bare, history.now.ship, PortGrade.C)
            usual = f"{number(best)} at A or B, {number(lesser)} at C or D"
            field = self._typed_over(terms, lambda terms: terms.docking, "Docking", usual)
            yield field.enabled_if(history.vessel.running_costs is not None)
        repairs = yard_quotes.repair_quote(self.state, self.index)
        if repairs.mends:
            what = "Repair what it can" if repairs.cannot else "Repair everything"
            price = in_currency(repairs.price.value, self.currency)
            repair = partial(self.editor.attempt, lambda: repair_or_ask(self, self.editor.subject))
            field = button_field(
                "repair", f"{what}: {price}, {counted(repairs.days, 'day')}", repair
            )
            yield replace(field, tip=working_text(repairs.price, self.currency))
            claim = claim_for(self.state, self.index, repairs.price.value)
            yield remark("claim", claim_text(claim, self.currency))
        rounds = yard_quotes.ammunition_quote(self.state, self.index)
        if rounds.rounds:
            price = in_currency(rounds.price.value, self.currency)
            rearm = partial(self._press, "Buy ammunition", yard_quotes.rearmed_at_yard)
            field = button_field("rearm", f"Fill the magazines: {price}", rearm)
            yield replace(field, tip=working_text(rounds.price, self.currency))
        cannot = dict.fromkeys([*repairs.cannot, *rounds.cannot])
        yield remark("cannot", " ".join(cannot), ControlKind.WARNING)
        prices = dict.fromkeys(
            f"{each.weapon.name}: {in_currency(each.price, self.currency)} a round"
            for each in rounds.magazines
        )
        yield remark("rounds", "\n".join(list(prices)[:MOST_MAGAZINES]))
