"""This module counts the people that a ship has room for."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure
from shipyard.ships.installed_system import InstalledSystem, total
from shipyard.units import number


class Occupancy(NamedTuple):
    """A ship's occupancy counts its berths, and its short-term places for crew and passengers."""

    berths: Figure
    crew: Figure
    passengers: Figure

    @property
    def people(self) -> Fraction:
        return self.berths.value or self.crew.value + self.passengers.value

    def __str__(self) -> str:
        berths, crew, passengers = (number(figure.value) for figure in self)
        if self.berths.value:
            return f"{berths}ASV"
        if self.passengers.value:
            return f"{crew}+{passengers}SV"
        return f"{crew}SV" if self.crew.value else "0"


def occupancy_of(parts: Sequence[InstalledSystem]) -> Occupancy:
    """Count the berths, crew places and passenger places in the systems that are not destroyed."""
    intact = [part for part in parts if part.intact]
    crew = total(intact, lambda part: part.crew_places)
    return Occupancy(
        berths=total(intact, lambda part: part.in_rooms(lambda room: room.sleeps)),
        crew=crew.becomes("Rounded up", math.ceil(crew.value)),
        passengers=total(intact, lambda part: part.passengers),
    )
