"""A finished export is held in one of these classes, which tells the window how to show it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from shipyard.pausable_work import Work
from shipyard.reports.deck_files import DeckFiles

if TYPE_CHECKING:
    from shipyard.reports.paper.book_binding import PrintedBook


@dataclass(frozen=True)
class PagesPreview:
    """This holds exported pages, which the GM can leaf through, print or save as a PDF."""

    book: "PrintedBook"


@dataclass(frozen=True)
class TextPreview:
    """This holds an exported file's UTF-8 text, which is previewed as it is and can be copied."""

    data: bytes

    @property
    def text(self) -> str:
        return self.data.decode("utf-8-sig")


class HtmlPreview(TextPreview):
    """This holds an exported web page, which is previewed as a browser would show it."""


@dataclass(frozen=True)
class BitmapPreview:
    """This holds the bytes of an exported bitmap image, which the window previews as a picture."""

    data: bytes


@dataclass(frozen=True)
class VectorPreview:
    """This holds the bytes of an exported SVG file, which the window previews as a drawing."""

    data: bytes


@dataclass(frozen=True)
class DeckFilesPreview:
    """This holds decks that each become a file or two, which the window previews one by one."""

    files: DeckFiles


ExportPreview = PagesPreview | TextPreview | BitmapPreview | VectorPreview | DeckFilesPreview


def notice_of(preview: ExportPreview) -> str:
    """Return what the GM should know of an export before it is written, or ""."""
    match preview:
        case PagesPreview():
            return preview.book.notice
        case DeckFilesPreview():
            return preview.files.notice
    return ""


def file_contents(preview: ExportPreview) -> Work[bytes]:
    """Return the bytes of an export's first file. Pages become a PDF only at this point."""
    if isinstance(preview, DeckFilesPreview):
        return (yield from preview.files.contents())[0]
    if isinstance(preview, PagesPreview):
        from shipyard.reports.paper.book_binding import pdf_of

        return (yield from pdf_of(preview.book))
    return preview.data
