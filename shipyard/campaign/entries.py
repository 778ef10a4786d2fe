"""This module defines the kinds of entry that a GM makes in a campaign.

To add a kind, subclass `Bookkeeping` or `ShipChange`, mark the class `@final`, and add it to the
`Entry` union at the end. mypy then names each member that the class lacks, and each place in
`gui/entries/fields_by_kind.py` that needs its form.
"""

from collections.abc import Callable
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, ClassVar, Self, final

from pydantic import Field

from shipyard.base_model import FrozenMap, Model, Name, Spelled, Text
from shipyard.campaign.base_entry import (
    Bookkeeping,
    CargoEntry,
    EntryResult,
    LoanEntry,
    PlaceName,
    ShipChange,
    StatusChange,
    keys_of,
)
from shipyard.campaign.crew import SkillLevel
from shipyard.dates import Date
from shipyard.ships.appearance import HullFamily
from shipyard.ships.design import DesignCopy
from shipyard.stored_document import FileType, Link, link_to
from shipyard.travel.gm_logged_events import DamageChange, Event, FuelChange, SignedHours, sentences
from shipyard.travel.navigation.skill_roll import SkillResult, skill_result
from shipyard.units import (
    ZERO,
    Amount,
    Count,
    Money,
    Positive,
    SignedMoney,
    between,
    counted,
    whole,
)

NO_SHIP = Link(FileType.SHIP)
Label = Annotated[str, Field(min_length=1, max_length=1000)]
Costs = FrozenMap[Label, Money]
Period = Annotated[Fraction, between(1, 10**6)]  # the days between monthly costs
HAGGLING_STORIES = {
    SkillResult.CRITICAL_SUCCESS: "Haggles in the market, and gets the best prices in port.",
    SkillResult.SUCCESS: "Haggles in the market, and gets better prices.",
    SkillResult.FAILURE: "Haggles in the market, and gets worse prices.",
    SkillResult.CRITICAL_FAILURE: "Haggles in the market, and offends every dealer.",
}


class Job(Model):
    """A Job is cargo or passengers to be carried to some place for a fee."""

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
    offer: Name = ""  # the id of the port's offer that it is all or part of

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        return "Passengers" if self.passengers and not self.tons else "Cargo"


class Lot(Model):
    """A Lot is a batch of goods that is bought in the hope of selling it at a profit."""

    name: Label
    tons: Positive
    price: Money = ZERO  # a ton


class Sale(Lot):
    """A Sale is an amount of trade goods that is sold at one time, with its price per ton."""

    paid: Money | None = None  # a ton, to tell apart lots of one name; else the oldest goes first


@final
class Note(Bookkeeping):
    """A note adds the GM's words to the log."""

    kind: ClassVar = "note"
    story: ClassVar = ""
    needs_vessel = False
    suits_retired_vessel = True
    waits_for_port = False

    encounter: Text = ""  # the key of the one that it comes from


@final
class SpendOrEarn(Bookkeeping):
    """This entry records money that is spent or earned."""

    kind: ClassVar = "money"
    story: ClassVar = ""
    needs_vessel = False
    suits_retired_vessel = True
    waits_for_port = False

    encounter: Text = ""  # the key of the one that it comes from


@final
class SetBalance(Bookkeeping):
    """This entry sets the party's purse to the amount that the GM names."""

    kind: ClassVar = "set_balance"
    story: ClassVar = ""  # the journal words it, in the campaign's currency
    needs_vessel = False
    suits_retired_vessel = True
    waits_for_port = False

    balance: SignedMoney


@final
class EndEvening(Bookkeeping):
    """This entry marks where an evening of play ends and the next recap begins."""

    kind: ClassVar = "evening"
    story: ClassVar = ""
    needs_vessel = False
    suits_retired_vessel = True


@final
class SetPeriod(Bookkeeping):
    """This entry sets how many days apart the monthly costs fall due from now on."""

    kind: ClassVar = "set_period"
    needs_vessel = False

    period: Period

    @property
    def story(self) -> str:
        return f"Monthly costs now fall due every {counted(self.period, 'day')}."


@final
class SetCosts(Bookkeeping):
    """This entry replaces a vessel's monthly costs from now on."""

    kind: ClassVar = "set_costs"
    story: ClassVar = "Its monthly costs change."

    monthly: Costs


@final
class AmendCharge(Bookkeeping):
    """This entry replaces the amount and the date of one monthly cost on one payday."""

    kind: ClassVar = "charge"
    story: ClassVar = ""

    payday: Count  # counted from 1
    cost: Label


@final
class SetLoan(LoanEntry):
    """This entry gives a vessel a loan, in place of any that it had. A balance of 0 ends one."""

    kind: ClassVar = "loan"
    story: ClassVar = ""  # the journal words it, in the campaign's currency
    payment_name: ClassVar = "Borrowed"

    owed: Money
    interest: Amount = ZERO  # a year, as a share
    years: Positive = Fraction(25)
    payment: Money | None = None  # for every 30 days; left out, what clears it in those years
    covers: Annotated[tuple[Name, ...], Field(max_length=500)] = ()  # craft that were in its price


@final
class RepayLoan(LoanEntry):
    """This entry's money pays off part or all of a vessel's loan, ahead of time."""

    kind: ClassVar = "repay"
    story: ClassVar = "Pays ahead on its loan."
    payment_name: ClassVar = "Loan, paid ahead"


@final
class Rearm(Bookkeeping):
    """This entry buys missiles and shells in place of those that a vessel has fired."""

    kind: ClassVar = "rearm"
    payment_name: ClassVar = "Missiles and shells"

    rounds: FrozenMap[Name, Count]  # by slot and weapon, as 'rear 4/1'
    fights: Count  # how many the campaign has had by then

    @property
    def story(self) -> str:
        return f"Takes on {counted(sum(self.rounds.values()), 'round')} of ammunition."


@final
class TakeJob(CargoEntry):
    """This entry takes on a job, which is paid when the vessel reaches the job's goal."""

    kind: ClassVar = "job"

    job: Job
    pays: Money | None = None  # in place of the fee, once the GM has said

    def own_dates(self) -> tuple[Date | None, ...]:
        return (self.job.by,)

    def with_own_dates(self, move: Callable[[Date], Date]) -> Self:
        if self.job.by is None:
            return self
        return self.edit(job=self.job.edit(by=move(self.job.by)))

    def with_places(self, rename: Callable[[str, str], PlaceName]) -> Self:
        job = self.job
        to, to_id = rename(job.to, job.to_id)
        origin, origin_id = rename(job.origin, job.origin_id)
        return self.edit(job=job.edit(to=to, to_id=to_id, origin=origin, origin_id=origin_id))


class JobEnding(StrEnum):
    """A job ends in one of these ways."""

    DELIVERED = auto()
    ABANDONED = auto()
    LOST = auto()


@final
class EndJob(CargoEntry):
    """This entry ends a haulage job wherever the vessel is, for a sum that replaces its fee."""

    kind: ClassVar = "end_job"

    job_id: Count
    how: Annotated[JobEnding, Spelled]


@final
class Buy(CargoEntry):
    """This entry records that a vessel buys goods to sell later."""

    kind: ClassVar = "buy"

    buy: Lot


@final
class Sell(CargoEntry):
    """This entry sells cargo that the vessel has bought."""

    kind: ClassVar = "sell"

    sell: Sale


@final
class Haggle(Bookkeeping):
    """This entry is a Merchant roll, which moves the prices where the vessel is for that week."""

    kind: ClassVar = "haggle"

    skill: SkillLevel
    roll: Annotated[int, whole(3, 18)]

    @property
    def outcome(self) -> SkillResult:
        return skill_result(self.roll, self.skill)

    @property
    def story(self) -> str:
        return HAGGLING_STORIES[self.outcome]


@final
class Wait(ShipChange):
    """This entry lets time pass, for one vessel or for the whole party."""

    kind: ClassVar = "wait"
    story: ClassVar = ""
    needs_vessel = False
    needs_port: ClassVar = False

    hours: SignedHours = ZERO

    @property
    def hours_taken(self) -> Fraction:
        return self.hours

    def effect(self) -> Event:
        return Event()


@final
class SetDate(StatusChange):
    """This entry sets a vessel's date to the one that the GM names, even an earlier one."""

    kind: ClassVar = "set_date"
    story: ClassVar = "The date is set."

    to: Date

    def own_dates(self) -> tuple[Date | None, ...]:
        return (self.to,)

    def with_own_dates(self, move: Callable[[Date], Date]) -> Self:
        return self.edit(to=move(self.to))


@final
class SetPlace(ShipChange):
    """This entry puts a vessel at the place that the GM names, and ends any voyage under way."""

    kind: ClassVar = "set_place"
    story: ClassVar = ""
    needs_port: ClassVar = False
    hours_taken: ClassVar = ZERO

    place: Label
    place_id: Name = ""

    def effect(self) -> Event:
        return Event(place=self.place, place_id=self.place_id)

    def with_places(self, rename: Callable[[str, str], PlaceName]) -> Self:
        place, place_id = rename(self.place, self.place_id)
        return self.edit(place=place, place_id=place_id)


@final
class ChangeFuel(FuelChange, ShipChange):
    """This entry has a vessel take on fuel or lose it, or sets the level of its tank."""

    kind: ClassVar = "fuel"
    story: ClassVar = ""
    needs_port: ClassVar = False
    hours_taken: ClassVar = ZERO
    has_result: ClassVar = True

    def effect(self) -> Event:
        return Event.model_validate(keys_of(self, FuelChange))


@final
class ChangeDamage(DamageChange, ShipChange):
    """This entry damages or repairs a vessel."""

    kind: ClassVar = "damage"
    story: ClassVar = ""
    needs_port: ClassVar = False
    has_result: ClassVar = True

    hours: SignedHours = ZERO

    @property
    def hours_taken(self) -> Fraction:
        return self.hours

    def effect(self) -> Event:
        return Event.model_validate(keys_of(self, DamageChange))


@final
class Refit(StatusChange):
    """This entry rebuilds a vessel to another design."""

    kind: ClassVar = "refit"
    story: ClassVar = ""  # the words come from comparing the two designs
    payment_name: ClassVar = "Refit"
    has_result: ClassVar = True

    refit: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    hours: SignedHours = ZERO
    refit_copy: DesignCopy | None = None
    # A copy has no ties, so these keep the class of a variant that has no file of its own.
    refit_class: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    refit_class_copy: DesignCopy | None = None
    shape: Annotated[HullFamily, Spelled] | None = None  # kept, unless the design chooses one
    is_correction: bool = (
        False  # of the GM's mistake: no yard mends anything, and no player is told
    )

    @property
    def hours_taken(self) -> Fraction:
        return self.hours

    def without_result(self) -> Self:
        """Keep the design that the refit gave, since its file may have changed."""
        design = self.result.design if self.result else None
        return self.edit(result=EntryResult(design=design) if design else None)


@final
class Stow(StatusChange):
    """This entry puts a vessel into another vessel's hangar."""

    kind: ClassVar = "stow"

    aboard: Label

    @property
    def story(self) -> str:
        return sentences(f"Is stowed aboard {self.aboard}")


@final
class Retire(StatusChange):
    """This entry sells a vessel or writes it off."""

    kind: ClassVar = "retire"

    @property
    def story(self) -> str:
        return "Is sold." if self.money > 0 else "Is given up."

    @property
    def payment_name(self) -> str:
        return "The vessel is sold" if self.money > 0 else "Spent"


# A file may hold these kinds, and no others.
Entry = (
    Note
    | SpendOrEarn
    | SetBalance
    | EndEvening
    | SetPeriod
    | SetCosts
    | AmendCharge
    | SetLoan
    | RepayLoan
    | Rearm
    | TakeJob
    | EndJob
    | Buy
    | Sell
    | Haggle
    | Wait
    | SetDate
    | SetPlace
    | ChangeFuel
    | ChangeDamage
    | Refit
    | Stow
    | Retire
)
