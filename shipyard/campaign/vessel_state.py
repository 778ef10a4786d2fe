"""This module describes a vessel at one moment, a line of its log, and a payment."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.entries import Entry
from shipyard.campaign.positions import Position
from shipyard.ships.design import Design
from shipyard.travel.bill_and_loss_records import BillsAndLosses, FuelBill
from shipyard.travel.carryover_between_voyages import PossibleStart, VesselStores
from shipyard.travel.craft_from_design import rules_of
from shipyard.travel.fuel_tanks_of_craft import FuelRules, Purchase
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.state import VoyageState
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO

MINUTE = 1 / 60  # a stored date is exact to this many hours


class VesselState(NamedTuple):
    """A VesselState gives a vessel's date, place, damage and fuel at one moment."""

    hours: float  # since the campaign's start
    position: Position
    ship: Design | None  # with the vessel's damage
    rules_from: Voyage  # the voyage whose fuel rules count the tanks
    stores: VesselStores | None  # None after a voyage that is missing
    prospects: Mapping[PossibleStart, float] | None = None
    is_planned: bool = False
    stranded: str = ""  # why it can fly no further voyage
    food_owed: Fraction = ZERO  # what rounding has left unpaid, so that a cut costs nothing
    has_retired: bool = False

    @property
    def rules(self) -> FuelRules:
        return rules_of(self.rules_from, self.ship)

    @property
    def state(self) -> VoyageState:
        return (self.stores or VesselStores()).state_under(self.rules)

    @property
    def is_gone(self) -> bool:
        """This is true once the vessel has been sold, written off or destroyed."""
        return self.has_retired or bool(self.ship and self.ship.damage.wrecked)


class PaymentCategory(StrEnum):
    """Each payment in the ledger falls under one of these headings."""

    FUEL = auto()
    FOOD = auto()
    MONTHLY = auto()
    LOAN = auto()
    DOCKING = auto()
    JOB = auto()
    CARGO = auto()
    REFIT = auto()
    OTHER = auto()
    CORRECTION = auto()


class Payment(NamedTuple):
    """A Payment is money that goes into the party's purse or out of it."""

    account: PaymentCategory
    text: str
    amount: Fraction  # income is positive
    profit: Fraction | None = None  # of a sale


class LineSource(StrEnum):
    """This says what produced a line of a vessel's log, such as an entry, a voyage or a bill.

    That decides what is changed when the GM edits the line.
    """

    ENTRY = auto()
    DEPARTURE = auto()
    VOYAGE = auto()  # a line of its log, or a leg of its plan
    DELIVERY = auto()  # of the job that the line's entry took
    CHARGE = auto()
    CONSEQUENCE = auto()  # of the line before


class LogLine(NamedTuple):
    """A LogLine is one past or planned event in a vessel's log, with the vessel's state after."""

    state: VesselState
    origin: LineSource
    story: str = ""  # Shipyard's words
    text: str = ""  # the GM's words, which the players may read
    notes: str = ""
    details: str = ""  # the dice and the blows, for the GM
    payments: tuple[Payment, ...] = ()
    entry: Entry | None = None
    entry_index: int = -1  # of that entry in the campaign
    stage: int = 0  # how many of the vessel's voyages are over by then
    line: int = 0  # how many lines of the next one's log there are by then
    voyage: int | None = None  # among the vessel's, if it is part of one
    leg: int | None = None  # that it ends
    is_travel: bool = False
    took: float = 0  # hours
    result: BillsAndLosses | None = None  # as it is stored, or as it should be
    is_news: bool = False  # the GM is told as it happens
    charge: tuple[int, str] | None = None  # the payday and the name of a monthly cost

    @property
    def hours(self) -> float:
        return self.state.hours

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def is_planned(self) -> bool:
        return self.state.is_planned


def bills_for(purchases: Iterable[Purchase]) -> tuple[FuelBill, ...]:
    return tuple(FuelBill(amount=text, cost=Fraction(cost)) for text, cost in purchases if cost)


def fuel_payments(result: BillsAndLosses, place: str) -> tuple[Payment, ...]:
    what = f"Fuel at {place}" if place else "Fuel"
    bills = [bill for bill in result.fuel or () if bill.cost]
    return tuple(
        Payment(PaymentCategory.FUEL, f"{what}: {bill.amount}", -bill.cost) for bill in bills
    )


def entry_payments(
    entry: Entry, account: PaymentCategory = PaymentCategory.OTHER
) -> tuple[Payment, ...]:
    if not entry.money:
        return ()
    return (Payment(account, entry.text or entry.payment_name, entry.money),)


def event_payments(event: Event) -> tuple[Payment, ...]:
    if not event.money:
        return ()
    usual_name = "Earned" if event.money > 0 else "Spent"
    return (Payment(PaymentCategory.OTHER, event.text or usual_name, event.money),)
