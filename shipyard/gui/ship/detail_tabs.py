"""This module has the tabs to the right of the hull, for the slot, the ship and its problems."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidgetItem, QWidget

from shipyard.gui import theme
from shipyard.gui.inputs import LazyTabs, text_list
from shipyard.gui.ship.editing_state import ShipEditor
from shipyard.gui.widgets import Panel, column
from shipyard.reports.design_problems import findings
from shipyard.ships.enums import Severity

WHOLE_SHIP_TABS = ("Ship", "Crew", "Power", "Sheet")
CARD_TIP = "What players ask: costs, supplies, landings and the time for some trips"
ROOM_FOR_OVERVIEW = 34  # lines of text


class ProblemsPanel(Panel):
    """This panel lists the rules that the design breaks. Clicking one selects its slot."""

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.problems = text_list()
        self.problems.setAccessibleName("Problems")
        self.problems.itemClicked.connect(self._select)
        self.problems.itemActivated.connect(self._select)
        self.setLayout(column(self.problems, margin=3))

    def _select(self, item: QListWidgetItem) -> None:
        problems = findings(self.editor.problems)
        index = self.problems.row(item)
        if index >= len(problems):
            return
        if slot := problems[index].slot:
            self.editor.select([slot])

    def refresh(self) -> None:
        colors = theme.colors()
        icons = {
            Severity.ERROR: ("circle-x", colors.error),
            Severity.WARNING: ("triangle-alert", colors.warning),
            None: ("plus", colors.accent),
            Severity.NOTE: ("info", colors.muted),
        }
        self.problems.clear()
        for problem in findings(self.editor.problems):
            icon, color = icons[problem.severity]
            QListWidgetItem(theme.icon(icon, color), problem.text, self.problems)
        if not self.editor.problems:
            QListWidgetItem(
                theme.icon("check", colors.good), "The design breaks no rule.", self.problems
            )


def _whole_ship_panel(title: str, editor: ShipEditor) -> Panel:
    from shipyard.gui.ship import (
        whole_ship_forms,
    )  # with the travel rules, which start-up leaves out

    panels = {
        "Ship": whole_ship_forms.FeaturesPanel,
        "Crew": whole_ship_forms.CrewPanel,
        "Power": whole_ship_forms.PowerPanel,
        "Sheet": whole_ship_forms.SheetPanel,
    }
    return panels[title](editor)


def _card_panel(editor: ShipEditor) -> Panel:
    from shipyard.gui.ship.card_panel import QuestionCardPanel  # with the travel rules

    return QuestionCardPanel(editor)


class ShipDetailTabs(LazyTabs):
    """These tabs beside the hull edit the selected slot and the whole ship, and list problems."""

    tall = Signal(bool)  # whether there is now room for the overview

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(
            "Details",
            {
                "Slot": partial(self._slot_panel, editor),
                **{title: partial(_whole_ship_panel, title, editor) for title in WHOLE_SHIP_TABS},
                "Card": partial(_card_panel, editor),
                "Problems": lambda: ProblemsPanel(editor),
            },
        )
        self.tabBar().setStyleSheet("QTabBar::tab { padding: 4px 5px }")  # so that all seven fit
        self.setTabToolTip(list(self.pages).index("Card"), CARD_TIP)

    def lead_with(self, guests: Mapping[str, QWidget]) -> None:
        """Put some other tabs before the usual ones, in place of any that were there."""
        while self.count() > len(self.pages):
            self.removeTab(0)
        for index, (title, widget) in enumerate(guests.items()):
            self.insertTab(index, widget, title)

    def turn_to(self, title: str) -> QWidget:
        self.setCurrentIndex(self.count() - len(self.pages) + list(self.pages).index(title))
        return self.pages[title].content

    @property
    def is_tall(self) -> bool:
        return self.height() >= self.fontMetrics().height() * ROOM_FOR_OVERVIEW

    def _slot_panel(self, editor: ShipEditor) -> Panel:
        from shipyard.gui.ship.slot_panel import SlotPanel

        page = SlotPanel(editor)
        page.overview.setVisible(self.is_tall)
        self.tall.connect(page.overview.setVisible)
        return page

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.tall.emit(self.is_tall)
