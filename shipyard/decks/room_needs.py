"""This module describes a room that has yet to be placed: its size, and where it belongs."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from shipyard.decks.plan import SUIT_LOCKER, PlanRoom, RoomContents, RoomUse
from shipyard.ships.enums import HullSection

MODULE = 3  # the yards of corridor that a cabin takes
CABIN_DEPTH = 4
CABIN_AREA = MODULE * CABIN_DEPTH


class DeckLevel(IntEnum):
    """Rooms fill the decks in this order from the top, which keeps passengers from the engines."""

    COMMAND = auto()
    LIVING = auto()
    MACHINERY = auto()
    FUEL = auto()
    CARGO = auto()


class Placing(Enum):
    """A room goes beside the spine, or else in one of the places that only some rooms have."""

    BESIDE = auto()
    NOSE = auto()
    CORE = auto()
    STERN = auto()


class RoomNeed(NamedTuple):
    """This is a room with no outline yet, and the floor in square yards that it should get."""

    room: PlanRoom
    area: float
    level: DeckLevel
    modules: int = 0  # for a cabin or the like, how many cabins' places it takes
    stretches: bool = False
    placing: Placing = Placing.BESIDE
    order: float = 0  # along its deck
    least_length: float = 0
    least_width: float = 0

    @property
    def can_split(self) -> bool:
        """This is true of a room that can be drawn in pieces, on one deck or on several."""
        is_large = self.stretches or self.room.use in (RoomUse.SEATING, RoomUse.GARDEN)
        is_whole = self.room.use in (RoomUse.HANGAR, RoomUse.COMMON, RoomUse.ENGINE_ROOM)
        return is_large and not is_whole and self.placing == Placing.BESIDE

    def split(self, share: float) -> tuple["RoomNeed", "RoomNeed"]:
        """Return a piece with this share of the floor and the contents, and then the rest."""
        *counts, craft = self.room.contents
        first = [round(count * share) for count in counts]
        rest = [count - taken for count, taken in zip(counts, first, strict=True)]
        unlabelled = self._replace(room=self.room._replace(holds=""))
        return (
            self._piece(RoomContents._make([*first, craft]), share),
            unlabelled._piece(RoomContents._make([*rest, ()]), 1 - share),
        )

    def _piece(self, contents: RoomContents, share: float) -> "RoomNeed":
        return self._replace(room=self.room._replace(contents=contents), area=self.area * share)

    def in_place_of(self, other: "RoomNeed") -> "RoomNeed":
        room = self.room._replace(section=other.room.section)
        return self._replace(room=room, level=other.level, order=other.order)


def small_room(room: PlanRoom, modules: int = 1) -> RoomNeed:
    """Return the need of a room that is as large as one cabin, or as two."""
    return RoomNeed(room, modules * CABIN_AREA, DeckLevel.LIVING, modules)


def corridor(section: HullSection) -> PlanRoom:
    return PlanRoom("", "Corridor", "corridor", RoomUse.CORRIDOR, section)


def shaft(section: HullSection, name: str) -> PlanRoom:
    return PlanRoom("", name, "shaft", RoomUse.SHAFT, section)


def airlock(section: HullSection, name: str = "Airlock") -> PlanRoom:
    return PlanRoom("", name, "airlock", RoomUse.AIRLOCK, section)


def locker(section: HullSection) -> PlanRoom:
    """Return a room for a corner that nothing else fills."""
    return PlanRoom("", "Stores", "stores", RoomUse.LOCKER, section)


def suit_locker(section: HullSection) -> PlanRoom:
    return PlanRoom("", "Suit Locker", SUIT_LOCKER, RoomUse.LOCKER, section)


def computers(control_room: PlanRoom) -> PlanRoom:
    """Return a room for the rest of a control room's system, where there is floor to spare."""
    return control_room._replace(
        key=f"{control_room.key} computers",
        name="Computers",
        kind="computers",
        use=RoomUse.COMPUTERS,
        contents=RoomContents(),
        can_swap=False,
        is_secret=False,
    )
