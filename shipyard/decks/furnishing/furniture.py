"""This module furnishes every room of a deck. Rooms that are alike are furnished only once."""

import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from shipyard.decks.furnishing import (
    control_rooms,
    gun_rooms,
    hangars,
    holds,
    living_rooms,
    machine_rooms,
    service_rooms,
)
from shipyard.decks.furnishing.footprints import Footprint
from shipyard.decks.furnishing.pieces import COUNTED, FLAT, Piece, PieceKind
from shipyard.decks.furnishing.room_floor import DOORWAY, RoomFloor
from shipyard.decks.furnishing.room_shape import RoomFrame, RoomShape, frame_of, shape_in
from shipyard.decks.geometry import Outline, Segment, extent
from shipyard.decks.hull_contact import sides_on_the_hull
from shipyard.decks.plan import SUIT_LOCKER, Deck, DeckShape, PlanRoom, RoomContents, RoomUse
from shipyard.ships.drawn_as import DrawnAs

Recipe = Callable[[RoomFloor, RoomContents, Random], None]
RECIPES: dict[RoomUse, Recipe] = {
    RoomUse.SHAFT: service_rooms.shaft,
    RoomUse.AIRLOCK: service_rooms.airlock,
    RoomUse.LOCKER: service_rooms.stores,
    RoomUse.CONTROL: control_rooms.bridge,
    RoomUse.COMPUTERS: control_rooms.computer_room,
    RoomUse.CABIN: living_rooms.cabin,
    RoomUse.BUNKROOM: living_rooms.bunkroom,
    RoomUse.CELL: living_rooms.cell,
    RoomUse.GALLEY: living_rooms.galley,
    RoomUse.HEAD: living_rooms.heads,
    RoomUse.COMMON: living_rooms.common_room,
    RoomUse.SICKBAY: living_rooms.sickbay,
    RoomUse.PODS: living_rooms.pod_room,
    RoomUse.OFFICE: living_rooms.office,
    RoomUse.LAB: living_rooms.lab,
    RoomUse.MEETING: living_rooms.meeting_room,
    RoomUse.SHOP: living_rooms.shop,
    RoomUse.WORKSHOP: living_rooms.workshop,
    RoomUse.TELEPORT: living_rooms.teleport_room,
    RoomUse.SEATING: living_rooms.seating,
    RoomUse.GARDEN: living_rooms.garden,
    RoomUse.HOLD: holds.hold,
    RoomUse.HANGAR: hangars.hangar,
    RoomUse.WEAPONS: gun_rooms.gun_room,
}
EMBLEMS = {
    RoomUse.CABIN: PieceKind.ROWS_OF_CABINS,
    RoomUse.SEATING: PieceKind.ROWS_OF_SEATS,
    RoomUse.WEAPONS: PieceKind.ROWS_OF_GUNS,
    RoomUse.CONTROL: PieceKind.ROWS_OF_STATIONS,
    RoomUse.HOLD: PieceKind.CONTAINER,
}
CROSSED = (RoomUse.HOLD, RoomUse.SEATING, RoomUse.GARDEN)  # their lanes keep off the walls
# How many ways each of these is furnished, so that neighbours differ. Any other has one.
VARIETIES = {RoomUse.HOLD: 16, RoomUse.GARDEN: 16, RoomUse.LOCKER: 2, RoomUse.SHOP: 4}


@dataclass(frozen=True, eq=False)
class Arrangement:
    """These are the pieces in a room, in its own coordinates. Rooms that are alike share one."""

    outline: Outline
    pieces: tuple[Piece, ...]


class FurnishedRoom(NamedTuple):
    """This is a room's arrangement, and the frame that sets it on the deck."""

    arrangement: Arrangement
    frame: RoomFrame

    @property
    def pieces(self) -> list[Piece]:
        """These are the room's pieces in the deck's coordinates."""
        return [self.frame.piece_on_deck(piece) for piece in self.arrangement.pieces]


class _Brief(NamedTuple):
    """This is all that decides a room's furniture, other than its shape."""

    use: RoomUse
    machine: DrawnAs | None
    contents: RoomContents
    is_block: bool
    holds_suits: bool
    variety: int


def _brief(room: PlanRoom) -> _Brief:
    return _Brief(
        room.use,
        room.machine,
        RoomContents() if room.is_block else room.contents,
        bool(room.is_block),
        room.kind == SUIT_LOCKER,
        zlib.crc32(room.key.encode()) % VARIETIES.get(room.use, 1),
    )


def _machine(brief: _Brief) -> PieceKind | None:
    """Return the machine that fills a room, if it is not furnished piece by piece."""
    if brief.use == RoomUse.TANK:
        return PieceKind.TANK
    if brief.use == RoomUse.EMPTY:
        return PieceKind.BRACING
    if brief.machine == DrawnAs.SPINAL and brief.use == RoomUse.WEAPONS:
        return None if brief.contents.turrets or brief.contents.fixed_mounts else PieceKind.BARREL
    if brief.use == RoomUse.MACHINERY and brief.machine == DrawnAs.ENGINE:
        return PieceKind.STARDRIVE  # one that also gives thrust
    if brief.use in RECIPES:
        return None
    return machine_rooms.MACHINES.get(brief.machine or DrawnAs.MACHINERY, PieceKind.GENERATOR)


@lru_cache(maxsize=2048)
def _arrangement(shape: RoomShape, brief: _Brief, is_far_off: bool) -> Arrangement:
    floor = RoomFloor(shape)
    machine = _machine(brief)
    if brief.is_block and brief.use in EMBLEMS and not machine:
        machine_rooms.fill_with_pattern(floor, EMBLEMS[brief.use])
        return Arrangement(shape.outline, tuple(floor.pieces))
    floor.keep_doorways_clear(min(DOORWAY, min(floor.box.width, floor.box.height) * 0.3))
    # The way all round a craft or a large machine serves instead of lanes.
    is_round_one_thing = machine or (brief.contents.fixed_mounts and not brief.contents.turrets)
    if not (brief.use == RoomUse.HANGAR or (is_round_one_thing and floor.has_walkway)):
        floor.keep_lanes_clear(by_the_walls=brief.use not in CROSSED)
    if machine:
        machine_rooms.fill_with_machine(floor, machine, with_fittings=not is_far_off)
    elif is_far_off and brief.use == RoomUse.HOLD:
        holds.mark_the_stacks(floor)
    else:
        recipe = service_rooms.suit_locker if brief.holds_suits else RECIPES[brief.use]
        recipe(floor, brief.contents, Random(brief.variety))
    return Arrangement(shape.outline, tuple(floor.pieces))


@lru_cache(maxsize=256)
def _clear_of(arrangement: Arrangement, shape: RoomShape) -> Arrangement:
    """Take away what stands at a room's secret doors, unless the design counts it."""
    floor = RoomFloor(shape)
    floor.keep_doorways_clear()
    kept = (
        piece
        for piece in arrangement.pieces
        if piece.kind in FLAT
        or piece.kind in COUNTED
        or not Footprint.of(piece).overlaps_any(floor.kept_clear)
    )
    return Arrangement(arrangement.outline, tuple(kept))


@lru_cache(maxsize=2048)
def _nothing_in(outline: Outline) -> Arrangement:
    return Arrangement(outline, ())


class _DeckFurnisher:
    """This furnishes the rooms of one deck, each when it is first asked for."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.done: dict[tuple[int, bool], FurnishedRoom] = {}
        self.doors: dict[int, list[Segment]] = defaultdict(list)
        self.secret_doors: dict[int, list[Segment]] = defaultdict(list)
        secret = {index for index, room in enumerate(deck.rooms) if room.is_secret}
        for door in deck.doors:
            for index in door.rooms:
                leads_to_a_secret = secret and secret.intersection(door.rooms) - {index}
                found = self.secret_doors if leads_to_a_secret else self.doors
                found[index].append((door.start, door.end))
        left, top, right, bottom = extent(deck.hull)
        self.middle = (left + right) / 2, (top + bottom) / 2
        self.is_round = deck.shape == DeckShape.ROUND

    def _frame(self, room: PlanRoom) -> RoomFrame:
        return frame_of(room.outline, room.facing, self.middle, self.is_round, self.deck.unit)

    def bare(self, room: PlanRoom) -> FurnishedRoom:
        frame = self._frame(room)
        return FurnishedRoom(_nothing_in(tuple(frame.from_deck(room.outline))), frame)

    def furnish(self, index: int, is_far_off: bool = False) -> FurnishedRoom:
        deck, room, is_round = self.deck, self.deck.rooms[index], self.is_round
        # On a plan of blocks, an airlock's suits would be as large as houses.
        is_out_of_scale = deck.unit > 1 and not room.is_block and room.use != RoomUse.SHAFT
        if room.use == RoomUse.CORRIDOR or (is_out_of_scale and room.enterable):
            return self.bare(room)
        frame = self._frame(room)
        hull = sides_on_the_hull(deck, index) if room.contents.turrets else []
        doors = [] if room.is_block else self.doors[index]
        shape = shape_in(frame, room.outline, doors, hull, is_round)
        arrangement = _arrangement(shape, _brief(room), is_far_off)
        if index in self.secret_doors:
            shape = shape_in(frame, room.outline, self.secret_doors[index], [], is_round)
            arrangement = _clear_of(arrangement, shape)
        return FurnishedRoom(arrangement, frame)


_furnisher_of = lru_cache(maxsize=64)(_DeckFurnisher)


def bare_room(deck: Deck, index: int) -> FurnishedRoom:
    """Return a room with nothing in it, which is quicker when only its shape is wanted."""
    return _furnisher_of(deck).bare(deck.rooms[index])


def furnished_room(deck: Deck, index: int, is_far_off: bool = False) -> FurnishedRoom:
    """Return the furniture of the room at one place in a deck's list.

    A room is furnished as if no secret room opened off it, so that the players' plan agrees with
    the GM's and has no telling gap. Far off, it has its machines and its stacks of cargo but not
    their details, which take most of the time.
    """
    furnisher = _furnisher_of(deck)
    if (index, is_far_off) not in furnisher.done:
        furnisher.done[index, is_far_off] = furnisher.furnish(index, is_far_off)
    return furnisher.done[index, is_far_off]


@lru_cache(maxsize=64)
def furniture_of(deck: Deck) -> tuple[FurnishedRoom, ...]:
    """Return the furniture of each of a deck's rooms, in their order."""
    return tuple(furnished_room(deck, index) for index in range(len(deck.rooms)))
