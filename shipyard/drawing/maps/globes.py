"""This module paints a world as a small globe. Its shapes are given for a radius of 1."""

import math
from collections.abc import Iterator
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QRadialGradient, QTransform

from shipyard.drawing.maps.world_looks import WorldLook, WorldSurface
from shipyard.drawing.style import faded, mixed

RINGS = 2.1  # radii
RING_TILT = 18  # degrees, which keeps the rings clear of the mark for fuel
WHITE = "#f7fafc"
Marking = tuple[QPainterPath, str]  # a shape, and its colour

AMERICAS = (
    (-0.85, -0.62, -0.3, -0.8, 0.1, -0.6, -0.12, -0.3, -0.34, -0.12, -0.1, 0.1, -0.5, -0.05),
    (-0.2, 0.02, 0.2, 0.05, 0.45, 0.3, 0.12, 0.6, -0.05, 1.0, -0.1, 0.5, -0.28, 0.25),
    (0.62, -0.6, 1.0, -0.6, 1.1, 0.5, 0.85, 0.4, 0.8, 0.05, 0.52, -0.1),
)
CONTINENTS = ((-0.4, -0.3), (0.45, 0.35), (0.45, -0.5), (-0.45, 0.5), (0, 0))
CRATERS = ((-0.35, -0.3, 0.26), (0.4, 0.1, 0.2), (-0.1, 0.52, 0.18), (0.25, -0.58, 0.13))
BANDS = ((-0.72, 0.14), (-0.38, 0.24), (0.14, 0.26), (0.62, 0.14))  # the top and depth of each


def reach_of(world: WorldLook) -> float:
    """Return how far a world's picture extends from its middle, in its own radii."""
    return RINGS if world.has_rings else 1


def _oval(x: float, y: float, across: float, down: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down)
    return path


def _box(x: float, y: float, width: float, height: float) -> QPainterPath:
    path = QPainterPath()
    path.addRect(x, y, width, height)
    return path


def _rounded(*coordinates: float) -> QPainterPath:
    """Return a closed shape with rounded corners, which are given as x, y, x, y and so on."""
    points = list(map(QPointF, coordinates[::2], coordinates[1::2]))
    path = QPainterPath((points[-1] + points[0]) / 2)
    for point, following in zip(points, [*points[1:], points[0]], strict=True):
        path.quadTo(point, (point + following) / 2)
    return path


def _blot(x: float, y: float, radius: float, twist: float) -> QPainterPath:
    coordinates: list[float] = []
    for corner in range(9):
        angle = corner * math.tau / 9
        far = radius * (1 + 0.3 * math.sin(corner * 2.6 + twist))
        coordinates += x + far * math.cos(angle), y + far * math.sin(angle)
    return _rounded(*coordinates)


def _markings(world: WorldLook) -> Iterator[Marking]:
    marks = world.marks
    match world.surface:
        case WorldSurface.EARTH:
            yield from ((_rounded(*land), marks) for land in AMERICAS)
            yield _oval(0, -1, 0.55, 0.22), WHITE
            yield _oval(-0.62, 0.42, 0.3, 0.07), WHITE
        case WorldSurface.CONTINENTS:
            for number, (x, y) in enumerate(CONTINENTS[: world.land]):
                yield _blot(x, y, 0.36 + 0.04 * world.land, number + world.pattern), marks
            yield _oval(0.1, -0.05, 0.45, 0.07), WHITE
        case WorldSurface.CLOUDS:
            yield _rounded(-1.2, -0.2, -0.2, -0.7, 0.8, -0.5, -0.1, -0.35), marks
            yield _rounded(-0.7, 0.25, 0.3, -0.15, 1.3, -0.05, 0.3, 0.2), marks
            yield _rounded(-0.8, 0.7, 0.1, 0.42, 0.8, 0.5, 0, 0.72), marks
        case WorldSurface.DESERT:
            yield _rounded(-1, 0.1, -0.3, -0.05, 0.2, -0.5, 0.4, 0.05, 1, 0.2, 0, 0.5), marks
            yield _oval(0, -0.98, 0.48, 0.3), WHITE
        case WorldSurface.CRATERS | WorldSurface.LUMP:
            yield from ((_oval(x, y, radius, radius), marks) for x, y, radius in CRATERS)
        case WorldSurface.LUNAR_SEAS:
            yield _blot(-0.42, -0.2, 0.42, 1), marks
            yield _blot(0.2, -0.42, 0.26, 2), marks
            yield _blot(0.48, 0, 0.22, 3), marks
        case WorldSurface.ICE:
            yield _rounded(-1.2, 0.5, 0, -0.3, 1.2, -0.5, 0, -0.08), marks
            yield _rounded(-0.5, -1.1, 0.1, 0, 0.4, 1.2, -0.1, 0.1), marks
        case WorldSurface.HEART:
            yield _blot(-0.7, 0.4, 0.4, 0), "#6e4430"
            yield _rounded(0.2, 0.1, 0.5, -0.3, 0.9, 0.1, 0.2, 1, -0.4, 0.1, -0.1, -0.3), marks
        case WorldSurface.BANDS:
            yield from ((_box(-1, top, 2, depth), marks) for top, depth in BANDS)
            if world.has_spot:
                yield _oval(0.32, 0.42, 0.27, 0.17), "#c8452c"
        case WorldSurface.STATION:
            yield from ((_box(x, -1, 0.62, 2), marks) for x in (-1.1, 0.48))


def _outline(world: WorldLook) -> QPainterPath:
    if world.surface == WorldSurface.LUMP:
        return _rounded(-1.3, -0.2, -0.5, -1, 0.3, -0.6, 1.2, -0.6, 1.1, 0.6, 0, 0.9, -0.9, 0.8)
    if world.surface == WorldSurface.STATION:
        shape = _box(-0.3, -0.6, 0.6, 1.2).united(_box(-1, -0.14, 2, 0.28))
        return shape.united(_box(-1.1, -0.85, 0.62, 1.7)).united(_box(0.48, -0.85, 0.62, 1.7))
    return _oval(0, 0, 1, 1)


@cache
def _layers(world: WorldLook) -> list[Marking]:
    """Return a world's outline and then its markings, cut to that outline, for a radius of 1."""
    turn = QTransform()
    if world.surface in (WorldSurface.CONTINENTS, WorldSurface.CRATERS, WorldSurface.ICE):
        turn.rotate(world.pattern * 110)
    elif world.has_rings:
        turn.rotate(RING_TILT)
    # Qt flattens curves when it cuts them, too coarsely for so small a shape.
    large, back = QTransform.fromScale(20, 20), QTransform.fromScale(0.05, 0.05)
    outline = _outline(world)
    layers = [(outline, world.color)]
    for shape, color in _markings(world):
        cut = large.map(turn.map(shape)).intersected(large.map(outline))
        if not cut.isEmpty():
            layers.append((back.map(cut), color))
    return layers


def _paint_rings(painter: QPainter, world: WorldLook, is_near_half: bool, edge: QPen) -> None:
    painter.save()
    painter.rotate(RING_TILT)
    painter.setPen(edge)
    painter.setBrush(mixed(world.marks, "white", 0.25))
    start = 180 if is_near_half else 0
    outer, inner = (QRectF(-far, -far * 0.36, 2 * far, far * 0.72) for far in (RINGS, 1.35))
    half = QPainterPath()
    half.arcMoveTo(outer, start)
    half.arcTo(outer, start, 180)
    half.arcTo(inner, start + 180, -180)
    painter.drawPath(half)
    painter.restore()


def paint_globe(
    painter: QPainter, at: QPointF, radius: float, world: WorldLook, on_paper: bool
) -> None:
    """Paint a world: shaded on screen, and on paper in flat colours with an outline."""
    painter.save()
    painter.translate(at)
    painter.scale(radius, radius)
    edge = QPen(QColor("#222222"), 0.7 / radius) if on_paper else QPen(faded("black", 0.3), 0.05)
    if world.has_rings:
        _paint_rings(painter, world, False, edge)
    layers = _layers(world)
    painter.setPen(Qt.PenStyle.NoPen)
    for shape, color in layers:
        painter.fillPath(shape, QColor(color))
    outline, _ = layers[0]
    if on_paper:
        painter.strokePath(outline, edge)
    else:
        shade = QRadialGradient(QPointF(-0.4, -0.4), 1.6)
        shade.setColorAt(0, faded("white", 0.22))
        shade.setColorAt(0.5, faded("black", 0))
        shade.setColorAt(1, faded("black", 0.55))
        painter.fillPath(outline, QBrush(shade))
    if world.has_rings:
        _paint_rings(painter, world, True, edge)
    painter.restore()
