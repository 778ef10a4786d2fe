"""This module describes how a kind of document is read, and how its links are followed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from shipyard.errors import InputError
from shipyard.files.migrations import Keys
from shipyard.files.safe_file_io import blaming, linked_path, read_text
from shipyard.files.toml_reading import check_count, parse, validated
from shipyard.pausable_work import Work, finish
from shipyard.stored_document import DEEPEST, FileType, Link, StoredDocument

T = TypeVar("T")
S = TypeVar("S", bound=StoredDocument)


@dataclass(frozen=True)
class DocumentKind(Generic[S]):
    """A DocumentKind holds the steps of reading and saving that differ between kinds of file."""

    model: type[S]
    # The key and the limit of the file's longest list, which is counted before it is parsed.
    longest: tuple[str, int] | None = None
    # Runs after reading, to turn names into ids and find the settings that the file names.
    resolved: Callable[[S, Path], S] = lambda value, folder: value
    # Runs before writing, to drop what a file does not hold.
    trimmed: Callable[[S], S] = lambda value: value
    # Makes the copy that a document keeps of one that it links to, in case that file is lost.
    copied: Callable[[S], S] | None = None
    # Updates a document after a change to one that it links to.
    followed: Callable[[S, StoredDocument], S] = lambda value, target: value
    # Takes such an update, from `before` to `after`, back out of the present value.
    # Gives None if later edits have built on the update.
    unfollowed: Callable[[S, S, S], S | None] = lambda now, after, before: None
    # If true, the documents that this kind links to get no tabs of their own, and may be missing.
    gathers: bool = False
    # Runs on a document that is read for another whose kind `gathers`.
    gathered: Callable[[S], S] = lambda value: value
    # Reads a file's text, for a kind whose files can be too long to read in one step.
    in_steps: Callable[[str], Work[S]] | None = None
    # Reads the text of the file at a path, for a kind whose files are not whole without others.
    from_text: Callable[[str, Path], S] | None = None
    # Lays a document out as its file has it, which `in_steps` or `from_text` undoes.
    table_of: Callable[[S], dict[str, object]] | None = None

    def reading(self, path: Path) -> Work[S]:
        """Read a document from a file, yielding now and then so that the window stays responsive.

        Raise InputError if the file cannot be used.
        """
        check_file_type(path, self.model.file_type)
        with blaming(path):
            return (yield from self.reading_text(read_text(path), path))

    def reading_text(self, text: str, path: Path) -> Work[S]:
        """Parse a file's text into a document, yielding now and then to keep the window responsive.

        Raise RefusedError if the text cannot be used.
        """
        if self.longest:
            check_count(text, *self.longest)
        if self.from_text:
            return self.from_text(text, path)
        if self.in_steps:
            return self.resolved((yield from self.in_steps(text)), path.parent)
        return self.from_table(parse(text), path.parent)

    def read(self, path: Path) -> S:
        """Read a file in one go. Raise InputError if it cannot be used."""
        return finish(self.reading(path))

    def from_table(self, table: Keys, folder: Path) -> S:
        """Build a document from parsed TOML or JSON. Raise RefusedError if it is invalid."""
        return self.resolved(validated(self.model, table), folder)


def check_file_type(path: Path, wanted: str) -> None:
    """Raise InputError if a file's suffix is that of another kind of document than is wanted."""
    found = FileType.of(path)
    if path.suffix.lower() == found.suffix and found != wanted:
        raise InputError(f"{path}: this is a {found}, not a {wanted}")


def check_nesting(path: Path, outer: Sequence[Path]) -> None:
    """Raise InputError if a file contains itself, or if maps are nested too deeply.

    `outer` lists the files whose links led to this file.
    """
    if path in outer:
        others = " and ".join(each.name for each in outer[outer.index(path) + 1 :])
        if others:
            raise InputError(f"{path}: it contains itself, by way of {others}")
        raise InputError(f"{path}: it contains itself")
    if sum(FileType.of(each) == FileType.MAP for each in outer) > DEEPEST:
        raise InputError(f"{path}: maps may lie at most {DEEPEST} deep inside one another")


def read_linked(
    link: Link, owner: FileType, source: Path, read: Callable[[Path], T], may_lack: bool = False
) -> tuple[T | None, str]:
    """Read the file that a link in `source` names, and return the result and a notice.

    If the file cannot be read, the result is None and the notice says why. Raise InputError instead
    if the linking document cannot do without the file.
    """
    if not link.file:
        return None, ""
    path = linked_path(source, link.file)
    try:
        if FileType.of(path) != link.to:
            raise InputError(f"{path}: this is not a {link.to}")
        return read(path), ""
    except InputError as error:
        if link.copy:
            return None, f"The {owner}'s stored copy of {link.copy.name} is in use. {error}"
        # A voyage plans without its map, and a fight holds its own ships.
        if may_lack or link.to == FileType.MAP or owner == FileType.FIGHT:
            what = "inner map" if owner == link.to == FileType.MAP else link.to
            return None, f"The {owner}'s {what} could not be opened. {error}"
        raise InputError(f"{source}: {link.to}: {error}") from None
