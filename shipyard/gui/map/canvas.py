"""The map that is being edited, with the voyage that is drawn on it."""

from collections.abc import Sequence
from contextlib import suppress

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
from shipyard.maps.edits import Layer
from shipyard.maps.steering import costing_on
from shipyard.model import REFUSALS
from shipyard.players.maps import players_map
from shipyard.players.voyages import players_copy
from shipyard.travel.voyage import Within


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
        editor.dated.connect(self._show_date)
        editor.route_found.connect(self.redraw_in_slices)

    @property
    def within(self) -> Within:
        """Which of the editor's maps it shows."""
        return self.editor.within

    def shown(self) -> tuple[Chart, Route]:
        editor, within = self.editor, self.within
        chart = editor.chart if within == editor.within else editor.atlas.at(within)
        if self.players and self._for_players[0] is not chart:
            self._for_players = chart, players_map(chart)
        if (self.plan, editor.has_route, within) != self._routed:
            self._routed = self.plan, editor.has_route, within
            self._route = route_of(self.plan, within) if editor.has_route else Route()
        return self._for_players[1] if self.players else chart, self._route

    def refresh(self) -> None:
        editor, voyage_editor = self.editor, self.voyage_editor
        self.plan, self.reach, self.date = voyage_editor.plan, [], editor.shown_date
        if self.players and editor.has_route:
            self.plan = players_copy(voyage_editor.plan, editor.atlas).plan
        if self._fitted is None or self._fitted[0] is not editor.document:
            self.fit()
        if self.shows_reach and self.isVisible() and (centre := self._centre()):
            atlas = players_map(editor.atlas) if self.players else editor.atlas
            with suppress(*REFUSALS):  # the players do not have this map
                costing = costing_on(self.plan.voyage, self.plan.ship, atlas, self.within)
                fuel = costing.start + costing.reserve
                self.reach = [costing.reach(centre, fuel / n) for n in (1, 2)]
        self.update()

    def _centre(self) -> Point | None:
        """Of the range: the ship, or the start of its route, or the selected place."""
        editor, route = self.editor, self.drawn.route
        chosen = None if self.players else editor.selection
        if editor.chart.is_system:
            return None
        if route.stops:
            return route.ship or route.stops[0]
        return (
            editor.chart.place[chosen.number].point
            if chosen and chosen.layer == Layer.PLACE
            else None
        )

    def _show_date(self) -> None:
        self.date = self.editor.shown_date
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def fit(self) -> None:
        self.view = self._whole_view()
        self._fitted = self.editor.document, self.view, self.drawn.extent
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A map that the GM has moved or drawn on stays under the pointer."""
        fitted, drawn = self._fitted, self.drawn
        is_unmoved = fitted and fitted[1] == self.view
        if not fitted or (is_unmoved and (drawn.chart.is_system or fitted[2] == drawn.extent)):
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
            paint_lit(painter, view, (s for s in drawn.stretches if s.leg in lit), drawn.look)
        if not (drawn.extent or drawn.route.stops or self.players):
            painter.setFont(resized(self.font(), 1.25))
            draw_text(painter, box, self.blank_advice(), colors.text, CENTRE)
            painter.setFont(self.font())
        self.paint_over(painter, view)

    def blank_advice(self) -> str:
        return "This map has no places yet."

    def paint_over(self, painter: QPainter, view: View) -> None:
        """What the tool in hand is doing."""
