"""This module arranges decks in rows, on pages or a screen, as large as one scale allows."""

from collections.abc import Sequence
from typing import NamedTuple

GAP, WIDEST_GAP = 8, 32  # pixels between two decks
LARGEST_SCALE = 48  # half an inch, so that a cockpit does not fill the page
SMALLEST_SCALE = 0.01
HALVINGS = 16


class DeckCell(NamedTuple):
    """This is the room that a deck needs: its plan in door widths, under a caption in pixels."""

    width: float
    height: float
    caption_width: float
    caption_height: float

    def width_at(self, scale: float) -> float:
        return max(self.caption_width, self.width * scale)

    def height_at(self, scale: float) -> float:
        return self.caption_height + self.height * scale


class PlacedCell(NamedTuple):
    """This is a cell's place in the list of cells, and its top left corner on a page."""

    cell: int
    left: float
    top: float


class Arrangement(NamedTuple):
    """This holds the decks of each page, and their scale in pixels to a door's width."""

    scale: float
    pages: list[list[PlacedCell]]


def _rows(cells: Sequence[DeckCell], scale: float, width: float) -> list[list[int]]:
    rows: list[list[int]] = []
    used = width
    for index, cell in enumerate(cells):
        if used + cell.width_at(scale) > width:
            rows.append([])
            used = 0
        rows[-1].append(index)
        used += cell.width_at(scale) + GAP
    return rows


def arranged_at(
    cells: Sequence[DeckCell], scale: float, width: float, height: float
) -> Arrangement | None:
    """Set decks in order on as many pages as they need, or return None if one fits no page."""
    if any(cell.width_at(scale) > width or cell.height_at(scale) > height for cell in cells):
        return None
    pages: list[list[PlacedCell]] = [[]]
    top = 0.0
    for row in _rows(cells, scale, width):
        tallest = max(cells[index].height_at(scale) for index in row)
        if top + tallest > height:
            pages.append([])
            top = 0
        spare = width - sum(cells[index].width_at(scale) for index in row)
        between = min(WIDEST_GAP, spare / len(row))
        left = (spare - between * (len(row) - 1)) / 2
        for index in row:
            pages[-1].append(PlacedCell(index, left, top))
            left += cells[index].width_at(scale) + between
        top += tallest + GAP
    return Arrangement(scale, pages)


def largest_arrangement(
    cells: Sequence[DeckCell], width: float, height: float, most_pages: int = 1
) -> Arrangement:
    """Return the largest arrangement on so many pages. If there is none, its scale is 0."""
    best = Arrangement(0, [])
    too_large = float(LARGEST_SCALE)
    for _ in range(HALVINGS):
        scale = (best.scale + too_large) / 2
        tried = arranged_at(cells, scale, width, height)
        if tried and len(tried.pages) <= most_pages:
            best = tried
        else:
            too_large = scale
    return best


def on_one_page(cells: Sequence[DeckCell], width: float, height: float) -> Arrangement:
    """Return the largest arrangement on one page. If not even the captions fit, all are specks."""
    best = largest_arrangement(cells, width, height)
    if best.pages:
        return best
    return Arrangement(SMALLEST_SCALE, [[PlacedCell(index, 0, 0) for index in range(len(cells))]])
