"""A map as the GM describes it."""

import math
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.model import REFUSALS, Id, Model, Name, Spelled, Table, Text, slug, unknown, words
from shipyard.stored import FileType, Link, Stored, link_to
from shipyard.travel.kinds import SPACE, SURFACE, LegKind
from shipyard.travel.leg import Terrain
from shipyard.travel.orbit import J2000, WIDEST, Mass, Orbit
from shipyard.travel.tables import REGIONS, WEATHERS
from shipyard.travel.values import Coordinate, Length, one_of
from shipyard.travel.voyage import Within
from shipyard.units import AU_KM, ONE, Distance, Money, Speed, between, exact

MOST_PLACES, MOST_BODIES, MOST_CELLS = 50_000, 500, 40_000
EARTH_DIAMETER = Distance.read("12,756 km")
TRAVELLED_BY = (LegKind.HYPERSPACE, *reversed(SPACE), *reversed(SURFACE))
HEX_WIDTH = math.sqrt(3) / 2  # between columns, when neighbours are 1 apart
Point = tuple[float, float]
Cell = tuple[int, int]  # its column and row
CellNumber = Annotated[int, Field(ge=-(10**9), le=10**9)]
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
    id: Name = ""  # its first name, once it has been renamed
    x: Coordinate
    y: Coordinate
    z: Coordinate = 0
    fuel: bool = False
    skim: bool = False  # that fuel is a gas giant's
    price: Money | None = None
    gravity: Annotated[Fraction, between(0, 1000)] | None = None
    diameter: Length | None = None
    escape: Speed | None = None  # else it follows from the gravity and the diameter
    atmosphere: bool = True  # very thin or denser
    trace_air: bool = False  # too thin to glide in, but enough to aerobrake, as on Mars
    jump_point: Length | None = None  # how far out it is
    # On a system's map. A place with none of these circles the star from where it is drawn.
    orbit: Orbit | None = None
    moon_of: Name = ""
    moon_radius: Length | None = None
    region: Annotated[Id, one_of("region", ("", *REGIONS))] = ""
    alert: Annotated[Alert, Spelled] = Alert.NONE
    starport: Annotated[str, Field(max_length=12)] = ""  # its class, such as A
    allegiance: Name = ""
    hidden: bool = False
    notes: Text = ""

    @property
    def identity(self) -> str:
        """Gives what routes and jobs know it by, which no renaming changes."""
        return self.id or self.name

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> Distance:
        return self.diameter or EARTH_DIAMETER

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


class Patch(Model):
    """The cells that are painted with one terrain or weather."""

    terrain: Terrain = ""
    weather: Annotated[Id, one_of("weather", ("", *WEATHERS))] = ""
    cells: Annotated[tuple[tuple[CellNumber, CellNumber], ...], Field(max_length=MOST_CELLS)] = ()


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
    star_mass: Mass | None = None  # in Suns. With it, an interplanetary map's places have orbits.
    date: Date | None = None  # on which they are where they are drawn
    picture_width: Size = 100  # in map units, from its top left corner at the origin
    picture: Annotated[str, Field(max_length=30_000_000)] = ""
    place: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    zone: Annotated[tuple[Zone, ...], Field(max_length=2000)] = ()
    link: Annotated[tuple[Passage, ...], Field(max_length=MOST_PLACES)] = ()
    painted: Annotated[tuple[Patch, ...], Field(max_length=200)] = ()
    # The maps that places hold. In an atlas, each link's copy is that map's own atlas.
    inner: Table[Label, Annotated[Link, link_to(FileType.MAP)]] = Field(default_factory=Table)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not self.unit.amount:
            raise RefusedError("unit: should be more than 0")
        names: set[str] = set()
        for number, place in enumerate(self.place, 1):
            if place.name in names:
                raise RefusedError(f"place {number}: there is already a place named '{place.name}'")
            names.add(place.name)
        for number, link in enumerate(self.link, 1):
            for name in {link.origin, link.to} - names:
                raise RefusedError(f"link {number}: there is no place named '{name}'")
        for name in self.inner.keys() - names:
            raise RefusedError(f"inner: there is no place named '{name}'")
        if sum(len(patch.cells) for patch in self.painted) > MOST_CELLS:
            raise RefusedError(f"too many cells are painted; the limit is {MOST_CELLS:,}")
        if self.is_system:
            _check_orbits(self)
        return self

    @property
    def has_regions(self) -> bool:
        return self.kind == LegKind.HYPERSPACE and any(place.region for place in self.place)

    @property
    def is_system(self) -> bool:
        return self.star_mass is not None and self.kind == LegKind.INTERPLANETARY

    @property
    def drawn_on(self) -> Date:
        return self.date or J2000.midnight

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(self.inner.values())

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        if not self.inner:
            return self
        changed = Table((name, change(link)) for name, link in self.inner.items())
        return self.edit(inner=changed)

    def inside(self, place: str) -> "Chart | None":
        link = self.inner.get(place)
        return link.copy.as_a(Chart) if link and link.copy else None

    def at(self, within: Within) -> "Chart":
        """Of an atlas. Raises RefusedError."""
        if not within:
            return self
        if (inner := self.inside(within[0])) is None:
            raise RefusedError(f"The route goes through the map of {within[0]}, which is missing.")
        return inner.at(within[1:])

    def maps(self, within: Within = ()) -> Iterator[tuple[Within, "Chart"]]:
        """Of an atlas: itself and all that are inside it. Each is given once."""
        found, seen = [(within, self)], {id(self)}
        for path, chart in found:
            yield path, chart
            for name in chart.inner:
                if (inner := chart.inside(name)) and id(inner) not in seen:
                    seen.add(id(inner))
                    found.append(((*path, name), inner))

    @property
    def missing_maps(self) -> list[str]:
        """Gives the files of the maps inside an atlas that could not be opened."""
        links = (link for _, chart in self.maps() for link in chart.links)
        return [link.file for link in links if link.file and not link.copy]

    def find(self, name: str) -> int:
        """By its name, in any letter case."""
        for same in (str, str.casefold, lambda text: slug(text) or text):
            found = [
                n for n, place in enumerate(self.place) if same(place.name) == same(name.strip())
            ]
            if len(found) == 1:
                return found[0]
        if namesakes := self.namesakes(name):
            raise RefusedError(f"'{name}' could be {' or '.join(namesakes[:5])}")
        raise RefusedError(unknown("place", name, [place.name for place in self.place]))

    def namesakes(self, name: str) -> list[str]:
        """The places that an import told apart, as in 'Ash (0101)'."""
        return [p.name for p in self.place if p.name.casefold().startswith(f"{name.casefold()} (")]

    def distance(self, length: float) -> Distance:
        return Distance(exact(float(f"{length * float(self.unit.amount):.12g}")), self.unit.unit)

    def typed_distance(self, typed: str) -> Distance:
        """A bare number is in the map's unit."""
        if typed.strip()[-1:].isalpha():
            return Distance.read(typed)
        if (amount := exact(typed)) < 0:
            raise RefusedError("cannot be negative")
        return Distance(amount, self.unit.unit)

    def length(self, distance: Distance) -> float:
        return float(distance.km / self.unit.km)

    def length_of(self, typed: str | None, label: str) -> float | None:
        if typed is None or not typed.strip():
            return None
        try:
            return self.length(self.typed_distance(typed))
        except REFUSALS as error:
            raise RefusedError(f"{label}: {error}") from None


def _check_orbits(chart: Chart) -> None:
    if len(chart.place) > MOST_BODIES:
        raise RefusedError(f"a system has too many places; the limit is {MOST_BODIES}")
    places = {place.name: place for place in chart.place}
    for place in chart.place:
        if why := _why_no_orbit(place, places.get(place.moon_of), float(chart.unit.km / AU_KM)):
            raise RefusedError(f"{place.name} can have no such orbit: {why}")


def _why_no_orbit(place: Place, planet: Place | None, au_in_unit: float) -> str:
    if not place.moon_of:
        radius = place.orbit.radius if place.orbit else math.hypot(*place.point) * au_in_unit
        if radius < 1e-9:
            return "it is at the star itself"
        return f"it is more than {WIDEST:,} AU out" if radius > WIDEST else ""
    if planet is None:
        return f"it goes round '{place.moon_of}', and there is no such place"
    if planet.moon_of:
        return f"it goes round {planet.name}, which is itself a moon"
    if not planet.size.amount or (planet.escape.amount if planet.escape else planet.gravity) == 0:
        return f"{planet.name} has no gravity to hold it"
    if place.moon_radius is None:
        return "a moon needs a moon_radius"
    if place.moon_radius.km <= planet.size.km / 2:
        return f"a radius of {place.moon_radius} is inside {planet.name}"
    return "it is too far from its planet" if place.moon_radius.km > AU_KM * 100 else ""
