"""Keeping unsaved work, and offering it back after a crash."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from shipyard.errors import InputError
from shipyard.gui import prompts
from shipyard.gui.session import Session
from shipyard.paths import user_folder
from shipyard.workspace.recovery import Recovery, copies_in, read_copy, restore

DELAY_MS = 300


def _lock(folder: Path) -> QLockFile | None:
    """None while the window that owns the folder is running."""
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        self.folder = user_folder() / "recovery" / uuid.uuid4().hex
        self.recovery = Recovery(self.folder, session.workspace)
        self.failing = self.finished = False
        with suppress(OSError):
            self.folder.mkdir(parents=True)
        self.lock = _lock(self.folder)
        self.timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self.timer.timeout.connect(self.keep)
        session.changed.connect(self._soon)
        session.listed.connect(self._soon)

    def _soon(self) -> None:
        if not self.timer.isActive() and not self.finished:  # a run of edits must not put it off
            self.timer.start()

    def keep(self) -> bool:
        session = self.session
        for key, documents in (
            ("open", session.workspace.open),
            ("in_front", [session.voyage, session.front]),
        ):
            session.prefer(
                key, [each.source for each in documents if each and each.source], announce=False
            )
        session.preferences.sync()
        try:
            self.recovery.keep()
        except OSError as error:
            if not self.failing:
                self.session.notice(f"No recovery copy can be kept ({error.strerror}). Save often.")
            self.failing = True
            return False
        self.failing = False
        return True

    def offer_back(self) -> None:
        others = (
            each for each in self.folder.parent.glob("*") if each != self.folder and each.is_dir()
        )
        abandoned = {folder: lock for folder in others if (lock := _lock(folder))}
        copies, damaged = {}, []
        for file in (file for folder in abandoned for file in copies_in(folder)):
            try:
                copies[file] = read_copy(file)
            except InputError as error:
                damaged.append(file.parent)
                self.session.notice(f"A recovery copy could not be read. {error}")
        choice = "Discard"
        if copies:
            titles = "\n".join(f"• {each.title} ({each.kind})" for each, _ in copies.values())
            text = f"Shipyard did not close properly. This unsaved work was kept:\n\n{titles}"
            choice = prompts.choose(self.window, text, ["Restore", "Discard", "Ask next time"])
        if choice == "Restore":
            for document in restore(self.session.workspace, copies):
                self.session.show(document)
        done = choice == "Discard" or (choice == "Restore" and self.keep())
        for folder, lock in abandoned.items():
            lock.unlock()
            for file in (file for file in copies if done and file.parent == folder):
                file.unlink(missing_ok=True)
            if done and folder not in damaged:
                shutil.rmtree(folder, ignore_errors=True)

    def finish(self) -> None:
        self.keep()
        self.timer.stop()
        self.finished = True
        if self.lock:
            self.lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)
