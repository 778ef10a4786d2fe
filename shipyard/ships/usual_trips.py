"""This module defines the trips by which players judge how fast a ship is."""

import re
from enum import StrEnum
from typing import Self

from pydantic import model_validator

from shipyard.base_model import Id, Model, Name, words
from shipyard.errors import RefusedError
from shipyard.units import Distance

MOST_TRIPS = 12
EXAMPLES = "such as Earth to Mars, 3 pc, or Patrol: 40 mi on land"


class TripMedium(StrEnum):
    """A TripMedium says how a ship covers a distance, in the words that follow the distance."""

    JUMP = "by jump"
    SPACE = "in space"  # which is one of the next two, by the distance
    ORBIT = "in orbit"
    PLANETS = "between planets"
    AIR = "by air"
    LAND = "on land"


def world_in_sentence(world_id: str) -> str:
    return "the Moon" if world_id == "moon" else words(world_id)


class UsualTrip(Model):
    """A usual trip is one that a ship's card gives the fastest and thriftiest times for.

    It runs between two built-in worlds, or over a distance. Files and forms write it as one line,
    such as "Earth to Mars", "3 pc" or "Patrol: 40 mi on land".
    """

    name: Name = ""
    origin: Id = ""
    destination: Id = ""
    distance: Distance | None = None
    medium: TripMedium | None = None  # else what suits the ship and the unit

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, str):
            raise RefusedError(f"write a trip as one line, {EXAMPLES}")
        name, _, way = " ".join(data.split()).rpartition(":")
        name, way = name.strip(), way.strip()
        if re.match(r"[-+.\d]", way):
            for medium in TripMedium:
                if way.casefold().endswith(medium):
                    return {"name": name, "distance": way[: -len(medium)], "medium": medium}
            return {"name": name, "distance": way}
        origin, _, destination = re.sub(r"\bthe ", "", f" {way.casefold()}").rpartition(" to ")
        return {"name": name, "origin": origin or "earth", "destination": destination}

    def shorthand(self, table: dict[str, object]) -> object:
        return str(self)

    @model_validator(mode="after")
    def _goes_somewhere(self) -> Self:
        if self.distance and not self.distance.amount:
            raise RefusedError("the distance should be more than 0")
        if not (self.distance or (self.origin and self.destination)):
            raise RefusedError(f"name two worlds or a distance, {EXAMPLES}")
        if self.origin and self.origin == self.destination:
            raise RefusedError(f"it starts and ends at {world_in_sentence(self.origin)}")
        return self

    @property
    def way(self) -> str:
        """This is the trip without its name, such as "Earth to the Moon" or "40 mi on land"."""
        if self.distance:
            return f"{self.distance} {self.medium or ''}".strip()
        text = f"{world_in_sentence(self.origin)} to {world_in_sentence(self.destination)}"
        return text[0].upper() + text[1:]

    def __str__(self) -> str:
        return f"{self.name}: {self.way}" if self.name else self.way
