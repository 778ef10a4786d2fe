"""What lies under the pointer on the map."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF

from shipyard.gui.map.canvas import MapCanvas
from shipyard.maps.edits import Layer, Selection
from shipyard.maps.geometry import inside
from shipyard.maps.tracing import waypoints_begun

GRIP, SLOP = 10, 5  # pixels


class MapPicker(MapCanvas):
    def place_at(self, pixel: QPointF) -> int | None:
        found = self.drawn.nearest(self.view, pixel)
        return (
            found
            if found is None or not self.players
            else self.editor.chart.find(self.drawn.chart.place[found].name)
        )

    def _gap(self, pixel: QPointF, start: Sequence[float], end: Sequence[float]) -> float:
        a, along = self.view.pixel(start), self.view.pixel(end) - self.view.pixel(start)
        share = QPointF.dotProduct(pixel - a, along) / (QPointF.dotProduct(along, along) or 1)
        offset = pixel - a - along * min(1, max(0, share))
        return math.hypot(offset.x(), offset.y())

    def _point_at(self, pixel: QPointF, points: Sequence[Sequence[float]]) -> int | None:
        return next(
            (n for n, p in reversed(list(enumerate(points))) if self._gap(pixel, p, p) <= GRIP),
            None,
        )

    def _waypoints_at(self, pixel: QPointF) -> list[int]:
        here = ((n, w) for n, w in enumerate(self.editor.waypoints) if w.within == self.within)
        offsets = ((n, self.drawn.pixel(self.view, (w.x, w.y)) - pixel) for n, w in here)
        return [n for n, offset in offsets if math.hypot(offset.x(), offset.y()) <= GRIP]

    def _waypoint_at(self, pixel: QPointF) -> int | None:
        return max(self._waypoints_at(pixel), default=None)

    def _waypoint_for_menu(self, pixel: QPointF) -> int | None:
        """Of several visits to one port, the one that the ship is making."""
        current = waypoints_begun(self.voyage_editor.voyage) - 1
        visits = self._waypoints_at(pixel) or self._arrivals_at(pixel)
        return current if current in visits else max(visits, default=None)

    def _arrivals_at(self, pixel: QPointF) -> list[int]:
        """Gives the waypoints that are reached there, on a map whose places move."""
        arrivals = () if self.players else self.drawn.arrivals(self.view)
        near = (arc for arc, at in arrivals if (at - pixel).manhattanLength() <= GRIP)
        traces = (self.voyage_editor.voyage.leg[arc.leg].trace for arc in near)
        reached = {trace.to for trace in traces if trace}
        return [n for n, each in enumerate(self.editor.waypoints) if each.id in reached]

    def _leg_at(self, pixel: QPointF) -> int:
        """The players' legs are numbered differently, so none of theirs is picked."""
        stretches = () if self.players else self.drawn.stretches
        return next((s.leg for s in stretches if self._gap(pixel, s.start, s.end) <= SLOP), -1)

    def _item_at(self, pixel: QPointF) -> Selection | None:
        chart = self.editor.chart
        places = {place.name: place.point for place in chart.place}
        if (place := self.place_at(pixel)) is not None:
            return Selection(Layer.PLACE, place)
        links = (
            Selection(Layer.LINK, n)
            for n, k in enumerate(() if chart.is_system else chart.link)
            if self._gap(pixel, places[k.origin], places[k.to]) <= SLOP
        )
        zones = (
            Selection(Layer.ZONE, n)
            for n, z in reversed(list(enumerate(chart.zone)))
            if inside(self.view.point(pixel), z.points)
        )
        return next(links, None) or next(zones, None)
