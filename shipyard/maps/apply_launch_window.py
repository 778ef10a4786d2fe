"""This module sets a flight across a star system to leave in a chosen launch window."""

from typing import NamedTuple

from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.maps.map_model import Chart
from shipyard.maps.star_systems import StarSystem
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import Leg, SystemCrossing
from shipyard.travel.leg_edits import with_legs
from shipyard.travel.leg_grouping import movement_of, shares_of
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import Plan
from shipyard.travel.rocket_physics import Rocket
from shipyard.travel.transfer_orbits import Transfer
from shipyard.travel.voyage import Voyage
from shipyard.units import exact

WAIT = "Wait for the launch window"


class FlightStart(NamedTuple):
    """A FlightStart holds a flight between planets, its earliest date and the ship's delta-V then.

    That date comes before any wait for a launch window.
    """

    crossing: SystemCrossing
    date: Date
    delta_v: float | None  # None if the craft is not held to any


def crossing_between(chart: Chart, origin: str, goal: str) -> SystemCrossing:
    """Describe the flight between two named places on a system's map, or raise RefusedError."""
    if not chart.is_system:
        raise RefusedError("its places have no orbits; a system's map has a star_mass")
    start = chart.place[chart.find(origin)]
    end = chart.place[chart.find(goal)]
    if start is end:
        raise RefusedError(f"both ends are {start.name}")
    return StarSystem(chart).crossing(start, end)


def _wait_before(voyage: Voyage, index: int) -> int | None:
    """Return the index of the leg that waits for a launch window just before this one, or None.

    A wait that has already been played does not count.
    """
    if index > voyage.played and voyage.leg[index - 1].waits_until:
        return index - 1
    return None


def flight_start_of(plan: Plan, index: int) -> FlightStart:
    """Return the earliest date and the delta-V available for the flight at this leg index.

    They are what is needed to choose its launch window.
    """
    row = plan.rows[index]
    wait = _wait_before(plan.voyage, index)
    timing = plan.rows[index if wait is None else wait].step.timing
    assert row.step.crossing and timing
    date = timing.date.plus(-timing.waited)
    if not row.rule.spends_delta_v or Rocket(row.rule.craft.stages).endless:
        return FlightStart(row.step.crossing, date, None)
    level = row.before[row.step.tank] if row.before else row.rule.full
    return FlightStart(row.step.crossing, date, float(level))


def with_transfer(plan: Plan, index: int, chosen: Transfer, aerobrake: bool) -> Voyage:
    """Return the voyage with one flight between planets set to use the chosen transfer orbit.

    A leg that waits for the departure date is put before it if need be.
    """
    voyage = plan.voyage
    now = flight_start_of(plan, index).date
    legs = list(voyage.leg)
    movement = movement_of(voyage, index)
    for part, share in zip(movement.legs, shares_of(voyage, movement)[0], strict=True):
        legs[part] = legs[part].edit(hours=exact(round(chosen.days * 24, 4)) * share)
    legs[index] = legs[index].edit(way=FlightPath.ORBIT, aerobrake=aerobrake)
    until = None
    if chosen.depart * 24 > now.hours + 1 / 60:
        until = Date(now.calendar, chosen.depart * 24).to_the_minute
    wait = _wait_before(voyage, index)
    if wait is not None:
        legs[wait] = legs[wait].edit(until=until)
        if legs[wait] == Leg(kind=LegKind.STOP, name=WAIT):
            del legs[wait]
    elif until:
        legs.insert(index, Leg(kind=LegKind.STOP, name=WAIT, until=until))
    return with_legs(voyage, legs).edit(date=voyage.date or voyage.sets_out or now)
