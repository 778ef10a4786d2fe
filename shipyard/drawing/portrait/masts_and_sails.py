"""This module draws masts, sails and oars from the side, each with its root at the origin."""

from shipyard.drawing.portrait.shapes_and_pen import Edge, Pen, Tone, bowed, steps

MAST_HEIGHT = 440
# Each square sail's foot and head as heights, and its half-width at each.
SQUARE_SAILS = ((58, 186, 112, 100), (198, 302, 96, 76), (313, 386, 72, 52))


def _square_sail(
    pen: Pen, foot: float, head: float, below: float, above: float, tone: Tone
) -> None:
    """Draw a sail that is braced round and full of wind, so that it bellies towards the bow."""
    belly = (head - foot) * 0.17
    head_left, head_right = (-above - 6, -head + above * 0.1), (above - 6, -head - above * 0.1)
    foot_left, foot_right = (-below - 6, -foot + below * 0.1), (below - 6, -foot - below * 0.1)
    leech = bowed(foot_right, head_right, -belly * 0.8)
    hem = bowed(foot_left, foot_right, -belly * 0.9)
    pen.polygon(bowed(head_left, foot_left, belly) + hem + leech, tone, Edge.NONE)
    fold = bowed((above * 0.55, head_right[1] + above * 0.04), hem[6], belly)
    pen.polygon(fold + hem[7:] + leech, Tone.SHADOW, Edge.NONE)
    seams = ((n, (-6 + above * (n - 4) / 4, -head - above * (n - 4) / 40)) for n in (2, 4))
    pen.lines(bowed(top, hem[n], belly) for n, top in seams)
    pen.polygon(bowed(head_left, foot_left, belly) + hem + leech, Tone.CLEAR)
    yard = ((head_left[0] - 10, head_left[1] + 1), (head_right[0] + 10, head_right[1] - 1))
    pen.limb(*yard, 3, 3, Tone.TIMBER)


def square_rigged_mast(pen: Pen, tone: Tone | None) -> None:
    """Draw a mast with three sails of this tone. With None, they are furled."""
    pen.lines(([(x, 8), (0, -300)] for x in (34, 48, 62)), Edge.ROPE)
    pen.limb((0, 30), (0, -MAST_HEIGHT), 7, 2.5, Tone.TIMBER)
    tip = (84, 12 - MAST_HEIGHT)
    pennant = bowed((2, -MAST_HEIGHT), tip, -6) + bowed(tip, (2, 24 - MAST_HEIGHT), 5)
    pen.polygon(pennant, Tone.PAINT)
    pen.box(-13, -408, 26, 12, Tone.TIMBER, 2)
    for foot, head, below, above in SQUARE_SAILS:
        if tone:
            _square_sail(pen, foot, head, below, above, tone)
        else:
            yard = pen.at(0, -head, angle=-6)
            yard.box(-above, 0, 2 * above, 11, Tone.CANVAS, 5)
            yard.box(-above - 10, -3, 2 * above + 20, 6, Tone.TIMBER)
    if tone:
        pen.polygon([(-22, -158), (0, -132), (-22, -102), (-44, -128)], Tone.PAINT, Edge.NONE)


def lateen_mast(pen: Pen, tone: Tone | None) -> None:
    """Draw a small craft's mast, with one three-cornered sail of this tone, or furled with None."""
    tack, peak, clew = (-130, -64), (110, -MAST_HEIGHT), (124, -44)
    pen.lines(([(x, 8), (0, -260)] for x in (34, 50)), Edge.ROPE)
    pen.limb((0, 30), (0, -296), 7, 3.5, Tone.TIMBER)
    if tone:
        leech, foot = bowed(peak, clew, 16), bowed(clew, tack, 16)
        pen.polygon(leech + foot, tone)
        pen.polygon(leech + bowed(foot[2], peak, -22), Tone.SHADOW, Edge.NONE)
        pen.polygon([(-82, -139), (105, -128), (102, -160), (-61, -172)], Tone.PAINT, Edge.NONE)
    else:
        pen.limb((-120, -72), (100, -416), 8, 5, Tone.CANVAS)
    pen.limb(tack, peak, 4, 2.5, Tone.TIMBER)
    pen.polygon([peak, (176, 14 - MAST_HEIGHT), (102, 16 - MAST_HEIGHT)], Tone.PAINT)


def small_mast(pen: Pen) -> None:
    square_rigged_mast(pen.at(0, 0, 0.55), Tone.CANVAS)


def light_sail(pen: Pen) -> None:
    left, right = (-96, -250), (96, -250)
    pen.polygon([(0, -10), *bowed(left, right, 16)], Tone.FOIL, Edge.ROPE)
    pen.polygon([(0, -10), (0, -234), (48, -238), right], Tone.HAZE, Edge.NONE)
    pen.lines(
        [(-share * 96, -10 - share * 240), (share * 96, -10 - share * 240)] for share in (0.4, 0.7)
    )
    for tip in (left, right):
        pen.limb((0, 10), tip, 3, 1.5, Tone.METAL)


def magnetic_sail(pen: Pen) -> None:
    pen.oval(0, -130, 46, 120, Tone.HAZE, Edge.ROPE)
    pen.oval(0, -130, 38, 108, Tone.CLEAR, Edge.DASHED)
    pen.limb((0, 14), (0, -250), 4, 1.5, Tone.METAL)
    pen.discs([(0, -250), (0, -12)], 7, Tone.GLOW)


def oars(pen: Pen) -> None:
    for x in steps(-76, 44, 4):
        pen.limb((x, 14), (x + 34, -70), 2.5, 2.5, Tone.TIMBER)
        pen.limb((x + 30, -60), (x + 46, -100), 4, 9, Tone.PAINT)
