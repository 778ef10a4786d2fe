"""This module marks the rooms that are damaged, secret or chosen."""

from PySide6.QtGui import QPolygonF

from shipyard.decks.geometry import Outline
from shipyard.decks.ruled_lines import parallel_lines
from shipyard.drawing.decks.canvas import DeckCanvas, lines_of, polygon_of
from shipyard.drawing.decks.floors import hatch_step
from shipyard.drawing.style import faded
from shipyard.ships.enums import Harm


def paint_harm(canvas: DeckCanvas, outline: Outline, harm: Harm) -> None:
    """Stripe a disabled room, and scorch and cross-hatch a destroyed one."""
    step = hatch_step(canvas, 0.7, 6)
    stripes = parallel_lines([outline], 45, step)
    if harm == Harm.DISABLED:
        canvas.fill(polygon_of(outline), faded(canvas.inks.disabled, 0.14))
        canvas.rule(lines_of(stripes), faded(canvas.inks.disabled, 0.6), step / 6)
    else:
        canvas.fill(polygon_of(outline), faded(canvas.inks.destroyed, 0.32))
        stripes += parallel_lines([outline], -45, step)
        canvas.rule(lines_of(stripes), faded(canvas.inks.destroyed, 0.8), step / 9)


def paint_secret(canvas: DeckCanvas, shape: QPolygonF) -> None:
    """Tint a secret room and give it a dashed border, which its walls will run through."""
    canvas.fill(shape, faded(canvas.inks.secret, 0.12))
    width = canvas.weight(0.32, 4)
    canvas.use_pen(canvas.inks.secret, width, dashes=(width * 0.8, width * 0.8))
    canvas.painter.drawPolygon(shape)


def paint_glow(canvas: DeckCanvas, shape: QPolygonF) -> None:
    """Paint a glow round a room that is lit, under its walls."""
    canvas.use_pen(faded(canvas.inks.accent, 0.7), canvas.weight(0.3, 3.6))
    canvas.painter.drawPolygon(shape)


def paint_chosen(canvas: DeckCanvas, shape: QPolygonF) -> None:
    """Outline a chosen room boldly, over its walls."""
    canvas.use_pen(canvas.inks.paper, canvas.weight(0.38, 5.5))
    canvas.painter.drawPolygon(shape)
    canvas.use_pen(canvas.inks.accent, canvas.weight(0.26, 3.5))
    canvas.painter.drawPolygon(shape)
