"""This module draws Home's large buttons, which start a new document or open a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import Align, draw_icon, draw_text, mixed, resized
from shipyard.drawing.thumbnail import paint_small_balance, paint_small_curve, paint_small_map
from shipyard.errors import InputError
from shipyard.gui import theme
from shipyard.gui.tabs import ICONS
from shipyard.gui.widgets import tip
from shipyard.maps.map_model import Chart
from shipyard.reports.exports.exportable_documents import (
    Exportable,
    ExportedCampaign,
    ExportedVoyage,
    name_of,
    open_exportable,
)
from shipyard.ships.design import Design
from shipyard.stored_document import FileType
from shipyard.units import counted

LARGEST_PICTURED = 300_000  # bytes; a larger voyage or map would take too long to read for this
LARGEST_CAMPAIGN = 60_000  # all its voyages have to be worked out too
CORNER = 7


def summary(item: Exportable) -> str:
    """Describe a file's contents in a few words, such as "Voyage of 5 legs", for its card."""
    if isinstance(item, Design):
        role = item.tags[0] if item.tags else "ship"
        return f"TL{item.tl} SM+{item.sm} {role}"
    if isinstance(item, ExportedVoyage):
        return f"Voyage of {counted(len(item.plan.voyage.leg), 'leg')}"
    if isinstance(item, ExportedCampaign):
        return "Campaign"
    if isinstance(item, Chart):
        return f"Map of {counted(len(item.place), 'place')}"
    return "Setting"


class HomeCard(QAbstractButton):
    """This is the base of Home's large buttons, which paints the frame around their contents."""

    def __init__(self, act: Callable[[], object]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.line = self.fontMetrics().height()
        self.title = ""
        self.about = ""
        self.clicked.connect(lambda: act())

    def describe(self, title: str, about: str) -> None:
        self.title = " ".join(title.split())
        self.about = about
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(about)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        box = QRectF(self.rect())
        tint = 0.07 if self.underMouse() else 0.0
        outline = QPainterPath()
        outline.addRoundedRect(box.adjusted(1, 1, -1, -1), CORNER, CORNER)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, mixed(colors.base, colors.accent, tint))
            painter.setClipPath(outline)
            self.paint_inside(painter, box)
            painter.setClipping(False)
            painter.strokePath(outline, self._edge())

    def _edge(self) -> QPen:
        colors = theme.colors()
        if self.hasFocus():
            return QPen(QColor(colors.accent), 2)
        if self.underMouse():
            return QPen(QColor(colors.accent), 1)
        return QPen(QColor(colors.line), 1)

    def paint_inside(self, painter: QPainter, box: QRectF) -> None:
        raise NotImplementedError


class StartCard(HomeCard):
    """A StartCard is a large button on Home that starts a new document of one kind."""

    def __init__(self, kind: FileType, about: str, act: Callable[[], object]) -> None:
        super().__init__(act)
        self.kind = kind
        self.describe(f"New {kind}", about)
        self.setFixedHeight(self.line * 5)

    def paint_inside(self, painter: QPainter, box: QRectF) -> None:
        colors = theme.colors()
        line = self.line
        icon = QRectF(line, line * 1.4, line * 2.2, line * 2.2)
        draw_icon(painter, ICONS[self.kind], colors.accent, icon)
        words = box.adjusted(line * 4.2, line * 2.3, -line / 2, 0)
        painter.setPen(QColor(colors.muted))
        painter.drawText(words, Align.AlignTop | Qt.TextFlag.TextWordWrap, self.about)
        painter.setFont(resized(self.font(), 1.25, bold=True))
        heading = QRectF(words.left(), line * 0.6, words.width(), line * 1.6)
        draw_text(painter, heading, self.title, colors.text)


class FileCard(HomeCard):
    """A FileCard is a large button on Home that opens a file, and pictures what is in it."""

    def __init__(self, open_files: Callable[[list[Path]], object]) -> None:
        super().__init__(lambda: open_files([self.path]))
        self.path = Path()
        self.kind = FileType.SHIP
        self.item: Exportable | None = None
        self._picture = QPixmap()
        self._painted_for: object = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def stand_for(self, path: Path) -> None:
        """Set which file this Home page card opens, and label the card with its name and type.

        The file itself is not read yet.
        """
        self.path = path
        self.kind = FileType.of(path)
        self.item = None
        self.describe(path.stem, self.kind.capitalize())

    def minimumSizeHint(self) -> QSize:
        return QSize(7, 7) * self.line

    def _can_be_pictured(self) -> bool:
        if self.kind == FileType.SHIP:
            return True
        size = self.path.stat().st_size
        if self.kind == FileType.CAMPAIGN:
            return size <= LARGEST_CAMPAIGN
        return size <= LARGEST_PICTURED and self.kind != FileType.FIGHT

    def read(self) -> None:
        """Load the name, summary and picture of this card's file, unless that would be slow."""
        try:
            if self._can_be_pictured():
                self.item = open_exportable(self.path)
                self.describe(name_of(self.item), summary(self.item))
        except (InputError, OSError):
            self.describe(self.path.name, "Cannot be read")
        self.setToolTip(tip(f"{self.title}\n{self.about}\n{self.path}"))

    def paint_inside(self, painter: QPainter, box: QRectF) -> None:
        colors = theme.colors()
        line = self.line
        size = QSize(self.width(), self.height() - int(line * 2.8))
        wanted = size, colors, self.kind, self.item, self.devicePixelRatioF()
        if wanted != self._painted_for:
            self._picture = self._draw_picture(size)
            self._painted_for = wanted
        painter.drawPixmap(0, 0, self._picture)
        words = QRectF(line / 2, size.height() + line * 0.3, box.width() - line, line)
        draw_text(painter, words.translated(0, line * 1.1), self.about, colors.muted)
        painter.setFont(resized(self.font(), 1, bold=True))
        draw_text(painter, words, self.title, colors.text)

    def _draw_picture(self, size: QSize) -> QPixmap:
        item = self.item
        colors = theme.colors()
        picture = QPixmap(size * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        box = QRectF(0, 0, size.width(), size.height())
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if isinstance(item, Design):
                paint_portrait(painter, box.adjusted(6, 6, -6, 0), item, colors)
            elif isinstance(item, ExportedVoyage) and item.chart:
                paint_small_map(painter, box, item.chart, item.plan, colors)
            elif isinstance(item, ExportedVoyage):
                paint_small_curve(painter, box, item.plan, colors)
            elif isinstance(item, ExportedCampaign):
                paint_small_balance(painter, box, item.journal, colors)
            elif isinstance(item, Chart):
                paint_small_map(painter, box, item, None, colors)
            else:
                icon = QRectF(0, 0, self.line * 2, self.line * 2)
                icon.moveCenter(box.center())
                draw_icon(painter, ICONS[self.kind], colors.line, icon)
        return picture
