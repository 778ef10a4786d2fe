"""This module paints a deck's walls and portholes, and a symbol for each kind of door."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from shipyard.decks.geometry import Outline, Segment
from shipyard.decks.hull_contact import sides_on_the_hull
from shipyard.decks.plan import OPEN_PLAN, PASSAGES, Deck, DeckShape, Door, DoorKind, RoomUse
from shipyard.decks.walls import WallKind, walls_of
from shipyard.drawing.decks.canvas import ROUND, SQUARE, DeckCanvas, lines_of
from shipyard.drawing.decks.floors import shapes_of
from shipyard.drawing.decks.hull_and_armor import armor_at

# Each is a width in units, and the fewest pixels that it may have.
WALL_WEIGHTS = {
    WallKind.INNER: (0.11, 1.0),
    WallKind.BULKHEAD: (0.24, 2.2),
    WallKind.HULL: (0.16, 1.6),
}
IN_THE_HULL = (DoorKind.OUTER, DoorKind.CARGO, DoorKind.RING_END)
WITH_A_VIEW = (RoomUse.CABIN, RoomUse.BUNKROOM, RoomUse.COMMON, RoomUse.SEATING, RoomUse.GARDEN)
LEAST_PIXELS_FOR_SHADOW = 12
LEAST_PIXELS_FOR_DETAIL = 7


@lru_cache(maxsize=64)
def _wall_lines(deck: Deck) -> dict[WallKind, list[QLineF]]:
    walls = walls_of(deck)
    return {
        kind: lines_of((wall.start, wall.end) for wall in walls if wall.kind == kind)
        for kind in WALL_WEIGHTS
    }


def paint_wall_shadows(canvas: DeckCanvas, deck: Deck) -> None:
    if canvas.pixels_per_unit < LEAST_PIXELS_FOR_SHADOW:
        return
    lines = [line for each in _wall_lines(deck).values() for line in each]
    lines += [line for each in _door_lines(deck) for line in each]
    seen = canvas.seen(lines, shapes_of(deck).box)
    for width in (0.56, 0.34) if canvas.pixels_per_unit >= 2 * LEAST_PIXELS_FOR_SHADOW else (0.45,):
        canvas.rule(seen, canvas.inks.shadow, width * canvas.unit)


def _paint_outlines(canvas: DeckCanvas, deck: Deck) -> None:
    """Paint each room's outline for its walls, at a size where the doors cover their own gaps."""
    shapes, painter = shapes_of(deck), canvas.painter
    canvas.use_pen(canvas.inks.wall, canvas.weight(*WALL_WEIGHTS[WallKind.INNER]))
    for room, outline in zip(deck.rooms, shapes.rooms, strict=True):
        if room.use not in PASSAGES and not (room.is_walked_through and room.use in OPEN_PLAN):
            painter.drawPolygon(outline)
    across = [[(x, y) for x, y in deck.hull if x == bulkhead] for bulkhead in deck.bulkheads]
    bulkheads = lines_of((port, starboard) for port, starboard in across)
    canvas.rule(bulkheads, canvas.inks.wall, canvas.weight(*WALL_WEIGHTS[WallKind.BULKHEAD]))
    canvas.use_pen(canvas.inks.wall, canvas.weight(*WALL_WEIGHTS[WallKind.HULL]))
    painter.drawPolygon(shapes.hull)


def paint_walls(canvas: DeckCanvas, deck: Deck, has_doors: bool) -> None:
    if canvas.is_far_off and canvas.is_raster and deck.unit == 1 and has_doors:
        _paint_outlines(canvas, deck)
        return
    for kind, lines in _wall_lines(deck).items():
        cap = ROUND if kind == WallKind.HULL else SQUARE
        seen = canvas.seen(lines, shapes_of(deck).box)
        canvas.rule(seen, canvas.inks.wall, canvas.weight(*WALL_WEIGHTS[kind]), cap)


def _outward(deck: Deck, side: Segment) -> QPointF:
    """Return the direction that leads out of the ship from a piece of its hull."""
    (x0, y0), (x1, y1) = side
    length = math.hypot(x1 - x0, y1 - y0)
    dx, dy = (y1 - y0) / length, (x0 - x1) / length
    middle = shapes_of(deck).box.center()
    if dx * (x0 - middle.x()) + dy * (y0 - middle.y()) < 0:
        return QPointF(-dx, -dy)
    return QPointF(dx, dy)


def _in_the_plating(deck: Deck, points: Outline) -> tuple[QPolygonF, float, QPointF]:
    """Move part of the hull's line to the middle of its armor. Add its thickness and way out."""
    outwards = [_outward(deck, side) for side in pairwise(points)]
    thickness = armor_at(deck, points[len(points) // 2])
    either_side = zip([outwards[0], *outwards], [*outwards, outwards[-1]], strict=True)
    moved = [
        QPointF(*point) + (before + after) * (thickness / 4)
        for point, (before, after) in zip(points, either_side, strict=True)
    ]
    return QPolygonF(moved), thickness, outwards[len(outwards) // 2]


def _along_the_hull(deck: Deck, door: Door) -> Outline:
    """Return a door's ends, and any corners of the hull between them."""
    if door.start not in deck.hull or door.end not in deck.hull:
        return door.start, door.end
    first = deck.hull.index(door.start)
    onward = deck.hull[first:] + deck.hull[:first]
    return onward[: onward.index(door.end) + 1]


@lru_cache(maxsize=64)
def _hull_doors(deck: Deck) -> list[tuple[DoorKind, QPolygonF, float, QPointF]]:
    return [
        (door.kind, *_in_the_plating(deck, _along_the_hull(deck, door)))
        for door in deck.doors
        if door.kind in IN_THE_HULL
    ]


def _every_few(sides: list[Segment]) -> list[Segment]:
    """Return about every third side, evenly placed along each unbroken run of them."""
    runs: list[list[Segment]] = []
    for side in sides:
        if not runs or min(math.dist(a, b) for a in side for b in runs[-1][-1]) > 0.01:
            runs.append([])
        runs[-1].append(side)
    chosen = []
    for run in runs:
        count = max(1, round(len(run) / 3))
        chosen += [run[int((number + 0.5) * len(run) / count)] for number in range(count)]
    return chosen


@lru_cache(maxsize=64)
def _portholes(deck: Deck) -> dict[float, list[QLineF]]:
    """Return the panes in the hull, by the thickness of the armor that they go through."""
    found = defaultdict(list)
    for index, room in enumerate(deck.rooms):
        is_bridge = room.use == RoomUse.CONTROL
        if room.is_block or not (is_bridge or room.use in WITH_A_VIEW):
            continue
        sides = sides_on_the_hull(deck, index)
        if not is_bridge:
            sides = _every_few(sides)
        elif deck.shape == DeckShape.ROUND:
            sides = sides[len(sides) // 3 : len(sides) - len(sides) // 3]
        for side in sides:
            line, thickness, _ = _in_the_plating(deck, side)
            pane = QLineF(line.first(), line.last())
            if pane.length() > 0.5:
                share = min(0.4, (1.5 if is_bridge else 0.32) / pane.length())
                found[thickness].append(
                    QLineF(pane.pointAt(0.5 - share), pane.pointAt(0.5 + share))
                )
    return found


def paint_portholes(canvas: DeckCanvas, deck: Deck) -> None:
    if canvas.dots_per_unit < LEAST_PIXELS_FOR_DETAIL:
        return
    edge = canvas.weight(0.04, 0.8)
    for thickness, panes in _portholes(deck).items():
        seen = canvas.seen(panes, shapes_of(deck).box)
        _paint_bars(canvas, seen, canvas.inks.glow, thickness + canvas.weight(0.2, 2.6), edge)


def _shortened(line: QLineF, by: float) -> QLineF:
    share = min(0.4, by / line.length())
    return QLineF(line.pointAt(share), line.pointAt(1 - share))


def _paint_bars(
    canvas: DeckCanvas, lines: Sequence[QLineF], color: QColor, width: float, edge: float
) -> None:
    """Paint an outlined bar along each line."""
    canvas.rule(lines, canvas.inks.wall, width)
    canvas.rule([_shortened(line, edge) for line in lines], color, width - 2 * edge)


def _across(line: QLineF, share: float, length: float) -> QLineF:
    step = QPointF(line.dy(), -line.dx()) * (length / 2 / line.length())
    return QLineF(line.pointAt(share) - step, line.pointAt(share) + step)


def paint_inner_doors(canvas: DeckCanvas, lines: Sequence[QLineF]) -> None:
    """An ordinary door is a slim bar."""
    if canvas.dots_per_unit < LEAST_PIXELS_FOR_DETAIL:
        canvas.rule(lines, canvas.inks.door, canvas.weight(0.2, 1.6))
    else:
        edge = canvas.weight(0.035, 0.7)
        _paint_bars(canvas, lines, canvas.inks.door, canvas.weight(0.2, 3.4), edge)


def paint_pressure_doors(canvas: DeckCanvas, lines: Sequence[QLineF]) -> None:
    """A pressure door is two thick leaves that meet between heavy posts."""
    width, edge = canvas.weight(0.32, 4.2), canvas.weight(0.045, 0.8)
    _paint_bars(canvas, lines, canvas.inks.door, width, edge)
    canvas.rule([_across(line, 0.5, width) for line in lines], canvas.inks.wall, edge * 1.5)
    posts = [_across(line, end, width * 1.6) for line in lines for end in (0, 1)]
    canvas.rule(posts, canvas.inks.wall, canvas.weight(0.18, 1.4))


def paint_secret_doors(canvas: DeckCanvas, lines: Sequence[QLineF]) -> None:
    """A secret door is unbroken wall with an S across it."""
    inks, painter = canvas.inks, canvas.painter
    canvas.rule(lines, inks.wall, canvas.weight(*WALL_WEIGHTS[WallKind.INNER]))
    radius = canvas.weight(0.32, 5)
    for line in lines:
        middle, size = line.center(), radius * 0.56
        letter = QPainterPath(middle + QPointF(0.6, -0.7) * size)
        for curve in (((-0.5, -1.5), (-1.2, -0.3), (0, 0)), ((1.2, 0.3), (0.5, 1.5), (-0.6, 0.7))):
            first, second, end = (middle + QPointF(x, y) * size for x, y in curve)
            letter.cubicTo(first, second, end)
        canvas.use_pen(inks.secret, radius / 5, ROUND)
        painter.setBrush(inks.paper)
        painter.drawEllipse(middle, radius, radius)
        canvas.use_pen(inks.secret, radius / 4, ROUND)
        painter.drawPath(letter)


def _paint_arrow(canvas: DeckCanvas, at: QPointF, outward: QPointF, size: float) -> None:
    sideways = QPointF(outward.y(), -outward.x()) * size
    canvas.fill(QPolygonF([at + sideways, at + outward * size, at - sideways]), canvas.inks.wall)


def _paint_stripes(canvas: DeckCanvas, line: QPolygonF, width: float) -> None:
    """Paint slanting warning stripes along a line."""
    path = QPainterPath()
    path.addPolygon(line)
    length = path.length()
    count = max(2, round(length / canvas.weight(0.5, 5)))
    step = length / (count + 0.5)
    for number in range(count):
        at = step * (number + 0.75) / length
        along = QLineF.fromPolar(1, path.angleAtPercent(at)).p2()
        side = QPointF(along.y(), -along.x()) * (width / 2) + along * (step * 0.3)
        middle, half = path.pointAtPercent(at), along * (step * 0.17)
        corners = [
            middle + side - half,
            middle + side + half,
            middle - side + half,
            middle - side - half,
        ]
        canvas.fill(QPolygonF(corners), canvas.inks.line)


def paint_hull_door(
    canvas: DeckCanvas, kind: DoorKind, line: QPolygonF, thickness: float, outward: QPointF
) -> None:
    """Paint an airlock's door with a wheel, a cargo door with stripes, or the end of a ring."""
    inks, painter = canvas.inks, canvas.painter
    width, edge = thickness + canvas.weight(0.28, 3.6), canvas.weight(0.05, 0.8)
    chord = QLineF(line.first(), line.last())
    canvas.use_pen(inks.wall, width)
    painter.drawPolyline(line)
    canvas.use_pen(inks.paper if kind == DoorKind.RING_END else inks.door, width - 2 * edge)
    painter.drawPolyline(line)
    posts = [_across(chord, end, width * 1.2) for end in (0, 1)]
    canvas.rule(posts, inks.wall, canvas.weight(0.16, 1.4))
    arrow = canvas.weight(0.26, 3)
    beyond = chord.center() + outward * (width / 2 + arrow / 2)
    if kind == DoorKind.CARGO:
        _paint_stripes(canvas, line, width - edge)
    elif kind == DoorKind.OUTER:
        radius = min(width * 0.3, chord.length() * 0.25)
        canvas.use_pen(inks.wall, edge)
        painter.setBrush(inks.paper)
        painter.drawEllipse(chord.center(), radius, radius)
        _paint_arrow(canvas, beyond, outward, arrow)
    else:
        for step in range(2):
            _paint_arrow(canvas, beyond + outward * (arrow * step), outward, arrow)


def is_secret_door(deck: Deck, door: Door) -> bool:
    return any(deck.rooms[index].is_secret for index in door.rooms)


@lru_cache(maxsize=64)
def _door_lines(deck: Deck) -> tuple[list[QLineF], list[QLineF], list[QLineF]]:
    """Return the ordinary, the pressure and the secret doors."""
    hidden = {index for index, room in enumerate(deck.rooms) if room.is_secret}
    secret = [door for door in deck.doors if not hidden.isdisjoint(door.rooms)]
    plain = [door for door in deck.doors if hidden.isdisjoint(door.rooms)]
    return (
        lines_of((door.start, door.end) for door in plain if door.kind == DoorKind.INNER),
        lines_of((door.start, door.end) for door in plain if door.kind == DoorKind.PRESSURE),
        lines_of((door.start, door.end) for door in secret),
    )


def paint_doors(canvas: DeckCanvas, deck: Deck) -> None:
    inner, pressure, secret = (canvas.seen(each, shapes_of(deck).box) for each in _door_lines(deck))
    paint_inner_doors(canvas, inner)
    paint_pressure_doors(canvas, pressure)
    for kind, line, thickness, outward in _hull_doors(deck):
        paint_hull_door(canvas, kind, line, thickness, outward)
    paint_secret_doors(canvas, secret)


def paint_open_doorways(canvas: DeckCanvas, deck: Deck) -> None:
    """Cut the armor at each door in the hull, for a tabletop that draws the doors itself."""
    for _, line, thickness, _ in _hull_doors(deck):
        canvas.use_pen(canvas.inks.metal, thickness + canvas.weight(0.3, 4))
        canvas.painter.drawPolyline(line)
