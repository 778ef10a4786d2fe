"""This module has the fuel rule in which a die stands for the fuel left, and shrinks with use."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Self

from pydantic import model_validator

from shipyard.dice import Chance, Roll, RollPurpose, Then, dice
from shipyard.errors import RefusedError
from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.bounded_field_types import Length
from shipyard.travel.craft import Craft, CraftKeys
from shipyard.travel.enums import LegKind, Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.state import Step, Tank, TankAfterStep
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import ONE, ZERO, Distance, counted

SIDES = (0, 4, 6, 8, 10, 12)
WARP_PENALTY = 3
STELLAR_UNITS = ("ly", "pc", "coordinates")  # with one of these, a jump is ordinary movement


def _rung(fuel: Fraction | float) -> int:
    """Return the rank of the die that stands for the fuel left: 0 if empty, 1 for a d4, etc."""
    return max(0, bisect_right(SIDES, math.floor(fuel)) - 1)


def _moved(tank: Tank, rungs: int) -> Tank:
    """Return the tank with the die that stands for its fuel made `rungs` sizes larger or smaller.

    The largest size is a d12, and the smallest is an empty tank.
    """
    rung = max(0, min(len(SIDES) - 1, _rung(tank.fuel) + rungs))
    return tank._replace(fuel=Fraction(SIDES[rung]))


def _dropped(tank: Tank, resets: bool) -> Tank:
    if resets:
        tank = tank._replace(streak=0)
    return _moved(tank, -1)


@lru_cache(maxsize=128)
def _travel(
    carried: Fraction, units: Fraction, part: Fraction, resets: bool, penalty: int
) -> Callable[[int, Tank], Chance[TankAfterStep]]:
    """Return a function that gives a leg's next roll of the die that stands for the fuel left.

    It takes the number of rolls made and the tank, and is cached for all tanks on that leg.
    """
    rolls, carry = divmod(carried + units * part, 1)

    # The count of consecutive units empties any tank within 40 rolls, however long the leg.
    @cache
    def after(done: int, tank: Tank) -> Chance[TankAfterStep]:
        if not tank.fuel and (done < rolls or carry):
            return TankAfterStep(Tank(ZERO), (done - carried) / units)
        if done == rolls:
            return TankAfterStep(tank._replace(carry=Fraction(carry)))
        moved = tank._replace(streak=tank.streak + 1)
        dropped = _dropped(moved, resets)
        drops_on = moved.streak + penalty
        return Roll(
            f"Fuel after unit {done + 1}, dropping on {drops_on} or less",
            dice(int(tank.fuel)),
            lambda face: after(done + 1, dropped if face <= drops_on else moved),
            RollPurpose.FUEL,
        )

    return after


class UsageDieKeys(CraftKeys):
    """These are the extra figures that the GM can type for a craft whose fuel is a usage die."""

    unit: Length = Distance(ONE, "AU")
    reset_on_drop: bool = False
    warp_drive: bool = False  # whether a jump that is rolled by its length has the warp's penalty

    @model_validator(mode="after")
    def _some_unit(self) -> Self:
        if not self.unit.amount:
            raise RefusedError("the unit should be more than 0")
        return self


class UsageDie(FuelRule):
    """Under this fuel rule a die stands for the fuel left, and a low roll in travel shrinks it."""

    key = "usage_die"
    title = "Usage die"
    Keys = UsageDieKeys
    about = "The tank is a die. Roll it as you travel, and on a bad roll it shrinks a size."
    feels_terrain = False
    unit = "die"
    rolls_dice = True
    uses_tanks = False
    price_unit = "step"
    usual_price = Fraction(2000)

    def __init__(self, craft: Craft, conventions: Conventions) -> None:
        super().__init__(craft, conventions)
        self.keys = craft.typed.as_a(UsageDieKeys)
        self.capacity = Fraction(SIDES[-1])
        self.unit_km = conventions.km(self.keys.unit)

    @property
    def typed_unit(self) -> str:
        return "steps"

    def fields(self, form: FormBinding[CraftKeys]) -> Iterator[FormField]:
        own = form.as_a(UsageDieKeys)
        yield own.text(lambda keys: keys.unit, "Roll after each")
        yield own.check(lambda keys: keys.reset_on_drop, "A drop resets the count")
        if not self.warps(LegKind.HYPERSPACE):
            use = f"Each roll during a jump then drops the die on {WARP_PENALTY} more"
            yield own.check(lambda keys: keys.warp_drive, "The stardrive is a warp drive", use)

    def warps(self, kind: LegKind) -> bool:
        return kind == LegKind.HYPERSPACE and self.keys.unit.unit not in STELLAR_UNITS

    def _penalty_on(self, step: Step) -> int:
        """Return the penalty on a leg's fuel rolls, which only a warp drive in hyperspace has."""
        if self.keys.warp_drive and step.leg.kind == LegKind.HYPERSPACE:
            return WARP_PENALTY
        return 0

    def _waits_for_warp(self, step: Step) -> bool:
        return step.rolls_with_warp and self.warps(LegKind.HYPERSPACE)

    def route_cost(self, step: Step, roughness: Roughness) -> float:
        return float((step.km or 0) / self.unit_km)

    def ticks(self) -> Sequence[float]:
        return SIDES

    def usable(self, fuel: Fraction) -> Fraction:
        return Fraction(SIDES[_rung(fuel)])

    def missing(self, step: Step) -> str:
        if step.km is None and not self.warps(step.leg.kind):
            return "it needs a distance"
        return ""

    def drained(self, tank: Tank, amount: Fraction) -> TankAfterStep:
        return TankAfterStep(_moved(tank, -math.ceil(amount)))

    def rested(self, tank: Tank) -> Tank:
        return tank._replace(streak=0)

    def refuelled(self, tank: Tank, amount: Fraction | None) -> Tank:
        if amount is None:
            return _moved(tank, len(SIDES))
        return _moved(tank, math.floor(amount))

    def spend(
        self, tank: Tank, step: Step, roughness: Roughness, part: Fraction
    ) -> Chance[TankAfterStep]:
        leg = step.leg
        warps = self.warps(leg.kind)
        arrives = step.ends or part < 1
        is_paid_as_typed = arrives and leg.fuel is not None
        warp_is_to_come = self._waits_for_warp(step) or (warps and not is_paid_as_typed)
        if tank.owed is not None and not warp_is_to_come:
            combat_roll = self.stalled(tank)
            return Then(combat_roll, lambda paid: self.spend(paid.tank, step, roughness, part))
        if leg.kind == LegKind.STOP:
            tank = tank._replace(streak=0)
        must_move = step.starts if warps else leg.moves and step.km != 0
        if must_move and not tank.fuel:
            return TankAfterStep(tank, ZERO)
        if leg.fuel is not None:
            return self.drained(tank, leg.fuel * part)
        if leg.kind == LegKind.COMBAT:
            fought = tank._replace(owed=(tank.owed or 0) + leg.rounds)
            if self._waits_for_warp(step):
                return TankAfterStep(fought)
            return self.stalled(fought)
        if warps and arrives:
            return self._one_roll(tank, "Fuel after the warp", WARP_PENALTY)
        if warps or not step.km:
            return TankAfterStep(tank)
        units = step.km / self.unit_km
        travel = _travel(tank.carry, units, part, self.keys.reset_on_drop, self._penalty_on(step))
        return travel(0, tank._replace(carry=ZERO))

    def stalled(self, tank: Tank) -> Chance[TankAfterStep]:
        """Make the fuel roll for a fight, if it was put off until a jump that then fails to start.

        Under this fuel rule, dice decide when fuel runs low, and a fight shares one roll with the
        jump just after it. Return the roll, or the unchanged tank if none is owed.
        """
        if tank.owed is None:
            return TankAfterStep(tank)
        return self._one_roll(tank, "Fuel after combat", 0)

    def _one_roll(self, tank: Tank, name: str, penalty: int) -> Chance[TankAfterStep]:
        penalty += math.ceil((tank.owed or 0) / 2)
        tank = tank._replace(owed=None)
        if not tank.fuel:
            return TankAfterStep(tank)
        drops_on = max(1, tank.streak) + penalty
        dropped = _dropped(tank, self.keys.reset_on_drop)
        return Roll(
            f"{name}, dropping on {drops_on} or less",
            dice(int(tank.fuel)),
            lambda face: TankAfterStep(dropped if face <= drops_on else tank),
            RollPurpose.FUEL,
        )

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        return Fraction(_rung(high) - _rung(low))

    def amount(self, fuel: Fraction | float) -> str:
        return f"d{SIDES[_rung(fuel)]}" if _rung(fuel) else "empty"

    def working(self, step: Step, roughness: Roughness) -> str:
        if self.warps(step.leg.kind):
            return "One roll at +3 for the warp, and at +1 per two rounds of any combat before it"
        if step.leg.kind == LegKind.COMBAT:
            if self._waits_for_warp(step):
                return "Rolled with the warp"
            return "One roll, at +1 per two rounds"
        if not step.km:
            return ""
        text = f"A roll after each of {counted(step.km / self.unit_km, 'unit')}"
        if self._penalty_on(step):
            text += f", at +{WARP_PENALTY} for the warp"
        return text
