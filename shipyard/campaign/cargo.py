"""This module describes a vessel's jobs and trade goods."""

from dataclasses import dataclass
from fractions import Fraction

from shipyard.campaign import entries as kinds
from shipyard.campaign.entries import Job, JobEnding, Lot
from shipyard.campaign.vessel_state import LogLine
from shipyard.dates import SLACK
from shipyard.ships.design import Design
from shipyard.ships.room_for_loads import room_in
from shipyard.units import ONE, ZERO, counted


@dataclass(eq=False)
class Contract:
    """A Contract follows one job from when it is taken until it is delivered or ends otherwise."""

    entry: kinds.TakeJob
    taken: LogLine
    due: float | None  # the hour at which its last day ends
    loaded: LogLine | None = None
    ended: LogLine | None = None
    ending: JobEnding = JobEnding.DELIVERED
    has_left: bool = False  # so that a round trip is not paid as it sets out
    intact: Fraction = ONE  # the share of its cargo that has not been destroyed
    hours_out: float = 0  # for which its passengers have been under way

    @property
    def job(self) -> Job:
        return self.entry.job

    @property
    def tons(self) -> Fraction:
        return self.job.tons * self.intact

    @property
    def pays(self) -> Fraction:
        """A job pays its fee less the share of its cargo destroyed, unless the GM names a sum."""
        if self.entry.pays is not None:
            return self.entry.pays
        if self.intact == 1:
            return self.job.fee
        return Fraction(round(self.job.fee * self.intact))

    @property
    def food_cost(self) -> Fraction:
        return Fraction(round(self.job.food * self.job.passengers * self.hours_out / 24))

    @property
    def delivered(self) -> LogLine | None:
        return self.ended if self.ending == JobEnding.DELIVERED else None

    @property
    def is_done(self) -> bool:
        return self.ended is not None and not self.ended.is_planned

    @property
    def is_open(self) -> bool:
        return not (self.is_done or self.taken.is_planned)

    @property
    def is_aboard(self) -> bool:
        return self.loaded is not None and not self.loaded.is_planned and not self.is_done

    @property
    def is_late(self) -> bool:
        if self.delivered is None or self.due is None:
            return False
        return self.delivered.hours >= self.due - SLACK


@dataclass(eq=False)
class Holding:
    """A Holding tracks one purchase of trade goods: the tons left unsold and the profit so far."""

    lot: Lot
    bought: LogLine
    left: Fraction  # once all that is planned is done
    aboard: Fraction  # now
    profit: Fraction = ZERO


def overload_of(ship: Design, tons: Fraction, passengers: int) -> str:
    """Describe how a load exceeds a ship's holds or berths, or return "" if it fits."""
    holds, places = room_in(ship)
    over = []
    if tons > holds:
        over.append(f"{counted(tons, 'ton')} in holds that take {counted(holds, 'ton')}")
    if passengers > places:
        over.append(f"{counted(passengers, 'passenger')} with room for {places:,}")
    return " and ".join(over)


def price_of(tons: Fraction, price_a_ton: Fraction) -> int:
    """Return what so many tons of goods cost, to the nearest dollar."""
    return round(tons * price_a_ton)


def load_text(tons: Fraction, passengers: int) -> str:
    """Describe a load, such as "5 tons and 2 passengers"."""
    parts = []
    if tons:
        parts.append(counted(tons, "ton"))
    if passengers:
        parts.append(counted(passengers, "passenger"))
    return " and ".join(parts)
