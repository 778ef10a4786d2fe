"""This module paints a map.

From the back, its layers are the scenery, the GM's picture, realms, zones, the grid, links, the
route, places and labels.
"""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.dates import Date
from shipyard.drawing.maps import zones_and_realms
from shipyard.drawing.maps.backdrop import draw_points, paint_backdrop, paint_grid
from shipyard.drawing.maps.map_contents import contents_of, touching
from shipyard.drawing.maps.map_labels import SPECK, LabelLayout, LabelRole, LabelSettings, MapLabel
from shipyard.drawing.maps.map_style import MapStyle
from shipyard.drawing.maps.places_and_links import (
    GLOW,
    disc,
    paint_links,
    paint_mark,
    ring_radius,
)
from shipyard.drawing.maps.route import (
    SHIP_RADIUS,
    DrawnRoute,
    FlightArc,
    RouteStretch,
    paint_badge,
    paint_halt,
    paint_ship,
    paint_stretches,
)
from shipyard.drawing.maps.viewport import MapViewport, grown
from shipyard.drawing.style import CENTRE, faded, mixed, picture_of
from shipyard.maps.map_model import BorderStyle, Chart, PlaceLinkKind, Point
from shipyard.maps.painted_terrain import PaintedZone
from shipyard.travel.enums import Chassis

HALO = [QPointF(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
ONE_LINE = CENTRE | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip


class ChartPainter:
    """This class paints one map with a voyage's route on it.

    It caches the layout of the map's labels for the latest zoom.
    """

    def __init__(self, chart: Chart, look: MapStyle, lettering: LabelSettings) -> None:
        self.chart = chart
        self.look = look
        self.lettering = lettering
        self.features = contents_of(chart)
        self.route = DrawnRoute()
        self.date: Date | None = None  # for a map whose places move
        self._layout: LabelLayout | None = None
        self._zone_shapes: dict[int, QPainterPath] = {}
        self._realm_shapes: list[QPainterPath] = []

    @property
    def still_route(self) -> DrawnRoute:
        """This is the part of a voyage's route on a map that looks the same on every date."""
        return self.route

    @property
    def extent(self) -> list[Point]:
        return self.features.extent

    @property
    def stretches(self) -> Sequence[RouteStretch]:
        return self.route.stretches

    def pixel(self, view: MapViewport, point: Point) -> QPointF:
        """Return the pixel at which a place, or a point on the route, is drawn."""
        return view.pixel(point)

    def arrivals(self, view: MapViewport) -> Iterable[tuple[FlightArc, QPointF]]:
        """Return each flight between planets, with the pixel at which it meets its destination.

        An ordinary map has none.
        """
        return ()

    def paint_moving(
        self, painter: QPainter, view: MapViewport, chosen: Collection[int] = ()
    ) -> None:
        """Paint the planets and ship that move with the date, which a map's cached tiles leave out.

        `chosen` are the legs to show in most detail. An ordinary map has nothing that moves.
        """

    def nearest(self, view: MapViewport, pixel: QPointF, within: float = 12) -> int | None:
        """Return the index of the place nearest to a pixel, or None if none is within reach."""
        if not self.chart.place:
            return None
        offsets = self.features.spots - view.point(pixel)
        gaps = np.hypot(offsets[:, 0], offsets[:, 1]) * view.scale
        return int(gaps.argmin()) if gaps.min() <= within else None

    def layout(self, scale: float, within: QRectF | None = None) -> LabelLayout:
        old = self._layout
        route = self.still_route
        if old and old.view.scale == scale and old.route is route and old.within == within:
            return old
        self._zone_shapes = {}
        self._realm_shapes = [
            zones_and_realms.realm_shape(realm.outlines, scale)
            for realm in self.features.territories
        ]
        self._layout = LabelLayout(self.features, route, scale, self.lettering, within)
        return self._layout

    def paint(self, painter: QPainter, box: QRectF, view: MapViewport, whole: bool = False) -> None:
        """Paint the part of a map that lies in a box of pixels.

        The box is one tile of many, unless `whole` is set, in which case every label is kept inside
        it.
        """
        chart = self.chart
        look = self.look
        from_origin = box.translated(-view.x, -view.y)
        layout = self.layout(view.scale, grown(from_origin, -2) if whole else None)
        labels = layout.labels_in(from_origin) if self.lettering.is_written else []
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        paint_backdrop(painter, box, view, look)
        if chart.picture:
            self._paint_picture(painter, view)
        self._paint_areas(painter, box, view)
        paint_grid(painter, box, view, chart, look)
        self._paint_lines(painter, grown(box, 16), view, layout)
        self._paint_places(painter, box, view, layout)
        for label in labels:
            painter.setFont(layout.fonts[label.role])
            self._paint_label(painter, label.box.translated(view.x, view.y), label)
        painter.restore()

    def _paint_picture(self, painter: QPainter, view: MapViewport) -> None:
        image = picture_of(self.chart.picture)
        if not image.isNull():
            width = self.chart.picture_width * view.scale
            height = width * image.height() / image.width()
            painter.drawImage(QRectF(view.x, view.y, width, height), image)

    def _zone_color(self, number: int) -> QColor:
        return zones_and_realms.zone_color(
            self.features.areas[number], Chassis.suiting(self.chart.kind), self.look
        )

    def _paint_areas(self, painter: QPainter, box: QRectF, view: MapViewport) -> None:
        look = self.look
        near = grown(box, 16)
        for number, realm in enumerate(self._realm_shapes):
            if not realm.controlPointRect().translated(view.x, view.y).intersects(near):
                continue
            territory = self.features.territories[number]
            outline = realm.translated(view.x, view.y)
            if territory.style == BorderStyle.TINTED:
                zones_and_realms.paint_realm(painter, outline, territory.tint, look)
            elif territory.style == BorderStyle.OUTLINED:
                zones_and_realms.paint_outline(painter, outline, look)
        for number in touching(self.features.zones, near, view):
            zone = self.features.areas[number]
            if number not in self._zone_shapes:
                self._zone_shapes[number] = zones_and_realms.zone_shape(zone, view.scale, look)
            shape = self._zone_shapes[number]
            if isinstance(zone, PaintedZone) and zone.course:
                line = shape.translated(view.x, view.y)
                cell = self.chart.cell * view.scale
                zones_and_realms.paint_course(painter, line, zone.terrain, cell, look)
                continue
            color = self._zone_color(number)
            zones_and_realms.paint_zone(
                painter, box, view, zone, shape, color, look, bool(self.chart.picture)
            )

    def _paint_lines(
        self, painter: QPainter, box: QRectF, view: MapViewport, layout: LabelLayout
    ) -> None:
        ends = self.features.links
        near = touching(ends, box, view)
        width = max(3, min(8, layout.radius * 1.2))
        for kind in PlaceLinkKind:
            links = [ends[number] for number in near if self.chart.link[number].kind == kind]
            lines = [QLineF(view.pixel(link[:2]), view.pixel(link[2:])) for link in links]
            if lines:
                paint_links(painter, lines, kind, self.look, width)
        route_near = touching(layout.stretches, box, view)
        if route_near:
            stretches = [self.route.stretches[number] for number in route_near]
            arrows = not self.lettering.numbers_legs
            paint_stretches(painter, view, stretches, self.look, arrows)

    def _paint_places(
        self, painter: QPainter, box: QRectF, view: MapViewport, layout: LabelLayout
    ) -> None:
        look = self.look
        route = self.still_route
        radius = layout.radius
        reached = grown(box, radius * GLOW + 2)  # by a place's mark
        box = grown(box, max(radius, SHIP_RADIUS) * GLOW)
        xs, ys = layout.pixels[:, 0] + view.x, layout.pixels[:, 1] + view.y
        near = (xs > box.left()) & (xs < box.right()) & (ys > box.top()) & (ys < box.bottom())
        specks = near & layout.is_speck & layout.is_drawn
        if specks.any():
            painter.setPen(QPen(faded(look.colors.text, 0.8), 2 * SPECK - 0.6))
            draw_points(painter, xs[specks], ys[specks])
        for point in route.stops:
            at = view.pixel(point)
            if not box.contains(at):
                continue
            if point in self.features.at_point:
                pen = QPen(faded(look.colors.text, 0.75), 1)
                disc(painter, at, ring_radius(radius) - 0.5, QBrush(look.colors.base), pen)
            else:
                pen = QPen(QColor(look.colors.accent), 2)
                disc(painter, at, radius * 0.7, QColor(look.colors.base), pen)
        for place in np.flatnonzero(near & ~layout.is_speck).tolist():
            at = QPointF(xs[place], ys[place])
            if reached.contains(at):
                paint_mark(painter, at, self.features.symbol(place), radius, look)
        if route.halt and box.contains(view.pixel(route.halt)):
            paint_halt(painter, view.pixel(route.halt), look)
        if route.ship and box.contains(view.pixel(route.ship)):
            paint_ship(painter, view.pixel(route.ship), SHIP_RADIUS, look, route.ship == route.halt)

    def _ink(self, label: MapLabel) -> QColor:
        colors = self.look.colors
        if label.role == LabelRole.ZONE:
            return mixed(self._zone_color(label.number), colors.text, 0.7)
        if label.role == LabelRole.REALM:
            tint = self.features.territories[label.number].tint
            return mixed(zones_and_realms.realm_color(tint, self.look), colors.text, 0.2)
        if label.role == LabelRole.DISTRICT:
            return QColor(colors.muted)
        is_faint = label.role == LabelRole.PARTICULARS or self.chart.place[label.number].hidden
        return QColor(colors.muted if is_faint else colors.text)

    def _paint_label(self, painter: QPainter, box: QRectF, label: MapLabel) -> None:
        colors = self.look.colors
        look = self.look
        if label.role == LabelRole.REFUEL:
            paint_badge(painter, box, "fuel", colors.good, look)
            return
        painter.setPen(Qt.PenStyle.NoPen)
        if label.role == LabelRole.LEG:
            self._paint_pointer(
                painter, box, self.route.stretches[label.number].line(MapViewport(1))
            )
            ink = QColor(colors.text)
        elif label.role == LabelRole.HALT:
            painter.setBrush(QColor(colors.error))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            ink = QColor(colors.base)
        elif look.is_plain or self.chart.picture:
            painter.setBrush(faded(colors.base, 0.85))
            painter.drawRoundedRect(box, 3, 3)
            ink = self._ink(label)
        else:
            painter.setPen(faded(colors.base, 0.6))
            for offset in HALO:
                painter.drawText(box.translated(offset), ONE_LINE, label.text)
            ink = self._ink(label)
        painter.setPen(ink)
        painter.drawText(box, ONE_LINE, label.text)

    def _paint_pointer(self, painter: QPainter, box: QRectF, way: QLineF) -> None:
        """Paint the marker behind a voyage leg's number on a map: a disc with an arrowhead.

        The arrowhead shows the direction of travel.
        """
        at = box.center()
        radius = box.width() / 2 - 2
        colors = self.look.colors
        along = (way.p2() - way.p1()) * (radius / (way.length() or 1))
        across = QPointF(-along.y(), along.x()) * 0.9
        base = at + along * 0.45
        painter.setBrush(QColor(colors.text))
        painter.drawPolygon(QPolygonF([base + across, at + along * 1.9, base - across]))
        disc(painter, at, radius, QColor(colors.base), QPen(QColor(colors.text), 1))
