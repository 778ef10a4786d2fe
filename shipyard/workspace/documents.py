"""The open ships, voyages and maps.

While a voyage is open, its `ship` and `map` hold the ids of documents instead of paths. A link is
then part of the value, so it undoes with everything else and works before either is saved.
"""

import hashlib
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from shipyard.errors import InputError
from shipyard.files.disk import beside, read_bytes, relative
from shipyard.files.ships import open_ship
from shipyard.model import Model
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design

# Voyages and maps are imported where they are used, so that a ship can be shown before they load.
if TYPE_CHECKING:
    from shipyard.travel.voyage import Voyage

KINDS = {"Design": "ship", "Voyage": "voyage", "Chart": "map"}


class ChangedOnDisk(Exception):
    """Saving would replace what another program or window wrote."""


def fingerprint(path: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest()
    except InputError:
        return ""


@dataclass(eq=False)
class Document:
    value: Any
    saved: Any = None  # the value that needs no saving
    path: Path | None = None
    origin: Path | None = None  # an example's file, or a missing file that a copy stands in for
    on_disk: str = ""
    redrawn: int = 0  # how often a voyage has followed a change to its map
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def kind(self) -> str:
        return KINDS[type(self.value).__name__]

    @property
    def title(self) -> str:
        return " ".join(self.value.name.split())[:60] or f"Unnamed {self.kind}"

    @property
    def modified(self) -> bool:
        return self.value is not self.saved and self.value != self.saved

    @property
    def source(self) -> Path | None:
        return self.path or self.origin

    @property
    def is_stale(self) -> bool:
        return bool(self.path and fingerprint(self.path) not in ("", self.on_disk))


class Workspace:
    def __init__(self) -> None:
        self.open: list[Document] = []
        self.known: dict[str, Document] = {}  # with those that are closed, which links may name
        self.notices: list[str] = []

    def add(self, document: Document) -> Document:
        self.known[document.id] = document
        if document not in self.open:
            self.open.append(document)
        return document

    def close(self, document: Document) -> None:
        """A voyage that flies a closed ship goes on with the ship as it was last saved."""
        self.open.remove(document)
        if document.source:
            document.value = document.saved or document.value

    def title_of(self, document: Document) -> str:
        """Short, and numbered if another open document has the same name."""
        title = document.title[:32]
        twins = [d for d in self.open if (d.title[:32], d.kind) == (title, document.kind)]
        return f"{title} ({twins.index(document) + 1})" if document in twins[1:] else title

    def at(self, path: Path) -> Document | None:
        return next((each for each in self.known.values() if each.source == path), None)

    def load(self, path: Path) -> Document:
        """Raises InputError."""
        path = path.resolve()
        document = self.at(path)
        if document is None or document not in self.open:
            document = document or Document(None)
            self.reload(document, path)
        return self.add(document)

    def reload(self, document: Document, path: Path) -> None:
        on_disk, suffix = fingerprint(path), path.suffix.lower()
        value: Model
        if suffix == ".voyage":
            from shipyard.files.voyages import open_voyage

            opened = open_voyage(path)
            self.notices += filter(None, [opened.notice])
            value = self.linked(opened.voyage, path)
        elif suffix == ".map":
            from shipyard.files.maps import open_map

            value = open_map(path)[0]
        else:
            value = open_ship(path)
        document.value = document.saved = value
        document.on_disk = on_disk
        # An example opens as a new document, so that saving never writes into the installation.
        is_example = path.is_relative_to(EXAMPLES.resolve())
        document.path, document.origin = (None, path) if is_example else (path, None)

    def linked(self, voyage: "Voyage", path: Path) -> "Voyage":
        ship = self._target(voyage.ship, path, "ship", voyage.ship_copy)
        chart = self._target(voyage.map, path, "map", None)
        # A map that cannot be found keeps its place in the file.
        lost_map = str(beside(path, voyage.map)) if voyage.map else ""
        return voyage.edit(
            ship=ship.id if ship else "", map=chart.id if chart else lost_map, ship_copy=None
        )

    def _target(self, name: str, source: Path, kind: str, copy: Design | None) -> Document | None:
        path = beside(source, name).resolve() if name else None
        if path and path.suffix.lower() != ".voyage":
            try:
                if (found := self.load(path)).kind == kind:
                    return found
            except InputError as error:
                self.notices += (
                    [] if copy else [f"The voyage's {kind} could not be opened. {error}"]
                )
        if copy is None:
            return None
        twins = (d for d in self.open if not path and not d.path and d.value == copy)
        return next(twins, None) or self.add(Document(copy, copy, origin=path))

    def ship_of(self, voyage: "Voyage") -> Document | None:
        return self.known.get(voyage.ship)

    def map_of(self, voyage: "Voyage") -> Document | None:
        return self.known.get(voyage.map)

    def stored(self, document: Document, path: Path) -> Any:
        """The value as a file at `path` holds it."""
        from shipyard.files.voyages import packed

        value = document.value
        if document.kind != "voyage":
            return value
        ship, chart = self.ship_of(value), self.map_of(value)
        ship_path = ship.source if ship else None
        if ship_path and ship_path.is_relative_to(EXAMPLES.resolve()):
            ship_path = None
        map_path = chart.source if chart else Path(value.map) if value.map else None
        value = packed(value, path, ship.value if ship else None, ship_path)
        return value.edit(map=relative(map_path, path) if map_path else "")

    def save(self, document: Document, path: Path, overwrite: bool = False) -> None:
        """Raises ChangedOnDisk or OSError, and then nothing has changed."""
        path = path.resolve()
        if path == document.path and not overwrite and document.is_stale:
            raise ChangedOnDisk
        from shipyard.files.saving import save

        save(self.stored(document, path), path)
        if (other := self.at(path)) and other is not document:
            other.path = other.origin = other.saved = None
        document.saved, document.path, document.origin = document.value, path, None
        document.on_disk = fingerprint(path)
