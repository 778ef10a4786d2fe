"""This module lays every vessel's voyages out along the calendar."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from shipyard.campaign.work_out_vessel_voyage import VesselVoyage, VoyageProgress
from shipyard.drawing.style import LEFT, draw_text, faded, mixed, resized
from shipyard.drawing.timeline_axis import TimeScale
from shipyard.gui import theme
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.widgets import tip
from shipyard.reports.vessel_summary import PROGRESS, where_now, where_text

ROW_LINES = 2.3
NAME_LINES = 9.5
SHORTEST_DAYS = 14
LONGEST_SCROLL = 10**9
FAR_RIGHT = 9000.0  # pixels, well off any screen
DAY_KEYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Timeline(QAbstractScrollArea):
    """The timeline shows each vessel's voyages as bars along the calendar.

    A click chooses the day that the map shows.
    """

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.editor = editor
        self.span: int | None = None  # the days in view, or None for them all
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("Left and Right choose a day, and Escape goes back to today")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.line = self.fontMetrics().height()
        editor.day_chosen.connect(self.viewport().update)

    @property
    def days(self) -> float:
        return max(SHORTEST_DAYS, self.editor.state.end / 24 * 1.04)

    @property
    def wanted_height(self) -> int:
        return round(self.line * (ROW_LINES * max(1, len(self.editor.campaign.vessel)) + 2.6))

    @property
    def scale(self) -> TimeScale:
        box = QRectF(self.viewport().rect()).adjusted(
            self.line * NAME_LINES, 0, -self.line, -self.line * 1.3
        )
        first = self.horizontalScrollBar().value()
        span = min(self.span or self.days, self.days)
        return TimeScale(self.editor.campaign.start, first * 24, (first + span) * 24, box)

    def show_span(self, days: int | None) -> None:
        self.span = days
        self.refresh()

    def refresh(self) -> None:
        """Fit the scroll bars to the campaign's length, and keep today in view."""
        span = round(min(self.span or self.days, self.days))
        across = self.horizontalScrollBar()
        today = self.editor.state.today / 24
        across.setRange(0, min(LONGEST_SCROLL, round(self.days) - span))
        across.setPageStep(min(LONGEST_SCROLL, span))
        if not across.value() <= today <= across.value() + span * 0.9:
            across.setValue(min(LONGEST_SCROLL, round(today - span * 0.7)))
        self._fit_rows()
        self.viewport().update()

    def _fit_rows(self) -> None:
        rows = len(self.editor.campaign.vessel) * self.line * ROW_LINES
        room = self.scale.box.height()
        self.verticalScrollBar().setRange(0, max(0, round(rows - room)))
        self.verticalScrollBar().setPageStep(round(room))
        self.verticalScrollBar().setSingleStep(self.line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_rows()

    def _row(self, vessel: int) -> QRectF:
        height = self.line * ROW_LINES
        return QRectF(
            0, vessel * height - self.verticalScrollBar().value(), self.viewport().width(), height
        )

    def bar(self, vessel: int, trip: VesselVoyage) -> QRectF:
        return self._bar(self.scale, self._row(vessel), trip)

    def _bar(self, scale: TimeScale, row: QRectF, trip: VesselVoyage) -> QRectF:
        left = max(-9.0, min(FAR_RIGHT, scale.x(trip.start.hours)))
        right = max(-9.0, min(FAR_RIGHT, scale.x(trip.end.hours)))
        return QRectF(left, row.top() + self.line * 0.45, max(4, right - left - 1), self.line * 1.4)

    def _under(self, at: QPointF) -> tuple[int | None, int | None]:
        """Return the indexes of the vessel and the voyage drawn at this point of the timeline.

        Either is None if there is none.
        """
        histories = self.editor.state.histories
        for vessel, history in enumerate(histories):
            if not self._row(vessel).contains(at):
                continue
            if self.scale.box.contains(at):
                for number, trip in enumerate(history.trips):
                    if trip and self.bar(vessel, trip).contains(at):
                        return vessel, number
            return vessel, None
        return None, None

    def _choose(self, hours: float) -> None:
        day = min(max(0, hours), self.days * 24) // 24
        is_today = day == self.editor.state.today // 24
        self.editor.choose_day(None if is_today else day * 24 + 12)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        vessel, _ = self._under(event.position())
        if vessel is not None:
            self.editor.select(vessel)
        if event.position().x() >= self.scale.box.left():
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._choose(self.scale.hours(event.position().x()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        _, voyage = self._under(event.position())
        if voyage is not None:
            self.editor.open_voyage(voyage)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor = self.editor
        if event.key() in DAY_KEYS:
            self._choose((editor.day or editor.state.today) + 24 * DAY_KEYS[event.key()])
        elif event.key() == Qt.Key.Key_Escape:
            editor.choose_day(None)
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        vessel, voyage = self._under(QPointF(event.pos()))
        state = self.editor.state
        text = "Click a day to see where the vessels are then."
        if (
            vessel is not None
            and voyage is not None
            and (trip := state.histories[vessel].trips[voyage])
        ):
            dates = " to ".join(state.date(each.hours).text for each in (trip.start, trip.end))
            stage = PROGRESS[trip.progress]
            text = f"{state.places.renamed(trip.name)}\n{stage}, {dates}\nDouble-click to open it."
        QToolTip.showText(event.globalPos(), tip(text), self)
        return True

    def where(self, vessel: int) -> str:
        history = self.editor.state.histories[vessel]
        day = self.editor.day
        if day is None:
            return where_now(self.editor.state, history)
        if day < history.first.hours:
            return "Has yet to join"
        is_flying = any(each and each.start.hours <= day < each.end.hours for each in history.trips)
        otherwise = "Under way" if is_flying else "In port"
        return where_text(self.editor.state, history.position_at(day, True), otherwise)

    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.editor
        colors = theme.colors()
        scale = self.scale
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colors.base))
            painter.setFont(resized(self.font(), 0.88))
            scale.paint(painter, colors)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rows = QRectF(0, 0, self.viewport().width(), scale.box.bottom())
            for vessel in range(len(editor.campaign.vessel)):
                if self._row(vessel).intersects(rows):
                    painter.setClipRect(rows)
                    self._paint_row(painter, scale, vessel)
            painter.setClipping(False)
            scale.paint_day(painter, editor.state.today, colors.text, Qt.PenStyle.DashLine)
            if editor.day is not None:
                scale.paint_day(painter, editor.day, colors.warning, Qt.PenStyle.SolidLine)

    def _paint_row(self, painter: QPainter, scale: TimeScale, vessel: int) -> None:
        colors = theme.colors()
        row = self._row(vessel)
        box = scale.box
        history = self.editor.state.histories[vessel]
        if vessel == self.editor.vessel:
            painter.fillRect(row, faded(colors.accent, 0.07))
        words = QRectF(6, row.top() + 2, box.left() - 10, self.line)
        painter.setFont(resized(self.font(), 0.95, bold=True))
        draw_text(painter, words, history.vessel.name, colors.text)
        painter.setFont(resized(self.font(), 0.88))
        draw_text(painter, words.translated(0, self.line), self.where(vessel), colors.muted)
        painter.setClipRect(box)
        for trip in filter(None, history.trips):
            bar = self._bar(scale, row, trip)
            if trip.progress != VoyageProgress.WAITING and bar.intersects(box):
                self._paint_bar(painter, scale, bar, trip)

    def _paint_bar(
        self, painter: QPainter, scale: TimeScale, bar: QRectF, trip: VesselVoyage
    ) -> None:
        """Paint a voyage's bar on the timeline: solid where flown, and outlined where planned."""
        colors = theme.colors()
        color = colors.error if trip.plan.last else colors.accent
        if trip.progress == VoyageProgress.PLAYED:
            painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.SolidLine))
            painter.setBrush(mixed(colors.base, color, 0.38))
        else:
            painter.setPen(QPen(QColor(color), 1, Qt.PenStyle.DashLine))
            painter.setBrush(mixed(colors.base, color, 0.05))
        painter.drawRoundedRect(bar, 3, 3)
        if trip.progress == VoyageProgress.UNDER_WAY:
            flown = QRectF(bar)
            flown.setRight(min(bar.right(), scale.x(trip.now.hours)))
            painter.fillRect(flown.adjusted(1, 1, 0, -1), mixed(colors.base, color, 0.38))
        if bar.width() > self.line * 3:
            words = bar.intersected(scale.box).adjusted(4, 0, -3, 0)
            draw_text(
                painter, words, self.editor.state.places.renamed(trip.name), colors.text, LEFT
            )
