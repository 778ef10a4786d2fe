"""Copies of unsaved work, kept in a folder for each running window."""

import json
from pathlib import Path
from typing import Any

from shipyard.errors import InputError
from shipyard.files.disk import blaming, write_bytes
from shipyard.files.writing import to_plain
from shipyard.model import Model
from shipyard.ships.design import Design
from shipyard.workspace.documents import Document, Workspace

Copy = tuple[Document, list[list[str]]]  # with the id and the file of its ship, and of its map


class Recovery:
    def __init__(self, folder: Path, workspace: Workspace) -> None:
        self.folder, self.workspace = folder, workspace
        self._kept: dict[str, tuple[Any, ...]] = {}

    def keep(self) -> None:
        """Bring the copies up to date. Raises OSError."""
        workspace = self.workspace
        unsaved = {each.id: each for each in workspace.open if each.modified}
        for document in unsaved.values():
            links = [getattr(document.value, key, "") for key in ("ship", "map")]
            ship = workspace.known.get(links[0])
            state = (document.value, document.path, ship and ship.value, ship and ship.path)
            if self._kept.get(document.id) != state:
                file = self.folder / f"{document.id}.json"
                record = {
                    "kind": document.kind,
                    "path": str(document.path or ""),
                    "origin": str(document.origin or ""),
                    "on_disk": document.on_disk,
                    "links": [
                        [
                            link,
                            str(each.source or "") if (each := workspace.known.get(link)) else "",
                        ]
                        for link in links
                    ],
                    "value": to_plain(workspace.stored(document, file)),
                }
                self.folder.mkdir(parents=True, exist_ok=True)
                write_bytes(file, json.dumps(record).encode())
                self._kept[document.id] = state
        for gone in self._kept.keys() - unsaved.keys():
            (self.folder / f"{gone}.json").unlink(missing_ok=True)
            del self._kept[gone]


def copies_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.json"))


def read_copy(file: Path) -> Copy:
    """Raises InputError."""
    from shipyard.maps.chart import Chart
    from shipyard.travel.voyage import Voyage

    models: dict[str, type[Model]] = {"ship": Design, "voyage": Voyage, "map": Chart}
    with blaming(file):
        record = json.loads(file.read_bytes())
        try:
            value = models[record["kind"]].model_validate(record["value"])
            path, origin = (
                Path(record[key]) if record[key] else None for key in ("path", "origin")
            )
            return Document(value, None, path, origin, record["on_disk"], id=file.stem), record[
                "links"
            ]
        except (KeyError, TypeError):
            raise ValueError("the copy is damaged") from None


def _relinked(workspace: Workspace, link: str, source: str) -> str:
    if link in workspace.known:
        return link
    try:
        return workspace.load(Path(source)).id if source else ""
    except InputError:
        return ""  # the voyage's own copy of its ship serves


def restore(workspace: Workspace, copies: dict[Path, Copy]) -> list[Document]:
    """Voyages come last, so that they find their ships and maps."""
    ordered = sorted(copies.items(), key=lambda item: item[1][0].kind == "voyage")
    for file, (document, links) in ordered:
        if document.source and workspace.at(document.source):
            document.path = document.origin = None  # two windows had edited the same file
        if document.kind == "voyage":
            found = zip(
                ("ship", "map"), (_relinked(workspace, *link) for link in links), strict=True
            )
            live = {key: link for key, link in found if link}
            unlinked = document.value.with_keys(dict.fromkeys(live, ""))
            unlinked = unlinked.edit(ship_copy=None) if "ship" in live else unlinked
            document.value = workspace.linked(unlinked, file).with_keys(live)
        workspace.add(document)
    return [document for _, (document, _) in ordered]
