"""Reports with their drawings, for paper, and the map as a picture."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from shipyard.drawing.costs import paint_costs
from shipyard.drawing.style import PAPER, draw_text, print_font, ready_to_paint
from shipyard.maps.chart import Chart
from shipyard.reports.blocks import Drawing, Report
from shipyard.reports.brief import brief
from shipyard.reports.stat_block import stat_block
from shipyard.ships.describe import Scale
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.ships.supplies import cost_by_category
from shipyard.travel.forecast import Forecast
from shipyard.travel.plan import Plan

PICTURE_SIZE, PICTURE_ZOOM = (1200, 850), 2
COSTS_TITLE = 27


def ship_pages(design: Design, scale: Scale) -> Report:
    rows = cost_by_category(evaluate(design))

    def paint(painter: QPainter, box: QRectF) -> None:
        paint_costs(painter, box.adjusted(0, COSTS_TITLE, 0, 0), rows, PAPER, 2)
        title = print_font(12, "Noto Serif")
        title.setBold(True)
        painter.setFont(title)
        draw_text(painter, QRectF(box.left(), box.top() + 4, box.width(), 17), "Cost", "black")
        painter.fillRect(QRectF(box.left(), box.top() + 22, box.width(), 1), QColor("black"))

    chart = Drawing(COSTS_TITLE + 16 * -(-len(rows) // 2), paint)
    return stat_block(design, scale, chart=chart if rows else None)


def _paint_map(painter: QPainter, box: QRectF, chart: Chart, plan: Plan | None) -> None:
    from shipyard.drawing.chart import ChartPainter, View, paint_route, paint_scale

    drawn = ChartPainter(chart, PAPER)
    route: Sequence[tuple[float, float]] = (
        [(w.x, w.y) for w in plan.voyage.waypoint] if plan else []
    )
    near_route = route and len(chart.place) > 60
    view = View.fitting(route if near_route else [*drawn.extent(), *route], box)
    painter.setClipRect(box)
    drawn.paint(painter, box, view)
    if plan:
        paint_route(painter, view, plan, PAPER)
        drawn.paint_stops(painter, view, plan)
    paint_scale(painter, box, view, chart, PAPER)
    painter.setPen(QColor(PAPER.line))
    painter.setBrush(QColor("transparent"))
    painter.drawRect(box)


def map_picture(chart: Chart, plan: Plan | None) -> bytes:
    ready_to_paint()
    width, height = PICTURE_SIZE
    image = QImage(width * PICTURE_ZOOM, height * PICTURE_ZOOM, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(PICTURE_ZOOM, PICTURE_ZOOM)
        painter.setFont(print_font(14))
        _paint_map(painter, QRectF(0, 0, width, height), chart, plan)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def voyage_pages(plan: Plan, odds: Forecast | None, chart: Chart | None) -> Report:
    from shipyard.drawing.curves import Curves
    from shipyard.drawing.fuel_plot import FuelPlot
    from shipyard.drawing.histogram import paint_histogram

    spread = odds.spread if odds else None

    def plot(painter: QPainter, box: QRectF) -> None:
        curves, widget = Curves(plan), FuelPlot(PAPER, print_font(11))
        widget.show_curves(curves, curves.lines(), odds)
        if spread:
            paint_histogram(painter, box.adjusted(box.width() - 150, 4, 0, -4), spread, PAPER)
        widget.paint_on_paper(painter, box.adjusted(0, 0, -160 if spread else 0, 0))

    drawings = [Drawing(220, plot)] if plan.rows else []
    if chart:
        drawings.append(Drawing(340, lambda p, box: _paint_map(p, box, chart, plan)))
    return brief(plan, odds, drawings=drawings)
