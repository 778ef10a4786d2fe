"""These widgets show a voyage's progress in play: a map, a fuel plot and a row of places.

Each shows only the plan that it is given, so that the GM's secrets can be left out.
"""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from shipyard.drawing.fuel_curves import SHIP, FuelCurves
from shipyard.drawing.style import CENTRE, LEFT, RIGHT, draw_icon, draw_text, resized
from shipyard.gui import theme
from shipyard.gui.legs.zoomable_fuel_plot import ZoomingPlot
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.editor_canvas import MapCanvas
from shipyard.gui.voyage.play.font_scaling import Plate
from shipyard.players.voyage_progress import ProgressStop, progress, ships_map, stops_along
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Within
from shipyard.travel.voyage_odds import Forecast

LINES_A_STOP = 3.6  # the least room along the strip


class PlayMap(MapCanvas):
    """This map shows where the ship is in a voyage being played.

    It can be dragged and zoomed, but no click on it changes the route.
    """

    def __init__(self, maps: MapEditor) -> None:
        super().__init__(maps)
        self.players = True
        self._held_at = QPointF()
        self._framed = self.view
        self.setAccessibleName("Map, with the ship's position")
        self.setToolTip("Drag to move the map, and scroll to zoom. Double-click to see the route.")

    @property
    def within(self) -> Within:
        return ships_map(self.plan, self.editor.atlas)

    def _show_date(self) -> None:
        """Do nothing, so that the map keeps showing the date that a voyage has reached in play.

        This overrides the method that shows the map at a date chosen while planning.
        """

    def show_plan(self, seen: Plan, for_players: bool) -> None:
        route = self.plan.voyage.waypoint, self.within
        self.plan = seen
        self.players = for_players
        if route != (seen.voyage.waypoint, self.within) or self.view == self._framed:
            self.fit()
        self.update()

    def fit(self) -> None:
        """Zoom and centre the map on the voyage's route, which may be a small part of it."""
        points = set() if self.drawn.chart.is_system else set(self.drawn.route.stops)
        super().fit()
        if len(points) > 1:
            margin = self.fontMetrics().height() * 2.8
            self.view = self.view.fitting(list(points), self.above_key, margin)
        self._framed = self.view

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.view == self._framed:
            self.fit()

    def refresh(self) -> None:
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pan(event.position() - self._held_at)
        self._held_at = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.fit()


class PlayPlot(ZoomingPlot):
    """This plot shows the fuel so far in a voyage being played, and scrolls to the current leg."""

    def __init__(self, font: QFont) -> None:
        super().__init__(theme.colors(), font)
        self.setAccessibleName("Fuel so far")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_plan(self, seen: Plan, odds: Forecast | None, unplayed: Plan | None) -> None:
        if self.colors is not theme.colors():
            self.set_colors(theme.colors())
        curves = FuelCurves(seen)
        prepared = seen.prepared
        lines = curves.lines(unplayed=unplayed)
        has_moved = self.selected != [prepared.played]
        self.selected = [prepared.played]
        self.show_curves(
            curves, [line for line in lines if line.xs] or lines[: len(curves.lanes)], odds
        )
        if lines and seen.rows and not prepared.played:
            tank = curves.lanes[0].tank
            self.marks.append(curves.mark(0, tank, prepared.now.tanks[tank].fuel, SHIP))
        if has_moved:
            self.bring_into_view(prepared.played)

    def use_font(self, font: QFont) -> None:
        self.label_font = resized(font, 0.88)
        self.set_colors(theme.colors())


class ProgressStrip(Plate):
    """This bar shows the places on a voyage's route in order, and how far the ship has come.

    On a long route, it shows only the places near the ship.
    """

    def __init__(self) -> None:
        super().__init__()
        self.stops: Sequence[ProgressStop] = ()
        self.along = 0.0
        self.setAccessibleName("Progress")

    def show_plan(self, seen: Plan) -> None:
        self.stops = stops = stops_along(seen)
        self.along = progress(stops, seen)
        ahead = ", ".join(stop.name for stop in stops[int(self.along) + 1 :][:10])
        self.setAccessibleDescription(f"Ahead: {ahead or 'nothing'}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * 4.6))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colors = theme.colors()
        line = self.fontMetrics().height()
        count = min(len(self.stops), max(2, int(self.width() / line / LINES_A_STOP)))
        first = max(0, min(math.floor(self.along) - count // 3, len(self.stops) - count))
        edge = line * 1.4
        y = self.height() / 2
        gap = (self.width() - 2 * edge) / max(1, count - 1)
        ship = QPointF(edge + gap * (self.along - first), y)
        start = QPointF(2 if first else edge, y)
        end = QPointF(self.width() - (2 if first + count < len(self.stops) else edge), y)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.muted), line / 10, Qt.PenStyle.DotLine))
            painter.drawLine(ship, end)
            painter.setPen(QPen(QColor(colors.accent), line / 4))
            painter.drawLine(start, ship)
            for index in range(count):
                x = edge + gap * index
                reached = first + index <= self.along
                painter.setPen(QPen(QColor(colors.accent if reached else colors.muted), line / 10))
                painter.setBrush(QColor(colors.accent if reached else colors.base))
                painter.drawEllipse(QPointF(x, y), line * 0.3, line * 0.3)
                # Names go above and below by turns, so that each has two gaps' room.
                top = y + line * 0.9 if index % 2 else y - line * 1.9
                self._name(painter, self.stops[first + index].name, x, top, gap, reached)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.accent))
            painter.drawEllipse(ship, line * 0.8, line * 0.8)
            size = line * 0.5
            box = QRectF(ship, ship).adjusted(-size, -size, size, size)
            draw_icon(painter, "rocket", colors.base, box)

    def _name(
        self, painter: QPainter, name: str, x: float, top: float, gap: float, reached: bool
    ) -> None:
        metrics = self.fontMetrics()
        colors = theme.colors()
        left = max(8, x - gap + 3)
        right = min(self.width() - 8, x + gap - 3)
        half = metrics.horizontalAdvance(name) / 2
        box = QRectF(left, top, right - left, metrics.height())
        align = CENTRE
        if x - half < left or x + half > right:
            align = LEFT if x - left < right - x else RIGHT
        else:
            box = QRectF(x - half - 1, top, 2 * half + 2, metrics.height())
        draw_text(painter, box, name, colors.text if reached else colors.muted, align)
