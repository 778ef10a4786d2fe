"""Finds rooms on a deck canvas, and works them with the mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT, PLAIN, laid_out


def rooms_of(plan, use=None):
    """The plan's rooms, or those of one use, once each and in the order of its key."""
    found = {room.key: room for deck in plan.decks for room in deck.rooms if room.key}
    rooms = sorted(found.values(), key=lambda room: room.number)
    return [room for room in rooms if use in (None, room.use)]


def spot(canvas, room):
    """A pixel in a room, which need not be the middle of its box."""
    laid_out()
    box = canvas.box_of(room.key)
    shares = sorted((n / 10 for n in range(1, 10)), key=lambda share: abs(share - 0.5))
    for x in shares:
        for y in shares:
            point = (box.topLeft() + QPointF(box.width() * x, box.height() * y)).toPoint()
            area = canvas.area_at(QPointF(point))
            if area and area.key == room.key:
                return point
    raise AssertionError(f"{room.key} cannot be pointed at")


def move(canvas, to, buttons=Qt.MouseButton.NoButton):
    at = QPointF(to)
    none = Qt.MouseButton.NoButton
    event = QMouseEvent(QEvent.Type.MouseMove, at, canvas.mapToGlobal(at), none, buttons, PLAIN)
    QApplication.sendEvent(canvas, event)


def click(canvas, room):
    QTest.mouseClick(canvas, LEFT, PLAIN, spot(canvas, room))


def drag(canvas, start, end):
    QTest.mousePress(canvas, LEFT, PLAIN, start)
    move(canvas, start + type(start)(15, 15), LEFT)
    move(canvas, end, LEFT)
    QTest.mouseRelease(canvas, LEFT, PLAIN, end)
