"""This module holds the settings that apply to a whole voyage, whichever craft flies a leg."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from shipyard.base_model import Model, Name, Spelled
from shipyard.units import ONE, Amount, Count, Distance, Percent, Positive, between

Share = Annotated[Fraction, between(Fraction(1, 1000), 1)]


class Conventions(Model):
    """These are the adjustable house rules that let one voyage mix several games' travel rules.

    They say, for example, how long each game's units of distance are, and how much terrain slows a
    craft.
    """

    lane_au: Positive = ONE
    coordinate_parsecs: Positive = ONE
    hours_per_coordinate: Positive = Fraction(24)
    verse_hours: Positive = Fraction(100)
    overload_hinders_astrogation: bool = True
    skim_hours: Amount = Fraction(8)
    slow_going: bool = False  # the window turns it on for each new voyage
    # The share of a craft's speed in each difficulty of terrain, and each roughness of weather.
    terrain_speeds: Annotated[tuple[Share, ...], Field(min_length=8, max_length=8)] = tuple(
        Fraction(percent, 100) for percent in (100, 90, 75, 60, 45, 30, 20, 10)
    )
    weather_speeds: Annotated[tuple[Share, ...], Field(min_length=4, max_length=4)] = tuple(
        Fraction(percent, 100) for percent in (100, 90, 75, 50)
    )

    # What each step of terrain above a leg's usual, and of weather above calm, adds to delta-V.
    rough_percent: Percent = Fraction(5)

    def km(self, distance: Distance) -> Fraction:
        """Convert a distance to km, using this voyage's house rules for any made-up unit.

        Those units are the "lane" and the map "coordinate".
        """
        if distance.unit == "lanes":
            return distance.km * self.lane_au
        if distance.unit == "coordinates":
            return distance.km * self.coordinate_parsecs
        return distance.km


class StarflightSector(StrEnum):
    """A sector is one of the two parts of the galaxy in which Starflight is set."""

    ALPHA = auto()
    DELTA = auto()


class StarflightEra(Model):
    """An era is the year, sector and species of a Starflight game, which decide the usual fuel."""

    year: Count | None = None
    sector: Annotated[StarflightSector, Spelled] = StarflightSector.ALPHA
    species: Name = ""
