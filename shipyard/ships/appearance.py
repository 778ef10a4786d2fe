"""This module defines how a GM wants a ship drawn, which changes none of its figures."""

import re
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BeforeValidator

from shipyard.base_model import Model, Spelled
from shipyard.errors import RefusedError

# These are shades that suit paint on a hull, and not the pure ones of a web page.
NAMED_COLORS = {
    "white": "#f4f5f7",
    "silver": "#c3cad2",
    "grey": "#8a939e",
    "gray": "#8a939e",
    "black": "#23272e",
    "red": "#c0392b",
    "crimson": "#a51c3c",
    "maroon": "#73222c",
    "orange": "#d9622b",
    "yellow": "#f0c929",
    "gold": "#d9a21b",
    "tan": "#d2b48c",
    "brown": "#8a5a34",
    "olive": "#6f7a3c",
    "green": "#3f8f4f",
    "teal": "#1f8a8a",
    "cyan": "#3cc0d8",
    "blue": "#2e6fc0",
    "navy": "#243a66",
    "purple": "#7d55b0",
    "violet": "#9370d0",
    "pink": "#e88fb0",
}


def read_color(typed: object) -> str:
    """Return a colour as '#rrggbb', given six or three hex digits or a name. Blank stays blank."""
    if isinstance(typed, str):
        text = typed.strip().lower()
        if not text:
            return ""
        if text in NAMED_COLORS:
            return NAMED_COLORS[text]
        if re.fullmatch("#?[0-9a-f]{6}", text):
            return "#" + text[-6:]
        if re.fullmatch("#[0-9a-f]{3}", text):
            return "#" + "".join(digit * 2 for digit in text[1:])
    raise RefusedError(
        f'{str(typed)[:40]!r} is not a colour. Write it like "#2e6fc0" or "#c33", '
        f"or name one of these: {', '.join(NAMED_COLORS)}"
    )


Color = Annotated[str, BeforeValidator(read_color)]


class HullFamily(StrEnum):
    """A hull family is the overall shape in which a ship is drawn."""

    TRUSS = auto()
    ROCKET = auto()
    NEEDLE = auto()
    LIFTING_BODY = auto()
    WINGED = auto()
    WARSHIP = auto()
    WEDGE = auto()
    LINER = auto()
    SAUCER = auto()
    SPHERE = auto()
    ARK = auto()
    STATION = auto()
    SAILING_SHIP = auto()
    ETHER_SHIP = auto()
    WALKER = auto()


# Any other family is given to the top stage alone, which a booster then carries.
BOOSTERS = (HullFamily.TRUSS, HullFamily.ROCKET)
FAMILY_NAMES = {
    HullFamily.TRUSS: "Truss",
    HullFamily.ROCKET: "Rocket",
    HullFamily.NEEDLE: "Needle",
    HullFamily.LIFTING_BODY: "Lifting body",
    HullFamily.WINGED: "Winged",
    HullFamily.WARSHIP: "Warship",
    HullFamily.WEDGE: "Wedge",
    HullFamily.LINER: "Liner",
    HullFamily.SAUCER: "Saucer",
    HullFamily.SPHERE: "Sphere",
    HullFamily.ARK: "Ark",
    HullFamily.STATION: "Station",
    HullFamily.SAILING_SHIP: "Sailing ship",
    HullFamily.ETHER_SHIP: "Ether ship",
    HullFamily.WALKER: "Walker",
}


class Appearance(Model):
    """This is the hull family and colours of a ship or a faction. Shipyard picks any left out."""

    family: Annotated[HullFamily, Spelled] | None = None
    hull_color: Color = ""
    trim_color: Color = ""

    def over(self, other: "Appearance | None") -> "Appearance":
        """Return this appearance, with whatever it leaves out taken from another."""
        if other is None:
            return self
        return Appearance(
            family=self.family or other.family,
            hull_color=self.hull_color or other.hull_color,
            trim_color=self.trim_color or other.trim_color,
        )
