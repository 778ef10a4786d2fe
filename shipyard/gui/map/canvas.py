"""The map on screen: pan, zoom and painting. Cached tiles make panning cheap."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from shipyard.drawing.chart.key import RANGES, key_height, paint_key
from shipyard.drawing.chart.labels import Lettering
from shipyard.drawing.chart.look import look_of
from shipyard.drawing.chart.painter import ChartPainter
from shipyard.drawing.chart.route import Route, paint_lit, route_of
from shipyard.drawing.chart.view import View
from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui import theme
from shipyard.gui.map.editor import MapEditor
from shipyard.maps.chart import Point
from shipyard.maps.costing import VoyageCosting
from shipyard.maps.edits import Layer
from shipyard.maps.players import players_copy

TILE, MOST_TILES = 256, 120
ZOOM_LIMITS = 1e-3, 1e4  # of the view that fits the whole map


class MapCanvas(QWidget):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self.editor, self.voyage_editor = editor, editor.voyage_editor
        self.view = View(40, 0, 0)
        self.players = self.shows_reach = False
        self.plan = self.voyage_editor.plan  # as it is drawn, which may be the players' copy
        self.reach: list[list[Point]] = []
        self._drawn: ChartPainter | None = None
        self._made_for: object = None
        self._routed: object = None
        self._key: tuple[object, QPixmap] | None = None
        self._tiles: dict[tuple[float, float, int, int], QPixmap] = {}
        self._fitted: tuple[object, View, list[Point]] | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumHeight(self.fontMetrics().height() * 10)
        for signal in (editor.changed, self.voyage_editor.changed):
            signal.connect(lambda: self.refresh() if self.isVisible() else None)
        for signal in (editor.selected, self.voyage_editor.selected, self.voyage_editor.hovered):
            signal.connect(self.update)

    @property
    def drawn(self) -> ChartPainter:
        wanted = (id(self.editor.chart), theme.colors(), self.players, self.font())
        if self._drawn is None or wanted != self._made_for:
            self._chart = self.editor.chart  # held, so that its id stays its own
            chart = self._chart.for_players() if self.players else self._chart
            self._drawn = ChartPainter(
                chart, look_of(chart, theme.colors()), Lettering(self.font())
            )
            self._made_for, self._routed = wanted, None
            self._tiles.clear()
        if (routed := (self.plan, self.editor.has_route)) != self._routed:
            self._routed = routed
            route = route_of(self.plan) if self.editor.has_route else Route()
            if route != self._drawn.route:
                self._drawn.route = route
                self._tiles.clear()
        return self._drawn

    @property
    def above_key(self) -> QRectF:
        return QRectF(0, 0, self.width(), self.height() - key_height(self.font()))

    def refresh(self) -> None:
        editor, voyage_editor = self.editor, self.voyage_editor
        if self._fitted is None or self._fitted[0] is not editor.document:
            self.fit()
        self.plan, self.reach = voyage_editor.plan, []
        if self.players and editor.has_route:
            self.plan = players_copy(voyage_editor.plan, editor.chart).plan
        if self.shows_reach and self.isVisible():
            costing = VoyageCosting(self.drawn.chart, self.plan.voyage, self.plan.ship)
            selection = None if self.players else editor.selection
            lines = [
                row.step.leg.trace.line
                for row in self.plan.rows
                if row.played and row.step.leg.trace
            ]
            centre = (editor.waypoints[0].x, editor.waypoints[0].y) if editor.waypoints else None
            centre = lines[-1][2:] if lines and editor.has_route else centre
            centre = centre or (
                editor.chart.place[selection.number].point
                if selection and selection.layer == Layer.PLACE
                else None
            )
            if centre:
                self.reach = [
                    costing.reach(centre, (costing.start + costing.reserve) / n) for n in (1, 2)
                ]
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _whole_view(self) -> View:
        """With room for the labels of the outermost places, which grow with the map."""
        margin = min(self.fontMetrics().height() * 4.2, max(42, self.height() / 8))
        return View.fitting(self.drawn.features.extent, self.above_key, margin)

    def fit(self) -> None:
        self.view = self._whole_view()
        self._fitted = self.editor.document, self.view, self.drawn.features.extent
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A map that the GM has moved or drawn on stays under the pointer."""
        if self._fitted is None or self._fitted[1:] == (self.view, self.drawn.features.extent):
            self.fit()

    def pan(self, by: QPointF) -> None:
        self.view = View(self.view.scale, self.view.x + by.x(), self.view.y + by.y())
        self.update()

    def zoom(self, factor: float, about: QPointF) -> None:
        (x, y), whole = self.view.point(about), self._whole_view().scale
        scale = min(max(self.view.scale * factor, whole * ZOOM_LIMITS[0]), whole * ZOOM_LIMITS[1])
        self.view = View(scale, about.x() - x * scale, about.y() + y * scale)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def _tile(self, across: int, down: int) -> QPixmap:
        drawn, ratio = self.drawn, self.devicePixelRatioF()
        key = (self.view.scale, ratio, across, down)
        if key not in self._tiles:
            if len(self._tiles) > max(MOST_TILES, 3 * self.width() * self.height() // TILE**2):
                del self._tiles[next(iter(self._tiles))]
            tile = self._tiles[key] = QPixmap(math.ceil(TILE * ratio), math.ceil(TILE * ratio))
            tile.setDevicePixelRatio(ratio)
            with QPainter(tile) as painter:
                drawn.paint(
                    painter,
                    QRectF(0, 0, TILE + 1, TILE + 1),
                    View(self.view.scale, -across * TILE, -down * TILE),
                )
        return self._tiles[key]

    def _key_strip(self) -> QPixmap:
        drawn, ratio, ranges = (
            self.drawn,
            self.devicePixelRatioF(),
            RANGES if any(self.reach) else (),
        )
        wanted = (drawn, drawn.route, self.view.scale, self.width(), ratio, ranges)
        if self._key is None or self._key[0] != wanted:
            box = QRectF(0, 0, self.width() + 1, key_height(self.font()) + 1)
            strip = QPixmap((box.size() * ratio).toSize())
            strip.setDevicePixelRatio(ratio)
            with QPainter(strip) as painter:
                paint_key(painter, box, self.view.scale, drawn, ranges)
            self._key = wanted, strip
        return self._key[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        drawn, left, top = self.drawn, round(self.view.x), round(self.view.y)
        view, box, colors = View(self.view.scale, left, top), self.above_key, drawn.look.colors
        with QPainter(self) as painter:
            for across in range(-left // TILE, (self.width() - left) // TILE + 1):
                for down in range(-top // TILE, (int(box.height()) - top) // TILE + 1):
                    painter.drawPixmap(
                        left + across * TILE, top + down * TILE, self._tile(across, down)
                    )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for outline, (_, dashes) in zip(self.reach, RANGES, strict=False):
                painter.setPen(QPen(QColor(colors.accent), 1.5, dashes))
                painter.setBrush(faded(colors.accent, 0.08))
                painter.drawPolygon(QPolygonF([view.pixel(point) for point in outline]))
            if not self.players:
                lit = {*self.voyage_editor.selection, self.voyage_editor.hover}
                paint_lit(
                    painter, view, (s for s in drawn.route.stretches if s.leg in lit), drawn.look
                )
            if not (drawn.features.extent or drawn.route.stops or self.players):
                painter.setFont(resized(self.font(), 1.25))
                draw_text(painter, box, self.blank_advice(), colors.text, CENTRE)
                painter.setFont(self.font())
            self.paint_over(painter, view)
            painter.drawPixmap(box.bottomLeft(), self._key_strip())

    def blank_advice(self) -> str:
        return "This map has no places yet."

    def paint_over(self, painter: QPainter, view: View) -> None:
        """What the tool in hand is doing."""
