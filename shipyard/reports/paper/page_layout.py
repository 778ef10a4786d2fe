"""This module lays a page out as a pile of strips, which a page break never cuts through."""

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


def gap(height: float) -> PageStrip:
    """Make a strip of blank space, which is left out if it falls at the top of a page."""
    return PageStrip(height)


def height_of(strips: Sequence[PageStrip]) -> float:
    return sum(strip.height for strip in strips)


def drawn(width: float, height: float, art: Art) -> PageStrip:
    """Make a strip that calls a function to paint its box."""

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


def beside(*columns: tuple[float, Sequence[PageStrip]]) -> list[PageStrip]:
    """Set columns of strips side by side.

    Each is given as its distance from the left, and its strips.
    """
    offsets = [offset for offset, _ in columns]

    def joined(piles: Sequence[Sequence[PageStrip]]) -> PageStrip:
        def paint(painter: QPainter, left: float, top: float) -> None:
            for offset, pile in zip(offsets, piles, strict=True):
                paint_pile(painter, left + offset, top, pile)

        return PageStrip(max(map(height_of, piles)), paint)

    whole = joined([strips for _, strips in columns])
    if whole.height <= TALLEST:
        return [whole]
    cut = (paginated(strips, TALLEST) for _, strips in columns)
    return [joined(piles) for piles in zip_longest(*cut, fillvalue=list[PageStrip]())]


def stacked(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Join strips into one that no page break can split, or into several if they are too tall."""
    return beside((0, strips))


def over(strips: Sequence[PageStrip], width: float, art: Art) -> list[PageStrip]:
    """Return the same strips, each with a drawing behind it."""
    backed = []
    for strip in strips:
        background = drawn(width, strip.height, art)
        both = beside((0, [background]), (0, [strip]))[0]
        backed.append(both._replace(keep=strip.keep))
    return backed


def kept(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Mark strips to stay on the same page as whatever follows them."""
    return [strip._replace(keep=True) for strip in strips]


def together(strips: Sequence[PageStrip]) -> list[PageStrip]:
    """Mark strips to stay on one page, if they fit on one."""
    return [*kept(strips[:-1]), *strips[-1:]]


def _runs(strips: Sequence[PageStrip], tallest: float) -> Iterator[list[PageStrip]]:
    """Group the strips that must share a page.

    A group that is too tall is split into single strips.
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
    """Break strips into pages of the given height, repeating a table's head on each new page."""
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
