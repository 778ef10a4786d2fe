"""This module gives the orbits of the Solar System's planets and moons.

A leg between two of them can then be flown without a map, just as it would be with one.
"""

from functools import cache

from shipyard.travel.enums import SPACE, LegKind
from shipyard.travel.leg import CrossingEnd, Leg, SystemCrossing, World, world
from shipyard.travel.orbit_model import AU, DAY, SUN_GM, Orbit
from shipyard.travel.rule_tables import TABLES
from shipyard.units import AU_KM, Distance

MOONS = TABLES["moon"]
ORBITS = TABLES["elements"]


def mass_of(planet: World, diameter: Distance) -> float:
    """Return a planet's mass in Suns, worked out from its escape velocity and its diameter."""
    escape = float(planet.escape.kmh) / 3600 * DAY / AU
    return escape**2 * float(diameter.km / AU_KM) / 4 / SUN_GM


def crossing_of(leg: Leg, is_dated: bool) -> SystemCrossing | None:
    """Return the orbits of the worlds at both ends of a leg, or None if they are not known.

    They come from its map or from the built-in Solar System. A flight between two built-in planets
    has them only if the voyage has a date.
    """
    if leg.crosses:
        return leg.crossing
    if not (leg.kind in SPACE and leg.origin and leg.destination):
        return None
    origin, goal = leg.origin.preset, leg.destination.preset
    if not (origin and goal) or origin == goal:
        return None
    crossing = _between(origin, goal)
    moves = is_dated and leg.kind == LegKind.INTERPLANETARY and not (leg.distance or leg.hohmann)
    return crossing if crossing.is_local or moves else None


def _planet_of(name: str) -> str:
    return str(MOONS[name]["planet"]) if name in MOONS else name


@cache
def _between(origin: str, goal: str) -> SystemCrossing:
    planet = _planet_of(origin)
    if planet != _planet_of(goal):
        return SystemCrossing(origin=_round_the_sun(origin), destination=_round_the_sun(goal))
    moon = origin if origin in MOONS else goal
    diameter = Distance.read(MOONS[moon]["planet_diameter"])
    return SystemCrossing(
        origin=_round_the_planet(origin, diameter),
        destination=_round_the_planet(goal, diameter),
        mass=mass_of(world(planet), diameter),
        is_local=True,
    )


def _round_the_sun(name: str) -> CrossingEnd:
    return _end(name, Orbit.model_validate(ORBITS[_planet_of(name)]))


def _round_the_planet(name: str, diameter: Distance) -> CrossingEnd:
    """Return one end of a flight between a planet and its moons: a world and its orbit.

    A moon has its own orbit. The planet itself, whose `diameter` is given, has a low one.
    """
    is_planet = name not in MOONS
    km = diameter.km / 2 if is_planet else Distance.read(MOONS[name]["radius"]).km
    return _end(name, Orbit(radius=float(km / AU_KM))).edit(is_centre=is_planet)


def _end(name: str, orbit: Orbit) -> CrossingEnd:
    return CrossingEnd(world=world(name), orbit=orbit, has_air=world(name).has_air)
