"""This module keeps earlier versions of the files that Shipyard saves, in the user's folder."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from shipyard.errors import InputError
from shipyard.files.safe_file_io import MEGABYTE, read_bytes, real_path, write_bytes
from shipyard.paths import user_folder

LARGEST_STORE = 500 * MEGABYTE
LATEST_KEPT = 10
HOUR = 3600
DAY = 24 * HOUR
# Up to each age, one version is kept for every so many seconds.
THINNING = ((DAY, HOUR), (30 * DAY, DAY), (365 * DAY, 7 * DAY), (float("inf"), 30 * DAY))
ORIGINAL = "original.txt"  # holds the path of the file whose versions are beside it


class EarlierVersion(NamedTuple):
    """An EarlierVersion is a stored copy of what a file held at some time in the past."""

    saved: float  # in seconds since the epoch
    copy: Path
    size: int


def _store() -> Path:
    return user_folder() / "earlier versions"


def _folder_of(path: Path) -> Path:
    return _store() / hashlib.sha256(os.fsencode(real_path(path))).hexdigest()[:16]


def _versions_in(folder: Path) -> list[EarlierVersion]:
    """List the earlier versions that a folder holds, the latest first.

    Each copy is named after the nanosecond in which it was saved.
    """
    found = []
    with suppress(OSError):
        for copy in folder.iterdir():
            if copy.stem.isdecimal():
                found.append(EarlierVersion(int(copy.stem) / 1e9, copy, copy.stat().st_size))
    return sorted(found, key=lambda each: int(each.copy.stem), reverse=True)


def _holds(version: EarlierVersion, data: bytes) -> bool:
    with suppress(InputError):
        return version.size == len(data) and read_bytes(version.copy) == data
    return False


def versions_of(path: Path) -> list[EarlierVersion]:
    """List a file's earlier versions, the latest first.

    The latest is left out if it is the same as what the file now holds.
    """
    versions = _versions_in(_folder_of(path))
    with suppress(InputError):
        if versions and _holds(versions[0], read_bytes(path)):
            return versions[1:]
    return versions


def files_with_versions() -> list[Path]:
    """List the files that have earlier versions, the last saved first.

    A file is listed even if it has since been deleted.
    """
    found = []
    for folder in _store().glob("*/"):
        with suppress(OSError):
            path = Path(os.fsdecode((folder / ORIGINAL).read_bytes()))
            if versions := _versions_in(folder):
                found.append((versions[0].saved, path))
    return [path for _, path in sorted(found, reverse=True)]


def _too_close(versions: list[EarlierVersion], now: float) -> Iterator[EarlierVersion]:
    """Yield a file's earlier versions that can be deleted, since a later one is close in time.

    One version is kept for each hour, day, week or month, the period being longer for older
    versions.
    """
    taken = set()
    for number, version in enumerate(versions):
        step = next(step for age, step in THINNING if now - version.saved < age)
        period = (step, version.saved // step)
        if period in taken and number >= LATEST_KEPT:
            yield version
        taken.add(period)


def _make_room(kept: Path) -> None:
    """Delete the oldest versions of all files until the store is within its size limit."""
    versions = sorted(each for folder in _store().glob("*/") for each in _versions_in(folder))
    size = sum(each.size for each in versions)
    for version in versions:
        if version.copy == kept:
            continue
        if size <= LARGEST_STORE:
            return
        version.copy.unlink()
        size -= version.size
        if not _versions_in(version.copy.parent):
            shutil.rmtree(version.copy.parent)


def keep_version(path: Path) -> None:
    """Store a copy of what a file now holds, as an earlier version.

    Errors are ignored, so that a store which cannot be written never stops a save.
    """
    with suppress(OSError, InputError):
        data = read_bytes(path)
        folder = _folder_of(path)
        versions = _versions_in(folder)
        if versions and _holds(versions[0], data):
            return
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / ORIGINAL).exists():
            write_bytes(folder / ORIGINAL, os.fsencode(real_path(path)))
        latest = int(versions[0].copy.stem) if versions else 0
        copy = folder / f"{max(path.stat().st_mtime_ns, latest + 1)}{path.suffix}"
        write_bytes(copy, data)
        for version in list(_too_close(_versions_in(folder), time.time())):
            version.copy.unlink()
        _make_room(copy)
