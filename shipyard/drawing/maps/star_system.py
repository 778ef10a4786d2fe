"""This module paints the map of a star system.

The star and the orbits keep still, and the planets and the ship move with the date.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from shipyard.dates import Date
from shipyard.drawing.maps.map_labels import LabelSettings, name_of
from shipyard.drawing.maps.map_painter import ONE_LINE, ChartPainter
from shipyard.drawing.maps.map_style import MapStyle
from shipyard.drawing.maps.places_and_links import PlaceSymbol, disc, paint_glow, paint_mark
from shipyard.drawing.maps.route import (
    SHIP_RADIUS,
    DrawnRoute,
    FlightArc,
    RouteStretch,
    paint_halt,
    paint_ship,
    paint_stretches,
)
from shipyard.drawing.maps.viewport import MapViewport, square
from shipyard.drawing.style import faded, resized
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.maps.star_systems import StarSystem
from shipyard.travel.planet_positions_and_paths import ellipse, position_and_velocity
from shipyard.travel.transfer_orbits import path_of

STAR, PLANET, MOON = 9, 6.5, 3.5  # radii, in pixels
MOON_RING = 19  # pixels from its planet, since at a system's scale it would be on top of it
STARLIGHT = "#ffe9a8"
PIECES = 40  # of a curved flight, as it is drawn
NO_ROUTE = DrawnRoute()


def painter_for(chart: Chart, look: MapStyle, lettering: LabelSettings) -> ChartPainter:
    if chart.is_system:
        return StarSystemPainter(chart, look, lettering)
    return ChartPainter(chart, look, lettering)


class StarSystemPainter(ChartPainter):
    """A system painter draws a star system, with its planets and the ship as on a given day."""

    def __init__(self, chart: Chart, look: MapStyle, lettering: LabelSettings) -> None:
        super().__init__(chart.edit(place=(), link=(), inner={}), look, lettering)
        self.chart = chart
        self.system = StarSystem(chart)
        planets = [place for place in chart.place if not place.moon_of]
        self.orbits = {planet.name: self.system.orbit_of(planet) for planet in planets}
        self._rings = [
            ellipse(orbit, 360)[:, :2] / self.system.au for orbit in self.orbits.values()
        ]
        self._at_point = {place.point: place for place in chart.place}
        # Each of these two caches is kept with what it was made for.
        self._planets: dict[str, Point] = {}
        self._planets_day: Date | None = None
        self._stretches: list[RouteStretch] = []
        self._stretches_route = NO_ROUTE

    @property
    def still_route(self) -> DrawnRoute:
        return NO_ROUTE

    @property
    def day(self) -> Date:
        return self.date or self.route.date or self.chart.drawn_on

    @property
    def extent(self) -> list[Point]:
        """These points bound a star system's map: the voyage's flights and the orbits it visits.

        With fewer than two stops the inner orbits are included, as fitting every orbit would make
        them too small to see.
        """
        visited = (self._at_point.get(point) for point in self.route.stops)
        radii = [self.system.orbit_of(place).farthest for place in visited if place]
        if len(radii) < 2:
            every = sorted(orbit.farthest for orbit in self.orbits.values()) or [1.0]
            radii += [radius for radius in every if radius <= 5 * every[0]]
        reach = max(radii) / self.system.au
        flown = [point for each in self.stretches for point in (each.start, each.end)]
        return [(-reach, -reach), (reach, reach), *flown]

    def _planet(self, name: str) -> Point:
        """Return where a planet is on the day that is shown, in the map's units."""
        if self._planets_day != self.day:
            days = self.day.hours / 24
            for planet, orbit in self.orbits.items():
                position, _ = position_and_velocity(orbit, self.system.mass, days)
                x, y, _ = position / self.system.au
                self._planets[planet] = float(x), float(y)
            self._planets_day = self.day
        return self._planets[name]

    def _pixel_of(self, view: MapViewport, place: Place) -> QPointF:
        at = view.pixel(self._planet(place.moon_of or place.name))
        if not place.moon_of:
            return at
        moons = [each.name for each in self.chart.place if each.moon_of == place.moon_of]
        angle = math.tau * (0.375 - moons.index(place.name) / max(5, len(moons)))
        return at + QPointF(math.cos(angle), -math.sin(angle)) * MOON_RING

    def _in_view(self, view: MapViewport) -> Iterator[tuple[int, Place]]:
        """Yield the planets and then the moons to draw on a star system's map, with their indexes.

        A planet's moons are left out at a zoom where they would crowd the star.
        """
        for number, place in enumerate(self.chart.place):
            if not place.moon_of:
                yield number, place
        for number, place in enumerate(self.chart.place):
            if place.moon_of:
                radius = self.orbits[place.moon_of].radius / self.system.au
                if radius * view.scale > 3 * MOON_RING:
                    yield number, place

    def pixel(self, view: MapViewport, point: Point) -> QPointF:
        if place := self._at_point.get(point):
            return self._pixel_of(view, place)
        return self._ship_pixel(view) or view.pixel(point)

    def nearest(self, view: MapViewport, pixel: QPointF, within: float = 12) -> int | None:
        gaps = []
        for number, place in self._in_view(view):
            offset = self._pixel_of(view, place) - pixel
            gaps.append((math.hypot(offset.x(), offset.y()), number))
        if not gaps:
            return None
        gap, number = min(gaps)
        return number if gap <= within else None

    def arrivals(self, view: MapViewport) -> Iterator[tuple[FlightArc, QPointF]]:
        for arc in self.route.arcs:
            _, end = arc.span
            if end == 1 and not arc.crossing.is_local:
                yield arc, self._pixel_along(view, arc, 1)

    def _along(self, arc: FlightArc, shares: Sequence[float]) -> list[Point]:
        """Return where a ship is on the map at each of these fractions of its flight's time."""
        points, times = path_of(arc.crossing, arc.depart, arc.days, arc.way)
        xs = np.interp(shares, times, points[:, 0] / self.system.au)
        ys = np.interp(shares, times, points[:, 1] / self.system.au)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))

    def _pixel_along(self, view: MapViewport, arc: FlightArc, share: float) -> QPointF:
        return view.pixel(self._along(arc, [share])[0])

    @property
    def stretches(self) -> list[RouteStretch]:
        if self._stretches_route is not self.route:
            self._stretches = [piece for arc in self.route.arcs for piece in self._pieces(arc)]
            self._stretches_route = self.route
        return self._stretches

    def _pieces(self, arc: FlightArc) -> Iterator[RouteStretch]:
        """Yield a curved flight between planets as short straight segments for drawing."""
        if arc.crossing.is_local:
            return
        _, times = path_of(arc.crossing, arc.depart, arc.days, arc.way)
        low, high = arc.span
        sampled = times[:: len(times) // PIECES + 1]
        shares = [low, *(time for time in sampled if low < time < high), high]
        points = self._along(arc, shares)
        levels = np.interp(shares, arc.span, arc.fuel or (0, 0)).tolist()
        for n in range(len(points) - 1):
            fuel = (levels[n], levels[n + 1]) if arc.fuel else None
            yield RouteStretch(arc.leg, points[n], points[n + 1], fuel)

    def _ship_pixel(self, view: MapViewport) -> QPointF | None:
        """Return the pixel at which the plan has the ship on the day that is shown, if any."""
        today = self.day.hours / 24
        stops = self.route.stops
        place = self._at_point.get(stops[0]) if stops else None
        for arc in self.route.arcs:
            if not arc.fuel or arc.depart >= today:
                continue
            _, end = arc.span
            share = min(end, (today - arc.depart) / (arc.days or 1e-9))
            if share == 1:
                place = self._at_point.get(arc.goal)
            elif not arc.crossing.is_local and (share < end or arc.is_last):
                return self._pixel_along(view, arc, share)
        return self._pixel_of(view, place) if place else None

    def halt_pixel(self, view: MapViewport) -> QPointF | None:
        """Return the map pixel at which a voyage fails, or None if it does not fail on this map.

        After a flight it is the end of the ship's path, since the planet will have moved on.
        """
        halt = self.route.halt
        flown = [arc for arc in self.route.arcs if arc.fuel]
        if halt and flown and not flown[-1].crossing.is_local:
            _, end = flown[-1].span
            return self._pixel_along(view, flown[-1], end)
        return self.pixel(view, halt) if halt in self._at_point else None

    def paint(self, painter: QPainter, box: QRectF, view: MapViewport, whole: bool = False) -> None:
        super().paint(painter, box, view, whole)
        look = self.look
        painter.save()
        painter.setClipRect(box)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(faded(look.colors.line, 1 if look.is_plain else 0.45), 1))
        for ring in self._rings:
            painter.drawPolyline(QPolygonF([view.pixel(point) for point in ring.tolist()]))
        star = view.pixel((0, 0))
        if look.is_plain:
            disc(painter, star, STAR, QColor(STARLIGHT), QPen(QColor(look.colors.muted)))
        else:
            paint_glow(painter, star, STAR * 5, STARLIGHT)
            disc(painter, star, STAR, QColor(STARLIGHT))
        self._paint_flights(painter, view)
        if whole:
            self.paint_moving(painter, view)
        painter.restore()

    def _paint_flights(self, painter: QPainter, view: MapViewport) -> None:
        """Paint a voyage's flights on a star system's map.

        A ring marks each end of a flight between planets, since the planets orbit away from the
        points where the ship left and arrived.
        """
        look = self.look
        if self.stretches:
            paint_stretches(painter, view, self.stretches, look, arrows=False)
        for arc in self.route.arcs:
            if arc.crossing.is_local:
                continue
            ends = self._along(arc, [share for share in (0, 1) if share in arc.span])
            for point in ends:
                pen = QPen(QColor(look.colors.text), 1.2)
                disc(painter, view.pixel(point), 4, QBrush(look.colors.base), pen)

    def paint_moving(
        self, painter: QPainter, view: MapViewport, chosen: Collection[int] = ()
    ) -> None:
        look = self.look
        shown = [(place, self._pixel_of(view, place)) for _, place in self._in_view(view)]
        for place, at in shown:
            paint_mark(
                painter,
                at,
                PlaceSymbol.of(place, self.chart.kind),
                MOON if place.moon_of else PLANET,
                look,
            )
        taken = [square(at, PLANET) for _, at in shown] + [square(view.pixel((0, 0)), STAR)]
        if halt := self.halt_pixel(view):
            paint_halt(painter, halt + QPointF(9, 9), look)
        if ship := self._ship_pixel(view):
            is_docked = any(at == ship for _, at in shown)
            if is_docked:
                ship += QPointF(-14, 14)
            paint_ship(painter, ship, SHIP_RADIUS * 0.8, look, False)
            taken.append(square(ship, SHIP_RADIUS * 0.8))
        if not self.lettering.is_written:
            return
        for place, at in shown:
            self._write_name(painter, name_of(place), at, taken, is_minor=bool(place.moon_of))
        for arc, at in self.arrivals(view):
            goal = self._at_point.get(arc.goal)
            if goal and (self._pixel_of(view, goal) - at).manhattanLength() > 2 * MOON_RING:
                self._write_name(painter, f"{name_of(goal)} on arrival", at, taken, is_minor=True)

    def _write_name(
        self, painter: QPainter, name: str, at: QPointF, taken: list[QRectF], is_minor: bool
    ) -> None:
        """Write a name on the first side of a point that is clear, or not at all if none is."""
        font = resized(self.lettering.font, 0.8 if is_minor else 0.95, bold=not is_minor)
        metrics = QFontMetricsF(font)
        colors = self.look.colors
        text = self.lettering.spelled(name)
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, metrics.height() * 12)
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
        across = box.width() / 2 + PLANET + 4
        down = box.height() / 2 + PLANET + 2
        gaps = [0] if is_minor else [0, MOON_RING]  # a planet's name may go outside its moons
        for gap, (x, y) in product(gaps, ((1, 0), (0, -1), (0, 1), (-1, 0))):
            box.moveCenter(at + QPointF(x * (across + gap), y * (down + gap)))
            if not any(map(box.intersects, taken)):
                taken.append(box)
                painter.setFont(font)
                painter.fillRect(box.adjusted(0, 2, 0, -2), faded(colors.base, 0.55))
                painter.setPen(QColor(colors.muted if is_minor else colors.text))
                painter.drawText(box, ONE_LINE, text)
                return
