"""This module scans folders for ship files, and keeps the library's list in step with the disk."""

import os
import stat
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from shipyard.errors import InputError
from shipyard.files.linked_ships import ShipReader, files_wanted_by
from shipyard.files.read_settings import settings_folder
from shipyard.files.safe_file_io import real_path
from shipyard.paths import EXAMPLES, user_folder
from shipyard.pausable_work import Work
from shipyard.workspace.library.ship_summary import FileProblem, Listing, Stamp, listing_of
from shipyard.workspace.library.summary_cache import LibraryIndex

MOST_FOLDERS = 2000
KEEP_EVERY = 500  # ships read, so that quitting in a long first scan loses little of it


class LibrarySources(NamedTuple):
    """This class names the files and folders in which the library looks for the GM's ships.

    The example ships are always listed too.
    """

    files: Sequence[Path] = ()  # saved or opened, wherever they are; the latest first
    folders: Sequence[Path] = ()
    forgotten: Collection[Path] = ()


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return list(entries)
    return []


def with_ships_beside(ship: Path | None, sources: LibrarySources) -> LibrarySources:
    """Add the ships in the same folder as one, which the GM may never have opened."""
    if ship is None:
        return sources
    names = (entry.name for entry in _entries(ship.parent))
    beside = [ship.parent / name for name in names if name.lower().endswith(".ship")]
    return sources._replace(files=[*beside, *sources.files])


def ship_files(sources: LibrarySources, folders: list[Path]) -> Iterator[Path | None]:
    """Yield the path of each ship file that the library should list, and note the folders seen.

    Also yield None after each folder, so that the caller can pause even where there are no ships.
    """
    yield from sources.files
    examples = real_path(EXAMPLES)
    own_folder = real_path(user_folder())  # which holds the earlier versions of every file
    for root in (examples, *sources.folders):
        waiting = [real_path(root)]
        while waiting:
            folder = waiting.pop()
            folders.append(folder)
            for entry in _entries(folder):
                with suppress(OSError):
                    if entry.is_dir(follow_symlinks=False):
                        has_room = len(folders) + len(waiting) < MOST_FOLDERS
                        # The example campaign's own designs are no part of the library.
                        is_wanted = root != examples and not entry.name.startswith(".")
                        if has_room and is_wanted and folder / entry.name != own_folder:
                            waiting.append(folder / entry.name)
                    elif entry.name.lower().endswith(".ship"):
                        path = folder / entry.name
                        yield real_path(path) if entry.is_symlink() else path
            yield None


def _settings_stamp(folder: Path) -> int:
    """Return a checksum that changes whenever a house-rules (.setting) file in a folder does.

    A ship may take its house rules from such a file, so its statistics depend on the file.
    """
    stamps = []
    for entry in _entries(folder):
        if entry.name.endswith(".setting"):
            with suppress(OSError):
                stamps.append((entry.name, entry.stat().st_mtime_ns, entry.stat().st_size))
    return crc32(ascii(sorted(stamps)).encode())


def _marks(status: os.stat_result) -> Stamp:
    # A save replaces the file, so its inode tells what a coarse clock would miss.
    return status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode


class Library:
    """The Library holds a summary of every ship file that the GM has."""

    def __init__(self, index: LibraryIndex) -> None:
        self.index = index
        self.listings: dict[Path, Listing] = {}
        self.folders: list[Path] = []  # every folder that the last scan looked in
        self.revision = 0  # rises with each change to the listings
        self._earlier: dict[Path, Listing] | None = None  # as the index had them
        self._unindexed = 0  # changes that the index does not have yet
        self._examples = real_path(EXAMPLES)
        self._settings_folder = settings_folder()
        self._settings: dict[Path, int] = {}  # a stamp for each folder's setting files
        self._followed: dict[Path, Stamp] = {}  # a stamp for each file that a ship follows
        self._reader = ShipReader()

    def _begin_a_pass(self) -> None:
        """Forget what was learned of the files that many ships share, which may have changed."""
        self._settings = {}
        self._followed = {}
        self._reader = ShipReader()

    def scanning(self, sources: LibrarySources) -> Work[None]:
        """Bring the library up to date, reading only the ship files that have changed.

        The scan yields after each file, and can be cut short.
        """
        if self._earlier is None:
            self._earlier = yield from self.index.reading()
        self._begin_a_pass()
        forgotten = set(sources.forgotten)
        seen: set[Path] = set()
        folders: list[Path] = []
        for path in ship_files(sources, folders):
            if path and path not in seen and path not in forgotten:
                seen.add(path)
                self._check(path)
            if self._unindexed >= KEEP_EVERY:
                yield from self._writing_index()
            yield
        self.folders = folders
        self._unindexed += len(self._earlier.keys() - seen)
        self.drop([path for path in self.listings if path not in seen])
        self._earlier = {}
        if self._unindexed:
            yield from self._writing_index()
            yield

    def _writing_index(self) -> Work[None]:
        everything = (self._earlier or {}) | self.listings
        yield from self.index.writing(list(everything.values()))
        self._unindexed = 0

    def drop(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if self.listings.pop(path, None):
                self.revision += 1
                self._unindexed += 1

    def refresh(self, paths: Sequence[Path]) -> None:
        """Bring the library's summaries of a few ship files up to date at once."""
        self._begin_a_pass()
        for path in paths:
            self._check(path)

    def _stamp_of_settings(self, folder: Path) -> int:
        if folder not in self._settings:
            self._settings[folder] = _settings_stamp(folder)
        return self._settings[folder]

    def _stamp_of_followed(self, paths: Sequence[Path]) -> Stamp:
        for path in paths:
            if path not in self._followed:
                self._followed[path] = (0,)
                with suppress(OSError, ValueError):
                    self._followed[path] = _marks(path.stat())
        return tuple(mark for path in paths for mark in self._followed[path])

    def _read(self, file: Listing, is_ordinary: bool) -> Listing:
        if not is_ordinary:
            return replace(file, trouble=FileProblem.DAMAGED, error="this is not an ordinary file")
        try:
            design = self._reader.read(file.path)
        except InputError as error:
            reason = str(error).removeprefix(f"{file.path}: ")
            file = replace(file, trouble=FileProblem.DAMAGED, error=reason)
            return self._following(file, files_wanted_by(file.path))
        return listing_of(design, self._following(file, self._reader.files_behind(design)))

    def _following(self, file: Listing, paths: Collection[Path]) -> Listing:
        follows = tuple(sorted(paths))
        return replace(file, stamp=file.stamp + self._stamp_of_followed(follows), follows=follows)

    def _check(self, path: Path) -> None:
        """Read a ship file again if it has changed, and list it as missing if it has gone."""
        listed = self.listings.get(path)
        known = listed or (self._earlier or {}).get(path)
        try:
            status = path.stat()
        except OSError as error:
            name = known.name if known else path.stem
            reason = error.strerror or ""
            fresh = Listing(path, (), name, trouble=FileProblem.MISSING, error=reason)
        else:
            settings = (
                self._stamp_of_settings(path.parent),
                self._stamp_of_settings(self._settings_folder),
            )
            stamp = _marks(status) + settings
            followed = self._stamp_of_followed(known.follows) if known else ()
            # Trouble may pass, as when a drive was busy, so each launch tries again.
            if known and known.stamp == stamp + followed and (listed or not known.trouble):
                fresh = known
            else:
                is_example = path.is_relative_to(self._examples)
                file = Listing(path, stamp, path.stem, status.st_mtime, is_example)
                fresh = self._read(file, stat.S_ISREG(status.st_mode))
        if fresh is not listed and fresh != listed:
            self.listings[path] = fresh
            self.revision += 1
            if fresh != known:
                self._unindexed += 1
