"""What never leaves a campaign's page: the strip, the commonest acts, and the latest news."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from shipyard.campaign.entries import TakeJob
from shipyard.campaign.ledger import Record
from shipyard.campaign.state import CampaignState
from shipyard.campaign.vessel_state import Origin
from shipyard.gui import theme
from shipyard.gui.campaign.amending import LateDialog, payment_of
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.sharing import pack
from shipyard.gui.entries.events import FuelDialog
from shipyard.gui.entries.menu import ask_for, list_entries
from shipyard.gui.entries.repairs import RepairDialog
from shipyard.gui.inputs import Chooser
from shipyard.gui.strip import StripView
from shipyard.gui.widgets import Panel, button, column, label, row, tool
from shipyard.reports.changes import news_between, news_text
from shipyard.reports.strip import masked_strip, strip_of

STEPS = {1: "Wait a day", 7: "Wait a week"}


class NewsBar(QFrame):
    """Says what an arrival, a loss or a payday has meant, until the next edit."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.editor, self.text = editor, label(wrap=True)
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
        QTimer.singleShot(0, self, partial(self._ask_of_late_jobs, list(_late(after, news))))

    def _ask_of_late_jobs(self, late: list[int]) -> None:
        """They are asked about one after another, each by the index of its entry."""
        subject = self.editor.subject
        deliveries = (r for r in subject.state.records if r.line.origin == Origin.DELIVERY)
        due = (r for r in deliveries if r.line.entry_index == late[0] and not r.line.is_planned)
        if late and (record := next(due, None)) and (paid := payment_of(subject.state, record)):
            dialog = LateDialog(self.window(), subject, paid)
            dialog.finished.connect(lambda: self._ask_of_late_jobs(late[1:]))
            dialog.ask("Pay that")


def _late(state: CampaignState, news: list[Record]) -> Iterator[int]:
    for _, line in news:
        entry = line.entry
        is_unpriced = isinstance(entry, TakeJob) and entry.pays is None
        by = entry.job.by if isinstance(entry, TakeJob) and line.origin == Origin.DELIVERY else None
        if is_unpriced and by and state.date(line.hours).day > by.day:
            yield line.entry_index


class Header(Panel):
    def __init__(
        self, editor: CampaignEditor, sections: QWidget, to_players: Callable[[], object]
    ) -> None:
        super().__init__(editor.changed, editor.session.faced)
        self.editor, self.strip, self.news = editor, StripView(), NewsBar(editor)
        self.vessels = Chooser[int]("The vessel")
        self.vessels.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.vessels.chosen.connect(editor.select)
        self.steps = {
            days: button(text, partial(editor.attempt, partial(editor.wait, days)))
            for days, text in STEPS.items()
        }
        self.fill = button("Fill the tanks…", lambda: ask_for(FuelDialog, self, editor.subject))
        self.repair = button("Repair…", lambda: ask_for(RepairDialog, self, editor.subject))
        self.events, menu = button("Add an event", bool), QMenu(self)
        self.events.setMenu(menu)
        menu.aboutToShow.connect(lambda: list_entries(menu, self, editor.subject))
        for each, icon in (
            (self.fill, "fuel"),
            (self.repair, "wrench"),
            (self.events, "notebook-pen"),
        ):
            each.setIcon(theme.icon(icon))
        self.players = tool(
            "monitor", "Open a window for the players", to_players, "Players' screen"
        )
        self.pack = tool("package", "Put the whole campaign in one zip file", self._pack, "Pack…")
        acts = row(self.events, self.fill, self.repair, *self.steps.values(), spacing=4)
        top = row(self.vessels, (self.strip, 1), spacing=14)
        bar = row(sections, None, acts, row(self.players, self.pack, spacing=2), spacing=12)
        self.setLayout(column(top, bar, self.news, spacing=3))

    def _pack(self) -> None:
        pack(self, self.editor.session, self.editor.document)

    def refresh(self) -> None:
        editor, session, history = self.editor, self.editor.session, self.editor.history
        self.strip.show_strip(masked_strip(strip_of(editor.state, editor.vessel), session.masked))
        vessels = list(enumerate(editor.campaign.vessel))
        offered = [(n, each) for n, each in vessels if each.is_partys or not session.faces_players]
        self.vessels.offer([(n, session.masked(each.name)[:24]) for n, each in offered])
        self.vessels.show_value(editor.vessel or 0)
        self.vessels.setVisible(bool(offered))
        is_serving = history is not None and not history.now.has_retired
        self.fill.setEnabled(is_serving and FuelDialog.suits(editor.subject))
        self.repair.setEnabled(is_serving and RepairDialog.suits(editor.subject))
