"""This module has the base classes of a campaign's entries, and the result that one stores."""

from abc import abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from shipyard.base_model import Model, Name, Text
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.ships.design import DesignCopy
from shipyard.travel.bill_and_loss_records import BillsAndLosses
from shipyard.travel.gm_logged_events import Event, sentences
from shipyard.units import (
    ZERO,
    Amount,
    Count,
    SignedMoney,
)

PlaceName = tuple[str, str]  # a place's name, and its identity where that is not its name
IN_PORT = "that needs the vessel in port. Finish its voyage, or set its place to end the voyage"


class TankResult(Model):
    """A TankResult stores what one tank held after an entry, with the tank's unit and size."""

    fuel: Amount = ZERO
    unit: Name = ""
    capacity: Amount = ZERO
    reserve: Amount = ZERO
    is_second: bool = False


class EntryResult(BillsAndLosses):
    """An EntryResult saves what a change to a ship led to: bills, losses, fuel and new design."""

    tanks: Annotated[tuple[TankResult, ...], Field(max_length=2)] = ()
    design: DesignCopy | None = None  # that a refit made of it


def keys_of(model: Model, part: type[Model]) -> dict[str, object]:
    """Return a dict of `model`'s values for just the fields that the class `part` declares."""
    return {key: value for key, value in model if key in part.model_fields}


class BaseEntry(Model):
    """This is the base of all that a GM enters in a campaign's log, such as a sale or a repair.

    Every entry belongs to a vessel or the party, and has a position in the history, a text and a
    sum, `money`, by which the purse changes. The players read `text`, `story` and the money of the
    party's entries, with hidden names masked, and never `notes`.
    """

    needs_vessel: ClassVar[bool] = True
    suits_retired_vessel: ClassVar[bool] = False
    waits_for_port: ClassVar[bool] = True  # if planned for a day when the vessel is under way

    vessel: Name = ""  # left out, it is the party's
    after: Count | None = None  # how many of the vessel's voyages come before it
    line: Count = 0  # how many lines of the next voyage's log do too
    on: Date | None = None  # when it happened; without this it is still to happen
    date: Date | None = None  # before which it cannot happen
    text: Text = ""
    notes: Text = ""  # the GM's own
    money: SignedMoney = ZERO
    result: EntryResult | None = None

    @property
    @abstractmethod
    def kind(self) -> str:
        """This name identifies the kind of entry in a saved file, such as "buy" or "end_job"."""

    @property
    @abstractmethod
    def story(self) -> str:
        """These sentences describe the entry in the ship's log, and the players may read them.

        They leave out money, hours, fuel, damage and a new place, which the log adds separately.
        """

    @property
    def hours_taken(self) -> Fraction:
        return ZERO

    @property
    def payment_name(self) -> str:
        """This labels the entry's payment in the ledger, unless the GM has typed a text for it."""
        return "Earned" if self.money > 0 else "Spent"

    def as_event(self) -> Event:
        """Return this entry as a voyage event, keeping only what the travel rules understand."""
        return Event(text=self.text, notes=self.notes, money=self.money)

    def event_for_log(self) -> Event:
        """Return the event that a voyage's log stores in place of this entry.

        An event does not record the kind of entry, so the entry's description is added to its text.
        """
        event = self.as_event()
        return event.edit(text=sentences(self.text, self.story)) if self.story else event

    def without_result(self) -> Self:
        """Return this entry with its outcome left to be worked out again, after an amendment."""
        return self.edit(result=None)

    def own_dates(self) -> tuple[Date | None, ...]:
        """Return the extra dates that this kind of campaign entry holds, such as a job's deadline.

        The `on` and `date` fields, which every entry has, are left out.
        """
        return ()

    def with_own_dates(self, move: Callable[[Date], Date]) -> Self:
        """Return a copy of a campaign entry with `move` applied to extra dates like a deadline.

        The `on` and `date` fields, which every entry has, are left alone.
        """
        return self

    def with_places(self, rename: Callable[[str, str], PlaceName]) -> Self:
        """Return a copy of the entry with `rename` applied to each place that it names."""
        return self

    def shorthand(self, table: dict[str, object]) -> object:
        return {"kind": self.kind, **table}

    @model_validator(mode="after")
    def _placed(self) -> Self:
        if self.needs_vessel and not self.vessel:
            raise RefusedError("vessel: name the vessel that this happens to")
        if self.line and (isinstance(self, ShipChange) or self.after is None):
            raise RefusedError("line: this needs `after`, and suits only money, cargo and notes")
        return self


class Bookkeeping(BaseEntry):
    """A bookkeeping entry takes no time and leaves the ship as it was.

    It is stored as an entry whether the vessel is in port or under way.
    """


class ShipChange(BaseEntry):
    """This is the base of the entries that take time, or alter a vessel's fuel, damage or place.

    In port such a change is stored as a campaign entry, and during a voyage as an event in the
    voyage's log. Both forms have the same `hours_taken` and `effect`.
    """

    @property
    @abstractmethod
    def needs_port(self) -> bool:
        """This is true of a kind of entry that is refused while the vessel is under way."""

    @property
    @abstractmethod
    def hours_taken(self) -> Fraction:
        """The entry moves the vessel's clock on by this many hours."""

    @abstractmethod
    def effect(self) -> Event:
        """Return this entry's change to the vessel's fuel, damage and place, as an event.

        The event is empty if none of them changes.
        """

    @property
    def has_result(self) -> bool:
        """This is true if the entry's outcome (fuel levels, bills and losses) is saved with it."""
        effect = self.effect()
        return effect.changes_fuel or effect.changes_damage

    def as_event(self) -> Event:
        return self.effect().edit(
            text=self.text, notes=self.notes, money=self.money, hours=self.hours_taken
        )

    def event_for_log(self) -> Event:
        """Return this entry as an event for a voyage's log.

        Raise RefusedError if the entry can be made only in port.
        """
        if self.needs_port:
            raise RefusedError(IN_PORT)
        return super().event_for_log()


class CargoEntry(Bookkeeping):
    """A cargo entry takes or ends a haulage job, or buys or sells goods.

    Its log text and payments depend on what is aboard, so the vessel's `Manifest` supplies them.
    """

    story: ClassVar = ""


class LoanEntry(Bookkeeping):
    """A loan entry changes what a vessel owes."""

    after_payday: Count = 0  # which had been paid, though the vessel's own date was earlier


class StatusChange(ShipChange):
    """This is the base of the entries that set a vessel's date, or refit, stow or retire it.

    No event of a voyage can do these things, so they can be entered only in port, where the code
    for the vessel's stay carries them out.
    """

    needs_port: ClassVar = True

    @property
    def hours_taken(self) -> Fraction:
        return ZERO

    def effect(self) -> Event:
        return Event()
