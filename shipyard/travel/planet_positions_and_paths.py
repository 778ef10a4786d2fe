"""This module works out where planets are, and the orbits that lead between them.

Lengths are in AU and times in days. Every function takes arrays, with x, y and z along the last
axis.
"""

import math

import numpy as np
from numpy.typing import NDArray

from shipyard.travel.orbit_model import Orbit

Floats = NDArray[np.float64]
NEAR_PARABOLA = 1e-7  # Lambert's time equation is 0/0 on the parabola itself


def _axes(orbit: Orbit) -> tuple[Floats, Floats]:
    """Return the unit vectors towards an orbit's perihelion, and a quarter turn on from there."""
    node, tilt = math.radians(orbit.node), math.radians(orbit.inclination)
    rising = np.array([math.cos(node), math.sin(node), 0])
    highest = np.array([-rising[1] * math.cos(tilt), rising[0] * math.cos(tilt), math.sin(tilt)])
    turn = math.radians(orbit.perihelion - orbit.node)
    cos, sin = math.cos(turn), math.sin(turn)
    return rising * cos + highest * sin, highest * cos - rising * sin


def _on_ellipse(orbit: Orbit, anomaly: Floats) -> tuple[Floats, Floats]:
    """Return the position on an orbit at each eccentric anomaly, and its derivative by that."""
    along, across = _axes(orbit)
    along, across = along * orbit.radius, across * orbit.radius
    across *= math.sqrt(1 - orbit.eccentricity**2)
    cos, sin = np.cos(anomaly)[..., None], np.sin(anomaly)[..., None]
    return (cos - orbit.eccentricity) * along + sin * across, cos * across - sin * along


def ellipse(orbit: Orbit, points: int) -> Floats:
    """Return points all round an orbit, for drawing it. The last is the first again."""
    return _on_ellipse(orbit, np.linspace(0, math.tau, points + 1))[0]


def position_and_velocity(orbit: Orbit, mass: float, days: Floats | float) -> tuple[Floats, Floats]:
    """Return a planet's position and velocity, so many days after the calendar's first midnight."""
    rate = orbit.radians_a_day(mass)
    e = orbit.eccentricity
    turned = rate * (np.asarray(days, float) - orbit.epoch.hours / 24)
    mean = (turned + math.radians(orbit.longitude - orbit.perihelion)) % math.tau
    # Kepler's equation is solved by Newton's method. A circle needs no steps.
    anomaly = mean + e * np.sin(mean) if e < 0.8 else np.full_like(mean, math.pi)
    for _ in range(40 if e else 0):
        step = (anomaly - e * np.sin(anomaly) - mean) / (1 - e * np.cos(anomaly))
        anomaly = anomaly - step
        if np.abs(step).max() < 1e-7:  # what is left is of the order of its square
            break
    position, slope = _on_ellipse(orbit, anomaly)
    return position, slope * (rate / (1 - e * np.cos(anomaly)))[..., None]


def _dot(first: Floats, second: Floats) -> Floats:
    found: Floats = np.einsum("...i,...i", first, second)
    return found


def length(vectors: Floats) -> Floats:
    return np.sqrt(_dot(vectors, vectors))


def _flight_time(x: Floats, shape: Floats) -> tuple[Floats, Floats]:
    """Return Lancaster and Blanchard's dimensionless flight time, and its derivative by x."""
    ellipticity = 1 - x * x
    root = np.sqrt(np.abs(ellipticity))
    y = np.sqrt(1 - shape * shape * ellipticity)
    sine = (y - x * shape) * root
    angle = np.where(x < 1, np.arctan2(sine, x * y + shape * ellipticity), np.arcsinh(sine))
    time = (angle / root - x + shape * y) / ellipticity
    return time, (3 * time * x - 2 + 2 * shape * shape * shape * x / y) / ellipticity


def _solved(shape: Floats, time: Floats) -> Floats:
    """Find the orbit that takes the given time, by Newton's method on Lambert's equation.

    Its shape is the variable x. Against the logarithm of 1 + x, the logarithm of the time is nearly
    straight.
    """
    at_zero = np.log(np.arccos(shape) + shape * np.sqrt(1 - shape * shape))
    at_one = np.log(2 / 3 * (1 - shape * shape * shape))
    wanted = np.log(time)
    guess = np.where(
        wanted > at_zero,
        (at_zero - wanted) * 2 / 3,
        np.minimum(at_zero - wanted, (at_zero - wanted) / (at_zero - at_one) * math.log(2)),
    )
    low, high = np.full_like(guess, -30), np.full_like(guess, 30)
    found = guess.copy()
    left = np.arange(guess.size)  # the cases that have yet to converge
    for _ in range(60):
        x = np.expm1(guess)
        x[np.abs(x - 1) < NEAR_PARABOLA] = 1 + NEAR_PARABOLA
        took, slope = _flight_time(x, shape)
        late = np.log(took) - wanted
        low, high = np.where(late > 0, guess, low), np.where(late > 0, high, guess)
        step = late * took / (slope * (1 + x))
        guess = guess - step
        guess = np.where((low <= guess) & (guess <= high), guess, (low + high) / 2)
        found[left] = guess
        going = np.abs(step) > 1e-6
        if not going.any():
            break
        left, guess, low, high = left[going], guess[going], low[going], high[going]
        shape, wanted = shape[going], wanted[going]
    solved: Floats = np.expm1(found)
    return solved


def lambert(gm: float, start: Floats, end: Floats, days: Floats) -> tuple[Floats, Floats]:
    """Return the velocities at both ends of the orbit that joins two points in the given days.

    The orbit is prograde, and of under one turn. The variables are those of Izzo, "Revisiting
    Lambert's problem" (2015).
    """
    r1, r2 = length(start), length(end)
    chord = np.maximum(length(end - start), 1e-9 * r1)
    half = (r1 + r2 + chord) / 2
    out1, out2 = start / r1[..., None], end / r2[..., None]
    pole = np.cross(out1, out2)
    pole[..., 2] += 1e-15  # in line with the star, any plane would do
    sense = np.where(pole[..., 2] < 0, -1.0, 1.0)
    pole *= (sense / np.maximum(length(pole), 1e-300))[..., None]
    shape = sense * np.sqrt(np.maximum(0, 1 - chord / half))
    time = np.sqrt(2 * gm / (half * half * half)) * days
    x = _solved(shape.ravel(), time.ravel()).reshape(shape.shape)
    y = np.sqrt(1 - shape * shape * (1 - x * x))
    gamma = np.sqrt(gm * half / 2)
    rho = (r1 - r2) / chord
    less = shape * y - x
    more = rho * (shape * y + x)
    onward = gamma * np.sqrt(np.maximum(0, 1 - rho * rho)) * (y + shape * x)

    def velocity(out: Floats, radius: Floats, outward: Floats) -> Floats:
        whole: Floats = out * outward[..., None] + np.cross(pole, out) * onward[..., None]
        return whole / radius[..., None]

    return velocity(out1, r1, gamma * (less - more)), velocity(out2, r2, -gamma * (less + more))


def closest_approach(gm: float, start: Floats, first: Floats, end: Floats, last: Floats) -> Floats:
    """Return how near the star a transfer orbit comes.

    `first` and `last` are the velocities at its start and its end.
    """
    spin = np.cross(start, first)
    eccentricity = length(np.cross(first, spin) / gm - start / length(start)[..., None])
    nearest = length(spin) ** 2 / gm / (1 + eccentricity)
    starts_falling = _dot(start, first) < 0
    ends_rising = _dot(end, last) > 0
    is_long = _dot(np.cross(start, end), spin) < 0  # it goes over half way round
    passes = (starts_falling & ends_rising) | (is_long & (starts_falling | ends_rising))
    found: Floats = np.where(passes, nearest, np.minimum(length(start), length(end)))
    return found


def arc(gm: float, start: Floats, end: Floats, days: float, points: int) -> tuple[Floats, Floats]:
    """Return points along a transfer orbit, and the fraction of the flight time gone at each."""
    leaving, _ = lambert(gm, start[None], end[None], np.array([days]))
    velocity = leaving[0]
    spin = np.cross(start, velocity)
    out = start / length(start)
    onward = np.cross(spin, out) / max(float(length(spin)), 1e-300)
    angles = np.linspace(0, math.atan2(end @ onward, end @ out) % math.tau, points)
    directions = np.cos(angles)[:, None] * out + np.sin(angles)[:, None] * onward
    eccentricity = np.cross(velocity, spin) / gm - out
    radii = spin @ spin / gm / np.maximum(1 + directions @ eccentricity, 1e-12)
    swept = np.concatenate([[0], np.cumsum(radii[1:] * radii[:-1])])  # equal areas, equal times
    return directions * radii[:, None], swept / max(swept[-1], 1e-300)
