"""This module has the bar that reports arrivals, losses and bills after a campaign is edited.

It also asks the GM what a job that is delivered late pays.
"""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from shipyard.campaign.amend_or_remove_line import payment_of
from shipyard.campaign.state import CampaignState
from shipyard.gui.campaign.amend_dialogs import LateDialog
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.widgets import label, row, tool
from shipyard.reports.campaign_changes import late_deliveries, newly_late, news_between, news_text


class NewsBar(QFrame):
    """This bar reports the arrivals, losses and monthly bills that the GM's last edit caused."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.editor = editor
        self.text = label(wrap=True)
        self._about: CampaignState | None = None
        self.setLayout(row((self.text, 1), tool("x", "Dismiss", self.hide), margin=3))
        self.hide()
        editor.session.happened.connect(self._tell)
        editor.changed.connect(self._forget)

    def _forget(self) -> None:
        if self._about and self._about.campaign is not self.editor.campaign:
            self._about = None
            self.hide()

    def _tell(self, before: CampaignState, after: CampaignState) -> None:
        news = news_between(before, after)
        if self.editor.session.faces_players:
            news = [each for each in news if after.is_partys(each.vessel)]
        if news:
            self._about = after
            self.text.setText(self.editor.session.masked(news_text(after, news))[:600])
            self.show()
        if late := newly_late(before, after):
            self.editor.session.hold_players_screen(True)
            QTimer.singleShot(0, self, partial(self._ask_of_late_jobs, late))

    def _ask_of_late_jobs(self, late: list[int]) -> None:
        """Ask what each late job pays, one after another. The jobs are given by their ids."""
        subject = self.editor.subject
        record = late_deliveries(subject.state).get(late[0]) if late else None
        if record and (paid := payment_of(subject.state, record)):
            dialog = LateDialog(self.window(), subject, paid)
            dialog.finished.connect(lambda: self._ask_of_late_jobs(late[1:]))
            dialog.ask("Pay that")
        else:
            subject.session.hold_players_screen(False)
