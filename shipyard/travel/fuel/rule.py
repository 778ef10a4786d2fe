"""This module defines the base class of every fuel rule."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar

from shipyard.base_model import KeyedRule
from shipyard.dice import Chance
from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.craft import Craft, CraftKeys
from shipyard.travel.enums import SURFACE, LegKind, Roughness
from shipyard.travel.state import Step, Tank, TankAfterStep
from shipyard.travel.voyage_wide_settings import Conventions, StarflightEra
from shipyard.units import DASH, ONE, ZERO, counted, number


class FuelRule(KeyedRule):
    """A FuelRule says how much one of a craft's tanks holds, and how much each leg burns.

    The simplest subclass sets a key, a title, a unit, a capacity and a cost.
    """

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
        self.craft = craft
        self.conventions = conventions
        self.capacity = self.reserve = ZERO

    @property
    def name(self) -> str:
        return self.title

    @property
    def lends_its_tank(self) -> bool:
        """This is true if the fuel rule assumes a tank for a ship whose design has no fuel tank."""
        return False

    @property
    def typed_unit(self) -> str:
        """This is the unit in which the GM types an amount of fuel for a leg."""
        return self.unit

    def fields(self, form: FormBinding[CraftKeys]) -> Iterable[FormField]:
        return ()

    @classmethod
    def era_fields(cls, form: FormBinding[StarflightEra]) -> Iterable[FormField]:
        return ()

    def warnings(self, era: StarflightEra) -> Iterable[str]:
        return ()

    @property
    def full(self) -> Fraction:
        return self.capacity + self.reserve

    def start(self) -> Tank:
        return Tank(self.usable(self.capacity * self.craft.typed.start / 100) + self.reserve)

    def usable(self, fuel: Fraction) -> Fraction:
        """Round an amount of fuel down to the most that the rule can count."""
        return fuel

    def missing(self, step: Step) -> str:
        """Say what the GM must still type before a leg's fuel can be worked out, or return ""."""
        return ""

    def feels_going(self, kind: LegKind) -> bool:
        """Say whether terrain and weather can change the fuel or the time of a leg of this kind."""
        return self.feels_terrain or (self.conventions.slow_going and kind in SURFACE)

    def warps(self, kind: LegKind) -> bool:
        """Say whether this kind of leg is a jump that takes the same fuel whatever its length."""
        return False

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        """Return the fuel that a whole leg takes, under a rule in which no dice decide it."""
        return ZERO

    def route_cost(self, step: Step, roughness: Roughness) -> float:
        """Return the fuel that one leg costs, for comparing routes on a map."""
        return float(self.cost(step, roughness))

    def hop_cost(self, kind: LegKind, cost: float) -> float:
        """Return the fuel cost that the route finder uses between two neighbouring places on a map.

        That is `cost`, the total for the legs between them, or 1 for a jump that takes the same
        fuel whatever its length.
        """
        return 1 if self.warps(kind) else cost

    def spend(
        self, tank: Tank, step: Step, roughness: Roughness, part: Fraction
    ) -> Chance[TankAfterStep]:
        """Take a leg's fuel from a tank, and return what is left, or the dice roll that decides it.

        `part` is the fraction of the leg that is flown, which is under 1 when a mishap ends it.
        """
        cost = self.cost(step, roughness) if step.leg.fuel is None else step.leg.fuel
        left = tank.fuel - cost * part
        if left < 0:
            return TankAfterStep(Tank(ZERO), reached=tank.fuel / cost)
        return TankAfterStep(Tank(self.usable(left)))

    def rested(self, tank: Tank) -> Tank:
        """Return a fuel tank's state after a pause between legs, such as a wait in port."""
        return tank

    def resized(self, tank: Tank, unit: str, full: Fraction) -> Tank:
        """Return a tank's recorded fuel, converted from an old size or unit to the present one.

        A tank that has shrunk loses fuel in proportion, and one that has grown gains none.
        """
        if unit == self.unit and full <= self.full:
            return tank._replace(fuel=self.usable(min(tank.fuel, self.full)))
        if not full:
            return self.start()
        return Tank(self.usable(min(ONE, tank.fuel / full) * self.full))

    def stalled(self, tank: Tank) -> Chance[TankAfterStep]:
        """Return what happens to a tank's fuel when the drive fails and a jump never starts."""
        return TankAfterStep(tank)

    def drained(self, tank: Tank, amount: Fraction) -> TankAfterStep:
        """Take an amount of fuel that the GM typed out of a tank."""
        if amount <= tank.fuel or not self.full:
            return TankAfterStep(tank._replace(fuel=self.usable(max(ZERO, tank.fuel - amount))))
        return TankAfterStep(Tank(ZERO), tank.fuel / amount)

    def refuelled(self, tank: Tank, amount: Fraction | None) -> Tank:
        """Return the tank with an amount of fuel added, or filled up if the amount is None."""
        if amount is None:
            return tank._replace(fuel=self.full)
        return tank._replace(fuel=min(self.full, self.usable(tank.fuel + amount)))

    def on_grid(self, tank: Tank, cells: int) -> list[tuple[Tank, float]]:
        """Round a tank's fuel to nearby levels, and return each as a tank with its probability.

        That leaves fewer cases to follow in working out a voyage's odds. By default nothing is
        rounded.
        """
        return [(tank, 1.0)]

    def grid_levels(self, level: Fraction, cells: int) -> list[tuple[Fraction, float]]:
        """Round a fuel level down and up, to whole parts of a tank cut into `cells` equal parts.

        Return both levels, with weights that make their mean equal `level`.
        """
        size = self.full / cells
        if not size:
            return [(ZERO, 1.0)]
        below, over = divmod(level / size, 1)
        shares = ((below, 1 - over), (below + 1, over))
        return [(cell * size, float(share)) for cell, share in shares if share]

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        """Return the fuel between two levels of a tank, in the unit in which fuel is sold."""
        return high - low

    def bought(self, quantity: Fraction) -> str:
        return counted(quantity, self.price_unit)

    def drops(self, high: Fraction, low: Fraction) -> list[tuple[int, Fraction]]:
        """Return the rocket stages that fall away between two fuel levels, each with its level.

        Stages are counted from 1.
        """
        return []

    def ticks(self) -> Sequence[float]:
        """Return the fuel levels that a plot labels on its axis."""
        top = float(self.capacity) or 1.0
        return (0, top / 2, top) if self.unit else ()

    def price(self, stated: Fraction | None = None) -> Fraction:
        """Return a unit of fuel's price: the stated one, else the craft's, else the default."""
        if stated is not None:
            return stated
        if self.craft.typed.price is not None:
            return self.craft.typed.price
        return self.usual_price

    def main(self, fuel: Fraction) -> Fraction:
        """Return how much of the fuel in a tank is above its emergency reserve."""
        return max(ZERO, fuel - self.reserve)

    def amount(self, fuel: Fraction | float) -> str:
        if not self.unit:
            return DASH
        if self.unit == "%":
            return f"{number(fuel, 2)}%"
        return f"{number(fuel, 2)} {self.unit}"

    def reading(self, fuel: Fraction) -> str:
        if 0 < fuel < self.reserve:
            return f"{self.amount(fuel)} in reserve"
        return self.amount(self.main(fuel))

    def working(self, step: Step, roughness: Roughness) -> str:
        """Return text that shows the GM how a leg's fuel cost was worked out."""
        return ""
