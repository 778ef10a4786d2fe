"""This module shows a map with vessels on it, which can be dragged and zoomed but not edited."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QResizeEvent

from shipyard.drawing.maps.route import SHIP_RADIUS, DrawnRoute, paint_ship
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import CENTRE, draw_text, resized
from shipyard.gui.map.tiled_map import TiledMap
from shipyard.maps.map_model import Chart, Point
from shipyard.stored_document import Link

WIDEST_NAME = 12  # lines of text
SIDES = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -0.8), (0.8, 0.8), (-0.8, -0.8), (-0.8, 0.8))


class VesselMarker(NamedTuple):
    """A VesselMarker puts one vessel's name at its position on a map."""

    point: Point
    name: str
    is_stranger: bool = False  # to the party


def _alone(atlas: Chart) -> Chart:
    """Return a copy of a map without the maps nested in it, so that it is quick to compare."""
    return atlas.with_links(lambda link: Link(link.to))


class VesselMap(TiledMap):
    """A VesselMap shows a map, a route and named vessels, and changes none of them."""

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart()
        self.route = DrawnRoute()
        self.markers: list[VesselMarker] = []
        self._held_at = QPointF()
        self._framed = self.view
        self.setAccessibleName("Map, with the vessels on it")
        self.setToolTip("Drag to move the map, and scroll to zoom. Double-click to go back.")

    def shown(self) -> tuple[Chart, DrawnRoute]:
        return self.chart, self.route

    def show_map(
        self, chart: Chart, route: DrawnRoute, markers: Sequence[VesselMarker] = ()
    ) -> None:
        is_another = chart is not self.chart and _alone(chart) != _alone(self.chart)
        if is_another:  # else the old one stays, so that its tiles are kept
            self.chart = chart
        is_rerouted = route.stops != self.route.stops
        self.route = route._replace(others=tuple(each.point for each in markers))
        self.markers = list(markers)
        if is_another or (is_rerouted and self.view == self._framed):
            self.fit()
        self.update()

    def fit(self) -> None:
        """Show the whole map, or on a large map just the route and the vessels."""
        ship = [self.route.ship] if self.route.ship and not self.route.stops else []
        others = [each.point for each in self.markers]
        self.view = self._view_around([*self.route.stops, *ship, *others])
        self._framed = self.view
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.view == self._framed:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pan(event.position() - self._held_at)
        self._held_at = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit()

    def paint_live(self, painter: QPainter, view: MapViewport) -> None:
        drawn = self.drawn
        look = self.drawn.look
        painter.setFont(resized(self.font(), 0.9, bold=True))
        line = painter.fontMetrics().height()
        metrics = painter.fontMetrics()
        labels = drawn.layout(view.scale).labels_in(self.above_key.translated(-view.x, -view.y))
        taken = [label.box.translated(view.x, view.y) for label in labels]
        taken += [square(view.pixel(point), SHIP_RADIUS) for point in self.route.stops]
        taken += [square(drawn.pixel(view, each.point), SHIP_RADIUS) for each in self.markers]
        for point, name, is_stranger in self.markers:
            at = drawn.pixel(view, point)
            if point != self.route.ship:
                paint_ship(painter, at, SHIP_RADIUS * 0.8, look, is_stranger)
            width = min(line * WIDEST_NAME, metrics.horizontalAdvance(name)) + line * 0.8
            box = clearest_box(at, QSizeF(width, line + 2), taken)
            taken.append(box)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(look.colors.error if is_stranger else look.colors.accent))
            painter.drawRoundedRect(box, line / 2, line / 2)
            draw_text(painter, box.adjusted(3, 0, -3, 0), name, look.colors.base, CENTRE)


def clearest_box(at: QPointF, size: QSizeF, taken: Sequence[QRectF]) -> QRectF:
    """Return the box beside a marker in which its name would hide least of the map's labels."""
    across = size.width() / 2 + SHIP_RADIUS + 2
    down = size.height() / 2 + SHIP_RADIUS + 2
    boxes = [QRectF(QPointF(), size) for _ in SIDES]
    for box, (x, y) in zip(boxes, SIDES, strict=True):
        box.moveCenter(at + QPointF(x * across, y * down))

    def covered(box: QRectF) -> float:
        return sum(part.width() * part.height() for part in map(box.intersected, taken))

    return min(boxes, key=covered)
