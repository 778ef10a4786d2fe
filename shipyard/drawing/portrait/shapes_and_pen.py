"""This module has the shapes that a ship's picture is made of, and a pen that adds them.

In all of them y points down.
"""

import math
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from shipyard.ships.drawn_ship import DrawnShip
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address

Point = tuple[float, float]


class Tone(IntEnum):
    """A tone says what a surface in a ship's picture is made of. A palette gives it a colour."""

    CLEAR = auto()
    BRIGHT = auto()
    HULL = auto()
    PLATE = auto()
    METAL = auto()
    DARK = auto()
    SHADOW = auto()
    PAINT = auto()
    GLASS = auto()
    GLOW = auto()
    HAZE = auto()
    FLAME = auto()
    HEAT = auto()
    TANK = auto()
    CRATE = auto()
    OTHER_CRATE = auto()
    ROCK = auto()
    LEAF = auto()
    PANEL = auto()
    SHEEN = auto()
    CANVAS = auto()
    TIMBER = auto()
    BRASS = auto()
    FOIL = auto()


class Edge(IntEnum):
    """An edge is the style of a shape's outline in a ship's picture."""

    NONE = auto()
    FAINT = auto()
    FINE = auto()
    BOLD = auto()
    DASHED = auto()
    ROPE = auto()  # in an ink that shows against the ground


class Depth(IntEnum):
    """A depth is a layer of a ship's picture. They are painted in this order, farthest first."""

    EXHAUST = auto()
    FAR = auto()
    BEHIND = auto()
    HULL = auto()
    CUTAWAY = auto()
    NEAR = auto()


class Shape(NamedTuple):
    """A shape is one path in a ship's picture, with its style and the slot that it stands for."""

    path: QPainterPath
    tone: Tone
    edge: Edge
    depth: Depth
    slot: Address | None

    @property
    def is_exhaust(self) -> bool:
        return self.depth == Depth.EXHAUST


def outline(points: Iterable[Point], closed: bool = True) -> QPainterPath:
    return _traced(QPainterPath(), points, closed)


def _traced(path: QPainterPath, points: Iterable[Point], closed: bool) -> QPainterPath:
    step, line = path.moveTo, path.lineTo
    for x, y in points:
        step(x, y)
        step = line
    if closed:
        path.closeSubpath()
    return path


def on_circle(x: float, y: float, radius: float, angle: float) -> Point:
    """Return the point at an angle, in radians, on a circle about x, y."""
    return x + radius * math.cos(angle), y + radius * math.sin(angle)


def burst(x: float, y: float, inner: float, outer: float) -> QPainterPath:
    """Return a nine-pointed star, like an explosion, whose edge runs between two radii."""
    radii = [inner, outer] * 9
    return outline(on_circle(x, y, radius, n * math.pi / 9) for n, radius in enumerate(radii))


def mirrored(points: Sequence[Point]) -> list[Point]:
    """Complete half an outline with its reflection in the ship's long axis."""
    return [*points, *((x, -y) for x, y in reversed(points))]


def bowed(start: Point, end: Point, bulge: float, count: int = 8) -> list[Point]:
    """Return a curve between two points, whose middle is `bulge` to the right of its way."""
    (x0, y0), (x1, y1) = start, end
    dx, dy = x1 - x0, y1 - y0
    lean = 4 * bulge / (math.hypot(dx, dy) or 1)
    shares = (n / count for n in range(count + 1))
    return [
        (x0 + dx * t - dy * lean * t * (1 - t), y0 + dy * t + dx * lean * t * (1 - t))
        for t in shares
    ]


def arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    """Return points on a circle about x, y, from one angle to another in degrees."""
    count = max(2, round(abs(end - start) / 6))
    angles = (start + (end - start) * n / count for n in range(count + 1))
    return [on_circle(x, y, radius, math.radians(angle)) for angle in angles]


def steps(start: float, end: float, count: int) -> list[float]:
    """Divide a range into `count` equal pieces, and return the middle of each."""
    return [start + (end - start) * (n + 0.5) / count for n in range(count)]


class Pen(NamedTuple):
    """A pen adds shapes to a ship's picture, for one slot, on one layer and about one origin."""

    shapes: list[Shape]
    slot: Address | None = None
    depth: Depth = Depth.HULL
    transform: QTransform | None = None

    def of(self, part: InstalledSystem) -> "Pen":
        """Return a copy of this drawing pen that tags its shapes with a ship system's hull slot."""
        return Pen(self.shapes, part.address, self.depth, self.transform)

    def of_cockpit(self, ship: DrawnShip) -> "Pen":
        """Return the pen for the windows in the nose, which stand for a control room only there."""
        return self.of(ship.cockpit[0]) if ship.cockpit else self

    def on(self, depth: Depth) -> "Pen":
        """Return a copy of this pen that draws on a nearer or farther layer of a ship's picture."""
        return Pen(self.shapes, self.slot, depth, self.transform)

    def at(self, x: float, y: float, size: float = 1, flip: int = 1, angle: float = 0) -> "Pen":
        """Return a copy of this drawing pen, moved, scaled and turned.

        A `flip` of -1 inverts it.
        """
        transform = QTransform(self.transform) if self.transform else QTransform()
        transform.translate(x, y).rotate(angle).scale(size, size * flip)
        return Pen(self.shapes, self.slot, self.depth, transform)

    def path(self, path: QPainterPath, tone: Tone, edge: Edge = Edge.FINE) -> None:
        placed = self.transform.map(path) if self.transform else path
        self.shapes.append(Shape(placed, tone, edge, self.depth, self.slot))

    def stamp(self, shapes: Iterable[Shape]) -> None:
        """Add shapes that another pen drew, each with its own layer and slot."""
        for path, tone, edge, depth, slot in shapes:
            placed = self.transform.map(path) if self.transform else path
            self.shapes.append(Shape(placed, tone, edge, depth, slot))

    def polygon(self, points: Iterable[Point], tone: Tone, edge: Edge = Edge.FINE) -> None:
        self.path(outline(points), tone, edge)

    def polygons(
        self, outlines: Iterable[Iterable[Point]], tone: Tone, edge: Edge = Edge.FINE
    ) -> None:
        """Add several polygons that do not overlap, as one shape."""
        path = QPainterPath()
        for points in outlines:
            _traced(path, points, closed=True)
        self.path(path, tone, edge)

    def limb(self, start: Point, end: Point, first: float, last: float, tone: Tone) -> None:
        """Add a straight bar between two points, whose half-width runs from `first` to `last`."""
        (x0, y0), (x1, y1) = start, end
        along = self.at(x0, y0, angle=math.degrees(math.atan2(y1 - y0, x1 - x0)))
        along.polygon(mirrored([(0, first), (math.dist(start, end), last)]), tone)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        tone: Tone,
        radius: float = 0,
        edge: Edge = Edge.FINE,
    ) -> None:
        path = QPainterPath()
        radius = min(radius, width / 2, height / 2)
        path.addRoundedRect(QRectF(x, y, width, height), radius, radius)
        self.path(path, tone, edge)

    def boxes(
        self,
        middles: Iterable[Point],
        width: float,
        height: float,
        tone: Tone,
        edge: Edge = Edge.NONE,
    ) -> None:
        path = QPainterPath()
        for x, y in middles:
            path.addRect(x - width / 2, y - height / 2, width, height)
        self.path(path, tone, edge)

    def oval(
        self, x: float, y: float, across: float, down: float, tone: Tone, edge: Edge = Edge.FINE
    ) -> None:
        path = QPainterPath()
        path.addEllipse(QPointF(x, y), across, down)
        self.path(path, tone, edge)

    def discs(
        self, middles: Iterable[Point], radius: float, tone: Tone, edge: Edge = Edge.FINE
    ) -> None:
        path = QPainterPath()
        for x, y in middles:
            path.addEllipse(QPointF(x, y), radius, radius)
        self.path(path, tone, edge)

    def dome(
        self, x: float, y: float, across: float, height: float, tone: Tone, edge: Edge = Edge.FINE
    ) -> None:
        path = QPainterPath(QPointF(x + across, y))
        path.arcTo(x - across, y - height, 2 * across, 2 * height, 0, 180)
        path.closeSubpath()
        self.path(path, tone, edge)

    def lines(self, lines: Iterable[Iterable[Point]], edge: Edge = Edge.FAINT) -> None:
        path = QPainterPath()
        for points in lines:
            _traced(path, points, closed=False)
        self.path(path, Tone.CLEAR, edge)
