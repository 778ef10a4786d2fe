"""This module lays out decks that lie across the hull, for a rocket that stands on its tail.

Rooms are sectors round a central shaft. In a wide hull, cabins line both sides of a ring corridor.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from shipyard.decks.circles import Circle, sector
from shipyard.decks.doors import doors_for
from shipyard.decks.outside_parts import plating
from shipyard.decks.plan import Deck, DeckShape, PlanRoom, RoomUse
from shipyard.decks.room_needs import (
    DeckLevel,
    Placing,
    RoomNeed,
    airlock,
    computers,
    corridor,
    locker,
    shaft,
    small_room,
    suit_locker,
)
from shipyard.decks.slot_rooms import DECK_FEET
from shipyard.ships.enums import CENTRAL, REAR, SECTIONS, HullSection
from shipyard.ships.statistics import Stats

DECK_YARDS = DECK_FEET / 3
AIRLOCK_DEPTH = 2.5
CORE_SHIELD = 0.8  # between a core and the hull
MOST_WORKS = 4  # holds, tanks and machines on one deck


class DeckSize(NamedTuple):
    """These are the walls of a round deck, from the shaft outwards."""

    hub: Circle
    hull: Circle
    corridor: tuple[Circle, Circle] | None = None  # the ring that a deck of cabins has
    has_ladder: bool = False


# From SM+9 a ladder lines up on every deck, so that the central shaft is not the only way.
LADDER = Circle(3.8, 12), Circle(5.4, 12)
SIZES = {
    7: DeckSize(Circle(1.3, 6), Circle(4.8, 36)),
    8: DeckSize(Circle(2.2, 12), Circle(6.8, 36)),
    9: DeckSize(Circle(2.2, 12), Circle(10.5, 72), (Circle(5.4, 12), Circle(6.6, 18)), True),
    10: DeckSize(Circle(2.2, 12), Circle(13, 72), (Circle(7, 12), Circle(8.8, 24)), True),
}


@dataclass
class _Arc:
    """This is a run of equal sectors between two walls, and the rooms that have taken them."""

    inner: Circle
    outer: Circle
    sectors: int  # in a whole turn
    first: int
    free: int
    faces_in: bool = False
    taken: list[tuple[RoomNeed, int]] = field(default_factory=list)

    @property
    def sector_area(self) -> float:
        return math.pi * (self.outer.radius**2 - self.inner.radius**2) / self.sectors

    def sectors_for(self, need: RoomNeed) -> int:
        if need.room.use == RoomUse.AIRLOCK:
            return 1
        return max(1, math.ceil(need.area / self.sector_area - 0.4))

    def take(self, need: RoomNeed, sectors: int) -> None:
        self.taken.append((need, sectors))
        self.free -= sectors

    def share_out(self, section: HullSection) -> None:
        """Give the free sectors to the rooms that stretch, or else to stores."""
        growing = [n for n, (need, _) in enumerate(self.taken) if not _is_fixed(need)]
        while self.free and growing:
            neediest = max(growing, key=lambda n: self.taken[n][0].area / self.taken[n][1])
            need, sectors = self.taken[neediest]
            self.taken[neediest] = need, sectors + 1
            self.free -= 1
        while self.free:
            stores = RoomNeed(locker(section), 0, DeckLevel.LIVING)
            self.take(stores, min(self.free, self.sectors // 2))


def _is_fixed(need: RoomNeed) -> bool:
    return bool(need.modules) or need.room.use == RoomUse.AIRLOCK


class _RoundDeck:
    """This is one round deck while it is being filled."""

    def __init__(self, size: DeckSize, section: HullSection, has_ring: bool) -> None:
        self.size = size
        self.beyond_ladder: RoomNeed | None = None
        self.section = section
        self.ring = size.corridor if has_ring else None
        self.needs: list[RoomNeed] = []
        first = 1 if size.has_ladder else 0
        self.arcs = [_Arc(size.hub, size.hull, size.hub.sides, first, size.hub.sides - first)]
        if self.ring:
            inner, outer = self.ring
            self.arcs = [_Arc(outer, size.hull, outer.sides, 0, outer.sides)]
            self.arcs += [_Arc(size.hub, inner, 12, first, 5, faces_in=True) for first in (1, 7)]

    def add(self, need: RoomNeed, sectors: int = 0) -> bool:
        """Add a room if there is a place for it, and say whether there was."""
        is_free = self.size.has_ladder and not (self.ring or self.beyond_ladder)
        if is_free and need.room.use == RoomUse.AIRLOCK:
            self.beyond_ladder = need
            self.needs.append(need)
            return True
        if need.modules and self.size.corridor and not self.ring:
            return False  # a sector from the shaft to the hull is too deep for it
        arcs = self.arcs
        if need.room.use in (RoomUse.COMMON, RoomUse.GALLEY, RoomUse.HEAD):
            arcs = arcs[::-1]
        elif not need.modules:
            arcs = arcs[:1]
        for arc in arcs:
            wanted = sectors or min(arc.sectors_for(need), arc.sectors - 1)
            if need.room.use == RoomUse.COMMON and arc.faces_in:
                wanted = min(wanted, 5)
            if wanted <= arc.free:
                arc.take(need, wanted)
                self.needs.append(need)
                return True
        return False

    @property
    def levels(self) -> int:
        """This is how many decks tall its holds, tanks and machinery are."""
        if any(need.modules for need in self.needs):
            return 1
        (arc, *_) = self.arcs
        by_floor = sum(need.area for need in self.needs) / (arc.sector_area * arc.sectors)
        standing = max(need.least_length for need in self.needs) / DECK_YARDS
        return max(1, math.ceil(by_floor - 0.2), math.ceil(standing - 0.2))

    def _pieces(self, arc: _Arc, need: RoomNeed, first: int, count: int) -> Iterator[PlanRoom]:
        start, end = first / arc.sectors, (first + count) / arc.sectors
        facing = (start + end) * 180 - 90 + (180 if arc.faces_in else 0)
        # A craft stands on its tail too.
        craft = tuple(each._replace(length=each.width) for each in need.room.contents.craft)
        room = need.room._replace(facing=facing, contents=need.room.contents._replace(craft=craft))
        inner, outer = arc.inner, arc.outer
        if count == arc.sectors:  # an outline cannot have a hole in it
            for half, piece in enumerate(need.split(0.5)):
                yield from self._pieces(arc, piece, half * count // 2, count // 2)
            return
        if need.placing == Placing.CORE and outer == self.size.hull:
            outer = outer._replace(radius=outer.radius - CORE_SHIELD)
        if room.use == RoomUse.AIRLOCK and outer.radius - inner.radius > 2 * AIRLOCK_DEPTH:
            door = Circle(outer.radius - AIRLOCK_DEPTH, arc.sectors)
            yield corridor(self.section)._replace(outline=sector(inner, door, start, end))
            inner = door
        yield room._replace(outline=sector(inner, outer, start, end))

    def rooms(self) -> list[PlanRoom]:
        order = {id(need): index for index, need in enumerate(self.needs)}
        placed = []
        for arc in self.arcs:
            arc.share_out(self.section)
            first = arc.first
            for need, count in arc.taken:
                pieces = list(self._pieces(arc, need, first, count))
                placed.append((order.get(id(need), len(order)), pieces))
                first += count
        rooms = [room for _, pieces in sorted(placed, key=lambda each: each[0]) for room in pieces]
        rooms.append(shaft(self.section, "Central Shaft")._replace(outline=self.size.hub.outline))
        if self.size.has_ladder:
            rooms += self._ladder()
        if self.ring:
            inner, outer = self.ring
            outlines = [sector(self.size.hub, inner, 0.5, 0.5 + 1 / 12)]
            outlines += [sector(inner, outer, start, start + 0.5) for start in (0, 0.5)]
            rooms += [corridor(self.section)._replace(outline=outline) for outline in outlines]
        return rooms

    def _ladder(self) -> Iterator[PlanRoom]:
        """Yield the ladder, the passage that leads to it, and whatever is outboard of it."""
        near, far = LADDER
        way = corridor(self.section)
        yield way._replace(outline=sector(self.size.hub, near, 0, 1 / 12))
        ladder = shaft(self.section, "Ladder")
        yield ladder._replace(outline=sector(near, far, 0, 1 / 12), facing=-75)
        if not self.ring:
            last = self.beyond_ladder or small_room(locker(self.section))
            yield from self._pieces(_Arc(far, self.size.hull, 12, 0, 1), last, 0, 1)
        elif self.ring[0] != far:
            yield way._replace(outline=sector(far, self.ring[0], 0, 1 / 12))


def _living_decks(
    queue: deque[RoomNeed], works: deque[RoomNeed], size: DeckSize, section: HullSection
) -> Iterator[_RoundDeck]:
    """Fill decks with the rooms whose size is fixed. Part of a hold or the like ends the last."""
    while queue:
        deck = _RoundDeck(size, section, has_ring=any(need.modules for need in islice(queue, 3)))
        while queue:
            need = queue.popleft()
            arc = deck.arcs[0]
            share = min(arc.free, arc.sectors // 2) * arc.sector_area / max(1, need.area)
            if need.can_split and share < 0.9 and arc.free >= 2:
                need, rest = need.split(share)
                queue.appendleft(rest)
            if not deck.add(need):
                queue.appendleft(need)
                break
        arc = deck.arcs[0]
        while not queue and works and arc.free >= 2 and works[0].can_split:
            need = works.popleft()
            share = arc.free * arc.sector_area / need.area
            if share < 0.7:
                need, rest = need.split(share)
                works.appendleft(rest)
            deck.add(need, min(arc.free, arc.sectors_for(need)))
        yield deck


def _works_decks(
    needs: Sequence[RoomNeed], size: DeckSize, section: HullSection
) -> Iterator[_RoundDeck]:
    """Share holds, tanks and machinery evenly among as few decks as will do."""
    most = MOST_WORKS if size.hub.sides > 6 else MOST_WORKS - 1
    if all(need.placing == Placing.STERN for need in needs):
        most = size.hub.sides
    count = math.ceil(len(needs) / most)
    for number in range(count):
        deck = _RoundDeck(size, section, has_ring=False)
        for need in needs[len(needs) * number // count : len(needs) * (number + 1) // count]:
            deck.add(need, 1)
        yield deck


def _lock(section: HullSection) -> RoomNeed:
    return RoomNeed(airlock(section), 0, DeckLevel.LIVING)


def _section_decks(
    needs: Sequence[RoomNeed], sm: int, section: HullSection, locks: int
) -> Iterator[_RoundDeck]:
    size = SIZES[sm]
    needs = sorted(needs, key=lambda need: need.level)
    is_living = [not need.stretches or need.room.use == RoomUse.COMMON for need in needs]
    living = deque(need for need, lives in zip(needs, is_living, strict=True) if lives)
    others = [need for need, lives in zip(needs, is_living, strict=True) if not lives]
    works = deque(need for need in others if need.placing != Placing.STERN)
    spare = [_lock(section) for _ in range(locks)]
    if living and living[0].placing == Placing.NOSE and sm > 7:
        hull = size.hull._replace(radius=size.hull.radius * (0.8 if sm == 8 else 0.7))
        narrower = size._replace(hull=hull, corridor=None)
        bridge = _RoundDeck(narrower, section, has_ring=False)
        control = living.popleft()
        bridge.add(control, 6)
        if spare:
            bridge.add(spare.pop())
        bridge.add(small_room(suit_locker(section)), 1)
        bridge.add(small_room(computers(control.room), 2), 3)
        yield bridge
    elif living and spare:
        living.insert(1, spare.pop())
    yield from _living_decks(living, works, size, section)
    listed = list(works)
    for number, lock in enumerate(spare):
        listed.insert(len(listed) * (number + 1) // len(spare), lock)
    yield from _works_decks(listed, size, section)
    yield from _works_decks(
        [need for need in others if need.placing == Placing.STERN], size, section
    )


def round_decks(stats: Stats, needs: Sequence[RoomNeed], airlocks: int) -> tuple[list[Deck], float]:
    """Lay out one stage's decks from the nose down, and return them with the hull's length."""
    controls = (need.room.section for need in needs if need.room.use == RoomUse.CONTROL)
    bridge = next(controls, SECTIONS[0])
    locks = [bridge, REAR, CENTRAL, REAR, SECTIONS[0], CENTRAL][:airlocks]
    filled: list[_RoundDeck] = []
    for section in SECTIONS:
        own = [need for need in needs if need.room.section == section]
        filled += _section_decks(own, stats.design.sm, section, locks.count(section))
    decks = []
    for each in filled:
        hull, rooms = each.size.hull.outline, each.rooms()
        armor = plating(stats, each.section, [hull + hull[:1]])
        remark = f"{each.section.capitalize()} hull"
        if each.levels > 1:
            remark += f", {each.levels * DECK_FEET} feet tall"
        doors = doors_for(hull, rooms, 1)
        decks.append(Deck(hull, tuple(rooms), doors, DeckShape.ROUND, (armor,), remark=remark))
    # The nose cone and the nozzles each add about the hull's radius, and armor fills any more.
    ends = 2 * SIZES[stats.design.sm].hull.radius
    shortest = float(stats.catalog.hull.length_yd.at(stats.design.sm)) / 2
    return decks, max(shortest, sum(each.levels for each in filled) * DECK_YARDS + ends)
