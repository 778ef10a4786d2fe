"""This module reads files within a size limit, and replaces them without risk of losing them."""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import InputError, RefusedError

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")  # Windows keeps these names
_TEMPORARY = re.compile(r"\.shipyard-[0-9a-f]{32}\.tmp")


@contextmanager
def blaming(source: Path | str) -> Iterator[None]:
    """Turn a refusal or a failure to read or write into an InputError that names the file."""
    try:
        yield
    except UnicodeError:
        raise InputError(f"{source}: this is not UTF-8 text. Save it as UTF-8.") from None
    except REFUSALS as error:
        raise InputError(f"{source}: {explain(error)}") from None
    except OSError as error:
        raise InputError(f"{source}: {error.strerror or error}") from None


def check_size(data: bytes, limit: int = LARGEST_FILE) -> None:
    if len(data) > limit:
        raise RefusedError(f"the file is too large; the limit is {limit // MEGABYTE} MB")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    with blaming(path):
        if "\0" in str(path):
            raise RefusedError("a file's name cannot hold a NUL character")
        with path.open("rb") as file:
            data = file.read(limit + 1)
        check_size(data, limit)
        return data


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    with blaming(path):
        return read_bytes(path, limit).decode("utf-8-sig")


def real_path(path: Path) -> Path:
    """Return an absolute path with its symbolic links followed.

    Unlike `Path.resolve`, this raises nothing for a link that loops.
    """
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # no file can have this name, and reading it will say so
        return path.absolute()


def remove_leftovers(folder: Path, older_than: float = 60) -> None:
    """Delete the temporary files that interrupted saves have left in a folder.

    Only those that are at least `older_than` seconds old are deleted.
    """
    with suppress(OSError, ValueError):  # the latter for a name that no folder can have
        for name in os.listdir(folder):  # noqa: PTH208
            is_litter = name.startswith(".shipyard-") and _TEMPORARY.fullmatch(name)
            if is_litter and time.time() - (folder / name).stat().st_mtime >= older_than:
                (folder / name).unlink()


def write_bytes(path: Path, data: bytes) -> None:
    """Replace a file atomically, so that the old file stays whole until the new one is.

    Raise OSError on failure.
    """
    target = real_path(path)
    remove_leftovers(target.parent)
    exists = target.exists()
    if exists and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    if exists and not target.is_file():
        raise OSError(errno.EINVAL, "This is not an ordinary file", str(path))
    sibling = target.with_name(f".shipyard-{os.urandom(16).hex()}.tmp")
    try:
        with sibling.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, sibling)
        sibling.replace(target)
    except BaseException:
        if sibling.exists():
            sibling.unlink()
        raise


def relative(target: Path, source: Path) -> str:
    """Return the path by which a file at `source` should link to `target`."""
    try:
        return Path(os.path.relpath(target, source.parent)).as_posix()
    except ValueError:  # another Windows drive
        return target.as_posix()


def linked_path(source: Path, name: str) -> Path:
    """Return the path of the file that the file at `source` links to by this relative name."""
    return Path(os.path.normpath(source.parent / name.replace("\\", "/")))


def file_stem(name: str) -> str:
    """Turn a name into a file name, without a suffix, that every operating system allows."""
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]+', " ", name)[:80].strip(" .")
    return f"_{stem}" if _DEVICE.match(stem) else stem
