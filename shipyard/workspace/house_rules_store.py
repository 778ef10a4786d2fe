"""This module loads and saves the GM's own settings, which are sets of house rules."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from shipyard.errors import InputError
from shipyard.files.read_settings import open_setting, settings_folder, settings_in
from shipyard.files.safe_file_io import file_stem, real_path
from shipyard.ships.catalog import built_in_settings
from shipyard.ships.catalog_items_in_design import has_outdated_rules
from shipyard.ships.design import Design
from shipyard.ships.setting import Setting
from shipyard.stored_document import FileType, StoredDocument
from shipyard.workspace.documents import ChangedOnDisk, fingerprint

if TYPE_CHECKING:
    from shipyard.files.earlier_versions import EarlierVersion

S = TypeVar("S", bound=StoredDocument)


def last_good_setting(setting_id: str) -> "tuple[Setting, EarlierVersion] | None":
    """Find the latest version that can be read of one of the GM's settings, whatever its file."""
    from shipyard.files.earlier_versions import files_with_versions, versions_of

    folder = real_path(settings_folder())
    for path in files_with_versions():
        if path.parent != folder or FileType.of(path) != FileType.SETTING:
            continue
        for version in versions_of(path):
            with suppress(InputError):
                setting = open_setting(version.copy)
                if setting.id == setting_id:
                    return setting, version
    return None


class SettingsStore:
    """This class holds the sets of house rules ("settings"), both built-in and the GM's own."""

    def __init__(self) -> None:
        self.built_in = built_in_settings()
        self.own: dict[Path, Setting] = {}
        self._on_disk: dict[Path, str] = {}

    @property
    def settings(self) -> dict[str, Setting]:
        own = {each.id: each for each in self.own.values()}
        return {**own, **self.built_in}

    def load(self) -> list[str]:
        """Read the GM's house-rules files, and return a message for each that cannot be read."""
        self.own, failures = settings_in(settings_folder())
        self._on_disk = {path: fingerprint(path) for path in self.own}
        return failures

    def path_for(self, setting: Setting) -> Path:
        for path, own in self.own.items():
            if own.id == setting.id:
                return path
        return settings_folder() / (file_stem(setting.id[:60]) + FileType.SETTING.suffix)

    def save(self, setting: Setting, overwrite: bool = False) -> None:
        """Save one of the GM's sets of house rules to its file.

        On failure, raise ChangedOnDisk or OSError and change nothing.
        """
        from shipyard.files.earlier_versions import keep_version
        from shipyard.files.save_any_document import save

        path = self.path_for(setting)
        if not overwrite and fingerprint(path) not in ("", self._on_disk.get(path)):
            raise ChangedOnDisk(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        save(setting, path)
        keep_version(path)  # a ship has only part of it, so nothing else would outlive the file
        self.own[path] = setting
        self._on_disk[path] = fingerprint(path)

    def newer_for(self, design: Design) -> Setting | None:
        """Return the latest version of a design's house rules, if its own copy is out of date.

        Return None if no change affects the design.
        """
        if not design.house_rules:
            return None
        installed = self.settings.get(design.setting)
        if installed and has_outdated_rules(design, installed):
            return installed
        return None

    def completed(self, value: S) -> S:
        """Return a loaded ship design with the full set of house rules that it was built under.

        A ship's file holds only the house rules that the ship uses, so the rest are looked up by
        the set's name. A design whose saved rules are out of date is returned unchanged, as is any
        other kind of document.
        """
        if isinstance(value, Design) and value.house_rules and not self.newer_for(value):
            return value.edit(house_rules=self.settings.get(value.setting, value.house_rules))
        return value
