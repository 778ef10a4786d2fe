"""This module lets the rooms on a plan be pointed at, chosen and dragged, by mouse or keyboard."""

from collections.abc import Collection, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QToolTip

from shipyard.decks.plan import Deck, PlanRoom
from shipyard.drawing.style import Colors, faded
from shipyard.gui.decks.arrange_decks import PlacedDeck
from shipyard.gui.decks.hit_areas import HitArea, area_at, hit_areas
from shipyard.gui.decks.room_text import room_description
from shipyard.gui.decks.zoomable_decks import ZOOM_STEP, ZoomableDecks
from shipyard.gui.widgets import action, tip
from shipyard.ships.slot_address import Address

ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
PAN_STEP = 60  # pixels
KEYS_HELP = (
    "The arrow keys go from room to room, + and − zoom, Shift with an arrow pans, and 0 fits."
)


def _on_screen(placed: PlacedDeck, area: HitArea) -> QRectF:
    box = area.shape.boundingRect()
    return QRectF(placed.origin + box.topLeft() * placed.scale, box.size() * placed.scale)


class PointableDecks(ZoomableDecks):
    """This widget shows decks, with the chosen room and the rooms of some slots highlighted.

    Dragging pans. With `can_drag_rooms` it carries the chosen room, or any when all is in view.
    """

    room_pointed = Signal(object)  # a PlanRoom, or None
    slot_pointed = Signal(object)  # the Address of the room or armor, or None
    room_chosen = Signal(object)  # a PlanRoom, or None
    slot_chosen = Signal(object)  # an Address, after `room_chosen`
    room_opened = Signal(object)  # a PlanRoom, by Enter or a double click
    room_dropped = Signal(object, object)  # one PlanRoom on another
    menu_wanted = Signal(QPoint)  # for the chosen room, at this point of the widget

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Deck plans")
        self.setAccessibleDescription(KEYS_HELP)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.can_drag_rooms = False
        self.lit_slots: frozenset[Address] = frozenset()
        self.chosen = ""  # a room's key
        self._chosen_piece: HitArea | None = None  # from which the arrow keys go on
        self._pointed: HitArea | None = None
        self._pressed_at: QPointF | None = None
        self._is_panning = False
        self._carried: PlanRoom | None = None
        for key, (x, y) in ARROWS.items():
            action(self, key, partial(self._step, QPointF(x, y)), key)
            action(self, key, partial(self.pan_by, QPointF(x, y) * -PAN_STEP), f"Shift+{key}")
        action(self, "Zoom in", lambda: self.zoom_by(ZOOM_STEP), "+ =")
        action(self, "Zoom out", lambda: self.zoom_by(1 / ZOOM_STEP), "-")
        action(self, "Fit", self.fit, "0 Home")
        action(self, "Open the room", self._open, "Return")
        action(self, "Choose no room", self._escape, "Esc")

    def light(self, slots: Collection[Address]) -> None:
        """Highlight the rooms and the armor of these slots."""
        if frozenset(slots) != self.lit_slots:
            self.lit_slots = frozenset(slots)
            self.update()

    def mark(self, key: str) -> None:
        """Show the room with this key as the chosen one, or none with "", and emit no signal."""
        if key != self.chosen:
            self.chosen, self._chosen_piece = key, None
            self.update()

    def _areas(self) -> Iterator[tuple[PlacedDeck, HitArea]]:
        for placed in self.placed:
            for area in hit_areas(placed.deck):
                yield placed, area

    def box_of(self, key: str) -> QRectF | None:
        """Return where a room is on the screen, or None if it is on none of these decks."""
        pieces = [(placed, area) for placed, area in self._areas() if key and area.key == key]
        pieces.sort(key=lambda piece: piece[1] is not self._chosen_piece)
        return _on_screen(*pieces[0]) if pieces else None

    def bring_into_view(self, key: str) -> None:
        box = self.box_of(key)
        if box is not None and not QRectF(self.rect()).contains(box):
            self.pan_by(QRectF(self.rect()).center() - box.center())

    def deck_at(self, point: QPointF) -> Deck | None:
        return next((placed.deck for placed in self.placed if placed.box.contains(point)), None)

    def area_at(self, point: QPointF) -> HitArea | None:
        for placed in self.placed:
            if placed.box.contains(point):
                return area_at(placed.deck, (point - placed.origin) / placed.scale)
        return None

    def tip_at(self, point: QPointF) -> str:
        area = self.area_at(point)
        if area is None:
            return ""
        return room_description(area.room) if area.room else ", ".join(map(str, area.slots))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def _point_at(self, area: HitArea | None) -> None:
        if area is not self._pointed:
            self._pointed = area
            self.update()
            self.room_pointed.emit(area.room if area else None)
            self.slot_pointed.emit(area.slots[0] if area and area.slots else None)

    def choose(self, area: HitArea | None) -> None:
        """Choose a room or some armor, or nothing, as a click does."""
        self.mark(area.key if area else "")
        self._chosen_piece = area
        self.room_chosen.emit(area.room if area else None)
        if area and area.slots:
            self.slot_chosen.emit(area.slots[0])

    def _step(self, direction: QPointF) -> None:
        """Choose the nearest room in a direction, or the first room if none is chosen."""
        start = self.box_of(self.chosen)
        reachable = []
        for placed, area in self._areas():
            if not area.room or area.key == self.chosen:
                continue
            if start is None:
                reachable.append((float(area.room.number), area))
                continue
            way = _on_screen(placed, area).center() - start.center()
            ahead = QPointF.dotProduct(way, direction)
            if ahead > 1:
                aside = (way - direction * ahead).manhattanLength()
                reachable.append((ahead + 2 * aside, area))
        if reachable:
            _, nearest = min(reachable, key=lambda each: each[0])
            self.choose(nearest)
            self.bring_into_view(nearest.key)

    def _open(self) -> None:
        rooms = (area.room for _, area in self._areas() if area.room and area.key == self.chosen)
        if room := next(rooms, None):
            self.room_opened.emit(room)

    def _escape(self) -> None:
        self._let_go()
        self.choose(None)

    def _let_go(self) -> None:
        self._pressed_at, self._is_panning, self._carried = None, False, None
        self.unsetCursor()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed_at = event.position()

    def _start_drag(self, start: QPointF, buttons: Qt.MouseButton) -> None:
        area = self.area_at(start)
        may_carry = self.can_drag_rooms and buttons == Qt.MouseButton.LeftButton
        if may_carry and area and area.room and (self.zoom == 1 or area.key == self.chosen):
            self._carried = area.room
            self.setCursor(Qt.CursorShape.DragMoveCursor)
        else:
            self._is_panning = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, start = event.position(), self._pressed_at
        is_dragging = self._is_panning or self._carried
        least = QApplication.startDragDistance()
        if start is not None and not is_dragging and (at - start).manhattanLength() >= least:
            self._start_drag(start, event.buttons())
        if start is not None and self._is_panning:
            self.pan_by(at - start)
            self._pressed_at = at
        else:
            self._point_at(self.area_at(at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        carried, is_click = self._carried, self._pressed_at is not None and not self._is_panning
        self._let_go()
        area = self.area_at(event.position())
        if carried and not (area and area.key == carried.key):
            if area and area.room:
                self.room_dropped.emit(carried, area.room)
        elif is_click and event.button() == Qt.MouseButton.LeftButton:
            self.choose(area)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = event.pos()
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.choose(self.area_at(QPointF(at)))
        elif box := self.box_of(self.chosen):
            at = box.center().toPoint()
        self.menu_wanted.emit(at)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def paint_marks(self, painter: QPainter, colors: Colors) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        carried = self._carried.key if self._carried else ""
        pointed = self._pointed.key if self._pointed else ""
        for placed in self.placed:
            painter.save()
            painter.translate(placed.origin)
            painter.scale(placed.scale, placed.scale)
            for area in hit_areas(placed.deck):
                key = area.key
                if key and key in (self.chosen, carried):
                    width, opacity = 3.0, 0.3
                elif key and key == pointed:
                    width, opacity = 2.0, 0.25
                elif not self.lit_slots.isdisjoint(area.slots):
                    width, opacity = 1.2, 0.22
                else:
                    continue
                painter.setPen(QPen(QColor(colors.accent), width / placed.scale))
                painter.setBrush(faded(colors.accent, opacity))
                painter.drawPath(area.shape)
            painter.restore()
        painter.setPen(QColor(colors.accent if self.hasFocus() else colors.line))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
