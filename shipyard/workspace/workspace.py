"""The open documents and the links between them.

While a document is open, each of its links holds another's id instead of a path. A link is then
part of the value, so it undoes with everything else and works before either is saved.
"""

from collections.abc import Callable, Generator, Mapping
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from shipyard.errors import InputError
from shipyard.files.disk import beside, blaming, real, relative, sweep
from shipyard.files.documents import check_nesting, through
from shipyard.files.kinds import kind_of
from shipyard.paths import EXAMPLES
from shipyard.stored import FileType, Link, Stored
from shipyard.work import finish
from shipyard.workspace.atlases import Atlases
from shipyard.workspace.documents import AnyDocument, ChangedOnDisk, Document, fingerprint
from shipyard.workspace.history import History
from shipyard.workspace.shelf import Shelf

if TYPE_CHECKING:
    from shipyard.workspace.campaign_states import CampaignStates

S = TypeVar("S", bound=Stored)


def is_example(path: Path) -> bool:
    return path.is_relative_to(real(EXAMPLES))


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one == other or one.samefile(other)
    except (OSError, ValueError):  # the latter for a name that no file can have
        return False


class _Gathering(NamedTuple):
    """The documents that a campaign or a map links to, by their files, while it is being opened."""

    known: dict[Path, AnyDocument]
    read: dict[Path, AnyDocument]


class Workspace:
    def __init__(self, announce: Callable[[AnyDocument], object] = id) -> None:
        """`announce` is told of each document whose value has changed."""
        self.open: list[AnyDocument] = []
        self.known: dict[str, AnyDocument] = {}  # with those that are closed, which links may name
        self.notices: list[str] = []
        self.shelf, self.atlases = Shelf(), Atlases(self.known)
        self.history = History(self.followers, self.reach, self.atlases.seen_from, announce)
        self._reading: list[Path] = []  # each for a link in the one before
        self.checkpoint: Callable[[], object] = lambda: None  # called around each save and close
        self._announce = announce

    def all(self, model: type[S]) -> list[Document[S]]:
        return [found for each in self.open if (found := each.holding(model))]

    def target(self, link: Link, model: type[S]) -> Document[S] | None:
        document = self.known.get(link.document)
        return document.holding(model) if document else None

    def whole(self, link: Link, model: type[S]) -> S | None:
        """The target's value. That of a map is its atlas."""
        document = self.target(link, model)
        return self.atlases.value(document).as_a(model) if document else None

    def targets(self, document: AnyDocument) -> list[AnyDocument]:
        keys = dict.fromkeys(link.document for link in document.links)
        return [self.known[key] for key in keys if key in self.known]

    def reach(self, document: AnyDocument) -> list[AnyDocument]:
        """Its targets, each after the maps that lie inside it."""
        return list(dict.fromkeys(d for t in self.targets(document) for d in self.atlases.of(t)))

    def followers(self, document: AnyDocument) -> list[AnyDocument]:
        return [each for each in self.open if document in self.reach(each)]

    def needed_by(self, document: AnyDocument) -> list[AnyDocument]:
        """Those that it links to and keeps no copy of."""
        return [each for each in self.targets(document) if not kind_of(each.kind).copied]

    def gathered_by(self, document: AnyDocument) -> list[AnyDocument]:
        """All that a campaign or a map is made of, with each after those that it links to."""
        members = self.reach(document) if kind_of(document.kind).gathers else []
        return list(dict.fromkeys(each for m in members for each in (*self.reach(m), m)))

    @property
    def in_use(self) -> list[AnyDocument]:
        """Those that are open, and those that an open campaign or map gathers."""
        return list(dict.fromkeys(d for each in self.open for d in (*self.gathered_by(each), each)))

    def at(self, path: Path) -> AnyDocument | None:
        candidates = (*self.open, *self.known.values())
        return next((d for d in candidates if d.source and _same_file(d.source, path)), None)

    def title_of(self, document: AnyDocument) -> str:
        """Short, and numbered if another open document has the same name."""
        title = document.title[:32]
        twins = [d for d in self.open if (d.title[:32], d.kind) == (title, document.kind)]
        return f"{title} ({twins.index(document) + 1})" if document in twins[1:] else title

    def add(self, value: S, pristine: bool = False) -> Document[S]:
        value = self.shelf.completed(value)
        document = Document(value, value if pristine else None)
        self.reopen(document)
        return document

    def reopen(self, document: AnyDocument) -> None:
        self.known[document.id] = document
        if document not in self.open:
            self.open.append(document)

    def load(self, path: Path) -> AnyDocument:
        """Raises InputError."""
        return finish(self.loading(path))

    def loading(self, path: Path) -> Generator[None, None, AnyDocument]:
        """Raises InputError."""
        path = real(path)
        document = self.at(path)
        if document and document in self.open:
            return document
        sweep(path.parent)
        document = self._taken_in(path, document, (yield from self._read(path)))
        self.reopen(document)
        self._announce(document)
        return document

    def _taken_in(
        self, path: Path, document: AnyDocument | None, read: tuple[str, Stored]
    ) -> AnyDocument:
        on_disk, value = read
        document = document or Document(value)
        document.value = document.saved = value
        document.on_disk, document.relinked = on_disk, False
        # An example opens as a new document, so that saving never writes into the installation.
        document.path, document.origin = (None, path) if is_example(path) else (path, None)
        self.known[document.id] = document
        return document

    def _read(
        self, path: Path, gathering: _Gathering | None = None
    ) -> Generator[None, None, tuple[str, Stored]]:
        if FileType.of(path) == FileType.SETTING:
            raise InputError(f"{path}: a setting is edited under House rules")
        on_disk, kind = fingerprint(path), kind_of(FileType.of(path))
        value = yield from kind.reading(path)
        yield
        self._reading.append(path)
        try:
            value = self.linked(kind.gathered(value) if gathering else value, path, gathering)
        finally:
            self._reading.pop()
        return on_disk, (yield from self.made_whole(value, path))

    def made_whole(self, value: Stored, path: Path) -> Generator[None, None, Stored]:
        """A campaign takes in the voyages and fights that it names. Raises InputError."""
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
    def campaigns(self) -> "CampaignStates":
        from shipyard.workspace.campaign_states import CampaignStates

        return CampaignStates(self.known, self.atlases)

    def _gathering(self) -> _Gathering:
        closed = {each.source: each for each in self.known.values() if each.source}
        return _Gathering(closed, {})

    def _gathered(self, gathering: _Gathering, path: Path) -> AnyDocument:
        """Known from now on, but given no tab. Each file is read once, however many name it."""
        path = path if path in gathering.read else real(path)
        check_nesting(path, self._reading)
        if path not in gathering.read:
            found = self._open_at(path) or self._taken_in(
                path, gathering.known.get(path), finish(self._read(path, gathering))
            )
            gathering.read[path] = found
        return gathering.read[path]

    def _open_at(self, path: Path) -> AnyDocument | None:
        alike = (each for each in self.open if each.kind == FileType.of(path))
        return next((d for d in alike if d.source and _same_file(d.source, path)), None)

    def linked(self, value: S, source: Path, gathering: _Gathering | None = None) -> S:
        """With what it links to opened: the open document, else the file, else the stored copy."""
        if kind_of(value.file_type).gathers and value.links and not gathering:
            gathering = self._gathering()
        load = partial(self._gathered, gathering) if gathering else self.load

        @cache
        def opened(link: Link) -> Link:
            if link.document:
                return Link(link.to, document=link.document)
            found, notice = through(link, value.file_type, source, load, bool(gathering))
            self.notices += [notice] if notice and notice not in self.notices else []
            if found:
                return found.link
            path = real(beside(source, link.file)) if link.file else None
            if link.copy:
                found = self.stand_in(link.copy, path)
                if not gathering:
                    self.reopen(found)
                elif path:
                    gathering.read[path] = found
            # A file that cannot be found keeps its place in the link.
            return found.link if found else Link(link.to, str(path or ""))

        return self.shelf.completed(value.with_links(opened))

    def stand_in(self, copy: Stored, missing: Path | None) -> AnyDocument:
        """A document for a copy that another holds. It has no tab until it is reopened."""
        copy = self.shelf.completed(copy)
        others = () if missing else (*self.open, *self.known.values())
        twins = (each for each in others if not each.path and each.value == copy)
        document = next(twins, None) or Document(copy, copy, origin=missing)
        document.in_other_file = copy
        self.known[document.id] = document
        return document

    def stored(
        self, document: AnyDocument, path: Path, homes: Mapping[AnyDocument, Path] | None = None
    ) -> Stored:
        """The value as a file at `path` holds it, with fresh copies of what it links to.

        `homes` are the files of all the others, if they are to be somewhere else as well.
        """

        @cache
        def named(link: Link) -> Link:
            target, copied = self.known.get(link.document), kind_of(link.to).copied
            file = target.source if target else Path(link.file) if link.file else None
            if homes:
                file = homes[target] if target else file and Path(file.name)
            copy = copied(target.value) if copied and target else None
            is_named = file and not (copy and is_example(file))
            return Link(link.to, relative(file, path) if file and is_named else "", copy=copy)

        value: Stored = kind_of(document.kind).trimmed(document.value.with_links(named))
        return value

    def save(self, document: AnyDocument, path: Path, overwrite: bool = False) -> None:
        """Raises ChangedOnDisk or OSError, and then nothing has changed."""
        from shipyard.files.saving import save

        path = real(path)
        if path == document.path and not overwrite and document.is_stale:
            raise ChangedOnDisk(path)
        replaced = self.at(path)
        self.checkpoint()
        save(self.stored(document, path), path)
        if replaced and replaced is not document:
            replaced.path = replaced.origin = replaced.saved = None
            self._moved(replaced)
        if path != document.source:
            self._moved(document)
        document.saved, document.path, document.origin = document.value, path, None
        document.on_disk, document.relinked = fingerprint(path), False
        for target in self.targets(document):
            target.in_other_file = target.value if kind_of(target.kind).copied else None
        self.checkpoint()

    def _moved(self, document: AnyDocument) -> None:
        for other in self.in_use:
            links = other.saved.links if other.path and other.saved else ()
            other.relinked |= any(link.document == document.id for link in links)

    def reload(self, document: AnyDocument, text: str) -> None:
        """Go back to what its file holds, as a step that can be undone. Raises InputError."""
        if document.source:
            document.on_disk, document.saved = finish(self._read(document.source))
            document.relinked = False
            self.history.revert(document, document.saved, text)

    def discard(self, document: AnyDocument) -> None:
        """What links to it goes on with it as some file last held it, or as it is if none has."""
        kept = document.saved if document.path else document.in_other_file
        kept = kept or (document.saved if document.origin else None)
        self.history.discard(document, kept or document.value)

    def close(self, document: AnyDocument) -> None:
        self.open.remove(document)
        self.discard(document)
        if document.kind == FileType.CAMPAIGN:
            self.campaigns.forget(document)
        self.checkpoint()
