"""This module has a voyage's page, where it is planned and then played."""

from functools import partial

from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabBar, QWidget

from shipyard.drawing.style import resized
from shipyard.gui.base_page import FocusArea, Page, Panes
from shipyard.gui.inputs import LazyTabs, scrolling
from shipyard.gui.legs.leg_form import LegPanel
from shipyard.gui.legs.table import LegsTable
from shipyard.gui.legs.toolbar_and_advice import (
    AdvicePanel,
    FuelAndArrivalPlots,
    LegTools,
    ShipChooser,
    verdict_of,
)
from shipyard.gui.map.editing_state import MapEditor
from shipyard.gui.map.map_with_toolbars import MapPane
from shipyard.gui.map.route_finder_form import RouteFinder
from shipyard.gui.voyage.odds_and_costs_panels import OddsAndCosts, OddsPanel
from shipyard.gui.voyage.play.play_view import PlayView
from shipyard.gui.voyage.tanks_and_performance_form import FuelPanel
from shipyard.gui.voyage.voyage_form import VoyagePanel
from shipyard.gui.widgets import (
    UNLIMITED,
    LazyWidget,
    Panel,
    column,
    label,
    row,
    tip,
    tool,
    widget_with,
)
from shipyard.workspace.documents import AnyDocument

PLAN, PLAY = range(2)
FINDER = "Route"
FORM_LINES = 40
OUTLOOK_LINES = 15
FEWEST_ROWS = 5
SPARE_ROWS = 2
SECRETS = (
    "Play is safe to turn towards the players. This adds what it leaves out: hidden places and "
    "zones, secret legs, your notes, the odds, and the fuel on the legs ahead."
)


class PlanView(Panel):
    """This view is where the GM plans a voyage, with its table of legs, fuel plot and forms.

    The plot is on top or, if the voyage has a map, beside the legs.
    """

    def __init__(self, maps: MapEditor) -> None:
        self.editor = editor = maps.voyage_editor
        super().__init__(editor.changed)
        self.table = LegsTable(editor)
        self.plots = FuelAndArrivalPlots(editor)
        self.advice = AdvicePanel(editor)
        self.tools = LegTools(editor, self.table)
        self.map = LazyWidget(lambda: MapPane(maps))
        forms = {"Leg": LegPanel, "Fuel": FuelPanel, "Odds": OddsPanel, "Voyage": VoyagePanel}
        pages = {title: partial(form, editor) for title, form in forms.items()}
        self.side = LazyTabs("Voyage details", {**pages, FINDER: partial(RouteFinder, maps)})
        self._above = column((self.map, 1))
        self._beside = column()
        self.beside = widget_with(self._beside)
        session = editor.session
        below = Panes(session, "legs", [(self.table, 39, 1), (self.beside, 29, 8)])
        self._legs = legs = widget_with(
            column(row(self.tools, None, self.plots.axis), (below, 1), spacing=1)
        )
        panes = [(widget_with(self._above), 23, 3), (legs, 17, 2)]
        views = Panes(session, "plan", panes, stacked=True)
        self.outlook = LazyWidget(lambda: OddsAndCosts(editor))
        title = row(label("Odds and costs", "heading"), margin=6)
        self._below_form = scrolling(widget_with(column(title, (self.outlook, 1), spacing=0)))
        self._below_form.hide()
        side = widget_with(column((self.side, FORM_LINES), (self._below_form, OUTLOOK_LINES * 2)))
        whole = Panes(session, "voyage", [(views, 69, 12), (side, 21, 1)])
        self.setLayout(column(self.advice, (whole, 1), spacing=2))
        self._has_map: bool | None = None
        self._place_the_plot()
        editor.changed.connect(self._place_the_plot)
        session.shown.connect(self._select_some_leg)
        self.side.currentChanged.connect(self._use_spare_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._use_spare_height()

    def _use_spare_height(self) -> None:
        """Show the voyage's odds and costs under the open form too, if the window is tall."""
        is_tall = self.height() > self.fontMetrics().height() * (FORM_LINES + OUTLOOK_LINES)
        self._below_form.setVisible(
            is_tall and self.side.tabText(self.side.currentIndex()) != "Odds"
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._select_some_leg()

    def _select_some_leg(self) -> None:
        """Select the voyage's last leg if none is selected, so that the leg form is not empty.

        The last is chosen so that a new leg, which follows the selection, still goes at the end.
        """
        editor = self.editor
        if self.isVisible() and editor.voyage.leg and not editor.selection:
            editor.select([len(editor.voyage.leg) - 1])

    def refresh(self) -> None:
        has_map = self.editor.chart is not None
        # A short table leaves its room to the plot above it.
        rows = max(FEWEST_ROWS, len(self.editor.voyage.leg)) + SPARE_ROWS + 1
        needed = (
            rows * self.table.verticalHeader().defaultSectionSize() + self.tools.sizeHint().height()
        )
        self._legs.setMaximumHeight(UNLIMITED if has_map else needed)

    def _place_the_plot(self) -> None:
        """Put the fuel plot at the top of the voyage's page or, if a map goes there, by the legs.

        This is done even while the page is hidden, so that it never draws the previous voyage's
        map.
        """
        has_map = self.editor.chart is not None
        if has_map != self._has_map:
            self._has_map = has_map
            place_for_plots = self._beside if has_map else self._above
            place_for_plots.addWidget(self.plots, 1)
            self.plots.show()
            self.map.setVisible(has_map)
            self.beside.setVisible(has_map)
            self.side.setTabVisible(list(self.side.pages).index(FINDER), has_map)


class VerdictLine(Panel):
    """This headline gives a voyage's expected outcome, such as whether the ship will arrive."""

    def __init__(self, maps: MapEditor) -> None:
        self.editor = maps.voyage_editor
        super().__init__(self.editor.changed, self.editor.worked_out)
        self.text = label(wrap=True)
        self.text.setFont(resized(self.font(), 1.25, bold=True))
        self.setLayout(column(self.text))

    def refresh(self) -> None:
        self.text.setText(verdict_of(self.editor))


class VoyagePage(Page):
    """This page switches between planning a voyage and playing it, and says how it will end."""

    def __init__(self, maps: MapEditor, chooser: QWidget | None = None) -> None:
        """Build the page on which a voyage is planned and played.

        In a campaign, `chooser` lists the voyages, and replaces the drop-down list of ships.
        """
        super().__init__()
        self.editor = editor = maps.voyage_editor
        self.is_embedded = chooser is not None
        self.show_all = QCheckBox("Show the GM's secrets")
        self.show_all.setToolTip(tip(SECRETS))
        self.plan = PlanView(maps)
        self.play = LazyWidget(lambda: PlayView(maps, self.show_all, partial(self.turn_to, "Leg")))
        self.modes = QTabBar(expanding=False)
        self.views = QStackedWidget()
        self.modes.setObjectName("modes")
        self.modes.setAccessibleName("Plan or play")
        for title, view in (("Plan", self.plan), ("Play", self.play)):
            self.modes.addTab(title)
            self.views.addWidget(view)
        self.verdict = VerdictLine(maps)
        self.flown_by = chooser or ShipChooser(editor)
        self.decks = tool("decks", "Open the ship's deck plan", self._open_deck_plan, "Decks")
        ship = row(self.decks, self.flown_by)
        top = row(self.modes, (self.verdict, 1), self.show_all, ship, spacing=14)
        self.setLayout(column(top, (self.views, 1), margin=0 if chooser else 6))
        self._modes: dict[AnyDocument | None, int] = {}
        self._followed: AnyDocument | None = None
        self._had_a_screen = editor.session.players_have_a_screen
        editor.session.players_view_changed.connect(self._follow_players)
        self.modes.currentChanged.connect(self._use_mode)
        self.show_all.toggled.connect(self._show_verdict)
        editor.session.documents_changed.connect(self._follow)
        editor.changed.connect(self._follow_campaign)
        self._show_verdict()
        self._follow()

    def _open_deck_plan(self) -> None:
        from shipyard.workspace.ship_references import VoyageShipReference

        if voyage := self.editor.document:
            self.editor.session.deck_plan_wanted.emit(VoyageShipReference(voyage), voyage)

    def _use_mode(self, mode: int) -> None:
        self._modes[self.editor.document] = mode
        self.show_all.setChecked(self._tells_all)
        self.views.setCurrentIndex(mode)
        self._show_verdict()
        if self.isVisible() and (mode == PLAY or not self.modes.hasFocus()):
            self.go_to(FocusArea.MAIN)

    @property
    def _tells_all(self) -> bool:
        """This is true if the GM's secrets should be visible when the Play view opens on a voyage.

        They are safe to show if the players watch a screen of their own, or if the ship is not the
        party's.
        """
        place = self.editor.in_campaign
        is_gms = place is not None and not place.history.vessel.is_partys
        return is_gms or self.editor.session.players_have_a_screen

    def showEvent(self, event: QShowEvent) -> None:
        self._show_verdict()

    def hideEvent(self, event: QHideEvent) -> None:
        self.editor.session.face_players(self, self.isVisible() and self.hides_secrets)

    def _follow_players(self) -> None:
        if self._had_a_screen != self.editor.session.players_have_a_screen:
            self._had_a_screen = self.editor.session.players_have_a_screen
            self.show_all.setChecked(self._tells_all)

    def _follow_campaign(self) -> None:
        if self.is_embedded and self.editor.document is not self._followed:
            self._follow()

    @property
    def hides_secrets(self) -> bool:
        return self.modes.currentIndex() == PLAY and not self.show_all.isChecked()

    def _show_verdict(self) -> None:
        """Show the line on how the voyage ends, or hide it while the players may be watching."""
        self.show_all.setVisible(self.modes.currentIndex() == PLAY)
        # A campaign's own button is always in view.
        self.decks.setVisible(self.modes.currentIndex() == PLAY and not self.is_embedded)
        self.verdict.text.setVisible(not self.hides_secrets)
        self.flown_by.setVisible(not (self.is_embedded and self.hides_secrets))
        self.editor.session.face_players(self, self.isVisible() and self.hides_secrets)
        if self.isVisible() and self.modes.currentIndex() == PLAY:
            self.editor.session.play_began.emit()

    def _follow(self) -> None:
        """Switch to the Plan or Play tab, whichever the current voyage was last left on.

        A voyage seen for the first time opens on Play if it is under way.
        """
        voyage, document = self.editor.voyage, self.editor.document
        if self.is_embedded:
            is_its_own = self.editor.in_campaign is not None
        else:
            is_its_own = document is self.editor.session.front
        if document and is_its_own:
            if document is not self._followed:
                self._followed = document
                self.show_all.setChecked(self._tells_all)
            under_way = bool(voyage.log or voyage.rolls) and voyage.played < len(voyage.leg)
            self.modes.setCurrentIndex(
                self._modes.setdefault(document, PLAY if under_way else PLAN)
            )

    def turn_to(self, title: str) -> None:
        self.modes.setCurrentIndex(PLAN)
        self.plan.side.turn_to(title)
        self.plan.side.setFocus()

    def start_play(self) -> None:
        self.modes.setCurrentIndex(PLAY)
        self.go_to(FocusArea.MAIN)

    def area(self, area: FocusArea) -> QWidget | None:
        if area == FocusArea.MAIN and self.modes.currentIndex() == PLAY:
            return self.play.content
        if area == FocusArea.MAIN and self.editor.chart:
            return self.plan.map.content.view
        if area == FocusArea.SEARCH:
            return None
        self.modes.setCurrentIndex(PLAN)
        return self.plan.side if area == FocusArea.DETAILS else self.plan.table
