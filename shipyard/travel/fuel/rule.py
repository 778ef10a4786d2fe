"""What every fuel rule offers. By itself it is the rule "none"."""

from fractions import Fraction

from shipyard.travel.craft import Craft
from shipyard.travel.dice import Chance
from shipyard.travel.kinds import Roughness
from shipyard.travel.state import Spent, Step, Tank
from shipyard.units import DASH, ZERO, number


class FuelRule:
    name = "No fuel rule"
    unit = ""
    rolls_dice = False
    price_unit = ""
    usual_price = ZERO

    def __init__(self, craft: Craft) -> None:
        self.craft = craft
        self.capacity = self.reserve = ZERO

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

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> Chance[Spent]:
        """`part` is how much of the step is flown: under 1 when a mishap ends it."""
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
