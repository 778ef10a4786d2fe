"""Astrogation: a d20 check against the regions, the data and a hazard die."""

from functools import cache

from shipyard.travel.craft import Craft
from shipyard.travel.dice import Chance, Roll, dice, lower_of_two
from shipyard.travel.leg import Astrogation
from shipyard.travel.navigation.course import Course, Mishap
from shipyard.travel.tables import REGIONS, TABLES
from shipyard.units import duration, number
from shipyard.working import Figure, Term

FIGURES = TABLES["astrogation"]


def table_hours(jump: Astrogation) -> int:
    return int(FIGURES["hours"][jump.origin][REGIONS.index(jump.to)])


def difficulty(jump: Astrogation) -> Figure:
    """Before the hazard die."""
    return Figure.of(
        [
            Term("data", FIGURES["base_dc"][jump.data]),
            Term("regions", FIGURES["dc"][jump.origin][REGIONS.index(jump.to)]),
            Term("aid", FIGURES["aid_dc"][jump.aid]),
            Term("rushing", 2 * jump.rush_rounds),
            Term("extra time", -jump.extra_minutes),
        ]
    )


def planned(jump: Astrogation, craft: Craft, scale: float) -> tuple[float, str]:
    multiplier = jump.hyperdrive or craft.hyperdrive.value
    hours = float(table_hours(jump) * multiplier) / (2 if jump.same_quadrant else 1) * scale
    dc = difficulty(jump)
    plotting = duration((1 + jump.extra_minutes - jump.rush_rounds / 10) / 60)
    return hours, (
        f"{table_hours(jump)} h × {number(multiplier, 2)}{' ÷ 2' if jump.same_quadrant else ''}. "
        f"DC {dc.value} ({', '.join(f'{step.label} {int(step.amount):+}' for step in dc.steps)}) "
        f"plus a d{FIGURES['hazard_die'][jump.data]} hazard. Plotting takes {plotting}"
    )


def course(jump: Astrogation, disadvantage: bool) -> Chance[Course]:
    hazard = FIGURES["hazard_die"][jump.data]
    return _hazard(int(difficulty(jump).value), hazard, jump.bonus, disadvantage)


@cache
def _hazard(dc: int, sides: int, bonus: int, disadvantage: bool) -> Roll[Course]:
    hazards = FIGURES["hazard_dc"]
    return Roll("Hazard", dice(sides), lambda f: _check(dc + hazards[f - 1], bonus, disadvantage))


@cache
def _check(dc: int, bonus: int, disadvantage: bool) -> Roll[Course]:
    die = lower_of_two(20) if disadvantage else dice(20)
    name = f"Astrogation at {bonus:+} against DC {dc}"
    return Roll(name, die, lambda face: _result(max(-5, min(10, face + bonus - dc))))


@cache
def _result(margin: int) -> Chance[Course]:
    if margin <= -5:
        return Roll("Mishap", dice(20), _mishap)
    if margin < 0:
        verdict = f"A miss by {-margin}"
        return Roll("Hours lost", dice(12), lambda face: Course(verdict, extra=face * -margin))
    if margin < 5:
        return Course("A success")
    saved = dice(12, 2 if margin >= 10 else 1)
    return Roll("Hours saved", saved, lambda face: Course("A fine course", extra=-face))


def _mishap(face: int) -> Chance[Course]:
    if 11 <= face <= 13:
        return Roll("Hours lost", dice(12, 2), lambda f: Course(extra=f, mishap=Mishap.FLUCTUATION))
    if face in (17, 18):
        return Course(factor=2, least=48, mishap=Mishap.MAJOR_FLUCTUATION)
    if face <= 6:
        return Course(mishap=Mishap.RESTART)
    lasting = Mishap.OVERLOAD if face <= 10 else Mishap.WARPED_HULL
    lasting = {19: Mishap.COLLISION, 20: Mishap.DRIVE_FAILURE}.get(face, lasting)
    return Course(mishap=lasting, gains=lasting)
