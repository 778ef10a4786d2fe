"""This module prints a picture of each orbit between two planets that a voyage flies."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from shipyard.base_model import slug
from shipyard.drawing.maps.map_labels import LabelSettings
from shipyard.drawing.maps.map_style import PLAIN
from shipyard.drawing.maps.route import DrawnRoute, FlightArc, arcs_of
from shipyard.drawing.maps.star_system import StarSystemPainter
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.maps.world_looks import KNOWN_WORLDS
from shipyard.drawing.style import print_font
from shipyard.maps.map_model import Chart, Place
from shipyard.reports.paper.page_layout import PageStrip, beside, drawn, gap
from shipyard.reports.paper.typesetting import TextStyle, lines
from shipyard.travel.enums import LegKind
from shipyard.travel.leg import CrossingEnd
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import Plan
from shipyard.units import Distance, duration

MOST_PICTURES = 12
HEIGHT, BETWEEN, MARGIN = 175, 12, 14


def transfer_pictures(plan: Plan, atlas: Chart | None, width: float) -> list[PageStrip]:
    """Draw each transfer with both its planets where they are when it leaves and when it arrives.

    They go two to a row. A lone transfer needs none if the voyage's map is printed and shows it.
    """
    arcs = (arc for row in plan.rows for arc in arcs_of(row, (0, 0)))
    orbits = (arc for arc in arcs if arc.way == FlightPath.ORBIT and not arc.crossing.is_local)
    transfers: list[list[FlightArc]] = []
    for arc in orbits:
        if arc.span[0] == 0 or not transfers:
            transfers.append([])
        transfers[-1].append(arc)
    if len(transfers) == 1 and atlas and plan.voyage.leg[transfers[0][0].leg].crosses:
        return []
    half = (width - BETWEEN) / 2
    pictures = [_picture(each, atlas, half) for each in transfers[:MOST_PICTURES]]
    strips = []
    for first in range(0, len(pictures), 2):
        pair = zip((0, half + BETWEEN), pictures[first : first + 2], strict=False)
        strips += [gap(10), *beside(*pair)]
    return strips


def _picture(arcs: list[FlightArc], atlas: Chart | None, width: float) -> list[PageStrip]:
    first = arcs[0]
    crossing = first.crossing
    ends = crossing.origin, crossing.destination
    places = {place.name: place for end in ends if (place := _place(end, atlas))}
    chart = Chart(
        kind=LegKind.INTERPLANETARY,
        unit=Distance.read("1 AU"),
        star_mass=crossing.mass,
        place=tuple(places.values()),
    )
    reach = max((place.orbit.farthest for place in places.values() if place.orbit), default=0)

    def art(painter: QPainter, box: QRectF) -> None:
        system = StarSystemPainter(chart, PLAIN, LabelSettings(print_font(11), grows=False))
        system.route = DrawnRoute(arcs=tuple(arcs))
        shown = [(-reach, -reach), (reach, reach), *(each.end for each in system.stretches)]
        system.paint(painter, box, MapViewport.fitting(shown, box, MARGIN), whole=True)
        painter.setPen(QPen(QColor(PLAIN.colors.muted), 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)

    names = " to ".join(end.world.name for end in ends)
    caption = f"Leg {first.leg + 1}: {names}, {duration(first.days * 24)}"
    return [*lines(caption, width, TextStyle(12, bold=True)), gap(4), drawn(width, HEIGHT, art)]


def _place(end: CrossingEnd, atlas: Chart | None) -> Place | None:
    """Return one end of a flight as a planet on its orbit, looking as it does on its map.

    Return None for open space, and for an uncharted place, whose orbit the players must not see.
    """
    name = end.world.name
    systems = (chart for _, chart in atlas.maps() if chart.is_system) if atlas else ()
    place = next((each for chart in systems for each in chart.place if each.name == name), None)
    if place is None and slug(name) in KNOWN_WORLDS:
        place = Place(name=name, x=1, y=0)
    return place and place.edit(orbit=end.orbit, moon_of="", moon_radius=None, fuel=False)
