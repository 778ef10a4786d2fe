"""This module holds what the GM asks of the route finder."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from shipyard.base_model import REFUSALS, folded, slug, unknown
from shipyard.errors import RefusedError
from shipyard.maps.geometry import hex_number
from shipyard.maps.grid import CellGrid
from shipyard.maps.map_model import Chart, Point, TravelAlert
from shipyard.maps.painted_terrain import zones_of
from shipyard.travel.enums import LegKind


def hop_noun(kind: LegKind) -> str:
    """Return what the way from one point of a route to the next is called on this kind of map."""
    return "jump" if kind == LegKind.HYPERSPACE else "stage"


class RouteGoal(StrEnum):
    """A RouteGoal is what the best route has least of: jumps, time, fuel or money."""

    JUMPS = auto()
    TIME = auto()
    FUEL = auto()
    COST = auto()


class RouteRequest(NamedTuple):
    """A RouteRequest gives the places that a route must visit and avoid, and what makes it best."""

    stops: tuple[int, ...]  # the start, the places to pass through in order, and the end
    avoid: frozenset[int] = frozenset()
    goal: RouteGoal = RouteGoal.JUMPS
    longest: float | None = None
    avoid_zones: frozenset[int] = frozenset()
    adrift: Point | None = None  # where it starts, before `stops`, if that is at no place

    @classmethod
    def named(
        cls,
        chart: Chart,
        stops: Sequence[str],
        avoid: Sequence[str],
        goal: RouteGoal,
        longest: float | None,
    ) -> "RouteRequest":
        """Build a route request from the typed names of the places to visit and to avoid.

        Zones and realms may be named to avoid too. An unknown name raises RefusedError.
        """
        places: set[int] = set()
        zones: set[int] = set()
        for name in avoid:
            named = _zones_named(chart, name)
            zones |= named
            places |= _places_to_avoid(chart, name, is_zone=bool(named))
        wanted = tuple(_place_named(chart, name) for name in stops)
        return cls(wanted, frozenset(places - set(wanted)), goal, longest, frozenset(zones))


def _place_named(chart: Chart, name: str) -> int:
    """Return the index of the place with this name, or else of the one in this hex."""
    try:
        return chart.find(name)
    except REFUSALS:
        hexes = [hex_number(chart, place.point) for place in chart.place]
        if name.strip() and hexes.count(name.strip()) == 1:
            return hexes.index(name.strip())
        raise


def _places_to_avoid(chart: Chart, name: str, is_zone: bool) -> set[int]:
    word = slug(name)
    if word in (TravelAlert.AMBER, TravelAlert.RED):
        return {index for index, place in enumerate(chart.place) if place.alert == word}
    try:
        return {_place_named(chart, name)}
    except REFUSALS:
        held = _places_of_realm(chart, name)
        if held or is_zone:
            return held
        if not zones_of(chart) or chart.namesakes(name):
            raise
        names = [place.name for place in chart.place] + [zone.name for zone in zones_of(chart)]
        raise RefusedError(unknown("place or zone", name, names)) from None


def _zones_named(chart: Chart, name: str) -> set[int]:
    """Return the indexes of the zones with this name, in any letter case. Several may share it."""
    return {n for n, zone in enumerate(zones_of(chart)) if folded(zone.name) == folded(name)}


def _places_of_realm(chart: Chart, name: str) -> set[int]:
    """Return the indexes of the places with this allegiance, or inside a border of this name.

    If no realm has the whole name, it stands for each that has those words in its own.
    """
    names = {each.name for each in chart.border} | {place.allegiance for place in chart.place}
    realms = {each for each in names if each and folded(each) == folded(name)}
    if slug(name) and not realms:
        realms = {each for each in names if f"_{slug(name)}_" in f"_{slug(each)}_"}
    cells = {cell for each in chart.border if each.name in realms for cell in each.cells}
    grid = CellGrid.of(chart)
    return {
        index
        for index, place in enumerate(chart.place)
        if place.allegiance in realms or (cells and grid.cell_at(place.point) in cells)
    }
