"""Reports on paper: a PDF, or a printer."""

import io
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF, QSizeF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from shipyard.drawing.style import PAPER, RIGHT, draw_text, picture_of, print_font, ready_to_paint
from shipyard.reports.blocks import NOTICE, Drawing, Grid, Paper, Picture, Report
from shipyard.reports.markup import body_of

DPI, MARGIN, FOOT, TITLE_RULE = 96, 58, 26, 2.5
PAPERS = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
STYLE = """
h1 { font-size: 26px; margin: 0 }
h2 { font-size: 15px; margin: 14px 0 2px 0 }
p { margin: 5px 0 }
table { margin: 6px 0; border-collapse: collapse }
td, th { padding: 1px 5px; font-size: 11px }
th { font-weight: bold; background-color: #dcdcdc; border-bottom: 1px solid black }
.figures th { border-top: 2px solid black }
.figures td { font-size: 12px; padding: 3px; border-bottom: 2px solid black; white-space: nowrap }
"""
TIGHT = "p { margin: 2px 0; font-size: 11px } table { margin: 4px 0 } td, th { padding: 0 5px }"
Page = Callable[[QPainter, QRectF], None]


class Chapter(NamedTuple):
    title: str
    pages: list[Page]


Source = Report | Chapter


def _laid_out(report: Report, size: QSizeF, extra_style: str = "") -> Chapter:
    document, drawings = QTextDocument(), dict[str, Drawing]()
    document.setDefaultFont(print_font(12, "Noto Serif"))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setDefaultStyleSheet(STYLE + extra_style)
    images: dict[str, QImage] = {}

    def art(block: Drawing | Picture) -> str:
        name = f"art{len(images)}"
        if isinstance(block, Drawing):
            # Qt keeps a blank of this size, and the drawing is painted over it as vectors.
            image, width, height = (
                QImage(1, 1, QImage.Format.Format_RGB32),
                size.width() - 2,
                float(block.height),
            )
            image.fill(Qt.GlobalColor.white)
            drawings[name] = block
        elif (image := picture_of(block.base64)).isNull():
            return ""
        else:
            fit = QSizeF(image.size()).scaled(
                size.width() - 2, 220, Qt.AspectRatioMode.KeepAspectRatio
            )
            width, height = fit.width(), fit.height()
        images[name] = image
        return f'<p align="center"><img src="{name}" width="{width:.0f}" height="{height:.0f}"></p>'

    body = body_of(report, art)
    for name, image in images.items():
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
    document.setHtml(body)
    document.setPageSize(size)
    layout, placed = document.documentLayout(), []
    rule = layout.blockBoundingRect(document.begin()).bottom()
    block = document.begin()
    while drawings and block.isValid():
        shape = block.begin().fragment().charFormat() if block.length() > 1 else None
        if (
            shape
            and shape.isImageFormat()
            and (drawing := drawings.get(shape.toImageFormat().name()))
        ):
            top = layout.blockBoundingRect(block).top() + block.layout().lineAt(0).y()
            placed.append((QRectF(1, top, size.width() - 2, drawing.height), drawing))
        block = block.next()

    def page(number: int, painter: QPainter, box: QRectF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        visible = QRectF(0, number * size.height(), size.width(), size.height())
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor("black"))
        context.clip, context.palette = visible, palette
        painter.translate(box.left(), box.top() - visible.top())
        painter.setClipRect(visible)
        document.documentLayout().draw(painter, context)
        painter.fillRect(QRectF(0, rule - 1, size.width(), TITLE_RULE), QColor("black"))
        for area, drawing in placed:
            if visible.contains(area.center()):
                painter.save()
                painter.setFont(print_font(11))
                drawing.paint(painter, area)
                painter.restore()

    return Chapter(report.title, [partial(page, number) for number in range(document.pageCount())])


def _fitted(report: Report, size: QSizeF) -> Chapter:
    """Set tighter if that keeps it to one page."""
    chapter = _laid_out(report, size)
    if len(chapter.pages) == 2 and len((tight := _laid_out(report, size, TIGHT)).pages) == 1:
        return tight
    return chapter


def _with_contents(chapters: list[Chapter], size: QSizeF) -> list[Chapter]:
    def contents(first_page: int) -> Chapter:
        rows = []
        for chapter in chapters:
            rows.append((chapter.title, str(first_page)))
            first_page += len(chapter.pages)
        return _laid_out(Report("Contents", "", [Grid(["Name", "Page"], rows, "lr")]), size)

    return [contents(len(contents(1000).pages) + 1), *chapters]


def painting(
    device: QPagedPaintDevice, sources: Sequence[Source]
) -> Generator[None, None, list[tuple[str, int]]]:
    """Yields after each page. Gives every chapter's title and first page, counted from 0."""
    ready_to_paint()
    paper = QRectF(device.pageLayout().fullRectPixels(DPI))
    box = paper.adjusted(MARGIN, MARGIN * 0.8, -MARGIN, -MARGIN * 0.6 - FOOT)
    chapters = []
    for source in sources:
        chapters.append(_fitted(source, box.size()) if isinstance(source, Report) else source)
        yield
    chapters = _with_contents(chapters, box.size()) if len(chapters) > 1 else chapters
    starts, count = [], 0
    with QPainter(device) as painter:
        painter.scale(device.logicalDpiX() / DPI, device.logicalDpiY() / DPI)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for chapter in chapters:
            starts.append((chapter.title, count))
            for page in chapter.pages:
                if count:
                    device.newPage()
                count += 1
                painter.save()
                page(painter, box)
                painter.restore()
                foot = QRectF(box.left(), box.bottom() + FOOT / 2, box.width(), FOOT / 2)
                painter.setFont(print_font(9, "Noto Serif"))
                draw_text(painter, foot, NOTICE, PAPER.muted)
                draw_text(painter, foot, str(count), PAPER.muted, RIGHT)
                yield
    return starts


def pdf_of(sources: Sequence[Source], paper: Paper = Paper.A4) -> Generator[None, None, bytes]:
    ready_to_paint()
    buffer = QBuffer()  # a QPdfWriter on a path fails without a word
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setPageLayout(
        QPageLayout(QPageSize(PAPERS[paper]), QPageLayout.Orientation.Portrait, QMarginsF())
    )
    writer.setTitle(sources[0].title if len(sources) == 1 else "Fleet book")
    writer.setCreator("Shipyard")
    starts = yield from painting(writer, sources)
    data = bytes(buffer.data().data())
    if len(starts) == 1:
        return data
    from pypdf import PdfWriter  # Qt cannot write bookmarks

    book, out = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    for title, page in starts:
        book.add_outline_item(title=title, page_number=page)
    book.write(out)
    return out.getvalue()
