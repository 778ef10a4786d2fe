"""This module centres an arrangement of decks in a part of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from shipyard.decks.plan import Deck
from shipyard.reports.deck_arrangement import DeckCell, on_one_page
from shipyard.reports.deck_framing import shown_parts, yards_per_step


class PlacedDeck(NamedTuple):
    """This says where on the screen a deck is drawn, and at how many pixels to the yard."""

    deck: Deck
    yards: QRectF  # the part of its sheet that is shown
    corner: QPointF  # where the top left of that part is
    scale: float

    @property
    def box(self) -> QRectF:
        return QRectF(self.corner, self.yards.size() * self.scale)

    @property
    def origin(self) -> QPointF:
        """This is where 0, 0 of the deck's sheet is on the screen."""
        return self.corner - self.yards.topLeft() * self.scale

    def zoomed(self, zoom: float, offset: QPointF) -> "PlacedDeck":
        return self._replace(corner=self.corner * zoom + offset, scale=self.scale * zoom)


def arrange_decks(decks: Sequence[Deck], space: QRectF, caption: float) -> list[PlacedDeck]:
    """Place decks in the middle of a space, each under a gap of some pixels for its caption."""
    if not decks:
        return []
    parts = shown_parts(decks)
    steps = yards_per_step(decks, parts)
    cells = [
        DeckCell(part.width() / step, part.height() / step, 0, caption)
        for part, step in zip(parts, steps, strict=True)
    ]
    scale, (places,) = on_one_page(cells, space.width(), space.height())
    height = max(top + cells[index].height_at(scale) for index, _, top in places)
    origin = QPointF(space.left(), space.center().y() - height / 2 + caption)
    return [
        PlacedDeck(decks[index], parts[index], origin + QPointF(left, top), scale / steps[index])
        for index, left, top in places
    ]
