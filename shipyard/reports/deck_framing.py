"""This module says how much of each deck is shown beside the others, and how large."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from shipyard.decks.plan import Deck, DeckShape
from shipyard.drawing.decks.deck_painter import drawn_box


def shown_parts(decks: Sequence[Deck]) -> list[QRectF]:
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


def yards_per_step(decks: Sequence[Deck], parts: Sequence[QRectF]) -> list[float]:
    """Return how many of each deck's yards are drawn at the common scale: those of a door's width.

    The sheets that a plan of blocks draws in full are enlarged until they are as wide as it is.
    """
    widths = [part.width() / deck.unit for deck, part in zip(decks, parts, strict=True)]
    details = sum(width for deck, width in zip(decks, widths, strict=True) if deck.is_detail)
    times = min(2, max(1, 0.95 * max(widths) / details)) if details else 1
    return [deck.unit / times if deck.is_detail else deck.unit for deck in decks]
