"""This module draws a spin-gravity ring, seen from near its plane or along its axis."""

import math
from functools import lru_cache

from shipyard.drawing.portrait.shapes_and_pen import (
    Depth,
    Edge,
    Pen,
    Point,
    Shape,
    Tone,
    arc,
    steps,
)
from shipyard.ships.drawn_ship import DrawnShip

TILT = 0.15


def spin_ring(pen: Pen, ship: DrawnShip, radius: float, width: float, tilt: float = TILT) -> None:
    """Draw a spin-gravity ring that lies flat about the pen's origin.

    Its far half goes behind the hull, and its near half in front.
    """
    pen.stamp(_ring(radius, width, max(ship.window, 11), tilt))


@lru_cache(maxsize=16)
def _ring(radius: float, width: float, pitch: float, tilt: float) -> list[Shape]:
    pen = Pen([])

    def point(turn: float, level: float, inset: float = 0) -> Point:
        reach = radius - inset
        return reach * math.cos(turn), reach * tilt * math.sin(turn) + level * width / 2

    def half(start: float, level: float, inset: float = 0) -> list[Point]:
        return [point(start + math.pi * n / 30, level, inset) for n in range(31)]

    far = pen.on(Depth.FAR)
    near = pen.on(Depth.NEAR)
    depth = radius * 0.1
    far.polygon(half(math.pi, -1) + half(math.pi, 1)[::-1], Tone.METAL, Edge.BOLD)
    for turn in steps(0, 2 * math.pi, 6):
        x, y = point(turn + 0.25, 0, depth / 2)
        spoke = width * 0.13
        far.polygon([(0, -spoke), (x, y - spoke), (x, y + spoke), (0, spoke)], Tone.PLATE)
    for side, start in ((far, math.pi), (near, 0)):
        side.polygon(half(start, -1) + half(start, -1, depth)[::-1], Tone.BRIGHT)
    near.polygon(half(0, -1) + half(0, 1)[::-1], Tone.HULL, Edge.BOLD)
    near.polygon(half(0, 0.5) + half(0, 0.8)[::-1], Tone.PAINT, Edge.NONE)
    # Windows come in fives, with a seam in every sixth place.
    turns = steps(0.16, math.pi - 0.16, int(radius * 1.9 / pitch) // 6 * 6 + 5)
    windows = [turn for index, turn in enumerate(turns) if index % 6 != 5]
    size = min(pitch * 0.5, width * 0.2)
    middles = (point(turn, level) for turn in windows for level in (-0.5, 0))
    near.boxes(middles, size, size * 0.8, Tone.GLASS)
    near.lines([point(turn, -1), point(turn, 1)] for turn in turns[5::6])
    return pen.shapes


def wheel_from_above(pen: Pen, outer: float) -> None:
    """Draw a spin-gravity ring of this radius about the origin, as seen along its axis."""
    pen = pen.on(Depth.BEHIND)
    inner = outer - 64
    for angle in range(30, 360, 60):
        pen.at(0, 0, angle=angle).box(200, -13, inner - 196, 26, Tone.PLATE)
    for start in range(0, 360, 30):
        piece = arc(0, 0, outer, start, start + 30) + arc(0, 0, inner, start + 30, start)
        pen.polygon(piece, Tone.HULL, Edge.BOLD)
        band = arc(0, 0, outer - 5, start, start + 30) + arc(0, 0, outer - 17, start + 30, start)
        pen.polygon(band, Tone.PAINT, Edge.NONE)
        pen.discs(arc(0, 0, inner + 22, start + 4, start + 26), 7, Tone.GLASS, Edge.NONE)
