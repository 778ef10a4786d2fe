"""This module draws a ship's picture as an SVG or PNG file of its own."""

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from shipyard.drawing.portrait.portrait_painter import paint_from_above, paint_portrait
from shipyard.drawing.style import PAPER, png_of, ready_to_paint
from shipyard.ships.design import Design
from shipyard.ships.system_descriptions import DisplayUnits

SVG_SIZE, SVG_MARGIN = QSize(900, 450), 20
TOKEN_SIZE, TOKEN_MARGIN = 1024, 16


def portrait_svg(design: Design, scale: DisplayUnits) -> bytes:
    ready_to_paint()
    box = QRectF(QPointF(), SVG_SIZE)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    svg = QSvgGenerator()
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(SVG_SIZE)
    svg.setViewBox(box)
    svg.setTitle("".join(filter(str.isprintable, design.name)))  # XML holds no control character
    svg.setDescription("Drawn by Shipyard")
    with QPainter(svg) as painter:
        painter.fillRect(box, QColor(PAPER.base))
        inside = box.adjusted(SVG_MARGIN, SVG_MARGIN, -SVG_MARGIN, -SVG_MARGIN)
        paint_portrait(painter, inside, design, PAPER, scale)
    return bytes(buffer.data().data())


def portrait_token(design: Design) -> bytes:
    """Draw a ship from above, nose up, as a square PNG with a clear background."""
    ready_to_paint()
    image = QImage(TOKEN_SIZE, TOKEN_SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    side = TOKEN_SIZE - 2 * TOKEN_MARGIN
    with QPainter(image) as painter:
        paint_from_above(painter, QRectF(TOKEN_MARGIN, TOKEN_MARGIN, side, side), design)
    return png_of(image)
