"""This module has Starflight's fuel rule, which goes by engine efficiency, terrain and weather."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from enum import StrEnum, auto
from fractions import Fraction
from functools import cache
from typing import Annotated

from shipyard.base_model import Spelled, slug, words
from shipyard.form_fields import FormBinding, FormField, heading, named
from shipyard.ships.design import TravelFigures
from shipyard.travel.craft import Craft, CraftKeys, FigureFields
from shipyard.travel.enums import Chassis, Difficulty, LegKind, Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.rule_tables import DIFFICULTIES, ROUGHNESSES, TABLES, fuel_table
from shipyard.travel.state import Step, Tank, TankAfterStep
from shipyard.travel.voyage_wide_settings import Conventions, StarflightEra, StarflightSector
from shipyard.units import ZERO, between, counted, exact, number

HYPERSPACE = TABLES["hyperspace"]
COLUMNS: list[int] = HYPERSPACE["efficiency"]
CUBIC_METRES_PER_PERCENT = Fraction(1, 10)


class FuelCount(StrEnum):
    """A FuelCount says whether Starflight's fuel is counted in m³, percent or whole points."""

    REAL = auto()
    PERCENTAGE = auto()
    SIMPLE = auto()


class Mineral(StrEnum):
    """A Mineral is one of the substances that a Starflight engine can burn."""

    ENDURIUM = auto()
    SHYNEUM = auto()
    SYNTHENIUM = auto()


UNITS = {FuelCount.REAL: "m³", FuelCount.PERCENTAGE: "%", FuelCount.SIMPLE: "points"}


class StarflightKeys(CraftKeys):
    """These are the extra figures that the GM can type for a craft under Starflight's fuel rule."""

    count: Annotated[FuelCount, Spelled] = FuelCount.REAL
    reserve: Annotated[Fraction, between(0, 5)] = Fraction(5)
    mineral: Annotated[Mineral, Spelled] = Mineral.ENDURIUM


def column_of(efficiency: Fraction, hot_racked: bool) -> int:
    """Return the column of the game Starflight's fuel tables for an engine of this efficiency."""
    if hot_racked and efficiency <= 50:
        efficiency -= 5
    return max(0, bisect_right(COLUMNS, efficiency) - 1)


def hyperspace_row(column: int, difficulty: Difficulty, roughness: Roughness) -> int:
    down: int = HYPERSPACE["rows_down_by_terrain"][DIFFICULTIES.index(difficulty)]
    down += HYPERSPACE["rows_down_by_weather"][ROUGHNESSES.index(roughness)]
    return max(0, column - down)


@cache
def rate(
    count: FuelCount, column: int, jumping: bool, difficulty: Difficulty, roughness: Roughness
) -> Fraction:
    """Return the fuel burnt per unit of distance, according to the game Starflight's tables."""
    if not jumping:
        percent, units = fuel_table()[difficulty, COLUMNS[column], roughness]
        if count == FuelCount.PERCENTAGE:
            return Fraction(percent, units)
        return Fraction(percent, units) * CUBIC_METRES_PER_PERCENT
    row = hyperspace_row(column, difficulty, roughness)
    if count == FuelCount.SIMPLE:
        return Fraction(1, HYPERSPACE["coordinates_per_point"][row])
    cubic_metres = exact(HYPERSPACE["fuel_per_coordinate"][row])
    if count == FuelCount.PERCENTAGE:
        return Fraction(math.ceil(cubic_metres / 5 * 100))
    return cubic_metres


class Starflight(FuelRule):
    """Under this fuel rule fuel burns with distance, and faster in hard terrain or bad weather."""

    key = "starflight"
    title = "Starflight"
    Keys = StarflightKeys
    about = "Fuel burns with distance, and faster over hard terrain and in bad weather."
    price_unit = "m³"
    engines = COLUMNS

    def __init__(self, craft: Craft, conventions: Conventions) -> None:
        super().__init__(craft, conventions)
        self.keys = keys = craft.typed.as_a(StarflightKeys)
        is_vehicle = keys.count == FuelCount.SIMPLE and keys.chassis not in (None, Chassis.STARSHIP)
        self.count = FuelCount.PERCENTAGE if is_vehicle else keys.count
        self.unit = UNITS[self.count]
        self.uses_tanks = self.count != FuelCount.PERCENTAGE
        self.capacity = self.usable(craft.capacity.value if self.uses_tanks else Fraction(100))
        self.reserve = self.usable(self.capacity * keys.reserve / 100)
        self.column = column_of(craft.efficiency.value, craft.hot_racked.value)
        self.thirst = 2 if keys.mineral == Mineral.SYNTHENIUM else 1
        self.usual_price = Fraction(1000 * self.thirst)

    @property
    def name(self) -> str:
        return f"Starflight, {self.count} count"

    @property
    def lends_its_tank(self) -> bool:
        stats = self.craft.stats
        if stats is None or self.craft.capacity.typed is not None:
            return False
        return not any(stage.tanks for stage in stats.stages())

    def fields(self, form: FormBinding[CraftKeys]) -> Iterator[FormField]:
        own = form.as_a(StarflightKeys)
        figures = FigureFields(form.as_a(TravelFigures), self.craft)
        use = "Real counts cubic metres. Percentage and Simple count shares of a full tank"
        yield own.choice(lambda keys: keys.count, "Count fuel as", named(FuelCount), use)
        yield from (figures.efficiency, figures.capacity)
        racked = self.craft.hot_racked
        usual = "yes" if racked.usual else "no"
        choices = [(None, f"Usual: {usual}"), (True, "Yes"), (False, "No")]
        use = f"The crew share bunks in shifts, which costs efficiency. {racked.tip}"
        yield own.choice(lambda keys: keys.hot_racked, "Hot-racked", choices, use)
        use = "An emergency supply on top of the full tank"
        yield own.text(lambda keys: keys.reserve, "Reserve, %", tip=use)
        yield own.choice(lambda keys: keys.mineral, "Mineral", named(Mineral), "What it burns")

    @classmethod
    def era_fields(cls, form: FormBinding[StarflightEra]) -> Iterator[FormField]:
        yield heading("Starflight era, to check the fuel")
        yield form.text(lambda era: era.year, "Year", "such as 4620")
        yield form.choice(lambda era: era.sector, "Sector", named(StarflightSector))
        yield form.text(lambda era: era.species, "Species")

    def warnings(self, era: StarflightEra) -> Iterator[str]:
        craft = self.craft
        if warning := mineral_warning(self.keys.mineral, era):
            yield warning
        if craft.hot_racked.value and 5 < craft.efficiency.value <= 50:
            yield f"{craft.name} is hot-racked, which costs 5% of its efficiency."
        if craft.stats is None and craft.efficiency.typed is None:
            yield f"{craft.name} has no efficiency typed; {craft.efficiency.usual}% is assumed."
        if craft.stats is None and craft.capacity.typed is None and self.uses_tanks:
            yield f"{craft.name} has no capacity typed; {craft.capacity.usual} m³ is assumed."

    def usable(self, fuel: Fraction) -> Fraction:
        return fuel if self.count == FuelCount.REAL else Fraction(math.floor(fuel))

    def missing(self, step: Step) -> str:
        return "it needs a distance" if step.units is None else ""

    def rate(self, jumping: bool, difficulty: Difficulty, roughness: Roughness) -> Fraction:
        each = rate(self.count, self.column, jumping, difficulty, roughness)
        if self.thirst > 1:
            each *= self.thirst
        return each

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        if not step.units:
            return ZERO
        jumping = step.leg.kind == LegKind.HYPERSPACE
        return step.units * self.rate(jumping, step.difficulty, roughness)

    def hop_cost(self, kind: LegKind, cost: float) -> float:
        if kind == LegKind.HYPERSPACE and self.count != FuelCount.REAL:
            return math.ceil(cost - 1e-9)
        return cost

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> TankAfterStep:
        cost = self.cost(step, roughness) if step.leg.fuel is None else step.leg.fuel
        level = tank.fuel
        if tank.carry and not step.loses_carry:
            level += tank.carry
        spent = cost if part == 1 else cost * part  # multiplying Fractions is slow
        left = level - spent
        if left < 0:
            return TankAfterStep(Tank(ZERO), reached=level / cost)
        return TankAfterStep(self._holding(left))

    def rested(self, tank: Tank) -> Tank:
        return Tank(tank.fuel)

    def _holding(self, level: Fraction) -> Tank:
        if self.count == FuelCount.REAL:
            return Tank(level)
        fuel = self.usable(level)
        return Tank(fuel, level - fuel)

    def on_grid(self, tank: Tank, cells: int) -> list[tuple[Tank, float]]:
        levels = self.grid_levels(tank.fuel + tank.carry, cells)
        return [(self._holding(level), share) for level, share in levels]

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        if self.uses_tanks:
            return high - low
        return (high - low) * self.craft.capacity.value / 100  # from percent to m³

    def bought(self, quantity: Fraction) -> str:
        return f"{number(quantity, 2)} m³"

    def amount(self, fuel: Fraction | float) -> str:
        if self.count == FuelCount.SIMPLE:
            return counted(fuel, "point")
        return super().amount(fuel)

    def working(self, step: Step, roughness: Roughness) -> str:
        if not step.units:
            return ""
        jumping = step.leg.kind == LegKind.HYPERSPACE
        if jumping:
            column = hyperspace_row(self.column, step.difficulty, roughness)
            distance = counted(step.units, "coordinate")
        else:
            column = self.column
            distance = counted(step.units, "unit")
        each = number(self.rate(jumping, step.difficulty, roughness))
        return (
            f"{distance} × {each} {self.unit} = "
            f"{number(self.cost(step, roughness))} {self.unit} ({COLUMNS[column]}% efficiency, "
            f"{words(step.difficulty).lower()}, {roughness})"
        )


def mineral_warning(mineral: Mineral, era: StarflightEra) -> str:
    """Say why a mineral would not be burnt in a Starflight era, or return "" if it would."""
    if era.year is None:
        return ""
    species = slug(era.species).replace("_", "")
    if era.sector == StarflightSector.DELTA:
        if species == "gnunk" and mineral != Mineral.ENDURIUM:
            return "The G'Nunk use Endurium in the Delta Sector."
        if species != "gnunk" and mineral != Mineral.SHYNEUM:
            return "All but the G'Nunk use Shyneum in the Delta Sector."
        return ""
    if mineral == Mineral.ENDURIUM and era.year > 4620 and species != "gazurtoid":
        return "Endurium is banned in the Alpha Sector after 4620."
    if mineral == Mineral.SHYNEUM and era.year <= 4640:
        return "Shyneum is not in use in the Alpha Sector until after 4640."
    if mineral == Mineral.SYNTHENIUM and era.year < 4620:
        return "Synthenium is not in use in the Alpha Sector before 4620."
    return ""
