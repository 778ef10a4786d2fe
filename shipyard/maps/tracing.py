"""From waypoints to ordinary legs, which then plan without the map."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from shipyard.maps.chart import Chart, Place, Zone
from shipyard.maps.geometry import Geometry, Spot
from shipyard.maps.merging import MAPPED, merged, spelling, travels
from shipyard.travel.burns import earth
from shipyard.travel.edits import next_navigation, with_legs
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg, Trace, World, certain
from shipyard.travel.naming import renamed_with_its_ends
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.rule import Navigation
from shipyard.travel.voyage import Hidden, Voyage, Waypoint
from shipyard.units import ONE, exact

PLAYED = "That part of the route has been played. Undo its rolls to change it."


def jump_between(voyage: Voyage, origin: str, to: str) -> Astrogation:
    """With the data, aid and skill of the voyage's last jump."""
    return next_navigation(voyage, Astrogation).edit(origin=origin, to=to)


def navigation_on(voyage: Voyage, chart: Chart) -> Navigation | None:
    """For a hop that is no jump between regions."""
    rule = voyage.navigation
    return (
        next_navigation(voyage, rule).for_any_hop() if rule and chart.kind in rule.kinds else None
    )


class _Tracer:
    def __init__(self, voyage: Voyage, chart: Chart) -> None:
        self.voyage, self.chart, self.geometry = voyage, chart, Geometry(chart)
        self.places = {place.name: place for place in chart.place}
        self.navigation = navigation_on(voyage, chart)

    def settled(self, waypoint: Waypoint) -> Waypoint:
        """A waypoint follows its place when that is moved or renamed."""
        place = self.places.get(waypoint.place)
        if waypoint.place and not place:
            place = next((p for p in self.chart.place if p.point == (waypoint.x, waypoint.y)), None)
        return waypoint.edit(place=place.name, x=place.x, y=place.y) if place else waypoint

    def spot(self, waypoint: Waypoint) -> Spot:
        place = self.places.get(waypoint.place)
        return waypoint.x, waypoint.y, place.z if place else 0

    def traced(self, to: Waypoint, zone: str, line: Sequence[float], leg: Leg) -> Leg:
        gave = {key: text for key in MAPPED if (text := spelling(leg, key))}
        trace = Trace.model_validate(
            {"to": to.id, "zone": zone, "line": [round(n, 6) for n in line], "gave": gave}
        )
        return leg.edit(trace=trace)

    def hop(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        chart, here, there = self.chart, self.places.get(start.place), self.places.get(end.place)
        link = self.geometry.links.get(frozenset((start.place, end.place)))
        if start.land and here:
            launch = Leg(kind=LegKind.LAUNCH, name=f"Leave {here.name}", world=_world(here))
            yield self.traced(end, "launch", [start.x, start.y] * 2, launch)
        jump = None
        regions = [place.region for place in (here, there) if place and place.region]
        if chart.kind == LegKind.HYPERSPACE and len(regions) == 2 and not link:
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
                kind=chart.kind,
                name=f"To {end.place or 'a waypoint'}{way}"[:1000],
                distance=None if jump else chart.distance(piece.length),
                terrain=piece.terrain,
                weather=certain(piece.weather),
                continues=index > 0,
                part=exact(round(piece.end - piece.start, 4)) if jump else ONE,
            )
            if navigation and not index:
                leg = leg.navigated_by(navigation)
            yield self.traced(end, piece.zone, line, leg)

    def stay(self, at: Waypoint) -> Iterator[Leg]:
        place, line = self.places.get(at.place), [at.x, at.y] * 2
        if at.land and place and at.id != self.voyage.waypoint[0].id:
            landing = Leg(kind=LegKind.LANDING, name=f"Land on {place.name}", world=_world(place))
            yield self.traced(at, "landing", line, landing)
        if at.refuel:
            price, skim = (place.price, place.skim) if place else (None, False)
            name = f"{'Skim' if skim else 'Refuel'} at {at.place}" if at.place else "Refuel"
            stop = Leg(kind=LegKind.STOP, name=name, refuel=True, price=price, skim=skim)
            yield self.traced(at, "stop", line, stop)


def _world(place: Place) -> World:
    """A place states only its gravity, so it is taken to be of Earth's size."""
    gravity = Fraction(1) if place.gravity is None else place.gravity
    escape = earth().escape.times(exact(round(math.sqrt(gravity), 3)))
    return World(name=place.name, gravity=gravity, escape=escape)


def waypoints_begun(voyage: Voyage) -> int:
    """How many the ship has reached or set out for, in play."""
    begun = {leg.trace.to for leg in voyage.leg[: voyage.played] if leg.trace}
    return max((n + 1 for n, each in enumerate(voyage.waypoint) if each.id in begun), default=0)


def _stay_kind(leg: Leg) -> str:
    kind = leg.trace.gave.get("kind", "") if leg.trace else ""
    return kind if kind in (LegKind.LANDING, LegKind.STOP) else ""


def _with_stay(hop: list[Leg], played: int, stay: list[Leg]) -> list[Leg]:
    """A hop of which so many legs are played, ending with this landing and refuelling."""
    wanted = {"", *map(_stay_kind, stay)}
    if not wanted.issuperset(map(_stay_kind, hop[:played])):
        raise ValueError(PLAYED)
    legs = [leg for leg in hop if _stay_kind(leg) in wanted]
    for new in stay:
        kinds = [_stay_kind(leg) for leg in legs]
        if _stay_kind(new) not in kinds:
            before = [n + 1 for n, leg in enumerate(legs) if leg.trace and kinds[n] != LegKind.STOP]
            legs.insert(max([played, *before]), new)
    return legs


def retraced(voyage: Voyage, chart: Chart, waypoints: Sequence[Waypoint] | None = None) -> Voyage:
    """Raises ValueError if that would change a hop that has been played."""
    tracer = _Tracer(voyage, chart)
    points = [
        tracer.settled(each) for each in (voyage.waypoint if waypoints is None else waypoints)
    ]
    tracer.voyage = voyage.edit(waypoint=points)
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
            raise ValueError(PLAYED)
        earlier = len(lead) + sum(len(hops.get(each.id, ())) for each in behind[:-1])
        stay = list(tracer.stay(behind[-1]))
        hops[last.id] = _with_stay(hops[last.id], voyage.played - earlier, stay)
    points[:fixed] = behind
    legs, kept = lead, {point.id for point in points}
    orphans = [leg for hop, old in hops.items() if hop not in kept for leg in old if not leg.trace]
    for index, point in enumerate(points):
        fresh = [*(tracer.hop(points[index - 1], point) if index else ()), *tracer.stay(point)]
        old = hops.get(point.id, [])
        legs += old if index < fixed else merged(fresh, old)
    traced = with_legs(voyage, [*legs, *orphans]).edit(waypoint=points)
    return renamed_with_its_ends(voyage, traced.edit(hidden=hidden_on(traced, chart)))


def hidden_on(voyage: Voyage, chart: Chart) -> Hidden:
    """What the voyage names and the map no longer has counts too, unless known to be no secret."""
    named: list[Place | Zone] = [*chart.place, *chart.zone]
    spots = {place.point for place in chart.place if place.hidden}
    names = {each.name for each in named if each.hidden}
    still_named = {waypoint.place for waypoint in voyage.waypoint}
    still_named |= {leg.trace.zone for leg in voyage.leg if leg.trace and travels(leg)}
    # A hidden place may have been renamed, or a hidden zone deleted, while the voyage was closed.
    earlier = {w.place for w in voyage.waypoint if (w.x, w.y) in spots}
    earlier |= still_named.intersection(voyage.hidden.names) if voyage.hidden else still_named
    names = (names | earlier) - {"", *(each.name for each in named if not each.hidden)}
    instead: list[Leg] = []
    if names or any(zone.hidden for zone in chart.zone):
        shown = chart.edit(zone=[zone for zone in chart.zone if not zone.hidden])
        whole, seen = _Tracer(voyage, chart), _Tracer(voyage, shown)
        laid_over = {leg.trace.to for leg in voyage.leg if leg.trace and leg.trace.zone in names}
        for start, end in pairwise(voyage.waypoint):
            legs = list(seen.hop(start, end))
            if end.id in laid_over or legs != list(whole.hop(start, end)):
                instead += filter(travels, legs)
    return Hidden(names=tuple(sorted(names)), instead=tuple(instead))


def next_id(voyage: Voyage) -> int:
    return max((waypoint.id for waypoint in voyage.waypoint), default=0) + 1
