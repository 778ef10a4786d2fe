"""This module has the dialogs that suit any ship: a note, money, fuel, a wait and a correction."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.campaign import entries as kinds
from shipyard.campaign import vessel_actions
from shipyard.campaign.deal_previews import fuel_quote
from shipyard.campaign.entries import Entry
from shipyard.campaign.last_prices import fuel_price
from shipyard.form_fields import (
    FormBinding,
    FormField,
    named,
    remark,
)
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.form_dialog_base import date_field, needed
from shipyard.gui.entries.new_entry_dialog_base import (
    CorrectionKind,
    EntryDialog,
    EntryDraft,
    log_text_field,
)
from shipyard.travel.enums import TankKind
from shipyard.travel.fuel_tanks_of_craft import TANK_NAMES
from shipyard.units import ZERO, in_currency

SINGLE_TANKS = list(TANK_NAMES.items())[1:]  # without the choice of both


class NoteDialog(EntryDialog):
    """This dialog writes a note in the log, either for everyone or for the GM alone."""

    title = "Write a note"

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return True

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        yield form.notes(lambda draft: draft.text, "What happens")
        yield form.check(lambda draft: draft.secret, "Keep it from the players")

    def entry(self) -> Entry:
        needed(self.draft.text.strip(), "the note")
        return kinds.Note(vessel=self.vessel_id)


class MoneyDialog(EntryDialog):
    """This dialog records money that is spent or earned."""

    title = "Spend or earn money"

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return isinstance(subject, CampaignTarget)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        assert self.campaign
        is_partys = self.campaign.state.is_partys(self.campaign.vessel)
        ways = [(False, "Spends"), (True, "Earns")]
        yield form.choice(lambda draft: draft.is_gain, "The party" if is_partys else "It", ways)
        yield self.money(form, lambda draft: draft.money, f"Amount, {self.currency}")
        yield remark("gms", "" if is_partys else "This vessel is yours, and outside the purse.")
        yield log_text_field(form, "such as Docking fees")

    def entry(self) -> Entry:
        money = needed(self.draft.money or None, "the amount")
        if not self.draft.is_gain:
            money = -money
        return kinds.SpendOrEarn(vessel=self.vessel_id, money=money)


class FuelDialog(EntryDialog):
    """This dialog records fuel that is taken on or lost, and shows the new level and the bill."""

    title = "Take on or lose fuel"
    shows_totals = True

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return bool(subject.hull and subject.hull.rules.counted(0))

    def first_draft(self) -> EntryDraft:
        return self._for_tank(EntryDraft(is_gain=True), None)

    def _for_tank(self, draft: EntryDraft, tank: TankKind | None) -> EntryDraft:
        subject = self.campaign
        price = None
        if subject and subject.vessel is not None:
            price = fuel_price(subject.state, subject.vessel, tank)
        return draft.edit(tank=tank, price=price, amount=None)

    def _gaining(self, draft: EntryDraft, is_gain: bool) -> EntryDraft:
        """Switch between taking on fuel and losing it. Fuel is lost from one tank, never both."""
        if not is_gain and draft.tank is None and self.hull.rules.has_two(0):
            draft = self._for_tank(draft, TankKind.DELTA_V)
        return draft.edit(is_gain=is_gain)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        rules = self.hull.rules
        rule = self.rule
        is_gain = self.draft.is_gain
        ways = [(True, "Takes on fuel"), (False, "Loses fuel")]
        yield form.choice(lambda draft: draft.is_gain, "The ship", ways, edit=self._gaining)
        fills_both = rules.has_two(0) and self.draft.tank is None
        if rules.has_two(0):
            tanks = list(TANK_NAMES.items()) if is_gain else SINGLE_TANKS
            yield form.choice(lambda draft: draft.tank, "Tank", tanks, edit=self._for_tank)
        if not fills_both:
            hint = "a full tank" if is_gain else ""
            yield form.text(lambda draft: draft.amount, f"Amount, {rule.typed_unit}", hint)
        if is_gain and self.campaign:
            label = f"{self.currency} a {rule.price_unit}"
            if fills_both:
                label += " of jump fuel"
            yield self.money(form, lambda draft: draft.price, label, "free")
        yield log_text_field(
            form, "such as Skimmed a gas giant" if is_gain else "such as A tank is holed"
        )
        yield remark("result", self._result_text())

    def _result_text(self) -> str:
        rules = self.hull.rules
        quote = fuel_quote(self._fuelled(), rules, self.hull.state)
        before = rules.reading(0, self.hull.state.levels)
        text = f"From {before} to {rules.reading(0, quote.levels)}"
        if quote.cost:
            text += f", for {in_currency(quote.cost, self.currency)}"
        return f"{text}."

    def _fuelled(self) -> kinds.ChangeFuel:
        amount = self.draft.amount or ZERO
        entry = kinds.ChangeFuel(vessel=self.vessel_id, tank=self.draft.tank)
        if not self.draft.is_gain:
            return entry.edit(add_fuel=-amount)
        return entry.edit(refuel=not amount, add_fuel=amount, price=self.draft.price or ZERO)

    def entry(self) -> Entry:
        if not self.draft.is_gain:
            needed(self.draft.amount, "how much is lost")
        return self._fuelled()


class WaitDialog(EntryDialog):
    """This dialog lets some days and hours pass."""

    title = "Wait"

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return True

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.days, "Days").blank_at(0)
        yield form.text(lambda draft: draft.hours, "Hours").blank_at(0)
        yield log_text_field(form, "such as Shore leave")

    def entry(self) -> Entry:
        hours: Fraction = self.draft.days * 24 + self.draft.hours
        return kinds.Wait(vessel=self.vessel_id, hours=needed(hours or None, "how long"))

    def finish(self) -> None:
        if self.campaign and not self.draft.on:
            wait = self.entry_with_words().as_a(kinds.Wait)
            self.campaign.apply(
                vessel_actions.waited(self.campaign.state, self.campaign.vessel, wait), "Wait"
            )
        else:
            super().finish()


class CorrectionDialog(EntryDialog):
    """This dialog sets the fuel, the place, the date or the balance to whatever the GM types."""

    title = "Set the fuel, place, date or balance"
    can_be_dated = False

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return True

    def _facts(self) -> list[CorrectionKind]:
        facts = []
        if self._hull:
            if self.hull.rules.counted(0):
                facts.append(CorrectionKind.FUEL)
            facts.append(CorrectionKind.PLACE)
        if self.campaign and self.campaign.state.is_partys(self.campaign.vessel):
            facts += [CorrectionKind.DATE, CorrectionKind.BALANCE]
        return facts

    def first_draft(self) -> EntryDraft:
        has_two = self._hull and self.hull.rules.has_two(0)
        return EntryDraft(fact=self._facts()[0], tank=TankKind.DELTA_V if has_two else None)

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        yield form.choice(lambda draft: draft.fact, "Set the", named(self._facts()))
        match self.draft.fact, self.campaign:
            case CorrectionKind.FUEL, _:
                if self.draft.tank:
                    yield form.choice(lambda draft: draft.tank, "Tank", SINGLE_TANKS)
                now = self.rule.reading(self.hull.state.levels[self.tank])
                yield form.text(lambda draft: draft.fuel, f"Fuel, {self.rule.unit}", f"now {now}")
            case CorrectionKind.PLACE, _:
                yield form.text(lambda draft: draft.place, "Place").suggesting(self.places)
                yield remark("ends", "A voyage that is under way ends there.")
            case CorrectionKind.DATE, CampaignTarget(state=state):
                today = vessel_actions.today_of(state)
                yield date_field(form, lambda draft: draft.date, "Date", today, f"now {today}")
            case CorrectionKind.BALANCE, CampaignTarget(state=state):
                now = in_currency(state.balance_now, self.currency)
                yield self.money(form, lambda draft: draft.balance, "Balance", f"now {now}")
        yield log_text_field(form, "")

    def entry(self) -> Entry:
        draft = self.draft
        vessel = self.vessel_id
        match draft.fact:
            case CorrectionKind.FUEL:
                entry = kinds.ChangeFuel(vessel=vessel, tank=draft.tank)
                return entry.with_keys({"set_fuel": needed(draft.fuel, "the fuel")})
            case CorrectionKind.PLACE:
                place = needed(draft.place, "the place")
                place_id = ""
                if self.campaign:
                    place, place_id = self.campaign.state.places.identified(place)
                return kinds.SetPlace(vessel=vessel, place=place, place_id=place_id)
            case CorrectionKind.DATE:
                return kinds.SetDate(vessel=vessel, to=needed(draft.date, "the date"))
            case CorrectionKind.BALANCE:
                return kinds.SetBalance(vessel=vessel, balance=needed(draft.balance, "the balance"))

    def finish(self) -> None:
        subject = self.campaign
        if subject and self.draft.fact == CorrectionKind.DATE:
            date = needed(self.draft.date, "the date")
            text = self.draft.text.strip()
            campaign = vessel_actions.with_date_set(subject.state, subject.vessel, date, text)
            subject.apply(campaign, "Set the date")
        else:
            super().finish()
