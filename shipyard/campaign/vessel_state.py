"""How a vessel stands at one moment, and the record of one thing that happens to it."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.campaign import Entry
from shipyard.campaign.positions import Position
from shipyard.ships.design import Design
from shipyard.travel.conversion import rules_of
from shipyard.travel.outset import Prospect, Stores
from shipyard.travel.state import State
from shipyard.travel.tanks import FuelRules, Purchase
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO


class VesselState(NamedTuple):
    hours: float  # since the campaign's start
    position: Position
    ship: Design | None  # with the vessel's damage
    rules_from: Voyage  # the voyage whose fuel rules count the tanks
    stores: Stores | None  # None after a voyage that is missing
    prospects: Mapping[Prospect, float] | None = None
    is_planned: bool = False
    stranded: str = ""  # why it can fly no further voyage
    food_owed: Fraction = ZERO  # what rounding has left unpaid, so that a cut costs nothing

    @property
    def rules(self) -> FuelRules:
        return rules_of(self.rules_from, self.ship)

    @property
    def state(self) -> State:
        return (self.stores or Stores()).state_under(self.rules)


class Account(StrEnum):
    """What a payment is for."""

    FUEL = auto()
    FOOD = auto()
    MONTHLY = auto()
    JOB = auto()
    CARGO = auto()
    REFIT = auto()
    OTHER = auto()
    CORRECTION = auto()


class Payment(NamedTuple):
    account: Account
    text: str
    amount: Fraction  # income is positive
    profit: Fraction | None = None  # of a sale


class LogLine(NamedTuple):
    """With the time, the place and the ship as it left them."""

    hours: float
    position: Position
    ship: Design | None
    is_planned: bool
    text: str = ""
    notes: str = ""
    payments: tuple[Payment, ...] = ()
    entry: tuple[int, Entry] | None = None  # of the campaign's, with its index
    voyage: int | None = None  # among the vessel's
    line: int = 0  # how many lines of that voyage's log there are by then
    leg: int | None = None  # that it ends
    is_travel: bool = False


def fuel_payments(purchases: Iterable[Purchase], place: str) -> tuple[Payment, ...]:
    where = f" at {place}" if place else ""
    return tuple(
        Payment(Account.FUEL, f"Fuel{where}: {text}", Fraction(-dollars))
        for text, dollars in purchases
        if dollars
    )
