"""This module lays out and paints the labels along a fuel plot."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen

from shipyard.drawing.fuel_plot_axis_labels import LegConditions, PlotAxis
from shipyard.drawing.plot_zoom import WHOLE, VisibleSpan
from shipyard.drawing.style import (
    CENTRE,
    RIGHT,
    Colors,
    draw_icon,
    draw_text,
    faded,
    mixed,
    resized,
)
from shipyard.drawing.terrain_colors import DIFFICULTY_COLORS
from shipyard.travel.enums import Roughness
from shipyard.travel.places_along_voyage import Milestone
from shipyard.units import number

HATCHES = {
    Roughness.HEAVY: Qt.BrushStyle.BDiagPattern,
    Roughness.SEVERE: Qt.BrushStyle.DiagCrossPattern,
}
BAND, ROW = 1.3, 1.05  # lines of text
GAP = 7  # pixels between two words in a row
WIDEST_PLACE = 10  # lines of text
ROUND_HOURS = (1 / 60, 1 / 12, 1 / 6, 1 / 2, 1, 2, 3, 6)


def _round_figure(least: float) -> float:
    """Return the smallest number of at least `least` that is 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least)


def _round_hours(least: float) -> float:
    if least > ROUND_HOURS[-1]:
        unit = 24 if least < 100 * 24 else 8766
        return unit * _round_figure(least / unit)
    return next(hours for hours in ROUND_HOURS if hours >= least)


def _numbering_step(count: int, fitting: float) -> int:
    """Return the interval at which to number a voyage's legs on a plot, such as 5 for every fifth.

    There are `count` legs, and room for only `fitting` numbers.
    """
    if count <= fitting:
        return 1
    for power in range(6):
        for digit in (1, 2, 5):
            step: int = digit * 10**power
            if count / step < fitting / 2:
                return step
    return count


class AxisLabel(NamedTuple):
    """This is one label on the fuel plot's axis, with the box that it has been given."""

    box: QRectF
    text: str
    is_place: bool = False


class _Row:
    """This is one row of labels along a fuel plot's axis, which keeps them from overlapping."""

    def __init__(self, box: QRectF) -> None:
        self.box = box
        self.words = list[AxisLabel]()

    def put(
        self, x: float, width: float, text: str, is_place: bool = False, slide: float = 0
    ) -> bool:
        """Add a label centred on x to a row of a plot's axis labels, and return whether it fitted.

        The label is kept within the row's ends, and may move up to `slide` pixels to clear a
        neighbour.
        """
        at = bisect_left(self.words, x, key=lambda word: word.box.center().x())
        low, high = self.box.left(), self.box.right()
        if at > 0:
            low = self.words[at - 1].box.right() + GAP
        if at < len(self.words):
            high = self.words[at].box.left() - GAP
        wanted = min(max(x - width / 2, self.box.left()), self.box.right() - width)
        left = min(max(wanted, low), high - width)
        if not text or high - low < width or abs(left - wanted) > slide + 0.01:
            return False
        box = QRectF(left, self.box.top(), width, self.box.height())
        self.words.insert(at, AxisLabel(box, text, is_place))
        return True


def _edges_at(places: Iterable[Milestone]) -> set[int]:
    """Return the points between a voyage's legs at which the ship is at any of these places.

    Each is an index: 0 is the voyage's start, 1 is the end of its first leg, and so on.
    """
    edges = set[int]()
    for place in places:
        edges.update(range(place.first, place.last + 1))
    return edges


def room_below(font: QFont) -> int:
    """Return the height, in pixels, of the axis labels under a fuel plot."""
    return math.ceil(QFontMetricsF(font).height() * (BAND + 2 * ROW) + 8)


def room_above(font: QFont) -> int:
    """Return the height, in pixels, of the row of leg numbers above a fuel plot."""
    return math.ceil(QFontMetricsF(font).height() + 2)


class AxisPainter:
    """An axis painter lays out and paints the labels above, behind and below a fuel curve."""

    def __init__(
        self,
        axis: PlotAxis,
        box: QRectF,
        width: float,
        font: QFont,
        on_paper: bool,
        span: VisibleSpan = WHOLE,
    ) -> None:
        self.axis = axis
        self.box = box
        self.on_paper = on_paper
        self.span = span
        self.font = font
        self.bold = resized(font, 1, bold=True)
        self.metrics = QFontMetricsF(font)
        self._bold_metrics = QFontMetricsF(self.bold)
        line = self.metrics.height()
        shares = [span.place_of(edge / (axis.edges[-1] or 1)) for edge in axis.edges]
        # What is out of view gathers at the two sides, so that each leg has its visible width.
        self.xs = [box.left() + box.width() * min(max(share, 0), 1) for share in shares]
        self.edges_seen = range(bisect_left(shares, -1e-9), bisect_right(shares, 1 + 1e-9))
        self.band = QRectF(box.left(), box.bottom() + 2, box.width(), line * BAND)
        self.numbers = _Row(QRectF(box.left(), box.top() - line - 1, box.width(), line))
        self.names = _Row(QRectF(2, self.band.bottom() + 5, width - 4, line * ROW))
        self.times = _Row(self.names.box.translated(0, line * ROW))
        self.named: list[Milestone] = []
        if axis.going:
            self._number_legs()
            self._name_places()
            self._name_legs()
        self._fill_last_row()

    def retime(self, axis: PlotAxis) -> None:
        """Update the time labels along a fuel plot from a new axis that is otherwise the same."""
        if axis != self.axis:
            self.axis = axis
            self.times = _Row(self.times.box)
            self._fill_last_row()

    def _fill_last_row(self) -> None:
        if not self.axis.going:
            return
        if self.axis.unit in ("pc", "AU", "km"):
            self._tell_distances()
        else:
            self._tell_times()

    def _number_legs(self) -> None:
        xs = self.xs
        seen = self.edges_seen
        legs = range(max(1, seen.start), min(len(xs), seen.stop + 1))
        widest = self.metrics.horizontalAdvance("8" * len(str(legs.stop)))
        step = _numbering_step(len(legs), self.box.width() / (widest + GAP))
        for leg in legs:
            if leg != legs[0] and leg % step:
                continue
            left, right = xs[leg - 1], xs[leg]
            width = self.metrics.horizontalAdvance(str(leg))
            is_evenly_spaced = not self.axis.unit and left != right
            if right - left > width or step > 1 or is_evenly_spaced:
                self.numbers.put((left + right) / 2, width, str(leg))

    def _middle(self, place: Milestone) -> float:
        return (self.xs[place.first] + self.xs[place.last]) / 2

    def _name_places(self) -> None:
        """Write the names of places along a fuel plot, as far as there is room.

        The voyage's two ends have first claim, and then its stops.
        """
        seen = self.edges_seen
        metrics = self._bold_metrics
        places = [
            place
            for place in self.axis.places
            if place.last >= seen.start and place.first < seen.stop
        ]
        stays = (place for place in places if place.last > place.first)
        for place in dict.fromkeys([*places[-1:], *places[:1], *stays, *places]):
            widest = metrics.height() * WIDEST_PLACE
            text = metrics.elidedText(place.name[:200], Qt.TextElideMode.ElideRight, widest)
            width = metrics.horizontalAdvance(text)
            is_cut = text != place.name and self.on_paper  # the table of legs has it whole
            if not is_cut and self.names.put(self._middle(place), width, text, True, width * 0.35):
                self.named.append(place)

    def _name_legs(self) -> None:
        """Write each leg's title under the fuel plot, unless the leg leads to a named place."""
        arriving = _edges_at(self.axis.places)
        for leg, titles in enumerate(self.axis.titles):
            left, right = self.xs[leg : leg + 2]
            if leg + 1 in arriving or right - left < self.metrics.height() * 1.5:
                continue
            for text in titles:
                width = self.metrics.horizontalAdvance(text)
                spare = right - left + GAP - width
                if spare >= 0 and self.names.put((left + right) / 2, width, text, slide=spare / 2):
                    break

    def _tell_times(self) -> None:
        """Add time labels to a fuel plot's axis: under named places, then wherever they fit."""
        times = self.axis.times(self.span.width if self.axis.unit else 1)
        told = set[str]()
        for x, text in self._arrival_times(times):
            width = self.metrics.horizontalAdvance(text)
            if self.times.put(x, width, text, slide=width / 4):
                told.add(text)
        last_x = -math.inf
        for x, text in self._other_times(times):
            if x - last_x <= self.metrics.height() * 4.5 or text in told:
                continue
            if self.times.put(x, self.metrics.horizontalAdvance(text), text):
                told.add(text)
                last_x = x

    def _arrival_times(self, times: list[str]) -> list[tuple[float, str]]:
        """Return the pixel and time label of each arrival at a named place or the voyage's end."""
        found = []
        end = len(self.xs) - 1
        if end in self.edges_seen and end not in _edges_at(self.named):
            found.append((self.xs[end], times[-1]))
        for place in self.named:
            if not self.axis.unit:
                found.append((self._middle(place), times[place.first]))
            elif place.first in self.edges_seen:  # on a scale of time, it stands where it is true
                found.append((self.xs[place.first], times[place.first]))
        return found

    def _other_times(self, times: list[str]) -> list[tuple[float, str]]:
        """Return (pixel, text) for the time labels that go between a fuel plot's named places.

        They fall at round times if the axis is to scale, or else at the ends of the legs.
        """
        if self.axis.unit:
            ticks = self._ticks(self.axis.total_hours, _round_hours)
            return [(x, self.axis.time_at(share, self.span.width)) for x, share in ticks]
        named = _edges_at(self.named)
        return [(self.xs[edge], times[edge]) for edge in self.edges_seen if edge not in named]

    def _ticks(
        self, whole: float, rounded: Callable[[float], float]
    ) -> Iterator[tuple[float, float]]:
        """Yield each tick of a plot's axis, as a pixel and a fraction of the `whole` voyage.

        The ticks fall at round times or distances.
        """
        span = self.span
        step = rounded(whole * span.width / max(2, self.box.width() / self.metrics.height() / 7))
        for n in range(math.ceil(whole * span.start / step), int(whole * span.end / step) + 1):
            share = n * step / whole
            yield self.box.left() + self.box.width() * span.place_of(share), share

    def _tell_distances(self) -> None:
        whole = self.axis.edges[-1]
        places = max(2, 2 - math.floor(math.log10(whole * self.span.width)))
        for x, share in self._ticks(whole, _round_figure):
            text = f"{number(whole * share, places)} {self.axis.unit}" if share else "0"
            self.times.put(x, self.metrics.horizontalAdvance(text), text)

    def paint_times(self, painter: QPainter, colors: Colors) -> None:
        painter.setFont(self.font)
        for word in self.times.words:
            draw_text(painter, word.box.adjusted(-2, 0, 2, 0), word.text, colors.muted, CENTRE)

    def paint(self, painter: QPainter, colors: Colors) -> None:
        """Paint a fuel plot's axis, except for its bottom row of times or distances."""
        if not self.axis.going:
            return
        painter.setFont(self.font)
        self._paint_band(painter, colors)
        box = self.box
        if len(self.edges_seen) * 12 < box.width():
            xs = (round(self.xs[edge]) for edge in self.edges_seen)
            painter.setPen(faded(colors.line, 0.4))
            painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
        self._paint_words(painter, colors)
        self._paint_stays(painter, colors)

    def _paint_words(self, painter: QPainter, colors: Colors) -> None:
        heading = QRectF(0, self.numbers.box.top(), self.box.left() - 6, self.numbers.box.height())
        painter.setPen(QColor(colors.muted))
        painter.drawText(heading, RIGHT, "leg")
        flags = CENTRE | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine
        for word in (*self.numbers.words, *self.names.words):
            if word.is_place:
                painter.setFont(self.bold)
                painter.setPen(QColor(colors.text))
            else:
                painter.setFont(self.font)
                painter.setPen(QColor(colors.muted))
            painter.drawText(word.box, flags, word.text)

    def _paint_stays(self, painter: QPainter, colors: Colors) -> None:
        """Mark a ship's stay at each named place on a plot's axis, as two dots joined by a bar."""
        foot = self.band.bottom()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.base), 1))
        painter.setBrush(QColor(colors.text))
        for place in self.named:
            left, right = self.xs[place.first], self.xs[place.last]
            painter.fillRect(QRectF(left, foot + 1, right - left, 1.5), QColor(colors.text))
            ends = {self.xs[edge] for edge in (place.first, place.last) if edge in self.edges_seen}
            for x in ends:
                painter.drawEllipse(QPointF(x, foot + 1.5), 3.5, 3.5)

    def _paint_band(self, painter: QPainter, colors: Colors) -> None:
        """Paint the band of terrain and weather under a fuel plot.

        Consecutive legs with the same conditions share one cell.
        """
        first = 0
        for going, run in groupby(self.axis.going):
            last = first + len(list(run))
            left, right = self.xs[first], self.xs[last]
            cell = QRectF(left, self.band.top(), right - left, self.band.height())
            self._paint_cell(painter, cell, going, colors)
            first = last

    def _paint_cell(
        self, painter: QPainter, cell: QRectF, going: LegConditions, colors: Colors
    ) -> None:
        color = DIFFICULTY_COLORS[going.difficulty] if going.difficulty else colors.muted
        strength = 0.3 if self.on_paper else 0.42
        ink = colors.text
        if not going.is_reached:
            strength *= 0.4
            ink = colors.muted
        fill = mixed(colors.base, color, strength)
        gap = 1 if cell.width() > 5 else 0
        painter.fillRect(cell.adjusted(0, 0, -gap, 0), fill)
        if going.roughness in HATCHES and not self.on_paper:
            painter.fillRect(cell, QBrush(mixed(fill, colors.text, 0.14), HATCHES[going.roughness]))
        if cell.width() > 10:
            self._paint_caption(painter, cell, going, ink)

    def _longest_wording(self, going: LegConditions, room: float) -> tuple[str, float]:
        """Return the fullest caption for a terrain that fits in so many pixels, and its width."""
        for text in going.wordings():
            width = self.metrics.horizontalAdvance(text)
            if width <= room:
                return text, width + 2
        return "", 0

    def _paint_caption(
        self, painter: QPainter, cell: QRectF, going: LegConditions, ink: str
    ) -> None:
        icon = min(cell.height() - 3, cell.width() - 2) if going.icon else 0
        text, width = self._longest_wording(going, cell.width() - icon - 6)
        left = cell.center().x() - (icon + width) / 2
        if icon:
            top = cell.center().y() - icon / 2
            draw_icon(painter, going.icon, ink, QRectF(left, top, icon, icon))
        painter.setPen(QColor(ink))
        painter.drawText(QRectF(left + icon, cell.top(), width, cell.height()), RIGHT, text)
