"""This module keeps the players' copy of the port on show up to date, a slice at a time."""

from PySide6.QtCore import QObject, Signal

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign.port_visit import PortVisit
from shipyard.campaign.state import CampaignState
from shipyard.gui.players.port_choice import port_choice
from shipyard.gui.session import Session
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.pausable_work import Work
from shipyard.reports.port_on_show import PortOnShow, PortView, SeenPort, row_seen, seeing_port


class PortFollower(QObject):
    """This works out the port that the GM has chosen, and takes it down when the party leaves.

    The last copy stays up while the next is worked out, so that the screen does not flicker.
    """

    ready = Signal()

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.choice = port_choice(session)
        self.task = BackgroundTask(self)
        self._seen: SeenPort | None = None
        self._state: CampaignState | None = None  # that was last worked from
        self._port: PortOnShow | None = None  # likewise

    @property
    def view(self) -> PortView | None:
        """This is what the screen is to show now, if a port is on show and has been worked out."""
        if self._seen is None:
            return None
        return PortView(self._seen, self.choice.part, row_seen(self._seen.port, self.choice.row))

    def catch_up(self) -> None:
        """Start on a new copy if the campaign or the GM's choice has changed since the last."""
        port = self.choice.on_show
        if port is None or port.campaign not in self.session.workspace.open:
            self._take_down()
            return
        state = self.session.state_of(port.campaign)
        if state is self._state and port == self._port:
            return
        try:
            visit = port.visit(state)
        except REFUSALS as error:
            self._take_down(explain(error, placed=False))
            return
        if visit is None:
            self._take_down()
            return
        if port != self._port:
            self._seen = None
        self._state = state
        self._port = self.choice.on_show = PortOnShow.of(port.campaign, state, visit)
        self.task.start(self._seeing(state, visit), self._show)

    def _seeing(self, state: CampaignState, visit: PortVisit) -> Work[SeenPort | str]:
        """Return the players' copy, or why there can be none."""
        try:
            return (yield from seeing_port(state, visit))
        except REFUSALS as error:
            return explain(error, placed=False)

    def _show(self, seen: SeenPort | str) -> None:
        if isinstance(seen, str):
            self._take_down(seen)
        else:
            self._seen = seen
        self.ready.emit()

    def _take_down(self, why: str = "") -> None:
        self.task.cancel()
        self._seen = self._state = self._port = None
        self.choice.take_down()
        if why:
            self.session.notice(f"The players see no port. {why}")
