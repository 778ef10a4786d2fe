"""A map with a voyage's route on it, for a page or as a picture."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.drawing.chart.painter import ChartPainter, View, paint_route, paint_scale
from shipyard.drawing.style import CENTRE, PAPER, draw_text, png_of, print_font, ready_to_paint
from shipyard.maps.chart import Chart
from shipyard.travel.plan import Plan

PICTURE_SIZE, PICTURE_ZOOM = (1200, 850), 2
CROWDED = 60  # places; a map with more is cropped to the route
MARGIN = 46  # leaves room for the name of a place at the edge
SHORTEST_NUMBERED, STOP_RADIUS = 24, 7
MOST_NUMBERED = 200  # legs
BY_A_STOP = ((0, 0), (-18, 16), (0, 16), (18, 16))  # its ring and its name
COLORS = PAPER._replace(line="#c4c4c4")


def paint_map(
    painter: QPainter,
    box: QRectF,
    chart: Chart,
    plan: Plan | None,
    label: Callable[[str], str] = str,
) -> None:
    drawn = ChartPainter(chart, COLORS, label)
    route = [(each.x, each.y) for each in plan.voyage.waypoint] if plan else []
    near_route = route and len(chart.place) > CROWDED
    view = View.fitting(route if near_route else [*drawn.extent(), *route], box, MARGIN)
    painter.setClipRect(box)
    drawn.keep_clear(route)
    drawn.paint(painter, box, view)
    if plan:
        stops = [view.pixel(point) for point in dict.fromkeys(route)]
        paint_route(painter, view, plan, COLORS, within=_around(stops, box))
        _number_legs(painter, view, plan, stops)
        drawn.paint_stops(painter, view, plan)
    paint_scale(painter, box, view, chart, COLORS)
    painter.setClipping(False)
    painter.setPen(QPen(QColor(PAPER.muted), 0.8))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


def _around(stops: Sequence[QPointF], box: QRectF) -> QPainterPath:
    """Without colour, a route across a place would hide whether it has fuel."""
    area = QPainterPath()
    area.addRect(box)
    for stop in filter(box.contains, stops):
        area.addEllipse(stop, STOP_RADIUS, STOP_RADIUS)
    return area


def _number_legs(painter: QPainter, view: View, plan: Plan, stops: Sequence[QPointF]) -> None:
    """Each leg's number in the table, on a disc that points the way."""
    painter.save()
    font = print_font(8)
    font.setBold(True)
    painter.setFont(font)
    taken = [stop + QPointF(*offset) for stop in stops for offset in BY_A_STOP]
    for row in plan.rows[:MOST_NUMBERED]:
        if (trace := row.step.leg.trace) is None:
            continue
        line = QLineF(view.pixel(trace.line[:2]), view.pixel(trace.line[2:]))
        spots = (line.pointAt(share) for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.05))
        free = (s for s in spots if all(QLineF(s, other).length() > 15 for other in taken))
        if line.length() < SHORTEST_NUMBERED or (at := next(free, None)) is None:
            continue
        taken.append(at)
        text = str(row.step.index + 1)
        radius = max(6.5, painter.fontMetrics().horizontalAdvance(text) / 2 + 2)
        along = (line.p2() - line.p1()) * (radius / line.length())
        across = QPointF(-along.y(), along.x()) * 0.85
        painter.setPen(QPen(QColor("black"), 1))
        painter.setBrush(QColor("black"))
        base = at + along * 0.5
        painter.drawPolygon(QPolygonF([base + across, at + along * 2, base - across]))
        painter.setBrush(QColor("white"))
        painter.drawEllipse(at, radius, radius)
        draw_text(painter, QRectF(at.x() - 20, at.y() - 8, 40, 16), text, "black", CENTRE)
    painter.restore()


def map_picture(chart: Chart, plan: Plan | None) -> bytes:
    ready_to_paint()
    width, height = PICTURE_SIZE
    image = QImage(width * PICTURE_ZOOM, height * PICTURE_ZOOM, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(PICTURE_ZOOM, PICTURE_ZOOM)
        painter.setFont(print_font(14))
        paint_map(painter, QRectF(0, 0, width, height), chart, plan)
    return png_of(image)
