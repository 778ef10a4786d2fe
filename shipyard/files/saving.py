"""Saving any document."""

import errno
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.disk import LARGEST_FILE, MEGABYTE, read_text, write_bytes
from shipyard.files.writing import to_toml
from shipyard.model import Model
from shipyard.ships.design import Design
from shipyard.ships.references import with_own_rules_only


def save(document: Model, path: Path) -> None:
    """Raises OSError, and then the old file is as it was."""
    if isinstance(document, Design):
        document = with_own_rules_only(document)
    try:
        earlier = read_text(path, MEGABYTE) if path.is_file() else ""
    except InputError:
        earlier = ""
    data = to_toml(document, earlier).encode("utf-8", "replace")
    if len(data) > LARGEST_FILE:
        raise OSError(errno.EFBIG, f"It would pass the limit of {LARGEST_FILE // MEGABYTE} MB")
    write_bytes(path, data)
