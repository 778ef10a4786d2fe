"""The map: its picture, grid, zones, links and places, and a route over it."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.drawing.style import (
    CENTRE,
    Colors,
    draw_icon,
    draw_text,
    faded,
    mixed,
    picture_of,
    resized,
)
from shipyard.drawing.terrain import DIFFICULTY_COLORS, WEATHER_ICONS
from shipyard.maps.chart import HEX_WIDTH, Alert, Cells, Chart, PassageKind, Place, Point, Zone
from shipyard.ships.kinds import Category
from shipyard.travel.kinds import Chassis
from shipyard.travel.plan import Plan
from shipyard.travel.tables import difficulty_of, roughness_of

LABEL_CELL = (96, 26)  # pixels; one name to a cell
DOT = 4.5


class View(NamedTuple):
    """Pixels for a map unit, and the pixel of the map's origin. The map's y points up."""

    scale: float
    x: float
    y: float

    def pixel(self, point: Sequence[float]) -> QPointF:
        return QPointF(self.x + point[0] * self.scale, self.y - point[1] * self.scale)

    def point(self, pixel: QPointF) -> Point:
        return (pixel.x() - self.x) / self.scale, (self.y - pixel.y()) / self.scale

    @classmethod
    def fitting(cls, points: Sequence[Sequence[float]], box: QRectF, margin: float = 36) -> "View":
        xs, ys = ([point[axis] for point in points] or [-5.0, 5.0] for axis in (0, 1))
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        room = max(10, box.width() - 3 * margin), max(10, box.height() - 2 * margin)
        scale = 1 / max(width / room[0], height / room[1]) if width or height else 40
        middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        return cls(
            scale, box.center().x() - middle[0] * scale, box.center().y() + middle[1] * scale
        )


class ChartPainter:
    def __init__(self, chart: Chart, colors: Colors, label: Callable[[str], str] = str) -> None:
        """`label` gives what is written for the name of a place or a zone."""
        self.chart, self.colors, self.label = chart, colors, label
        self.spots = np.array([(p.x, p.y) for p in self.chart.place]).reshape(-1, 2)
        self.by_name = {place.name: place for place in self.chart.place}
        self.busy = self.spots  # what a zone's name keeps away from
        self._labels: tuple[float, NDArray[np.bool_]] | None = None

    def extent(self) -> list[Point]:
        chart = self.chart
        points = [(place.x, place.y) for place in chart.place]
        points += [point for zone in chart.zone for point in zone.points]
        if not (image := picture_of(chart.picture)).isNull():
            points += [
                (0, 0),
                (chart.picture_width, -chart.picture_width * image.height() / image.width()),
            ]
        return points

    def keep_clear(self, route: Sequence[Point]) -> None:
        """Has the zones' names stay off this line."""
        steps = [np.linspace(start, end, 24) for start, end in pairwise(route)]
        self.busy = np.concatenate([self.spots, *steps])

    def nearest(self, view: View, pixel: QPointF, within: float = 12) -> int | None:
        if not len(self.spots):
            return None
        gaps = np.hypot(*(self.spots - view.point(pixel)).T) * view.scale
        return int(gaps.argmin()) if gaps.min() <= within else None

    def _labelled(self, scale: float) -> NDArray[np.bool_]:
        """The same at every pan, so that names do not flicker."""
        if self._labels is None or self._labels[0] != scale:
            chosen = np.zeros(len(self.spots), bool)
            pixels = self.spots * scale
            firsts = np.unique(np.floor(pixels / LABEL_CELL), axis=0, return_index=True)[1]
            candidates = range(len(chosen)) if len(chosen) < 500 else sorted(firsts)
            taken: dict[tuple[int, int], list[tuple[float, float, float]]] = {}
            for index in candidates:
                (x, y), half = pixels[index], min(70, 3.4 * len(self.chart.place[index].name) + 3)
                cell = int(x // 140), int(y // 16)
                near = (
                    o
                    for dx in (-1, 0, 1)
                    for dy in (-1, 0, 1)
                    for o in taken.get((cell[0] + dx, cell[1] + dy), ())
                )
                if not any(
                    abs(x - ox) < half + other and abs(y - oy) < 14 for ox, oy, other in near
                ):
                    chosen[index] = True
                    taken.setdefault(cell, []).append((x, y, half))
            self._labels = scale, chosen
        return self._labels[1]

    def paint(self, painter: QPainter, box: QRectF, view: View) -> None:
        chart = self.chart
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(box, QColor(self.colors.base))
        if chart.picture and not (image := picture_of(chart.picture)).isNull():
            width = chart.picture_width * view.scale
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(
                QRectF(view.x, view.y, width, width * image.height() / image.width()), image
            )
        if chart.grid != Cells.NONE and chart.cell * view.scale >= 14:
            painter.setPen(QPen(faded(self.colors.line, 0.65), 1))
            painter.drawLines(list(self._grid(box, view)))
        font = painter.font()
        painter.setFont(resized(font, 0.88))
        self._zones(painter, box, view)
        self._links(painter, box, view)
        self._places(painter, box, view)
        painter.setFont(font)

    def _grid(self, box: QRectF, view: View) -> Iterator[QLineF]:
        cell = self.chart.cell * view.scale
        across = cell * (HEX_WIDTH if self.chart.grid == Cells.HEXES else 1)
        columns = range(
            math.floor((box.left() - view.x) / across) - 1,
            math.ceil((box.right() - view.x) / across) + 2,
        )
        rows = range(
            math.floor((box.top() - view.y) / cell) - 1,
            math.ceil((box.bottom() - view.y) / cell) + 2,
        )
        if self.chart.grid == Cells.SQUARES:
            yield from (
                QLineF(view.x + c * cell, box.top(), view.x + c * cell, box.bottom())
                for c in columns
            )
            yield from (
                QLineF(box.left(), view.y + r * cell, box.right(), view.y + r * cell) for r in rows
            )
            return
        radius = cell / math.sqrt(3)
        for column in columns:
            for row in rows:
                x, y = view.x + column * across, view.y + (row + 0.5 * (column % 2 == 0)) * cell
                yield QLineF(x - radius, y, x - radius / 2, y - cell / 2)
                yield QLineF(x - radius / 2, y - cell / 2, x + radius / 2, y - cell / 2)
                yield QLineF(x + radius / 2, y - cell / 2, x + radius, y)

    def _zones(self, painter: QPainter, box: QRectF, view: View) -> None:
        line, kind = painter.fontMetrics().height(), Chassis.suiting(self.chart.kind)
        for zone in self.chart.zone:
            outline = QPolygonF([view.pixel(point) for point in zone.points])
            bounds = outline.boundingRect()
            if not bounds.adjusted(-80, -40, 80, 40).intersects(box):
                continue
            color = (
                DIFFICULTY_COLORS[difficulty_of(zone.terrain, kind)] if zone.terrain else "#7d86d8"
            )
            painter.setPen(
                QPen(
                    faded(color, 0.8),
                    1.2,
                    Qt.PenStyle.DashLine if zone.weather else Qt.PenStyle.SolidLine,
                )
            )
            painter.setBrush(faded(color, 0.2))
            painter.drawPolygon(outline)
            middle = view.pixel(self._clear_spot(zone))
            if bounds.width() > line * 3:
                ink = mixed(color, self.colors.text, 0.5)
                area = QRectF(middle.x() - 75, middle.y(), 150, line)
                draw_text(painter, area, self.label(zone.name), ink, CENTRE)
                if zone.weather and (icon := WEATHER_ICONS.get(roughness_of(zone.weather, kind))):
                    draw_icon(
                        painter,
                        icon,
                        ink,
                        QRectF(
                            middle.x() - line * 0.6, middle.y() - line * 1.3, line * 1.2, line * 1.2
                        ),
                    )

    def _clear_spot(self, zone: Zone) -> Point:
        """Where its name is furthest from the places' names."""
        x, y = (sum(values) / len(zone.points) for values in zip(*zone.points, strict=True))
        corners = zone.points[:: len(zone.points) // 8 + 1]
        spots = [(x, y), *((x + (cx - x) / 2, y + (cy - y) / 2) for cx, cy in corners)]
        enough = min(math.dist((x, y), corner) for corner in corners) * 0.7
        return max(spots, key=lambda spot: np.hypot(*(self.busy - spot).T).min(initial=enough))

    def _links(self, painter: QPainter, box: QRectF, view: View) -> None:
        styles = {
            PassageKind.ROAD: Qt.PenStyle.SolidLine,
            PassageKind.HYPERLANE: Qt.PenStyle.DashLine,
            PassageKind.FLUX: Qt.PenStyle.DotLine,
        }
        for link in self.chart.link:
            ends = [view.pixel(self.by_name[name].point) for name in (link.origin, link.to)]
            if QRectF(ends[0], ends[1]).normalized().adjusted(-2, -2, 2, 2).intersects(box):
                color = (
                    self.colors.of_category(Category.FTL)
                    if link.kind == PassageKind.FLUX
                    else faded(self.colors.muted, 0.7)
                )
                painter.setPen(QPen(color, 2, styles[link.kind]))
                painter.drawLine(ends[0], ends[1])

    def _places(self, painter: QPainter, box: QRectF, view: View) -> None:
        colors = self.colors
        xs, ys = view.x + self.spots[:, 0] * view.scale, view.y - self.spots[:, 1] * view.scale
        near = (
            (xs > box.left() - 75)
            & (xs < box.right() + 75)
            & (ys > box.top() - 30)
            & (ys < box.bottom() + 12)
        )
        labelled = self._labelled(view.scale)
        if len(self.spots) >= 500:
            painter.setPen(QPen(QColor(colors.muted), 2.5))
            painter.drawPointsNp(xs[near & ~labelled], ys[near & ~labelled])
            near &= labelled
        for index in np.flatnonzero(near):
            place, at = self.chart.place[index], QPointF(xs[index], ys[index])
            ink = colors.muted if place.hidden else colors.text
            if place.alert:
                painter.setPen(
                    QPen(
                        QColor(colors.error if place.alert == Alert.RED else colors.warning),
                        2.2 if place.alert == Alert.RED else 1.2,
                    )
                )
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(at, DOT + 4, DOT + 4)
            painter.setPen(
                QPen(
                    QColor(ink), 1.3, Qt.PenStyle.DotLine if place.hidden else Qt.PenStyle.SolidLine
                )
            )
            painter.setBrush(QColor(colors.good if place.fuel else colors.base))
            painter.drawEllipse(at, DOT, DOT)
            if labelled[index]:
                self._name(painter, at, place, bool(self.chart.picture))

    def _name(self, painter: QPainter, at: QPointF, place: Place, backed: bool) -> None:
        colors, metrics = self.colors, painter.fontMetrics()
        name = self.label(f"({place.name})" if place.hidden else place.name)
        width = min(140, metrics.horizontalAdvance(name) + 4)
        label = QRectF(at.x() - width / 2, at.y() + DOT + 3, width, metrics.height())
        if backed:
            painter.fillRect(label, faded(colors.base, 0.85))
        draw_text(painter, label, name, colors.muted if place.hidden else colors.text, CENTRE)

    def paint_stops(self, painter: QPainter, view: View, plan: Plan) -> None:
        """The names along a route, over its line."""
        font = painter.font()
        painter.setFont(resized(font, 0.88))
        for name in {each.place for each in plan.voyage.waypoint[:60]} & self.by_name.keys():
            self._name(painter, view.pixel(self.by_name[name].point), self.by_name[name], True)
        painter.setFont(font)


def fuel_color(share: float, colors: Colors) -> QColor:
    share = min(1, max(0, share))
    low, high = (colors.error, colors.warning) if share < 0.5 else (colors.warning, colors.good)
    return mixed(low, high, share * 2 if share < 0.5 else share * 2 - 1)


def paint_route(
    painter: QPainter,
    view: View,
    plan: Plan,
    colors: Colors,
    lit: Sequence[int] = (),
    within: QPainterPath | None = None,
) -> None:
    """Coloured by the fuel remaining. Its lines stay `within` a shape, and its badges need not."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.save()
    if within:
        painter.setClipPath(within)
    badges, here = [], None
    for row in plan.rows:
        trace, craft = row.step.leg.trace, row.step.craft
        if trace is None:
            continue
        line = QLineF(view.pixel(trace.line[:2]), view.pixel(trace.line[2:]))
        here = line.p2() if row.played else here or line.p1()
        if row.step.index in lit:
            painter.setPen(QPen(faded(colors.accent, 0.4), 11, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line)
        if row.before is None or row.ended:
            painter.setPen(QPen(QColor(colors.muted), 2, Qt.PenStyle.DashLine))
            painter.drawLine(line)
        if row.before and row.after:
            full, pieces = float(row.rule.full), 1 + min(8, int(line.length() / 25))
            start, end = (
                float(levels[craft]) / full if full else 1 for levels in (row.before, row.after)
            )
            for piece in range(pieces):
                color = fuel_color(start + (end - start) * (piece + 0.5) / pieces, colors)
                painter.setPen(QPen(color, 3.5, c=Qt.PenCapStyle.RoundCap))
                ends = [line.pointAt(float(row.reached) * n / pieces) for n in (piece, piece + 1)]
                painter.drawLine(ends[0], ends[1])
            if row.ended:
                badges.append((line.pointAt(float(row.reached)), "circle-x", colors.error))
            elif row.step.leg.refuels:
                badges.append((line.p1() + QPointF(15, -14), "fuel", colors.good))
    painter.restore()
    painter.setPen(QPen(QColor(colors.accent), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for waypoint in plan.voyage.waypoint:
        painter.drawEllipse(view.pixel((waypoint.x, waypoint.y)), 7.5, 7.5)
    if here is not None and plan.voyage.playing:
        badges.append((here, "rocket", colors.accent))
    for at, icon, shade in badges:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors.base))
        painter.drawEllipse(at, 11, 11)
        draw_icon(painter, icon, shade, QRectF(at.x() - 8.5, at.y() - 8.5, 17, 17))


def paint_scale(painter: QPainter, box: QRectF, view: View, chart: Chart, colors: Colors) -> None:
    rough = 90 / view.scale * float(chart.unit.amount)
    power = 10 ** math.floor(math.log10(rough))
    amount = max(n * power for n in (1, 2, 5) if n * power <= rough * 1.0001)
    length = amount / float(chart.unit.amount)
    bar = QRectF(box.left() + 12, box.bottom() - 12, length * view.scale, 2)
    painter.fillRect(bar, QColor(colors.muted))
    label = QRectF(bar.right() + 6, bar.top() - 9, box.width() - bar.width() - 24, 18)
    draw_text(
        painter, label, f"{chart.distance(length).rounded}     ● fuel   ○ no fuel", colors.muted
    )
