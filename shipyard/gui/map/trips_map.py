"""This module has the map of Where next, which the GM and the players both have."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from shipyard.campaign.listed_port import ListedTrip
from shipyard.drawing.maps.route import SHIP_RADIUS, DrawnRoute
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import CENTRE, draw_text, faded, mixed, resized
from shipyard.gui.map.tiled_map import SHOWN_WHOLE
from shipyard.gui.map.vessel_positions_view import VesselMap, VesselMarker, clearest_box
from shipyard.maps.map_model import Chart, Point
from shipyard.reports.port_page_text import short_profit

PALEST = 0.25  # of the full colour, for a trip that only just gains or loses
EDGE_WEIGHT = 10  # how much worse it is to run off the map than to cover a label
NO_MAP = Chart()


class TripsMap(VesselMap):
    """This map opens on the ports in reach, each coloured and labelled by its profit for a day."""

    def __init__(self) -> None:
        super().__init__()
        self.origin: Point | None = None
        self.trips: Sequence[ListedTrip] = ()
        self.goal: Point | None = None
        self.currency = ""
        self.setAccessibleName("Map, coloured by profit a day")

    def show_trips(
        self, chart: Chart, origin: Point, is_here: bool, trips: Sequence[ListedTrip]
    ) -> None:
        is_elsewhere = origin != self.origin
        self.origin = origin
        self.trips = trips
        markers = [VesselMarker(origin, ""), *(VesselMarker(each.point, each.to) for each in trips)]
        self.show_map(chart, DrawnRoute(ship=origin if is_here else None), markers)
        if is_elsewhere:
            self.fit()

    def show_nothing(self) -> None:
        self.origin = self.goal = None
        self.trips = ()
        self.show_map(NO_MAP, DrawnRoute())

    def mark(self, goal: Point | None) -> None:
        """Mark a point and the way there, and move the map if it is out of sight."""
        is_another = goal != self.goal
        self.goal = goal
        if goal and is_another and not self.above_key.contains(self.drawn.pixel(self.view, goal)):
            self.fit()
        self.update()

    def fit(self) -> None:
        """Show the port, those in reach of it, and the chosen one."""
        points = list(filter(None, [self.origin, self.goal, *(each.point for each in self.trips)]))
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
        ends = [self.drawn.pixel(self.view, each) for each in (self.origin, self.goal) if each]
        if not all(map(self.above_key.contains, ends)):
            points = [(0.0, 0.0), *map(self.view.point, ends)]
            self.view = MapViewport.fitting(points, self.above_key, self.fontMetrics().height() * 3)

    def color_of(self, trip: ListedTrip) -> QColor:
        """Return green for a gain and red for a loss, stronger as it nears the largest."""
        colors = self.drawn.look.colors
        profit = trip.profit_a_day
        alike = (
            each.profit_a_day for each in self.trips if (each.profit_a_day < 0) == (profit < 0)
        )
        share = abs(profit) / max(1, *map(abs, alike))
        full = colors.error if profit < 0 else colors.good
        return mixed(colors.base, full, PALEST + (1 - PALEST) * share)

    def way_to_goal(self) -> list[Point]:
        for trip in self.trips:
            if self.origin and trip.point == self.goal:
                return [self.origin, *trip.way]
        return []

    def paint_live(self, painter: QPainter, view: MapViewport) -> None:
        drawn = self.drawn
        colors = drawn.look.colors
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colors.accent), 2.5))
        way = [drawn.pixel(view, point) for point in self.way_to_goal()]
        painter.drawPolyline(QPolygonF(way))
        if self.goal:
            painter.drawEllipse(square(drawn.pixel(view, self.goal), SHIP_RADIUS + 3))
        if self.origin and self.route.ship is None:
            painter.drawRect(square(drawn.pixel(view, self.origin), SHIP_RADIUS))
        spots = [drawn.pixel(view, trip.point) for trip in self.trips]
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
        return [self.drawn.pixel(view, self.origin)] if self.origin else []
