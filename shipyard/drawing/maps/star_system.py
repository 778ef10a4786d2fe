"""This module paints the map of a star system.

The star and the orbits keep still, and the planets and the ship move with the date.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF

from shipyard.dates import Date
from shipyard.drawing.maps.map_contents import Numbers
from shipyard.drawing.maps.map_labels import LabelSettings, name_of
from shipyard.drawing.maps.map_painter import ChartPainter
from shipyard.drawing.maps.map_style import MapStyle
from shipyard.drawing.maps.places_and_links import PlaceSymbol, disc, paint_glow, paint_mark
from shipyard.drawing.maps.route import (
    BADGE_RADIUS,
    SHIP_RADIUS,
    DrawnRoute,
    FlightArc,
    RouteStretch,
    paint_halt,
    paint_ship,
    paint_stretches,
)
from shipyard.drawing.maps.system_labels import SystemLabeller
from shipyard.drawing.maps.viewport import MapViewport, grown
from shipyard.drawing.style import faded
from shipyard.maps.map_model import Chart, Place, Point
from shipyard.maps.star_systems import StarSystem
from shipyard.travel.planet_positions_and_paths import ellipse, position_and_velocity
from shipyard.travel.transfer_orbits import path_of

STAR, PLANET, MOON = 11, 8.5, 5.5  # radii in pixels, for a world of Earth's size
THEN = 0.85  # times its size, for a world where it is on another day
MOON_RING = 22  # pixels from its planet, since at a system's scale it would be on top of it
MOON_CLEARANCE = 18  # pixels between a moon and a world as it is on another day
STARLIGHT = "#ffe9a8"
PATH_SAMPLES = 80  # along each flight, for names to avoid
PIECES = 40  # of a curved flight, as it is drawn
NO_ROUTE = DrawnRoute()


def beside_a_world(world: QPointF, marks: Sequence[QPointF]) -> QPointF:
    """Return where to draw a ship that is at a world, so that it seems to be at no other mark."""
    others = [mark for mark in marks if mark != world]

    def room(corner: QPointF) -> float:
        gaps = (math.dist((corner.x(), corner.y()), (mark.x(), mark.y())) for mark in others)
        return min([2 * SHIP_RADIUS, *gaps])

    corners = [world + QPointF(x, y) for y in (16, -16) for x in (-16, 16)]
    return max(corners, key=room)


class WorldAtFlightEnd(NamedTuple):
    """This is one of a flight's two worlds, where it is when the ship leaves or arrives."""

    first_leg: int  # of its flight
    name: str
    place: Place | None  # None for open space, or a world that the map does not have
    point: Point
    when: str
    date: Date
    has_ship: bool  # else it is the world at the flight's other end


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
        self._named = {place.identity: place for place in chart.place} | self.system.places
        self._symbols = {place.name: PlaceSymbol.of(place, chart.kind) for place in chart.place}
        # Each of these two caches is kept with what it was made for.
        self._planets: dict[str, Point] = {}
        self._planets_day: Date | None = None
        self._stretches: list[RouteStretch] = []
        self._ends: list[WorldAtFlightEnd] = []
        self._path: Numbers = np.empty((0, 2))
        self._followed = NO_ROUTE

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
        ring = max(MOON_RING, self._reach(view, self.system.planet_of(place)) + MOON + 2)
        return self._moon_seats(view, at, ring, len(moons))[moons.index(place.name)]

    def _moon_seats(
        self, view: MapViewport, planet: QPointF, ring: float, moons: int
    ) -> list[QPointF]:
        """Return pixels round a planet for its moons, first those clear of every flight's ends."""
        count = max(5, moons)
        angles = (math.tau * (0.375 - seat / count) for seat in range(count))
        seats = [planet + QPointF(math.cos(angle), -math.sin(angle)) * ring for angle in angles]
        self._follow_route()
        ends = (view.pixel(world.point) for world in self._ends)
        near = [end for end in ends if QLineF(planet, end).length() < ring + MOON_CLEARANCE]

        def is_taken(seat: QPointF) -> bool:
            return any(QLineF(seat, end).length() < MOON_CLEARANCE for end in near)

        return sorted(seats, key=is_taken)

    def _radius(self, view: MapViewport, place: Place) -> float:
        """Return a world's radius in pixels, which is less at a zoom where it crowds the star."""
        if place.moon_of:
            return MOON
        orbit = self.orbits[place.name].radius / self.system.au * view.scale
        return min(PLANET, max(2, round(orbit / 4)))

    def _reach(self, view: MapViewport, place: Place) -> float:
        return self._symbols[place.name].reach(self._radius(view, place))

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
                if radius * view.scale > 2.6 * MOON_RING:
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
        self._follow_route()
        return self._stretches

    def _follow_route(self) -> None:
        """Work out again what depends on the route and not on the day, if the route has changed."""
        if self._followed is self.route:
            return
        self._followed = self.route
        self._stretches = [piece for arc in self.route.arcs for piece in self._pieces(arc)]
        self._ends = list(self._flight_ends())
        path = [np.empty((0, 2))]
        for _, pieces in groupby(self._stretches, lambda stretch: stretch.leg):
            ends = np.array([(piece.start, piece.end) for piece in pieces])
            samples = PATH_SAMPLES // len(ends) + 2
            path.append(np.linspace(ends[:, 0], ends[:, 1], samples).reshape(-1, 2))
        self._path = np.concatenate(path)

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
        if self.stretches:
            paint_stretches(painter, view, self.stretches, look, arrows=False)
        if whole:
            self._paint_worlds(painter, view, (), box)
        painter.restore()

    def worlds_at_flight_ends(self, chosen: Collection[int] = ()) -> list[WorldAtFlightEnd]:
        """Return both worlds of one flight, as it leaves and as it arrives.

        It is the first flight that has one of the `chosen` legs, or else the first of all.
        """
        self._follow_route()
        if not self._ends:
            return []
        flights = (first_leg for arc, first_leg in self._flights() if arc.leg in chosen)
        shown = next(flights, self._ends[0].first_leg)
        ends = [world for world in self._ends if world.first_leg == shown]
        others = [world for world in ends if world.place and not world.has_ship]
        return [world for world in ends if world.has_ship] + others

    def _worlds_on_a_page(self) -> list[WorldAtFlightEnd]:
        """Return the worlds that every flight leaves and reaches, since a page can select none."""
        with_ship = [world for world in self._ends if world.has_ship]
        return with_ship if len(with_ship) > 2 else self.worlds_at_flight_ends()

    def _flights(self) -> Iterator[tuple[FlightArc, int]]:
        """Yield each arc between planets, with the first leg of the flight that it is part of."""
        first_leg = None
        for arc in self.route.arcs:
            if arc.crossing.is_local:
                continue
            if first_leg is None or arc.span[0] == 0:
                first_leg = arc.leg
            yield arc, first_leg

    def _flight_ends(self) -> Iterator[WorldAtFlightEnd]:
        """Yield both worlds of each flight between planets, as it leaves and as it arrives."""
        for arc, first_leg in self._flights():
            for share, when in enumerate(("at departure", "at arrival")):
                if share not in arc.span:
                    continue
                date = arc.date_at(share)
                for side, end in enumerate((arc.crossing.origin, arc.crossing.destination)):
                    position, _ = position_and_velocity(
                        end.orbit, arc.crossing.mass, date.hours / 24
                    )
                    x, y, _ = (position / self.system.au).tolist()
                    place = self._named.get(end.world.name)
                    name = name_of(place) if place else end.world.name
                    yield WorldAtFlightEnd(
                        first_leg, name, place, (x, y), when, date, side == share
                    )

    def paint_moving(
        self, painter: QPainter, view: MapViewport, chosen: Collection[int] = ()
    ) -> None:
        self._paint_worlds(painter, view, chosen, None)

    def _paint_worlds(
        self, painter: QPainter, view: MapViewport, chosen: Collection[int], page: QRectF | None
    ) -> None:
        """Paint the worlds and the ship, with names that keep inside `page` if it is given."""
        self._follow_route()
        path = self._path * (view.scale, -view.scale) + (view.x, view.y)
        labeller = SystemLabeller(painter, self.lettering, self.look.colors, path, page)
        labeller.keep_clear(view.pixel((0, 0)), STAR)
        today = [(place, self._pixel_of(view, place)) for _, place in self._in_view(view)]
        near = grown(page or QRectF(painter.window()), 3 * MOON_RING)
        today = [(place, at) for place, at in today if near.contains(at)]
        then = self._worlds_on_a_page() if page else self.worlds_at_flight_ends(chosen)
        # A page has no date to slide, so until play begins it shows a flight's worlds only then.
        is_dated = not (page and then) or self.route.ship is not None
        if not is_dated:
            flown = {self.system.planet_of(world.place).name for world in then if world.place}
            today = [each for each in today if self.system.planet_of(each[0]).name not in flown]
        dated, merged = self._paint_then(painter, view, then, today)
        for place, at in today:
            radius = self._radius(view, place)
            paint_mark(painter, at, self._symbols[place.name], radius, self.look)
            labeller.keep_clear(at, self._reach(view, place) - 1)
        for _, at, reach in dated:
            labeller.keep_clear(at, reach - 1)
        if halt := self.halt_pixel(view):
            paint_halt(painter, halt + QPointF(11, 11), self.look)
            labeller.keep_clear(halt + QPointF(11, 11), BADGE_RADIUS)
        if is_dated and (ship := self._ship_pixel(view)):
            if any(at == ship for _, at in today):
                ship = beside_a_world(ship, [at for _, at, _ in dated] + [at for _, at in today])
            paint_ship(painter, ship, SHIP_RADIUS * 0.8, self.look, False)
            labeller.keep_clear(ship, SHIP_RADIUS * 0.8)
        for has_ship in (True, False):  # the flights' own ends and the planets get the best room
            for world, at, reach in dated:
                if world.has_ship == has_ship:
                    labeller.write(world.name, at, reach, not has_ship, world.date.text, world.when)
            for place, at in today:
                if place.name not in merged and bool(place.moon_of) != has_ship:
                    labeller.write(name_of(place), at, self._reach(view, place), not has_ship)

    def _paint_then(
        self,
        painter: QPainter,
        view: MapViewport,
        worlds: Sequence[WorldAtFlightEnd],
        today: Sequence[tuple[Place, QPointF]],
    ) -> tuple[list[tuple[WorldAtFlightEnd, QPointF, float]], set[str]]:
        """Paint the worlds of the flights where they are at each end, but none on top of itself.

        Return those to name, each with its pixel and its reach, and then the names of today's
        worlds that stand for one of them.
        """
        look = self.look
        pixels_today = {place.name: at for place, at in today}
        dated: list[tuple[WorldAtFlightEnd, QPointF, float]] = []
        globes = []
        merged = set[str]()
        for world in worlds:
            at = view.pixel(world.point)
            place = world.place
            if place is None:
                disc(painter, at, 4, QBrush(look.colors.base), QPen(QColor(look.colors.text), 1.2))
                dated.append((world, at, 5))
                continue
            symbol = self._symbols[place.name]
            now = pixels_today.get(place.name)
            is_today = now is not None and QLineF(at, now).length() < PLANET
            others = (pixel for other, pixel, _ in dated if other.place is place)
            is_drawn = is_today or any(QLineF(at, pixel).length() < PLANET / 2 for pixel in others)
            if is_drawn and not world.has_ship:
                continue
            if now is not None and is_today:
                merged.add(place.name)
                dated.append((world, now, self._reach(view, place)))
                continue
            radius = THEN * self._radius(view, self.system.planet_of(place))
            globes.append((world, at, symbol, radius))
            dated.append((world, at, symbol.reach(radius)))
        for world, at, symbol, radius in reversed(globes):  # those with the ship on top
            painter.setOpacity(1 if world.has_ship else 0.55)
            paint_mark(painter, at, symbol, radius, look)
        painter.setOpacity(1)
        return dated, merged
