"""This module holds the colours of a ship's picture. They also differ as greys, for printing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QBrush, QColor

from shipyard.drawing.portrait.shapes_and_pen import Tone
from shipyard.drawing.style import mixed

TONES = {
    Tone.DARK: "#2f3a49",
    Tone.SHADOW: "#24101c38",
    Tone.SHEEN: "#48ffffff",
    Tone.GLOW: "#6fd3ff",
    Tone.HAZE: "#406fc3ff",
    Tone.FLAME: "#ffc457",
    Tone.HEAT: "#dd7f63",
    Tone.TANK: "#f6ecd3",
    Tone.CRATE: "#dfb67b",
    Tone.OTHER_CRATE: "#8fb4cc",
    Tone.ROCK: "#b9ad9d",
    Tone.LEAF: "#6fb56a",
    Tone.PANEL: "#4f7fc6",
    Tone.CANVAS: "#fbf5e4",
    Tone.TIMBER: "#6e4528",
    Tone.BRASS: "#dcae4a",
    Tone.FOIL: "#d9dde9f7",
}
DARK_INK, LIGHT_INK = "#18222f", "#a9bdd3"
DARK_GLASS, LIT_GLASS = "#1f4f82", "#ffe29a"
STEEL = "#4a586b"  # towards which a hull's colour is shaded
DARKEST_HULL = 0.24  # in brightness; a blacker one would hide its lines and hatches
DARK_HULL = 0.5  # below this, windows are lit
LEAST_TRIM_GAP = 32  # between the trim and the hull, in red, green or blue


class Livery(NamedTuple):
    """A livery is the two colours in which a ship is painted, each as '#rrggbb'."""

    hull: str
    trim: str


class PortraitPalette(NamedTuple):
    """A palette is the inks and the fills with which a ship's picture is painted."""

    ink: QColor
    rope: QColor  # for lines that have only the ground behind them
    fills: Mapping[Tone, QBrush]


def brightness(color: QColor) -> float:
    """Return how bright a colour looks, or prints as a grey, from 0 to 1."""
    return 0.3 * color.redF() + 0.59 * color.greenF() + 0.11 * color.blueF()


def _distinct_trim(trim: QColor, hull: QColor) -> QColor:
    gaps = (trim.red() - hull.red(), trim.green() - hull.green(), trim.blue() - hull.blue())
    if max(map(abs, gaps)) >= LEAST_TRIM_GAP:
        return trim
    return mixed(hull, "white" if brightness(hull) < DARK_HULL else "black", 0.28)


@lru_cache(maxsize=64)
def palette_for(on_dark: bool, livery: Livery) -> PortraitPalette:
    """Return the colours for a ship in this livery, on a dark or a light ground."""
    hull = QColor(livery.hull)
    if (lacking := DARKEST_HULL - brightness(hull)) > 0:
        hull = mixed(hull, "white", lacking / (1 - brightness(hull)))
    if on_dark:  # so that a white hull does not glare
        hull = mixed(hull, STEEL, 0.2 * brightness(hull))
    is_dark_hull = brightness(hull) < DARK_HULL
    colors = {tone: QColor(color) for tone, color in TONES.items()}
    colors[Tone.HULL] = hull
    colors[Tone.PAINT] = _distinct_trim(QColor(livery.trim), hull)
    if is_dark_hull:
        colors[Tone.BRIGHT] = mixed(hull, "white", 0.24)
        colors[Tone.PLATE] = mixed(hull, "white", 0.11)
        colors[Tone.METAL] = mixed(hull, "#7b8798", 0.7)
        colors[Tone.DARK] = QColor("#222a36")
        colors[Tone.SHEEN] = QColor("#1cffffff")
        colors[Tone.GLASS] = QColor(LIT_GLASS)
    else:
        colors[Tone.BRIGHT] = mixed(hull, "white", 0.4)
        colors[Tone.PLATE] = mixed(hull, STEEL, 0.2)
        colors[Tone.METAL] = mixed(hull, "#6c7889", 0.72)
        colors[Tone.GLASS] = QColor(DARK_GLASS)
    fills = {tone: QBrush(color) for tone, color in colors.items()}
    fills[Tone.CLEAR] = QBrush()
    ink = QColor(DARK_INK)
    if not on_dark:
        return PortraitPalette(ink, QColor("#3b4758"), fills)
    fills[Tone.DARK] = QBrush(mixed(colors[Tone.DARK], STEEL, 0.3))
    if brightness(hull) < 0.36:
        ink = QColor(LIGHT_INK)
    return PortraitPalette(ink, QColor("#8fa2b8"), fills)
