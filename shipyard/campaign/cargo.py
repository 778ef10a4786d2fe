"""A vessel's jobs and lots: what is aboard when, and what it earns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from shipyard.campaign.campaign import Job, Lot, Sale
from shipyard.campaign.odds import Deadline
from shipyard.campaign.vessel_state import Account, LogLine, Payment
from shipyard.dates import SLACK, Date
from shipyard.model import folded
from shipyard.ships.design import Design
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.events import sentences
from shipyard.units import ZERO, counted


@dataclass(eq=False)
class Contract:
    """A job, and how it goes."""

    entry: int
    job: Job
    taken: LogLine
    due: float | None  # the hour at which its last day ends
    loaded: LogLine | None = None
    delivered: LogLine | None = None
    has_left: bool = False  # so that a round trip is not paid as it sets out

    @property
    def is_done(self) -> bool:
        return self.delivered is not None and not self.delivered.is_planned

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
    """A lot, and what has been sold of it."""

    entry: int
    lot: Lot
    bought: LogLine
    left: Fraction  # once all that is planned is done
    aboard: Fraction  # now
    profit: Fraction = ZERO


def room_in(ship: Design) -> tuple[Fraction, int]:
    """The tons that its holds take, and the berths and seats that its crew leaves free."""
    stats = as_it_stands(ship)
    berths = max(ZERO, stats.occupancy.berths.value - stats.roster.crew)
    return stats.cargo_tons, int(berths + stats.occupancy.passengers.value)


def load_text(tons: Fraction, passengers: int) -> str:
    parts = [counted(tons, "ton") if tons else "", counted(passengers, "passenger")]
    return " and ".join(filter(None, parts if passengers else parts[:1]))


@dataclass
class Manifest:
    """A vessel's lines, with those that its cargo adds."""

    name: str
    start: Date
    lines: list[LogLine] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)
    holdings: list[Holding] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _open: list[Contract] = field(default_factory=list)

    @property
    def tons(self) -> Fraction:
        """Aboard now."""
        hired = sum((each.job.tons for each in self.contracts if each.is_aboard), ZERO)
        return sum((each.aboard for each in self.holdings), hired)

    @property
    def passengers(self) -> int:
        return sum(each.job.passengers for each in self.contracts if each.is_aboard)

    @property
    def deadlines(self) -> dict[int, Deadline]:
        """Of the jobs that the plans deliver, by their entries."""
        return {
            each.entry: Deadline(each.delivered, each.due)
            for each in self.contracts
            if each.delivered and not each.is_done
        }

    def follow(self, lines: Sequence[LogLine]) -> None:
        was_over = over_now = ""
        for each in lines:
            told = [self._traded(each) if each.entry else each]
            told += self._calling(each) if self._open else ()
            self.lines += told
            if each.entry or len(told) > 1:
                is_over = self._overload(each)
                if is_over and is_over != was_over and each.is_planned:
                    self.warnings.append(f"{self._when(each)}, {self.name} would {is_over}.")
                was_over, over_now = is_over, over_now if each.is_planned else is_over
        if over_now:
            self.warnings.insert(0, f"{self.name} has to {over_now}.")

    def _when(self, happening: LogLine) -> str:
        return f"On {self.start.plus(happening.hours).text}"

    def _overload(self, happening: LogLine) -> str:
        jobs = [each.job for each in self._open if each.loaded]
        tons = sum((h.left for h in self.holdings), sum((job.tons for job in jobs), ZERO))
        people = sum(job.passengers for job in jobs)
        if happening.ship is None or not (tons or people):
            return ""
        holds, places = room_in(happening.ship)
        over = []
        if tons > holds:
            over.append(f"{counted(tons, 'ton')} in holds that take {counted(holds, 'ton')}")
        if people > places:
            over.append(f"{counted(people, 'passenger')} with room for {places:,}")
        return f"carry {' and '.join(over)}" if over else ""

    def _traded(self, happening: LogLine) -> LogLine:
        assert happening.entry
        number, entry = happening.entry
        said, payments = list[str](), list[Payment]()
        if job := entry.job:
            due = job.by.midnight.since(self.start) + 24 if job.by else None
            self.contracts.append(Contract(number, job, happening, due))
            self._open.append(self.contracts[-1])
            load, by = load_text(job.tons, job.passengers), f" by {job.by.text}" if job.by else ""
            said.append(f"Takes a job: {job.title}{f', {load},' if load else ''} to {job.to}{by}")
        if lot := entry.buy:
            aboard = ZERO if happening.is_planned else lot.tons
            self.holdings.append(Holding(number, lot, happening, lot.tons, aboard))
            said.append(f"Buys {counted(lot.tons, 'ton')} of {lot.name}")
            payments.append(
                Payment(Account.CARGO, said[-1], -Fraction(round(lot.tons * lot.price)))
            )
        if entry.monthly is not None:
            said.append("Its monthly costs change")
        if entry.sell:
            payments.append(self._sold(entry.sell, happening))
            said.append(payments[-1].text)
        text, payments = sentences(*said, happening.text), [*payments, *happening.payments]
        return happening._replace(text=text, payments=tuple(payments))

    def _sold(self, sale: Sale, happening: LogLine) -> Payment:
        named = [each for each in self.holdings if folded(each.lot.name) == folded(sale.name)]
        sold = profit = ZERO
        for holding in sorted(named, key=lambda each: each.lot.price != sale.paid):
            tons = min(holding.left, sale.tons - sold)
            gain = tons * (sale.price - holding.lot.price)
            holding.left, sold, profit = holding.left - tons, sold + tons, profit + gain
            if not happening.is_planned:
                holding.aboard, holding.profit = holding.aboard - tons, holding.profit + gain
        if sold < sale.tons:
            self.warnings.append(
                f"{self._when(happening)}, {self.name} sells {counted(sale.tons, 'ton')} of "
                f"{sale.name} but has {counted(sold, 'ton')}. Only what it has is paid for."
            )
        text = f"Sells {counted(sold, 'ton')} of {sale.name}"
        return Payment(
            Account.CARGO, text, Fraction(round(sold * sale.price)), Fraction(round(profit))
        )

    def _calling(self, happening: LogLine) -> Iterator[LogLine]:
        """Jobs are loaded and delivered wherever the vessel is."""
        position, blank = happening.position, happening._replace(notes="", entry=None, payments=())
        for contract in list(self._open):
            job = contract.job
            if contract.loaded is None and (not job.origin or position.is_at(job.origin)):
                contract.loaded, contract.has_left = happening, not position.is_at(job.to)
                if contract.taken is not happening:
                    yield blank._replace(text=sentences(f"Loads {job.title} at {position.place}"))
            elif contract.loaded and not position.is_at(job.to):
                contract.has_left = True
            elif contract.has_left:
                contract.delivered = happening
                self._open.remove(contract)
                late = ", late" if contract.is_late else ""
                text = f"Delivers {job.title} to {position.place}{late}"
                yield blank._replace(
                    text=sentences(text), payments=(Payment(Account.JOB, text, job.fee),)
                )
