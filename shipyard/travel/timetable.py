"""Dates for the legs that depend on them: flights between moving planets, and waits."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from shipyard.dates import Date
from shipyard.travel.burns import Movement, way_of
from shipyard.travel.craft import Craft
from shipyard.travel.flight import Flight
from shipyard.travel.leg import Crossing
from shipyard.travel.orbit import AU, DAY, J2000, Way
from shipyard.travel.sky import Floats, length, state
from shipyard.travel.state import Step, Timing
from shipyard.travel.transfers import km_along, transfer
from shipyard.travel.voyage import Voyage

SAMPLES = 64


def _begun_at(voyage: Voyage) -> list[float]:
    """The hours at which each played leg began, and then those at which the next will."""
    found, hours = [], 0.0
    for entry in voyage.log:
        if entry.done:
            found.append(hours)
        hours += entry.hours or 0
    return [*found, hours]


def _km_to(crossing: Crossing, depart: float, hours: Floats) -> Floats:
    """To where the destination is so much later."""
    origin, goal = crossing.origin, crossing.destination
    if crossing.is_local:
        radii = (0 if end.is_centre else end.orbit.radius for end in (origin, goal))
        return np.full_like(hours, abs(next(radii) - next(radii)) * AU)
    start = state(origin.orbit, crossing.mass, depart)[0]
    return length(state(goal.orbit, crossing.mass, depart + hours / 24)[0] - start) * AU


def _intercept(
    km_after: Callable[[Floats], Floats], farthest: float, km: float, hours: float, power: float
) -> float:
    """The hours until the ship first meets its target, if it flies `km` in `hours`."""
    low, high = 0.0, hours * (farthest / km) ** power * 1.001
    for _ in range(5):
        times = np.linspace(low, high, SAMPLES)
        spare = times - hours * (km_after(times) / km) ** power
        met = max(1, int((spare >= 0).argmax()))
        low, high = times[met - 1], times[met]
    return float(high)


def _straight(movement: Movement, date: Date, took: float | None, is_typed: bool) -> Timing:
    crossing = movement.head.crossing
    assert crossing
    km_after, hours = partial(_km_to, crossing, date.hours / 24), took or 0.0
    if took and movement.km and not (is_typed or crossing.is_local or movement.head.distance):
        farthest = (crossing.origin.orbit.farthest + crossing.destination.orbit.farthest) * AU
        power = 1 if movement.flight.coasts or movement.head.navigation else 0.5
        whole = float(movement.km) / movement.scale
        hours = _intercept(km_after, farthest, whole, took, power)
    return Timing(date, hours, Way.STRAIGHT, float(km_after(np.array([hours]))[0]))


def _on_orbit(movement: Movement, date: Date, typed: float | None) -> Timing:
    head, scale = movement.head, movement.scale
    assert head.crossing
    # What is left of a flight that ended early is still on the orbit that it began.
    whole = typed / scale if typed else None
    depart = date.plus(-(whole or 0) * (1 - scale)).hours / 24
    found = transfer(head.crossing, depart, whole and whole / 24, head.aerobrake)
    flight = Flight(found.delta_v * scale, found.days * DAY * scale)
    return Timing(
        date, typed or found.days * 24 * scale, Way.ORBIT, km_along(head.crossing, found), flight
    )


def timetable(
    voyage: Voyage, crafts: Sequence[Craft], movements: Sequence[Movement], steps: Sequence[Step]
) -> dict[int, Timing]:
    """By each movement's first leg, from the steps as they were last worked out."""
    epochs = (leg.crossing.origin.orbit.epoch for leg in voyage.leg if leg.crossing)
    start, begun = voyage.sets_out or next(epochs, J2000), _begun_at(voyage)
    heads = {movement.legs[0]: movement for movement in movements}
    found, planned, clock = dict[int, Timing](), [step.hours or 0 for step in steps], 0.0
    for index, leg in enumerate(voyage.leg):
        clock = begun[index] if index < len(begun) else clock + planned[index - 1]
        date, movement = start.plus(clock), heads.get(index)
        if movement and leg.waits_until:
            is_known = voyage.sets_out and leg.waits_until.calendar == date.calendar
            hours = max(0, leg.waits_until.since(date)) if is_known else 0
            found[index], planned[index] = Timing(date, hours), hours
        elif movement and leg.crosses:
            parts = [steps[each] for each in movement.legs]
            is_typed = all(step.leg.hours is not None for step in parts)
            took = parts[0].movement_hours
            if way_of(leg, crafts[movement.craft]) == Way.ORBIT:
                found[index] = _on_orbit(movement, date, took if is_typed else None)
            else:
                found[index] = _straight(movement, date, took, is_typed)
            for step in (each for each in parts if each.leg.hours is None):
                planned[step.index] = found[index].hours * float(step.share)
    return found


def has_settled(before: Mapping[int, Timing], after: Mapping[int, Timing]) -> bool:
    def figures(timing: Timing) -> tuple[float, ...]:
        return timing.date.hours, timing.hours, timing.km / 1e6

    return before.keys() == after.keys() and all(
        math.isclose(old, new, rel_tol=0, abs_tol=1e-4)
        for index, timing in after.items()
        for old, new in zip(figures(before[index]), figures(timing), strict=True)
    )
