"""This module holds the GM's choice of a port for the players' screen, and of what to point at."""

from PySide6.QtCore import QObject, Signal

from shipyard.gui.session import Session
from shipyard.reports.port_on_show import PortOnShow, PortPart, PortRow


class PortChoice(QObject):
    """Each session has one PortChoice, by which the Port page talks to the players' screen."""

    chosen = Signal()  # another port, or none, is to be on the screen
    changed = Signal()  # the port, the part of it or the row may have changed

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.on_show: PortOnShow | None = None
        self.part = PortPart.ALL
        self.row: PortRow | None = None
        session.play_began.connect(self.take_down)

    def show(self, port: PortOnShow, part: PortPart) -> None:
        """Put a port on the players' screen, in place of any deck plan."""
        self.session.take_down_deck_plan()  # which also has the window make the screen
        self.on_show = port
        self.part = part
        self.chosen.emit()
        self.changed.emit()

    def take_down(self) -> None:
        if self.on_show:
            self.on_show = None
            self.row = None
            self.chosen.emit()
            self.changed.emit()

    def point_at(self, row: PortRow | None) -> None:
        self.row = row
        self.changed.emit()


def port_choice(session: Session) -> PortChoice:
    return session.findChild(PortChoice) or PortChoice(session)
