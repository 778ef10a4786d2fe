"""Earlier versions of the files that Shipyard saves, which are kept in the user's folder."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from shipyard.errors import InputError
from shipyard.files.disk import MEGABYTE, read_bytes, real, write_bytes
from shipyard.paths import user_folder

LARGEST_STORE = 500 * MEGABYTE
LATEST_KEPT = 10
HOUR, DAY = 3600, 24 * 3600
# Up to each age, one version is kept for every so many seconds.
THINNING = ((DAY, HOUR), (30 * DAY, DAY), (365 * DAY, 7 * DAY), (float("inf"), 30 * DAY))
ORIGINAL = "original.txt"  # holds the path of the file whose versions are beside it


class EarlierVersion(NamedTuple):
    """What a file once held."""

    saved: float  # in seconds since the epoch
    copy: Path
    size: int


def _store() -> Path:
    return user_folder() / "earlier versions"


def _folder_of(path: Path) -> Path:
    return _store() / hashlib.sha256(os.fsencode(real(path))).hexdigest()[:16]


def _versions_in(folder: Path) -> list[EarlierVersion]:
    """Gives the latest first. Each is named after the nanosecond in which it was saved."""
    found = []
    with suppress(OSError):
        for copy in (each for each in folder.iterdir() if each.stem.isdecimal()):
            found.append(EarlierVersion(int(copy.stem) / 1e9, copy, copy.stat().st_size))
    return sorted(found, key=lambda each: int(each.copy.stem), reverse=True)


def _holds(version: EarlierVersion, data: bytes) -> bool:
    with suppress(InputError):
        return version.size == len(data) and read_bytes(version.copy) == data
    return False


def versions_of(path: Path) -> list[EarlierVersion]:
    """Gives those that differ from what the file now holds, the latest first."""
    versions = _versions_in(_folder_of(path))
    with suppress(InputError):
        if versions and _holds(versions[0], read_bytes(path)):
            return versions[1:]
    return versions


def files_with_versions() -> list[Path]:
    """Gives the one saved last first, whether or not it is still there."""
    found = []
    for folder in _store().glob("*/"):
        with suppress(OSError):
            path = Path(os.fsdecode((folder / ORIGINAL).read_bytes()))
            found += [(each.saved, path) for each in _versions_in(folder)[:1]]
    return [path for _, path in sorted(found, reverse=True)]


def _too_close(versions: list[EarlierVersion], now: float) -> Iterator[EarlierVersion]:
    """Of those in one hour, day, week or month, the last that was saved stays."""
    taken = set()
    for number, version in enumerate(versions):
        step = next(step for age, step in THINNING if now - version.saved < age)
        if (span := (step, version.saved // step)) in taken and number >= LATEST_KEPT:
            yield version
        taken.add(span)


def _make_room(kept: Path) -> None:
    """The oldest versions of all go first."""
    versions = sorted(each for folder in _store().glob("*/") for each in _versions_in(folder))
    size = sum(each.size for each in versions)
    for version in (each for each in versions if each.copy != kept):
        if size <= LARGEST_STORE:
            return
        version.copy.unlink()
        size -= version.size
        if not _versions_in(version.copy.parent):
            shutil.rmtree(version.copy.parent)


def keep_version(path: Path) -> None:
    """Keeps what the file now holds. A store that cannot be written never stops a save."""
    with suppress(OSError, InputError):
        data, folder = read_bytes(path), _folder_of(path)
        versions = _versions_in(folder)
        if versions and _holds(versions[0], data):
            return
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / ORIGINAL).exists():
            write_bytes(folder / ORIGINAL, os.fsencode(real(path)))
        latest = int(versions[0].copy.stem) if versions else 0
        copy = folder / f"{max(path.stat().st_mtime_ns, latest + 1)}{path.suffix}"
        write_bytes(copy, data)
        for version in list(_too_close(_versions_in(folder), time.time())):
            version.copy.unlink()
        _make_room(copy)
