"""Choosing the date of a flight across a system."""

from typing import NamedTuple

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.maps.chart import Chart
from shipyard.maps.systems import System
from shipyard.travel.edits import with_legs
from shipyard.travel.flight import Rocket
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Crossing, Leg
from shipyard.travel.movements import movement_of, shares_of
from shipyard.travel.orbit import Way
from shipyard.travel.plan import Plan
from shipyard.travel.transfers import Transfer
from shipyard.travel.voyage import Voyage
from shipyard.units import exact

WAIT = "Wait for the launch window"


class Opening(NamedTuple):
    """How things stand before a flight, and before any wait for it."""

    crossing: Crossing
    date: Date
    delta_v: float | None  # None if the craft is not held to any


def crossing_between(chart: Chart, origin: str, goal: str) -> Crossing:
    """Raises RefusedError."""
    if not chart.is_system:
        raise RefusedError("its places have no orbits; a system's map has a star_mass")
    start, end = (chart.place[chart.find(name)] for name in (origin, goal))
    if start is end:
        raise RefusedError(f"both ends are {start.name}")
    return System(chart).crossing(start, end)


def _wait_before(voyage: Voyage, index: int) -> int | None:
    return index - 1 if index > voyage.played and voyage.leg[index - 1].waits_until else None


def opening_of(plan: Plan, index: int) -> Opening:
    row, wait = plan.rows[index], _wait_before(plan.voyage, index)
    timing = plan.rows[index if wait is None else wait].step.timing
    assert row.step.crossing and timing
    is_held = row.rule.spends_delta_v and not Rocket(row.rule.craft.stages).endless
    level = row.before[row.step.tank] if row.before else row.rule.full
    date = timing.date.plus(-timing.waited)
    return Opening(row.step.crossing, date, float(level) if is_held else None)


def with_transfer(plan: Plan, index: int, chosen: Transfer, aerobrake: bool) -> Voyage:
    """The flight takes that orbit, after a wait until its day."""
    voyage, now = plan.voyage, opening_of(plan, index).date
    legs, movement = list(voyage.leg), movement_of(voyage, index)
    for part, share in zip(movement.legs, shares_of(voyage, movement)[0], strict=True):
        legs[part] = legs[part].edit(hours=exact(round(chosen.days * 24, 4)) * share)
    legs[index] = legs[index].edit(way=Way.ORBIT, aerobrake=aerobrake)
    day = Date(now.calendar, chosen.depart * 24).to_the_minute
    until = day if chosen.depart * 24 > now.hours + 1 / 60 else None
    if (wait := _wait_before(voyage, index)) is not None:
        legs[wait] = legs[wait].edit(until=until)
        if legs[wait] == Leg(kind=LegKind.STOP, name=WAIT):
            del legs[wait]
    elif until:
        legs.insert(index, Leg(kind=LegKind.STOP, name=WAIT, until=until))
    return with_legs(voyage, legs).edit(date=voyage.date or voyage.sets_out or now)
