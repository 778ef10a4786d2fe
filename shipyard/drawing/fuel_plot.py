"""The plot of fuel remaining. A fixed handful of items is updated in place."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import cast

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from shipyard.drawing.curves import HALT, SHIP, Curve, Curves, Mark
from shipyard.drawing.plot_axis import Axis, AxisPainter, room_above, room_below
from shipyard.drawing.plotting import pg
from shipyard.drawing.room import Room
from shipyard.drawing.style import CENTRE, RIGHT, Colors, draw_icon, draw_text, faded, resized
from shipyard.travel.forecast import Forecast

OTHER_HUES = (28, 285, 150, 335, 55, 180)
OTHER_DASHES = (Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
HEADROOM, FOOTROOM = 0.09, 0.02  # of the tank
RIGHT_MARGIN = 14
MOST_MARKS = 60


class _Layer(QGraphicsItem):
    """Draws in the widget's pixels, so that icons and text keep their size."""

    def __init__(self, draw: Callable[[QPainter], None], depth: int) -> None:
        super().__init__()
        self.draw = draw
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 10_000, 10_000)

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        self.draw(painter)


class _Line(pg.PlotCurveItem):  # type: ignore[misc]
    def show_line(self, line: Curve, pen: QPen) -> None:
        """Separate strokes with round ends are drawn eight times as fast as one with corners."""
        if is_solid := pen.style() == Qt.PenStyle.SolidLine:
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.setSegmentedLineMode("on" if is_solid else "off")
        self.setData(np.array(line.xs), np.array(line.ys), pen=pen, antialias=True)

    def boundingRect(self) -> QRectF:
        """The plot sets its own range and repaints whole, so the data need not be measured."""
        box = self.getViewBox()
        return QRectF(box.viewRect()) if box else QRectF()


class FuelPlot(pg.PlotWidget):  # type: ignore[misc]
    curves: Curves | None = None  # pyqtgraph resizes the widget before its constructor ends

    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(enableMenu=False)
        self.label_font = resized(font, 0.88)
        self.lines: list[Curve] = []
        self.marks: list[Mark] = []
        self.fan: tuple[list[float], list[list[float]]] | None = None
        self.selected: Sequence[int] = ()
        self.hovered = -1
        self.on_paper = False
        self.pointer: tuple[float, str] | None = None
        self.items_by_line: list[_Line] = []
        self.limits = (0.0, 1.0, 0.0, 1.0)
        self._ticks: list[tuple[float, str]] = []
        self._axis: Axis | None = None
        self._margins = (0, 0, 0, 0)
        self._backdrop: tuple[object, QPixmap] | None = None
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.box = self.plotItem.vb
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.plotItem.hideButtons()
        for side in ("left", "bottom"):
            self.plotItem.hideAxis(side)
        for side in self.plotItem.axes:  # hidden, they would still follow every change of range
            self.plotItem.getAxis(side).unlinkFromView()
        self.layers = [_Layer(self._behind, -50), _Layer(self._in_front, 50)]
        for layer in self.layers:
            self.scene().addItem(layer)
        self.set_colors(colors)

    def set_colors(self, colors: Colors) -> None:
        self.colors = colors
        self.setBackground(colors.base)

    def _pen(self, index: int, role: str) -> QPen:
        colors = self.colors
        other = QColor.fromHsl(
            OTHER_HUES[index % len(OTHER_HUES)], 200, 165 if colors.is_dark else 105
        )
        color = {"plan": colors.accent, "played": colors.text, "ghost": colors.muted}.get(
            role, other
        )
        pen = QPen(QColor(color), {"plan": 2.5, "played": 3}.get(role, 1.6))
        pen.setCosmetic(True)
        pen.setWidthF(pen.widthF() * self.devicePixelRatioF())  # a cosmetic pen counts real pixels
        dashes = {"ghost": Qt.PenStyle.DotLine, "other": OTHER_DASHES[index % len(OTHER_DASHES)]}
        pen.setStyle(dashes.get(role, Qt.PenStyle.SolidLine))
        return pen

    def show_curves(self, curves: Curves, lines: list[Curve], odds: Forecast | None = None) -> None:
        self.curves, self.lines, self.marks, self.fan = curves, list(lines), curves.marks(), None
        if odds and lines and len((fan := curves.fan(odds))[0]) > 1 and fan[1][0] != fan[1][-1]:
            self.fan = fan
            self.lines[0] = lines[0]._replace(name="Median, 50% and 90%", xs=fan[0], ys=fan[1][2])
        while len(self.items_by_line) < len(self.lines):
            self.items_by_line.append(_Line(antialias=True, skipFiniteCheck=True))
            self.box.addItem(self.items_by_line[-1], ignoreBounds=True)
        for index, item in enumerate(self.items_by_line):
            item.setVisible(index < len(self.lines))
            if index < len(self.lines):
                line = self.lines[index]
                item.show_line(line, self._pen(index - 1, line.role))
        top = max([curves.top, *(max(line.ys, default=0) for line in self.lines)])
        limits = (0.0, curves.edges[-1] or 1, curves.floor - top * FOOTROOM, top * (1 + HEADROOM))
        if limits != self.limits:
            self.limits = limits
            self.box.setRange(xRange=limits[:2], yRange=limits[2:], padding=0)
        self._axis = Axis.of(curves)
        self._ticks = [(float(level), curves.rule.amount(level)) for level in curves.rule.ticks()]
        self._make_room()
        # The scene tells its view of changes later, which would paint a second time.
        self.scene().prepareForPaint()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.curves:
            self._make_room()

    def _legend(self) -> list[QRectF]:
        """Where each line's name goes, above the plot. One plain line needs none."""
        if len(self.lines) < 2 and not self.fan:
            return []
        metrics, boxes = QFontMetrics(self.label_font), list[QRectF]()
        line, x, y = metrics.height(), 8, 2
        for curve in self.lines:
            width = min(line * 14, metrics.horizontalAdvance(curve.name) + 2) + 20
            if boxes and x + width > self.width():
                x, y = 8, y + line
            boxes.append(QRectF(x, y, width, line))
            x += width + 12
        return [box for box in boxes if box.bottom() < self.height() / 3 or box.top() < line]

    def _make_room(self) -> None:
        metrics, legend = QFontMetrics(self.label_font), self._legend()
        texts = ("888 m³", *(text for _, text in self._ticks))
        left = max(map(metrics.horizontalAdvance, texts)) + 12
        top = room_above(self.label_font) + (int(legend[-1].bottom()) if legend else 0)
        if (margins := (left, top, RIGHT_MARGIN, room_below(self.label_font))) != self._margins:
            self._margins = margins
            self.plotItem.layout.setContentsMargins(*margins)
            self.plotItem.layout.activate()

    def leg_at(self, x: float) -> int:
        edges = self.curves.edges if self.curves else [0]
        return bisect_right(edges, x) - 1 if edges[0] <= x < edges[-1] else -1

    @property
    def area(self) -> QRectF:
        """Where the curve goes."""
        return QRectF(self.box.geometry())

    def axis_painter(self) -> AxisPainter | None:
        if self._axis is None:
            return None
        return AxisPainter(self._axis, self.area, self.width(), self.label_font, self.on_paper)

    def _point(self, box: QRectF, x: float, y: float) -> QPointF:
        left, right, low, high = self.limits
        return QPointF(
            box.left() + box.width() * (x - left) / (right - left),
            box.top() + box.height() * (high - y) / (high - low),
        )

    def _polygon(self, box: QRectF, xs: Sequence[float], ys: Sequence[float]) -> QPolygonF:
        origin = self._point(box, 0, 0)
        unit = self._point(box, 1, 1) - origin
        scaled = QTransform(unit.x(), 0, 0, unit.y(), origin.x(), origin.y())
        polygon = pg.functions.create_qpolygonf(len(xs))
        pg.functions.ndarray_from_qpolygonf(polygon).T[:] = xs, ys
        return scaled.map(cast(QPolygonF, polygon))

    def _paint_axis(self, painter: QPainter) -> None:
        """On screen it is kept as a picture, since most edits and every hover leave it the same."""
        ratio = self.devicePixelRatioF()
        wanted = (self._axis, self.area, self.size(), ratio, self.colors, self.label_font)
        if self.on_paper and (axis := self.axis_painter()):
            axis.paint(painter, self.colors)
            return
        if self._backdrop is None or self._backdrop[0] != wanted:
            picture = QPixmap(math.ceil(self.width() * ratio), math.ceil(self.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(self.colors.base))
            if axis := self.axis_painter():
                with QPainter(picture) as onto:
                    axis.paint(onto, self.colors)
            self._backdrop = wanted, picture
        painter.drawPixmap(0, 0, self._backdrop[1])

    def _behind(self, painter: QPainter) -> None:
        curves, colors, box = self.curves, self.colors, self.area
        if curves is None:
            return
        self._paint_axis(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self.label_font)
        self._paint_lit(painter, box, curves.edges)
        if not self.lines:
            return
        line, last = painter.fontMetrics().height(), math.inf
        for level, text in sorted(self._ticks):
            y = self._point(box, 0, level).y()
            if last - y >= line:
                painter.fillRect(QRectF(box.left(), y, box.width(), 1), faded(colors.line, 0.4))
                draw_text(
                    painter,
                    QRectF(0, y - line / 2, box.left() - 6, line),
                    text,
                    colors.muted,
                    RIGHT,
                )
                last = y
        zero, floor = (self._point(box, 0, level).y() for level in (0, curves.floor))
        painter.setPen(Qt.PenStyle.NoPen)
        if self.fan:
            xs, quantiles = self.fan
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(faded(colors.accent, 0.2))
            for low, high in ((0, 4), (1, 3)):
                ys = [*quantiles[low], *reversed(quantiles[high])]
                painter.drawPolygon(self._polygon(box, [*xs, *reversed(xs)], ys))
        else:
            for curve in self.lines[:2]:
                if curve.role in ("plan", "played") and curve.xs:
                    xs = [curve.xs[0], *curve.xs, curve.xs[-1]]
                    painter.setBrush(faded(self._pen(0, curve.role).color(), 0.09))
                    painter.drawPolygon(self._polygon(box, xs, [0, *curve.ys, 0]))
        reserve = QRectF(box.left(), zero, box.width(), max(1, floor - zero))
        painter.fillRect(reserve, faded(colors.error, 0.3 if curves.floor else 0.4))
        if curves.floor:
            draw_text(painter, self._reserve_box(box), "reserve", colors.error)

    def _reserve_box(self, box: QRectF) -> QRectF:
        metrics, zero = QFontMetrics(self.label_font), self._point(box, 0, 0).y()
        width, line = metrics.horizontalAdvance("reserve") + 2, metrics.height()
        return QRectF(box.left() + 4, zero - line, width, line)

    def _paint_lit(self, painter: QPainter, box: QRectF, edges: Sequence[float]) -> None:
        for leg in {*self.selected, self.hovered}:
            if 0 <= leg < len(edges) - 1:
                left, right = (self._point(box, x, 0).x() for x in edges[leg : leg + 2])
                column = QRectF(left, box.top(), max(1, right - left), box.height())
                painter.fillRect(column, faded(self.colors.accent, 0.1))
                if leg in self.selected:
                    column.setHeight(2)
                    painter.fillRect(column, QColor(self.colors.accent))

    def placed_marks(self) -> list[tuple[Mark, QRectF, QRectF | None]]:
        """Those that there is room for, each with the boxes of its badge and of its words."""
        box, metrics, room = self.area, QFontMetrics(self.label_font), Room()
        line, badges = metrics.height(), list[tuple[Mark, QRectF]]()
        room.take(self._reserve_box(box))
        for mark in sorted(self.marks, key=lambda each: (each.icon != HALT, each.icon != SHIP))[
            :MOST_MARKS
        ]:
            at, size = self._point(box, mark.x, mark.y), line * 0.7
            at.setX(max(at.x(), box.left() + size - 5))
            at.setY(min(max(at.y(), box.top() + size), box.bottom() - size))
            badge = QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size)
            if room.is_free(badge) or not badges:
                room.take(badge)
                badges.append((mark, badge))
        placed = []
        for mark, badge in badges:
            spots = []
            if mark.text:
                words = self._bubble_box(badge.center(), mark.text)
                rise, aside = (
                    (words.height() + badge.height()) / 2 + 3,
                    (words.width() + badge.width()) / 2 + 3,
                )
                shifts = (
                    (aside, -rise),
                    (0, -rise),
                    (aside, 0),
                    (0, rise),
                    (-aside, -rise),
                    (-aside, 0),
                )
                spots = [words.translated(*shift) for shift in shifts]
            free = (spot for spot in spots if box.contains(spot) and room.claim(spot))
            placed.append((mark, badge, next(free, None)))
        return placed

    def _in_front(self, painter: QPainter) -> None:
        colors, box = self.colors, self.area
        painter.setFont(self.label_font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.curves and not self.lines and self.curves.plan.rows:
            draw_text(painter, box, "This voyage spends no fuel", colors.muted, CENTRE)
        for mark, badge, words in self.placed_marks() if self.marks else ():
            self._paint_mark(painter, box, mark, badge, words)
        for index, (curve, entry) in enumerate(zip(self.lines, self._legend(), strict=False)):
            painter.setPen(self._pen(index - 1, curve.role))
            y = entry.center().y()
            painter.drawLine(QLineF(entry.left(), y, entry.left() + 16, y))
            draw_text(painter, entry.adjusted(20, 0, 0, 0), curve.name, colors.text)
        if self.pointer:
            x = self._point(box, self.pointer[0], 0).x()
            painter.setPen(QPen(QColor(colors.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))
            bubble = self._bubble_box(QPointF(x, box.top()), self.pointer[1])
            bubble.moveLeft(min(max(0, bubble.left()), self.width() - bubble.width()))
            self._bubble(painter, bubble, self.pointer[1], colors.text)

    def _paint_mark(
        self, painter: QPainter, box: QRectF, mark: Mark, badge: QRectF, words: QRectF | None
    ) -> None:
        colors, x = self.colors, badge.center().x()
        shades = {"fuel": colors.good, HALT: colors.error, SHIP: colors.accent}
        color, is_solid = shades.get(mark.icon, colors.text), mark.icon in (HALT, SHIP)
        if is_solid:
            painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        painter.setPen(QPen(QColor(color), 1.2))
        painter.setBrush(QColor(color if is_solid else colors.base))
        painter.drawEllipse(badge)
        inset = badge.width() * 0.17
        ink = colors.base if is_solid else color
        draw_icon(painter, mark.icon, ink, badge.adjusted(inset, inset, -inset, -inset))
        if words:
            self._bubble(painter, words, mark.text, color)

    def _bubble_box(self, middle: QPointF, text: str) -> QRectF:
        metrics = QFontMetrics(self.label_font)
        width, height = (
            min(self.width(), metrics.horizontalAdvance(text) + 12),
            metrics.height() + 4,
        )
        return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)

    def _bubble(self, painter: QPainter, box: QRectF, text: str, color: str) -> None:
        painter.setPen(QColor(self.colors.line))
        painter.setBrush(QColor(self.colors.base))
        painter.drawRoundedRect(box, 4, 4)
        draw_text(painter, box, text, color, CENTRE)

    def paint_on_paper(self, painter: QPainter, box: QRectF) -> None:
        """As vectors."""
        self.on_paper = True
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(int(box.width()), int(box.height()))
        self.show()
        self.grab()  # settles the layout
        for item in self.items_by_line:
            item.setExportMode(True, {"antialias": True})
        self.scene().render(painter, box, QRectF(0, 0, box.width(), box.height()))
        self.hide()
        self.deleteLater()
