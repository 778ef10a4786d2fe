"""This module has the map beside Where next, which marks each port with its profit for a day."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QApplication

from shipyard.campaign.port_visit import PortVisit
from shipyard.drawing.maps.route import SHIP_RADIUS, DrawnRoute
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import CENTRE, draw_text, faded, mixed, resized
from shipyard.gui.map.tiled_map import SHOWN_WHOLE
from shipyard.gui.map.vessel_positions_view import VesselMap, clearest_box
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.ports.where_next import NextTrip
from shipyard.reports.port_page_text import short_profit

PALEST = 0.25  # of the full colour, for a trip that only just gains or loses
CLICK_REACH = 16  # pixels
EDGE_WEIGHT = 10  # how much worse it is to run off the map than to cover a label
NO_MAP = Chart()


class ProfitMap(VesselMap):
    """This map opens on the ports in reach, each coloured and labelled by its profit for a day."""

    place_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.origin: Place | None = None
        self.trips: Sequence[NextTrip] = ()
        self.chosen: Place | None = None
        self.currency = ""
        self._pressed_at = QPointF()
        self.setAccessibleName("Map, coloured by profit a day")
        self.setToolTip(
            "Each figure is the profit for a day. Click any place to price a trip there.\n"
            "Drag to move the map, and scroll to zoom. Double-click to go back."
        )

    def show_trips(self, chart: Chart, visit: PortVisit, trips: Sequence[NextTrip]) -> None:
        origin = visit.place
        is_elsewhere = self.origin is None or self.origin.identity != origin.identity
        self.origin = origin
        self.trips = trips
        self.show_map(chart, DrawnRoute(ship=origin.point if visit.is_here else None))
        if is_elsewhere:
            self.fit()

    def show_nothing(self) -> None:
        self.origin = self.chosen = None
        self.trips = ()
        self.show_map(NO_MAP, DrawnRoute())

    def choose(self, place: Place | None) -> None:
        """Mark a place and the way there, and move the map if the place is out of sight."""
        is_another = place != self.chosen
        self.chosen = place
        if place and is_another and not self.above_key.contains(self.pixel_of(place)):
            self.fit()
        self.update()

    def fit(self) -> None:
        """Show the port, those in reach of it, and the chosen one."""
        places = filter(
            None, [self.origin, self.chosen, *(each.world.place for each in self.trips)]
        )
        points = [place.point for place in places]
        if self.chart.is_system:
            self._fit_system()
        elif not self.trips:
            self.view = self._view_around(points)
        else:
            self.view = MapViewport.fitting(points, self.above_key, self.fontMetrics().height() * 2)
        self._framed = self.view
        if len(self.chart.place) > SHOWN_WHOLE:
            self.redraw_in_slices()
        self.update()

    def _fit_system(self) -> None:
        """Show the usual part of a system, or enough of it to hold both ends of the chosen trip."""
        self.view = self._whole_view()
        ends = [self.pixel_of(place) for place in (self.origin, self.chosen) if place]
        if not all(map(self.above_key.contains, ends)):
            points = [(0.0, 0.0), *map(self.view.point, ends)]
            self.view = MapViewport.fitting(points, self.above_key, self.fontMetrics().height() * 3)

    def pixel_of(self, place: Place) -> QPointF:
        return self.drawn.pixel(self.view, place.point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pressed_at = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved = (event.position() - self._pressed_at).manhattanLength()
        if event.button() == Qt.MouseButton.LeftButton and moved < QApplication.startDragDistance():
            index = self.drawn.nearest(self.view, event.position(), CLICK_REACH)
            if index is not None:
                self.place_clicked.emit(self.chart.place[index])

    def color_of(self, trip: NextTrip) -> QColor:
        """Return green for a gain and red for a loss, stronger as it nears the largest."""
        colors = self.drawn.look.colors
        profit = trip.profit_a_day
        alike = (
            each.profit_a_day for each in self.trips if (each.profit_a_day < 0) == (profit < 0)
        )
        share = abs(profit) / max(1, *map(abs, alike))
        full = colors.error if profit < 0 else colors.good
        return mixed(colors.base, full, PALEST + (1 - PALEST) * share)

    def _way_to_chosen(self) -> list[Point]:
        for trip in self.trips:
            if self.origin and self.chosen and trip.name == self.chosen.name:
                stops = trip.trip.plan.voyage.waypoint[1:]
                return [self.origin.point, *((each.x, each.y) for each in stops if not each.within)]
        return []

    def paint_live(self, painter: QPainter, view: MapViewport) -> None:
        drawn = self.drawn
        colors = drawn.look.colors
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colors.accent), 2.5))
        way = [drawn.pixel(view, point) for point in self._way_to_chosen()]
        painter.drawPolyline(QPolygonF(way))
        if self.chosen:
            painter.drawEllipse(square(drawn.pixel(view, self.chosen.point), SHIP_RADIUS + 3))
        if self.origin and self.route.ship is None:
            painter.drawRect(square(drawn.pixel(view, self.origin.point), SHIP_RADIUS))
        spots = [drawn.pixel(view, trip.world.place.point) for trip in self.trips]
        for trip, at in zip(self.trips, spots, strict=True):
            painter.setPen(QPen(self.color_of(trip), 3))
            painter.setBrush(faded(self.color_of(trip), 0.25))
            painter.drawEllipse(square(at, SHIP_RADIUS - 2))
        self._paint_figures(painter, view, spots)

    def _paint_figures(self, painter: QPainter, view: MapViewport, spots: list[QPointF]) -> None:
        drawn = self.drawn
        colors = drawn.look.colors
        painter.setFont(resized(self.font(), 0.85, bold=True))
        metrics = painter.fontMetrics()
        line = metrics.height()
        labels = drawn.layout(view.scale).labels_in(self.above_key.translated(-view.x, -view.y))
        taken = [label.box.translated(view.x, view.y) for label in labels]
        taken += [square(at, SHIP_RADIUS) for at in (*spots, *self._origin_pixels(view))]
        inside = self.above_key
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):  # so that no figure is cut off
            taken += [
                inside.translated(across * inside.width(), down * inside.height())
            ] * EDGE_WEIGHT
        for trip, at in zip(self.trips, spots, strict=True):
            text = short_profit(trip.profit_a_day, self.currency)
            size = QSizeF(metrics.horizontalAdvance(text) + 8, line + 1)
            around = square(at, size.width() + 2 * SHIP_RADIUS)
            box = clearest_box(at, size, list(filter(around.intersects, taken)))
            taken.append(box)
            painter.setPen(QPen(self.color_of(trip), 1.5))
            painter.setBrush(mixed(colors.base, self.color_of(trip), 0.3))
            painter.drawRoundedRect(box, line / 2, line / 2)
            draw_text(painter, box, text, colors.text, CENTRE)

    def _origin_pixels(self, view: MapViewport) -> list[QPointF]:
        return [self.drawn.pixel(view, self.origin.point)] if self.origin else []
