"""What the mouse and the keys do on the map, with each tool."""

import math
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAction,
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QInputDialog, QMenu

from shipyard.drawing.chart.view import View, square
from shipyard.drawing.style import faded
from shipyard.gui.jobs import with_progress
from shipyard.gui.map.editor import MapEditor
from shipyard.gui.map.picking import GRIP, SLOP, MapPicker
from shipyard.gui.widgets import action, popup
from shipyard.maps import edits
from shipyard.maps.cells import Grid
from shipyard.maps.chart import Cell, Passage, Place, Point, Zone
from shipyard.maps.edits import Layer, Selection
from shipyard.maps.ground import stroke, with_paint
from shipyard.model import REFUSALS, explain
from shipyard.travel.voyage import Waypoint

PANS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(40, 0),
    Qt.Key.Key_Right: QPointF(-40, 0),
    Qt.Key.Key_Up: QPointF(0, 40),
    Qt.Key.Key_Down: QPointF(0, -40),
}


class Tool(StrEnum):
    TRAVEL = auto()
    SELECT = auto()
    PLACE = auto()
    ZONE = auto()
    BRUSH = auto()
    LINK = auto()
    SCALE = auto()


class MapView(MapPicker):
    def __init__(self, editor: MapEditor) -> None:
        super().__init__(editor)
        self.tool = Tool.TRAVEL
        self.sketch: list[Point] = []  # a zone's corners, or the first end of a link or a scale
        self.pointer = self.pressed_at = QPointF()
        self.drop: Callable[[QPointF], None] | None = None  # of whatever is being dragged
        self.is_pressed = self.is_dragging = False
        self.painting: set[Cell] = set()  # the stroke under way
        self._added: int | None = None  # the place that the last click put on the route
        self.keyed = False  # the keyboard's clicks land on a ring in the middle
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        editor.selected.connect(self.refresh)

    def use(self, tool: Tool) -> None:
        self.tool, self.sketch = tool, []
        self.setCursor(
            Qt.CursorShape.ArrowCursor
            if tool in (Tool.TRAVEL, Tool.SELECT)
            else Qt.CursorShape.CrossCursor
        )
        self.update()

    def blank_advice(self) -> str:
        return "Click to add a place." if self.tool == Tool.PLACE else super().blank_advice()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            return
        at, self._added = event.position(), None
        self.pressed_at, self.pointer, self.keyed = at, at, False
        self.is_pressed, self.is_dragging, self.drop = True, False, self._picked_up(at)
        if self.tool == Tool.BRUSH and event.button() == Qt.MouseButton.LeftButton:
            self._brush(at, at)

    def _brush(self, start: QPointF, end: QPointF) -> None:
        ends = self.view.point(start), self.view.point(end)
        self.painting |= stroke(self.editor.chart, *ends, self.editor.brush.reach)
        self.update()

    def _paint(self) -> None:
        editor, cells, self.painting = self.editor, self.painting, set()
        editor.apply(with_paint(editor.chart, cells, editor.brush), "Paint the map")

    def _picked_up(self, at: QPointF) -> Callable[[QPointF], None] | None:
        chosen = self.editor.selection
        if self.tool == Tool.TRAVEL:
            if (waypoint := self._waypoint_at(at)) is not None:
                return partial(self._move_waypoint, waypoint)
            if (leg := self._leg_at(at)) >= 0 and not self.editor.chart.is_system:
                return partial(self._bend_leg, leg)
        elif self.tool == Tool.SELECT:
            item = self._item_at(at)
            if chosen and chosen.layer == Layer.ZONE:
                corner = self._point_at(at, self.editor.chart.zone[chosen.number].points)
                if corner is not None or item == chosen:
                    return partial(self._reshape_zone, chosen, corner)
            if item and item.layer == Layer.PLACE:
                return partial(self._move_place, item)
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        self.is_dragging = self.is_pressed and (
            self.is_dragging or (at - self.pressed_at).manhattanLength() > SLOP
        )
        if self.painting:
            self._brush(self.pointer, at)
        elif self.is_dragging and self.drop is None:
            self.pan(at - self.pointer)
        elif not self.is_pressed:
            self.voyage_editor.point_at(self._leg_at(at))
        self.pointer = at
        if self.sketch or self.is_dragging or self.tool == Tool.BRUSH:
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.voyage_editor.point_at(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_pressed, dragged = self.is_pressed, self.is_dragging
        self.is_pressed = self.is_dragging = False
        if self.painting:
            self._attempt(self._paint)
        elif dragged and self.drop:
            self._attempt(partial(self.drop, event.position()))
        elif was_pressed and not dragged:
            self._attempt(partial(self.click, event.position()))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        session, added, self._added = self.editor.session, self._added, None
        place = self.place_at(event.position()) if added is None else added
        if self.tool == Tool.BRUSH:
            self.mousePressEvent(event)
        elif self.tool not in (Tool.TRAVEL, Tool.SELECT) or place is None:
            self._attempt(self._finish_zone)
        elif (door := self.editor.chart.place[place]).name in self.editor.chart.inner:
            if added is not None:
                session.undo()  # the first of the two clicks was not meant for the route
            self._attempt(partial(self.editor.enter, (*self.within, door.name)))
        else:
            kind, what = next(iter(self.editor.inner_kinds.items()))
            start = partial(self._attempt, partial(self.editor.start_map, door, kind))
            session.notice(f"{door.name} has no map yet.", f"Start its {what}", start)

    def _attempt(self, act: Callable[[], object]) -> None:
        """Every edit from the mouse, the keys or the menu comes here, to have its refusal shown."""
        try:
            act()
        except REFUSALS as error:
            self.editor.session.notice(explain(error))

    def _move_waypoint(self, index: int, pixel: QPointF) -> None:
        editor, points, point = self.editor, list(self.editor.waypoints), self.view.point(pixel)
        points[index] = editor.waypoint_at(point, self.place_at(pixel), points[index].id)
        editor.route(points, "Reshape the route")

    def _bend_leg(self, index: int, pixel: QPointF) -> None:
        editor, points = self.editor, list(self.editor.waypoints)
        if trace := self.voyage_editor.voyage.leg[index].trace:
            new = editor.waypoint_at(self.view.point(pixel), self.place_at(pixel))
            points.insert([each.id for each in points].index(trace.to), new)
            editor.route(points, "Reshape the route")

    def _move_place(self, held: Selection, pixel: QPointF) -> None:
        chart = self.editor.chart
        x, y = edits.snapped(chart, edits.on_its_date(chart, self.view.point(pixel), self.date))
        place = chart.place[held.number].edit(x=x, y=y, orbit=None, moon_of="", moon_radius=None)
        self.editor.apply(edits.with_item(chart, held, place), "Move a place")

    def _reshape_zone(self, held: Selection, corner: int | None, pixel: QPointF) -> None:
        """With no corner, the whole zone moves."""
        start, end = self.view.point(self.pressed_at), self.view.point(pixel)
        chart, zone = self.editor.chart, self.editor.chart.zone[held.number]
        if corner is None:
            points = [(x + end[0] - start[0], y + end[1] - start[1]) for x, y in zone.points]
        else:
            points = [*zone.points[:corner], end, *zone.points[corner + 1 :]]
        self.editor.apply(edits.with_item(chart, held, zone.edit(points=points)), "Reshape a zone")

    def click(self, pixel: QPointF) -> None:
        editor, chart, tool = self.editor, self.editor.chart, self.tool
        point, place = self.view.point(pixel), self.place_at(pixel)
        if tool == Tool.TRAVEL:
            leg, last = self._leg_at(pixel), len(editor.waypoints) - 1
            if place is None and leg >= 0:
                self.voyage_editor.select([leg])
            elif last < 0 or self._waypoint_at(pixel) != last:
                work = editor.extending(editor.waypoint_at(point, place))
                if points := with_progress(self, "Finding a route…", work):
                    editor.route(points, "Add a waypoint")
                    self._added = place
        elif tool == Tool.SELECT or (tool == Tool.PLACE and place is not None):
            editor.select(self._item_at(pixel))
        elif tool == Tool.PLACE:
            editor.add(
                edits.with_place(chart, edits.on_its_date(chart, point, self.date)), Layer.PLACE
            )
            if not self.keyed:
                editor.placed.emit()
        elif tool == Tool.ZONE:
            if len(self.sketch) > 2 and self._point_at(pixel, self.sketch[:1]) == 0:
                self._finish_zone()
            else:
                self.sketch.append(point)
        elif tool == Tool.BRUSH:
            self._brush(pixel, pixel)
            self._paint()
        elif tool == Tool.SCALE:
            self._mark_end(point, self._scale)
        elif place is not None:
            self._mark_end(chart.place[place].point, self._link)

    def _mark_end(self, point: Point, finish: Callable[[list[Point]], None]) -> None:
        self.sketch.append(point)
        if len(self.sketch) == 2:
            ends, self.sketch = self.sketch, []
            if ends[0] != ends[1]:
                finish(ends)

    def _link(self, ends: list[Point]) -> None:
        self.editor.add(edits.with_passage(self.editor.chart, ends), Layer.LINK)

    def _scale(self, ends: list[Point]) -> None:
        chart, length = self.editor.chart, math.dist(ends[0], ends[1])
        question, now = "How far apart are those two points?", chart.distance(length).rounded
        text, given = QInputDialog.getText(self, "Scale the map", question, text=now)
        if given:
            self.editor.apply(edits.scaled(chart, length, text), "Scale the map")

    def _finish_zone(self) -> None:
        if self.tool == Tool.ZONE and len(self.sketch) > 2:
            corners, self.sketch = self.sketch, []
            self.editor.add(edits.with_zone(self.editor.chart, corners), Layer.ZONE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keyed = event.key() in PANS or event.key() == Qt.Key.Key_Space
        if self.keyed:
            self.pointer = QRectF(self.rect()).center()
        self._attempt(partial(self._press, event))
        self.update()

    def _press(self, event: QKeyEvent) -> None:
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
            self.sketch, self.painting, self.is_pressed, self.is_dragging = [], set(), False, False
        elif (
            key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
            and self.tool == Tool.TRAVEL
            and editor.waypoints
        ):
            editor.route(editor.waypoints[:-1], "Remove a waypoint")
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and editor.selection:
            editor.delete()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        editor, menu = self.editor, popup(self)
        points, index = editor.waypoints, self._waypoint_for_menu(QPointF(event.pos()))

        def replace(at: int, *others: Waypoint) -> None:
            changed = [*points[:at], *others, *points[at + 1 :]]
            self._attempt(partial(editor.route, changed, "Change a waypoint"))

        def switch(text: str, is_on: bool, at: int, switched: Waypoint) -> QAction:
            option = action(menu, text, partial(replace, at, switched))
            option.setCheckable(True)
            option.setChecked(is_on)
            return option

        if index is not None:
            here = points[index]
            switch("Refuel here", here.refuel, index, here.edit(refuel=not here.refuel))
            landing = switch("Land here", here.land, index, here.edit(land=not here.land))
            landing.setEnabled(bool(here.place))
            action(menu, "Remove this waypoint", partial(replace, index))
        if item := self._item_at(QPointF(event.pos())):
            if item.layer == Layer.PLACE:
                self._offer_maps(menu, editor.chart.place[item.number])
            action(menu, f"Edit this {item.layer}", partial(editor.select, item))
        clear = partial(self._attempt, partial(editor.route, (), "Clear the route"))
        action(menu, "Clear the route", clear).setEnabled(bool(points))
        menu.popup(event.globalPos())

    def _offer_maps(self, menu: QMenu, place: Place) -> None:
        editor = self.editor
        if place.name in editor.chart.inner:
            enter = partial(editor.enter, (*self.within, place.name))
            action(menu, "Enter its map", partial(self._attempt, enter))
            return
        for kind, what in editor.inner_kinds.items():
            start = partial(editor.start_map, place, kind)
            action(menu, f"Start its {what}", partial(self._attempt, start))

    def _paint_brush(self, painter: QPainter, view: View) -> None:
        chart, at = self.editor.chart, view.point(self.pointer)
        is_near = self.underMouse() or self.keyed
        cells = self.painting or (stroke(chart, at, at, self.editor.brush.reach) if is_near else ())
        grid = Grid.of(chart)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(self.drawn.look.colors.accent, 0.3))
        for cell in cells:
            painter.drawPolygon(QPolygonF([view.pixel(grid.point(c)) for c in grid.corners(cell)]))

    def paint_over(self, painter: QPainter, view: View) -> None:
        editor, chart = self.editor, self.editor.chart
        if self.tool == Tool.BRUSH:
            self._paint_brush(painter, view)
        painter.setPen(QPen(QColor(self.drawn.look.colors.accent), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if editor.selection and not self.players:
            match edits.item_at(chart, editor.selection):
                case Zone(points=corners):
                    points, size = list(corners), 3.5
                case Passage(origin=origin, to=to):
                    points, size = [p.point for p in chart.place if p.name in (origin, to)], 11
                case Place(point=point):
                    points, size = [point], 11
            for point in points:
                at = view.pixel(point) if size < GRIP else self.drawn.pixel(view, point)
                painter.drawRoundedRect(square(at, size), 2, 2)
        if self.keyed and self.hasFocus():
            painter.drawEllipse(QRectF(self.rect()).center(), 3, 3)
        painter.setPen(QPen(QColor(self.drawn.look.colors.accent), 1.5, Qt.PenStyle.DashLine))
        if self.sketch:
            painter.drawPolyline(QPolygonF([*map(view.pixel, self.sketch), self.pointer]))
        if self.is_dragging and self.drop:
            painter.drawLine(self.pressed_at, self.pointer)
            painter.drawEllipse(self.pointer, 7, 7)
