"""The GM's ships as the window knows them: where they are, and a signal when they change."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from shipyard import __version__
from shipyard.gui.file_commands import FileCommands
from shipyard.gui.jobs import Job
from shipyard.gui.preferences import Preference
from shipyard.paths import user_folder
from shipyard.workspace.library.index import Index
from shipyard.workspace.library.listing import Listing
from shipyard.workspace.library.scanning import Library, Sources

RESCAN_MS = 4000  # a folder's watcher does not see a file rewritten in place
FIRST_NEWS_MS, NEWS_MS = 100, 600  # how soon, then how often, a long scan shows what it has
LATEST = 5  # files, which are read before the page is painted


class Collection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, file_commands: FileCommands) -> None:
        super().__init__(parent)
        self.file_commands, self.preferences = file_commands, file_commands.session.preferences
        self.library = Library(Index(user_folder() / "library.index", __version__))
        self.job, self.watcher = Job(self), QFileSystemWatcher(self)
        self.clock, self.news = QTimer(self, interval=RESCAN_MS), QTimer(self)
        self.is_complete = False  # every folder has been read through once
        self._told = -1
        self.watcher.directoryChanged.connect(self._disk_changed)
        self.clock.timeout.connect(self._tick)
        self.news.timeout.connect(self._tell)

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
        """Follow the disk while the page can be seen."""
        forgotten, latest = self.forgotten, self.file_commands.known_ships()[:LATEST]
        self.library.refresh([path for path in latest if path not in forgotten])
        self.clock.start()
        self.rescan()
        self._tell()

    def rest(self) -> None:
        self.clock.stop()

    def _disk_changed(self) -> None:
        if self.clock.isActive():
            self.rescan()

    def _tick(self) -> None:
        if not self.job.running:
            self.rescan()

    def rescan(self) -> None:
        sources = Sources(self.file_commands.known_ships(), self.folders, self.forgotten)
        self.job.start(self.library.scanning(sources), self._scanned)
        if not self.news.isActive():
            self.news.start(FIRST_NEWS_MS)

    def _scanned(self, _: None) -> None:
        self.news.stop()
        wanted, watched = set(map(str, self.library.folders)), set(self.watcher.directories())
        if watched - wanted:
            self.watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self.watcher.addPaths(list(wanted - watched))
        if not self.is_complete:
            self.is_complete, self._told = True, -1
        self._tell()

    def _tell(self) -> None:
        """A scan that goes on behind another page leaves the listing of it until later."""
        if self.clock.isActive() and self._told != self.library.revision:
            self._told = self.library.revision
            self.news.setInterval(NEWS_MS if len(self.listings) > LATEST else FIRST_NEWS_MS)
            self.changed.emit()

    def use_folders(self, folders: Sequence[Path]) -> None:
        self.preferences.put(Preference.LIBRARY, dict.fromkeys(folders))
        self.is_complete = False
        self.rescan()
        self.changed.emit()

    def forget(self, paths: Sequence[Path]) -> None:
        """The files stay on disk. Opening one lists it again."""
        self.preferences.put(Preference.FORGOTTEN, dict.fromkeys([*self.forgotten, *paths]))
        self.library.drop(paths)
        self.rescan()
        self._tell()

    def recall(self, paths: Sequence[Path]) -> None:
        self.preferences.put(Preference.FORGOTTEN, set(self.forgotten) - set(paths))
        self.rescan()
