"""This module shows the library's ships as cards with pictures.

Only the pictures in view are drawn, a few at a time between events.
"""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import RIGHT, draw_icon, draw_text, mixed, resized
from shipyard.errors import InputError
from shipyard.files.read_ships import open_ship
from shipyard.gui import theme
from shipyard.gui.library.table import FOUND, Index, ListingsModel, figure_text
from shipyard.gui.session import Session
from shipyard.gui.time_sliced_tasks import BackgroundTask
from shipyard.pausable_work import Work
from shipyard.ships.system_descriptions import DisplayUnits
from shipyard.units import counted, number
from shipyard.workspace.library.ship_summary import FileProblem, Listing, Stamp

LEAST_LINES_WIDE = 14
PICTURE_SHAPE = 0.44  # its height, as a share of the card's width
GAP = 4  # pixels around a card
PADDING = 8  # pixels inside it
MOST_PICTURES = 240
TROUBLE_ICONS = {FileProblem.MISSING: "file-question-mark", FileProblem.DAMAGED: "triangle-alert"}
TROUBLE_TEXTS = {
    FileProblem.MISSING: "The file is missing",
    FileProblem.DAMAGED: "The file cannot be read",
}


def _how_it_moves(listing: Listing, scale: DisplayUnits) -> list[str]:
    """List a ship's TL, size, acceleration, and FTL rating or else its delta-V, for its card."""
    facts = [
        f"TL{figure_text('tl', listing.figure('tl'))}",
        f"SM{figure_text('sm', listing.figure('sm'))}",
    ]
    if accel := listing.figure("accel"):
        facts.append(f"{number(accel)}G")
    elif mph := listing.figure("ground"):
        facts.append(f"walks at {scale.air_speed(Fraction(mph))}")
    if ftl := listing.figure("ftl"):
        facts.append(f"FTL-{number(ftl, 2)}")
    elif delta_v := listing.figure("delta_v"):
        facts.append(scale.delta_v(Fraction(delta_v)))
    return facts


def _what_it_carries(listing: Listing, scale: DisplayUnits) -> list[str]:
    facts = []
    if weapons := listing.figure("weapons"):
        facts.append(counted(weapons, "weapon"))
    if people := listing.figure("occ"):
        facts.append(counted(people, "person", "people"))
    if cargo := listing.figure("cargo"):
        facts.append(f"holds {scale.tons(Fraction(cargo))}")
    return facts


class _Picture(NamedTuple):
    stamp: Stamp
    is_dark: bool
    size: QSize
    pixmap: QPixmap


class Gallery(QListView):
    """The Gallery shows the library's ships as a grid of cards, and caches their pictures."""

    def __init__(self, listings: ListingsModel, session: Session) -> None:
        super().__init__()
        self.listings = listings
        self.session = session
        self.task = BackgroundTask(self)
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
        self.setItemDelegate(_CardPainter(self))
        self.setModel(listings)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        """Size the cards so that they fill each row, with room kept for the scroll bar."""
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
        """List the ships whose cards are at least partly on the screen."""
        top = self.verticalScrollBar().value()
        height = self.gridSize().height()
        first_row = top // height
        last_row = (top + self.viewport().height()) // height
        return self.listings.rows[first_row * self.columns : (last_row + 1) * self.columns]

    def picture(self, listing: Listing) -> QPixmap | None:
        """Return a ship's cached picture, or None if there is none for this file and theme.

        A picture of another size will do until the right one is drawn.
        """
        found = self.pictures.get(listing.path)
        if found and found.stamp == listing.stamp and found.is_dark == theme.colors().is_dark:
            return found.pixmap
        return None

    def _next_to_draw(self) -> Listing | None:
        wanted = self.picture_size * self.devicePixelRatioF()
        for listing in self.in_view():
            if listing.trouble:
                continue
            if self.picture(listing) is None or self.pictures[listing.path].size != wanted:
                return listing
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.task.running and self._next_to_draw():
            self.task.start(self._drawing(), lambda _: None)

    def _draw(self, listing: Listing) -> _Picture:
        colors = theme.colors()
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap(self.picture_size * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        # The next scan tells of a file that has just been spoiled.
        with suppress(InputError), QPainter(pixmap) as painter:
            box = QRectF(QPointF(), self.picture_size)
            paint_portrait(painter, box, open_ship(listing.path), colors)
        return _Picture(listing.stamp, colors.is_dark, pixmap.size(), pixmap)

    def _drawing(self) -> Work[None]:
        while self.isVisible() and (listing := self._next_to_draw()):
            self.pictures.pop(listing.path, None)  # so that it goes back in as the newest
            self.pictures[listing.path] = self._draw(listing)
            shown = self.in_view()
            if len(self.pictures) > MOST_PICTURES + len(shown):
                oldest = next(iter(self.pictures))
                del self.pictures[oldest]
            first = self.verticalScrollBar().value() // self.gridSize().height() * self.columns
            self.update(self.listings.index(first + shown.index(listing), 0))
            yield


class _CardPainter(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self.gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        gallery = self.gallery
        colors = theme.colors()
        listing = gallery.listings.rows[index.row()]
        state = QStyle.StateFlag
        card = QRectF(option.rect).adjusted(GAP, GAP, -GAP, -GAP)
        is_chosen = bool(option.state & state.State_Selected)
        is_pointed_at = bool(option.state & state.State_MouseOver)
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if is_chosen:
            painter.setPen(QPen(QColor(colors.accent), 2))
            painter.setBrush(mixed(colors.base, colors.accent, 0.08))
        else:
            painter.setPen(QPen(QColor(colors.accent if is_pointed_at else colors.line), 1))
            painter.setBrush(QColor(colors.base))
        painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        if option.state & state.State_HasFocus:
            painter.setPen(QPen(QColor(colors.accent), 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(card.adjusted(3.5, 3.5, -3.5, -3.5), 4, 4)
        box = QRectF(card.topLeft() + QPointF(PADDING, PADDING), gallery.picture_size)
        line = gallery.fontMetrics().height()
        if listing.trouble:
            mark = QRectF(0, 0, line * 2.5, line * 2.5)
            mark.moveCenter(box.center())
            draw_icon(painter, TROUBLE_ICONS[listing.trouble], colors.muted, mark)
        elif pixmap := gallery.picture(listing):
            painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
        if place := gallery.listings.families.place_of(listing):
            self._family_label(painter, QRectF(box.x(), box.y() - 3, box.width(), line), place)
        if is_chosen:
            draw_icon(painter, "check", colors.accent, QRectF(box.x(), box.y(), line, line))
        self._words(painter, QRectF(box.x(), box.bottom() + line * 0.3, box.width(), line), listing)
        painter.restore()

    def _family_label(self, painter: QPainter, row: QRectF, text: str) -> None:
        """Write a ship's place in its family at the right of a row, over its picture."""
        colors = theme.colors()
        painter.setFont(resized(self.gallery.font(), 0.85))
        width = min(painter.fontMetrics().horizontalAdvance(text) + 12, row.width() - row.height())
        pill = QRectF(row.right() - width + 3, row.y(), width, row.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(mixed(colors.base, colors.accent, 0.16))
        painter.drawRoundedRect(pill, 4, 4)
        draw_text(painter, pill.adjusted(5, 0, -3, 0), text, colors.text)

    def _those_that_fit(self, facts: list[str], width: float) -> str:
        """Join as many of the facts, from the first on, as fit in a line of this width."""
        metrics = self.gallery.fontMetrics()
        for count in range(len(facts), 0, -1):
            line = " · ".join(facts[:count])
            if metrics.horizontalAdvance(line) <= width:
                return line
        return ""

    def _small_lines(self, listing: Listing, width: float) -> list[tuple[str, str]]:
        """Return the two caption lines for a ship's card in the library, each with its color.

        They say how the ship moves, and what it carries or why a search found it. For a file that
        cannot be read, they give the problem and the file's name.
        """
        colors = theme.colors()
        if listing.trouble:
            return [
                (TROUBLE_TEXTS[listing.trouble], colors.error),
                (listing.path.name, colors.muted),
            ]
        scale = self.gallery.session.scale
        moves = self._those_that_fit(_how_it_moves(listing, scale), width)
        if found_by := self.gallery.listings.text(listing, FOUND):
            return [(moves, colors.muted), (found_by, colors.accent)]
        carries = self._those_that_fit(_what_it_carries(listing, scale), width)
        return [(moves, colors.muted), (carries, colors.muted)]

    def _words(self, painter: QPainter, box: QRectF, listing: Listing) -> None:
        gallery = self.gallery
        colors = theme.colors()
        cost = figure_text("cost", listing.figure("cost"))
        painter.setFont(resized(gallery.font(), 1, bold=True))
        beside = box.adjusted(0, 0, -gallery.fontMetrics().horizontalAdvance(f"{cost}  "), 0)
        draw_text(painter, beside, " ".join(listing.name.split()), colors.text)
        painter.setFont(gallery.font())
        draw_text(painter, box, cost, colors.text, RIGHT)
        for text, color in self._small_lines(listing, box.width()):
            box = box.translated(0, box.height() * 1.15)
            draw_text(painter, box, text, color)
