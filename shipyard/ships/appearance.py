"""This module defines how a GM wants a ship drawn, which changes none of its figures."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from shipyard.base_model import Model, Spelled

Color = Annotated[str, Field(pattern="^(#[0-9a-fA-F]{6})?$")]


class HullFamily(StrEnum):
    """A hull family is the overall shape in which a ship is drawn."""

    TRUSS = auto()
    NEEDLE = auto()
    WEDGE = auto()
    SAUCER = auto()
    SPHERE = auto()
    SAILING_SHIP = auto()
    WALKER = auto()


class Appearance(Model):
    """This is the hull family and colours of a ship or a faction. Shipyard picks any left out."""

    family: Annotated[HullFamily, Spelled] | None = None
    hull_color: Color = ""
    trim_color: Color = ""
