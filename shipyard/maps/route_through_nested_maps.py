"""This module leads a route in and out of maps that lie inside one another."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

from shipyard.maps.map_model import Chart, Place
from shipyard.maps.star_systems import jump_distance, world_of
from shipyard.travel.enums import SURFACE, Chassis, LegKind
from shipyard.travel.leg import Leg, World
from shipyard.travel.voyage import Vehicle, Voyage, Waypoint, Within

GROUND_CRAFT = {
    LegKind.LAND: (Chassis.LAND, Chassis.SKIMMER, Chassis.AIR),
    LegKind.SEA: (Chassis.SEA, Chassis.SUBMARINE, Chassis.SKIMMER, Chassis.AIR),
    LegKind.AIR: (Chassis.AIR,),
}


def ground_craft(voyage: Voyage, kind: LegKind) -> Vehicle | None:
    """Return the carried craft that best suits a surface of this kind, if there is one."""
    for chassis in GROUND_CRAFT.get(kind, ()):
        for craft in voyage.craft:
            if craft.chassis == chassis:
                return craft
    return None


def travel_on(voyage: Voyage, atlas: Chart, within: Within) -> tuple[LegKind, Vehicle | None]:
    """Return how a voyage crosses one of its maps: the kind of travel, and the vehicle used.

    The vehicle is one that the ship carries for crossing a world's surface, or None if the ship
    itself travels. A ship with no suitable vehicle flies over the world.
    """
    kind = atlas.at(within).kind
    if kind not in SURFACE or atlas.kind in SURFACE:
        return kind, None
    craft = ground_craft(voyage, kind)
    if craft is None or craft.chassis == Chassis.AIR:
        return LegKind.AIR, craft
    return kind, craft


def _door(atlas: Chart, within: Within) -> Place:
    """Return the place that a nested map belongs to, such as the planet for a map of its
    surface.
    """
    return next(place for place in atlas.at(within[:-1]).place if place.name == within[-1])


def world_under(atlas: Chart, within: Within) -> World | None:
    """Return the world whose surface a map shows, if the map lies inside one."""
    while within and atlas.at(within).kind in SURFACE:
        if atlas.at(within[:-1]).kind not in SURFACE:
            return world_of(_door(atlas, within))
        within = within[:-1]
    return None


def _is_door(outer: Waypoint, inner: Waypoint) -> bool:
    """Say whether waypoint `outer` is at the place whose own map holds waypoint `inner`.

    For example, `outer` is at a planet and `inner` is on the map of that planet's surface.
    """
    return inner.within == (*outer.within, outer.place)


def _port(chart: Chart, near: Waypoint, start: Waypoint | None = None) -> Place | None:
    """Return the starport on a map for the ship to land at, or with none, a place with fuel.

    It prefers the one at `start`, and then the one nearest to `near`. It returns None if there is
    neither kind.
    """
    known = [place for place in chart.place if not place.hidden]
    ports = [place for place in known if place.starport not in ("", "X")]
    if not ports:
        ports = [place for place in known if place.fuel]
    for place in ports:
        if start and place.name == start.place:
            return place
    return min(ports, key=lambda place: math.dist(place.point, (near.x, near.y)), default=None)


class _Joiner:
    """A _Joiner builds a route waypoint by waypoint, adding those that lead from map to map."""

    def __init__(self, voyage: Voyage, atlas: Chart, points: Sequence[Waypoint]) -> None:
        self.voyage = voyage
        self.atlas = atlas
        self.route = list[Waypoint]()
        self._ids = count(max(each.id for each in (*points, *voyage.waypoint)) + 1)

    def _visit(self, within: Within, place: str, x: float, y: float) -> None:
        last = self.route[-1]
        if (last.within, last.x, last.y) != (within, x, y):
            self.route.append(Waypoint(id=next(self._ids), place=place, x=x, y=y, within=within))

    def _drives_on(self, within: Within) -> bool:
        """Say whether a nested map is a world's surface that is crossed in a carried vehicle.

        The ship then lands and stays parked.
        """
        is_world = bool(within) and self.atlas.at(within[:-1]).kind not in SURFACE
        return is_world and travel_on(self.voyage, self.atlas, within)[1] is not None

    def _back_to_the_ship(self) -> None:
        within = self.route[-1].within
        first = len(self.route) - 1
        while first and self.route[first - 1].within[: len(within)] == within:
            first -= 1
        parked = next(each for each in self.route[first:] if each.within == within)
        if first:
            self._visit(within, parked.place, parked.x, parked.y)
        elif port := _port(self.atlas.at(within), self.route[-1], parked):
            self._visit(within, port.name, port.x, port.y)

    def _visit_door(self, within: Within) -> None:
        door = _door(self.atlas, within)
        self._visit(within[:-1], door.name, door.x, door.y)

    def _leave_inner_maps(self, goal: Waypoint) -> None:
        """Add the waypoints that take the route out of nested maps, on its way to `goal`.

        It stops on the goal's map, or on one in which the goal's map is nested.
        """
        while True:
            here = self.route[-1].within
            if here == goal.within[: len(here)]:
                return
            if self._drives_on(here):
                self._back_to_the_ship()
            if _is_door(goal, self.route[-1]):
                return
            self._visit_door(here)

    def add(self, goal: Waypoint) -> None:
        last = self.route[-1]
        if last.within != goal.within and not _is_door(last, goal):
            self._leave_inner_maps(goal)
            for depth in range(len(self.route[-1].within), len(goal.within)):
                self._visit_door(goal.within[: depth + 1])
        is_new = all(goal.id != each.id for each in self.voyage.waypoint)
        if is_new and _is_door(self.route[-1], goal) and self._drives_on(goal.within):
            port = _port(self.atlas.at(goal.within), goal)
            if port and port.point != (goal.x, goal.y):
                self._visit(goal.within, port.name, port.x, port.y)
        self.route.append(goal)


def joined(voyage: Voyage, atlas: Chart, points: Sequence[Waypoint], fixed: int) -> list[Waypoint]:
    """Return a route's waypoints, adding any that are needed to enter and leave nested maps.

    The first `fixed` waypoints are left as they are.
    """
    if not any(each.within for each in points):
        return list(points)
    joiner = _Joiner(voyage, atlas, points)
    fixed = max(1, fixed)
    joiner.route += points[:fixed]
    for goal in points[fixed:]:
        joiner.add(goal)
    return joiner.route


def legs_between(atlas: Chart, start: Waypoint, end: Waypoint) -> Iterator[tuple[str, Leg]]:
    """Yield the legs that go from a place into its nested map, or back out.

    Each comes after a label: "launch", "run" (to or from the jump point) or "touchdown".
    """
    if len(start.within) > len(end.within):
        return _legs_out(atlas, start)
    return _legs_in(atlas, start, end)


def _body_at(atlas: Chart, inside: Waypoint) -> Place | None:
    """Return the planet or other place that a waypoint on a nested map is at, or None.

    On the map of a world's surface, it is that world.
    """
    inner = atlas.at(inside.within)
    if inner.kind in SURFACE:
        return _door(atlas, inside.within)
    return next((place for place in inner.place if place.name == inside.place), None)


def _is_surface_of_a_world(atlas: Chart, within: Within) -> bool:
    return atlas.at(within).kind in SURFACE and atlas.at(within[:-1]).kind not in SURFACE


def _has_jump_point(atlas: Chart, within: Within) -> bool:
    """Say whether a ship enters this nested map by coming out of hyperspace.

    That is so if it lies directly inside a map of stars, and is not one itself.
    """
    is_among_stars = atlas.at(within[:-1]).kind == LegKind.HYPERSPACE
    return is_among_stars and atlas.at(within).kind != LegKind.HYPERSPACE


def _launch_from(place: Place) -> Leg:
    return Leg(kind=LegKind.LAUNCH, name=f"Leave {place.name}", world=world_of(place))


def _legs_out(atlas: Chart, start: Waypoint) -> Iterator[tuple[str, Leg]]:
    body = _body_at(atlas, start)
    if atlas.at(start.within).kind in SURFACE:
        launches = _is_surface_of_a_world(atlas, start.within)
    else:
        launches = start.land
    if body and launches:
        yield "launch", _launch_from(body)
    if _has_jump_point(atlas, start.within):
        name = "Run out to the jump point"
        yield "run", Leg(kind=LegKind.INTERPLANETARY, name=name, distance=jump_distance(body))


def _legs_in(atlas: Chart, start: Waypoint, end: Waypoint) -> Iterator[tuple[str, Leg]]:
    body = _body_at(atlas, end)
    is_world = _is_surface_of_a_world(atlas, end.within)
    if start.land:
        if is_world:  # the ship is on its ground already
            return
        yield "launch", _launch_from(_door(atlas, end.within))
    if _has_jump_point(atlas, end.within):
        name = f"Run in to {body.name}" if body else "Run in"
        yield "run", Leg(kind=LegKind.INTERPLANETARY, name=name, distance=jump_distance(body))
    if body and is_world:
        name = f"Land at {end.place}" if end.place else f"Land on {body.name}"
        yield "touchdown", Leg(kind=LegKind.LANDING, name=name, world=world_of(body))


def renamed_maps(atlas: Chart, points: Sequence[Waypoint]) -> dict[Within, Within]:
    """Find the nested maps that a route has lost track of because a place was renamed.

    A nested map is addressed by the names of the places entered to reach it, such as a star and
    then its planet. The result maps each old address to the new one. A map is recognised by having
    a waypoint's place at the same position.
    """
    maps = dict(atlas.maps())
    found: dict[Within, Within] = {}
    for point in points:
        if point.within in maps:
            continue
        spot = point.place, point.x, point.y
        for within, chart in maps.items():
            is_alike = len(within) == len(point.within)
            if is_alike and any((place.name, place.x, place.y) == spot for place in chart.place):
                found.setdefault(point.within, within)
    return found
