"""This module paints the parts of a map that cover ground: zones, and each realm's territory."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.drawing.maps.map_style import MapStyle, SceneryKind
from shipyard.drawing.maps.places_and_links import road_pens
from shipyard.drawing.maps.terrain_textures import (
    OF_TERRAIN,
    OF_WEATHER,
    ROUGH,
    Texture,
    paint_motif,
    paint_texture,
)
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.style import faded, mixed
from shipyard.drawing.terrain_colors import DIFFICULTY_COLORS, GROUND_COLORS, SPACE_COLORS
from shipyard.maps.geometry import inside
from shipyard.maps.map_model import Point, Zone
from shipyard.maps.painted_terrain import WINDING, PaintedZone
from shipyard.travel.enums import Chassis, Difficulty
from shipyard.travel.rule_tables import difficulty_of

WEATHER_IN_SPACE = "#a97bff"
WEATHER_ON_GROUND = "#68709a"
REALM_HUES = (200, 350, 45, 150, 280, 20, 175, 315, 90, 235)
REALM_DASHES = (Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine, Qt.PenStyle.DotLine)
WANDER = 4  # pixels that a drawn edge may stray from the true one
SMALLEST_TEXTURED = 14  # pixels
ROUND = Qt.PenJoinStyle.RoundJoin


def zone_color(zone: Zone, chassis: Chassis, look: MapStyle) -> QColor:
    in_space = look.scene == SceneryKind.SPACE
    if not zone.terrain or (in_space and zone.weather in OF_WEATHER):
        return QColor(WEATHER_IN_SPACE if in_space else WEATHER_ON_GROUND)
    if zone.terrain in GROUND_COLORS:
        return QColor(GROUND_COLORS[zone.terrain])
    if zone.terrain in SPACE_COLORS:
        return QColor(SPACE_COLORS[zone.terrain])
    difficulty = difficulty_of(zone.terrain, chassis, Difficulty.EXTREMELY_EASY)
    return QColor(DIFFICULTY_COLORS[difficulty])


def zone_shape(zone: Zone, scale: float, look: MapStyle) -> QPainterPath:
    """Return a zone's outline, in pixels from the map's origin.

    On screen its edge wanders a little, so that it looks natural. A narrow river or road is its
    middle line instead.
    """
    if not isinstance(zone, PaintedZone):
        return _outline(zone.points, scale, look)
    if zone.course:
        return _course_line(zone.course, scale)
    path = QPainterPath()
    for loop in zone.loops:
        path.addPath(_outline(loop, scale, look))
    return path


def _course_line(course: Sequence[Sequence[Point]], scale: float) -> QPainterPath:
    path = QPainterPath()
    view = MapViewport(scale)
    for cell in course:
        middle, *onward = map(view.pixel, cell)
        edges = [(middle + each) / 2 for each in onward]
        if len(edges) == 1:
            edges.insert(0, middle - (edges[0] - middle) * 0.8)  # it ends near the far side
        for edge in edges[1:]:
            path.moveTo(edges[0])
            path.quadTo(middle, edge)
    return path


def paint_course(
    painter: QPainter, line: QPainterPath, terrain: str, cell: float, look: MapStyle
) -> None:
    """Paint a river or a road as a line, on a faint band for its cells, which are `cell` wide."""
    color = QColor(GROUND_COLORS[terrain])
    width = min(16, max(3.5, cell * 0.24))
    if terrain == "road":
        pens = road_pens(look, max(3.5, width * 0.6))
    elif look.is_plain:
        pens = [
            QPen(mixed(color, "black", 0.45), width),
            QPen(mixed(color, "white", 0.3), width - 1.4),
        ]
    else:
        water = mixed(color, look.lit(color), 0.5)
        pens = [QPen(mixed(water, "#12385c", 0.55), width), QPen(water, width - 1.8)]
    if not look.is_plain and cell > SMALLEST_TEXTURED:
        painter.strokePath(
            line, QPen(faded(look.lit(color), 0.3), cell * 0.8, c=Qt.PenCapStyle.RoundCap)
        )
    for pen in pens:
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.strokePath(line, pen)


def _outline(loop: Sequence[Point], scale: float, look: MapStyle) -> QPainterPath:
    corners = [MapViewport(scale).pixel(point) for point in loop]
    path = QPainterPath()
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
    """Return the points inside a zone where its name might go, from the middle outwards."""
    if isinstance(zone, PaintedZone) and zone.course:
        return []  # its name would cover it, and the key has it
    count = len(zone.points)
    middle_x = sum(x for x, _ in zone.points) / count
    middle_y = sum(y for _, y in zone.points) / count
    corners = zone.points[:: count // 8 + 1]
    spots = [(middle_x, middle_y)]
    for far in (0.3, 0.55, 0.8):
        for x, y in corners:
            spots.append((middle_x + (x - middle_x) * far, middle_y + (y - middle_y) * far))
    return [spot for spot in spots if inside(spot, zone.points)]


def paint_zone(
    painter: QPainter,
    box: QRectF,
    view: MapViewport,
    zone: Zone,
    shape: QPainterPath,
    color: QColor,
    look: MapStyle,
    over_picture: bool,
) -> None:
    shape = shape.translated(view.x, view.y)
    colors = look.colors
    ink = _ink(color, look)
    if look.is_plain:
        is_see_through = over_picture or not zone.terrain
        fill = faded(color, 0.15) if is_see_through else mixed(color, colors.base, 0.78)
        painter.fillPath(shape, fill)
        edge = QColor(colors.muted)
    else:
        _paint_wash(painter, zone, shape, color, look, over_picture)
        edge = faded(ink, 0.55)
    if shape.controlPointRect().width() > SMALLEST_TEXTURED:
        strokes = faded(ink, 0.5 if colors.is_dark else 0.65)
        for texture in _textures_of(zone):
            paint_texture(painter, box, view, shape, texture, strokes, look.is_plain)
    dashes = Qt.PenStyle.DashLine if zone.weather else Qt.PenStyle.SolidLine
    painter.strokePath(shape, QPen(edge, 1, dashes))


def _ink(color: QColor, look: MapStyle) -> QColor:
    return mixed(color, look.colors.text, 0.4 if look.colors.is_dark else 0.58)


def paint_sample(
    painter: QPainter, box: QRectF, terrain: str, weather: str, chassis: Chassis, look: MapStyle
) -> None:
    """Paint a swatch of a terrain or a weather, for a key or a list of paints."""
    zone = Zone(terrain=terrain, weather=weather, points=((0, 0), (1, 0), (0, 1)))
    color = zone_color(zone, chassis, look)
    if terrain in WINDING and not weather:
        line = QPainterPath(QPointF(box.left() + 2, box.center().y() + 2))
        line.cubicTo(
            QPointF(box.center().x(), box.top()),
            QPointF(box.center().x(), box.bottom()),
            QPointF(box.right() - 2, box.center().y() - 2),
        )
        paint_course(painter, line, zone.terrain, SMALLEST_TEXTURED, look)
        return
    ink = _ink(color, look)
    if look.scene == SceneryKind.GROUND and zone.terrain in GROUND_COLORS:
        painter.setBrush(look.lit(color))
    else:
        painter.setBrush(mixed(color, look.colors.base, 0.75))
    painter.setPen(QPen(faded(ink, 0.55), 0.8))
    painter.drawRoundedRect(box, 2, 2)
    for texture in _textures_of(zone):
        paint_motif(painter, box, texture, ink)


def _paint_wash(
    painter: QPainter,
    zone: Zone,
    shape: QPainterPath,
    color: QColor,
    look: MapStyle,
    over_picture: bool,
) -> None:
    """Fill a zone with its colour, feathered at the edge."""
    opacity = 0.2 if look.colors.is_dark else 0.3
    if look.scene == SceneryKind.GROUND and zone.terrain in GROUND_COLORS:
        color = look.lit(color)
        if not over_picture:
            opacity = 0.72
    for width in (14, 6):
        painter.strokePath(shape, QPen(faded(color, opacity * 0.28), width, j=ROUND))
    painter.fillPath(shape, faded(color, opacity))


def _textures_of(zone: Zone) -> Iterator[Texture]:
    """Yield the patterns that are drawn over a map zone for its terrain and its weather."""
    weather = OF_WEATHER.get(zone.weather)
    if zone.terrain in OF_TERRAIN:
        yield OF_TERRAIN[zone.terrain]
    elif zone.terrain and not weather:
        yield ROUGH
    if weather:
        yield weather


def realm_color(number: int, look: MapStyle) -> QColor:
    hue = REALM_HUES[number % len(REALM_HUES)] + 11 * (number // len(REALM_HUES))
    return QColor.fromHsl(hue % 360, 190, 165 if look.colors.is_dark else 90)


def realm_shape(outlines: Sequence[Sequence[Point]], scale: float) -> QPainterPath:
    path = QPainterPath()
    view = MapViewport(scale)
    for loop in outlines:
        path.addPolygon(QPolygonF([view.pixel(point) for point in loop]))
        path.closeSubpath()
    return path


def paint_realm(painter: QPainter, shape: QPainterPath, number: int, look: MapStyle) -> None:
    color = realm_color(number, look)
    if look.is_plain:
        painter.fillPath(shape, faded(color, 0.07))
        painter.strokePath(shape, QPen(faded(color, 0.8), 1, REALM_DASHES[number % 3]))
    else:
        painter.fillPath(shape, faded(color, 0.11))
        painter.strokePath(shape, QPen(faded(color, 0.45), 1))


def paint_outline(painter: QPainter, shape: QPainterPath, look: MapStyle) -> None:
    """Paint the thin line round a district of a map, such as a subsector."""
    painter.strokePath(shape, QPen(faded(look.colors.muted, 0.3), 1))
