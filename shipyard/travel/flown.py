"""This module rebuilds the path of a played flight from its log.

No later edit to the ship or the pace then moves it.
"""

from collections.abc import Sequence

from shipyard.dates import Date
from shipyard.travel.craft import Craft
from shipyard.travel.flight import Flight
from shipyard.travel.hohmann import hohmann_round_a_planet, km_across
from shipyard.travel.movements import Movement
from shipyard.travel.orbit import FlightPath
from shipyard.travel.space_flight import way_for_a_set_time
from shipyard.travel.voyage import VoyageLogEntry


def as_flown(movement: Movement, craft: Craft, log: Sequence[VoyageLogEntry], date: Date) -> Flight:
    """Return a played flight between worlds, with the path and the time that its log records.

    `log` has the entry of each of the movement's legs, and `date` is when it began.
    """
    crossing = movement.crossing
    head = movement.head
    flight = movement.steps[0].flight
    assert crossing
    way = log[0].way or head.way or way_for_a_set_time(head, craft)
    if (
        head.navigation and way == FlightPath.STRAIGHT
    ):  # its roll changes the time, and not the path
        return flight
    waited = log[0].waited
    hours = max(0, sum(entry.hours or 0 for entry in log) - waited)
    if crossing.is_local and way == FlightPath.ORBIT:
        km = hohmann_round_a_planet(crossing, head.aerobrake).km
    elif crossing.is_local:
        km = km_across(crossing)
    elif not hours or movement.scale < 1:
        km = flight.km / movement.scale
    else:
        from shipyard.travel import orbit_search, transfers

        day = date.plus(waited).hours / 24
        if way == FlightPath.ORBIT:
            km = transfers.km_along(crossing, transfers.Transfer(day, hours / 24, 0))
        else:
            km = orbit_search.km_to_intercept(crossing, day, lambda _: hours)
    seconds = (hours + waited) * 3600
    return flight._replace(way=way, km=km * movement.scale, seconds=seconds, waits=waited * 3600)
