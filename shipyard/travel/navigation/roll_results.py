"""This module defines the result of a navigation roll, and the mishaps and conditions it brings."""

from enum import StrEnum, auto
from typing import NamedTuple

from shipyard.base_model import words


class Mishap(StrEnum):
    """A Mishap is something that a bad navigation roll does to a trip."""

    RESTART = auto()
    OVERLOAD = auto()
    FLUCTUATION = auto()
    WARPED_HULL = auto()
    MAJOR_FLUCTUATION = auto()
    COLLISION = auto()
    DRIVE_FAILURE = auto()
    DEUCE = auto()
    NUMBER_CARD = auto()
    FACE_CARD = auto()
    ACE = auto()
    JOKER = auto()
    LOST_FUEL = auto()
    DISABLED_SYSTEM = auto()
    HIT = auto()


class NavigatorCondition(StrEnum):
    """This is a lasting condition that a badly plotted course leaves on the navigator."""

    RESENTED = auto()
    SHAKEN = auto()
    RATTLED = auto()


MISHAPS = {
    Mishap.RESTART: "No jump: the calculation starts again",
    Mishap.OVERLOAD: "The computers overload",
    Mishap.FLUCTUATION: "The hyperdrive fluctuates",
    Mishap.WARPED_HULL: "Gravity warps the hull",
    Mishap.MAJOR_FLUCTUATION: "The hyperdrive fluctuates badly",
    Mishap.COLLISION: "A gravity shadow pulls the ship out halfway",
    Mishap.DRIVE_FAILURE: "The hyperdrive fails before the jump",
    Mishap.DEUCE: "A poor plot annoys the crew",
    Mishap.NUMBER_CARD: "A bad plot doubles the time",
    Mishap.FACE_CARD: "A very bad plot doubles the time",
    Mishap.ACE: "A dreadful plot triples the time and empties the tanks",
    Mishap.JOKER: "The ship hits something halfway and drifts",
    Mishap.LOST_FUEL: "Fuel is lost through a leak",
    Mishap.DISABLED_SYSTEM: "A system breaks down",
    Mishap.HIT: "The hull takes a hit",
}
ENDS_HALFWAY = (Mishap.COLLISION, Mishap.JOKER)
NEVER_LEAVES = (Mishap.RESTART, Mishap.DRIVE_FAILURE)


class LastingCondition(NamedTuple):
    """A LastingCondition describes a harm to the ship or its navigator, and what cures it."""

    name: str
    effect: str
    cure: str = "maintenance"


_DAMAGE = {
    Mishap.OVERLOAD: LastingCondition("Computer overload", "Technology checks at disadvantage"),
    Mishap.WARPED_HULL: LastingCondition("Warped hull", "Piloting checks at disadvantage"),
    Mishap.COLLISION: LastingCondition("Strained shields", "shields regenerate at half rate"),
    Mishap.DRIVE_FAILURE: LastingCondition("Failed hyperdrive", "no jumps"),
    Mishap.JOKER: LastingCondition("Crippled drive", "the ship drifts; roll a critical hit"),
    # These two stand for the damage of a craft that keeps no record of its own.
    Mishap.DISABLED_SYSTEM: LastingCondition("Disabled system", "one of the GM's choice is out"),
    Mishap.HIT: LastingCondition("Battered hull", "it has lost some of its hit points"),
}
_SUCCESS = "a navigation success"
_OF_THE_NAVIGATOR = {
    NavigatorCondition.RESENTED: LastingCondition(
        "Resented navigator", "−2 to social skills", _SUCCESS
    ),
    NavigatorCondition.SHAKEN: LastingCondition("Shaken confidence", "−2 to navigation", _SUCCESS),
    NavigatorCondition.RATTLED: LastingCondition(
        "Broken confidence", "−2 to navigation", "a navigation raise"
    ),
}
# Keyed by text, since a voyage's log may name a condition that is none of these.
CONDITIONS = dict[str, LastingCondition]([*_DAMAGE.items(), *_OF_THE_NAVIGATOR.items()])
REPAIRABLE = frozenset[str](_DAMAGE)
NAVIGATOR_CONDITIONS = frozenset[str](NavigatorCondition)


def condition_name(key: str) -> str:
    return CONDITIONS[key].name if key in CONDITIONS else words(key)


def condition_text(key: str) -> str:
    condition = CONDITIONS.get(key)
    if condition is None:
        return key
    return f"{condition.name}: {condition.effect}, until {condition.cure}"


class Course(NamedTuple):
    """A Course is the result of a navigation roll: its effect on travel time, and any mishap.

    It does not hold a leg's own hours, so every leg with the same roll shares its outcomes.
    """

    verdict: str = ""
    factor: float = 1.0
    extra: float = 0.0
    least: float = 0.0
    mishap: Mishap | None = None
    gains: Mishap | NavigatorCondition | None = None
    cures: frozenset[NavigatorCondition] = frozenset()
    story: str = ""  # of a skill roll, for the ship's log
    system: tuple[str, str] | None = None  # the slot and name of one that the mishap disables

    def hours(self, planned: float) -> float:
        """Return a flight's real hours: the `planned` hours, adjusted by the navigator's roll.

        A roll that saves time never shortens a flight to under an hour.
        """
        return max(planned * self.factor + self.extra, self.least, min(1.0, planned * self.factor))


AS_PLANNED = Course()
