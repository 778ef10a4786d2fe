"""This module has the base class of the dialogs in which the GM makes a new entry."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from shipyard.base_model import Ids, Model, Name, Text
from shipyard.campaign import entries as kinds
from shipyard.campaign import vessel_actions
from shipyard.campaign.entries import Entry
from shipyard.dates import Date
from shipyard.form_fields import (
    FormBinding,
    FormField,
)
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget, EntryTarget, ShipSnapshot
from shipyard.gui.entries.form_dialog_base import DraftDialog, date_field, money_field
from shipyard.ships.design import Damage
from shipyard.travel.enums import TankKind
from shipyard.travel.fuel.rule import FuelRule
from shipyard.units import ZERO, Amount, Count, Money, Positive, SignedMoney


class CorrectionKind(StrEnum):
    """This lists the values that the GM can set outright, to match what was said during play."""

    FUEL = "fuel"
    PLACE = "place"
    DATE = "date"
    BALANCE = "balance"


class EntryDraft(Model):
    """A draft holds what has been typed into an entry's dialog so far.

    Each dialog uses a few of these fields. One that needs others can return a subclass from
    `first_draft`.
    """

    text: Text = ""
    secret: bool = False
    is_gain: bool = False
    money: Money | None = None
    price: Money | None = None
    amount: Positive | None = None
    days: Amount = ZERO
    yard_days: Amount | None = None  # left out, as the yard quotes
    hours: Amount = ZERO
    damage: Damage | None = None
    cures: Ids = ()
    fact: CorrectionKind = CorrectionKind.FUEL
    fuel: Name = ""
    tank: TankKind | None = None
    name: Name = ""
    origin: Name = ""
    place: Name = ""
    date: Date | None = None
    balance: SignedMoney | None = None
    passengers: Count = 0
    choice: int = 0
    ending: kinds.JobEnding = kinds.JobEnding.ABANDONED
    keeps: bool = False
    keeps_shape: bool = True
    adds_craft: bool = True
    claims_insurance: bool = True
    borrows: bool = False  # whatever the purse would lack
    on: Date | None = None  # left out, now


class EntryDialog(DraftDialog[EntryDraft]):
    """This is the base of the dialogs in which the GM records an event, such as a sale or a repair.

    The event is for a campaign's vessel, its whole party, or a ship outside any campaign.
    """

    verb: ClassVar[str] = "Add to the log"
    wide: ClassVar[int] = 30
    can_be_dated: ClassVar[bool] = True
    shows_totals: ClassVar[bool] = False  # which follow each key that is typed

    def __init__(self, parent: QWidget, subject: EntryTarget) -> None:
        self.subject = subject
        self._hull = subject.hull
        whose = f": {self._hull.name}" if self._hull else ""
        super().__init__(parent, f"{self.title}{whose}", self.first_draft(), self.wide)
        self.form.is_live = self.shows_totals

    @property
    @abstractmethod
    def title(self) -> str:
        """The dialog and its menu item have this name. A subclass sets it as a class attribute."""

    @classmethod
    @abstractmethod
    def suits(cls, subject: EntryTarget) -> bool:
        """Say whether this kind of entry can be made for the vessel or the party just now."""

    def first_draft(self) -> EntryDraft:
        return EntryDraft()

    @property
    def hull(self) -> ShipSnapshot:
        assert self._hull
        return self._hull

    @property
    def tank(self) -> int:
        """The amounts of fuel in the form are for the tank with this number."""
        return self.hull.rules.picked(0, self.draft.tank) or 0

    @property
    def rule(self) -> FuelRule:
        return self.hull.rules.tanks[self.tank]

    @property
    def campaign(self) -> CampaignTarget | None:
        return self.subject if isinstance(self.subject, CampaignTarget) else None

    @property
    def currency(self) -> str:
        return self.campaign.document.value.currency if self.campaign else "$"

    @property
    def places(self) -> list[str]:
        """These are the place names that a form suggests, without secret ones if the players can
        see.
        """
        if not self.campaign:
            return []
        names = dict.fromkeys(place.name for place in self.campaign.state.places.all)
        return [name for name in names if self.campaign.session.masked(name) == name]

    def money(
        self,
        form: FormBinding[EntryDraft],
        getter: Callable[[EntryDraft], object],
        label: str,
        hint: str = "",
    ) -> FormField:
        return money_field(form, getter, label, self.currency, hint)

    @property
    def is_datable(self) -> bool:
        """This is true if the form asks when the entry happens."""
        return self.can_be_dated

    def refresh(self) -> None:
        form = FormBinding(self.draft, self.change)
        fields = list(self.fields(form))
        if self.campaign and self.is_datable:
            today = vessel_actions.today_of(self.campaign.state, self.campaign.vessel)
            use = "An earlier date amends the past, and a later one makes it a plan"
            when = date_field(form, lambda draft: draft.on, "When", today, f"now, {today.text}")
            fields.append(replace(when, tip=use))
        self.form.show_fields(fields)

    @property
    def vessel_id(self) -> str:
        return self._hull.identity if self._hull else ""

    @abstractmethod
    def entry(self) -> Entry:
        """Make the log entry from the dialog's fields, or raise RefusedError.

        The GM's own text is left out, to be added afterwards.
        """

    def entry_with_words(self) -> Entry:
        entry = self.entry()
        text = self.draft.text.strip()
        if self.draft.secret:
            return entry.edit(notes=text)
        return entry.edit(text=text or entry.text)

    def finish(self) -> None:
        self.subject.record(self, self.entry_with_words(), self.title, self.draft.on)


def log_text_field(form: FormBinding[EntryDraft], hint: str) -> FormField:
    """Make the field in which the GM types an entry's words for the log."""
    return form.text(lambda draft: draft.text, "For the log", hint)
