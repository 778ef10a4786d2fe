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

from shipyard.drawing.chart.painter import ChartPainter, View, paint_route, paint_scale
from shipyard.drawing.style import CENTRE, draw_text, faded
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
        wanted = (id(self.editor.chart), theme.colors(), self.players)
        if self._drawn is None or wanted != self._made_for:
            self._chart = self.editor.chart  # held, so that its id stays its own
            self._drawn, self._made_for = (
                ChartPainter(
                    self._chart.for_players() if self.players else self._chart, theme.colors()
                ),
                wanted,
            )
            self._tiles.clear()
        return self._drawn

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

    def fit(self) -> None:
        self.view = View.fitting(self.drawn.extent(), QRectF(self.rect()))
        self._fitted = self.editor.document, self.view, self.drawn.extent()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A map that the GM has moved or drawn on stays under the pointer."""
        if self._fitted is None or self._fitted[1:] == (self.view, self.drawn.extent()):
            self.fit()

    def pan(self, by: QPointF) -> None:
        self.view = View(self.view.scale, self.view.x + by.x(), self.view.y + by.y())
        self.update()

    def zoom(self, factor: float, about: QPointF) -> None:
        (x, y), whole = (
            self.view.point(about),
            View.fitting(self.drawn.extent(), QRectF(self.rect())).scale,
        )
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
                painter.setFont(self.font())
                drawn.paint(
                    painter,
                    QRectF(0, 0, TILE + 1, TILE + 1),
                    View(self.view.scale, -across * TILE, -down * TILE),
                )
        return self._tiles[key]

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, editor, left, top = (
            theme.colors(),
            self.editor,
            round(self.view.x),
            round(self.view.y),
        )
        view, box = View(self.view.scale, left, top), QRectF(self.rect())
        with QPainter(self) as painter:
            for across in range(-left // TILE, (self.width() - left) // TILE + 1):
                for down in range(-top // TILE, (self.height() - top) // TILE + 1):
                    painter.drawPixmap(
                        left + across * TILE, top + down * TILE, self._tile(across, down)
                    )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for outline, name in zip(self.reach, ("one way", "there and back"), strict=False):
                painter.setPen(QPen(QColor(colors.accent), 1.2, Qt.PenStyle.DashLine))
                painter.setBrush(faded(colors.accent, 0.08))
                painter.drawPolygon(QPolygonF([view.pixel(point) for point in outline]))
                if outline:
                    painter.drawText(view.pixel(outline[0]) + QPointF(4, 0), name)
            if editor.has_route:
                lit = [*self.voyage_editor.selection, self.voyage_editor.hover]
                paint_route(painter, view, self.plan, colors, () if self.players else lit)
                self.drawn.paint_stops(painter, view, self.plan)
            if not editor.chart.place and not editor.chart.zone and not editor.chart.picture:
                draw_text(
                    painter,
                    box,
                    "Choose Place above, and click to add places.",
                    colors.muted,
                    CENTRE,
                )
            self.paint_over(painter, view)
            paint_scale(painter, box, view, editor.chart, colors)

    def paint_over(self, painter: QPainter, view: View) -> None:
        """What the tool in hand is doing."""
