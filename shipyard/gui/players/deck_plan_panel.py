"""This module draws a deck plan and its key on the players' screen, to be read across a table."""

import math

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from shipyard.drawing.decks.deck_painter import DeckStyle, paint_deck
from shipyard.drawing.decks.legend import (
    SCALE_BAR_HEIGHT,
    legend_height,
    paint_legend,
    paint_scale_bar,
)
from shipyard.drawing.style import CENTRE, RIGHT, draw_text, resized
from shipyard.gui import theme
from shipyard.gui.decks.arrange_decks import PlacedDeck, arrange_decks
from shipyard.gui.voyage.play.font_scaling import Plate, sized
from shipyard.gui.widgets import OneLineLabel, column, label, row
from shipyard.reports.deck_key import KeyEntry
from shipyard.reports.players_decks import SeenDecks

# The painter's labels and legend suit type this many pixels tall, and grow with the screen's.
USUAL_LINE = 15
SCALE_BAR_WIDTH, GAP = 130, 20  # pixels, before that
KEY_SIZES = (1.0, 0.9, 0.8, 0.7, 0.6)  # of the screen's type, tried in turn
KEY_SHARE = 0.3  # of the width, at most
WIDEST_NAME = 13  # lines of text
MORE = KeyEntry(0, 0, "and more", "", "", "")


class PlayersDecks(QWidget):
    """This widget draws whole decks, or a part of one, as large as they will go."""

    def __init__(self) -> None:
        super().__init__()
        self.seen: SeenDecks | None = None
        self._image = QPixmap()
        self._painted: object = None  # all that the image depends on

    def show_decks(self, seen: SeenDecks) -> None:
        self.seen = seen
        self.update()

    def _placed(self, seen: SeenDecks, space: QRectF) -> list[PlacedDeck]:
        if seen.part is None:
            caption = self.fontMetrics().height() if len(seen.decks) > 1 else 0
            placed = arrange_decks(seen.decks, space, caption)
            if len(placed) > 1:
                return placed
            yards = placed[0].yards  # alone, even a cockpit fills the screen
        else:
            left, top, right, bottom = seen.part
            yards = QRectF(QPointF(left, top), QPointF(right, bottom))
        scale = min(space.width() / yards.width(), space.height() / yards.height())
        corner = space.center() - QPointF(yards.width(), yards.height()) * scale / 2
        return [PlacedDeck(seen.decks[0], yards, corner, scale)]

    def _paint(self, painter: QPainter, seen: SeenDecks) -> None:
        colors = theme.colors()
        line = self.fontMetrics().height()
        painter.setFont(self.font())
        times = max(1, line / USUAL_LINE)
        legend_width = self.width() / times - SCALE_BAR_WIDTH
        foot = max(SCALE_BAR_HEIGHT, legend_height(seen.decks, legend_width)) * times
        placed = self._placed(seen, QRectF(0, 0, self.width(), max(1, self.height() - foot)))
        for each in placed:
            box = each.box
            if len(seen.decks) > 1:
                caption = QRectF(box.left(), box.top() - line, box.width(), line)
                draw_text(painter, caption, each.deck.name, colors.muted, CENTRE)
            painter.save()
            painter.setClipRect(box)
            painter.translate(each.origin)
            painter.scale(each.scale, each.scale)
            paint_deck(painter, each.deck, DeckStyle(colors), each.scale / times)
            painter.restore()
        painter.translate(0, self.height() - foot)
        painter.scale(times, times)
        if len({each.scale for each in placed}) == 1:
            paint_scale_bar(painter, colors, placed[0].scale / times, SCALE_BAR_WIDTH - GAP)
        painter.translate(SCALE_BAR_WIDTH, 0)
        paint_legend(painter, seen.decks, colors, legend_width)

    def paintEvent(self, event: QPaintEvent) -> None:
        seen = self.seen
        if seen is None:
            return
        ratio = self.devicePixelRatioF()
        decks = [vars(deck) for deck in seen.decks]  # a deck itself is equal to no other
        wanted = decks, seen.part, self.size(), ratio, self.font(), theme.colors()
        if wanted != self._painted:
            self._painted = wanted
            self._image = QPixmap(self.size() * ratio)
            self._image.setDevicePixelRatio(ratio)
            self._image.fill(QColor(theme.colors().base))
            with QPainter(self._image) as painter:
                self._paint(painter, seen)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._image)


def _words(line: KeyEntry) -> str:
    return f"{line.name}: {line.details}" if line.details else line.name


class PlayersKey(QWidget):
    """This widget lists the rooms by number, in as many columns and as large a type as fit."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Key")
        self.lines: tuple[KeyEntry, ...] = ()
        self.damaged: frozenset[int] = frozenset()
        self.times = 1.0
        self.rows = 1
        self.columns = 1
        self._number_width = 0.0

    def fit(self, lines: tuple[KeyEntry, ...], width: float, height: float) -> None:
        """Take these lines, and as little of this width as they need."""
        self.lines = lines
        self.setAccessibleDescription(". ".join(f"{e.numbers} {_words(e)}" for e in lines))
        for times in KEY_SIZES:
            metrics = QFontMetricsF(resized(self.font(), times, bold=True))
            line = metrics.height()
            numbers = max((metrics.horizontalAdvance(each.numbers) for each in lines), default=0)
            words = max((metrics.horizontalAdvance(_words(each)) for each in lines), default=0)
            wide = numbers + min(words, line * WIDEST_NAME) + line
            most_rows = max(1, int(height // (line * 1.1)))
            needed = max(1, math.ceil(len(lines) / most_rows))
            if needed * wide <= width:
                break
        self.times, self._number_width = times, numbers
        self.columns = max(1, min(needed, int(width // wide)))
        self.rows = max(1, min(most_rows, math.ceil(len(lines) / self.columns)))
        self.setFixedWidth(math.ceil(min(width, self.columns * wide)))
        self.update()

    @property
    def listed(self) -> list[KeyEntry]:
        """These are the lines that there is room for. The last says if any are left out."""
        room = self.rows * self.columns
        if len(self.lines) <= room:
            return list(self.lines)
        return [*self.lines[: room - 1], MORE]

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        plain, bold = (resized(self.font(), self.times, each) for each in (False, True))
        line = QFontMetricsF(bold).height()
        width = self.width() / self.columns
        with QPainter(self) as painter:
            for index, each in enumerate(self.listed):
                across, down = divmod(index, self.rows)
                box = QRectF(across * width, down * line * 1.1, width, line * 1.1)
                ink = colors.error if each.first in self.damaged else colors.text
                painter.setFont(bold)
                numbers = box.adjusted(0, 0, self._number_width + 1 - width, 0)
                if each is not MORE:
                    draw_text(painter, numbers, each.numbers, ink, RIGHT)
                painter.setFont(plain)
                words = box.adjusted(self._number_width + line * 0.5, 0, 0, 0)
                draw_text(painter, words, _words(each), ink)


class PlayersDeckPanel(Plate):
    """This panel fills the players' screen with a ship's name, its decks and their key."""

    def __init__(self) -> None:
        super().__init__()
        self.name = sized(OneLineLabel(), 1.6, bold=True)
        self.which = sized(OneLineLabel("muted"), 1.2)
        self.condition = sized(label(), 1.1)
        self.decks = sized(PlayersDecks())
        self.key = sized(PlayersKey())
        self.which.setAlignment(CENTRE)
        self.condition.setAlignment(RIGHT)
        heading = row((self.name, 1), (self.which, 1), (self.condition, 1))
        body = row((self.decks, 1), self.key, spacing=12)
        self.setLayout(column(heading, (body, 1), margin=12, spacing=8))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.key.installEventFilter(self)

    def show_decks(self, seen: SeenDecks) -> None:
        self.name.setText(seen.name)
        self.which.setText(seen.which)
        self.condition.setText(seen.condition)
        self.decks.show_decks(seen)
        self.key.damaged = seen.damaged
        self._fit_key()

    def _fit_key(self) -> None:
        if seen := self.decks.seen:
            self.key.fit(seen.key, self.width() * KEY_SHARE, self.key.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_key()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fit_key()
        return False
