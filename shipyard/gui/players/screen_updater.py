"""This module keeps the players' screen up to date with play."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.base_model import REFUSALS
from shipyard.campaign.campaign import Campaign
from shipyard.gui.legs.editing_state import plan_of
from shipyard.gui.players.screen import PlayersScreen
from shipyard.gui.session import Session
from shipyard.maps.map_model import Chart
from shipyard.reports.players_screen import PlayersScreenContent, campaign_screen, voyage_screen
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument


class PlayersScreenUpdater(QObject):
    """The PlayersScreenUpdater opens the players' screen, and refreshes it after every change.

    The screen stays with the voyage or campaign that it was opened on, whatever is in front.
    """

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window = window
        self.session = session
        self.screen = PlayersScreen()
        self.subject: AnyDocument | None = None
        self.vessel: int | None = None
        self._refusal = ""
        self.screen.closed.connect(partial(self._tell_session, False))
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._refresh)
        session.changed.connect(lambda: self.timer.start())
        session.documents_changed.connect(self.timer.start)
        session.players_view_changed.connect(self.timer.start)
        window.destroyed.connect(self.screen.deleteLater)

    def _tell_session(self, is_open: bool) -> None:
        self.session.players_have_a_screen = is_open
        self.session.players_view_changed.emit()

    def project(self, subject: AnyDocument) -> None:
        """Show a campaign or a voyage to the players, on another monitor if there is one."""
        self.subject = subject
        if not self.screen.isVisible():
            others = [each for each in QApplication.screens() if each is not self.window.screen()]
            self.screen.resize(self.window.size() * 0.8)
            if others:
                self.screen.setGeometry(others[0].geometry())
                self.screen.showFullScreen()
        self.screen.show()
        self.screen.raise_()
        self._say_why_it_waits("")
        self._tell_session(True)
        self._refresh()

    def _contents(self) -> PlayersScreenContent | None:
        """Return what the players' screen shows, or None if its voyage or campaign is closed."""
        session = self.session
        subject = self.subject
        if subject is None or subject not in session.workspace.open:
            return None
        if voyage := subject.holding(Voyage):
            chart = session.workspace.whole(voyage.value.map, Chart)
            return voyage_screen(plan_of(session, voyage), chart)
        campaign = subject.holding(Campaign)
        if campaign is None:
            return None
        state = session.state_of(campaign)
        selected = session.view_of(campaign).vessel
        if selected is not None and state.is_partys(selected):  # else it stays with the last
            self.vessel = selected
        return campaign_screen(state, self.vessel)

    def _refresh(self) -> None:
        if not self.screen.isVisible() or self.session.players_screen_is_held:
            return
        try:
            self.screen.show_screen(self._contents())
        except REFUSALS as error:
            self.screen.show_screen(None)
            self._say_why_it_waits(str(error))
        else:
            self._say_why_it_waits("")

    def _say_why_it_waits(self, refusal: str) -> None:
        """Tell the GM why the screen is blank, in place of the last reason. "" only clears that."""
        if refusal == self._refusal:
            return
        if self._refusal:
            self.session.withdrawn.emit(self._refusal)
        self._refusal = refusal
        if refusal:
            self.session.warn(refusal)
