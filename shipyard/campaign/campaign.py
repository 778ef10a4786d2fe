"""A campaign as its one file holds it: the vessels, their voyages, the entries and the fights."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import StrEnum, auto
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar, Self, cast

from pydantic import Field, PlainValidator, model_validator

from shipyard.campaign.entries import (
    NO_SHIP,
    Costs,
    Entry,
    Label,
    Period,
    Refit,
    Stow,
)
from shipyard.campaign.reading_entries import KINDS, entries_in
from shipyard.combat.fight import Fight
from shipyard.dates import Calendar, Date
from shipyard.errors import RefusedError
from shipyard.model import (
    REFUSALS,
    Model,
    Name,
    Spelled,
    Table,
    Text,
    explain,
    folded,
    slug,
    unknown,
)
from shipyard.ships.design import Damage, Design, DesignCopy
from shipyard.stored import FileType, Link, Stored, link_to
from shipyard.travel.navigation.rule import Navigator
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO, Count, SignedMoney

_TYPES = frozenset(KINDS.values())
MOST_VESSELS, MOST_VOYAGES, MOST_ENTRIES, MOST_FIGHTS = 500, 5000, 50_000, 5000
UNNAMED = "New campaign"
NO_MAP, NO_FILE = Link(FileType.MAP), Link(FileType.VOYAGE)
VoyageLink = Annotated[Link, link_to(FileType.VOYAGE)]


class Side(StrEnum):
    """Whose a vessel is."""

    PARTY = auto()
    GM = auto()


class CrewMember(Navigator):
    """One of a vessel's people."""

    id: Name = ""
    name: Name = ""
    role: Name = ""
    navigator: bool = False


class Vessel(Model):
    """One hull of a design, as it joined the campaign."""

    name: Label
    id: Name = ""  # its first name, by which entries, voyages and fights go on knowing it
    side: Annotated[Side, Spelled] = Side.PARTY
    shown_as: Name = ""  # what the players see one of the GM's as; left out, they do not see it
    design: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    place: Name = ""
    place_id: Name = ""
    aboard: Name = ""  # the vessel in whose hangar it is stowed
    joined: Date | None = None
    notes: Text = ""
    voyages: Annotated[tuple[VoyageLink, ...], Field(max_length=MOST_VOYAGES)] = ()  # to take in
    monthly: Costs = Field(default_factory=Table)
    crew: Annotated[tuple[CrewMember, ...], Field(max_length=200)] = ()
    damage: Damage | None = None  # left out, its design's
    design_copy: DesignCopy | None = None

    @property
    def identity(self) -> str:
        return self.id or self.name

    @property
    def is_partys(self) -> bool:
        return self.side == Side.PARTY

    @property
    def navigator(self) -> CrewMember | None:
        return next((member for member in self.crew if member.navigator), None)


class CampaignVoyage(Model):
    """A voyage of one vessel. A file gives these keys and the voyage's own in one table."""

    id: Count = 0
    vessel: Label
    left: Date | None = None  # when it set out
    meanwhile: bool = False  # it leaves on the vessel's own date, though that is before today
    file: VoyageLink = NO_FILE  # which could not be opened, and keeps its place until it can
    map_gave: Name = ""  # a digest of the route that its map gave, if the GM has changed that
    voyage: Voyage = Field(default_factory=lambda: Voyage())

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping) or "voyage" in data:
            return data
        own = {key: value for key, value in data.items() if slug(key) in cls.model_fields}
        return {**own, "voyage": {key: value for key, value in data.items() if key not in own}}

    def shorthand(self, table: dict[str, object]) -> object:
        voyage = table.pop("voyage", {})
        assert isinstance(voyage, dict)
        return table | {key: value for key, value in voyage.items() if key != "format"}

    @property
    def is_missing(self) -> bool:
        return self.file != NO_FILE


def _entries(tables: object) -> tuple[Entry, ...]:
    if not isinstance(tables, list | tuple):
        raise RefusedError("should be a list")
    found: list[Entry] = []
    for number, table in enumerate(tables, 1):
        try:
            found += [cast(Entry, table)] if type(table) in _TYPES else entries_in(table)
        except REFUSALS as error:
            raise RefusedError(f"{number}: {explain(error)}") from None
    if len(found) > MOST_ENTRIES:
        raise RefusedError(f"too long; the limit is {MOST_ENTRIES:,}")
    return tuple(found)


class Campaign(Stored):
    """All that the GM has entered and played, with what each line came to."""

    file_type: ClassVar = FileType.CAMPAIGN

    name: Name = UNNAMED
    start: Date = Date(Calendar.DAYS, 0)
    today: Date | None = None  # play and waiting move it on from here
    balance: SignedMoney = ZERO  # at the start
    currency: Annotated[str, Field(max_length=12)] = "$"
    period: Period = Fraction(30)  # at the start
    map: Annotated[Link, link_to(FileType.MAP)] = NO_MAP
    notes: Text = ""
    vessel: Annotated[tuple[Vessel, ...], Field(max_length=MOST_VESSELS)] = ()
    entry: Annotated[tuple[Entry, ...], PlainValidator(_entries)] = ()
    voyage: Annotated[tuple[CampaignVoyage, ...], Field(max_length=MOST_VOYAGES)] = ()
    fight: Annotated[tuple[Fight, ...], Field(max_length=MOST_FIGHTS)] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(len(vessel.voyages) for vessel in self.vessel) + len(self.voyage) > MOST_VOYAGES:
            raise RefusedError(f"voyages: too many; the limit is {MOST_VOYAGES:,}")
        self._check_names()
        for key, number, date in self._dates():
            if date.calendar == self.start.calendar and date.hours >= self.start.hours:
                continue
            where = f"{key} {number}" if number else key
            if date.calendar != self.start.calendar:
                raise RefusedError(f"{where}: write it in the calendar of the start, {self.start}")
            raise RefusedError(f"{where}: {date} is before the start, {self.start}")
        return self

    def _check_names(self) -> None:
        for what, names in (
            ("named", [vessel.name for vessel in self.vessel]),
            ("with the id", [vessel.identity for vessel in self.vessel]),
        ):
            seen = set[str]()
            for number, name in enumerate(names, 1):
                if folded(name) in seen:
                    raise RefusedError(f"vessel {number}: there is already one {what} '{name}'")
                seen.add(folded(name))
        indexes, carriers = self.indexes(), TopologicalSorter[int]()
        known = {"", *(vessel.identity for vessel in self.vessel)}
        for key, number, name, carrier in self._references():
            if name in known and not carrier:
                continue
            for each in (name, carrier):
                if each and folded(each) not in indexes:
                    raise RefusedError(f"{key} {number}: {unknown('vessel', each, indexes)}")
            if carrier:
                carriers.add(indexes[folded(name)], indexes[folded(carrier)])
        try:
            carriers.prepare()
        except CycleError as error:
            name = self.vessel[error.args[1][0]].name
            raise RefusedError(
                f"aboard: {name} would be carried by itself or its own craft"
            ) from None

    def _references(self) -> Iterator[tuple[str, int, str, str]]:
        """Gives each mention of a vessel, with that of any carrier that it is stowed in."""
        for number, vessel in enumerate(self.vessel, 1):
            yield "vessel", number, vessel.identity, vessel.aboard
        for number, entry in enumerate(self.entry, 1):
            yield "entry", number, entry.vessel, entry.aboard if type(entry) is Stow else ""
        for number, voyage in enumerate(self.voyage, 1):
            yield "voyage", number, voyage.vessel, ""

    def _dates(self) -> Iterator[tuple[str, int, Date]]:
        dates = [("today", 0, self.today)]
        dates += [("vessel", n, each.joined) for n, each in enumerate(self.vessel, 1)]
        dates += [("voyage", n, each.left) for n, each in enumerate(self.voyage, 1)]
        for number, entry in enumerate(self.entry, 1):
            dates += [("entry", number, entry.on), ("entry", number, entry.date)]
            for own in entry.own_dates():
                dates.append(("entry", number, own))
        return ((key, number, date) for key, number, date in dates if date)

    def indexes(self) -> dict[str, int]:
        """Gives each vessel's place in the list, by its folded identity and its folded name."""
        by_name = {folded(vessel.name): n for n, vessel in enumerate(self.vessel)}
        return by_name | {folded(vessel.identity): n for n, vessel in enumerate(self.vessel)}

    @property
    def links(self) -> tuple[Link, ...]:
        found = [self.map]
        for vessel in self.vessel:
            found += [replace(vessel.design, copy=vessel.design_copy), *vessel.voyages]
        found += [replace(e.refit, copy=e.refit_copy) for e in self.entry if type(e) is Refit]
        for each in self.voyage:
            found += [each.file, *each.voyage.links]
        return tuple(found)

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        links = iter([change(link) for link in self.links])

        def with_copy() -> tuple[Link, Design | None]:
            link = next(links)
            return replace(link, copy=None), link.copy.as_a(Design) if link.copy else None

        chart, vessels, entries, voyages = next(links), [], [], []
        for vessel in self.vessel:
            design, copy = with_copy()
            files = [next(links) for _ in vessel.voyages]
            vessels.append(vessel.edit(design=design, design_copy=copy, voyages=files))
        for entry in self.entry:
            if type(entry) is Refit:
                design, copy = with_copy()
                entry = entry.edit(refit=design, refit_copy=copy)
            entries.append(entry)
        for each in self.voyage:
            file, voyage = next(links), each.voyage.with_links(lambda _: next(links))
            voyages.append(each.edit(file=file, voyage=voyage))
        return self.edit(map=chart, vessel=vessels, entry=entries, voyage=voyages)
