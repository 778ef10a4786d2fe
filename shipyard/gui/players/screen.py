"""This module has the players' window.

It is handed only what they may see, and can reach nothing else.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from shipyard.drawing.maps.route import DrawnRoute, route_of
from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import CENTRE, resized
from shipyard.gui import theme
from shipyard.gui.campaign_status_strip import CampaignStatusStrip
from shipyard.gui.map.vessel_positions_view import VesselMap, VesselMarker
from shipyard.gui.voyage.play.font_scaling import Plate, prose, set_fonts, sized
from shipyard.gui.voyage.play.map_and_plot import ProgressStrip
from shipyard.gui.voyage.play.roll_card import LastRoll, RollResultsView
from shipyard.gui.voyage.play.ship_status import GaugeView
from shipyard.gui.widgets import (
    LazyWidget,
    OneLineLabel,
    column,
    label,
    row,
    set_text_or_hide,
    widget_with,
)
from shipyard.players.voyage_progress import ships_map
from shipyard.reports.campaign_status_bar import CampaignStatus as CampaignStrip
from shipyard.reports.current_leg_card import PlayCard, PlayNews
from shipyard.reports.players_screen import PlayersScreenContent
from shipyard.ships.design import Design
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Within

if TYPE_CHECKING:
    from shipyard.gui.players.deck_plan_panel import PlayersDeckPanel
    from shipyard.gui.players.port_panel import PlayersPortPanel
    from shipyard.reports.players_decks import SeenDecks
    from shipyard.reports.port_on_show import PortView

# The window holds this much type, whatever its size.
LINES_ACROSS = 72
LINES_DOWN = 38
MOST_ENEMIES = 6


class PlayersShipPicture(QWidget):
    """This widget draws a ship's picture on the players' screen."""

    def __init__(self) -> None:
        super().__init__()
        self.ship: Design | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.ship:
            with QPainter(self) as painter:
                paint_portrait(painter, QRectF(self.rect()), self.ship, theme.colors())


class NextRollPanel(Plate):
    """This panel shows the players the roll that is to be made, and what each result means."""

    def __init__(self) -> None:
        super().__init__()
        self.title = sized(OneLineLabel(), 1.3, bold=True)
        self.subject = prose(role="muted")
        self.takes = prose(1.8, bold=True)
        self.results = sized(RollResultsView(), 0.9)
        self.setLayout(column(self.title, self.subject, self.takes, self.results, margin=10))

    def show_card(self, card: PlayCard | None) -> None:
        self.setVisible(card is not None)
        if card:
            self.title.setText(card.title)
            set_text_or_hide(self.subject, card.subject or card.stakes.why)
            set_text_or_hide(self.takes, card.stakes.takes)
            self.results.show_bands(card.stakes.bands)


def _deck_panel() -> "PlayersDeckPanel":
    from shipyard.gui.players.deck_plan_panel import PlayersDeckPanel

    return PlayersDeckPanel()


def _port_panel() -> "PlayersPortPanel":
    from shipyard.gui.players.port_panel import PlayersPortPanel

    return PlayersPortPanel()


class PlayersScreen(QWidget):
    """This window shows the players their ship, the map, the next roll and the log.

    A deck plan or a port can take their place. Its type grows with it, to be read across a table.
    """

    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Shipyard: the players' screen (F11 fills the monitor)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.shown = PlayersScreenContent()
        self.map = sized(VesselMap(), 0.85)
        self.strip = sized(ProgressStrip(), 0.9)
        self.large = PlayersShipPicture()  # in place of a map
        self.small = PlayersShipPicture()  # beside the name, when there is a map
        self.name = sized(OneLineLabel(), 1.9, bold=True)
        self.where = sized(OneLineLabel(), 1.25)
        self.date = sized(OneLineLabel(), 1.25, bold=True)
        self.fuel = sized(GaugeView())
        self.condition = prose(role="warning")
        self.cargo = prose(role="muted")
        self.top = sized(CampaignStatusStrip(), 1.15)
        self.jobs = prose(1.1)
        self.fight = Plate()
        self.enemies = prose(1.3, bold=True)
        self.fight.setLayout(column(self.enemies, margin=10))
        self.roll = NextRollPanel()
        self.last = LastRoll()
        self.log = sized(QPlainTextEdit(readOnly=True), 1.1)
        self.cover = sized(label(), 1.6)
        self.deck_plan = LazyWidget(_deck_panel, waits=True)
        self.port = LazyWidget(_port_panel, waits=True)
        self.log.setAccessibleName("Log, newest first")
        self.log.setFrameShape(QFrame.Shape.NoFrame)
        self.log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.log.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.cover.setAlignment(CENTRE)
        self._arrange()

    def _arrange(self) -> None:
        vessel = Plate()
        log = Plate()
        heading = row((column(self.name, self.where, self.date, spacing=0), 3), (self.small, 2))
        vessel.setLayout(
            column(heading, self.fuel, self.condition, self.cargo, self.jobs, margin=10, spacing=6)
        )
        log.setLayout(column(self.log, margin=6))
        left = widget_with(column((self.map, 1), (self.large, 1), self.strip, spacing=8))
        right = widget_with(column(vessel, self.fight, self.roll, self.last, (log, 1), spacing=8))
        for side in (left, right):  # or large type would keep the window from shrinking again
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table = widget_with(row((left, 4), (right, 3), spacing=8))
        parts = (self.table, 1), (self.deck_plan, 1), (self.port, 1), (self.cover, 1)
        self.setLayout(column(self.top, *parts, margin=8, spacing=8))

    def show_screen(
        self,
        screen: PlayersScreenContent | None,
        decks: "SeenDecks | None" = None,
        port: "PortView | None" = None,
    ) -> None:
        """Show these contents to the players, or only their status strip over decks or a port.

        With none of them, the screen says "Waiting for the GM".
        """
        self.table.setVisible(screen is not None and decks is None and port is None)
        self.port.setVisible(port is not None and decks is None)
        if port:
            self.port.content.show_port(port)
        self.deck_plan.setVisible(decks is not None)
        if decks:
            self.deck_plan.content.show_decks(decks)
        set_text_or_hide(self.cover, "" if screen or decks else "Waiting for the GM")
        screen = screen or PlayersScreenContent()
        self.shown = screen
        plan = screen.plan if screen.card else None
        self.name.setText(screen.name)
        self.where.setText(screen.where)
        self.date.setText(screen.date)
        self._show_vessel(screen)
        self.fuel.show_gauges(list(screen.gauges))
        self.roll.show_card(None if screen.fight else screen.card)
        self.last.show_news(screen.news)
        self.last.setVisible(screen.news != PlayNews() and not screen.fight)
        lines = [f"{date}: {text}" if date else text for date, text in screen.log]
        self.log.setPlainText("\n".join(lines))
        self.strip.setVisible(plan is not None)
        if plan:
            self.strip.show_plan(plan)
        self._show_map_or_ship(screen, plan)
        self._fit_fonts()
        self.update()

    def _show_map_or_ship(self, screen: PlayersScreenContent, plan: Plan | None) -> None:
        self.map.setVisible(screen.chart is not None)
        self.large.setVisible(screen.chart is None)
        self.large.ship = screen.ship
        self.small.ship = None
        if screen.chart is None:
            return
        self.small.ship = screen.ship
        inner_map: Within = ()
        route = DrawnRoute()
        if plan:
            inner_map = ships_map(plan, screen.chart)
            route = route_of(plan, inner_map)
        others = []
        if not inner_map:  # the screen's points are on the outermost map
            route = route._replace(ship=route.ship or screen.point)
            others = [VesselMarker(point, name, is_stranger=True) for point, name in screen.others]
        self.map.show_map(screen.chart.at(inner_map), route, others)

    def _show_vessel(self, screen: PlayersScreenContent) -> None:
        """Show the players their ship's damage and cargo, its jobs, and any fight that it is in.

        In a campaign a bar at the top has the date, fuel, damage and cargo, so the separate labels
        for those are hidden.
        """
        self.top.show_strip(screen.strip or CampaignStrip())
        self.top.setVisible(screen.strip is not None)
        for each in (self.date, self.fuel):
            each.setVisible(screen.strip is None)
        if screen.strip:
            set_text_or_hide(self.condition, "")
            set_text_or_hide(self.cargo, "")
        else:
            set_text_or_hide(self.condition, screen.condition)
            set_text_or_hide(self.cargo, screen.cargo)
        set_text_or_hide(self.jobs, "\n".join(screen.jobs))
        self.fight.setVisible(screen.fight is not None)
        if screen.fight:
            ships = (f"{name}: {look}" for name, look in screen.fight.ships[:MOST_ENEMIES])
            self.enemies.setText("\n".join([f"In action, round {screen.fight.round:,}", *ships]))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _fit_fonts(self) -> None:
        room = min(self.width() / LINES_ACROSS, self.height() / LINES_DOWN)
        set_fonts(self, resized(self.font(), max(0.85, room / self.fontMetrics().height())))
        line = self.cargo.fontMetrics().height()
        self.fuel.setFixedHeight(round(line * max(2.8, 1.3 * len(self.shown.gauges))))
        self.last.setFixedHeight(round(line * 4.3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_fonts()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # a new look puts every font back
            QTimer.singleShot(0, self, self._fit_fonts)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_escaping = event.key() == Qt.Key.Key_Escape and self.isFullScreen()
        if event.key() == Qt.Key.Key_F11 or is_escaping:
            self._toggle_full_screen()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()
