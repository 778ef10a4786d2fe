"""This module has the panel under a ship or a map that shows a voyage's legs and fuel plot."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from shipyard.errors import InputError
from shipyard.gui import prompts, theme
from shipyard.gui.base_page import Panes
from shipyard.gui.inputs import DropDown, scrolling
from shipyard.gui.legs.editing_state import VoyageEditor
from shipyard.gui.legs.leg_form import LegPanel
from shipyard.gui.legs.table import LegsTable
from shipyard.gui.legs.toolbar_and_advice import (
    AdvicePanel,
    FuelAndArrivalPlots,
    LegTools,
    ShipChooser,
    verdict_of,
)
from shipyard.gui.preferences import Preference
from shipyard.gui.widgets import (
    LazyWidget,
    OneLineLabel,
    Panel,
    action,
    button,
    column,
    escape_ampersands,
    menu_tool,
    row,
    tool,
    widget_with,
)
from shipyard.ships.design import Design
from shipyard.stored_document import FileType
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.try_ship_on_voyage import trial_of, voyage_in

ROOM_FOR_THE_FORM = 108  # lines of text across


class RoutePanel(Panel):
    """This panel, under a ship or a map, shows one of its voyages as legs and a fuel plot."""

    def __init__(self, editor: VoyageEditor, new_voyage: Callable[[], object]) -> None:
        self.editor = editor
        self.session = editor.session
        super().__init__(editor.changed, editor.worked_out, self.session.documents_changed)
        self.table = LegsTable(editor)
        self.plots = FuelAndArrivalPlots(editor)
        self.advice = AdvicePanel(editor)
        self.form = scrolling(LazyWidget(lambda: LegPanel(editor)))
        panes = [(self.table, 38, 0), (self.plots, 50, 1), (self.form, 20, 0)]
        self.body = widget_with(
            column((Panes(self.session, "route", panes), 1), self.advice, spacing=2)
        )
        self.fold = tool("chevron-down", "Fold or unfold the route panel", self._fold)
        self.voyages = DropDown[AnyDocument]("The voyage shown")
        self.voyages.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToContents)
        self.voyages.chosen.connect(self.session.show_voyage)
        self.verdict = OneLineLabel("heading")
        self.tools = LegTools(editor, self.table)
        self.flown_by = ShipChooser(editor)
        self.new = tool("route", "Plan a new voyage", new_voyage, "New voyage…")
        self.trial, self.trials = menu_tool(
            "rocket", "Fly a copy of another voyage with this ship", "Try this ship on…"
        )
        self.trials.aboutToShow.connect(self._list_trials)
        self.open = button("Open its page", self._open)
        left = self.fold, self.voyages, (self.verdict, 1), self.tools, self.plots.axis
        self.top = widget_with(row(*left, self.flown_by, self.new, self.trial, self.open, margin=1))
        self.setLayout(column(self.top, (self.body, 1), spacing=1))

    def opened(self) -> QWidget:
        """Expand the collapsible panel of a voyage's legs, and return the widget to focus."""
        if self.session.preferences.is_on(Preference.FOLDED):
            self._fold()
        return self.table if self.editor.document else self.new

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.form.setVisible(self.width() >= ROOM_FOR_THE_FORM * self.fontMetrics().height())

    def _fold(self) -> None:
        is_folded = self.session.preferences.is_on(Preference.FOLDED)
        self.session.prefer(Preference.FOLDED, "" if is_folded else "yes")

    def _open(self) -> None:
        if self.editor.document:
            self.session.show(self.editor.document)

    def _list_trials(self) -> None:
        session, menu = self.session, self.trials
        menu.clear()
        others = [
            d for d in session.workspace.all(Voyage) if d not in session.document_focus.voyages
        ]
        for each in others:
            action(menu, escape_ampersands(each.title), partial(self._try, each.value))
        menu.addSeparator()
        for path, name in session.files_to_offer(FileType.VOYAGE):
            action(menu, escape_ampersands(name), partial(self._try_file, path))
        menu.addSeparator()
        action(menu, "Another voyage…", self._ask_for_trial)

    def _ask_for_trial(self) -> None:
        folder, kind = self.session.preferences.folder, "Shipyard voyages (*.voyage)"
        for path in prompts.files_to_open(self, "Try this ship on", folder, kind):
            self._try_file(path)

    def _try_file(self, path: Path) -> None:
        try:
            self._try(voyage_in(self.session.workspace, path))
        except InputError as error:
            prompts.tell(self, str(error))

    def _try(self, voyage: Voyage) -> None:
        session = self.session
        if session.front and (ship := session.front.holding(Design)):
            trial = trial_of(voyage, ship)
            session.show_voyage(session.workspace.add(trial, pristine=True))
            self.opened()

    def refresh(self) -> None:
        session, document = self.session, self.editor.document
        under_ship = bool(session.front and session.front.kind == FileType.SHIP)
        is_open = document is not None and not session.preferences.is_on(Preference.FOLDED)
        related = session.document_focus.voyages
        shown = [each for each in session.workspace.open if each in related]
        self.voyages.offer([(each, session.workspace.title_of(each)) for each in shown])
        if document:
            self.voyages.show_value(document)
            self.verdict.setText(verdict_of(self.editor))
        elif under_ship:
            self.verdict.setText("Plan a voyage, and see how far this ship's fuel goes.")
        else:
            self.verdict.setText("With the Travel tool, click one place and then another.")
        if is_open != self.tools.isVisibleTo(self):
            self.fold.setIcon(theme.icon("chevron-down" if is_open else "chevron-up"))
        for widget in (self.fold, self.voyages, self.open):
            widget.setVisible(document is not None)
        self.tools.setVisible(is_open)
        self.plots.axis.setVisible(is_open)
        self.flown_by.setVisible(document is not None and not under_ship)
        self.trial.setVisible(under_ship)
