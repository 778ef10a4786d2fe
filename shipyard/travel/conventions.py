"""What holds for a whole voyage, whichever craft flies a leg."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from shipyard.model import Model, Name, Spelled
from shipyard.units import ONE, Count, Distance, Positive


class Conventions(Model):
    """Shipyard's own figures for joining one game's rules to another's."""

    lane_au: Positive = ONE
    coordinate_parsecs: Positive = ONE
    hours_per_coordinate: Positive = Fraction(24)
    verse_hours: Positive = Fraction(100)
    overload_hinders_astrogation: bool = True

    def km(self, distance: Distance) -> Fraction:
        scale = {
            "lanes": self.lane_au,
            "coordinates": self.coordinate_parsecs,
        }.get(distance.unit)
        return distance.km * scale if scale else distance.km


class Sector(StrEnum):
    ALPHA = auto()
    DELTA = auto()


class Era(Model):
    year: Count | None = None
    sector: Annotated[Sector, Spelled] = Sector.ALPHA
    species: Name = ""
