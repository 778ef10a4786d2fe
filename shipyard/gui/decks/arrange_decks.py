"""This module arranges several decks to fill a space, in rows and as large as they will go."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from shipyard.decks.plan import Deck, DeckShape
from shipyard.drawing.decks.deck_painter import drawn_box

GAP = 6  # pixels between decks
LARGEST_SCALE = 48  # pixels to a door's width, so that a cockpit does not fill the screen
SEARCH_STEPS = 20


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


def _shown_parts(decks: Sequence[Deck]) -> list[QRectF]:
    """Return each deck's drawn box. A hull's decks get one width, so that their shafts line up."""
    boxes = [drawn_box(deck) for deck in decks]
    hulls: dict[int, list[QRectF]] = {}
    for deck, box in zip(decks, boxes, strict=True):
        if deck.shape == DeckShape.LENGTHWISE and not deck.is_detail:
            hulls.setdefault(deck.stage, []).append(box)
    for hull in hulls.values():
        left, right = min(box.left() for box in hull), max(box.right() for box in hull)
        for box in hull:
            box.setLeft(left)
            box.setRight(right)
    return boxes


def _enlargements(decks: Sequence[Deck], parts: Sequence[QRectF]) -> list[float]:
    """Return how much larger than the rest each deck is drawn. Only blocks and details differ."""
    whole = QSizeF()
    for deck, part in zip(decks, parts, strict=True):
        if not deck.is_detail:
            whole = whole.expandedTo(part.size() / deck.unit)
    result = []
    for deck, part in zip(decks, parts, strict=True):
        if deck.is_detail:
            beside_another = whole.width() * 0.48 / part.width()
            result.append(max(1 / deck.unit, min(beside_another, whole.height() / part.height())))
        else:
            result.append(1 / deck.unit)
    return result


def _rows(sizes: Sequence[QSizeF], width: float) -> list[list[int]]:
    """Break a list of sizes into rows no wider than a width, as words are broken into lines."""
    rows: list[list[int]] = []
    spare = 0.0
    for index, size in enumerate(sizes):
        if not rows or size.width() > spare:
            rows.append([])
            spare = width
        rows[-1].append(index)
        spare -= size.width() + GAP
    return rows


def _height(sizes: Sequence[QSizeF], width: float, caption: float) -> float:
    return sum(caption + max(sizes[index].height() for index in row) for row in _rows(sizes, width))


def _largest_scale(sizes: Sequence[QSizeF], space: QRectF, caption: float) -> float:
    fits, too_large = 0.0, min(LARGEST_SCALE, space.width() / max(size.width() for size in sizes))
    for _ in range(SEARCH_STEPS):
        scale = (fits + too_large) / 2
        if _height([size * scale for size in sizes], space.width(), caption) <= space.height():
            fits = scale
        else:
            too_large = scale
    return max(fits, 0.01)


def arrange_decks(decks: Sequence[Deck], space: QRectF, caption: float) -> list[PlacedDeck]:
    """Place decks in the middle of a space, each under a gap of some pixels for its caption."""
    if not decks:
        return []
    parts = _shown_parts(decks)
    enlargements = _enlargements(decks, parts)
    sizes = [part.size() * times for part, times in zip(parts, enlargements, strict=True)]
    scale = _largest_scale(sizes, space, caption)
    sizes = [size * scale for size in sizes]
    top = space.center().y() - _height(sizes, space.width(), caption) / 2
    placed = []
    for row in _rows(sizes, space.width()):
        left = space.center().x() - (sum(sizes[index].width() + GAP for index in row) - GAP) / 2
        top += caption
        for index in row:
            own_scale = scale * enlargements[index]
            placed.append(PlacedDeck(decks[index], parts[index], QPointF(left, top), own_scale))
            left += sizes[index].width() + GAP
        top += max(sizes[index].height() for index in row)
    return placed
