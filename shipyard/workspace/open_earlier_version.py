"""This module opens an earlier version of a file as a copy."""

from contextlib import suppress
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.earlier_versions import EarlierVersion, versions_of
from shipyard.files.file_type_registry import kind_of
from shipyard.files.safe_file_io import blaming, read_text, real_path
from shipyard.pausable_work import finish
from shipyard.stored_document import FileType, StoredDocument
from shipyard.workspace.documents import AnyDocument
from shipyard.workspace.workspace import Workspace


def read_version(path: Path, version: EarlierVersion) -> StoredDocument:
    """Read an earlier version of a file, as though it lay in that file's folder.

    Raise InputError if it cannot be read.
    """
    with blaming(version.copy):
        reading = kind_of(FileType.of(path)).reading_text(read_text(version.copy), path)
        value: StoredDocument = finish(reading)
        return value


def last_good_version(path: Path) -> EarlierVersion | None:
    for version in versions_of(path):
        with suppress(InputError):
            read_version(path, version)
            return version
    return None


def opened_as_copy(workspace: Workspace, path: Path, version: EarlierVersion) -> AnyDocument:
    """Open an earlier version of a file as a new document, so that saving it asks for a name.

    Raise InputError if it cannot be read.
    """
    path = real_path(path)
    value = workspace.linked(read_version(path, version), path)
    return workspace.add(finish(workspace.with_parts_taken_in(value, path)))
