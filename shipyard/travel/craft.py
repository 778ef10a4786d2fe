"""All that the travel rules know of a ship or a vehicle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from shipyard.ships.statistics import Stats
from shipyard.travel.kinds import Chassis, LegKind
from shipyard.travel.voyage import Vehicle
from shipyard.units import ZERO

TRAVEL_FIGURES = {
    "efficiency": "Efficiency, %",
    "capacity": "Capacity, m³",
    "speed": "Speed",
    "parsecs_per_day": "Parsecs a day",
    "hyperdrive": "Hyperdrive ×",
    "top_speed": "'Verse Top Speed",
    "people": "People aboard",
    "food_tons": "Food, tons",
}
NO_DESIGN = "Shipyard's default for a craft with no design"


class Stage(NamedTuple):
    accel_g: float
    delta_v: Fraction | None  # mps; None if it needs no fuel
    fuel_tons: Fraction = ZERO
    price_per_ton: Fraction = ZERO
    top_speed: float = 0  # mps, of a magsail
    lift_g: float = 0  # with jets and contragravity
    winged: bool = False
    glides: bool = False
    floats: bool = False


class Derived(NamedTuple):
    """A figure that the GM has not typed, and where it comes from."""

    value: Any
    working: str


@dataclass(frozen=True)
class Craft:
    name: str
    typed: Vehicle
    derived: Mapping[str, Derived]
    stats: Stats | None = None
    stages: tuple[Stage, ...] = ()
    cannot: Mapping[LegKind, str] = field(default_factory=dict)

    def figure(self, key: str) -> Any:
        typed = getattr(self.typed, key)
        return self.derived[key].value if typed is None and key in self.derived else typed

    def chassis_on(self, kind: LegKind) -> Chassis:
        """A craft that is not described is whatever suits the leg."""
        return self.typed.chassis or (Chassis.STARSHIP if self.stats else Chassis.suiting(kind))
