"""These dialogs edit or remove a row of the campaign's journal or ledger."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Model
from shipyard.campaign import amendments
from shipyard.campaign.amend_or_remove_line import (
    FOLLOWS,
    entry_as_retyped,
    event_as_retyped,
    priced_payment,
    without_line,
)
from shipyard.campaign.amendments import LegFigures
from shipyard.campaign.entries import Entry
from shipyard.campaign.journal_text import journal_payment, text_of
from shipyard.campaign.ledger import LedgerLine, VesselLine
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import LineSource, PaymentCategory
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.form_fields import ControlKind, FormBinding, FormField, remark, text_field
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.entries.fields_by_kind import SPENT, entry_fields, event_fields
from shipyard.gui.entries.form_dialog_base import DraftDialog, money_field, needed
from shipyard.gui.prompts import Reply
from shipyard.travel.enums import LegKind
from shipyard.travel.gm_logged_events import Event
from shipyard.units import ZERO, Money, in_currency

M = TypeVar("M", bound=Model)


class Amount(Model):
    """This model holds the corrected sum that the GM types when editing a past bill or job fee."""

    money: Money | None = None


class AmendDialog(DraftDialog[M], Generic[M]):
    """This is the base of the dialogs that edit a journal or ledger row, previewing the effects."""

    def __init__(
        self, parent: QWidget, subject: CampaignTarget, record: VesselLine, draft: M
    ) -> None:
        super().__init__(parent, "Amend a line", draft, 32)
        self.subject = subject
        self.record = record
        self.was = draft
        self.state = subject.state
        self.currency = subject.document.value.currency
        self.date: Date | None = None  # once the GM has typed another
        self.about = text_of(self.state, record.line) or record.line.details

    @property
    def began(self) -> Date:
        return self.state.date(self.record.line.hours - self.record.line.took)

    def date_field(self, label: str = "") -> FormField:
        label = label or ("Began on" if self.record.line.took else "Date")

        def typed_in(typed: str | None) -> None:
            date = self.began.near(typed) if typed else None
            self.date = None if date == self.began.midnight else date
            self.refresh()

        return text_field("date", label, self.date or self.began.text, typed_in)

    def refresh(self) -> None:
        about = remark("about", self.subject.session.masked(self.about[:400]), ControlKind.PLAIN)
        self.form.show_fields([about, *self.fields(FormBinding(self.draft, self.change))])

    def amended(self) -> CampaignState:
        """Return the campaign as the amendment leaves it, or raise RefusedError."""
        raise NotImplementedError

    def finish(self) -> None:
        if self.draft != self.was or self.date:
            self.subject.amend(self, self.amended(), "Amend this line")


class EntryAmendment(AmendDialog[Entry]):
    """This dialog amends or backdates one of the GM's entries."""

    def fields(self, form: FormBinding[Entry]) -> Iterator[FormField]:
        yield self.date_field()
        yield from entry_fields(form, self.was, self.currency)

    def amended(self) -> CampaignState:
        entry = entry_as_retyped(self.draft, self.was, self.state.places)
        return amendments.with_entry_amended(self.state, self.record, entry, self.date)


class EventAmendment(AmendDialog[Event]):
    """This dialog amends or backdates an event in a voyage's log."""

    def fields(self, form: FormBinding[Event]) -> Iterator[FormField]:
        yield self.date_field()
        yield from event_fields(form, self.was, self.currency)

    def amended(self) -> CampaignState:
        event = event_as_retyped(self.draft, self.was, self.state.places)
        return amendments.with_event_amended(self.state, self.record, event, self.date)


class LegAmendment(AmendDialog[LegFigures]):
    """This dialog amends the hours, fuel and money of a leg that has been flown."""

    def fields(self, form: FormBinding[LegFigures]) -> Iterator[FormField]:
        vessel, line = self.record
        trip = self.state.histories[vessel or 0].stages[line.stage].trip
        assert trip and line.leg is not None
        row = trip.plan.rows[line.leg]
        yield form.text(lambda leg: leg.hours, "Hours that it took")
        if row.rule.unit and row.step.leg.kind != LegKind.STOP:
            yield form.text(
                lambda leg: leg.fuel, f"Fuel used, {row.rule.typed_unit}", "as the rule says"
            )
        money = money_field(
            form, lambda leg: leg.money, f"Money, {self.currency}", self.currency, SPENT
        )
        yield money.blank_at(0)

    def amended(self) -> CampaignState:
        return amendments.with_leg_amended(self.state, self.record, self.draft)


class DepartureAmendment(AmendDialog[Amount]):
    """This dialog amends the date on which a voyage set out."""

    def fields(self, form: FormBinding[Amount]) -> Iterator[FormField]:
        yield self.date_field("Set out on")

    def amended(self) -> CampaignState:
        return amendments.with_departure(self.state, self.record, needed(self.date, "the date"))


class AmountAmendment(AmendDialog[Amount]):
    """This dialog lets the GM correct the amount of a bill or a job's fee in the ledger."""

    def __init__(self, parent: QWidget, subject: CampaignTarget, paid: LedgerLine) -> None:
        record = VesselLine(paid.vessel, paid.line)
        amount = abs(paid.payment.amount)
        super().__init__(parent, subject, record, Amount(money=amount))
        self.paid = paid
        self.about = journal_payment(self.state, paid).text

    def fields(self, form: FormBinding[Amount]) -> Iterator[FormField]:
        verb = "It paid" if self.paid.payment.account == PaymentCategory.JOB else "It cost"
        yield money_field(
            form, lambda a: a.money, f"{verb}, {self.currency}", self.currency, "nothing"
        )
        if self.record.line.charge:
            yield self.date_field()

    def amended(self) -> CampaignState:
        return amendments.with_amount(self.state, self.paid, self.draft.money or ZERO, self.date)


class LateDialog(AmountAmendment):
    """This dialog asks what a job pays, as it is delivered late."""

    def __init__(self, parent: QWidget, subject: CampaignTarget, paid: LedgerLine) -> None:
        super().__init__(parent, subject, paid)
        self.setWindowTitle("A job is late")
        fee = in_currency(paid.payment.amount, self.currency)
        story = self.state.places.renamed(paid.line.story)
        self.about = f"{story} It pays the whole {fee}, unless you name another sum."

    def finish(self) -> None:
        if self.draft != self.was:
            self.subject.session.edit_campaign(
                self.subject.document, self.amended(), "Pay a late job"
            )


def amend(parent: QWidget, subject: CampaignTarget, chosen: VesselLine | LedgerLine) -> None:
    """Open the dialog that edits a journal or ledger row, or raise RefusedError if none can."""
    state = subject.state
    record = VesselLine(chosen.vessel, chosen.line)
    line = record.line
    verb = "Amend it"
    paid = priced_payment(state, chosen)
    if paid and not (line.is_planned and line.entry):
        AmountAmendment(parent, subject, paid).ask(verb)
    elif line.origin == LineSource.ENTRY and line.entry:
        entry = state.places.with_present_names(line.entry)
        EntryAmendment(parent, subject, record, entry).ask(verb)
    elif line.origin == LineSource.DEPARTURE:
        DepartureAmendment(parent, subject, record, Amount()).ask(verb)
    elif line.origin != LineSource.VOYAGE:
        raise RefusedError(FOLLOWS)
    elif line.leg is not None:
        LegAmendment(parent, subject, record, amendments.figures_of(state, record)).ask(verb)
    elif event := amendments.logged_as(state, record).event:
        EventAmendment(parent, subject, record, event).ask(verb)
    else:
        raise RefusedError("That line has no figures to amend, but it can be removed")


def remove(parent: QWidget, subject: CampaignTarget, chosen: VesselLine | LedgerLine) -> None:
    """Remove a journal or ledger row, once the GM has seen and accepted the effects.

    Raise RefusedError if it cannot be removed, or Cancelled if the GM declines.
    """
    is_a_voyage = chosen.line.origin == LineSource.DEPARTURE
    text = "Remove this voyage" if is_a_voyage else "Remove this line"
    subject.amend(parent, without_line(subject.state, chosen), text, Reply.REMOVE)
