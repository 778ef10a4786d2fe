"""A route through maps that lie inside one another, and the legs from one to the next."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from shipyard.maps.chart import Chart, Place
from shipyard.maps.systems import jump_distance, world_of
from shipyard.travel.kinds import SURFACE, Chassis, LegKind
from shipyard.travel.leg import Leg, World
from shipyard.travel.voyage import Vehicle, Voyage, Waypoint, Within

GROUND_CRAFT = {
    LegKind.LAND: (Chassis.LAND, Chassis.SKIMMER, Chassis.AIR),
    LegKind.SEA: (Chassis.SEA, Chassis.SUBMARINE, Chassis.SKIMMER, Chassis.AIR),
    LegKind.AIR: (Chassis.AIR,),
}


def ground_craft(voyage: Voyage, kind: LegKind) -> Vehicle | None:
    """The carried craft that best suits a surface of this kind."""
    suited = (c for each in GROUND_CRAFT.get(kind, ()) for c in voyage.craft if c.chassis == each)
    return next(suited, None)


def travel_on(voyage: Voyage, atlas: Chart, within: Within) -> tuple[LegKind, Vehicle | None]:
    """The kind of leg on a map, and its carried craft. With none, the ship flies over a world."""
    kind = atlas.at(within).kind
    if kind not in SURFACE or atlas.kind in SURFACE:
        return kind, None
    craft = ground_craft(voyage, kind)
    return LegKind.AIR if craft is None or craft.chassis == Chassis.AIR else kind, craft


def _door(atlas: Chart, within: Within) -> Place:
    """The place that holds this map."""
    return next(place for place in atlas.at(within[:-1]).place if place.name == within[-1])


def world_under(atlas: Chart, within: Within) -> World | None:
    """Gives the world whose surface this map shows, if it lies inside one."""
    while within and atlas.at(within).kind in SURFACE:
        if atlas.at(within[:-1]).kind not in SURFACE:
            return world_of(_door(atlas, within))
        within = within[:-1]
    return None


def _is_door(outer: Waypoint, inner: Waypoint) -> bool:
    return inner.within == (*outer.within, outer.place)


def _port(chart: Chart, near: Waypoint, start: Waypoint | None = None) -> Place | None:
    """A starport, or failing any a place with fuel: the one at the start, or else the nearest."""
    known = [place for place in chart.place if not place.hidden]
    ports = [p for p in known if p.starport not in ("", "X")] or [p for p in known if p.fuel]
    ports = [place for place in ports if start and place.name == start.place] or ports
    return min(ports, key=lambda place: math.dist(place.point, (near.x, near.y)), default=None)


class _Joiner:
    def __init__(self, voyage: Voyage, atlas: Chart, points: Sequence[Waypoint]) -> None:
        self.voyage, self.atlas, self.route = voyage, atlas, list[Waypoint]()
        self._ids = count(max(each.id for each in (*points, *voyage.waypoint)) + 1)

    def _visit(self, within: Within, place: str, x: float, y: float) -> None:
        last = self.route[-1]
        if (last.within, last.x, last.y) != (within, x, y):
            self.route.append(Waypoint(id=next(self._ids), place=place, x=x, y=y, within=within))

    def _drives_on(self, within: Within) -> bool:
        """Whether the ship lands on this map and then stays parked."""
        is_world = bool(within) and self.atlas.at(within[:-1]).kind not in SURFACE
        return is_world and travel_on(self.voyage, self.atlas, within)[1] is not None

    def _back_to_the_ship(self) -> None:
        within, first = self.route[-1].within, len(self.route) - 1
        while first and self.route[first - 1].within[: len(within)] == within:
            first -= 1
        parked = next(each for each in self.route[first:] if each.within == within)
        if first:
            self._visit(within, parked.place, parked.x, parked.y)
        elif port := _port(self.atlas.at(within), self.route[-1], parked):
            self._visit(within, port.name, *port.point)

    def _enter(self, within: Within) -> None:
        door = _door(self.atlas, within)
        self._visit(within[:-1], door.name, *door.point)

    def add(self, goal: Waypoint) -> None:
        last = self.route[-1]
        if last.within != goal.within and not _is_door(last, goal):
            while (here := self.route[-1].within) != goal.within[: len(here)]:
                if self._drives_on(here):
                    self._back_to_the_ship()
                if _is_door(goal, self.route[-1]):
                    break
                self._enter(here)
            for depth in range(len(self.route[-1].within), len(goal.within)):
                self._enter(goal.within[: depth + 1])
        is_new = all(goal.id != each.id for each in self.voyage.waypoint)
        if is_new and _is_door(self.route[-1], goal) and self._drives_on(goal.within):
            port = _port(self.atlas.at(goal.within), goal)
            if port and port.point != (goal.x, goal.y):
                self._visit(goal.within, port.name, *port.point)
        self.route.append(goal)


def joined(voyage: Voyage, atlas: Chart, points: Sequence[Waypoint], fixed: int) -> list[Waypoint]:
    """With the waypoints that it takes to get from one map to another, after the first `fixed`."""
    if not any(each.within for each in points):
        return list(points)
    joiner, fixed = _Joiner(voyage, atlas, points), max(1, fixed)
    joiner.route += points[:fixed]
    for goal in points[fixed:]:
        joiner.add(goal)
    return joiner.route


def legs_between(atlas: Chart, start: Waypoint, end: Waypoint) -> Iterator[tuple[str, Leg]]:
    """From a place into its own map, or out again. Each comes with what it is for."""
    is_leaving = len(start.within) > len(end.within)
    inside = start if is_leaving else end
    inner, outer = atlas.at(inside.within), atlas.at(inside.within[:-1])
    is_world = inner.kind in SURFACE and outer.kind not in SURFACE
    there = next((place for place in inner.place if place.name == inside.place), None)
    body = _door(atlas, inside.within) if inner.kind in SURFACE else there
    if not is_leaving and start.land and is_world:
        return
    ground = body if is_leaving else _door(atlas, inside.within)
    if ground and (is_world if is_leaving and inner.kind in SURFACE else start.land):
        yield (
            "launch",
            Leg(kind=LegKind.LAUNCH, name=f"Leave {ground.name}", world=world_of(ground)),
        )
    if outer.kind == LegKind.HYPERSPACE != inner.kind:
        inward = f"Run in to {body.name}" if body else "Run in"
        name = "Run out to the jump point" if is_leaving else inward
        yield "run", Leg(kind=LegKind.INTERPLANETARY, name=name, distance=jump_distance(body))
    if body and is_world and not is_leaving:
        name = f"Land at {end.place}" if end.place else f"Land on {body.name}"
        yield "touchdown", Leg(kind=LegKind.LANDING, name=name, world=world_of(body))


def renamed_maps(atlas: Chart, points: Sequence[Waypoint]) -> dict[Within, Within]:
    """Where a place that holds a map has been renamed, that map is known by its places."""
    maps, found = dict(atlas.maps()), dict[Within, Within]()
    for point in (each for each in points if each.within not in maps):
        spot = point.place, point.x, point.y
        for within, chart in maps.items():
            is_alike = len(within) == len(point.within)
            if is_alike and any((p.name, p.x, p.y) == spot for p in chart.place):
                found.setdefault(point.within, within)
    return found
