"""This module lays out a printed page as a pile of horizontal slices, called strips.

A page break never cuts through a strip.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

TALLEST = 600  # columns side by side are cut into strips no taller, so each fits on a page
Art = Callable[[QPainter, QRectF], None]


class PageStrip(NamedTuple):
    """A strip is a horizontal slice of a page, such as a line of text or a row of a table."""

    height: float
    paint: Callable[[QPainter, float, float], None] | None = None  # at a left and a top
    keep: bool = False  # on the same page as the next
    head: "PageStrip | None" = None  # repeated above it when it starts a page
    is_slow: bool = False  # to paint, so the window gets a turn after it


def gap(height: float) -> PageStrip:
    """Return blank vertical space for a printed page, which is dropped after a page break."""
    return PageStrip(height)


def height_of(strips: Sequence[PageStrip]) -> float:
    return sum(strip.height for strip in strips)


def drawn(width: float, height: float, art: Art) -> PageStrip:
    """Return a slice of a printed page, of the given size, that the function `art` paints."""

    def paint(painter: QPainter, left: float, top: float) -> None:
        painter.save()
        art(painter, QRectF(left, top, width, height))
        painter.restore()

    return PageStrip(height, paint)


def paint_pile(painter: QPainter, left: float, top: float, strips: Sequence[PageStrip]) -> None:
    for strip in strips:
        if strip.paint:
            strip.paint(painter, left, top)
        top += strip.height


def overlaid(piles: Sequence[tuple[float, float, Sequence[PageStrip]]]) -> PageStrip:
    """Join piles of strips, each given after its own left and top, into one strip."""

    def paint(painter: QPainter, left: float, top: float) -> None:
        for across, down, pile in piles:
            paint_pile(painter, left + across, top + down, pile)

    return PageStrip(max(down + height_of(pile) for _, down, pile in piles), paint)


def beside(*columns: tuple[float, Sequence[PageStrip]]) -> list[PageStrip]:
    """Set columns of printed content side by side, and return them as full-width page strips.

    Each column is given as its offset from the left and its own strips, which are horizontal slices
    of a page.
    """
    offsets = [offset for offset, _ in columns]

    def joined(piles: Sequence[Sequence[PageStrip]]) -> PageStrip:
        return overlaid([(offset, 0, pile) for offset, pile in zip(offsets, piles, strict=True)])

    whole = joined([strips for _, strips in columns])
    if whole.height <= TALLEST:
        return [whole]
    cut = (paginated(strips, TALLEST) for _, strips in columns)
    return [joined(piles) for piles in zip_longest(*cut, fillvalue=list[PageStrip]())]


def stacked(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Join lines or rows of a printout into one block that no page break can split.

    If they are too tall for a page, return several blocks.
    """
    return beside((0, strips))


def with_background(strips: Sequence[PageStrip], width: float, art: Art) -> list[PageStrip]:
    """Return lines or rows of a printout, each with a background painted behind it by `art`."""
    backed = []
    for strip in strips:
        background = drawn(width, strip.height, art)
        both = beside((0, [background]), (0, [strip]))[0]
        backed.append(both._replace(keep=strip.keep))
    return backed


def kept_with_next(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Mark lines or rows of a printout to stay on the same page as whatever follows them."""
    return [strip._replace(keep=True) for strip in strips]


def together(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Mark lines or rows of a printout to stay together on one page, if they fit on one."""
    return [*kept_with_next(strips[:-1]), *strips[-1:]]


def _runs(strips: Sequence[PageStrip], tallest: float) -> Iterator[list[PageStrip]]:
    """Yield the groups of page strips (lines or table rows) that must stay on the same page.

    A group that is taller than `tallest` is split into single strips.
    """
    run: list[PageStrip] = []
    for index, strip in enumerate(strips, 1):
        run.append(strip)
        if strip.keep and index < len(strips):
            continue
        if height_of(run) <= tallest:
            yield run
        else:
            yield from ([each] for each in run)
        run = []


def paginated(strips: Sequence[PageStrip], height: float) -> list[list[PageStrip]]:
    """Split a printout's lines and rows into pages of the given height.

    A table's header row is repeated on each new page.
    """
    pages: list[list[PageStrip]] = [[]]
    used = 0.0
    for run in _runs(strips, min(height, TALLEST)):
        if used and used + height_of(run) > height:
            while run and run[0].paint is None:
                run = run[1:]
            if not run:
                used = height
                continue
            head = run[0].head
            if head and head.height + height_of(run) <= height:
                run = [head, *run]
            pages.append([])
            used = 0
        pages[-1] += run
        used += height_of(run)
    return pages
