"""This module writes the names on a star system's map, each where it hides least."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from shipyard.drawing.maps.map_contents import Numbers
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_painter import ONE_LINE
from shipyard.drawing.maps.viewport import grown, square
from shipyard.drawing.style import Colors, faded, resized

WAYS = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, 1), (-1, 1), (1, -1), (-1, -1))
WIDEST = 12  # lines of text
FURTHER = (0, 10, 22)  # pixels; a name with no room beside its world tries this much further out


@lru_cache(maxsize=2048)
def _set(
    usual: QFont, name: str, is_minor: bool, when: str, date: str
) -> tuple[list[tuple[str, QFont]], QRectF]:
    """Return each line of a label with its font, and the size of them all."""
    size = 0.85 if date else 0.95
    font = resized(usual, 0.8 if is_minor else size, bold=not is_minor)
    metrics = QFontMetricsF(font)
    name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, metrics.height() * WIDEST)
    lines = [(f"{name} {when}".strip(), font)]
    if date:
        lines.append((date, resized(usual, 0.8)))
    width = max(QFontMetricsF(each).horizontalAdvance(text) for text, each in lines) + 4
    return lines, QRectF(0, 0, width, len(lines) * metrics.height() * 0.92)


def _nearest_in(box: QRectF, point: QPointF) -> QPointF:
    x = min(max(point.x(), box.left()), box.right())
    return QPointF(x, min(max(point.y(), box.top()), box.bottom()))


class SystemLabeller:
    """A SystemLabeller writes names beside worlds, clear of each other and of the ship's path."""

    def __init__(
        self,
        painter: QPainter,
        lettering: LabelSettings,
        colors: Colors,
        path: Numbers,
        within: QRectF | None,
    ) -> None:
        self.painter = painter
        self.lettering = lettering
        self.colors = colors
        self.within = within
        self.taken: list[QRectF] = []
        # These are pixels that lie close together along the path, from left to right.
        self._xs, self._ys = path[path[:, 0].argsort()].T.tolist()

    def keep_clear(self, at: QPointF, radius: float) -> None:
        self.taken.append(square(at, radius))

    def write(
        self, name: str, at: QPointF, radius: float, is_minor: bool, date: str = "", when: str = ""
    ) -> None:
        """Write a world's name, with a moment such as "at arrival" and its date if they are given.

        Nothing is written if there is no room.
        """
        if not self.lettering.is_written:
            return
        lines, size = _set(self.lettering.font, self.lettering.spelled(name), is_minor, when, date)
        tries = FURTHER[:1] if is_minor and not date else FURTHER
        if box := self._room(size, at, radius, tries):
            self.taken.append(box)
            self._paint(box, lines, self.colors.muted if is_minor else self.colors.text)
            if not grown(box, radius + 8).contains(at):
                self._paint_leader(box, at, radius)

    def _room(
        self, size: QRectF, at: QPointF, radius: float, tries: Sequence[int]
    ) -> QRectF | None:
        """Return the nearest free box round a point that is off the path, or else the nearest."""
        on_path = None
        for more, (x, y) in product(tries, WAYS):
            gap = radius + 1 + more
            across = size.width() / 2 + (gap * 0.4 if y else gap)
            box = QRectF(size)
            box.moveCenter(at + QPointF(x * across, y * (size.height() / 2 + gap)))
            if any(map(box.intersects, self.taken)):
                continue
            if more and self._is_cut_off(box, at):
                continue
            if self.within and not self.within.contains(box):
                continue
            if not self._is_on_path(grown(box, 2)):
                return box
            on_path = on_path or box
        return on_path

    def _is_cut_off(self, box: QRectF, at: QPointF) -> bool:
        """Say whether the line from a world to its name would cross another name."""
        on_the_way = at + (_nearest_in(box, at) - at) * 0.8
        return any(each.contains(on_the_way) and not each.contains(at) for each in self.taken)

    def _is_on_path(self, box: QRectF) -> bool:
        first = bisect(self._xs, box.left())
        last = bisect(self._xs, box.right(), first)
        top, bottom = box.top(), box.bottom()
        return any(top < y < bottom for y in self._ys[first:last])

    def _paint(self, box: QRectF, lines: Sequence[tuple[str, QFont]], color: str) -> None:
        painter = self.painter
        painter.fillRect(box.adjusted(0, 1, 0, -1), faded(self.colors.base, 0.7))
        painter.setPen(QColor(color))
        line = QRectF(box.x(), box.y(), box.width(), box.height() / len(lines))
        for text, font in lines:
            painter.setFont(font)
            painter.drawText(line, ONE_LINE, text)
            line.translate(0, line.height())

    def _paint_leader(self, box: QRectF, at: QPointF, radius: float) -> None:
        """Join a name to its world with a thin line, for one that had to go some way off."""
        end = _nearest_in(box, at)
        far = QLineF(at, end).length()
        self.painter.setPen(faded(self.colors.muted, 0.7))
        self.painter.drawLine(at + (end - at) * (radius / far), end)
