"""This module paints a map with a voyage's route on it, for a page or as a picture."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from shipyard.drawing.maps.legend import MapKey, key_height
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_painter import ChartPainter
from shipyard.drawing.maps.map_style import PLAIN, MapStyle, map_style_of
from shipyard.drawing.maps.route import DrawnRoute, route_of
from shipyard.drawing.maps.star_system import painter_for
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.maps.zones_and_realms import realm_shape
from shipyard.drawing.style import LIGHT, png_of, print_font, ready_to_paint
from shipyard.maps.map_model import Chart, Point
from shipyard.maps.territory import Territory
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Within

PICTURE_SIZE, PICTURE_ZOOM = (1200, 850), 2
CROWDED = 60  # places; a map with more is cropped to the route
KEY_SHARE = 0.25  # of a map's height, at most
MARGIN = 3.4  # ems, which leave room for the name of a place at the edge


def paint_map(
    painter: QPainter,
    box: QRectF,
    chart: Chart,
    plan: Plan | None,
    label: Callable[[str], str] = str,
    look: MapStyle = PLAIN,
    within: Within = (),
) -> None:
    """Paint a map with a voyage's route on it, each leg marked with its number.

    `label` turns a place's name into the text to write for it.
    """
    lettering = LabelSettings(painter.font(), label, numbers_legs=True, grows=False)
    route = route_of(plan, within) if plan else DrawnRoute()
    paint_route_map(painter, box, chart, route, look, lettering)


def paint_route_map(
    painter: QPainter,
    box: QRectF,
    chart: Chart,
    route: DrawnRoute,
    look: MapStyle = PLAIN,
    lettering: LabelSettings | None = None,
    shown: Sequence[Point] = (),
) -> None:
    """Paint a map with a route and a key. It is cropped to `shown`, or if crowded to the route."""
    font = painter.font()
    drawn = painter_for(chart, look, lettering or LabelSettings(font, grows=False))
    drawn.route = route
    shown = shown or _in_view(drawn)
    most_rows = max(1, int(box.height() * KEY_SHARE / key_height(font)))
    margin = MARGIN * painter.fontInfo().pixelSize()
    if chart.is_system:  # whose names go wherever there is room
        margin /= 2
    room = key_height(font)
    while True:  # a taller key shrinks the map, which may bring more realms into it
        above = box.adjusted(0, 0, 0, -room)
        view = MapViewport.fitting(shown, above, margin)
        key = MapKey(drawn, box.width(), most_rows, _realms_in(above, view, drawn))
        if key.height <= room:
            break
        room = key.height
    drawn.paint(painter, above, view, whole=True)
    key.paint(painter, box.adjusted(0, above.height(), 0, 0), view.scale)
    if look.is_plain:
        painter.setPen(QPen(QColor(look.colors.muted), 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)


def _realms_in(box: QRectF, view: MapViewport, drawn: ChartPainter) -> list[Territory]:
    """Return the realms that show in a box of pixels, which are all that its key needs."""
    from_origin = box.translated(-view.x, -view.y)
    realms = drawn.features.territories
    return [
        each for each in realms if realm_shape(each.outlines, view.scale).intersects(from_origin)
    ]


def _in_view(drawn: ChartPainter) -> Sequence[Point]:
    stops = drawn.route.stops
    if drawn.chart.is_system:
        return drawn.extent
    if stops and len(drawn.chart.place) > CROWDED:
        return stops
    return [*drawn.extent, *stops]


def map_picture(chart: Chart, plan: Plan | None) -> bytes:
    """Draw a map as a PNG, as it looks on screen, with the voyage's route if there is a plan."""
    ready_to_paint()
    width, height = PICTURE_SIZE
    image = QImage(width * PICTURE_ZOOM, height * PICTURE_ZOOM, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(PICTURE_ZOOM, PICTURE_ZOOM)
        painter.setFont(print_font(15))
        paint_map(
            painter, QRectF(0, 0, width, height), chart, plan, look=map_style_of(chart, LIGHT)
        )
    return png_of(image)
