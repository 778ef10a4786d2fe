"""This module defines a ship's deck plans: decks, rooms and doors, measured in yards.

On a deck, x runs right from the nose and y runs down. Whole yards are the lines of its grid.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from shipyard.decks.geometry import Outline, Point
from shipyard.ships.drawn_as import DrawnAs
from shipyard.ships.enums import FRONT, Harm, HullSection
from shipyard.ships.slot_address import Address


class RoomUse(Enum):
    """A room's use decides how it is placed, furnished and coloured."""

    CORRIDOR = auto()
    SHAFT = auto()
    AIRLOCK = auto()
    LOCKER = auto()
    CONTROL = auto()
    COMPUTERS = auto()
    CABIN = auto()
    BUNKROOM = auto()
    CELL = auto()
    GALLEY = auto()
    HEAD = auto()
    COMMON = auto()
    SICKBAY = auto()
    PODS = auto()
    OFFICE = auto()
    LAB = auto()
    MEETING = auto()
    SHOP = auto()
    WORKSHOP = auto()
    TELEPORT = auto()
    SEATING = auto()
    GARDEN = auto()
    HOLD = auto()
    HANGAR = auto()
    TANK = auto()
    WEAPONS = auto()
    MACHINERY = auto()
    ENGINE_ROOM = auto()
    ENGINE = auto()
    EMPTY = auto()


PASSAGES = (RoomUse.CORRIDOR, RoomUse.SHAFT)
OPEN_PLAN = (RoomUse.COMMON, RoomUse.SEATING)  # a corridor enters these with no door
SUIT_LOCKER = "suit_locker"  # the kind of a locker that is beside an airlock
LOADED = (RoomUse.HOLD, RoomUse.HANGAR)  # through doors in the hull


class ParkedCraft(NamedTuple):
    """These are small craft of one design in a hangar, and the floor that each covers."""

    name: str
    number: int
    length: float
    width: float


class RoomContents(NamedTuple):
    """This counts the things in a room that the design gives a number for."""

    cabins: int = 0  # bunkrooms and cells too
    beds: int = 0
    seats: int = 0
    stations: int = 0
    cots: int = 0  # sickbay beds and stretchers
    pods: int = 0  # hibernation chambers and growth tanks
    turrets: int = 0
    fixed_mounts: int = 0
    craft: tuple[ParkedCraft, ...] = ()


class PlanRoom(NamedTuple):
    """This is one walled space on a deck.

    A hold or a tank may be drawn in several pieces, which share a key and a number.
    """

    key: str  # by which the GM's choices know it; a corridor has none
    name: str
    kind: str  # the id of its room or system, or a word such as "corridor"
    use: RoomUse
    section: HullSection = FRONT
    slot: Address | None = None
    enterable: bool = True
    contents: RoomContents = RoomContents()
    machine: DrawnAs | None = None  # what its system looks like
    harm: Harm | None = None
    outline: Outline = ()
    facing: float = 0  # degrees clockwise from x, looking in at its main door
    is_walked_through: bool = False
    is_the_only_way: bool = False  # in a hull too narrow for a corridor past it
    is_block: bool = False  # it stands for all of a system's rooms
    holds: str = ""  # what a block has in it, such as "600 cabins"
    can_swap: bool = False
    is_small: bool = False  # it is the size of a cabin, or of two
    number: int = 0  # in the plan's key; a corridor has none
    usual_name: str = ""  # before the GM renamed it
    occupant: str = ""
    note: str = ""
    is_secret: bool = False

    @property
    def can_hide(self) -> bool:
        """This is false for a room that is the way to others, or into the ship."""
        return not self.is_the_only_way and self.use not in (*PASSAGES, RoomUse.AIRLOCK)


class DoorKind(StrEnum):
    """A doorway is one of these kinds. An opening is a gap with no door in it."""

    OPENING = auto()
    INNER = auto()
    PRESSURE = auto()  # in a bulkhead, or on the inner side of an airlock
    OUTER = auto()  # an airlock's, in the hull
    CARGO = auto()  # a hold's or a hangar's, in the hull
    RING_END = auto()  # it leads to the other end of an unrolled ring


class Door(NamedTuple):
    """A door fills a gap in a wall, from one of its ends to the other."""

    start: Point
    end: Point
    kind: DoorKind
    rooms: tuple[int, ...]  # places in the deck's list of rooms: two, or one at the hull


class Plating(NamedTuple):
    """This is the armor of one hull section, as a thickness outside some lines of the hull."""

    lines: tuple[Outline, ...]  # which are not closed
    thickness: float
    slots: tuple[Address, ...]


class OutsideKind(Enum):
    """These are the things outside the hull that make a plan look like the ship's picture."""

    WING = auto()
    NOZZLE = auto()
    STRUT = auto()


class OutsidePart(NamedTuple):
    """This is the outline of a wing, a nozzle or a strut, which nobody can enter."""

    kind: OutsideKind
    outline: Outline
    slot: Address | None = None


class DeckShape(Enum):
    """A deck runs along the hull, lies across it, or is a spun ring that has been unrolled."""

    LENGTHWISE = auto()
    ROUND = auto()
    RING = auto()


@dataclass(frozen=True, eq=False)
class Deck:
    """A deck is one sheet of the plans. Whatever is in its hull and in no room is solid."""

    hull: Outline  # the inside of the outer wall
    rooms: tuple[PlanRoom, ...]
    doors: tuple[Door, ...] = ()
    shape: DeckShape = DeckShape.LENGTHWISE
    plating: tuple[Plating, ...] = ()
    outside: tuple[OutsidePart, ...] = ()
    bulkheads: tuple[float, ...] = ()  # the x of each
    name: str = ""
    remark: str = ""  # such as how tall it is
    stage: int = 0
    size: tuple[int, int] = (0, 0)  # of its sheet, which starts at 0, 0
    unit: int = 1  # the yards in a door's width, which is more than 1 on a plan of blocks
    is_detail: bool = False  # it shows in full what a plan of blocks has already counted


@dataclass(frozen=True, eq=False)
class DeckPlan:
    """These are all of a ship's decks, from the top or the nose. With none, `remark` says why."""

    name: str
    decks: tuple[Deck, ...]
    remark: str = ""
    length: float = 0  # of the hull, without any upper stage
    is_for_players: bool = False
