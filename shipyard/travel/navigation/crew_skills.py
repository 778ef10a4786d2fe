"""This module names the GURPS skills that a voyage calls for, and who aboard rolls each."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from shipyard.base_model import Model
from shipyard.units import whole

USUAL_SKILL = 12
TypedLevel = Annotated[int, whole(1, 30)]


class TravelSkill(StrEnum):
    """These are the GURPS skills that are rolled on a voyage."""

    NAVIGATION = "Navigation"
    PILOTING = "Piloting"
    DRIVING = "Driving"


class SkillAboard(NamedTuple):
    """This is the level at which a vessel's crew rolls a skill, with the name of who rolls."""

    level: int
    name: str = ""  # empty for one of the crew who has no name


class TypedSkills(Model):
    """These are the skills that the GM types for a voyage that has no vessel's crew to roll."""

    navigation: TypedLevel = USUAL_SKILL
    piloting: TypedLevel = USUAL_SKILL
    driving: TypedLevel = USUAL_SKILL

    def at(self, skill: TravelSkill) -> SkillAboard:
        levels = {
            TravelSkill.NAVIGATION: self.navigation,
            TravelSkill.PILOTING: self.piloting,
            TravelSkill.DRIVING: self.driving,
        }
        return SkillAboard(levels[skill])
