"""Painting a ship's picture, with its damage and any slots that are lit."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from shipyard.drawing.portrait.palette import Palette, palette_for
from shipyard.drawing.portrait.pen import Edge, Shape, Tone, burst, outline
from shipyard.drawing.portrait.portrait import Portrait, portrait_of
from shipyard.drawing.portrait.yardstick import CAPTION, Yardstick
from shipyard.drawing.style import Colors, faded, mixed, picture_of
from shipyard.ships.address import Address
from shipyard.ships.describe import Scale
from shipyard.ships.design import Design
from shipyard.ships.kinds import Harm

MARGIN = 2  # pixels, for the width of the outline
REACH = 4  # pixels, for pointing at a thin part
LIGHTS = (Tone.GLOW, Tone.FLAME, Tone.GLASS)
SEE_THROUGH = (Tone.CLEAR, Tone.SHADOW, Tone.HAZE)
SCORCH = {Harm.DISABLED: 0.3, Harm.DESTROYED: 0.72}


def paint_portrait(
    painter: QPainter,
    box: QRectF,
    design: Design,
    colors: Colors,
    scale: Scale | None = None,
    lit: Collection[Address] = (),
) -> None:
    """The GM's own picture, if there is one. A `scale` adds the scale bar."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if design.picture and not (image := picture_of(design.picture)).isNull():
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(_fitted(QSizeF(image.size()), box), image)
    else:
        _paint_drawn(painter, box, portrait_of(design), colors, scale, lit)
    painter.restore()


def _fitted(size: QSizeF, box: QRectF) -> QRectF:
    area = QRectF(box.topLeft(), size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(box.center())
    return area


class _Placement(NamedTuple):
    yardstick: Yardstick | None
    bounds: QRectF  # in the picture's units
    area: QRectF  # where those go

    @classmethod
    def of(cls, portrait: Portrait, box: QRectF, scale: Scale | None) -> "_Placement | None":
        yardstick = Yardstick.beside(portrait) if scale and portrait.yards else None
        bounds = portrait.bounds | yardstick.shape.boundingRect() if yardstick else portrait.bounds
        room = box.adjusted(MARGIN, MARGIN, -MARGIN, -CAPTION if yardstick else -MARGIN)
        return None if room.isEmpty() else cls(yardstick, bounds, _fitted(bounds.size(), room))


def slot_under(
    point: QPointF, box: QRectF, design: Design, scale: Scale | None = None
) -> Address | None:
    """The slot whose part `paint_portrait` draws at that point, or within a few pixels of it."""
    if design.picture and not picture_of(design.picture).isNull():
        return None
    portrait = portrait_of(design)
    if (placement := _Placement.of(portrait, box, scale)) is None:
        return None
    _, bounds, area = placement
    pixel = bounds.width() / area.width()
    at = (point - area.center()) * pixel + bounds.center()
    nearest_first = [s for s in reversed(portrait.shapes) if s.slot and not s.is_exhaust]
    for reach in (pixel / 2, pixel * REACH):
        around = QRectF(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach)
        for shape in nearest_first:
            if shape.path.intersects(around):
                return shape.slot
    return None


def _paint_drawn(
    painter: QPainter,
    box: QRectF,
    portrait: Portrait,
    colors: Colors,
    scale: Scale | None,
    lit: Collection[Address],
) -> None:
    if (placement := _Placement.of(portrait, box, scale)) is None:
        return
    yardstick, bounds, area = placement
    zoom = area.width() / bounds.width()
    if yardstick and scale:
        yardstick.paint_caption(painter, area, zoom, scale, colors)
    painter.translate(area.center())
    painter.scale(zoom, zoom)
    painter.translate(-bounds.center())
    if yardstick:
        painter.fillPath(yardstick.shape, mixed(colors.muted, colors.base, 0.45))
    palette = palette_for(colors.is_dark, portrait.livery)
    weight = min(2.0, 1.8 / zoom) if zoom > 0.3 else 0.6 / zoom
    _paint_shapes(painter, portrait, palette, weight)
    for slot in lit:
        _light(painter, portrait.shapes_of(slot), colors, 1 / zoom)
    for slot, harm in portrait.harms.items():
        _mark(painter, portrait.shapes_of(slot), harm, colors, max(13, min(22, 8 / zoom)))


def _pens(ink: QColor, weight: float) -> dict[Edge, QPen]:
    def pen(color: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(color, width * weight, style, j=Qt.PenJoinStyle.RoundJoin)

    return {
        Edge.NONE: QPen(Qt.PenStyle.NoPen),
        Edge.FAINT: pen(faded(ink, 0.45), 0.55),
        Edge.FINE: pen(ink, 0.6),
        Edge.BOLD: pen(ink, 1),
        Edge.DASHED: pen(faded(ink, 0.6), 0.6, Qt.PenStyle.DashLine),
    }


def _paint_shapes(painter: QPainter, portrait: Portrait, palette: Palette, weight: float) -> None:
    pens, dark = _pens(palette.ink, weight), palette.fills[Tone.DARK].color()
    for shape in portrait.shapes:
        brush = palette.fills[shape.tone]
        if shape.slot and (harm := portrait.harms.get(shape.slot)):
            if shape.is_exhaust:
                continue
            if shape.tone not in SEE_THROUGH:
                scorch = 0.85 if shape.tone in LIGHTS else SCORCH[harm]
                brush = QBrush(mixed(brush.color(), dark, scorch))
        painter.setPen(pens[shape.edge])
        painter.setBrush(brush)
        painter.drawPath(shape.path)


def _light(painter: QPainter, shapes: list[Shape], colors: Colors, pixel: float) -> None:
    halo = QPen(faded(colors.accent, 0.3), 6 * pixel, j=Qt.PenJoinStyle.RoundJoin)
    line = QPen(QColor(colors.accent), 1.4 * pixel, j=Qt.PenJoinStyle.RoundJoin)
    for shape in shapes:
        painter.strokePath(shape.path, halo)
    for shape in shapes:
        if shape.tone != Tone.CLEAR:
            painter.fillPath(shape.path, faded(colors.accent, 0.4))
        painter.strokePath(shape.path, line)


def _extent(path: QPainterPath) -> float:
    return path.boundingRect().width() * path.boundingRect().height()


def _mark(
    painter: QPainter, shapes: list[Shape], harm: Harm, colors: Colors, radius: float
) -> None:
    """A stroke in a ring for a disabled system, and a cross in a burst for a destroyed one."""
    largest = max((shape.path for shape in shapes), key=_extent, default=None)
    if largest is None:
        return
    middle = largest.boundingRect().center()
    if not largest.contains(middle):  # a bent plate, or a row of windows
        middle = largest.pointAtPercent(0.3)
    x, y, arm = middle.x(), middle.y(), radius * 0.48
    painter.setPen(QPen(QColor(colors.base), radius * 0.12))
    strokes = outline([(x - arm, y + arm), (x + arm, y - arm)], closed=False)
    if harm == Harm.DISABLED:
        painter.setBrush(QColor(colors.warning))
        painter.drawEllipse(middle, radius, radius)
    else:
        painter.setBrush(QColor(colors.error))
        painter.drawPath(burst(x, y, radius, radius * 1.5))
        strokes.addPath(outline([(x - arm, y - arm), (x + arm, y + arm)], closed=False))
    painter.strokePath(strokes, QPen(QColor(colors.base), radius * 0.26))
