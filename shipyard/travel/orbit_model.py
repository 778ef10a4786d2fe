"""This module defines an orbit as a map or a leg stores it, with the limits of its figures."""

import math
from enum import StrEnum, auto
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from shipyard.base_model import Model
from shipyard.dates import Date
from shipyard.errors import RefusedError
from shipyard.units import AU_KM, exact

AU = float(AU_KM)
DAY = 86_400  # seconds
CENTURY = 36_525  # days
SUN_GM = 1.32712440018e11 * DAY**2 / AU**3  # AU³ a day²
J2000 = Date.read("2000-01-01 12:00")
MOST_ECCENTRIC = 0.99
WIDEST = 10**6  # AU
HEAVIEST = 10**10  # Suns


def _as_float(value: object) -> object:
    return float(exact(value)) if isinstance(value, str) else value


def _limited(low: float, high: float, why: str) -> AfterValidator:
    def check(value: float) -> float:
        if not low <= value <= high:
            raise RefusedError(f"{why}, not {value:g}")
        return value

    return AfterValidator(check)


_Number = Annotated[float, BeforeValidator(_as_float), Field(allow_inf_nan=False)]
Radius = Annotated[
    _Number, _limited(1e-12, WIDEST, f"an orbit's radius is above 0 and at most {WIDEST:,} AU")
]
Mass = Annotated[
    _Number, _limited(1e-30, HEAVIEST, f"a mass is above 0 and at most {HEAVIEST:,} Suns")
]
Eccentricity = Annotated[
    _Number, _limited(0, MOST_ECCENTRIC, f"an orbit closes only from 0 to {MOST_ECCENTRIC}")
]
Angle = Annotated[_Number, _limited(-360, 360, "an angle is from -360 to 360 degrees")]
Rate = Annotated[_Number, _limited(1e-9, 1e12, "an orbit turns by more than 0 degrees a century")]


class FlightPath(StrEnum):
    """This says whether a ship crosses a star system in a straight line or on an orbit."""

    STRAIGHT = auto()
    ORBIT = auto()


class Orbit(Model):
    """An Orbit is the path of a planet or a moon, given by its mean elements in AU and degrees."""

    radius: Radius  # the semi-major axis
    eccentricity: Eccentricity = 0
    inclination: Angle = 0
    longitude: Angle = 0  # the mean longitude at the epoch
    perihelion: Angle = 0  # its longitude
    node: Angle = 0
    rate: Rate | None = None  # degrees a century; else it follows from the star's mass
    epoch: Date = J2000

    def radians_a_day(self, mass: float) -> float:
        if self.rate:
            return math.radians(self.rate) / CENTURY
        return math.sqrt(SUN_GM * mass / self.radius**3)

    def period(self, mass: float) -> float:
        """Return the days that one orbit takes, round a body of `mass` Suns."""
        return math.tau / self.radians_a_day(mass)

    @property
    def farthest(self) -> float:
        return self.radius * (1 + self.eccentricity)
