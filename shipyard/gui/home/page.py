"""Home: the ways to start on the left, and recent work and the examples on the right."""

from collections.abc import Generator

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from shipyard.drawing.style import resized
from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.home.cards import FileCard, StartCard
from shipyard.gui.jobs import Job
from shipyard.gui.page import Area, Page
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, holding, label, row
from shipyard.paths import examples
from shipyard.stored import EXAMPLE_KINDS, FileType

ACROSS = 7
ABOUT = {
    FileType.SHIP: "Fill a hull's 20 slots, and see its statistics change.",
    FileType.VOYAGE: "Plan a trip, watch the fuel fall, and play it at the table.",
    FileType.MAP: "Draw stars or ground, and click out routes across them.",
    FileType.CAMPAIGN: "Carry fuel, damage and money from one voyage to the next.",
}


class HomePage(Page):
    def __init__(self, session: Session, file_commands: FileCommands, commands: Commands) -> None:
        super().__init__()
        self.session, self.file_commands, self.job = session, file_commands, Job(self)
        starts = {
            FileType.SHIP: commands.new_ship,
            FileType.VOYAGE: commands.new_voyage,
            FileType.MAP: commands.new_map,
            FileType.CAMPAIGN: commands.new_campaign,
        }
        self.starts = [StartCard(kind, ABOUT[kind], start) for kind, start in starts.items()]
        others = [
            button("Open a file…", file_commands.ask_to_open),
            button("Design a ship for me…", commands.design),
            button("Paste a design from a forum…", commands.paste_design),
            button("Import a sector or a table of places…", file_commands.ask_to_import_map),
            button("Read the manual", commands.manual),
        ]
        name, line = self._heading("Shipyard", 2.4), self.fontMetrics().height()
        purpose = label("Ships and voyages for your table.", "muted")
        groups = column(name, purpose, spacing=0), column(*self.starts, spacing=8), column(*others)
        left = holding(column(*groups, None, spacing=line))
        left.setFixedWidth(line * 18)
        self.nothing_recent = label("What you save or open will be listed here.", "muted")
        self.grid = QGridLayout()
        self.grid.setSpacing(line // 2)
        for place, text in ((0, "Recent work"), (2, "Examples")):
            self.grid.addWidget(self._heading(text, 1.2), place, 0, 1, ACROSS)
        self.grid.addWidget(self.nothing_recent, 1, 0, 1, ACROSS)
        for place in range(ACROSS):
            self.grid.setColumnStretch(place, 1)
        paths = [path for kind in EXAMPLE_KINDS for path in examples(kind.suffix)]
        self.recent = self._lay(ACROSS, 1)
        self.examples = self._lay(len(paths), 3)
        for card, path in zip(self.examples, paths, strict=True):
            card.stand_for(path)
        self.setLayout(row(left, (self.grid, 1), margin=line, spacing=line * 3 // 2))

    def _heading(self, text: str, size: float) -> QLabel:
        heading = label(text)
        heading.setFont(resized(self.font(), size, bold=True))
        return heading

    def _lay(self, count: int, first_row: int) -> list[FileCard]:
        cards = [FileCard(self.file_commands.open) for _ in range(count)]
        for index, card in enumerate(cards):
            self.grid.addWidget(card, first_row + index // ACROSS, index % ACROSS)
        return cards

    def showEvent(self, event: QShowEvent) -> None:
        recent = [p for p in self.session.preferences.paths(Preference.RECENT) if p.is_file()]
        self.nothing_recent.setHidden(bool(recent))
        for index, card in enumerate(self.recent):
            card.setVisible(index < len(recent))
            if index < len(recent):
                card.stand_for(recent[index])
        self.job.start(self._reading(), lambda _: None)

    def _reading(self) -> Generator[None, None, None]:
        for card in (*self.recent, *self.examples):
            if card.item is None and not card.isHidden():
                card.read()
                yield

    def area(self, area: Area) -> QWidget | None:
        return self.starts[0] if area == Area.MAIN else None
