"""This module gives the symbol for each kind of piece, at any size."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtGui import QPainterPath

from shipyard.decks.furnishing.pieces import PieceKind
from shipyard.drawing.decks.symbols import furnishings, machines
from shipyard.drawing.decks.symbols.sketch import Ink, Sketch

Drawing = Callable[[Sketch], None]
Layers = list[tuple[Ink, QPainterPath]]

SYMBOLS: dict[PieceKind, Drawing] = {
    PieceKind.BED: furnishings.bed,
    PieceKind.DOUBLE_BED: furnishings.double_bed,
    PieceKind.BUNK: furnishings.bunk,
    PieceKind.COT: furnishings.cot,
    PieceKind.POD: furnishings.pod,
    PieceKind.SEAT: furnishings.seat,
    PieceKind.STATION: furnishings.station,
    PieceKind.CAPTAINS_CHAIR: furnishings.captains_chair,
    PieceKind.TURRET: machines.turret,
    PieceKind.HULL_TURRET: machines.gun_well,
    PieceKind.FIXED_GUN: machines.fixed_gun,
    PieceKind.CRAFT: machines.craft,
    PieceKind.DESK: furnishings.desk,
    PieceKind.CABINET: furnishings.cabinet,
    PieceKind.LOCKERS: furnishings.lockers,
    PieceKind.SHELVES: furnishings.shelves,
    PieceKind.SUIT: furnishings.suit,
    PieceKind.BASIN: furnishings.basin,
    PieceKind.TOILET: furnishings.toilet,
    PieceKind.STALL: furnishings.stall,
    PieceKind.SHOWER: furnishings.shower,
    PieceKind.BATHROOM: furnishings.bathroom,
    PieceKind.COUNTER: furnishings.counter,
    PieceKind.STOVE: furnishings.stove,
    PieceKind.SINK: furnishings.sink,
    PieceKind.TABLE: furnishings.table,
    PieceKind.ROUND_TABLE: furnishings.round_table,
    PieceKind.LOUNGE: furnishings.lounge,
    PieceKind.SOFA: furnishings.sofa,
    PieceKind.BENCH: furnishings.bench,
    PieceKind.PLANT: furnishings.plant,
    PieceKind.TREE: furnishings.tree,
    PieceKind.PLANTER: furnishings.planter,
    PieceKind.POND: furnishings.pond,
    PieceKind.LAB_BENCH: furnishings.lab_bench,
    PieceKind.WORKBENCH: furnishings.workbench,
    PieceKind.TELEPORT: furnishings.teleport,
    PieceKind.DISPLAY: furnishings.display,
    PieceKind.CONSOLE: furnishings.console,
    PieceKind.COMPUTER: furnishings.computer,
    PieceKind.CHART_TABLE: furnishings.chart_table,
    PieceKind.CRATE: furnishings.crate,
    PieceKind.DRUMS: furnishings.drums,
    PieceKind.CONTAINER: furnishings.container,
    PieceKind.MAGAZINE: furnishings.magazine,
    PieceKind.CAPACITORS: machines.capacitors,
    PieceKind.TANK: machines.tank,
    PieceKind.ROUND_TANK: machines.round_tank,
    PieceKind.ENGINE: machines.engine,
    PieceKind.UPRIGHT_ENGINE: machines.upright_engine,
    PieceKind.REACTOR: machines.reactor,
    PieceKind.STARDRIVE: machines.stardrive,
    PieceKind.DISH: machines.dish,
    PieceKind.EMITTER: machines.emitter,
    PieceKind.SOLAR_PANEL: machines.solar_panel,
    PieceKind.FACTORY: machines.factory,
    PieceKind.VATS: machines.vats,
    PieceKind.ARM: machines.arm,
    PieceKind.WINCH: machines.winch,
    PieceKind.GENERATOR: machines.generator,
    PieceKind.PUMP: machines.pump,
    PieceKind.BARREL: machines.barrel,
    PieceKind.BRACING: machines.bracing,
    PieceKind.ROWS_OF_CABINS: machines.rows_of_cabins,
    PieceKind.ROWS_OF_SEATS: machines.rows_of_seats,
    PieceKind.ROWS_OF_GUNS: machines.rows_of_guns,
    PieceKind.ROWS_OF_STATIONS: machines.rows_of_stations,
    PieceKind.RUG: furnishings.rug,
    PieceKind.PAVING: furnishings.paving,
    PieceKind.SAFETY_LINE: machines.safety_line,
    PieceKind.PIPES: machines.pipes,
    PieceKind.PAD: furnishings.pad,
    PieceKind.GRATING: furnishings.grating,
    PieceKind.LADDER: furnishings.ladder,
    PieceKind.LIFT: furnishings.lift,
}


@lru_cache(maxsize=2048)
def symbol(draw: Drawing, width: float, depth: float) -> Layers:
    """Return a symbol's layers in yards, round the origin and with its front toward positive y."""
    sketch = Sketch(width, depth)
    draw(sketch)
    return sketch.layers
