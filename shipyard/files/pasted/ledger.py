"""The account of a pasted text: what became of each piece of it."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from shipyard.files.pasted.markup import Span, Traced
from shipyard.ships.address import Address


class Fate(StrEnum):
    UNDERSTOOD = auto()
    NOTE = auto()
    GUESSED = auto()
    UNREAD = auto()


class Piece(NamedTuple):
    span: Span  # in the text as it was pasted
    fate: Fate


class Doubt(NamedTuple):
    message: str
    fate: Fate = Fate.GUESSED
    span: Span | None = None  # in the text as it was pasted
    entry: str = ""  # the key under which the GM may pick a system for it
    places: tuple[Address, ...] = ()
    systems: tuple[str, ...] = ()  # the likeliest first
    lost: bool = False  # the ship lacks something that the text gives it


def quoted(words: str) -> str:
    words = " ".join(words[:200].split()).strip("|-*• ")
    return f"“{words if len(words) <= 60 else words[:59] + '…'}”"


class Ledger:
    """Each step takes the pieces that it reads. What none takes is still in `left`."""

    def __init__(self, source: Traced) -> None:
        self.source, self.text = source, source.text
        self._left = list(source.text)
        self._notes: dict[Span, str] = {}
        self.pieces: list[Piece] = []
        self.doubts: list[Doubt] = []

    @property
    def left(self) -> str:
        """With spaces for what was taken, so that every place is still that of `text`."""
        return "".join(self._left)

    def lines_left(self) -> Iterator[tuple[Span, str]]:
        for found in re.finditer(r"\S(?:.*\S)?", self.left):
            yield Span(*found.span()), found[0]

    def set_aside(self, span: Span) -> None:
        """For a piece whose fate is settled later."""
        self._left[span.start : span.end] = re.sub(".", " ", self.text[span.start : span.end])

    def take(self, span: Span, fate: Fate = Fate.UNDERSTOOD) -> None:
        if span.end > span.start:
            self.set_aside(span)
            self.pieces.append(Piece(self.source.origin(span), fate))

    def keep(self, span: Span, words: str = "") -> None:
        self._notes[span] = words or self.text[span.start : span.end].strip()
        self.take(span, Fate.NOTE)

    def keep_line(self, span: Span, left: str) -> None:
        """The note is the whole line, which reads better than the words that are left of it."""
        self._notes[span] = " ".join(self.text[span.start : span.end].split()).lstrip(".,; ")
        for run in re.finditer(r"\S+(?: \S+)*", left):
            self.take(Span(span.start + run.start(), span.start + run.end()), Fate.NOTE)

    def doubt(self, doubt: Doubt, span: Span | None = None) -> None:
        origin = self.source.origin(span) if span and span.end > span.start else None
        self.doubts.append(doubt._replace(span=origin))
        if origin:
            self.pieces.append(Piece(origin, doubt.fate))

    def guess(self, message: str, span: Span | None = None) -> None:
        self.doubt(Doubt(message), span)

    @property
    def notes(self) -> list[str]:
        """In the order of the text, without one that another already holds."""
        notes, done = [], 0
        for span in sorted(self._notes, key=lambda span: (span.start, -span.end)):
            if span.end > done:
                notes.append(self._notes[span])
                done = span.end
        return notes
