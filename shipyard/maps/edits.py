"""Changes to a map."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.maps.cells import hex_at, hex_centre
from shipyard.maps.chart import Cells, Chart, Passage, PassageKind, Place, Point, Zone
from shipyard.maps.systems import System
from shipyard.stored import Link
from shipyard.travel.games import TRAVELLER, USUAL_GAME, Game
from shipyard.travel.kinds import LegKind
from shipyard.units import AU_KM, Distance, exact

USUAL_UNIT = {
    LegKind.HYPERSPACE: "1 pc",
    LegKind.INTERPLANETARY: "1 AU",
    LegKind.ORBITAL: "5000 km",
}
MapItem = Place | Zone | Passage


class Layer(StrEnum):
    PLACE = auto()
    ZONE = auto()
    LINK = auto()


class Selection(NamedTuple):
    layer: Layer
    number: int


def items(chart: Chart, layer: Layer) -> Sequence[MapItem]:
    return (
        chart.place if layer == Layer.PLACE else chart.zone if layer == Layer.ZONE else chart.link
    )


def item_at(chart: Chart, selection: Selection) -> MapItem:
    return items(chart, selection.layer)[selection.number]


def with_item(chart: Chart, selection: Selection, new: MapItem | None) -> Chart:
    """None removes it. A place's links, moons and map follow its name, and go with it."""
    layer, index = items(chart, selection.layer), selection.number
    old = layer[index]
    if isinstance(old, Place) and isinstance(new, Place) and new.name != old.name:
        new = new.edit(id="" if new.name == old.identity else old.identity)
    changed = [*layer[:index], *([new] if new else []), *layer[index + 1 :]]
    links: Iterable[Passage] = chart.link
    if isinstance(old, Place) and new is None:
        links = (link for link in links if old.name not in (link.origin, link.to))
    elif isinstance(old, Place) and isinstance(new, Place) and new.name != old.name:
        name = {old.name: new.name}.get
        links = (k.edit(origin=name(k.origin, k.origin), to=name(k.to, k.to)) for k in links)
    keys = {"link": tuple(links), selection.layer.value: changed}
    if isinstance(old, Place) and not (isinstance(new, Place) and new.name == old.name):
        renamed = new.name if isinstance(new, Place) else ""
        keys["place"] = [_with_planet(each, old.name, renamed) for each in changed]
        inner = chart.inner.put(old.name, None)
        return chart.with_keys(
            {**keys, "inner": inner.put(renamed, chart.inner.get(old.name)) if renamed else inner}
        )
    return chart.with_keys(keys)


def _with_planet(item: MapItem, old: str, new: str) -> MapItem:
    """The moons of a planet that is deleted go round the star instead."""
    return item.edit(moon_of=new) if isinstance(item, Place) and item.moon_of == old else item


def with_inner(chart: Chart, place: str, link: Link | None) -> Chart:
    return chart.edit(inner=chart.inner.put(place, link))


def on_its_date(chart: Chart, point: Point, date: Date | None) -> Point:
    """Of a point on a map as it is shown on some date. Raises RefusedError at a system's star."""
    return System(chart).drawn_at(point, date) if chart.is_system and date else point


def at_radius(chart: Chart, place: Place, typed: str) -> Place:
    """Of its orbit round the star."""
    au = float(chart.typed_distance(typed).km / AU_KM)
    if place.orbit:
        return place.edit(orbit=place.orbit.edit(radius=au, rate=None))
    factor = au / System(chart).orbit_of(place).radius
    return place.edit(x=place.x * factor, y=place.y * factor)


def as_moon_of(chart: Chart, place: Place, planet: str) -> Place:
    """Until one is typed, its radius is 30 of the planet's diameters, as the Moon's is."""
    usual = chart.place[chart.find(planet)].size.times(Fraction(30)) if planet else None
    return place.edit(moon_of=planet, moon_radius=usual and (place.moon_radius or usual))


def _unused_name(stem: str, others: Sequence[Place | Zone]) -> str:
    taken = {each.name for each in others}
    taken |= {each.id for each in others if isinstance(each, Place) and each.id}
    return next(name for n in count(len(others) + 1) if (name := f"{stem} {n}") not in taken)


def with_place(chart: Chart, point: Point) -> Chart:
    x, y = snapped(chart, point)
    return chart.edit(
        place=[*chart.place, Place(name=_unused_name("Place", chart.place), x=x, y=y)]
    )


def with_zone(chart: Chart, corners: Iterable[Point]) -> Chart:
    points = tuple((round(x, 4), round(y, 4)) for x, y in corners)
    zone = Zone(name=_unused_name("Zone", chart.zone), weather="storm", points=points)
    return chart.edit(zone=[*chart.zone, zone])


def with_passage(chart: Chart, ends: Iterable[Point]) -> Chart:
    """Between the places at these points, in place of any that joined them."""
    origin, to = (next(place.name for place in chart.place if place.point == end) for end in ends)
    kind = PassageKind.HYPERLANE if chart.kind == LegKind.HYPERSPACE else PassageKind.ROAD
    others = [each for each in chart.link if {each.origin, each.to} != {origin, to}]
    link = Passage.model_validate({"from": origin, "to": to, "kind": kind})
    return chart.edit(link=[*others, link])


def scaled(chart: Chart, length: float, typed: str) -> Chart:
    """So that this length on the map is that distance."""
    known = chart.typed_distance(typed)
    if not known.amount:
        raise RefusedError("the distance between two points should be more than 0")
    return chart.edit(
        unit=Distance(exact(float(f"{float(known.amount) / length:.6g}")), known.unit)
    )


def travelled_by(chart: Chart, kind: LegKind) -> Chart:
    """An empty map takes a unit to suit."""
    unit = chart.unit if chart.place else Distance.read(USUAL_UNIT.get(kind, "50 km"))
    return chart.edit(kind=kind, unit=unit)


def blank_map(kind: LegKind) -> Chart:
    stars = Chart(grid=Cells.HEXES, count_hexes=True)
    chart = travelled_by(stars if kind == LegKind.HYPERSPACE else Chart(grid=Cells.NONE), kind)
    return chart.edit(star_mass=1) if kind == LegKind.INTERPLANETARY else chart


def inner_map(place: Place, kind: LegKind, date: Date | None) -> Chart:
    """A first system or surface for a place, with somewhere to go."""
    chart, name = blank_map(kind), place.name[:900]
    first = place.edit(id="", x=1, y=0, z=0, region="", allegiance="", hidden=False, notes="")
    if kind == LegKind.INTERPLANETARY:
        first = first.edit(orbit=None, moon_of="", moon_radius=None)
        return chart.edit(name=f"{name} system", date=date and date.midnight, place=[first])
    port = Place(name=f"{name} port", x=0, y=0, fuel=place.fuel, starport=place.starport)
    return chart.edit(name=f"{name}'s surface", grid=Cells.HEXES, place=[port])


def snapped(chart: Chart, point: Point) -> Point:
    if chart.grid == Cells.HEXES and chart.count_hexes:
        return hex_centre(*hex_at(point, chart.cell), chart.cell)
    return float(f"{point[0]:.6g}"), float(f"{point[1]:.6g}")


def game_on(chart: Chart | None, usual: Game) -> Game:
    """A Traveller sector offers that game, unless the GM has chosen one."""
    return TRAVELLER if chart and chart.fixed_jumps and usual == USUAL_GAME else usual
