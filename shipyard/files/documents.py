"""All that is particular to one kind of document."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from shipyard.errors import InputError
from shipyard.files.disk import beside, blaming, read_text
from shipyard.files.migrations import Keys
from shipyard.files.reading import check_count, parse, validated
from shipyard.stored import DEEPEST, FileType, Link, Stored
from shipyard.work import finish

T = TypeVar("T")
S = TypeVar("S", bound=Stored)


@dataclass(frozen=True)
class DocumentKind(Generic[S]):
    model: type[S]
    # Its longest list's key and limit, which are checked before the file is parsed.
    longest: tuple[str, int] | None = None
    # After reading: with names turned into ids, and the settings that it names found.
    resolved: Callable[[S, Path], S] = lambda value, folder: value
    # Before writing: without what a file does not hold.
    trimmed: Callable[[S], S] = lambda value: value
    # What a document that links to one keeps of it, in case its file is lost.
    copied: Callable[[S], S] | None = None
    # After a change to a document that it links to.
    followed: Callable[[S, Stored], S] = lambda value, target: value
    # Its value now, less a following from `before` to `after`. None if it has built on that.
    unfollowed: Callable[[S, S, S], S | None] = lambda now, after, before: None
    # Whether what it links to gets no tab of its own, and may be missing.
    gathers: bool = False
    # When one that gathers reads it.
    gathered: Callable[[S], S] = lambda value: value
    # Reads a file's text, for a kind whose files can be too long to read in one step.
    in_steps: Callable[[str], Generator[None, None, S]] | None = None
    # Gives its table as the file lays it out, which `in_steps` undoes.
    arranged: Callable[[dict[str, object]], dict[str, object]] = lambda table: table

    def reading(self, path: Path) -> Generator[None, None, S]:
        """Raises InputError."""
        with blaming(path):
            return (yield from self.reading_text(read_text(path), path.parent))

    def reading_text(self, text: str, folder: Path) -> Generator[None, None, S]:
        """Raises RefusedError."""
        if self.longest:
            check_count(text, *self.longest)
        if self.in_steps:
            return self.resolved((yield from self.in_steps(text)), folder)
        return self.from_table(parse(text), folder)

    def read(self, path: Path) -> S:
        """Raises InputError."""
        return finish(self.reading(path))

    def from_table(self, table: Keys, folder: Path) -> S:
        """Raises RefusedError."""
        return self.resolved(validated(self.model, table), folder)


def check_nesting(path: Path, outer: Sequence[Path]) -> None:
    """`outer` are the files whose links led here. Raises InputError."""
    if path in outer:
        others = " and ".join(each.name for each in outer[outer.index(path) + 1 :])
        raise InputError(f"{path}: it contains itself{others and f', by way of {others}'}")
    if sum(FileType.of(each) == FileType.MAP for each in outer) > DEEPEST:
        raise InputError(f"{path}: maps may lie at most {DEEPEST} deep inside one another")


def through(
    link: Link, owner: FileType, source: Path, read: Callable[[Path], T], may_lack: bool = False
) -> tuple[T | None, str]:
    """What `read` makes of the file that a link in `source` names, or else a notice of why not.

    Raises InputError if the document cannot do without it.
    """
    if not link.file:
        return None, ""
    path = beside(source, link.file)
    try:
        if FileType.of(path) != link.to:
            raise InputError(f"{path}: this is not a {link.to}")
        return read(path), ""
    except InputError as error:
        if link.copy:
            return None, f"The {owner}'s stored copy of {link.copy.name} is in use. {error}"
        # A voyage plans without its map, and a fight holds its own ships.
        if may_lack or link.to == FileType.MAP or owner == FileType.FIGHT:
            what = "inner map" if owner == link.to else link.to
            return None, f"The {owner}'s {what} could not be opened. {error}"
        raise InputError(f"{source}: {link.to}: {error}") from None
