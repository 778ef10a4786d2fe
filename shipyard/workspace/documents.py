"""This module defines an open document, with its value, its file and its undo history."""

import hashlib
import itertools
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar, cast

from shipyard.errors import InputError
from shipyard.files.safe_file_io import read_bytes
from shipyard.stored_document import FileType, Link, StoredDocument

S = TypeVar("S", bound=StoredDocument)
S_co = TypeVar("S_co", bound=StoredDocument, covariant=True)


class ChangedOnDisk(Exception):
    """This error means that saving would replace what another program or window wrote."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"Another program or window has changed {path.name} since you opened it.")


def fingerprint(path: Path) -> str:
    """Return a hash of a file's contents, or an empty string if it cannot be read."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest()
    except InputError:
        return ""


class DocumentSnapshot(NamedTuple):
    """This class holds the contents of a document, and of those it links to, at one time."""

    value: StoredDocument
    # Each comes with its value at the time.
    targets: "tuple[tuple[Document[StoredDocument], StoredDocument], ...]" = ()


@dataclass(frozen=True, eq=False)
class UndoStep:
    """An undo step records one edit to a document, with its values before and after."""

    document: "Document[StoredDocument]"
    before: DocumentSnapshot
    after: DocumentSnapshot
    text: str
    cause: "UndoStep | None" = None  # the change to a linked document that this one follows
    companions: "list[Document[StoredDocument]]" = field(
        default_factory=list
    )  # changed along with it
    serial: int = field(default_factory=itertools.count().__next__)  # later changes are higher


@dataclass(eq=False)
class Document(Generic[S_co]):
    """A Document is an open ship, voyage, map, campaign or fight, with its undo history."""

    value: S_co
    saved: StoredDocument | None = None  # the value that needs no saving
    path: Path | None = None
    origin: Path | None = None  # an example's file, or a missing file that a copy stands in for
    on_disk: str = ""  # the fingerprint of its file when that was last read or saved
    is_gone: bool = False  # its file has been deleted or renamed
    relinked: bool = False  # a document that its file names has moved
    in_other_file: StoredDocument | None = (
        None  # its value as the file of one that links to it has it
    )
    restored: DocumentSnapshot | None = (
        None  # what an undo went back to, if it has had to follow since
    )
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    done: list[UndoStep] = field(default_factory=list)
    undone: list[UndoStep] = field(default_factory=list)
    _links: tuple[Link, ...] = field(default=(), init=False)
    _links_of: StoredDocument | None = field(default=None, init=False)

    def holding(self, model: type[S]) -> "Document[S] | None":
        """Return this document if its value is of the given type, and otherwise None."""
        if isinstance(self.value, model):
            return cast(Document[S], self)
        return None

    @property
    def kind(self) -> FileType:
        return self.value.file_type

    @property
    def link(self) -> Link:
        return Link(self.kind, document=self.id)

    @property
    def links(self) -> tuple[Link, ...]:
        """These are the document's links to other documents.

        They are cached, because a long campaign takes some time to list them.
        """
        if self._links_of is not self.value:
            self._links = self.value.links
            self._links_of = self.value
        return self._links

    @property
    def title(self) -> str:
        return " ".join(self.value.name.split())[:60] or f"Unnamed {self.kind}"

    @property
    def modified(self) -> bool:
        if self.relinked or self.is_gone:
            return True
        return self.value is not self.saved and self.value != self.saved

    @property
    def source(self) -> Path | None:
        return self.path or self.origin

    @property
    def is_stale(self) -> bool:
        """A document is stale if its file has changed since it was last read or saved."""
        return bool(self.path and fingerprint(self.path) not in ("", self.on_disk))


AnyDocument = Document[StoredDocument]
