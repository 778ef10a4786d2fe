"""This module has the astrogation rule, which times a jump by a d20 check."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from shipyard.base_model import Id, Spelled, slug
from shipyard.dice import Chance, Roll, RollPurpose, dice, lower_of_two
from shipyard.errors import RefusedError
from shipyard.form_fields import FormBinding, FormField
from shipyard.number_breakdowns import Figure, Term
from shipyard.travel.bounded_field_types import Bonus, one_of
from shipyard.travel.craft import Craft, FigureFields
from shipyard.travel.enums import LegKind
from shipyard.travel.navigation.roll_results import Course, Mishap
from shipyard.travel.navigation.rule import NavigationRule
from shipyard.travel.rule_tables import REGION_NAMES, REGIONS, TABLES
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import PARSEC_KM, between, duration, number, whole

FIGURES = TABLES["astrogation"]


DATA_AGES = {
    "day": "A day old",
    "week": "A week old",
    "month": "A month old",
    "quarter": "Three months old",
    "none": "None",
}
AIDS = {"none": "None", "navcomputer": "Nav computer", "astromech": "Astromech"}
FIRST_JUMP = {"from": "core", "to": "mid_rim", "data": "month", "aid": "navcomputer"}
Region = Annotated[Id, one_of("region", REGIONS)]
_run_together = BeforeValidator(lambda aid: slug(str(aid)).replace("_", ""))


class Astrogation(NavigationRule):
    """Under this navigation rule, the navigator makes a d20 check to jump between two regions.

    The regions, the age of the route data and a hazard die set the number to beat.
    """

    key: ClassVar = "astrogation"
    title: ClassVar = "Astrogation"
    about: ClassVar = (
        "A d20 check for each jump between the galaxy's regions. A map's places need regions."
    )
    kinds: ClassVar = (LegKind.HYPERSPACE,)
    origin: Region = Field(alias="from")
    to: Region
    data: Annotated[Literal["day", "week", "month", "quarter", "none"], Spelled] = "none"
    aid: Annotated[Literal["none", "navcomputer", "astromech"], _run_together] = "none"
    bonus: Bonus = 0
    hyperdrive: Annotated[Fraction, between(0, 10**6, above=True)] | None = None
    same_quadrant: bool = False
    rush_rounds: Annotated[int, whole(0, 9)] = 0
    extra_minutes: Annotated[int, whole(0, 29)] = 0

    @model_validator(mode="after")
    def _one_pace(self) -> Self:
        if self.rush_rounds and self.extra_minutes:
            raise RefusedError("the navigator can rush or take extra time, not both")
        return self

    @classmethod
    def following(cls, last: Self | None) -> Self:
        first = cls.model_validate(FIRST_JUMP)
        if last is None:
            return first
        return last.edit(origin=first.origin, to=first.to)

    def fields(self, form: FormBinding[Self]) -> Iterator[FormField]:
        yield form.choice(lambda jump: jump.origin, "From", REGION_NAMES.items())
        yield form.choice(lambda jump: jump.to, "To", REGION_NAMES.items())
        use = "The age of the navigator's route data. Fresh data makes the check easier"
        yield form.choice(lambda jump: jump.data, "Route data", DATA_AGES.items(), use)
        use = "What helps the navigator. An astromech is a navigation droid"
        yield form.choice(lambda jump: jump.aid, "Aid", AIDS.items(), use)
        use = "What the navigator adds to the d20"
        yield form.text(lambda jump: jump.bonus, "Check bonus", tip=use)
        use = "Multiplies the time that a jump takes, so lower is faster"
        yield form.text(lambda jump: jump.hyperdrive, "Hyperdrive ×", "the ship's", use)
        yield form.check(lambda jump: jump.same_quadrant, "Within one quadrant", "Halves the time")
        use = "Each round cut from the minute of plotting adds 2 to the number to beat"
        yield form.count(lambda jump: jump.rush_rounds, "Rounds rushed", use)
        use = "Each extra minute of plotting takes 1 off the number to beat"
        yield form.count(lambda jump: jump.extra_minutes, "Extra minutes", use)

    @classmethod
    def craft_fields(cls, figures: FigureFields) -> Iterator[FormField]:
        yield figures.hyperdrive

    @classmethod
    def convention_fields(cls, form: FormBinding[Conventions]) -> Iterator[FormField]:
        use = "For the fuel of an astrogation leg with no distance"
        yield form.text(lambda c: c.hours_per_coordinate, "Table hours a coordinate", tip=use)
        hinders = "An overload hinders astrogation"
        yield form.check(lambda c: c.overload_hinders_astrogation, hinders)

    def table_hours(self) -> int:
        """Return the hours that the rulebook's table gives for a jump between the two regions."""
        return int(FIGURES["hours"][self.origin][REGIONS.index(self.to)])

    def difficulty(self) -> Figure:
        """Return the number that a navigator's d20 check must reach to plot a hyperspace jump.

        It comes with the modifiers that make it up. The die rolled for hazards is added later.
        """
        return Figure.of(
            [
                Term("data", FIGURES["base_dc"][self.data]),
                Term("regions", FIGURES["dc"][self.origin][REGIONS.index(self.to)]),
                Term("aid", FIGURES["aid_dc"][self.aid]),
                Term("rushing", 2 * self.rush_rounds),
                Term("extra time", -self.extra_minutes),
            ]
        )

    def implied_km(self, conventions: Conventions) -> Fraction:
        coordinates = self.table_hours() / conventions.hours_per_coordinate
        return coordinates * conventions.coordinate_parsecs * PARSEC_KM

    def planned(
        self, craft: Craft, conventions: Conventions, span: Fraction | None, scale: float
    ) -> tuple[float, str]:
        table = self.table_hours()
        multiplier = self.hyperdrive or craft.hyperdrive.value
        hours = float(table * multiplier)
        formula = f"{table} h × {number(multiplier, 2)}"
        if self.same_quadrant:
            hours /= 2
            formula += " ÷ 2"
        dc = self.difficulty()
        terms = ", ".join(f"{term.label} {int(term.amount):+}" for term in dc.steps)
        check = f"DC {dc.value} ({terms}) plus a d{FIGURES['hazard_die'][self.data]} hazard"
        plotting = duration((1 + self.extra_minutes - self.rush_rounds / 10) / 60)
        return hours * scale, f"{formula}. {check}. Plotting takes {plotting}"

    def swayed_by(self, conventions: Conventions) -> frozenset[str]:
        if conventions.overload_hinders_astrogation:
            return frozenset([Mishap.OVERLOAD])
        return frozenset()

    def course(self, conventions: Conventions, conditions: frozenset[str]) -> Chance[Course]:
        hindered = bool(conditions & self.swayed_by(conventions))
        hazard = FIGURES["hazard_die"][self.data]
        return _hazard(int(self.difficulty().value), hazard, self.bonus, hindered)


@cache
def _hazard(dc: int, sides: int, bonus: int, disadvantage: bool) -> Roll[Course]:
    hazards = FIGURES["hazard_dc"]
    return Roll(
        "Hazard",
        dice(sides),
        lambda face: _check(dc + hazards[face - 1], bonus, disadvantage),
        RollPurpose.HAZARD,
    )


@cache
def _check(dc: int, bonus: int, disadvantage: bool) -> Roll[Course]:
    die = lower_of_two(20) if disadvantage else dice(20)
    name = f"Astrogation at {bonus:+} against DC {dc}"
    return Roll(
        name,
        die,
        lambda face: _result(max(-5, min(10, face + bonus - dc))),
        RollPurpose.ASTROGATION,
        dc,
    )


@cache
def _result(margin: int) -> Chance[Course]:
    """Return the result of a navigation check that beat its target number by `margin`.

    A negative margin is a failure.
    """
    if margin <= -5:
        return Roll("Mishap", dice(20), _mishap, RollPurpose.MISHAP)
    if margin < 0:
        verdict = f"A miss by {-margin}"
        return Roll(
            "Hours lost",
            dice(12),
            lambda face: Course(verdict, extra=face * -margin),
            RollPurpose.HOURS,
        )
    if margin < 5:
        return Course("A success")
    saved = dice(12, 2 if margin >= 10 else 1)
    return Roll(
        "Hours saved", saved, lambda face: Course("A fine course", extra=-face), RollPurpose.HOURS
    )


def _mishap(face: int) -> Chance[Course]:
    """Look up a d20 roll on the mishap table, and return what goes wrong with the ship's jump."""
    if face <= 6:
        return Course(mishap=Mishap.RESTART)
    if face <= 10:
        return _lasting(Mishap.OVERLOAD)
    if face <= 13:
        return Roll(
            "Hours lost",
            dice(12, 2),
            lambda hours: Course(extra=hours, mishap=Mishap.FLUCTUATION),
            RollPurpose.HOURS,
        )
    if face <= 16:
        return _lasting(Mishap.WARPED_HULL)
    if face <= 18:
        return Course(factor=2, least=48, mishap=Mishap.MAJOR_FLUCTUATION)
    if face == 19:
        return _lasting(Mishap.COLLISION)
    return _lasting(Mishap.DRIVE_FAILURE)


def _lasting(mishap: Mishap) -> Course:
    return Course(mishap=mishap, gains=mishap)
