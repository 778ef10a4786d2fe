"""A report is a list of blocks of plain text, which can then be written in any format."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

NOTICE = "Made with Shipyard. GURPS is a trademark of Steve Jackson Games."


class Heading(NamedTuple):
    """A heading starts a new part of a report."""

    text: str


class Paper(StrEnum):
    """These are the sizes of paper on which a report can be printed."""

    A4 = auto()
    LETTER = auto()


class Paragraph(NamedTuple):
    """A paragraph is running text, which may open with a few words in bold."""

    text: str
    lead: str = ""  # run in, in bold


class TableBlock(NamedTuple):
    """This block is a table: a row of headings over rows of text."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # a letter for each column: l, c or r
    is_list: bool = False  # a mark and its text, which Markdown writes as bullets


class PictureBlock(NamedTuple):
    """This block is an image, held as a PNG or JPEG file in base 64."""

    base64: str


Block = Heading | Paragraph | TableBlock | PictureBlock


class Report(NamedTuple):
    """A report is a title, a subtitle and blocks, not yet written in any format."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
