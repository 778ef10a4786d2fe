"""The kinds of entry that a GM makes in a campaign.

Code that tells them apart ends its `match` with `assert_never`, so mypy finds a kind left out.
"""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, ClassVar, Self, get_args

from pydantic import Field, model_validator

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.model import Model, Name, Spelled, Table, Text
from shipyard.ships.design import DesignCopy
from shipyard.stored import FileType, Link, link_to
from shipyard.travel.events import DamageChange, FuelChange, SignedHours
from shipyard.travel.results import Result
from shipyard.units import ZERO, Amount, Count, Money, Positive, SignedMoney, between

NO_SHIP = Link(FileType.SHIP)
Label = Annotated[str, Field(min_length=1, max_length=1000)]
Costs = Table[Label, Money]
Period = Annotated[Fraction, between(1, 10**6)]  # the days between monthly costs


class Job(Model):
    """Cargo or passengers to be carried for a fee."""

    id: Count = 0  # given once it is in a campaign
    name: Name = ""
    origin: Name = Field(default="", alias="from")  # left out, wherever it is taken on
    origin_id: Name = Field(default="", alias="from_id")
    to: Label
    to_id: Name = ""  # that place's identity, where it is not its name
    tons: Amount = ZERO
    passengers: Count = 0
    fee: Money = ZERO
    food: Money = ZERO  # for a passenger, for each day under way
    by: Date | None = None

    @property
    def title(self) -> str:
        return self.name or ("Passengers" if self.passengers and not self.tons else "Cargo")


class Lot(Model):
    """Cargo that is bought on speculation."""

    name: Label
    tons: Positive
    price: Money = ZERO  # a ton


class Sale(Lot):
    """Part of a lot, or all of it, that is sold."""

    paid: Money | None = None  # a ton, to tell apart lots of one name; else the oldest goes first


class TankResult(Model):
    """What one of the vessel's tanks held after an entry, with what it was measured in."""

    fuel: Amount = ZERO
    unit: Name = ""
    capacity: Amount = ZERO
    reserve: Amount = ZERO
    is_second: bool = False


class EntryResult(Result):
    """What an entry that changes the ship came to."""

    tanks: Annotated[tuple[TankResult, ...], Field(max_length=2)] = ()
    design: DesignCopy | None = None  # that a refit made of it


class BaseEntry(Model):
    """What every entry has: whose it is, where it stands, the GM's words and any money."""

    kind: ClassVar[str]  # as files spell it
    needs_vessel: ClassVar[bool] = True

    vessel: Name = ""  # left out, it is the party's
    after: Count | None = None  # how many of the vessel's voyages come before it
    line: Count = 0  # how many lines of the next voyage's log do too
    on: Date | None = None  # when it happened; without this it is still to happen
    date: Date | None = None  # before which it cannot happen
    text: Text = ""
    notes: Text = ""  # the GM's own
    money: SignedMoney = ZERO
    result: EntryResult | None = None

    def shorthand(self, table: dict[str, object]) -> object:
        return {"kind": self.kind, **table}

    @model_validator(mode="after")
    def _placed(self) -> Self:
        if self.needs_vessel and not self.vessel:
            raise RefusedError("vessel: name the vessel that this happens to")
        if self.line and (type(self) in SHIP_CHANGES or self.after is None):
            raise RefusedError("line: this needs `after`, and suits only money, cargo and notes")
        return self


class Note(BaseEntry):
    """Words for the log."""

    kind = "note"
    needs_vessel = False


class SpendOrEarn(BaseEntry):
    """Money that is spent or earned."""

    kind = "money"
    needs_vessel = False


class SetBalance(BaseEntry):
    """The purse is set to what the table says."""

    kind = "set_balance"
    needs_vessel = False
    balance: SignedMoney


class EndEvening(BaseEntry):
    """An evening of play ends here, and the next recap begins."""

    kind = "evening"
    needs_vessel = False


class SetPeriod(BaseEntry):
    """Monthly costs fall due so many days apart, from now on."""

    kind = "set_period"
    needs_vessel = False
    period: Period


class SetCosts(BaseEntry):
    """A vessel's monthly costs are these, from now on."""

    kind = "set_costs"
    monthly: Costs


class AmendCharge(BaseEntry):
    """One monthly cost, on one payday, was this entry's money and on this entry's date."""

    kind = "charge"
    payday: Count  # counted from 1
    cost: Label


class TakeJob(BaseEntry):
    """A job is taken on. It is paid when the vessel reaches its goal."""

    kind = "job"
    job: Job
    pays: Money | None = None  # in place of the fee, once the GM has said


class JobEnding(StrEnum):
    DELIVERED = auto()
    ABANDONED = auto()
    LOST = auto()


class EndJob(BaseEntry):
    """The GM ends a job wherever the vessel is, for this entry's money."""

    kind = "end_job"
    job_id: Count
    how: Annotated[JobEnding, Spelled]


class Buy(BaseEntry):
    """A lot is bought."""

    kind = "buy"
    buy: Lot


class Sell(BaseEntry):
    """Goods are sold."""

    kind = "sell"
    sell: Sale


class Wait(BaseEntry):
    """Time passes, for one vessel or for the whole party."""

    kind = "wait"
    needs_vessel = False
    hours: SignedHours = ZERO


class SetDate(BaseEntry):
    """A vessel's date is set to what the table says, even to an earlier one."""

    kind = "set_date"
    to: Date


class SetPlace(BaseEntry):
    """A vessel is where the table says."""

    kind = "set_place"
    place: Label
    place_id: Name = ""


class ChangeFuel(FuelChange, BaseEntry):
    """A vessel takes on fuel or loses it, or its tank is set."""

    kind = "fuel"


class ChangeDamage(DamageChange, BaseEntry):
    """A vessel is damaged or repaired."""

    kind = "damage"
    hours: SignedHours = ZERO


class Refit(BaseEntry):
    """A vessel is rebuilt to another design."""

    kind = "refit"
    refit: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    hours: SignedHours = ZERO
    refit_copy: DesignCopy | None = None


class Stow(BaseEntry):
    """A vessel goes into another's hangar."""

    kind = "stow"
    aboard: Label


class Retire(BaseEntry):
    """A vessel is sold or written off."""

    kind = "retire"


Bookkeeping = (
    Note
    | SpendOrEarn
    | SetBalance
    | EndEvening
    | SetPeriod
    | SetCosts
    | AmendCharge
    | TakeJob
    | EndJob
    | Buy
    | Sell
)
ShipChange = Wait | SetDate | SetPlace | ChangeFuel | ChangeDamage | Refit | Stow | Retire
Entry = Bookkeeping | ShipChange
SHIP_CHANGES = frozenset(get_args(ShipChange))  # far quicker to ask than `isinstance` of a model


def hours_of(entry: Entry) -> Fraction:
    """Gives how long it takes."""
    return entry.hours if isinstance(entry, Wait | ChangeDamage | Refit) else ZERO
