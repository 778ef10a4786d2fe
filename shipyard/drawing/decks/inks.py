"""This module chooses the colours of a deck plan, for the light and dark themes and for paper."""

from functools import cache
from typing import NamedTuple

from PySide6.QtGui import QColor

from shipyard.decks.plan import RoomUse
from shipyard.drawing.style import Colors, faded, mixed

# Rooms of one family share a tint. All are pale, so that a grey print loses nothing that matters.
TINTS = {
    "#3f8fe0": (RoomUse.CONTROL, RoomUse.COMPUTERS),
    "#dba24a": (RoomUse.CABIN, RoomUse.BUNKROOM, RoomUse.SEATING),
    "#e08a5a": (RoomUse.COMMON, RoomUse.GALLEY, RoomUse.SHOP, RoomUse.MEETING),
    "#3fb5a5": (RoomUse.SICKBAY, RoomUse.PODS, RoomUse.LAB, RoomUse.HEAD, RoomUse.TELEPORT),
    "#62b04a": (RoomUse.GARDEN,),
    "#a89f68": (RoomUse.HOLD, RoomUse.LOCKER),
    "#58a6c4": (RoomUse.TANK,),
    "#d9605f": (RoomUse.WEAPONS,),
    "#8087b8": (RoomUse.MACHINERY, RoomUse.ENGINE_ROOM, RoomUse.ENGINE, RoomUse.WORKSHOP),
    "#f0c419": (RoomUse.AIRLOCK,),
    "#8794a1": (RoomUse.HANGAR, RoomUse.OFFICE, RoomUse.CELL, RoomUse.EMPTY),
}


class DeckInks(NamedTuple):
    """These are the colours that a deck is painted in."""

    wall: QColor
    line: QColor  # of furniture
    paper: QColor  # corridors, and the plates under labels
    body: QColor  # of furniture
    metal: QColor
    cloth: QColor
    wood: QColor
    glow: QColor  # screens, glass and water
    leaf: QColor
    fuel: QColor
    hot: QColor
    door: QColor
    disc: QColor  # behind a number
    armor: QColor
    solid: QColor
    outside: QColor
    grid: QColor
    shadow: QColor
    accent: QColor
    lit: QColor  # a floor
    secret: QColor
    disabled: QColor
    destroyed: QColor
    floors: dict[RoomUse, QColor]


@cache
def inks_for(colors: Colors) -> DeckInks:
    """Return dark line on white, or for a dark theme pale line on blue, like a blueprint."""

    def either(light: str, dark: str) -> QColor:
        return QColor(dark if colors.is_dark else light)

    wall = either("#151c27", "#dcebfa")
    paper = either("#ffffff", "#1d3b5c")
    ground = either("#ffffff", "#10263f")
    floors = dict.fromkeys(RoomUse, paper)
    for tint, uses in TINTS.items():
        floors.update(dict.fromkeys(uses, mixed(ground, tint, 0.13 if colors.is_dark else 0.16)))
    return DeckInks(
        wall=wall,
        line=either("#333d4a", "#a5c4e2"),
        paper=paper,
        body=either("#ffffff", "#204468"),
        metal=either("#ccd3dc", "#35608a"),
        cloth=either("#b4c6da", "#3a6ea0"),
        wood=either("#e6d3ae", "#4a5f70"),
        glow=either("#a5def2", "#3fa6cf"),
        leaf=either("#b3d79c", "#2f7563"),
        fuel=either("#e2f3f4", "#1c4f68"),
        hot=either("#f2a488", "#c07a62"),
        disc=either("#26364c", "#dcebfa"),
        door=either("#fbc958", "#e9a93a"),
        armor=either("#98a4b3", "#46688c"),
        solid=either("#d5dae1", "#0d1d30"),
        outside=either("#e9edf1", "#172c45"),
        grid=faded(either("#29486b", "#a5c4e2"), 0.19),
        shadow=faded(either("#1b2c45", "#000000"), 0.16 if colors.is_dark else 0.065),
        accent=QColor(colors.accent),
        lit=either("#b5dbff", "#2b6299"),
        secret=either("#7a3fb8", "#cfa4ff"),
        disabled=QColor(colors.warning),
        destroyed=QColor(colors.error),
        floors=floors,
    )
