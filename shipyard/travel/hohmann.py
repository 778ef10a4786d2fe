"""This module works out Hohmann transfers, from one low orbit to another.

Speeds are in miles a second.
"""

import math

from shipyard.travel.leg import SystemCrossing, World
from shipyard.travel.orbit_model import AU, FlightPath
from shipyard.travel.rocket_physics import MILE, Flight

SUN_GM = 1.32712440018e11 / MILE**3


def _transfer(
    gm: float, radii: tuple[float, float], escapes: tuple[float, float], aerobrakes: bool
) -> Flight:
    axis = sum(radii) / 2

    def cost(radius: float, escape: float) -> float:
        excess = math.sqrt(gm * (2 / radius - 1 / axis)) - math.sqrt(gm / radius)
        return math.hypot(excess, escape) - escape / math.sqrt(2)

    leaving, arriving = map(cost, radii, escapes)
    minor = math.sqrt(radii[0] * radii[1])
    # Ramanujan's length of half an ellipse
    miles = math.pi / 2 * (3 * (axis + minor) - math.sqrt((3 * axis + minor) * (axis + 3 * minor)))
    if aerobrakes:
        arriving = 0
    return Flight(
        leaving + arriving,
        math.pi * math.sqrt(axis**3 / gm),
        first_burn=leaving,
        way=FlightPath.ORBIT,
        km=miles * MILE,
        working="Hohmann transfer",
    )


def hohmann(origin: World, destination: World, aerobrake: bool = False) -> Flight | None:
    """Return the Hohmann transfer between two worlds round the Sun, if their orbits differ.

    A world with no escape velocity is a bare orbit.
    """
    if not (origin.orbit and destination.orbit):
        return None
    start = float(origin.orbit.km) / MILE
    end = float(destination.orbit.km) / MILE
    if not (start and end) or start == end:
        return None
    escapes = float(origin.escape.mps), float(destination.escape.mps)
    return _transfer(SUN_GM, (start, end), escapes, aerobrake and destination.has_air)


def hohmann_round_a_planet(crossing: SystemCrossing, aerobrake: bool) -> Flight:
    """Return the Hohmann transfer between a planet and its moon, or two of its moons."""
    origin, destination = crossing.origin, crossing.destination
    radii = origin.orbit.radius * AU / MILE, destination.orbit.radius * AU / MILE
    escapes = origin.escape_mps, destination.escape_mps
    aerobrakes = aerobrake and destination.has_air
    return _transfer(SUN_GM * crossing.mass, radii, escapes, aerobrakes)


def km_across(crossing: SystemCrossing) -> float:
    """Return the straight distance between a planet and its moon, or two of its moons."""
    ends = crossing.origin, crossing.destination
    near, far = (0 if end.is_centre else end.orbit.radius for end in ends)
    return abs(far - near) * AU
