"""This module numbers the fuel tanks of a voyage's craft, and says which one pays or is filled.

A rocket with a stardrive has two, and any other craft one.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from shipyard.travel.enums import LegKind, TankKind
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.leg import Leg
from shipyard.travel.state import VoyageState
from shipyard.units import ZERO

TANK_NAMES = {None: "Both", TankKind.DELTA_V: "Delta-V", TankKind.JUMP: "Jump fuel"}


class FuelOrder(Protocol):
    """A FuelOrder is anything that may ask for a refuelling: a voyage's stop, or a GM's event."""

    @property
    def tank(self) -> TankKind | None: ...

    @property
    def add_fuel(self) -> Fraction | None: ...

    @property
    def price(self) -> Fraction | None: ...


class Purchase(NamedTuple):
    """A Purchase is the fuel that has gone into one tank, with what it cost."""

    text: str
    dollars: int


class FuelRules:
    """This collection holds, for each fuel tank on a voyage, the rule by which it is spent.

    Indexing or looping gives the rule of each craft's main tank. The list `tanks` has those too,
    followed by the rules of any second tanks, which hold the delta-V of rockets with stardrives.
    """

    def __init__(self, by_craft: Sequence[tuple[FuelRule, FuelRule | None]]) -> None:
        self._main = [main for main, _ in by_craft]
        self.tanks = list(self._main)
        self._second: dict[int, int] = {}
        for craft, (_, second) in enumerate(by_craft):
            if second:
                self._second[craft] = len(self.tanks)
                self.tanks.append(second)
        self.owners = [*range(len(by_craft)), *self._second]  # each tank's craft

    def __getitem__(self, craft: int) -> FuelRule:
        return self._main[craft]

    def __iter__(self) -> Iterator[FuelRule]:
        return iter(self._main)

    def __len__(self) -> int:
        return len(self._main)

    def start(self) -> VoyageState:
        return VoyageState(tuple(rule.start() for rule in self.tanks))

    def has_two(self, craft: int) -> bool:
        return craft in self._second

    def is_second(self, tank: int) -> bool:
        return tank >= len(self._main)

    def of_craft(self, craft: int) -> tuple[int, ...]:
        """Return the numbers of a craft's tanks, with the delta-V tank first."""
        if craft in self._second:
            return self._second[craft], craft
        return (craft,)

    def counted(self, craft: int) -> list[int]:
        """Return the numbers of those tanks of a craft that measure any fuel."""
        return [tank for tank in self.of_craft(craft) if self.tanks[tank].unit]

    def sublight(self, craft: int) -> int:
        """Return the number of the tank that pays for every movement of a craft except a jump."""
        return self._second.get(craft, craft)

    def paying(self, craft: int, leg: Leg) -> int:
        """Return the index of the fuel tank that a craft draws on during one leg of a voyage.

        Jumps and stops use the main tank, and other legs use the delta-V tank if there is one. But
        a fight uses the main tank if dice decide when its fuel runs low, as that fuel rule's book
        says.
        """
        rolls = leg.kind == LegKind.COMBAT and leg.fuel is None and self[craft].rolls_dice
        if rolls or leg.kind in (LegKind.HYPERSPACE, LegKind.STOP):
            return craft
        return self.sublight(craft)

    def picked(self, craft: int, kind: TankKind | None) -> int | None:
        """Return the index of the craft's tank that a typed amount or price of fuel goes with.

        It is the main tank unless a kind is named, and None if the craft has no tank of that kind.
        """
        if kind is None:
            return craft
        wants_delta_v = kind == TankKind.DELTA_V
        tank = self.sublight(craft) if wants_delta_v else craft
        if self.tanks[tank].spends_delta_v != wants_delta_v:
            return None
        return tank

    def filled(self, craft: int, order: FuelOrder) -> list[int]:
        """Return the indexes of the fuel tanks that a refuelling fills on one craft.

        A craft with two has both filled, unless one is named or an amount is typed.
        """
        tanks = self.of_craft(craft)
        if order.tank or order.add_fuel:
            tanks = tuple(tank for tank in tanks if tank == self.picked(craft, order.tank))
        is_skimmed = isinstance(order, Leg) and order.skim
        return [tank for tank in tanks if not is_skimmed or self.tanks[tank].can_skim]

    def price(self, tank: int, order: FuelOrder) -> Fraction:
        """Return the price of a unit of a tank's fuel at a stop or an event.

        A place's price is for jump fuel, so rocket fuel costs the catalog's price there.
        """
        rule = self.tanks[tank]
        if isinstance(order, Leg) and order.skim:
            return ZERO
        is_the_places = isinstance(order, Leg) and order.has_its_places_price
        is_picked = tank == self.picked(self.owners[tank], order.tank)
        if not is_picked or (rule.spends_delta_v and is_the_places):
            return rule.price()
        return rule.price(order.price)

    def purchases(
        self, craft: int, order: FuelOrder, before: Sequence[Fraction], after: Sequence[Fraction]
    ) -> Iterator[Purchase]:
        """Yield what a craft bought for each of its tanks that gained fuel.

        `before` and `after` are the levels of every tank.
        """
        for tank in self.counted(craft):
            rule = self.tanks[tank]
            if after[tank] <= before[tank]:
                continue
            quantity = rule.quantity(after[tank], before[tank])
            if not quantity:
                continue
            text = rule.bought(quantity)
            if self.is_second(tank):
                text += " for the rocket"
            elif self.has_two(craft):
                text += " for jumps"
            yield Purchase(text, round(quantity * self.price(tank, order)))

    def label(self, tank: int) -> str:
        """Return the name shown for a fuel tank: "Delta-V", "Jump fuel" or plain "Fuel"."""
        if self.tanks[tank].spends_delta_v:
            return "Delta-V"
        return "Jump fuel" if self.has_two(self.owners[tank]) else "Fuel"

    def reading(self, craft: int, levels: Sequence[Fraction]) -> str:
        """Say what is in a craft's tanks, such as '24.44 mps and 28.4 m³ of jump fuel'."""
        tanks = self.counted(craft)
        readings = [self.tanks[tank].reading(levels[tank]) for tank in tanks]
        if not self.has_two(craft):
            return "".join(readings)
        main = self[craft]
        fuel = levels[craft]
        if main.rolls_dice:
            readings[-1] = f"a {readings[-1]} of jump fuel" if fuel else "no jump fuel"
        elif 0 < fuel < main.reserve:
            readings[-1] = f"{main.amount(fuel)} of jump fuel in reserve"
        else:
            readings[-1] += " of jump fuel"
        return " and ".join(readings)
