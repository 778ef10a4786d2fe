"""This module shows the launch windows of a flight between planets, and lets the GM pick one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.dates import Date
from shipyard.drawing.launch_window_chart import LaunchWindowChart
from shipyard.gui import theme
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.session import Session
from shipyard.gui.widgets import OneLineLabel, button, column, label, row, set_text_or_hide
from shipyard.maps.apply_launch_window import flight_start_of, with_transfer
from shipyard.reports.planet_transfer import transfer_text
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import flights_ahead
from shipyard.travel.transfer_orbits import LaunchWindowGrid, Transfer, cycle_days, window_between
from shipyard.units import exact, number

NO_FLIGHT = "Click the planet that the ship leaves, and then the one that it flies to."
CYCLES = 1.25  # of the planets, so that one whole window is always in view
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def choose_launch_window(parent: QWidget, editor: VoyageEditor | None, session: Session) -> None:
    """Open the dialog for choosing when a flight between planets leaves.

    If the voyage has no such flight left to play, show a notice on how to add one.
    """
    if editor and flights_ahead(editor.plan):
        LaunchWindowDialog(parent, editor).open()
    else:
        session.notice(NO_FLIGHT)


def _stepped(window: LaunchWindowGrid, start: Transfer, across: int, up: int) -> Transfer:
    """Return the interplanetary flight that is a few steps from `start` on a launch-window chart.

    Each step `across` leaves later, and each step `up` takes longer, by a hundredth of the chart's
    range.
    """
    least = 1 if window.in_whole_days else 0
    later = max(least, (window.last - window.first) / 100)
    longer = max(least, window.longest / 100)
    return window.at(start.depart + across * later, start.days + up * longer)


class HeatMap(QWidget):
    """This chart colours each departure day and flight time by the delta-V that it takes.

    The GM points at it or clicks on it to choose a flight between planets.
    """

    pointed = Signal()
    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.chart: LaunchWindowChart | None = None
        self.planned: Transfer | None = None
        self.pointer: Transfer | None = None
        self.setAccessibleName("Delta-V by day of departure and days in flight")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        if chart := self.chart:
            with QPainter(self) as painter:
                chart.paint(painter, QRectF(self.rect()), theme.colors())
                if marked := self.pointer or self.planned:
                    chart.paint_mark(painter, marked)

    def _point(self, transfer: Transfer | None) -> None:
        self.pointer = transfer
        self.pointed.emit()
        self.update()

    def _transfer_under(self, event: QMouseEvent) -> Transfer | None:
        if self.chart is None:
            return None
        return self.chart.transfer_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._transfer_under(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if chosen := self._transfer_under(event):
            self.clicked.emit(chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        at = self.pointer or self.planned
        if at and self.chart and event.key() in ARROWS:
            across, up = ARROWS[event.key()]
            self._point(_stepped(self.chart.window, at, across, up))
        elif at and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked.emit(at)
        else:
            super().keyPressEvent(event)


def _flight_chooser(editor: VoyageEditor) -> DropDown[int]:
    """Return a drop-down of the voyage's flights between planets that have yet to be played.

    It starts on the first of them that is selected in the table of legs, or else on the last.
    """
    ahead = flights_ahead(editor.plan)
    choices = []
    for index in ahead:
        if crossing := editor.plan.rows[index].step.crossing:
            origin = crossing.origin.world
            destination = crossing.destination.world
            choices.append((index, f"{origin.name} to {destination.name}"))
    chooser = DropDown("The flight", choices)
    selected = [index for index in editor.selection if index in ahead]
    chooser.show_value(selected[0] if selected else ahead[-1])
    return chooser


class LaunchWindowDialog(Dialog):
    """This dialog lets the GM choose when a flight between planets leaves and how long it takes."""

    def __init__(self, parent: QWidget, editor: VoyageEditor) -> None:
        super().__init__(parent, "Launch windows", 52, 36)
        self.editor = editor
        self.map = HeatMap()
        self.flight = _flight_chooser(editor)
        self.before = LineEdit()
        self.longest = LineEdit()
        self.before.setAccessibleName("Leave by")
        self.longest.setAccessibleName("Longest flight, in days")
        self.aerobrake = QCheckBox("Aerobrake")
        self.aerobrake.setToolTip("The destination's air stops the ship, so arriving is free")
        self.about = label(role="muted", wrap=True)
        self.reading = OneLineLabel("heading")
        self.cheapest = button("Cheapest", partial(self._pick, LaunchWindowGrid.cheapest))
        self.soonest = button("Soonest arrival", partial(self._pick, self._soonest))
        self.now = button("Leave now", partial(self._pick, LaunchWindowGrid.leaving_now))
        top = row(
            (self.flight, 1),
            label("Leave by"),
            self.before,
            label("Longest flight, days"),
            self.longest,
            self.aerobrake,
            spacing=8,
        )
        body = column(top, self.about, (self.map, 1), self.reading, spacing=8)
        self.arrange(body, "", None, self.cheapest, self.soonest, self.now)
        self.flight.chosen.connect(self._take_flight)
        for signal in (self.before.editingFinished, self.longest.editingFinished):
            signal.connect(self._redraw_chart)
        self.aerobrake.clicked.connect(self._redraw_chart)
        self.map.pointed.connect(self._show_reading)
        self.map.clicked.connect(self._fly)
        self._take_flight()
        self.map.setFocus()

    def _take_flight(self) -> None:
        step = self.editor.plan.rows[self.flight.value].step
        self.opening = flight_start_of(self.editor.plan, step.index)
        self.aerobrake.setEnabled(self.opening.crossing.destination.has_air)
        self.aerobrake.setChecked(step.leg.aerobrake)
        timing = step.timing
        flight = step.flight
        self.map.planned = None
        if timing and flight.way == FlightPath.ORBIT:
            self.map.planned = Transfer(timing.date.hours / 24, timing.hours / 24, flight.delta_v)
        self._redraw_chart()

    def _redraw_chart(self) -> None:
        crossing, after, budget = self.opening
        usual = after.plus(min(cycle_days(crossing) * CYCLES, 100_000) * 24).midnight
        typed_date = self.before.text().strip()
        typed_days = self.longest.text().strip()
        try:
            before = Date.read(typed_date) if typed_date else usual.plus(24)
            longest = float(exact(typed_days)) if typed_days else None
            window = window_between(crossing, after, before, longest, self.aerobrake.isChecked())
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
            return
        set_text_or_hide(self.message, "")
        self.before.setPlaceholderText(before.text)
        self.longest.setPlaceholderText(f"{window.longest:.4g}")
        self.map.chart = chart = LaunchWindowChart(window, after.calendar, budget)
        text = "Click a point to fly it."
        if budget is not None and budget < chart.least:
            text += f" The ship has {number(budget, 2)} mps, which pays for none of these."
        elif budget is not None:
            text += f" The ship has {number(budget, 2)} mps, which pays for all within the line."
        set_text_or_hide(self.about, text)
        self.map.update()
        self._show_reading()

    def _show_reading(self) -> None:
        calendar = self.opening.date.calendar
        if self.map.pointer:
            self.reading.setText(transfer_text(self.map.pointer, calendar))
        elif self.map.planned:
            self.reading.setText(f"As planned: {transfer_text(self.map.planned, calendar)}")
        else:
            self.reading.setText("")

    def _soonest(self, window: LaunchWindowGrid) -> Transfer | None:
        budget = self.opening.delta_v
        return window.soonest(float("inf") if budget is None else budget)

    def _pick(self, choose: Callable[[LaunchWindowGrid], Transfer | None]) -> None:
        chart = self.map.chart
        chosen = choose(chart.window) if chart else None
        if chosen:
            self._fly(chosen)
        else:
            set_text_or_hide(self.message, "The ship can pay for no transfer on this chart.")

    def _fly(self, chosen: Transfer) -> None:
        plan = self.editor.plan
        aerobrake = self.aerobrake.isChecked()
        try:
            voyage = with_transfer(plan, self.flight.value, chosen, aerobrake)
        except REFUSALS as error:
            set_text_or_hide(self.message, explain(error))
            return
        self.editor.apply(voyage, "Choose a launch window")
        legs_added = len(voyage.leg) - len(plan.voyage.leg)  # a wait may go before the flight
        self.editor.select([self.flight.value + legs_added])
        self.accept()
