"""This module works out and paints a voyage's route on its map.

Arrows are coloured by the fuel left, and badges show what happens on the way.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.dates import Calendar, Date
from shipyard.drawing.maps.map_style import MapStyle
from shipyard.drawing.maps.places_and_links import disc, paint_glow
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import Colors, draw_icon, faded, mixed
from shipyard.maps.map_model import Point
from shipyard.travel.leg import SystemCrossing
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.voyage import Waypoint, Within

SHIP_RADIUS = 13
BADGE_RADIUS = 9
SHORTEST_ARROWED = 34  # pixels
ARROW_AT = 0.58  # past the middle, so that the way out and the way back each have their own
ROUND = Qt.PenCapStyle.RoundCap


class RouteStretch(NamedTuple):
    """A stretch is one straight piece of a voyage's route on a map."""

    leg: int
    start: Point
    end: Point
    fuel: tuple[float, float] | None  # shares of a tank at its ends; None if it is never flown

    def line(self, view: MapViewport) -> QLineF:
        return QLineF(view.pixel(self.start), view.pixel(self.end))


class FlightArc(NamedTuple):
    """A flight arc is part of a ship's path between orbiting planets, with its dates in days."""

    leg: int
    crossing: SystemCrossing
    depart: float
    days: float
    way: FlightPath
    goal: Point
    calendar: Calendar
    span: tuple[float, float]  # shares of the flight's time
    fuel: tuple[float, float] | None
    is_last: bool  # the ship gets no further

    def date_at(self, share: float) -> Date:
        """Return the date at a share of the flight's time."""
        return Date(self.calendar, (self.depart + self.days * share) * 24)


class DrawnRoute(NamedTuple):
    """This holds all that a map shows of a voyage: its path, stops, refuellings and ship.

    It compares by value, so an edit that changes none of it repaints nothing.
    """

    stretches: tuple[RouteStretch, ...] = ()
    stops: tuple[Point, ...] = ()
    refuels: tuple[Point, ...] = ()
    ship: Point | None = None
    halt: Point | None = None
    halt_text: str = ""
    arcs: tuple[FlightArc, ...] = ()
    date: Date | None = None  # that play has reached
    others: tuple[Point, ...] = ()  # other marked spots, whose places are named before the rest


def _shares(row: PlannedLeg) -> tuple[float, float] | None:
    """Return how full the fuel tank is, from 0 to 1, before and after a leg of a voyage.

    Return None if the voyage's plan does not get the ship through that leg.
    """
    if not (row.before and row.after):
        return None
    full = float(row.rule.full)
    if not full:
        return 1, 1
    tank = row.step.tank
    return float(row.before[tank]) / full, float(row.after[tank]) / full


def arcs_of(row: PlannedLeg, goal: Point) -> Iterator[FlightArc]:
    """Yield the arcs that draw a leg between planets: the part flown, then any part not flown."""
    step = row.step
    timing = step.timing
    crossing = step.crossing
    if not (timing and timing.way and crossing):
        return
    days = timing.hours / 24 / float(step.scale)
    depart = timing.date.plus(timing.hours).hours / 24 - days

    def of_flight(of_leg: Fraction | int) -> float:
        return float(1 - step.scale * (1 - step.before - step.share * of_leg))

    reached = of_flight(row.reached)
    parts = ((of_flight(0), reached, _shares(row)), (reached, of_flight(1), None))
    is_last = bool(row.ended)
    for start, end, fuel in parts:
        if start < end:
            yield FlightArc(
                step.index,
                crossing,
                depart,
                days,
                timing.way,
                goal,
                timing.date.calendar,
                (start, end),
                fuel,
                is_last,
            )


def _point_along(start: Point, end: Point, share: float) -> Point:
    if share == 1:
        return end
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def route_of(plan: Plan, within: Within = ()) -> DrawnRoute:
    """Return a planned voyage's route as it is drawn on one map.

    The ship is marked on it only once play has begun.
    """
    voyage = plan.voyage
    goals = {each.id: each for each in voyage.waypoint}
    on_this_map = [each for each in voyage.waypoint if each.within == within]
    stops = [(each.x, each.y) for each in on_this_map]
    inner_maps = {(*within, each.place): (each.x, each.y) for each in on_this_map}

    def seen_at(waypoint: Waypoint) -> Point | None:
        """Return where to draw a voyage's waypoint on this map, or None if it does not show here.

        A waypoint on a nested map, such as a planet's surface, is drawn at the place that contains
        it.
        """
        if waypoint.within == within:
            return waypoint.x, waypoint.y
        return inner_maps.get(waypoint.within[: len(within) + 1])

    stretches = list[RouteStretch]()
    arcs = list[FlightArc]()
    refuels = list[Point]()
    here = ship = seen_at(voyage.waypoint[0]) if goals else None
    halt = None
    halt_text = ""
    for row in plan.rows:
        # A leg that the GM put in by hand has no trace, and happens where the last one ended.
        if trace := row.step.leg.trace:
            goal = goals.get(trace.to)
            if goal and (goal.within != within or trace.between_maps):
                arrival = seen_at(goal)
                if arrival or not row.ended:
                    here = arrival
            else:
                start, end = trace.line[:2], trace.line[2:]
                here = _point_along(start, end, float(row.reached))
                if start != here:
                    stretches.append(RouteStretch(row.step.index, start, here, _shares(row)))
                if here != end:
                    stretches.append(RouteStretch(row.step.index, here, end, None))
                arcs += arcs_of(row, end)
        if row.ended:
            halt = here
            halt_text = "Runs dry" if row.ended == HaltReason.DRY else "Cannot fly"
        elif here and row.before and row.step.leg.refuels:
            refuels.append(here)
        if row.played or (row.ended and plan.has_run_dry):
            ship = here
    in_play = voyage.playing or bool(voyage.log)
    return DrawnRoute(
        stretches=tuple(stretches),
        stops=tuple(dict.fromkeys(stops)),
        refuels=tuple(dict.fromkeys(refuels)),
        ship=ship if in_play else None,
        halt=halt,
        halt_text=halt_text,
        arcs=tuple(arcs),
        date=plan.today if arcs or len(stops) == 1 else None,
    )


def fuel_color(share: float, colors: Colors) -> QColor:
    """Return the colour for a share of a tank, from red when empty through amber to green."""
    share = min(1, max(0, share))
    if share < 0.5:
        return mixed(colors.error, colors.warning, share * 2)
    return mixed(colors.warning, colors.good, share * 2 - 1)


def paint_stretches(
    painter: QPainter,
    view: MapViewport,
    stretches: Sequence[RouteStretch],
    look: MapStyle,
    arrows: bool = True,
) -> None:
    colors = look.colors
    width = 2.4 if look.is_plain else 3.2
    lines = [stretch.line(view) for stretch in stretches]
    painter.setPen(QPen(faded(colors.base, 0.8), width + 3.4, c=ROUND))
    painter.drawLines(lines)
    for stretch, line in zip(stretches, lines, strict=True):
        if stretch.fuel is None:
            painter.setPen(QPen(QColor(colors.muted), 1.8, Qt.PenStyle.DashLine))
        elif look.is_plain:
            painter.setPen(QPen(_color_at(stretch, 0.5, colors), width, c=ROUND))
        else:
            shades = QLinearGradient(line.p1(), line.p2())
            for share in (0, 0.25, 0.5, 0.75, 1):
                shades.setColorAt(share, _color_at(stretch, share, colors))
            painter.setPen(QPen(shades, width, c=ROUND))
        painter.drawLine(line)
    for stretch, line in zip(stretches, lines, strict=True):
        if arrows and line.length() >= SHORTEST_ARROWED:
            _paint_arrow(painter, stretch, line, colors)


def _paint_arrow(painter: QPainter, stretch: RouteStretch, line: QLineF, colors: Colors) -> None:
    at = line.pointAt(ARROW_AT)
    along = (line.p2() - line.p1()) * (7.5 / line.length())
    across = QPointF(-along.y(), along.x()) * 0.9
    tail = at - along
    painter.setPen(QPen(QColor(colors.base), 1.2))
    painter.setBrush(_color_at(stretch, ARROW_AT, colors))
    painter.drawPolygon(
        QPolygonF([at + along * 1.2, tail + across, at - along * 0.4, tail - across])
    )


def _color_at(stretch: RouteStretch, share: float, colors: Colors) -> QColor:
    if stretch.fuel is None:
        return QColor(colors.muted)
    before, after = stretch.fuel
    return fuel_color(before + (after - before) * share, colors)


def paint_highlighted_legs(
    painter: QPainter, view: MapViewport, stretches: Iterable[RouteStretch], look: MapStyle
) -> None:
    """Paint a glow on the map along the voyage's legs that are selected or under the mouse."""
    path = QPainterPath()
    for _, pieces in groupby(stretches, lambda stretch: stretch.leg):
        lines = [stretch.line(view) for stretch in pieces]
        # The glow stops short of the marks at its ends.
        first = min(0.4, 16 / (lines[0].length() or 1))
        last = min(0.4, 16 / (lines[-1].length() or 1))
        points = [lines[0].pointAt(first), *(line.p2() for line in lines[:-1])]
        path.addPolygon(QPolygonF([*points, lines[-1].pointAt(1 - last)]))
    for width in (15, 9):
        painter.strokePath(path, QPen(faded(look.colors.accent, 0.2), width, c=ROUND))


def paint_badge(painter: QPainter, box: QRectF, icon: str, color: str, look: MapStyle) -> None:
    at = box.center()
    radius = box.width() / 2
    disc(painter, at, radius - 0.6, QColor(look.colors.base), QPen(QColor(color), 1.2))
    draw_icon(painter, icon, color, square(at, radius * 0.62))


def paint_halt(painter: QPainter, at: QPointF, look: MapStyle) -> None:
    colors = look.colors
    if not look.is_plain:
        paint_glow(painter, at, BADGE_RADIUS * 3, colors.error)
    disc(painter, at, BADGE_RADIUS, QColor(colors.error), QPen(QColor(colors.base), 1.5))
    painter.setPen(QPen(QColor(colors.base), 2.2, c=ROUND))
    for slant in (QPointF(3.4, 3.4), QPointF(3.4, -3.4)):
        painter.drawLine(at - slant, at + slant)


def paint_ship(painter: QPainter, at: QPointF, radius: float, look: MapStyle, alarms: bool) -> None:
    colors = look.colors
    color = colors.error if alarms else colors.accent
    if not look.is_plain:
        paint_glow(painter, at, radius * 2.6, color)
    rim = QPen(QColor(colors.text if colors.is_dark else colors.base), radius / 8)
    disc(painter, at, radius - 1, QColor(color), rim)
    draw_icon(painter, "rocket", colors.base, square(at, radius * 0.6))


def joined_routes(plans: Iterable[Plan]) -> DrawnRoute:
    """Return the routes of several voyages on one map as a single route."""
    routes = [route_of(plan) for plan in plans]
    halted = [each for each in routes if each.halt]
    first_halted = halted[0] if halted else DrawnRoute()
    stretches = (stretch for each in routes for stretch in each.stretches)
    return first_halted._replace(
        stretches=tuple(stretch._replace(leg=n) for n, stretch in enumerate(stretches)),
        arcs=tuple(arc for each in routes for arc in each.arcs),
        stops=tuple(dict.fromkeys(point for each in routes for point in each.stops)),
        refuels=tuple(dict.fromkeys(point for each in routes for point in each.refuels)),
    )
