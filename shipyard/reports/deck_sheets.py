"""This module chooses the decks that an export is of, and the size of each one's image."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from shipyard.decks.deck_grid import DeckGrid
from shipyard.decks.plan import Deck, DeckPlan
from shipyard.errors import RefusedError
from shipyard.reports.deck_listing import deck_title
from shipyard.reports.universal_vtt import PIXELS_PER_YARD
from shipyard.units import counted, first_few

# Owlbear Rodeo shrinks an image of over 67 megapixels, and a browser's canvas ends at 16,384.
MOST_MEGAPIXELS, LONGEST_SIDE = 64, 16_000


class DeckSheet(NamedTuple):
    """This is one deck that is to be exported by itself, and how it is to be marked."""

    ship_name: str
    deck: Deck
    number: int  # counted from 1
    grid: DeckGrid
    has_labels: bool

    @property
    def title(self) -> str:
        return deck_title(self.deck, self.number)


def grid_named(name: str | None) -> DeckGrid | None:
    """Return the grid that a script or the command line names, if it names any."""
    for known in DeckGrid:
        if name == known:
            return known
    if name is not None:
        raise RefusedError(f"'{name}' is not a grid; use {', '.join(DeckGrid)}")
    return None


def check_has_decks(plan: DeckPlan) -> None:
    if not plan.decks:
        raise RefusedError(plan.remark)


def numbers_asked_for(plan: DeckPlan, deck: int | None, all_decks: bool) -> Sequence[int]:
    """Return the numbers of the decks to export. A ship of one deck needs none to be named."""
    check_has_decks(plan)
    count = len(plan.decks)
    has = f"this ship has {counted(count, 'deck')}"
    if deck is None and count > 1 and not all_decks:
        raise RefusedError(f"{has}; add --deck N for one of them, or --decks for them all")
    if deck is None:
        return range(1, count + 1)
    if not 1 <= deck <= count:
        raise RefusedError(f"there is no deck {deck}; {has}, counted from 1")
    return [deck]


def pixels_per_yard(deck: Deck) -> int:
    """Return the usual pixels to the yard, or as many as keep a deck's image within the limits."""
    width, height = deck.size
    by_area = math.isqrt(MOST_MEGAPIXELS * 10**6 // (width * height))
    pixels = min(PIXELS_PER_YARD, by_area, LONGEST_SIDE // max(width, height))
    if pixels < 1:
        raise RefusedError(
            f"This deck is {width:,} by {height:,} yards, which is too large for an image at even "
            "one pixel to the yard. An .svg drawing can be of any size."
        )
    return pixels


def fewer_pixels_notice(sheets: Sequence[DeckSheet]) -> str:
    """Say which images have fewer pixels to the yard than usual, and why, or else return ""."""
    numbers: dict[int, list[str]] = {}
    for sheet in sheets:
        numbers.setdefault(pixels_per_yard(sheet.deck), []).append(str(sheet.number))
    numbers.pop(PIXELS_PER_YARD, None)
    fewer = []
    for pixels, own in numbers.items():
        subject = f"deck {own[0]} has" if len(own) == 1 else f"decks {first_few(own, 6)} have"
        fewer.append(f"{subject} {counted(pixels, 'pixel')} to the yard")
    if not fewer:
        return ""
    return (
        f"To stay within {MOST_MEGAPIXELS} megapixels and {LONGEST_SIDE:,} pixels a side, "
        f"{' and '.join(fewer)}, in place of {PIXELS_PER_YARD}."
    )
