"""The places of a map as worlds, and those of a system's map as bodies in orbit."""

import math
from fractions import Fraction

from shipyard.dates import Date
from shipyard.maps.chart import EARTH_DIAMETER, Chart, Place, Point
from shipyard.travel.leg import Crossing, End, World, earth
from shipyard.travel.orbit import Orbit
from shipyard.travel.solar_system import mass_of
from shipyard.units import AU_KM, Distance, Speed, exact

JUMP_DIAMETERS = 100
BARE = World(name="open space", gravity=Fraction(0), escape=Speed.read("0 mps"), atmosphere=False)


def world_of(place: Place) -> World:
    """What it does not state is Earth's."""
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
    if place and place.jump_point:
        return place.jump_point
    return (place.size if place else EARTH_DIAMETER).times(Fraction(JUMP_DIAMETERS))


def _end_at(place: Place, orbit: Orbit) -> End:
    return End(world=world_of(place), orbit=orbit, has_air=place.atmosphere or place.trace_air)


class System:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.mass, self.date = chart, chart.star_mass or 1, chart.drawn_on
        self.places = {place.name: place for place in chart.place}
        self.au = float(chart.unit.km / AU_KM)  # in a map unit

    def planet_of(self, place: Place) -> Place:
        return self.places.get(place.moon_of, place)

    def circle_through(self, point: Point) -> Orbit:
        longitude = math.degrees(math.atan2(point[1], point[0]))
        return Orbit(radius=math.hypot(*point) * self.au, longitude=longitude, epoch=self.date)

    def orbit_of(self, place: Place) -> Orbit:
        """Round the star. A moon counts as at its planet."""
        planet = self.planet_of(place)
        return planet.orbit or self.circle_through(planet.point)

    def drawn_at(self, point: Point, date: Date) -> Point:
        """Where to put a planet on the map's own date, for it to be at this point on that one."""
        rate = self.circle_through(point).radians_a_day(self.mass)
        turn = rate * date.since(self.date) / 24
        moved = complex(*point) * complex(math.cos(turn), -math.sin(turn))
        return float(f"{moved.real:.6g}"), float(f"{moved.imag:.6g}")

    def crossing(self, start: Place | Point, end: Place | Point) -> Crossing:
        """A point that is no place is a bare orbit."""
        if isinstance(start, Place) and isinstance(end, Place) and start is not end:
            planet = self.planet_of(start)
            if planet is self.planet_of(end):
                mass = mass_of(world_of(planet), planet.size)
                origin, goal = self._local_end(start), self._local_end(end)
                return Crossing(origin=origin, destination=goal, mass=mass, is_local=True)
        return Crossing(origin=self._end(start), destination=self._end(end), mass=self.mass)

    def _end(self, at: Place | Point) -> End:
        if isinstance(at, Place):
            return _end_at(at, self.orbit_of(at))
        return End(world=BARE, orbit=self.circle_through(at))

    def _local_end(self, place: Place) -> End:
        km = place.moon_radius.km if place.moon_of and place.moon_radius else place.size.km / 2
        orbit = Orbit(radius=float(km / AU_KM), epoch=self.date)
        return _end_at(place, orbit).edit(is_centre=not place.moon_of)


def days_of_interest(chart: Chart) -> float:
    """Long enough to see the inner planets go round a few times."""
    system = System(chart)
    years = [system.orbit_of(place).period(system.mass) for place in chart.place]
    return 12 * min(years, default=100)
