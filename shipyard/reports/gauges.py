"""Each tank's fuel as a gauge, whatever its rule counts."""

from typing import NamedTuple

from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.plan import Plan
from shipyard.travel.state import State, Tank
from shipyard.travel.tanks import FuelRules
from shipyard.units import ZERO, duration


class Gauge(NamedTuple):
    name: str  # of its craft, or of the tank where a craft has two
    reading: str
    scale: str = ""
    share: float | None = None  # None where nothing is counted
    parts: tuple[tuple[float, str], ...] = ()  # where each ends, and its name


def gauges_of(plan: Plan) -> list[Gauge]:
    rules, state = plan.rules, plan.journey.now
    return [gauge for craft in range(len(rules)) for gauge in craft_gauges(rules, craft, state)]


def craft_gauges(rules: FuelRules, craft: int, state: State) -> list[Gauge]:
    name = rules[craft].craft.name
    if not rules.has_two(craft):
        return [_gauge(name, rules[craft], state.tanks[craft])]
    whose = f"{name}: " if craft else ""
    return [
        _gauge(whose + rules.label(tank), rules.tanks[tank], state.tanks[tank])
        for tank in rules.of_craft(craft)
    ]


def _gauge(name: str, rule: FuelRule, tank: Tank) -> Gauge:
    full = rule.full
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
