"""This module keeps track of one deck in one hull section, while rooms are set from fore to aft."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.decks.geometry import TINY
from shipyard.decks.hull_profile import HullProfile
from shipyard.decks.plan import PlanRoom
from shipyard.decks.room_needs import RoomNeed
from shipyard.ships.enums import HullSection

TO_THE_HULL = 1e6
PORT, STARBOARD = SIDES = (-1, 1)
AFT, FORE = 0, 180  # a room can face these ways, or outboard
LEAST_DEPTH = 1.5  # of a room that a person can enter, from the spine to the hull


class HullTooSmallError(Exception):
    """The rooms do not fit the hull that was tried, so a larger one should be."""


class RoomBox(NamedTuple):
    """This is a room's place as a box, of which the hull may yet cut off a part."""

    room: PlanRoom
    left: float
    right: float
    top: float
    bottom: float
    facing: float = 0
    bevel: float = 0  # how much of each corner is cut off


class Lobby(NamedTuple):
    """A lobby crosses the deck, with a room at the hull on either side and perhaps a shaft."""

    port: PlanRoom
    starboard: PlanRoom
    shaft: PlanRoom | None = None


DeckItem = RoomNeed | Lobby


def is_entered(item: DeckItem) -> bool:
    return isinstance(item, Lobby) or item.room.enterable


class SectionBrief(NamedTuple):
    """This says what one section of a deck is to hold, and what lies ahead and astern of it."""

    hull: HullProfile
    spine: int  # its width
    section: HullSection
    items: Sequence[DeckItem]
    is_cargo_deck: bool = False  # whose holds take the whole width
    is_entered_ahead: bool = False
    is_entered_astern: bool = False


class SectionRun:
    """This holds the rooms that are waiting, those that are set, and how far aft those reach.

    `stretch` multiplies the floor of the rooms that can stretch.
    """

    def __init__(self, brief: SectionBrief, start: float, stretch: float) -> None:
        self.brief = brief
        self.hull = brief.hull
        self.section = brief.section
        self.half_spine = brief.spine / 2
        self.stretch = stretch
        self.x = start
        self.queue = deque(brief.items)
        self.boxes: list[RoomBox] = []
        self.is_entered_ahead = brief.is_entered_ahead
        self.stretchable = 0  # how many of the last boxes could reach further aft

    @property
    def needs_spine(self) -> bool:
        """This is true where people must pass, on their way from one room to another."""
        is_entered_astern = self.brief.is_entered_astern or any(map(is_entered, self.queue))
        return self.is_entered_ahead and is_entered_astern

    @property
    def next_need(self) -> RoomNeed | None:
        if self.queue and isinstance(item := self.queue[0], RoomNeed):
            return item
        return None

    def area(self, need: RoomNeed) -> float:
        return need.area * self.stretch if need.stretches else need.area

    def depth(self, length: float) -> float:
        """Return the least distance from the spine to the hull, for so many yards from here."""
        if self.x + length > self.hull.length + TINY:
            return 0
        return self.hull.least(self.x, self.x + length) - self.half_spine + TINY

    @property
    def half_width(self) -> float:
        """This is the hull's half-width about where the next room will be."""
        return self.hull.at(min(self.x + 2, self.hull.length))

    def advance(self, length: float, stretchable: int = 0) -> None:
        self.x += length
        self.stretchable = stretchable

    def move_to(self, x: float) -> None:
        """Go further aft, and take the last rooms along if they can stretch."""
        for index in range(-self.stretchable, 0):
            self.boxes[index] = self.boxes[index]._replace(right=x)
        self.x = x

    def move_to_a_whole_yard(self) -> None:
        self.move_to(math.ceil(self.x - TINY))

    def find_room(self, length: float, half_width: float) -> None:
        """Move aft, if need be, to where the hull is wide enough for this far."""
        while self.x + length <= self.hull.length + TINY:
            if self.hull.least(self.x, self.x + length) >= half_width - TINY:
                return
            self.move_to(math.floor(self.x) + 1)
        raise HullTooSmallError

    def length_for(self, area: float, inner: float, step: float, least: float) -> float:
        """Return how far aft one side must reach to have this floor outboard of `inner`."""
        length = 0.0
        while area > 0 or length < least:
            if self.x + length + step > self.hull.length + TINY:
                raise HullTooSmallError
            strip = max(0, self.hull.at(self.x + length + step / 2) - inner) * step
            if length >= least and area < strip / 2:
                break
            area -= strip
            length += step
        return length

    def set_beside(
        self,
        room: PlanRoom,
        left: float,
        right: float,
        side: int,
        inner: float,
        outer: float = TO_THE_HULL,
        facing: float | None = None,
    ) -> None:
        """Add a room to port or starboard, between two distances from the middle line."""
        top, bottom = (inner, outer) if side > 0 else (-outer, -inner)
        facing = 90 * side if facing is None else facing
        self.boxes.append(RoomBox(room, left, right, top, bottom, facing))

    def set_across(
        self, room: PlanRoom, length: float, half_width: float = TO_THE_HULL, facing: float = AFT
    ) -> None:
        """Add a room on the middle line, which the spine leads into."""
        room = room._replace(is_walked_through=room.enterable)
        self.boxes.append(RoomBox(room, self.x, self.x + length, -half_width, half_width, facing))
