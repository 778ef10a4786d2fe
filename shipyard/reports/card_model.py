"""The card of what players ask is a few small tables of answers, each with its working."""

from collections.abc import Sequence
from typing import NamedTuple

CARD_TITLE = "What players ask"


class CardAnswer(NamedTuple):
    """An answer is one figure on the card, with the sentences that show how it was reached."""

    text: str
    working: Sequence[str]
    detail: str = ""  # follows the text quietly, such as the delta-V that a trip takes
    why_not: str = ""  # the reason, if the ship cannot do it or its supplies would not last


class CardRow(NamedTuple):
    """A row is one question. If it has fewer answers than columns, one answer serves for all."""

    question: str
    answers: Sequence[CardAnswer]


class CardTable(NamedTuple):
    """A table holds questions of one kind, under a title and any headings for the answers."""

    title: str
    rows: Sequence[CardRow]
    columns: Sequence[str] = ("",)


class QuestionCard(NamedTuple):
    """This is the card of what players ask about a ship, with what its answers assume."""

    tables: Sequence[CardTable]
    assumptions: str
