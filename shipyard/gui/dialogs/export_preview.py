"""This module shows what is about to be exported: its pages, its picture or its text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, assert_never

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QImage, QPainter, QPixmap, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QCheckBox, QLabel, QScrollArea, QStackedLayout, QTextEdit, QWidget

from shipyard.gui import theme
from shipyard.gui.inputs import CountBox
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.gui.widgets import action, button, column, label, row
from shipyard.pausable_work import Work
from shipyard.reports.deck_files import DeckFileKind, DeckFiles, description_of
from shipyard.reports.deck_images import paint_sheet
from shipyard.reports.deck_sheets import DeckSheet
from shipyard.reports.exports.results_with_previews import (
    BitmapPreview,
    DeckFilesPreview,
    ExportPreview,
    HtmlPreview,
    PagesPreview,
    TextPreview,
    VectorPreview,
)
from shipyard.reports.paper.book_binding import PrintedPage

MOST_LETTERS = 60_000  # of a text; more would stall the window
BORDER, CHEQUERS = 10, 48


class _Leaf(NamedTuple):
    size: QSizeF
    painting: Callable[[QPainter], Work[None]]
    status: Callable[[], str] | None = None  # if it has one of its own


def _in_one_step(paint: Callable[[QPainter], None]) -> Callable[[QPainter], Work[None]]:
    def painting(painter: QPainter) -> Work[None]:
        paint(painter)
        yield

    return painting


def _chequered(painter: QPainter, size: QSizeF) -> None:
    """Paint a grey chequerboard, the usual sign for a clear background."""
    side = max(size.width(), size.height()) / CHEQUERS
    for down in range(int(size.height() / side) + 1):
        for across in range(down % 2, int(size.width() / side) + 1, 2):
            painter.fillRect(QRectF(across * side, down * side, side, side), QColor("#e4e4e4"))


def _deck_leaf(sheet: DeckSheet, kind: DeckFileKind) -> _Leaf:
    size = QSizeF(*sheet.deck.size)

    def paint(painter: QPainter) -> None:
        if kind == DeckFileKind.DRAWING:
            _chequered(painter, size)
        paint_sheet(painter, sheet, has_doors=kind != DeckFileKind.TABLETOP)

    return _Leaf(size, _in_one_step(paint), partial(description_of, sheet, kind))


class ExportPreviewPane(QWidget):
    """The preview pane shows an export as pages to leaf through, as a picture or as text."""

    def __init__(self) -> None:
        super().__init__()
        self.leaves: Sequence[_Leaf] = ()
        self.sheet = QLabel()
        self.area = QScrollArea()
        self.area.setAccessibleName("Preview")
        self.area.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.area.setWidget(self.sheet)
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Preview of the text")
        self.notice = label(role="muted")
        self.notice.setWordWrap(True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stack = QStackedLayout()
        for widget in (self.notice, self.area, self.text):
            self.stack.addWidget(widget)
        self.number = CountBox()
        self.status = label(role="muted")
        self.number.setAccessibleName("Page")
        self.number.setPrefix("Page ")
        self.previous_button = button("Previous", self.number.stepDown)
        self.next_button = button("Next", self.number.stepUp)
        self.zoomed = QCheckBox("Fill the &width")
        foot = row(
            self.previous_button, self.number, self.next_button, self.status, None, self.zoomed
        )
        self.setLayout(column((self.stack, 1), foot, spacing=6))
        for step, keys in ((self.number.stepDown, "PgUp"), (self.number.stepUp, "PgDown")):
            action(self, "", step, keys).setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        self.task = BackgroundTask(self)
        self.number.valueChanged.connect(lambda: self._redraw())
        self.zoomed.toggled.connect(lambda: self._redraw())

    def _redraw(self) -> None:
        """Draw the current leaf soon, and only once for a run of changes."""
        self.task.start(self._drawing(), lambda _: None)

    def _turn_to(self, widget: QWidget, leaves: Sequence[_Leaf] = (), status: str = "") -> None:
        self.leaves = leaves
        self.stack.setCurrentWidget(widget)
        self.status.setText(status)
        self.number.setRange(1, max(1, len(leaves)))
        self.number.setSuffix(f" of {len(leaves):,}")
        for each in (self.previous_button, self.number, self.next_button):
            each.setVisible(len(leaves) > 1)
        self.zoomed.setVisible(bool(leaves))
        self._redraw()

    def show_notice(self, text: str) -> None:
        self.notice.setText(text)
        self._turn_to(self.notice)

    def show_export(self, export: ExportPreview) -> None:
        match export:
            case PagesPreview():
                self._show_pages(export.book.pages)
            case VectorPreview():
                self._show_drawing(export.data)
            case BitmapPreview():
                self._show_bitmap(export.data)
            case DeckFilesPreview():
                self._show_decks(export.files)
            case TextPreview():
                self._show_text(export.text, is_html=isinstance(export, HtmlPreview))
            case _:
                assert_never(export)

    def _show_pages(self, pages: Sequence[PrintedPage]) -> None:
        leaves = [_Leaf(page.size, page.painting) for page in pages]
        self._turn_to(self.area, leaves, "One page" if len(pages) == 1 else "")

    def _show_decks(self, files: DeckFiles) -> None:
        self._turn_to(self.area, [_deck_leaf(sheet, files.kind) for sheet in files.sheets])

    def _show_drawing(self, svg: bytes) -> None:
        drawing = QSvgRenderer(QByteArray(svg))
        size = QSizeF(drawing.defaultSize())

        def paint(painter: QPainter) -> None:
            drawing.render(painter, QRectF(QPointF(), size))

        self._turn_to(self.area, [_Leaf(size, _in_one_step(paint))])

    def _show_bitmap(self, data: bytes) -> None:
        image = QImage.fromData(data)
        size = QSizeF(image.size())

        def paint(painter: QPainter) -> None:
            _chequered(painter, size)
            zoom = painter.deviceTransform().m11()  # a painter shrinks a picture coarsely
            smooth = Qt.TransformationMode.SmoothTransformation
            shrunk = image.scaledToWidth(max(1, round(size.width() * zoom)), smooth)
            painter.drawImage(QRectF(QPointF(), size), shrunk)

        status = f"{image.width():,} × {image.height():,} pixels"
        self._turn_to(self.area, [_Leaf(size, _in_one_step(paint))], status)

    def _show_text(self, text: str, is_html: bool) -> None:
        whole = len(text) <= MOST_LETTERS
        if is_html and whole:
            self.text.setStyleSheet("QTextEdit { background: white; color: black }")
            self.text.setHtml(text)
        else:
            self.text.setStyleSheet("")
            self.text.clear()
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            font.setPointSizeF(self.font().pointSizeF() * 0.88)  # for lines of 100 letters
            self.text.setCurrentFont(font)
            self.text.setPlainText(text[:MOST_LETTERS])
        self._turn_to(self.text, status="" if whole else "This is its start. The file has it all.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def _drawing(self) -> Work[None]:
        """Paint the export's current page or picture into an image that fits the preview pane.

        This cannot be done in a paint event, because a voyage's fuel plot is a widget that paints
        itself.
        """
        if not self.leaves:
            return
        number = self.number.value()
        leaf = self.leaves[number - 1]
        if leaf.status:
            self.status.setText(leaf.status())
        ratio = self.devicePixelRatioF()
        self.previous_button.setEnabled(number > 1)
        self.next_button.setEnabled(number < len(self.leaves))
        room = self.area.maximumViewportSize() - QSize(BORDER, BORDER)
        zoom = (room.width() - self.area.verticalScrollBar().sizeHint().width()) / leaf.size.width()
        if not self.zoomed.isChecked():
            zoom = min(zoom, room.height() / leaf.size.height())
        size = (leaf.size * zoom).toSize().expandedTo(QSize(1, 1))
        # With an alpha channel, text is smoothed in grey and has no coloured fringes.
        image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(ratio)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.save()
            painter.scale(zoom, zoom)
            try:
                yield from leaf.painting(painter)
            finally:
                painter.restore()
            painter.setPen(QColor(theme.colors().line))
            painter.drawRect(0, 0, size.width() - 1, size.height() - 1)
        self.sheet.setPixmap(QPixmap.fromImage(image))
        self.sheet.resize(size)
        self.area.verticalScrollBar().setValue(0)
