"""This module draws the symbols for tanks, machines, guns and craft, which may be of any size."""

from shipyard.drawing.decks.symbols.sketch import Ink, Sketch, spread


def tank(s: Sketch) -> None:
    """A vessel with domed ends lies in straps, with a hatch between each two."""
    straight = 1 - 0.85 * s.across
    s.box(Ink.FUEL, -1, -0.95, 1, 0.95, 0.85)
    s.box(Ink.WASH, -straight, 0.5, straight, 0.82, 0.2)
    count = s.how_many(s.width * straight, max(1.4, s.depth * 0.8), 1, 7)
    half = min(0.1, s.half * 0.07) * 2 / s.width
    for number in range(count + 1):
        x = straight * (2 * number / count - 1)
        s.box(Ink.METAL, x - half, -1, x + half, 1)
    radius = min(0.22, 0.4 / s.half)
    for x in spread(count, -straight, straight):
        s.disc(Ink.BODY, x, 0, radius)
    for x in spread(count, -straight, straight):
        s.spokes(4, x, 0, 0, radius)


def round_tank(s: Sketch) -> None:
    s.disc(Ink.FUEL, 0, 0, 1)
    s.arc(Ink.WASH, 0, 0, (0.7, 0.9), (0, 130))
    s.disc(Ink.LINE, 0, 0, 0.6)
    if s.width > 1.5:
        s.spokes(8 if s.width < 6 else 16, 0, 0, 0.6, 1)
    if s.width > 6:
        s.disc(Ink.LINE, 0, 0, 0.94)
        s.spokes(8, 0, 0, 0, 0.6)
    hatch = min(0.2, 0.5 / s.half)
    s.disc(Ink.METAL, 0, 0, hatch * 1.3)
    s.disc(Ink.BODY, 0, 0, hatch)
    s.spokes(4, 0, 0, 0, hatch)


def _engine_across_the_stern(s: Sketch) -> None:
    """Pipes lead in from pumps on both sides to a short, wide chamber."""
    for y in (-0.4, 0.25):
        s.box(Ink.METAL, -0.94, y - 0.1, 0.94, y + 0.1)
    half = min(0.5, 2.2 * s.across)
    count = s.how_many(s.width * (1 - half) / 2, s.depth * 0.8, 1, 4)
    pumps = [x * side for x in spread(count, half + 0.04, 1) for side in (-1, 1)]
    radius = min(0.72, 0.42 * (0.96 - half) / count / s.across)
    for ink, size in ((Ink.BODY, radius), (Ink.METAL, radius * 0.4)):
        for x in pumps:
            s.disc(ink, x, -0.08, size)
    for x in pumps:
        s.spokes(8, x, -0.08, radius * 0.4, radius)
    s.symmetric(Ink.HOT, [(half * 0.6, 0.4), (half * 0.8, 1)])
    s.symmetric(Ink.BODY, [(half * 0.6, -1), (half, -0.6), (half, 0.25), (half * 0.7, 0.55)])
    s.ribs(8, -half, -0.5, half, 0.2)


def engine(s: Sketch) -> None:
    """Pumps at its back feed a ribbed chamber, which narrows and then flares toward its front."""
    if s.width > s.depth * 1.5:
        _engine_across_the_stern(s)
        return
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
    s.shape(Ink.METAL, [s.polar(0, 0, 1, angle) for angle in spread(8, 0, 360)])


def reactor(s: Sketch) -> None:
    """A ring of field coils round a glowing core."""
    _wings(s, 1)
    _plinth(s)
    s.disc(Ink.BODY, 0, 0, 0.82)
    s.disc(Ink.HOT, 0, 0, 0.68)
    s.disc(Ink.BODY, 0, 0, 0.52)
    count = 8 if s.half < 2.5 else 16
    for angle in spread(count, 0, 360):
        s.arc(Ink.METAL, 0, 0, (0.42, 0.9), (angle - 56 / count, angle + 56 / count))
    s.disc(Ink.METAL, 0, 0, 0.3)
    for angle in (30, 150, 270):
        s.arc(Ink.DARK, 0, 0, (0.07, 0.26), (angle - 30, angle + 30))


def stardrive(s: Sketch) -> None:
    """Coils along a shaft swell toward a star in a sphere."""
    if s.width > s.depth * 1.25:
        s.box(Ink.METAL, -1, -0.36, 1, 0.36, 0.2)
        s.box(Ink.GLOW, -0.96, -0.14, 0.96, 0.14, 0.14)
        start = 0.98 * s.across
        count = s.how_many(s.width * (1 - start) / 2, max(0.4, s.half / 5), 1, 12)
        half = (0.96 - start) / count * 0.3
        for number, x in enumerate(spread(count, start, 0.96)):
            reach = 0.82 - 0.35 * number / count
            s.pair(Ink.BODY, x - half, -reach, x + half, reach, 0.08)
    s.disc(Ink.METAL, 0, 0, 0.88)
    for angle in spread(6, 0, 360):
        s.arc(Ink.BODY, 0, 0, (0.7, 1), (angle - 19, angle + 19))
    s.disc(Ink.GLOW, 0, 0, 0.6)
    s.disc(Ink.LINE, 0, 0, 0.36)
    if s.half > 2:
        s.disc(Ink.LINE, 0, 0, 0.48)
        s.spokes(s.how_many(s.half, 0.2, most=48) // 4 * 4, 0, 0, 0.48, 0.6)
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


def solar_panel(s: Sketch) -> None:
    """Two leaves of cells lie folded along a boom."""
    cell = max(0.5, s.half / 4)
    for side in (-1, 1):
        s.box(Ink.GLOW, -0.97, side * 0.14, 0.97, side)
    for side in (-1, 1):
        s.ribs(s.how_many(s.width, cell, 3), -0.97, side * 0.14, 0.97, side)
        s.rungs(s.how_many(s.depth * 0.43, cell, 2), -0.97, side * 0.14, 0.97, side)
    s.box(Ink.METAL, -1, -0.07, 1, 0.07)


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
    for ink, radius in ((Ink.BODY, 0.88), (Ink.WOOD, 0.64), (Ink.METAL, 0.2)):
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


def arm(s: Sketch) -> None:
    """A jointed arm lies folded beside its turntable, with a claw at its end."""
    base, elbow, wrist = (-1 + 0.62 * s.across, -0.36), (1 - 0.3 * s.across, 0.05), (-0.3, 0.66)
    s.disc(Ink.METAL, *base, 0.6)
    s.spokes(16, *base, 0.48, 0.6)
    for side in (-1, 1):
        fingers = ((0, 0), (-0.2, 0.3), (-0.55, 0.24), (-0.62, 0.08), (-0.48, 0.15), (-0.24, 0.17))
        s.shape(Ink.DARK, [(wrist[0] + x * s.across, wrist[1] + y * side) for x, y in fingers])
    for ink, (x0, y0), (x1, y1), half in (
        (Ink.METAL, elbow, wrist, 0.11),
        (Ink.BODY, base, elbow, 0.19),
    ):
        s.shape(
            ink, [(x0, y0 - half), (x1, y1 - half * 0.8), (x1, y1 + half * 0.8), (x0, y0 + half)]
        )
    s.line(base, elbow)
    for ink, share in ((Ink.HOT, 1), (Ink.BODY, 0.45)):
        for joint, radius in ((base, 0.3), (elbow, 0.26), (wrist, 0.17)):
            s.disc(ink, *joint, radius * share)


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


def capacitors(s: Sketch) -> None:
    """Cells stand side by side under a bus bar."""
    s.whole(Ink.METAL, 0.12)
    count = s.how_many(s.width, 0.45, 3)
    for x in spread(count, -0.95, 0.95):
        s.box(Ink.BODY, x - 0.72 / count, -0.8, x + 0.72 / count, 0.8, 0.16)
    s.box(Ink.HOT, -0.97, -0.12, 0.97, 0.12)


def safety_line(s: Sketch) -> None:
    for side in (-1, 1):
        count = s.how_many(s.width, 0.7, 2, 60)
        for x in spread(count):
            s.line((x - 0.4 / count, side), (x + 0.4 / count, side), ink=Ink.PAINT)
        count = s.how_many(s.depth, 0.7, 2, 60)
        for y in spread(count):
            s.line((side, y - 0.4 / count), (side, y + 0.4 / count), ink=Ink.PAINT)


def pipes(s: Sketch) -> None:
    s.pair(Ink.METAL, 0.15, -1, 0.8, 1)
    count = s.how_many(s.depth, 0.9, 2)
    for y in spread(count):
        s.box(Ink.BODY, -1, y - 0.12 / count, 1, y + 0.12 / count)


def bracing(s: Sketch) -> None:
    s.whole(Ink.LINE)
    rows = s.how_many(s.depth, 3, 1, 8)
    columns = s.how_many(s.width, s.depth / rows)
    s.rungs(rows, -1, -1, 1, 1)
    for x in spread(columns):
        left, right = x - 1 / columns, x + 1 / columns
        for y in spread(rows):
            back, front = y - 1 / rows, y + 1 / rows
            s.line((left, back), (right, front), (right, back), (left, front))


def barrel(s: Sketch) -> None:
    """One length of a spinal weapon: a bore from end to end, in a row of coils."""
    half = min(1, s.depth * 0.5 / s.width)
    s.pair(Ink.METAL, 0.62 * half, -1, 0.8 * half, 1)
    s.box(Ink.BODY, -0.42 * half, -1, 0.42 * half, 1)
    s.box(Ink.HOT, -0.14 * half, -1, 0.14 * half, 1)
    count = s.how_many(s.depth, max(0.5, s.width * half / 4), 3)
    for y in spread(count):
        s.box(Ink.METAL, -half, y - 0.4 / count, half, y + 0.4 / count, 0.08)


def fixed_gun(s: Sketch) -> None:
    s.pair(Ink.METAL, 0.4, -0.3, 0.52, 0.5)
    s.box(Ink.METAL, -0.24, -0.3, 0.24, 0.94)
    s.box(Ink.DARK, -0.34, 0.9, 0.34, 1, 0.05)
    s.pair(Ink.METAL, 0.6, -0.88, 1, -0.42, 0.1)
    s.symmetric(Ink.BODY, [(0.55, -1), (0.72, -0.92), (0.72, -0.34), (0.4, -0.16)])
    count = s.how_many(s.depth, 0.7, 4, 12)
    for y in spread(count, -0.1, 0.6):
        s.box(Ink.BODY, -0.58, y - 0.16 / count, 0.58, y + 0.16 / count, 0.05)
    s.box(Ink.HOT, -0.16, -0.86, 0.16, -0.4, 0.1)
    for side in (-1, 1):
        s.rungs(count, 0.3 * side, -0.9, 0.6 * side, -0.36)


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
    wing = [(0.3, 0.45), (0.56, -0.05), (0.97, -0.5), (1, -0.82), (0.3, -0.74)]
    s.symmetric(Ink.METAL, wing)
    for side in (-1, 1):
        s.line((0.5 * side, -0.64), (0.98 * side, -0.7))
        s.line((0.5 * side, -0.1), (0.9 * side, -0.54), (0.9 * side, -0.8))
    s.pair(Ink.HOT, 0.72, -0.58, 0.84, -0.5)
    s.pair(Ink.DARK, 0.17, -1, 0.47, -0.86, 0.03)
    nose = [(0.04, 1), (0.14, 0.95), (0.25, 0.84), (0.35, 0.66), (0.42, 0.4)]
    s.symmetric(Ink.BODY, [*nose, (0.45, -0.5), (0.36, -0.88)])
    s.pair(Ink.METAL, 0.13, -0.92, 0.52, -0.48, 0.14)
    s.symmetric(Ink.GLOW, [(0.08, 0.82), (0.2, 0.72), (0.27, 0.56), (0.16, 0.6)])
    s.box(Ink.LINE, -0.27, -0.36, 0.27, 0.22, 0.08)
    s.disc(Ink.LINE, 0, 0.39, 0.15)
    s.line((0, 0.82), (0, 0.6))
    s.line((0, 0.22), (0, -0.36))
    s.rungs(3, -0.27, -0.36, 0.27, 0.22)
    s.symmetric(Ink.DARK, [(0.01, -0.46), (0.04, -0.75), (0.02, -0.95)])


def rows_of_cabins(s: Sketch) -> None:
    s.whole(Ink.BODY)
    s.ribs(4, -1, -1, 1, 1)
    s.rungs(2, -1, -1, 1, 1)


def rows_of_seats(s: Sketch) -> None:
    for y in spread(3):
        s.box(Ink.CLOTH, -1, y - 0.18, 1, y + 0.18, 0.08)


def rows_of_guns(s: Sketch) -> None:
    s.disc(Ink.METAL, 0, 0, 0.85)
    s.pair(Ink.DARK, 0.1, 0, 0.24, 1)
    s.disc(Ink.BODY, 0, 0, 0.5)


def rows_of_stations(s: Sketch) -> None:
    s.box(Ink.GLOW, -1, 0, 1, 1)
    for x in (-0.5, 0.5):
        s.disc(Ink.CLOTH, x, -0.55, 0.42)
