"""A report before it has a form. Every string in it is plain text."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

NOTICE = "Made with Shipyard. GURPS is a trademark of Steve Jackson Games."


class Heading(NamedTuple):
    text: str


class Paper(StrEnum):
    A4 = auto()
    LETTER = auto()


class Paragraph(NamedTuple):
    text: str
    lead: str = ""  # run in, in bold


class Grid(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # a letter for each column: l, c or r
    is_list: bool = False  # a mark and its text, which Markdown writes as bullets


class Picture(NamedTuple):
    base64: str


Block = Heading | Paragraph | Grid | Picture


class Report(NamedTuple):
    title: str
    subtitle: str
    blocks: Sequence[Block]
