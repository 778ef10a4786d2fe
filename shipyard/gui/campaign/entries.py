"""The menu of what can be entered, and the form that changes an entry afterwards."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from shipyard.campaign.campaign import Entry, Lot
from shipyard.campaign.edits import with_entry
from shipyard.fields import Binding, FormField
from shipyard.gui import theme
from shipyard.gui.campaign import dealings, events
from shipyard.gui.campaign.asking import AskDialog
from shipyard.gui.campaign.events import EntryDialog
from shipyard.gui.campaign.subjects import InCampaign, Subject
from shipyard.gui.widgets import action

GROUPS: tuple[tuple[type[EntryDialog], ...], ...] = (
    (
        events.NoteDialog,
        events.MoneyDialog,
        events.FuelDialog,
        events.DamageDialog,
        events.WaitDialog,
    ),
    (dealings.JobDialog, dealings.BuyDialog, dealings.SellDialog),
    (dealings.RefitDialog, dealings.StowDialog, dealings.RetireDialog),
    (events.CorrectionDialog,),
)


def ask_for(kind: type[EntryDialog], parent: QWidget, subject: Subject) -> None:
    kind(parent, subject).ask(kind.verb)


def list_entries(menu: QMenu, parent: QWidget, subject: Subject) -> None:
    menu.clear()
    for group in GROUPS:
        for kind in (each for each in group if each.suits(subject)):
            item = action(menu, f"{kind.title}…", partial(ask_for, kind, parent, subject))
            item.setIcon(theme.icon(kind.icon))
        menu.addSeparator()


class ChangeDialog(AskDialog[Entry]):
    """Offers the figures that the entry has."""

    def __init__(self, parent: QWidget, subject: InCampaign, number: int) -> None:
        super().__init__(parent, "Change an entry", subject.document.value.entry[number])
        self.subject, self.number, self.was = subject, number, self.draft

    def fields(self, form: Binding[Entry]) -> Iterator[FormField]:
        entry, was, currency = self.draft, self.was, self.subject.document.value.currency
        if entry.job:
            job = form.within(lambda entry: entry.job, entry.job)
            yield job.text(lambda job: job.name, "What")
            yield job.text(lambda job: job.origin, "From", "where it was taken")
            yield job.text(lambda job: job.to, "To")
            yield job.text(lambda job: job.tons, "Tons")
            yield job.text(lambda job: job.passengers, "Passengers")
            yield job.text(lambda job: job.fee, f"Fee, {currency}")
            yield job.text(lambda job: job.by, "By", "any date")
        if entry.buy:
            yield from _of_lot(form.within(lambda entry: entry.buy, entry.buy), currency)
        if entry.sell:
            yield from _of_lot(
                form.within(lambda entry: entry.sell, entry.sell).as_a(Lot), currency
            )
        if was.money or was.refits:
            use = "Type a minus for money that is spent"
            yield form.text(lambda entry: entry.money, f"Money, {currency}", tip=use)
        if was.add_fuel:
            yield form.text(lambda entry: entry.add_fuel, "Fuel gained")
        if was.price is not None:
            yield form.text(lambda entry: entry.price, "Price of the fuel")
        if was.hours:
            yield form.text(lambda entry: entry.hours, "Hours")
        if was.date:
            yield form.text(lambda entry: entry.date, "Date")
        yield form.notes(lambda entry: entry.text, "For the log")
        yield form.notes(lambda entry: entry.notes, "GM's note")

    def finish(self) -> None:
        session, document, _ = self.subject
        session.edit(
            document, with_entry(document.value, self.number, self.draft), "Change an entry"
        )


def _of_lot(form: Binding[Lot], currency: str) -> Iterator[FormField]:
    yield form.text(lambda lot: lot.name, "Goods")
    yield form.text(lambda lot: lot.tons, "Tons")
    yield form.text(lambda lot: lot.price, f"{currency} a ton")
