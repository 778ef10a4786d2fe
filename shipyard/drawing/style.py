"""Colours, fonts and icons."""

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
from shipyard.ships.kinds import Category

Align = Qt.AlignmentFlag
LEFT, RIGHT = Align.AlignLeft | Align.AlignVCenter, Align.AlignRight | Align.AlignVCenter
CENTRE = Align.AlignCenter
SHARE_LEFT = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}  # of a box's spare width
ONE_LINE = (Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip).value


class Colors(NamedTuple):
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
        hue, saturation = CATEGORIES[category][1:]
        return QColor.fromHsl(hue, saturation, 168 if self.is_dark else 98)


LIGHT = Colors(
    "#eef1f5",
    "#ffffff",
    "#f7f9fb",
    "#c9d1db",
    "#1b2430",
    "#566373",
    "#0b66c3",
    "#1a7f4b",
    "#9a6200",
    "#c62f36",
)
DARK = Colors(
    "#1a2029",
    "#11161d",
    "#232b36",
    "#36414f",
    "#e6edf3",
    "#9aa8b8",
    "#5ab8ff",
    "#56d494",
    "#ffb454",
    "#ff7b7f",
    True,
)
PAPER = LIGHT._replace(window="#ffffff", text="#000000", muted="#444444", line="#999999")

CATEGORIES = {  # icon, hue, saturation
    Category.ARMOR: ("shield", 215, 45),
    Category.PAYLOAD: ("package", 32, 140),
    Category.QUARTERS: ("bed-double", 140, 140),
    Category.COMMAND: ("radar", 205, 210),
    Category.POWER: ("zap", 48, 230),
    Category.FUEL: ("fuel", 178, 170),
    Category.REACTION_ENGINE: ("flame", 16, 220),
    Category.REACTIONLESS_ENGINE: ("chevrons-right", 16, 220),
    Category.AIR_ENGINE: ("plane", 16, 150),
    Category.SAIL: ("sailboat", 16, 150),
    Category.FTL: ("sparkles", 272, 190),
    Category.WEAPON: ("crosshair", 352, 190),
    Category.DEFENSE: ("shield-half", 236, 170),
    Category.INDUSTRY: ("factory", 82, 110),
    Category.UTILITY: ("wrench", 310, 70),
}


def faded(color: QColor | str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


def mixed(start: QColor | str, end: QColor | str, share: float) -> QColor:
    one, other = QColor(start), QColor(end)
    channels = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    return QColor(*(round(a + (b - a) * share) for a, b in channels))


@cache
def load_fonts(family: str) -> None:
    for file in sorted((RESOURCES / "fonts").glob(f"{family}-*")):
        QFontDatabase.addApplicationFont(str(file))


@cache
def ready_to_paint() -> object:
    """Outside the window, painting needs an application but no display."""
    if QApplication.instance() is None:
        # Offscreen, Qt knows none of Windows' fonts, and would leave out Chinese and Japanese.
        os.environ["QT_QPA_PLATFORM"] = "windows" if os.name == "nt" else "offscreen"
    application = QApplication.instance() or QApplication(["shipyard"])
    load_fonts("Inter")
    load_fonts("NotoSerif")
    return application


def print_font(pixels: int, family: str = "Inter") -> QFont:
    """Without ligatures or alternates, so that text copied from a PDF is what was written."""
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
        pixmap = icon_pixmap(
            name, shade, max(1, round(box.width() * painter.deviceTransform().m11()))
        )
        painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
    else:
        _svg(name, shade).render(painter, box)


def draw_text(
    painter: QPainter, box: QRectF, text: str, color: QColor | str, align: Align = LEFT
) -> None:
    """One line, cut short if it is too long for the box."""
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
    """Null if the text is no picture."""
    return QImage.fromData(QByteArray.fromBase64(base64.encode("ascii", "ignore")))


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
