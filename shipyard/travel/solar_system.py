"""This module places the built-in worlds, so that a typed leg between two flies as a map's
would.
"""

from functools import cache

from shipyard.travel.kinds import SPACE, LegKind
from shipyard.travel.leg import Crossing, End, Leg, World, world
from shipyard.travel.orbit import AU, DAY, SUN_GM, Orbit
from shipyard.travel.tables import TABLES
from shipyard.units import AU_KM, Distance

MOONS, ELEMENTS = TABLES["moon"], TABLES["elements"]


def mass_of(planet: World, diameter: Distance) -> float:
    """Return a planet's mass in Suns, worked out from its escape velocity and its diameter."""
    escape = float(planet.escape.kmh) / 3600 * DAY / AU
    return escape**2 * float(diameter.km / AU_KM) / 4 / SUN_GM


def crossing_of(leg: Leg, is_dated: bool) -> Crossing | None:
    """Return the orbits of both ends of a leg, if its map or the built-in worlds give them.

    A flight between two built-in planets has them only if the voyage has a date.
    """
    if leg.crosses or not (leg.kind in SPACE and leg.origin and leg.destination):
        return leg.crossing if leg.crosses else None
    names = leg.origin.preset, leg.destination.preset
    crossing = _between(*names) if all(names) and names[0] != names[1] else None
    moves = is_dated and leg.kind == LegKind.INTERPLANETARY and not (leg.distance or leg.hohmann)
    return crossing if crossing and (crossing.is_local or moves) else None


def _planet_of(name: str) -> str:
    return str(MOONS[name]["planet"]) if name in MOONS else name


@cache
def _between(*names: str) -> Crossing:
    planets = [_planet_of(name) for name in names]
    if planets[0] != planets[1]:
        orbits = [Orbit.model_validate(ELEMENTS[planet]) for planet in planets]
        origin, goal = map(_end, names, orbits)
        return Crossing(origin=origin, destination=goal)
    moon = next(MOONS[name] for name in names if name in MOONS)
    diameter = Distance.read(moon["planet_diameter"])
    radii = [Distance.read(moon["radius"]).km if n in MOONS else diameter.km / 2 for n in names]
    origin, goal = (
        _end(name, Orbit(radius=float(km / AU_KM))).edit(is_centre=name not in MOONS)
        for name, km in zip(names, radii, strict=True)
    )
    mass = mass_of(world(planets[0]), diameter)
    return Crossing(origin=origin, destination=goal, mass=mass, is_local=True)


def _end(name: str, orbit: Orbit) -> End:
    return End(world=world(name), orbit=orbit, has_air=world(name).has_air)
