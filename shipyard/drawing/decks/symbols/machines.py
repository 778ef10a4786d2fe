"""This module draws the symbols for tanks, machines, guns and craft, which may be of any size."""

from shipyard.drawing.decks.symbols.sketch import Ink, Sketch, spread


def tank(s: Sketch) -> None:
    straight = 1 - 0.75 * s.across
    bands = spread(s.how_many(s.width, max(1.6, s.depth * 0.7), 2, 8), -1, 1)
    s.box(Ink.BODY, -1, -0.95, 1, 0.95, 0.8)
    s.box(Ink.WASH, -straight, 0.5, straight, 0.82, 0.2)
    half = min(0.09, s.half * 0.07) * 2 / s.width
    for x in bands:
        x *= min(1, straight / bands[-1])
        s.box(Ink.METAL, x - half, -1, x + half, 1)
    x = 0 if len(bands) % 2 == 0 else bands[-1] / (len(bands) - 1)
    s.disc(Ink.GLOW, x, 0, min(0.26, 0.45 / s.half))
    s.spokes(4, x, 0, 0, min(0.26, 0.45 / s.half))


def round_tank(s: Sketch) -> None:
    s.disc(Ink.BODY, 0, 0, 1)
    s.arc(Ink.WASH, 0, 0, (0.62, 0.88), (0, 130))
    s.disc(Ink.LINE, 0, 0, 0.56)
    if s.width > 1.5:
        s.spokes(8, 0, 0, 0.56, 1)
    s.disc(Ink.GLOW, 0, 0, 0.2)


def engine(s: Sketch) -> None:
    """Pumps at its back feed a ribbed chamber, which narrows and then flares toward its front."""
    s.pair(Ink.METAL, 0.72, -0.75, 0.86, 0.55, 0.05)
    s.box(Ink.METAL, -0.8, -0.86, 0.8, -0.74)
    s.pair(Ink.BODY, 0.55, -1, 1, -0.5, 0.25)
    s.symmetric(Ink.METAL, [(0.3, 0.2), (0.34, 0.42), (0.7, 0.68), (0.95, 1)])
    for x in (-0.66, -0.22, 0.22, 0.66):
        s.line((x * 0.34, 0.42), (x * 0.72, 0.68), (x * 0.95, 1))
    s.box(Ink.HOT, -0.36, 0.14, 0.36, 0.42)
    s.symmetric(Ink.BODY, [(0.22, -0.95), (0.42, -0.6), (0.62, -0.42), (0.62, 0.05), (0.38, 0.26)])
    count = s.how_many(s.depth * 0.25, 0.45, 2, 7)
    for y in spread(count, -0.42, 0.05):
        s.box(Ink.METAL, -0.68, y - 0.12 / count, 0.68, y + 0.12 / count, 0.04)


def upright_engine(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 1)
    s.spokes(24, 0, 0, 0.72, 1)
    s.disc(Ink.BODY, 0, 0, 0.72)
    for angle in spread(6, 0, 360):
        s.disc(Ink.METAL, *s.polar(0, 0, 0.54, angle), 0.13)
    s.disc(Ink.HOT, 0, 0, 0.34)
    s.disc(Ink.BODY, 0, 0, 0.14)


def _wings(s: Sketch, inner: float) -> None:
    """Add finned housings on both sides of a round machine, if its floor is long enough."""
    start = inner * s.across
    if s.width < s.depth * 1.3:
        return
    for y in (-0.3, 0.3):
        s.box(Ink.METAL, -0.9, y - 0.09, 0.9, y + 0.09)
    start = min(0.85, start + 0.1 * s.across)
    s.pair(Ink.BODY, start, -0.72, 1, 0.72, 0.14)
    count = s.how_many(s.width * (1 - start) / 2, max(0.28, s.half / 7), 2)
    s.ribs(count, start, -0.55, 1, 0.55)
    s.ribs(count, -1, -0.55, -start, 0.55)


def _plinth(s: Sketch) -> None:
    s.shape(Ink.METAL, [s.polar(0, 0, 1.08, angle) for angle in spread(8, 0, 360)])


def reactor(s: Sketch) -> None:
    """A ring of field coils round a glowing core."""
    _wings(s, 1)
    _plinth(s)
    s.disc(Ink.BODY, 0, 0, 0.86)
    s.disc(Ink.HOT, 0, 0, 0.68)
    s.disc(Ink.BODY, 0, 0, 0.52)
    count = 8 if s.half < 2.5 else 16
    for angle in spread(count, 0, 360):
        s.arc(Ink.METAL, 0, 0, (0.42, 0.93), (angle - 56 / count, angle + 56 / count))
    s.disc(Ink.METAL, 0, 0, 0.3)
    for angle in (30, 150, 270):
        s.arc(Ink.DARK, 0, 0, (0.07, 0.26), (angle - 30, angle + 30))


def stardrive(s: Sketch) -> None:
    """Coils along a shaft swell toward a star in a sphere."""
    if s.width > s.depth * 1.25:
        s.box(Ink.METAL, -1, -0.36, 1, 0.36, 0.2)
        s.box(Ink.GLOW, -0.96, -0.14, 0.96, 0.14, 0.14)
        start = 0.98 * s.across
        count = s.how_many(s.width * (1 - start) / 2, max(0.4, s.half / 3.5), 1, 9)
        half = (0.96 - start) / count * 0.3
        for number, x in enumerate(spread(count, start, 0.96)):
            reach = 0.82 - 0.35 * number / count
            s.pair(Ink.BODY, x - half, -reach, x + half, reach, 0.08)
    s.disc(Ink.METAL, 0, 0, 0.88)
    for angle in spread(6, 0, 360):
        s.arc(Ink.BODY, 0, 0, (0.7, 1), (angle - 19, angle + 19))
    s.disc(Ink.GLOW, 0, 0, 0.6)
    s.disc(Ink.LINE, 0, 0, 0.36)
    s.shape(Ink.BODY, [s.polar(0, 0, 0.13 if n % 2 else 0.55, n * 45) for n in range(8)])


def dish(s: Sketch) -> None:
    _wings(s, 1)
    s.disc(Ink.BODY, 0, 0, 1)
    s.arc(Ink.GLOW, 0, 0, (0.14, 0.9), (270, 330))
    for radius in (0.38, 0.64, 0.9):
        s.disc(Ink.LINE, 0, 0, radius)
    s.spokes(6, 0, 0, 0.14, 1)
    s.disc(Ink.DARK, 0, 0, 0.14)


def emitter(s: Sketch) -> None:
    _wings(s, 0.95)
    s.shape(Ink.METAL, [s.polar(0, 0, 1, angle) for angle in range(30, 390, 60)])
    for angle in range(0, 360, 60):
        s.arc(Ink.BODY, 0, 0, (0.6, 0.78), (angle - 23, angle + 23))
    for angle in range(0, 360, 120):
        s.arc(Ink.GLOW, 0, 0, (0.33, 0.5), (angle - 48, angle + 48))
    s.disc(Ink.GLOW, 0, 0, 0.2)


def factory(s: Sketch) -> None:
    """A conveyor runs under presses, with goods on it between them."""
    s.box(Ink.METAL, -1, -0.32, 1, 0.32, 0.1)
    s.ribs(s.how_many(s.width, 0.25, 6, 80), -1, -0.32, 1, 0.32)
    count = s.how_many(s.width, s.depth * 0.95)
    presses = spread(count)
    for x in presses:
        s.box(Ink.BODY, x - 0.55 / count, -1, x + 0.55 / count, 1, 0.12)
    for x in presses:
        s.disc(Ink.METAL, x, 0, min(0.42, 0.42 / count / s.across))
        s.box(Ink.METAL, x - 0.38 / count, -0.88, x + 0.38 / count, -0.6)
    for x in presses:
        s.box(Ink.GLOW, x - 0.3 / count, 0.62, x + 0.3 / count, 0.86)
    for x in presses:
        s.disc(Ink.HOT, x, 0, min(0.2, 0.2 / count / s.across))


def vats(s: Sketch) -> None:
    rows = s.how_many(s.depth, 2.4, 1, 4)
    columns = max(1, int(s.width / s.depth * rows))
    places = [(x, y) for x in spread(columns) for y in spread(rows)]
    for y in spread(rows):
        s.box(Ink.METAL, -1, y - 0.14 / rows, 1, y + 0.14 / rows)
    for ink, radius in ((Ink.BODY, 0.88), (Ink.LEAF, 0.64), (Ink.METAL, 0.2)):
        for x, y in places:
            s.disc(ink, x, y, radius / rows)


def winch(s: Sketch) -> None:
    s.box(Ink.METAL, -1, -0.14, 1, 0.14)
    s.box(Ink.BODY, -0.72, -0.62, 0.32, 0.62)
    s.ribs(s.how_many(s.width / 2, 0.18, 6), -0.72, -0.62, 0.32, 0.62)
    for x in (-0.78, 0.38):
        s.box(Ink.METAL, x - 0.06, -1, x + 0.06, 1, 0.06)
    s.box(Ink.HOT, 0.54, -0.5, 1, 0.5, 0.16)
    s.rungs(5, 0.62, -0.5, 0.92, 0.5)


def generator(s: Sketch) -> None:
    """A turbine and a ribbed drum share a shaft, on one bed."""
    s.whole(Ink.METAL, 0.14)
    s.box(Ink.DARK, -0.94, -0.08, 0.94, 0.08)
    s.box(Ink.BODY, -0.88, -0.72, -0.08, 0.72, 0.3)
    s.shape(Ink.BODY, [(0.06, -0.36), (0.6, -0.76), (0.6, 0.76), (0.06, 0.36)])
    s.rungs(6, -0.74, -0.72, -0.22, 0.72)
    for share in (0.25, 0.5, 0.75):
        x, y = 0.06 + 0.54 * share, 0.36 + 0.4 * share
        s.line((x, -y), (x, y))
    s.box(Ink.HOT, 0.6, -0.82, 0.72, 0.82, 0.06)
    s.box(Ink.BODY, 0.72, -0.45, 0.88, 0.45, 0.08)


def pump(s: Sketch) -> None:
    s.box(Ink.METAL, -1, -0.25, 1, 0.25)
    for x in (-0.45, 0.45):
        s.disc(Ink.BODY, x, 0, min(0.9, 0.42 / s.across))
    for x in (-0.45, 0.45):
        s.spokes(4, x, 0, 0, 0.45)
        s.disc(Ink.LINE, x, 0, 0.45)


def bracing(s: Sketch) -> None:
    s.whole(Ink.LINE)
    count = s.how_many(s.width, s.depth)
    for x in spread(count):
        s.line((x - 1 / count, -1), (x + 1 / count, 1), (x + 1 / count, -1), (x - 1 / count, 1))


def barrel(s: Sketch) -> None:
    """One length of a spinal weapon: a bore from end to end, in a row of coils."""
    half = min(1, s.depth * 0.9 / s.width)
    s.pair(Ink.METAL, 0.62 * half, -1, 0.8 * half, 1)
    s.box(Ink.BODY, -0.42 * half, -1, 0.42 * half, 1)
    s.box(Ink.HOT, -0.14 * half, -1, 0.14 * half, 1)
    count = s.how_many(s.depth, max(0.5, s.width * half / 4), 3)
    for y in spread(count):
        s.box(Ink.METAL, -half, y - 0.4 / count, half, y + 0.4 / count, 0.08)


def fixed_gun(s: Sketch) -> None:
    s.box(Ink.METAL, -0.26, -0.3, 0.26, 0.92)
    s.box(Ink.DARK, -0.36, 0.86, 0.36, 1, 0.05)
    s.pair(Ink.METAL, 0.6, -0.85, 1, -0.3, 0.1)
    s.symmetric(Ink.BODY, [(0.55, -1), (0.72, -0.9), (0.72, -0.2), (0.4, 0)])
    for y in spread(4, 0.08, 0.78):
        s.box(Ink.BODY, -0.44, y - 0.04, 0.44, y + 0.04, 0.05)
    s.box(Ink.HOT, -0.3, -0.78, 0.3, -0.3, 0.15)


def _gun_house(s: Sketch, reach: float) -> None:
    s.pair(Ink.DARK, 0.12, -reach, 0.26, -0.2)
    s.symmetric(Ink.BODY, [(0.36, -0.45), (0.6, -0.05), (0.6, 0.3), (0.34, 0.62)])
    s.disc(Ink.HOT, 0, 0.14, 0.2)


def turret(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 1)
    s.disc(Ink.LINE, 0, 0, 0.8)
    _gun_house(s, 0.96)


def gun_well(s: Sketch) -> None:
    """This is the inboard half of a turret in the hull: its training ring and its gunner's seat."""
    s.box(Ink.METAL, -0.62, -1, 0.62, 0)
    s.disc(Ink.METAL, 0, 0, 0.95)
    s.disc(Ink.BODY, 0, 0, 0.95)
    s.spokes(20, 0, 0, 0.76, 0.95)
    s.disc(Ink.METAL, 0, 0, 0.76)
    s.box(Ink.GLOW, -0.36, -0.55, 0.36, -0.28)
    s.box(Ink.CLOTH, -0.27, -0.12, 0.27, 0.45, 0.14)
    s.box(Ink.BODY, -0.33, 0.36, 0.33, 0.56, 0.1)


def outboard_guns(s: Sketch) -> None:
    """This is the half of a turret that is outside the hull, which its back is against."""
    s.pair(Ink.METAL, 0.12, -0.5, 0.3, 0.9)
    s.pair(Ink.DARK, 0.09, 0.8, 0.33, 1)
    s.pair(Ink.DARK, 0.07, -0.4, 0.35, 0.15)
    s.box(Ink.METAL, -1, -1, 1, -0.78, 0.06)
    s.symmetric(Ink.BODY, [(0.82, -0.8), (0.8, -0.48), (0.66, -0.24), (0.44, -0.1)])
    s.box(Ink.HOT, -0.24, -0.62, 0.24, -0.38, 0.1)


def craft(s: Sketch) -> None:
    if s.depth < s.width * 1.2:  # it stands on its tail
        for angle in spread(4, 0, 360):
            points = ((0.4, -16), (1.25, -3), (1.25, 3), (0.4, 16))
            s.shape(Ink.METAL, [s.polar(0, 0, radius, angle + turn) for radius, turn in points])
        s.disc(Ink.BODY, 0, 0, 0.72)
        s.arc(Ink.GLOW, 0, 0, (0.3, 0.52), (40, 140))
        s.disc(Ink.LINE, 0, 0, 0.2)
        return
    s.symmetric(Ink.METAL, [(0.3, 0.3), (0.6, -0.15), (1, -0.55), (1, -0.85), (0.3, -0.72)])
    s.pair(Ink.DARK, 0.08, -1, 0.36, -0.85)
    side = [(0.06, 1), (0.2, 0.9), (0.34, 0.7), (0.44, 0.4), (0.48, -0.6), (0.42, -0.9)]
    s.symmetric(Ink.BODY, side)
    s.symmetric(Ink.GLOW, [(0.1, 0.78), (0.22, 0.62), (0.25, 0.42)])
    s.box(Ink.LINE, -0.26, -0.35, 0.26, 0.22, 0.1)
    s.line((0, -0.45), (0, -0.9))


def _cells(s: Sketch, width: float, depth: float) -> list[tuple[float, float, float, float]]:
    """Return the middle and the half sizes of each cell in a pattern."""
    columns, rows = s.how_many(s.width, width), s.how_many(s.depth, depth)
    return [(x, y, 1 / columns, 1 / rows) for x in spread(columns) for y in spread(rows)]


def rows_of_cabins(s: Sketch) -> None:
    for x, y, across, along in _cells(s, 0.62, 1.9):
        for side in (-1, 1):
            s.box(
                Ink.BODY, x - across, y + side * along * 0.16, x + across, y + side * along * 0.92
            )


def rows_of_seats(s: Sketch) -> None:
    for x, y, across, along in _cells(s, 1.6, 0.6):
        s.box(Ink.CLOTH, x - across * 0.8, y - along * 0.5, x + across * 0.8, y + along * 0.5, 0.05)


def rows_of_guns(s: Sketch) -> None:
    cells = _cells(s, 2, 2)
    _, _, across, along = cells[0]
    radius = min(across / s.across, along / s.along) * 0.8
    for x, y, _, _ in cells:
        s.disc(Ink.METAL, x, y, radius)
    wide, long = radius * s.across, radius * s.along
    for x, y, _, _ in cells:
        for side in (-1, 1):
            s.box(Ink.DARK, x + side * wide * 0.12, y - long * 1.15, x + side * wide * 0.26, y)
    for x, y, _, _ in cells:
        s.disc(Ink.BODY, x, y, radius * 0.55)


def rows_of_stations(s: Sketch) -> None:
    for x, y, across, along in _cells(s, 1.1, 0.9):
        s.box(Ink.GLOW, x - across * 0.8, y - along * 0.3, x + across * 0.8, y + along * 0.4)
