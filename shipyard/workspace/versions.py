"""Opening an earlier version of a file as a copy."""

from contextlib import suppress
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.disk import blaming, read_text, real
from shipyard.files.kinds import kind_of
from shipyard.files.versions import EarlierVersion, versions_of
from shipyard.stored import FileType, Stored
from shipyard.work import finish
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.workspace import Workspace


def read_version(path: Path, version: EarlierVersion) -> Stored:
    """Reads it as though it lay where the file does. Raises InputError."""
    with blaming(version.copy):
        reading = kind_of(FileType.of(path)).reading_text(read_text(version.copy), path.parent)
        value: Stored = finish(reading)
        return value


def last_good_version(path: Path) -> EarlierVersion | None:
    for version in versions_of(path):
        with suppress(InputError):
            read_version(path, version)
            return version
    return None


def opened_as_copy(workspace: Workspace, path: Path, version: EarlierVersion) -> AnyDocument:
    """It has no file, so saving it asks for one. Raises InputError."""
    path = real(path)
    value = workspace.linked(read_version(path, version), path)
    return workspace.add(finish(workspace.made_whole(value, path)))
