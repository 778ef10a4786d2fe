"""Following a vessel's log to find what is aboard when, and what it earns."""

from collections.abc import Iterator, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import assert_never

from shipyard.campaign import entries as kinds
from shipyard.campaign.cargo import Contract, Holding, load_text, room_in
from shipyard.campaign.entries import JobEnding, Lot, Sale
from shipyard.campaign.odds import Deadline
from shipyard.campaign.positions import Position
from shipyard.campaign.vessel_state import Account, LogLine, Origin, Payment
from shipyard.dates import Date
from shipyard.model import folded
from shipyard.travel.events import sentences
from shipyard.units import ONE, ZERO, counted, duration, number


class Manifest:
    """A vessel's lines, with those that its cargo adds. It is made of the past, and then plans."""

    def __init__(self, name: str, start: Date, past: Sequence[LogLine]) -> None:
        self.name, self.start = name, start
        self.lines, self.warnings = list[LogLine](), list[str]()
        self.contracts, self.holdings = list[Contract](), list[Holding]()
        self._open: dict[Contract, None] = {}
        self._unsold: dict[str, dict[Holding, None]] = {}  # by the goods' folded name
        self._tons, self._people = ZERO, 0
        self._position: Position | None = None
        self._food_bills: list[LogLine] = []  # of the jobs that the line in hand has ended
        for line in past:
            self._follow(line)
        self._is_over = self._overload(past[-1]) if past else ""
        if self._is_over:
            self.warnings.insert(0, f"{self.name} has to {self._is_over}.")

    def with_plans(self, planned: Sequence[LogLine]) -> "Manifest":
        """Gives a copy that has followed these lines too."""
        later = copy(self)
        jobs = {each: copy(each) for each in self._open}
        lots = {each: copy(each) for goods in self._unsold.values() for each in goods}
        later.lines, later.warnings = list(self.lines), list(self.warnings)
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
        """Gives what is aboard now."""
        hired = sum((each.tons for each in self.contracts if each.is_aboard), ZERO)
        return sum((each.aboard for each in self.holdings if each.aboard), hired)

    @cached_property
    def passengers(self) -> int:
        return sum(each.job.passengers for each in self.contracts if each.is_aboard)

    @cached_property
    def open_jobs(self) -> list[Contract]:
        """Gives those that have been taken and have not ended, the one due first at the head."""
        jobs = (each for each in self.contracts if each.is_open)
        return sorted(jobs, key=lambda each: (each.due is None, each.due))

    @property
    def deadlines(self) -> dict[int, Deadline]:
        """Gives those of the jobs that the plans deliver, by their entries' indexes."""
        return {
            each.taken.entry_index: Deadline(each.delivered, each.due)
            for each in self.contracts
            if each.delivered and not each.is_done
        }

    def _follow(self, line: LogLine) -> None:
        entry, self._food_bills = line.entry, []
        if self._people and line.voyage is not None:
            for contract in self._open:
                contract.hours_out += line.took if contract.loaded else 0
        self.lines.append(self._booked(line))
        self.lines += self._losses(line)
        if line.position != self._position:
            self.lines += self._calling(line, list(self._open))
        elif type(entry) is kinds.TakeJob:
            self.lines += self._calling(line, self.contracts[-1:])
        self.lines += self._food_bills
        self._position = line.position

    def _plan(self, line: LogLine) -> None:
        load = self._tons, self._people
        self._follow(line)
        if line.entry or load != (self._tons, self._people):
            was_over, self._is_over = self._is_over, self._overload(line)
            if self._is_over and self._is_over != was_over:
                self.warnings.append(f"{self._when(line)}, {self.name} would {self._is_over}.")

    def _when(self, line: LogLine) -> str:
        return f"On {self.start.plus(line.hours).text}"

    def _overload(self, line: LogLine) -> str:
        tons, people = self._tons, self._people
        if line.state.ship is None or not (tons or people):
            return ""
        holds, places = room_in(line.state.ship)
        over = []
        if tons > holds:
            over.append(f"{counted(tons, 'ton')} in holds that take {counted(holds, 'ton')}")
        if people > places:
            over.append(f"{counted(people, 'passenger')} with room for {places:,}")
        return f"carry {' and '.join(over)}" if over else ""

    def _booked(self, line: LogLine) -> LogLine:
        """Carry out the line's entry if it concerns cargo, and add its words and payments."""
        entry = line.entry
        if entry is None or not isinstance(entry, kinds.CargoEntry):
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
        job = entry.job
        due = job.by.midnight.since(self.start) + 24 if job.by else None
        self.contracts.append(contract := Contract(entry, line, due))
        self._open[contract] = None
        load, by = load_text(job.tons, job.passengers), f" by {job.by.text}" if job.by else ""
        return sentences(f"Takes a job: {job.title}{f', {load},' if load else ''} to {job.to}{by}")

    def _close(self, contract: Contract, line: LogLine, ending: JobEnding) -> None:
        contract.ended, contract.ending = line, ending
        del self._open[contract]
        if contract.loaded:
            self._tons -= contract.tons
            self._people -= contract.job.passengers
        if contract.hours_out > 0 and (cost := contract.food_cost):
            text = f"Food for {counted(contract.job.passengers, 'passenger')}"
            bill = _after(line, f"{text}, over {duration(contract.hours_out)}")
            payment = Payment(Account.JOB, text, -cost)
            self._food_bills.append(bill._replace(payments=(payment,), is_news=False))

    def _ended(self, entry: kinds.EndJob, line: LogLine) -> LogLine:
        contract = next((each for each in self._open if each.job.id == entry.job_id), None)
        if contract is None:
            return line._replace(story="Ends a job that it does not have.", payments=())
        self._close(contract, line, entry.how)
        verbs = {JobEnding.ABANDONED: "Abandons", JobEnding.LOST: "Loses"}
        text = f"{verbs.get(entry.how, 'Delivers')} {contract.job.title}"
        payments = (Payment(Account.JOB, text, entry.money),) if entry.money else ()
        return line._replace(story=sentences(text), payments=payments)

    def _bought(self, lot: Lot, line: LogLine) -> Payment:
        self.holdings.append(Holding(lot, line, lot.tons, ZERO if line.is_planned else lot.tons))
        self._unsold.setdefault(folded(lot.name), {})[self.holdings[-1]] = None
        self._tons += lot.tons
        text = f"Buys {counted(lot.tons, 'ton')} of {lot.name}"
        return Payment(Account.CARGO, text, Fraction(-round(lot.tons * lot.price)))

    def _take_out(self, holding: Holding, tons: Fraction, gain: Fraction, line: LogLine) -> None:
        holding.left, self._tons = holding.left - tons, self._tons - tons
        if not holding.left:
            del self._unsold[folded(holding.lot.name)][holding]
        if not line.is_planned:
            holding.aboard, holding.profit = holding.aboard - tons, holding.profit + gain

    def _sold(self, sale: Sale, line: LogLine) -> Payment:
        lots, sold, profit = self._unsold.get(folded(sale.name), {}), ZERO, ZERO
        while lots and sold < sale.tons:
            at_that_price = (each for each in lots if sale.paid in (None, each.lot.price))
            holding = next(at_that_price, None) or next(iter(lots))
            tons = min(holding.left, sale.tons - sold)
            gain = tons * (sale.price - holding.lot.price)
            self._take_out(holding, tons, gain, line)
            sold, profit = sold + tons, profit + gain
        if sold < sale.tons:
            self.warnings.append(
                f"{self._when(line)}, {self.name} sells {counted(sale.tons, 'ton')} of "
                f"{sale.name} but has {counted(sold, 'ton')}. Only what it has is paid for."
            )
        text, takings = f"Sells {counted(sold, 'ton')} of {sale.name}", round(sold * sale.price)
        return Payment(Account.CARGO, text, Fraction(takings), Fraction(round(profit)))

    def _losses(self, line: LogLine) -> Iterator[LogLine]:
        """A vessel that is gone takes all with it, and a destroyed hold its share."""
        is_gone = line.state.is_gone
        share = ONE if is_gone else line.result.cargo_lost if line.result else ZERO
        if not share:
            return
        lost = []
        for holding in [each for lots in self._unsold.values() for each in lots]:
            tons = holding.left if share == 1 else round(holding.left * share, 2)
            lost.append(f"{counted(tons, 'ton')} of {holding.lot.name}")
            self._take_out(holding, tons, -tons * holding.lot.price, line)
        for contract in list(self._open):
            if is_gone or (share == 1 and contract.loaded and not contract.job.passengers):
                self._close(contract, line, JobEnding.LOST)
                yield _after(line, f"{contract.job.title} is never delivered, and is not paid for")
            elif contract.loaded and contract.tons:
                tons = round(contract.tons * share, 2)
                lost.append(f"{counted(tons, 'ton')} of {contract.job.title}")
                self._tons -= tons
                contract.intact -= tons / contract.job.tons
        if lost:
            cause = "Lost with it:" if is_gone else "Lost with the destroyed holds:"
            yield _after(line, f"{cause} {', '.join(lost)}")

    def _calling(self, line: LogLine, contracts: Sequence[Contract]) -> Iterator[LogLine]:
        """Jobs are loaded and delivered wherever the vessel is."""
        position = line.position
        for contract in (each for each in contracts if each in self._open):
            job = contract.job
            is_there = position.is_at(job.to, job.to_id)
            if contract.loaded and not is_there:
                contract.has_left = True
            elif contract.has_left:
                self._close(contract, line, JobEnding.DELIVERED)
                yield self._delivery(contract, line)
            elif not contract.loaded and (
                not job.origin or position.is_at(job.origin, job.origin_id)
            ):
                contract.loaded, contract.has_left = line, not is_there
                self._tons, self._people = self._tons + job.tons, self._people + job.passengers
                if contract.taken is not line:
                    yield _after(line, f"Loads {job.title} at {position.place}")

    def _delivery(self, contract: Contract, line: LogLine) -> LogLine:
        job = contract.job
        text, timing = f"Delivers {job.title} to {line.position.place or job.to}", ""
        if job.by:
            days = self.start.plus(line.hours).day - job.by.day
            timing = f", {counted(abs(days), 'day')} {'late' if days > 0 else 'early'}"
            timing = timing if days else ", on the day"
        short = f", {number(job.tons - contract.tons, 2)} tons short" if contract.intact < 1 else ""
        payment = Payment(Account.JOB, text + (", late" if contract.is_late else ""), contract.pays)
        return _after(line, text + timing + short)._replace(
            origin=Origin.DELIVERY,
            payments=(payment,),
            entry=contract.entry,
            entry_index=contract.taken.entry_index,
        )


def _after(line: LogLine, story: str) -> LogLine:
    return LogLine(
        line.state,
        Origin.CONSEQUENCE,
        sentences(story),
        stage=line.stage,
        line=line.line,
        voyage=line.voyage,
        leg=line.leg,
        is_news=True,
    )
