"""This module draws the symbols for what people sleep on, sit at and keep things in."""

from shipyard.drawing.decks.symbols.sketch import Ink, Sketch, spread


def _bedding(s: Sketch, left: float, back: float, right: float, front: float, pillows: int) -> None:
    s.box(Ink.BODY, left, back, right, front, 0.15)
    half, length = (right - left) / pillows * 0.36, front - back
    for x in spread(pillows, left, right):
        s.box(Ink.LINE, x - half, back + length * 0.05, x + half, back + length * 0.2, 0.2)
    s.box(Ink.CLOTH, left, back + length * 0.36, right, front, 0.12)
    s.box(Ink.BODY, left, back + length * 0.27, right, back + length * 0.38)


def bed(s: Sketch) -> None:
    _bedding(s, -1, -1, 1, 1, 1)


def double_bed(s: Sketch) -> None:
    s.box(Ink.WOOD, -1, -1, 1, -0.88)
    _bedding(s, -0.94, -0.9, 0.94, 1, 2)
    s.box(Ink.WOOD, -0.94, 0.52, 0.94, 0.8)


def bunk(s: Sketch) -> None:
    """The lower bed shows beside and beyond the upper, with a ladder up to it."""
    _bedding(s, -0.6, -0.86, 1, 1, 1)
    _bedding(s, -1, -1, 0.55, 0.74, 1)
    s.box(Ink.BODY, -0.6, 0.62, 0.2, 1)
    s.rungs(3, -0.6, 0.62, 0.2, 1)


def cot(s: Sketch) -> None:
    s.pair(Ink.METAL, 0.7, -0.4, 1, 0.5, 0.1)
    s.box(Ink.BODY, -0.82, -0.85, 0.82, 1, 0.3)
    s.box(Ink.GLOW, -0.9, -1, 0.9, -0.8, 0.1)
    s.box(Ink.LINE, -0.5, -0.72, 0.5, -0.45, 0.2)
    arm, x, y = 0.45, 0.15 * s.across, 0.15 * s.along
    wide, tall = arm * s.across, arm * s.along
    half = [(x, -tall), (x, -y), (wide, -y), (wide, y), (x, y), (x, tall)]
    s.symmetric(Ink.HOT, [(px, py + 0.25) for px, py in half])


def pod(s: Sketch) -> None:
    s.box(Ink.METAL, -0.8, -1, 0.8, -0.6)
    s.box(Ink.BODY, -1, -0.9, 1, 1, 0.8)
    s.box(Ink.GLOW, -0.62, -0.72, 0.62, 0.3, 0.6)
    s.disc(Ink.LINE, 0, -0.42, 0.28)
    s.rungs(3, -0.45, 0.35, 0.45, 0.9)


def _chair(s: Sketch, x: float, y: float, radius: float, faces: float) -> None:
    s.disc(Ink.CLOTH, x, y, radius * 0.82)
    s.arc(Ink.BODY, x, y, (radius * 0.66, radius), (faces + 100, faces + 260))


def seat(s: Sketch) -> None:
    s.box(Ink.CLOTH, -0.85, -0.7, 0.85, 1, 0.35)
    s.pair(Ink.BODY, 0.68, -0.5, 1, 0.6, 0.15)
    s.box(Ink.BODY, -0.95, -1, 0.95, -0.5, 0.25)


def station(s: Sketch) -> None:
    s.symmetric(Ink.METAL, [(0.8, -1), (1, -0.7), (1, 0.15), (0.72, 0.15), (0.48, -0.28)])
    s.box(Ink.GLOW, -0.42, -0.85, 0.42, -0.5, 0.04)
    for side in (-1, 1):
        corners = ((0.56, -0.82), (0.86, -0.55), (0.86, -0.12), (0.56, -0.48))
        s.shape(Ink.GLOW, [(x * side, y) for x, y in corners])
    s.box(Ink.CLOTH, -0.38, 0, 0.38, 0.8, 0.2)
    s.box(Ink.BODY, -0.46, 0.68, 0.46, 0.96, 0.14)


def captains_chair(s: Sketch) -> None:
    s.disc(Ink.BODY, 0, 0, 1)
    s.box(Ink.CLOTH, -0.4, -0.45, 0.4, 0.5, 0.2)
    s.pair(Ink.METAL, 0.38, -0.35, 0.68, 0.52, 0.1)
    s.box(Ink.DARK, -0.5, -0.7, 0.5, -0.38, 0.14)
    s.pair(Ink.GLOW, 0.4, 0.2, 0.66, 0.5, 0.05)


def desk(s: Sketch) -> None:
    _chair(s, 0, 0.46, 0.52, 270)
    s.box(Ink.WOOD, -1, -1, 1, 0.1, 0.06)
    s.box(Ink.GLOW, -0.4, -0.8, 0.4, -0.58)
    s.box(Ink.LINE, -0.32, -0.4, 0.32, -0.12)


def cabinet(s: Sketch) -> None:
    s.whole(Ink.WOOD, 0.1)
    s.disc(Ink.BODY, 0, 0, 0.45)


def lockers(s: Sketch) -> None:
    s.whole(Ink.METAL)
    count = s.how_many(s.width, 0.42, 2)
    s.ribs(count, -1, -1, 1, 1)
    s.line((-1, 0.6), (1, 0.6))


def shelves(s: Sketch) -> None:
    s.whole(Ink.BODY)
    count = s.how_many(s.width, 0.36, 3)
    for number, x in enumerate(spread(count, -0.92, 0.92)):
        if number % 3 == 1:
            s.disc(Ink.WOOD, x, 0, min(0.55, 0.7 / count / s.across))
        else:
            s.box(Ink.WOOD, x - 0.72 / count, -0.66, x + 0.72 / count, 0.6 - number % 3 * 0.15)


def suit(s: Sketch) -> None:
    s.box(Ink.METAL, -0.55, -1, 0.55, -0.3, 0.1)
    s.box(Ink.HOT, -1, -0.55, 1, 0.6, 0.55)
    s.disc(Ink.BODY, 0, 0.15, 0.82)
    s.arc(Ink.DARK, 0, 0.15, (0.3, 0.7), (20, 160))


def basin(s: Sketch) -> None:
    s.whole(Ink.BODY, 0.35)
    s.box(Ink.GLOW, -0.68, -0.45, 0.68, 0.7, 0.6)
    s.line((0, -0.85), (0, -0.15))


def toilet(s: Sketch) -> None:
    s.box(Ink.BODY, -0.78, -0.6, 0.78, 1, 0.8)
    s.box(Ink.GLOW, -0.45, -0.2, 0.45, 0.72, 0.5)
    s.box(Ink.BODY, -1, -1, 1, -0.45, 0.2)


def stall(s: Sketch) -> None:
    s.box(Ink.BODY, -0.42, -0.7, 0.42, 0.15, 0.45)
    s.box(Ink.GLOW, -0.24, -0.48, 0.24, 0, 0.25)
    s.box(Ink.BODY, -0.52, -1, 0.52, -0.66, 0.1)
    s.pair(Ink.DARK, 0.96, -1, 1, 1)
    s.line((-0.96, 1), (0.55, 0.6))


def shower(s: Sketch) -> None:
    s.whole(Ink.BODY)
    s.whole(Ink.GLOW, 0.25, 0.16)
    s.disc(Ink.LINE, 0, 0, 0.12)
    s.spokes(8, 0, 0, 0.3, 0.55)


def bathroom(s: Sketch) -> None:
    """A shower, a toilet and a basin stand behind a partition, whose door is ajar."""
    s.whole(Ink.BODY)
    s.box(Ink.GLOW, -0.92, -0.88, -0.1, 0.3, 0.12)
    s.spokes(8, -0.51, -0.29, 0.14, 0.34)
    s.box(Ink.BODY, 0.26, -0.75, 0.66, 0, 0.3)
    s.box(Ink.METAL, 0.2, -0.95, 0.72, -0.68, 0.06)
    s.box(Ink.GLOW, 0.35, -0.55, 0.57, -0.12, 0.2)
    s.box(Ink.GLOW, 0.62, 0.25, 0.9, 0.8, 0.2)
    s.pair(Ink.DARK, 0.96, -1, 1, 1)
    s.pair(Ink.DARK, 0.36, 0.94, 0.96, 1)
    s.line((-0.36, 0.97), (0.22, 0.5))


def paving(s: Sketch) -> None:
    count = s.how_many(s.width, 0.62, 1, 100)
    for x in spread(count):
        s.box(Ink.BODY, x - 0.78 / count, -1, x + 0.78 / count, 1, 0.5)


def counter(s: Sketch) -> None:
    s.whole(Ink.WOOD)
    s.line((-1, 0.75), (1, 0.75))


def stove(s: Sketch) -> None:
    s.whole(Ink.BODY)
    for x in (-0.45, 0.45):
        for y in (-0.45, 0.42):
            s.disc(Ink.DARK, x, y, 0.28)


def sink(s: Sketch) -> None:
    s.whole(Ink.BODY)
    s.pair(Ink.GLOW, 0.08, -0.5, 0.8, 0.65, 0.2)
    s.line((0, -0.9), (0, -0.3))


def table(s: Sketch) -> None:
    count = s.how_many(s.width, 0.75, 2)
    half = min(0.7 / count, 0.3 * s.across)
    for x in spread(count, -0.94, 0.94):
        s.box(Ink.CLOTH, x - half, -0.92, x + half, 0.92, 0.12)
    for x in spread(count, -0.94, 0.94):
        for side in (-1, 1):
            s.box(Ink.BODY, x - half * 1.1, side, x + half * 1.1, side * 0.85, 0.08)
    s.box(Ink.WOOD, -1, -0.5, 1, 0.5, 0.16)


def round_table(s: Sketch) -> None:
    places = [(*s.polar(0, 0, 0.7, angle), angle) for angle in spread(4, 0, 360)]
    for x, y, _ in places:
        s.disc(Ink.CLOTH, x, y, 0.25)
    for x, y, angle in places:
        s.arc(Ink.BODY, x, y, (0.19, 0.3), (angle - 80, angle + 80))
    s.disc(Ink.WOOD, 0, 0, 0.54)


def _couch(s: Sketch, half: float, back: float, front: float) -> None:
    s.box(Ink.BODY, -half, back, half, back + (front - back) * 0.9, 0.2 * abs(front - back) / 2)
    count = s.how_many(s.width * half, 0.62, 2)
    for x in spread(count, -half * 0.82, half * 0.82):
        each = half * 0.82 / count
        s.box(Ink.CLOTH, x - each, back + (front - back) * 0.28, x + each, front, 0.08)


def sofa(s: Sketch) -> None:
    _couch(s, 1, -1, 1)


def lounge(s: Sketch) -> None:
    s.box(Ink.WASH, -1, -0.7, 1, 0.7, 0.1)
    _couch(s, 0.85, -1, -0.42)
    _couch(s, 0.85, 1, 0.42)
    s.box(Ink.WOOD, -0.5, -0.2, 0.5, 0.2, 0.2)


def bench(s: Sketch) -> None:
    s.whole(Ink.WOOD, 0.2)
    s.rungs(3, -1, -1, 1, 1)


def plant(s: Sketch) -> None:
    s.disc(Ink.WOOD, 0, 0, 0.6)
    for angle in spread(7, 0, 360):
        points = ((0.05, 0), (0.6, -22), (1, 0), (0.6, 22))
        s.shape(Ink.LEAF, [s.polar(0, 0, radius, angle + turn) for radius, turn in points])


def tree(s: Sketch) -> None:
    s.blob(Ink.LEAF, (0.86, 0.8, 0.88, 0.84, 0.78, 0.87, 0.82, 0.88, 0.8, 0.85, 0.83), 1.28)
    s.blob(Ink.LINE, (0.46, 0.4, 0.5, 0.42, 0.48, 0.38, 0.45), 1.45)
    s.spokes(5, 0, 0, 0, 0.22)


def planter(s: Sketch) -> None:
    s.whole(Ink.WOOD, 0.2)
    end = 1 - 0.1 * s.across
    for number, x in enumerate(spread(s.how_many(s.width, s.half * 1.4), -end, end)):
        s.disc(Ink.LEAF, x, 0.12 - number % 2 * 0.24, 0.66)


def pond(s: Sketch) -> None:
    radii = (0.95, 0.92, 0.8, 0.72, 0.8, 0.93, 0.96, 0.9, 0.8, 0.78, 0.84, 0.92)
    s.blob(Ink.METAL, radii, 1.05)
    s.blob(Ink.GLOW, [radius - 0.1 for radius in radii], 1.05)
    for x, y in ((-0.4, -0.2), (0.05, 0.15), (0.15, -0.35)):
        s.line((x, y), (x + 0.1, y - 0.04), (x + 0.2, y), (x + 0.3, y - 0.04))


def lab_bench(s: Sketch) -> None:
    s.whole(Ink.BODY)
    s.box(Ink.METAL, -0.85, -0.7, -0.3, 0.45, 0.1)
    for x, y, radius in ((0.05, -0.3, 0.3), (0.35, 0.25, 0.22), (0.68, -0.2, 0.36)):
        s.disc(Ink.GLOW, x, y, radius)


def workbench(s: Sketch) -> None:
    s.whole(Ink.WOOD)
    s.box(Ink.DARK, 0.55, 0.2, 0.8, 1)
    s.box(Ink.METAL, -0.85, -0.7, -0.3, 0.1)
    s.ribs(4, -0.2, -0.7, 0.5, 0)


def teleport(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 1)
    s.disc(Ink.BODY, 0, 0, 0.86)
    for angle in spread(6, 0, 360):
        s.disc(Ink.GLOW, *s.polar(0, 0, 0.56, angle), 0.22)
    s.disc(Ink.GLOW, 0, 0, 0.22)


def display(s: Sketch) -> None:
    s.whole(Ink.GLOW)


def console(s: Sketch) -> None:
    s.symmetric(Ink.METAL, [(1, -1), (1, 0.4), (0.8, 1)])
    s.pair(Ink.GLOW, 0.06, -0.65, 0.8, 0.1)
    s.ribs(7, -0.8, 0.4, 0.8, 0.7)


def computer(s: Sketch) -> None:
    s.whole(Ink.METAL)
    count = s.how_many(s.width, 0.7)
    for x in spread(count):
        s.box(Ink.GLOW, x - 0.7 / count, 0.45, x + 0.7 / count, 0.78)
    s.ribs(count, -1, -1, 1, 1)
    s.rungs(4, -0.85, -1, 0.85, 0.4)


def chart_table(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 1)
    s.disc(Ink.GLOW, 0, 0, 0.8)
    for radius in (0.25, 0.52):
        s.disc(Ink.LINE, 0, 0, radius)
    s.spokes(4, 0, 0, 0.25, 0.8)


def crate(s: Sketch) -> None:
    s.whole(Ink.WOOD)
    s.whole(Ink.LINE, 0, 0.2)
    s.line((-0.8, -0.8), (0.8, 0.8))
    s.line((-0.8, 0.8), (0.8, -0.8))


def drums(s: Sketch) -> None:
    places = [(x, y) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]
    for x, y in places:
        s.disc(Ink.CLOTH, x, y, 0.48)
    for x, y in places:
        s.disc(Ink.LINE, x + 0.15, y - 0.12, 0.1)


def container(s: Sketch) -> None:
    s.whole(Ink.CLOTH)
    s.pair(Ink.METAL, 0.92, -1, 1, 1)
    s.ribs(s.how_many(s.width, 0.26), -0.92, -0.82, 0.92, 0.82)


def magazine(s: Sketch) -> None:
    s.whole(Ink.METAL)
    count = s.how_many(s.width, 0.28, 3)
    half = 0.62 / count
    for x in spread(count, -0.92, 0.92):
        side = [(half, -0.75), (half, 0.35), (0, 0.8), (-half, 0.35), (-half, -0.75)]
        s.shape(Ink.BODY, [(x + dx, y) for dx, y in side])


def rug(s: Sketch) -> None:
    s.whole(Ink.WASH, 0.12)
    s.whole(Ink.LINE, 0.06, 0.16)


def pad(s: Sketch) -> None:
    """A landing pad is a bracket at each corner, and a ring with four ticks."""
    arm_x, arm_y = 0.45 * s.across, 0.45 * s.along
    for x in (-1, 1):
        for y in (-1, 1):
            s.line((x - x * arm_x, y), (x, y), (x, y - y * arm_y), ink=Ink.PAINT)
    s.disc(Ink.PAINT, 0, 0, 0.62)
    for angle in (0, 90, 180, 270):
        s.line(s.polar(0, 0, 0.42, angle), s.polar(0, 0, 0.82, angle), ink=Ink.PAINT)


def grating(s: Sketch) -> None:
    s.whole(Ink.LINE)
    s.ribs(s.how_many(s.width, 0.13), -1, -1, 1, 1)


def ladder(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 1)
    s.disc(Ink.DARK, 0, 0, 0.82)
    for y in spread(4, -0.62, 0.62):
        s.box(Ink.BODY, -0.4, y - 0.08, 0.4, y + 0.08)
    s.pair(Ink.BODY, 0.34, -0.66, 0.5, 0.66)


def lift(s: Sketch) -> None:
    s.whole(Ink.METAL)
    s.whole(Ink.BODY, 0, 0.16)
    for side in (-1, 1):
        s.symmetric(Ink.DARK, [(0, 0.62 * side), (0.42, 0.14 * side)])
