"""This module prints the card of what players ask, with each answer's working in small type."""

from PySide6.QtCore import QSizeF

from shipyard.reports.card_model import CARD_TITLE, CardRow, CardTable, QuestionCard
from shipyard.reports.paper.page_layout import PageStrip, beside, gap, paginated
from shipyard.reports.paper.tables import PADDING, as_header_row, ruled
from shipyard.reports.paper.typesetting import ACCENT, FINE, KEY, TextStyle, lines, title
from shipyard.reports.question_card import printed_working, reason_text

QUESTION_WIDTH, GUTTER, ANSWER_WIDTH = 140, 10, 170
TEXT = TextStyle(12)
BOLD = TEXT._replace(bold=True)


def _row(table: CardTable, row: CardRow, width: float) -> list[PageStrip]:
    """Lay out a question and its answers. A working goes beside a lone figure, or else under it."""
    columns = [(float(PADDING), lines(row.question, QUESTION_WIDTH - GUTTER, TEXT))]
    step = (width - QUESTION_WIDTH) / len(row.answers)
    for index, answer in enumerate(row.answers):
        left = QUESTION_WIDTH + index * step
        working = printed_working(answer.working)
        if not any(table.columns):
            room = step - ANSWER_WIDTH - PADDING
            figure = lines(answer.detail or " ", ANSWER_WIDTH - GUTTER, TEXT, lead=answer.text)
            columns.append((left, figure))
            columns.append((left + ANSWER_WIDTH, [gap(3), *lines(working, room, FINE)]))
            continue
        lead, rest = answer.text, reason_text(answer)
        cell = lines(rest or " ", step - GUTTER, TEXT, lead=f"{lead}," if rest else lead)
        if working and not (index and answer == row.answers[0]):
            cell += lines(working, step - GUTTER, FINE)
        columns.append((left, cell))
    return beside(*columns)


def _table(table: CardTable, width: float) -> list[PageStrip]:
    style = BOLD._replace(color=ACCENT)
    step = (width - QUESTION_WIDTH) / len(table.columns)
    names = [(float(PADDING), lines(table.title, QUESTION_WIDTH, style))]
    for index, name in enumerate(table.columns):
        names.append((QUESTION_WIDTH + index * step, lines(name, step, style)))
    head = as_header_row(beside(*names), width)
    strips = [head]
    for row in table.rows:
        strips += ruled(_row(table, row, width), width, head, air=2.5)
    return [*strips, gap(12)]


def card_pages(name: str, card: QuestionCard, size: QSizeF) -> list[list[PageStrip]]:
    width = size.width()
    strips = [*title(name, CARD_TITLE, width), gap(8)]
    for table in card.tables:
        strips += _table(table, width)
    return paginated([*strips, *lines(card.assumptions, width, KEY)], size.height())
