"""This module has the page on which a GM makes a new catalog entry, or corrects the book's."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTextBrowser, QWidget

from shipyard.base_model import REFUSALS, explain
from shipyard.gui import theme
from shipyard.gui.dialogs.house_rule_entry_fields import EntryFields, EntryView
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import DropDown, scrolling, search_line
from shipyard.gui.widgets import button, column, finish_typing, label, row, set_text_or_hide
from shipyard.reports.catalog_entry_tables import entry_blocks, sample_lines
from shipyard.reports.html_output import html_text
from shipyard.reports.report_model import Block, Paragraph, TableBlock
from shipyard.ships import house_rule_edits
from shipyard.ships.catalog import catalog_of, corrected_catalog
from shipyard.ships.catalog_items import CatalogItem, Technology
from shipyard.ships.setting import KINDS, Setting

ID = Qt.ItemDataRole.UserRole
KIND_NAMES = {
    "system": "Systems",
    "weapon": "Weapons",
    "warhead": "Warheads",
    "option": "Options",
    "room": "Rooms",
    "feature": "Design features",
    "fuel": "Fuels",
    "hull": "Hull sizes",
    "tables": "Running costs and other figures",
}
TABLE_STYLE = 'width="99%" cellspacing="0" cellpadding="1" style="margin-top: 8px"'
SIDES = {"l": "left", "c": "center"}


def _table(table: TableBlock, is_marked: Callable[[int, int], bool]) -> str:
    """Write a table as HTML, with the cells that `is_marked` picks by row and column in bold."""
    sides = [SIDES[letter] for letter in table.align]
    cells = (f'<th align="{s}">{html_text(t)}</th>' for t, s in zip(table.head, sides, strict=True))
    lines = [f"<tr>{''.join(cells)}</tr>"]
    for number, texts in enumerate(table.rows):
        line = ""
        for place, (text, side) in enumerate(zip(texts, sides, strict=True)):
            content = html_text(text)
            if is_marked(number, place):
                content = f'<b style="color: {theme.colors().accent}">{content}</b>'
            line += f'<td align="{side}">{content}</td>'
        shade = "" if number % 2 else f' bgcolor="{theme.colors().window}"'
        lines.append(f"<tr{shade}>{line}</tr>")
    return f"<table {TABLE_STYLE}>{''.join(lines)}</table>"


def _tables_html(blocks: Sequence[Block], sm: int, tl: int) -> str:
    """Write an entry's tables as HTML, marking the rows whose figures are in the form."""
    parts = []
    for block in blocks:
        if isinstance(block, Paragraph):
            lead = f"<b>{html_text(block.lead)}:</b> " if block.lead else ""
            parts.append(f"<p>{lead}{html_text(block.text)}</p>")
        elif isinstance(block, TableBlock):
            marks = [texts[0] in (f"+{sm}", str(tl)) for texts in block.rows]
            parts.append(_table(block, partial(_is_in_marked_row, marks)))
    return "".join(parts)


def _is_in_marked_row(marks: Sequence[bool], number: int, place: int) -> bool:
    return marks[number]


def _sample_html(table: TableBlock) -> str:
    before, after = table.rows
    return _table(table, lambda number, at: bool(number and at) and before[at] != after[at])


class EntryEditor(QWidget):
    """This page lists the catalog's entries beside a form for one, and shows what comes of it."""

    def __init__(self, use: Callable[[Setting], object], volumes: frozenset[int], sm: int) -> None:
        """Build the page. `use` takes the setting after each change, and may refuse it."""
        super().__init__()
        self.use = use
        self.volumes = volumes
        self.setting = Setting()
        self.view = EntryView(sm=sm)
        self.kind = DropDown("Kind of entry", list(KIND_NAMES.items()))
        self.search = search_line("Find the nearest")
        self.search.setAccessibleName("Search the entries")
        self.entries = QListWidget()
        self.entries.setAccessibleName("Entries")
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.copy = button("Make a new one from this", self._copy)
        self.reset = button("Go back to the book", self._reset)
        self.title = label(role="heading", wrap=True)
        self.error = label(role="error", wrap=True)
        self.form = Form()
        self.form.is_live = True
        self.tables = QTextBrowser()
        self.tables.setAccessibleName("The entry's whole table")
        self.sample = QTextBrowser()
        self.sample.setAccessibleName("A sample ship's stat line")
        self.sample.setFixedHeight(self.fontMetrics().height() * 6)
        left = column(self.kind, self.search, (self.entries, 1), self.copy, self.reset)
        middle = column(self.title, self.error, (scrolling(self.form), 1))
        top = row((left, 3), (middle, 5), (self.tables, 5), spacing=10)
        self.setLayout(column((top, 1), self.sample, margin=8, spacing=8))
        self.error.hide()
        self.kind.chosen.connect(self._turn_to_kind)
        self.search.textChanged.connect(self._search)
        self.entries.currentRowChanged.connect(self._pick)

    def show_setting(self, setting: Setting) -> None:
        self.setting = setting
        self._list(keeps_entry=True)

    def show_entry(self, kind: str, entry_id: str) -> None:
        self.kind.show_value(kind)
        self._turn_to(entry_id)
        self._list(keeps_entry=True)

    def _turn_to(self, entry_id: str) -> None:
        kind = self.kind.value
        if (kind, entry_id) != (self.view.kind, self.view.entry_id):
            entry = house_rule_edits.entries_of(corrected_catalog(self.setting), kind).get(entry_id)
            is_new = bool(entry and entry.copy_of)
            self.view = EntryView(kind, entry_id, self.view.sm, spreads=is_new)
            self.form.show_fields([])  # so that nothing refused stays in the next entry's form
            self.error.hide()

    def _turn_to_kind(self) -> None:
        with QSignalBlocker(self.search):
            self.search.clear()
        self._list(keeps_entry=False)

    def _search(self) -> None:
        self._list(keeps_entry=False)

    def _is_sought(self, entry: CatalogItem, is_changed: bool) -> bool:
        if words := self.search.text().casefold().split():
            return all(word in entry.name.casefold() for word in words)
        volumes = self.volumes | catalog_of(self.setting).volumes
        return is_changed or not isinstance(entry, Technology) or entry.is_in(volumes)

    def _list(self, keeps_entry: bool) -> None:
        """Fill the list. With `keeps_entry`, the entry in the form stays whatever its name now."""
        setting, kind = self.setting, self.kind.value
        changed = {each.id for k, each in house_rule_edits.changed_entries(setting) if k == kind}
        present = self.view.entry_id if kind == self.view.kind else ""
        entries = house_rule_edits.entries_of(corrected_catalog(setting), kind).values()
        listed = [
            entry
            for entry in sorted(entries, key=lambda entry: not entry.copy_of)
            if self._is_sought(entry, entry.id in changed) or (keeps_entry and entry.id == present)
        ]
        ids = [entry.id for entry in listed]
        if present not in ids:
            self._turn_to(ids[0] if ids else "")
        with QSignalBlocker(self.entries):
            self.entries.clear()
            for entry in listed:
                marks = [entry.name if kind in KINDS else KIND_NAMES[kind]]
                if entry.id in changed:
                    marks.append("new" if entry.copy_of else "changed")
                if isinstance(entry, Technology) and entry.id in catalog_of(setting).banned:
                    marks.append("banned")
                QListWidgetItem("  ·  ".join(marks), self.entries).setData(ID, entry.id)
            if ids:
                self.entries.setCurrentRow(ids.index(self.view.entry_id))
        self._show()

    def _pick(self) -> None:
        if item := self.entries.currentItem():
            self._turn_to(str(item.data(ID)))
            self._show()

    def _show(self) -> None:
        setting, which = self.setting, (self.view.kind, self.view.entry_id)
        self.copy.setEnabled(bool(self.view.entry_id) and self.view.kind in KINDS)
        if not self.view.entry_id:
            self.title.setText("Nothing has that name.")
            self.reset.setEnabled(False)
            self.tables.clear()
            self.sample.clear()
            return
        fields = EntryFields(setting, self.view, self._change, self._show)
        self.form.show_fields(fields.fields())
        if fields.entry.copy_of:
            self.title.setText(f"New, from {fields.usual.name}")
            self.reset.setText("Delete this entry")
        else:
            self.title.setText(f"Correct the book: {fields.usual.name}")
            self.reset.setText("Go back to the book")
        self.reset.setEnabled(bool(house_rule_edits.correction_of(setting, *which)))
        scrolled = self.tables.verticalScrollBar().value()
        blocks = entry_blocks(setting, *which, fields.tl)
        self.tables.setHtml(_tables_html(blocks, fields.sm, fields.tl))
        self.tables.verticalScrollBar().setValue(scrolled)
        self.sample.setHtml(_sample_html(sample_lines(setting, *which, fields.sm, fields.tl)))

    def _change(self, change: Callable[[Setting], Setting]) -> None:
        self.use(change(self.setting))

    def _copy(self) -> None:
        finish_typing()
        kind = self.view.kind
        setting, copy_id = house_rule_edits.with_copy(self.setting, kind, self.view.entry_id)
        self.use(setting)
        self.show_entry(kind, copy_id)
        self.form.go_to("name")

    def _reset(self) -> None:
        which = (self.view.kind, self.view.entry_id)
        try:
            self.use(house_rule_edits.without_item_rules(self.setting, *which))
        except REFUSALS as error:
            set_text_or_hide(self.error, f"{explain(error)}.")
