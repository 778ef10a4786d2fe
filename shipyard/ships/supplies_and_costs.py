"""This module works out a ship's food, power endurance, refill costs and cost by category."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure, Term
from shipyard.ships.catalog_items import CATEGORY_NAMES, COOLANT
from shipyard.ships.enums import Category
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.statistics import Stats
from shipyard.units import ZERO, counted


def food_tons(stats: Stats, people: int, days: Fraction) -> Fraction:
    """Return the tons of food that some people need for some days aboard a ship.

    Those who sleep under total life support grow their own.
    """
    closed = (
        part for part in stats.aboard if part.factor(lambda option: option.cabin_space_mult) > 1
    )
    fed = sum(part.in_rooms(lambda room: room.sleeps) for part in closed if part.intact)
    return max(0, people - fed) * days / stats.catalog.tables.food_person_days_per_ton


def power_hours(stats: Stats, points: Fraction) -> Fraction | None:
    """Return how many hours a ship's power plants can supply this many Power Points.

    Return None if they can do so for ever, and also if they cannot supply that many at all.
    """
    plants = [part for part in stats.running if part.power_made]
    made = ZERO  # so far, by the plants that last longest
    lives: list[tuple[Fraction, Fraction]] = []
    for plant in plants:
        if plant.endurance_hours is None:
            made += plant.power_made
            continue
        tanks = sum(tank.share for tank, fuel in stats.tanks if fuel and fuel == plant.burns)
        sharing = sum(other.share for other in plants if other.burns == plant.burns)
        extended = 1 + plant.system.endurance_mult_per_tank * tanks / sharing
        lives.append((plant.endurance_hours * extended, plant.power_made))
    if made >= points:
        return None
    for hours, output in sorted(lives, reverse=True):
        made += output
        if made >= points:
            return hours
    return None


def fuel_cost(stats: Stats) -> Figure:
    """Price a fill of every tank, whether it feeds a rocket, a jet or a power plant."""
    return _cost_to_fill(stats, (tank for stage in stats.stages() for tank in stage.tanks))


def rocket_fuel_cost(stats: Stats) -> Figure:
    """Price a fill of the tanks that give a ship, or any of its stages, its delta-V."""
    tanks = []
    for stage in stats.stages():
        feeding = {tank.address for d in stage.drives if not d.is_jet for tank in d.tanks}
        tanks += [(tank, fuel_id) for tank, fuel_id in stage.tanks if tank.address in feeding]
    return _cost_to_fill(stats, tanks)


def _cost_to_fill(stats: Stats, tanks: Iterable[tuple[InstalledSystem, str]]) -> Figure:
    tons_by_fuel: dict[str, Fraction] = {}
    for tank, fuel_id in tanks:
        tons_by_fuel[fuel_id] = tons_by_fuel.get(fuel_id, ZERO) + tank.fuel_tons
    steps = []
    for fuel_id, tons in tons_by_fuel.items():
        if fuel := stats.catalog.fuel.get(fuel_id):
            label = f"{fuel.name}, {counted(tons, 'ton')}"
            steps.append(Term(label, round(tons * fuel.cost_per_ton)))
    return Figure.of(steps)


def full_load_cost(stats: Stats) -> Figure:
    """Price a full load of fuel, coolant, food and any ammunition whose mass the GM has typed."""
    design, catalog = stats.design, stats.catalog
    coolant = design.coolant_tons * catalog.fuel[COOLANT].cost_per_ton
    cost = fuel_cost(stats).plus(f"Coolant, {counted(design.coolant_tons, 'ton')}", round(coolant))
    if stats.occupancy.berths.value:
        food = food_tons(stats, stats.roster.aboard, design.food_days)
        label = f"Food for {stats.roster.aboard:,} for {counted(design.food_days, 'day')}"
        cost = cost.plus(label, round(food * catalog.tables.food_cost_per_ton))
    for armament in (weapon for stage in stats.stages() for weapon in stage.weapons):
        cost = cost.plus(f"Ammunition, {armament.name}", round(armament.ammunition_cost or 0))
    return cost


class CategoryCost(NamedTuple):
    """This is what a ship spends on one category of systems, or on its design features."""

    category: Category
    name: str
    dollars: Fraction


def cost_by_category(stats: Stats) -> list[CategoryCost]:
    """Return a ship's cost by category of system, at mass-production prices, dearest first."""
    costs: dict[Category, Fraction] = {}
    for part in stats.aboard:
        costs[part.system.category] = costs.get(part.system.category, ZERO) + part.cost.value
    features = Figure.of(step for stage in stats.stages() for step in stage.feature_costs)
    rows = [CategoryCost(key, CATEGORY_NAMES[key], cost) for key, cost in costs.items()]
    rows.append(CategoryCost(Category.UTILITY, "Features", features.value))
    return sorted((row for row in rows if row.dollars), key=lambda row: -row.dollars)
