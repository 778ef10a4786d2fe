"""From waypoints to ordinary legs, which then plan without the map."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from shipyard.errors import RefusedError
from shipyard.maps.chart import Chart, Place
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
    """With the data, aid and skill of the voyage's last jump."""
    return next_navigation(voyage, Astrogation).edit(origin=origin, to=to)


def rolls_between_regions(voyage: Voyage) -> bool:
    """A map's regions bring astrogation with them, unless the voyage names another rule."""
    return voyage.navigation in (None, Astrogation)


def navigation_on(voyage: Voyage, chart: Chart) -> Navigation | None:
    """For a hop that is no jump between regions."""
    rule = voyage.navigation
    return (
        next_navigation(voyage, rule).for_any_hop() if rule and chart.kind in rule.kinds else None
    )


def _traced(
    to: Waypoint, zone: str, line: Sequence[float], leg: Leg, between_maps: bool = False
) -> Leg:
    gave = {key: text for key in MAPPED if (text := spelling(leg, key))}
    ends = [round(n, 6) for n in line]
    trace = {"to": to.id, "zone": zone, "line": ends, "gave": gave, "between_maps": between_maps}
    return leg.edit(trace=Trace.model_validate(trace))


class _Sheet:
    """The legs on one map."""

    def __init__(
        self, voyage: Voyage, chart: Chart, kind: LegKind, craft: str, world: World | None
    ) -> None:
        self.kind, self.craft = kind, craft
        self.world = world if kind == LegKind.AIR else None  # only a flight feels its gravity
        self.voyage, self.chart, self.geometry = voyage, chart, Geometry(chart)
        self.places = {place.name: place for place in chart.place}
        self.renamed = {place.id: place for place in chart.place if place.id}
        self.navigation = navigation_on(voyage, chart)

    def settled(self, waypoint: Waypoint) -> Waypoint:
        """A waypoint follows its place when that is moved or renamed."""
        if (place := self._place_of(waypoint)) is None:
            return waypoint
        # A place that was renamed in a text editor has no id, so the waypoint remembers it.
        identity = place.id or waypoint.identity
        identity = "" if identity == place.name else identity
        return waypoint.edit(place=place.name, place_id=identity, x=place.x, y=place.y)

    def _place_of(self, waypoint: Waypoint) -> Place | None:
        point, named = (waypoint.x, waypoint.y), self.places.get(waypoint.place)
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
        """A hop over a surface that ends at no place is called by its heading."""
        if end.place or self.chart.kind not in SURFACE:
            return f"To {end.place or 'open space'}"
        eighths = math.atan2(end.x - start.x, end.y - start.y) / math.tau * len(HEADINGS)
        return f"Head {HEADINGS[round(eighths) % len(HEADINGS)]}"

    def hop(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        chart, here, there = self.chart, self.places.get(start.place), self.places.get(end.place)
        link = self.geometry.links.get(frozenset((start.place, end.place)))
        if start.land and here:
            launch = Leg(kind=LegKind.LAUNCH, name=f"Leave {here.name}", world=world_of(here))
            yield _traced(end, "launch", [start.x, start.y] * 2, launch)
        if chart.is_system:
            crossing = System(chart).crossing(here or (start.x, start.y), there or (end.x, end.y))
            leg = Leg(kind=chart.kind, name=self._title(start, end)[:1000], crossing=crossing)
            line = [start.x, start.y, end.x, end.y]
            yield _traced(end, "", line, leg.navigated_by(self.navigation))
            return
        jump = None
        regions = [place.region for place in (here, there) if place and place.region]
        is_charted = chart.kind == LegKind.HYPERSPACE and len(regions) == 2 and not link
        if is_charted and rolls_between_regions(self.voyage):
            jump = jump_between(self.voyage, *regions)
        pieces = self.geometry.pieces(self.spot(start), self.spot(end), link)
        navigation = jump or self.navigation
        for index, piece in enumerate(pieces):
            line = [
                n
                for t in piece[:2]
                for n in (start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t)
            ]
            way = f", through {piece.zone}" if piece.zone else f", by {link.kind}" if link else ""
            leg = Leg(
                kind=self.kind,
                craft=self.craft,
                world=self.world,
                name=f"{self._title(start, end)}{way}"[:1000],
                distance=None if jump else chart.distance(piece.length),
                terrain=piece.terrain,
                weather=certain(piece.weather),
                continues=index > 0,
                part=exact(round(piece.end - piece.start, 4)) if jump else ONE,
            )
            if navigation and not index:
                leg = leg.navigated_by(navigation)
            yield _traced(end, piece.zone, line, leg)

    def stay(self, at: Waypoint, is_start: bool, is_parked: bool) -> Iterator[Leg]:
        """Fuel is for the ship where it is parked, and elsewhere for the craft that is out."""
        place, line = self.places.get(at.place), [at.x, at.y] * 2
        if at.land and place and not is_start:
            landing = Leg(kind=LegKind.LANDING, name=f"Land on {place.name}", world=world_of(place))
            yield _traced(at, "landing", line, landing)
        if at.refuel:
            price, skim = (place.price, place.skim) if place else (None, False)
            name = f"{'Skim' if skim else 'Refuel'} at {at.place}" if at.place else "Refuel"
            stop = Leg(kind=LegKind.STOP, name=name, refuel=True, price=price, skim=skim)
            stop = stop.edit(craft=self.craft) if self.craft and not is_parked else stop
            yield _traced(at, "stop", line, stop)


class _Tracer:
    """For every map of an atlas. Raises RefusedError at a waypoint whose map is missing."""

    def __init__(self, voyage: Voyage, atlas: Chart, for_players: bool = False) -> None:
        self.voyage, self.atlas, self.for_players = voyage, atlas, for_players
        self._sheets: dict[Within, _Sheet] = {}

    def on(self, within: Within) -> _Sheet:
        if within not in self._sheets:
            chart = self.atlas.at(within)
            if self.for_players:
                chart = chart.edit(zone=[zone for zone in chart.zone if not zone.hidden])
            kind, craft = travel_on(self.voyage, self.atlas, within)
            name, world = craft.name if craft else "", world_under(self.atlas, within)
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
        return self.on(at.within).stay(at, not index, is_parked)


def waypoints_begun(voyage: Voyage) -> int:
    """How many the ship has reached or set out for, in play."""
    begun = {leg.trace.to for leg in voyage.leg[: voyage.played] if leg.trace}
    return max((n + 1 for n, each in enumerate(voyage.waypoint) if each.id in begun), default=0)


def _stay_kind(leg: Leg) -> str:
    kind = leg.trace.gave.get("kind", "") if leg.trace and not leg.trace.between_maps else ""
    return kind if kind in (LegKind.LANDING, LegKind.STOP) else ""


def _with_stay(hop: list[Leg], played: int, stay: list[Leg]) -> list[Leg]:
    """A hop of which so many legs are played, ending with this landing and refuelling."""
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


def retraced(voyage: Voyage, atlas: Chart, waypoints: Sequence[Waypoint] | None = None) -> Voyage:
    """Raises RefusedError if that would change a hop that has been played, or a map is missing."""
    tracer, given = _Tracer(voyage, atlas), voyage.waypoint if waypoints is None else waypoints
    renamed = renamed_maps(atlas, given)

    def on_its_map(point: Waypoint) -> Waypoint:
        return point.edit(within=renamed[point.within]) if point.within in renamed else point

    points = [tracer.on(each.within).settled(each) for each in map(on_its_map, given)]
    lead, hops, current = list[Leg](), dict[int, list[Leg]](), None
    for leg in voyage.leg:
        current = leg.trace.to if leg.trace else current
        (lead if current is None else hops.setdefault(current, [])).append(leg)
    behind = list(voyage.waypoint[: waypoints_begun(voyage)])
    fixed = len(behind)
    if behind and waypoints is not None and list(waypoints[:fixed]) != behind:
        # Only what the ship has yet to do at the last of them can change.
        last, wanted = behind[-1], waypoints[fixed - 1] if len(waypoints) >= fixed else behind[-1]
        behind[-1] = last.edit(refuel=wanted.refuel, land=wanted.land)
        if list(waypoints[:fixed]) != behind:
            raise RefusedError(PLAYED)
        earlier = len(lead) + sum(len(hops.get(each.id, ())) for each in behind[:-1])
        stay = list(tracer.stay(behind, fixed - 1))
        hops[last.id] = _with_stay(hops[last.id], voyage.played - earlier, stay)
    points[:fixed] = map(on_its_map, behind)
    points = joined(voyage, atlas, points, fixed)
    legs, kept = lead, {point.id for point in points}
    orphans = [leg for hop, old in hops.items() if hop not in kept for leg in old if not leg.trace]
    for index, point in enumerate(points):
        old = hops.get(point.id, [])
        if index < fixed:
            legs += old
        else:
            hop = tracer.hop(points[index - 1], point) if index else ()
            legs += merged([*hop, *tracer.stay(points, index)], old)
    traced = with_legs(voyage, [*legs, *orphans]).edit(waypoint=points)
    charts = (tracer.on(each.within).chart for each in points)
    date = voyage.date or next((chart.drawn_on for chart in charts if chart.is_system), None)
    if date != voyage.date:
        traced = traced.edit(date=voyage.sets_out or date)
    return renamed_with_its_ends(voyage, traced.edit(hidden=hidden_on(traced, atlas)))


def secrets_of(atlas: Chart) -> tuple[set[str], set[str]]:
    """The names on all its maps that are hidden, and those that are not."""
    hidden, shown, veiled = set[str](), set[str](), set[Within]()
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
    """What the voyage names and the map no longer has counts too, unless known to be no secret."""
    names, shown = secrets_of(atlas)
    maps = dict(atlas.maps())
    spots = {(within, p.point) for within, chart in maps.items() for p in chart.place if p.hidden}
    still_named = {name for each in voyage.waypoint for name in (each.place, *each.within)}
    still_named |= {leg.trace.zone for leg in voyage.leg if leg.trace and travels(leg)}
    # A hidden place may have been renamed, or a hidden zone deleted, while the voyage was closed.
    earlier = {w.place for w in voyage.waypoint if (w.within, (w.x, w.y)) in spots}
    earlier |= still_named.intersection(voyage.hidden.names) if voyage.hidden else still_named
    if voyage.hidden and atlas.missing_maps:
        earlier.update(voyage.hidden.names)
    names = (names | earlier) - {"", *shown}
    instead: list[Leg] = []
    if names or any(zone.hidden for chart in maps.values() for zone in chart.zone):
        whole, seen = _Tracer(voyage, atlas), _Tracer(voyage, atlas, for_players=True)
        laid_over = {leg.trace.to for leg in voyage.leg if leg.trace and leg.trace.zone in names}
        for start, end in pairwise(voyage.waypoint):
            try:
                legs = list(seen.hop(start, end))
            except REFUSALS:  # its map is missing, so what was last known of it stands
                known = voyage.hidden.instead if voyage.hidden else ()
                instead += (leg for leg in known if leg.trace and leg.trace.to == end.id)
                continue
            if end.id in laid_over or legs != list(whole.hop(start, end)):
                instead += filter(travels, legs)
    return Hidden(names=tuple(sorted(names)), instead=tuple(instead))


def next_id(voyage: Voyage) -> int:
    return max((waypoint.id for waypoint in voyage.waypoint), default=0) + 1


def following_its_rules(old: Voyage, new: Voyage, atlas: Chart) -> Voyage:
    """Its craft decide who crosses a world's surface, and its navigation how jumps are measured."""
    has_new_craft = new.craft != old.craft and any(each.within for each in new.waypoint)
    with suppress(*REFUSALS):
        if has_new_craft or (new.navigation != old.navigation and new.waypoint):
            return retraced(new, atlas)
    return new
