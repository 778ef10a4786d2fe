"""A map as the GM describes it."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from shipyard.model import Id, Model, Name, Spelled, Text, slug, unknown, words
from shipyard.stored import FileType, Stored
from shipyard.travel.kinds import SPACE, SURFACE, LegKind
from shipyard.travel.leg import Terrain
from shipyard.travel.tables import REGIONS, WEATHERS
from shipyard.travel.values import Coordinate, Length, one_of
from shipyard.units import ONE, Distance, Money, between, exact

MOST_PLACES = 50_000
TRAVELLED_BY = (LegKind.HYPERSPACE, *reversed(SPACE), *reversed(SURFACE))
HEX_WIDTH = math.sqrt(3) / 2  # between columns, when neighbours are 1 apart
Point = tuple[float, float]
Size = Annotated[float, Field(ge=1e-6, le=1e12)]
Label = Annotated[str, Field(min_length=1, max_length=1000)]


class Alert(StrEnum):
    NONE = ""
    AMBER = auto()
    RED = auto()


class PassageKind(StrEnum):
    ROAD = auto()
    HYPERLANE = auto()
    FLUX = auto()


class Cells(StrEnum):
    NONE = auto()
    SQUARES = auto()
    HEXES = auto()


class Place(Model):
    name: Label
    x: Coordinate
    y: Coordinate
    z: Coordinate = 0
    fuel: bool = False
    skim: bool = False  # that fuel is a gas giant's
    price: Money | None = None
    gravity: Annotated[Fraction, between(0, 1000)] | None = None
    region: Annotated[Id, one_of("region", ("", *REGIONS))] = ""
    alert: Annotated[Alert, Spelled] = Alert.NONE
    starport: Annotated[str, Field(max_length=12)] = ""  # its class, such as A
    allegiance: Name = ""
    hidden: bool = False
    notes: Text = ""

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def realm(self) -> str:
        """What the map tints it by."""
        return self.allegiance.strip() or words(self.region)


class Zone(Model):
    name: Name = "Zone"
    terrain: Terrain = ""
    weather: Annotated[Id, one_of("weather", ("", *WEATHERS))] = ""
    hidden: bool = False
    points: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=3, max_length=1000)
    ]


class Passage(Model):
    origin: Label = Field(alias="from")
    to: Label
    kind: Annotated[PassageKind, Spelled] = PassageKind.ROAD
    terrain: Terrain = ""
    distance: Length | None = None


class Chart(Stored):
    file_type: ClassVar = FileType.MAP
    name: Name = "New map"
    kind: Annotated[LegKind, one_of("value", TRAVELLED_BY), Spelled] = LegKind.HYPERSPACE
    unit: Length = Distance(ONE, "pc")
    terrain: Terrain = ""  # outside every zone
    grid: Annotated[Cells, Spelled] = Cells.NONE
    cell: Size = 1
    count_hexes: bool = False
    fixed_jumps: bool = False  # a new voyage on it is offered Traveller's rules
    picture_width: Size = 100  # in map units, from its top left corner at the origin
    picture: Annotated[str, Field(max_length=30_000_000)] = ""
    place: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    zone: Annotated[tuple[Zone, ...], Field(max_length=2000)] = ()
    link: Annotated[tuple[Passage, ...], Field(max_length=MOST_PLACES)] = ()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.unit.amount:
            raise ValueError("unit: should be more than 0")
        names: set[str] = set()
        for number, place in enumerate(self.place, 1):
            if place.name in names:
                raise ValueError(f"place {number}: there is already a place named '{place.name}'")
            names.add(place.name)
        for number, link in enumerate(self.link, 1):
            for name in {link.origin, link.to} - names:
                raise ValueError(f"link {number}: there is no place named '{name}'")
        return self

    def find(self, name: str) -> int:
        """By its name, in any letter case."""
        for same in (str, str.casefold, lambda text: slug(text) or text):
            found = [
                n for n, place in enumerate(self.place) if same(place.name) == same(name.strip())
            ]
            if len(found) == 1:
                return found[0]
        if namesakes := self.namesakes(name):
            raise ValueError(f"'{name}' could be {' or '.join(namesakes[:5])}")
        raise ValueError(unknown("place", name, [place.name for place in self.place]))

    def namesakes(self, name: str) -> list[str]:
        """The places that an import told apart, as in 'Ash (0101)'."""
        return [p.name for p in self.place if p.name.casefold().startswith(f"{name.casefold()} (")]

    def zones_named(self, name: str) -> set[int]:
        """In any letter case. Several zones may share a name."""
        wanted = slug(name) or name.strip()
        return {n for n, zone in enumerate(self.zone) if (slug(zone.name) or zone.name) == wanted}

    def distance(self, length: float) -> Distance:
        return Distance(exact(float(f"{length * float(self.unit.amount):.12g}")), self.unit.unit)

    def typed_distance(self, typed: str) -> Distance:
        """A bare number is in the map's unit."""
        if typed.strip()[-1:].isalpha():
            return Distance.read(typed)
        if (amount := exact(typed)) < 0:
            raise ValueError("cannot be negative")
        return Distance(amount, self.unit.unit)

    def length(self, distance: Distance) -> float:
        return float(distance.km / self.unit.km)

    def length_of(self, typed: str | None, label: str) -> float | None:
        if typed is None or not typed.strip():
            return None
        try:
            return self.length(self.typed_distance(typed))
        except ValueError as error:
            raise ValueError(f"{label}: {error}") from None

    def for_players(self) -> "Chart":
        secret = {place.name for place in self.place if place.hidden}
        return self.edit(
            place=[
                place.edit(notes="") if place.notes else place
                for place in self.place
                if not place.hidden
            ],
            zone=[zone for zone in self.zone if not zone.hidden],
            link=[link for link in self.link if not secret & {link.origin, link.to}],
        )
