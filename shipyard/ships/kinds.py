"""The closed sets of words that ships and the catalog are described in."""

from enum import StrEnum, auto

from shipyard.errors import RefusedError
from shipyard.model import slug, unknown


class HullSection(StrEnum):
    FRONT = auto()
    CENTRAL = auto()
    REAR = auto()


FRONT, CENTRAL, REAR = SECTIONS = tuple(HullSection)


def section_named(typed: str) -> HullSection:
    """Raises RefusedError."""
    word = slug(typed).removesuffix("_hull")
    word = {"center": CENTRAL, "centre": CENTRAL}.get(word, word)
    if word not in SECTIONS:
        raise RefusedError(unknown("section", typed, SECTIONS))
    return HullSection(word)


class Location(StrEnum):
    """Where a system may go."""

    ANY = auto()
    HULL = auto()
    FRONT = auto()
    CENTRAL = auto()
    REAR = auto()
    CORE = auto()
    SPINAL = auto()
    STAGE = auto()

    @property
    def section(self) -> HullSection | None:
        return {Location.FRONT: FRONT, Location.CENTRAL: CENTRAL, Location.REAR: REAR}.get(self)


SPANNING = (Location.SPINAL, Location.STAGE)
LARGER_SLOTS = 3


class Size(StrEnum):
    """Of an installed system."""

    WHOLE = auto()
    SMALLER = auto()
    HALF = auto()
    LARGER = auto()


class Pool(StrEnum):
    """What a plant makes and a high-energy system draws."""

    POWER = auto()
    MANA = auto()
    PSI = auto()

    @property
    def point(self) -> str:
        return f"{self.capitalize()} Point"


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


class Group(StrEnum):
    """What a house rule can speak of all at once, besides a category."""

    DRIVES = auto()
    ARMOR = auto()
    POWER = auto()
    WEAPONS = auto()


SPACE_DRIVES = (Category.REACTION_ENGINE, Category.REACTIONLESS_ENGINE, Category.SAIL)


class Limit(StrEnum):
    FTL = auto()
    ACCEL = auto()
    TL = auto()
    SM = auto()

    def above(self, most: str) -> str:
        return {
            Limit.FTL: f"FTL above {most}",
            Limit.ACCEL: f"acceleration above {most}G",
            Limit.TL: f"ship above TL{most}",
            Limit.SM: f"hull above SM+{most}",
        }[self]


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


class DamageRule(StrEnum):
    """How a loss of dHP turns into rolls for systems."""

    PER_TENTH = auto()
    PER_HIT = auto()


class Severity(StrEnum):
    """Worst first."""

    ERROR = auto()
    WARNING = auto()
    NOTE = auto()
