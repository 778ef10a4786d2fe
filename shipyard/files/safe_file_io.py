"""This module reads files within a size limit, and replaces them without risk of losing them."""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from shipyard.base_model import REFUSALS, explain
from shipyard.errors import InputError, RefusedError

T = TypeVar("T")
MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")  # Windows keeps these names
_TEMPORARY = re.compile(r"\.shipyard-[0-9a-f]{32}\.tmp")
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.4)  # seconds between tries at a held file
_HELD = (errno.EACCES, errno.EBUSY)  # what Windows and its shares say of a file that is in use
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP)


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


def when_released(path: Path, action: Callable[[], T]) -> T:
    """Do something to a file, trying again for a moment if another program is holding it.

    On Windows, virus scanners, indexers and sync programs hold each file that has just changed.
    """
    for pause in _PAUSES:
        try:
            return action()
        except OSError as error:
            if error.errno not in _HELD or not (os.access(path, os.R_OK) and path.is_file()):
                raise
        time.sleep(pause)
    return action()


def check_size(data: bytes, limit: int = LARGEST_FILE) -> None:
    if len(data) > limit:
        raise RefusedError(f"the file is too large; the limit is {limit // MEGABYTE} MB")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    with blaming(path):
        if "\0" in str(path):
            raise RefusedError("a file's name cannot hold a NUL character")
        with when_released(path, lambda: path.open("rb")) as file:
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
            if name.startswith(".shipyard-") and _TEMPORARY.fullmatch(name):
                with suppress(OSError):
                    if time.time() - (folder / name).stat().st_mtime >= older_than:
                        (folder / name).unlink()


def delete_file(path: Path) -> None:
    """Delete a file if it is there. Raise OSError on failure."""
    when_released(path, lambda: path.unlink(missing_ok=True))


def _flush_to_disk(descriptor: int) -> None:
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _UNSUPPORTED:  # some network shares cannot be asked to
            raise


def _swap_in(new: Path, target: Path) -> None:
    try:
        when_released(new, lambda: new.replace(target))
    except OSError as error:
        if error.errno not in _HELD:
            raise
        cause = "Another program has the file open, or you are not allowed to replace it"
        raise OSError(error.errno, cause, str(target)) from None


def write_bytes(path: Path, data: bytes, one_of_many: bool = False) -> None:
    """Replace a file atomically, so that the old file stays whole until the new one is.

    Raise OSError on failure. The folder is searched for leftovers unless this is `one_of_many`.
    """
    target = real_path(path)
    if not one_of_many:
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
            _flush_to_disk(file.fileno())
        if exists:
            with suppress(OSError):  # FAT and many network shares have no modes to set
                shutil.copymode(target, sibling)
        _swap_in(sibling, target)
    except BaseException:
        with suppress(OSError):  # a later save removes it, and the first error is the one to tell
            delete_file(sibling)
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
