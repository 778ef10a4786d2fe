"""This module follows a vessel's log to find what cargo is aboard when, and what it earns."""

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import assert_never

from shipyard.base_model import folded
from shipyard.campaign import entries as kinds
from shipyard.campaign.base_entry import CargoEntry
from shipyard.campaign.cargo import Contract, Holding, load_text, overload_of, price_of
from shipyard.campaign.entries import JobEnding, Lot, Sale
from shipyard.campaign.odds_across_voyages import Deadline
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_state import LineSource, LogLine, Payment, PaymentCategory
from shipyard.dates import Date
from shipyard.travel.gm_logged_events import sentences
from shipyard.units import ONE, ZERO, counted, duration, number

ENDING_VERBS = {
    JobEnding.DELIVERED: "Delivers",
    JobEnding.ABANDONED: "Abandons",
    JobEnding.LOST: "Loses",
}


class Manifest:
    """A Manifest tracks a vessel's haulage jobs and trade goods through its log.

    It adds the log lines and payments that they cause, such as deliveries and losses. It is made
    from the past, and `with_plans` then extends it.
    """

    def __init__(self, name: str, start: Date, past: Sequence[LogLine]) -> None:
        self.name = name
        self.start = start
        self.lines: list[LogLine] = []
        self.warnings: list[str] = []
        self.short_sales: list[tuple[Sale, Fraction]] = []  # each with the tons that there were
        self.contracts: list[Contract] = []
        self.holdings: list[Holding] = []
        self._open: dict[Contract, None] = {}  # used as an ordered set
        self._unsold: dict[str, dict[Holding, None]] = {}  # by the goods' folded name
        self._tons = ZERO
        self._people = 0
        self._position: Position | None = None
        self._food_bills: list[LogLine] = []  # of the jobs that the line in hand has ended
        for line in past:
            self._follow(line)
        self._last_overload = self._overload(past[-1]) if past else ""
        if self._last_overload:
            self.warnings.insert(0, f"{self.name} has to {self._last_overload}.")

    def with_plans(self, planned: Sequence[LogLine]) -> "Manifest":
        """Return a copy of this cargo record, carried forward through these planned log lines."""
        later = copy(self)
        jobs = {each: copy(each) for each in self._open}
        lots = {each: copy(each) for goods in self._unsold.values() for each in goods}
        later.lines = list(self.lines)
        later.warnings = list(self.warnings)
        later.short_sales = list(self.short_sales)
        later.contracts = [jobs.get(each, each) for each in self.contracts]
        later.holdings = [lots.get(each, each) for each in self.holdings]
        later._open = dict.fromkeys(jobs.values())
        later._unsold = {
            name: {lots[each]: None for each in goods} for name, goods in self._unsold.items()
        }
        for line in planned:
            later._plan(line)
        return later

    @cached_property
    def tons(self) -> Fraction:
        """The vessel has this many tons of cargo aboard now."""
        hired = sum((each.tons for each in self.contracts if each.is_aboard), ZERO)
        return sum((each.aboard for each in self.holdings if each.aboard), hired)

    @cached_property
    def passengers(self) -> int:
        return sum(each.job.passengers for each in self.contracts if each.is_aboard)

    @cached_property
    def open_jobs(self) -> list[Contract]:
        """These jobs have been taken and have not ended. The one that is due first comes first."""
        jobs = (each for each in self.contracts if each.is_open)
        return sorted(jobs, key=lambda each: (each.due is None, each.due))

    @property
    def deadlines(self) -> dict[int, Deadline]:
        """These are the deadlines of the jobs that planned voyages will deliver.

        Each is keyed by the index of the entry that took the job.
        """
        return {
            each.taken.entry_index: Deadline(each.delivered, each.due)
            for each in self.contracts
            if each.delivered and not each.is_done
        }

    def _follow(self, line: LogLine) -> None:
        """Add a log line to the cargo record, then any deliveries, losses and bills it causes."""
        self._food_bills = []
        if self._people and line.voyage is not None:
            for contract in self._open:
                if contract.loaded:
                    contract.hours_out += line.took
        self.lines.append(self._booked(line))
        self.lines += self._losses(line)
        if line.position != self._position:
            self.lines += self._calling(line, list(self._open))
        elif type(line.entry) is kinds.TakeJob:
            self.lines += self._calling(line, self.contracts[-1:])
        self.lines += self._food_bills
        self._position = line.position

    def _plan(self, line: LogLine) -> None:
        """Update a vessel's cargo record for a planned event, warning if it would be overloaded."""
        load = self._tons, self._people
        self._follow(line)
        if line.entry or load != (self._tons, self._people):
            overload = self._overload(line)
            if overload and overload != self._last_overload:
                self.warnings.append(f"{self._when(line)}, {self.name} would {overload}.")
            self._last_overload = overload

    def _when(self, line: LogLine) -> str:
        return f"On {self.start.plus(line.hours).text}"

    def _overload(self, line: LogLine) -> str:
        """Describe how the load exceeds the holds or berths, or return "" if it fits."""
        tons = self._tons
        people = self._people
        if line.state.ship is None or not (tons or people):
            return ""
        over = overload_of(line.state.ship, tons, people)
        return f"carry {over}" if over else ""

    def _booked(self, line: LogLine) -> LogLine:
        """Apply any trade or job on a log line, and return the line with its text and payment."""
        entry = line.entry
        if entry is None or not isinstance(entry, CargoEntry):
            return line
        match entry:
            case kinds.Buy():
                payment = self._bought(entry.buy, line)
            case kinds.Sell():
                payment = self._sold(entry.sell, line)
            case kinds.TakeJob():
                return line._replace(story=self._taken(entry, line))
            case kinds.EndJob():
                return self._ended(entry, line)
            case _:
                assert_never(entry)
        return line._replace(story=f"{payment.text}.", payments=(payment, *line.payments))

    def _taken(self, entry: kinds.TakeJob, line: LogLine) -> str:
        """Start tracking a haulage job that a vessel accepts, and return a sentence for its log."""
        job = entry.job
        due = job.by.midnight.since(self.start) + 24 if job.by else None
        contract = Contract(entry, line, due)
        self.contracts.append(contract)
        self._open[contract] = None
        story = f"Takes a job: {job.title}"
        if load := load_text(job.tons, job.passengers):
            story += f", {load},"
        story += f" to {job.to}"
        if job.by:
            story += f" by {job.by.text}"
        return sentences(story)

    def _close(self, contract: Contract, line: LogLine, ending: JobEnding) -> None:
        """End a job, unload it, and bill the food that its passengers ate."""
        contract.ended = line
        contract.ending = ending
        del self._open[contract]
        if contract.loaded:
            self._tons -= contract.tons
            self._people -= contract.job.passengers
        if contract.hours_out > 0 and contract.food_cost:
            text = f"Food for {counted(contract.job.passengers, 'passenger')}"
            bill = _consequence_of(line, f"{text}, over {duration(contract.hours_out)}")
            payment = Payment(PaymentCategory.JOB, text, -contract.food_cost)
            self._food_bills.append(bill._replace(payments=(payment,), is_news=False))

    def _open_job(self, job_id: int) -> Contract | None:
        for contract in self._open:
            if contract.job.id == job_id:
                return contract
        return None

    def _ended(self, entry: kinds.EndJob, line: LogLine) -> LogLine:
        contract = self._open_job(entry.job_id)
        if contract is None:
            return line._replace(story="Ends a job that it does not have.", payments=())
        self._close(contract, line, entry.how)
        text = f"{ENDING_VERBS[entry.how]} {contract.job.title}"
        payments = (Payment(PaymentCategory.JOB, text, entry.money),) if entry.money else ()
        return line._replace(story=sentences(text), payments=payments)

    def _bought(self, lot: Lot, line: LogLine) -> Payment:
        holding = Holding(lot, line, left=lot.tons, aboard=ZERO if line.is_planned else lot.tons)
        self.holdings.append(holding)
        self._unsold.setdefault(folded(lot.name), {})[holding] = None
        self._tons += lot.tons
        verb = "Buys" if lot.price else "Carries"
        text = f"{verb} {counted(lot.tons, 'ton')} of {lot.name}"
        return Payment(PaymentCategory.CARGO, text, Fraction(-price_of(lot.tons, lot.price)))

    def _take_out(self, holding: Holding, tons: Fraction, gain: Fraction, line: LogLine) -> None:
        holding.left -= tons
        self._tons -= tons
        if not holding.left:
            del self._unsold[folded(holding.lot.name)][holding]
        if not line.is_planned:
            holding.aboard -= tons
            holding.profit += gain

    def _sold(self, sale: Sale, line: LogLine) -> Payment:
        """Deduct the goods sold from the vessel's stock, and return the payment for the sale."""
        lots = self._unsold.get(folded(sale.name), {})
        sold = ZERO
        profit = ZERO
        while lots and sold < sale.tons:
            holding = _first_to_sell(lots, sale)
            tons = min(holding.left, sale.tons - sold)
            gain = tons * (sale.price - holding.lot.price)
            self._take_out(holding, tons, gain, line)
            sold += tons
            profit += gain
        if sold < sale.tons:
            self.short_sales.append((sale, sold))
            self.warnings.append(
                f"{self._when(line)}, {self.name} sells {counted(sale.tons, 'ton')} of "
                f"{sale.name} but has {counted(sold, 'ton')}. Only what it has is paid for."
            )
        text = f"Sells {counted(sold, 'ton')} of {sale.name}"
        takings = price_of(sold, sale.price)
        return Payment(PaymentCategory.CARGO, text, Fraction(takings), Fraction(round(profit)))

    def _losses(self, line: LogLine) -> Iterator[LogLine]:
        """Remove the cargo lost with the vessel or a destroyed hold, and yield log lines for it."""
        is_gone = line.state.is_gone
        if is_gone:
            share = ONE
        elif line.result and line.result.cargo_lost:
            share = line.result.cargo_lost
        else:
            return
        lost = []
        for holding in [each for lots in self._unsold.values() for each in lots]:
            tons = holding.left if share == 1 else round(holding.left * share, 2)
            lost.append(f"{counted(tons, 'ton')} of {holding.lot.name}")
            self._take_out(holding, tons, -tons * holding.lot.price, line)
        for contract in list(self._open):
            if is_gone or (share == 1 and contract.loaded and not contract.job.passengers):
                self._close(contract, line, JobEnding.LOST)
                yield _consequence_of(
                    line, f"{contract.job.title} is never delivered, and is not paid for"
                )
            elif contract.loaded and contract.tons:
                tons = round(contract.tons * share, 2)
                lost.append(f"{counted(tons, 'ton')} of {contract.job.title}")
                self._tons -= tons
                contract.intact -= tons / contract.job.tons
        if lost:
            cause = "Lost with it:" if is_gone else "Lost with the destroyed holds:"
            yield _consequence_of(line, f"{cause} {', '.join(lost)}")

    def _calling(self, line: LogLine, contracts: Sequence[Contract]) -> Iterator[LogLine]:
        """Load and deliver the jobs that start or end at the vessel's place, yielding log lines."""
        position = line.position
        for contract in contracts:
            if contract not in self._open:
                continue
            job = contract.job
            is_at_goal = position.is_at(job.to, job.to_id)
            if contract.loaded:
                if not is_at_goal:
                    contract.has_left = True
                elif contract.has_left:
                    self._close(contract, line, JobEnding.DELIVERED)
                    yield self._delivery(contract, line)
            elif not job.origin or position.is_at(job.origin, job.origin_id):
                contract.loaded = line
                contract.has_left = not is_at_goal
                self._tons += job.tons
                self._people += job.passengers
                if contract.taken is not line:
                    yield _consequence_of(line, f"Loads {job.title} at {position.place}")

    def _delivery(self, contract: Contract, line: LogLine) -> LogLine:
        job = contract.job
        text = f"Delivers {job.title} to {line.position.place or job.to}"
        story = text
        if job.by:
            story += f", {_timing(self.start.plus(line.hours).day - job.by.day)}"
        if contract.intact < 1:
            story += f", {number(job.tons - contract.tons, 2)} tons short"
        if contract.is_late:
            text += ", late"
        return _consequence_of(line, story)._replace(
            origin=LineSource.DELIVERY,
            payments=(Payment(PaymentCategory.JOB, text, contract.pays),),
            entry=contract.entry,
            entry_index=contract.taken.entry_index,
        )


def _first_to_sell(lots: Collection[Holding], sale: Sale) -> Holding:
    """Choose which batch of goods to sell first: the oldest bought at the price the sale names.

    If none was bought at that price, it is the oldest of all.
    """
    for holding in lots:
        if sale.paid in (None, holding.lot.price):
            return holding
    return next(iter(lots))


def _timing(days_late: int) -> str:
    if days_late > 0:
        return f"{counted(days_late, 'day')} late"
    if days_late < 0:
        return f"{counted(-days_late, 'day')} early"
    return "on the day"


def _consequence_of(line: LogLine, story: str) -> LogLine:
    """Make a log line for a side effect of a logged event, such as cargo lost to damage.

    It has the same time and place as the event's own line.
    """
    return LogLine(
        line.state,
        LineSource.CONSEQUENCE,
        sentences(story),
        stage=line.stage,
        line=line.line,
        voyage=line.voyage,
        leg=line.leg,
        is_news=True,
    )
