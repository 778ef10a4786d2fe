"""This module keeps recovery copies of unsaved work, and restores them after a crash.

Each running window has a folder of its own.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from shipyard.base_model import REFUSALS
from shipyard.errors import InputError, RefusedError
from shipyard.files.file_type_registry import kind_of
from shipyard.files.safe_file_io import (
    blaming,
    delete_file,
    linked_path,
    remove_leftovers,
    when_released,
    write_bytes,
)
from shipyard.paths import user_folder
from shipyard.pausable_work import finish
from shipyard.stored_document import FileType, Link, StoredDocument
from shipyard.workspace.documents import AnyDocument, Document
from shipyard.workspace.workspace import Workspace

DAMAGED = "damaged recovery copies"


class RecoveryWriter:
    """This class writes a recovery copy of each unsaved document in one window."""

    def __init__(self, folder: Path, workspace: Workspace) -> None:
        self.folder = folder
        self.workspace = workspace
        self._kept: dict[str, object] = {}

    def keep(self) -> None:
        """Bring the recovery copies up to date with the unsaved work. Raise OSError on failure."""
        unsaved = {each.id: each for each in self._at_risk()}
        for document in unsaved.values():
            involved = (document, *self.workspace.targets(document))
            state = [(each.value, each.source) for each in involved]
            if self._kept.get(document.id) != state:
                self._write(document, self.folder / f"{document.id}.json")
                self._kept[document.id] = state
        for gone in self._kept.keys() - unsaved.keys():
            delete_file(self.folder / f"{gone}.json")
            del self._kept[gone]

    def _at_risk(self) -> list[AnyDocument]:
        """List the documents that are needed to bring back all unsaved work after a crash."""
        workspace = self.workspace
        modified = [each for each in workspace.open if each.modified]
        needed = []
        gathered = []
        users = []
        for document in modified:
            needed += [each for each in workspace.needed_by(document) if not each.source]
            gathered += [each for each in workspace.gathered_by(document) if each.modified]
            # Nothing but the link in memory joins a document with no file to those that use it.
            if not document.path:
                users += workspace.followers(document)
        return [*modified, *needed, *gathered, *users]

    def _write(self, document: AnyDocument, file: Path) -> None:
        from shipyard.files.toml_writing import to_plain

        sources = {each.id: str(each.source or "") for each in self.workspace.targets(document)}
        # A map's file would leave out its links to inner maps that have no file yet.
        value = document.value
        if document.kind != FileType.MAP:
            value = self.workspace.stored(document, file)
        record = {
            "kind": document.kind,
            "path": str(document.path or ""),
            "origin": str(document.origin or ""),
            "on_disk": document.on_disk,
            "links": [
                [link.document, sources.get(link.document, "")] for link in document.value.links
            ],
            "value": to_plain(value),
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        write_bytes(file, json.dumps(record, default=str).encode())


class RecoveryCopy(NamedTuple):
    """A RecoveryCopy is a document's unsaved work, read back from its autosave after a crash."""

    file: Path
    document: AnyDocument  # whose links name both a document of the window that kept it and a file

    @property
    def description(self) -> str:
        since = "; its file has been saved since" if self.document.is_stale else ""
        return f"{self.document.title} ({self.document.kind}{since})"


def read_copy(file: Path) -> RecoveryCopy:
    """Read a recovery copy from its file. Raise InputError if it is damaged."""
    with blaming(file):
        try:
            record = json.loads(when_released(file, file.read_bytes))
            path = _path_or_none(record["path"])
            origin = _path_or_none(record["origin"])
            links = iter(record["links"])

            def named(link: Link) -> Link:
                document, source = map(str, next(links))
                return replace(link, document=document, file=source or _absolute(link, file).file)

            kind = FileType(record["kind"])
            if kind == FileType.SETTING or "\0" in f"{path}{origin}":
                raise TypeError
            value = kind_of(kind).from_table(dict(record["value"]), file.parent)
            document = Document(
                value.with_links(named), path=path, origin=origin, on_disk=str(record["on_disk"])
            )
        except (*REFUSALS, UnicodeError):
            raise  # these say more exactly what is wrong
        except (ValueError, KeyError, TypeError, StopIteration, RecursionError):
            raise RefusedError("the copy is damaged") from None
    return RecoveryCopy(file, document)


def _path_or_none(text: str) -> Path | None:
    return Path(text) if text else None


def _absolute(link: Link, source: Path) -> Link:
    return replace(link, file=link.file and str(linked_path(source, link.file)), document="")


def _is_saved(copy: RecoveryCopy) -> bool:
    """Say whether a recovery copy is the same as its document's saved file.

    That happens when the window dies just after saving.
    """
    path = copy.document.path
    value = copy.document.value

    def on_disk(value: StoredDocument, path: Path) -> StoredDocument:
        trimmed: StoredDocument = kind_of(value.file_type).trimmed(value)
        return trimmed.with_links(lambda link: _absolute(link, path))

    with suppress(InputError):
        if path:
            return on_disk(kind_of(value.file_type).read(path), path) == on_disk(value, path)
    return False


def set_aside(file: Path, cause: Exception) -> str:
    """Move a damaged recovery copy out of the way, and return a notice for the GM.

    The copy is then reported only once, and is never deleted.
    """
    folder = user_folder() / DAMAGED
    with suppress(OSError):
        folder.mkdir(exist_ok=True)
        when_released(file, lambda: file.rename(folder / f"{file.parent.name[:8]}-{file.name}"))
    return f"A recovery copy could not be read, and was moved to {folder}. {cause}"


def copies_in(folders: Iterable[Path], notices: list[str]) -> list[RecoveryCopy]:
    """Read the recovery copies of work that is still unsaved.

    Each damaged copy is set aside, and adds a message to `notices`.
    """
    copies = []
    for file in sorted(file for folder in folders for file in folder.glob("*.json")):
        try:
            copies.append(read_copy(file))
        except InputError as error:
            notices.append(set_aside(file, error))
    for copy in copies:
        if copy.document.path:
            remove_leftovers(copy.document.path.parent, older_than=0)
    return [copy for copy in copies if not _is_saved(copy)]


def restore(workspace: Workspace, copies: Sequence[RecoveryCopy]) -> list[AnyDocument]:
    """Open recovery copies in a workspace, and return the restored documents.

    Each becomes an edit to its saved file, so that Undo shows what that file holds.
    """
    wanted = set(workspace.open)
    homes: dict[str, AnyDocument] = {}
    for copy in copies:
        homes[copy.file.stem] = _home(workspace, copy.document, homes.values())

    def relinked(link: Link) -> Link:
        home = homes.get(link.document)
        if home and home.kind == link.to:
            return replace(link, document=home.id)
        return replace(link, document="")

    def order(copy: RecoveryCopy) -> tuple[bool, bool]:
        """Return a sort key that has campaigns restored after the other recovered documents.

        A campaign from release 1.1 copies in its voyages, so those must be restored first.
        """
        return copy.document.kind == FileType.CAMPAIGN, bool(copy.document.value.links)

    restored = []
    for file, kept in sorted(copies, key=order):
        home = homes[file.stem]
        try:
            value = workspace.linked(kept.value.with_links(relinked), file)
            value = finish(workspace.with_parts_taken_in(value, kept.source or file))
        except InputError as error:
            workspace.notices.append(set_aside(file, error))
            continue
        if home.saved:
            workspace.history.edit(home, value, "Restore unsaved work", followed=False)
        else:
            home.value = value
        restored.append(home)
    maps = [each for each in restored if each.kind == FileType.MAP and each.modified]
    # An inner map with no file is saved with its outer map, and an imported sector has hundreds.
    inner = {each for outer in maps for each in workspace.targets(outer) if not each.source}
    for document in restored:
        wanted |= {document, *workspace.targets(document)}
    workspace.open = [each for each in workspace.open if each in wanted and each not in inner]
    workspace.changed()
    return [each for each in restored if each not in inner]


def outermost(copies: Sequence[RecoveryCopy]) -> list[RecoveryCopy]:
    """Leave out the copies of maps that have no file and lie inside another recovered map."""
    maps = [copy.document for copy in copies if copy.document.kind == FileType.MAP]
    inner = {link.document for each in maps for link in each.value.links if not link.file}
    return [copy for copy in copies if copy.file.stem not in inner]


def _home(workspace: Workspace, kept: AnyDocument, taken: Iterable[AnyDocument]) -> AnyDocument:
    """Open or create the document that will receive autosaved work after a crash, and return it.

    That is the file the work came from if it can be opened, and otherwise a new document. If two
    windows left autosaves of one file, the first of them gets the file.
    """
    home = None
    if kept.source:
        with suppress(InputError):
            home = workspace.load(kept.source)
    if home and home.kind == kept.kind and home not in taken:
        home.on_disk = kept.on_disk  # so that saving asks, if the file has changed since
        return home
    fresh = workspace.add(kept.value.with_links(lambda link: Link(link.to)))
    if not home:
        fresh.path = kept.path
        fresh.origin = kept.origin
        fresh.on_disk = kept.on_disk
    return fresh
