"""This module defines what a GM has chosen about a ship's deck plans, which changes no figure."""

import re
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator

from shipyard.base_model import FrozenMap, Model, Name, Spelled, Text, slug
from shipyard.errors import RefusedError
from shipyard.ships.slot_address import Address
from shipyard.units import whole

LAYOUTS = 10**9
MOST_SWAPS = 2000
LONGEST_KEY = 300
WHOLE_PLAN_KEYS = frozenset(["layout", "direction", "swaps"])  # the choices about no one room
SlotMoves = Callable[[Address], Address]  # from a system's old slot to its new one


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


def slot_of(key: str) -> Address | None:
    """Return the slot that a room's key names, or None for a room of a whole section."""
    try:
        return Address.read(key.partition(":")[0])
    except RefusedError:
        return None


def moved_key(key: str, moved: SlotMoves) -> str:
    """Return a room's key once the ship's systems have changed places."""
    slot = slot_of(key)
    return room_key(moved(slot).key, key.partition(":")[2]) if slot else key


def moves_in_stage(moved: SlotMoves, stage: int) -> SlotMoves:
    """Return the moves of a ship's systems as they are in a stack, where it is an upper stage."""

    def in_stack(address: Address) -> Address:
        if address.stage < stage:
            return address
        end = moved(address._replace(stage=address.stage - stage))
        return end._replace(stage=end.stage + stage)

    return in_stack


def _none_if_blank(typed: object) -> object:
    """Read "" as no choice, which is how a variant's file gives up its class's."""
    return None if typed == "" else typed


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
    found: bool = False  # it was secret until the players found it, and keeps that number


class DeckChoices(Model):
    """These are a GM's changes to the deck plans that Shipyard lays out for a ship."""

    layout: Annotated[int, whole(0, LAYOUTS)] = 0  # the seed of the rooms' order
    direction: Annotated[DeckDirection | None, Spelled, BeforeValidator(_none_if_blank)] = None
    rooms: FrozenMap[RoomKey, RoomDetails] = Field(default_factory=FrozenMap)
    swaps: Annotated[tuple[tuple[RoomKey, RoomKey], ...], Field(max_length=MOST_SWAPS)] = ()

    def details_of(self, key: str) -> RoomDetails:
        return self.rooms.get(key) or RoomDetails()

    def with_rooms(self, changed: Mapping[str, RoomDetails]) -> "DeckChoices":
        """Return these choices with some rooms' details replaced. Blank ones are not kept."""
        rooms, blank = {**self.rooms, **changed}, RoomDetails()
        return self.edit(rooms={key: each for key, each in rooms.items() if each != blank})

    def differences(self, other: "DeckChoices") -> frozenset[str]:
        """Return the keys of the rooms that differ, and any of WHOLE_PLAN_KEYS that do."""
        keys = [key for key in WHOLE_PLAN_KEYS if self.__dict__[key] != other.__dict__[key]]
        for key in {*self.rooms, *other.rooms}:
            if self.details_of(key) != other.details_of(key):
                keys.append(key)
        return frozenset(keys)

    def taking(self, keys: Collection[str], other: "DeckChoices") -> "DeckChoices":
        """Return these choices with some taken from others, by the keys of `differences`."""
        if not keys:
            return self
        whole = {key: other.__dict__[key] for key in WHOLE_PLAN_KEYS if key in keys}
        rooms = {key: other.details_of(key) for key in sorted(keys) if key not in whole}
        return self.with_keys(whole).with_rooms(rooms)

    def _rekeyed(self, new_key: Callable[[str], str]) -> "DeckChoices":
        return self.edit(
            rooms={new_key(key): details for key, details in self.rooms.items()},
            swaps=[(new_key(one), new_key(other)) for one, other in self.swaps],
        )

    def with_slots_moved(self, moved: SlotMoves) -> "DeckChoices":
        """Return these choices for a ship whose systems have changed places."""
        return self._rekeyed(lambda key: moved_key(key, moved))

    def over_stage(self, upper: "DeckChoices") -> "DeckChoices":
        """Return a stack's choices laid over the rooms and swaps of its upper stage."""
        if not (upper.rooms or upper.swaps):
            return self
        rooms = {_raised(key): details for key, details in upper.rooms.items()}
        for key, own in self.rooms.items():
            rooms[key] = _laid_over(own, rooms[key]) if key in rooms else own
        swaps = [*((_raised(one), _raised(other)) for one, other in upper.swaps), *self.swaps]
        return self.edit(rooms=rooms, swaps=swaps[-MOST_SWAPS:])

    def with_room_over_stage(
        self, key: str, wanted: RoomDetails, upper: "DeckChoices"
    ) -> "DeckChoices":
        """Give a stack's room some details, and keep only those that its stage does not give it."""
        stages = DeckChoices().over_stage(upper).details_of(key)
        differing = wanted.__dict__.items() - stages.__dict__.items()
        own = RoomDetails().with_keys(dict(differing))
        if stages.secret and wanted.secret:
            own = own.edit(secret=self.details_of(key).secret, found=False)
        elif stages.secret:
            own = own.edit(found=True)
        return self.with_rooms({key: own})


def _raised(key: str) -> str:
    """Return the key that a ship's room has in a stack, of which the ship is the upper stage."""
    if own_stage := re.match(r"stage ([1-9]\d?) ", key):
        return f"stage {int(own_stage[1]) + 1} {key[own_stage.end() :]}"[:LONGEST_KEY]
    return f"stage 2 {key}"[:LONGEST_KEY]


def _laid_over(own: RoomDetails, stages: RoomDetails) -> RoomDetails:
    """Fill the blanks in a stack's details of a room. A stage's secret lasts until it is found."""
    written = {key: value for key, value in own.__dict__.items() if value}
    return stages.with_keys(written).edit(secret=own.secret or (stages.secret and not own.found))
