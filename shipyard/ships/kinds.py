"""The closed sets of words that ships and the catalog are described in."""

from enum import StrEnum, auto


class HullSection(StrEnum):
    FRONT = auto()
    CENTRAL = auto()
    REAR = auto()


FRONT, CENTRAL, REAR = SECTIONS = tuple(HullSection)


class Location(StrEnum):
    """Where a system may go."""

    ANY = auto()
    HULL = auto()
    FRONT = auto()
    REAR = auto()
    SPINAL = auto()
    STAGE = auto()

    @property
    def section(self) -> HullSection | None:
        return {Location.FRONT: FRONT, Location.REAR: REAR}.get(self)


SPANNING = (Location.SPINAL, Location.STAGE)


class Category(StrEnum):
    ARMOR = auto()
    PAYLOAD = auto()
    QUARTERS = auto()
    COMMAND = auto()
    POWER = auto()
    FUEL = auto()
    REACTION_ENGINE = auto()
    REACTIONLESS_ENGINE = auto()
    AIR_ENGINE = auto()
    SAIL = auto()
    FTL = auto()
    WEAPON = auto()
    DEFENSE = auto()
    INDUSTRY = auto()
    UTILITY = auto()


class WeaponKind(StrEnum):
    BEAM = auto()
    GUN = auto()
    LAUNCHER = auto()


class Mount(StrEnum):
    TURRET = auto()
    FIXED = auto()


class Harm(StrEnum):
    DISABLED = auto()
    DESTROYED = auto()


class Severity(StrEnum):
    """Worst first."""

    ERROR = auto()
    WARNING = auto()
    NOTE = auto()
