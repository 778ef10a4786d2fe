"""This module says where a vessel is, and where each leg of a voyage leaves it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.base_model import folded
from shipyard.campaign.campaign import NO_MAP
from shipyard.maps.map_model import Point
from shipyard.stored_document import Link
from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind
from shipyard.travel.navigation.roll_results import ENDS_HALFWAY
from shipyard.travel.places_along_voyage import as_label, ends_of
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.voyage import Voyage, Waypoint, Within

NEARBY = (*LAUNCH_OR_LANDING, LegKind.ORBITAL)  # legs that keep a vessel at its world
SAME_POINT = 1e-5  # a trace is rounded to six places


class Position(NamedTuple):
    """A Position is a place, under the name that it then had, or a point between places."""

    place: str = ""  # empty between places
    bound_for: str = ""
    point: Point | None = None
    chart: Link = NO_MAP
    has_landed: bool = False
    aboard: str = ""  # the vessel that carries it, which then says where it is
    within: Within = ()  # its place and point are on the map that these hold
    place_id: str = ""  # the place's identity, where that is not its name

    @property
    def identity(self) -> str:
        return self.place_id or self.place

    def is_at(self, place: str, place_id: str = "") -> bool:
        """Say whether this position is at a place, or on a map that lies within that place.

        A port is thus on its world, and a world is at its star.
        """
        around = [folded(name) for name in self.within]
        wanted = folded(place_id or place)
        if wanted in around or folded(place) in around:
            return True
        if wanted and wanted == folded(self.identity):
            return True
        is_only_a_name = bool(self.place) and not (self.point or self.place_id)
        return is_only_a_name and folded(place) == folded(self.place)

    def towards(self, end: "Position", share: float) -> "Position":
        """Return the position that lies a share of the way from this one to `end`."""
        if share <= 0 or (self.place, self.point) == (end.place, end.point):
            return self
        point = self.point
        if point and end.point and (self.chart, self.within) == (end.chart, end.within):
            point = between(point, end.point, share)
        return Position("", end.place or end.bound_for, point, self.chart, within=self.within)


def between(start: Point, end: Point, share: float) -> Point:
    start_x, start_y = start
    end_x, end_y = end
    return start_x + (end_x - start_x) * share, start_y + (end_y - start_y) * share


def _at(waypoint: Waypoint, chart: Link, has_landed: bool) -> Position:
    return Position(
        place=waypoint.place,
        place_id=waypoint.place_id,
        point=(waypoint.x, waypoint.y),
        chart=chart,
        has_landed=has_landed,
        within=waypoint.within,
    )


def start_of(voyage: Voyage) -> Position | None:
    """Return where a voyage starts, from its first waypoint or its first leg's name, else None."""
    if voyage.waypoint:
        first = voyage.waypoint[0]
        return _at(first, voyage.map, first.land)
    if not voyage.leg:
        return None
    origin, _ = ends_of(voyage.leg[0])
    return Position(as_label(origin)) if origin else None


def _after_traced(row: PlannedLeg, here: Position, goal: Waypoint, chart: Link) -> Position:
    """Return a vessel's position at the end of a voyage leg whose route comes from a map."""
    leg = row.step.leg
    assert leg.trace
    start = leg.trace.line[:2]
    end = leg.trace.line[2:]
    point = between(start, end, float(row.reached))
    if math.dist(point, (goal.x, goal.y)) < SAME_POINT:
        has_landed = leg.kind == LegKind.LANDING or (here.has_landed and not leg.moves)
        has_landed = has_landed and not leg.trace.between_maps  # on a surface map it goes unsaid
        return _at(goal, chart, has_landed)
    if start == end:  # a launch
        return here._replace(has_landed=False)
    return Position("", goal.place, point, chart, within=goal.within)


def _after_typed(row: PlannedLeg, here: Position, arrives: bool) -> Position:
    """Return the vessel's position after a leg that was typed in rather than traced on a map.

    The position is inferred from the leg's name.
    """
    leg = row.step.leg
    _, goal = ends_of(leg)
    name = as_label(goal)
    if not leg.moves or leg.kind in NEARBY:
        if name and leg.kind in (LegKind.STOP, LegKind.LANDING) and not here.point:
            here = here._replace(place=name, place_id="")
        if leg.moves:
            here = here._replace(has_landed=leg.kind == LegKind.LANDING)
        return here
    if here.point and not name:  # a detour on a map, which ends where it began
        return here
    return Position(name) if arrives else Position(bound_for=name)


def positions_after(plan: Plan, here: Position) -> Iterator[Position]:
    """Yield the vessel's position after each leg that a voyage reaches, starting from `here`."""
    voyage = plan.voyage
    goals = {waypoint.id: waypoint for waypoint in voyage.waypoint}
    attempts = (entry for entry in voyage.log if entry.done)
    for row in plan.flown:
        trace = row.step.leg.trace
        mishaps = next(attempts).mishaps if row.played else ()
        is_cut = row.reached < 1 or any(each in (HaltReason.DRY, *ENDS_HALFWAY) for each in mishaps)
        if trace and trace.to in goals and row.reached:
            here = _after_traced(row, here, goals[trace.to], voyage.map)
        elif row.reached > Fraction(0):
            here = _after_typed(row, here, row.step.ends and not is_cut)
        yield here
