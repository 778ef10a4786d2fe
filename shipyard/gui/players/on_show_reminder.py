"""This module reminds the GM, over every page, of the deck plan or port that the players see."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from shipyard.gui.session import Session
from shipyard.gui.widgets import escape_ampersands, row, tip, tool

WIDEST = 20  # lines of text
TAKE_DOWN = "Take it down"
ABOUT_TAKING_DOWN = "The players' screen goes back to what it showed before"


class OnShowReminder(QFrame):
    """This sits beside the tabs and names the deck plan or port on the players' screen."""

    def __init__(self, session: Session, take_down_port: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.session = session
        self._port = ""  # says which one the players see
        self._take_down_port = take_down_port
        self.what = tool("monitor", "What the players see", self._open, " ")
        self.take_down = tool("x", ABOUT_TAKING_DOWN, self._take_down, TAKE_DOWN)
        self.setLayout(row(self.what, self.take_down, spacing=0))
        session.seen_decks_changed.connect(self._refresh)
        self.hide()

    def show_port(self, name: str) -> None:
        """Name the port that is on show, under any deck plan. "" is none."""
        self._port = name and f"Players see the port of {name}"
        self._refresh()

    def _take_down(self) -> None:
        if self.session.deck_plan_on_show:
            self.session.take_down_deck_plan()
        else:
            self._take_down_port()

    def _open(self) -> None:
        if on_show := self.session.deck_plan_on_show:
            self.session.deck_plan_wanted.emit(on_show.reference, on_show.reference.document)
        elif campaign := self.session.players_screen_subject:
            self.session.show(campaign)

    def _refresh(self) -> None:
        text = self.session.seen_decks_text or self._port
        self.setVisible(bool(text))
        metrics = self.fontMetrics()
        short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, metrics.height() * WIDEST)
        self.what.setText(escape_ampersands(short))
        self.what.setToolTip(tip(f"{text}\nClick to open your own view of it."))
