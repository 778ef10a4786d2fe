"""This module makes the legs that a map gives for one hop, and for a stay at one waypoint."""

import math
from collections.abc import Iterator, Sequence

from shipyard.maps.geometry import MapGeometry, Spot
from shipyard.maps.keep_leg_edits import MAPPED, field_as_text
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.maps.route_through_nested_maps import legs_between, travel_on, world_under
from shipyard.maps.star_systems import StarSystem, world_of
from shipyard.travel.enums import SURFACE, LegKind
from shipyard.travel.leg import Leg, MapTrace, World, certain_weather
from shipyard.travel.leg_edits import next_navigation
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.voyage import Voyage, Waypoint, Within
from shipyard.units import ONE, exact

HEADINGS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)


def jump_between(voyage: Voyage, origin: str, to: str) -> Astrogation:
    """Return the settings of the navigator's check for a jump between two galactic regions.

    All but the two regions are copied from the voyage's last jump.
    """
    return next_navigation(voyage, Astrogation).edit(origin=origin, to=to)


def rolls_between_regions(voyage: Voyage) -> bool:
    """Say whether a voyage's jumps between galactic regions need an astrogation dice roll.

    They do unless the voyage has chosen another navigation rule.
    """
    return voyage.navigation in (None, Astrogation)


def navigation_on(voyage: Voyage, chart: Chart) -> NavigationRule | None:
    """Return the navigation rule that the voyage's legs on this map follow, or None.

    It does not cover jumps between galactic regions, which get an astrogation roll each.
    """
    rule = voyage.navigation
    if rule and chart.kind in rule.kinds:
        return next_navigation(voyage, rule).for_any_hop()
    return None


def _traced(
    to: Waypoint, zone: str, line: Sequence[float], leg: Leg, between_maps: bool = False
) -> Leg:
    """Return the leg with a record of where on the map it came from.

    The record holds the waypoint that it leads to, its end points, and the values that the map
    filled in, so that the GM's later edits can be told apart.
    """
    spelled = {key: field_as_text(leg, key) for key in MAPPED}
    gave = {key: text for key, text in spelled.items() if text}
    ends = [round(coordinate, 6) for coordinate in line]
    trace = {"to": to.id, "zone": zone, "line": ends, "gave": gave, "between_maps": between_maps}
    return leg.edit(trace=MapTrace.model_validate(trace))


def _along(start: Waypoint, end: Waypoint, share: float) -> Point:
    return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share


def _refuelling_at(place: Place | None, name: str) -> Leg:
    """Return a voyage leg that stops to refuel at `place`, or in the open if that is None."""
    if place is None:
        return Leg(kind=LegKind.STOP, name=f"Refuel at {name}" if name else "Refuel", refuel=True)
    verb = "Skim" if place.skim else "Refuel"
    return Leg(
        kind=LegKind.STOP, name=f"{verb} at {name}", refuel=True, price=place.price, skim=place.skim
    )


class _SingleMapTracer:
    """A _SingleMapTracer turns a route's waypoints on a single map into the legs of a voyage."""

    def __init__(
        self, voyage: Voyage, chart: Chart, kind: LegKind, craft: str, world: World | None
    ) -> None:
        self.kind = kind
        self.craft = craft
        self.world = world if kind == LegKind.AIR else None  # only a flight feels its gravity
        self.voyage = voyage
        self.chart = chart
        self.geometry = MapGeometry(chart)
        self.places = {place.name: place for place in chart.place}
        self.renamed = {place.id: place for place in chart.place if place.id}
        self.navigation = navigation_on(voyage, chart)

    def settled(self, waypoint: Waypoint) -> Waypoint:
        """Return the waypoint updated to match its place, which may have been moved or renamed."""
        place = self._place_of(waypoint)
        if place is None:
            return waypoint
        # A place that was renamed in a text editor has no id, so the waypoint remembers it.
        identity = place.id or waypoint.identity
        if identity == place.name:
            identity = ""
        return waypoint.edit(place=place.name, place_id=identity, x=place.x, y=place.y)

    def _place_of(self, waypoint: Waypoint) -> Place | None:
        point = (waypoint.x, waypoint.y)
        named = self.places.get(waypoint.place)
        if named and named.point == point:
            return named
        found = self.renamed.get(waypoint.identity) or self.places.get(waypoint.identity) or named
        if waypoint.place and not found:
            return next((place for place in self.chart.place if place.point == point), None)
        return found

    def spot(self, waypoint: Waypoint) -> Spot:
        place = self.places.get(waypoint.place)
        return waypoint.x, waypoint.y, place.z if place else 0

    def _title(self, start: Waypoint, end: Waypoint) -> str:
        """Return a name for the trip between two waypoints, such as "To Mars".

        A trip to open country on a world's surface is named by its compass heading.
        """
        if end.place or self.chart.kind not in SURFACE:
            return f"To {end.place or 'open space'}"
        eighths = math.atan2(end.x - start.x, end.y - start.y) / math.tau * len(HEADINGS)
        return f"Head {HEADINGS[round(eighths) % len(HEADINGS)]}"

    def hop(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        """Yield the legs from one waypoint to the next, with a launch if the ship had landed."""
        here = self.places.get(start.place)
        if start.land and here:
            launch = Leg(kind=LegKind.LAUNCH, name=f"Leave {here.name}", world=world_of(here))
            yield _traced(end, "launch", [start.x, start.y] * 2, launch)
        if self.chart.is_system:
            yield self._flight(start, end)
        else:
            yield from self._straight_legs(start, end)

    def _flight(self, start: Waypoint, end: Waypoint) -> Leg:
        here = self.places.get(start.place) or (start.x, start.y)
        there = self.places.get(end.place) or (end.x, end.y)
        crossing = StarSystem(self.chart).crossing(here, there)
        leg = Leg(kind=self.chart.kind, name=self._title(start, end)[:1000], crossing=crossing)
        line = [start.x, start.y, end.x, end.y]
        return _traced(end, "", line, leg.navigated_by(self.navigation))

    def _jump(self, start: Waypoint, end: Waypoint) -> Astrogation | None:
        """Return the navigator's check for a hyperspace jump between two waypoints, or None.

        There is one only if both are at places that have a galactic region.
        """
        if self.chart.kind != LegKind.HYPERSPACE or not rolls_between_regions(self.voyage):
            return None
        here = self.places.get(start.place)
        there = self.places.get(end.place)
        if here and there and here.region and there.region:
            return jump_between(self.voyage, here.region, there.region)
        return None

    def _straight_legs(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        """Yield a leg for each stretch of terrain and weather between two waypoints."""
        link = self.geometry.links.get(frozenset((start.place, end.place)))
        jump = None if link else self._jump(start, end)
        navigation = jump or self.navigation
        for index, piece in enumerate(self.geometry.pieces(self.spot(start), self.spot(end), link)):
            name = self._title(start, end)
            if piece.zone:
                name += f", through {piece.zone}"
            elif link:
                name += f", by {link.kind}"
            leg = Leg(
                kind=self.kind,
                craft=self.craft,
                world=self.world,
                name=name[:1000],
                distance=None if jump else self.chart.distance(piece.length),
                terrain=piece.terrain,
                grades=self.chart.grades,
                weather=certain_weather(piece.weather),
                continues=index > 0,
                part=exact(round(piece.end - piece.start, 4)) if jump else ONE,
            )
            if navigation and index == 0:
                leg = leg.navigated_by(navigation)
            line = _along(start, end, piece.start) + _along(start, end, piece.end)
            yield _traced(end, piece.zone, line, leg)

    def stay(self, at: Waypoint, is_start: bool, is_parked: bool) -> Iterator[Leg]:
        """Yield the legs for landing and refuelling at a waypoint, if it asks for them.

        While a carried vehicle is travelling, the fuel is for that vehicle, except where the ship
        is parked.
        """
        place = self.places.get(at.place)
        line = [at.x, at.y] * 2
        if at.land and place and not is_start:
            landing = Leg(kind=LegKind.LANDING, name=f"Land on {place.name}", world=world_of(place))
            yield _traced(at, "landing", line, landing)
        if at.refuel:
            stop = _refuelling_at(place, at.place)
            if self.craft and not is_parked:
                stop = stop.edit(craft=self.craft)
            yield _traced(at, "stop", line, stop)


class LegTracer:
    """A LegTracer makes the legs of a route on any map of an atlas, and from one map to another.

    It raises RefusedError at a waypoint whose map is missing.
    """

    def __init__(self, voyage: Voyage, atlas: Chart, for_players: bool = False) -> None:
        self.voyage = voyage
        self.atlas = atlas
        self.for_players = for_players
        self._sheets: dict[Within, _SingleMapTracer] = {}

    def on(self, within: Within) -> _SingleMapTracer:
        if within not in self._sheets:
            chart = self.atlas.at(within)
            if self.for_players:
                chart = chart.edit(zone=[zone for zone in chart.zone if not zone.hidden])
            kind, craft = travel_on(self.voyage, self.atlas, within)
            name = craft.name if craft else ""
            world = world_under(self.atlas, within)
            self._sheets[within] = _SingleMapTracer(self.voyage, chart, kind, name, world)
        return self._sheets[within]

    def hop(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        if start.within == end.within:
            yield from self.on(end.within).hop(start, end)
            return
        for purpose, leg in legs_between(self.atlas, start, end):
            yield _traced(end, purpose, [end.x, end.y] * 2, leg, between_maps=True)

    def stay(self, points: Sequence[Waypoint], index: int) -> Iterator[Leg]:
        at = points[index]
        is_parked = any(each.within != at.within for each in points[max(0, index - 1) : index + 2])
        return self.on(at.within).stay(at, index == 0, is_parked)
