"""This module has the bar that says that play has stopped for an encounter."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from shipyard.campaign.state import CampaignState
from shipyard.gui.encounters.encounter_button import target_in_front
from shipyard.gui.session import Session
from shipyard.gui.widgets import OneLineLabel, button, row

IN_FRONT_OF_PLAYERS = "Play has stopped for the GM."


class WaitingEncounterBar(QFrame):
    """This bar stays in view while an encounter waits for the GM's decision.

    A new one opens by itself, unless the players may be looking at the window.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.session = session
        self.text = OneLineLabel()
        self.look = button("Look", self._open)
        self.setLayout(row((self.text, 1), self.look, margin=3))
        session.changed.connect(self._refresh)
        session.shown.connect(self._refresh)
        session.players_view_changed.connect(self._refresh)
        session.happened.connect(self._open_if_new)
        self.hide()
        QTimer.singleShot(0, self, self._refresh)  # by when it has a parent

    def _refresh(self) -> None:
        if self.session.campaign is None:
            return
        campaign = self.session.campaign.value
        waiting = campaign.waiting_encounters
        self.setVisible(bool(waiting))
        if self.session.faces_players:
            self.text.setText(IN_FRONT_OF_PLAYERS)
            self.look.setText("Look, with the screen turned away")
        elif waiting:
            title = campaign.encounter[waiting[0]].result.title
            self.text.setText(f"An encounter waits for your decision: {title}")
            self.look.setText("Look")

    def _open_if_new(self, before: CampaignState, after: CampaignState) -> None:
        if len(after.campaign.encounter) <= len(before.campaign.encounter):
            return
        if not self.session.faces_players:
            QTimer.singleShot(0, self, lambda: self._open(len(before.campaign.encounter)))

    def _open(self, since: int = 0) -> None:
        from shipyard.gui.encounters.encounter_dialog import EncounterDialog

        subject = target_in_front(self.session)
        waiting = subject.document.value.waiting_encounters if subject else []
        if subject and (new := [number for number in waiting if number >= since]):
            EncounterDialog(self.window(), subject, new[0]).open()
