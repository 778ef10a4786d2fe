"""This module tracks which parts of a pasted text have been read, and what became of each."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from shipyard.files.pasted.markup import TextRange, TracedText
from shipyard.ships.slot_address import Address


class PasteOutcome(StrEnum):
    """This enum says what became of a piece of pasted text: understood, a note, guessed or
    unread.
    """

    UNDERSTOOD = auto()
    NOTE = auto()
    GUESSED = auto()
    UNREAD = auto()


class PastedPiece(NamedTuple):
    """This class marks one stretch of the pasted text with what the reader made of it."""

    span: TextRange  # in the text as it was pasted
    fate: PasteOutcome


class PasteDoubt(NamedTuple):
    """A doubt tells the GM of a guess, or of words that could not be read, in a pasted design."""

    message: str
    fate: PasteOutcome = PasteOutcome.GUESSED
    span: TextRange | None = None  # in the text as it was pasted
    entry: str = ""  # the key under which the GM may pick a system for it
    places: tuple[Address, ...] = ()
    systems: tuple[str, ...] = ()  # the likeliest first
    lost: bool = False  # the ship lacks something that the text gives it


def quoted(words: str) -> str:
    """Return words from a pasted text in quotation marks, cut to 60 characters, for a message."""
    words = " ".join(words[:200].split()).strip("|-*• ")
    if len(words) > 60:
        words = words[:59] + "…"
    return f"“{words}”"


class TextCoverage:
    """This class records what has been read of a pasted text, with the notes and doubts so far.

    Each step of reading takes the pieces that it understands, and `left` has the rest.
    """

    def __init__(self, source: TracedText) -> None:
        self.source = source
        self.text = source.text
        self._left = list(source.text)
        self._notes: dict[TextRange, str] = {}
        self.pieces: list[PastedPiece] = []
        self.doubts: list[PasteDoubt] = []

    @property
    def left(self) -> str:
        """This is the text that no step has read yet.

        Spaces stand for what was taken, so that every position is the same as in the whole text.
        """
        return "".join(self._left)

    def lines_left(self) -> Iterator[tuple[TextRange, str]]:
        for found in re.finditer(r"\S(?:.*\S)?", self.left):
            yield TextRange.of(found), found[0]

    def set_aside(self, span: TextRange) -> None:
        """Hide a piece of the text from later steps, without yet recording what became of it."""
        self._left[span.start : span.end] = re.sub(".", " ", self.text[span.start : span.end])

    def take(self, span: TextRange, fate: PasteOutcome = PasteOutcome.UNDERSTOOD) -> None:
        """Mark a piece of the text as dealt with, and record what became of it."""
        if span.end > span.start:
            self.set_aside(span)
            self.pieces.append(PastedPiece(self.source.origin(span), fate))

    def keep(self, span: TextRange, words: str = "") -> None:
        """Keep a piece of the text, or `words` in its place, for the ship's notes."""
        self._notes[span] = words or self.text[span.start : span.end].strip()
        self.take(span, PasteOutcome.NOTE)

    def keep_line(self, span: TextRange, left: str) -> None:
        """Keep a partly read line of the text for the ship's notes.

        The note is the whole line, which reads better than the words that are left of it.
        """
        self._notes[span] = " ".join(self.text[span.start : span.end].split()).lstrip(".,; ")
        for run in re.finditer(r"\S+(?: \S+)*", left):
            self.take(
                TextRange(span.start + run.start(), span.start + run.end()), PasteOutcome.NOTE
            )

    def doubt(self, doubt: PasteDoubt, span: TextRange | None = None) -> None:
        origin = None
        if span and span.end > span.start:
            origin = self.source.origin(span)
            self.pieces.append(PastedPiece(origin, doubt.fate))
        self.doubts.append(doubt._replace(span=origin))

    def guess(self, message: str, span: TextRange | None = None) -> None:
        self.doubt(PasteDoubt(message), span)

    @property
    def notes(self) -> list[str]:
        """The notes are in the order of the text, and omit any that lies inside another."""
        notes = []
        done = 0
        for span in sorted(self._notes, key=lambda span: (span.start, -span.end)):
            if span.end > done:
                notes.append(self._notes[span])
                done = span.end
        return notes
