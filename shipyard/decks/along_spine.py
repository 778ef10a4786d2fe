"""This module sets rooms along the spine of one deck, in one hull section, from fore to aft.

Each step takes the hull's whole width for some length, and is alike to port and starboard.
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.decks.geometry import TINY
from shipyard.decks.hull_profile import HullProfile
from shipyard.decks.plan import PlanRoom, RoomContents, RoomUse
from shipyard.decks.room_needs import CABIN_DEPTH, MODULE, Placing, RoomNeed, corridor, locker
from shipyard.ships.enums import HullSection

TO_THE_HULL = 1e6
PORT, STARBOARD = SIDES = (-1, 1)
AFT, FORE = 0, 180  # the ways that a room can face, with 90 times its side
LEAST_DEPTH = 1.5  # of a room that a person can enter, from the spine to the hull
LEAST_CABIN_DEPTH = 3
DEEPEST_CABIN = 5
FIRST_ROW = 2 * MODULE  # the part of a cross passage that is inboard of the gallery
HALLS = (
    RoomUse.CONTROL,
    RoomUse.COMMON,
    RoomUse.SEATING,
    RoomUse.GARDEN,
    RoomUse.HANGAR,
    RoomUse.ENGINE_ROOM,
)


class HullTooSmallError(Exception):
    """The rooms do not fit the hull that was tried, so a larger one should be."""


class RoomBox(NamedTuple):
    """This is a room's place as a box, of which the hull may yet cut off a part."""

    room: PlanRoom
    left: float
    right: float
    top: float
    bottom: float
    bevel: float = 0  # how much of each corner is cut off


class Lobby(NamedTuple):
    """A lobby crosses the deck, with a room at the hull on either side and perhaps a shaft."""

    port: PlanRoom
    starboard: PlanRoom
    shaft: PlanRoom | None = None


DeckItem = RoomNeed | Lobby


def is_entered(item: DeckItem) -> bool:
    return isinstance(item, Lobby) or item.room.enterable


class SpineDeck(NamedTuple):
    """This says how one deck is to be laid out, and what its other sections hold."""

    hull: HullProfile
    spine: int  # its width
    is_cargo_deck: bool  # whose holds take the whole width
    is_entered_ahead: bool
    is_entered_astern: bool


class SectionRun:
    """This lays one section's rooms on one deck, and keeps their boxes and how far aft they reach.

    `stretch` multiplies the floor of the rooms that can stretch.
    """

    def __init__(
        self,
        deck: SpineDeck,
        section: HullSection,
        items: Sequence[DeckItem],
        start: float,
        stretch: float = 1,
    ) -> None:
        self.deck = deck
        self.hull = deck.hull
        self.half_spine = deck.spine / 2
        self.section = section
        self.stretch = stretch
        self.x = start
        self.boxes: list[RoomBox] = []
        self._queue = deque(items)
        self._is_entered_ahead = deck.is_entered_ahead
        self._stretchable = 0  # how many of the last boxes could reach further aft
        while self._queue:
            self._lay(self._queue.popleft())

    def _lay(self, item: DeckItem) -> None:
        if is_entered(item):
            self._to_a_whole_yard()
        if isinstance(item, Lobby):
            self._lobby(item)
        elif item.modules:
            self._queue.appendleft(item)
            self._small_rooms()
        elif item.placing == Placing.STERN:
            self._engines(item)
        elif item.placing == Placing.NOSE and not self._is_entered_ahead:
            self._bridge(item)
        elif item.placing == Placing.CORE and self._has_room_for_an_island(item):
            self._island(item)
        elif self._takes_the_whole_width(item):
            self._hall(item)
        else:
            self._either_side(item)
        self._is_entered_ahead = self._is_entered_ahead or is_entered(item)

    def reach(self, end: float) -> None:
        """Fill what is left of the section, with more of the last rooms or else with stores."""
        if self._stretchable:
            self._lengthen(end)
            return
        left = math.ceil(self.x)
        if not self._is_entered_ahead or end - left < 2:
            return
        if self.hull.least(left, end) >= self.half_spine + LEAST_DEPTH:
            for side in SIDES:
                self._beside(locker(self.section), left, end, side, self.half_spine)

    def _lengthen(self, end: float) -> None:
        for index in range(-self._stretchable, 0):
            self.boxes[index] = self.boxes[index]._replace(right=end)
        self.x = end

    def _to_a_whole_yard(self) -> None:
        self._lengthen(math.ceil(self.x - TINY))

    @property
    def _is_entered_astern(self) -> bool:
        return self.deck.is_entered_astern or any(map(is_entered, self._queue))

    @property
    def _needs_spine(self) -> bool:
        return self._is_entered_ahead and self._is_entered_astern

    def _area(self, need: RoomNeed) -> float:
        return need.area * self.stretch if need.stretches else need.area

    def _find_room(self, length: float, half_width: float) -> None:
        """Move aft, if need be, to where the hull is wide enough for this far."""
        while True:
            if self.x + length > self.hull.length + TINY:
                raise HullTooSmallError
            if self.hull.least(self.x, self.x + length) >= half_width - TINY:
                return
            if self._is_entered_ahead and self.hull.at(self.x) > self.hull.at(self.x + length):
                raise HullTooSmallError
            self._lengthen(math.floor(self.x) + 1)

    def _length_for(self, area: float, inner: float, step: float, least: float) -> float:
        """Return how far aft one side must reach to have this floor outboard of `inner`."""
        length = 0.0
        while area > 0 or length < least:
            if self.x + length + step > self.hull.length + TINY:
                raise HullTooSmallError
            strip = max(0, self.hull.at(self.x + length + step / 2) - inner) * step
            if length >= least and area < strip / 3:
                break
            area -= strip
            length += step
        return length

    def _measure(self, needs: Sequence[RoomNeed], area: float, inner: float) -> float:
        """Find a place for large rooms with this floor on each side, and return their length."""
        if not any(need.room.enterable for need in needs):
            if inner:
                self._find_room(0.5, inner + 0.5)
            step = 1 if area >= 8 and self.x == int(self.x) else 0.25
            return self._length_for(area, inner, step, 0.5)
        least = math.ceil(max(2, *(need.least_length for need in needs)))
        width = max(need.least_width for need in needs)
        half_width = inner + max(LEAST_DEPTH, width) if inner else max(1, width / 2)
        self._find_room(least, half_width)
        length = self._length_for(area, inner, 1, least)
        if self.hull.least(self.x, self.x + length) < half_width - TINY:
            raise HullTooSmallError
        return length

    def _beside(
        self,
        room: PlanRoom,
        left: float,
        right: float,
        side: int,
        inner: float,
        outer: float = TO_THE_HULL,
        facing: float | None = None,
    ) -> None:
        top, bottom = sorted((side * inner, side * outer))
        room = room._replace(facing=90 * side if facing is None else facing)
        self.boxes.append(RoomBox(room, left, right, top, bottom))

    def _across(self, room: PlanRoom, length: float, half_width: float, bevel: float = 0) -> None:
        """Add a room on the middle line, which the spine leads into."""
        is_passed = room.enterable and not room.is_secret
        room = room._replace(is_walked_through=is_passed)
        self.boxes.append(RoomBox(room, self.x, self.x + length, -half_width, half_width, bevel))

    def _advance(self, length: float, stretchable: int = 0) -> None:
        self.x += length
        self._stretchable = stretchable

    def _next_large(self) -> RoomNeed | None:
        """Return the next room, if it is one that could go opposite another."""
        item = self._queue[0] if self._queue else None
        is_large = isinstance(item, RoomNeed) and item.stretches and item.room.use not in HALLS
        if is_large and isinstance(item, RoomNeed) and item.placing == Placing.BESIDE:
            return item
        return None

    def _is_slight(self, need: RoomNeed) -> bool:
        """Say whether a room would be a mere slice if it took both sides."""
        width = 2 * self.hull.at(min(self.x + 2, self.hull.length))
        return self._area(need) / width < max(1.5, min(5, width / 2.5))

    def _takes_the_whole_width(self, need: RoomNeed) -> bool:
        room = need.room
        if room.is_secret and room.enterable:
            return False
        if not room.enterable:
            is_shared = (
                self._is_slight(need) and self._next_large() and need.placing != Placing.CORE
            )
            return not self._needs_spine and not is_shared
        if room.use in HALLS or need.placing == Placing.CORE:
            return True
        if self.hull.at(min(self.x + 2, self.hull.length)) < self.half_spine + 2.5:
            return True
        is_loaded = room.use == RoomUse.HOLD and self.deck.is_cargo_deck
        is_axial = room.use == RoomUse.WEAPONS and not room.contents.turrets
        return (is_loaded or is_axial or not self._needs_spine) and not self._is_slight(need)

    def _hall(self, need: RoomNeed) -> None:
        length = self._measure([need], self._area(need) / 2, 0)
        facing = AFT if self._is_entered_ahead and need.room.use not in HALLS[:3] else FORE
        self._across(need.room._replace(facing=facing), length, TO_THE_HULL)
        self._advance(length, 1 if need.stretches else 0)

    def _bridge(self, need: RoomNeed) -> None:
        """Set a control room at the head of the spine. A core keeps clear of the hull."""
        room = need.room._replace(facing=FORE)
        side = math.sqrt(need.area)
        is_inboard = bool(room.slot and room.slot.is_core) and side > 4
        self._find_room(2, max(1, side * 0.36))
        length = self._length_for(need.area / 2, 0, 1, max(2, math.floor(side * 0.8)))
        if is_inboard:
            half_width = min(self.hull.at(self.x + length) - 1, need.area / length * 0.62)
            half_width = self.half_spine + max(1, round(half_width - self.half_spine))
            length = max(length, round(need.area / half_width / 2 + 0.3))
            self._find_room(length, 1)
            self._across(room, length, half_width)
        else:
            self._across(room, length, TO_THE_HULL)
        self._advance(length)

    def _either_side(self, need: RoomNeed) -> None:
        """Set a room in two halves, or opposite the next where its halves would be slices."""
        other = self._next_large()
        if other and need.stretches and self._is_slight(need) and self._is_slight(other):
            self._queue.popleft()
            pair = need, other
        elif need.room.contents.craft:
            pair = need, need._replace(room=locker(self.section))
        else:
            pair = need.split(0.5)
        is_used = any(each.room.enterable for each in pair)
        if is_used:
            self._to_a_whole_yard()
        inner = self.half_spine if is_used or self._needs_spine else 0
        length = self._measure(pair, sum(map(self._area, pair)) / 2, inner)
        for side, each in zip(SIDES, pair, strict=True):
            self._beside(each.room, self.x, self.x + length, side, inner)
        self._advance(length, 2 if need.stretches else 0)
        self._is_entered_ahead = self._is_entered_ahead or is_used

    def _has_room_for_an_island(self, need: RoomNeed) -> bool:
        ahead = min(self.x + 8, self.hull.length)
        is_wide = self.hull.least(self.x, ahead) >= self.half_spine + 3
        return is_wide and self._area(need) >= 12 and (need.room.enterable or self._needs_spine)

    def _island(self, need: RoomNeed) -> None:
        """Set a core on the middle line, with a corridor all round it."""
        self._to_a_whole_yard()
        area = self._area(need)
        length = 3
        while True:
            if self.x + length + 2 > self.hull.length:
                raise HullTooSmallError
            widest = self.hull.least(self.x, self.x + length + 2)
            half_width = self.half_spine + math.floor(widest - self.half_spine - 1 + TINY)
            if not need.stretches:
                half_width = min(half_width, self.half_spine + math.ceil(math.sqrt(area) / 2 - 0.5))
            if half_width < self.half_spine + 1:
                raise HullTooSmallError
            if length * half_width * 2 >= area * 0.92:
                break
            length += 1
        left, right = self.x, self.x + length + 2
        has_flanks = widest - half_width - 1 >= 2
        outer = half_width + 1 if has_flanks else TO_THE_HULL
        way = corridor(self.section)
        facing = FORE if need.room.use == RoomUse.CONTROL else AFT
        bevel = 1 if length >= 4 else 0
        room = need.room._replace(facing=facing)
        self.boxes.append(RoomBox(room, left + 1, right - 1, -half_width, half_width, bevel))
        for edge in (left, right - 1):
            self.boxes.append(RoomBox(way, edge, edge + 1, -half_width, half_width))
        for side in SIDES:
            self._beside(way, left, right, side, half_width, outer)
            if has_flanks:
                self._beside(_computers(need.room), left, right, side, outer)
        self._advance(length + 2)
        self._is_entered_ahead = True

    def _lobby(self, lobby: Lobby) -> None:
        inner = self.half_spine + (1 if lobby.shaft else 0)
        length = 3 if lobby.shaft or self.half_spine >= 1 else 2
        is_alone = RoomUse.LOCKER in (lobby.port.use, lobby.starboard.use) and not lobby.shaft
        if is_alone and max(self.hull.widths) < inner + 2:
            lock = lobby.port if lobby.port.use == RoomUse.AIRLOCK else lobby.starboard
            self._find_room(1, 1)
            self._across(lock, 1, TO_THE_HULL)
            self._advance(1)
            return
        start = self.x
        self._find_room(length, inner + LEAST_DEPTH)
        if lobby.shaft:
            if self.x != start:  # it would not line up with the other decks
                raise HullTooSmallError
            self._across(lobby.shaft, length, inner)
        right = self.x + length
        depth = math.floor(self.hull.least(self.x, right) - inner + TINY)
        passage = depth - 3 if depth > 4 else 0
        if not passage and not lobby.shaft and depth >= 4:
            passage = 1
        for side, room in zip(SIDES, (lobby.port, lobby.starboard), strict=True):
            if passage:
                self._beside(corridor(self.section), self.x, right, side, inner, inner + passage)
            self._beside(room, self.x, right, side, inner + passage)
        self._advance(length)

    def _engines(self, first: RoomNeed) -> None:
        """Set all the engines side by side at the stern."""
        engines = [first, *(item for item in self._queue if isinstance(item, RoomNeed))]
        self._queue.clear()
        is_used = any(need.room.enterable for need in engines)
        if is_used:
            self._to_a_whole_yard()
            last = self.boxes[-1] if self.boxes else None
            is_open = last and last.room.is_walked_through and last.bottom == TO_THE_HULL
            if not (is_open and last and last.right == self.x) and (self._is_entered_ahead):
                self._find_room(1, self.half_spine)
                self._across(corridor(self.section), 1, TO_THE_HULL)
                self._advance(1)
        area = sum(map(self._area, engines)) / 2
        length = self._length_for(area, 0, 1 if is_used else 0.25, 2 if is_used else 1)
        half_width = self.hull.least(self.x, self.hull.length)
        each = 2 * half_width / len(engines)
        if each < (LEAST_DEPTH if is_used else 0.3):
            raise HullTooSmallError
        walls = [round(n * each - half_width, 2) for n in range(1, len(engines))]
        walls = [-TO_THE_HULL, *walls, TO_THE_HULL]
        for n, need in enumerate(engines):
            self.boxes.append(RoomBox(need.room, self.x, self.x + length, walls[n], walls[n + 1]))
        self._advance(length, len(engines))

    def _take_small(self, most: int) -> RoomNeed | None:
        """Take the next room from the queue, if it is a small one of at most so many modules."""
        item = self._queue[0] if self._queue else None
        if isinstance(item, RoomNeed) and 0 < item.modules <= most:
            self._queue.popleft()
            return item
        return None

    def _modules_waiting(self, enough: int) -> int:
        modules = 0
        for item in self._queue:
            if modules >= enough or not (isinstance(item, RoomNeed) and item.modules):
                break
            modules += item.modules
        return modules

    def _depth_for(self, length: int) -> int:
        if self.x + length > self.hull.length:
            return 0
        return math.floor(self.hull.least(self.x, self.x + length) - self.half_spine + TINY)

    def _small_rooms(self) -> None:
        block = 2 * CABIN_DEPTH + 1
        depth = self._depth_for(block)
        half_block = 2 * ((depth - 1) // MODULE if depth > FIRST_ROW else 2)
        waiting = self._modules_waiting(half_block + 1)
        if depth >= FIRST_ROW and waiting > half_block:
            self._block(both_rows=True)
        elif self._depth_for(CABIN_DEPTH + 1) >= FIRST_ROW and waiting > 2:
            self._block(both_rows=False)
        else:
            self._facing_the_spine()

    def _facing_the_spine(self) -> None:
        first = self._take_small(2)
        assert first
        following = self._queue[0] if self._queue else None
        is_double = isinstance(following, RoomNeed) and following.modules == 2
        modules = 2 if is_double else first.modules
        self._find_room(modules * MODULE, self.half_spine + LEAST_CABIN_DEPTH)
        waiting: RoomNeed | None = first
        for side in SIDES:
            filled = 0
            while filled < modules:
                need = waiting or self._take_small(modules - filled)
                waiting = None
                taken = need.modules if need else modules - filled
                left = self.x + filled * MODULE
                room = need.room if need else locker(self.section)
                outer = self.half_spine + DEEPEST_CABIN
                self._beside(room, left, left + taken * MODULE, side, self.half_spine, outer)
                filled += taken
        self._advance(modules * MODULE)

    def _block(self, both_rows: bool) -> None:
        """Set rooms along a passage that crosses the deck, and a gallery where there is depth."""
        length = CABIN_DEPTH + 1 + (CABIN_DEPTH if both_rows else 0)
        passage = self.x + CABIN_DEPTH
        rows = [(self.x, FORE), (passage + 1, AFT)][: 1 + both_rows]
        depth = self._depth_for(length)
        way = corridor(self.section)
        gallery = self.half_spine + FIRST_ROW
        for side in SIDES:
            self._beside(way, passage, passage + 1, side, self.half_spine)
        for left, facing in rows:
            self._row(
                left, facing, self.half_spine, 2, gallery if depth > FIRST_ROW else TO_THE_HULL
            )
        for left, facing in rows if depth > FIRST_ROW else ():
            beyond = self.hull.least(left, left + CABIN_DEPTH) - gallery - 1
            outer = gallery + 1 if beyond >= 2 else TO_THE_HULL
            for side in SIDES:
                self._beside(way, left, left + CABIN_DEPTH, side, gallery, outer)
            if beyond >= 2:
                self._row(left, facing, outer, int((beyond + 0.5) // MODULE), TO_THE_HULL)
        self._advance(length)

    def _row(self, left: float, facing: int, inner: float, modules: int, outer: float) -> None:
        """Fill one row of a block outwards from `inner`, taking the two sides in turn."""
        right = left + CABIN_DEPTH
        filled = dict.fromkeys(SIDES, 0)
        while True:
            side = min(SIDES, key=lambda side: filled[side])
            need = self._take_small(modules - filled[side])
            if need is None:
                break
            start = inner + filled[side] * MODULE
            filled[side] += need.modules
            end = inner + filled[side] * MODULE
            if filled[side] == modules:
                end = min(outer, end + 2)
            self._beside(need.room, left, right, side, start, end, facing)
        for side in SIDES:
            if filled[side] < modules or not modules:
                start = inner + filled[side] * MODULE
                self._beside(locker(self.section), left, right, side, start, outer, facing)


def _computers(core: PlanRoom) -> PlanRoom:
    """Return a room to flank a core that leaves the sides of the hull free."""
    if core.use != RoomUse.CONTROL:
        return locker(core.section)
    return core._replace(
        key=f"{core.key} computers",
        name="Computers",
        kind="computers",
        use=RoomUse.COMPUTERS,
        contents=RoomContents(),
        can_swap=False,
    )
