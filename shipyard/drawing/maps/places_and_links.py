"""This module paints a map's places and the links between them.

Whatever a colour means, a shape shows too.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient

from shipyard.drawing.maps.globes import paint_globe, reach_of
from shipyard.drawing.maps.map_style import MapStyle, SceneryKind
from shipyard.drawing.maps.viewport import square
from shipyard.drawing.maps.world_looks import CLOUD_COLORS, WorldLook, WorldSurface, look_of
from shipyard.drawing.style import draw_icon, faded, mixed
from shipyard.maps.map_model import Place, PlaceLinkKind, TravelAlert
from shipyard.ships.enums import Category
from shipyard.travel.enums import SURFACE, LegKind

GLOW = 2.7  # radii
FUEL_ON_SCREEN = "#5df2a6"
ANY_WORLD = WorldLook(WorldSurface.CLOUDS, *CLOUD_COLORS[0])
PenStyle = Qt.PenStyle


class PlaceSymbol(NamedTuple):
    """This holds all that decides how a place's symbol looks on a map."""

    fuel: bool = False
    alert: TravelAlert = TravelAlert.NONE
    hidden: bool = False
    world: WorldLook | None = None  # on a map of space

    @classmethod
    def of(cls, place: Place, kind: LegKind) -> "PlaceSymbol":
        world = None if kind in SURFACE else look_of(place)
        return cls(place.fuel, place.alert, place.hidden, world)

    def reach(self, radius: float) -> float:
        """Return the radius that encloses the symbol, though not its glow, given the usual one."""
        own = radius
        if self.world:
            own *= self.world.size * reach_of(self.world)
        if self.fuel or self.alert:
            return max(ring_radius(radius), own + 2)
        return max(own, radius) + 1.5


def ring_radius(radius: float) -> float:
    """Return the radius of a ring round a place's symbol, such as that of a travel zone."""
    return radius * 1.5 + 2


def paint_mark(
    painter: QPainter, at: QPointF, mark: PlaceSymbol, radius: float, look: MapStyle
) -> None:
    if look.is_plain:
        _paint_symbol(painter, at, mark, radius, look)
    else:
        ratio = painter.deviceTransform().m11()
        sprite = _sprite(mark, radius, look, ratio)
        target = square(at, sprite.width() / ratio / 2)
        painter.drawPixmap(target, sprite, QRectF(sprite.rect()))


@lru_cache(maxsize=1024)
def _sprite(mark: PlaceSymbol, radius: float, look: MapStyle, ratio: float) -> QPixmap:
    half = math.ceil((radius * GLOW + 2) * ratio)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.scale(ratio, ratio)
        _paint_symbol(painter, QPointF(), mark, radius, look)
    return sprite


def disc(
    painter: QPainter, at: QPointF, radius: float, fill: QBrush | QColor, pen: QPen | None = None
) -> None:
    painter.setPen(pen or QPen(PenStyle.NoPen))
    painter.setBrush(fill)
    painter.drawEllipse(at, radius, radius)


def paint_glow(painter: QPainter, at: QPointF, radius: float, color: QColor | str) -> None:
    glow = QRadialGradient(at, radius)
    for far, opacity in ((0.2, 0.6), (0.45, 0.2), (0.7, 0.06), (1, 0)):
        glow.setColorAt(far, faded(color, opacity))
    disc(painter, at, radius, QBrush(glow))


def _paint_symbol(
    painter: QPainter, at: QPointF, mark: PlaceSymbol, radius: float, look: MapStyle
) -> None:
    colors = look.colors
    if mark.hidden:
        pen = QPen(QColor(colors.muted), 1.3, PenStyle.DotLine)
        disc(painter, at, radius, QColor(colors.base), pen)
    elif mark.world:
        if not look.is_plain:
            paint_glow(painter, at, radius * 2.6, mixed(mark.world.color, colors.base, 0.3))
        paint_globe(painter, at, radius * mark.world.size, mark.world, look.is_plain)
    else:
        _paint_settlement(painter, at, mark, radius, look)
    if mark.alert == TravelAlert.RED:
        disc(painter, at, ring_radius(radius) - 1, QBrush(), QPen(QColor(colors.error), 2))
    elif mark.alert:
        pen = QPen(QColor(colors.warning), 1.4, PenStyle.DashLine)
        disc(painter, at, ring_radius(radius) - 1, QBrush(), pen)
    if mark.fuel and (mark.world or mark.hidden):
        out = radius * (mark.world.size if mark.world else 1) * 0.72 + 1.5
        paint_drop(painter, at + QPointF(out, -out * 0.7), min(4, max(1.6, radius * 0.46)), look)


def paint_drop(painter: QPainter, at: QPointF, radius: float, look: MapStyle) -> None:
    """Paint the drop that says that a world has fuel. `radius` is that of its round part."""
    drop = QPainterPath(at + QPointF(0, -2.1 * radius))
    drop.arcTo(square(at, radius), 152, 236)
    drop.closeSubpath()
    painter.strokePath(drop, QPen(QColor(look.colors.base), 2, j=Qt.PenJoinStyle.RoundJoin))
    is_in_space = look.scene == SceneryKind.SPACE
    painter.fillPath(drop, QColor(FUEL_ON_SCREEN if is_in_space else look.colors.good))


def _paint_settlement(
    painter: QPainter, at: QPointF, mark: PlaceSymbol, radius: float, look: MapStyle
) -> None:
    """Paint a place on the ground as a dot, or as a square with a pump if it sells fuel."""
    colors = look.colors
    if not look.is_plain:
        paint_glow(painter, at, radius * 2.6, "#ffd98a" if colors.is_dark else "#6b6240")
    if mark.fuel:
        painter.setPen(QPen(QColor(colors.base), 1.4))
        painter.setBrush(QColor(colors.good))
        painter.drawRoundedRect(square(at, radius * 1.25), radius / 3, radius / 3)
        if radius >= 4:
            draw_icon(painter, "fuel", colors.base, square(at, radius * 0.88))
    else:
        disc(painter, at, radius * 0.85, QColor(colors.base), QPen(QColor(colors.text), 1.5))
        disc(painter, at, radius * 0.36, QColor(colors.text))


def paint_links(
    painter: QPainter, lines: list[QLineF], kind: PlaceLinkKind, look: MapStyle, width: float = 5
) -> None:
    pens = road_pens(look, width) if kind == PlaceLinkKind.ROAD else _lane_pens(kind, look)
    for pen in pens:
        painter.setPen(pen)
        painter.drawLines(lines)


def road_pens(look: MapStyle, width: float) -> list[QPen]:
    if look.is_plain:
        edge, fill = look.colors.muted, look.colors.base
    elif look.colors.is_dark:
        edge, fill = "#1b160e", "#c9a266"
    else:
        edge, fill = "#7a5a30", "#fbe3a8"
    return [QPen(QColor(edge), width), QPen(QColor(fill), width - 1.8)]


def _lane_pens(kind: PlaceLinkKind, look: MapStyle) -> list[QPen]:
    """Return the pens, bottom one first, that draw a map's link between places, other than a road.

    On screen the link has a glow.
    """
    colors = look.colors
    if kind == PlaceLinkKind.TRADE_ROUTE:  # quiet, since a sector has hundreds
        return [QPen(faded(colors.text, 0.45), 1.3)]
    if kind == PlaceLinkKind.FLUX:
        color = colors.of_category(Category.FTL)
        dashes = PenStyle.DotLine
    else:
        color = QColor(colors.accent)
        dashes = PenStyle.DashLine
    if look.is_plain:
        return [QPen(faded(colors.muted, 0.85), 1.6, dashes)]
    return [
        QPen(faded(colors.base, 0.4), 4),
        QPen(faded(color, 0.14), 7),
        QPen(faded(color, 0.85), 1.6, dashes),
    ]
