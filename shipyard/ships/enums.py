"""This module has the enums for ships and their catalog, such as hull sections and mounts."""

from enum import StrEnum, auto

from shipyard.base_model import slug, unknown
from shipyard.errors import RefusedError


class HullSection(StrEnum):
    """A hull has three sections: front, central and rear."""

    FRONT = auto()
    CENTRAL = auto()
    REAR = auto()


FRONT, CENTRAL, REAR = SECTIONS = tuple(HullSection)


def section_named(typed: str) -> HullSection:
    """Return the hull section that typed text names, or raise RefusedError."""
    word = slug(typed).removesuffix("_hull")
    word = {"center": CENTRAL, "centre": CENTRAL}.get(word, word)
    if word not in SECTIONS:
        raise RefusedError(unknown("section", typed, SECTIONS))
    return HullSection(word)


class Location(StrEnum):
    """A location says which slots of a hull a system may go in."""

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


class SystemSize(StrEnum):
    """A system is installed at one of these sizes: whole, a third, a half or three slots."""

    WHOLE = auto()
    SMALLER = auto()
    HALF = auto()
    LARGER = auto()


class EnergyPool(StrEnum):
    """An EnergyPool is a kind of energy that ship systems make and use: power, mana or psi."""

    POWER = auto()
    MANA = auto()
    PSI = auto()

    @property
    def point(self) -> str:
        return f"{self.capitalize()} Point"


class Category(StrEnum):
    """A Category is the purpose that a ship system is listed under, such as armor or power."""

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


class CatalogGroup(StrEnum):
    """A group is a set of catalog items, such as all drives, that a house rule can restrict."""

    DRIVES = auto()
    ARMOR = auto()
    POWER = auto()
    WEAPONS = auto()


SPACE_DRIVES = (Category.REACTION_ENGINE, Category.REACTIONLESS_ENGINE, Category.SAIL)


class SettingLimit(StrEnum):
    """A SettingLimit is a ship statistic that house rules can cap, such as size or acceleration."""

    FTL = auto()
    ACCEL = auto()
    TL = auto()
    SM = auto()

    def above(self, most: str) -> str:
        return {
            SettingLimit.FTL: f"FTL above {most}",
            SettingLimit.ACCEL: f"acceleration above {most}G",
            SettingLimit.TL: f"ship above TL{most}",
            SettingLimit.SM: f"hull above SM+{most}",
        }[self]


class FigureChange(StrEnum):
    """A house rule changes a figure in one of these ways, which apply in this order."""

    TIMES = auto()
    PLUS = auto()
    AT_MOST = auto()


class GroupLimit(StrEnum):
    """A house rule keeps a group of catalog entries to some ships in one of these ways."""

    MIN_SM = auto()
    MAX_SM = auto()
    MIN_TL = auto()


class WeaponKind(StrEnum):
    """Every weapon is a beam, a gun or a launcher."""

    BEAM = auto()
    GUN = auto()
    LAUNCHER = auto()


class Mount(StrEnum):
    """A weapon is mounted either in a turret or fixed to the hull."""

    TURRET = auto()
    FIXED = auto()


class Harm(StrEnum):
    """A system that has been harmed is either disabled or destroyed."""

    DISABLED = auto()
    DESTROYED = auto()


class DamageRule(StrEnum):
    """A DamageRule says when a ship rolls for system damage: per hit, or per tenth of HP lost."""

    PER_TENTH = auto()
    PER_HIT = auto()


class Severity(StrEnum):
    """A problem with a design has one of these severities, which are listed worst first."""

    ERROR = auto()
    WARNING = auto()
    NOTE = auto()
