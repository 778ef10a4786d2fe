"""This module plots the fuel that remains along a voyage.

A handful of pyqtgraph items is updated in place, and never rebuilt.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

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

from shipyard.drawing import fuel_plot_background
from shipyard.drawing.fuel_curves import Curve, FuelCurves, FuelFan, PlotMark
from shipyard.drawing.fuel_plot_axis_labels import PlotAxis
from shipyard.drawing.fuel_plot_axis_painter import AxisPainter, room_above, room_below
from shipyard.drawing.fuel_plot_background import RESERVE, captions, lane_color
from shipyard.drawing.fuel_plot_badges import (
    PlacedMark,
    bubble_box,
    paint_bubble,
    paint_mark,
    place_marks,
)
from shipyard.drawing.label_collisions import TakenSpace
from shipyard.drawing.plot_coordinates import PlotFrame
from shipyard.drawing.plot_zoom import WHOLE, VisibleSpan
from shipyard.drawing.style import CENTRE, Colors, draw_text, faded, resized, screen_width
from shipyard.travel.voyage_odds import Forecast

OTHER_HUES = (28, 320, 150, 0, 55, 180)
OTHER_DASHES = (Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
HEADROOM, FOOTROOM = 0.09, 0.02  # of the tank
RIGHT_MARGIN = 14
LANE_GAP = 0.7  # lines of text
EARLY = 0.2  # of the view, which is about as far as a lane's captions reach
OWN_ROLES = ("plan", "played")
MEDIAN = "Median, 50% and 90%"
PEN_WIDTHS = {"plan": 2.5, "played": 3}  # pixels, by a line's role
THIN_PEN = 1.6


class PointerReading(NamedTuple):
    """This is the hover text on a voyage's fuel plot, with the x position that it describes."""

    x: float
    text: str


class _Backdrop(NamedTuple):
    """This is a cached picture of the fuel plot's axis, with the inputs that it was drawn from."""

    made_for: object
    axis: AxisPainter
    picture: QPixmap


class _Layer(QGraphicsItem):
    """This overlay on the fuel plot paints in pixels, so zooming does not stretch its text."""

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
        """Replace the curve's points and pen.

        A solid curve is drawn as separate strokes with round ends, which is eight times as fast as
        one stroke with corners.
        """
        if pen.style() == Qt.PenStyle.SolidLine:
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            self.setSegmentedLineMode("on")
        else:
            self.setSegmentedLineMode("off")
        self.setData(x=np.array(xs), y=np.array(ys), pen=pen, antialias=True)

    def boundingRect(self) -> QRectF:
        """Return the whole plot area as this curve's bounds, which saves measuring its points.

        That is safe because the plot sets its own range and always repaints in full.
        """
        return self.mapRectFromParent(QRectF(0, 0, 1, 1))


def _into_view(frame: PlotFrame, area: QRectF) -> QTransform:
    """Return the transform that puts a fuel tank's curve in that tank's panel of the fuel plot.

    It converts data values to pyqtgraph's coordinates, which run from 0 to 1 across and up the
    whole plot area.
    """
    width = frame.right - frame.left
    height = area.height() or 1
    up = frame.box.height() / height / (frame.high - frame.low)
    base = (area.bottom() - frame.box.bottom()) / height
    return QTransform(1 / width, 0, 0, up, -frame.left / width, base - frame.low * up)


class FuelPlot(pg.PlotWidget):
    """This widget plots the fuel left along a voyage, with a panel for each tank."""

    curves: FuelCurves | None = None  # pyqtgraph resizes the widget before its constructor ends

    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(enableMenu=False)
        self.label_font = resized(font, 0.88)
        self.lines: list[Curve] = []
        self.marks: list[PlotMark] = []
        self.fans: dict[int, FuelFan] = {}  # by lane
        self.selected: Sequence[int] = ()
        self.hovered = -1
        self.span = WHOLE
        self.on_paper = False
        self.pointer: PointerReading | None = None
        self.items_by_line: list[_Line] = []
        self.frames: list[PlotFrame] = []  # one for each lane, and one even where there is none
        self._legend_lines: list[Curve] = []
        self._axis: PlotAxis | None = None
        self._margins = (0, 0, 0)  # left, top and bottom
        self._backdrop: _Backdrop | None = None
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
        self.layers = [_Layer(self._paint_behind, -50), _Layer(self.paint_in_front, 50)]
        for layer in self.layers:
            self.scene().addItem(layer)
        self.set_colors(colors)

    def set_colors(self, colors: Colors) -> None:
        self.colors = colors
        self.setBackground(colors.base)

    def _pen(self, line: Curve) -> QPen:
        colors = self.colors
        style = Qt.PenStyle.SolidLine
        if line.role == "plan":
            color = QColor(lane_color(line.lane, colors))
        elif line.role == "played":
            color = QColor(colors.text)
        elif line.role == "ghost":
            color = QColor(colors.muted)
            style = Qt.PenStyle.DotLine
        else:
            others = [each.name for each in self._legend_lines if each.role == "other"]
            index = others.index(line.name) if line.name in others else 0
            lightness = 165 if colors.is_dark else 105
            color = QColor.fromHsl(OTHER_HUES[index % len(OTHER_HUES)], 200, lightness)
            style = OTHER_DASHES[index % len(OTHER_DASHES)]
        pen = QPen(color, PEN_WIDTHS.get(line.role, THIN_PEN))
        pen.setCosmetic(True)
        pen.setWidthF(pen.widthF() * self.devicePixelRatioF())  # a cosmetic pen counts real pixels
        pen.setStyle(style)
        return pen

    def show_curves(
        self, curves: FuelCurves, lines: list[Curve], odds: Forecast | None = None
    ) -> None:
        """Plot a voyage's fuel curves.

        Given `odds`, a tank whose fuel use is rolled on dice shows its median and its likely range.
        """
        self.curves = curves
        self.lines = list(lines)
        self.marks = curves.marks()
        self.fans = {}
        for index, line in enumerate(lines):
            if not odds or line.role != "plan":
                continue
            if fan := curves.fan(odds, curves.lanes[line.lane].tank):
                self.fans[line.lane] = fan
                self.lines[index] = line._replace(name=MEDIAN, xs=fan.xs, ys=fan.quantiles[2])
        self._legend_lines = self._lines_to_name()
        while len(self.items_by_line) < len(self.lines):
            self.items_by_line.append(_Line(antialias=True, skipFiniteCheck=True))
            self.box.addItem(self.items_by_line[-1], ignoreBounds=True)
        self._axis = PlotAxis.of(curves)
        self._lay_out()

    def _lines_to_name(self) -> list[Curve]:
        """Return the curves for the plot's legend, one per name, or none if it needs no legend."""
        by_name: dict[str, Curve] = {}
        for line in self.lines:
            is_certain = line.role == "plan" and line.lane not in self.fans
            if not (self.fans and is_certain):
                by_name.setdefault(line.name, line)
        if len(by_name) > 1 or self.fans:
            return list(by_name.values())
        return []

    def show_span(self, span: VisibleSpan) -> None:
        """Zoom or pan the fuel plot to one part of the voyage, and hide the hover text."""
        self.span = span
        self.pointer = None
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        if not self.curves:
            return
        self._set_margins(self.curves)
        area = self.area
        self.frames = self._frames(self.curves)
        for index, item in enumerate(self.items_by_line):
            item.setVisible(index < len(self.lines))
            if index < len(self.lines):
                line = self.lines[index]
                frame = self.frames[line.lane]
                xs, ys = frame.in_view(line.xs, line.ys)
                item.setTransform(_into_view(frame, area))
                item.show_line(xs, ys, self._pen(line))
        # The scene tells its view of changes later, which would paint a second time.
        self.scene().prepareForPaint()
        self.viewport().update()

    def _frames(self, curves: FuelCurves) -> list[PlotFrame]:
        area = self.area
        count = len(curves.lanes)
        length = curves.edges[-1] or 1
        left, right = self.span.start * length, self.span.end * length
        gap = QFontMetrics(self.label_font).height() * LANE_GAP
        frames = []
        for index, lane in enumerate(curves.lanes):
            height = max(1, (area.height() - gap * (count - 1)) / count)
            box = QRectF(area.left(), area.top() + index * (height + gap), area.width(), height)
            highest = (max(line.ys, default=0) for line in self.lines if line.lane == index)
            top = max([lane.top, *highest])
            frames.append(
                PlotFrame(box, left, right, lane.floor - top * FOOTROOM, top * (1 + HEADROOM))
            )
        return frames or [PlotFrame(area, left, right, 0, 1)]

    def _legend_boxes(self) -> list[QRectF]:
        """Return the box of each legend entry above a plot, leaving out any that do not fit."""
        metrics = QFontMetrics(self.label_font)
        boxes = list[QRectF]()
        line = metrics.height()
        x = 8
        y = 2
        for curve in self._legend_lines:
            width = min(line * 14, metrics.horizontalAdvance(curve.name) + 2) + 20
            if boxes and x + width > self.width():
                x, y = 8, y + line
            boxes.append(QRectF(x, y, width, line))
            x += width + 12
        return [box for box in boxes if box.bottom() < self.height() / 3 or box.top() < line]

    def _set_margins(self, curves: FuelCurves) -> None:
        legend = self._legend_boxes()
        texts = [text for lane in curves.lanes for _, text in fuel_plot_background.ticks_of(lane)]
        # Room for the usual figures keeps the plot still while an edit changes them.
        usual = "888.8 mps" if any(lane.rule.spends_delta_v for lane in curves.lanes) else "888 m³"
        left = max(screen_width(self.label_font, text) for text in (usual, *texts)) + 12
        top = room_above(self.label_font)
        if legend:
            top += int(legend[-1].bottom())
        # pyqtgraph hides Qt's method behind an attribute of the same name.
        layout = QGraphicsWidget.layout(self.getPlotItem())
        assert layout is not None
        bottom = room_below(self.label_font)
        if (left, top, bottom) != self._margins:
            self._margins = (left, top, bottom)
            layout.setContentsMargins(left, top, RIGHT_MARGIN, bottom)
        layout.activate()

    def x_at(self, pixel: float) -> float:
        """Return the point along the voyage, in the axis's unit, that is at this pixel."""
        frame = self.frames[0] if self.frames else PlotFrame(self.area, 0, 1, 0, 1)
        box = frame.box
        return frame.left + (frame.right - frame.left) * (pixel - box.left()) / (box.width() or 1)

    def leg_at(self, x: float) -> int:
        """Return the index of the leg at this point along the voyage, or -1 if there is none."""
        if not self.curves:
            return -1
        edges = self.curves.edges
        if not edges[0] <= x < edges[-1]:
            return -1
        return bisect_right(edges, x) - 1

    @property
    def area(self) -> QRectF:
        """The fuel plot's curves are drawn in this box of pixels, inside the margins."""
        return self.box.geometry()

    def axis_painter(self) -> AxisPainter:
        assert self._axis
        font = self.label_font
        return AxisPainter(self._axis, self.area, self.width(), font, self.on_paper, self.span)

    def _paint_axis(self, painter: QPainter) -> None:
        """Paint the fuel plot's axis.

        On screen, all but its time labels come from a cached picture, since most edits change only
        the times.
        """
        if self._axis is None:
            return
        if self.on_paper:
            axis = self.axis_painter()
            axis.paint(painter, self.colors)
        else:
            backdrop = self._backdrop_for(self._axis)
            painter.drawPixmap(0, 0, backdrop.picture)
            axis = backdrop.axis
            axis.retime(self._axis)
        axis.paint_times(painter, self.colors)

    def _backdrop_for(self, axis: PlotAxis) -> _Backdrop:
        ratio = self.devicePixelRatioF()
        timeless = axis._replace(hours=(), dates=())
        wanted = (timeless, self.span, self.area, self.size(), ratio, self.colors, self.label_font)
        if self._backdrop is None or self._backdrop.made_for != wanted:
            picture = QPixmap(math.ceil(self.width() * ratio), math.ceil(self.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            picture.fill(QColor(self.colors.base))
            self._backdrop = _Backdrop(wanted, self.axis_painter(), picture)
            with QPainter(picture) as onto:
                self._backdrop.axis.paint(onto, self.colors)
        return self._backdrop

    def _paint_behind(self, painter: QPainter) -> None:
        curves = self.curves
        colors = self.colors
        box = self.area
        if curves is None:
            return
        self._paint_axis(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self.label_font)
        self._paint_highlights(painter, box, curves.edges)
        for index, (lane, frame) in enumerate(zip(curves.lanes, self.frames, strict=False)):
            fuel_plot_background.paint_scale(painter, lane, frame, colors)
            if index in self.fans:
                fuel_plot_background.paint_fan(
                    painter, self.fans[index], frame, lane_color(index, colors)
                )
            else:
                for line in self._own_lines(index):
                    fuel_plot_background.paint_shade(
                        painter, line, frame, self._pen(line).color().name()
                    )
            fuel_plot_background.paint_reserve(painter, lane, frame, colors)
            for spot, text in self._captions(index):
                ink = colors.error if text == RESERVE else lane_color(index, colors)
                draw_text(painter, spot, text, ink)

    def _own_lines(self, lane: int) -> list[Curve]:
        """Return this voyage's own curves in one panel of the fuel plot, not the comparisons."""
        return [line for line in self.lines if line.lane == lane and line.role in OWN_ROLES]

    def _captions(self, index: int) -> Sequence[tuple[QRectF, str]]:
        assert self.curves
        lane = self.curves.lanes[index]
        frame = self.frames[index]
        early_part = frame._replace(right=frame.left + (frame.right - frame.left) * EARLY)
        heights: list[float] = []
        for line in self._own_lines(index):
            _, ys = early_part.in_view(line.xs, line.ys)
            heights += ys
        starts_low = bool(heights) and max(heights) + min(heights) < lane.top * 0.8
        return captions(lane, frame, QFontMetrics(self.label_font), starts_low)

    def _paint_highlights(self, painter: QPainter, box: QRectF, edges: Sequence[float]) -> None:
        for leg in {*self.selected, self.hovered}:
            if 0 <= leg < len(edges) - 1:
                left = self.frames[0].point(edges[leg], 0).x()
                right = self.frames[0].point(edges[leg + 1], 0).x()
                column = QRectF(left, box.top(), max(1, right - left), box.height()) & box
                painter.fillRect(column, faded(self.colors.accent, 0.1))
                if leg in self.selected and not column.isEmpty():
                    painter.setPen(faded(self.colors.accent, 0.45))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(column)

    def placed_marks(self) -> list[PlacedMark]:
        if not (self.curves and self.marks):
            return []
        metrics = QFontMetrics(self.label_font)
        taken = TakenSpace()
        for lane in range(len(self.curves.lanes)):
            for spot, _ in self._captions(lane):
                taken.take(spot)
        return place_marks(self.marks, self.frames, metrics, taken)

    def paint_in_front(self, painter: QPainter) -> None:
        """Paint what lies over a fuel plot's curves: the badges, the legend and the hover text."""
        colors = self.colors
        box = self.area
        painter.setFont(self.label_font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.curves and not self.lines and self.curves.plan.rows:
            draw_text(painter, box, "This voyage spends no fuel", colors.muted, CENTRE)
        for placed in self.placed_marks():
            paint_mark(painter, box, placed, colors)
        self._paint_legend(painter)
        if self.pointer:
            self._paint_reading(painter, self.pointer)

    def _paint_legend(self, painter: QPainter) -> None:
        for curve, entry in zip(self._legend_lines, self._legend_boxes(), strict=False):
            painter.setPen(self._pen(curve))
            y = entry.center().y()
            painter.drawLine(QLineF(entry.left(), y, entry.left() + 16, y))
            draw_text(painter, entry.adjusted(20, 0, 0, 0), curve.name, self.colors.text)

    def _paint_reading(self, painter: QPainter, reading: PointerReading) -> None:
        colors = self.colors
        box = self.area
        x = self.frames[0].point(reading.x, 0).x()
        top = QPointF(x, box.top())
        painter.setPen(QPen(QColor(colors.muted), 1, Qt.PenStyle.DashLine))
        painter.drawLine(top, QPointF(x, box.bottom()))
        bubble = bubble_box(painter.fontMetrics(), top, reading.text, self.width())
        bubble.moveLeft(min(max(0, bubble.left()), self.width() - bubble.width()))
        paint_bubble(painter, bubble, reading.text, colors.text, colors)

    def paint_on_paper(self, painter: QPainter, box: QRectF) -> None:
        """Paint the fuel plot as vectors in a box on a printed page, then delete this widget."""
        self.on_paper = True
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(int(box.width()), int(box.height()))
        self.show()
        self.grab()  # settles the layout
        self._lay_out()
        self.scene().render(painter, box, QRectF(0, 0, box.width(), box.height()))
        self.hide()
        self.deleteLater()
