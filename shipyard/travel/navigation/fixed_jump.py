"""This module has Traveller's navigation rule, in which every jump takes about a week."""

from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from shipyard.dice import Chance, Roll, RollPurpose, dice
from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.enums import LegKind
from shipyard.travel.navigation.roll_results import Course
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import PARSEC_KM

WEEK = 168  # hours
BASE_HOURS = 148
IN_JUMP = Roll[Course](
    f"Hours in jump, added to {BASE_HOURS}",
    dice(6, 6),
    lambda total: Course(extra=BASE_HOURS + total - WEEK),
    RollPurpose.HOURS,
)


class FixedJump(NavigationRule):
    """Under this navigation rule a jump takes a week, and the drive's rating limits its range."""

    key: ClassVar = "fixed_jump"
    title: ClassVar = "Fixed jumps"
    about: ClassVar = (
        "As in Traveller: each jump takes a week, and covers at most the FTL rating in parsecs."
    )
    kinds: ClassVar = (LegKind.HYPERSPACE,)
    has_mishaps: ClassVar = False
    times_each_hop: ClassVar = True

    def for_any_hop(self) -> Self:
        return self

    def fields(self, form: FormBinding[Self]) -> Iterator[FormField]:
        yield from ()

    @classmethod
    def craft_fields(cls, figures: FigureFields) -> Iterator[FormField]:
        yield figures.jump

    @classmethod
    def longest_km(cls, craft: Craft) -> Fraction | None:
        return craft.jump.value and craft.jump.value * PARSEC_KM

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float, str]:
        return WEEK * scale, f"A week, whatever its length; {BASE_HOURS} + 6d6 hours when rolled"

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        return IN_JUMP
