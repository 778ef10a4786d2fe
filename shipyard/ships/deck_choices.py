"""This module defines what a GM has chosen about a ship's deck plans, which changes no figure."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field, PlainValidator

from shipyard.base_model import FrozenMap, Model, Name, Spelled, Text, slug
from shipyard.errors import RefusedError
from shipyard.ships.slot_address import Address
from shipyard.units import whole

MOST_SWAPS = 2000
LONGEST_KEY = 300


def room_key(owner: str, room: str) -> str:
    """Return the key by which a file knows a room, such as 'front 2: cabin 3'.

    The owner is the room's slot or, for a galley or the like, its hull section.
    """
    return ": ".join(slug(part).replace("_", " ") for part in (owner, room))


def _read_key(typed: object) -> str:
    owner, _, room = str(typed).partition(":")
    if not (slug(owner) and slug(room)) or len(str(typed)) > LONGEST_KEY:
        raise RefusedError(f"'{str(typed)[:60]}' is not a room; write one as 'front 2: cabin 3'")
    return room_key(owner, room)


RoomKey = Annotated[str, PlainValidator(_read_key)]


class DeckDirection(StrEnum):
    """Decks lie along the hull, as in an airliner, or across it, as in a tower."""

    ALONG = auto()
    ACROSS = auto()


class RoomDetails(Model):
    """This is what a GM has written about one room. Players never see its note."""

    name: Name = ""
    occupant: Name = ""
    note: Text = ""
    secret: bool = False


class DeckChoices(Model):
    """These are a GM's changes to the deck plans that Shipyard lays out for a ship."""

    layout: Annotated[int, whole(0, 10**9)] = 0  # the seed of the rooms' order
    direction: Annotated[DeckDirection, Spelled] | None = None
    rooms: FrozenMap[RoomKey, RoomDetails] = Field(default_factory=FrozenMap)
    swaps: Annotated[tuple[tuple[RoomKey, RoomKey], ...], Field(max_length=MOST_SWAPS)] = ()

    def with_slots_moved(self, moved: Callable[[Address], Address]) -> "DeckChoices":
        """Return these choices for a ship whose systems have changed places."""

        def followed(key: str) -> str:
            owner, _, room = key.partition(": ")
            try:
                return room_key(moved(Address.read(owner)).key, room)
            except RefusedError:  # it belongs to a section
                return key

        return self.edit(
            rooms={followed(key): details for key, details in self.rooms.items()},
            swaps=[(followed(one), followed(other)) for one, other in self.swaps],
        )
