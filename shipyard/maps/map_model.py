"""This module defines a map as the GM describes it and as its file stores it."""

import math
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from shipyard.base_model import (
    REFUSALS,
    FrozenMap,
    Id,
    Ids,
    Model,
    Name,
    Spelled,
    Text,
    slug,
    unknown,
)
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.stored_document import FileType, Link, StoredDocument, link_to
from shipyard.travel.bounded_field_types import Coordinate, Length, one_of
from shipyard.travel.enums import SPACE, SURFACE, LegKind
from shipyard.travel.leg import Grades, Terrain
from shipyard.travel.orbit_model import J2000, WIDEST, Mass, Orbit
from shipyard.travel.rule_tables import REGION_NAMES, REGIONS, WEATHERS
from shipyard.travel.voyage import Within
from shipyard.units import AU_KM, ONE, Distance, Money, Percent, Speed, between, exact, whole

MOST_PLACES = 50_000
MOST_BODIES = 500  # on a system's map
MOST_CELLS = 40_000
MOST_BORDERS = 1000
NO_TABLE = "none"
EARTH_DIAMETER = Distance.read("12,756 km")
TRAVELLED_BY = (LegKind.HYPERSPACE, *reversed(SPACE), *reversed(SURFACE))
HEX_WIDTH = math.sqrt(3) / 2  # between columns, when neighbours are 1 apart
Point = tuple[float, float]
Cell = tuple[int, int]  # its column and row
CellNumber = Annotated[int, Field(ge=-(10**9), le=10**9)]
Size = Annotated[float, Field(ge=1e-6, le=1e12)]
Label = Annotated[str, Field(min_length=1, max_length=1000)]


class TravelAlert(StrEnum):
    """A TravelAlert is a place's travel zone, which warns of danger there as in Traveller."""

    NONE = ""
    AMBER = auto()
    RED = auto()


class PlaceLinkKind(StrEnum):
    """A PlaceLinkKind says how two places on a map are linked, such as by road or hyperlane.

    A flux is a shortcut that has no length. A trade route is only drawn, and changes no trip.
    """

    ROAD = auto()
    HYPERLANE = auto()
    FLUX = auto()
    TRADE_ROUTE = auto()


class GridKind(StrEnum):
    """A map's grid is made of squares or of hexes, or it has no grid."""

    NONE = auto()
    SQUARES = auto()
    HEXES = auto()


class BorderStyle(StrEnum):
    """A BorderStyle says how a border is drawn: tinted as a realm, outlined, or by name alone."""

    TINTED = auto()
    OUTLINED = auto()
    NAME_ONLY = auto()


class RolledEach(StrEnum):
    """This says how often an encounter table is rolled on. A trip is from one stop to the next."""

    TRIP = auto()
    DAY = auto()
    ARRIVAL = auto()  # at a place, or into a zone


class EncounterChoice(Model):
    """This names the encounter table of a map, a zone or a place, and says how often it is used."""

    table: Id = ""  # left out, the one that suits; NO_TABLE for no encounters
    chance: Percent | None = None  # left out, the usual
    each: Annotated[RolledEach, Spelled] | None = None  # left out, a map's trip or else an arrival


AS_USUAL = EncounterChoice()


class Place(Model):
    """A Place is a named point on a map, such as a star, a planet or a town."""

    name: Label
    id: Name = ""  # its first name, once it has been renamed
    x: Coordinate
    y: Coordinate
    z: Coordinate = 0
    fuel: bool = False
    skim: bool = False  # the ship gathers that fuel itself, from a gas giant or from water
    price: Money | None = None
    gravity: Annotated[Fraction, between(0, 1000)] | None = None
    diameter: Length | None = None
    escape: Speed | None = None  # else it follows from the gravity and the diameter
    atmosphere: bool = True  # very thin or denser
    trace_air: bool = False  # too thin to glide in, but enough to aerobrake, as on Mars
    water: Percent | None = None  # of its surface
    population: Annotated[int, whole(0, 10**18)] | None = None
    trade_codes: Name = ""  # as Traveller writes them, such as "Ag Ni"
    traits: Ids = ()  # such as farming or rich, which say what its market makes and wants
    jump_point: Length | None = None  # how far out it is
    # On a system's map. A place with none of these circles the star from where it is drawn.
    orbit: Orbit | None = None
    moon_of: Name = ""
    moon_radius: Length | None = None
    region: Annotated[Id, one_of("region", ("", *REGIONS))] = ""
    alert: Annotated[TravelAlert, Spelled] = TravelAlert.NONE
    starport: Annotated[str, Field(max_length=12)] = ""  # its class, such as A
    allegiance: Name = ""
    encounters: EncounterChoice = AS_USUAL
    hidden: bool = False
    notes: Text = ""

    @property
    def identity(self) -> str:
        """This is the place's permanent id, by which routes and jobs find it after a rename."""
        return self.id or self.name

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def size(self) -> Distance:
        return self.diameter or EARTH_DIAMETER

    @property
    def realm(self) -> str:
        """This names the territory that the place is in: its allegiance, or else its region.

        The map tints each territory in its own color.
        """
        return self.allegiance.strip() or REGION_NAMES.get(self.region, "")


class Zone(Model):
    """A Zone is a polygon on a map with its own terrain or weather, such as a desert or a storm."""

    name: Name = "Zone"
    terrain: Terrain = ""
    weather: Annotated[Id, one_of("weather", ("", *WEATHERS))] = ""
    encounters: EncounterChoice = AS_USUAL
    hidden: bool = False
    points: Annotated[
        tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=3, max_length=1000)
    ]


class PaintPatch(Model):
    """A PaintPatch holds all of a map's cells that are painted with one terrain or weather."""

    terrain: Terrain = ""
    weather: Annotated[Id, one_of("weather", ("", *WEATHERS))] = ""
    cells: Annotated[tuple[tuple[CellNumber, CellNumber], ...], Field(max_length=MOST_CELLS)] = ()


class Border(Model):
    """A Border names some of a map's cells, such as a realm's or a subsector's.

    It is only drawn, and changes no trip.
    """

    name: Name = ""
    style: Annotated[BorderStyle, Spelled] = BorderStyle.TINTED
    # Which of the realms' colors it has, so that hiding or deleting one recolors no other.
    tint: Annotated[int, Field(ge=0, le=MOST_BORDERS)] | None = None
    hidden: bool = False
    cells: Annotated[
        tuple[tuple[CellNumber, CellNumber], ...], Field(min_length=1, max_length=MOST_CELLS)
    ]


class PlaceLink(Model):
    """A PlaceLink is a road, a hyperlane, a flux or a trade route between two places on a map."""

    origin: Label = Field(alias="from")
    to: Label
    kind: Annotated[PlaceLinkKind, Spelled] = PlaceLinkKind.ROAD
    terrain: Terrain = ""
    distance: Length | None = None


class Chart(StoredDocument):
    """A Chart is a map, with its places, zones, links, borders and paint.

    It is called an atlas when each link to a map inside it carries a copy of that map.
    """

    file_type: ClassVar = FileType.MAP
    name: Name = "New map"
    kind: Annotated[LegKind, one_of("value", TRAVELLED_BY), Spelled] = LegKind.HYPERSPACE
    unit: Length = Distance(ONE, "pc")
    terrain: Terrain = ""  # outside every zone
    grades: Grades = Field(default_factory=FrozenMap)
    grid: Annotated[GridKind, Spelled] = GridKind.NONE
    cell: Size = 1
    count_hexes: bool = False
    hexes_from_zero: bool = False  # the first hex is numbered 0000, and not 0101
    fixed_jumps: bool = False  # a new voyage on it is offered Traveller's rules
    star_mass: Mass | None = None  # in Suns. With it, an interplanetary map's places have orbits.
    date: Date | None = None  # on which they are where they are drawn
    encounters: EncounterChoice = AS_USUAL
    picture_width: Size = 100  # in map units, from its top left corner at the origin
    picture: Annotated[str, Field(max_length=30_000_000)] = ""
    place: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    zone: Annotated[tuple[Zone, ...], Field(max_length=2000)] = ()
    link: Annotated[tuple[PlaceLink, ...], Field(max_length=MOST_PLACES)] = ()
    painted: Annotated[tuple[PaintPatch, ...], Field(max_length=200)] = ()
    border: Annotated[tuple[Border, ...], Field(max_length=MOST_BORDERS)] = ()
    # The names of hidden places that have been deleted, which campaigns may still mention.
    secret_names: Annotated[tuple[Label, ...], Field(max_length=MOST_PLACES)] = ()
    # The maps that places hold. In an atlas, each link's copy is that map's own atlas.
    inner: FrozenMap[Label, Annotated[Link, link_to(FileType.MAP)]] = Field(
        default_factory=FrozenMap
    )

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
        if sum(len(border.cells) for border in self.border) > MOST_CELLS:
            raise RefusedError(f"the borders hold too many cells; the limit is {MOST_CELLS:,}")
        if self.is_system:
            _check_orbits(self)
        return self

    @property
    def passages(self) -> list[PlaceLink]:
        """These are the links that change a trip along them, which a trade route does not."""
        return [link for link in self.link if link.kind != PlaceLinkKind.TRADE_ROUTE]

    @property
    def has_regions(self) -> bool:
        return self.kind == LegKind.HYPERSPACE and any(place.region for place in self.place)

    @property
    def is_system(self) -> bool:
        """This is true if the map shows a star system, whose places orbit a star."""
        return self.star_mass is not None and self.kind == LegKind.INTERPLANETARY

    @property
    def drawn_on(self) -> Date:
        """This is the date on which a star system's planets are where the GM drew them."""
        return self.date or J2000.midnight

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(self.inner.values())

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        if not self.inner:
            return self
        changed = FrozenMap((name, change(link)) for name, link in self.inner.items())
        return self.edit(inner=changed)

    def inside(self, place: str) -> "Chart | None":
        """Return the map that a place holds, or None if it has none or that is missing."""
        link = self.inner.get(place)
        if link and link.copy:
            return link.copy.as_a(Chart)
        return None

    def at(self, within: Within) -> "Chart":
        """Return the nested map that is reached by entering each place named in `within` in turn.

        It raises RefusedError if that map is missing.
        """
        if not within:
            return self
        inner = self.inside(within[0])
        if inner is None:
            raise RefusedError(f"The route goes through the map of {within[0]}, which is missing.")
        return inner.at(within[1:])

    def maps(self, within: Within = ()) -> Iterator[tuple[Within, "Chart"]]:
        """Yield this map and each map nested in it, once, with the place names that lead to it."""
        found = [(within, self)]
        seen = {id(self)}
        for path, chart in found:
            yield path, chart
            for name in chart.inner:
                inner = chart.inside(name)
                if inner and id(inner) not in seen:
                    seen.add(id(inner))
                    found.append(((*path, name), inner))

    @property
    def missing_maps(self) -> list[str]:
        """These are the file names of the maps nested in this one that could not be opened."""
        links = (link for _, chart in self.maps() for link in chart.links)
        return [link.file for link in links if link.file and not link.copy]

    def find(self, name: str) -> int:
        """Return the index of the place with this name, ignoring case, or raise RefusedError."""
        for spelling in (str, str.casefold, lambda text: slug(text) or text):  # strictest first
            wanted = spelling(name.strip())
            found = [n for n, place in enumerate(self.place) if spelling(place.name) == wanted]
            if len(found) == 1:
                return found[0]
        if namesakes := self.namesakes(name):
            raise RefusedError(f"'{name}' could be {' or '.join(namesakes[:5])}")
        raise RefusedError(unknown("place", name, [place.name for place in self.place]))

    def namesakes(self, name: str) -> list[str]:
        """Return the place names that are this name plus a suffix in brackets, as in 'Ash (0101)'.

        Importing a map adds such suffixes to tell apart places that share a name.
        """
        start = f"{name.casefold()} ("
        return [place.name for place in self.place if place.name.casefold().startswith(start)]

    def distance(self, length: float) -> Distance:
        """Convert a length in the map's own coordinates into a real distance, such as 3 pc."""
        return Distance(exact(float(f"{length * float(self.unit.amount):.12g}")), self.unit.unit)

    def typed_distance(self, typed: str) -> Distance:
        """Read a distance that the GM typed. A bare number is in the map's unit."""
        if typed.strip()[-1:].isalpha():
            return Distance.read(typed)
        amount = exact(typed)
        if amount < 0:
            raise RefusedError("cannot be negative")
        return Distance(amount, self.unit.unit)

    def length(self, distance: Distance) -> float:
        """Turn a distance into a length in map units."""
        return float(distance.km / self.unit.km)

    def length_of(self, typed: str | None, label: str) -> float | None:
        """Convert a distance that the GM typed into map units, or return None if it is blank.

        Bad text raises RefusedError, with a message that begins with `label`.
        """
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
    au_in_unit = float(chart.unit.km / AU_KM)
    for place in chart.place:
        if place.moon_of:
            why = _why_no_moon(place, places.get(place.moon_of))
        else:
            why = _why_no_planet(place, au_in_unit)
        if why:
            raise RefusedError(f"{place.name} can have no such orbit: {why}")


def _why_no_planet(place: Place, au_in_unit: float) -> str:
    """Return why a place on a star system's map is not valid as a planet, or "" if it is valid.

    It is invalid if it lies at the star itself or too far out.
    """
    radius = place.orbit.radius if place.orbit else math.hypot(place.x, place.y) * au_in_unit
    if radius < 1e-9:
        return "it is at the star itself"
    if radius > WIDEST:
        return f"it is more than {WIDEST:,} AU out"
    return ""


def _why_no_moon(place: Place, planet: Place | None) -> str:
    """Return why a place is not valid as a moon of this planet, or "" if it is valid."""
    if planet is None:
        return f"it goes round '{place.moon_of}', and there is no such place"
    if planet.moon_of:
        return f"it goes round {planet.name}, which is itself a moon"
    pull = planet.escape.amount if planet.escape else planet.gravity
    if not planet.size.amount or pull == 0:
        return f"{planet.name} has no gravity to hold it"
    if place.moon_radius is None:
        return "a moon needs a moon_radius"
    if place.moon_radius.km <= planet.size.km / 2:
        return f"a radius of {place.moon_radius} is inside {planet.name}"
    if place.moon_radius.km > AU_KM * 100:
        return "it is too far from its planet"
    return ""
