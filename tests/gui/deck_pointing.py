"""Finds rooms on a deck canvas, and works them with the mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard.decks.lay_out import deck_plan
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


class Plans:
    """The deck plans on a ship's page, opened by their shortcut."""

    def __init__(self, gm):
        gm.hull.setFocus()
        gm.keys("F8")
        laid_out()
        decks = gm.ship_page.decks
        self.gm, self.panel, self.rooms = gm, decks.plan, decks.rooms.rooms
        self.viewer, self.canvas = self.panel.viewer, self.panel.canvas
        self.form = decks.rooms.details.form

    @property
    def plan(self):
        return self.viewer.plan

    @property
    def inputs(self):
        return self.form.inputs

    @property
    def choices(self):
        return self.gm.ship_editor.design.decks

    def room(self, use, place=0):
        return rooms_of(self.plan, use)[place]

    def wait(self):
        """Wait until the GM's plan has caught up with the edits."""
        self.gm.qtbot.waitUntil(lambda: self.plan is deck_plan(self.gm.ship_editor.design))

    def write(self, room, field, text):
        """Click a room and type in one of its fields, leaving the typing unfinished."""
        click(self.canvas, room)
        laid_out()
        self.inputs[field].setFocus()
        self.gm.type(text)
