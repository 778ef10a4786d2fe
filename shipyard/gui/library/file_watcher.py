"""This module keeps the library's list of ships in step with the files on disk."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from shipyard import __version__
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.preferences import Preference
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.paths import user_folder
from shipyard.workspace.library.scanning import Library
from shipyard.workspace.library.ship_summary import Listing
from shipyard.workspace.library.summary_cache import LibraryIndex

RESCAN_MS = 4000  # a folder's watcher does not see a file rewritten in place
FIRST_PROGRESS_MS = 100  # how soon a long scan shows what it has found
PROGRESS_MS = 600  # and how often after that
LATEST = 5  # files, which are read before the page is painted


class LibraryWatcher(QObject):
    """This class scans the GM's ship files and folders in the background, for the library.

    It emits `changed` whenever the list of ships is different.
    """

    changed = Signal()

    def __init__(self, parent: QObject, file_commands: FileCommands) -> None:
        super().__init__(parent)
        self.file_commands = file_commands
        self.preferences = file_commands.session.preferences
        self.library = Library(LibraryIndex(user_folder() / "library.index", __version__))
        self.task = BackgroundTask(self)
        self.watcher = QFileSystemWatcher(self)
        self.clock = QTimer(self, interval=RESCAN_MS)  # it runs while the page can be seen
        self._progress_timer = QTimer(self)
        self.is_complete = False  # every folder has been read through once
        self._announced_revision = -1
        self.watcher.directoryChanged.connect(self._disk_changed)
        self.clock.timeout.connect(self._tick)
        self._progress_timer.timeout.connect(self._announce)

    @property
    def listings(self) -> dict[Path, Listing]:
        return self.library.listings

    @property
    def folders(self) -> list[Path]:
        return self.preferences.paths(Preference.LIBRARY)

    @property
    def forgotten(self) -> list[Path]:
        return self.preferences.paths(Preference.FORGOTTEN)

    def watch(self) -> None:
        """Start following changes on disk, as the library's page comes into view."""
        forgotten = self.forgotten
        latest = self.preferences.known_ships[:LATEST]
        self.library.refresh([path for path in latest if path not in forgotten])
        self.clock.start()
        self.rescan()
        self._announce()

    def rest(self) -> None:
        """Stop following changes on disk, as the library's page is hidden."""
        self.clock.stop()

    def _disk_changed(self) -> None:
        if self.clock.isActive():
            self.rescan()

    def _tick(self) -> None:
        if not self.task.running:
            self.rescan()

    def rescan(self) -> None:
        sources = self.preferences.library_sources
        self.task.start(self.library.scanning(sources), self._scanned)
        if not self._progress_timer.isActive():
            self._progress_timer.start(FIRST_PROGRESS_MS)

    def _scanned(self, _: None) -> None:
        self._progress_timer.stop()
        wanted = set(map(str, self.library.folders))
        watched = set(self.watcher.directories())
        if watched - wanted:
            self.watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self.watcher.addPaths(list(wanted - watched))
        if not self.is_complete:
            self.is_complete = True
            self._announced_revision = -1
        self._announce()

    def _announce(self) -> None:
        """Emit `changed` if the library's list of ships is different, unless its page is hidden."""
        if self.clock.isActive() and self._announced_revision != self.library.revision:
            self._announced_revision = self.library.revision
            self._progress_timer.setInterval(
                PROGRESS_MS if len(self.listings) > LATEST else FIRST_PROGRESS_MS
            )
            self.changed.emit()

    def use_folders(self, folders: Sequence[Path]) -> None:
        self.preferences.put(Preference.LIBRARY, dict.fromkeys(folders))
        self.is_complete = False
        self.rescan()
        self.changed.emit()

    def forget(self, paths: Sequence[Path]) -> None:
        """Take these ships out of the library.

        Their files stay on disk, and opening one lists it again.
        """
        self.preferences.put(Preference.FORGOTTEN, dict.fromkeys([*self.forgotten, *paths]))
        self.library.drop(paths)
        self.rescan()
        self._announce()

    def recall(self, paths: Sequence[Path]) -> None:
        """Put ships that the GM had removed from the library back in its list."""
        self.preferences.put(Preference.FORGOTTEN, set(self.forgotten) - set(paths))
        self.rescan()
