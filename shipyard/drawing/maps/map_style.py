"""This module chooses a map's colours, for space, for the ground or for paper."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtGui import QColor

from shipyard.drawing.style import DARK, LIGHT, PAPER, Colors, mixed
from shipyard.drawing.terrain_colors import GROUND_COLORS
from shipyard.maps.map_model import Chart
from shipyard.travel.enums import SURFACE, LegKind

NIGHT = "#0d141c"


class SceneryKind(Enum):
    """This is the kind of background that a map has: stars, terrain or plain paper."""

    SPACE = auto()
    GROUND = auto()
    PLAIN = auto()


class MapStyle(NamedTuple):
    """A map's style is its kind of background, with the colours of what is drawn on it."""

    scene: SceneryKind
    colors: Colors  # of what is drawn on it; `base` sets a line or a word off from the scenery
    ground: str = ""  # the terrain outside every zone

    @property
    def is_plain(self) -> bool:
        return self.scene == SceneryKind.PLAIN

    def lit(self, color: QColor | str) -> QColor:
        """Return a map's ground colour for the theme: dimmed if it is dark, else unchanged."""
        return mixed(color, NIGHT, 0.66) if self.colors.is_dark else QColor(color)


PLAIN = MapStyle(SceneryKind.PLAIN, PAPER)
BY_DAY = LIGHT._replace(
    base="#faf6e6", text="#241f14", muted="#514a33", line="#4d4a30", good="#12703f"
)
AT_DUSK = DARK._replace(base="#12171a", text="#f3eedd", muted="#c0bca6", line="#c9cbb0")


def map_style_of(chart: Chart, theme: Colors) -> MapStyle:
    """Return a map's backdrop and colours in a theme. Space is dark in both themes."""
    if chart.kind not in SURFACE:
        sky = "#060912" if theme.is_dark else "#0b1330"
        return MapStyle(SceneryKind.SPACE, DARK._replace(base=sky, muted="#a9b7d0", line="#8fa6e0"))
    usual = "calm_sea" if chart.kind == LegKind.SEA else "plains"
    ground = chart.terrain if chart.terrain in GROUND_COLORS else usual
    return MapStyle(SceneryKind.GROUND, AT_DUSK if theme.is_dark else BY_DAY, ground)
