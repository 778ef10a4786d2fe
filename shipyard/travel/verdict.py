"""A plan in plain words."""

from collections.abc import Sequence

from shipyard.travel.engine import Halt
from shipyard.travel.kinds import Chassis, LegKind
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.state import Step
from shipyard.units import chance, duration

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
    LegKind.LANDING: "loses control of its re-entry",
    LegKind.COMBAT: "is adrift",
}


def when_dry(step: Step) -> str:
    return BY_CHASSIS.get(step.chassis) or BY_LEG.get(step.leg.kind, "stalls")


def listed(numbers: Sequence[int]) -> str:
    """'leg 2', 'legs 2, 3 and 5'."""
    shown = [*map(str, numbers[:6]), *([f"{len(numbers) - 6} more"] if len(numbers) > 6 else [])]
    return f"legs {', '.join(shown[:-1])} and {shown[-1]}" if shown[1:] else f"leg {shown[0]}"


def _place(row: PlannedLeg) -> str:
    return f"leg {row.step.index + 1} ({row.step.leg.title})"


def verdict(plan: Plan) -> str:
    if not plan.rows:
        return "No legs yet. Add one to see the fuel curve."
    if row := plan.last:
        name, distance = row.rule.craft.name, row.step.leg.distance
        if row.ended == Halt.BLOCKED:
            return f"{name} cannot fly {_place(row)}: {plan.obstacle}."
        way = distance.times(row.reached).rounded if distance else f"{float(row.reached):.0%}"
        where = f"{way} into" if row.reached else "at the start of"
        where = where if row.step.leg.moves else "on"
        return f"{name} runs dry {where} {_place(row)} and {when_dry(row.step)}."
    rule, left = plan.rules[0], plan.rows[-1].after
    time = f" in {'at least ' if plan.untimed else ''}{duration(plan.hours)}" if plan.hours else ""
    if plan.rows[-1].played:
        return f"Arrived{time}" + (f" with {rule.reading(left[0])}." if rule.unit and left else ".")
    if plan.dry_chance > 0.5:
        return f"Likely to run dry on the way ({chance(min(1, plan.dry_chance))})."
    if rule.rolls_dice and left:
        return f"Planned to arrive{time}. The median fuel die at the end is {rule.amount(left[0])}."
    fuel = f" with {rule.reading(left[0])}" if rule.unit and left else ""
    return f"{'Planned to arrive' if plan.has_dice else 'Arrives'}{time}{fuel}."
