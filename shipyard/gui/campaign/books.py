"""The ledger with its plot, and the log."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from shipyard.campaign.journal import JournalPayment
from shipyard.campaign.ledger import Record
from shipyard.dates import Date
from shipyard.drawing.balance import paint_balance
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.campaign.editor import CampaignEditor
from shipyard.gui.campaign.entries import ChangeDialog, ask_for
from shipyard.gui.campaign.events import MoneyDialog, NoteDialog
from shipyard.gui.campaign.lines import Cells, Column, LinesTable
from shipyard.gui.widgets import Panel, action, button, column, row
from shipyard.reports.journal import item_text
from shipyard.units import in_currency


class BalancePlot(QWidget):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("The balance over time")
        self.setMinimumHeight(self.fontMetrics().height() * 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colors().base))
            painter.setFont(resized(self.font(), 0.88))
            paint_balance(painter, QRectF(self.rect()), self.editor.journal, theme.colors())


def _whose(editor: CampaignEditor, vessel: str, text: str) -> str:
    """A vessel is named unless it is the one selected."""
    is_selected = editor.history is not None and editor.history.vessel.name == vessel
    return f"{vessel}: {text}" if vessel and not is_selected else text


def _day(editor: CampaignEditor, date: Date) -> str:
    """With its year, once there could be a doubt."""
    return date.short if editor.state.end < 300 * 24 else date.text


class LedgerPage(Panel):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor, self.plot = editor, BalancePlot(editor)
        columns = [
            Column("Date"),
            Column("Item", stretches=True),
            Column("Amount", True),
            Column("Balance", True),
        ]
        blank = "Nothing has been spent or earned yet."
        self.table = LinesTable("Ledger, the latest first", columns, self._word, blank)
        self.pay = button(
            "Spend or earn money…", lambda: ask_for(MoneyDialog, self, editor.subject)
        )
        self.setLayout(column((self.plot, 2), (self.table, 5), row(self.pay, None), margin=2))

    def _word(self, line: JournalPayment) -> Cells:
        currency = self.editor.campaign.currency
        item = _whose(self.editor, line.vessel, item_text(line, currency))
        figures = in_currency(line.amount, currency, sign=True), in_currency(line.balance, currency)
        item = f"{item} (planned)" if line.is_planned else item
        return Cells(
            (_day(self.editor, line.date), item, *figures),
            line.is_planned,
            [3] if line.balance < 0 else [],
        )

    def refresh(self) -> None:
        self.table.show_items(self.editor.journal.ledger[::-1])
        self.plot.update()


class LogPage(Panel):
    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        columns = [Column("Date"), Column("What happened", stretches=True)]
        blank = "Each leg that is played, and each event that you add, is written here."
        self.table = LinesTable("Log, the latest first", columns, self._word, blank)
        self.write = button("Write a note…", lambda: ask_for(NoteDialog, self, editor.subject))
        self.change, self.remove = button("Change…", self._change), button("Remove", self._remove)
        self.table.activated.connect(self._change)
        self.table.selectionModel().selectionChanged.connect(self._allow)
        action(self.table, "Remove", self._remove, "Del")
        self.setLayout(
            column((self.table, 1), row(self.write, None, self.change, self.remove), margin=2)
        )

    def _word(self, record: Record) -> Cells:
        vessel, each = record
        currency = self.editor.campaign.currency
        paid = [in_currency(sum(p.amount for p in each.payments), currency, True)]
        paid = paid if each.payments and each.leg is None else []
        if each.entry and each.entry[1].balance is not None:
            paid.append(f"The balance is set to {in_currency(each.entry[1].balance, currency)}.")
        notes = [f"GM's note: {each.notes}"] if each.notes else []
        text = _whose(self.editor, vessel, " ".join([each.text, *paid, *notes]).strip())
        return Cells((_day(self.editor, self.editor.state.date(each.hours)), text), each.is_planned)

    def refresh(self) -> None:
        records = reversed(self.editor.state.records)
        self.table.show_items(
            [
                record
                for record in records
                for each in [record.happening]
                if each.entry or (not each.is_planned and (each.text or each.notes))
            ]
        )
        self._allow()

    @property
    def _entry(self) -> int | None:
        record = self.table.chosen
        return record.happening.entry[0] if record and record.happening.entry else None

    def _allow(self) -> None:
        is_played = self.table.chosen is not None and self._entry is None
        for each in (self.change, self.remove):
            each.setEnabled(self._entry is not None)
            each.setToolTip("What a voyage logged is taken back under Play" if is_played else "")

    def _change(self) -> None:
        if (number := self._entry) is not None:
            ChangeDialog(self, self.editor.subject, number).ask("Change it")

    def _remove(self) -> None:
        if (number := self._entry) is not None:
            self.editor.attempt(partial(self.editor.remove_entry, number))
