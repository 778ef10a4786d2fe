"""This module updates the ships that follow a saved design in the background, and tells the GM."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from shipyard.gui.file_commands import FileCommands
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.pausable_work import Work, finish
from shipyard.reports.save_effects import effects_text
from shipyard.units import counted
from shipyard.workspace.library.update_followers import (
    ChangedShip,
    SavedDesign,
    finding_effects,
    refreshing_copies,
)


class FollowerUpdates(QObject):
    """This object takes the saved designs in turn, since two may have a follower in common."""

    def __init__(self, file_commands: FileCommands) -> None:
        super().__init__(file_commands.parent)
        self.file_commands = file_commands
        self.session = file_commands.session
        self.task = BackgroundTask(self)
        self._waiting: list[SavedDesign] = []
        self._work: Work[None] | None = None
        self._told: dict[Path, str] = {}  # the last notice about each design

    def add(self, saved: SavedDesign) -> None:
        if saved not in self._waiting:
            self._waiting.append(saved)
        if not self.task.running:
            self._work = self._updating()
            self.task.start(self._work, lambda _: None)

    def finish_now(self) -> None:
        """Do all that is left at once, as the window closes."""
        if self._work and self.task.running:
            self.task.cancel()
            finish(self._work)

    def _updating(self) -> Work[None]:
        while self._waiting:
            saved = self._waiting.pop(0)
            effects = yield from finding_effects(saved, self.session.preferences.library_sources)
            self._tell(saved.path, effects.changed)
            failures = yield from refreshing_copies(self.session.workspace, effects.outdated)
            if failures:
                files = counted(len(failures), "file")
                self.session.warn(
                    f"The copy of {saved.path.name} could not be updated in {files}. {failures[0]}."
                )

    def _tell(self, path: Path, changed: list[ChangedShip]) -> None:
        if not changed:
            return
        self.session.withdrawn.emit(self._told.get(path, ""))
        self._told[path] = effects_text(path.name, changed)
        self.session.notice(self._told[path], "List them…", partial(self._list, path, changed))

    def _list(self, path: Path, changed: list[ChangedShip]) -> None:
        from shipyard.gui.dialogs.changed_ships import ChangedShipsDialog

        files = self.file_commands
        ChangedShipsDialog(files.parent, path.name, changed, files.open).show()
