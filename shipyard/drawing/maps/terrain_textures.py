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


def _peak(dice: random.Random) -> QPainterPath:
    """Return a mountain whose eastern face is filled, as if in shadow."""
    west = (0, -9, -4, -2, -6, -1, -11, 7, -6, -1, -4, -2, 0, -9)
    east = (0, -9, 4, -3, 11, 7, 3, 7, 0, 2, 1.5, -2, 0, -9)
    size = dice.uniform(0.65, 0.9)
    return QTransform.fromScale(size, size).map(_strokes(west, east))


def _hill(dice: random.Random) -> QPainterPath:
    path = QPainterPath(QPointF(-9, 3))
    path.cubicTo(-5, -6, 3, -6, 7, 3)
    path.addPath(_strokes((1, -1, 2, 2), (3, 0, 4, 3)))
    return path


def _palm(dice: random.Random) -> QPainterPath:
    path = QPainterPath(QPointF(-1, 6))
    path.quadTo(1, 2, 0, -3)
    for x, y in ((-6, 0), (-4.5, -6), (4.5, -6), (6, 0)):
        path.moveTo(0, -3)
        path.quadTo(x * 0.6, y / 2 - 4.5, x, y)
    return path


def _billow(dice: random.Random) -> QPainterPath:
    path = QPainterPath(QPointF(-11, 3))
    path.cubicTo(-12, -3, -6, -4, -4, -2)
    path.cubicTo(-3, -9, 6, -8, 5, -2)
    path.cubicTo(11, -4, 13, 3, 8, 3)
    return QTransform().rotate(dice.uniform(-30, 30)).map(path)


def _puddle(dice: random.Random) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(), dice.uniform(2, 4.5), 1.2)
    return path


def _flame(dice: random.Random) -> QPainterPath:
    return _strokes((-4, 4, -3, -2, -1, 0, 1, -6, 4, 4, -4, 4))


def _tumbled(apart: int, *lines: tuple[float, ...]) -> Texture:
    return Texture(
        lambda dice: QTransform().rotate(dice.uniform(0, 360)).map(_strokes(*lines)), apart
    )


def _waves(apart: int, crests: int) -> Texture:
    """Return a texture of stacked waves. A worse sea has more of them, or has them closer."""

    def glyph(dice: random.Random) -> QPainterPath:
        path = QPainterPath()
        for crest in range(crests):
            path.addPath(_wave(dice).translated(crest % 2 * 2, 3.5 * (crest - crests / 2)))
        return path

    return Texture(glyph, apart)


def _fixed(apart: int, *lines: tuple[float, ...]) -> Texture:
    return Texture(lambda dice: _strokes(*lines), apart)


ROUGH = _fixed(15, (-2.5, -2.5, 2.5, 2.5))
SNOW = _fixed(20, (-3, 0, 3, 0), (-1.5, -2.6, 1.5, 2.6), (1.5, -2.6, -1.5, 2.6))
CRACKS = _fixed(30, (-9, 3, -3, -1, 2, 2, 9, -3), (-3, -1, -2, -6), (2, 2, 3, 6))
MIST = _fixed(30, (-10, -2, 5, -2), (-5, 2, 10, 2))
RAIN = _fixed(15, (1.5, -3, -1.5, 3))
STORM = Texture(_storm, 18)
GRASS = ((-3, -2, -1.5, 2), (0, -3, 0, 2), (3, -2, 1.5, 2))
OF_TERRAIN = {
    "road": _fixed(12, (-3, -1, 3, -1), (-3, 1, 3, 1)),
    "plains": _fixed(30, *GRASS),
    "bare_rock": _fixed(30, (-7, 3, -5, -2, 1, -3, 4, 3, -7, 3), (6, 3, 7, 0, 10, 1, 10, 3, 6, 3)),
    "forest": Texture(_tree, 18, solid=True),
    "jungle": Texture(_palm, 18),
    "hills": Texture(_hill, 20),
    "mountains": Texture(_peak, 20, solid=True),
    "swamp": _fixed(20, *GRASS, (-7, 2, 7, 2), (-4, 4.5, 4, 4.5)),
    "mud": Texture(_puddle, 15, solid=True),
    "sand": Texture(_dune, 30),
    "desert": _fixed(
        30, (0, -7, 0, 5), (-4, -4, -4, 0, 0, 0), (4, -5, 4, -2, 0, -2), (-3, 5, 3, 5)
    ),
    "snow": SNOW,
    "ice": CRACKS,
    "lava": Texture(_flame, 20, solid=True),
    "river": _fixed(20, (-7, 0, -3, -1.5, 3, 1.5, 7, 0)),
    "open_water": _waves(20, 1),
    "island": Texture(_palm, 30),
    "calm_sea": _fixed(30, (-6, 0, 6, 0)),
    "light_chop": _waves(36, 1),
    "moderate_chop": _waves(20, 1),
    "gale": _waves(30, 2),
    "tropical_storm": _waves(30, 3),
    "hurricane": Texture(_swirl, 30),
    "severe_hurricane": Texture(_swirl, 18),
    "worst_seas": _waves(18, 4),
    "shallows": _fixed(9, (0, 0, 0.8, 0)),
    "shoals": Texture(_rock, 15),
    "reefs": _fixed(15, (-3, 0, 3, 0), (0, -3, 0, 3)),
    "pack_ice": _tumbled(18, (-6, -3, 1, -6, 6, -1, 3, 5, -4, 4, -6, -3)),
    "nebula": Texture(_billow, 30),
    "dust_cloud": _fixed(9, (0, 0, 0.6, 0), (3, 4, 3.3, 4)),
    "asteroid_field": Texture(_rock, 12, solid=True),
    "dense_asteroids": Texture(_rock, 9, solid=True),
    "debris_field": _tumbled(15, (-4, -1, 1, -1, 1, 3), (3, -3, 4, -1)),
    "neutron_star": _fixed(30, (-5, 7, -1.5, 2), (1.5, -2, 5, -7), (-2, -1.5, 2, 1.5)),
    "black_hole": Texture(_swirl, 30),
}
OF_WEATHER = {
    **dict.fromkeys(("light", "overcast", "mist", "haze", "fog"), MIST),
    **dict.fromkeys(("heavy", "rain", "heavy_rain"), RAIN),
    **dict.fromkeys(("snow", "heavy_snow"), SNOW),
    **dict.fromkeys(("severe", "storm"), STORM),
    "earthquake": CRACKS,
}


def paint_motif(painter: QPainter, box: QRectF, texture: Texture, ink: QColor) -> None:
    """Paint as little of a texture as will show what it is, in a small box such as a key's."""
    dice = random.Random(2)
    path = texture.glyph(dice)
    bounds = path.boundingRect()
    path.translate(-bounds.center())
    if max(bounds.width(), bounds.height()) < 5:
        for x, y in ((-6, -3), (5, -3), (-5, 3), (6, 3)):
            path.addPath(texture.glyph(dice).translated(x, y))
        bounds = path.boundingRect()
    size = min(1, box.width() / (bounds.width() + 4), box.height() / (bounds.height() + 4))
    painter.setPen(QPen(ink, 0.9, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QBrush(ink) if texture.solid else QBrush())
    painter.drawPath(QTransform.fromScale(size, size).map(path).translated(box.center()))


@cache
def _sheet(texture: Texture) -> list[tuple[QPointF, QPainterPath]]:
    """Return each motif of one sheet of a texture, with where it lies on the sheet."""
    dice = random.Random(1)
    apart = texture.apart
    motifs = []
    for row in range(SHEET // apart):
        for column in range(SHEET // apart):
            x = (column + row % 2 / 2 + dice.uniform(-0.22, 0.22)) * apart
            y = (row + 0.5 + dice.uniform(-0.25, 0.25)) * apart
            motifs.append((QPointF(x, y), texture.glyph(dice)))
    return motifs


def _paint_sheets(
    painter: QPainter, box: QRectF, corner: QPointF, texture: Texture, ink: QColor
) -> None:
    """Paint the motifs that reach into a box. Any more would only swell a PDF."""
    painter.setPen(QPen(ink, 1, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QBrush(ink) if texture.solid else QBrush())
    box = box.translated(-corner).adjusted(-15, -15, 15, 15)
    for across in range(math.floor(box.left() / SHEET), math.ceil(box.right() / SHEET)):
        for down in range(math.floor(box.top() / SHEET), math.ceil(box.bottom() / SHEET)):
            origin = QPointF(across, down) * SHEET
            near = box.translated(-origin)
            path = QPainterPath()
            path.setFillRule(Qt.FillRule.WindingFill)
            for at, motif in _sheet(texture):
                if near.contains(at):
                    path.addPath(motif.translated(at))
            if not path.isEmpty():
                painter.drawPath(path.translated(corner + origin))


@lru_cache(maxsize=64)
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
