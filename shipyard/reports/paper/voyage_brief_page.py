"""This module prints the voyage brief: the verdict and the map, then the plot, legs and odds."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from shipyard.drawing.arrival_histogram import paint_histogram
from shipyard.drawing.fuel_curves import FuelCurves
from shipyard.drawing.fuel_plot import FuelPlot
from shipyard.drawing.style import PAPER, print_font
from shipyard.maps.map_model import Chart
from shipyard.reports.paper.page_layout import (
    PageStrip,
    beside,
    drawn,
    gap,
    height_of,
    kept_with_next,
    paginated,
    with_background,
)
from shipyard.reports.paper.report_page import block_strips
from shipyard.reports.paper.route_map import paint_map
from shipyard.reports.paper.tick_boxes import with_room_to_write
from shipyard.reports.paper.transfer_pictures import transfer_pictures
from shipyard.reports.paper.typesetting import (
    ACCENT,
    SANS,
    SMALL,
    TINT,
    TextStyle,
    lines,
    title,
    width_of,
)
from shipyard.reports.report_model import Block
from shipyard.reports.voyage_brief import crafts_line, detail_blocks
from shipyard.reports.voyage_verdict import verdict
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Within
from shipyard.travel.voyage_odds import Forecast
from shipyard.units import chance

SMALLEST_MAP, LARGEST_MAP, HISTOGRAM_WIDTH = 290, 420, 150
SMALLEST_OVERVIEW = 200  # of a system whose transfers have pictures of their own
PLOT_UNDER_MAP, PLOT_ALONE = 170, 270
WIDEST_NAME = 134  # on the map or the plot


class _LongNames:
    """This class replaces names too long for a drawing with short numbered labels.

    It also lays out a key that spells them out beneath the drawing.
    """

    def __init__(self, word: str) -> None:
        self.word = word
        self.notes: dict[str, str] = {}

    def label(self, name: str) -> str:
        if width_of(name, TextStyle(10, SANS)) <= WIDEST_NAME:
            return name
        return self.notes.setdefault(name, f"{self.word} {len(self.notes) + 1}")

    def key(self, width: float) -> list[PageStrip]:
        strips = [gap(3)]
        for name, mark in self.notes.items():
            strips += lines(name, width, SMALL, lead=f"{mark}:")
        return strips


def brief_pages(
    plan: Plan, odds: Forecast | None, chart: Chart | None, size: QSizeF, more: Sequence[Block] = ()
) -> list[list[PageStrip]]:
    width = size.width()
    top = [*title(plan.voyage.name, crafts_line(plan), width), gap(8)]
    top += [*_verdict(plan, odds, width), gap(10)]
    rest = _plot(plan, odds, width, PLOT_UNDER_MAP if chart else PLOT_ALONE)
    rest += block_strips([*detail_blocks(plan, odds), *more], width)
    transfers = transfer_pictures(plan, chart, width)
    rest += transfers
    if chart:
        room = size.height() - height_of(top) - height_of(rest) - 12
        is_shown_twice = transfers and chart.is_system and room >= SMALLEST_OVERVIEW
        least = SMALLEST_OVERVIEW if is_shown_twice else SMALLEST_MAP
        top += [*_map(plan, chart, width, min(max(room, least), LARGEST_MAP)), gap(7)]
        rest += _inner_maps(plan, chart, width)
    return with_room_to_write(paginated([*top, *rest], size.height()), size)


def _verdict(plan: Plan, odds: Forecast | None, width: float) -> list[PageStrip]:
    def panel(painter: QPainter, box: QRectF) -> None:
        painter.fillRect(box, QColor(TINT))
        painter.fillRect(QRectF(box.left(), box.top(), 4, box.height()), QColor(ACCENT))

    text = lines(verdict(plan), width - 28, TextStyle(15, bold=True))
    if odds and plan.has_dice:
        text += lines(f"Chance of arriving: {chance(odds.arrive)}.", width - 28, TextStyle(12))
    return with_background(beside((16, [gap(7), *text, gap(8)])), width, panel)


def _inner_maps(plan: Plan, atlas: Chart, width: float) -> list[PageStrip]:
    """Draw each nested map, such as a planet's surface, across which a voyage's route travels."""
    maps = dict(atlas.maps())
    hops = pairwise(each.within for each in plan.voyage.waypoint)
    crossed = [start for start, end in hops if start and start == end and start in maps]
    found: list[PageStrip] = []
    for within in dict.fromkeys(crossed):
        name = lines(maps[within].name, width, TextStyle(12, bold=True))
        found += [
            gap(10),
            *kept_with_next([*name, gap(4)]),
            *_map(plan, maps[within], width, SMALLEST_MAP, within),
        ]
    return found


def _map(
    plan: Plan, chart: Chart, width: float, height: float, within: Within = ()
) -> list[PageStrip]:
    names = _LongNames("Name")

    def art(painter: QPainter, box: QRectF) -> None:
        painter.setFont(print_font(11))
        paint_map(painter, box, chart, plan, names.label, within=within)

    nowhere = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nowhere) as rehearsal:  # finds which names are on the map
        art(rehearsal, QRectF(0, 0, width, height))
    return [drawn(width, height, art), *names.key(width)]


def _plot(plan: Plan, odds: Forecast | None, width: float, height: float) -> list[PageStrip]:
    if not plan.rows:
        return []
    names = _LongNames("Line")
    curves = FuelCurves(plan)
    plotted = curves.lines()
    if len(plotted) > len(curves.lanes):  # the ship's own lines need no legend
        plotted = [line._replace(name=names.label(line.name)) for line in plotted]
    spread = odds.spread if odds else None

    def art(painter: QPainter, box: QRectF) -> None:
        painter.setFont(print_font(11))
        widget = FuelPlot(PAPER, print_font(11))
        widget.show_curves(curves, plotted, odds)
        if spread:
            corner = box.adjusted(box.width() - HISTOGRAM_WIDTH, 4, 0, -4)
            paint_histogram(painter, corner, spread, PAPER)
            box = box.adjusted(0, 0, -HISTOGRAM_WIDTH - 10, 0)
        widget.paint_on_paper(painter, box)

    return [drawn(width, height, art), *names.key(width), gap(4)]
