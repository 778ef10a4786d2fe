"""This module has the dialogs for damage and repairs."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from shipyard.base_model import REFUSALS
from shipyard.campaign.deal_previews import replacement_cost
from shipyard.campaign.entries import ChangeDamage, Entry
from shipyard.campaign.insurance import InsuranceClaim, claim_for
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_actions import recorded
from shipyard.campaign.yard_quotes import (
    REPAIRS,
    chosen_repair_quote,
    repair_quote,
    repaired_at_yard,
    yard_grade,
)
from shipyard.campaign.yard_risks import YardRisks, risks_of
from shipyard.combat.hit_location import repairs
from shipyard.errors import RefusedError
from shipyard.form_fields import (
    ControlKind,
    FormBinding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    named,
    remark,
)
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget
from shipyard.gui.entries.new_entry_dialog_base import EntryDialog, EntryDraft, log_text_field
from shipyard.gui.entries.quote_fields import quote_fields, typed_over
from shipyard.gui.entries.yard_risk_fields import loan_fields, warning_field
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import scrolling
from shipyard.gui.widgets import column, row, widget_with
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.yard import YardQuote
from shipyard.reports.running_cost_text import claim_text
from shipyard.ships.design import Damage
from shipyard.ships.design_edits import harmed, repaired
from shipyard.ships.enums import SECTIONS, Harm
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.running_costs import percent
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.travel.gm_logged_events import damage_between
from shipyard.travel.navigation.roll_results import condition_name
from shipyard.units import ZERO, in_currency, typed

MEND_LESS = "To mend less, choose above what stays damaged."


class DamageDialog(EntryDialog):
    """This dialog sets the state of each of a ship's systems, its lost dHP and any repair bill."""

    title = "Damage or repair"
    wide = 60
    example = "such as Raked by a pirate"
    does_harm = True

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        return bool(subject.hull and (subject.hull.ship or subject.hull.state.every_condition))

    def first_draft(self) -> EntryDraft:
        return EntryDraft(damage=self.hull.ship.damage if self.hull.ship else None)

    @property
    def conditions(self) -> list[str]:
        return sorted({key for _, key in self.hull.state.every_condition})

    def body(self) -> QLayout:
        self.sections = {section: Form() for section in SECTIONS}
        self.columns = {key: widget_with(column(each, None)) for key, each in self.sections.items()}
        self.systems = scrolling(widget_with(row(*((each, 1) for each in self.columns.values()))))
        self.systems.hide()
        return column((self.systems, 1), self.form)

    def _mark(self, address: Address, harm: Harm | None) -> None:
        ship = self.hull.ship
        if ship and self.draft.damage:
            damage = harmed(ship.edit(damage=self.draft.damage), [address], harm).damage
            self.change(lambda draft: draft.edit(damage=damage))

    def _cure(self, key: str, is_cured: bool) -> None:
        cures = [each for each in self.draft.cures if each != key]
        if is_cured:
            cures.append(key)
        self.change(lambda draft: draft.edit(cures=cures))

    def _system_field(self, part: InstalledSystem, before: Damage, after: Damage) -> FormField:
        address = part.address
        own_name = " ".join(part.slot.name.split())[:24]
        name = f"[{address.mark}] {own_name or part.system.name}"
        if address.stage:
            name = f"Stage {address.stage + 1} {name}"
        sound = "Repaired" if before.at(address) else "Working"
        states = [(None, sound), *named(Harm)]
        mark = partial(self._mark, address)
        return choice_field(address.key, name, after.at(address), states, mark)

    def refresh(self) -> None:
        super().refresh()
        ship = self.hull.ship
        damage = self.draft.damage
        if not (ship and damage):
            return
        listed: dict[str, list[InstalledSystem]] = {section: [] for section in SECTIONS}
        for stage in evaluate(repaired(ship)).stages():
            for part in stage.installed.values():
                if self.lists(part.address):
                    listed[part.address.section].append(part)
        lines = max(len(parts) for parts in listed.values())
        self.systems.setVisible(lines > 0)
        self.systems.setMinimumHeight(self.fontMetrics().height() * min(15, 3 + 2 * lines))
        for section, form in self.sections.items():
            fields = [self._system_field(part, ship.damage, damage) for part in listed[section]]
            if fields:
                fields.insert(0, heading(section.capitalize()))
            form.show_fields(fields)
            self.columns[section].setVisible(bool(fields))

    def lists(self, address: Address) -> bool:
        """Say whether the damage dialog lists the ship system in this hull slot."""
        return True

    def fields(self, form: FormBinding[EntryDraft]) -> Iterator[FormField]:
        mended: list[InstalledSystem] = []
        if self.hull.ship and self.draft.damage:
            whole = typed(evaluate(self.hull.ship).dst_hp.value)
            hull = form.within(lambda draft: draft.damage, self.draft.damage)
            use = "In all, with what it had lost before. One dHP is ten ordinary hit points"
            yield hull.text(lambda damage: damage.dhp_lost, f"dHP lost, of {whole}", tip=use)
            before = self.hull.ship.damage
            if before.worn:
                mend = hull.does(lambda damage, on: damage.edit(worn={} if on else before.worn))
                yield check_field("worn", "Worn armor is made good", not hull.model.worn, mend)
            if self.does_harm or before.wrecked:
                yield hull.check(lambda damage: damage.wrecked, "The ship is destroyed")
            mended = repairs(self.hull.ship, self.draft.damage)
            skills = "; ".join(
                f"{part.name}, {part.system.repair_skill or 'any skill'}" for part in mended
            )
            yield remark("skills", skills and f"To repair, by rolls of your own: {skills}.")
        for key in self.conditions:
            ends = partial(self._cure, key)
            yield check_field(key, f"{condition_name(key)} ends", key in self.draft.cures, ends)
        yield from self.bill_fields(form, mended)
        yield log_text_field(form, self.example)

    def bill_fields(
        self, form: FormBinding[EntryDraft], mended: list[InstalledSystem]
    ) -> Iterator[FormField]:
        yield form.text(lambda draft: draft.days, "Days of repairs", "none").blank_at(0)
        yield self.money(form, lambda draft: draft.money, f"Repair bill, {self.currency}", "none")
        if bill := replacement_cost(mended):
            text = f"Charge what the destroyed systems cost, {in_currency(bill, self.currency)}"
            charge = partial(self.change, lambda draft: draft.edit(money=bill))
            yield button_field("bill", f"{text} (Shipyard's suggestion)", charge)

    def bill(self) -> tuple[Fraction, Fraction]:
        """Return the price of the repairs, and their days."""
        return self.draft.money or ZERO, self.draft.days

    def entry(self) -> Entry:
        draft = self.draft
        ship = self.hull.ship
        entry = ChangeDamage(vessel=self.vessel_id)
        if ship and draft.damage:
            change = damage_between(ship.damage, draft.damage)
            entry = entry.edit(dhp_lost=change.dhp_lost, systems=change.systems)
            entry = entry.edit(worn=change.worn, wrecked=change.wrecked)
        if not (entry.changes_damage or draft.cures):
            raise RefusedError("nothing has been damaged or repaired")
        price, days = self.bill()
        text = REPAIRS if price else ""
        return entry.edit(cures=draft.cures, hours=days * 24, money=-price, text=text)


class RepairDialog(DamageDialog):
    """This variant of the damage dialog lists only what is broken, and starts with it mended.

    At a port, it starts with what the yard can mend, and the bill follows the yard's quote.
    """

    title = "Repair"
    verb = "Repair it"
    example = "such as Yard work"
    does_harm = False
    shows_totals = True

    @classmethod
    def suits(cls, subject: EntryTarget) -> bool:
        hull = subject.hull
        if hull is None:
            return False
        return bool(hull.state.every_condition or (hull.ship and hull.ship.damage.is_any))

    @property
    def yard(self) -> tuple[CampaignState, int] | None:
        """This is the campaign and the index of the vessel, if that is at a port with a yard."""
        target = self.campaign
        if target is None or target.vessel is None or self.hull.ship is None:
            return None
        has_yard = yard_grade(target.state, target.vessel) != PortGrade.X
        return (target.state, target.vessel) if has_yard else None

    def first_draft(self) -> EntryDraft:
        left = Damage() if self.hull.ship else None
        if self.yard and (quote := repair_quote(*self.yard)).mends:
            left = quote.left
        return EntryDraft(damage=left, cures=tuple(self.conditions))

    def _quote(self) -> YardQuote | None:
        if not (self.yard and self.draft.damage):
            return None
        return chosen_repair_quote(*self.yard, self.draft.damage)

    def bill(self) -> tuple[Fraction, Fraction]:
        quote = self._quote()
        if quote is None:
            return super().bill()
        _, days = typed_over(quote, self.draft)
        return self._claim().to_pay, days

    def _claim(self) -> InsuranceClaim:
        """Divide the yard's bill between the party and any insurer that the GM leaves in."""
        quote = self._quote()
        if not (quote and self.yard):
            return InsuranceClaim(ZERO)
        price, _ = typed_over(quote, self.draft)
        if not self.draft.claims_insurance:
            return InsuranceClaim(price)
        return claim_for(*self.yard, price)

    def _risks(self) -> YardRisks:
        target = self.campaign
        if target is None or target.state.campaign.seed is None or self.draft.on:
            return YardRisks()
        try:
            edited = recorded(target.state, target.vessel, self.entry())
            borrower = target.vessel if self.draft.borrows else None
            return risks_of(target.state, edited, borrower=borrower)
        except REFUSALS:  # confirming the dialog then gives the reason
            return YardRisks()

    def entry_with_words(self) -> Entry:
        entry = super().entry_with_words()
        claim = self._claim()
        return entry.edit(text=claim.noted_in(entry.text or REPAIRS)) if claim.covered else entry

    def finish(self) -> None:
        if self.campaign and self.draft.borrows and self._risks().short:
            self.campaign.record(self, self.entry_with_words(), self.title, borrows=True)
        else:
            super().finish()

    def bill_fields(
        self, form: FormBinding[EntryDraft], mended: list[InstalledSystem]
    ) -> Iterator[FormField]:
        if (quote := self._quote()) and self.yard:
            yield from self._yard_fields(form, quote, *self.yard)
        else:
            yield from super().bill_fields(form, mended)
        if self.campaign:
            risks = self._risks()
            yield warning_field(self.campaign, risks, MEND_LESS)
            yield from loan_fields(form, self.campaign, risks)

    def _yard_fields(
        self, form: FormBinding[EntryDraft], quote: YardQuote, state: CampaignState, index: int
    ) -> Iterator[FormField]:
        cannot = repair_quote(state, index).cannot
        yield remark("cannot", " ".join(cannot), ControlKind.WARNING)
        if cannot and self.draft.damage != Damage():
            mend = partial(self.change, lambda draft: draft.edit(damage=Damage()))
            yield button_field("anyway", "Mend everything anyway", mend)
        yield from quote_fields(form, quote, "Days of repairs", "Repair bill", self.currency)
        offered = claim_for(state, index, typed_over(quote, self.draft)[0])
        if offered.covered:
            covered = in_currency(offered.covered, self.currency)
            offer = f"Insurance pays {percent(offered.share)}, which is {covered}"
            yield form.check(lambda draft: draft.claims_insurance, offer)
            yield remark("to pay", claim_text(self._claim(), self.currency), ControlKind.PLAIN)

    def lists(self, address: Address) -> bool:
        return bool(self.hull.ship and self.hull.ship.damage.at(address))


def repair_or_ask(parent: QWidget, target: CampaignTarget) -> None:
    """Have the yard mend all that it can, or open Repair if there is anything to warn of.

    Raise RefusedError if it can mend nothing.
    """
    assert target.vessel is not None
    campaign = repaired_at_yard(target.state, target.vessel)
    if risks_of(target.state, campaign).warnings:
        RepairDialog(parent, target).ask(RepairDialog.verb)
    else:
        target.apply(campaign, RepairDialog.title)
