"""The scenery behind a map: stars and nebulae, or the relief of the ground.

It means nothing to the rules. Every pixel follows from its position alone, so tiles meet without
a seam, the scenery moves with the map, and it can tell the players nothing.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from shipyard.drawing.chart.look import Look, Scene
from shipyard.drawing.chart.view import View
from shipyard.drawing.style import faded, mixed
from shipyard.drawing.terrain import GROUND_COLORS, SEAS
from shipyard.maps.chart import HEX_WIDTH, Cells, Chart

Field = NDArray[np.float32]
Numbers = NDArray[np.float64]
CHANCE = np.random.RandomState(7).rand(251, 241).astype(np.float32)  # a stream that never changes
SKY_STEP, GROUND_STEP = 8, 2  # pixels between samples
STARS = ((12, "#9fb4ff", 1.2, 0.55), (30, "#dfe8ff", 1.5, 0.85), (80, "#ffe9c8", 2.2, 0.9))
CONTOURS = 6  # in a unit of height
SMALLEST_CELL = 14  # pixels


def _chance(columns: Numbers, rows: Numbers, salt: int) -> Field:
    """A number from 0 to 1 for each crossing of these whole numbers."""
    down, across = ((rows + 37 * salt) % 251).astype(int), ((columns + 91 * salt) % 241).astype(int)
    return CHANCE.take(down, 0).take(across, 1)


def _octaves(scale: float, least: float, most: float) -> Iterator[tuple[int, float]]:
    """Each power of two in map units whose size is between so many pixels, with that size."""
    for power in range(math.ceil(math.log2(least / scale)), math.ceil(math.log2(most / scale))):
        yield power, 2.0**power * scale


def _cells(pixels: Numbers, size: float) -> tuple[Numbers, NDArray[np.int_], Field]:
    """The lattice lines around these pixels, the one before each pixel, and how far past it."""
    exact = pixels / size
    whole = np.floor(exact)
    past = (exact - whole).astype(np.float32)
    before = (whole - whole[0]).astype(int)
    return whole[0] + np.arange(before[-1] + 2), before, past * past * (3 - 2 * past)


def _noise(xs: Numbers, ys: Numbers, scale: float, finest: float, salt: int, rough: float) -> Field:
    """About -1 to 1. Finer detail fades in as the zoom grows, and the coarsest fades out."""
    total = np.zeros((len(ys), len(xs)), np.float32)
    for power, size in _octaves(scale, finest, 640):
        (columns, left, across), (rows, top, down) = (
            _cells(pixels + size * 0.37 * power, size) for pixels in (xs, ys)
        )
        weight = (size / 250) ** rough * min(1, size / finest - 1, 640 / size - 1)
        lattice = (_chance(columns, rows, salt + power) - 0.5) * np.float32(weight)
        lines = lattice[:, left] * (1 - across) + lattice[:, left + 1] * across
        total += lines[top] + np.diff(lines, axis=0)[top] * down[:, None]
    return total


def _samples(box: QRectF, view: View, step: int) -> tuple[Numbers, Numbers, QRectF]:
    """Pixels from the map's origin that cover the box, and where a picture of them goes."""
    xs, ys = (
        (math.floor(start / step) - 2.0 + np.arange(math.ceil(length / step) + 5)) * step
        for start, length in ((box.x() - view.x, box.width()), (box.y() - view.y, box.height()))
    )
    return xs, ys, QRectF(xs[0] + view.x, ys[0] + view.y, len(xs) * step, len(ys) * step)


def _channels(color: QColor | str) -> tuple[int, int, int]:
    shade = QColor(color)
    return shade.red(), shade.green(), shade.blue()


def _draw(painter: QPainter, target: QRectF, channels: list[Field]) -> None:
    red, green, blue = (np.clip(each, 0, 255).astype(np.uint32) for each in channels)
    pixels = (red << 16 | green << 8 | blue | np.uint32(0xFF000000)).tobytes()
    height, width = red.shape
    painter.drawImage(target, QImage(pixels, width, height, QImage.Format.Format_RGB32))


def draw_points(painter: QPainter, xs: Numbers, ys: Numbers) -> None:
    painter.drawPointsNp(xs, ys)  # type: ignore[arg-type]


def _sky(painter: QPainter, box: QRectF, view: View, look: Look) -> None:
    xs, ys, target = _samples(box, view, SKY_STEP)
    blue, violet = (
        np.clip(_noise(xs, ys, view.scale, 14, salt, 0.5) + 0.22, 0, 1) ** 2 for salt in (3, 40)
    )
    shades = zip(_channels(look.colors.base), (8, 44, 74), (58, 16, 66), strict=True)
    _draw(painter, target, [sky + blue * one + violet * other for sky, one, other in shades])
    for salt, (apart, color, width, opacity) in enumerate(STARS):
        for power, size in _octaves(view.scale, apart, apart * 4):
            columns, rows = (_cells(pixels, size)[0] for pixels in (xs, ys))
            across, down, luck = (_chance(columns, rows, 11 * salt + power + n) for n in (0, 5, 60))
            shown = luck < 0.4
            strength = min(1, size / apart - 1, 2 - size / apart / 2)
            pen = QPen(faded(color, opacity * max(0, strength)), width, c=Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            draw_points(
                painter,
                ((columns + across) * size + view.x)[shown],
                ((rows[:, None] + down) * size + view.y)[shown],
            )


def _ground(painter: QPainter, box: QRectF, view: View, look: Look) -> None:
    xs, ys, target = _samples(box, view, GROUND_STEP)
    color, is_sea = GROUND_COLORS[look.ground], look.ground in SEAS
    height = _noise(xs, ys, view.scale, 4, 9, 0.85)
    upland = np.clip(height * 0.8 + 0.5, 0, 1)
    slope = height - np.roll(height, (1, 1), (0, 1))  # lit from the north-west
    light = 1 + np.clip(slope * (0.7 if is_sea else 0.9 + 4 * upland**2), -0.22, 0.16)
    if not is_sea:  # contour lines, of an even width however steep the ground
        steepness = np.hypot(*np.gradient(height)) + 1e-4
        off_level = abs((height * CONTOURS) % 1 - 0.5) / (steepness * CONTOURS)
        light -= 0.07 * np.clip(1 - off_level, 0, 1)
    low = look.lit(mixed(color, "#2f6fa8" if is_sea else "#6f9f6a", 0.3))
    high = look.lit(mixed(color, "#e6f7f7" if is_sea else "#f3dfb4", 0.3 if is_sea else 0.62))
    shades = zip(_channels(low), _channels(high), strict=True)
    _draw(painter, target, [(start + (end - start) * upland) * light for start, end in shades])


def paint_backdrop(painter: QPainter, box: QRectF, view: View, look: Look) -> None:
    if look.is_plain:
        painter.fillRect(box, QColor(look.colors.base))
    else:
        (_sky if look.scene == Scene.SPACE else _ground)(painter, box, view, look)


def paint_grid(painter: QPainter, box: QRectF, view: View, chart: Chart, look: Look) -> None:
    cell = chart.cell * view.scale
    if chart.grid == Cells.NONE or cell < SMALLEST_CELL:
        return
    opacity = 0.4 if look.is_plain or chart.picture else 0.2
    painter.setPen(QPen(faded(look.colors.line, opacity * min(1, cell / 40)), 1))
    across = cell * (HEX_WIDTH if chart.grid == Cells.HEXES else 1)
    columns, rows = (
        range(math.floor(start / size) - 1, math.ceil(end / size) + 1)
        for start, end, size in (
            (box.left() - view.x, box.right() - view.x, across),
            (box.top() - view.y, box.bottom() - view.y, cell),
        )
    )
    lines = []
    if chart.grid == Cells.SQUARES:
        lines += [QLineF(x, box.top(), x, box.bottom()) for x in view.x + np.array(columns) * cell]
        lines += [QLineF(box.left(), y, box.right(), y) for y in view.y + np.array(rows) * cell]
    else:
        radius = cell / math.sqrt(3)
        for column in columns:
            for row in rows:
                x, y = view.x + column * across, view.y + (row + 0.5 * (column % 2 == 0)) * cell
                left, right = (QPointF(x + side * radius / 2, y - cell / 2) for side in (-1, 1))
                lines += [
                    QLineF(QPointF(x - radius, y), left),
                    QLineF(left, right),
                    QLineF(right, QPointF(x + radius, y)),
                ]
    painter.drawLines(lines)
