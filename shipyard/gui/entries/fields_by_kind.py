"""This module gives each kind of campaign entry its menu item and the fields that edit it.

Both `match` statements end in `assert_never`, so mypy rejects a kind that is missing from either.
The dialog that makes a new kind can be written here too, as a subclass of `EntryDialog`.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple, assert_never

from shipyard.campaign import entries as kinds
from shipyard.campaign.entries import Entry, JobEnding, Lot
from shipyard.form_fields import FormBinding, FormField, choice_field, named, text_field
from shipyard.gui.entries import (
    damage_dialogs,
    general_dialogs,
    job_and_cargo_dialogs,
    refit_stow_retire_dialogs,
)
from shipyard.gui.entries.form_dialog_base import date_field, money_field
from shipyard.gui.entries.new_entry_dialog_base import EntryDialog
from shipyard.gui.entries.rearm_dialog import RearmDialog
from shipyard.ships.slot_address import Address
from shipyard.travel.gm_logged_events import DamageChange, Event, FuelChange, SystemStatus
from shipyard.units import dollars

SPENT = "none; a minus for what is spent"


class MenuGroup(IntEnum):
    """The menu of entries shows these groups in order, with a separator after each."""

    GENERAL = auto()
    TRADE = auto()
    YARD = auto()
    CORRECTIONS = auto()


class EntryMenuItem(NamedTuple):
    """An item in the menu of entries opens the dialog that makes an entry."""

    dialog: type[EntryDialog]
    icon: str
    group: MenuGroup
    rank: int  # within its group


def menu_item_for(kind: type[Entry]) -> EntryMenuItem | None:
    """Return the menu item that makes this kind of entry, or None if another control makes it."""
    match kind:
        case kinds.Note:
            return EntryMenuItem(general_dialogs.NoteDialog, "notebook-pen", MenuGroup.GENERAL, 1)
        case kinds.SpendOrEarn:
            return EntryMenuItem(general_dialogs.MoneyDialog, "coins", MenuGroup.GENERAL, 2)
        case kinds.ChangeFuel:
            return EntryMenuItem(general_dialogs.FuelDialog, "fuel", MenuGroup.GENERAL, 3)
        case kinds.ChangeDamage:
            return EntryMenuItem(damage_dialogs.DamageDialog, "wrench", MenuGroup.GENERAL, 4)
        case kinds.Wait:
            return EntryMenuItem(general_dialogs.WaitDialog, "calendar", MenuGroup.GENERAL, 5)
        case kinds.TakeJob:
            return EntryMenuItem(job_and_cargo_dialogs.JobDialog, "briefcase", MenuGroup.TRADE, 1)
        case kinds.EndJob:
            return EntryMenuItem(job_and_cargo_dialogs.EndJobDialog, "circle-x", MenuGroup.TRADE, 2)
        case kinds.Buy:
            return EntryMenuItem(job_and_cargo_dialogs.BuyDialog, "package", MenuGroup.TRADE, 3)
        case kinds.Sell:
            return EntryMenuItem(job_and_cargo_dialogs.SellDialog, "coins", MenuGroup.TRADE, 4)
        case kinds.Refit:
            return EntryMenuItem(refit_stow_retire_dialogs.RefitDialog, "wrench", MenuGroup.YARD, 1)
        case kinds.Stow:
            return EntryMenuItem(
                refit_stow_retire_dialogs.StowDialog, "arrow-down", MenuGroup.YARD, 2
            )
        case kinds.Retire:
            return EntryMenuItem(
                refit_stow_retire_dialogs.RetireDialog, "circle-x", MenuGroup.YARD, 3
            )
        case kinds.SetPlace | kinds.SetDate | kinds.SetBalance:
            return EntryMenuItem(general_dialogs.CorrectionDialog, "flag", MenuGroup.CORRECTIONS, 1)
        case kinds.EndEvening:
            return None  # the Journal has a button for it
        case kinds.Haggle:
            return None  # the Port section has a button for it
        case kinds.SetPeriod | kinds.SetCosts | kinds.AmendCharge:
            return None  # each is made by editing the figure where it is shown
        case kinds.Rearm:
            return EntryMenuItem(RearmDialog, "package", MenuGroup.YARD, 0)
        case kinds.SetLoan | kinds.RepayLoan:
            return None  # the Costs tab makes these
        case _:
            assert_never(kind)


def _of_lot(form: FormBinding[Lot], currency: str) -> Iterator[FormField]:
    yield form.text(lambda lot: lot.name, "Goods")
    yield form.text(lambda lot: lot.tons, "Tons")
    yield money_field(form, lambda lot: lot.price, f"{currency} a ton", currency)


def _of_job(form: FormBinding[kinds.TakeJob], currency: str) -> Iterator[FormField]:
    job = form.within(lambda entry: entry.job, form.model.job)
    yield job.text(lambda job: job.name, "What")
    yield job.text(lambda job: job.origin, "From", "where it was taken")
    yield job.text(lambda job: job.to, "To")
    yield job.text(lambda job: job.tons, "Tons")
    yield job.text(lambda job: job.passengers, "Passengers")
    yield money_field(job, lambda job: job.fee, f"Fee, {currency}", currency)
    if form.model.job.passengers:
        yield money_field(job, lambda job: job.food, f"Food, {currency} a head a day", currency)
    yield date_field(job, lambda job: job.by, "By", job.model.by or form.model.on, "any date")


def _of_fuel(form: FormBinding[FuelChange], was: FuelChange, currency: str) -> Iterator[FormField]:
    if was.set_fuel is not None:
        yield form.text(lambda fuel: fuel.set_fuel, "Fuel set to")
    if was.refuel or was.add_fuel:
        yield form.check(lambda fuel: fuel.refuel, "Fills the tank")
        if not form.model.refuel:
            yield form.text(
                lambda fuel: fuel.add_fuel, "Fuel gained", tip="Type a minus for a loss"
            )
    if form.model.takes_on_fuel:
        yield money_field(form, lambda fuel: fuel.price, "Price of a unit", currency, "the usual")


def _of_system(form: FormBinding[DamageChange], slot: str) -> FormField:
    def changed(damage: DamageChange, state: SystemStatus | None) -> DamageChange:
        return damage.edit(systems=damage.systems.put(slot, state))

    states = [(None, "As it was before"), *named(SystemStatus)]
    state = form.model.systems.get(slot)
    return choice_field(slot, str(Address.read(slot)), state, states, form.does(changed))


def _of_damage(form: FormBinding[DamageChange], was: DamageChange) -> Iterator[FormField]:
    yield form.text(lambda damage: damage.dhp_lost, "dHP lost", tip="Type a minus for a repair")
    yield from (_of_system(form, slot) for slot in was.systems)
    if was.wrecked is not None:
        fates = [(None, "As it was before"), (True, "Destroyed"), (False, "Salvaged")]
        yield form.choice(lambda damage: damage.wrecked, "The ship", fates)


def _of_cost(form: FormBinding[kinds.SetCosts], name: str) -> FormField:
    def changed(entry: kinds.SetCosts, typed: str | None) -> kinds.SetCosts:
        return entry.edit(monthly=entry.monthly.put(name, dollars(typed or 0)))

    return text_field(
        f"cost {name}", name.capitalize(), form.model.monthly[name], form.does(changed)
    )


def _of_kind(form: FormBinding[Entry], was: Entry, currency: str) -> Iterator[FormField]:
    """Yield the form fields for the values that only this kind of campaign entry has."""
    match was:
        case kinds.TakeJob():
            yield from _of_job(form.as_a(kinds.TakeJob), currency)
        case kinds.EndJob():
            yield form.as_a(kinds.EndJob).choice(lambda e: e.how, "It was", named(JobEnding))
        case kinds.Buy():
            buying = form.as_a(kinds.Buy)
            yield from _of_lot(buying.within(lambda e: e.buy, buying.model.buy), currency)
        case kinds.Sell():
            selling = form.as_a(kinds.Sell)
            sale = selling.within(lambda e: e.sell, selling.model.sell)
            yield from _of_lot(sale.as_a(Lot), currency)
        case kinds.Haggle():
            yield form.as_a(kinds.Haggle).text(lambda e: e.skill, "Merchant skill")
            yield form.as_a(kinds.Haggle).text(lambda e: e.roll, "Roll on 3d")
        case kinds.SetBalance():
            yield money_field(form.as_a(kinds.SetBalance), lambda e: e.balance, "Balance", currency)
        case kinds.SetPeriod():
            yield form.as_a(kinds.SetPeriod).text(lambda e: e.period, "Days in a month")
        case kinds.SetCosts():
            yield from (_of_cost(form.as_a(kinds.SetCosts), name) for name in was.monthly)
        case kinds.SetLoan():
            loan = form.as_a(kinds.SetLoan)
            yield money_field(loan, lambda e: e.owed, f"Owed, {currency}", currency)
            yield loan.text(lambda e: e.years, "Years to repay it")
            usual = "what repays it in that time"
            yield money_field(loan, lambda e: e.payment, "Every 30 days", currency, usual)
            yield loan.text(lambda e: e.interest, "Interest a year", tip="Type 0.06 for 6%")
        case kinds.Wait():
            yield form.as_a(kinds.Wait).text(lambda e: e.hours, "Hours")
        case kinds.Refit():
            yield form.as_a(kinds.Refit).text(lambda e: e.hours, "Hours in the yard")
        case kinds.SetDate():
            yield form.as_a(kinds.SetDate).text(lambda e: e.to, "Date set to")
        case kinds.SetPlace():
            yield form.as_a(kinds.SetPlace).text(lambda e: e.place, "Place")
        case kinds.ChangeFuel():
            yield from _of_fuel(form.as_a(FuelChange), was, currency)
        case kinds.ChangeDamage():
            yield from _of_damage(form.as_a(DamageChange), was)
            yield form.as_a(kinds.ChangeDamage).text(lambda e: e.hours, "Hours").blank_at(0)
        case kinds.Note() | kinds.SpendOrEarn() | kinds.EndEvening() | kinds.AmendCharge():
            pass
        case kinds.Stow() | kinds.Retire() | kinds.RepayLoan() | kinds.Rearm():
            pass
        case _:
            assert_never(was)


def entry_fields(form: FormBinding[Entry], was: Entry, currency: str) -> Iterator[FormField]:
    """Yield the form fields that edit a campaign entry. `was` is the entry before the editing."""
    yield from _of_kind(form, was, currency)
    if was.money or isinstance(was, kinds.Refit | kinds.ChangeDamage | kinds.Retire | kinds.EndJob):
        yield money_field(form, lambda entry: entry.money, f"Money, {currency}", currency, SPENT)
    yield form.notes(lambda entry: entry.text, "For the log")
    yield form.notes(lambda entry: entry.notes, "GM's note")


def event_fields(form: FormBinding[Event], was: Event, currency: str) -> Iterator[FormField]:
    """Yield the fields that amend an event in a voyage's log, for the things that it changed."""
    if was.changes_fuel:
        yield from _of_fuel(form.as_a(FuelChange), was, currency)
    if was.changes_damage:
        yield from _of_damage(form.as_a(DamageChange), was)
    if was.place:
        yield form.text(lambda event: event.place, "Place")
    yield form.text(lambda event: event.hours, "Hours", "none").blank_at(0)
    yield money_field(form, lambda e: e.money, f"Money, {currency}", currency, SPENT).blank_at(0)
    yield form.notes(lambda event: event.text, "For the log")
    yield form.notes(lambda event: event.notes, "GM's note")
