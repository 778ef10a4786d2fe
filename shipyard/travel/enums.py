"""This module names the kinds of leg, craft, terrain and weather that all travel rules use."""

from enum import StrEnum, auto


class LegKind(StrEnum):
    """A LegKind says where a leg travels, or else that it is a stop or a combat."""

    LAND = auto()
    SEA = auto()
    AIR = auto()
    ORBITAL = auto()
    INTERPLANETARY = auto()
    HYPERSPACE = auto()
    LAUNCH = auto()
    LANDING = auto()
    COMBAT = auto()
    STOP = auto()


SURFACE = (LegKind.LAND, LegKind.SEA, LegKind.AIR)
SPACE = (LegKind.ORBITAL, LegKind.INTERPLANETARY)
LAUNCH_OR_LANDING = (LegKind.LAUNCH, LegKind.LANDING)
STILL = (LegKind.COMBAT, LegKind.STOP)


class Pace(StrEnum):
    """A Pace says how a rocket trades travel time against fuel, from fastest to thriftiest."""

    FASTEST = auto()
    STEADY = auto()
    THRIFTIEST = auto()


class TankKind(StrEnum):
    """A TankKind picks one of the two tanks of a rocket that has a stardrive."""

    DELTA_V = auto()
    JUMP = auto()


class Chassis(StrEnum):
    """A Chassis is the sort of vehicle that a craft is, which decides where it can go."""

    STARSHIP = auto()
    SPACE = auto()
    AIR = auto()
    LAND = auto()
    SKIMMER = auto()
    SEA = auto()
    SUBMARINE = auto()

    @classmethod
    def suiting(cls, kind: LegKind) -> "Chassis":
        """Return the default type of vehicle for a kind of travel, such as a starship for space."""
        return cls(kind) if kind in SURFACE else cls.STARSHIP


SPACECRAFT = (Chassis.STARSHIP, Chassis.SPACE)


class Difficulty(StrEnum):
    """A Difficulty says how hard a terrain is for a craft to cross, on Starflight's scale."""

    EXTREMELY_EASY = auto()
    VERY_EASY = auto()
    EASY = auto()
    MODERATE = auto()
    DIFFICULT = auto()
    VERY_DIFFICULT = auto()
    EXTREMELY_DIFFICULT = auto()
    IMPOSSIBLE = auto()


class Roughness(StrEnum):
    """A Roughness grades how badly the weather hinders a craft, from calm to severe."""

    CALM = auto()
    LIGHT = auto()
    HEAVY = auto()
    SEVERE = auto()
