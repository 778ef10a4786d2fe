"""This module has the dialog in which the GM reads the encounter tables, and writes new ones."""

from fractions import Fraction

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.campaign.encounter_tables import rules_in, with_own_table
from shipyard.campaign.encounter_text import result_text
from shipyard.encounters.results import EncounterResult
from shipyard.encounters.tables import EncounterTable
from shipyard.encounters.typed_results import TAGS
from shipyard.encounters.typed_tables import typed_table
from shipyard.gui import prompts
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.entries.campaign_or_voyage_log import CampaignTarget
from shipyard.gui.inputs import DropDown, LineEdit
from shipyard.gui.prompts import Reply
from shipyard.gui.widgets import button, column, label, row, set_text_or_hide, widget_with
from shipyard.units import chance

EXAMPLE = """The Shoals (d6)
1-2 A ship with no lights | Pirates, short of food
3 A drifting mine | Piloting avoids it [damage 10%]
4 Ion storm [6 hours]
5-6 Nothing"""
HELP = (
    "One result to a line, after its roll (1-3), its weight (3x) or nothing. What follows a | is "
    f"for you alone. A line may end with {TAGS}."
)
NOT_YOURS = "This table is Shipyard's own, or your setting's. It comes from no game's book."
NEW = ""


class EncounterTablesDialog(Dialog):
    """This dialog shows every table with its chances, and edits those that the GM has typed."""

    def __init__(self, parent: QWidget, subject: CampaignTarget) -> None:
        super().__init__(parent, "Encounter tables", 62, 34)
        self.subject = subject
        self.rules = rules = rules_in(subject.state)
        self.own = subject.state.campaign.encounters.table
        self.key = NEW
        tables = [(key, rules.name_of(key)[:60]) for key in rules.table]
        self.which = DropDown("Table", [(NEW, "A new table of your own"), *tables])
        usual = [(key, f"In place of {name}") for key, name in tables if key not in self.own]
        self.used = DropDown("Where it is used", [("", "Where a map names it"), *usual])
        self.name = LineEdit()
        self.name.setAccessibleName("Its name")
        self.lines = QPlainTextEdit(tabChangesFocus=True, placeholderText=EXAMPLE)
        self.lines.setAccessibleName("Its results, one to a line")
        self.reading = label(role="muted", wrap=True)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Each result with its chance")
        self.remove = button("Delete this table", self._remove)
        named = row(label("Name"), (self.name, 1), label("Used"), self.used)
        self.editing = widget_with(column(named, (self.lines, 1), label(HELP, "muted", wrap=True)))
        shown = widget_with(column(self.reading, (self.preview, 1)))
        sides = row((self.editing, 6), (shown, 5), spacing=12)
        body = column(row(self.which, None), (sides, 1), spacing=8)
        self.arrange(body, "Save", self._save, self.remove)
        self.go.setProperty("role", "primary")
        self.which.chosen.connect(self._switch)
        self.lines.textChanged.connect(self._read)
        self._show()

    @property
    def _is_editable(self) -> bool:
        return self.key == NEW or self.key in self.own

    @property
    def _stored(self) -> EncounterTable | None:
        return self.own.get(self.key)

    def _may_drop(self) -> bool:
        stored = self._stored.lines if self._stored else ""
        is_same = not self._is_editable or self.lines.toPlainText() == stored
        return is_same or prompts.confirm(self, "Discard what you have typed?", Reply.DISCARD)

    def reject(self) -> None:
        if self._may_drop():
            super().reject()

    def _switch(self, key: str) -> None:
        if key != self.key and self._may_drop():
            self.key = key
            self._show()
        self.which.show_value(self.key)

    def _show(self) -> None:
        table = self._stored
        self.editing.setVisible(self._is_editable)
        self.remove.setVisible(table is not None)
        self.name.setText(table.name if table else "")
        self.used.show_value(table.replaces if table else "")
        self.lines.setPlainText(table.lines if table else "")
        self._read()
        self.lines.setFocus()

    def _list(self, reading: str, chances: list[tuple[EncounterResult, Fraction]]) -> None:
        currency = self.subject.state.campaign.currency
        self.reading.setText(reading)
        told = (f"{chance(float(p))}   {result_text(each, currency)}" for each, p in chances)
        self.preview.setPlainText("\n\n".join(told))

    def _read(self) -> None:
        """Show how the typed lines are understood, or which of them cannot be."""
        text = self.lines.toPlainText()
        self.message.hide()
        self.go.setEnabled(False)
        self.name.setPlaceholderText("")
        if not self._is_editable:
            self._list(NOT_YOURS, self.rules.chances(self.key))
            return
        self._list("Each result shows here with its chance, as you type or paste.", [])
        if not text.strip():
            return
        try:
            title, results, reading = typed_table(text)
        except REFUSALS as error:
            self._refuse(error)
            return
        total = sum(result.weight for result in results)
        if title:
            reading += f", with “{title[:60]}” as its title"
        self._list(f"{reading}.", [(each, each.weight / total) for each in results])
        self.name.setPlaceholderText(title[:100])
        self.go.setEnabled(True)

    def _refuse(self, error: ValueError) -> None:
        cause = explain(error, placed=False).rstrip(".")
        set_text_or_hide(self.message, f"{cause[:1].upper()}{cause[1:]}.")

    def _save(self) -> None:
        try:
            table = EncounterTable(
                name=self.name.text().strip() or self.name.placeholderText(),
                replaces=self.used.value,
                lines=self.lines.toPlainText(),
            )
            if self._stored:
                table = table.edit(result=self._stored.result)
            self._store(table, "Save an encounter table")
        except REFUSALS as error:
            self._refuse(error)

    def _remove(self) -> None:
        try:
            self._store(None, "Delete an encounter table")
        except REFUSALS as error:
            self._refuse(error)

    def _store(self, table: EncounterTable | None, text: str) -> None:
        self.subject.apply(with_own_table(self.subject.state, self.key, table), text)
        self.accept()
