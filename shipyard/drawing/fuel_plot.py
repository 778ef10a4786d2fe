"""The plot of fuel remaining. A fixed handful of items is updated in place."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from shipyard.drawing.curves import Curve, Curves, Mark
from shipyard.drawing.style import CENTRE, Colors, draw_icon, draw_text, faded, resized
from shipyard.drawing.terrain import DIFFICULTY_COLORS, WEATHER_ICONS
from shipyard.model import words
from shipyard.travel.forecast import Forecast
from shipyard.travel.kinds import LegKind
from shipyard.units import number

SHORT_NAMES = {
    "Extremely easy": "Ex. easy",
    "Very easy": "V. easy",
    "Very difficult": "V. diff.",
    "Extremely difficult": "Ex. diff.",
}
OTHER_HUES = (28, 285, 150, 335, 55, 180)
OTHER_DASHES = (Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DashDotDotLine)
HEADROOM, FOOTROOM = 0.2, 0.13  # of the tank, for weather icons and the terrain strip
MOST_DRAWN = 400  # legs; past this many, bands are thinner than a pixel


class _Layer(QGraphicsItem):
    """Draws in the view's pixels, so that icons and text keep their size."""

    def __init__(
        self, view: pg.ViewBox, draw: Callable[[QPainter, QRectF], None], depth: int
    ) -> None:
        super().__init__(view)
        self.view, self.draw = view, draw
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 10_000, 10_000)

    def paint(self, painter: QPainter, option: object, widget: object = None) -> None:
        self.draw(painter, QRectF(self.view.rect()))


class FuelPlot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, colors: Colors, font: QFont) -> None:
        super().__init__(enableMenu=False)
        self.label_font = resized(font, 0.88)
        self.curves: Curves | None = None
        self.lines: list[Curve] = []
        self.marks: list[Mark] = []
        self.fan: tuple[list[float], list[list[float]]] | None = None
        self.selected: Sequence[int] = ()
        self.hovered = -1
        self.on_paper = False
        self.pointer: tuple[float, str] | None = None
        self.items_by_line: list[pg.PlotCurveItem] = []
        self.limits = (0.0, 1.0, 0.0, 1.0)
        self._ticks: dict[str, list[tuple[float, str]]] = {}
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.box = self.plotItem.vb
        self.box.setMouseEnabled(False, False)
        self.box.disableAutoRange()
        self.plotItem.hideButtons()
        self.plotItem.layout.setContentsMargins(2, 4, 8, 0)
        self.layers = [_Layer(self.box, self._behind, -50), _Layer(self.box, self._in_front, 50)]
        self.set_colors(colors)

    def set_colors(self, colors: Colors) -> None:
        self.colors = colors
        self.setBackground(colors.base)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(colors.line)
            axis.setTextPen(colors.muted)
            axis.setStyle(tickFont=self.label_font, tickLength=3, hideOverlappingLabels=False)
            # An axis that measures itself while it paints makes every edit paint twice.
            axis.setStyle(autoExpandTextSpace=False, autoReduceTextSpace=False)
        self.getAxis("bottom").setHeight(QFontMetrics(self.label_font).height() + 6)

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
            self.items_by_line.append(pg.PlotCurveItem(antialias=True, skipFiniteCheck=True))
            self.addItem(self.items_by_line[-1])
        for index, item in enumerate(self.items_by_line):
            item.setVisible(index < len(self.lines))
            if index < len(self.lines):
                line = self.lines[index]
                item.setData(
                    np.array(line.xs),
                    np.array(line.ys),
                    pen=self._pen(index - 1, line.role),
                    antialias=True,
                )
        top = max([curves.top, *(max(line.ys, default=0) for line in self.lines)])
        headroom = HEADROOM + 0.13 * (len(self.lines) > 1 or bool(self.fan)) * (
            (len(self.lines) + 1) // 2
        )
        limits = (0.0, curves.edges[-1] or 1, curves.floor - top * FOOTROOM, top * (1 + headroom))
        if limits != self.limits:
            self.limits = limits
            self.box.setRange(xRange=limits[:2], yRange=limits[2:], padding=0)
        self._set_ticks(curves)
        # The scene tells its view of changes later, which would paint a second time.
        self.scene().prepareForPaint()
        self.viewport().update()

    def _set_ticks(self, curves: Curves) -> None:
        rule, count = curves.rule, len(curves.edges) - 1
        left = [(float(level), rule.amount(level)) for level in rule.ticks()]
        if curves.unit:
            rough = curves.edges[-1] / 5
            power = 10 ** np.floor(np.log10(rough))
            step = float(next(power * n for n in (1, 2, 5, 10) if power * n >= rough))
            places = np.arange(0, curves.edges[-1] * 0.95, step)
            bottom = [
                (float(x), f"{number(float(x), 2)} {curves.unit}" if x else "0") for x in places
            ]
        else:
            bottom = [(n + 0.5, str(n + 1)) for n in range(0, count, count // 25 + 1)]
        for side, ticks in (("left", left), ("bottom", bottom)):
            if ticks != self._ticks.get(side):
                self._ticks[side] = ticks
                self.getAxis(side).setTicks([ticks])
        metrics = QFontMetrics(self.label_font)
        width = (
            max(metrics.horizontalAdvance(text) for text in ("888 m³", *(t for _, t in left))) + 12
        )
        if width != self.getAxis("left").fixedWidth:
            self.getAxis("left").setWidth(width)
            self.plotItem.layout.activate()

    def leg_at(self, x: float) -> int:
        edges = self.curves.edges if self.curves else [0]
        return bisect_right(edges, x) - 1 if edges[0] <= x < edges[-1] else -1

    def _point(self, box: QRectF, x: float, y: float) -> QPointF:
        left, right, low, high = self.limits
        return QPointF(
            box.width() * (x - left) / (right - left), box.height() * (high - y) / (high - low)
        )

    def _behind(self, painter: QPainter, box: QRectF) -> None:
        curves, colors = self.curves, self.colors
        if curves is None:
            return
        painter.setFont(self.label_font)
        line, rows = painter.fontMetrics().height(), curves.plan.rows
        zero, floor = (self._point(box, 0, level).y() for level in (0, curves.floor))
        stride = len(rows) // MOST_DRAWN + 1
        for index in range(0, len(rows), stride):
            row, ends = (
                rows[index],
                (curves.edges[index], curves.edges[min(len(rows), index + stride)]),
            )
            left, right = (self._point(box, x, 0).x() for x in ends)
            band = QRectF(left, 0, max(0.5, right - left - 1), box.height())
            leg = row.step.leg
            color = DIFFICULTY_COLORS[row.step.difficulty] if leg.moves else colors.muted
            lit = index in self.selected or index == self.hovered
            painter.fillRect(
                band, faded(color, 0.3 if lit else 0.04 if row.before is None else 0.11)
            )
            strip = QRectF(left, floor + 2, band.width(), box.height() - floor - 2)
            painter.fillRect(strip, faded(color, 0.25 if self.on_paper else 0.5))
            label = words(leg.terrain or row.step.difficulty) if leg.moves else words(leg.kind)
            if painter.fontMetrics().horizontalAdvance(label) > band.width() - 4:
                label = SHORT_NAMES.get(label, label.split()[0] if " " in label else label)
            if self.on_paper and painter.fontMetrics().horizontalAdvance(label) > band.width() - 4:
                label = ""  # the table of legs has it whole
            if band.width() > line * 2.5 and strip.height() > line * 0.8:
                draw_text(painter, strip.adjusted(2, 0, -2, 0), label, colors.text, CENTRE)
            icon = WEATHER_ICONS.get(row.roughness) if leg.moves else None
            icon = "swords" if leg.kind == LegKind.COMBAT else icon
            icon = "cloud-sun" if len(leg.weather) > 1 and not icon else icon
            if icon and (size := min(line * 1.25, band.width() - 2)) > 7:
                shade = colors.warning if icon == "cloud-lightning" else colors.muted
                draw_icon(painter, icon, shade, QRectF(band.center().x() - size / 2, 3, size, size))
            if index in self.selected:
                painter.fillRect(QRectF(left, 0, band.width(), 2), QColor(colors.accent))
        painter.fillRect(
            QRectF(0, zero, box.width(), max(1, floor - zero)),
            faded(colors.error, 0.3 if curves.floor else 0.4),
        )
        if curves.floor:
            draw_text(painter, QRectF(4, zero - line, box.width(), line), "reserve", colors.error)
        if self.fan:
            xs, quantiles = self.fan
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colors.accent, 0.2))
            for low, high in ((0, 4), (1, 3)):
                ring = zip(
                    [*xs, *reversed(xs)], [*quantiles[low], *reversed(quantiles[high])], strict=True
                )
                painter.drawPolygon(QPolygonF([self._point(box, x, y) for x, y in ring]))

    def _in_front(self, painter: QPainter, box: QRectF) -> None:
        colors = self.colors
        painter.setFont(self.label_font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line = painter.fontMetrics().height()
        if self.curves and not self.lines and self.curves.plan.rows:
            draw_text(painter, box, "This voyage spends no fuel", colors.muted, CENTRE)
        for mark in self.marks[-60:]:
            at, size = self._point(box, mark.x, mark.y), line * 0.7
            at.setX(min(max(at.x(), size + 1), box.width() - size - 1))
            color = {"fuel": colors.good, "circle-x": colors.error}.get(mark.icon, colors.text)
            painter.setPen(
                Qt.PenStyle.NoPen if mark.icon == "circle-x" else QPen(QColor(color), 1.2)
            )
            painter.setBrush(QColor(colors.base))
            painter.drawEllipse(at, size, size)
            size *= 1.1 if mark.icon == "circle-x" else 0.66
            draw_icon(
                painter, mark.icon, color, QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size)
            )
            if mark.text:
                self._bubble(painter, box, QPointF(at.x(), at.y() - line * 1.6), mark.text, color)
        if len(self.lines) > 1 or self.fan:
            x, y = 8.0, line * 2.1
            for index, curve in enumerate(self.lines):
                painter.setPen(self._pen(index - 1, curve.role))
                painter.drawLine(QPointF(x, y), QPointF(x + 16, y))
                width = min(line * 14, painter.fontMetrics().horizontalAdvance(curve.name) + 2)
                draw_text(
                    painter, QRectF(x + 20, y - line / 2, width, line), curve.name, colors.text
                )
                x += width + 32
                if x > box.width() - line * 8:
                    x, y = 8, y + line
        if self.pointer:
            x = self._point(box, self.pointer[0], 0).x()
            painter.setPen(QPen(QColor(colors.muted), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, 0), QPointF(x, box.height()))
            self._bubble(painter, box, QPointF(x, line * 0.8), self.pointer[1], colors.text)

    def _bubble(self, painter: QPainter, box: QRectF, at: QPointF, text: str, color: str) -> None:
        metrics = painter.fontMetrics()
        width, height = min(box.width(), metrics.horizontalAdvance(text) + 12), metrics.height() + 4
        left = min(max(0, at.x() - width / 2), box.width() - width)
        bubble = QRectF(left, max(0, at.y() - height / 2), width, height)
        painter.setPen(QColor(self.colors.line))
        painter.setBrush(faded(self.colors.base, 0.94))
        painter.drawRoundedRect(bubble, 4, 4)
        draw_text(painter, bubble, text, color, CENTRE)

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
