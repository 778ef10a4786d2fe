"""This module shows the players where the ship is during a voyage, and nothing of how it ends."""

from copy import copy
from typing import NamedTuple

from shipyard.maps.keep_leg_edits import travels
from shipyard.maps.map_model import Chart
from shipyard.players.voyages import players_copy
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.play import revealed
from shipyard.travel.voyage import Within


class ProgressStop(NamedTuple):
    """A stop is a place, or the end of a leg, that marks the players' progress along a voyage."""

    name: str
    legs: int  # how many are behind the ship when it is there
    is_place: bool = False


def players_plan_in_play(plan: Plan, chart: Chart | None) -> Plan:
    """Return the players' copy of a voyage in play, with no forecast of its fuel.

    The leg that the ship has reached is revealed even if it was secret. Raise RefusedError if a map
    is missing.
    """
    played = plan.prepared.played
    voyage = revealed(plan.voyage)
    reached = plan if voyage is plan.voyage else Plan(voyage, plan.ship)
    seen = copy(players_copy(reached, chart).plan)
    known = played + plan.has_run_dry
    ahead = [PlannedLeg(row.step, row.rules, row.weather, row.hours) for row in seen.rows[known:]]
    seen.rows = [*seen.rows[:known], *ahead]
    seen.last = next((row for row in seen.rows if row.ended), None)
    seen.voyage = seen.voyage.edit(playing=True)  # so that the map shows the ship from the start
    return seen


def stops_along(plan: Plan) -> list[ProgressStop]:
    """List the stops along a voyage: the places of a mapped route, or else the end of each leg."""
    legs, points = plan.voyage.leg, plan.voyage.waypoint
    arrivals = {
        leg.trace.to: index
        for index, leg in enumerate(legs, 1)
        if leg.trace and (travels(leg) or leg.trace.between_maps)
    }
    places = [
        ProgressStop(point.place or "Waypoint", arrivals[point.id], True)
        for point in points[1:]
        if point.id in arrivals
    ]
    start = ProgressStop("Start", 0)
    if places:
        start = ProgressStop(points[0].place or "Start", 0, is_place=True)
    found = [start]
    found += sorted(places, key=lambda place: place.legs)
    for index, leg in enumerate(legs[found[-1].legs :], found[-1].legs + 1):
        is_piece = leg.continues or leg.part < 1
        if is_piece and not found[-1].is_place and found[-1].name == leg.title:
            found.pop()
        if not (places and leg.trace):
            found.append(ProgressStop(leg.title, index))
    return found


def progress(stops: list[ProgressStop], plan: Plan) -> float:
    """Return the ship's position along a list of stops, counted from 0.

    So 1.5 is halfway from the second stop to the third.
    """
    played = plan.prepared.played
    last = max(index for index, stop in enumerate(stops) if stop.legs <= played)
    if last == len(stops) - 1:
        return last
    steps = [row.step for row in plan.rows[stops[last].legs : stops[last + 1].legs]]
    lengths = [(step.index, float(step.km or 1)) for step in steps if step.leg.moves]
    whole = sum(km for _, km in lengths)
    if not whole:
        return last
    return last + sum(km for index, km in lengths if index < played) / whole


def ships_map(plan: Plan, atlas: Chart) -> Within:
    """Return the chain of nested maps that leads to the one the ship is on during play.

    If `atlas`, the outermost map, lacks that map, stop at the nearest enclosing map that it has.
    """
    voyage = plan.voyage
    maps = dict(atlas.maps())
    points = {each.id: each.within for each in voyage.waypoint}
    reached = [leg.trace.to for leg in voyage.leg[: plan.prepared.played] if leg.trace]
    at_start = next(iter(points.values()), ())
    within = points.get(reached[-1], ()) if reached else at_start
    while within not in maps:
        within = within[:-1]
    return within
