"""The ships as cards. Only the pictures in view are drawn, a few between events."""

from collections.abc import Generator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from shipyard.drawing.portrait.painting import paint_portrait
from shipyard.drawing.style import RIGHT, draw_icon, draw_text, mixed, resized
from shipyard.errors import InputError
from shipyard.files.ships import open_ship
from shipyard.gui import theme
from shipyard.gui.jobs import Job
from shipyard.gui.library.table import FOUND, Index, Listings, figure_text
from shipyard.gui.session import Session
from shipyard.ships.describe import Scale
from shipyard.units import counted, number
from shipyard.workspace.library.listing import Listing, Stamp, Trouble

LEAST_LINES_WIDE = 14
PICTURE_SHAPE = 0.44  # its height, as a share of the card's width
GAP, PADDING = 4, 8
MOST_PICTURES = 240
TROUBLES = {
    Trouble.MISSING: ("file-question-mark", "The file is missing"),
    Trouble.DAMAGED: ("triangle-alert", "The file cannot be read"),
}


def key_figures(listing: Listing, scale: Scale) -> tuple[list[str], list[str]]:
    """What it is and how it moves, then what it carries."""
    accel, delta_v, ftl = map(listing.figure, ("accel", "delta_v", "ftl"))
    people, cargo, weapons = map(listing.figure, ("occ", "cargo", "weapons"))
    moves = [
        f"TL{figure_text('tl', listing.figure('tl'))}",
        f"SM{figure_text('sm', listing.figure('sm'))}",
        f"{number(accel)}G" if accel else "",
        f"FTL-{number(ftl, 2)}" if ftl else scale.delta_v(Fraction(delta_v)) if delta_v else "",
    ]
    carries = [
        counted(weapons, "weapon") if weapons else "",
        counted(people, "person", "people") if people else "",
        f"holds {scale.tons(Fraction(cargo))}" if cargo else "",
    ]
    return list(filter(None, moves)), list(filter(None, carries))


class _Picture(NamedTuple):
    stamp: Stamp
    is_dark: bool
    size: QSize
    pixmap: QPixmap


class Gallery(QListView):
    def __init__(self, listings: Listings, session: Session) -> None:
        super().__init__()
        self.listings, self.session, self.job = listings, session, Job(self)
        self.pictures: dict[Path, _Picture] = {}  # the oldest first
        self.columns = 1
        self.setAccessibleName("Ships, as pictures")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setSelectionBehavior(QListView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setItemDelegate(_Cards(self))
        self.setModel(listings)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Cards stretch to fill each row, with room kept for the scroll bar."""
        line = self.fontMetrics().height()
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2
        least = line * LEAST_LINES_WIDE
        least += max(0, room - least * 4) // 5  # a large screen has larger pictures
        self.columns = max(1, room // least)
        width = max(line * 4, room // self.columns)
        self.picture_size = QSize(width - 2 * (GAP + PADDING), round(width * PICTURE_SHAPE))
        height = self.picture_size.height() + round(line * 3.6) + 2 * (GAP + PADDING)
        if self.gridSize() != QSize(width, height):
            self.setGridSize(QSize(width, height))

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height() * 2)

    def in_view(self) -> list[Listing]:
        top, height = self.verticalScrollBar().value(), self.gridSize().height()
        first, last = top // height, (top + self.viewport().height()) // height
        return self.listings.rows[first * self.columns : (last + 1) * self.columns]

    def picture(self, listing: Listing) -> QPixmap | None:
        """One of another size will do until the right one is drawn."""
        found = self.pictures.get(listing.path)
        fits = found and (found.stamp, found.is_dark) == (listing.stamp, theme.colors().is_dark)
        return found.pixmap if found and fits else None

    def _next_to_draw(self) -> Listing | None:
        wanted = self.picture_size * self.devicePixelRatioF()
        for listing in (each for each in self.in_view() if not each.trouble):
            if self.picture(listing) is None or self.pictures[listing.path].size != wanted:
                return listing
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.job.running and self._next_to_draw():
            self.job.start(self._drawing(), id)

    def _drawing(self) -> Generator[None, None, None]:
        while self.isVisible() and (listing := self._next_to_draw()):
            colors, ratio = theme.colors(), self.devicePixelRatioF()
            pixmap = QPixmap(self.picture_size * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            # The next scan tells of a file that has just been spoiled.
            with suppress(InputError), QPainter(pixmap) as painter:
                box = QRectF(QPointF(), self.picture_size)
                paint_portrait(painter, box, open_ship(listing.path), colors)
            self.pictures.pop(listing.path, None)
            self.pictures[listing.path] = _Picture(
                listing.stamp, colors.is_dark, pixmap.size(), pixmap
            )
            shown = self.in_view()
            if len(self.pictures) > MOST_PICTURES + len(shown):
                del self.pictures[next(iter(self.pictures))]
            first = self.verticalScrollBar().value() // self.gridSize().height() * self.columns
            self.update(self.listings.index(first + shown.index(listing), 0))
            yield


class _Cards(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self.gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        gallery, colors = self.gallery, theme.colors()
        listing, state = gallery.listings.rows[index.row()], QStyle.StateFlag
        card = QRectF(option.rect).adjusted(GAP, GAP, -GAP, -GAP)
        is_chosen = bool(option.state & state.State_Selected)
        is_marked = is_chosen or option.state & state.State_MouseOver
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        painter.setPen(QPen(QColor(colors.accent if is_marked else colors.line), 1 + is_chosen))
        painter.setBrush(mixed(colors.base, colors.accent, 0.08 if is_chosen else 0))
        painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        if option.state & state.State_HasFocus:
            painter.setPen(QPen(QColor(colors.accent), 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(card.adjusted(3.5, 3.5, -3.5, -3.5), 4, 4)
        box = QRectF(card.topLeft() + QPointF(PADDING, PADDING), gallery.picture_size)
        line = gallery.fontMetrics().height()
        if listing.trouble:
            mark = QRectF(0, 0, line * 2.5, line * 2.5)
            mark.moveCenter(box.center())
            draw_icon(painter, TROUBLES[listing.trouble][0], colors.muted, mark)
        elif pixmap := gallery.picture(listing):
            painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
        if is_chosen:
            draw_icon(painter, "check", colors.accent, QRectF(box.x(), box.y(), line, line))
        self._words(painter, QRectF(box.x(), box.bottom() + line * 0.3, box.width(), line), listing)
        painter.restore()

    def _those_that_fit(self, facts: list[str], width: float) -> str:
        lines = (" · ".join(facts[:count]) for count in range(len(facts), 0, -1))
        metrics = self.gallery.fontMetrics()
        return next((line for line in lines if metrics.horizontalAdvance(line) <= width), "")

    def _words(self, painter: QPainter, box: QRectF, listing: Listing) -> None:
        gallery, colors = self.gallery, theme.colors()
        cost = figure_text("cost", listing.figure("cost"))
        painter.setFont(resized(gallery.font(), 1, bold=True))
        beside = box.adjusted(0, 0, -gallery.fontMetrics().horizontalAdvance(f"{cost}  "), 0)
        draw_text(painter, beside, " ".join(listing.name.split()), colors.text)
        painter.setFont(gallery.font())
        draw_text(painter, box, cost, colors.text, RIGHT)
        if listing.trouble:
            lines = [
                (TROUBLES[listing.trouble][1], colors.error),
                (listing.path.name, colors.muted),
            ]
        else:
            facts = key_figures(listing, gallery.session.scale)
            moves, carries = (self._those_that_fit(each, box.width()) for each in facts)
            found = gallery.listings.text(listing, FOUND)
            last = (found, colors.accent) if found else (carries, colors.muted)
            lines = [(moves, colors.muted), last]
        for text, color in lines:
            box = box.translated(0, box.height() * 1.15)
            draw_text(painter, box, text, color)
