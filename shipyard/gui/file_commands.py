"""Opening, saving and closing documents, with a choice whenever work could be lost."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from shipyard.errors import InputError
from shipyard.files.disk import real
from shipyard.files.ships import open_setting
from shipyard.gui import prompts
from shipyard.gui.jobs import with_progress
from shipyard.gui.preferences import Preference
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.gui.settings import keep_setting
from shipyard.gui.widgets import finish_typing
from shipyard.stored import FileType
from shipyard.workspace.documents import AnyDocument, ChangedOnDisk
from shipyard.workspace.workspace import is_example

MOST_RECENT = 10
OPENS = "Shipyard files (*.ship *.voyage *.map *.campaign *.fight *.setting *.zip)"
IMPORTS = (".sec", ".tab", ".t5col", ".tsv", ".csv")
UNKEEPABLE = re.compile("[\n\ud800-\udfff]")  # the preferences would garble such a path


class FileCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self.parent, self.session, self.workspace = parent, session, session.workspace
        self._noted: set[tuple[Path, str]] = set()  # each open ship's file, and what it held
        session.listed.connect(self._note_ships)

    def _note_ships(self) -> None:
        """Put each ship in the library as it is saved or opened, by a voyage's link too."""
        ships = (each for each in self.workspace.open if each.kind == FileType.SHIP)
        now = {(each.path, each.on_disk) for each in ships if each.path}
        fresh, self._noted = sorted(path for path, _ in now - self._noted), now
        if fresh := [path for path in fresh if not UNKEEPABLE.search(str(path))]:
            preferences = self.session.preferences
            preferences.put(Preference.SHIPS, dict.fromkeys([*fresh, *self.known_ships()]))
            forgotten = preferences.paths(Preference.FORGOTTEN)
            preferences.put(Preference.FORGOTTEN, [p for p in forgotten if p not in fresh])

    def known_ships(self) -> list[Path]:
        """The latest first. Until there is such a list, the recent files stand in for it."""
        preferences = self.session.preferences
        if preferences.contains(Preference.SHIPS):
            return preferences.paths(Preference.SHIPS)
        recent = preferences.paths(Preference.RECENT)
        return [path for path in recent if path.suffix.lower() == FileType.SHIP.suffix]

    def _used(self, path: Path) -> None:
        preferences, path = self.session.preferences, real(path)
        if not is_example(path):
            others = [each for each in preferences.paths(Preference.RECENT) if each != path]
            preferences.put(Preference.RECENT, [path, *others][:MOST_RECENT])
            preferences.put(Preference.FOLDER, str(path.parent))

    def ask_to_open(self) -> None:
        self.open(
            prompts.files_to_open(self.parent, "Open", self.session.preferences.folder, OPENS)
        )

    def ask_to_import_map(self) -> None:
        kinds = f"Sectors and tables ({' '.join('*' + suffix for suffix in IMPORTS)} *.txt)"
        self.open(
            prompts.files_to_open(
                self.parent, "Import a map", self.session.preferences.folder, kinds
            ),
            as_maps=True,
        )

    def open(self, paths: Sequence[Path], as_maps: bool = False) -> None:
        for path in paths:
            try:
                if as_maps or path.suffix.lower() in IMPORTS:
                    from shipyard.gui.dialogs.import_map import import_map

                    import_map(self.parent, self.session, path)
                elif path.suffix.lower() == ".zip":
                    from shipyard.gui.campaign.sharing import unpacked

                    self.open(list(filter(None, [unpacked(self.parent, self.session, path)])))
                elif FileType.of(path) == FileType.SETTING:
                    if keep_setting(self.parent, self.session, setting := open_setting(path)):
                        self.session.notice(f"{setting.name} is now in the Setting list.")
                else:
                    self._show(path)
            except InputError as error:
                self.refuse(path, error)

    def refuse(self, path: Path, error: InputError) -> None:
        """Says why a file cannot be opened, and offers its last good version."""
        from shipyard.gui.dialogs.versions import open_version, when
        from shipyard.workspace.versions import last_good_version

        if (version := last_good_version(path)) is None:
            prompts.tell(self.parent, str(error))
            return
        text = f"{error}\n\nIts last good version was saved on {when(version)}."
        if prompts.confirm(self.parent, text, Reply.OPEN_EARLIER):
            try:
                open_version(self.parent, self.session, path, version)
            except InputError as again:
                prompts.tell(self.parent, str(again))

    def earlier_versions(self) -> None:
        from shipyard.gui.dialogs.versions import VersionsDialog

        VersionsDialog(self.parent, self.session).open()

    def loaded(self, path: Path) -> AnyDocument | None:
        """Gives None if the GM cancels a campaign that takes long. Raises InputError."""
        if FileType.of(path) != FileType.CAMPAIGN:
            return self.workspace.load(path)
        return with_progress(self.parent, f"Opening {path.name}…", self.workspace.loading(path))

    def _show(self, path: Path) -> None:
        was_open = list(self.workspace.open)
        if (document := self.loaded(path)) is None:
            return
        self._used(path)
        targets = self.workspace.targets(document) if document.kind == FileType.FIGHT else []
        if campaign := next((each for each in targets if each.kind == FileType.CAMPAIGN), None):
            from shipyard.gui.campaign.sharing import take_in_fight

            self.workspace.open = was_open
            take_in_fight(self.session, document, campaign)
        else:
            self.session.show(document)

    def _unsaved(self) -> Iterator[AnyDocument]:
        """Those with links come last, so that they can name the others' files."""
        ordered = sorted(self.workspace.open, key=lambda each: bool(each.value.links))
        return (each for each in ordered if each.modified)

    def save_shown(self) -> None:
        """Saves the page's own document, and the voyage in its route panel."""
        finish_typing()
        session = self.session
        shown = list(dict.fromkeys(filter(None, [session.front, session.voyage])))
        if session.front and (session.campaign or not any(each.modified for each in shown)):
            self.save(session.front)
        else:
            all(self.save(each) for each in shown if each.modified)

    def save_all(self) -> bool:
        finish_typing()
        return all(map(self.save, self._unsaved()))

    def save_as(self, document: AnyDocument | None) -> None:
        finish_typing()
        if document:
            self.save(document, elsewhere=True)

    def save(self, document: AnyDocument, elsewhere: bool = False) -> bool:
        path = None if elsewhere else document.path
        if document.kind == FileType.CAMPAIGN or self.workspace.gathered_by(document):
            return self._save_gathered(document, path)
        needed = (
            each for each in self.workspace.needed_by(document) if each in self.workspace.open
        )
        return all(each.path or self.save(each) for each in needed) and self._write(document, path)

    def _save_gathered(self, whole: AnyDocument, path: Path | None) -> bool:
        """Saves a campaign or a map. Its maps that have no file go first, to be named.

        No other file is touched until its own has been saved, and none at all by Save As.
        """
        from shipyard.workspace.campaigns import homes_for

        is_chosen, is_copy = path is None, path is None and whole.path is not None
        if (path := path or self._ask_for_path(whole)) is None:
            return False
        homes = homes_for(self.workspace, whole, path)
        for home in list(homes.values())[:1]:
            with suppress(OSError):  # saving into it then says what is wrong
                home.parent.mkdir(exist_ok=True)
        if not all(self._write(each, home, quietly=True) for each, home in homes.items()):
            return False
        if not self._write(whole, path, overwrite=is_chosen):
            return False
        members = [] if is_copy else self.workspace.gathered_by(whole)
        return all(self._write(d, d.path, quietly=True) for d in members if d.path and d.modified)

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
        """Saved quietly, it does not join the recent files."""
        while True:
            if path is None:
                if (path := self._ask_for_path(document)) is None:
                    return False
                overwrite = True
            try:
                self.workspace.save(document, path, overwrite)
            except ChangedOnDisk as change:
                text, replies = str(change), [Reply.MINE_ELSEWHERE, Reply.REPLACE_THEIRS]
            except OSError as error:
                text = f"{path} could not be saved: {error.strerror}.\n\n"
                text += "Nothing is lost: any older file is whole, and your work is still open."
                replies = [Reply.ELSEWHERE, Reply.TRY_AGAIN]
            else:
                if not quietly:
                    self._used(path)
                self.session.listed.emit()
                return True
            reply = prompts.choose(self.parent, text, [*replies, Reply.CANCEL])
            if reply == Reply.CANCEL:
                return False
            overwrite = overwrite or reply == Reply.REPLACE_THEIRS
            path = None if reply in (Reply.ELSEWHERE, Reply.MINE_ELSEWHERE) else path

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
        if not document.modified:
            return True
        self.session.show(document)
        text = f"Save your changes to the {document.kind} “{document.title}”?"
        reply = prompts.choose(self.parent, text, [Reply.SAVE, Reply.DISCARD, Reply.CANCEL])
        if reply == Reply.DISCARD:
            self.workspace.discard(document)  # before anything that links to it is saved
        return self.save(document) if reply == Reply.SAVE else reply == Reply.DISCARD

    def close(self, document: AnyDocument | None) -> None:
        finish_typing()
        if document and self.may_close(document):
            self.session.close(document)

    def may_quit(self) -> bool:
        finish_typing()
        if len(unsaved := list(self._unsaved())) > 1:
            titles = "\n".join(f"• {each.title} ({each.kind})" for each in unsaved[:20])
            replies = [Reply.SAVE_ALL, Reply.ASK_FOR_EACH, Reply.DISCARD, Reply.CANCEL]
            reply = prompts.choose(self.parent, f"These have unsaved changes:\n\n{titles}", replies)
            if reply != Reply.ASK_FOR_EACH:
                return self.save_all() if reply == Reply.SAVE_ALL else reply == Reply.DISCARD
        return all(map(self.may_close, self._unsaved()))

    def follow_disk(self) -> None:
        """Take up what another program wrote, where there is no unsaved work to lose."""
        for document in () if QApplication.activeModalWidget() else self.workspace.in_use:
            if document.path and not document.modified and document.is_stale:
                with suppress(InputError):  # half written, perhaps; saving will ask
                    self.workspace.reload(document, "Reload from disk")
                    self.session.catch_up()
                    self.session.notice(f"{document.path.name} changed on disk and was reloaded.")
