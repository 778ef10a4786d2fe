"""The details dock."""

from functools import partial

from PySide6.QtWidgets import QListWidgetItem

from shipyard.gui import theme
from shipyard.gui.ship.editor import Bench
from shipyard.gui.widgets import Pages, Panel, column, text_list

SHIP_PAGES = ("Ship", "Crew", "Power", "Sheet")


class ProblemsPage(Panel):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.changed)
        self.bench = bench
        self.problems = text_list()
        self.problems.setAccessibleName("Problems")
        self.problems.itemClicked.connect(self._select)
        self.problems.itemActivated.connect(self._select)
        self.setLayout(column(self.problems, margin=3))

    def _select(self, item: QListWidgetItem) -> None:
        problems, index = self.bench.problems, self.problems.row(item)
        if index < len(problems) and (slot := problems[index].slot):
            self.bench.select([slot])

    def refresh(self) -> None:
        colors = theme.colors()
        icons = {
            "error": ("circle-x", colors.error),
            "warning": ("triangle-alert", colors.warning),
            "note": ("info", colors.muted),
        }
        self.problems.clear()
        for problem in self.bench.problems:
            QListWidgetItem(theme.icon(*icons[problem.severity]), problem.message, self.problems)
        if not self.bench.problems:
            QListWidgetItem(
                theme.icon("check", colors.good), "The design breaks no rule.", self.problems
            )


def _slot_page(bench: Bench) -> Panel:
    from shipyard.gui.ship.slot_page import SlotPage

    return SlotPage(bench)


def _ship_page(title: str, bench: Bench) -> Panel:
    from shipyard.gui.ship import ship_pages  # with the travel rules, which start-up leaves out

    pages = (ship_pages.ShipPage, ship_pages.CrewPage, ship_pages.PowerPage, ship_pages.SheetPage)
    return pages[SHIP_PAGES.index(title)](bench)


class Details(Pages):
    def __init__(self, bench: Bench) -> None:
        super().__init__(
            "Details",
            {
                "Slot": partial(_slot_page, bench),
                **{title: partial(_ship_page, title, bench) for title in SHIP_PAGES},
                "Problems": lambda: ProblemsPage(bench),
            },
        )
