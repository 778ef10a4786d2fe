"""This module opens, saves and closes documents, and asks whenever work could be lost."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.errors import InputError
from shipyard.files.read_settings import open_setting
from shipyard.files.safe_file_io import real_path
from shipyard.gui import prompts
from shipyard.gui.house_rules_saving import save_own_setting
from shipyard.gui.preferences import Preference
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.gui.time_sliced_tasks import with_progress
from shipyard.gui.widgets import finish_typing
from shipyard.stored_document import FileType
from shipyard.workspace.documents import AnyDocument, ChangedOnDisk
from shipyard.workspace.workspace import is_example

MOST_RECENT = 10
OPEN_FILTER = "Shipyard files (*.ship *.voyage *.map *.campaign *.fight *.setting *.zip *.gcs)"
MAP_IMPORT_SUFFIXES = (".sec", ".tab", ".t5col", ".t5", ".tsv", ".csv", ".xml")
TEXT_SUFFIXES = (".txt", ".json", ".md", ".bbcode", ".html")  # of a map or a ship
SHEET_SUFFIX = ".gcs"
UNSTORABLE_CHARACTERS = re.compile("[\n\ud800-\udfff]")  # the preferences would garble these


class FileCommands:
    """This class opens, saves and closes a window's documents, asking the GM where it must."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent = parent
        self.session = session
        self.workspace = session.workspace
        self._noted: set[tuple[Path, str]] = set()  # each open ship's file, and what it held
        session.documents_changed.connect(self._note_ships)

    def _note_ships(self) -> None:
        """Add each ship to the library when it is saved or opened, even by a voyage's link."""
        ships = (each for each in self.workspace.open if each.kind == FileType.SHIP)
        now = {(ship.path, ship.on_disk) for ship in ships if ship.path}
        changed = sorted(path for path, _ in now - self._noted)
        self._noted = now
        fresh = [path for path in changed if not UNSTORABLE_CHARACTERS.search(str(path))]
        if fresh:
            preferences = self.session.preferences
            preferences.put(Preference.SHIPS, dict.fromkeys([*fresh, *preferences.known_ships]))
            forgotten = preferences.paths(Preference.FORGOTTEN)
            preferences.put(Preference.FORGOTTEN, [path for path in forgotten if path not in fresh])

    def _add_to_recent(self, path: Path) -> None:
        preferences = self.session.preferences
        path = real_path(path)
        if not is_example(path):
            others = [each for each in preferences.paths(Preference.RECENT) if each != path]
            preferences.put(Preference.RECENT, [path, *others][:MOST_RECENT])
            preferences.put(Preference.FOLDER, str(path.parent))

    def ask_to_open(self) -> None:
        folder = self.session.preferences.folder
        self.open(prompts.files_to_open(self.parent, "Open", folder, OPEN_FILTER))

    def ask_to_import_map(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in MAP_IMPORT_SUFFIXES)
        kinds = f"Sectors and tables ({patterns} *.txt *.json)"
        folder = self.session.preferences.folder
        self.open(prompts.files_to_open(self.parent, "Import a map", folder, kinds), as_maps=True)

    def open(self, paths: Sequence[Path], as_maps: bool = False) -> None:
        """Open, import or unpack each file by its suffix, and tell the GM of any that fails."""
        for path in paths:
            try:
                self._open_one(path, as_maps, paths)
            except InputError as error:
                self.refuse(path, error)

    def _open_one(self, path: Path, as_map: bool, chosen: Sequence[Path]) -> None:
        suffix = path.suffix.lower()
        if suffix in TEXT_SUFFIXES and not as_map:
            from shipyard.files.map_import.importer import holds_a_map

            as_map = holds_a_map(path)
        if suffix == SHEET_SUFFIX or (suffix in TEXT_SUFFIXES and not as_map):
            from shipyard.gui.dialogs.paste_ship import import_ship

            import_ship(self.parent, self.session, path)
        elif as_map or suffix in MAP_IMPORT_SUFFIXES:
            from shipyard.gui.dialogs.import_map import import_map

            import_map(self.parent, self.session, path, chosen)
        elif suffix == ".zip":
            from shipyard.gui.campaign.zip_commands import unpacked

            if campaign_path := unpacked(self.parent, self.session, path):
                self.open([campaign_path])
        elif FileType.of(path) == FileType.SETTING:
            setting = open_setting(path)
            if save_own_setting(self.parent, self.session, setting):
                self.session.notice(f"{setting.name} is now in the Setting list.")
        else:
            self._show(path)

    def refuse(self, path: Path, error: InputError) -> None:
        """Tell the GM why a file cannot be opened, and offer its last good version."""
        from shipyard.gui.dialogs.earlier_versions import open_version, when
        from shipyard.workspace.open_earlier_version import last_good_version

        version = last_good_version(path)
        if version is None:
            prompts.tell(self.parent, str(error))
            return
        text = f"{error}\n\nIts last good version was saved on {when(version)}."
        if prompts.confirm(self.parent, text, Reply.OPEN_EARLIER):
            try:
                open_version(self.parent, self.session, path, version)
            except InputError as again:
                prompts.tell(self.parent, str(again))

    def earlier_versions(self) -> None:
        from shipyard.gui.dialogs.earlier_versions import VersionsDialog

        VersionsDialog(self.parent, self.session).open()

    def loaded(self, path: Path) -> AnyDocument | None:
        """Load a file into the workspace and return its document, or raise InputError.

        Return None if the GM cancels the loading of a campaign that takes long.
        """
        if FileType.of(path) != FileType.CAMPAIGN:
            return self.workspace.load(path)
        return with_progress(self.parent, f"Opening {path.name}…", self.workspace.loading(path))

    def _show(self, path: Path) -> None:
        was_open = list(self.workspace.open)
        document = self.loaded(path)
        if document is None:
            return
        self._add_to_recent(path)
        if campaign := self._campaign_of_fight(document):
            from shipyard.gui.campaign.zip_commands import take_in_fight

            self.workspace.open = was_open
            take_in_fight(self.session, document, campaign)
        else:
            self.session.show(document)

    def _campaign_of_fight(self, document: AnyDocument) -> AnyDocument | None:
        """Return the campaign that a fight's file links to, or None for any other document."""
        if document.kind == FileType.FIGHT:
            for target in self.workspace.targets(document):
                if target.kind == FileType.CAMPAIGN:
                    return target
        return None

    def _unsaved(self) -> Iterator[AnyDocument]:
        """Yield the open documents that have unsaved changes, in the order to save them.

        Those that link to other documents come last, so that those others have files to link to.
        """
        ordered = sorted(self.workspace.open, key=lambda each: bool(each.value.links))
        return (each for each in ordered if each.modified)

    def save_shown(self) -> None:
        """Save the current document, and any voyage that is shown in the panel under it."""
        finish_typing()
        session = self.session
        shown = list(dict.fromkeys(filter(None, [session.front, session.voyage])))
        if session.front and (session.campaign or not any(each.modified for each in shown)):
            self.save(session.front)
            return
        for document in shown:
            if document.modified and not self.save(document):
                return

    def save_all(self) -> bool:
        finish_typing()
        return all(map(self.save, self._unsaved()))

    def save_as(self, document: AnyDocument | None) -> None:
        finish_typing()
        if document:
            self.save(document, elsewhere=True)

    def save(self, document: AnyDocument, elsewhere: bool = False) -> bool:
        """Save a document, and return False if the GM gives up.

        Any open document that it needs, and that has no file yet, is saved first.
        """
        path = None if elsewhere else document.path
        if document.kind == FileType.CAMPAIGN or self.workspace.gathered_by(document):
            return self._save_gathered(document, path)
        for needed in self.workspace.needed_by(document):
            if needed in self.workspace.open and not needed.path and not self.save(needed):
                return False
        return self._write(document, path)

    def _save_gathered(self, whole: AnyDocument, path: Path | None) -> bool:
        """Save a campaign or a map together with the documents that it contains.

        Return whether all were saved. Contained maps that have no file yet are saved first, so that
        the main file can link to them. Contained documents that already have files are written
        after the main file, and not at all by Save As.
        """
        from shipyard.workspace.campaign_open_save import paths_for_new_maps

        must_ask = path is None
        is_copy = must_ask and whole.path is not None
        path = path or self._ask_for_path(whole)
        if path is None:
            return False
        homes = paths_for_new_maps(self.workspace, whole, path)
        if homes:
            first_home = next(iter(homes.values()))
            with suppress(OSError):  # saving into the folder then says what is wrong
                first_home.parent.mkdir(exist_ok=True)
            with self.workspace.saving_together():  # an imported sector may have hundreds
                if not all(self._write(each, home, quietly=True) for each, home in homes.items()):
                    return False
        if not self._write(whole, path, overwrite=must_ask):
            return False
        if is_copy:
            return True
        return all(
            self._write(member, member.path, quietly=True)
            for member in self.workspace.gathered_by(whole)
            if member.path and member.modified
        )

    def _ask_for_path(self, document: AnyDocument) -> Path | None:
        kind = document.kind
        usual = document.path or self.session.preferences.suggestion(document.title, kind.suffix)
        return prompts.file_to_save(self.parent, f"Save the {kind}", usual, f"Shipyard {kind}")

    def _write(
        self,
        document: AnyDocument,
        path: Path | None,
        overwrite: bool = False,
        quietly: bool = False,
    ) -> bool:
        """Write a document to its file, and keep offering ways out until it works or is cancelled.

        With no path, the GM is asked for one. A file that is saved `quietly` does not join the
        recent files.
        """
        while True:
            if path is None:
                path = self._ask_for_path(document)
                if path is None:
                    return False
                overwrite = True
            before = document.saved or document.value
            try:
                self.workspace.save(document, path, overwrite)
            except ChangedOnDisk as change:
                text = str(change)
                replies = [Reply.MINE_ELSEWHERE, Reply.REPLACE_THEIRS]
            except OSError as error:
                text = f"{path} could not be saved: {error.strerror}.\n\n"
                text += "Nothing is lost: any older file is whole, and your work is still open."
                replies = [Reply.ELSEWHERE, Reply.TRY_AGAIN]
            else:
                if not quietly:
                    self._add_to_recent(path)
                self.session.documents_changed.emit()
                if document.kind == FileType.SHIP:
                    self.session.ship_saved.emit(document.path, before, None)
                if self.workspace.notices:
                    self.session.catch_up()
                return True
            reply = prompts.choose(self.parent, text, [*replies, Reply.CANCEL])
            if reply == Reply.CANCEL:
                return False
            if reply == Reply.REPLACE_THEIRS:
                overwrite = True
            elif reply in (Reply.ELSEWHERE, Reply.MINE_ELSEWHERE):
                path = None

    def revert(self) -> None:
        finish_typing()
        if document := self.session.front:
            try:
                self.workspace.reload(document, "Revert")
            except InputError as error:
                prompts.tell(self.parent, str(error))
                return
            self.session.catch_up()
            self.session.notice_for_now(
                f"{document.title} is as it was saved. Undo brings your changes back."
            )

    def may_close(self, document: AnyDocument) -> bool:
        """Offer to save a document's unsaved changes, and return whether it can now be closed."""
        if not document.modified:
            return True
        self.session.show(document)
        text = f"Save your changes to the {document.kind} “{document.title}”?"
        reply = prompts.choose(self.parent, text, [Reply.SAVE, Reply.DISCARD, Reply.CANCEL])
        if reply == Reply.DISCARD:
            self.workspace.discard(document)  # before anything that links to it is saved
            return True
        return reply == Reply.SAVE and self.save(document)

    def close(self, document: AnyDocument | None) -> None:
        finish_typing()
        if document and self.may_close(document):
            self.session.close(document)

    def may_quit(self) -> bool:
        """Offer to save all unsaved work, and return whether the window can now close."""
        finish_typing()
        unsaved = list(self._unsaved())
        if len(unsaved) > 1:
            titles = "\n".join(f"• {each.title} ({each.kind})" for each in unsaved[:20])
            replies = [Reply.SAVE_ALL, Reply.ASK_FOR_EACH, Reply.DISCARD, Reply.CANCEL]
            reply = prompts.choose(self.parent, f"These have unsaved changes:\n\n{titles}", replies)
            if reply == Reply.SAVE_ALL:
                return self.save_all()
            if reply != Reply.ASK_FOR_EACH:
                return reply == Reply.DISCARD
        return all(map(self.may_close, self._unsaved()))

    def follow_disk(self) -> None:
        """Reload each file that another program has changed, unless it has unsaved work."""
        if QApplication.activeModalWidget():
            return
        from shipyard.workspace.lost_files import notice_lost_files

        if warning := notice_lost_files(self.workspace):
            self.session.warn(warning)
        for document in self.workspace.in_use:
            if document.path and not document.modified and document.is_stale:
                with suppress(InputError):  # half written, perhaps; saving will ask
                    self.workspace.reload(document, "Reload from disk")
                    self.session.catch_up()
                    self.session.notice(f"{document.path.name} changed on disk and was reloaded.")
