"""This module has the dialog in which a GM makes or changes a set of house rules."""

from PySide6.QtWidgets import QTabWidget, QWidget

from shipyard.files.save_any_document import save
from shipyard.form_fields import (
    FormBinding,
)
from shipyard.gui import prompts
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.house_rule_entries import EntryEditor
from shipyard.gui.dialogs.house_rule_entry_fields import USUAL_SM
from shipyard.gui.dialogs.house_rule_sentences import SentenceEditor
from shipyard.gui.form_widgets import Form
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.inputs import DropDown
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.gui.widgets import button, column, finish_typing, row, set_text_or_hide, widget_with
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.stored_document import FileType
from shipyard.workspace.documents import Document


class HouseRulesDialog(Dialog):
    """This dialog edits a set of house rules, as sentences and as new or corrected entries."""

    def __init__(self, parent: QWidget, session: Session, ship: Document[Design] | None) -> None:
        super().__init__(parent, "House rules", 76, 42)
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
        self.which = DropDown(
            "Setting to edit",
            [(self.fresh, "A new setting"), *((each, each.name) for each in own.values())],
        )
        self.which.show_value(self.setting)
        self.general = Form()
        volumes = frozenset(design.supplements if design else ())
        self.sentences = SentenceEditor(self._use, volumes)
        self.entries = EntryEditor(self._use, volumes, design.sm if design else USUAL_SM)
        self.tabs = QTabWidget()
        about = column(self.which, self.general, None, margin=8)
        self.tabs.addTab(widget_with(row((about, 1), (self.sentences, 3))), "Rules")
        self.tabs.addTab(self.entries, "New and changed entries")
        self.arrange(
            column(self.tabs),
            "Save and use" if ship else "Save",
            self._save,
            button("Print a handout…", self._hand_out),
            button("Save a copy to share…", self._share),
        )
        self.which.chosen.connect(self._switch)
        self.tabs.currentChanged.connect(self._show)
        self.sentences.entry_wanted.connect(self._show_entry)
        self._show()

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
        self._show()

    def _show(self) -> None:
        """Refresh the page in view. The other is refreshed when it is turned to."""
        if self.tabs.currentWidget() is self.entries:
            self.entries.show_setting(self.setting)
            return
        bases = [("", "Core rules"), *((s.id, s.name) for s in built_in_settings().values())]
        form = FormBinding(self.setting, lambda change: self._use(change(self.setting)))
        self.general.show_fields(
            [
                form.text(lambda setting: setting.name, "Name"),
                form.choice(lambda setting: setting.based_on, "Based on", bases),
                form.check(lambda setting: setting.superscience, "Has superscience"),
                form.notes(lambda setting: setting.description, "About it"),
            ]
        )
        self.sentences.show_setting(self.setting)

    def _show_entry(self, kind: str, entry_id: str) -> None:
        self.tabs.setCurrentWidget(self.entries)
        self.entries.show_entry(kind, entry_id)

    def _use(self, setting: Setting) -> None:
        catalog_of(setting)
        self.setting = setting
        self._show()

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
        if not self.entries.form.error.isHidden():
            self.tabs.setCurrentWidget(self.entries)
        elif save_own_setting(self, self.session, self.setting, replacing):
            for document in self.session.workspace.all(Design):
                if document is self.ship or document.value.setting == self.setting.id:
                    self.session.adopt(document, self.setting)
            self.accept()
