"""What a navigation roll comes to, and the mishaps and conditions that it can bring."""

from typing import NamedTuple

MISHAPS = {
    "restart": "No jump: the calculation starts again",
    "overload": "The computers overload",
    "fluctuation": "The hyperdrive fluctuates",
    "warped_hull": "Gravity warps the hull",
    "major_fluctuation": "The hyperdrive fluctuates badly",
    "collision": "A gravity shadow pulls the ship out halfway",
    "drive_failure": "The hyperdrive fails before the jump",
    "deuce": "A poor plot annoys the crew",
    "number_card": "A bad plot doubles the time",
    "face_card": "A very bad plot doubles the time",
    "ace": "A dreadful plot triples the time and empties the tanks",
    "joker": "The ship hits something halfway and drifts",
}
ENDS_HALFWAY = ("collision", "joker")
NEVER_LEAVES = ("restart", "drive_failure")


class LastingCondition(NamedTuple):
    name: str
    effect: str
    cure: str


MAINTENANCE = "maintenance"
CONDITIONS = {
    "overload": LastingCondition(
        "Computer overload", "Technology checks at disadvantage", MAINTENANCE
    ),
    "warped_hull": LastingCondition("Warped hull", "Piloting checks at disadvantage", MAINTENANCE),
    "collision": LastingCondition(
        "Strained shields", "shields regenerate at half rate", MAINTENANCE
    ),
    "drive_failure": LastingCondition("Failed hyperdrive", "no jumps", MAINTENANCE),
    "joker": LastingCondition(
        "Crippled drive", "the ship drifts; roll a critical hit", MAINTENANCE
    ),
    "resented": LastingCondition(
        "Resented navigator", "−2 to social skills", "a navigation success"
    ),
    "shaken": LastingCondition("Shaken confidence", "−2 to navigation", "a navigation success"),
    "rattled": LastingCondition("Broken confidence", "−2 to navigation", "a navigation raise"),
}
REPAIRABLE = frozenset(
    key for key, condition in CONDITIONS.items() if condition.cure == MAINTENANCE
)


def condition_text(key: str) -> str:
    condition = CONDITIONS.get(key)
    return f"{condition.name}: {condition.effect}, until {condition.cure}" if condition else key


class Course(NamedTuple):
    """It holds no hours, so every leg with the same roll shares its outcomes."""

    verdict: str = ""
    factor: float = 1.0
    extra: float = 0.0
    least: float = 0.0
    mishap: str = ""
    gains: str = ""
    cures: frozenset[str] = frozenset()

    def hours(self, planned: float) -> float:
        return max(planned * self.factor + self.extra, self.least, min(1.0, planned * self.factor))


AS_PLANNED = Course()
