"""This module puts a map's contents into arrays for drawing, once for all zooms."""

from functools import cached_property
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from shipyard.drawing.maps.places_and_links import PlaceSymbol
from shipyard.drawing.maps.viewport import MapViewport
from shipyard.drawing.maps.zones_and_realms import spots_in
from shipyard.drawing.style import picture_of
from shipyard.maps.geometry import hex_number
from shipyard.maps.map_model import Chart, GridKind, Point
from shipyard.maps.painted_terrain import zones_of
from shipyard.maps.territory import territories

Numbers = NDArray[np.float64]
SAMPLED = 60  # places, to find how far apart they usually are


def touching(corners: Numbers, box: QRectF, view: MapViewport) -> list[int]:
    """Return the indexes of the lines or rectangles on a map that may show in a box of pixels.

    Each row of `corners` is x, y, x, y, in map units.
    """
    left, top = view.point(box.topLeft())
    right, bottom = view.point(box.bottomRight())
    xs, ys = corners[:, 0::2], corners[:, 1::2]
    across = (xs.min(axis=1) <= right) & (xs.max(axis=1) >= left)
    down = (ys.min(axis=1) <= top) & (ys.max(axis=1) >= bottom)
    return list(np.flatnonzero(across & down))


class MapContents:
    """This class holds a map's places, links, zones and realms in the form that drawing needs."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.areas = zones_of(chart)
        spots = [(place.x, place.y) for place in chart.place]
        self.spots: Numbers = np.array(spots, float).reshape(-1, 2)
        points = {place.name: place.point for place in chart.place}
        ends = [(*points[link.origin], *points[link.to]) for link in chart.link]
        self.links: Numbers = np.array(ends, float).reshape(-1, 4)
        bounds = [(*np.min(zone.points, 0), *np.max(zone.points, 0)) for zone in self.areas]
        self.zones: Numbers = np.array(bounds, float).reshape(-1, 4)
        self.territories = territories(chart)
        self.has_starports = any(place.starport for place in chart.place)
        self.alerts = {place.alert for place in chart.place if place.alert}
        self.link_kinds = {link.kind for link in chart.link}
        self._zone_spots: dict[int, list[Point]] = {}
        self._symbols: dict[int, PlaceSymbol] = {}

    @cached_property
    def extent(self) -> list[Point]:
        """Two opposite corners enclose everything on the map. The list is empty for a blank map."""
        chart = self.chart
        points = [self.spots, self.zones.reshape(-1, 2)]
        image = picture_of(chart.picture)
        if not image.isNull():
            height = chart.picture_width * image.height() / image.width()
            points.append(np.array([(0, 0), (chart.picture_width, -height)]))
        every = np.concatenate(points)
        if not len(every):
            return []
        return [(float(x), float(y)) for x, y in (every.min(0), every.max(0))]

    @cached_property
    def spacing(self) -> float | None:
        """The spacing is the usual distance from a place to its nearest neighbour, in map units."""
        nearest = []
        for spot in self.spots[:: len(self.spots) // SAMPLED + 1]:
            offsets = self.spots - spot
            gaps = np.hypot(offsets[:, 0], offsets[:, 1])
            if gaps.any():
                nearest.append(float(gaps[gaps > 0].min()))
        return float(np.median(nearest)) if nearest else None

    @cached_property
    def at_point(self) -> dict[Point, int]:
        return {place.point: number for number, place in enumerate(self.chart.place)}

    @property
    def has_hexes(self) -> bool:
        return self.chart.grid == GridKind.HEXES and self.chart.count_hexes

    def symbol(self, number: int) -> PlaceSymbol:
        if number not in self._symbols:
            self._symbols[number] = PlaceSymbol.of(self.chart.place[number], self.chart.kind)
        return self._symbols[number]

    def spots_in_zone(self, number: int) -> list[Point]:
        if number not in self._zone_spots:
            self._zone_spots[number] = spots_in(self.areas[number])
        return self._zone_spots[number]

    def outside_zones_first(self, spots: list[Point]) -> list[Point]:
        low, high = self.zones[:, :2], self.zones[:, 2:]
        margin = (high - low) * (0.4, 0.1)  # a name is wider than it is high

        def is_near_a_zone(spot: Point) -> bool:
            is_between = (low - margin < spot) & (high + margin > spot)
            return bool(is_between.all(axis=1).any())

        return sorted(spots, key=is_near_a_zone)

    def particulars(self, number: int) -> str:
        """Return a map place's hex number and starport class, as text to show with its name."""
        place = self.chart.place[number]
        return " · ".join(filter(None, (hex_number(self.chart, place.point), place.starport)))


# By the id of each map, which its contents keep alive for as long as any painter uses them.
_in_use = WeakValueDictionary[int, MapContents]()


def contents_of(chart: Chart) -> MapContents:
    """Return a map's contents, shared with any other view of it, since a large map's are slow."""
    contents = _in_use.get(id(chart))
    if contents is None:
        contents = _in_use[id(chart)] = MapContents(chart)
    return contents
