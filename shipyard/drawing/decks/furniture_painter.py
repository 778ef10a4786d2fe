"""This module paints the furniture of a deck's rooms, in as much detail as can be seen."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainterPath, QPen, QPolygonF, QTransform

from shipyard.decks.furnishing.furniture import Arrangement, furnished_room
from shipyard.decks.furnishing.pieces import FLAT, Piece, PieceKind
from shipyard.decks.furnishing.room_floor import WALL_GAP, ahead
from shipyard.decks.furnishing.room_shape import RoomFrame
from shipyard.decks.plan import Deck, RoomUse
from shipyard.drawing.decks.canvas import NO_BRUSH, NO_PEN, DeckCanvas
from shipyard.drawing.decks.floors import worth_a_look
from shipyard.drawing.decks.hull_and_armor import armor_at
from shipyard.drawing.decks.symbols.machines import outboard_guns
from shipyard.drawing.decks.symbols.sketch import Ink
from shipyard.drawing.decks.symbols.symbol_table import SYMBOLS, Layers, symbol
from shipyard.drawing.style import faded, mixed

LARGE = 1.7  # the yards from which a piece is drawn in full at any scale
LEAST_PIXELS = 2  # to a yard, for any furniture
LEAST_PIXELS_FOR_FINE_LINES = 6
LEAST_PIXELS_FOR_SHADOWS = 20
PIECES_IN_A_PATH = 24  # Qt takes more than twice as long over a path twice as long
SEEN_FROM_AFAR = (  # these rooms have something large in them
    RoomUse.HOLD,
    RoomUse.HANGAR,
    RoomUse.TANK,
    RoomUse.WEAPONS,
    RoomUse.MACHINERY,
    RoomUse.ENGINE_ROOM,
    RoomUse.ENGINE,
    RoomUse.EMPTY,
)
MARKINGS = FLAT - {PieceKind.LADDER, PieceKind.LIFT}
GUN_REACH = 1.85  # yards beyond the hull, which keeps a turret on its sheet


def _placing(piece: Piece) -> QTransform:
    return QTransform().translate(piece.x, piece.y).rotate(piece.angle - 90)


def _merged(pieces: Iterable[Piece]) -> Layers:
    """Return the symbols of some pieces as a few paths. Pieces do not overlap, so this is safe."""
    paths: dict[tuple[int, int, int], tuple[Ink, QPainterPath]] = {}
    for number, piece in enumerate(pieces):
        placing = _placing(piece)
        layers = symbol(SYMBOLS[piece.kind], round(piece.width, 3), round(piece.depth, 3))
        for level, (ink, path) in enumerate(layers):
            key = number // PIECES_IN_A_PATH, level, ink.value
            if key in paths:
                paths[key][1].addPath(placing.map(path))
            else:
                paths[key] = ink, placing.map(path)
    return [paths[key] for key in sorted(paths)]


def _is_large(piece: Piece) -> bool:
    return min(piece.width, piece.depth) >= LARGE and max(piece.width, piece.depth) > 2.4


@lru_cache(maxsize=2048)
def _in_full(arrangement: Arrangement) -> tuple[Layers, Layers]:
    """Return the symbols of the flat pieces, and of those that stand."""
    flat = [piece for piece in arrangement.pieces if piece.kind in FLAT]
    return _merged(flat), _merged(each for each in arrangement.pieces if each.kind not in FLAT)


@lru_cache(maxsize=2048)
def _in_brief(arrangement: Arrangement) -> tuple[QPainterPath, Layers]:
    """Return a patch for each small piece, and the symbols of the large ones."""
    patches = QPainterPath()
    for piece in arrangement.pieces:
        if not _is_large(piece) and piece.kind not in MARKINGS:
            half_width, half_depth = piece.width * 0.45, piece.depth * 0.45
            box = QRectF(-half_width, -half_depth, 2 * half_width, 2 * half_depth)
            if piece.is_round:
                patches.addEllipse(box.translated(piece.x, piece.y))
            else:
                patches.addPolygon(_placing(piece).map(QPolygonF(box)))
    large = sorted(filter(_is_large, arrangement.pieces), key=lambda piece: piece.kind not in FLAT)
    return patches, _merged(large)


def _transform(frame: RoomFrame) -> QTransform:
    across = -frame.scale if frame.is_mirrored else frame.scale
    return QTransform().translate(frame.x, frame.y).rotate(frame.turn).scale(across, frame.scale)


class SymbolPainter:
    """This paints symbols whose unit is the canvas's, with the pen and brush for each ink."""

    def __init__(self, canvas: DeckCanvas) -> None:
        inks = canvas.inks
        self.painter = canvas.painter
        self.has_fine_lines = canvas.pixels_per_unit >= LEAST_PIXELS_FOR_FINE_LINES
        # A pen of a pixel or less is much the quickest, so only a close view has a wider one.
        pixels = min(0.95, (0.35 if canvas.is_raster else 0.15) + canvas.pixels_per_unit / 40)
        width = max(0.026, pixels / canvas.pixels_per_unit)
        outline = QPen(inks.line, width, j=Qt.PenJoinStyle.RoundJoin)
        fills = {
            Ink.BODY: inks.body,
            Ink.METAL: inks.metal,
            Ink.CLOTH: inks.cloth,
            Ink.WOOD: inks.wood,
            Ink.GLOW: inks.glow,
            Ink.LEAF: inks.leaf,
            Ink.FUEL: inks.fuel,
            Ink.HOT: inks.hot,
            Ink.DARK: mixed(inks.line, inks.metal, 0.25),
        }
        self.tools = {ink: (outline, QBrush(color)) for ink, color in fills.items()}
        self.tools[Ink.LINE] = QPen(faded(inks.line, 0.75), width * 0.75), QBrush(NO_BRUSH)
        self.tools[Ink.WASH] = QPen(NO_PEN), QBrush(faded(inks.cloth, 0.4))
        marking = mixed(inks.door, inks.metal, 0.25)
        self.tools[Ink.PAINT] = QPen(marking, max(0.14, width * 1.5)), QBrush(NO_BRUSH)

    def paint(self, layers: Layers) -> None:
        painter = self.painter
        for ink, path in layers:
            if self.has_fine_lines or ink != Ink.LINE:
                pen, brush = self.tools[ink]
                painter.setPen(pen)
                painter.setBrush(brush)
                painter.drawPath(path)

    def paint_shadow(self, layers: Layers, color: QColor) -> None:
        """Paint symbols in one solid colour, so that their layers are no darker together."""
        for ink, path in layers:
            if ink not in (Ink.LINE, Ink.WASH):
                self.painter.fillPath(path, color)


def paint_pieces(canvas: DeckCanvas, pieces: Iterable[Piece]) -> None:
    SymbolPainter(canvas).paint(_merged(pieces))


def paint_furniture(canvas: DeckCanvas, deck: Deck, seen: list[int]) -> None:
    if canvas.pixels_per_unit < LEAST_PIXELS:
        return
    painter, symbols = canvas.painter, SymbolPainter(canvas)
    on_deck = painter.worldTransform()
    fall = QTransform.fromTranslate(0.06 * deck.unit, 0.08 * deck.unit)
    depth = canvas.inks.shadow.alphaF() * 3.5
    patch = QBrush(faded(canvas.inks.line, 0.3))
    is_far_off = canvas.is_far_off
    for index in worth_a_look(canvas, deck, seen):
        room = deck.rooms[index]
        if is_far_off and room.use not in SEEN_FROM_AFAR and not room.is_block:
            continue
        arrangement, frame = furnished_room(deck, index, is_far_off)
        if not arrangement.pieces:
            continue
        painter.setWorldTransform(_transform(frame) * on_deck)
        if not is_far_off:
            flat, standing = _in_full(arrangement)
            symbols.paint(flat)
            if canvas.is_raster and canvas.pixels_per_unit >= LEAST_PIXELS_FOR_SHADOWS:
                painter.setWorldTransform(_transform(frame) * fall * on_deck)
                floor = canvas.inks.floors[room.use]
                symbols.paint_shadow(standing, mixed(floor, canvas.inks.shadow, depth))
                painter.setWorldTransform(_transform(frame) * on_deck)
            symbols.paint(standing)
        else:
            patches, layers = _in_brief(arrangement)
            symbols.paint(layers)
            painter.fillPath(patches, patch)
    painter.setWorldTransform(on_deck)


@lru_cache(maxsize=64)
def _outboard(deck: Deck) -> list[tuple[QTransform, Layers]]:
    found = []
    for index, room in enumerate(deck.rooms):
        for piece in furnished_room(deck, index).pieces if room.contents.turrets else ():
            if piece.kind == PieceKind.HULL_TURRET:
                outward = piece.angle + 180
                hull = ahead(piece.x, piece.y, outward, piece.depth / 2 + WALL_GAP)
                start = min(0.5, armor_at(deck, hull))
                length = min(GUN_REACH - start, piece.width * 1.05)
                x, y = ahead(*hull, outward, start + length / 2)
                guns = Piece(piece.kind, x, y, min(piece.width, length * 1.1), length, outward)
                found.append((_placing(guns), symbol(outboard_guns, guns.width, guns.depth)))
    return found


def paint_outboard_guns(canvas: DeckCanvas, deck: Deck) -> None:
    """Paint the part of each turret in the hull that stands outside the armor."""
    if canvas.pixels_per_unit < LEAST_PIXELS:
        return
    painter, symbols = canvas.painter, SymbolPainter(canvas)
    on_deck = painter.worldTransform()
    for placing, layers in _outboard(deck):
        if canvas.view.contains(placing.dx(), placing.dy()):
            painter.setWorldTransform(placing * on_deck)
            symbols.paint(layers)
    painter.setWorldTransform(on_deck)
