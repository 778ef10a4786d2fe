"""A voyage's route on its map: arrows coloured by the fuel left, and what happens on the way."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF

from shipyard.dates import Date
from shipyard.drawing.chart.look import Look
from shipyard.drawing.chart.marks import disc, paint_glow
from shipyard.drawing.chart.view import View, square
from shipyard.drawing.style import Colors, draw_icon, faded, mixed
from shipyard.maps.chart import Point
from shipyard.travel.engine import Halt
from shipyard.travel.leg import Crossing
from shipyard.travel.orbit import Way
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.voyage import Waypoint, Within

SHIP_RADIUS, BADGE_RADIUS = 13, 9
SHORTEST_ARROWED = 34  # pixels
ROUND = Qt.PenCapStyle.RoundCap


class Stretch(NamedTuple):
    leg: int
    start: Point
    end: Point
    fuel: tuple[float, float] | None  # shares of a tank at its ends; None if it is never flown

    def line(self, view: View) -> QLineF:
        return QLineF(view.pixel(self.start), view.pixel(self.end))


class Arc(NamedTuple):
    """Part of a flight among planets that move. Its dates are in days."""

    leg: int
    crossing: Crossing
    depart: float
    days: float
    way: Way
    goal: Point
    span: tuple[float, float]  # shares of the flight's time
    fuel: tuple[float, float] | None
    is_last: bool  # the ship gets no further


class Route(NamedTuple):
    """All that a map shows of a plan, so that an edit which changes none of it repaints nothing."""

    stretches: tuple[Stretch, ...] = ()
    stops: tuple[Point, ...] = ()
    refuels: tuple[Point, ...] = ()
    ship: Point | None = None
    halt: Point | None = None
    halt_text: str = ""
    arcs: tuple[Arc, ...] = ()
    date: Date | None = None  # that play has reached


def _shares(row: PlannedLeg) -> tuple[float, float] | None:
    if not (row.before and row.after):
        return None
    full, tank = float(row.rule.full), row.step.tank
    return (float(row.before[tank]) / full, float(row.after[tank]) / full) if full else (1, 1)


def _arcs(row: PlannedLeg, goal: Point) -> Iterator[Arc]:
    step, timing = row.step, row.step.timing
    if timing and timing.way and step.head.crossing:
        days = timing.hours / 24 / float(step.scale)
        flight = (
            step.head.crossing,
            timing.date.plus(timing.hours).hours / 24 - days,
            days,
            timing.way,
        )
        start, reached, end = (
            float(1 - step.scale * (1 - step.before - step.share * share))
            for share in (0, row.reached, 1)
        )
        for span, fuel in (((start, reached), _shares(row)), ((reached, end), None)):
            if span[0] < span[1]:
                yield Arc(step.index, *flight, goal, span, fuel, bool(row.ended))


def route_of(plan: Plan, within: Within = ()) -> Route:
    """On one of the voyage's maps. The ship is on it once play has begun."""
    voyage, stretches, arcs, refuels = plan.voyage, list[Stretch](), list[Arc](), list[Point]()
    goals = {each.id: each for each in voyage.waypoint}
    stops = [(each.x, each.y) for each in voyage.waypoint if each.within == within]
    doors = {(*within, w.place): (w.x, w.y) for w in voyage.waypoint if w.within == within}

    def seen_at(point: Waypoint) -> Point | None:
        """One on an inner map is at the place that holds it."""
        is_here = point.within == within
        return (point.x, point.y) if is_here else doors.get(point.within[: len(within) + 1])

    here = ship = seen_at(voyage.waypoint[0]) if goals else None
    halt, halt_text = None, ""
    for row in plan.rows:
        trace = row.step.leg.trace
        goal = goals.get(trace.to) if trace else None
        if trace and goal and (goal.within != within or trace.between_maps):
            here = seen_at(goal) or (here if row.ended else None)
        elif trace:
            start, end, share = trace.line[:2], trace.line[2:], float(row.reached)
            here = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            here = end if share == 1 else here
            parts = ((start, here, _shares(row)), (here, end, None))
            stretches += [Stretch(row.step.index, a, b, fuel) for a, b, fuel in parts if a != b]
            arcs += _arcs(row, end)
        # A leg that the GM put in by hand happens where the last one ended.
        if row.ended:
            halt, halt_text = here, "Runs dry" if row.ended == Halt.DRY else "Cannot fly"
        elif here and row.before and row.step.leg.refuels:
            refuels.append(here)
        if row.played or (row.ended and plan.has_run_dry):
            ship = here
    in_play = voyage.playing or bool(voyage.log)
    return Route(
        tuple(stretches),
        tuple(dict.fromkeys(stops)),
        tuple(dict.fromkeys(refuels)),
        ship if in_play else None,
        halt,
        halt_text,
        tuple(arcs),
        plan.today if arcs or len(stops) == 1 else None,
    )


def fuel_color(share: float, colors: Colors) -> QColor:
    share = min(1, max(0, share))
    low, high = (colors.error, colors.warning) if share < 0.5 else (colors.warning, colors.good)
    return mixed(low, high, share * 2 if share < 0.5 else share * 2 - 1)


def paint_stretches(
    painter: QPainter, view: View, stretches: Sequence[Stretch], look: Look, arrows: bool = True
) -> None:
    colors, width = look.colors, 2.4 if look.is_plain else 3.2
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
            # Past the middle, so that the way out and the way back each have their own.
            at, along = line.pointAt(0.58), (line.p2() - line.p1()) * (7.5 / line.length())
            across = QPointF(-along.y(), along.x()) * 0.9
            painter.setPen(QPen(QColor(colors.base), 1.2))
            painter.setBrush(_color_at(stretch, 0.58, colors))
            tail = at - along
            painter.drawPolygon(
                QPolygonF([at + along * 1.2, tail + across, at - along * 0.4, tail - across])
            )


def _color_at(stretch: Stretch, share: float, colors: Colors) -> QColor:
    if stretch.fuel is None:
        return QColor(colors.muted)
    return fuel_color(stretch.fuel[0] + (stretch.fuel[1] - stretch.fuel[0]) * share, colors)


def paint_lit(painter: QPainter, view: View, stretches: Iterable[Stretch], look: Look) -> None:
    """A glow along the legs that are selected or pointed at."""
    path = QPainterPath()
    for _, pieces in groupby(stretches, lambda stretch: stretch.leg):
        lines = [stretch.line(view) for stretch in pieces]
        first, last = (min(0.4, 16 / (lines[n].length() or 1)) for n in (0, -1))  # short of marks
        points = [lines[0].pointAt(first), *(line.p2() for line in lines[:-1])]
        path.addPolygon(QPolygonF([*points, lines[-1].pointAt(1 - last)]))
    for width in (15, 9):
        painter.strokePath(path, QPen(faded(look.colors.accent, 0.2), width, c=ROUND))


def paint_badge(painter: QPainter, box: QRectF, icon: str, color: str, look: Look) -> None:
    at, radius = box.center(), box.width() / 2
    disc(painter, at, radius - 0.6, QColor(look.colors.base), QPen(QColor(color), 1.2))
    draw_icon(painter, icon, color, square(at, radius * 0.62))


def paint_halt(painter: QPainter, at: QPointF, look: Look) -> None:
    colors = look.colors
    if not look.is_plain:
        paint_glow(painter, at, BADGE_RADIUS * 3, colors.error)
    disc(painter, at, BADGE_RADIUS, QColor(colors.error), QPen(QColor(colors.base), 1.5))
    painter.setPen(QPen(QColor(colors.base), 2.2, c=ROUND))
    for slant in (QPointF(3.4, 3.4), QPointF(3.4, -3.4)):
        painter.drawLine(at - slant, at + slant)


def paint_ship(painter: QPainter, at: QPointF, radius: float, look: Look, alarms: bool) -> None:
    colors = look.colors
    color = colors.error if alarms else colors.accent
    if not look.is_plain:
        paint_glow(painter, at, radius * 2.6, color)
    rim = QPen(QColor(colors.text if colors.is_dark else colors.base), radius / 8)
    disc(painter, at, radius - 1, QColor(color), rim)
    draw_icon(painter, "rocket", colors.base, square(at, radius * 0.6))


def joined_routes(plans: Iterable[Plan]) -> Route:
    """Gives the routes of several voyages on one map as a single one."""
    routes = [route_of(plan) for plan in plans]
    halted = next((each for each in routes if each.halt), Route())
    stretches = (stretch for each in routes for stretch in each.stretches)
    return halted._replace(
        stretches=tuple(stretch._replace(leg=n) for n, stretch in enumerate(stretches)),
        arcs=tuple(arc for each in routes for arc in each.arcs),
        stops=tuple(dict.fromkeys(point for each in routes for point in each.stops)),
        refuels=tuple(dict.fromkeys(point for each in routes for point in each.refuels)),
    )
