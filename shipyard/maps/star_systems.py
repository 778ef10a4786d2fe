"""This module gives a map's planets their gravity and orbits, and the flights between them."""

import math
from fractions import Fraction

from shipyard.dates import Date
from shipyard.maps.map_model import EARTH_DIAMETER, Chart, Place, Point
from shipyard.travel.leg import CrossingEnd, SystemCrossing, World, earth
from shipyard.travel.orbit_model import Orbit
from shipyard.travel.solar_system import mass_of
from shipyard.units import AU_KM, Distance, Speed, exact

JUMP_DIAMETERS = 100
BARE = World(name="open space", gravity=Fraction(0), escape=Speed.read("0 mps"), atmosphere=False)


def world_of(place: Place) -> World:
    """Return a place as a world to launch from or land on.

    What the place does not state is Earth's.
    """
    gravity = Fraction(1) if place.gravity is None else place.gravity
    size = place.size.km / EARTH_DIAMETER.km
    escape = place.escape or earth().escape.times(exact(round(math.sqrt(gravity * size), 3)))
    return World(
        name=place.name,
        gravity=gravity,
        escape=escape,
        atmosphere=place.atmosphere,
        trace_air=place.trace_air,
    )


def jump_distance(place: Place | None) -> Distance:
    """Return how far out from a place its jump point is, which is 100 diameters unless typed."""
    if place and place.jump_point:
        return place.jump_point
    diameter = place.size if place else EARTH_DIAMETER
    return diameter.times(Fraction(JUMP_DIAMETERS))


def _end_at(place: Place, orbit: Orbit) -> CrossingEnd:
    return CrossingEnd(
        world=world_of(place), orbit=orbit, has_air=place.atmosphere or place.trace_air
    )


class StarSystem:
    """A StarSystem gives the orbits of the planets on a map, and the flights between them."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.mass = chart.star_mass or 1
        self.date = chart.drawn_on
        self.places = {place.name: place for place in chart.place}
        self.au = float(chart.unit.km / AU_KM)  # in a map unit

    def planet_of(self, place: Place) -> Place:
        """Return the planet that a moon goes round, or the place itself if it is no moon."""
        return self.places.get(place.moon_of, place)

    def circle_through(self, point: Point) -> Orbit:
        """Return the circular orbit of a body drawn at this point on a star system's map.

        The body goes round the star, and is at that point on the date for which the map was drawn.
        """
        x, y = point
        longitude = math.degrees(math.atan2(y, x))
        return Orbit(radius=math.hypot(x, y) * self.au, longitude=longitude, epoch=self.date)

    def orbit_of(self, place: Place) -> Orbit:
        """Return a place's orbit round the star. A moon counts as being at its planet."""
        planet = self.planet_of(place)
        return planet.orbit or self.circle_through(planet.point)

    def drawn_at(self, point: Point, date: Date) -> Point:
        """Return the position that a map must store for a planet to be at `point` on `date`.

        A star system's map stores its planets as they are on one fixed date, so `point` is moved
        round its orbit to that date.
        """
        rate = self.circle_through(point).radians_a_day(self.mass)
        turn = rate * date.since(self.date) / 24
        x, y = point
        moved = complex(x, y) * complex(math.cos(turn), -math.sin(turn))
        return float(f"{moved.real:.6g}"), float(f"{moved.imag:.6g}")

    def crossing(self, start: Place | Point, end: Place | Point) -> SystemCrossing:
        """Return the orbits at both ends of a flight in this star system, and the mass they circle.

        An end that is a bare point, and no place, stands for an empty orbit through that point.
        """
        if isinstance(start, Place) and isinstance(end, Place) and start is not end:
            planet = self.planet_of(start)
            if planet is self.planet_of(end):
                mass = mass_of(world_of(planet), planet.size)
                origin = self._local_end(start)
                goal = self._local_end(end)
                return SystemCrossing(origin=origin, destination=goal, mass=mass, is_local=True)
        return SystemCrossing(origin=self._end(start), destination=self._end(end), mass=self.mass)

    def _end(self, at: Place | Point) -> CrossingEnd:
        if isinstance(at, Place):
            return _end_at(at, self.orbit_of(at))
        return CrossingEnd(world=BARE, orbit=self.circle_through(at))

    def _local_end(self, place: Place) -> CrossingEnd:
        """Return the orbit data for a planet or moon at the start or end of a flight.

        The flight is one that stays among a single planet and its moons, so the orbit is measured
        from that planet.
        """
        km = place.moon_radius.km if place.moon_of and place.moon_radius else place.size.km / 2
        orbit = Orbit(radius=float(km / AU_KM), epoch=self.date)
        return _end_at(place, orbit).edit(is_centre=not place.moon_of)


def days_of_interest(chart: Chart) -> float:
    """Return how many days a star system's date slider spans: 12 orbits of its fastest planet."""
    system = StarSystem(chart)
    periods = [system.orbit_of(place).period(system.mass) for place in chart.place]
    return 12 * min(periods, default=100)
