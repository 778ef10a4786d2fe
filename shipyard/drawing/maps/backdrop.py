"""This module paints the scenery behind a map: stars and nebulae, or the relief of the ground.

Scenery means nothing to the rules. Every pixel follows from its position alone, so tiles meet
without a seam, the scenery moves with the map, and it can tell the players nothing.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from shipyard.drawing.maps.map_style import MapStyle, SceneryKind
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.style import faded, mixed
from shipyard.drawing.terrain_colors import GROUND_COLORS, SEAS
from shipyard.maps.map_model import HEX_WIDTH, Chart, GridKind

Field = NDArray[np.float32]
Numbers = NDArray[np.float64]
CHANCE = np.random.RandomState(7).rand(251, 241).astype(np.float32)  # a stream that never changes
SKY_STEP, GROUND_STEP = 8, 2  # pixels between samples
# Each layer's pixels between stars, colour, width and opacity.
STARS = ((12, "#9fb4ff", 1.2, 0.55), (30, "#dfe8ff", 1.5, 0.85), (80, "#ffe9c8", 2.2, 0.9))
CONTOURS = 6  # in a unit of height
SMALLEST_CELL = 14  # pixels


def _chance(columns: Numbers, rows: Numbers, salt: int) -> Field:
    """Return a grid of repeatable random numbers from 0 to 1, for generating a map's scenery.

    The same row, column and `salt` always give the same number.
    """
    down = ((rows + 37 * salt) % 251).astype(int)
    across = ((columns + 91 * salt) % 241).astype(int)
    return CHANCE.take(down, 0).take(across, 1)


def _octaves(scale: float, least: float, most: float) -> Iterator[tuple[int, float]]:
    """Yield the wavelengths of noise that are summed to make a map's clouds or hills at one zoom.

    Each comes as (n, length in pixels). It is 2**n map units long, and only those from `least` to
    `most` pixels long are used.
    """
    for power in range(math.ceil(math.log2(least / scale)), math.ceil(math.log2(most / scale))):
        yield power, 2.0**power * scale


def _cells(pixels: Numbers, size: float) -> tuple[Numbers, NDArray[np.int_], Field]:
    """Prepare to blend a grid of random values into smooth noise, for a map's clouds or hills.

    This works along one axis, with grid lines `size` pixels apart. Return the numbers of the lines
    that span `pixels`, the index among them of the line before each pixel, and each pixel's
    blending weight, which eases from 0 at that line to 1 at the next.
    """
    exact = pixels / size
    whole = np.floor(exact)
    past = (exact - whole).astype(np.float32)
    before = (whole - whole[0]).astype(int)
    return whole[0] + np.arange(before[-1] + 2), before, past * past * (3 - 2 * past)


def _noise(xs: Numbers, ys: Numbers, scale: float, finest: float, salt: int, rough: float) -> Field:
    """Return a grid of smooth noise, from about -1 to 1, for clouds or hills.

    Finer detail fades in as the zoom grows, and the coarsest fades out.
    """
    total = np.zeros((len(ys), len(xs)), np.float32)
    for power, size in _octaves(scale, finest, 640):
        shift = size * 0.37 * power
        columns, left, across = _cells(xs + shift, size)
        rows, top, down = _cells(ys + shift, size)
        weight = (size / 250) ** rough * min(1, size / finest - 1, 640 / size - 1)
        lattice = (_chance(columns, rows, salt + power) - 0.5) * np.float32(weight)
        lines = lattice[:, left] * (1 - across) + lattice[:, left + 1] * across
        total += lines[top] + np.diff(lines, axis=0)[top] * down[:, None]
    return total


def _samples(box: QRectF, view: MapViewport, step: int) -> tuple[Numbers, Numbers, QRectF]:
    """Choose the grid of points at which to compute a map's scenery within a box of pixels.

    Return the grid's x and y coordinates, `step` apart and in pixels from the map's origin, and the
    rectangle that the grid covers, which is a little larger than the box.
    """

    def covering(start: float, length: float) -> Numbers:
        return (math.floor(start / step) - 2.0 + np.arange(math.ceil(length / step) + 5)) * step

    xs = covering(box.x() - view.x, box.width())
    ys = covering(box.y() - view.y, box.height())
    return xs, ys, QRectF(xs[0] + view.x, ys[0] + view.y, len(xs) * step, len(ys) * step)


def _channels(color: QColor | str) -> tuple[int, int, int]:
    shade = QColor(color)
    return shade.red(), shade.green(), shade.blue()


def _draw_channels(painter: QPainter, target: QRectF, channels: list[Field]) -> None:
    red, green, blue = (np.clip(each, 0, 255).astype(np.uint32) for each in channels)
    pixels = (red << 16 | green << 8 | blue | np.uint32(0xFF000000)).tobytes()
    height, width = red.shape
    painter.drawImage(target, QImage(pixels, width, height, QImage.Format.Format_RGB32))


def draw_points(painter: QPainter, xs: Numbers, ys: Numbers) -> None:
    painter.drawPointsNp(xs, ys)  # type: ignore[arg-type]


def _paint_sky(painter: QPainter, box: QRectF, view: MapViewport, look: MapStyle) -> None:
    xs, ys, target = _samples(box, view, SKY_STEP)
    blue = np.clip(_noise(xs, ys, view.scale, 14, salt=3, rough=0.5) + 0.22, 0, 1) ** 2
    violet = np.clip(_noise(xs, ys, view.scale, 14, salt=40, rough=0.5) + 0.22, 0, 1) ** 2
    shades = zip(_channels(look.colors.base), (8, 44, 74), (58, 16, 66), strict=True)
    _draw_channels(
        painter, target, [sky + blue * one + violet * other for sky, one, other in shades]
    )
    _paint_stars(painter, xs, ys, view)


def _paint_stars(painter: QPainter, xs: Numbers, ys: Numbers, view: MapViewport) -> None:
    for salt, (apart, color, width, opacity) in enumerate(STARS):
        for power, size in _octaves(view.scale, apart, apart * 4):
            columns, _, _ = _cells(xs, size)
            rows, _, _ = _cells(ys, size)
            seed = 11 * salt + power
            across = _chance(columns, rows, seed)
            down = _chance(columns, rows, seed + 5)
            shown = _chance(columns, rows, seed + 60) < 0.4
            strength = min(1, size / apart - 1, 2 - size / apart / 2)
            pen = QPen(faded(color, opacity * max(0, strength)), width, c=Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            draw_points(
                painter,
                ((columns + across) * size + view.x)[shown],
                ((rows[:, None] + down) * size + view.y)[shown],
            )


def _paint_ground(painter: QPainter, box: QRectF, view: MapViewport, look: MapStyle) -> None:
    xs, ys, target = _samples(box, view, GROUND_STEP)
    color = GROUND_COLORS[look.ground]
    height = _noise(xs, ys, view.scale, 4, salt=9, rough=0.85)
    upland = np.clip(height * 0.8 + 0.5, 0, 1)
    slope = height - np.roll(height, (1, 1), (0, 1))  # lit from the north-west
    if look.ground in SEAS:
        light = 1 + np.clip(slope * 0.7, -0.22, 0.16)
        low = look.lit(mixed(color, "#2f6fa8", 0.3))
        high = look.lit(mixed(color, "#e6f7f7", 0.3))
    else:
        light = 1 + np.clip(slope * (0.9 + 4 * upland**2), -0.22, 0.16)
        # Contour lines have an even width, however steep the ground.
        steepness = np.hypot(np.gradient(height, axis=0), np.gradient(height, axis=1)) + 1e-4
        off_level = abs((height * CONTOURS) % 1 - 0.5) / (steepness * CONTOURS)
        light -= 0.07 * np.clip(1 - off_level, 0, 1)
        low = look.lit(mixed(color, "#6f9f6a", 0.3))
        high = look.lit(mixed(color, "#f3dfb4", 0.62))
    shades = zip(_channels(low), _channels(high), strict=True)
    _draw_channels(
        painter, target, [(start + (end - start) * upland) * light for start, end in shades]
    )


def paint_backdrop(painter: QPainter, box: QRectF, view: MapViewport, look: MapStyle) -> None:
    if look.is_plain:
        painter.fillRect(box, QColor(look.colors.base))
    elif look.scene == SceneryKind.SPACE:
        _paint_sky(painter, box, view, look)
    else:
        _paint_ground(painter, box, view, look)


def paint_grid(
    painter: QPainter, box: QRectF, view: MapViewport, chart: Chart, look: MapStyle
) -> None:
    cell = chart.cell * view.scale
    if chart.grid == GridKind.NONE or cell < SMALLEST_CELL:
        return
    opacity = 0.4 if look.is_plain or chart.picture else 0.2
    painter.setPen(QPen(faded(look.colors.line, opacity * min(1, cell / 40)), 1))
    if chart.grid == GridKind.SQUARES:
        painter.drawLines(_square_lines(box, view, cell))
    else:
        painter.drawLines(_hex_lines(box, view, cell))


def _covering(start: float, end: float, size: float) -> range:
    """Return the range of a map grid's cells between two pixels, with one to spare at each end."""
    return range(math.floor(start / size) - 1, math.ceil(end / size) + 1)


def _square_lines(box: QRectF, view: MapViewport, cell: float) -> list[QLineF]:
    lines = []
    for column in _covering(box.left() - view.x, box.right() - view.x, cell):
        x = view.x + column * cell
        lines.append(QLineF(x, box.top(), x, box.bottom()))
    for row in _covering(box.top() - view.y, box.bottom() - view.y, cell):
        y = view.y + row * cell
        lines.append(QLineF(box.left(), y, box.right(), y))
    return lines


def _hex_lines(box: QRectF, view: MapViewport, cell: float) -> list[QLineF]:
    """Return the three upper sides of each hex. Its neighbours below supply the other three."""
    across = cell * HEX_WIDTH
    radius = cell / math.sqrt(3)
    rows = _covering(box.top() - view.y, box.bottom() - view.y, cell)
    lines = []
    for column in _covering(box.left() - view.x, box.right() - view.x, across):
        x = view.x + column * across
        stagger = 0 if column % 2 else 0.5
        for row in rows:
            y = view.y + (row + stagger) * cell
            left = QPointF(x - radius / 2, y - cell / 2)
            right = QPointF(x + radius / 2, y - cell / 2)
            lines += [
                QLineF(QPointF(x - radius, y), left),
                QLineF(left, right),
                QLineF(right, QPointF(x + radius, y)),
            ]
    return lines
