"""What a ship uses up, and where its price goes."""

from fractions import Fraction
from typing import NamedTuple

from shipyard.ships.entries import CATEGORY_NAMES, COOLANT
from shipyard.ships.kinds import Category
from shipyard.ships.statistics import Stats
from shipyard.units import ZERO, counted
from shipyard.working import Figure, Term


def food_tons(stats: Stats, people: int, days: Fraction) -> Fraction:
    """Those who sleep under total life support grow their own."""
    closed = (
        part for part in stats.aboard if part.factor(lambda option: option.cabin_space_mult) > 1
    )
    fed = sum(part.in_rooms(lambda room: room.sleeps) for part in closed if part.intact)
    return max(0, people - fed) * days / stats.catalog.tables.food_person_days_per_ton


def power_hours(stats: Stats, points: Fraction) -> Fraction | None:
    """How long the plants can make this many Power Points; None if for ever."""
    plants = [part for part in stats.running if part.power_made]
    lives = []
    for plant in plants:
        tanks = sum(tank.share for tank, fuel in stats.tanks if fuel and fuel == plant.burns)
        sharing = sum(other.share for other in plants if other.burns == plant.burns)
        extended = 1 + plant.system.endurance_mult_per_tank * tanks / sharing
        lives.append((plant.endurance_hours and plant.endurance_hours * extended, plant.power_made))
    made = ZERO
    for hours, output in sorted(lives, key=lambda life: (life[0] is not None, -(life[0] or 0))):
        made += output
        if made >= points > 0:
            return hours
    return None


def fuel_cost(stats: Stats) -> Figure:
    tons: dict[str, Fraction] = {}
    for tank, fuel in (tank for stage in stats.stages() for tank in stage.tanks):
        tons[fuel] = tons.get(fuel, ZERO) + tank.fuel_tons
    fuels = stats.catalog.fuel
    return Figure.of(
        Term(f"{fuels[f].name}, {counted(t, 'ton')}", round(t * fuels[f].cost_per_ton))
        for f, t in tons.items()
        if f in fuels
    )


def full_load_cost(stats: Stats) -> Figure:
    """Fuel, coolant, food and whatever ammunition has a typed mass."""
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
    category: Category
    name: str
    dollars: Fraction


def cost_by_category(stats: Stats) -> list[CategoryCost]:
    """At mass-production prices, dearest first."""
    costs: dict[Category, Fraction] = {}
    for part in stats.aboard:
        costs[part.system.category] = costs.get(part.system.category, ZERO) + part.cost.value
    features = Figure.of(step for stage in stats.stages() for step in stage.feature_costs)
    rows = [CategoryCost(key, CATEGORY_NAMES[key], cost) for key, cost in costs.items()]
    rows.append(CategoryCost(Category.UTILITY, "Features", features.value))
    return sorted((row for row in rows if row.dollars), key=lambda row: -row.dollars)
