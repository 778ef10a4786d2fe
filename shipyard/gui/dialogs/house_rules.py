"""This module has the dialog in which a GM makes or changes a set of house rules."""

from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from shipyard.files.save_any_document import save
from shipyard.form_fields import (
    FormBinding,
)
from shipyard.gui import prompts
from shipyard.gui.base_dialog import Dialog
from shipyard.gui.dialogs.earlier_versions import when
from shipyard.gui.dialogs.house_rule_entries import EntryEditor
from shipyard.gui.dialogs.house_rule_entry_fields import USUAL_SM
from shipyard.gui.dialogs.house_rule_sentences import SentenceEditor
from shipyard.gui.form_widgets import Form
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.inputs import DropDown
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.gui.widgets import (
    button,
    column,
    finish_typing,
    label,
    row,
    set_text_or_hide,
    widget_with,
)
from shipyard.ships.catalog import built_in_settings, catalog_of
from shipyard.ships.catalog_items_in_design import names_lacking
from shipyard.ships.design import Design
from shipyard.ships.setting import KINDS, Setting
from shipyard.stored_document import FileType
from shipyard.units import first_few
from shipyard.workspace.documents import Document
from shipyard.workspace.house_rules_store import last_good_setting

MOST_NAMED = 12


class HouseRulesDialog(Dialog):
    """This dialog edits a set of house rules, as sentences and as new or corrected entries."""

    def __init__(self, parent: QWidget, session: Session, ship: Document[Design] | None) -> None:
        super().__init__(parent, "House rules", 76, 42)
        self.session = session
        self.ship = ship
        design = ship.value if ship else None
        self.fresh = self.setting = Setting()
        own = {each.id: each for each in session.workspace.settings_store.own.values()}
        self.ships_copy: Setting | None = None  # if the setting's own file is lost
        if design and design.house_rules:
            if design.setting not in session.settings:
                self.ships_copy = design.house_rules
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
        self.last_good = last_good_setting(self.setting.id) if self.ships_copy else None
        self.partial_text = label(self._about_ships_copy(), wrap=True)
        self.restore = button("Use the last good version", self._restore)
        self.partial_bar = QFrame()
        self.partial_bar.setObjectName("notice")
        self.partial_bar.setLayout(row((self.partial_text, 1), self.restore, margin=6))
        self.restore.setVisible(self.last_good is not None)
        self.arrange(
            column(self.partial_bar, (self.tabs, 1)),
            "Save and use" if ship else "Save",
            self._save,
            button("Print a handout…", self._hand_out),
            button("Save a copy to share…", self._share),
        )
        self.which.chosen.connect(self._switch)
        self.tabs.currentChanged.connect(self._show)
        self.sentences.entry_wanted.connect(self._show_entry)
        self._show()

    @property
    def _is_partial(self) -> bool:
        return self.original is self.ships_copy

    def _about_ships_copy(self) -> str:
        text = f"The file of {self.original.name[:60]} is missing or cannot be read. This is the"
        text += " ship's partial copy, which lacks the entries that the ship does not use."
        if self.last_good is None:
            return f"{text} If you have the file elsewhere, open it with File > Open."
        _, version = self.last_good
        return f"{text} The last good version was saved on {when(version)}."

    def _restore(self) -> None:
        assert self.last_good
        whole, _ = self.last_good
        if self._may_drop():
            choices = self.which.choices
            self.which.offer([(whole if s is self.ships_copy else s, text) for s, text in choices])
            self.original = self.setting = whole
            self.which.show_value(whole)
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
        self.partial_bar.setVisible(self._is_partial)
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
        if self._may_strand_ships(setting):
            self.setting = setting
        self._show()

    def _may_strand_ships(self, setting: Setting) -> bool:
        """Ask before a change takes away an entry that open ships have aboard."""
        before, after = catalog_of(self.setting), catalog_of(setting)
        if all(before.entries(kind).keys() <= after.entries(kind).keys() for kind in KINDS):
            return True
        lost: set[str] = set()
        titles = []
        for document in self.session.workspace.in_use:
            ship = document.holding(Design)
            if ship and (ship is self.ship or ship.value.setting == self.original.id):
                lacked = names_lacking(ship.value, before)
                if names := set(names_lacking(ship.value, after)).difference(lacked):
                    lost |= names
                    titles.append(self.session.workspace.title_of(ship))
        if not titles:
            return True
        question = (
            f"Remove {first_few(sorted(lost), MOST_NAMED)} from the setting?\n\n"
            f"These ships have it: {first_few(titles, MOST_NAMED)}. Others that are not open may"
            " too. Each keeps it, with its old copy of the rules, and cannot be updated until"
            " you take it out."
        )
        return prompts.confirm(self, question, Reply.REMOVE)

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
            return
        if self._is_partial and self.last_good:
            question = "Save the ship's partial copy as the setting? It lacks any entry that this"
            question += " ship does not use. “Use the last good version” brings those back."
            if not prompts.confirm(self, question, Reply.SAVE):
                return
        if save_own_setting(self, self.session, self.setting, replacing):
            for document in self.session.workspace.all(Design):
                # Another ship's copy may be all that is left of the rules that it uses.
                follows = document.value.setting == self.setting.id and not self._is_partial
                if document is self.ship or follows:
                    self.session.adopt(document, self.setting)
            self.accept()
