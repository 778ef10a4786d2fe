"""This module chooses a ship's colours, where the GM has left them alone."""

from PySide6.QtGui import QColor

from shipyard.drawing.portrait.palette import Livery, brightness
from shipyard.ships.appearance import Appearance, HullFamily
from shipyard.ships.automatic_family import is_warlike
from shipyard.ships.drawn_ship import DrawnShip, Era

TRIMS = ("#d9622b", "#1f8a8a", "#c0392b", "#2e6fc0", "#d9a21b", "#6b8f3a", "#7d55b0")
BRIGHT_TRIMS = ("#ff8c42", "#3fd0c0", "#f0524a", "#6fb2ff", "#f2c230", "#86b870", "#e4e0d2")
BRIGHT_TRIM_BELOW = 0.42  # the hull's brightness
WOOD, IRON, STEALTH = "#a06c3e", "#66727a", "#41464f"
HULL_COLORS = {  # for a civil ship, and for a fighting one
    Era.SAIL: (WOOD, WOOD),
    Era.STEAM: ("#d8cdb4", IRON),
    Era.ROCKET: ("#f1efe8", "#c5c9bf"),
    Era.FUSION: ("#e6ecf2", "#a9b6c4"),
    Era.GRAVITY: ("#f1f0f9", "#566380"),
}


def livery_of(ship: DrawnShip, family: HullFamily, chosen: Appearance) -> Livery:
    """Return the colours that the GM chose for a ship, or else those of its age and its trade."""
    civil, fighting = HULL_COLORS[ship.era]
    hull = fighting if is_warlike(ship) else civil
    if any(feature.detection_penalty for feature in ship.stats.frame.features):
        hull = STEALTH
    if family == HullFamily.SAILING_SHIP and ship.era <= Era.ROCKET:
        hull = WOOD
    hull = chosen.hull_color or hull
    trims = BRIGHT_TRIMS if brightness(QColor(hull)) < BRIGHT_TRIM_BELOW else TRIMS
    trim = trims[(ship.stats.whole.look + ship.sm + ship.tl) % len(trims)]
    return Livery(hull, chosen.trim_color or trim)
