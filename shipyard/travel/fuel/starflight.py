"""Starflight: fuel by engine efficiency, terrain and weather."""

import math
from bisect import bisect_right
from fractions import Fraction
from functools import cache

from shipyard.model import slug, words
from shipyard.travel.conventions import Era
from shipyard.travel.craft import Craft
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.kinds import Chassis, Difficulty, LegKind, Roughness
from shipyard.travel.state import Spent, Step, Tank
from shipyard.travel.tables import DIFFICULTIES, ROUGHNESSES, TABLES, fuel_table
from shipyard.units import ZERO, counted, exact, number

HYPERSPACE = TABLES["hyperspace"]
COLUMNS: list[int] = HYPERSPACE["efficiency"]
CUBIC_METRES_PER_PERCENT = Fraction(1, 10)


def column_of(efficiency: Fraction, hot_racked: bool) -> int:
    if hot_racked and efficiency <= 50:
        efficiency -= 5
    return max(0, bisect_right(COLUMNS, efficiency) - 1)


def hyperspace_row(column: int, difficulty: Difficulty, roughness: Roughness) -> int:
    down: int = HYPERSPACE["rows_down_by_terrain"][DIFFICULTIES.index(difficulty)]
    down += HYPERSPACE["rows_down_by_weather"][ROUGHNESSES.index(roughness)]
    return max(0, column - down)


@cache
def rate(
    count: str, column: int, jumping: bool, difficulty: Difficulty, roughness: Roughness
) -> Fraction:
    """Fuel for one unit of distance."""
    if not jumping:
        percent = Fraction(*fuel_table()[difficulty, COLUMNS[column], roughness])
        return percent if count == "percentage" else percent * CUBIC_METRES_PER_PERCENT
    row = hyperspace_row(column, difficulty, roughness)
    if count == "simple":
        return Fraction(1, HYPERSPACE["coordinates_per_point"][row])
    cubic_metres = exact(HYPERSPACE["fuel_per_coordinate"][row])
    return Fraction(math.ceil(cubic_metres / 5 * 100)) if count == "percentage" else cubic_metres


class Starflight(FuelRule):
    price_unit = "m³"

    def __init__(self, craft: Craft) -> None:
        super().__init__(craft)
        typed = craft.typed
        is_vehicle = typed.count == "simple" and craft.typed.chassis not in (None, Chassis.STARSHIP)
        self.count = "percentage" if is_vehicle else typed.count
        self.name = f"Starflight, {self.count} count"
        self.unit = {"real": "m³", "percentage": "%", "simple": "points"}[self.count]
        self.cubic_metres: Fraction = craft.figure("capacity")
        self.capacity = self.usable(Fraction(100) if self.unit == "%" else self.cubic_metres)
        self.reserve = self.usable(self.capacity * typed.reserve / 100)
        self.column = column_of(craft.figure("efficiency"), craft.figure("hot_racked"))
        self.thirst = 2 if typed.mineral == "synthenium" else 1
        self.usual_price = Fraction(1000 * self.thirst)

    def usable(self, fuel: Fraction) -> Fraction:
        return fuel if self.count == "real" else Fraction(math.floor(fuel))

    def missing(self, step: Step) -> str:
        return "it needs a distance" if step.units is None else ""

    def rate(self, jumping: bool, difficulty: Difficulty, roughness: Roughness) -> Fraction:
        each = rate(self.count, self.column, jumping, difficulty, roughness)
        return each * self.thirst if self.thirst > 1 else each

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        if not step.units:
            return ZERO
        return step.units * self.rate(
            step.leg.kind == LegKind.HYPERSPACE, step.difficulty, roughness
        )

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> Spent:
        cost = self.cost(step, roughness) if step.leg.fuel is None else step.leg.fuel
        level = tank.fuel if step.loses_carry or not tank.carry else tank.fuel + tank.carry
        left = level - (cost if part == 1 else cost * part)
        return Spent(Tank(ZERO), level / cost) if left < 0 else Spent(self._holding(left))

    def _holding(self, level: Fraction) -> Tank:
        if self.count == "real":
            return Tank(level)
        fuel = self.usable(level)
        return Tank(fuel, level - fuel)

    def on_grid(self, tank: Tank, cells: int) -> list[tuple[Tank, float]]:
        size = self.full / cells
        below, over = divmod((tank.fuel + tank.carry) / size, 1) if size else (0, ZERO)
        shares = ((below, 1 - over), (below + 1, over))
        return [(self._holding(cell * size), float(share)) for cell, share in shares if share]

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        return (high - low) * (self.cubic_metres / 100 if self.unit == "%" else 1)

    def amount(self, fuel: Fraction | float) -> str:
        return counted(fuel, "point") if self.count == "simple" else super().amount(fuel)

    def working(self, step: Step, roughness: Roughness) -> str:
        if not step.units:
            return ""
        jumping = step.leg.kind == LegKind.HYPERSPACE
        column = hyperspace_row(self.column, step.difficulty, roughness) if jumping else self.column
        each = number(self.rate(jumping, step.difficulty, roughness))
        return (
            f"{counted(step.units, 'coordinate' if jumping else 'unit')} × {each} {self.unit} = "
            f"{number(self.cost(step, roughness))} {self.unit} ({COLUMNS[column]}% efficiency, "
            f"{words(step.difficulty).lower()}, {roughness})"
        )


def mineral_warning(mineral: str, era: Era) -> str:
    if era.year is None:
        return ""
    species = slug(era.species).replace("_", "")
    if era.sector == "delta":
        usual = "endurium" if species == "gnunk" else "shyneum"
        who = "The G'Nunk use" if species == "gnunk" else "All but the G'Nunk use"
        return "" if mineral == usual else f"{who} {words(usual)} in the Delta Sector."
    if mineral == "endurium" and era.year > 4620 and species != "gazurtoid":
        return "Endurium is banned in the Alpha Sector after 4620."
    if mineral == "shyneum" and era.year <= 4640:
        return "Shyneum is not in use in the Alpha Sector until after 4640."
    if mineral == "synthenium" and era.year < 4620:
        return "Synthenium is not in use in the Alpha Sector before 4620."
    return ""
