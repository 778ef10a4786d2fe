"""The kinds of leg, craft, terrain and weather that every travel rule speaks of."""

from enum import StrEnum, auto


class LegKind(StrEnum):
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
WELL = (LegKind.LAUNCH, LegKind.LANDING)
STILL = (LegKind.COMBAT, LegKind.STOP)


class Pace(StrEnum):
    """How a rocket trades time against fuel."""

    FASTEST = auto()
    STEADY = auto()
    THRIFTIEST = auto()


class TankKind(StrEnum):
    """The two tanks of a rocket with a stardrive."""

    DELTA_V = auto()
    JUMP = auto()


class Chassis(StrEnum):
    STARSHIP = auto()
    SPACE = auto()
    AIR = auto()
    LAND = auto()
    SKIMMER = auto()
    SEA = auto()
    SUBMARINE = auto()

    @classmethod
    def suiting(cls, kind: LegKind) -> "Chassis":
        return cls(kind) if kind in SURFACE else cls.STARSHIP


SPACECRAFT = (Chassis.STARSHIP, Chassis.SPACE)


class Difficulty(StrEnum):
    EXTREMELY_EASY = auto()
    VERY_EASY = auto()
    EASY = auto()
    MODERATE = auto()
    DIFFICULT = auto()
    VERY_DIFFICULT = auto()
    EXTREMELY_DIFFICULT = auto()
    IMPOSSIBLE = auto()


class Roughness(StrEnum):
    """How hard a weather is on a craft."""

    CALM = auto()
    LIGHT = auto()
    HEAVY = auto()
    SEVERE = auto()
