"""This module sets type on paper. Text wraps, inside a word if it must, and is never cut short."""

from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from shipyard.drawing.style import print_font
from shipyard.reports.paper.page_layout import PageStrip, drawn, gap, kept_with_next

INK, GREY, ACCENT, TINT, HAIRLINE = "#000000", "#4a4a4a", "#1c3a5e", "#e6ecf3", "#a9b1bb"
SERIF, SANS = "Noto Serif", "Inter"
SIDES = {
    "l": Qt.AlignmentFlag.AlignLeft,
    "c": Qt.AlignmentFlag.AlignHCenter,
    "r": Qt.AlignmentFlag.AlignRight,
}


class TextStyle(NamedTuple):
    """A text style is a size in pixels, a typeface, a weight, a slant and a colour."""

    size: int
    family: str = SERIF
    bold: bool = False
    italic: bool = False
    color: str = INK

    @property
    def line_height(self) -> float:
        return self.size * 1.32


SMALL, KEY = TextStyle(10), TextStyle(9, italic=True)
LABEL = TextStyle(10, SANS, bold=True, color=ACCENT)
FINE = TextStyle(9, SANS, color=GREY)


@cache
def font_of(style: TextStyle) -> QFont:
    font = print_font(style.size, style.family)
    font.setBold(style.bold)
    font.setItalic(style.italic)
    return font


def width_of(text: str, style: TextStyle) -> float:
    """Return a width that is enough to hold the text on one line."""
    return QFontMetricsF(font_of(style)).horizontalAdvance(text) + 1


def lines(
    text: str, width: float, style: TextStyle, side: str = "l", lead: str = ""
) -> list[PageStrip]:
    """Wrap text to a width for printing, and return each line as a slice of the page.

    `lead` is a few opening words in bold, and `side` is the alignment: "l", "c" or "r".
    """
    if lead:
        text = f"{lead} {text}"
    first, *others = text.split("\n")
    strips = _paragraph(first, width, style, side, lead)
    for paragraph in others:
        strips += _paragraph(paragraph, width, style, side, "")
    return strips


def _paragraph(text: str, width: float, style: TextStyle, side: str, lead: str) -> list[PageStrip]:
    if not text.strip():
        return [gap(style.line_height)]
    option = QTextOption(SIDES[side])
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    layout = QTextLayout(text, font_of(style))
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if lead:
        bold = QTextLayout.FormatRange()
        bold.start = 0
        bold.length = len(lead.encode("utf-16-le", "replace")) // 2  # Qt counts in UTF-16
        bold.format.setFontWeight(QFont.Weight.Bold)
        layout.setFormats([bold])
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()

    def paint(number: int, painter: QPainter, left: float, top: float) -> None:
        line = layout.lineAt(number)
        painter.setPen(QColor(style.color))
        line.draw(painter, QPointF(left, top + style.size * 1.02 - line.ascent()))

    return [PageStrip(style.line_height, partial(paint, n)) for n in range(layout.lineCount())]


def rule(width: float, thickness: float = 0.6, color: str = ACCENT) -> PageStrip:
    """Draw a horizontal line across the given width."""
    return drawn(width, thickness, lambda painter, box: painter.fillRect(box, QColor(color)))


def _title_style(text: str, width: float) -> TextStyle:
    """Choose the largest type in which a title fits on one line, or else the smallest."""
    for size in (28, 22):
        style = TextStyle(size, bold=True, color=ACCENT)
        if width_of(text[:200], style) <= width:
            return style
    return TextStyle(17, bold=True, color=ACCENT)


def title(text: str, subtitle: str, width: float) -> list[PageStrip]:
    strips = [*lines(text, width, _title_style(text, width)), gap(1), rule(width, 2), gap(4)]
    if subtitle:
        strips += lines(subtitle, width, TextStyle(11, italic=True))
    return strips


def heading(text: str, width: float) -> list[PageStrip]:
    return kept_with_next(
        [gap(12), *lines(text, width, TextStyle(14, bold=True, color=ACCENT)), gap(3)]
    )
