"""Saving any document."""

import errno
from contextlib import suppress
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.disk import check_size, read_text, write_bytes
from shipyard.files.kinds import kind_of
from shipyard.files.reading import check_depth, check_text
from shipyard.files.writing import to_table, to_toml
from shipyard.stored import Stored


def save(document: Stored, path: Path) -> None:
    """Raises OSError, and then the old file is as it was."""
    document = kind_of(document.file_type).trimmed(document)
    text = to_toml(document)
    with suppress(InputError):
        if path.is_file() and "#" in (earlier := read_text(path)):
            from shipyard.files.comments import with_comments

            text = with_comments(earlier, text)
    data = text.encode("utf-8", "replace")
    try:
        check_size(data)
        check_text(text)
        check_depth(to_table(document))
    except ValueError as error:
        raise OSError(errno.EFBIG, f"It could not be opened again, since {error}") from None
    write_bytes(path, data)
