"""This module decides what a place in space looks like, from its name, size, air and water."""

import zlib
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from shipyard.maps.map_model import Place
from shipyard.units import ONE, Distance

LEAST_GIANT = 30_000  # km across
LEAST_ROUND = 900
LARGEST_STATION = 20
NAMESAKE = 0.25  # a world with a known name, and a diameter further out than this, is another


class WorldSurface(Enum):
    """A WorldSurface says which markings are painted on a world."""

    CLOUDS = auto()
    CONTINENTS = auto()
    EARTH = auto()
    DESERT = auto()
    CRATERS = auto()
    LUNAR_SEAS = auto()
    ICE = auto()
    HEART = auto()
    BANDS = auto()
    LUMP = auto()
    STATION = auto()


class WorldLook(NamedTuple):
    """A WorldLook holds all that decides how a world is painted."""

    surface: WorldSurface
    color: str
    marks: str  # the colour of its land, bands or craters
    size: float = 1  # beside Earth's, as it is drawn and not to scale
    pattern: int = 0  # picks one of a few layouts of its markings
    land: int = 0  # how many continents it has
    has_rings: bool = False
    has_spot: bool = False


PATTERNS = 3
GIANT, SMALL, TINY = 1.4, 0.85, 0.72
_EARTH = WorldLook(WorldSurface.EARTH, "#2f7fe0", "#58b05a")
_MOON = WorldLook(WorldSurface.LUNAR_SEAS, "#d8d8d4", "#8c8e94", SMALL)
# Each is given with its diameter in km.
KNOWN_WORLDS = {
    "mercury": (4_879, WorldLook(WorldSurface.CRATERS, "#b3a79a", "#7b7066", SMALL)),
    "venus": (12_104, WorldLook(WorldSurface.CLOUDS, "#f3dfa6", "#d9b36a")),
    "earth": (12_756, _EARTH),
    "terra": (12_756, _EARTH),
    "moon": (3_475, _MOON),
    "the moon": (3_475, _MOON),
    "luna": (3_475, _MOON),
    "mars": (6_792, WorldLook(WorldSurface.DESERT, "#dc6b3c", "#8a3f28", SMALL)),
    "phobos": (22, WorldLook(WorldSurface.LUMP, "#a08d7c", "#66574b", TINY)),
    "ceres": (939, WorldLook(WorldSurface.CRATERS, "#9a9894", "#6b6966", TINY, pattern=1)),
    "jupiter": (142_984, WorldLook(WorldSurface.BANDS, "#f0dfc2", "#b9794a", 1.5, has_spot=True)),
    "callisto": (4_821, WorldLook(WorldSurface.CRATERS, "#75685a", "#d9d2c4", SMALL, pattern=2)),
    "saturn": (120_536, WorldLook(WorldSurface.BANDS, "#ecd9a0", "#cdb070", 1.25, has_rings=True)),
    "titan": (5_150, WorldLook(WorldSurface.CLOUDS, "#e6a23c", "#cf8a2e", SMALL)),
    "uranus": (51_118, WorldLook(WorldSurface.BANDS, "#b5e8ea", "#a3dadf", 1.2)),
    "neptune": (49_528, WorldLook(WorldSurface.BANDS, "#5583ea", "#3d63c9", 1.2)),
    "pluto": (2_377, WorldLook(WorldSurface.HEART, "#c39c78", "#f5ecdc", TINY)),
}
# A world's name picks one pair of colours, so that it keeps its look wherever it is drawn.
CLOUD_COLORS = (
    ("#6db7ff", "#e4f1ff"),
    ("#ffc27a", "#fff0d6"),
    ("#6fd0bd", "#e2faf4"),
    ("#ff9c80", "#ffe3d9"),
    ("#b79cf5", "#eee6ff"),
    ("#d9cc9c", "#fffbea"),
)
GIANT_COLORS = (("#ead2a8", "#b9855a"), ("#a9d3ea", "#5f94c4"), ("#d9bfe0", "#9c74ad"))
DESERT_COLORS = (("#e3b56e", "#a87a3e"), ("#d98a58", "#9a5232"), ("#d6c290", "#9c8455"))
LAND_COLORS = ("#6aad58", "#b5a860", "#4f9a62")


@cache
def _km_in(unit: str) -> float:
    """Return the km in a unit. A pan meets hundreds of worlds, and exact sums would slow it."""
    return float(Distance(ONE, unit).km)


def look_of(place: Place) -> WorldLook:
    """Return a place's look: its own if it is a known world, or else one that suits its facts."""
    km = float(place.size.amount) * _km_in(place.size.unit)
    if known := KNOWN_WORLDS.get(place.name.casefold()):
        its_km, look = known
        if place.diameter is None or abs(km / its_km - 1) <= NAMESAKE:
            return look
    seed = zlib.crc32(place.name.encode(errors="replace"))
    pattern = seed % PATTERNS
    has_no_pull = place.gravity == 0 or (place.escape is not None and not place.escape.amount)
    if has_no_pull and (place.diameter is None or km <= LARGEST_STATION):
        return WorldLook(WorldSurface.STATION, "#d5dbe3", "#5f8fd0", SMALL)
    if km < LEAST_ROUND:
        return WorldLook(WorldSurface.LUMP, "#a39a8e", "#6b6259", TINY, pattern)
    if km >= LEAST_GIANT:
        return WorldLook(WorldSurface.BANDS, *GIANT_COLORS[pattern], GIANT, pattern)
    return _solid_world(place, seed, SMALL if km < 8000 else 1)


def _solid_world(place: Place, seed: int, size: float) -> WorldLook:
    pattern = seed % PATTERNS
    if not place.atmosphere and place.water:
        return WorldLook(WorldSurface.ICE, "#e2f0f7", "#7fa9c9", size, pattern)
    if not place.atmosphere and not place.trace_air:
        return WorldLook(WorldSurface.CRATERS, "#b0aca6", "#75716c", size, pattern)
    if not place.atmosphere or place.water == 0:
        return WorldLook(WorldSurface.DESERT, *DESERT_COLORS[pattern], size)
    if place.water is None:
        return WorldLook(WorldSurface.CLOUDS, *CLOUD_COLORS[seed % len(CLOUD_COLORS)], size)
    land = round((100 - float(place.water)) / 20)
    return WorldLook(WorldSurface.CONTINENTS, "#3a86d9", LAND_COLORS[pattern], size, pattern, land)
