"""This module defines the pieces of furniture and machinery that stand in a room."""

from enum import Enum, auto
from typing import NamedTuple


class PieceKind(Enum):
    """Each kind of piece has a symbol. A desk's or a table's includes its chairs."""

    BED = auto()
    DOUBLE_BED = auto()
    BUNK = auto()
    COT = auto()
    POD = auto()
    SEAT = auto()
    STATION = auto()
    CAPTAINS_CHAIR = auto()
    TURRET = auto()  # in the roof or the floor
    HULL_TURRET = auto()  # with its back to the hull, and its guns beyond
    FIXED_GUN = auto()
    CRAFT = auto()

    DESK = auto()
    CABINET = auto()
    LOCKERS = auto()
    SHELVES = auto()
    SUIT = auto()
    BASIN = auto()
    TOILET = auto()
    STALL = auto()
    SHOWER = auto()
    BATHROOM = auto()
    COUNTER = auto()
    STOVE = auto()
    SINK = auto()
    TABLE = auto()
    ROUND_TABLE = auto()
    LOUNGE = auto()  # two sofas and a low table
    SOFA = auto()
    BENCH = auto()
    PLANT = auto()
    TREE = auto()
    PLANTER = auto()
    POND = auto()
    LAB_BENCH = auto()
    WORKBENCH = auto()
    TELEPORT = auto()
    DISPLAY = auto()
    CONSOLE = auto()
    COMPUTER = auto()
    CHART_TABLE = auto()
    CRATE = auto()
    DRUMS = auto()
    CONTAINER = auto()
    MAGAZINE = auto()
    CAPACITORS = auto()

    TANK = auto()
    ROUND_TANK = auto()
    ENGINE = auto()
    UPRIGHT_ENGINE = auto()
    REACTOR = auto()
    STARDRIVE = auto()
    DISH = auto()
    EMITTER = auto()
    SOLAR_PANEL = auto()
    FACTORY = auto()
    VATS = auto()
    WINCH = auto()
    ARM = auto()
    GENERATOR = auto()
    PUMP = auto()
    BARREL = auto()  # one length of a spinal weapon
    BRACING = auto()

    ROWS_OF_CABINS = auto()
    ROWS_OF_SEATS = auto()
    ROWS_OF_GUNS = auto()
    ROWS_OF_STATIONS = auto()

    RUG = auto()
    PAVING = auto()
    PAD = auto()
    SAFETY_LINE = auto()
    PIPES = auto()
    GRATING = auto()
    LADDER = auto()
    LIFT = auto()


# A room has exactly as many of these as its contents say. A bunk or a double bed is two beds.
COUNTED = frozenset(
    (
        PieceKind.BED,
        PieceKind.DOUBLE_BED,
        PieceKind.BUNK,
        PieceKind.COT,
        PieceKind.POD,
        PieceKind.SEAT,
        PieceKind.STATION,
        PieceKind.CAPTAINS_CHAIR,
        PieceKind.TURRET,
        PieceKind.HULL_TURRET,
        PieceKind.FIXED_GUN,
        PieceKind.CRAFT,
    )
)
# These lie in the floor, so they may be under other pieces and can be walked over.
FLAT = frozenset(
    (
        PieceKind.RUG,
        PieceKind.PAVING,
        PieceKind.SAFETY_LINE,
        PieceKind.PIPES,
        PieceKind.PAD,
        PieceKind.GRATING,
        PieceKind.LADDER,
        PieceKind.LIFT,
    )
)
ROUND = frozenset(
    (
        PieceKind.TURRET,
        PieceKind.ROUND_TABLE,
        PieceKind.PLANT,
        PieceKind.TREE,
        PieceKind.POND,
        PieceKind.TELEPORT,
        PieceKind.CHART_TABLE,
        PieceKind.ROUND_TANK,
        PieceKind.UPRIGHT_ENGINE,
    )
)
# These are round too, unless they are long enough to have housings at their ends.
ROUND_IF_SQUARE = frozenset(
    (PieceKind.REACTOR, PieceKind.STARDRIVE, PieceKind.DISH, PieceKind.EMITTER)
)
# These look wrong at a slant, so they do not follow the hull's curve.
SQUARE_ON = frozenset(
    (
        PieceKind.BED,
        PieceKind.DOUBLE_BED,
        PieceKind.BUNK,
        PieceKind.COT,
        PieceKind.POD,
        PieceKind.STALL,
        PieceKind.BATHROOM,
    )
)


class Piece(NamedTuple):
    """This is one thing in a room, given by its middle. Its depth runs from back to front."""

    kind: PieceKind
    x: float
    y: float
    width: float
    depth: float
    angle: float  # the way that its front faces, in degrees clockwise from x

    @property
    def is_round(self) -> bool:
        return self.kind in ROUND or (self.width == self.depth and self.kind in ROUND_IF_SQUARE)


class PieceSize(NamedTuple):
    """This is a piece that has yet to be placed, and the clear floor that it needs."""

    kind: PieceKind
    width: float
    depth: float
    in_front: float = 0
    all_round: float = 0

    def times(self, scale: float) -> "PieceSize":
        lengths = self.width, self.depth, self.in_front, self.all_round
        return PieceSize(self.kind, *(length * scale for length in lengths))

    def at(self, x: float, y: float, angle: float) -> Piece:
        return Piece(self.kind, x, y, self.width, self.depth, angle)
