"""This module has the Ledger and Journal sections of a campaign's page."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from shipyard.campaign.amend_or_remove_line import can_be_amended
from shipyard.campaign.entries import EndEvening
from shipyard.campaign.journal_text import journal_of, journal_payment, name_of, text_of
from shipyard.campaign.ledger import LedgerLine, VesselLine
from shipyard.campaign.monthly_costs import LOAN
from shipyard.campaign.running_costs import is_missed, with_payment_missed
from shipyard.campaign.vessel_state import LineSource, LogLine, PaymentCategory
from shipyard.drawing.money_plot import paint_balance
from shipyard.drawing.style import resized
from shipyard.gui import theme
from shipyard.gui.campaign import amend_dialogs
from shipyard.gui.campaign.editing_state import CampaignEditor
from shipyard.gui.campaign.read_only_table import LinesTable, RowCells, TableColumn
from shipyard.gui.entries.add_entry_menu import ask_for
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.entries.general_dialogs import MoneyDialog, NoteDialog
from shipyard.gui.widgets import Panel, action, button, column, label, row, set_text_or_hide
from shipyard.reports.journal import item_text, owed_text
from shipyard.units import in_currency

L = TypeVar("L", VesselLine, LedgerLine)
BALANCE_COLUMN = 4
MARK_MISSED = "Mark as missed"
MARK_PAID = "Mark as paid"


class BalancePlot(QWidget):
    """This widget plots the party's purse over time."""

    def __init__(self, editor: CampaignEditor) -> None:
        super().__init__()
        self.editor = editor
        self.setAccessibleName("The balance over time")
        self.setMinimumHeight(self.fontMetrics().height() * 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colors().base))
            painter.setFont(resized(self.font(), 0.88))
            journal = journal_of(self.editor.state, with_log=False)
            paint_balance(painter, QRectF(self.rect()), journal, theme.colors())


class AmendableLines(Panel, Generic[L]):
    """This is the base of the journal and ledger tables, with buttons to edit or remove a row."""

    def __init__(self, editor: CampaignEditor, table: LinesTable[L]) -> None:
        super().__init__(editor.changed)
        self.editor = editor
        self.table: LinesTable[L] = table
        self.amend = button("Amend…", partial(self._do, amend_dialogs.amend))
        self.remove = button("Remove", partial(self._do, amend_dialogs.remove))
        self.amend.setToolTip("Change or backdate the selected line. All that came after is kept")
        table.activated.connect(self.amend.click)
        table.selectionModel().selectionChanged.connect(self.allow)
        action(table, "Amend…", self.amend.click)
        action(table, "Remove", self.remove.click, "Del")

    def allow(self) -> None:
        """Enable the Amend and Remove buttons only while the selected row can be edited."""
        chosen = self.table.chosen
        for each in (self.amend, self.remove):
            each.setEnabled(chosen is not None and can_be_amended(chosen))

    def _do(self, act: Callable[[QWidget, CampaignTarget, VesselLine | LedgerLine], None]) -> None:
        if chosen := self.table.chosen:
            self.editor.attempt(partial(act, self, self.editor.subject, chosen))


class LedgerSection(AmendableLines[LedgerLine]):
    """The ledger lists every payment with the balance after it, beside a plot of the purse."""

    def __init__(self, editor: CampaignEditor) -> None:
        columns = [
            TableColumn("Date"),
            TableColumn("Vessel"),
            TableColumn("Item", stretches=True),
            TableColumn("Amount", True),
            TableColumn("Balance", True),
        ]
        blank = "Nothing has been spent or earned yet."
        super().__init__(editor, LinesTable("Ledger, the latest first", columns, self._word, blank))
        self.plot = BalancePlot(editor)
        self.pay = button(
            "Spend or earn money…", lambda: ask_for(MoneyDialog, self, editor.subject)
        )
        self.miss = button(MARK_MISSED, partial(editor.attempt, self._switch_missed))
        self.miss.setToolTip("A payment that is missed is added to the loan")
        self.owed = label(wrap=True)
        lines = column((self.table, 1), row(self.pay, None, self.miss, self.amend, self.remove))
        self.setLayout(row((lines, 3), (column((self.plot, 1), self.owed), 2), spacing=8))

    def _loan_payment(self) -> tuple[int, int] | None:
        """Return the vessel and the payday of the selected line, if it is a loan's payment."""
        paid = self.table.chosen
        if paid is None or paid.vessel is None or paid.line.charge is None:
            return None
        payday, name = paid.line.charge
        return (paid.vessel, payday) if name == LOAN else None

    def allow(self) -> None:
        super().allow()
        payment = self._loan_payment()
        self.miss.setVisible(payment is not None)
        if payment:
            self.miss.setText(MARK_PAID if is_missed(self.editor.state, *payment) else MARK_MISSED)

    def _switch_missed(self) -> None:
        state = self.editor.state
        if payment := self._loan_payment():
            missed = not is_missed(state, *payment)
            campaign = with_payment_missed(state, *payment, missed)
            self.editor.apply(campaign, MARK_MISSED if missed else MARK_PAID)

    def _word(self, paid: LedgerLine) -> RowCells:
        currency = self.editor.campaign.currency
        line = journal_payment(self.editor.state, paid)
        item = item_text(line, currency)
        if line.is_planned:
            item += " (planned)"
        amount = in_currency(line.amount, currency, sign=True)
        balance = in_currency(line.balance, currency)
        texts = line.date.text, line.vessel[:24], item, amount, balance
        return RowCells(texts, line.is_planned, [BALANCE_COLUMN] if line.balance < 0 else [])

    def refresh(self) -> None:
        self.table.show_items(self.editor.state.ledger[::-1])
        self.plot.update()
        state = self.editor.state
        owed = owed_text(state.owed, state.campaign.currency, state.date(state.today))
        set_text_or_hide(self.owed, owed)
        self.allow()


class JournalSection(AmendableLines[VesselLine]):
    """The journal lists all that has happened to the vessels, as a ship's log."""

    def __init__(self, editor: CampaignEditor, recap: Callable[[], object]) -> None:
        columns = [
            TableColumn("Date"),
            TableColumn("Vessel"),
            TableColumn("The ship's log", stretches=True),
        ]
        blank = "Each voyage that is played, and each event that you add, is written here."
        super().__init__(
            editor, LinesTable("Journal, the latest first", columns, self._word, blank)
        )
        self.write = button("Write a note…", lambda: ask_for(NoteDialog, self, editor.subject))
        self.evening = button("End the evening", partial(editor.attempt, editor.end_evening))
        self.evening.setToolTip("Mark where tonight's play stops. The next recap begins there")
        self.recap = button("Recap…", recap)
        self.recap.setToolTip("The last evening on one page, to print or to send")
        self.dice = QCheckBox("Show every leg and its dice")
        self.dice.toggled.connect(self.outdated)
        tools = row(self.write, self.evening, self.recap, self.dice, None, self.amend, self.remove)
        self.setLayout(column((self.table, 1), tools))

    def _paragraphs(self, line: LogLine) -> Iterator[str]:
        state = self.editor.state
        if line.is_planned:
            yield f"{text_of(state, line)} (planned)"
            dated = line.entry.date if line.entry else None
            if dated and dated.day < state.date(line.hours - line.took).day:
                yield f"It is dated {dated.text}, and waits until the vessel is in port."
        else:
            yield text_of(state, line)
        if line.notes:
            yield f"GM's note: {line.notes}"
        if self.dice.isChecked():
            yield line.details

    def _word(self, record: VesselLine) -> RowCells:
        state = self.editor.state
        vessel, line = record
        ends_an_evening = type(line.entry) is EndEvening
        whose = "" if ends_an_evening else name_of(state, vessel)[:24]
        if not state.is_partys(vessel):
            whose += " (yours)"
        said = "\n".join(filter(None, self._paragraphs(line)))
        texts = state.date(line.hours).text, whose, said
        return RowCells(texts, line.is_planned, is_bold=ends_an_evening)

    def _is_shown(self, record: VesselLine) -> bool:
        line = record.line
        if line.is_planned or line.origin in (LineSource.ENTRY, LineSource.CHARGE):
            return line.origin == LineSource.ENTRY
        is_paid = any(each.account != PaymentCategory.FOOD for each in line.payments)
        return bool(line.story or line.text or line.notes or is_paid or self.dice.isChecked())

    def refresh(self) -> None:
        self.table.show_items(list(filter(self._is_shown, reversed(self.editor.state.all_lines))))
        self.allow()
