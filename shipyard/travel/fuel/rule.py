"""What every fuel rule offers. The simplest sets a key, a title, a unit, a capacity and a cost."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar

from shipyard.dice import Chance
from shipyard.fields import Binding, FormField
from shipyard.model import Keyed
from shipyard.travel.conventions import Conventions, Era
from shipyard.travel.craft import Craft, CraftKeys
from shipyard.travel.kinds import SURFACE, LegKind, Roughness
from shipyard.travel.state import Spent, Step, Tank
from shipyard.units import DASH, ONE, ZERO, counted, number


class FuelRule(Keyed):
    title: ClassVar[str]
    about: ClassVar[str] = ""  # a line for a GM who does not know its game
    feels_terrain: ClassVar[bool] = True  # and weather
    Keys: ClassVar[type[CraftKeys]] = CraftKeys  # with those that it adds to a voyage's [fuel]
    rolls_dice: ClassVar[bool] = False
    spends_delta_v: ClassVar[bool] = False  # burns then depend on the fuel left
    covers_whole_trip: ClassVar[bool] = True  # so that it can stand for a rocket's delta-V too
    capacity_unit: ClassVar[str] = "m³"  # in which a typed capacity is read
    unit = ""
    price_unit = ""
    usual_price = ZERO
    uses_tanks = True  # whether a ship with more tanks goes further
    can_skim = True  # whether a gas giant has its fuel
    engines: Sequence[int] = ()  # the efficiencies that an engine can have
    jet_hours: Fraction | None = None

    def __init__(self, craft: Craft, conventions: Conventions) -> None:
        self.craft, self.conventions = craft, conventions
        self.capacity = self.reserve = ZERO

    @property
    def name(self) -> str:
        return self.title

    @property
    def lends_its_tank(self) -> bool:
        """Says whether the rule gives a tank to a design that has none."""
        return False

    @property
    def typed_unit(self) -> str:
        """Of the fuel that the GM types on a leg."""
        return self.unit

    def fields(self, form: Binding[CraftKeys]) -> Iterable[FormField]:
        return ()

    @classmethod
    def era_fields(cls, form: Binding[Era]) -> Iterable[FormField]:
        return ()

    def warnings(self, era: Era) -> Iterable[str]:
        return ()

    @property
    def full(self) -> Fraction:
        return self.capacity + self.reserve

    def start(self) -> Tank:
        return Tank(self.usable(self.capacity * self.craft.typed.start / 100) + self.reserve)

    def usable(self, fuel: Fraction) -> Fraction:
        """The most that the rule can count out of this much fuel."""
        return fuel

    def missing(self, step: Step) -> str:
        """What the GM must type before the rule can charge this step."""
        return ""

    def feels_going(self, kind: LegKind) -> bool:
        """Says whether terrain and weather can change the fuel or the time of such a leg."""
        return self.feels_terrain or (self.conventions.slow_going and kind in SURFACE)

    def warps(self, kind: LegKind) -> bool:
        """Whether a leg of this kind costs the same whatever its length."""
        return False

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        """Of the whole step, where no dice decide it."""
        return ZERO

    def route_cost(self, step: Step, roughness: Roughness) -> float:
        """What the route finder charges."""
        return float(self.cost(step, roughness))

    def hop_cost(self, kind: LegKind, cost: float) -> float:
        """Of a whole movement whose parts' route costs add up to this."""
        return 1 if self.warps(kind) else cost

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> Chance[Spent]:
        """`part` is how much of the step is flown: under 1 when a mishap ends it."""
        cost = self.cost(step, roughness) if step.leg.fuel is None else step.leg.fuel
        left = tank.fuel - cost * part
        return Spent(Tank(ZERO), tank.fuel / cost) if left < 0 else Spent(Tank(self.usable(left)))

    def rested(self, tank: Tank) -> Tank:
        """After a stop that is no leg."""
        return tank

    def resized(self, tank: Tank, unit: str, full: Fraction) -> Tank:
        """From a tank of that size. A smaller one loses its share, and a larger one gains none."""
        if unit == self.unit and full <= self.full:
            return tank._replace(fuel=self.usable(min(tank.fuel, self.full)))
        return Tank(self.usable(min(ONE, tank.fuel / full) * self.full)) if full else self.start()

    def stalled(self, tank: Tank) -> Chance[Spent]:
        """When the drive fails before a jump."""
        return Spent(tank)

    def drained(self, tank: Tank, amount: Fraction) -> Spent:
        """Take a typed amount."""
        if amount <= tank.fuel or not self.full:
            return Spent(tank._replace(fuel=self.usable(max(ZERO, tank.fuel - amount))))
        return Spent(Tank(ZERO), tank.fuel / amount)

    def refuelled(self, tank: Tank, amount: Fraction | None) -> Tank:
        fuel = self.full if amount is None else min(self.full, self.usable(tank.fuel + amount))
        return tank._replace(fuel=fuel)

    def on_grid(self, tank: Tank, cells: int) -> list[tuple[Tank, float]]:
        """Nearby tanks that stand in for this one when the odds have too many to follow."""
        return [(tank, 1.0)]

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        """What lies between two levels, in the unit that is priced."""
        return high - low

    def bought(self, quantity: Fraction) -> str:
        return counted(quantity, self.price_unit)

    def drops(self, high: Fraction, low: Fraction) -> list[tuple[int, Fraction]]:
        """The stages that fall away between two levels, counted from 1, and at what level."""
        return []

    def ticks(self) -> Sequence[float]:
        """The levels that a plot labels."""
        top = float(self.capacity) or 1.0
        return (0, top / 2, top) if self.unit else ()

    def price(self, stated: Fraction | None = None) -> Fraction:
        return next(p for p in (stated, self.craft.typed.price, self.usual_price) if p is not None)

    def main(self, fuel: Fraction) -> Fraction:
        return max(ZERO, fuel - self.reserve)

    def amount(self, fuel: Fraction | float) -> str:
        if not self.unit:
            return DASH
        return f"{number(fuel, 2)}{'' if self.unit == '%' else ' '}{self.unit}"

    def reading(self, fuel: Fraction) -> str:
        if 0 < fuel < self.reserve:
            return f"{self.amount(fuel)} in reserve"
        return self.amount(self.main(fuel))

    def working(self, step: Step, roughness: Roughness) -> str:
        return ""
