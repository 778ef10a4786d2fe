"""This module names the grids that a deck can be marked with."""

from enum import StrEnum, auto


class DeckGrid(StrEnum):
    """A deck's floor is marked in one-yard squares, in one-yard hexes, or not at all."""

    SQUARES = auto()
    HEXES = auto()
    NONE = auto()
