"""Where a vessel is, and where each leg of a voyage leaves it."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from shipyard.campaign.campaign import NO_MAP
from shipyard.maps.chart import Point
from shipyard.model import folded
from shipyard.stored import Link
from shipyard.travel.engine import Halt
from shipyard.travel.kinds import WELL, LegKind
from shipyard.travel.milestones import as_label, ends_of
from shipyard.travel.navigation.course import ENDS_HALFWAY
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.voyage import Voyage, Waypoint, Within

NEARBY = (*WELL, LegKind.ORBITAL)  # legs that keep a vessel at its world
SAME_POINT = 1e-5  # a trace is rounded to six places


class Position(NamedTuple):
    """A place, under the name that it then had, or a point between places."""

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
        """A port is on its world, and a world is at its star."""
        around = [folded(name) for name in self.within]
        if folded(place_id or place) in (folded(self.identity) or None, *around):
            return True
        is_only_a_name = self.place and not (self.point or self.place_id)
        return folded(place) in (folded(self.place) if is_only_a_name else None, *around)

    def towards(self, end: "Position", share: float) -> "Position":
        """Partway along a leg."""
        if share <= 0 or (self.place, self.point) == (end.place, end.point):
            return self
        point = self.point
        if point and end.point and (self.chart, self.within) == (end.chart, end.within):
            point = between(point, end.point, share)
        return Position("", end.place or end.bound_for, point, self.chart, within=self.within)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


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
    """As far as the voyage itself says."""
    if voyage.waypoint:
        first = voyage.waypoint[0]
        return _at(first, voyage.map, first.land)
    name = ends_of(voyage.leg[0])[0] if voyage.leg else ""
    return Position(as_label(name)) if name else None


def _after_traced(row: PlannedLeg, here: Position, goal: Waypoint, chart: Link) -> Position:
    leg = row.step.leg
    assert leg.trace
    point = between(leg.trace.line[:2], leg.trace.line[2:], float(row.reached))
    if math.dist(point, (goal.x, goal.y)) < SAME_POINT:
        has_landed = leg.kind == LegKind.LANDING or (here.has_landed and not leg.moves)
        has_landed = has_landed and not leg.trace.between_maps  # on a surface map it goes unsaid
        return _at(goal, chart, has_landed)
    if leg.trace.line[:2] == leg.trace.line[2:]:  # a launch
        return here._replace(has_landed=False)
    return Position("", goal.place, point, chart, within=goal.within)


def _after_typed(row: PlannedLeg, here: Position, arrives: bool) -> Position:
    """A leg that no map gave says where it goes by its name, if at all."""
    leg = row.step.leg
    name = as_label(ends_of(leg)[1])
    if not leg.moves or leg.kind in NEARBY:
        has_landed = leg.kind == LegKind.LANDING if leg.moves else here.has_landed
        named = name and leg.kind in (LegKind.STOP, LegKind.LANDING) and not here.point
        here = here._replace(place=name, place_id="") if named else here
        return here._replace(has_landed=has_landed)
    if here.point and not name:  # a detour on a map, which ends where it began
        return here
    return Position(name) if arrives else Position(bound_for=name)


def positions_after(plan: Plan, here: Position) -> Iterator[Position]:
    """For each leg that the plan reaches."""
    voyage = plan.voyage
    goals = {waypoint.id: waypoint for waypoint in voyage.waypoint}
    attempts = (entry for entry in voyage.log if entry.done)
    for row in plan.flown:
        trace, mishaps = row.step.leg.trace, next(attempts).mishaps if row.played else ()
        is_cut = row.reached < 1 or any(each in (Halt.DRY, *ENDS_HALFWAY) for each in mishaps)
        if trace and trace.to in goals and row.reached:
            here = _after_traced(row, here, goals[trace.to], voyage.map)
        elif row.reached > Fraction(0):
            here = _after_typed(row, here, row.step.ends and not is_cut)
        yield here
