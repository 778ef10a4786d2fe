"""A second window, for the players. It is given a `Screen`, and can reach nothing else."""

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from shipyard.drawing.chart.route import Route, route_of
from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import CENTRE, resized
from shipyard.gui import theme
from shipyard.gui.map.viewer import MapViewer, Marker
from shipyard.gui.strip import StripView
from shipyard.gui.voyage.play.card import LastRoll, Results
from shipyard.gui.voyage.play.lettering import Plate, letter, prose, sized
from shipyard.gui.voyage.play.pictures import Strip
from shipyard.gui.voyage.play.standing import GaugeView
from shipyard.gui.widgets import OneLine, column, holding, label, row, say
from shipyard.players.in_play import ships_map
from shipyard.reports.play_card import Card, News
from shipyard.reports.strip import Strip as CampaignStrip
from shipyard.reports.table_screen import Screen
from shipyard.ships.design import Design

LINES_ACROSS, LINES_DOWN = 72, 38  # the window holds this much type, whatever its size
MOST_ENEMIES = 6


class Portrait(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.ship: Design | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.ship:
            with QPainter(self) as painter:
                paint_portrait(painter, QRectF(self.rect()), self.ship, theme.colors())


class RollInHand(Plate):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.subject = sized(OneLine(), 1.3, True), prose(role="muted")
        self.takes, self.results = prose(1.8, bold=True), sized(Results(), 0.9)
        self.setLayout(column(self.title, self.subject, self.takes, self.results, margin=10))

    def show_card(self, card: Card | None) -> None:
        self.setVisible(card is not None)
        if card:
            self.title.setText(card.title)
            say(self.subject, card.subject or card.stakes.why)
            say(self.takes, card.stakes.takes)
            self.results.show_bands(card.stakes.bands)


class PlayersScreen(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Shipyard: the players' screen (F11 fills the monitor)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.shown = Screen()
        self.map, self.strip = sized(MapViewer(), 0.85), sized(Strip(), 0.9)
        self.large, self.small = Portrait(), Portrait()
        self.name, self.where = sized(OneLine(), 1.9, True), sized(OneLine(), 1.25)
        self.date, self.fuel = sized(OneLine(), 1.25, True), sized(GaugeView())
        self.condition, self.cargo = prose(role="warning"), prose(role="muted")
        self.top, self.jobs = sized(StripView(), 1.15), prose(1.1)
        self.fight, self.enemies = Plate(), prose(1.3, bold=True)
        self.fight.setLayout(column(self.enemies, margin=10))
        self.roll, self.last = RollInHand(), LastRoll()
        self.log, self.cover = sized(QPlainTextEdit(readOnly=True), 1.1), sized(label(), 1.6)
        self.log.setAccessibleName("Log, newest first")
        self.log.setFrameShape(QFrame.Shape.NoFrame)
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.cover.setAlignment(CENTRE)
        self._arrange()

    def _arrange(self) -> None:
        vessel, log = Plate(), Plate()
        heading = row((column(self.name, self.where, self.date, spacing=0), 3), (self.small, 2))
        vessel.setLayout(
            column(heading, self.fuel, self.condition, self.cargo, self.jobs, margin=10, spacing=6)
        )
        log.setLayout(column(self.log, margin=6))
        left = holding(column((self.map, 1), (self.large, 1), self.strip, spacing=8))
        right = holding(column(vessel, self.fight, self.roll, self.last, (log, 1), spacing=8))
        for side in (left, right):  # or large type would keep the window from shrinking again
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table = holding(
            column(self.top, (row((left, 4), (right, 3), spacing=8), 1), spacing=8)
        )
        self.setLayout(column((self.table, 1), (self.cover, 1), margin=8))

    def show_screen(self, screen: Screen | None) -> None:
        """None blanks it."""
        self.table.setVisible(screen is not None)
        say(self.cover, "" if screen else "Waiting for the GM")
        self.shown = screen = screen or Screen()
        plan = screen.plan if screen.card else None
        for widget, text in (
            (self.name, screen.name),
            (self.where, screen.where),
            (self.date, screen.date),
        ):
            widget.setText(text)
        self._show_vessel(screen)
        self.fuel.show_gauges(list(screen.gauges))
        self.roll.show_card(None if screen.fight else screen.card)
        self.last.show_news(screen.news)
        self.last.setVisible(screen.news != News() and not screen.fight)
        self.log.setPlainText(
            "\n".join(f"{date}: {text}" if date else text for date, text in screen.log)
        )
        self.strip.setVisible(plan is not None)
        if plan:
            self.strip.show_plan(plan)
        self.map.setVisible(screen.chart is not None)
        if screen.chart:
            within = ships_map(plan, screen.chart) if plan else ()
            route = route_of(plan, within) if plan else Route()
            route = route._replace(ship=route.ship or (None if within else screen.point))
            others = [] if within else [Marker(*each, is_stranger=True) for each in screen.others]
            self.map.show_map(screen.chart.at(within), route, others)
        self.large.setVisible(screen.chart is None)
        self.large.ship, self.small.ship = screen.ship, screen.ship if screen.chart else None
        self._set_type()
        self.update()

    def _show_vessel(self, screen: Screen) -> None:
        """A campaign's strip says what its card would."""
        self.top.show_strip(screen.strip or CampaignStrip())
        self.top.setVisible(screen.strip is not None)
        for each in (self.date, self.fuel):
            each.setVisible(screen.strip is None)
        say(self.condition, "" if screen.strip else screen.condition)
        say(self.cargo, "" if screen.strip else screen.cargo)
        say(self.jobs, "\n".join(screen.jobs))
        self.fight.setVisible(screen.fight is not None)
        if screen.fight:
            ships = (f"{name}: {look}" for name, look in screen.fight.ships[:MOST_ENEMIES])
            self.enemies.setText("\n".join([f"In action, round {screen.fight.round:,}", *ships]))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _set_type(self) -> None:
        room = min(self.width() / LINES_ACROSS, self.height() / LINES_DOWN)
        letter(self, resized(self.font(), max(0.85, room / self.fontMetrics().height())))
        line = self.cargo.fontMetrics().height()
        self.fuel.setFixedHeight(round(line * max(2.8, 1.3 * len(self.shown.gauges))))
        self.last.setFixedHeight(round(line * 4.3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_type()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # a new look puts every font back
            QTimer.singleShot(0, self, self._set_type)

    def _fill_monitor(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (
            event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        ):
            self._fill_monitor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_monitor()
