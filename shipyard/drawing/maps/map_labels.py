"""This module places a map's words and badges for one zoom, in pixels from the map's origin.

Nothing here depends on the part of the map in view, so labels hold still in a pan and tiles agree
at their seams. A large map is labelled a block at a time, as its blocks are asked for. They take
turns like the squares of a four-coloured chessboard, which makes the order of asking irrelevant.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from shipyard.drawing.label_collisions import TakenSpace, crosses
from shipyard.drawing.maps.map_contents import MapContents, touching
from shipyard.drawing.maps.places_and_links import ring_radius
from shipyard.drawing.maps.route import BADGE_RADIUS, SHIP_RADIUS, DrawnRoute
from shipyard.drawing.maps.viewport import MapViewport, grown, square
from shipyard.drawing.style import resized
from shipyard.maps.map_model import BorderStyle, Place, Point, Zone
from shipyard.pausable_work import Work, finish
from shipyard.travel.enums import SURFACE

Block = tuple[int, int]
SPECK = 1.5  # the radius of a place too crowded for its mark
CROWD_CELL, CROWD = 30, 4  # so many places in a square of so many pixels are specks
WIDEST = 10.5  # lines of text; a longer name is cut short
MOST_FIRST = 200  # stops, legs, zones or realms that are labelled before any block
MOST_AVOIDED = 40  # lines of one kind; among more, a label takes its chance
AROUND = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
ABOVE_FIRST = (AROUND[1], AROUND[0], *AROUND[2:])
SIDES_FIRST = (*AROUND[2:], *AROUND[:2])
NUMBERED_AT = (0.5, 0.35, 0.65, 0.2, 0.8)


class LabelRole(Enum):
    """A label's role says what it names on the map, which decides its font and its colour."""

    STOP = auto()  # the name of a place on the route
    PLACE = auto()
    PARTICULARS = auto()
    ZONE = auto()
    REALM = auto()
    DISTRICT = auto()  # the name of a border that is not tinted
    HALT = auto()
    REFUEL = auto()
    LEG = auto()


class MapLabel(NamedTuple):
    """A label is a word or a badge on a map, with the box that it has been given."""

    box: QRectF
    text: str
    role: LabelRole
    number: int = 0  # of the place, zone, realm or stretch


class LabelSettings(NamedTuple):
    """These settings say how a map's labels are written."""

    font: QFont
    spelled: Callable[[str], str] = str  # gives what is written for a name
    numbers_legs: bool = False
    grows: bool = True  # with the room that the zoom gives
    is_written: bool = True


class _NearbyLines(NamedTuple):
    """These are the route lines and links near one square of a map, for its labels to avoid."""

    route: list[QLineF]
    links: list[QLineF]


def _fonts(font: QFont, growth: float) -> dict[LabelRole, QFont]:
    zone = resized(font, 0.92 * growth)
    realm = resized(font, 0.85 * growth, bold=True)
    zone.setItalic(True)
    realm.setCapitalization(QFont.Capitalization.AllUppercase)
    realm.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 1.2)
    district = QFont(realm)
    district.setBold(False)
    district.setItalic(True)
    return {
        **dict.fromkeys(LabelRole, resized(font, 0.95 * growth, bold=True)),
        LabelRole.PLACE: resized(font, 0.92 * growth),
        LabelRole.PARTICULARS: resized(font, 0.74 * growth),
        LabelRole.ZONE: zone,
        LabelRole.REALM: realm,
        LabelRole.DISTRICT: district,
        LabelRole.LEG: resized(font, 0.74, bold=True),
    }


def _around(at: QPointF, gap: float, size: QRectF, ways: Sequence[Block] = AROUND) -> list[QRectF]:
    """Return the boxes in which a label could go around a point, each `gap` pixels clear of it."""
    boxes = []
    for across, down in ways:
        inset = min(gap, size.width() / 2) if across and down else 0
        x = at.x() + across * (gap + size.width() / 2 + 0.01 - inset)
        y = at.y() + down * (gap + size.height() / 2 + 0.01)
        boxes.append(size.translated(x, y))
    return boxes


def _turn_of(block: Block) -> tuple[int, int]:
    """Return a sort key for the order in which a large map's square blocks get their labels.

    Neighbouring blocks never share a key, so it is always clear which has first claim on the room.
    """
    column, row = block
    return column % 2, row % 2


def name_of(item: Place | Zone) -> str:
    """Return a place's or a zone's name for a map, in brackets if it is hidden from the players."""
    return f"({item.name})" if item.hidden else item.name


class LabelLayout:
    """This class places a map's labels for one zoom, so that none overlaps another or a place."""

    def __init__(
        self,
        features: MapContents,
        route: DrawnRoute,
        scale: float,
        lettering: LabelSettings,
        within: QRectF | None = None,
    ) -> None:
        self.features = features
        self.route = route
        self.lettering = lettering
        self.within = within
        self.view = MapViewport(scale)
        line = QFontMetricsF(lettering.font).height()
        spacing = features.spacing * scale if features.spacing else line * 6
        growth = 1.0
        largest_radius = line * (0.36 if features.chart.kind in SURFACE else 0.5)
        if lettering.grows:
            growth = min(1.35, max(1, round(spacing / line / 7, 1)))
            largest_radius = line * (0.46 * growth)
        self.fonts = _fonts(lettering.font, growth)
        self._metrics = {role: QFontMetricsF(font) for role, font in self.fonts.items()}
        self.radius = round(max(2.5, min(spacing * 0.13, largest_radius)) * 2) / 2
        self._widest = WIDEST * line * growth
        self._has_particulars = spacing > line * 2.8
        self.reach = self._widest + 4 * line * growth  # of a label, from what it names
        self.pixels = features.spots * (scale, -scale)
        self.stops = [features.at_point[stop] for stop in route.stops if stop in features.at_point]
        self._on_route = set(self.stops)
        self._marked = set(filter(None, (route.ship, route.halt, *route.others)))
        self._has_worlds = features.chart.kind not in SURFACE
        self.is_speck = self._crowded() | (spacing < 11 and len(self.pixels) > 50)
        marked = route.others[:MOST_FIRST]
        self._at_marks = [features.at_point[spot] for spot in marked if spot in features.at_point]
        self.is_speck[[*self.stops, *self._at_marks]] = False
        self.is_drawn = np.ones(len(self.pixels), bool)  # a speck gives way to the route's labels
        ends = [(*stretch.start, *stretch.end) for stretch in route.stretches]
        self.stretches = np.array(ends).reshape(-1, 4)
        self._blocks = np.floor(self.pixels / (2 * self.reach))
        self._taken = TakenSpace()
        specks = np.flatnonzero(self.is_speck)
        self._specks = specks[np.argsort(self.pixels[specks, 0])]  # from left to right
        self._speck_xs, self._speck_ys = np.ascontiguousarray(self.pixels[self._specks].T)
        self._members: dict[Block, list[int]] = {}
        self._lines: dict[Block, _NearbyLines] = {}
        self._labels = defaultdict[Block, list[MapLabel]](list)
        self._done: set[Block] = set()
        self._names: dict[int, QRectF] = {}
        self._label_route()
        self._label_areas()

    def _crowded(self) -> NDArray[np.bool_]:
        cells = np.floor(self.pixels / CROWD_CELL) @ (1, 1j)
        _, cell, counts = np.unique(cells, return_inverse=True, return_counts=True)
        return counts[cell] >= CROWD

    def at(self, place: int) -> QPointF:
        x, y = self.pixels[place].tolist()
        return QPointF(x, y)

    def footprint(self, place: int) -> float:
        """Return the radius, in pixels, that a place's symbol takes up."""
        if self.is_speck[place]:
            return SPECK
        each = self.features.chart.place[place]
        if self._has_worlds or each.fuel or each.alert or place in self._on_route:
            return ring_radius(self.radius)  # which has room for a giant planet
        return self.radius + 1.5

    def laying_out(self, box: QRectF) -> Work[None]:
        """Position the labels that show in a box of pixels. It may be dropped at any pause."""
        for block in self._blocks_under(grown(box, self.reach)):
            yield from self._labelling(block)

    def labels_in(self, box: QRectF) -> list[MapLabel]:
        """Return the map labels that show in a box of pixels.

        Labels are laid out on demand, so this first positions any nearby that have no position yet.
        """
        finish(self.laying_out(box))
        blocks = self._blocks_under(grown(box, self.reach))
        near = grown(box, 8)  # for a label's halo
        labels = chain.from_iterable(self._labels[block] for block in blocks)
        return [label for label in labels if label.box.intersects(near)]

    def _block_of(self, at: QPointF) -> Block:
        return math.floor(at.x() / (2 * self.reach)), math.floor(at.y() / (2 * self.reach))

    def _blocks_under(self, box: QRectF) -> Iterator[Block]:
        left, top = self._block_of(box.topLeft())
        right, bottom = self._block_of(box.bottomRight())
        return product(range(left, right + 1), range(top, bottom + 1))

    def _places_in(self, block: Block) -> list[int]:
        """Return the places in one square of the map, except those too crowded to have a symbol.

        The room that their symbols take is reserved, so that no label covers them.
        """
        if block not in self._members:
            column, row = block
            inside = (self._blocks[:, 0] == column) & (self._blocks[:, 1] == row)
            self._members[block] = np.flatnonzero(inside & ~self.is_speck).tolist()
            for place in self._members[block]:
                self._taken.take(square(self.at(place), self.footprint(place)))
        return self._members[block]

    def _specks_under(self, box: QRectF) -> NDArray[np.intp]:
        if not len(self._specks):
            return self._specks
        first, last = self._speck_xs.searchsorted((box.left() - SPECK, box.right() + SPECK))
        gaps = abs(self._speck_ys[first:last] - box.center().y())
        return self._specks[first:last].compress(gaps <= box.height() / 2 + SPECK)

    def _lines_near(self, block: Block) -> _NearbyLines:
        """Return the route lines and links near one square of a map, for its labels to avoid.

        The room taken by the symbols of nearby places is reserved too.
        """
        if block not in self._lines:
            column, row = block
            for across, down in ((0, 0), *AROUND):
                self._places_in((column + across, row + down))
            size = 2 * self.reach
            box = grown(QRectF(column * size, row * size, size, size), self.reach)
            self._lines[block] = _NearbyLines(
                route=self._lines_in(box, self.stretches, 5 * MOST_AVOIDED),
                links=self._lines_in(box, self.features.links, MOST_AVOIDED),
            )
        return self._lines[block]

    def _lines_in(self, box: QRectF, ends: NDArray[np.float64], most: int) -> list[QLineF]:
        lines = []
        for number in touching(ends, box, self.view)[:most]:
            coordinates = ends[number].tolist()
            lines.append(QLineF(self.view.pixel(coordinates[:2]), self.view.pixel(coordinates[2:])))
        return lines

    def _put(
        self, boxes: Iterable[QRectF], text: str, role: LabelRole, number: int = 0
    ) -> QRectF | None:
        """Put a map label in the best free box of those offered, and return that box or None.

        The best is the first that no route or link crosses, or else the least crossed.
        """
        insists = role in (LabelRole.STOP, LabelRole.HALT, LabelRole.REFUEL, LabelRole.LEG)
        best = None
        least = math.inf
        for box in boxes:
            if self.within and not self.within.contains(box):
                continue
            route, links = self._lines_near(self._block_of(box.center()))
            if not self._taken.is_free(box):
                continue
            on_specks = len(self._specks_under(box)) > 0
            if on_specks and not insists:
                continue
            wide = grown(box, 2)
            on_route = role != LabelRole.LEG and any(crosses(line, wide) for line in route)
            on_link = any(crosses(line, box) for line in links)
            cost = 4 * on_route + 2 * on_specks + on_link
            if cost < least:
                best = box
                least = cost
            if not cost:
                break
        if best is not None:
            self._taken.take(best)
            self._labels[self._block_of(best.center())].append(MapLabel(best, text, role, number))
            self.is_drawn[self._specks_under(best)] = False
        return best

    def _measure(self, text: str, role: LabelRole) -> tuple[str, QRectF]:
        """Return a map label's text, cut to one short line, and its box centred on the origin."""
        metrics = self._metrics[role]
        text = " ".join(text[:200].split())
        if metrics.horizontalAdvance(text) > self._widest:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self._widest)
        padding = metrics.height() * (1 if role == LabelRole.HALT else 0.35)
        width = metrics.horizontalAdvance(text) + padding
        height = metrics.height()
        return text, QRectF(-width / 2, -height / 2, width, height)

    def _clearance(self, place: int) -> float:
        point = self.features.chart.place[place].point
        if point in self._marked:
            return max(self.footprint(place), SHIP_RADIUS)
        return self.footprint(place)

    def _name(self, place: int, role: LabelRole) -> None:
        each = self.features.chart.place[place]
        at = self.at(place)
        gap = self._clearance(place)
        if self.within and not self.within.contains(at):
            return
        name = self.lettering.spelled(name_of(each))
        text, size = self._measure(name, role)
        boxes = _around(at, gap, size)
        if role == LabelRole.STOP:
            boxes += _around(at, gap + size.height() * 0.6, size)
        if box := self._put(boxes, text, role, place):
            self._names[place] = box

    def _add_particulars(self, place: int) -> None:
        text = self.features.particulars(place)
        name = self._names.get(place)
        if name and text and self._has_particulars:
            text, size = self._measure(text, LabelRole.PARTICULARS)
            at = self.at(place)
            side = -1 if name.center().y() < at.y() - 1 else 1
            boxes = _around(at, self._clearance(place), size, [(0, -side)])
            boxes += _around(name.center(), name.height() / 2, size, [(0, side)])
            self._put(boxes, text, LabelRole.PARTICULARS, place)

    def _label_route(self) -> None:
        route = self.route
        view = self.view
        for point in route.stops:
            self._taken.take(square(view.pixel(point), ring_radius(self.radius)))
        for spot in self._marked:
            self._taken.take(square(view.pixel(spot), SHIP_RADIUS))
        if route.halt:
            self._label_halt(route.halt)
        for place in dict.fromkeys([*self.stops[:1], *self.stops[-1:], *self.stops[:MOST_FIRST]]):
            self._name(place, LabelRole.STOP)
        for point in route.refuels[:MOST_FIRST]:
            gap = SHIP_RADIUS if point in self._marked else ring_radius(self.radius)
            size = square(QPointF(), BADGE_RADIUS)
            self._put(_around(view.pixel(point), gap, size, SIDES_FIRST), "", LabelRole.REFUEL)
        if self.lettering.numbers_legs:
            self._number_legs()
        for place in self._at_marks:
            self._name_once(place)

    def _label_halt(self, halt: Point) -> None:
        text, size = self._measure(self.route.halt_text, LabelRole.HALT)
        least_gap = max(SHIP_RADIUS, ring_radius(self.radius))
        boxes = []
        for more in (0, 8, 20):
            boxes += _around(self.view.pixel(halt), least_gap + more, size, ABOVE_FIRST)
        self._put(boxes, text, LabelRole.HALT)

    def _number_legs(self) -> None:
        numbered = set[int]()
        for number, stretch in enumerate(self.route.stretches[:MOST_FIRST]):
            text, size = self._measure(str(stretch.leg + 1), LabelRole.LEG)
            line = stretch.line(self.view)
            radius = max(size.width(), size.height()) / 2 + 3
            boxes = (square(line.pointAt(share), radius) for share in NUMBERED_AT)
            if stretch.leg not in numbered and self._put(boxes, text, LabelRole.LEG, number):
                numbered.add(stretch.leg)

    def _label_areas(self) -> None:
        """Place the name labels of a map's zones, widest first, and then those of its realms."""
        features = self.features
        if len(self.pixels) < MOST_FIRST:  # so few that they can all choose before the areas do
            for place in range(len(self.pixels)):
                self._name_once(place)
        widths = (features.zones[:, 2] - features.zones[:, 0]) * self.view.scale
        wide_enough = np.flatnonzero(widths > self._metrics[LabelRole.ZONE].height() * 2.5).tolist()
        wide_enough.sort(key=lambda number: -widths[number])
        for number in wide_enough[:MOST_FIRST]:
            name = name_of(features.areas[number])
            self._name_area(name, features.spots_in_zone(number), LabelRole.ZONE, number)
        for number, realm in enumerate(features.territories[:MOST_FIRST]):
            spots = features.outside_zones_first(realm.heartland)
            role = LabelRole.REALM if realm.style == BorderStyle.TINTED else LabelRole.DISTRICT
            self._name_area(realm.name, spots, role, number)

    def _name_area(self, name: str, spots: list[Point], role: LabelRole, number: int) -> None:
        pixels = [self.view.pixel(spot) for spot in spots]
        if self.within:
            pixels = [pixel for pixel in pixels if self.within.contains(pixel)]
        if pixels and name.strip():
            text, size = self._measure(self.lettering.spelled(name), role)
            self._put(map(size.translated, pixels), text, role, number)

    def _name_once(self, place: int) -> None:
        if place not in self._names and not self.is_speck[place]:
            self._name(place, LabelRole.PLACE)

    def _labelling(self, block: Block) -> Work[None]:
        if block in self._done:
            return
        places = list(self._places_in(block))
        if not places:
            self._done.add(block)
            return
        column, row = block
        for across, down in AROUND:
            other = column + across, row + down
            if _turn_of(other) < _turn_of(block):
                yield from self._labelling(other)
        yield
        if block in self._done:  # by a repaint during the pause
            return
        self._done.add(block)
        chart = self.features.chart
        places.sort(key=lambda n: (n not in self._on_route, not chart.place[n].fuel))
        for place in places:
            self._name_once(place)
        for place in places:
            self._add_particulars(place)
