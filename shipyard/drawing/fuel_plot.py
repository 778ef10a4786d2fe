"""The plot of fuel remaining. A fixed handful of items is updated in place."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QPainter,
    QPen,
    QPixmap,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QGraphicsWidget

from shipyard.drawing import plot_lanes
from shipyard.drawing.curves import Curve, Curves, Fan, Mark
from shipyard.drawing.plot_axis import Axis, AxisPainter, room_above, room_below
from shipyard.drawing.plot_frame import Frame
from shipyard.drawing.plot_lanes import RESERVE, captions, lane_color
from shipyard.drawing.plot_marks import (
    PlacedMark,
    bubble_box,
    paint_bubble,
    paint_mark,
    place_marks,
)
from shipyard.drawing.room import Room
from shipyard.drawing.span import WHOLE, Span
from shipyard.drawing.style import CENTRE, Colors, draw_text, faded, resized, screen_width
from shipyard.travel.forecast import Forecast

OTHER_HUES = (28, 320, 150, 0, 55, 180)
OTHER_DASHES = (Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
HEADROOM, FOOTROOM = 0.09, 0.02  # of the tank
RIGHT_MARGIN = 14
LANE_GAP = 0.7  # lines of text
EARLY = 0.2  # of the view, which is about as far as a lane's captions reach
OWN_ROLES = ("plan", "played")
MEDIAN = "Median, 50% and 90%"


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


class _Line(pg.PlotCurveItem):
    def show_line(self, xs: Sequence[float], ys: Sequence[float], pen: QPen) -> None:
        """Separate strokes with round ends are drawn eight times as fast as one with corners."""
        if is_solid := pen.style() == Qt.PenStyle.SolidLine:
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.setSegmentedLineMode("on" if is_solid else "off")
        self.setData(x=np.array(xs), y=np.array(ys), pen=pen, antialias=True)

    def boundingRect(self) -> QRectF:
        """The plot sets its own range and repaints whole, so the data need not be measured."""
        return self.mapRectFromParent(QRectF(0, 0, 1, 1))


def _into_view(frame: Frame, area: QRectF) -> QTransform:
    """Takes a lane's figures to pyqtgraph's view, which runs from 0 to 1 each way."""
    width, height = frame.right - frame.left, area.height() or 1
    up = frame.box.height() / height / (frame.high - frame.low)
    base = (area.bottom() - frame.box.bottom()) / height
    return QTransform(1 / width, 0, 0, up, -frame.left / width, base - frame.low * up)


class FuelPlot(pg.PlotWidget):
    curves: Curves | None = None  # pyqtgraph resizes the widget before its constructor ends

    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(enableMenu=False)
        self.label_font = resized(font, 0.88)
        self.lines: list[Curve] = []
        self.marks: list[Mark] = []
        self.fans: dict[int, Fan] = {}  # by lane
        self.selected: Sequence[int] = ()
        self.hovered, self.span = -1, WHOLE
        self.on_paper = False
        self.pointer: tuple[float, str] | None = None
        self.items_by_line: list[_Line] = []
        self.frames: list[Frame] = []  # one for each lane, and one even where there is none
        self._keys: list[Curve] = []  # the lines that the legend names
        self._axis: Axis | None = None
        self._margins = (0, 0, 0, 0)
        self._backdrop: tuple[object, AxisPainter, QPixmap] | None = None
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        plot_item = self.getPlotItem()
        self.box = plot_item.getViewBox()
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.box.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        plot_item.hideButtons()
        for side in ("left", "bottom", "right", "top"):
            plot_item.hideAxis(side)
            plot_item.getAxis(side).unlinkFromView()  # or it would follow every change of range
        self.layers = [_Layer(self._behind, -50), _Layer(self.paint_in_front, 50)]
        for layer in self.layers:
            self.scene().addItem(layer)
        self.set_colors(colors)

    def set_colors(self, colors: Colors) -> None:
        self.colors = colors
        self.setBackground(colors.base)

    def _pen(self, line: Curve) -> QPen:
        colors, role = self.colors, line.role
        others = [key.name for key in self._keys if key.role == "other"]
        index = others.index(line.name) if line.name in others else 0
        other = QColor.fromHsl(
            OTHER_HUES[index % len(OTHER_HUES)], 200, 165 if colors.is_dark else 105
        )
        own = {"plan": lane_color(line.lane, colors), "played": colors.text, "ghost": colors.muted}
        color = own.get(role, other)
        pen = QPen(QColor(color), {"plan": 2.5, "played": 3}.get(role, 1.6))
        pen.setCosmetic(True)
        pen.setWidthF(pen.widthF() * self.devicePixelRatioF())  # a cosmetic pen counts real pixels
        dashes = {"ghost": Qt.PenStyle.DotLine, "other": OTHER_DASHES[index % len(OTHER_DASHES)]}
        pen.setStyle(dashes.get(role, Qt.PenStyle.SolidLine))
        return pen

    def show_curves(self, curves: Curves, lines: list[Curve], odds: Forecast | None = None) -> None:
        self.curves, self.lines, self.marks, self.fans = curves, list(lines), curves.marks(), {}
        for index, line in enumerate(lines):
            tank = curves.lanes[line.lane].tank
            if odds and line.role == "plan" and (fan := curves.fan(odds, tank)):
                self.fans[line.lane] = fan
                self.lines[index] = line._replace(name=MEDIAN, xs=fan.xs, ys=fan.quantiles[2])
        named: dict[str, Curve] = {}
        for line in self.lines:
            if not (self.fans and line.role == "plan" and line.lane not in self.fans):
                named.setdefault(line.name, line)
        self._keys = list(named.values()) if len(named) > 1 or self.fans else []
        while len(self.items_by_line) < len(self.lines):
            self.items_by_line.append(_Line(antialias=True, skipFiniteCheck=True))
            self.box.addItem(self.items_by_line[-1], ignoreBounds=True)
        self._axis = Axis.of(curves)
        self._lay_out()

    def show_span(self, span: Span) -> None:
        self.span, self.pointer = span, None
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        if not self.curves:
            return
        self._make_room(self.curves)
        area, self.frames = self.area, self._frames(self.curves)
        for index, item in enumerate(self.items_by_line):
            item.setVisible(index < len(self.lines))
            if index < len(self.lines):
                line = self.lines[index]
                item.setTransform(_into_view(self.frames[line.lane], area))
                item.show_line(*self.frames[line.lane].in_view(line.xs, line.ys), self._pen(line))
        # The scene tells its view of changes later, which would paint a second time.
        self.scene().prepareForPaint()
        self.viewport().update()

    def _frames(self, curves: Curves) -> list[Frame]:
        area, count = self.area, len(curves.lanes)
        left, right = (share * (curves.edges[-1] or 1) for share in self.span)
        gap = QFontMetrics(self.label_font).height() * LANE_GAP
        frames = []
        for index, lane in enumerate(curves.lanes):
            height = max(1, (area.height() - gap * (count - 1)) / count)
            box = QRectF(area.left(), area.top() + index * (height + gap), area.width(), height)
            highest = (max(line.ys, default=0) for line in self.lines if line.lane == index)
            top = max([lane.top, *highest])
            frames.append(
                Frame(box, left, right, lane.floor - top * FOOTROOM, top * (1 + HEADROOM))
            )
        return frames or [Frame(area, left, right, 0, 1)]

    def _legend(self) -> list[QRectF]:
        """Where each line's name goes, above the plot."""
        metrics, boxes = QFontMetrics(self.label_font), list[QRectF]()
        line, x, y = metrics.height(), 8, 2
        for curve in self._keys:
            width = min(line * 14, metrics.horizontalAdvance(curve.name) + 2) + 20
            if boxes and x + width > self.width():
                x, y = 8, y + line
            boxes.append(QRectF(x, y, width, line))
            x += width + 12
        return [box for box in boxes if box.bottom() < self.height() / 3 or box.top() < line]

    def _make_room(self, curves: Curves) -> None:
        legend = self._legend()
        texts = [text for lane in curves.lanes for _, text in plot_lanes.ticks_of(lane)]
        # Room for the usual figures keeps the plot still while an edit changes them.
        usual = "888.8 mps" if any(lane.rule.spends_delta_v for lane in curves.lanes) else "888 m³"
        left = max(screen_width(self.label_font, text) for text in (usual, *texts)) + 12
        top = room_above(self.label_font) + (int(legend[-1].bottom()) if legend else 0)
        # pyqtgraph hides Qt's method behind an attribute of the same name.
        layout = QGraphicsWidget.layout(self.getPlotItem())
        assert layout is not None
        if (margins := (left, top, RIGHT_MARGIN, room_below(self.label_font))) != self._margins:
            self._margins = margins
            layout.setContentsMargins(*margins)
        layout.activate()

    def x_at(self, pixel: float) -> float:
        box, left, right = self.frames[0][:3] if self.frames else (self.area, 0, 1)
        return left + (right - left) * (pixel - box.left()) / (box.width() or 1)

    def leg_at(self, x: float) -> int:
        edges = self.curves.edges if self.curves else [0]
        return bisect_right(edges, x) - 1 if edges[0] <= x < edges[-1] else -1

    @property
    def area(self) -> QRectF:
        """Where the curve goes."""
        return self.box.geometry()

    def axis_painter(self) -> AxisPainter:
        assert self._axis
        font = self.label_font
        return AxisPainter(self._axis, self.area, self.width(), font, self.on_paper, self.span)

    def _paint_axis(self, painter: QPainter) -> None:
        """On screen all but its times are kept as a picture, since most edits leave the rest."""
        if self._axis is None:
            return
        if self.on_paper:
            axis = self.axis_painter()
            axis.paint(painter, self.colors)
        else:
            axis, picture = self._backdrop_for(self._axis)
            painter.drawPixmap(0, 0, picture)
            axis.retime(self._axis)
        axis.paint_times(painter, self.colors)

    def _backdrop_for(self, axis: Axis) -> tuple[AxisPainter, QPixmap]:
        ratio, timeless = self.devicePixelRatioF(), axis._replace(hours=(), dates=())
        wanted = (timeless, self.span, self.area, self.size(), ratio, self.colors, self.label_font)
        if self._backdrop is None or self._backdrop[0] != wanted:
            picture = QPixmap(math.ceil(self.width() * ratio), math.ceil(self.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(self.colors.base))
            self._backdrop = wanted, self.axis_painter(), picture
            with QPainter(picture) as onto:
                self._backdrop[1].paint(onto, self.colors)
        return self._backdrop[1:]

    def _behind(self, painter: QPainter) -> None:
        curves, colors, box = self.curves, self.colors, self.area
        if curves is None:
            return
        self._paint_axis(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self.label_font)
        self._paint_lit(painter, box, curves.edges)
        for index, (lane, frame) in enumerate(zip(curves.lanes, self.frames, strict=False)):
            plot_lanes.paint_scale(painter, lane, frame, colors)
            if index in self.fans:
                plot_lanes.paint_fan(painter, self.fans[index], frame, lane_color(index, colors))
            for line in () if index in self.fans else self.lines:
                if line.lane == index and line.role in OWN_ROLES:
                    plot_lanes.paint_shade(painter, line, frame, self._pen(line).color().name())
            plot_lanes.paint_reserve(painter, lane, frame, colors)
            for spot, text in self._captions(index):
                ink = colors.error if text == RESERVE else lane_color(index, colors)
                draw_text(painter, spot, text, ink)

    def _captions(self, index: int) -> Sequence[tuple[QRectF, str]]:
        assert self.curves
        lane, frame = self.curves.lanes[index], self.frames[index]
        own = (line for line in self.lines if line.lane == index and line.role in OWN_ROLES)
        early = frame.left + (frame.right - frame.left) * EARLY
        heights = [
            y for line in own for y in frame._replace(right=early).in_view(line.xs, line.ys)[1]
        ]
        starts_low = bool(heights) and max(heights) + min(heights) < lane.top * 0.8
        return captions(lane, frame, QFontMetrics(self.label_font), starts_low)

    def _paint_lit(self, painter: QPainter, box: QRectF, edges: Sequence[float]) -> None:
        for leg in {*self.selected, self.hovered}:
            if 0 <= leg < len(edges) - 1:
                left, right = (self.frames[0].point(x, 0).x() for x in edges[leg : leg + 2])
                column = QRectF(left, box.top(), max(1, right - left), box.height()) & box
                painter.fillRect(column, faded(self.colors.accent, 0.1))
                if leg in self.selected and not column.isEmpty():
                    painter.setPen(faded(self.colors.accent, 0.45))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(column)

    def placed_marks(self) -> list[PlacedMark]:
        if not (self.curves and self.marks):
            return []
        metrics, room = QFontMetrics(self.label_font), Room()
        for lane in range(len(self.curves.lanes)):
            for spot, _ in self._captions(lane):
                room.take(spot)
        return place_marks(self.marks, self.frames, metrics, room)

    def paint_in_front(self, painter: QPainter) -> None:
        colors, box = self.colors, self.area
        painter.setFont(self.label_font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.curves and not self.lines and self.curves.plan.rows:
            draw_text(painter, box, "This voyage spends no fuel", colors.muted, CENTRE)
        for placed in self.placed_marks():
            paint_mark(painter, box, placed, colors)
        for curve, entry in zip(self._keys, self._legend(), strict=False):
            painter.setPen(self._pen(curve))
            y = entry.center().y()
            painter.drawLine(QLineF(entry.left(), y, entry.left() + 16, y))
            draw_text(painter, entry.adjusted(20, 0, 0, 0), curve.name, colors.text)
        if self.pointer:
            x, text = self.frames[0].point(self.pointer[0], 0).x(), self.pointer[1]
            painter.setPen(QPen(QColor(colors.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, box.top()), QPointF(x, box.bottom()))
            bubble = bubble_box(painter.fontMetrics(), QPointF(x, box.top()), text, self.width())
            bubble.moveLeft(min(max(0, bubble.left()), self.width() - bubble.width()))
            paint_bubble(painter, bubble, text, colors.text, colors)

    def paint_on_paper(self, painter: QPainter, box: QRectF) -> None:
        """As vectors."""
        self.on_paper = True
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(int(box.width()), int(box.height()))
        self.show()
        self.grab()  # settles the layout
        self._lay_out()
        self.scene().render(painter, box, QRectF(0, 0, box.width(), box.height()))
        self.hide()
        self.deleteLater()
