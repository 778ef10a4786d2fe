"""Making a setting: correct a figure, copy a system, ban one."""

from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from shipyard.fields import FormField, heading, remark, spelled
from shipyard.files.saving import save
from shipyard.gui import prompts
from shipyard.gui.dialogs.frame import Dialog
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.forms import Field, Form
from shipyard.gui.widgets import Chooser, button, column, finish_typing, row, say, scrolling
from shipyard.model import words
from shipyard.ships import house_rules
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.rows import Row
from shipyard.ships.setting import KINDS, Setting
from shipyard.workspace.documents import Document

ID = Qt.ItemDataRole.UserRole


class HouseRulesDialog(Dialog):
    def __init__(self, parent: QWidget, file_commands: FileCommands, ship: Document | None) -> None:
        super().__init__(parent, "House rules", 62, 42)
        self.file_commands, self.session, self.ship = file_commands, file_commands.session, ship
        design = ship.value if ship else None
        self.fresh = Setting(based_on=design.setting if design and not design.house_rules else "")
        self.original = self.setting = (
            (self.session.settings.get(design.setting) or design.house_rules)
            if design and design.house_rules
            else self.fresh
        )
        self.figure = ""
        own = {each.id: each for each in self.session.house_rules.values()} | (
            {} if self.setting is self.fresh else {self.setting.id: self.setting}
        )
        self.which = Chooser(
            "Setting to edit",
            [(self.fresh, "A new setting"), *((each, each.name) for each in own.values())],
        )
        self.which.show_value(self.setting)
        self.kind = Chooser(
            "Kind of entry",
            [
                *((k, f"{words(k)}s") for k in KINDS),
                ("hull", "Hull sizes"),
                ("tables", "Shared figures"),
            ],
        )
        self.search, self.entries = (
            QLineEdit(placeholderText="Search", clearButtonEnabled=True),
            QListWidget(),
        )
        self.search.setAccessibleName("Search the entries")
        self.entries.setAccessibleName("Entries")
        self.general, self.form = Form(self._commit_general), Form(self._commit)
        left = column(self.which, self.general, row(self.kind, self.search), (self.entries, 1))
        self.arrange(
            row((left, 1), (scrolling(self.form), 1)),
            "Save and use" if ship else "Save",
            self._save,
            button("Save a copy to share…", self._share),
        )
        self.which.chosen.connect(self._switch)
        self.kind.chosen.connect(self._list)
        self.search.textChanged.connect(self._list)
        self.entries.currentRowChanged.connect(self._show)
        self._list()

    def _may_drop(self) -> bool:
        finish_typing()
        return (
            self.setting == self.original
            or prompts.choose(self, "Discard your changes to this setting?", ["Discard", "Cancel"])
            == "Discard"
        )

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
        setting, kind, wanted = self.setting, self.kind.value, select or self.entry_id
        self.entries.blockSignals(True)
        self.entries.clear()
        for entry in house_rules.entries_of(catalog_of(setting), kind).values():
            if self.search.text().casefold() in entry.name.casefold() or entry.id == select:
                marks = ["changed"] * bool(house_rules.correction_of(setting, kind, entry.id)) + [
                    "banned"
                ] * (entry.id in setting.banned)
                item = QListWidgetItem("  ·  ".join([entry.name, *marks]), self.entries)
                item.setData(ID, entry.id)
                if entry.id == wanted or self.entries.count() == 1:
                    self.entries.setCurrentItem(item)
        self.entries.blockSignals(False)
        bases = [
            ("", "Core rules"),
            *((key, each.name) for key, each in built_in_settings().items()),
        ]
        self.general.show_fields(
            [
                Field("name", "Name", setting.name),
                Field("based_on", "Based on", setting.based_on, "choice", bases),
                Field("superscience", "Has superscience", setting.superscience, "check"),
            ]
        )
        self._show()

    def _show(self) -> None:
        self.form.show_fields(list(self._fields()) if self.entry_id else [])

    def _fields(self) -> Iterator[Field | FormField]:
        setting, kind, entry_id = self.setting, self.kind.value, self.entry_id
        entry, book = (
            house_rules.entries_of(catalog_of(setting), kind)[entry_id],
            house_rules.uncorrected(setting, kind, entry_id),
        )
        yield heading(entry.name, "title")
        if kind in KINDS:
            yield Field("name", "Name", entry.name)
            yield Field("banned", "Banned", entry_id in setting.banned, "check")
            yield Field("copy", "Add a new entry by copying this one", kind="button")
        if house_rules.correction_of(setting, kind, entry_id):
            yield Field(
                "reset",
                "Delete this entry" if entry.copy_of else "Go back to the book's figures",
                kind="button",
            )
        figures = house_rules.figures_of(entry)
        if self.figure not in figures or not (
            getattr(entry, self.figure) or self._chosen_for == entry_id
        ):
            self.figure = figures[0]
        yield Field(
            "figure", "Figure", self.figure, "choice", [(key, words(key)) for key in figures]
        )
        value, usual = getattr(entry, self.figure), getattr(book, self.figure)
        if isinstance(value, Row):
            yield remark("advice", 'Type over a figure, or "-" for none. Grey is the book.')
            for key in sorted(
                {*value, *value.KEYS, *([value.KEYS.start - 1] if value.KEYS.start == 5 else [])}
            ):
                mine = None if value.get(key) == usual.get(key) else value.get(key, "-")
                yield Field(
                    f"cell:{key}", value.LABEL.format(key), mine, hint=spelled(usual.get(key, "-"))
                )
        elif isinstance(value, bool):
            yield Field("cell:", words(self.figure), value, "check")
        else:
            yield Field("cell:", "Value", None if value == usual else value, hint=spelled(usual))

    _chosen_for = ""

    def _use(self, setting: Setting, select: str = "") -> None:
        catalog_of(setting)
        self.setting = setting
        self._list(select=select)

    def _commit_general(self, key: str, value: Any) -> None:
        self._use(self.setting.edit(**{key: "House rules" if value is None else value}))

    def _commit(self, key: str, value: Any) -> None:
        setting, kind, entry_id = self.setting, self.kind.value, self.entry_id
        if key == "figure":
            self.figure, self._chosen_for = value, entry_id
            self._show()
        elif key == "banned":
            self._use(
                setting.edit(
                    banned=[each for each in setting.banned if each != entry_id]
                    + [entry_id] * value
                )
            )
        elif key == "copy":
            self._use(*house_rules.with_copy(setting, kind, entry_id))
        elif key == "reset":
            self._use(house_rules.without(setting, kind, entry_id))
        else:
            figure, cell = ("name", "") if key == "name" else (self.figure, key[5:])
            self._use(house_rules.with_figure(setting, kind, entry_id, figure, cell, value))

    def _share(self) -> None:
        finish_typing()
        if path := prompts.file_to_save(
            self,
            "Save a copy",
            self.file_commands.suggestion(self.setting.name, ".setting"),
            "Shipyard setting",
        ):
            try:
                save(self.setting, path)
            except OSError as error:
                say(self.message, f"{path} could not be saved: {error.strerror}.")

    def _save(self) -> None:
        finish_typing()
        installed = self.original in self.session.house_rules.values()
        if self.form.error.isHidden() and self.file_commands.keep_setting(
            self.setting, self.original.id if installed else ""
        ):
            for document in self.session.workspace.open:
                if document is self.ship or (
                    document.kind == "ship" and document.value.setting == self.setting.id
                ):
                    self.session.adopt(document, self.setting)
            self.accept()
