"""This module has the fuel rule that counts a rocket's fuel as the delta-V its design gives.

How much each flight burns is decided earlier, by the flight planner.
"""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.craft import Craft, CraftKeys
from shipyard.travel.enums import SPACE, SURFACE, LegKind, Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.rocket_physics import Rocket, lasts_until, spent_by
from shipyard.travel.state import Step, Tank, TankAfterStep
from shipyard.travel.terrain_delays import delta_v_factor, delta_v_in
from shipyard.travel.voyage_wide_settings import Conventions
from shipyard.units import ZERO, counted, number

PRECISION = 10**9
ROUNDING = Fraction(1, 10**6)  # so that a tank that is just enough is enough


def _exact(value: float) -> Fraction:
    return Fraction(round(value * PRECISION), PRECISION)


def margin_field(form: FormBinding[CraftKeys]) -> FormField:
    why = "The share of the delta-V that a rocket keeps in hand when it flies as fast as it can"
    return form.text(lambda keys: keys.margin, "Margin, %", tip=why)


class DeltaV(FuelRule):
    """Under this fuel rule, fuel is the change of speed that a rocket can still make, in mps."""

    key = "delta_v"
    title = "Delta-V"
    about = "Real rocketry, as in GURPS. Fuel is the change of speed that the ship can still make."
    feels_terrain = False
    spends_delta_v = True
    capacity_unit = "mps"
    price_unit = "ton"

    def __init__(self, craft: Craft, conventions: Conventions) -> None:
        super().__init__(craft, conventions)
        self.rocket = Rocket(craft.stages)
        self.sizes = [stage.delta_v or ZERO for stage in craft.stages]
        self.capacity = sum(self.sizes, ZERO)
        self.unit = "mps" if self.capacity or not self.rocket.endless else ""
        self.floors = [sum(self.sizes[index + 1 :], ZERO) for index in range(len(self.sizes))]
        tons = sum(stage.fuel_tons for stage in craft.stages)
        if tons:
            dollars = sum((stage.fuel_tons * stage.price_per_ton for stage in craft.stages), ZERO)
            self.usual_price = dollars / tons
        self.can_skim = all(stage.can_skim for stage in craft.stages if stage.delta_v is not None)
        if craft.stats and craft.stats.air:
            hours = [drive.jet_hours for drive in craft.stats.air.drives]
            self.jet_hours = min((each for each in hours if each is not None), default=None)

    def fields(self, form: FormBinding[CraftKeys]) -> Iterator[FormField]:
        usual = f"{float(self.capacity):.6g}" if self.unit else "endless"
        yield form.text(lambda keys: keys.capacity, "Delta-V, mps", usual, "From the design")
        yield margin_field(form)

    def feels_going(self, kind: LegKind) -> bool:
        """Say whether terrain and weather can change the fuel or the time of a leg of this kind.

        In air, the terrain also says how strong the gravity is.
        """
        burns = bool(self.unit) and kind != LegKind.HYPERSPACE
        return kind in SURFACE or (burns and self.conventions.slow_going)

    def route_cost(self, step: Step, roughness: Roughness) -> float:
        """Return a leg's cost for comparing routes on a map: its delta-V, or for jets its hours.

        In space a rocket can always coast, so distance costs it nothing.
        """
        if step.flies_in_air and self.jet_hours is not None:
            return step.hours or 0
        if not self.unit or step.leg.kind in SPACE:
            return 0
        return float(self.cost(step, roughness))

    def start(self) -> Tank:
        """Return a rocket's fuel tank with the delta-V that it holds as a voyage begins.

        Only the bottom stage can start part full. Upper stages always start full.
        """
        if not self.sizes:
            return Tank(ZERO)
        unfilled = 1 - self.craft.typed.start / 100
        return Tank(self.capacity - self.sizes[0] * unfilled)

    def missing(self, step: Step) -> str:
        if step.leg.kind not in SPACE or step.head.hohmann or step.flight.way == FlightPath.ORBIT:
            return ""
        if not self.craft.stages and not self.craft.stats:
            return "delta-V needs a ship, or a typed acceleration and capacity"
        if step.km is None and not self.rocket.endless:
            return "it needs a distance"
        return ""

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        return _exact(delta_v_in(step, roughness, self.conventions))

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> TankAfterStep:
        if step.leg.fuel is not None:
            return self.drained(tank, step.leg.fuel * part)
        if step.flies_in_air and self.jet_hours is not None and step.hours:
            hours = _exact(step.hours)
            left = self.jet_hours - tank.carry
            if hours * part > left + ROUNDING:
                return TankAfterStep(tank._replace(carry=self.jet_hours), max(ZERO, left) / hours)
            tank = tank._replace(carry=tank.carry + hours * part)
        cost = self.cost(step, roughness)
        spent = cost
        if part != 1:
            spent = _exact(float(cost) * spent_by(step.burns, float(part)))
        if spent > tank.fuel + ROUNDING and not self.rocket.endless:
            reached = Fraction(lasts_until(step.burns, float(tank.fuel / cost)))
            return TankAfterStep(tank._replace(fuel=ZERO), min(reached, 1 - ROUNDING))
        return TankAfterStep(tank._replace(fuel=max(ZERO, tank.fuel - spent)))

    def on_grid(self, tank: Tank, cells: int) -> list[tuple[Tank, float]]:
        levels = self.grid_levels(tank.fuel, cells)
        return [(tank._replace(fuel=level), share) for level, share in levels]

    def refuelled(self, tank: Tank, amount: Fraction | None) -> Tank:
        lit = self.rocket.stage_index(float(tank.fuel))
        ceiling = sum(self.sizes[lit:], ZERO)
        if amount is None:
            return Tank(ceiling)
        return Tank(min(ceiling, tank.fuel + amount))

    def quantity(self, high: Fraction, low: Fraction) -> Fraction:
        """Return the tons of fuel that lie between two levels of delta-V."""
        tons = ZERO
        for stage, size, floor in zip(self.craft.stages, self.sizes, self.floors, strict=True):
            if size:
                in_this_stage = max(ZERO, min(high, floor + size) - max(low, floor))
                tons += in_this_stage / size * stage.fuel_tons
        return tons

    def drops(self, high: Fraction, low: Fraction) -> list[tuple[int, Fraction]]:
        floors = enumerate(self.floors[:-1], 1)
        return [(stage, floor) for stage, floor in floors if low <= floor < high]

    def working(self, step: Step, roughness: Roughness) -> str:
        if step.flies_in_air and self.jet_hours is not None and step.hours:
            return f"{counted(step.hours, 'hour')} of the jets' {number(self.jet_hours, 2)}"
        cost = self.cost(step, roughness)
        if not (cost and self.unit):
            return ""
        text = f"{number(cost, 2)} mps of delta-V"
        extra = delta_v_factor(step, roughness, self.conventions) - 1
        if extra > 0:
            text += f", which is {extra:.0%} more for terrain and weather (Shipyard's convention)"
        return text
