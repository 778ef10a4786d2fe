"""This module prints all of a ship's decks at one scale, with their key and their legend.

They take one page if they can be read on it, upright or turned, with the key below or beside them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.plan import DeckPlan
from shipyard.drawing.decks.deck_painter import DeckStyle, paint_deck
from shipyard.pausable_work import Work
from shipyard.reports.deck_arrangement import (
    Arrangement,
    DeckCell,
    PlacedCell,
    arranged_at,
    largest_arrangement,
)
from shipyard.reports.deck_framing import shown_parts, yards_per_step
from shipyard.reports.deck_key import key_of
from shipyard.reports.deck_listing import deck_title, plan_summary
from shipyard.reports.paper import deck_key_columns as key_columns
from shipyard.reports.paper.book_binding import Chapter, text_size
from shipyard.reports.paper.deck_legend_strips import SCALE_BAR_WIDTH, legend_strip, scale_bar_strip
from shipyard.reports.paper.page_layout import (
    PageStrip,
    drawn,
    gap,
    height_of,
    overlaid,
    paginated,
)
from shipyard.reports.paper.typesetting import (
    FINE,
    HAIRLINE,
    KEY,
    LABEL,
    lines,
    rule,
    title,
    width_of,
)
from shipyard.reports.report_model import Paper

GMS_COPY = "This is the GM's copy, with notes or secret rooms."
# In pixels to a door's width: the least at which a cabin holds its number, and a comfortable size.
READABLE, COMFORTABLE = 4, 8
WORTH_TURNING = 1.12  # times as large
KEY_WIDTH = 165
SPACE = 8


class _Frame(NamedTuple):
    """This is a page, upright or turned, and the room that its title and its legend leave."""

    is_turned: bool
    width: float
    height: float
    head: list[PageStrip]


class _PageChoice(NamedTuple):
    """This is one way to lay out the decks, with their key if it shares their one page."""

    frame: _Frame
    arrangement: Arrangement
    key: PageStrip | None = None
    key_left: float = 0  # which is 0 for a key below the decks

    @property
    def merit(self) -> float:
        return self.arrangement.scale / (WORTH_TURNING if self.frame.is_turned else 1)


class _PlanSetter:
    """This lays out the pages of one plan."""

    def __init__(self, plan: DeckPlan, paper: Paper, style: DeckStyle) -> None:
        self.plan = plan
        self.style = style
        self.name = " ".join(plan.name.split())
        self.boxes = shown_parts(plan.decks)
        self.yards = yards_per_step(plan.decks, self.boxes)
        self.has_many_scales = len(set(self.yards)) > 1
        self.cells = [self._cell(index) for index in range(len(plan.decks))]
        self.frames = [self._frame(text_size(paper, turned), turned) for turned in (False, True)]

    def _name_of(self, index: int) -> str:
        decks = self.plan.decks
        return deck_title(decks[index], index + 1) if len(decks) > 1 else decks[index].name

    def _caption(self, index: int, width: float, scale: float) -> list[PageStrip]:
        deck = self.plan.decks[index]
        strips = lines(self._name_of(index), width, LABEL)
        if deck.remark:
            strips += lines(deck.remark, width, FINE)
        if self.has_many_scales:
            strips += [gap(2), scale_bar_strip(scale / self.yards[index])]
        return strips

    def _cell(self, index: int) -> DeckCell:
        deck, box = self.plan.decks[index], self.boxes[index]
        name = self._name_of(index)
        width = max(width_of(name, LABEL), width_of(deck.remark, FINE), SCALE_BAR_WIDTH)
        width = min(width, 2 * KEY_WIDTH)
        height = height_of(self._caption(index, width, 1))
        yards = self.yards[index]
        return DeckCell(box.width() / yards, box.height() / yards, width, height)

    def _foot(self, width: float, scale: float) -> list[PageStrip]:
        decks = self.plan.decks
        legend = [legend_strip(decks, width - SCALE_BAR_WIDTH - SPACE)]
        bars = [] if self.has_many_scales else [scale_bar_strip(scale / self.yards[0])]
        signs = overlaid([(0, 0, legend), (width - SCALE_BAR_WIDTH, 0, bars)])
        return [gap(4), rule(width, color=HAIRLINE), signs, *lines(self.plan.remark, width, KEY)]

    def _frame(self, size: QSizeF, is_turned: bool) -> _Frame:
        about = f"Deck plans. {plan_summary(self.plan)}."
        if any(room.note or room.is_secret for deck in self.plan.decks for room in deck.rooms):
            about += f" {GMS_COPY}"
        head = [*title(self.name, about, size.width()), gap(SPACE)]
        height = size.height() - height_of(head) - height_of(self._foot(size.width(), 1))
        return _Frame(is_turned, size.width(), height, head)

    def one_page_choices(self, key: Sequence[PageStrip]) -> Iterator[_PageChoice]:
        """Yield each way in which the decks and their key could share a page."""
        step = KEY_WIDTH + key_columns.GUTTER
        for frame in self.frames:
            count = int((frame.width + key_columns.GUTTER) // step)
            if height_of(key) > count * frame.height:
                continue
            spread = key_columns.column_width(frame.width, count)
            below = key_columns.side_by_side(key_columns.balanced(key, count), spread)
            height = frame.height - below.height - SPACE
            yield _PageChoice(frame, largest_arrangement(self.cells, frame.width, height), below)
            count = len(paginated(key, frame.height))
            beside = key_columns.side_by_side(key_columns.balanced(key, count), KEY_WIDTH)
            width = frame.width - count * step
            if beside.height <= frame.height:
                arrangement = largest_arrangement(self.cells, width, frame.height)
                yield _PageChoice(frame, arrangement, beside, width + key_columns.GUTTER)

    def _keyless_choice(self, frame: _Frame) -> _PageChoice:
        room = frame.width, frame.height
        best = largest_arrangement(self.cells, *room)
        if best.scale < READABLE:
            best = largest_arrangement(self.cells, *room, len(self.cells))
            if fewer := arranged_at(self.cells, COMFORTABLE, *room):
                best = largest_arrangement(self.cells, *room, len(fewer.pages))
        return _PageChoice(frame, best)

    def keyless_choice(self) -> _PageChoice:
        """Return the fewest pages on which the decks can be read, when their key comes after."""

        def worth(choice: _PageChoice) -> tuple[float, int, float]:
            scale, pages = choice.arrangement
            return min(scale, READABLE), -len(pages), choice.merit

        return max(map(self._keyless_choice, self.frames), key=worth)

    def _deck(self, index: int, scale: float) -> list[PageStrip]:
        deck, shown, cell = self.plan.decks[index], self.boxes[index], self.cells[index]
        pixels_per_yard = scale / self.yards[index]

        def paint(painter: QPainter, box: QRectF) -> None:
            painter.translate(box.topLeft())
            painter.scale(pixels_per_yard, pixels_per_yard)
            painter.translate(-shown.topLeft())
            paint_deck(painter, deck, self.style, pixels_per_yard)

        plan = drawn(cell.width * scale, cell.height * scale, paint)
        return [*self._caption(index, cell.caption_width, scale), plan]

    def page(self, choice: _PageChoice, placed: Sequence[PlacedCell]) -> list[PageStrip]:
        scale = choice.arrangement.scale
        layers = [overlaid([(left, top, self._deck(index, scale))]) for index, left, top in placed]
        if choice.key:
            top = 0 if choice.key_left else max(layer.height for layer in layers) + SPACE
            layers.append(overlaid([(choice.key_left, top, [choice.key])]))
        # The layers share one top, but each is a strip, so that painting can pause between them.
        body = [layer._replace(height=0, is_slow=True) for layer in layers]
        body.append(gap(max(layer.height for layer in layers)))
        return [*choice.frame.head, *body, *self._foot(choice.frame.width, scale)]


def deck_plan_pages(plan: DeckPlan, paper: Paper, grid: DeckGrid) -> Work[Chapter]:
    """Lay out a plan that has at least one deck."""
    setter = _PlanSetter(plan, paper, DeckStyle(grid=grid))
    entries = key_of(plan.decks, plan.is_for_players)
    key = yield from key_columns.key_strips(entries, KEY_WIDTH)
    choice = max(setter.one_page_choices(key), key=lambda each: each.merit, default=None)
    yield
    after: list[list[PageStrip]] = []
    if choice is None or choice.arrangement.scale < READABLE:
        choice = setter.keyless_choice()
        after = yield from key_columns.key_pages(entries, text_size(paper))
    pages = [setter.page(choice, placed) for placed in choice.arrangement.pages]
    turned = range(len(pages)) if choice.frame.is_turned else ()
    return Chapter(plan.name, pages + after, turned=turned)
