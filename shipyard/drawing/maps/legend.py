"""This module paints the legend under a map, with its scale bar and what its marks mean."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from shipyard.base_model import words
from shipyard.drawing.maps import zones_and_realms
from shipyard.drawing.maps.map_painter import ChartPainter
from shipyard.drawing.maps.map_style import MapStyle
from shipyard.drawing.maps.places_and_links import (
    ANY_WORLD,
    PlaceSymbol,
    paint_drop,
    paint_links,
    paint_mark,
)
from shipyard.drawing.maps.route import RouteStretch, paint_ship, paint_stretches
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import draw_text, faded, mixed, resized
from shipyard.maps.map_model import BorderStyle, Chart, PlaceLinkKind, TravelAlert
from shipyard.maps.terrain_choices import can_be_regraded, grade_on, grounds_in_use, has_grade
from shipyard.maps.territory import Territory
from shipyard.travel.enums import SURFACE, Chassis
from shipyard.travel.rule_tables import DIFFICULTIES, OWN_TERRAINS, ROUGHNESSES, TERRAINS

RANGES = (("Range one way", Qt.PenStyle.DashLine), ("There and back", Qt.PenStyle.DotLine))
SCALE_BAR = 90  # pixels, at most
INDENT, BETWEEN, MARGIN = 25, 12, 10  # pixels: for a sample, between entries, and at each side
Sample = Callable[[QPainter, QPointF], None]
Entry = tuple[str, Sample | None]


def key_height(font: QFont) -> int:
    """Return the height of a key that has one row."""
    return math.ceil(QFontMetricsF(font).height() * 1.45)


def _sample_line(at: QPointF) -> QLineF:
    return QLineF(at.x() - 9, at.y(), at.x() + 9, at.y())


def _entries(
    drawn: ChartPainter,
    ranges: Sequence[tuple[str, Qt.PenStyle]],
    realms: Sequence[Territory],
) -> Iterator[Entry]:
    """Yield the text of each item in a map's legend, with a function that paints its sample.

    Only what this map has is listed, with the most needed first.
    """
    look = drawn.look
    features = drawn.features

    def mark(each: PlaceSymbol, painter: QPainter, at: QPointF) -> None:
        paint_mark(painter, at, each, 4.5, look)

    def link(kind: PlaceLinkKind, painter: QPainter, at: QPointF) -> None:
        paint_links(painter, [_sample_line(at)], kind, look)

    def reach(dashes: Qt.PenStyle, painter: QPainter, at: QPointF) -> None:
        painter.setPen(QPen(QColor(look.colors.accent), 1.5, dashes))
        painter.drawLine(_sample_line(at))

    def route(painter: QPainter, at: QPointF) -> None:
        paint_stretches(
            painter,
            MapViewport(1, at.x(), at.y()),
            [RouteStretch(0, (-8, 0), (8, 0), (1, 0))],
            look,
        )

    for text, dashes in ranges:
        yield text, partial(reach, dashes)
    if drawn.route.ship:
        yield "The ship", lambda painter, at: paint_ship(painter, at, 8, look, False)
    world = None if drawn.chart.kind in SURFACE else ANY_WORLD
    if drawn.chart.place and world:
        yield "Fuel", lambda painter, at: paint_drop(painter, at + QPointF(3, 2), 3.6, look)
    elif drawn.chart.place:
        yield "Fuel", partial(mark, PlaceSymbol(fuel=True))
        yield "No fuel", partial(mark, PlaceSymbol())
    for alert in TravelAlert:
        if alert in features.alerts:
            yield f"{words(alert)} zone", partial(mark, PlaceSymbol(alert=alert, world=world))
    for kind in PlaceLinkKind:
        if kind in features.link_kinds:
            yield words(kind), partial(link, kind)
    if drawn.route.stretches and not look.is_plain:
        yield "Tank full to empty", route
    if features.has_starports and features.has_hexes:
        yield "0304 · A: hex, starport", None
    elif features.has_starports:
        yield "A: starport", None
    yield from _grounds(drawn)
    for realm in realms:
        if realm.name and realm.style == BorderStyle.TINTED:
            yield realm.name[:60], partial(_paint_swatch, realm.tint, look)


def _grounds(drawn: ChartPainter) -> Iterator[Entry]:
    """Yield an entry for each terrain and weather on a map, and a note on whose the grades are."""
    chart = drawn.chart

    def swatch(terrain: str, weather: str, painter: QPainter, at: QPointF) -> None:
        box = QRectF(at.x() - 10, at.y() - 7, 21, 14)
        chassis = Chassis.suiting(chart.kind)
        zones_and_realms.paint_sample(painter, box, terrain, weather, chassis, drawn.look)

    grounds = grounds_in_use(chart)
    for terrain, weather in grounds:
        text = ", ".join(filter(None, (_terrain_text(chart, terrain), _weather_text(weather))))
        yield text.capitalize(), partial(swatch, terrain, weather)
    if any(_has_shipyards_grade(chart, terrain) for terrain, _ in grounds):
        yield "* Shipyard's own grade", None


def _has_shipyards_grade(chart: Chart, terrain: str) -> bool:
    is_own = terrain in OWN_TERRAINS and terrain not in chart.grades
    return is_own and can_be_regraded(chart, terrain)


def _terrain_text(chart: Chart, terrain: str) -> str:
    if terrain in DIFFICULTIES:
        return f"{words(terrain)} terrain"
    if not has_grade(chart, terrain):
        return words(terrain)
    star = "*" if _has_shipyards_grade(chart, terrain) else ""
    return f"{words(terrain)}: {words(grade_on(chart, terrain))}{star}"


def _weather_text(weather: str) -> str:
    is_ambiguous = weather in ROUGHNESSES or weather in TERRAINS  # as "Light" and "Snow" are
    return f"{words(weather)} weather" if is_ambiguous else words(weather)


def _paint_swatch(number: int, look: MapStyle, painter: QPainter, at: QPointF) -> None:
    color = zones_and_realms.realm_color(number, look)
    painter.setPen(QPen(color, 1))
    painter.setBrush(faded(color, 0.3))
    painter.drawRoundedRect(square(at, 5), 2, 2)


def _round_down(rough: float) -> float:
    """Return the largest number up to `rough` that is 1, 2 or 5 times a power of ten."""
    power: float = 10 ** math.floor(math.log10(rough))
    return max(n * power for n in (1, 2, 5) if n * power <= rough * 1.0001)


class MapKey:
    """A MapKey is the strip under a map, with a scale bar and a legend that wraps onto more rows.

    Its layout does not depend on the zoom. What `most_rows` cannot hold is counted at the end.
    """

    def __init__(
        self,
        drawn: ChartPainter,
        width: float,
        most_rows: int,
        realms: Sequence[Territory],
        ranges: Sequence[tuple[str, Qt.PenStyle]] = (),
    ) -> None:
        self.drawn = drawn
        self.font = resized(drawn.lettering.font, 0.85)
        self._metrics = QFontMetricsF(self.font)
        self._row_height = key_height(drawn.lettering.font)
        self._start = MARGIN + SCALE_BAR + self._metrics.horizontalAdvance("5,000 km") + BETWEEN
        entries = list(_entries(drawn, ranges, realms))
        self.rows = self._wrapped(entries, width, most_rows)
        self.left_out = len(entries) - sum(map(len, self.rows))
        if self.left_out:
            self._count_the_rest(width)
        self.height = self._row_height + (len(self.rows) - 1) * self._row_step

    @property
    def _row_step(self) -> int:
        return self._row_height - 3

    def _width_of(self, entry: Entry) -> float:
        text, sample = entry
        return (INDENT if sample else 0) + self._metrics.horizontalAdvance(text) + 2 + BETWEEN

    def _wrapped(self, entries: list[Entry], width: float, most_rows: int) -> list[list[Entry]]:
        rows: list[list[Entry]] = [[]]
        x = self._start
        for entry in entries:
            if x + self._width_of(entry) > width:
                if len(rows) == most_rows:
                    break
                rows.append([])
                x = MARGIN
            rows[-1].append(entry)
            x += self._width_of(entry)
        return rows

    def _count_the_rest(self, width: float) -> None:
        last = self.rows[-1]
        room = width - (self._start if len(self.rows) == 1 else MARGIN)
        room -= self._width_of(("and 000 more", None))
        while last and sum(map(self._width_of, last)) > room:
            last.pop()
            self.left_out += 1
        last.append((f"and {self.left_out} more", None))

    def paint(self, painter: QPainter, box: QRectF, scale: float) -> None:
        colors = self.drawn.look.colors
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setFont(self.font)
        painter.fillRect(box, QColor(colors.base))
        rule = QRectF(box.x(), box.y(), box.width(), 1)
        painter.fillRect(rule, mixed(colors.base, colors.line, 0.4))
        y = box.top() + self._row_height / 2 + 0.5
        x = self._paint_scale(painter, box.left() + MARGIN, y, scale)
        for row in self.rows:
            for entry in row:
                x = self._paint_entry(painter, x, y, entry)
            x = box.left() + MARGIN
            y += self._row_step
        painter.restore()

    def _paint_scale(self, painter: QPainter, x: float, y: float, scale: float) -> float:
        """Paint the scale bar with its length, and return where the next entry starts."""
        chart = self.drawn.chart
        length = _round_down(SCALE_BAR / scale * float(chart.unit.amount)) / chart.unit.amount
        end = x + length * scale
        painter.setPen(QPen(QColor(self.drawn.look.colors.text), 1.2))
        ticks = (QLineF(at, y - 3, at, y + 3) for at in (x, end))
        painter.drawLines([QLineF(x, y, end, y), *ticks])
        return self._paint_entry(painter, end + 6, y, (chart.distance(float(length)).rounded, None))

    def _paint_entry(self, painter: QPainter, x: float, y: float, entry: Entry) -> float:
        """Paint one entry of the legend, and return where the next starts."""
        text, sample = entry
        end = x + self._width_of(entry)
        if sample:
            sample(painter, QPointF(x + 10, y))
            x += INDENT
        box = QRectF(x, y - self._row_height / 2, end - x, self._row_height)
        draw_text(painter, box, text, self.drawn.look.colors.muted)
        return end
