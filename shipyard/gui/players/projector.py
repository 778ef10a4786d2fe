"""Keeps the players' screen up with play. It shows what it was opened on, whatever is in front."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.campaign.campaign import Campaign
from shipyard.gui.players.screen import PlayersScreen
from shipyard.gui.route.editor import plan_of
from shipyard.gui.session import Session
from shipyard.maps.chart import Chart
from shipyard.reports.table_screen import Screen, campaign_screen, voyage_screen
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument


class Projector(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session, self.screen = window, session, PlayersScreen()
        self.subject: AnyDocument | None = None
        self.vessel, self._refusal = 0, ""
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._refresh)
        session.changed.connect(self._on_change)
        session.listed.connect(self.timer.start)
        window.destroyed.connect(self.screen.deleteLater)

    def project(self, subject: AnyDocument, vessel: int = 0) -> None:
        """A campaign's vessel, or a voyage. On another monitor if there is one."""
        in_campaign = self.session.in_campaign(subject)
        self.subject, self.vessel = (
            (in_campaign.campaign, in_campaign.vessel) if in_campaign else (subject, vessel)
        )
        if not self.screen.isVisible():
            others = [each for each in QApplication.screens() if each is not self.window.screen()]
            self.screen.resize(self.window.size() * 0.8)
            if others:
                self.screen.setGeometry(others[0].geometry())
                self.screen.showFullScreen()
        self.screen.show()
        self.screen.raise_()
        self._refusal = ""
        self._refresh()

    def _on_change(self, document: AnyDocument) -> None:
        """It turns to whichever of the campaign's vessels is being played."""
        voyage = document.holding(Voyage)
        if self.screen.isVisible() and voyage and (voyage.value.rolls or voyage.value.log):
            in_campaign = self.session.in_campaign(voyage)
            if in_campaign and in_campaign.campaign is self.subject:
                self.vessel = in_campaign.vessel
        self.timer.start()

    def _made(self) -> Screen | None:
        session, subject = self.session, self.subject
        if subject is None or subject not in session.workspace.open:
            return None
        if voyage := subject.holding(Voyage):
            chart = session.workspace.whole(voyage.value.map, Chart)
            return voyage_screen(plan_of(session, voyage), chart)
        campaign = subject.holding(Campaign)
        if campaign is None or not campaign.value.vessel:
            return None
        vessel = min(self.vessel, len(campaign.value.vessel) - 1)
        return campaign_screen(session.campaigns.state(campaign), vessel)

    def _refresh(self) -> None:
        if not self.screen.isVisible():
            return
        try:
            self.screen.show_screen(self._made())
        except ValueError as error:
            self.screen.show_screen(None)
            if str(error) != self._refusal:
                self._refusal = str(error)
                self.session.notice(self._refusal)
