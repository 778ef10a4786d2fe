"""This module makes the legs that a map gives for one hop, and for a stay at one waypoint."""

import math
from collections.abc import Iterator, Sequence

from shipyard.maps.chart import Chart, Place, Point
from shipyard.maps.geometry import MapGeometry, Spot
from shipyard.maps.keep_leg_edits import MAPPED, spelling
from shipyard.maps.nested_maps import legs_between, travel_on, world_under
from shipyard.maps.star_systems import StarSystem, world_of
from shipyard.travel.edits import next_navigation
from shipyard.travel.kinds import SURFACE, LegKind
from shipyard.travel.leg import Leg, MapTrace, World, certain_weather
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
    """Return the astrogation for a jump between two regions.

    It has the data, aid and skill of the voyage's last jump.
    """
    return next_navigation(voyage, Astrogation).edit(origin=origin, to=to)


def rolls_between_regions(voyage: Voyage) -> bool:
    """Say whether a voyage rolls astrogation between a map's regions.

    It does unless it names another navigation rule.
    """
    return voyage.navigation in (None, Astrogation)


def navigation_on(voyage: Voyage, chart: Chart) -> NavigationRule | None:
    """Return the navigation, if any, for a hop on this map that is not a jump between regions."""
    rule = voyage.navigation
    if rule and chart.kind in rule.kinds:
        return next_navigation(voyage, rule).for_any_hop()
    return None


def _traced(
    to: Waypoint, zone: str, line: Sequence[float], leg: Leg, between_maps: bool = False
) -> Leg:
    """Mark a leg with the waypoint that it leads to, its line and what the map gave it."""
    spelled = {key: spelling(leg, key) for key in MAPPED}
    gave = {key: text for key, text in spelled.items() if text}
    ends = [round(coordinate, 6) for coordinate in line]
    trace = {"to": to.id, "zone": zone, "line": ends, "gave": gave, "between_maps": between_maps}
    return leg.edit(trace=MapTrace.model_validate(trace))


def _along(start: Waypoint, end: Waypoint, share: float) -> Point:
    return start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share


def _refuelling_at(place: Place | None, name: str) -> Leg:
    """Return the stop for fuel at a waypoint of this name, which need not be at a place."""
    if place is None:
        return Leg(kind=LegKind.STOP, name=f"Refuel at {name}" if name else "Refuel", refuel=True)
    verb = "Skim" if place.skim else "Refuel"
    return Leg(
        kind=LegKind.STOP, name=f"{verb} at {name}", refuel=True, price=place.price, skim=place.skim
    )


class _Sheet:
    """A _Sheet makes the legs between waypoints that lie on one map."""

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
        """Bring a waypoint up to date with its place, which may have been moved or renamed."""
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
        """Name a hop after where it ends, or by its heading if it ends at no place on a surface."""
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
        """Return the astrogation for a hop, if it is a jump between two places with regions."""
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
                weather=certain_weather(piece.weather),
                continues=index > 0,
                part=exact(round(piece.end - piece.start, 4)) if jump else ONE,
            )
            if navigation and index == 0:
                leg = leg.navigated_by(navigation)
            line = _along(start, end, piece.start) + _along(start, end, piece.end)
            yield _traced(end, piece.zone, line, leg)

    def stay(self, at: Waypoint, is_start: bool, is_parked: bool) -> Iterator[Leg]:
        """Yield the landing and the refuelling that a waypoint asks for.

        Fuel is for the ship where it is parked, and elsewhere for the craft that is out.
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
        self._sheets: dict[Within, _Sheet] = {}

    def on(self, within: Within) -> _Sheet:
        if within not in self._sheets:
            chart = self.atlas.at(within)
            if self.for_players:
                chart = chart.edit(zone=[zone for zone in chart.zone if not zone.hidden])
            kind, craft = travel_on(self.voyage, self.atlas, within)
            name = craft.name if craft else ""
            world = world_under(self.atlas, within)
            self._sheets[within] = _Sheet(self.voyage, chart, kind, name, world)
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
