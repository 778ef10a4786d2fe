"""This module turns a route's waypoints into ordinary legs, which then plan without the map."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from shipyard.errors import RefusedError
from shipyard.maps.chart import Chart, Place, Point
from shipyard.maps.geometry import Geometry, Spot
from shipyard.maps.ground import zones_of
from shipyard.maps.merging import MAPPED, merged, spelling, travels
from shipyard.maps.nesting import joined, legs_between, renamed_maps, travel_on, world_under
from shipyard.maps.systems import System, world_of
from shipyard.model import REFUSALS
from shipyard.travel.edits import next_navigation, with_legs
from shipyard.travel.kinds import SURFACE, LegKind
from shipyard.travel.leg import Leg, Trace, World, certain
from shipyard.travel.naming import renamed_with_its_ends
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.rule import Navigation
from shipyard.travel.voyage import Hidden, Voyage, Waypoint, Within
from shipyard.units import ONE, exact

PLAYED = "That part of the route has been played. Undo its rolls to change it."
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


def navigation_on(voyage: Voyage, chart: Chart) -> Navigation | None:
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
    return leg.edit(trace=Trace.model_validate(trace))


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
        self.geometry = Geometry(chart)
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
        crossing = System(self.chart).crossing(here, there)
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
                weather=certain(piece.weather),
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


class _Tracer:
    """A _Tracer makes the legs of a route on any map of an atlas, and from one map to another.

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


def waypoints_begun(voyage: Voyage) -> int:
    """Return how many of its waypoints the ship has reached or set out for, in play."""
    begun = {leg.trace.to for leg in voyage.leg[: voyage.played] if leg.trace}
    return max((n + 1 for n, each in enumerate(voyage.waypoint) if each.id in begun), default=0)


def _stay_kind(leg: Leg) -> str:
    """Return a leg's kind if it is a landing or a stop at a waypoint, or else a blank."""
    if not leg.trace or leg.trace.between_maps:
        return ""
    kind = leg.trace.gave.get("kind", "")
    return kind if kind in (LegKind.LANDING, LegKind.STOP) else ""


def _with_stay(hop: list[Leg], played: int, stay: list[Leg]) -> list[Leg]:
    """Return a partly played hop's legs, changed to end with the landing and refuelling in `stay`.

    It raises RefusedError if that would remove one of its first `played` legs.
    """
    wanted = {"", *map(_stay_kind, stay)}
    if not wanted.issuperset(map(_stay_kind, hop[:played])):
        raise RefusedError(PLAYED)
    legs = [leg for leg in hop if _stay_kind(leg) in wanted]
    for new in stay:
        kinds = [_stay_kind(leg) for leg in legs]
        if _stay_kind(new) not in kinds:
            before = [n + 1 for n, leg in enumerate(legs) if leg.trace and kinds[n] != LegKind.STOP]
            legs.insert(max([played, *before]), new)
    return legs


def _legs_by_hop(voyage: Voyage) -> tuple[list[Leg], dict[int, list[Leg]]]:
    """Return the legs before the route, and the rest by the id of the waypoint that they lead to.

    A leg that the GM added goes with the hop that it follows.
    """
    lead: list[Leg] = []
    hops: dict[int, list[Leg]] = {}
    current = lead
    for leg in voyage.leg:
        if leg.trace:
            current = hops.setdefault(leg.trace.to, [])
        current.append(leg)
    return lead, hops


def _with_last_stay_changed(begun: list[Waypoint], wanted: Sequence[Waypoint]) -> list[Waypoint]:
    """Return the waypoints begun in play, with the landing and refuelling wanted at the last.

    It raises RefusedError if `wanted` changes them in any other way.
    """
    if len(wanted) < len(begun):
        raise RefusedError(PLAYED)
    last = wanted[len(begun) - 1]
    changed = [*begun[:-1], begun[-1].edit(refuel=last.refuel, land=last.land)]
    if list(wanted[: len(begun)]) != changed:
        raise RefusedError(PLAYED)
    return changed


def _dated(traced: Voyage, charts: Iterable[Chart]) -> Voyage:
    """Give a voyage a date if it has none and its route crosses a system, whose planets move."""
    if traced.date:
        return traced
    for chart in charts:
        if chart.is_system:
            return traced.edit(date=traced.sets_out or chart.drawn_on)
    return traced


def retraced(voyage: Voyage, atlas: Chart, waypoints: Sequence[Waypoint] | None = None) -> Voyage:
    """Lay a voyage's legs out again from the map, along its own waypoints or along new ones.

    It raises RefusedError if that would change a hop that has been played, or a map is missing.
    """
    tracer = _Tracer(voyage, atlas)
    given = voyage.waypoint if waypoints is None else waypoints
    renamed = renamed_maps(atlas, given)

    def on_its_map(point: Waypoint) -> Waypoint:
        if point.within in renamed:
            return point.edit(within=renamed[point.within])
        return point

    points = [tracer.on(each.within).settled(each) for each in map(on_its_map, given)]
    lead, hops = _legs_by_hop(voyage)
    behind = list(voyage.waypoint[: waypoints_begun(voyage)])
    fixed = len(behind)
    if behind and waypoints is not None and list(waypoints[:fixed]) != behind:
        behind = _with_last_stay_changed(behind, waypoints)
        last = behind[-1].id
        earlier = len(lead) + sum(len(hops.get(each.id, ())) for each in behind[:-1])
        stay = list(tracer.stay(behind, fixed - 1))
        hops[last] = _with_stay(hops[last], voyage.played - earlier, stay)
    points[:fixed] = map(on_its_map, behind)
    points = joined(voyage, atlas, points, fixed)
    legs = lead
    for index, point in enumerate(points):
        old = hops.get(point.id, [])
        if index < fixed:
            legs += old
        else:
            hop = tracer.hop(points[index - 1], point) if index else ()
            legs += merged([*hop, *tracer.stay(points, index)], old)
    kept = {point.id for point in points}
    for waypoint_id, old in hops.items():
        if waypoint_id not in kept:  # the legs that the GM added outlive their hop
            legs += [leg for leg in old if not leg.trace]
    traced = with_legs(voyage, legs).edit(waypoint=points)
    traced = _dated(traced, (tracer.on(each.within).chart for each in points))
    return renamed_with_its_ends(voyage, traced.edit(hidden=hidden_on(traced, atlas)))


def secrets_of(atlas: Chart) -> tuple[set[str], set[str]]:
    """Return the names of an atlas's hidden places and zones, and then those of the rest."""
    hidden: set[str] = set()
    shown: set[str] = set()
    veiled: set[Within] = set()  # the maps that hidden places hold
    for within, chart in atlas.maps():
        is_veiled = within in veiled
        secret = {place.name for place in chart.place if place.hidden or is_veiled}
        secret |= {place.name for place in chart.place if place.moon_of in secret}
        veiled |= {(*within, name) for name in secret.intersection(chart.inner)}
        hidden |= {place.id for place in chart.place if place.name in secret and place.id}
        hidden |= secret | {zone.name for zone in chart.zone if zone.hidden or is_veiled}
        shown |= {place.name for place in chart.place} - secret
        shown |= {zone.name for zone in zones_of(chart) if not (zone.hidden or is_veiled)}
    return hidden, shown


def hidden_on(voyage: Voyage, atlas: Chart) -> Hidden:
    """Return what a voyage must keep from the players: hidden names, and the legs to show instead.

    A name that the voyage has and the map no longer has counts too, unless known to be no secret.
    """
    maps = dict(atlas.maps())
    hidden, shown = secrets_of(atlas)
    names = (hidden | _once_hidden(voyage, atlas, maps)) - {"", *shown}
    instead: list[Leg] = []
    if names or any(zone.hidden for chart in maps.values() for zone in chart.zone):
        instead = _legs_for_players(voyage, atlas, names)
    return Hidden(names=tuple(sorted(names)), instead=tuple(instead))


def _once_hidden(voyage: Voyage, atlas: Chart, maps: dict[Within, Chart]) -> set[str]:
    """Return the names in a voyage that may be secrets which the map no longer has.

    A hidden place may have been renamed, or a hidden zone deleted, while the voyage was closed.
    """
    hidden_spots: set[tuple[Within, Point]] = set()
    for within, chart in maps.items():
        hidden_spots.update((within, place.point) for place in chart.place if place.hidden)
    found = set()
    still_named = {leg.trace.zone for leg in voyage.leg if leg.trace and travels(leg)}
    for waypoint in voyage.waypoint:
        still_named.update((waypoint.place, *waypoint.within))
        if (waypoint.within, (waypoint.x, waypoint.y)) in hidden_spots:
            found.add(waypoint.place)
    if not voyage.hidden:
        return found | still_named
    if atlas.missing_maps:
        return found.union(voyage.hidden.names)
    return found | still_named.intersection(voyage.hidden.names)


def _legs_for_players(voyage: Voyage, atlas: Chart, secrets: set[str]) -> list[Leg]:
    """Return the legs that each hop through a hidden zone would have without that zone."""
    whole = _Tracer(voyage, atlas)
    seen = _Tracer(voyage, atlas, for_players=True)
    laid_over = {leg.trace.to for leg in voyage.leg if leg.trace and leg.trace.zone in secrets}
    instead: list[Leg] = []
    for start, end in pairwise(voyage.waypoint):
        try:
            legs = list(seen.hop(start, end))
        except REFUSALS:  # its map is missing, so what was last known of it stands
            known = voyage.hidden.instead if voyage.hidden else ()
            instead += (leg for leg in known if leg.trace and leg.trace.to == end.id)
            continue
        if end.id in laid_over or legs != list(whole.hop(start, end)):
            instead += filter(travels, legs)
    return instead


def next_id(voyage: Voyage) -> int:
    """Return an id that none of the voyage's waypoints has."""
    return max((waypoint.id for waypoint in voyage.waypoint), default=0) + 1


def following_its_rules(old: Voyage, new: Voyage, atlas: Chart) -> Voyage:
    """Lay an edited voyage's legs out again if its craft or its navigation rule has changed.

    Its craft decide who crosses a world's surface, and its navigation how jumps are measured.
    """
    has_new_craft = new.craft != old.craft and any(each.within for each in new.waypoint)
    with suppress(*REFUSALS):
        if has_new_craft or (new.navigation != old.navigation and new.waypoint):
            return retraced(new, atlas)
    return new
