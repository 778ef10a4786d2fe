"""This module paints each terrain's and weather's texture, as small strokes that repeat."""

import math
import random
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.terrain_colors import SEAS

SHEET = 180  # pixels


class Texture(NamedTuple):
    """A texture is a small motif, such as a tree or a wave, scattered over an area of a map."""

    glyph: Callable[[random.Random], QPainterPath]
    apart: int  # pixels; a whole number of them make a sheet
    solid: bool = False


def _strokes(*lines: tuple[float, ...]) -> QPainterPath:
    """Return a path of open lines, each given as its coordinates: x, y, x, y and so on."""
    path = QPainterPath()
    for line in lines:
        path.addPolygon(QPolygonF(list(map(QPointF, line[::2], line[1::2]))))
    return path


def _polar(angle: float, radius: float) -> QPointF:
    return QPointF(radius * math.cos(angle), radius * math.sin(angle))


def _tree(dice: random.Random) -> QPainterPath:
    crown = (0, -7, 3, -2, 1.6, -2, 4.4, 3, -4.4, 3, -1.6, -2, -3, -2, 0, -7)
    return _strokes(crown, (0, 3, 0, 5.5))


def _dune(dice: random.Random) -> QPainterPath:
    path = QPainterPath(QPointF(-10, 2))
    path.cubicTo(-5, 1, -2, -4, 2, -3)
    path.quadTo(5, 1, 10, 2)
    path.moveTo(2, -3)
    path.quadTo(0, 0, 2.5, 2.5)
    return path


def _wave(dice: random.Random) -> QPainterPath:
    path = QPainterPath(QPointF(-8, 0))
    for x in (-4, 4):
        path.quadTo(x, 4.5, x + 4, 0)
    return path


def _rock(dice: random.Random) -> QPainterPath:
    size = 0.7 + 3.6 * dice.random() ** 3
    path = QPainterPath()
    corners = [_polar(n * math.tau / 7, size * dice.uniform(0.7, 1.2)) for n in range(7)]
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path


def _swirl(dice: random.Random) -> QPainterPath:
    start = dice.uniform(0, math.tau)
    path = QPainterPath()
    path.addPolygon(QPolygonF([_polar(start + n * 0.36, 0.8 + n * 0.3) for n in range(24)]))
    return path


def _storm(dice: random.Random) -> QPainterPath:
    if dice.random() < 0.16:
        return _strokes((2, -7, -3, 1, 0, 1, -2, 7, 3, -1, 0, -1, 2, -7))
    return _strokes((2, -4, -2, 4))


def _fixed(apart: int, *lines: tuple[float, ...]) -> Texture:
    return Texture(lambda dice: _strokes(*lines), apart)


ROUGH = _fixed(15, (-2.5, -2.5, 2.5, 2.5))
SNOW = _fixed(20, (-3, 0, 3, 0), (-1.5, -2.6, 1.5, 2.6), (1.5, -2.6, -1.5, 2.6))
CRACKS = _fixed(30, (-9, 3, -3, -1, 2, 2, 9, -3), (-3, -1, -2, -6), (2, 2, 3, 6))
MIST = _fixed(30, (-10, -2, 5, -2), (-5, 2, 10, 2))
RAIN = _fixed(15, (1.5, -3, -1.5, 3))
STORM = Texture(_storm, 18)
OF_TERRAIN = {
    "plains": _fixed(30, (-3, -2, -1.5, 2), (0, -3, 0, 2), (3, -2, 1.5, 2)),
    "bare_rock": _fixed(30, (-10, 5, -3, -7, 3, 5), (1, 1, 5, -3, 10, 5), (-3, -7, -4, 0)),
    "forest": Texture(_tree, 18, solid=True),
    "sand": Texture(_dune, 30),
    "snow": SNOW,
    "ice": CRACKS,
    "lava": CRACKS,
    "mud": _fixed(20, (-6, 2, 6, 2), (-3.5, -2, -2, 2), (0, -3.5, 0, 2), (3.5, -2, 2, 2)),
    **dict.fromkeys(SEAS, Texture(_wave, 30)),
    "shoals": Texture(_rock, 15),
    "asteroid_field": Texture(_rock, 12, solid=True),
    "dense_asteroids": Texture(_rock, 9, solid=True),
    **dict.fromkeys(("neutron_star", "black_hole"), Texture(_swirl, 30)),
}
OF_WEATHER = {
    **dict.fromkeys(("light", "overcast", "mist", "haze", "fog"), MIST),
    **dict.fromkeys(("heavy", "rain", "heavy_rain"), RAIN),
    **dict.fromkeys(("snow", "heavy_snow"), SNOW),
    **dict.fromkeys(("severe", "storm"), STORM),
    "earthquake": CRACKS,
}


@cache
def _sheet(texture: Texture) -> QPainterPath:
    dice = random.Random(1)
    path = QPainterPath()
    apart = texture.apart
    path.setFillRule(Qt.FillRule.WindingFill)
    for row in range(SHEET // apart):
        for column in range(SHEET // apart):
            x = (column + row % 2 / 2 + dice.uniform(-0.22, 0.22)) * apart
            y = (row + 0.5 + dice.uniform(-0.25, 0.25)) * apart
            path.addPath(texture.glyph(dice).translated(x, y))
    return path


def _paint_sheets(
    painter: QPainter, box: QRectF, corner: QPointF, texture: Texture, ink: QColor
) -> None:
    painter.setPen(QPen(ink, 1, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QBrush(ink) if texture.solid else QBrush())
    box = box.translated(-corner).adjusted(-15, -15, 15, 15)
    for across in range(math.floor(box.left() / SHEET), math.ceil(box.right() / SHEET)):
        for down in range(math.floor(box.top() / SHEET), math.ceil(box.bottom() / SHEET)):
            painter.drawPath(_sheet(texture).translated(corner + QPointF(across, down) * SHEET))


@lru_cache(maxsize=32)
def _brush(texture: Texture, ink: int, ratio: float) -> QBrush:
    size = round(SHEET * ratio)
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size / SHEET, size / SHEET)
        _paint_sheets(painter, QRectF(0, 0, SHEET, SHEET), QPointF(), texture, QColor.fromRgba(ink))
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(SHEET / size, SHEET / size))
    return brush


def paint_texture(
    painter: QPainter,
    box: QRectF,
    view: MapViewport,
    shape: QPainterPath,
    texture: Texture,
    ink: QColor,
    as_vectors: bool,
) -> None:
    corner = QPointF(view.x % SHEET, view.y % SHEET)
    painter.save()
    if as_vectors:
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        _paint_sheets(painter, box & shape.boundingRect(), corner, texture, ink)
    else:
        painter.setBrushOrigin(corner)
        painter.fillPath(shape, _brush(texture, ink.rgba(), painter.deviceTransform().m11()))
    painter.restore()
