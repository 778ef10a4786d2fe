"""This module caches the ship library's summaries on disk, so that they outlast a restart.

Whatever in the cache is damaged or out of date is computed again from the ship files.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from pydantic import TypeAdapter

from shipyard.errors import InputError
from shipyard.files.safe_file_io import read_bytes, write_bytes
from shipyard.paths import RESOURCES
from shipyard.pausable_work import Work
from shipyard.workspace.library.ship_summary import COLUMNS, Listing

_LISTING = TypeAdapter(Listing)


class LibraryIndex:
    """The LibraryIndex is a cache file with a one-line summary of each ship in the library.

    Each line's checksum also covers the program and the rules that wrote it.
    """

    def __init__(self, file: Path, version: str) -> None:
        self.file = file
        self.seed = crc32(" ".join((version, *COLUMNS)).encode())
        for rules in sorted([*RESOURCES.glob("*.toml"), *RESOURCES.glob("settings/*")]):
            self.seed = crc32(rules.read_bytes(), self.seed)

    def _checksum(self, data: bytes) -> bytes:
        return b"%08x" % crc32(data, self.seed)

    def reading(self) -> Work[dict[Path, Listing]]:
        found = {}
        with suppress(InputError):
            for line in read_bytes(self.file).split(b"\n"):
                checksum, _, data = line.partition(b" ")
                if checksum == self._checksum(data):
                    with suppress(ValueError):
                        listing = _LISTING.validate_json(data)
                        found[listing.path] = listing
                yield
        return found

    def writing(self, listings: Sequence[Listing]) -> Work[None]:
        lines = []
        for listing in listings:
            with suppress(ValueError):  # a file's name that is not Unicode
                data = _LISTING.dump_json(listing)
                lines.append(b"%s %s\n" % (self._checksum(data), data))
            yield
        with suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(self.file, b"".join(lines))
