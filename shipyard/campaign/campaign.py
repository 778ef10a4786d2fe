"""A campaign as the GM describes it. All else is derived from this and from its voyages."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from shipyard.dates import Calendar, Date
from shipyard.model import Model, Name, Table, Text, folded, unknown
from shipyard.ships.design import Damage, Design
from shipyard.stored import FileType, Link, Stored, link_to
from shipyard.travel.events import Event
from shipyard.travel.navigation.rule import Navigator
from shipyard.units import ZERO, Amount, Count, Money, Positive, SignedMoney, between

MOST_VESSELS, MOST_VOYAGES, MOST_ENTRIES = 500, 5000, 50_000
UNNAMED = "New campaign"
NO_SHIP, NO_MAP = Link(FileType.SHIP), Link(FileType.MAP)

Label = Annotated[str, Field(min_length=1, max_length=1000)]
Costs = Table[Label, Money]


class CrewMember(Navigator):
    name: Name = ""
    role: Name = ""
    navigator: bool = False


class Vessel(Model):
    """One hull of a design, as it joined the campaign."""

    name: Label
    design: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    place: Name = ""
    aboard: Name = ""  # the vessel in whose hangar it is stowed
    joined: Date | None = None
    notes: Text = ""
    voyages: Annotated[
        tuple[Annotated[Link, link_to(FileType.VOYAGE)], ...], Field(max_length=MOST_VOYAGES)
    ] = ()
    monthly: Costs = Field(default_factory=Table)
    crew: Annotated[tuple[CrewMember, ...], Field(max_length=200)] = ()
    damage: Damage | None = None  # left out, its design's
    design_copy: Design | None = None

    @property
    def navigator(self) -> CrewMember | None:
        return next((member for member in self.crew if member.navigator), None)


class Job(Model):
    name: Name = ""
    origin: Name = Field(default="", alias="from")  # left out, wherever it is taken on
    to: Label
    tons: Amount = ZERO
    passengers: Count = 0
    fee: Money = ZERO
    by: Date | None = None

    @property
    def title(self) -> str:
        return self.name or ("Passengers" if self.passengers and not self.tons else "Cargo")


class Lot(Model):
    name: Label
    tons: Positive
    price: Money = ZERO  # a ton


class Sale(Lot):
    paid: Money | None = None  # a ton, to tell apart lots of one name; else the oldest goes first


class Entry(Event):
    """A line of the log. With a vessel it has a place among that one's voyages, which dates it."""

    vessel: Name = ""
    after: Count | None = None  # how many of the vessel's voyages come before it
    line: Count = 0  # how many lines of the next voyage's log do too
    date: Date | None = None  # the vessel waits for it
    sets_date: bool = False  # even to an earlier one
    balance: SignedMoney | None = None
    job: Job | None = None
    buy: Lot | None = None
    sell: Sale | None = None
    aboard: Name = ""
    monthly: Costs | None = None
    retires: bool = False
    refit: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    refit_copy: Design | None = None

    @property
    def refits(self) -> bool:
        return self.refit != NO_SHIP or self.refit_copy is not None

    @property
    def moves_on(self) -> bool:
        """Whether it changes the vessel itself, and so belongs in port or in a voyage's log."""
        fuel_or_hull = self.changes_fuel or self.changes_damage or self.cures or self.refits
        where_or_when = self.place or self.aboard or self.hours or self.sets_date or self.retires
        return bool(fuel_or_hull or where_or_when)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        of_vessel = self.job or self.buy or self.sell or self.monthly is not None or self.moves_on
        if of_vessel and not self.vessel:
            raise ValueError("vessel: name the vessel that this happens to")
        if self.line and (self.moves_on or self.after is None):
            raise ValueError("line: this needs `after`, and suits only money, cargo and notes")
        if self.sets_date and not self.date:
            raise ValueError("date: sets_date needs one")
        return self


class Campaign(Stored):
    file_type: ClassVar = FileType.CAMPAIGN

    name: Name = UNNAMED
    start: Date = Date(Calendar.DAYS, 0)
    today: Date | None = None  # play moves it on by itself
    balance: SignedMoney = ZERO  # at the start
    currency: Annotated[str, Field(max_length=12)] = "$"
    period: Annotated[Fraction, between(1, 10**6)] = Fraction(30)  # days between monthly costs
    map: Annotated[Link, link_to(FileType.MAP)] = NO_MAP
    notes: Text = ""
    vessel: Annotated[tuple[Vessel, ...], Field(max_length=MOST_VESSELS)] = ()
    entry: Annotated[tuple[Entry, ...], Field(max_length=MOST_ENTRIES)] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(len(vessel.voyages) for vessel in self.vessel) > MOST_VOYAGES:
            raise ValueError(f"voyages: too many; the limit is {MOST_VOYAGES:,}")
        self._check_names()
        for where, date in self._dates():
            if date and date.calendar != self.start.calendar:
                raise ValueError(f"{where}: write it in the calendar of the start, {self.start}")
            if date and date.hours < self.start.hours:
                raise ValueError(f"{where}: {date} is before the start, {self.start}")
        return self

    def _check_names(self) -> None:
        carriers: dict[str, set[str]] = {}
        for number, vessel in enumerate(self.vessel, 1):
            if folded(vessel.name) in carriers:
                raise ValueError(f"vessel {number}: there is already one named '{vessel.name}'")
            carriers[folded(vessel.name)] = set()
        named = [(f"vessel {n}", v.name, v.aboard) for n, v in enumerate(self.vessel, 1)]
        named += [(f"entry {n}", e.vessel, e.aboard) for n, e in enumerate(self.entry, 1)]
        for where, name, carrier in named:
            for each in (name, carrier):
                if each and folded(each) not in carriers:
                    raise ValueError(f"{where}: {unknown('vessel', each, carriers)}")
            if carrier:
                carriers[folded(name)].add(folded(carrier))
        try:
            TopologicalSorter(carriers).prepare()
        except CycleError as error:
            name = self.vessel[self.index_of(error.args[1][0])].name
            raise ValueError(
                f"aboard: {name} would be carried by itself or its own craft"
            ) from None

    def _dates(self) -> Iterator[tuple[str, Date | None]]:
        yield "today", self.today
        yield from ((f"vessel {n} joined", v.joined) for n, v in enumerate(self.vessel, 1))
        for number, entry in enumerate(self.entry, 1):
            yield f"entry {number} date", entry.date
            yield f"entry {number} job by", entry.job.by if entry.job else None

    def index_of(self, name: str) -> int:
        return [folded(vessel.name) for vessel in self.vessel].index(folded(name))

    @property
    def links(self) -> tuple[Link, ...]:
        found = [self.map]
        for vessel in self.vessel:
            found += [replace(vessel.design, copy=vessel.design_copy), *vessel.voyages]
        return (*found, *(replace(e.refit, copy=e.refit_copy) for e in self.entry if e.refits))

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        links = iter([change(link) for link in self.links])

        def with_copy() -> tuple[Link, Design | None]:
            link = next(links)
            return replace(link, copy=None), link.copy.as_a(Design) if link.copy else None

        chart, vessels, entries = next(links), [], []
        for vessel in self.vessel:
            design, copy = with_copy()
            voyages = [next(links) for _ in vessel.voyages]
            vessels.append(vessel.edit(design=design, design_copy=copy, voyages=voyages))
        for entry in self.entry:
            if entry.refits:
                design, copy = with_copy()
                entry = entry.edit(refit=design, refit_copy=copy)
            entries.append(entry)
        return self.edit(map=chart, vessel=vessels, entry=entries)
