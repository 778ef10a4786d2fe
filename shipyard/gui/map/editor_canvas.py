"""This module shows the map that is being edited, with the voyage that is drawn on it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
    QPolygonF,
    QResizeEvent,
    QShowEvent,
)

from shipyard.base_model import REFUSALS
from shipyard.drawing.maps.legend import RANGES
from shipyard.drawing.maps.route import DrawnRoute, paint_highlighted_legs, route_of
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.style import CENTRE, draw_text, faded, resized
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.tiled_map import TiledMap
from shipyard.maps.edits import MapLayer
from shipyard.maps.map_model import Chart, Point
from shipyard.maps.route_edits import costing_on
from shipyard.players.maps import players_map
from shipyard.players.voyages import players_copy
from shipyard.travel.voyage import Within


class _Fit(NamedTuple):
    """A _Fit records how a map was last fitted into the widget."""

    document: object
    view: MapViewport
    extent: list[Point]
    is_whole: bool  # else a large map was fitted round its route


class MapCanvas(TiledMap):
    """A MapCanvas shows the editor's map, with its route and the ship's range."""

    def __init__(self, editor: MapEditor) -> None:
        super().__init__()
        self.editor = editor
        self.voyage_editor = editor.voyage_editor
        self.players = False  # whether it shows only what the players may see
        self.shows_reach = False
        self.opens_on_route = False
        self.plan = self.voyage_editor.plan  # as it is drawn, which may be the players' copy
        self.reach: list[list[Point]] = []
        self._copied: Chart | None = None  # the map that the players' copy was made from
        self._players_map = editor.chart
        self._routed: object = None
        self._route = DrawnRoute()
        self._fitted: _Fit | None = None
        for signal in (editor.changed, self.voyage_editor.changed):
            signal.connect(self._refresh_if_visible)
        for signal in (editor.selected, self.voyage_editor.selected, self.voyage_editor.hovered):
            signal.connect(self.update)
        editor.dated.connect(self._show_date)
        editor.route_found.connect(self._show_found_route)
        editor.route_found.connect(self.redraw_in_slices)

    @property
    def within(self) -> Within:
        """These are the names of the places entered, in turn, to reach the nested map on show.

        There are none for the outermost map.
        """
        return self.editor.within

    def shown(self) -> tuple[Chart, DrawnRoute]:
        editor = self.editor
        within = self.within
        chart = editor.chart if within == editor.within else editor.atlas.at(within)
        if self.players:
            if self._copied is not chart:
                self._players_map = players_map(chart)
                self._copied = chart
            chart = self._players_map
        if (self.plan, editor.has_route, within) != self._routed:
            self._routed = self.plan, editor.has_route, within
            self._route = route_of(self.plan, within) if editor.has_route else DrawnRoute()
        return chart, self._route

    def _refresh_if_visible(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        editor = self.editor
        voyage_editor = self.voyage_editor
        self.plan = voyage_editor.plan
        self.reach = []
        self.date = editor.shown_date
        if self.players and editor.has_route:
            self.plan = players_copy(voyage_editor.plan, editor.atlas).plan
        if self._fitted is None or self._fitted.document is not editor.document:
            self._fit(is_whole=not self.opens_on_route)
        if self.shows_reach and self.isVisible():
            self._find_reach()
        self.update()

    def _find_reach(self) -> None:
        centre = self._centre()
        if centre is None:
            return
        atlas = players_map(self.editor.atlas) if self.players else self.editor.atlas
        with suppress(*REFUSALS):  # the players do not have this map
            costing = costing_on(self.plan.voyage, self.plan.ship, atlas, self.within)
            self.reach = costing.range_outlines(centre)

    def _centre(self) -> Point | None:
        """Return the map point around which the ship's fuel range is drawn, or None.

        It is the ship's position, or else the start of its route, or else the selected place.
        """
        chart = self.editor.chart
        route = self.drawn.route
        if chart.is_system:
            return None
        if route.stops:
            return route.ship or route.stops[0]
        chosen = self.editor.selection
        if chosen and chosen.layer == MapLayer.PLACE and not self.players:
            return chart.place[chosen.number].point
        return None

    def _show_date(self) -> None:
        self.date = self.editor.shown_date
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def fit(self) -> None:
        """Zoom and pan so that the whole map is in view."""
        self._fit(is_whole=True)

    def _fit(self, is_whole: bool) -> None:
        self.view = self._view_around([] if is_whole else self.drawn.route.stops)
        self._fitted = _Fit(self.editor.document, self.view, self.drawn.extent, is_whole)
        self.update()

    def _show_found_route(self) -> None:
        if self.opens_on_route and self.isVisible():
            self._fit(is_whole=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the map to the new size, unless the GM has moved it or drawn on it."""
        fitted = self._fitted
        drawn = self.drawn
        if fitted:
            is_moved = fitted.view != self.view
            is_drawn_on = not drawn.chart.is_system and fitted.extent != drawn.extent
            if is_moved or is_drawn_on:
                return
        self._fit(fitted.is_whole if fitted else not self.opens_on_route)

    def ranges(self) -> Sequence[tuple[str, Qt.PenStyle]]:
        return RANGES if any(self.reach) else ()

    def chosen_legs(self) -> set[int]:
        if self.players:  # whose legs are numbered differently
            return set()
        return {*self.voyage_editor.selection, self.voyage_editor.hover}

    def paint_live(self, painter: QPainter, view: MapViewport) -> None:
        drawn = self.drawn
        box = self.above_key
        colors = drawn.look.colors
        for outline, (_, dashes) in zip(self.reach, RANGES, strict=False):
            painter.setPen(QPen(QColor(colors.accent), 1.5, dashes))
            painter.setBrush(faded(colors.accent, 0.08))
            painter.drawPolygon(QPolygonF([view.pixel(point) for point in outline]))
        if lit := self.chosen_legs():
            stretches = (stretch for stretch in drawn.stretches if stretch.leg in lit)
            paint_highlighted_legs(painter, view, stretches, drawn.look)
        if not (drawn.extent or drawn.route.stops or self.players):
            painter.setFont(resized(self.font(), 1.25))
            draw_text(painter, box, self.blank_advice(), colors.text, CENTRE)
            painter.setFont(self.font())
        self.paint_over(painter, view)

    def blank_advice(self) -> str:
        return "This map has no places yet."

    def paint_over(self, painter: QPainter, view: MapViewport) -> None:
        """Paint what the tool in hand is doing. A canvas with no tools paints nothing here."""
