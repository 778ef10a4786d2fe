"""What a voyage asks of a ship."""

from bisect import bisect_left
from fractions import Fraction
from typing import Literal

from shipyard.optimizer.choices import delta_v_of
from shipyard.optimizer.requirements import Requirements
from shipyard.ships.design import Design
from shipyard.travel.craft_edits import for_any_ship
from shipyard.travel.engine import Journey
from shipyard.travel.kinds import SPACE, SURFACE, WELL, LegKind
from shipyard.travel.leg import earth
from shipyard.travel.plan import Plan
from shipyard.travel.play import restarted
from shipyard.travel.voyage import Voyage
from shipyard.units import ZERO

HAIR = Fraction(1, 10**6)


def for_voyage(wanted: Requirements) -> Requirements:
    """With what is plain from the legs. Tanks and endurance are found by trying each ship."""
    if wanted.voyage is None:
        return wanted
    voyage = for_any_ship(restarted(wanted.voyage), wanted.voyage.ship_copy)
    legs = [leg for leg in voyage.leg if not voyage.craft_index(leg) and not leg.allow_anyway]
    thrusts = [(leg.world or earth()).gravity + HAIR for leg in legs if leg.kind in WELL]
    return wanted.edit(
        voyage=voyage.edit(ship_copy=None),
        ftl=max(wanted.ftl, Fraction(any(leg.kind == LegKind.HYPERSPACE for leg in legs))),
        air=wanted.air or (any(leg.kind in SURFACE for leg in legs) and not voyage.fuel.speed),
        accel=max(wanted.accel, HAIR * any(leg.kind in SPACE for leg in legs), *thrusts),
    )


def _without_margin(
    design: Design, wanted: Requirements, first_stage: Fraction, delta_v: Fraction
) -> Plan:
    """A rocket spends whatever it has, so its margin is what it could arrive without."""
    less = max(HAIR, first_stage - delta_v * wanted.margin / 100)
    lighter = design.edit(overrides=design.overrides.put("delta_v_mps", less))
    return Plan(wanted.voyage or Voyage(), lighter)


def _lacks_delta_v(plan: Plan) -> bool:
    last = plan.last
    return last is not None and (last.step.unaffordable or last.rule.spends_delta_v)


def more_tanks(design: Design, wanted: Requirements, tanks: int) -> tuple[int, bool]:
    """How many to try after these fell short, and whether that holds for every other drive."""
    rules = Journey(wanted.voyage or Voyage(), design).rules
    drive = rules[0].craft.stats and rules[0].craft.stats.drive
    if not (drive and drive.burns) or wanted.pinned:
        return tanks + 1, not (drive and drive.burns) and bool(wanted.ftl)

    def enough(count: int) -> bool:
        delta_v = delta_v_of(drive, Fraction(count))
        return not _lacks_delta_v(_without_margin(design, wanted, delta_v, delta_v))

    return bisect_left(range(20), True, min(20, tanks + 1), key=enough), False


def trial(
    design: Design, wanted: Requirements
) -> tuple[Literal["flies", "short", "fails"], Fraction]:
    """Whether it flies the voyage, is short of fuel or cannot, and the days that it takes."""
    if wanted.voyage is None:
        return "flies", Fraction(0)
    plan = Plan(wanted.voyage, design)
    days = Fraction(round(plan.hours * 60) + 1, 1440)
    main, rocket = plan.rules[0], plan.rules.tanks[plan.rules.sublight(0)]
    if not (plan.last or main.spends_delta_v or main.rolls_dice):
        levels = (main.main(row.after[0]) for row in plan.flown if row.after)
        if min(levels, default=main.capacity) < main.capacity * wanted.margin / 100:
            return "short" if main.uses_tanks else "fails", days
    if not plan.last and rocket.spends_delta_v and rocket.capacity:
        first_stage = rocket.craft.stages[0].delta_v or ZERO
        plan = _without_margin(design, wanted, first_stage, rocket.capacity)
    if plan.last is None:
        return "flies", days
    step = plan.last.step
    is_short = step.unaffordable or (plan.stranded_leg and plan.last.rule.uses_tanks)
    return "short" if is_short and not step.craft else "fails", days
