"""These widgets show a pasted ship description, coloured, and the hull that was read from it."""

from collections.abc import Collection, Iterable

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from shipyard.drawing.hull_diagram import HullLayout, SlotCard, card_of, paint_card, paint_outline
from shipyard.drawing.style import faded
from shipyard.files.pasted.coverage import PasteDoubt, PastedPiece, PasteOutcome
from shipyard.files.pasted.markup_removal import TextRange
from shipyard.gui import theme
from shipyard.reports.stat_line import section_dr
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS, Severity
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.system_descriptions import DECADE

MOST_MARKS = 1000
Underline = QTextCharFormat.UnderlineStyle


def ink_of(fate: PasteOutcome) -> str:
    colors = theme.colors()
    return {PasteOutcome.UNREAD: colors.error, PasteOutcome.GUESSED: colors.warning}.get(
        fate, colors.muted
    )


class MarkedText(QPlainTextEdit):
    """This box holds a pasted ship description, coloured by how well each phrase was understood.

    Qt counts positions in UTF-16, so an emoji takes two of them.
    """

    clicked_at = Signal(int)

    def __init__(self, text: str) -> None:
        super().__init__(placeholderText="Paste a forum post, Markdown or prose here.")
        self.setAccessibleName("The pasted text")
        self.setPlainText(text)
        self.setTabChangesFocus(True)

    def _cursor(self, text: str, span: TextRange) -> QTextCursor:
        start, end = (len(text[:edge].encode("utf-16-le", "surrogatepass")) // 2 for edge in span)
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mark(self, pieces: Iterable[PastedPiece], current: TextRange | None) -> None:
        text = self.toPlainText()
        marks = []
        order = list(PasteOutcome)
        worst = dict(sorted(pieces, key=lambda piece: order.index(piece.fate)))
        shown = [
            PastedPiece(span, fate)
            for span, fate in worst.items()
            if fate != PasteOutcome.UNDERSTOOD
        ]
        for span, fate in sorted(shown, key=lambda piece: order.index(piece.fate))[-MOST_MARKS:]:
            look = QTextCharFormat()
            if fate != PasteOutcome.NOTE:
                look.setBackground(faded(ink_of(fate), 0.4 if span == current else 0.16))
                look.setUnderlineColor(QColor(ink_of(fate)))
                is_unread = fate == PasteOutcome.UNREAD
                look.setUnderlineStyle(Underline.WaveUnderline if is_unread else Underline.DotLine)
            else:
                look.setForeground(faded(ink_of(fate), 0.8))
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(text, span)
            mark.format = look
            marks.append(mark)
        self.setExtraSelections(marks)

    def reveal(self, span: TextRange) -> None:
        self.setTextCursor(self._cursor(self.toPlainText(), TextRange(span.start, span.start)))
        self.ensureCursorVisible()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        units = self.toPlainText().encode("utf-16-le", "surrogatepass")
        before = units[: 2 * self.textCursor().position()]
        self.clicked_at.emit(len(before.decode("utf-16-le", "surrogatepass")))


class HullPreview(QWidget):
    """This widget shows the hull read from pasted text, and marks each slot that is uncertain."""

    slot_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The hull as it was read")
        self.stats: Stats | None = None
        self.cards: dict[Address, SlotCard] = {}
        self.current: Collection[Address] = ()

    def minimumSizeHint(self) -> QSize:
        return QSize(34, 15) * self.fontMetrics().height()

    @property
    def shape(self) -> HullLayout:
        design = self.stats.whole if self.stats else None
        return HullLayout(QRectF(self.rect()), self.fontMetrics().height(), design)

    def show_ship(self, design: Design | None, doubts: Iterable[PasteDoubt]) -> None:
        self.stats = None
        self.cards = {}
        if design:
            self.stats = evaluate(design)
            self.cards = {at: card_of(self.stats, at, DECADE) for at, _ in design.slots()}
        for doubt in doubts:
            for place in doubt.places:
                if place not in self.cards:
                    continue
                card = self.cards[place]
                is_worst = doubt.fate == PasteOutcome.UNREAD or card.alarm == Severity.ERROR
                alarm = Severity.ERROR if is_worst else Severity.WARNING
                self.cards[place] = card._replace(name=card.name or "Not understood", alarm=alarm)
        self.update()

    def point_out(self, places: Collection[Address]) -> None:
        self.current = places
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (stats := self.stats) is None:
            return
        colors = theme.colors()
        shape = self.shape
        titles = [f"{name.upper()}  ·  dDR {section_dr(stats, name, DECADE)}" for name in SECTIONS]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_outline(
                painter, shape, colors, titles, stats.design.streamlined, bool(stats.drives)
            )
            for address, card in self.cards.items():
                box = shape.slot(address)
                paint_card(painter, box, card, colors, address.part is not None)
                if address in self.current:
                    is_round = address.is_core and address.part is None
                    radius = box.height() / 2 if is_round else shape.line * 0.3
                    painter.setPen(QPen(QColor(colors.accent), 2))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(box, radius, radius)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for address in self.cards:
            if self.shape.slot(address).contains(event.position()):
                self.slot_clicked.emit(address)
