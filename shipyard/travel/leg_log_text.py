"""This module puts what happened on a leg into words, for a voyage's log."""

from fractions import Fraction

from shipyard.dice import RollRequest
from shipyard.travel.enums import SPACE, Chassis, LegKind
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.navigation.roll_results import (
    MISHAPS,
    Course,
    Mishap,
    condition_name,
)
from shipyard.travel.prepared_voyage import HaltReason, PreparedVoyage, StepOutcome
from shipyard.travel.rocket_physics import Rocket, spent_by
from shipyard.travel.state import Step
from shipyard.units import duration

BY_CHASSIS = {
    Chassis.LAND: "rolls to a stop",
    Chassis.SKIMMER: "drops to the ground and skids",
    Chassis.SEA: "is adrift on the current",
    Chassis.SUBMARINE: "loses ballast control and floods",
    Chassis.AIR: "stalls",
}
BY_LEG = {
    LegKind.ORBITAL: "is left in a decaying orbit",
    LegKind.INTERPLANETARY: "is adrift in space",
    LegKind.HYPERSPACE: "drops out of hyperspace and drifts",
    LegKind.LAUNCH: "falls back short of orbit",
    LegKind.LANDING: "loses control of its re-entry",
    LegKind.COMBAT: "is adrift",
}
Rolled = list[tuple[RollRequest, int]]


def leg_text(step: Step) -> str:
    return f"Leg {step.index + 1}, {step.leg.title}"


def roll_text(roll: RollRequest, face: int) -> str:
    return f"{roll.name} ({roll.die.name}): {roll.die.show(face)}"


def runs_dry(rules: FuelRules, step: Step, verb: str = "runs") -> str:
    """Return the words for a craft's running out of fuel, naming the fuel if it has two tanks."""
    if not rules.has_two(step.craft):
        return f"{verb} dry"
    if rules.is_second(step.tank):
        return f"{verb} out of delta-V"
    return f"{verb} out of jump fuel"


def is_braking(rules: FuelRules, step: Step, reached: Fraction) -> bool:
    """Say whether a rocket has finished speeding up, and so is coasting or braking.

    `reached` is the fraction of the voyage's leg, `step`, that it has flown.
    """
    flight, leg = step.flight, step.leg
    if not (rules.tanks[step.tank].spends_delta_v and leg.kind in SPACE and leg.fuel is None):
        return False
    spent = spent_by(flight.burns, float(step.before + step.share * reached)) * flight.delta_v
    return 0 < flight.first_burn <= spent + 1e-9


def when_dry(rules: FuelRules, step: Step) -> str:
    """Return a phrase, such as "stalls", for what a craft does if its fuel runs out on this leg."""
    if step.leg.kind in SPACE and Rocket(rules[step.craft].craft.stages).never_brakes:
        return "stops dead"
    return BY_CHASSIS.get(step.chassis) or BY_LEG.get(step.leg.kind, "stalls")


def _running_dry_text(rules: FuelRules, step: Step, reached: Fraction) -> str:
    dry = f"{rules[step.craft].craft.name} {runs_dry(rules, step)}"
    if is_braking(rules, step, reached):
        return f"{dry} while braking, and is adrift"
    where = f"{float(reached):.0%} of the way along" if reached else "at the start"
    return f"{dry} {where} and {when_dry(rules, step)}"


def _result_text(course: Course, skill: str, ended: HaltReason | Mishap | None = None) -> list[str]:
    """Return the sentences, some of them blank, that tell how one roll of the crew's went."""
    mishap = course.mishap or ended
    trouble = MISHAPS[mishap] if isinstance(mishap, Mishap) else ""
    if course.story:
        return [course.story, trouble]
    if course.verdict and not course.mishap:  # it must not read as the last fuel roll's
        return [trouble, f"{skill}: {course.verdict.lower()}"]
    return [trouble, course.verdict]


def log_text(
    prepared: PreparedVoyage,
    step: Step,
    rolled: Rolled,
    course: Course,
    piloting: Course,
    outcome: StepOutcome,
    hours: float | None,
) -> str:
    """Return the text for the voyage's log of one try at a leg: its rolls, and how it went."""
    rules = prepared.rules
    before, after = prepared.now, outcome.state
    lines = [leg_text(step)]
    lines += [roll_text(roll, face) for roll, face in rolled]
    lines += _result_text(course, "Navigation", outcome.ended)
    lines += _result_text(piloting, "Driving" if step.is_driven else "Piloting")
    if outcome.ended == HaltReason.BLOCKED:
        name = rules[step.craft].craft.name
        lines.append(f"{name} cannot fly it: {prepared.obstacle(step, before)}")
    elif outcome.ended == HaltReason.DRY:
        lines.append(_running_dry_text(rules, step, outcome.reached))
    if hours:
        lines.append(f"It takes {duration(hours)}")
    spent = outcome.reached or after.tanks[step.tank] != before.tanks[step.tank]
    if rules.counted(step.craft) and spent and outcome.ended != HaltReason.DRY:
        lines.append(f"Fuel left: {rules.reading(step.craft, after.levels)}")
    had, has = before.every_condition, after.every_condition
    lines += [prepared.condition_text(craft, key) for craft, key in has if (craft, key) not in had]
    lines += [f"{condition_name(key)} ends" for craft, key in had if (craft, key) not in has]
    return ". ".join(filter(None, lines)) + "."
