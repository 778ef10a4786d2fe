"""This module has one GURPS skill roll on a voyage: its four results, and the mishap table."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from shipyard.dice import Chance, Roll, RollPurpose, Then, dice, six_sided
from shipyard.ships.skill_roll_figures import MishapKind, SkillRollFigures
from shipyard.travel.navigation.crew_skills import SkillAboard, TravelSkill
from shipyard.travel.navigation.roll_results import AS_PLANNED, Course, Mishap
from shipyard.units import signed

THREE_DICE = six_sided(3)
ONE_DIE = dice(6)


class SkillResult(StrEnum):
    """These are the four results of a GURPS success roll."""

    CRITICAL_SUCCESS = "Critical success"
    SUCCESS = "Success"
    FAILURE = "Failure"
    CRITICAL_FAILURE = "Critical failure"


# Who rolls when nobody is named, and then what that person does on each result but a success.
DEEDS = {
    TravelSkill.NAVIGATION: (
        "The navigator",
        "plots a perfect course",
        "plots a poor course",
        "botches the course",
    ),
    TravelSkill.PILOTING: (
        "The pilot",
        "finds a clean way through",
        "struggles at the controls",
        "loses control",
    ),
    TravelSkill.DRIVING: (
        "The driver",
        "finds a clean way through",
        "struggles with the going",
        "loses control",
    ),
}


def skill_result(total: int, level: int) -> SkillResult:
    """Return the result of a total on 3d against an effective skill, with GURPS's criticals."""
    if total <= 4 or total <= min(6, level - 10):
        return SkillResult.CRITICAL_SUCCESS
    if total == 18 or (total == 17 and level <= 15) or total >= level + 10:
        return SkillResult.CRITICAL_FAILURE
    if total == 17 or total > level:
        return SkillResult.FAILURE
    return SkillResult.SUCCESS


class SkillCheck(NamedTuple):
    """A SkillCheck says who rolls which skill on a leg, and with what modifiers."""

    skill: TravelSkill
    who: SkillAboard
    modifiers: tuple[tuple[int, str], ...] = ()  # each with what it is for

    @property
    def level(self) -> int:
        return self.who.level + sum(amount for amount, _ in self.modifiers)

    @property
    def title(self) -> str:
        """This is such as "Ilse Varga, Piloting 14". The players see it, so it has no modifier."""
        return ", ".join(filter(None, [self.who.name, f"{self.skill} {self.who.level}"]))

    @property
    def working(self) -> str:
        """This adds up the effective skill, and is empty if nothing modifies it."""
        if not self.modifiers:
            return ""
        terms = ", ".join(f"{signed(amount)} for {cause}" for amount, cause in self.modifiers)
        return f"{self.skill} at {self.level}: skill {self.who.level}, {terms}"


class AtStake(NamedTuple):
    """This says what a skill roll is able to change on one leg."""

    has_fuel_to_lose: bool
    systems: tuple[tuple[str, str], ...] | None  # slots with names; None if it keeps no damage
    is_timed: bool = True  # an orbit takes as long however it is flown


@dataclass(eq=False, kw_only=True)
class SkillRoll(Roll[Course]):
    """A SkillRoll is the roll of 3d for a skill check, which it keeps in order to explain it."""

    check: SkillCheck


@lru_cache(maxsize=1024)  # the odds know a roll by its identity
def skill_roll(check: SkillCheck, figures: SkillRollFigures, stake: AtStake) -> SkillRoll:
    """Return the roll for a skill check, which leads on to the mishap table if it is fumbled."""
    nobody, shines, struggles, fumbles = DEEDS[check.skill]
    who = check.who.name or nobody
    saved = float(figures.time_saved) if stake.is_timed else 0.0
    added = float(figures.time_added) if stake.is_timed else 0.0
    saves = ", and saves time" if saved else ""
    loses = ", and loses time" if added else ""
    fumbled = Course(SkillResult.CRITICAL_FAILURE, 1 + added, story=f"{who} {fumbles}")
    results: dict[SkillResult, Chance[Course]] = {
        SkillResult.CRITICAL_SUCCESS: Course(
            SkillResult.CRITICAL_SUCCESS, 1 - saved, story=f"{who} {shines}{saves}"
        ),
        SkillResult.SUCCESS: Course(SkillResult.SUCCESS),
        SkillResult.FAILURE: Course(
            SkillResult.FAILURE, 1 + added, story=f"{who} {struggles}{loses}"
        ),
        SkillResult.CRITICAL_FAILURE: Roll(
            "Mishap",
            ONE_DIE,
            lambda face: _mishap(fumbled, figures.mishaps[face - 1], stake),
            RollPurpose.SKILL_MISHAP,
        ),
    }
    level = check.level
    return SkillRoll(
        check.title,
        THREE_DICE,
        lambda total: results[skill_result(total, level)],
        RollPurpose.SKILL,
        level,
        check=check,
    )


def _mishap(fumbled: Course, kind: MishapKind, stake: AtStake) -> Chance[Course]:
    """Return a result of the mishap table. One that cannot happen gives way to the next kind."""
    systems = stake.systems
    if kind == MishapKind.LOST_FUEL and stake.has_fuel_to_lose:
        return fumbled._replace(mishap=Mishap.LOST_FUEL)
    mishap = Mishap.HIT if kind == MishapKind.HIT or systems == () else Mishap.DISABLED_SYSTEM
    if systems is None:
        return fumbled._replace(mishap=mishap, gains=mishap)
    if mishap == Mishap.HIT:
        return fumbled._replace(mishap=mishap)

    def disabled(face: int) -> Course:
        return fumbled._replace(mishap=mishap, system=systems[(face - 1) * len(systems) // 6])

    if len(systems) == 1:
        return disabled(1)
    return Roll("Which system", ONE_DIE, disabled, RollPurpose.SLOT_HIT)


@lru_cache(maxsize=1024)
def beside(plotted: SkillRoll, timed: Chance[Course]) -> Chance[Course]:
    """Return a Navigation roll followed by the dice of a rule that only times the jump."""
    if timed is AS_PLANNED:
        return plotted

    def with_hours(course: Course) -> Chance[Course]:
        return Then(timed, lambda hours: course._replace(extra=hours.extra))

    return Then(plotted, with_hours)
