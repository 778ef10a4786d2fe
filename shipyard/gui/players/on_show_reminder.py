"""This module reminds the GM, over every page, of the deck plan that the players can see."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from shipyard.gui.session import Session
from shipyard.gui.widgets import escape_ampersands, row, tip, tool

WIDEST = 20  # lines of text
TAKE_DOWN = "Take it down"
ABOUT_TAKING_DOWN = "The players' screen goes back to what it showed before"


class OnShowReminder(QFrame):
    """This sits beside the tabs while a deck plan is on the players' screen, and names it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.session = session
        self.what = tool("monitor", "The deck plan that the players see", self._open, " ")
        self.take_down = tool("x", ABOUT_TAKING_DOWN, session.take_down_deck_plan, TAKE_DOWN)
        self.setLayout(row(self.what, self.take_down, spacing=0))
        session.seen_decks_changed.connect(self._refresh)
        self.hide()

    def _open(self) -> None:
        if on_show := self.session.deck_plan_on_show:
            self.session.deck_plan_wanted.emit(on_show.reference, on_show.reference.document)

    def _refresh(self) -> None:
        text = self.session.seen_decks_text
        self.setVisible(bool(text))
        metrics = self.fontMetrics()
        short = metrics.elidedText(text, Qt.TextElideMode.ElideRight, metrics.height() * WIDEST)
        self.what.setText(escape_ampersands(short))
        self.what.setToolTip(tip(f"{text}\nClick to open your own plan of it."))
