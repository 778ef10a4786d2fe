"""What a voyage asks of a ship."""

from fractions import Fraction
from typing import Literal

from shipyard.optimizer.requirements import Requirements
from shipyard.ships.design import Design
from shipyard.travel.burns import earth
from shipyard.travel.engine import Journey
from shipyard.travel.leg import SPACE, SURFACE, WELL
from shipyard.travel.plan import Plan
from shipyard.travel.play import restarted

HAIR = Fraction(1, 10**6)


def for_voyage(wanted: Requirements) -> Requirements:
    """With what is plain from the legs. Tanks and endurance are found by trying each ship."""
    if wanted.voyage is None:
        return wanted
    voyage = restarted(wanted.voyage)
    rule = Journey(voyage, voyage.ship_copy).rules[0].craft.figure("rule")
    own = dict.fromkeys(("capacity", "accel_g", "design"))
    fuel = voyage.fuel.edit(rule=rule, margin=wanted.margin, profile="", **own)
    legs = [leg for leg in voyage.leg if not voyage.craft_index(leg) and not leg.allow_anyway]
    thrusts = [(leg.world or earth()).gravity + HAIR for leg in legs if leg.kind in WELL]
    return wanted.edit(
        voyage=voyage.edit(fuel=fuel, ship_copy=None),
        ftl=max(wanted.ftl, Fraction(any(leg.kind == "hyperspace" for leg in legs))),
        air=wanted.air or (any(leg.kind in SURFACE for leg in legs) and not fuel.speed),
        accel=max(wanted.accel, HAIR * any(leg.kind in SPACE for leg in legs), *thrusts),
    )


def trial(
    design: Design, wanted: Requirements
) -> tuple[Literal["flies", "short", "fails"], Fraction]:
    """Whether it flies the voyage, is short of fuel or cannot, and the days that it takes."""
    if wanted.voyage is None:
        return "flies", Fraction(0)
    plan = Plan(wanted.voyage, design)
    rule, days = plan.rules[0], Fraction(round(plan.hours * 60) + 1, 1440)
    if plan.last and (
        plan.last.step.craft or (plan.blocked_leg and "Hohmann" not in plan.obstacle)
    ):
        return "fails", days
    lowest = min(
        (rule.main(row.after[0]) for row in plan.flown if row.after), default=rule.capacity
    )
    spare = rule.rolls_dice or lowest >= rule.capacity * wanted.margin / 100 - HAIR
    if not plan.last and spare:
        return "flies", days
    return "fails" if rule.unit == "%" else "short", days
