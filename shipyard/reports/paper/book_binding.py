"""This module binds chapters into a book, and paints a book on a printer, a PDF or the screen."""

import io
from collections.abc import Collection, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from shipyard.errors import RefusedError
from shipyard.pausable_work import Work, finish, in_a_thread
from shipyard.reports.paper.front_matter import ContentsLine, contents, cover
from shipyard.reports.paper.page_layout import PageStrip, paint_pile
from shipyard.reports.paper.typesetting import GREY, TextStyle, lines, width_of
from shipyard.reports.report_model import NOTICE, Paper
from shipyard.ships.design import Design

DPI, MARGIN, TOP, FOOT = 96, 48, 40, 58
PAPERS = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
FOOTER = TextStyle(9, color=GREY)


def paper_size(paper: Paper, is_turned: bool = False) -> QSizeF:
    size = QSizeF(QPageSize(PAPERS[paper]).sizePixels(DPI))
    return size.transposed() if is_turned else size


def text_size(paper: Paper, is_turned: bool = False) -> QSizeF:
    """Return the size of the area inside a sheet's margins."""
    return paper_size(paper, is_turned) - QSizeF(2 * MARGIN, TOP + FOOT)


class Chapter(NamedTuple):
    """A chapter is one document's pages, before they are numbered and bound into a book."""

    title: str
    pages: list[list[PageStrip]]
    about: str = ""  # beside its name in the contents
    turned: Collection[int] = ()  # its pages that are wider than they are tall, counted from 0

    def followed_by(self, other: "Chapter") -> "Chapter":
        turned = [*self.turned, *(len(self.pages) + page for page in other.turned)]
        return self._replace(pages=self.pages + other.pages, turned=turned)


class PrintedPage(NamedTuple):
    """A printed page holds its laid-out content, and the chapter name and number for its footer."""

    paper: Paper
    strips: Sequence[PageStrip]
    chapter: str = ""
    number: int = 0  # a cover has none
    is_turned: bool = False

    @property
    def size(self) -> QSizeF:
        return paper_size(self.paper, self.is_turned)

    def paint(self, painter: QPainter) -> None:
        """Paint the whole sheet with its footer, starting from its top left corner."""
        finish(self.painting(painter))

    def painting(self, painter: QPainter) -> Work[None]:
        """Paint the sheet, pausing after each slow part, such as a deck."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        top: float = TOP
        for strip in self.strips:
            paint_pile(painter, MARGIN, top, [strip])
            top += strip.height
            if strip.is_slow:
                yield
        size = text_size(self.paper, self.is_turned)
        top = TOP + size.height() + 10
        width = size.width()
        side = "l" if self.number else "c"
        paint_pile(painter, MARGIN, top, lines(NOTICE, width, FOOTER, side))
        if self.number:
            named = f"{' '.join(self.chapter.split())}  ·  {self.number}"
            fits = width_of(named, FOOTER) < width / 2
            folio = lines(named if fits else str(self.number), width, FOOTER, "r")
            paint_pile(painter, MARGIN, top, folio)


class PrintedBook(NamedTuple):
    """A printed book is a set of numbered pages, ready to be painted or saved as a PDF."""

    title: str
    pages: list[PrintedPage]
    bookmarks: list[tuple[str, int]]  # each with its page, counted from 0
    notice: str = ""  # what the GM should know before printing it

    def rearranged(self, order: Sequence[int]) -> "PrintedBook":
        """Return a book of these pages, counted from 0, which may repeat and come in any order.

        A bookmark leads to the first copy of its chapter's earliest page, or goes if none is left.
        """
        places: dict[int, int] = {}
        for place, page in enumerate(order):
            places.setdefault(page, place)
        bookmarks = []
        for (title, start), (_, end) in pairwise([*self.bookmarks, ("", len(self.pages))]):
            kept = [places[page] for page in range(start, end) if page in places]
            if kept:
                bookmarks.append((title, kept[0]))
        bookmarks.sort(key=lambda bookmark: bookmark[1])
        return PrintedBook(self.title, [self.pages[page] for page in order], bookmarks)


def binding(
    title: str, chapters: Sequence[Chapter], paper: Paper, on_cover: Sequence[Design] = ()
) -> Work[PrintedBook]:
    """Bind chapters into a book of numbered pages.

    Several chapters get a contents page and bookmarks, and ships in `on_cover` make a cover.
    """
    size = text_size(paper)
    pages = []
    if on_cover:
        front = yield from cover(title, on_cover, size)
        pages.append(PrintedPage(paper, front))
    if len(chapters) > 1:
        table_of_contents = yield from _contents(chapters, len(pages), size)
        chapters = [table_of_contents, *chapters]
    return numbered(title, chapters, paper, pages)


def numbered(
    title: str, chapters: Sequence[Chapter], paper: Paper, front: Sequence[PrintedPage] = ()
) -> PrintedBook:
    """Number the pages of chapters, after any front matter, and bookmark them if they are many."""
    pages = list(front)
    bookmarks = []
    for chapter in chapters:
        bookmarks.append((chapter.title, len(pages)))
        for index, strips in enumerate(chapter.pages):
            is_turned = index in chapter.turned
            pages.append(PrintedPage(paper, strips, chapter.title, len(pages) + 1, is_turned))
    return PrintedBook(title, pages, bookmarks if len(chapters) > 1 else [])


def _contents(chapters: Sequence[Chapter], before: int, size: QSizeF) -> Work[Chapter]:
    """Lay out a printed book's table of contents.

    The pages that it takes up push back the page numbers that it lists, so it is laid out again
    until they stop changing.
    """
    length = 1
    while True:
        yield
        entries = []
        page = before + length + 1
        for chapter in chapters:
            entries.append(ContentsLine(chapter.title, chapter.about, page))
            page += len(chapter.pages)
        pages = contents(entries, size)
        if len(pages) <= length:
            return Chapter("Contents", pages + [[]] * (length - len(pages)))
        length = len(pages)


def painting(device: QPagedPaintDevice, pages: Sequence[PrintedPage]) -> Work[int]:
    """Paint pages on a printer or a PDF, yielding after each, and return their count.

    A page shrinks to fit smaller paper, and a turned one lies on its side on upright paper.
    """
    painter = QPainter()
    if not painter.begin(device):
        raise RefusedError("The printer could not be started, so nothing was printed.")
    try:
        sheet = device.pageLayout().fullRectPixels(DPI)
        for index, page in enumerate(pages):
            if index:
                device.newPage()
            is_on_its_side = page.is_turned and sheet.height() > sheet.width()
            size = page.size.transposed() if is_on_its_side else page.size
            fit = min(1, sheet.width() / size.width(), sheet.height() / size.height())
            painter.save()
            painter.scale(fit * device.logicalDpiX() / DPI, fit * device.logicalDpiY() / DPI)
            if is_on_its_side:
                painter.translate(0, size.height())
                painter.rotate(-90)
            try:
                yield from page.painting(painter)
            finally:
                painter.restore()
            yield
    finally:
        painter.end()
    return len(pages)


def pdf_of(
    book: PrintedBook, layout: QPageLayout | None = None, in_grey: bool = False
) -> Work[bytes]:
    """Make a PDF of a book, on the paper that it was set for unless `layout` gives another."""
    buffer = QBuffer()  # a QPdfWriter on a path fails without a word
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    sheet = layout.pageSize() if layout else QPageSize(PAPERS[book.pages[0].paper])
    orientation = layout.orientation() if layout else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(sheet, orientation, QMarginsF()))
    if in_grey:
        writer.setColorModel(QPdfWriter.ColorModel.Grayscale)
    writer.setTitle(book.title)
    writer.setCreator("Shipyard")
    yield from painting(writer, book.pages)
    yield
    data = bytes(buffer.data().data())
    is_upright = orientation == QPageLayout.Orientation.Portrait
    sideways = [n for n, page in enumerate(book.pages) if page.is_turned and is_upright]
    if not book.bookmarks and not sideways:
        return data
    return (yield from in_a_thread(partial(_finished, data, book, sideways)))


def _finished(pdf: bytes, book: PrintedBook, sideways: Sequence[int]) -> bytes:
    """Add a PDF's bookmarks, and have a reader show its sideways pages the right way up."""
    from pypdf import PdfWriter  # Qt cannot write bookmarks

    marked = PdfWriter(clone_from=io.BytesIO(pdf))
    for title, number in book.bookmarks:
        marked.add_outline_item(title=title, page_number=number)
    for number in sideways:
        marked.pages[number].rotate(90)
    out = io.BytesIO()
    marked.write(out)
    return out.getvalue()
