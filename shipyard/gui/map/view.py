"""What the mouse and the keys do on the map, with each tool."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QInputDialog

from shipyard.drawing.chart import View
from shipyard.gui import theme
from shipyard.gui.map.canvas import MapCanvas
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.widgets import action, popup
from shipyard.maps import edits
from shipyard.maps.chart import Passage, Place, Point, Zone
from shipyard.maps.geometry import inside
from shipyard.model import explain
from shipyard.travel.kinds import LegKind
from shipyard.travel.voyage import Waypoint
from shipyard.units import Distance, exact

GRIP, SLOP = 10, 5  # pixels
PANS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(40, 0),
    Qt.Key.Key_Right: QPointF(-40, 0),
    Qt.Key.Key_Up: QPointF(0, 40),
    Qt.Key.Key_Down: QPointF(0, -40),
}


class MapView(MapCanvas):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self.tool = "travel"
        self.sketch: list[
            Point
        ] = []  # the corners of a zone, or the first end of a link or a scale
        self.pointer = self.pressed_at = QPointF()
        self.held: tuple[str, int] | None = None
        self.is_pressed = self.is_dragging = False
        self.keyed = False  # the keyboard's clicks land on a ring in the middle
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        editor.selected.connect(self.refresh)

    def use(self, tool: str) -> None:
        self.tool, self.sketch = tool, []
        self.setCursor(
            Qt.CursorShape.ArrowCursor
            if tool in ("travel", "select")
            else Qt.CursorShape.CrossCursor
        )
        self.update()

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

    def _waypoint_at(self, pixel: QPointF) -> int | None:
        return self._point_at(pixel, [(each.x, each.y) for each in self.editor.waypoints])

    def _leg_at(self, pixel: QPointF) -> int:
        legs = enumerate(self.voyage_editor.voyage.leg if self.editor.has_route else ())
        return next(
            (
                n
                for n, leg in legs
                if leg.trace and self._gap(pixel, leg.trace.line[:2], leg.trace.line[2:]) <= SLOP
            ),
            -1,
        )

    def _item_at(self, pixel: QPointF) -> edits.Selection | None:
        chart, places = (
            self.editor.chart,
            {place.name: place.point for place in self.editor.chart.place},
        )
        if (place := self.place_at(pixel)) is not None:
            return "place", place
        links = (
            ("link", n)
            for n, k in enumerate(chart.link)
            if self._gap(pixel, places[k.origin], places[k.to]) <= SLOP
        )
        zones = (
            ("zone", n)
            for n, z in reversed(list(enumerate(chart.zone)))
            if inside(self.view.point(pixel), z.points)
        )
        return next(links, None) or next(zones, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            return
        at, editor = event.position(), self.editor
        self.pressed_at, self.pointer, self.keyed = at, at, False
        self.is_pressed, self.is_dragging, self.held = True, False, None
        if self.tool == "travel":
            waypoint, leg = self._waypoint_at(at), self._leg_at(at)
            self.held = (
                ("waypoint", waypoint)
                if waypoint is not None
                else ("leg", leg)
                if leg >= 0
                else None
            )
        elif self.tool == "select":
            is_zone = editor.selection and editor.selection[0] == "zone"
            corner = (
                self._point_at(at, editor.chart.zone[editor.selection[1]].points)
                if editor.selection and is_zone
                else None
            )
            item = self._item_at(at)
            movable = item and (item[0] == "place" or (item == editor.selection and is_zone))
            self.held = ("corner", corner) if corner is not None else item if movable else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self.is_dragging = self.is_pressed and (
            self.is_dragging or (at - self.pressed_at).manhattanLength() > SLOP
        )
        if self.is_dragging and self.held is None:
            self.pan(at - self.pointer)
        elif not self.is_pressed:
            self.voyage_editor.point_at(self._leg_at(at))
        self.pointer = at
        if self.sketch or self.is_dragging:
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.voyage_editor.point_at(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_pressed, dragged, held = self.is_pressed, self.is_dragging, self.held
        self.is_pressed = self.is_dragging = False
        try:
            if dragged and held:
                self._drop(held, event.position())
            elif was_pressed and not dragged:
                self.click(event.position())
        except ValueError as error:
            self.editor.session.notice(explain(error))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._finish_zone()

    def _drop(self, held: tuple[str, int], pixel: QPointF) -> None:
        editor, (kind, index), point = self.editor, held, self.view.point(pixel)
        points, chart = list(editor.waypoints), editor.chart
        if kind == "waypoint":
            points[index] = editor.waypoint_at(point, self.place_at(pixel), points[index].id)
        elif kind == "leg" and (trace := self.voyage_editor.voyage.leg[index].trace):
            points.insert(
                [each.id for each in points].index(trace.to),
                editor.waypoint_at(point, self.place_at(pixel)),
            )
        elif kind == "place":
            x, y = edits.snapped(chart, point)
            editor.apply(edits.with_item(chart, held, x=x, y=y), "Move a place")
        elif editor.selection:
            start, corners = (
                self.view.point(self.pressed_at),
                chart.zone[editor.selection[1]].points,
            )
            moved = [(x + point[0] - start[0], y + point[1] - start[1]) for x, y in corners]
            moved = moved if kind == "zone" else [*corners[:index], point, *corners[index + 1 :]]
            editor.apply(edits.with_item(chart, editor.selection, points=moved), "Reshape a zone")
        if kind in ("waypoint", "leg"):
            editor.route(points, "Reshape the route")

    def click(self, pixel: QPointF) -> None:
        editor, chart, point, place = (
            self.editor,
            self.editor.chart,
            self.view.point(pixel),
            self.place_at(pixel),
        )
        if self.tool == "travel":
            leg, last = self._leg_at(pixel), len(editor.waypoints) - 1
            if place is None and leg >= 0:
                self.voyage_editor.select([leg])
            elif last < 0 or self._waypoint_at(pixel) != last:
                editor.route(
                    [*editor.waypoints, editor.waypoint_at(point, place)], "Add a waypoint"
                )
        elif self.tool == "select" or (self.tool == "place" and place is not None):
            editor.select(self._item_at(pixel))
        elif self.tool == "place":
            x, y = edits.snapped(chart, point)
            editor.apply(
                chart.edit(
                    place=[*chart.place, Place(name=edits.unused_name(chart, "place"), x=x, y=y)]
                ),
                "Add a place",
            )
            editor.select(("place", len(chart.place)))
            if not self.keyed:
                editor.placed.emit()
        elif (
            self.tool == "zone"
            and len(self.sketch) > 2
            and self._point_at(pixel, self.sketch[:1]) == 0
        ):
            self._finish_zone()
        elif self.tool != "link" or place is not None:
            self.sketch.append(
                chart.place[place].point if self.tool == "link" and place is not None else point
            )
            if self.tool != "zone" and len(self.sketch) == 2:
                ends, self.sketch = self.sketch, []
                if ends[0] != ends[1]:
                    (self._link if self.tool == "link" else self._scale)(ends)

    def _link(self, ends: list[Point]) -> None:
        chart = self.editor.chart
        names = [next(place.name for place in chart.place if place.point == end) for end in ends]
        link = Passage.model_validate(
            {
                "from": names[0],
                "to": names[1],
                "kind": "hyperlane" if chart.kind == LegKind.HYPERSPACE else "road",
            }
        )
        others = [each for each in chart.link if {each.origin, each.to} != set(names)]
        self.editor.apply(chart.edit(link=[*others, link]), "Add a link")
        self.editor.select(("link", len(others)))

    def _scale(self, ends: list[Point]) -> None:
        chart, length = self.editor.chart, math.dist(ends[0], ends[1])
        text, given = QInputDialog.getText(
            self,
            "Scale the map",
            "How far apart are those two points?",
            text=chart.distance(length).rounded,
        )
        if given:
            known = Distance.read(text)
            self.editor.apply(
                chart.edit(
                    unit=Distance(exact(float(f"{float(known.amount) / length:.6g}")), known.unit)
                ),
                "Scale the map",
            )

    def _finish_zone(self) -> None:
        chart = self.editor.chart
        if self.tool == "zone" and len(self.sketch) > 2:
            corners, self.sketch = tuple((round(x, 4), round(y, 4)) for x, y in self.sketch), []
            zone = Zone(name=edits.unused_name(chart, "zone"), weather="storm", points=corners)
            self.editor.apply(chart.edit(zone=[*chart.zone, zone]), "Add a zone")
            self.editor.select(("zone", len(chart.zone)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor, key, middle = self.editor, event.key(), QRectF(self.rect()).center()
        if key in PANS:
            self.pan(PANS[key])
        elif event.text() in ("+", "=", "-"):
            self.zoom(0.8 if event.text() == "-" else 1.25, middle)
        elif key == Qt.Key.Key_Space:
            self.click(middle)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish_zone()
        elif key == Qt.Key.Key_Escape:
            self.sketch, self.is_pressed, self.is_dragging = [], False, False
        elif (
            key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            and self.tool == "travel"
            and editor.waypoints
        ):
            editor.route(editor.waypoints[:-1], "Remove a waypoint")
        elif key == Qt.Key.Key_Delete and (chosen := editor.selection):
            editor.select(None)
            editor.apply(edits.without_item(editor.chart, chosen), "Delete")
        else:
            super().keyPressEvent(event)
        self.keyed = key in PANS or key == Qt.Key.Key_Space
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        editor, menu, index = self.editor, popup(self), self._waypoint_at(QPointF(event.pos()))
        points = editor.waypoints

        def replace(at: int, *others: Waypoint) -> None:
            editor.route([*points[:at], *others, *points[at + 1 :]], "Change a waypoint")

        if index is not None:
            for key, text in (("refuel", "Refuel here"), ("land", "Land here")):
                option = action(
                    menu,
                    text,
                    partial(
                        replace, index, points[index].edit(**{key: not getattr(points[index], key)})
                    ),
                )
                option.setCheckable(True)
                option.setChecked(getattr(points[index], key))
                option.setEnabled(key == "refuel" or bool(points[index].place))
            action(menu, "Remove this waypoint", partial(replace, index))
        if item := self._item_at(QPointF(event.pos())):
            action(menu, f"Edit this {item[0]}", partial(editor.select, item))
        action(menu, "Clear the route", partial(editor.route, (), "Clear the route")).setEnabled(
            bool(points)
        )
        menu.popup(event.globalPos())

    def paint_over(self, painter: QPainter, view: View) -> None:
        editor, chart = self.editor, self.editor.chart
        painter.setPen(QPen(QColor(theme.colors().accent), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if editor.selection and not self.players:
            kind, index = editor.selection
            names = (chart.link[index].origin, chart.link[index].to) if kind == "link" else ()
            points = (
                chart.zone[index].points
                if kind == "zone"
                else [p.point for p in chart.place if p.name in names]
                if names
                else [chart.place[index].point]
            )
            size = 3.5 if kind == "zone" else 11
            for point in points:
                painter.drawRoundedRect(
                    QRectF(view.pixel(point), view.pixel(point)).adjusted(-size, -size, size, size),
                    2,
                    2,
                )
        if self.keyed and self.hasFocus():
            painter.drawEllipse(QRectF(self.rect()).center(), 3, 3)
        painter.setPen(QPen(QColor(theme.colors().accent), 1.5, Qt.PenStyle.DashLine))
        if self.sketch:
            painter.drawPolyline(QPolygonF([*map(view.pixel, self.sketch), self.pointer]))
        if self.is_dragging and self.held:
            painter.drawLine(self.pressed_at, self.pointer)
            painter.drawEllipse(self.pointer, 7, 7)
