"""This module defines what every kind of file has: a format, a name, and links to other files."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, PlainValidator

from shipyard.base_model import Model, Name
from shipyard.errors import RefusedError

FORMAT = 3
DEEPEST = 8  # maps inside one another


class FileType(StrEnum):
    """A file type is a kind of document that Shipyard saves, and gives the file its suffix."""

    SHIP = auto()
    VOYAGE = auto()
    MAP = auto()
    SETTING = auto()
    CAMPAIGN = auto()
    FIGHT = auto()

    @property
    def suffix(self) -> str:
        return f".{self}"

    @classmethod
    def of(cls, path: Path) -> "FileType":
        """Return the type of a file from its suffix, taking any unknown suffix for a ship."""
        for each in cls:
            if path.suffix.lower() == each.suffix:
                return each
        return cls.SHIP


EXAMPLE_KINDS = (FileType.CAMPAIGN, FileType.VOYAGE, FileType.MAP, FileType.SHIP)


@dataclass(frozen=True)
class Link:
    """A Link refers to another document: by file name when saved, and by id while it is open."""

    to: FileType
    file: str = ""
    document: str = ""
    copy: "StoredDocument | None" = None  # stands in for a file that cannot be read
    problem: str = ""  # why a ship cannot follow the design that this leads to


def link_to(file_type: FileType) -> PlainValidator:
    """Make a pydantic validator that turns a file name into a link to a document of this type."""

    def read(value: object) -> Link:
        if isinstance(value, Link) and value.to == file_type:
            return value
        if not isinstance(value, str) or len(value) > 1000:
            raise RefusedError("should be a file's name, of at most 1,000 characters")
        return Link(file_type, value)

    return PlainValidator(read)


class StoredDocument(Model):
    """This is the base class of every document that can be saved as a file of its own."""

    file_type: ClassVar[FileType]
    # A copy inside another file carries that file's number, and is migrated with it.
    format: Annotated[int, AfterValidator(lambda _: FORMAT)] = FORMAT
    name: Name

    @property
    def links(self) -> tuple[Link, ...]:
        return ()

    def with_links(self, change: Callable[[Link], Link]) -> Self:
        """Return a copy of the document with `change` applied to each link to another file."""
        return self
