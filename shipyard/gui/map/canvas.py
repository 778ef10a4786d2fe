"""The map that is being edited, with the voyage that is drawn on it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
    QPolygonF,
    QResizeEvent,
    QShowEvent,
)

from shipyard.drawing.chart.key import RANGES
from shipyard.drawing.chart.route import Route, paint_lit, route_of
from shipyard.drawing.chart.view import View
from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.map.tiles import TiledMap
from shipyard.maps.chart import Chart, Point
from shipyard.maps.costing import VoyageCosting
from shipyard.maps.edits import Layer
from shipyard.maps.players import players_copy


class MapCanvas(TiledMap):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self.editor, self.voyage_editor = editor, editor.voyage_editor
        self.players = self.shows_reach = False
        self.plan = self.voyage_editor.plan  # as it is drawn, which may be the players' copy
        self.reach: list[list[Point]] = []
        self._for_players: tuple[Chart | None, Chart] = None, editor.chart
        self._routed: object = None
        self._route = Route()
        self._fitted: tuple[object, View, list[Point]] | None = None
        for signal in (editor.changed, self.voyage_editor.changed):
            signal.connect(lambda: self.refresh() if self.isVisible() else None)
        for signal in (editor.selected, self.voyage_editor.selected, self.voyage_editor.hovered):
            signal.connect(self.update)

    def shown(self) -> tuple[Chart, Route]:
        chart, has_route = self.editor.chart, self.editor.has_route
        if self.players and self._for_players[0] is not chart:
            self._for_players = chart, chart.for_players()
        if (self.plan, has_route) != self._routed:
            self._routed = self.plan, has_route
            self._route = route_of(self.plan) if has_route else Route()
        return self._for_players[1] if self.players else chart, self._route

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
        self.view = self._whole_view()
        self._fitted = self.editor.document, self.view, self.drawn.features.extent
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A map that the GM has moved or drawn on stays under the pointer."""
        if self._fitted is None or self._fitted[1:] == (self.view, self.drawn.features.extent):
            self.fit()

    def ranges(self) -> Sequence[tuple[str, Qt.PenStyle]]:
        return RANGES if any(self.reach) else ()

    def paint_live(self, painter: QPainter, view: View) -> None:
        drawn, box = self.drawn, self.above_key
        colors = drawn.look.colors
        for outline, (_, dashes) in zip(self.reach, RANGES, strict=False):
            painter.setPen(QPen(QColor(colors.accent), 1.5, dashes))
            painter.setBrush(faded(colors.accent, 0.08))
            painter.drawPolygon(QPolygonF([view.pixel(point) for point in outline]))
        if not self.players:
            lit = {*self.voyage_editor.selection, self.voyage_editor.hover}
            paint_lit(painter, view, (s for s in drawn.route.stretches if s.leg in lit), drawn.look)
        if not (drawn.features.extent or drawn.route.stops or self.players):
            painter.setFont(resized(self.font(), 1.25))
            draw_text(painter, box, self.blank_advice(), colors.text, CENTRE)
            painter.setFont(self.font())
        self.paint_over(painter, view)

    def blank_advice(self) -> str:
        return "This map has no places yet."

    def paint_over(self, painter: QPainter, view: View) -> None:
        """What the tool in hand is doing."""
