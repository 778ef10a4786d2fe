"""Type on paper. Text wraps, inside a word if it must, and is never cut short."""

from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from shipyard.drawing.style import print_font
from shipyard.reports.paper.strips import Strip, drawn, gap, kept

INK, GREY, ACCENT, TINT, HAIRLINE = "#000000", "#4a4a4a", "#1c3a5e", "#e6ecf3", "#a9b1bb"
SERIF, SANS = "Noto Serif", "Inter"
SIDES = {
    "l": Qt.AlignmentFlag.AlignLeft,
    "c": Qt.AlignmentFlag.AlignHCenter,
    "r": Qt.AlignmentFlag.AlignRight,
}


class Style(NamedTuple):
    size: int
    family: str = SERIF
    bold: bool = False
    italic: bool = False
    color: str = INK

    @property
    def line_height(self) -> float:
        return self.size * 1.32


SMALL, KEY = Style(10), Style(9, italic=True)
LABEL = Style(10, SANS, bold=True, color=ACCENT)
FINE = Style(9, SANS, color=GREY)


@cache
def font_of(style: Style) -> QFont:
    font = print_font(style.size, style.family)
    font.setBold(style.bold)
    font.setItalic(style.italic)
    return font


def width_of(text: str, style: Style) -> float:
    """Enough to hold it on one line."""
    return QFontMetricsF(font_of(style)).horizontalAdvance(text) + 1


def lines(text: str, width: float, style: Style, side: str = "l", lead: str = "") -> list[Strip]:
    """A strip for each line. `lead` is run in, in bold, and `side` is l, c or r."""
    first, *others = f"{lead} {text}".split("\n") if lead else text.split("\n")
    strips = _paragraph(first, width, style, side, lead)
    for paragraph in others:
        strips += _paragraph(paragraph, width, style, side, "")
    return strips


def _paragraph(text: str, width: float, style: Style, side: str, lead: str) -> list[Strip]:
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
        bold.start, bold.length = 0, len(lead.encode("utf-16-le", "replace")) // 2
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

    return [Strip(style.line_height, partial(paint, n)) for n in range(layout.lineCount())]


def rule(width: float, thickness: float = 0.6, color: str = ACCENT) -> Strip:
    return drawn(width, thickness, lambda painter, box: painter.fillRect(box, QColor(color)))


def title(text: str, subtitle: str, width: float) -> list[Strip]:
    sizes = (Style(size, bold=True, color=ACCENT) for size in (28, 22))
    smallest = Style(17, bold=True, color=ACCENT)
    style = next((each for each in sizes if width_of(text[:200], each) <= width), smallest)
    below = lines(subtitle, width, Style(11, italic=True)) if subtitle else []
    return [*lines(text, width, style), gap(1), rule(width, 2), gap(4), *below]


def heading(text: str, width: float) -> list[Strip]:
    return kept([gap(12), *lines(text, width, Style(14, bold=True, color=ACCENT)), gap(3)])
