"""The route dock: the legs, the plot, the verdict and the pages beside them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QToolButton

from shipyard.drawing.curves import AXES
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.route.editor import VoyageEditor
from shipyard.gui.route.leg_page import LegPage
from shipyard.gui.route.plot import ArrivalTimes, LinkedPlot
from shipyard.gui.route.table import LegsTable
from shipyard.gui.tabs import DocumentTabs
from shipyard.gui.voyage.fuel_page import AboutPage, FuelPage
from shipyard.gui.voyage.odds_page import OddsPage
from shipyard.gui.voyage.play_page import PlayPage
from shipyard.gui.widgets import (
    Chooser,
    Pages,
    action,
    button,
    column,
    holding,
    label,
    row,
    say,
    tip,
    tool,
    unmarked,
)
from shipyard.model import words
from shipyard.reports.verdict import verdict, warnings
from shipyard.ships.design import Design
from shipyard.stored import FileType, Link
from shipyard.travel import edits
from shipyard.travel.craft_edits import flown_by
from shipyard.travel.kinds import LegKind
from shipyard.units import chance

MOST_FIXES = 4


class RoutePanel(QStackedWidget):
    def __init__(
        self, editor: VoyageEditor, file_commands: FileCommands, new_voyage: Callable[[], object]
    ) -> None:
        super().__init__()
        self.editor, self.session, self.new_voyage = editor, editor.session, new_voyage
        self.table, self.plot = LegsTable(editor), LinkedPlot(editor, self)
        self.histogram = ArrivalTimes(editor)
        pages = {
            "Leg": LegPage,
            "Fuel": FuelPage,
            "Odds": OddsPage,
            "Play": PlayPage,
            "Voyage": AboutPage,
        }
        self.side = Pages(
            "Voyage details", {title: partial(page, editor) for title, page in pages.items()}
        )
        self.verdict, self.warnings = (
            label(role="heading", wrap=True),
            label(role="warning", wrap=True),
        )
        self.refusal = label(role="error", wrap=True)
        editor.refused.connect(
            lambda text: say(self.refusal, f"Not changed. {text[:1].upper()}{text[1:]}")
        )
        editor.changed.connect(self.refusal.hide)
        self.fix_buttons = [button("", partial(self._fix, index)) for index in range(MOST_FIXES)]
        for each in self.fix_buttons:
            each.setAccessibleDescription("Applies this fix to the voyage")
        line, views, whole = self.fontMetrics().height(), QSplitter(), QSplitter()
        views.addWidget(self.table)
        views.addWidget(holding(row((self.plot, 1), self.histogram, spacing=0)))
        views.setSizes([line * 37, line * 33])
        foot = column(
            row((self.verdict, 1), *self.fix_buttons),
            self.refusal,
            self.warnings,
            margin=2,
            spacing=1,
        )
        whole.addWidget(holding(column((views, 1), foot, margin=2, spacing=2)))
        whole.addWidget(self.side)
        whole.setStretchFactor(0, 1)
        whole.setSizes([line * 60, line * 19])
        for splitter in (views, whole):
            splitter.setChildrenCollapsible(False)
        advice = label(
            "No voyage is open. Plan one, and see how far this ship's fuel goes.", "muted"
        )
        self.addWidget(
            holding(column(None, row(None, advice, button("New voyage", new_voyage), None), None))
        )
        self.addWidget(whole)
        self._build_title_bar(file_commands)
        self.refusal.hide()
        for signal in (editor.changed, editor.worked_out, self.session.listed):
            signal.connect(self._refresh)
        self._refresh()

    def _build_title_bar(self, file_commands: FileCommands) -> None:
        editor = self.editor
        self.add_button = tool("plus", "Add a leg after the selected one", text="Add leg")
        kinds = QMenu(self.add_button)
        for kind in LegKind:
            action(
                kinds,
                "Stop to refuel" if kind == LegKind.STOP else words(kind),
                partial(self.add_leg, kind),
            )
        self.add_button.setMenu(kinds)
        self.add_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.add_button.setStyleSheet("::menu-indicator { width: 0 }")
        self.ship = Chooser[Link]("The ship that flies it")
        self.ship.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.ship.chosen.connect(
            lambda ship: editor.apply(
                flown_by(editor.voyage, ship, editor.plan.rules[0]), "Change the ship"
            )
        )
        self.axis = Chooser("The plot's axis", [(axis, f"By {axis}") for axis in AXES])
        self.axis.chosen.connect(self.plot.use_axis)
        copy, delete = (
            tool("copy", "Duplicate the legs", self.table.duplicate),
            tool("trash-2", "Delete the legs", self.table.delete),
        )
        self.tools = holding(
            row(self.add_button, copy, delete, label("   Flown by", "muted"), self.ship, self.axis)
        )
        self.tabs = DocumentTabs(self.session, True, file_commands.close)
        layout = row(
            self.tabs, tool("plus", "New voyage", self.new_voyage), label("     "), self.tools, None
        )
        layout.setContentsMargins(4, 0, 4, 0)
        self.title_bar = holding(layout)

    def add_leg(self, kind: LegKind | None = None) -> None:
        editor = self.editor
        if editor.document is None:
            self.new_voyage()
        legs = editor.voyage.leg
        index = max(
            editor.voyage.played,
            editor.selection[-1] + 1 if editor.selection else len(legs),
        )
        last = legs[index - 1] if index else None
        kind = kind or (last.kind if last and last.moves else LegKind.INTERPLANETARY)
        leg = edits.new_leg(kind, last.craft if last and last.kind == kind else "")
        if editor.attempt(lambda voyage: edits.inserted(voyage, index, [leg]), "Add a leg"):
            editor.select([index])
            self.table.setFocus()

    def _fix(self, index: int) -> None:
        self.editor.apply_fix(self.editor.fixes[index])

    def _refresh(self) -> None:
        editor, workspace = self.editor, self.session.workspace
        plan, is_open = editor.plan, editor.document is not None
        self.setCurrentIndex(int(is_open))
        self.tools.setVisible(is_open)
        ships = dict.fromkeys(filter(None, [*workspace.all(Design), self.session.flown]))
        offered = [(each.link, workspace.title_of(each)) for each in ships]
        self.ship.offer([*offered, (Link(FileType.SHIP), "No ship (typed figures)")])
        self.ship.show_value(plan.voyage.ship)
        odds = f" Chance of arriving: {chance(editor.odds.arrive)}." if editor.odds else ""
        self.verdict.setText(verdict(plan) + odds)
        found = warnings(plan)
        say(
            self.warnings,
            " ".join(found[:2]) + (f" ({len(found) - 2} more under Odds)" if found[2:] else ""),
        )
        for index, each in enumerate(self.fix_buttons):
            each.setVisible(index < len(editor.fixes))
            if index < len(editor.fixes):
                each.setText(unmarked(editor.fixes[index].label))
                each.setToolTip(tip("Apply this fix. Undo takes it back."))
