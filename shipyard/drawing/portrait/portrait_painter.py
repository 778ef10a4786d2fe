"""This module paints a ship's picture, with its damage and any slots that are highlighted."""

from collections.abc import Collection
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen

from shipyard.drawing.portrait.choose_hull_and_stages import (
    Portrait,
    portrait_of,
    portrait_of_stage,
)
from shipyard.drawing.portrait.palette import PortraitPalette, palette_for
from shipyard.drawing.portrait.scale_bar import CAPTION, Yardstick
from shipyard.drawing.portrait.shapes_and_pen import Edge, Shape, Tone, burst, outline
from shipyard.drawing.style import PAPER, Colors, faded, mixed, picture_of
from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.ships.slot_address import Address
from shipyard.ships.system_descriptions import DisplayUnits

MARGIN = 2  # pixels, for the width of the outline
REACH = 4  # pixels, for pointing at a thin part
LIGHTS = (Tone.GLOW, Tone.FLAME, Tone.GLASS)
SEE_THROUGH = (Tone.CLEAR, Tone.SHADOW, Tone.SHEEN, Tone.HAZE)
SCORCH = {Harm.DISABLED: 0.3, Harm.DESTROYED: 0.72}


def paint_portrait(
    painter: QPainter,
    box: QRectF,
    design: Design,
    colors: Colors,
    scale: DisplayUnits | None = None,
    lit: Collection[Address] = (),
) -> None:
    """Paint a ship's picture in a box: the GM's own if there is one, or else a drawn one.

    Passing a `scale` adds a scale bar to a drawn picture.
    """
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    image = _own_picture(design)
    if image is not None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(_fitted(QSizeF(image.size()), box), image)
    else:
        _paint_drawn(painter, box, portrait_of(design), colors, scale, lit)
    painter.restore()


def paint_stage(
    painter: QPainter, box: QRectF, design: Design, stage: int, scale: DisplayUnits | None
) -> None:
    """Paint one stage of a ship on paper, with any stages above it. Stage 0 is the whole ship."""
    own = design.stages()[stage]
    if not stage or _own_picture(own) is not None:
        paint_portrait(painter, box, own, PAPER, scale)
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _paint_drawn(painter, box, portrait_of_stage(design, stage), PAPER, scale, ())
    painter.restore()


def paint_from_above(painter: QPainter, box: QRectF, design: Design) -> None:
    """Paint a ship as a token: seen from above, with its nose at the top of the box.

    The GM's own picture is painted as it is.
    """
    if _own_picture(design) is not None:
        paint_portrait(painter, box, design, PAPER)
        return
    turned = QRectF(-box.height() / 2, -box.width() / 2, box.height(), box.width())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.rotate(90)
    _paint_drawn(painter, turned, portrait_of(design, from_above=True), PAPER, None, ())
    painter.restore()


def _own_picture(design: Design) -> QImage | None:
    """Return the picture that the GM gave a ship, or None if it has none that can be read."""
    if not design.picture:
        return None
    image = picture_of(design.picture)
    return None if image.isNull() else image


def _fitted(size: QSizeF, box: QRectF) -> QRectF:
    area = QRectF(box.topLeft(), size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(box.center())
    return area


class _Placement(NamedTuple):
    """This says where a ship's picture, and the object drawn for scale, go in a box of pixels."""

    yardstick: Yardstick | None
    bounds: QRectF  # in the picture's units
    area: QRectF  # where those go

    @classmethod
    def of(cls, portrait: Portrait, box: QRectF, scale: DisplayUnits | None) -> "_Placement | None":
        yardstick = None
        bounds = portrait.bounds
        bottom_margin = MARGIN
        if scale and portrait.yards:
            yardstick = Yardstick.beside(portrait)
            bounds = bounds.united(yardstick.shape.boundingRect())
            bottom_margin = CAPTION
        room = box.adjusted(MARGIN, MARGIN, -MARGIN, -bottom_margin)
        if room.isEmpty():
            return None
        return cls(yardstick, bounds, _fitted(bounds.size(), room))


def slot_under(
    point: QPointF, box: QRectF, design: Design, scale: DisplayUnits | None = None
) -> Address | None:
    """Return the slot whose system is drawn at or near a pixel of a ship's picture, if any."""
    if _own_picture(design) is not None:
        return None
    portrait = portrait_of(design)
    placement = _Placement.of(portrait, box, scale)
    if placement is None:
        return None
    _, bounds, area = placement
    pixel = bounds.width() / area.width()
    at = (point - area.center()) * pixel + bounds.center()
    nearest_first = [
        shape for shape in reversed(portrait.shapes) if shape.slot and not shape.is_exhaust
    ]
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
    scale: DisplayUnits | None,
    lit: Collection[Address],
) -> None:
    placement = _Placement.of(portrait, box, scale)
    if placement is None:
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
        _highlight(painter, portrait.shapes_of(slot), colors, 1 / zoom)
    for slot, harm in portrait.harms.items():
        _paint_harm(painter, portrait.shapes_of(slot), harm, colors, max(13, min(22, 8 / zoom)))


def _pens(palette: PortraitPalette, weight: float) -> dict[Edge, QPen]:
    ink = palette.ink

    def pen(color: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(color, width * weight, style, j=Qt.PenJoinStyle.RoundJoin)

    return {
        Edge.NONE: QPen(Qt.PenStyle.NoPen),
        Edge.FAINT: pen(faded(ink, 0.36), 0.55),
        Edge.FINE: pen(ink, 0.6),
        Edge.BOLD: pen(ink, 1),
        Edge.DASHED: pen(faded(palette.rope, 0.7), 0.6, Qt.PenStyle.DashLine),
        Edge.ROPE: pen(palette.rope, 0.55),
    }


def _paint_shapes(
    painter: QPainter, portrait: Portrait, palette: PortraitPalette, weight: float
) -> None:
    pens = _pens(palette, weight)
    dark = palette.fills[Tone.DARK].color()
    edge = None
    for shape in portrait.shapes:
        brush = palette.fills[shape.tone]
        harm = portrait.harms.get(shape.slot) if shape.slot else None
        if harm:
            if shape.is_exhaust:
                continue
            if shape.tone not in SEE_THROUGH:
                scorch = 0.85 if shape.tone in LIGHTS else SCORCH[harm]
                brush = QBrush(mixed(brush.color(), dark, scorch))
        if shape.edge != edge:
            edge = shape.edge
            painter.setPen(pens[edge])
        painter.setBrush(brush)
        painter.drawPath(shape.path)


def _highlight(painter: QPainter, shapes: list[Shape], colors: Colors, pixel: float) -> None:
    halo = QPen(faded(colors.accent, 0.3), 6 * pixel, j=Qt.PenJoinStyle.RoundJoin)
    line = QPen(QColor(colors.accent), 1.4 * pixel, j=Qt.PenJoinStyle.RoundJoin)
    for shape in shapes:
        painter.strokePath(shape.path, halo)
    for shape in shapes:
        if shape.tone != Tone.CLEAR:
            painter.fillPath(shape.path, faded(colors.accent, 0.4))
        painter.strokePath(shape.path, line)


def _bounding_area(path: QPainterPath) -> float:
    return path.boundingRect().width() * path.boundingRect().height()


def _paint_harm(
    painter: QPainter, shapes: list[Shape], harm: Harm, colors: Colors, radius: float
) -> None:
    """Mark a damaged system: a stroke in a disc if disabled, or a cross in a burst if destroyed."""
    largest = max((shape.path for shape in shapes), key=_bounding_area, default=None)
    if largest is None:
        return
    middle = largest.boundingRect().center()
    if not largest.contains(middle):  # a bent plate, or a row of windows
        middle = largest.pointAtPercent(0.3)
    x = middle.x()
    y = middle.y()
    arm = radius * 0.48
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
