"""This module has the dialog in which a GM makes or changes a set of house rules."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from shipyard.base_model import words
from shipyard.files.save_any_document import save
from shipyard.form_fields import (
    FormBinding,
    FormField,
    button_field,
    check_field,
    choice_field,
    heading,
    named,
    remark,
    spelled,
    text_field,
)
from shipyard.gui import prompts
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.house_rule_sentences import SentenceEditor
from shipyard.gui.form_widgets import Form
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.inputs import DropDown, scrolling, search_line
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, finish_typing, row, set_text_or_hide, widget_with
from shipyard.ships import house_rule_edits
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.catalog_items import Technology
from shipyard.ships.catalog_lookup_tables import GAP, CatalogRow
from shipyard.ships.design import Design
from shipyard.ships.setting import KINDS, Setting
from shipyard.stored_document import FileType
from shipyard.workspace.documents import Document

ID = Qt.ItemDataRole.UserRole


class HouseRulesDialog(Dialog):
    """This dialog edits a set of house rules, either as sentences or one number at a time."""

    def __init__(self, parent: QWidget, session: Session, ship: Document[Design] | None) -> None:
        super().__init__(parent, "House rules", 66, 40)
        self.session = session
        self.ship = ship
        design = ship.value if ship else None
        self.fresh = self.setting = Setting()
        own = {each.id: each for each in session.workspace.settings_store.own.values()}
        if design and design.house_rules:
            self.setting = session.settings.get(design.setting) or design.house_rules
            own[self.setting.id] = self.setting
        elif design:
            self.fresh = self.setting = Setting(based_on=design.setting)
        self.original = self.setting
        self.figure = ""
        self.figure_chosen_for = ""
        self.which = DropDown(
            "Setting to edit",
            [(self.fresh, "A new setting"), *((each, each.name) for each in own.values())],
        )
        self.which.show_value(self.setting)
        self.kind = DropDown(
            "Kind of entry",
            [
                *((k, f"{words(k)}s") for k in KINDS),
                ("hull", "Hull sizes"),
                ("tables", "Shared figures"),
            ],
        )
        self.search = search_line("Search")
        self.entries = QListWidget()
        self.search.setAccessibleName("Search the entries")
        self.entries.setAccessibleName("Entries")
        self.general = Form()
        self.form = Form()
        self.sentences = SentenceEditor(self._use, session.volumes)
        self.tabs = QTabWidget()
        left = column(row(self.kind, self.search), (self.entries, 1))
        self.tabs.addTab(self.sentences, "Rules")
        self.tabs.addTab(
            widget_with(row((left, 1), (scrolling(self.form), 1), margin=8)), "Every figure"
        )
        self.arrange(
            row((column(self.which, self.general, None), 1), (self.tabs, 3), spacing=12),
            "Save and use" if ship else "Save",
            self._save,
            button("Print a handout…", self._hand_out),
            button("Save a copy to share…", self._share),
        )
        self.which.chosen.connect(self._switch)
        self.kind.chosen.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.entries.currentRowChanged.connect(self._show)
        self._list()

    def _may_drop(self) -> bool:
        finish_typing()
        question = "Discard your changes to this setting?"
        return self.setting == self.original or prompts.confirm(self, question, Reply.DISCARD)

    def reject(self) -> None:
        if self._may_drop():
            super().reject()

    def _switch(self, setting: Setting) -> None:
        if self._may_drop():
            self.original = self.setting = setting
        self.which.show_value(self.original)
        self._list()

    @property
    def entry_id(self) -> str:
        item = self.entries.currentItem()
        return str(item.data(ID)) if item else ""

    def _list(self, *_: object, select: str = "") -> None:
        setting = self.setting
        kind = self.kind.value
        wanted = select or self.entry_id
        self.entries.blockSignals(True)
        self.entries.clear()
        for entry in house_rule_edits.entries_of(catalog_of(setting), kind).values():
            is_changed = bool(house_rule_edits.correction_of(setting, kind, entry.id))
            is_offered = not isinstance(entry, Technology) or entry.is_in(self.session.volumes)
            is_sought = self.search.text().casefold() in entry.name.casefold()
            if ((is_offered or is_changed) and is_sought) or entry.id == select:
                marks = [entry.name] if entry.name else []
                if is_changed:
                    marks.append("changed")
                if entry.id in setting.banned:
                    marks.append("banned")
                item = QListWidgetItem("  ·  ".join(marks), self.entries)
                item.setData(ID, entry.id)
                if entry.id == wanted or self.entries.count() == 1:
                    self.entries.setCurrentItem(item)
        self.entries.blockSignals(False)
        bases = [("", "Core rules"), *((s.id, s.name) for s in built_in_settings().values())]
        form = FormBinding(setting, self._change)
        self.general.show_fields(
            [
                form.text(lambda setting: setting.name, "Name"),
                form.choice(lambda setting: setting.based_on, "Based on", bases),
                form.check(lambda setting: setting.superscience, "Has superscience"),
                form.notes(lambda setting: setting.description, "About it"),
            ]
        )
        self.sentences.show_setting(setting)
        self._show()

    def _show(self) -> None:
        self.form.show_fields(self._fields() if self.entry_id else [])

    def _fields(self) -> Iterator[FormField]:
        setting, kind, entry_id = self.setting, self.kind.value, self.entry_id
        entry = house_rule_edits.entries_of(catalog_of(setting.edit(cost_times={})), kind)[entry_id]
        yield heading(entry.name, "title")
        if kind in KINDS:
            yield text_field("name", "Name", entry.name, partial(self._correct, "name", ""))
            ban = FormBinding(setting, self._change).does(
                partial(house_rule_edits.with_ban, entry_id)
            )
            yield check_field("banned", "Banned", entry_id in setting.banned, ban)
            yield button_field("copy", "Add a new entry by copying this one", self._copy)
        if house_rule_edits.correction_of(setting, kind, entry_id):
            text = "Delete this entry" if entry.copy_of else "Go back to the book's figures"
            yield button_field("reset", text, self._reset)
        keys = house_rule_edits.figures_of(entry)
        mine = dict(entry)
        if self.figure not in keys or not (mine[self.figure] or self.figure_chosen_for == entry_id):
            self.figure = keys[0]
        yield choice_field("figure", "Figure", self.figure, named(keys), self._turn_to)
        book = dict(house_rule_edits.uncorrected(setting, kind, entry_id))
        yield from self._cells(mine[self.figure], book[self.figure])

    def _cells(self, value: object, usual: object) -> Iterator[FormField]:
        correct = partial(self._correct, self.figure)
        if isinstance(value, CatalogRow) and isinstance(usual, CatalogRow):
            yield remark("advice", 'Type over a figure, or "-" for none. Grey is the book.')
            keys = {*value, *value.KEYS}
            if value.KEYS.start == 5:  # a row by size, which a supplement takes down to SM+4
                keys.add(4)
            for key in sorted(keys):
                text = value.LABEL.format(key)
                mine = value.get(key, GAP)
                book = usual.get(key, GAP)
                cell = text_field(
                    f"cell:{key}", text, mine, partial(correct, str(key)), spelled(book)
                )
                yield cell.blank_at(book)
        elif isinstance(value, bool):
            yield check_field("cell:", words(self.figure), value, partial(correct, ""))
        else:
            yield text_field(
                "cell:", "Value", value, partial(correct, ""), spelled(usual)
            ).blank_at(usual)

    def _turn_to(self, figure: str) -> None:
        self.figure = figure
        self.figure_chosen_for = self.entry_id
        self._show()

    def _use(self, setting: Setting, select: str = "") -> None:
        catalog_of(setting)
        self.setting = setting
        self._list(select=select)

    def _change(self, change: Callable[[Setting], Setting]) -> None:
        self._use(change(self.setting))

    def _correct(self, figure: str, cell: str, typed: str | bool | None) -> None:
        kind, entry_id = self.kind.value, self.entry_id
        self._use(house_rule_edits.with_figure(self.setting, kind, entry_id, figure, cell, typed))

    def _copy(self) -> None:
        setting, copy_id = house_rule_edits.with_copy(self.setting, self.kind.value, self.entry_id)
        self._use(setting, select=copy_id)

    def _reset(self) -> None:
        self._use(house_rule_edits.without_item_rules(self.setting, self.kind.value, self.entry_id))

    def _hand_out(self) -> None:
        from shipyard.gui.dialogs.export import ExportDialog

        finish_typing()
        ExportDialog(self, self.session.preferences, [self.setting], self.setting, True).open()

    def _share(self) -> None:
        finish_typing()
        usual = self.session.preferences.suggestion(self.setting.name, FileType.SETTING.suffix)
        if path := prompts.file_to_save(self, "Save a copy", usual, "Shipyard setting"):
            try:
                save(self.setting, path)
            except OSError as error:
                set_text_or_hide(self.message, f"{path} could not be saved: {error.strerror}.")

    def _save(self) -> None:
        finish_typing()
        installed = self.original in self.session.workspace.settings_store.own.values()
        replacing = self.original.id if installed else ""
        if self.form.error.isHidden() and save_own_setting(
            self, self.session, self.setting, replacing
        ):
            for document in self.session.workspace.all(Design):
                if document is self.ship or document.value.setting == self.setting.id:
                    self.session.adopt(document, self.setting)
            self.accept()
