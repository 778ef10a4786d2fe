"""This module finds the file of a ship that is known only by its name."""

import json
from contextlib import suppress
from pathlib import Path

from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.files.safe_file_io import read_text
from shipyard.pausable_work import Work
from shipyard.workspace.library.scanning import LibrarySources, ship_files, with_ships_beside
from shipyard.workspace.workspace import is_example


def finding_by_name(name: str, asker: Path | None, sources: LibrarySources) -> Work[list[Path]]:
    """List the ships of this name, other than the one that asks.

    Those beside it are preferred to the rest of the library, and those to the examples.
    """
    spellings = (name, json.dumps(name, ensure_ascii=False))
    found: dict[Path, None] = {}
    for path in ship_files(with_ships_beside(asker, sources), []):
        yield
        if path is None or path == asker or path in found:
            continue
        with suppress(InputError):
            text = read_text(path)
            if any(each in text for each in spellings) and open_ship(path).name == name:
                found[path] = None
    beside = [path for path in found if asker and path.parent == asker.parent]
    return beside or [path for path in found if not is_example(path)] or list(found)
