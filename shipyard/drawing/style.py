"""This module holds the themes' colours, and the helpers for fonts, icons and lines of text."""

import os
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontMetrics,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPixmap,
    QStaticText,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.paths import RESOURCES
from shipyard.ships.enums import Category

Align = Qt.AlignmentFlag
LEFT = Align.AlignLeft | Align.AlignVCenter
RIGHT = Align.AlignRight | Align.AlignVCenter
CENTRE = Align.AlignCenter
SHARE_LEFT = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}  # of a box's spare width
ONE_LINE = (Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip).value


class Colors(NamedTuple):
    """These are the colours of one theme: light, dark or paper."""

    window: str
    base: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    good: str
    warning: str
    error: str
    is_dark: bool = False

    def of_category(self, category: Category) -> QColor:
        style = CATEGORIES[category]
        return QColor.fromHsl(style.hue, style.saturation, 168 if self.is_dark else 98)


LIGHT = Colors(
    window="#eef1f5",
    base="#ffffff",
    card="#f7f9fb",
    line="#c9d1db",
    text="#1b2430",
    muted="#566373",
    accent="#0b66c3",
    good="#1a7f4b",
    warning="#9a6200",
    error="#c62f36",
)
DARK = Colors(
    window="#1a2029",
    base="#11161d",
    card="#232b36",
    line="#36414f",
    text="#e6edf3",
    muted="#9aa8b8",
    accent="#5ab8ff",
    good="#56d494",
    warning="#ffb454",
    error="#ff7b7f",
    is_dark=True,
)
PAPER = LIGHT._replace(window="#ffffff", text="#000000", muted="#444444", line="#999999")


class CategoryStyle(NamedTuple):
    """A category of ship's system is shown with this icon and in this colour."""

    icon: str
    hue: int
    saturation: int


CATEGORIES = {
    Category.ARMOR: CategoryStyle("shield", 215, 45),
    Category.PAYLOAD: CategoryStyle("package", 32, 140),
    Category.QUARTERS: CategoryStyle("bed-double", 140, 140),
    Category.COMMAND: CategoryStyle("radar", 205, 210),
    Category.POWER: CategoryStyle("zap", 48, 230),
    Category.FUEL: CategoryStyle("fuel", 178, 170),
    Category.REACTION_ENGINE: CategoryStyle("flame", 16, 220),
    Category.REACTIONLESS_ENGINE: CategoryStyle("chevrons-right", 16, 220),
    Category.AIR_ENGINE: CategoryStyle("plane", 16, 150),
    Category.SAIL: CategoryStyle("sailboat", 16, 150),
    Category.FTL: CategoryStyle("sparkles", 272, 190),
    Category.WEAPON: CategoryStyle("crosshair", 352, 190),
    Category.DEFENSE: CategoryStyle("shield-half", 236, 170),
    Category.INDUSTRY: CategoryStyle("factory", 82, 110),
    Category.UTILITY: CategoryStyle("wrench", 310, 70),
}


def faded(color: QColor | str, opacity: float) -> QColor:
    """Return a colour at an opacity from 0 to 1."""
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def mixed(start: QColor | str, end: QColor | str, share: float) -> QColor:
    """Return the opaque colour that is a share of the way from one colour to another."""
    one, other = QColor(start), QColor(end)

    def between(first: int, last: int) -> int:
        return round(first + (last - first) * share)

    return QColor(
        between(one.red(), other.red()),
        between(one.green(), other.green()),
        between(one.blue(), other.blue()),
    )


@cache
def load_fonts(family: str) -> None:
    for file in sorted((RESOURCES / "fonts").glob(f"{family}-*")):
        QFontDatabase.addApplicationFont(str(file))


@cache
def ready_to_paint() -> object:
    """Load the bundled fonts, and start a Qt application that needs no display if none exists.

    Painting needs an application even outside the window.
    """
    if QApplication.instance() is None:
        # Offscreen, Qt knows none of Windows' fonts, and would leave out Chinese and Japanese.
        os.environ["QT_QPA_PLATFORM"] = "windows" if os.name == "nt" else "offscreen"
    application = QApplication.instance() or QApplication(["shipyard"])
    load_fonts("Inter")
    load_fonts("NotoSerif")
    return application


def print_font(pixels: int, family: str = "Inter") -> QFont:
    """Return a font for paper.

    It has no ligatures or alternates, so that text copied from a PDF is what was written.
    """
    font = QFont([family, "Inter"])
    font.setPixelSize(pixels)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    for feature in ("liga", "clig", "calt"):
        font.setFeature(QFont.Tag.fromString(feature), 0)
    return font


def resized(font: QFont, times: float, bold: bool = False) -> QFont:
    result = QFont(font)
    if font.pixelSize() > 0:
        result.setPixelSize(round(font.pixelSize() * times))
    else:
        result.setPointSizeF(font.pointSizeF() * times)
    result.setBold(bold)
    return result


@lru_cache(maxsize=512)
def _svg(name: str, color: str) -> QSvgRenderer:
    source = (RESOURCES / "icons" / f"{name}.svg").read_text("utf-8")
    return QSvgRenderer(QByteArray(source.replace("currentColor", color).encode()))


@lru_cache(maxsize=512)
def icon_pixmap(name: str, color: str, pixels: int) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _svg(name, color).render(painter)
    return pixmap


def draw_icon(painter: QPainter, name: str, color: QColor | str, box: QRectF) -> None:
    shade = QColor(color).name()
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        pixels = max(1, round(box.width() * painter.deviceTransform().m11()))
        pixmap = icon_pixmap(name, shade, pixels)
        painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
    else:
        _svg(name, shade).render(painter, box)


def draw_text(
    painter: QPainter, box: QRectF, text: str, color: QColor | str, align: Align = LEFT
) -> None:
    """Draw one line of text in a box, cut short with an ellipsis if it is too long."""
    painter.setPen(color)
    room = int(box.width()) + 1
    if align in SHARE_LEFT and isinstance(painter.device(), QWidget):
        line, width, height = _set_for_screen(QFont(painter.font()), text, room)
        left = box.left() + (box.width() - width) * SHARE_LEFT[align]
        painter.drawStaticText(QPointF(left, box.top() + (box.height() - height) / 2), line)
    else:
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        painter.drawText(box, align.value | ONE_LINE, text)


@lru_cache(maxsize=2048)  # setting a line takes longer than painting it, and few change in an edit
def _set_for_screen(font: QFont, text: str, room: int) -> tuple[QStaticText, float, float]:
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(" ".join(text.splitlines()), Qt.TextElideMode.ElideRight, room)
    line = QStaticText(text)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, metrics.horizontalAdvance(text), metrics.height()


@lru_cache(maxsize=2048)
def screen_width(font: QFont, text: str) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


@lru_cache(maxsize=4)
def picture_of(base64: str) -> QImage:
    """Decode an image from base64 text. The image is null if the text is not a picture."""
    return QImage.fromData(QByteArray.fromBase64(base64.encode("ascii", "ignore")))


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
