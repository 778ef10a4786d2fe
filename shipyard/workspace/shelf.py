"""The GM's own settings."""

from pathlib import Path
from typing import TypeVar

from shipyard.files.disk import file_stem
from shipyard.files.ships import settings_folder, settings_in
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.design import Design
from shipyard.ships.references import is_behind
from shipyard.ships.setting import Setting
from shipyard.stored import FileType, Stored
from shipyard.workspace.documents import ChangedOnDisk, fingerprint

S = TypeVar("S", bound=Stored)


class Shelf:
    def __init__(self) -> None:
        self.built_in = built_in_settings()
        self.own: dict[Path, Setting] = {}
        self._on_disk: dict[Path, str] = {}

    @property
    def settings(self) -> dict[str, Setting]:
        return {**{each.id: each for each in self.own.values()}, **self.built_in}

    def load(self) -> list[str]:
        """Gives a message for each file that cannot be read."""
        self.own, failures = settings_in(settings_folder())
        self._on_disk = {path: fingerprint(path) for path in self.own}
        return failures

    def path_for(self, setting: Setting) -> Path:
        known = (path for path, each in self.own.items() if each.id == setting.id)
        return next(
            known, settings_folder() / (file_stem(setting.id[:60]) + FileType.SETTING.suffix)
        )

    def save(self, setting: Setting, overwrite: bool = False) -> None:
        """Raises ChangedOnDisk or OSError, and then nothing has changed."""
        from shipyard.files.saving import save

        path = self.path_for(setting)
        if not overwrite and fingerprint(path) not in ("", self._on_disk.get(path)):
            raise ChangedOnDisk(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        save(setting, path)
        self.own[path], self._on_disk[path] = setting, fingerprint(path)

    def newer_for(self, design: Design) -> Setting | None:
        """Its setting, if that has changed in a way that touches it since it took its copy."""
        installed = self.settings.get(design.setting) if design.house_rules else None
        return installed if installed and is_behind(design, installed) else None

    def completed(self, value: S) -> S:
        """A saved ship holds only the house rules that it uses. Give it the rest, if they agree."""
        if isinstance(value, Design) and value.house_rules and not self.newer_for(value):
            return value.edit(house_rules=self.settings.get(value.setting, value.house_rules))
        return value
