"""This module keeps the players' screen up to date with play."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign.campaign import Campaign
from shipyard.gui.legs.editing_state import plan_of
from shipyard.gui.players.on_show_reminder import OnShowReminder
from shipyard.gui.players.port_follower import PortFollower
from shipyard.gui.players.screen import PlayersScreen
from shipyard.gui.session import Session
from shipyard.maps.map_model import Chart
from shipyard.reports.players_screen import PlayersScreenContent, campaign_screen, voyage_screen
from shipyard.reports.port_on_show import PortView
from shipyard.travel.voyage import Voyage
from shipyard.workspace.documents import AnyDocument

if TYPE_CHECKING:
    from shipyard.reports.players_decks import SeenDecks


class PlayersScreenUpdater(QObject):
    """The PlayersScreenUpdater opens the players' screen, and refreshes it after every change.

    The screen stays with the voyage or campaign that it was opened on, whatever is in front.
    """

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window = window
        self.session = session
        self.screen = PlayersScreen()
        self.vessel: int | None = None
        self._refusal = ""
        self._port_is_over_a_fight = False
        self.ports = PortFollower(self, session)
        self.reminder = OnShowReminder(session, self.ports.choice.take_down)
        self.ports.ready.connect(self._show_worked_out_port)
        self.ports.choice.chosen.connect(self._show_port)
        self.ports.choice.changed.connect(self._update_port)
        self.screen.closed.connect(self._follow_closing)
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._refresh)
        session.changed.connect(lambda: self.timer.start())
        session.documents_changed.connect(self.timer.start)
        session.players_view_changed.connect(self.timer.start)
        window.destroyed.connect(self.screen.deleteLater)

    def _tell_session(self, is_open: bool) -> None:
        self.session.players_have_a_screen = is_open
        self.session.players_view_changed.emit()

    def _follow_closing(self) -> None:
        self._drop_deck_plan()  # so that it is no surprise when the screen is next opened
        self.ports.choice.take_down()
        self._tell_session(False)

    def project(self, subject: AnyDocument) -> None:
        """Show a campaign or a voyage to the players, on another monitor if there is one."""
        if subject is not self.session.players_screen_subject:
            self._drop_deck_plan()
        self.session.players_screen_subject = subject
        self._open()

    def show_deck_plan(self) -> None:
        """Show the deck plan that the GM has chosen, over whatever the screen is following."""
        on_show = self.session.deck_plan_on_show
        if on_show and not (self.screen.isVisible() and self._open_subject):
            self.session.players_screen_subject = on_show.reference.document
        if self._seen_decks() and not self.screen.isVisible():
            self._open()
        else:
            self._refresh()

    def _show_port(self) -> None:
        """Turn to the port that the GM has chosen. A closed screen opens once it is worked out."""
        if on_show := self.ports.choice.on_show:
            self.session.players_screen_subject = on_show.campaign
            self._port_is_over_a_fight = True
        else:
            self.reminder.show_port("")
        self.ports.catch_up()
        self.timer.start()

    def _show_worked_out_port(self) -> None:
        if self.ports.view and not self.screen.isVisible():
            self._open()
        elif self.ports.view and self.screen.port.isVisible():
            self._update_port()  # the rest of the screen is up to date
        else:
            self._refresh()

    def _update_port(self) -> None:
        view = self.ports.view
        if view and self.screen.port.isVisible() and not self.session.players_screen_is_held:
            self.screen.port.content.show_port(view)
            self.reminder.show_port(view.seen.port.name)

    def _seen_port(self, contents: PlayersScreenContent | None) -> PortView | None:
        """Return the port to show. A fight that has begun since covers it, until that ends."""
        on_show = self.ports.choice.on_show
        if on_show and on_show.campaign is not self._open_subject:
            self.ports.choice.take_down()
        self.ports.catch_up()
        if contents and contents.fight:
            return self.ports.view if self._port_is_over_a_fight else None
        self._port_is_over_a_fight = False
        return self.ports.view

    @property
    def _open_subject(self) -> AnyDocument | None:
        subject = self.session.players_screen_subject
        return subject if subject in self.session.workspace.open else None

    def _say_what_is_seen(self, text: str) -> None:
        self.session.seen_decks_text = text
        self.session.seen_decks_changed.emit()

    def _drop_deck_plan(self) -> None:
        self.session.deck_plan_on_show = None
        self._say_what_is_seen("")

    def _seen_decks(self) -> "SeenDecks | None":
        """Return what the players see of the chosen deck plan. If that is nothing, take it down."""
        session = self.session
        on_show = session.deck_plan_on_show
        if on_show and on_show.reference.document in session.workspace.open:
            try:
                seen = on_show.seen(session.workspace, self._open_subject)
            except REFUSALS as error:
                session.notice(f"The players see no deck plan. {explain(error, placed=False)}")
            else:
                self._say_what_is_seen(f"Players see {seen.name}: {seen.which}")
                return seen
        self._drop_deck_plan()
        return None

    def _open(self) -> None:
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
        subject = self._open_subject
        if subject is None:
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
            contents = self._contents()
            port = self._seen_port(contents)
            self.screen.show_screen(contents, self._seen_decks(), port)
            self.reminder.show_port(port.seen.port.name if port else "")
        except REFUSALS as error:
            self._drop_deck_plan()
            self.ports.choice.take_down()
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
