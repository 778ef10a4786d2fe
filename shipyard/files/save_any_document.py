"""This module saves a document of any kind to its file."""

import errno
from contextlib import suppress
from pathlib import Path

from shipyard.base_model import REFUSALS
from shipyard.errors import InputError
from shipyard.files.earlier_versions import keep_version
from shipyard.files.file_type_registry import kind_of
from shipyard.files.safe_file_io import check_size, read_text, real_path, relative, write_bytes
from shipyard.files.toml_reading import check_depth, check_text
from shipyard.files.toml_writing import to_table, toml_of
from shipyard.stored_document import FileType, Link, StoredDocument


def bytes_of(document: StoredDocument, earlier: str = "") -> bytes:
    """Return the bytes to save for a document, with the comments of the file's `earlier` text.

    Raise RefusedError if the result could not be read back.
    """
    kind = kind_of(document.file_type)
    table_of = kind.table_of or to_table
    table = table_of(kind.trimmed(document))
    text = toml_of(table)
    if "#" in earlier:
        from shipyard.files.toml_comments import with_comments

        text = with_comments(earlier, text)
    data = text.encode("utf-8", "replace")
    check_size(data)
    check_text(text)
    check_depth(table)
    return data


def with_relative_links(document: StoredDocument, path: Path) -> StoredDocument:
    """Return a ship whose links lead from `path`, where they held whole paths."""

    def from_its_file(link: Link) -> Link:
        if Path(link.file).is_absolute():
            return Link(link.to, relative(Path(link.file), real_path(path)))
        return link

    if document.file_type != FileType.SHIP:
        return document
    return document.with_links(from_its_file)


def save(document: StoredDocument, path: Path) -> None:
    """Write a document to a file, keeping what the file held as an earlier version.

    Raise OSError on failure, and leave the old file as it was.
    """
    earlier = ""
    with suppress(InputError):
        if path.is_file():
            earlier = read_text(path)
    try:
        data = bytes_of(with_relative_links(document, path), earlier)
    except REFUSALS as error:
        raise OSError(errno.EFBIG, f"It could not be opened again, since {error}") from None
    if path.is_file():
        keep_version(path)
    write_bytes(path, data)
    if document.file_type == FileType.CAMPAIGN:
        keep_version(path)  # so that the last evening outlives any damage to its file
