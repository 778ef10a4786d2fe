"""Each craft's fuel as a gauge, whatever its rule counts."""

from typing import NamedTuple

from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.plan import Plan
from shipyard.travel.state import Tank
from shipyard.units import ZERO, duration


class Gauge(NamedTuple):
    craft: str
    reading: str
    scale: str = ""
    share: float | None = None  # None where nothing is counted
    parts: tuple[tuple[float, str], ...] = ()  # where each ends, and its name


def gauges_of(plan: Plan) -> list[Gauge]:
    return list(map(gauge_of, plan.rules, plan.journey.now.tanks))


def gauge_of(rule: FuelRule, tank: Tank) -> Gauge:
    name, full = rule.craft.name, rule.full
    jets = ""
    if rule.jet_hours:
        jets = f"{duration(float(max(ZERO, rule.jet_hours - tank.carry)))} on jets"
    if not rule.unit or not full:
        return Gauge(name, jets or ("empty" if rule.unit else "no fuel is counted"))
    if rule.rolls_dice:
        sizes = rule.ticks()[1:]
        parts = tuple((n / len(sizes), rule.amount(size)) for n, size in enumerate(sizes, 1))
        share = sum(size <= tank.fuel for size in sizes) / len(sizes)
        return Gauge(name, rule.reading(tank.fuel), "the fuel die", share, parts)
    floors = [floor for _, floor in rule.drops(full, ZERO)] + (
        [rule.reserve] if rule.reserve else []
    )
    parts = tuple((float(level / full), "") for level in sorted([*floors, full]))
    scale = f"of {rule.amount(rule.capacity)}" if rule.unit != "%" else "of a full tank"
    if rule.spends_delta_v:
        scale += f", {jets}" if jets else " of delta-V"
    on_reserve = 0 < tank.fuel < rule.reserve
    return Gauge(
        name, rule.reading(tank.fuel), "" if on_reserve else scale, float(tank.fuel / full), parts
    )
