"""This module paints a small picture of a voyage, a map or a campaign, with no words in it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from shipyard.campaign.journal_text import Journal
from shipyard.drawing.fuel_curves import FuelCurves
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_style import map_style_of
from shipyard.drawing.maps.route import route_of
from shipyard.drawing.maps.star_system import painter_for
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.money_plot import balance_steps
from shipyard.drawing.style import Colors, faded
from shipyard.maps.map_model import Chart
from shipyard.travel.plan import Plan

MAP_ZOOM = 0.45  # so that places and lines are in proportion to so small a map


def paint_small_map(
    painter: QPainter, box: QRectF, chart: Chart, plan: Plan | None, colors: Colors
) -> None:
    painter.save()
    painter.translate(box.topLeft())
    painter.scale(MAP_ZOOM, MAP_ZOOM)
    area = QRectF(QPointF(), box.size() / MAP_ZOOM)
    drawn = painter_for(
        chart, map_style_of(chart, colors), LabelSettings(painter.font(), is_written=False)
    )
    if plan:
        drawn.route = route_of(plan)
    drawn.paint(painter, area, MapViewport.fitting(drawn.extent, area, 16), whole=True)
    painter.restore()


def paint_small_curve(painter: QPainter, box: QRectF, plan: Plan, colors: Colors) -> None:
    curves = FuelCurves(plan)
    if not curves.lanes:
        return
    curve = curves.curve(plan, curves.lanes[0].tank, "", "plan")
    if not (curve.xs and curves.edges[-1]):
        return
    across = box.width() / curves.edges[-1]
    up = box.height() * 0.8 / curves.lanes[0].top
    line = [
        QPointF(box.left() + x * across, box.bottom() - y * up)
        for x, y in zip(curve.xs, curve.ys, strict=True)
    ]
    _paint_line(painter, box, line, colors)


def paint_small_balance(painter: QPainter, box: QRectF, journal: Journal, colors: Colors) -> None:
    steps = balance_steps(journal)
    across = box.width() / (steps[-1].hours or 1)
    up = box.height() * 0.8 / (max(step.balance for step in steps) or 1)
    line = [QPointF(box.left() + x * across, box.bottom() - y * up) for x, y, _ in steps]
    _paint_line(painter, box, line, colors)


def _paint_line(painter: QPainter, box: QRectF, line: list[QPointF], colors: Colors) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(colors.accent, 0.16))
    painter.drawPolygon(QPolygonF([box.bottomLeft(), *line, QPointF(line[-1].x(), box.bottom())]))
    painter.setPen(QPen(QColor(colors.accent), 2))
    painter.drawPolyline(QPolygonF(line))
