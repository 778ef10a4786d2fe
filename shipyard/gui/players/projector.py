"""Keeps the players' screen up with play. It shows what it was opened on, whatever is in front."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.campaign.campaign import Campaign
from shipyard.gui.players.screen import PlayersScreen
from shipyard.gui.route.editor import plan_of
from shipyard.gui.session import Session
from shipyard.maps.chart import Chart
from shipyard.model import REFUSALS
from shipyard.reports.table_screen import Screen, campaign_screen, voyage_screen
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument


class Projector(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session, self.screen = window, session, PlayersScreen()
        self.subject: AnyDocument | None = None
        self.vessel: int | None = None
        self._refusal = ""
        self.screen.closed.connect(partial(self._tell_session, False))
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._refresh)
        session.changed.connect(lambda: self.timer.start())
        session.listed.connect(self.timer.start)
        session.faced.connect(self.timer.start)
        window.destroyed.connect(self.screen.deleteLater)

    def _tell_session(self, is_open: bool) -> None:
        self.session.players_have_a_screen = is_open
        self.session.faced.emit()

    def project(self, subject: AnyDocument) -> None:
        """Shows a campaign or a voyage, on another monitor if there is one."""
        self.subject = subject
        if not self.screen.isVisible():
            others = [each for each in QApplication.screens() if each is not self.window.screen()]
            self.screen.resize(self.window.size() * 0.8)
            if others:
                self.screen.setGeometry(others[0].geometry())
                self.screen.showFullScreen()
        self.screen.show()
        self.screen.raise_()
        self._refusal = ""
        self._tell_session(True)
        self._refresh()

    def _made(self) -> Screen | None:
        session, subject = self.session, self.subject
        if subject is None or subject not in session.workspace.open:
            return None
        if voyage := subject.holding(Voyage):
            chart = session.workspace.whole(voyage.value.map, Chart)
            return voyage_screen(plan_of(session, voyage), chart)
        campaign = subject.holding(Campaign)
        if campaign is None:
            return None
        state, selected = session.state_of(campaign), session.view_of(campaign).vessel
        if selected is not None and state.is_partys(selected):  # else it stays with the last
            self.vessel = selected
        return campaign_screen(state, self.vessel)

    def _refresh(self) -> None:
        if not self.screen.isVisible() or self.session.players_screen_is_held:
            return
        try:
            self.screen.show_screen(self._made())
        except REFUSALS as error:
            self.screen.show_screen(None)
            if str(error) != self._refusal:
                self._refusal = str(error)
                self.session.notice(self._refusal)
