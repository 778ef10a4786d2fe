"""What a fuel plot says along its length: leg numbers, terrain and weather, places and days."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen

from shipyard.dates import Date
from shipyard.drawing.curves import Curves
from shipyard.drawing.span import WHOLE, Span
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
from shipyard.drawing.terrain import DIFFICULTY_COLORS, WEATHER_ICONS
from shipyard.model import words
from shipyard.travel.kinds import Difficulty, LegKind, Roughness
from shipyard.travel.milestones import Milestone, milestones, subject_of
from shipyard.travel.plan import PlannedLeg
from shipyard.units import duration, number

SHORT_NAMES = {
    "Extremely easy": "Ex. easy",
    "Very easy": "V. easy",
    "Very difficult": "V. diff.",
    "Extremely difficult": "Ex. diff.",
    "Moderate": "Mod.",
    "Difficult": "Diff.",
}
HATCHES = {
    Roughness.HEAVY: Qt.BrushStyle.BDiagPattern,
    Roughness.SEVERE: Qt.BrushStyle.DiagCrossPattern,
}
BAND, ROW = 1.3, 1.05  # lines of text
GAP = 7  # pixels between two words in a row
WIDEST_PLACE = 10  # lines of text
ROUND_HOURS = (1 / 60, 1 / 12, 1 / 6, 1 / 2, 1, 2, 3, 6)


class Going(NamedTuple):
    """The band shows a leg's terrain and weather, or its kind where those cost nothing."""

    terrain: str
    difficulty: Difficulty | None
    weather: str
    roughness: Roughness
    icon: str
    is_reached: bool

    @classmethod
    def of(cls, row: PlannedLeg) -> "Going":
        leg, is_reached = row.step.leg, row.before is not None
        if not leg.moves:
            text, icon = ("fight", "swords") if leg.kind == LegKind.COMBAT else ("stop", "")
            return cls(text, None, "", Roughness.CALM, icon, is_reached)
        if not row.shows_going:
            return cls(leg.kind, None, "", Roughness.CALM, "", is_reached)
        difficulty, roughness = row.step.difficulty, row.roughness
        icon = WEATHER_ICONS.get(roughness, "cloud-sun" if len(leg.weather) > 1 else "")
        weather = "" if row.weather in (Roughness.CALM, "clear") else row.weather
        return cls(leg.terrain or difficulty, difficulty, weather, roughness, icon, is_reached)

    def wordings(self) -> list[str]:
        """From the longest."""
        terrain = words(self.terrain)
        short = SHORT_NAMES.get(terrain, terrain.split()[0])
        both = [f"{each}, {words(self.weather).lower()}" for each in (terrain, short)]
        return [*(both if self.weather else ()), terrain, short]


class Axis(NamedTuple):
    """A value, so that an edit which leaves it the same need not draw it again."""

    edges: tuple[float, ...]
    unit: str
    going: tuple[Going, ...]
    places: tuple[Milestone, ...]
    titles: tuple[tuple[str, str], ...]  # of each leg, whole and short
    hours: tuple[float | None, ...]  # None for a leg that takes a time not known
    dates: tuple[Date, ...] = ()  # at each edge, for a vessel's voyage
    last_edge: int | None = None  # that it reaches, if it stops short

    @classmethod
    def of(cls, curves: Curves) -> "Axis":
        rows = curves.plan.rows
        legs, start = [row.step.leg for row in rows], curves.plan.voyage.sets_out
        return cls(
            tuple(curves.edges),
            curves.unit,
            tuple(map(Going.of, rows)),
            tuple(milestones(curves.plan.voyage)),
            tuple(("", "") if leg.trace else (leg.title, subject_of(leg)) for leg in legs),
            tuple(curves.plan.spans),
            tuple(map(start.plus, (0, *curves.plan.elapsed))) if start else (),
            curves.plan.last.step.index if curves.plan.last else None,
        )

    def times(self, shown: float = 1) -> list[str]:
        """At each edge. A plus follows once a leg's time is not known."""
        elapsed = [0.0, *accumulate(hours or 0 for hours in self.hours)]
        if not elapsed[-1]:
            return [""] * len(elapsed)
        known = self.hours.index(None) if None in self.hours else len(elapsed)
        texts = [date_text(date, elapsed[-1] * shown) for date in self.dates]
        texts = texts or [time_text(hours, elapsed[-1] * shown) for hours in elapsed]
        texts = [text + ("+" if edge > known else "") for edge, text in enumerate(texts)]
        reached = len(texts) if self.last_edge is None else self.last_edge + 1
        return texts[:reached] + [""] * (len(texts) - reached)

    @property
    def total_hours(self) -> float:
        return sum(hours or 0 for hours in self.hours)

    def time_at(self, share: float, shown: float) -> str:
        """`shown` is the share of the whole that is in view."""
        total = self.total_hours
        if self.dates:
            first, last = self.dates[0], self.dates[-1]
            return date_text(first.plus(last.since(first) * share), total * shown)
        return time_text(total * share, total * shown)


def date_text(date: Date, total: float) -> str:
    """As finely as a voyage of that many hours needs."""
    if total < 48:
        return f"{date.short} {date.time}".strip()
    return date.short if total < 365 * 24 else date.text


def time_text(hours: float, total: float) -> str:
    """Since setting out, as finely as a voyage of that length needs."""
    if total < 48 <= hours:
        days, minutes = divmod(round(hours * 60), 24 * 60)
        return f"day {days}, {minutes // 60}:{minutes % 60:02}"
    if total < 48:
        return duration(hours)
    if 0 < hours < 24:
        return duration(round(hours) or hours)
    if total < 730 * 24:
        return f"day {math.floor(hours / 24 + 1e-9)}"
    return f"year {number(hours / 8766, 1)}"


def _round_figure(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least)


def _round_hours(least: float) -> float:
    if least > ROUND_HOURS[-1]:
        unit = 24 if least < 100 * 24 else 8766
        return unit * _round_figure(least / unit)
    return next(hours for hours in ROUND_HOURS if hours >= least)


class Word(NamedTuple):
    box: QRectF
    text: str
    is_place: bool = False


class _Row:
    """A line of words that keep their distance."""

    def __init__(self, box: QRectF) -> None:
        self.box, self.words = box, list[Word]()

    def put(
        self, x: float, width: float, text: str, is_place: bool = False, slide: float = 0
    ) -> bool:
        """Centred on x, or as near as the ends and `slide` allow."""
        at = bisect_left(self.words, x, key=lambda word: word.box.center().x())
        low = self.words[at - 1].box.right() + GAP if at else self.box.left()
        high = self.words[at].box.left() - GAP if at < len(self.words) else self.box.right()
        wanted = min(max(x - width / 2, self.box.left()), self.box.right() - width)
        left = min(max(wanted, low), high - width)
        if not text or high - low < width or abs(left - wanted) > slide + 0.01:
            return False
        box = QRectF(left, self.box.top(), width, self.box.height())
        self.words.insert(at, Word(box, text, is_place))
        return True


def room_below(font: QFont) -> int:
    return math.ceil(QFontMetricsF(font).height() * (BAND + 2 * ROW) + 8)


def room_above(font: QFont) -> int:
    return math.ceil(QFontMetricsF(font).height() + 2)


class AxisPainter:
    """Draws above, behind and below `box`, which is where the curve goes."""

    def __init__(
        self, axis: Axis, box: QRectF, width: float, font: QFont, on_paper: bool, span: Span = WHOLE
    ) -> None:
        self.axis, self.box, self.on_paper, self.span = axis, box, on_paper, span
        self.font, self.bold = font, resized(font, 1, bold=True)
        self.metrics, self._bold_metrics = QFontMetricsF(font), QFontMetricsF(self.bold)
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

    def retime(self, axis: Axis) -> None:
        """Takes an axis that differs only in its times, as most edits to a ship leave it."""
        if axis != self.axis:
            self.axis, self.times = axis, _Row(self.times.box)
            self._fill_last_row()

    def _fill_last_row(self) -> None:
        if self.axis.going:
            self._tell_distances() if self.axis.unit in ("pc", "AU", "km") else self._tell_times()

    def _number_legs(self) -> None:
        xs, seen = self.xs, self.edges_seen
        legs = range(max(1, seen.start), min(len(xs), seen.stop + 1))
        count = len(legs)
        fitting = self.box.width() / (
            self.metrics.horizontalAdvance("8" * len(str(legs.stop))) + GAP
        )
        steps = (n * 10**power for power in range(6) for n in (1, 2, 5))
        step = 1 if count <= fitting else next((n for n in steps if count / n < fitting / 2), count)
        for leg in (leg for leg in legs if leg == legs[0] or not leg % step):
            width = self.metrics.horizontalAdvance(str(leg))
            is_wide = xs[leg] - xs[leg - 1] > width
            if is_wide or step > 1 or not (self.axis.unit or xs[leg] == xs[leg - 1]):
                self.numbers.put((xs[leg - 1] + xs[leg]) / 2, width, str(leg))

    def _middle(self, place: Milestone) -> float:
        return (self.xs[place.first] + self.xs[place.last]) / 2

    def _name_places(self) -> None:
        """The ends first, then those where the ship stays."""
        seen, metrics = self.edges_seen, self._bold_metrics
        places = [p for p in self.axis.places if p.last >= seen.start and p.first < seen.stop]
        stays = (place for place in places if place.last > place.first)
        for place in dict.fromkeys([*places[-1:], *places[:1], *stays, *places]):
            widest = metrics.height() * WIDEST_PLACE
            text = metrics.elidedText(place.name[:200], Qt.TextElideMode.ElideRight, widest)
            width = metrics.horizontalAdvance(text)
            is_cut = text != place.name and self.on_paper  # the table of legs has it whole
            if not is_cut and self.names.put(self._middle(place), width, text, True, width * 0.35):
                self.named.append(place)

    def _name_legs(self) -> None:
        """Those that lead to no place, under their own stretch of the curve."""
        arriving = {edge for p in self.axis.places for edge in range(p.first, p.last + 1)}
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
        """Under each place, and then wherever a leg ends and there is room."""
        times, told = self.axis.times(self.span.width if self.axis.unit else 1), set[str]()
        wanted = [(self._middle(place), times[place.first]) for place in self.named]
        if self.axis.unit:  # on a scale of time, each stands where it is true
            arrivals = (place.first for place in self.named if place.first in self.edges_seen)
            wanted = [(self.xs[edge], times[edge]) for edge in arrivals]
        stayed = {edge for place in self.named for edge in range(place.first, place.last + 1)}
        if len(self.xs) - 1 not in stayed and len(self.xs) - 1 in self.edges_seen:
            wanted.insert(0, (self.xs[-1], times[-1]))
        for x, text in wanted:
            if self.times.put(
                x, width := self.metrics.horizontalAdvance(text), text, slide=width / 4
            ):
                told.add(text)
        others = [(self.xs[edge], times[edge]) for edge in self.edges_seen if edge not in stayed]
        if self.axis.unit:
            ticks = self._ticks(self.axis.total_hours, _round_hours)
            others = [(x, self.axis.time_at(share, self.span.width)) for x, share in ticks]
        last = -math.inf
        for x, text in others:
            if (
                x - last > self.metrics.height() * 4.5
                and text not in told
                and self.times.put(x, self.metrics.horizontalAdvance(text), text)
            ):
                told.add(text)
                last = x

    def _ticks(
        self, whole: float, rounded: Callable[[float], float]
    ) -> Iterator[tuple[float, float]]:
        """At round parts of the whole, each as a pixel and a share of it."""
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
        """Paints all but the times."""
        if not self.axis.going:
            return
        painter.setFont(self.font)
        self._paint_band(painter, colors)
        box, foot = self.box, self.band.bottom()
        if len(self.edges_seen) * 12 < box.width():
            xs = (round(self.xs[edge]) for edge in self.edges_seen)
            painter.setPen(faded(colors.line, 0.4))
            painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in xs])
        painter.setPen(QColor(colors.muted))
        painter.drawText(
            QRectF(0, self.numbers.box.top(), box.left() - 6, self.numbers.box.height()),
            RIGHT,
            "leg",
        )
        for word in (*self.numbers.words, *self.names.words):
            painter.setFont(self.bold if word.is_place else self.font)
            painter.setPen(QColor(colors.text if word.is_place else colors.muted))
            painter.drawText(
                word.box, CENTRE | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine, word.text
            )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colors.base), 1))
        painter.setBrush(QColor(colors.text))
        for place in self.named:
            left, right = self.xs[place.first], self.xs[place.last]
            painter.fillRect(QRectF(left, foot + 1, right - left, 1.5), QColor(colors.text))
            for x in {self.xs[n] for n in (place.first, place.last) if n in self.edges_seen}:
                painter.drawEllipse(QPointF(x, foot + 1.5), 3.5, 3.5)

    def _paint_band(self, painter: QPainter, colors: Colors) -> None:
        first, band = 0, self.band
        for going, run in groupby(self.axis.going):
            last = first + len(list(run))
            left, right = self.xs[first], self.xs[last]
            first, cell = last, QRectF(left, band.top(), right - left, band.height())
            color = DIFFICULTY_COLORS[going.difficulty] if going.difficulty else colors.muted
            strength = (0.3 if self.on_paper else 0.42) * (1 if going.is_reached else 0.4)
            fill = mixed(colors.base, color, strength)
            painter.fillRect(cell.adjusted(0, 0, -1 if cell.width() > 5 else 0, 0), fill)
            if going.roughness in HATCHES and not self.on_paper:
                painter.fillRect(
                    cell, QBrush(mixed(fill, colors.text, 0.14), HATCHES[going.roughness])
                )
            if cell.width() > 10:
                self._caption(
                    painter, cell, going, colors.text if going.is_reached else colors.muted
                )

    def _caption(self, painter: QPainter, cell: QRectF, going: Going, ink: str) -> None:
        icon = min(cell.height() - 3, cell.width() - 2) if going.icon else 0
        room = cell.width() - icon - 6
        text = next((t for t in going.wordings() if self.metrics.horizontalAdvance(t) <= room), "")
        width = self.metrics.horizontalAdvance(text) + 2 if text else 0
        left = cell.center().x() - (icon + width) / 2
        if icon:
            corner = QPointF(left, cell.center().y() - icon / 2)
            draw_icon(painter, going.icon, ink, QRectF(corner.x(), corner.y(), icon, icon))
        painter.setPen(QColor(ink))
        painter.drawText(QRectF(left + icon, cell.top(), width, cell.height()), RIGHT, text)
