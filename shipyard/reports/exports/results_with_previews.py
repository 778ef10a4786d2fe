"""A finished export is held in one of these classes, which tells the window how to show it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from shipyard.long_work import Work

if TYPE_CHECKING:
    from shipyard.reports.paper.book_binding import PrintedBook


@dataclass(frozen=True)
class PagesPreview:
    """The export is a set of pages, which can be leafed through, printed or saved as a PDF."""

    book: "PrintedBook"


@dataclass(frozen=True)
class TextPreview:
    """The export is UTF-8 text, which is shown as it is and can be copied."""

    data: bytes

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig")


class HtmlPreview(TextPreview):
    """The export is a web page, which is shown as a browser would show it."""


@dataclass(frozen=True)
class BitmapPreview:
    """The export is a picture made of pixels."""

    data: bytes


@dataclass(frozen=True)
class VectorPreview:
    """The export is an SVG drawing."""

    data: bytes


ExportPreview = PagesPreview | TextPreview | BitmapPreview | VectorPreview


def file_contents(preview: ExportPreview) -> Work[bytes]:
    """Return the bytes to save for a finished export. Pages become a PDF only at this point."""
    if isinstance(preview, PagesPreview):
        from shipyard.reports.paper.book_binding import pdf_of

        return (yield from pdf_of(preview.book))
    return preview.data
