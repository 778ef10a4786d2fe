"""The first page: starting something new, or going back to earlier work."""

from shipyard.gui.commands import Commands
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.page import Page
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, label, row


class HomePage(Page):
    def __init__(self, session: Session, file_commands: FileCommands, commands: Commands) -> None:
        super().__init__()
        offers = (
            button("New ship", commands.new_ship),
            button("Open…", file_commands.ask_to_open),
            button("Design one for me…", commands.design),
        )
        advice = label("Start a ship, or pick an example from the Library.", "muted")
        rows = row(None, advice, None), row(None, *offers, None)
        self.setLayout(column(None, *rows, None, spacing=10))
