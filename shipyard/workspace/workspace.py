"""This module keeps the open documents and the links between them.

While a document is open, each of its links holds the other document's id instead of a path. So
making a link can be undone like any edit, and it works before either document is saved.
"""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from shipyard.errors import InputError
from shipyard.files.document_and_link_reading import check_nesting, read_linked
from shipyard.files.file_type_registry import kind_of
from shipyard.files.safe_file_io import blaming, linked_path, real_path, relative, remove_leftovers
from shipyard.paths import EXAMPLES
from shipyard.pausable_work import Work, finish
from shipyard.ships.design import Design
from shipyard.ships.link_problems import own_link_problems
from shipyard.stored_document import FileType, Link, StoredDocument
from shipyard.workspace.documents import AnyDocument, ChangedOnDisk, Document, fingerprint
from shipyard.workspace.house_rules_store import SettingsStore
from shipyard.workspace.join_nested_maps import AtlasCache
from shipyard.workspace.ship_following import ShipFollowing
from shipyard.workspace.undo_history import UndoHistory

if TYPE_CHECKING:
    from shipyard.workspace.campaign_state_cache import CampaignStateCache

S = TypeVar("S", bound=StoredDocument)


def is_example(path: Path) -> bool:
    return path.is_relative_to(real_path(EXAMPLES))


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one == other or one.samefile(other)
    except (OSError, ValueError):  # the latter for a name that no file can have
        return False


def _document_of(path: Path, documents: Iterable[AnyDocument]) -> AnyDocument | None:
    for document in documents:
        if document.source and _same_file(document.source, path):
            return document
    return None


def _linked_file(
    link: Link, target: AnyDocument | None, homes: Mapping[AnyDocument, Path] | None
) -> Path | None:
    """Return the file that a link should name when it is saved, or None if there is no file."""
    if target and homes:
        return homes[target]
    if target:
        return target.source
    if not link.file:
        return None
    if homes:
        return Path(Path(link.file).name)
    return Path(link.file)


class _Gathering(NamedTuple):
    """This class holds, by path, the documents found while opening a campaign's or map's links."""

    known: dict[Path, AnyDocument]
    read: dict[Path, AnyDocument]


class Workspace:
    """The Workspace opens, links, saves and closes the documents of one window."""

    def __init__(self, announce: Callable[[AnyDocument], object] = id) -> None:
        """Start with no documents. `announce` is called with each document whose value changes."""
        self.open: list[AnyDocument] = []
        self.known: dict[str, AnyDocument] = {}  # with those that are closed, which links may name
        self.notices: list[str] = []
        self.settings_store = SettingsStore()
        self.atlases = AtlasCache(self.known)
        self.ships = ShipFollowing(self.known, self.settings_store)
        self.history = UndoHistory(self.followers, self.reach, self.atlases.seen_from, self.changed)
        self._reading: list[Path] = []  # the files being read, each linked from the one before
        self.checkpoint: Callable[[], object] = lambda: None  # called around each save and close
        self._announce = announce

    def changed(self, *documents: AnyDocument) -> None:
        """Announce that documents have new values, once the ships that follow them have too."""
        for document in dict.fromkeys([*documents, *self.ships.catch_up(self.open)]):
            self._announce(document)

    def all(self, model: type[S]) -> list[Document[S]]:
        return [found for each in self.open if (found := each.holding(model))]

    def target(self, link: Link, model: type[S]) -> Document[S] | None:
        document = self.known.get(link.document)
        if document is None:
            return None
        return document.holding(model)

    def whole(self, link: Link, model: type[S]) -> S | None:
        """Return the contents of the document that a link points to, or None if there is none.

        A map comes with the smaller maps that are nested in it.
        """
        document = self.target(link, model)
        if document is None:
            return None
        return self.atlases.value(document).as_a(model)

    def targets(self, document: AnyDocument) -> list[AnyDocument]:
        """List the documents that a document links to directly."""
        keys = dict.fromkeys(link.document for link in document.links)
        return [self.known[key] for key in keys if key in self.known]

    def reach(self, document: AnyDocument) -> list[AnyDocument]:
        """List the documents that a document links to, and any maps nested in them, inner first."""
        found = []
        for target in self.targets(document):
            found += self.atlases.of(target)
        return list(dict.fromkeys(found))

    def followers(self, document: AnyDocument) -> list[AnyDocument]:
        """List the open documents that link to a document, or to a map that contains it."""
        return [each for each in self.open if document in self.reach(each)]

    def needed_by(self, document: AnyDocument) -> list[AnyDocument]:
        """List the documents that a document links to, except any that its file holds a copy of.

        A ship needs the new designs that it follows all the same, or it would stop following them.
        """
        if document.kind == FileType.SHIP:
            unsaved = (each for each in self.targets(document) if not each.path)
            return [each for each in unsaved if each.modified or not each.origin]
        return [each for each in self.targets(document) if not kind_of(each.kind).copied]

    def gathered_by(self, document: AnyDocument) -> list[AnyDocument]:
        """List the documents that a campaign or a map is made of.

        Each comes after the documents that it links to.
        """
        if not kind_of(document.kind).gathers:
            return []
        found = []
        for member in self.reach(document):
            found += [*self.ships.followed_by(member), *self.reach(member), member]
        return list(dict.fromkeys(found))

    @property
    def in_use(self) -> list[AnyDocument]:
        """The documents in use are the open ones, with those that they gather or follow."""
        found = []
        for document in self.open:
            found += [*self.gathered_by(document), *self.ships.followed_by(document), document]
        return list(dict.fromkeys(found))

    def at(self, path: Path) -> AnyDocument | None:
        """Find the document, open or closed, that was read from a file."""
        return _document_of(path, (*self.open, *self.known.values()))

    def title_of(self, document: AnyDocument) -> str:
        """Return a short title for a document, numbered if another open one has the same."""
        title = document.title[:32]
        twins = [d for d in self.open if (d.title[:32], d.kind) == (title, document.kind)]
        if document in twins[1:]:
            return f"{title} ({twins.index(document) + 1})"
        return title

    def add(self, value: S, pristine: bool = False) -> Document[S]:
        """Open a new document that has no file. A `pristine` one needs no saving until edited."""
        value = self.settings_store.completed(value)
        document = Document(value, value if pristine else None)
        self.reopen(document)
        return document

    def with_inner_maps_added(self, atlas: S) -> S:
        """Make a document of each map that is carried inside a new one, and link to it instead.

        They have no tabs, and get their files when the outer map is saved.
        """

        def added(link: Link) -> Link:
            if link.copy is None:
                return link
            document = Document(self.with_inner_maps_added(link.copy))
            self.known[document.id] = document
            return document.link

        return atlas.with_links(added)

    def reopen(self, document: AnyDocument) -> None:
        self.known[document.id] = document
        if document not in self.open:
            self.open.append(document)
            self.changed()

    def load(self, path: Path) -> AnyDocument:
        """Open a file and those that it links to. Raise InputError if it cannot be read."""
        return finish(self.loading(path))

    def loading(self, path: Path) -> Work[AnyDocument]:
        """Open a file and those that it links to, yielding often to keep the window responsive.

        Raise InputError if the file cannot be read.
        """
        path = real_path(path)
        document = self.at(path)
        if document and document in self.open:
            return document
        remove_leftovers(path.parent)
        read = yield from self._read(path)
        document = self._taken_in(path, document, read)
        self.reopen(document)
        self.changed(document)
        return document

    def load_to_follow(self, path: Path) -> Document[Design]:
        """Read a ship's file without giving it a tab. Raise InputError if it cannot be read."""
        ship = None
        if FileType.of(path) == FileType.SHIP:
            ship = self._gathered(self._gathering(), path).holding(Design)
        if ship is None:
            raise InputError(f"{path}: this is not a ship")
        return ship

    def _taken_in(
        self, path: Path, document: AnyDocument | None, read: tuple[str, StoredDocument]
    ) -> AnyDocument:
        """Store a file's freshly read contents in its document or a new one, and return that."""
        on_disk, value = read
        document = document or Document(value)
        document.value = document.saved = value
        document.on_disk = on_disk
        document.relinked = document.is_gone = False
        # An example opens as a new document, so that saving never writes into the installation.
        if is_example(path):
            document.path = None
            document.origin = path
        else:
            document.path = path
            document.origin = None
        self.known[document.id] = document
        return document

    def _read(
        self, path: Path, gathering: _Gathering | None = None
    ) -> Work[tuple[str, StoredDocument]]:
        """Read a document's file and open the files it links to, yielding now and then.

        Return a hash of the file, and the document's contents.
        """
        if FileType.of(path) == FileType.SETTING:
            raise InputError(f"{path}: a setting is edited under House rules")
        on_disk = fingerprint(path)
        kind = kind_of(FileType.of(path))
        value = yield from kind.reading(path)
        yield
        self._reading.append(path)
        try:
            if gathering:
                value = kind.gathered(value)
            value = self.linked(value, path, gathering)
        finally:
            self._reading.pop()
        value = yield from self.with_parts_taken_in(value, path)
        return on_disk, value

    def with_parts_taken_in(self, value: StoredDocument, path: Path) -> Work[StoredDocument]:
        """Copy into a campaign the voyages and fights that it keeps in separate files.

        Return any other kind of document as it is. Raise InputError if the campaign is refused.
        """
        if value.file_type != FileType.CAMPAIGN:
            return value
        from shipyard.campaign.campaign import Campaign

        yield
        with blaming(path):
            whole = yield from self.campaigns.taking_in(value.as_a(Campaign), path)
        for link in value.links:
            if link.to == FileType.VOYAGE and self.known.get(link.document) not in self.open:
                self.known.pop(link.document, None)
        return whole

    @cached_property
    def campaigns(self) -> "CampaignStateCache":
        from shipyard.workspace.campaign_state_cache import CampaignStateCache

        return CampaignStateCache(self.known, self.atlases)

    def _gathering(self) -> _Gathering:
        closed = {each.source: each for each in self.known.values() if each.source}
        return _Gathering(closed, {})

    def _gathered(self, gathering: _Gathering, path: Path) -> AnyDocument:
        """Load a file that a campaign or a map links to, without showing it in a tab of the window.

        Each file is read once, however many links name it.
        """
        if path not in gathering.read:
            path = real_path(path)
        check_nesting(path, self._reading)
        if path not in gathering.read:
            found = self._open_at(path)
            if found is None:
                closed = gathering.known.get(path)
                found = self._taken_in(path, closed, finish(self._read(path, gathering)))
            gathering.read[path] = found
        return gathering.read[path]

    def _open_at(self, path: Path) -> AnyDocument | None:
        alike = (each for each in self.open if each.kind == FileType.of(path))
        return _document_of(path, alike)

    def linked(self, value: S, source: Path, gathering: _Gathering | None = None) -> S:
        """Open the files that a document links to, and return it with their ids in place of paths.

        A link leads to the open document, else to the file, else to the copy that was saved with
        the link.
        """
        is_ship = value.file_type == FileType.SHIP
        if (is_ship or kind_of(value.file_type).gathers) and value.links and not gathering:
            gathering = self._gathering()
        load = partial(self._gathered, gathering) if gathering else self.load

        @cache
        def opened(link: Link) -> Link:
            if link.document:
                return Link(link.to, document=link.document)
            if link.problem:  # the reader has tried its file already
                return self._unfollowed(link, source)
            found, notice = read_linked(link, value.file_type, source, load, bool(gathering))
            if notice and notice not in self.notices:
                self.notices.append(notice)
            if found:
                return found.link
            path = real_path(linked_path(source, link.file)) if link.file else None
            if not link.copy:
                # A file that cannot be found keeps its place in the link.
                return Link(link.to, str(path or ""))
            stand_in = self.stand_in(link.copy, path)
            if not gathering:
                self.reopen(stand_in)
            elif path:
                gathering.read[path] = stand_in
            return stand_in.link

        value = value.with_links(opened)
        if isinstance(value, Design):
            problems = dict.fromkeys(own_link_problems(value))
            self.notices += [each for each in problems if each not in self.notices]
        return self.settings_store.completed(value)

    def _unfollowed(self, link: Link, source: Path) -> Link:
        """Return a link that could not be followed, unless its design is open with no file."""
        if not link.file:
            return link
        path = linked_path(source, link.file)
        if not os.path.lexists(path) and (document := self._open_at(path)):
            return document.link
        return replace(link, file=str(path))

    def stand_in(self, copy: StoredDocument, missing: Path | None) -> AnyDocument:
        """Make a document for a ship design from the copy of it that another file holds.

        This is used when the ship's own file is missing, or it never had one. The document is not
        shown in a tab until it is reopened.
        """
        copy = self.settings_store.completed(copy)
        document = None
        if not missing:
            document = self._unsaved_twin(copy)
        if document is None:
            document = Document(copy, saved=copy, origin=missing)
        document.in_other_file = copy
        self.known[document.id] = document
        return document

    def _unsaved_twin(self, value: StoredDocument) -> AnyDocument | None:
        """Find a document that has no file and holds exactly this value."""
        for document in (*self.open, *self.known.values()):
            if not document.path and document.value == value:
                return document
        return None

    def stored(
        self,
        document: AnyDocument,
        path: Path,
        homes: Mapping[AnyDocument, Path] | None = None,
        on_disk: bool = False,
    ) -> StoredDocument:
        """Return a document's contents as they should be saved in a file at `path`.

        Its links become relative paths, with fresh copies of the ships that they lead to. `homes`
        gives the paths of the linked documents, if those are being saved somewhere else too.
        With `on_disk`, a ship's copies are of the other ships as those were last saved.
        """

        @cache
        def named(link: Link) -> Link:
            target = self.known.get(link.document)
            copied = kind_of(link.to).copied
            file = _linked_file(link, target, homes)
            copy = None
            if copied and target:
                copy = copied(target.value)
            if file is None or (copy and is_example(file)):
                return Link(link.to, copy=copy)
            return Link(link.to, relative(file, path), copy=copy)

        value = document.value
        if on_disk:
            value = self.ships.as_its_files_have_it(document)
        trimmed: StoredDocument = kind_of(document.kind).trimmed(value.with_links(named))
        return trimmed

    def save(self, document: AnyDocument, path: Path, overwrite: bool = False) -> None:
        """Save a document to a file.

        On failure, raise ChangedOnDisk or OSError and change nothing.
        """
        from shipyard.files.save_any_document import save

        path = real_path(path)
        if path == document.path and not overwrite and document.is_stale:
            raise ChangedOnDisk(path)
        replaced = self.at(path)
        if document.kind == FileType.SHIP and replaced in self.ships.followed_by(document):
            cause = "This ship follows the one in that file. Make it a ship of its own first"
            raise OSError(errno.EINVAL, cause)
        self.checkpoint()
        save(self.stored(document, path, on_disk=True), path)
        if document.kind == FileType.SHIP and path != document.path:
            self._leave_followers_with_their_files(document, path)
        if replaced and replaced is not document:
            replaced.path = replaced.origin = replaced.saved = None
            self._moved(replaced)
        if path != document.source:
            self._moved(document)
        document.saved = document.value
        document.path = path
        document.origin = None
        document.on_disk = fingerprint(path)
        document.relinked = document.is_gone = False
        for target in self.targets(document):
            target.in_other_file = target.value if kind_of(target.kind).copied else None
        self.checkpoint()

    def _leave_followers_with_their_files(self, ship: AnyDocument, path: Path) -> None:
        """Keep other ships following the files that they name, as a ship is saved to a new path.

        Ships that are not open do just that, and a family must not split.
        """
        old_path = ship.path
        if old_path and self.ships.followers_of(ship):
            try:
                left = self._taken_in(old_path, None, finish(self._read(old_path)))
            except InputError:
                self.notices.append(
                    f"{old_path.name} cannot be read, so the open ships that followed it now "
                    f"follow {path.name}. Save them too."
                )
            else:
                self.ships.redirect(lambda link: link.document == ship.id, left.link)
                self.notices.append(
                    f"{path.name} is a new ship. Those that followed {old_path.name} still do."
                )
        self.ships.lead_from(path, ship)
        self.changed()

    @contextmanager
    def saving_together(self) -> Iterator[None]:
        """Take one checkpoint before several saves and one after, in place of two for each."""
        checkpoint = self.checkpoint
        checkpoint()
        self.checkpoint = lambda: None
        try:
            yield
        finally:
            self.checkpoint = checkpoint
            checkpoint()

    def _moved(self, document: AnyDocument) -> None:
        """Flag the documents that link to this one as needing a save, because its file has moved.

        Their own files still hold its old path.
        """
        for other in self.in_use:
            if other.path and other.saved:
                other.relinked |= any(link.document == document.id for link in other.saved.links)

    def reload(self, document: AnyDocument, text: str) -> None:
        """Revert a document to what its file holds, as a step that can be undone.

        Raise InputError if the file cannot be read.
        """
        if document.source:
            document.on_disk, document.saved = finish(self._read(document.source))
            document.relinked = False
            self.history.revert(document, document.saved, text)

    def discard(self, document: AnyDocument) -> None:
        """Throw away a document's unsaved edits.

        Documents that link to it then see its last saved contents, or its present contents if it
        was never saved in any file.
        """
        document.is_gone = False
        kept = document.saved if document.path else document.in_other_file
        if kept is None and document.origin:
            kept = document.saved
        self.history.discard(document, kept or document.value)

    def close(self, document: AnyDocument) -> None:
        self.open.remove(document)
        self.discard(document)
        if document.kind == FileType.CAMPAIGN:
            self.campaigns.forget(document)
        self.checkpoint()
