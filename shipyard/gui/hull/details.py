"""The details dock."""

from PySide6.QtWidgets import QListWidgetItem

from shipyard.gui import theme
from shipyard.gui.hull.bench import Bench
from shipyard.gui.hull.ship_pages import CrewPage, PowerPage, SheetPage, ShipPage
from shipyard.gui.hull.slot_page import SlotPage
from shipyard.gui.widgets import Pages, Panel, column, text_list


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


class Details(Pages):
    def __init__(self, bench: Bench) -> None:
        super().__init__(
            "Details",
            {
                "Slot": lambda: SlotPage(bench),
                "Ship": lambda: ShipPage(bench),
                "Crew": lambda: CrewPage(bench),
                "Power": lambda: PowerPage(bench),
                "Sheet": lambda: SheetPage(bench),
                "Problems": lambda: ProblemsPage(bench),
            },
        )
