"""This module defines a campaign as its file holds it: vessels, voyages, entries and fights."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from enum import StrEnum, auto
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar, Self, cast

from pydantic import Field, PlainValidator, model_validator

from shipyard.base_model import (
    REFUSALS,
    FrozenMap,
    Id,
    Model,
    Name,
    Spelled,
    Text,
    explain,
    folded,
    slug,
    unknown,
)
from shipyard.campaign.cost_terms import CostTerms
from shipyard.campaign.crew import USUAL_QUALITY, CrewMember, SkillLevel
from shipyard.campaign.encounter_records import MOST_ENCOUNTERS, Encounter, EncounterOptions
from shipyard.campaign.entries import (
    NO_SHIP,
    Costs,
    Entry,
    Label,
    Period,
    Refit,
    Stow,
)
from shipyard.campaign.entries_from_toml import KINDS, entries_in
from shipyard.combat.fight import Fight
from shipyard.combat.roles_and_purposes import ShipPurpose, ShipRole
from shipyard.dates import Calendar, Date
from shipyard.errors import RefusedError
from shipyard.ports.port_setup import PortSetup
from shipyard.ships.design import Damage, Design, DesignCopy
from shipyard.stored_document import FileType, Link, StoredDocument, link_to
from shipyard.travel.bounded_field_types import one_of
from shipyard.travel.game_presets import GAMES_BY_KEY
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO, Count, SignedMoney, whole

_TYPES = frozenset(KINDS.values())
MOST_VESSELS = 500
MOST_VOYAGES = 5000
MOST_ENTRIES = 50_000
MOST_FIGHTS = 5000
UNNAMED = "New campaign"
Seed = Annotated[int, whole(-(2**63), 2**63 - 1)]
NO_MAP = Link(FileType.MAP)
NO_FILE = Link(FileType.VOYAGE)
VoyageLink = Annotated[Link, link_to(FileType.VOYAGE)]


class VesselOwner(StrEnum):
    """A vessel belongs either to the party or to the GM."""

    PARTY = auto()
    GM = auto()


class Vessel(Model):
    """A Vessel is one particular ship, described as it was when it joined the campaign."""

    name: Label
    id: Name = ""  # its first name, by which entries, voyages and fights go on knowing it
    side: Annotated[VesselOwner, Spelled] = VesselOwner.PARTY
    shown_as: Name = ""  # what the players see one of the GM's as; left out, they do not see it
    design: Annotated[Link, link_to(FileType.SHIP)] = NO_SHIP
    place: Name = ""
    place_id: Name = ""
    aboard: Name = ""  # the vessel in whose hangar it is stowed
    joined: Date | None = None
    notes: Text = ""
    voyages: Annotated[tuple[VoyageLink, ...], Field(max_length=MOST_VOYAGES)] = ()  # to take in
    monthly: Costs = Field(default_factory=FrozenMap)
    running_costs: CostTerms | None = None  # left out, none are filled in from its design
    crew: Annotated[tuple[CrewMember, ...], Field(max_length=200)] = ()
    crew_quality: SkillLevel = USUAL_QUALITY  # of those who have no name
    role: Annotated[ShipRole, Spelled] | None = None  # in which one of the GM's is met again
    purpose: Annotated[ShipPurpose, Spelled] | None = None
    damage: Damage | None = None  # left out, its design's
    design_copy: DesignCopy | None = None
    first_design: DesignCopy | None = None  # once it has fought, or had a refit before flying

    @property
    def identity(self) -> str:
        return self.id or self.name

    @property
    def is_partys(self) -> bool:
        return self.side == VesselOwner.PARTY

    @property
    def navigator(self) -> CrewMember | None:
        for member in self.crew:
            if member.navigator:
                return member
        return None


class CampaignVoyage(Model):
    """A CampaignVoyage is a voyage as a campaign stores it, with the vessel that flies it.

    In the file, these fields and the voyage's own share one TOML table.
    """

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

    def on_the_vessels_hull(self) -> Self:
        """Drop a played voyage's record of its ship, so that it is played again after a refit."""
        return self.edit(voyage=self.voyage.edit(began=None))


def _entries(tables: object) -> tuple[Entry, ...]:
    if not isinstance(tables, list | tuple):
        raise RefusedError("should be a list")
    found: list[Entry] = []
    for number, table in enumerate(tables, 1):
        try:
            if type(table) in _TYPES:
                found.append(cast(Entry, table))
            else:
                found += entries_in(table)
        except REFUSALS as error:
            raise RefusedError(f"{number}: {explain(error)}") from None
    if len(found) > MOST_ENTRIES:
        raise RefusedError(f"too long; the limit is {MOST_ENTRIES:,}")
    return tuple(found)


def _check_unique(names: list[str], what: str) -> None:
    seen: set[str] = set()
    for number, name in enumerate(names, 1):
        if folded(name) in seen:
            raise RefusedError(f"vessel {number}: there is already one {what} '{name}'")
        seen.add(folded(name))


class Campaign(StoredDocument):
    """A Campaign is the saved record of a game: its vessels, voyages, GM's entries and fights.

    It also keeps the result of everything that has happened.
    """

    file_type: ClassVar = FileType.CAMPAIGN

    name: Name = UNNAMED
    start: Date = Date(Calendar.DAYS, 0)
    today: Date | None = None  # play and waiting move it on from here
    balance: SignedMoney = ZERO  # at the start
    currency: Annotated[str, Field(max_length=12)] = "$"
    period: Period = Fraction(30)  # at the start
    map: Annotated[Link, link_to(FileType.MAP)] = NO_MAP
    notes: Text = ""
    game: Annotated[Id, one_of("game", ("", *GAMES_BY_KEY))] = ""  # until a voyage says
    seed: Seed | None = None  # left out, ports offer nothing and nothing happens on the way
    ports: PortSetup = Field(default_factory=lambda: PortSetup())
    vessel: Annotated[tuple[Vessel, ...], Field(max_length=MOST_VESSELS)] = ()
    entry: Annotated[tuple[Entry, ...], PlainValidator(_entries)] = ()
    voyage: Annotated[tuple[CampaignVoyage, ...], Field(max_length=MOST_VOYAGES)] = ()
    fight: Annotated[tuple[Fight, ...], Field(max_length=MOST_FIGHTS)] = ()
    encounters: EncounterOptions = Field(default_factory=lambda: EncounterOptions())
    encounter: Annotated[tuple[Encounter, ...], Field(max_length=MOST_ENCOUNTERS)] = ()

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
        """Refuse duplicate or unknown vessel names, and vessels that carry each other in a loop."""
        _check_unique([vessel.name for vessel in self.vessel], "named")
        _check_unique([vessel.identity for vessel in self.vessel], "with the id")
        indexes = self.indexes()
        carriers = TopologicalSorter[int]()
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
            _, circle = error.args
            name = self.vessel[circle[0]].name
            raise RefusedError(
                f"aboard: {name} would be carried by itself or its own craft"
            ) from None

    def _references(self) -> Iterator[tuple[str, int, str, str]]:
        """Yield every reference to a vessel in the campaign's vessels, entries and voyages.

        Each is (name of the list, number in that list, vessel, its carrier or "").
        """
        for number, vessel in enumerate(self.vessel, 1):
            yield "vessel", number, vessel.identity, vessel.aboard
        for number, entry in enumerate(self.entry, 1):
            yield "entry", number, entry.vessel, entry.aboard if type(entry) is Stow else ""
        for number, voyage in enumerate(self.voyage, 1):
            yield "voyage", number, voyage.vessel, ""

    def _dates(self) -> Iterator[tuple[str, int, Date]]:
        """Yield every date in the campaign as (name of its list, number in that list, date)."""
        if self.today:
            yield "today", 0, self.today
        for number, vessel in enumerate(self.vessel, 1):
            if vessel.joined:
                yield "vessel", number, vessel.joined
        for number, voyage in enumerate(self.voyage, 1):
            if voyage.left:
                yield "voyage", number, voyage.left
        for number, entry in enumerate(self.entry, 1):
            for date in (entry.on, entry.date, *entry.own_dates()):
                if date:
                    yield "entry", number, date

    def indexes(self) -> dict[str, int]:
        """Map each vessel's name and id, normalised by `folded`, to its index in the campaign."""
        by_name = {folded(vessel.name): n for n, vessel in enumerate(self.vessel)}
        return by_name | {folded(vessel.identity): n for n, vessel in enumerate(self.vessel)}

    @property
    def waiting_encounters(self) -> list[int]:
        """These are the numbers of the encounters that the GM has yet to decide."""
        vessels = {vessel.identity for vessel in self.vessel}
        listed = enumerate(self.encounter)
        return [number for number, each in listed if each.is_waiting and each.vessel in vessels]

    @property
    def links(self) -> tuple[Link, ...]:
        found = [self.map]
        for vessel in self.vessel:
            found += [replace(vessel.design, copy=vessel.design_copy), *vessel.voyages]
        for entry in self.entry:
            if type(entry) is Refit:
                found.append(replace(entry.refit, copy=entry.refit_copy))
                found.append(replace(entry.refit_class, copy=entry.refit_class_copy))
        for each in self.voyage:
            found += [each.file, *each.voyage.links]
        return tuple(found)

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        links = iter([change(link) for link in self.links])

        def with_copy() -> tuple[Link, Design | None]:
            link = next(links)
            design = link.copy.as_a(Design) if link.copy else None
            return replace(link, copy=None), design

        # The changed links are taken in the order in which `links` lists them.
        chart = next(links)
        vessels = []
        for vessel in self.vessel:
            design, copy = with_copy()
            files = [next(links) for _ in vessel.voyages]
            vessels.append(vessel.edit(design=design, design_copy=copy, voyages=files))
        entries = []
        for entry in self.entry:
            if type(entry) is Refit:
                design, copy = with_copy()
                entry = entry.edit(refit=design, refit_copy=copy)
                design, copy = with_copy()
                # This copy outlasts the opening of its link, which gives the class as it is now.
                entry = entry.edit(
                    refit_class=design, refit_class_copy=copy or entry.refit_class_copy
                )
            entries.append(entry)
        voyages = []
        for each in self.voyage:
            file = next(links)
            voyage = each.voyage.with_links(lambda _: next(links))
            voyages.append(each.edit(file=file, voyage=voyage))
        return self.edit(map=chart, vessel=vessels, entry=entries, voyage=voyages)
