"""This module defines a vessel's crew, and finds who among them is best at a skill."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from shipyard.base_model import FrozenMap, Name, folded
from shipyard.travel.navigation.crew_skills import SkillAboard
from shipyard.travel.navigation.rule import Navigator
from shipyard.units import whole

USUAL_QUALITY = 12
SkillLevel = Annotated[int, whole(1, 30)]  # the number to roll on 3d


class CrewMember(Navigator):
    """A CrewMember is one of the people who serve aboard a vessel."""

    id: Name = ""
    name: Name = ""
    role: Name = ""
    navigator: bool = False
    player: bool = False  # a player character, who draws no wage
    skills: FrozenMap[Name, SkillLevel] = Field(default_factory=FrozenMap)  # from GURPS


def _without_specialty(skill: str) -> str:
    """Return the skill that a name such as "Navigation/TL10 (Hyperspace)" counts for."""
    return folded(skill.partition("(")[0].partition("/")[0].strip())


def best_at(skill: str, crew: Sequence[CrewMember], quality: int) -> SkillAboard:
    """Return the best of the named crew at a skill, or the crew's quality if none has it."""
    found = [
        SkillAboard(level, member.name)
        for member in crew
        for name, level in member.skills.items()
        if _without_specialty(name) == _without_specialty(skill)
    ]
    return max(found, key=lambda each: each.level, default=SkillAboard(quality))
