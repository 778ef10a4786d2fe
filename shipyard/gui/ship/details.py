"""The details dock."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidgetItem

from shipyard.gui import theme
from shipyard.gui.inputs import Pages, text_list
from shipyard.gui.ship.editor import ShipEditor
from shipyard.gui.widgets import Panel, column
from shipyard.reports.legality import findings
from shipyard.ships.kinds import Severity

SHIP_PAGES = ("Ship", "Crew", "Power", "Sheet")
ROOM_FOR_OVERVIEW = 34  # lines of text


class ProblemsPage(Panel):
    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.problems = text_list()
        self.problems.setAccessibleName("Problems")
        self.problems.itemClicked.connect(self._select)
        self.problems.itemActivated.connect(self._select)
        self.setLayout(column(self.problems, margin=3))

    def _select(self, item: QListWidgetItem) -> None:
        problems, index = findings(self.editor.problems), self.problems.row(item)
        if index < len(problems) and (slot := problems[index].slot):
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
            QListWidgetItem(theme.icon(*icons[problem.severity]), problem.text, self.problems)
        if not self.editor.problems:
            QListWidgetItem(
                theme.icon("check", colors.good), "The design breaks no rule.", self.problems
            )


def _ship_page(title: str, editor: ShipEditor) -> Panel:
    from shipyard.gui.ship import ship_pages  # with the travel rules, which start-up leaves out

    pages = (
        ship_pages.FeaturesPage,
        ship_pages.CrewPage,
        ship_pages.PowerPage,
        ship_pages.SheetPage,
    )
    return pages[SHIP_PAGES.index(title)](editor)


class Details(Pages):
    tall = Signal(bool)

    def __init__(self, editor: ShipEditor) -> None:
        super().__init__(
            "Details",
            {
                "Slot": partial(self._slot_page, editor),
                **{title: partial(_ship_page, title, editor) for title in SHIP_PAGES},
                "Problems": lambda: ProblemsPage(editor),
            },
        )

    @property
    def is_tall(self) -> bool:
        return self.height() >= self.fontMetrics().height() * ROOM_FOR_OVERVIEW

    def _slot_page(self, editor: ShipEditor) -> Panel:
        from shipyard.gui.ship.slot_page import SlotPage

        page = SlotPage(editor)
        page.overview.setVisible(self.is_tall)
        self.tall.connect(page.overview.setVisible)
        return page

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.tall.emit(self.is_tall)
