"""Bringing a table of an older format up to date, for files and recovery copies alike."""

from collections.abc import Callable, Mapping

from shipyard.model import slug
from shipyard.stored import FORMAT, FileType
from shipyard.units import exact

Keys = Mapping[str, object]


def _from_1(file_type: FileType, table: Keys) -> Keys:
    """Format 2 only adds keys."""
    return table


# By the format that each step reads. A step also sees to the copies that a table holds.
STEPS: dict[int, Callable[[FileType, Keys], Keys]] = {1: _from_1}


def migrated(file_type: FileType, table: Keys) -> Keys:
    """Raises ValueError."""
    key = next((key for key in table if slug(key) == "format"), None)
    if key is None:
        raise ValueError(f"format: this key is required; put 'format = {FORMAT}' on the first line")
    try:
        version = exact(table[key])
    except ValueError as error:
        raise ValueError(f"format: {error}") from None
    if version < 1 or version.denominator != 1:
        raise ValueError("format: should be a whole number from 1")
    if version > FORMAT:
        raise ValueError(
            f"format: a newer Shipyard saved this file (format {version}), and this one reads "
            f"up to format {FORMAT}. Update Shipyard to open it."
        )
    for older in range(int(version), FORMAT):
        table = STEPS[older](file_type, table)
    return {**table, key: FORMAT}
