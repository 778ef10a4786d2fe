"""Opening, saving and closing documents, with a choice whenever work could be lost."""

import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.errors import InputError
from shipyard.files.ships import open_setting, settings_folder
from shipyard.gui import prompts
from shipyard.gui.session import Session
from shipyard.gui.widgets import finish_typing
from shipyard.paths import EXAMPLES
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.setting import Setting
from shipyard.workspace.documents import ChangedOnDisk, Document

MOST_RECENT = 10
OPENS = "Shipyard files (*.ship *.voyage *.map *.setting)"
IMPORTS = (".sec", ".tab", ".t5col", ".tsv", ".csv")


class FileCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent, self.session, self.workspace = parent, session, session.workspace

    @property
    def folder(self) -> Path:
        return Path(self.session.preference("folder") or Path.home())

    def suggestion(self, name: str, suffix: str) -> Path:
        return self.folder / (
            re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name).strip(" .")[:80] + suffix
        )

    def _used(self, path: Path) -> None:
        if not path.is_relative_to(EXAMPLES.resolve()):
            recent = [path, *(each for each in self.session.paths("recent") if each != path)]
            self.session.prefer("recent", recent[:MOST_RECENT], announce=False)
            self.session.prefer("folder", str(path.parent), announce=False)

    def ask_to_open(self) -> None:
        self.open(prompts.files_to_open(self.parent, "Open", self.folder, OPENS))

    def ask_to_import_map(self) -> None:
        kinds = f"Sectors and tables ({' '.join('*' + suffix for suffix in IMPORTS)} *.txt)"
        self.open(
            prompts.files_to_open(self.parent, "Import a map", self.folder, kinds), as_maps=True
        )

    def open(self, paths: Sequence[Path], as_maps: bool = False) -> None:
        for path in paths:
            try:
                if as_maps or path.suffix.lower() in IMPORTS:
                    from shipyard.gui.dialogs.import_map import import_map

                    import_map(self.parent, self.session, path)
                elif path.suffix.lower() == ".setting":
                    if self.keep_setting(setting := open_setting(path)):
                        self.session.notice(f"{setting.name} is now in the Setting list.")
                else:
                    self.session.show(self.workspace.load(path))
                    self._used(path.resolve())
            except InputError as error:
                prompts.tell(self.parent, str(error))

    def keep_setting(self, setting: Setting, replacing: str = "") -> bool:
        """Into the GM's own settings. One of the same name is replaced only by leave."""
        if setting.id in built_in_settings():
            prompts.tell(self.parent, f"{setting.name} is built in. Give yours another name.")
            return False
        known = self.session.house_rules
        path = next(
            (p for p, each in known.items() if each.id == setting.id),
            settings_folder() / f"{setting.id[:60]}.setting",
        )
        if path.exists() and setting.id != replacing and known.get(path) != setting:
            question = f"You already have a setting called {setting.name}. Replace it?"
            if prompts.choose(self.parent, question, ["Replace", "Cancel"]) == "Cancel":
                return False
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            from shipyard.files.saving import save

            save(setting, path)
        except OSError as error:
            prompts.tell(self.parent, f"{path} could not be saved: {error.strerror}.")
            return False
        known[path] = setting
        self.session.preferred.emit()
        return True

    def save_shown(self) -> None:
        """What is on screen: the ship or map, and the voyage."""
        finish_typing()
        session = self.session
        shown = [each for each in (session.front, session.voyage) if each]
        modified = [each for each in shown if each.modified]
        all(self.save(each) for each in modified or shown if modified or each is session.active)

    def save_all(self) -> None:
        finish_typing()
        all(self.save(each) for each in self._in_saving_order() if each.modified)

    def save_as(self, document: Document | None) -> None:
        finish_typing()
        if document:
            self.save(document, elsewhere=True)

    def save(self, document: Document, elsewhere: bool = False) -> bool:
        chart = self.workspace.map_of(document.value) if document.kind == "voyage" else None
        if chart and not chart.path and not self.save(chart):
            return False
        path, overwrite = None if elsewhere else document.path, False
        while True:
            if path is None:
                usual = document.path or self.suggestion(document.title, f".{document.kind}")
                path = prompts.file_to_save(
                    self.parent, f"Save the {document.kind}", usual, f"Shipyard {document.kind}"
                )
                if path is None:
                    return False
                overwrite = True
            try:
                self._write(document, path, overwrite)
                return True
            except ChangedOnDisk:
                text = f"Another program or window has changed {path.name} since you opened it."
                choice = prompts.choose(
                    self.parent, text, ["Save mine elsewhere…", "Replace theirs", "Cancel"]
                )
            except OSError as error:
                text = f"{path} could not be saved: {error.strerror}.\n\n"
                text += "Nothing is lost: any older file is whole, and your work is still open."
                choice = prompts.choose(
                    self.parent, text, ["Save elsewhere…", "Try again", "Cancel"]
                )
            if choice == "Cancel":
                return False
            overwrite = overwrite or choice == "Replace theirs"
            path = None if choice.endswith("…") else path

    def _write(self, document: Document, path: Path, overwrite: bool) -> None:
        moved = document.path != path.resolve()
        self.workspace.save(document, path, overwrite)
        for other in self.workspace.open if moved else ():
            if (
                other.kind == "voyage"
                and other.path
                and document.id in (other.value.ship, other.value.map)
            ):
                other.saved = None  # its file names the old place
        self._used(path.resolve())
        self.session.listed.emit()

    def _in_saving_order(self) -> list[Document]:
        """Voyages last, so that they can name their ships' files."""
        return sorted(self.workspace.open, key=lambda each: each.kind == "voyage")

    def may_close(self, document: Document) -> bool:
        if not document.modified:
            return True
        self.session.show(document)
        text = f"Save your changes to the {document.kind} “{document.title}”?"
        choice = prompts.choose(self.parent, text, ["Save", "Discard", "Cancel"])
        return self.save(document) if choice == "Save" else choice == "Discard"

    def close(self, document: Document | None) -> None:
        finish_typing()
        if document and self.may_close(document):
            self.session.close(document)

    def may_quit(self) -> bool:
        finish_typing()
        unsaved = [each for each in self._in_saving_order() if each.modified]
        if len(unsaved) > 1:
            titles = "\n".join(f"• {each.title} ({each.kind})" for each in unsaved[:20])
            choice = prompts.choose(
                self.parent,
                f"These have unsaved changes:\n\n{titles}",
                ["Save all", "Ask for each", "Discard", "Cancel"],
            )
            if choice == "Save all":
                return all(self.save(each) for each in self._in_saving_order() if each.modified)
            if choice != "Ask for each":
                return choice == "Discard"
        return all(self.may_close(document) for document in self._in_saving_order())

    def follow_disk(self) -> None:
        """Take up what another program wrote, where there is no unsaved work to lose."""
        for document in () if QApplication.activeModalWidget() else list(self.workspace.open):
            if document.path and not document.modified and document.is_stale:
                fresh = Document(None)
                try:
                    self.workspace.reload(fresh, document.path)
                except InputError:
                    continue  # half written, perhaps; saving will ask
                document.saved, document.on_disk = fresh.value, fresh.on_disk
                self.session.edit(document, fresh.value, "Reload from disk", activate=False)
                self.session.show(None)
                self.session.notice(f"{document.path.name} changed on disk and was reloaded.")
