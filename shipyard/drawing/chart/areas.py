"""The parts of a map that cover ground: zones, and the territory of each realm."""

import math
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.drawing.chart.look import Look, Scene
from shipyard.drawing.chart.textures import OF_TERRAIN, OF_WEATHER, ROUGH, paint_texture
from shipyard.drawing.chart.view import View
from shipyard.drawing.style import faded, mixed
from shipyard.drawing.terrain import DIFFICULTY_COLORS, GROUND_COLORS
from shipyard.maps.chart import Point, Zone
from shipyard.maps.geometry import inside
from shipyard.maps.ground import Painted
from shipyard.travel.kinds import Chassis, Difficulty
from shipyard.travel.tables import difficulty_of

WEATHER_IN_SPACE, WEATHER_ON_GROUND = "#a97bff", "#68709a"
REALM_HUES = (200, 350, 45, 150, 280, 20, 175, 315, 90, 235)
REALM_DASHES = (Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine, Qt.PenStyle.DotLine)
WANDER = 4  # pixels that a drawn edge may stray from the true one
SMALLEST_TEXTURED = 14  # pixels
ROUND = Qt.PenJoinStyle.RoundJoin


def zone_color(zone: Zone, chassis: Chassis, look: Look) -> QColor:
    in_space = look.scene == Scene.SPACE
    if not zone.terrain or (in_space and zone.weather in OF_WEATHER):
        return QColor(WEATHER_IN_SPACE if in_space else WEATHER_ON_GROUND)
    color = GROUND_COLORS.get(zone.terrain)
    return QColor(
        color or DIFFICULTY_COLORS[difficulty_of(zone.terrain, chassis, Difficulty.EXTREMELY_EASY)]
    )


def zone_shape(zone: Zone, scale: float, look: Look) -> QPainterPath:
    """In pixels from the map's origin. On screen its edge wanders a little, as nature's do."""
    if not isinstance(zone, Painted):
        return _outline(zone.points, scale, look)
    path = QPainterPath()
    for loop in zone.loops:
        path.addPath(_outline(loop, scale, look))
    return path


def _outline(loop: Sequence[Point], scale: float, look: Look) -> QPainterPath:
    corners, path = [View(scale).pixel(point) for point in loop], QPainterPath()
    if look.is_plain or len(corners) > 200:
        path.addPolygon(QPolygonF(corners))
        path.closeSubpath()
        return path
    points = []
    for number, (start, end) in enumerate(pairwise([*corners, corners[0]])):
        side = QLineF(start, end)
        steps = min(60, int(side.length() / 13) + 1)
        normal = QPointF(-side.dy(), side.dx()) / (side.length() or 1)
        for step in range(steps):
            sway = math.sin(step * 1.1 + number * 2.4) + math.sin(step * 2.3 + number)
            points.append(side.pointAt(step / steps) + normal * (sway * WANDER / 2 * min(1, step)))
    path.moveTo((points[-1] + points[0]) / 2)
    for point, following in pairwise([*points, points[0]]):
        if QLineF(point, following).length() > 40:  # so close a zoom that a curve would mislead
            path.lineTo(point)
        else:
            path.quadTo(point, (point + following) / 2)
    path.closeSubpath()
    return path


def spots_in(zone: Zone) -> list[Point]:
    """Where its name might go, from the middle outwards."""
    x, y = (sum(values) / len(zone.points) for values in zip(*zone.points, strict=True))
    corners = zone.points[:: len(zone.points) // 8 + 1]
    spots = [(x + (a - x) * far, y + (b - y) * far) for far in (0.3, 0.55, 0.8) for a, b in corners]
    return [spot for spot in [(x, y), *spots] if inside(spot, zone.points)]


def paint_zone(
    painter: QPainter,
    box: QRectF,
    view: View,
    zone: Zone,
    shape: QPainterPath,
    color: QColor,
    look: Look,
    over_picture: bool,
) -> None:
    shape, colors = shape.translated(view.x, view.y), look.colors
    is_land = look.scene == Scene.GROUND and zone.terrain in GROUND_COLORS
    ink = mixed(color, colors.text, 0.4 if colors.is_dark else 0.55)
    edge = QPen(
        faded(ink, 0.55), 1, Qt.PenStyle.DashLine if zone.weather else Qt.PenStyle.SolidLine
    )
    if look.is_plain:
        painter.fillPath(
            shape, mixed(color, colors.base, 0.85) if not over_picture else faded(color, 0.15)
        )
        ink = mixed(color, "#777777", 0.6)
        edge.setColor(QColor(colors.muted))
    else:
        wash = look.lit(color) if is_land else color
        opacity = 0.72 if is_land and not over_picture else 0.2 if colors.is_dark else 0.3
        for width in (14, 6):
            painter.strokePath(shape, QPen(faded(wash, opacity * 0.28), width, j=ROUND))
        painter.fillPath(shape, faded(wash, opacity))
    weather = OF_WEATHER.get(zone.weather)
    terrain = OF_TERRAIN.get(zone.terrain, ROUGH if zone.terrain and not weather else None)
    if shape.controlPointRect().width() > SMALLEST_TEXTURED:
        for texture in filter(None, (terrain, weather)):
            paint_texture(painter, box, view, shape, texture, faded(ink, 0.55), look.is_plain)
    painter.strokePath(shape, edge)


def realm_color(number: int, look: Look) -> QColor:
    hue = REALM_HUES[number % len(REALM_HUES)] + 11 * (number // len(REALM_HUES))
    return QColor.fromHsl(hue % 360, 190, 165 if look.colors.is_dark else 90)


def realm_shape(borders: Sequence[Sequence[Point]], scale: float) -> QPainterPath:
    path, view = QPainterPath(), View(scale)
    for loop in borders:
        path.addPolygon(QPolygonF([view.pixel(point) for point in loop]))
        path.closeSubpath()
    return path


def paint_realm(painter: QPainter, shape: QPainterPath, number: int, look: Look) -> None:
    color = realm_color(number, look)
    painter.fillPath(shape, faded(color, 0.07 if look.is_plain else 0.11))
    dashes = REALM_DASHES[number % 3] if look.is_plain else Qt.PenStyle.SolidLine
    painter.strokePath(shape, QPen(faded(color, 0.8 if look.is_plain else 0.45), 1, dashes))
