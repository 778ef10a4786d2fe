"""This module lays out Home: ways to start on the left, recent work and examples on the right."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from shipyard.drawing.style import resized
from shipyard.gui.base_page import FocusArea, Page
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.home.new_and_open_buttons import FileCard, StartCard
from shipyard.gui.menu_command_handlers import MenuCommands
from shipyard.gui.preferences import Preference
from shipyard.gui.session import Session
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import button, column, label, row, widget_with
from shipyard.paths import examples
from shipyard.pausable_work import Work
from shipyard.stored_document import EXAMPLE_KINDS, FileType

CARDS_ACROSS = 7
ABOUT = {
    FileType.SHIP: "Fill a hull's 20 slots, and see its statistics change.",
    FileType.VOYAGE: "Plan a trip, watch the fuel fall, and play it at the table.",
    FileType.MAP: "Draw stars or ground, and click out routes across them.",
    FileType.CAMPAIGN: "Carry fuel, damage and money from one voyage to the next.",
}


class HomePage(Page):
    """The HomePage has cards that start a new document, and cards for recent and example files."""

    def __init__(
        self, session: Session, file_commands: FileCommands, commands: MenuCommands
    ) -> None:
        super().__init__()
        self.session = session
        self.file_commands = file_commands
        self.task = BackgroundTask(self)
        line = self.fontMetrics().height()
        starts = {
            FileType.SHIP: commands.new_ship,
            FileType.VOYAGE: commands.new_voyage,
            FileType.MAP: commands.new_map,
            FileType.CAMPAIGN: commands.new_campaign,
        }
        self.starts = [StartCard(kind, ABOUT[kind], start) for kind, start in starts.items()]
        left = self._ways_to_start(commands)
        self.nothing_recent = label("What you save or open will be listed here.", "muted")
        self.grid = QGridLayout()
        self.grid.setSpacing(line // 2)
        self.grid.addWidget(self._heading("Recent work", 1.2), 0, 0, 1, CARDS_ACROSS)
        self.grid.addWidget(self._heading("Examples", 1.2), 2, 0, 1, CARDS_ACROSS)
        self.grid.addWidget(self.nothing_recent, 1, 0, 1, CARDS_ACROSS)
        for index in range(CARDS_ACROSS):
            self.grid.setColumnStretch(index, 1)
        paths = [path for kind in EXAMPLE_KINDS for path in examples(kind.suffix)]
        self.recent = self._add_cards(CARDS_ACROSS, first_row=1)
        self.examples = self._add_cards(len(paths), first_row=3)
        for card, path in zip(self.examples, paths, strict=True):
            card.stand_for(path)
        self.setLayout(row(left, (self.grid, 1), margin=line, spacing=line * 3 // 2))

    def _ways_to_start(self, commands: MenuCommands) -> QWidget:
        line = self.fontMetrics().height()
        others = column(
            button("Open a file…", self.file_commands.ask_to_open),
            button("Design a ship for me…", commands.design),
            button("Paste a design from a forum…", commands.paste_design),
            button("Import a sector or a table of places…", self.file_commands.ask_to_import_map),
            button("Read the manual", commands.manual),
        )
        purpose = label("Ships and voyages for your table.", "muted")
        title = column(self._heading("Shipyard", 2.4), purpose, spacing=0)
        side = widget_with(
            column(title, column(*self.starts, spacing=8), others, None, spacing=line)
        )
        side.setFixedWidth(line * 18)
        return side

    def _heading(self, text: str, size: float) -> QLabel:
        heading = label(text)
        heading.setFont(resized(self.font(), size, bold=True))
        return heading

    def _add_cards(self, count: int, first_row: int) -> list[FileCard]:
        cards = [FileCard(self.file_commands.open) for _ in range(count)]
        for index, card in enumerate(cards):
            self.grid.addWidget(card, first_row + index // CARDS_ACROSS, index % CARDS_ACROSS)
        return cards

    def showEvent(self, event: QShowEvent) -> None:
        remembered = self.session.preferences.paths(Preference.RECENT)
        recent = [path for path in remembered if path.is_file()]
        self.nothing_recent.setHidden(bool(recent))
        for index, card in enumerate(self.recent):
            card.setVisible(index < len(recent))
            if index < len(recent):
                card.stand_for(recent[index])
        self.task.start(self._reading(), lambda _: None)

    def _reading(self) -> Work[None]:
        for card in (*self.recent, *self.examples):
            if card.item is None and not card.isHidden():
                card.read()
                yield

    def area(self, area: FocusArea) -> QWidget | None:
        return self.starts[0] if area == FocusArea.MAIN else None
