"""This module names what one of the GM's ships is built for, and what it is trying to do."""

from enum import StrEnum, auto


class ShipRole(StrEnum):
    """A ShipRole is the work that a ship is built for. Each is one of the optimizer's presets."""

    PIRATE = auto()
    PATROL = auto()
    FREIGHTER = auto()
    LINER = auto()
    COURIER = auto()
    SCOUT = auto()
    MINER = auto()
    WARSHIP = auto()


class ShipPurpose(StrEnum):
    """A ShipPurpose is what the captain of a ship wants when the party meets it."""

    PLUNDER = auto()
    INSPECT = auto()
    GUARD = auto()
    HUNT = auto()
    TRADE = auto()
    TRAVEL = auto()
    SMUGGLE = auto()
    SURVEY = auto()
    FLEE = auto()
    SEEK_HELP = auto()
