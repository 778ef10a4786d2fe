"""This module paints any map on screen, with pan and zoom. Cached tiles make panning cheap."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from shipyard.dates import Date
from shipyard.drawing.maps.legend import MapKey, key_height
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_painter import ChartPainter
from shipyard.drawing.maps.map_style import map_style_of
from shipyard.drawing.maps.route import DrawnRoute
from shipyard.drawing.maps.star_system import painter_for
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.gui import theme
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.maps.map_model import Chart, Point
from shipyard.pausable_work import Work

TILE = 256  # pixels
SETTLE_MS = 40  # the rest of the page is painted before the first slice of a large map
MOST_TILES = 120
# These are multiples of the scale that fits the whole map.
LEAST_ZOOM = 1e-3
MOST_ZOOM = 1e4
KEY_SHARE, MOST_KEY_ROWS = 0.11, 3  # the key may take so much of the widget's height
SHOWN_WHOLE = 60  # places; a larger map may open on a part of it


class TiledMap(QWidget):
    """TiledMap is the base class of every map widget, and paints the map in cached tiles."""

    def __init__(self) -> None:
        super().__init__()
        self.view = MapViewport(40, 0, 0)
        self.task = BackgroundTask(self)
        self.date: Date | None = None  # on which a system is shown, if not the route's own
        self._drawn: ChartPainter | None = None
        self._made_for: object = None
        self._key_made_for: object = None
        self._key: MapKey | None = None
        self._strip_made_for: object = None
        self._strip: QPixmap | None = None
        self._tiles: dict[tuple[float, float, int, int], QPixmap] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumHeight(self.fontMetrics().height() * 10)

    def shown(self) -> tuple[Chart, DrawnRoute]:
        """Return the map and the route to paint. Each subclass has to supply this."""
        raise NotImplementedError

    def ranges(self) -> Sequence[tuple[str, Qt.PenStyle]]:
        """Return the name and line style of each range ring that the key should explain."""
        return ()

    def chosen_legs(self) -> Collection[int]:
        """Return the indexes of the voyage's legs that are selected or pointed at."""
        return ()

    def paint_live(self, painter: QPainter, view: MapViewport) -> None:
        """Paint whatever changes too often to be kept in the tiles. By default that is nothing."""

    @property
    def drawn(self) -> ChartPainter:
        """This is the painter that draws the current map and its route.

        Reading it clears the cached tiles if the map or the route has changed.
        """
        chart, route = self.shown()
        wanted = (theme.colors(), self.font())
        if self._drawn is None or self._drawn.chart is not chart or wanted != self._made_for:
            self._drawn = painter_for(
                chart, map_style_of(chart, theme.colors()), LabelSettings(self.font())
            )
            self._made_for = wanted
            self._tiles.clear()
        if route is not self._drawn.route and route != self._drawn.route:
            self._drawn.route = route
            self._tiles.clear()
        self._drawn.date = self.date
        return self._drawn

    @property
    def key(self) -> MapKey:
        drawn = self.drawn
        ranges = self.ranges()
        rows = max(1, min(MOST_KEY_ROWS, int(self.height() * KEY_SHARE / key_height(self.font()))))
        wanted = (drawn, drawn.route, self.width(), rows, ranges)
        if self._key is None or self._key_made_for != wanted:
            self._key = MapKey(drawn, self.width(), rows, drawn.features.territories, ranges)
            self._key_made_for = wanted
        return self._key

    @property
    def above_key(self) -> QRectF:
        """This is the widget's area that the map fills, above the legend at the bottom."""
        return QRectF(0, 0, self.width(), self.height() - self.key.height)

    def _whole_view(self) -> MapViewport:
        """Return the view that shows the whole map.

        It leaves room for the labels of the outermost places, which grow with the map.
        """
        margin = min(self.fontMetrics().height() * 4.2, max(42, self.height() / 8))
        if self.drawn.chart.is_system:
            margin /= 2
        return MapViewport.fitting(self.drawn.extent, self.above_key, margin)

    def _view_around(self, points: Sequence[Point]) -> MapViewport:
        """Return the view of these points with the places near them, or of all of a small map."""
        chart = self.drawn.chart
        if not points or len(chart.place) <= SHOWN_WHOLE or chart.is_system:
            return self._whole_view()
        nearest = sorted(chart.place, key=lambda place: math.dist(place.point, points[0]))
        shown = [*points, *(place.point for place in nearest[:12])]
        return MapViewport.fitting(shown, self.above_key, self.fontMetrics().height() * 3)

    def pan(self, by: QPointF) -> None:
        self.view = MapViewport(self.view.scale, self.view.x + by.x(), self.view.y + by.y())
        self.update()

    def zoom(self, factor: float, about: QPointF) -> None:
        x, y = self.view.point(about)
        whole = self._whole_view().scale
        scale = min(max(self.view.scale * factor, whole * LEAST_ZOOM), whole * MOST_ZOOM)
        self.view = MapViewport(scale, about.x() - x * scale, about.y() + y * scale)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())

    def _tile(self, drawn: ChartPainter, across: int, down: int) -> QPixmap:
        ratio = self.devicePixelRatioF()
        key = (self.view.scale, ratio, across, down)
        if key not in self._tiles:
            if len(self._tiles) > max(MOST_TILES, 3 * self.width() * self.height() // TILE**2):
                del self._tiles[next(iter(self._tiles))]
            tile = QPixmap(math.ceil(TILE * ratio), math.ceil(TILE * ratio))
            self._tiles[key] = tile
            tile.setDevicePixelRatio(ratio)
            with QPainter(tile) as painter:
                drawn.paint(
                    painter,
                    QRectF(0, 0, TILE + 1, TILE + 1),
                    MapViewport(self.view.scale, -across * TILE, -down * TILE),
                )
        return self._tiles[key]

    def _key_strip(self) -> QPixmap:
        key = self.key
        ratio = self.devicePixelRatioF()
        wanted = (key, self.view.scale, ratio)
        if self._strip is None or self._strip_made_for != wanted:
            box = QRectF(0, 0, self.width() + 1, key.height + 1)
            strip = QPixmap((box.size() * ratio).toSize())
            strip.setDevicePixelRatio(ratio)
            with QPainter(strip) as painter:
                key.paint(painter, box, self.view.scale)
            self._strip_made_for = wanted
            self._strip = strip
        return self._strip

    def _in_view(self) -> Iterator[tuple[int, int]]:
        left = round(self.view.x)
        top = round(self.view.y)
        box = self.above_key
        return product(
            range(-left // TILE, (self.width() - left) // TILE + 1),
            range(-top // TILE, (int(box.height()) - top) // TILE + 1),
        )

    def redraw_in_slices(self) -> None:
        """Paint the map's tiles again between events, since a large map takes a tenth of a second.

        The old picture stays until the new one is whole.
        """

        def drawing() -> Work[None]:
            layout = self.drawn.layout(self.view.scale)
            for across, down in self._in_view():
                yield from layout.laying_out(QRectF(across * TILE, down * TILE, TILE, TILE))
                yield
                self._tile(self.drawn, across, down)

        if self.isVisible():
            self.setUpdatesEnabled(False)
            self.task.start(drawing(), lambda _: self.setUpdatesEnabled(True), SETTLE_MS)

    def paintEvent(self, event: QPaintEvent) -> None:
        left = round(self.view.x)
        top = round(self.view.y)
        box = self.above_key
        drawn = self.drawn
        with QPainter(self) as painter:
            for across, down in self._in_view():
                tile = self._tile(drawn, across, down)
                painter.drawPixmap(left + across * TILE, top + down * TILE, tile)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.save()
            drawn.paint_moving(painter, MapViewport(self.view.scale, left, top), self.chosen_legs())
            painter.restore()
            self.paint_live(painter, MapViewport(self.view.scale, left, top))
            painter.drawPixmap(box.bottomLeft(), self._key_strip())
