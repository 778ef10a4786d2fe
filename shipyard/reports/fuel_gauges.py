"""This module builds a fuel gauge for each tank on a voyage, in whatever unit its fuel uses."""

from collections.abc import Sequence
from typing import NamedTuple

from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.plan import Plan
from shipyard.travel.state import Tank, VoyageState
from shipyard.units import ZERO, duration


class Gauge(NamedTuple):
    """A gauge shows how full one fuel tank is, as text and as the filled fraction of a bar."""

    name: str  # of its craft, or of the tank where a craft has two
    reading: str
    scale: str = ""
    share: float | None = None  # None where nothing is counted
    parts: tuple[tuple[float, str], ...] = ()  # where each ends, and its name


def gauges_of(plan: Plan) -> list[Gauge]:
    """Return a gauge for every tank of every craft on a voyage, as they stand now."""
    rules = plan.rules
    state = plan.prepared.now
    return [gauge for craft in range(len(rules)) for gauge in craft_gauges(rules, craft, state)]


def craft_gauges(rules: FuelRules, craft: int, state: VoyageState) -> list[Gauge]:
    name = rules[craft].craft.name
    if not rules.has_two(craft):
        return [_gauge(name, rules[craft], state.tanks[craft])]
    whose = f"{name}: " if craft else ""
    return [
        _gauge(whose + rules.label(tank), rules.tanks[tank], state.tanks[tank])
        for tank in rules.of_craft(craft)
    ]


def _die_gauge(name: str, rule: FuelRule, tank: Tank) -> Gauge:
    sizes = rule.ticks()[1:]
    parts = tuple((rank / len(sizes), rule.amount(size)) for rank, size in enumerate(sizes, 1))
    share = sum(size <= tank.fuel for size in sizes) / len(sizes)
    return Gauge(name, rule.reading(tank.fuel), "the fuel die", share, parts)


def _gauge(name: str, rule: FuelRule, tank: Tank) -> Gauge:
    full = rule.full
    jets = ""
    if rule.jet_hours:
        jets = f"{duration(float(max(ZERO, rule.jet_hours - tank.carry)))} on jets"
    if not rule.unit:
        return Gauge(name, jets or "no fuel is counted")
    if not full:
        return Gauge(name, jets or "empty")
    if rule.rolls_dice:
        return _die_gauge(name, rule, tank)
    marks = [level for _, level in rule.drops(full, ZERO)] + [full]
    if rule.reserve:
        marks.append(rule.reserve)
    parts = tuple((float(level / full), "") for level in sorted(marks))
    scale = "of a full tank" if rule.unit == "%" else f"of {rule.amount(rule.capacity)}"
    if rule.spends_delta_v:
        scale += f", {jets}" if jets else " of delta-V"
    if 0 < tank.fuel < rule.reserve:
        scale = ""
    return Gauge(name, rule.reading(tank.fuel), scale, float(tank.fuel / full), parts)


def fuel_sentence(gauges: Sequence[Gauge]) -> str:
    """Return "Fuel: " and each gauge's reading, or "" if none of them counts any fuel."""
    tanks = [f"{gauge.reading} {gauge.scale}" for gauge in gauges if gauge.share is not None]
    return f"Fuel: {', and '.join(tanks)}" if tanks else ""
