"""A system's map. The star and the orbits keep still; the planets and the ship move by the date."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from shipyard.dates import Date
from shipyard.drawing.chart.labels import Lettering
from shipyard.drawing.chart.look import Look
from shipyard.drawing.chart.marks import Mark, disc, paint_glow, paint_mark
from shipyard.drawing.chart.painter import ONE_LINE, ChartPainter
from shipyard.drawing.chart.route import (
    SHIP_RADIUS,
    Arc,
    Route,
    Stretch,
    paint_halt,
    paint_ship,
    paint_stretches,
)
from shipyard.drawing.chart.view import View, square
from shipyard.drawing.style import faded, resized
from shipyard.maps.chart import Chart, Place, Point
from shipyard.maps.systems import System
from shipyard.travel.sky import ellipse, state
from shipyard.travel.transfers import path_of

STAR, PLANET, MOON = 9, 6.5, 3.5  # radii, in pixels
MOON_RING = 19  # pixels from its planet, since at a system's scale it would be on top of it
STARLIGHT = "#ffe9a8"
PIECES = 40  # of a curved flight, as it is drawn
NO_ROUTE = Route()


def painter_for(chart: Chart, look: Look, lettering: Lettering) -> ChartPainter:
    return (SystemPainter if chart.is_system else ChartPainter)(chart, look, lettering)


def _name_of(place: Place) -> str:
    return f"({place.name})" if place.hidden else place.name


class SystemPainter(ChartPainter):
    def __init__(self, chart: Chart, look: Look, lettering: Lettering) -> None:
        super().__init__(chart.edit(place=(), link=(), inner={}), look, lettering)
        self.chart, self.system = chart, System(chart)
        self.orbits = {p.name: self.system.orbit_of(p) for p in chart.place if not p.moon_of}
        self._rings = {n: ellipse(o, 360)[:, :2] / self.system.au for n, o in self.orbits.items()}
        self._at_point = {place.point: place for place in chart.place}
        self._planets: tuple[Date | None, dict[str, Point]] = None, {}
        self._stretches: tuple[Route, list[Stretch]] = NO_ROUTE, []

    @property
    def still_route(self) -> Route:
        return NO_ROUTE

    @property
    def day(self) -> Date:
        return self.date or self.route.date or self.chart.drawn_on

    @property
    def extent(self) -> list[Point]:
        """The orbits that the route visits. Else the inner ones, which a fit to all would hide."""
        visited = (self._at_point.get(point) for point in self.route.stops)
        radii = [self.system.orbit_of(place).farthest for place in visited if place]
        if len(radii) < 2:
            every = sorted(orbit.farthest for orbit in self.orbits.values()) or [1.0]
            radii += [radius for radius in every if radius <= 5 * every[0]]
        reach = max(radii) / self.system.au
        flown = [point for each in self.stretches for point in (each.start, each.end)]
        return [(-reach, -reach), (reach, reach), *flown]

    def _planet(self, name: str) -> Point:
        if self._planets[0] != self.day:
            days, mass, au = self.day.hours / 24, self.system.mass, self.system.au
            found = {n: state(orbit, mass, days)[0] / au for n, orbit in self.orbits.items()}
            self._planets = self.day, {n: (float(x), float(y)) for n, (x, y, _) in found.items()}
        return self._planets[1][name]

    def _pixel_of(self, view: View, place: Place) -> QPointF:
        at = view.pixel(self._planet(place.moon_of or place.name))
        if not place.moon_of:
            return at
        moons = [each.name for each in self.chart.place if each.moon_of == place.moon_of]
        angle = math.tau * (0.375 - moons.index(place.name) / max(5, len(moons)))
        return at + QPointF(math.cos(angle), -math.sin(angle)) * MOON_RING

    def _in_view(self, view: View) -> Iterator[tuple[int, Place]]:
        """Planets first. Their moons are left out while they crowd the star."""
        for number, place in sorted(enumerate(self.chart.place), key=lambda p: bool(p[1].moon_of)):
            radius = self.orbits[place.moon_of or place.name].radius / self.system.au
            if not place.moon_of or radius * view.scale > 3 * MOON_RING:
                yield number, place

    def pixel(self, view: View, point: Point) -> QPointF:
        place = self._at_point.get(point)
        return self._pixel_of(view, place) if place else self._ship(view) or view.pixel(point)

    def nearest(self, view: View, pixel: QPointF, within: float = 12) -> int | None:
        offsets = ((self._pixel_of(view, place) - pixel, n) for n, place in self._in_view(view))
        gap, number = min(((math.hypot(o.x(), o.y()), n) for o, n in offsets), default=(0, None))
        return number if gap <= within else None

    def arrivals(self, view: View) -> Iterator[tuple[Arc, QPointF]]:
        for arc in self.route.arcs:
            if arc.span[1] == 1 and not arc.crossing.is_local:
                yield arc, view.pixel(self._along(arc, [1])[0])

    def _along(self, arc: Arc, shares: Iterable[float]) -> list[Point]:
        points, times = path_of(arc.crossing, arc.depart, arc.days, arc.way)
        xs, ys = (np.interp(list(shares), times, points[:, n] / self.system.au) for n in (0, 1))
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    @property
    def stretches(self) -> list[Stretch]:
        if self._stretches[0] is not self.route:
            self._stretches = self.route, [s for a in self.route.arcs for s in self._pieces(a)]
        return self._stretches[1]

    def _pieces(self, arc: Arc) -> Iterator[Stretch]:
        if arc.crossing.is_local:
            return
        times = path_of(arc.crossing, arc.depart, arc.days, arc.way)[1]
        low, high = arc.span
        shares = [low, *(t for t in times[:: len(times) // PIECES + 1] if low < t < high), high]
        points = self._along(arc, shares)
        levels = np.interp(shares, arc.span, arc.fuel or (0, 0)).tolist()
        for n in range(len(points) - 1):
            yield Stretch(
                arc.leg, points[n], points[n + 1], arc.fuel and (levels[n], levels[n + 1])
            )

    def _ship(self, view: View) -> QPointF | None:
        """Where the plan has it on the day."""
        today, stops = self.day.hours / 24, self.route.stops
        place = self._at_point.get(stops[0]) if stops else None
        for arc in (each for each in self.route.arcs if each.fuel and each.depart < today):
            share = min(arc.span[1], (today - arc.depart) / (arc.days or 1e-9))
            if share == 1:
                place = self._at_point.get(arc.goal)
            elif not arc.crossing.is_local and (share < arc.span[1] or arc.is_last):
                return view.pixel(self._along(arc, [share])[0])
        return self._pixel_of(view, place) if place else None

    def halt_pixel(self, view: View) -> QPointF | None:
        """Gives where a voyage that fails ends: the end of its path, which the planet has left."""
        halt, flown = self.route.halt, [arc for arc in self.route.arcs if arc.fuel]
        if halt and flown and not flown[-1].crossing.is_local:
            return view.pixel(self._along(flown[-1], [flown[-1].span[1]])[0])
        return self.pixel(view, halt) if halt in self._at_point else None

    def paint(self, painter: QPainter, box: QRectF, view: View, whole: bool = False) -> None:
        super().paint(painter, box, view, whole)
        look = self.look
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(faded(look.colors.line, 1 if look.is_plain else 0.45), 1))
        for ring in self._rings.values():
            painter.drawPolyline(QPolygonF([view.pixel(point) for point in ring.tolist()]))
        star, rim = view.pixel((0, 0)), QPen(QColor(look.colors.muted)) if look.is_plain else None
        if not look.is_plain:
            paint_glow(painter, star, STAR * 5, STARLIGHT)
        disc(painter, star, STAR, QColor(STARLIGHT), rim)
        self._flights(painter, view)
        if whole:
            self.paint_moving(painter, view)
        painter.restore()

    def _flights(self, painter: QPainter, view: View) -> None:
        """Each with a ring where it starts and ends, since the planets will have moved on."""
        look = self.look
        if self.stretches:
            paint_stretches(painter, view, self.stretches, look, arrows=False)
        for arc in (each for each in self.route.arcs if not each.crossing.is_local):
            ends = self._along(arc, [share for share in (0, 1) if share in arc.span])
            for point in ends:
                pen = QPen(QColor(look.colors.text), 1.2)
                disc(painter, view.pixel(point), 4, QBrush(look.colors.base), pen)

    def paint_moving(self, painter: QPainter, view: View) -> None:
        look = self.look
        shown = [(place, self._pixel_of(view, place)) for _, place in self._in_view(view)]
        for place, at in shown:
            paint_mark(painter, at, Mark.of(place), MOON if place.moon_of else PLANET, look)
        taken = [square(at, PLANET) for _, at in shown] + [square(view.pixel((0, 0)), STAR)]
        if halt := self.halt_pixel(view):
            paint_halt(painter, halt + QPointF(9, 9), look)
        if ship := self._ship(view):
            is_docked = any(at == ship for _, at in shown)
            ship += QPointF(-14, 14) if is_docked else QPointF()
            paint_ship(painter, ship, SHIP_RADIUS * 0.8, look, False)
            taken.append(square(ship, SHIP_RADIUS * 0.8))
        if not self.lettering.is_written:
            return
        for place, at in shown:
            self._write(painter, _name_of(place), at, taken, is_minor=bool(place.moon_of))
        for arc, at in self.arrivals(view):
            goal = self._at_point.get(arc.goal)
            if goal and (self._pixel_of(view, goal) - at).manhattanLength() > 2 * MOON_RING:
                self._write(painter, f"{_name_of(goal)} on arrival", at, taken, is_minor=True)

    def _write(
        self, painter: QPainter, name: str, at: QPointF, taken: list[QRectF], is_minor: bool
    ) -> None:
        """Writes a name on the first side that is clear, if any is."""
        font = resized(self.lettering.font, 0.8 if is_minor else 0.95, bold=not is_minor)
        metrics, colors = QFontMetricsF(font), self.look.colors
        text = self.lettering.spelled(name)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, metrics.height() * 12)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
        across, down = (box.width() / 2 + PLANET + 4), (box.height() / 2 + PLANET + 2)
        for x, y in ((1, 0), (0, -1), (0, 1), (-1, 0)):
            box.moveCenter(at + QPointF(x * across, y * down))
            if not any(map(box.intersects, taken)):
                taken.append(box)
                painter.setFont(font)
                painter.fillRect(box.adjusted(0, 2, 0, -2), faded(colors.base, 0.55))
                painter.setPen(QColor(colors.muted if is_minor else colors.text))
                painter.drawText(box, ONE_LINE, text)
                return
