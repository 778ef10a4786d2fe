"""This module holds the colours of a ship's picture. They also differ as greys, for printing."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QBrush, QColor

from shipyard.drawing.portrait.shapes_and_pen import Tone

LIVERIES = ("#d9622b", "#1f8a8a", "#c0392b", "#2e6fc0", "#d9a21b", "#6b8f3a", "#7d55b0")
TONES = {  # on a light ground, and on a dark one
    Tone.BRIGHT: ("#ffffff", "#4d6b8c"),
    Tone.HULL: ("#eef2f6", "#34506f"),
    Tone.PLATE: ("#cdd6e0", "#29415c"),
    Tone.METAL: ("#97a5b5", "#1f3349"),
    Tone.DARK: ("#2f3c4c", "#0c1622"),
    Tone.SHADOW: ("#221d3350", "#40020812"),
    Tone.GLASS: ("#23598f", "#ffe29a"),
    Tone.GLOW: ("#7fd0ff", "#6fdcff"),
    Tone.HAZE: ("#406fc3ff", "#3a6fdcff"),
    Tone.FLAME: ("#ffc457", "#ffb84d"),
    Tone.HEAT: ("#e8917a", "#b5523f"),
    Tone.TANK: ("#f8efd9", "#5f7f8f"),
    Tone.CRATE: ("#e3bf8a", "#8c6d43"),
    Tone.OTHER_CRATE: ("#9dbdd1", "#3c6f8f"),
    Tone.ROCK: ("#c2b6a6", "#55504d"),
    Tone.LEAF: ("#6fb56a", "#57a862"),
    Tone.PANEL: ("#6a93cf", "#2a55a8"),
}
INKS = ("#1a2635", "#b5d9fa")


class PortraitPalette(NamedTuple):
    """A palette is the ink and the fills with which a ship's picture is painted."""

    ink: QColor
    fills: Mapping[Tone, QBrush]


@cache
def palette_for(dark: bool, livery: int) -> PortraitPalette:
    fills = {tone: QBrush(QColor(shades[dark])) for tone, shades in TONES.items()}
    paint = QBrush(QColor(LIVERIES[livery % len(LIVERIES)]))
    return PortraitPalette(QColor(INKS[dark]), {**fills, Tone.PAINT: paint, Tone.CLEAR: QBrush()})
