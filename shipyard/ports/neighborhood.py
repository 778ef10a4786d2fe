"""This module cuts a map down to the places near a port that the players know of.

Trips are priced on that small map, so a port on a large map is no slower, and nothing that is
hidden can sway a fare or a route.
"""

import heapq
import math
from collections.abc import Callable, Iterator
from functools import cached_property

from shipyard.maps.map_model import Chart, Place, TravelAlert
from shipyard.maps.star_systems import StarSystem
from shipyard.ports.port_rules import PortGrade, PortRules
from shipyard.ports.worlds import PortWorld, port_grade, port_world

PLACES_FOR_A_PORT = 5  # that are kept for each port in reach, to refuel or to turn at
PLACES_ON_THE_WAY = 300  # that are kept for a trip to one far port
GRADES_WITH_FUEL = (PortGrade.A, PortGrade.B, PortGrade.C, PortGrade.D)


def _spot(place: Place) -> tuple[float, float, float]:
    return place.x, place.y, place.z


class Neighborhood:
    """A Neighborhood is the part of a map round one port, without its hidden places."""

    def __init__(self, chart: Chart, origin: Place, seed: int, rules: PortRules) -> None:
        self.whole = chart
        self.origin = origin
        self.seed = seed
        self.rules = rules
        secret = {place.name for place in chart.place if place.hidden}
        self.known = [
            place
            for place in chart.place
            if place is origin or not (place.hidden or place.moon_of in secret)
        ]
        self._worlds: dict[str, PortWorld] = {}
        self._marks_fuel = any(place.fuel for place in self.known)

    def world(self, place: Place) -> PortWorld:
        if place.name not in self._worlds:
            self._worlds[place.name] = port_world(place, self.seed, self.rules)
        return self._worlds[place.name]

    def has_fuel(self, place: Place) -> bool:
        """Say whether a place has fuel. On a map that marks none, the better ports do."""
        if self._marks_fuel:
            return place.fuel
        return port_grade(place, self.seed) in GRADES_WITH_FUEL

    def _nearest(self, count: int, distance: Callable[[Place], float]) -> list[Place]:
        # Rounding and the identity settle ties the same way after a rename or a save.
        return heapq.nsmallest(
            count, self.known, key=lambda place: (round(distance(place), 4), place.identity)
        )

    @cached_property
    def _near(self) -> list[Place]:
        """These are the places that are nearest to the port, and those linked to it, in order."""
        origin = self.origin
        count = PLACES_FOR_A_PORT * self.rules.ports_in_reach
        if self.whole.is_system:
            system = StarSystem(self.whole)
            own = system.orbit_of(origin).radius
            return self._nearest(count, lambda place: abs(system.orbit_of(place).radius - own))
        linked = {link.to for link in self.whole.passages if link.origin == origin.name}
        linked |= {link.origin for link in self.whole.passages if link.to == origin.name}

        def distance(place: Place) -> float:
            return 0 if place.name in linked else math.dist(_spot(origin), _spot(place))

        return self._nearest(count, distance)

    def ports(self) -> Iterator[PortWorld]:
        """Yield the other ports nearby that have trade and are not closed, nearest first."""
        places = (each for each in self._near if each is not self.origin)
        worlds = (self.world(each) for each in places if each.alert != TravelAlert.RED)
        return (world for world in worlds if world.traffic)

    @cached_property
    def chart(self) -> Chart:
        return self._cut_to(self._near)

    def chart_to(self, goal: Place) -> Chart:
        """Return a small map that holds the way from the port to one place, which may be hidden."""
        if any(place is goal for place in self._near):
            return self.chart

        def detour(place: Place) -> float:
            spot = _spot(place)
            return math.dist(_spot(self.origin), spot) + math.dist(spot, _spot(goal))

        return self._cut_to([goal, *self._nearest(PLACES_ON_THE_WAY, detour)])

    def _cut_to(self, places: list[Place]) -> Chart:
        whole = self.whole
        names = {self.origin.name, *(place.name for place in places)}
        names |= {place.moon_of for place in (self.origin, *places) if place.moon_of}
        kept = [place for place in whole.place if place.name in names]
        if not self._marks_fuel:
            kept = [place.edit(fuel=self.has_fuel(place)) for place in kept]
        return whole.edit(
            place=kept,
            link=[link for link in whole.passages if link.origin in names and link.to in names],
            inner={name: link for name, link in whole.inner.items() if name == self.origin.name},
            border=(),
            picture="",
        )


def without_hidden_zones(chart: Chart) -> Chart:
    if not any(zone.hidden for zone in chart.zone):
        return chart
    return chart.edit(zone=[zone for zone in chart.zone if not zone.hidden])
