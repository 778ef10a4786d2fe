"""From waypoints to ordinary legs, which then plan without the map."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from shipyard.maps.chart import Chart, Place
from shipyard.maps.geometry import Geometry, Spot
from shipyard.travel.burns import earth
from shipyard.travel.leg import Astrogation, Leg, Trace, World
from shipyard.travel.voyage import Voyage, Waypoint
from shipyard.units import exact

# The keys that the map fills in. Any other key of a leg is the GM's.
MAPPED = ("kind", "name", "distance", "terrain", "weather", "refuel", "price", "world")
FIRST_JUMP = {"data": "month", "aid": "navcomputer"}


def _spelling(leg: Leg, key: str) -> str:
    value = getattr(leg, key)
    if key == "weather":
        return ",".join(
            name if len(value) == 1 else f"{name} {weight}" for name, weight in value.items()
        )
    if isinstance(value, World):
        return f"{value.gravity} {value.escape} {value.atmosphere}"
    return str(value or "")


def jump_between(voyage: Voyage, origin: str, to: str) -> Astrogation:
    """With the data, aid and skill of the voyage's last jump."""
    last = next((leg.astrogation for leg in reversed(voyage.leg) if leg.astrogation), None)
    keys = {"origin": origin, "to": to}
    return last.edit(**keys) if last else Astrogation.model_validate(keys | FIRST_JUMP)


class _Tracer:
    def __init__(self, voyage: Voyage, chart: Chart) -> None:
        self.voyage, self.chart, self.geometry = voyage, chart, Geometry(chart)
        self.places = {place.name: place for place in chart.place}

    def settled(self, waypoint: Waypoint) -> Waypoint:
        """A waypoint follows its place when that is moved or renamed."""
        place = self.places.get(waypoint.place)
        if waypoint.place and not place:
            place = next((p for p in self.chart.place if p.point == (waypoint.x, waypoint.y)), None)
        return waypoint.edit(place=place.name, x=place.x, y=place.y) if place else waypoint

    def spot(self, waypoint: Waypoint) -> Spot:
        place = self.places.get(waypoint.place)
        return waypoint.x, waypoint.y, place.z if place else 0

    def leg(self, to: Waypoint, zone: str, line: Sequence[float], **keys: Any) -> Leg:
        leg = Leg.model_validate(keys)
        gave = {key: text for key in MAPPED if (text := _spelling(leg, key))}
        trace = Trace.model_validate(
            {"to": to.id, "zone": zone, "line": [round(n, 6) for n in line], "gave": gave}
        )
        return leg.edit(trace=trace)

    def hop(self, start: Waypoint, end: Waypoint) -> Iterator[Leg]:
        chart, here, there = self.chart, self.places.get(start.place), self.places.get(end.place)
        link = self.geometry.links.get(frozenset((start.place, end.place)))
        if start.land and here:
            yield self.leg(
                end,
                "launch",
                [start.x, start.y] * 2,
                kind="launch",
                name=f"Leave {here.name}",
                world=_world(here),
            )
        jump = None
        if (
            chart.kind == "hyperspace"
            and here
            and there
            and here.region
            and there.region
            and not link
        ):
            jump = jump_between(self.voyage, here.region, there.region)
        pieces = self.geometry.pieces(self.spot(start), self.spot(end), link)
        for index, piece in enumerate(pieces):
            line = [
                n
                for t in piece[:2]
                for n in (start.x + (end.x - start.x) * t, start.y + (end.y - start.y) * t)
            ]
            goal = f"To {end.place or 'a waypoint'}"
            yield self.leg(
                end,
                piece.zone,
                line,
                kind=chart.kind,
                name=f"{goal}, by {link.kind}"
                if link and not piece.zone
                else f"{goal}, through {piece.zone}"
                if piece.zone
                else goal,
                distance=None if jump else chart.distance(piece.length),
                terrain=piece.terrain,
                weather=piece.weather or "calm",
                continues=index > 0,
                part=exact(round(piece.end - piece.start, 4)) if jump else 1,
                astrogation=None if index else jump,
            )

    def stay(self, at: Waypoint) -> Iterator[Leg]:
        place, line = self.places.get(at.place), [at.x, at.y] * 2
        if at.land and place and at.id != self.voyage.waypoint[0].id:
            yield self.leg(
                at,
                "landing",
                line,
                kind="landing",
                name=f"Land on {place.name}",
                world=_world(place),
            )
        if at.refuel:
            name = f"Refuel at {at.place}" if at.place else "Refuel"
            yield self.leg(
                at, "stop", line, kind="stop", name=name, refuel=True, price=place and place.price
            )


def _world(place: Place) -> World:
    """A place states only its gravity, so it is taken to be of Earth's size."""
    gravity = Fraction(1) if place.gravity is None else place.gravity
    escape = earth().escape.times(exact(round(math.sqrt(gravity), 3)))
    return World(name=place.name, gravity=gravity, escape=escape)


def _with_typing(fresh: Leg, old: Leg) -> Leg:
    """The map's new figures, under whatever the GM typed on the old leg."""
    gave = old.trace.gave if old.trace else {}
    keys = {key: getattr(fresh, key) for key in MAPPED if _spelling(old, key) == gave.get(key, "")}
    keys |= {"trace": fresh.trace, "continues": fresh.continues, "part": fresh.part}
    if fresh.astrogation and not old.verse:
        regions = {"origin": fresh.astrogation.origin, "to": fresh.astrogation.to}
        keys["astrogation"] = (old.astrogation or fresh.astrogation).edit(**regions)
    elif old.astrogation and "distance" not in gave:
        keys["astrogation"] = None
    return old.edit(**keys)


def _merged(fresh: list[Leg], old: list[Leg]) -> list[Leg]:
    """One hop's legs. Those that the GM added stay after the leg that they followed."""
    traced = [leg for leg in old if leg.trace]
    head = next(
        (
            leg
            for leg in traced
            if leg.trace and leg.trace.zone not in ("launch", "landing", "stop")
        ),
        None,
    )
    merged, homes = list[Leg](), dict[int, int]()
    for leg in fresh:
        zone = leg.trace.zone if leg.trace else ""
        starts = not leg.continues and zone not in ("launch", "landing", "stop")
        twin = next(
            (o for o in traced if o.trace and o.trace.zone == zone and id(o) not in homes), None
        )
        if (
            twin is None
            and starts
            and head
            and id(head) not in homes
            and not any(f.trace and head.trace and f.trace.zone == head.trace.zone for f in fresh)
        ):
            twin = head
        if twin:
            homes[id(twin)] = len(merged)
            leg = _with_typing(leg, twin)
        if head and twin is not head and zone not in ("launch", "landing", "stop"):
            # The craft holds for the whole hop, and the navigation sits on its first leg.
            leg = leg.edit(
                craft=head.craft,
                kind=head.kind
                if head.trace and head.kind != head.trace.gave.get("kind")
                else leg.kind,
            )
            if starts and (
                head.verse or (head.astrogation and leg.astrogation is None and leg.distance)
            ):
                leg = leg.edit(verse=head.verse, astrogation=head.astrogation)
            leg = leg.edit(cruise=head.cruise) if starts else leg
        merged.append(leg)
    added: dict[int, list[Leg]] = {}
    after = len(merged) - 1
    for leg in old:
        if leg.trace:
            after = homes.get(id(leg), len(merged) - 1)
        else:
            added.setdefault(after, []).append(leg)
    return [
        each for index, leg in enumerate(merged) for each in (leg, *added.get(index, ()))
    ] + added.get(-1, [])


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
    begun = {leg.trace.to for leg in voyage.leg[: voyage.played] if leg.trace}
    fixed = max((n + 1 for n, each in enumerate(voyage.waypoint) if each.id in begun), default=0)
    if waypoints is not None and tuple(waypoints[:fixed]) != voyage.waypoint[:fixed]:
        raise ValueError("That part of the route has been played. Undo its rolls to change it.")
    points[:fixed] = voyage.waypoint[:fixed]
    legs, kept = lead, {point.id for point in points}
    orphans = [leg for hop, old in hops.items() if hop not in kept for leg in old if not leg.trace]
    for index, point in enumerate(points):
        fresh = [*(tracer.hop(points[index - 1], point) if index else ()), *tracer.stay(point)]
        old = hops.get(point.id, [])
        legs += old if index < fixed else _merged(fresh, old)
    same = legs[: voyage.played + 1] == list(voyage.leg[: voyage.played + 1])
    return voyage.edit(waypoint=points, leg=[*legs, *orphans], rolls=voyage.rolls if same else ())


def next_id(voyage: Voyage) -> int:
    return max((waypoint.id for waypoint in voyage.waypoint), default=0) + 1


def without_secrets(voyage: Voyage, chart: Chart) -> Voyage:
    """For players: no leg is named after a hidden place or zone."""
    secrets = [p.name for p in chart.place if p.hidden] + [z.name for z in chart.zone if z.hidden]

    def masked(text: str) -> str:
        for name in sorted(filter(None, secrets), key=len, reverse=True):
            text = text.replace(name, "an uncharted place")
        return text

    def leg_masked(leg: Leg) -> Leg:
        world = leg.world and leg.world.edit(name=masked(leg.world.name))
        return leg.edit(name=masked(leg.name), world=world)

    log = [entry.edit(text=masked(entry.text)) for entry in voyage.log]
    return voyage.edit(leg=[leg_masked(leg) for leg in voyage.leg], log=log)
