"""This module keeps recovery copies of unsaved work, and offers them back after a crash."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from shipyard.gui import prompts
from shipyard.gui.preferences import Preference
from shipyard.gui.prompts import Reply
from shipyard.gui.session import Session
from shipyard.paths import user_folder
from shipyard.workspace.recovery import RecoveryWriter, copies_in, outermost, restore

DELAY_MS = 300


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # a window may run for any length of time
    return lock


def _take_over(folder: Path) -> QLockFile | None:
    """Lock another window's recovery folder, or return None if that window is still running.

    A power cut can leave a lock file empty or garbled, so its text is not trusted. The system keeps
    a running window's lock from being removed.
    """
    lock = _lock_of(folder)
    lock.removeStaleLockFile()
    lock.tryLock(0)
    # Any other error, such as a full disk, means that nobody holds the lock.
    return None if lock.error() == QLockFile.LockError.LockFailedError else lock


class Autosave(QObject):
    """An Autosave writes recovery copies of a window's unsaved documents soon after each edit.

    It also notes which files are open, for the next start.
    """

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window = window
        self.session = session
        self.folder = user_folder() / "recovery" / uuid.uuid4().hex
        self.recovery = RecoveryWriter(self.folder, session.workspace)
        self.failing = False
        self.finished = False
        self.lock = _lock_of(self.folder)
        self.has_locked = False
        self._claim_folder()
        self.timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self.timer.timeout.connect(self.keep)
        session.changed.connect(self._schedule)
        session.documents_changed.connect(self._schedule)
        session.workspace.checkpoint = self.keep

    def _claim_folder(self) -> None:
        """Make and lock this window's folder, unless that has worked already."""
        if not self.has_locked:
            with suppress(OSError):
                self.folder.mkdir(parents=True)
            self.has_locked = self.lock.tryLock(0)

    def _schedule(self) -> None:
        if not self.timer.isActive() and not self.finished:  # a run of edits must not put it off
            self.timer.start()

    def keep(self) -> bool:
        """Note which files are open, write the recovery copies, and return whether that worked."""
        session = self.session
        preferences = session.preferences
        for key, documents in (
            (Preference.OPEN, session.workspace.open),
            (Preference.IN_FRONT, [session.voyage, session.front]),
        ):
            preferences.put(key, [each.source for each in documents if each and each.source])
        preferences.sync()
        self._claim_folder()
        try:
            self.recovery.keep()
        except OSError as error:
            if not self.failing:
                self.session.warn(f"No recovery copy can be kept ({error.strerror}). Save often.")
            self.failing = True
            return False
        self.failing = False
        return True

    def _lock_abandoned_folders(self) -> dict[Path, QLockFile]:
        """Lock the recovery folders of windows that are no longer running, and return the locks."""
        locks = {}
        for folder in set(self.folder.parent.glob("*/")) - {self.folder}:
            if lock := _take_over(folder):
                locks[folder] = lock
        return locks

    def offer_back(self) -> None:
        """Ask whether to restore any unsaved work that a crashed window left behind."""
        workspace = self.session.workspace
        abandoned = self._lock_abandoned_folders()
        reply = Reply.DISCARD
        if copies := copies_in(abandoned, workspace.notices):
            titles = "\n".join(f"• {copy.description}" for copy in outermost(copies))
            text = f"Shipyard did not close properly. This unsaved work was kept:\n\n{titles}"
            replies = [Reply.RESTORE, Reply.DISCARD, Reply.NEXT_TIME]
            reply = prompts.choose(self.window, text, replies)
        may_delete = reply == Reply.DISCARD
        restored = restore(workspace, copies) if reply == Reply.RESTORE else []
        while workspace.notices:  # work that could not be recovered has no tab of its own
            self.session.warn(workspace.notices.pop(0))
        if reply == Reply.RESTORE:
            for document in restored:
                self.session.show(document)
            may_delete = self.keep()  # the old copies go only once there are new ones
        for folder, lock in abandoned.items():
            lock.unlock()
            if may_delete:
                shutil.rmtree(folder, ignore_errors=True)
        self.session.catch_up()

    def finish(self) -> None:
        """Stop saving and delete this window's recovery copies, as it closes properly."""
        self.keep()
        self.timer.stop()
        self.finished = True
        self.lock.unlock()
        shutil.rmtree(self.folder, ignore_errors=True)
