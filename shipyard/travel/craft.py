"""This module describes a ship or a vehicle by the few figures that the travel rules need."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Annotated, Generic, NamedTuple, TypeVar

from shipyard.base_model import FrozenMap, Name, Spelled
from shipyard.form_fields import FormBinding, FormField, spelled
from shipyard.ships.design import Design, TravelFigures
from shipyard.ships.statistics import Stats
from shipyard.travel.bounded_field_types import MovingSpeed
from shipyard.travel.enums import SPACECRAFT, SURFACE, Chassis, LegKind
from shipyard.units import ONE, ZERO, Amount, Money, Percent, Positive, Speed, between

V = TypeVar("V")
NO_DESIGN = "Shipyard's default for a craft with no design"


class CraftKeys(TravelFigures):
    """These are the statistics, such as tank size, that the GM can type for a craft on any voyage.

    Whatever is left out comes from the craft's design.
    """

    name: Name = ""
    chassis: Annotated[Chassis, Spelled] | None = None
    speed: MovingSpeed | None = None
    start: Percent = Fraction(100)
    margin: Annotated[Fraction, between(0, 99)] = Fraction(10)
    hours_a_day: Annotated[Fraction, between(1, 24)] | None = None  # of travel on land or sea
    accel_g: Positive | None = None
    price: Money | None = None
    refill_cost: Amount = ZERO  # to the ship, when this craft comes aboard
    profile: Name = ""
    design: Design | None = None


class RocketStage(NamedTuple):
    """This record holds the thrust, the fuel and the airframe of one stage of a rocket.

    A ship that drops no stages has just one.
    """

    accel_g: float
    delta_v: Fraction | None  # mps; None if it needs no fuel
    fuel_tons: Fraction = ZERO
    price_per_ton: Fraction = ZERO
    top_speed: float = 0  # mps, of a magsail
    lift_g: float = 0  # with jets and contragravity
    winged: bool = False
    glides: bool = False
    floats: bool = False
    streamlined: bool = False
    is_sail: bool = False
    pseudo_velocity: bool = False
    can_skim: bool = True


class AirRocket(NamedTuple):
    """An AirRocket describes the engines that spend delta-V while a ship flies in air."""

    thrust_g: float
    mph_at_1g: float
    throttles: bool  # as it can unless they run beside engines of another kind


class CraftFigure(NamedTuple, Generic[V]):
    """This is one statistic of a craft, such as its speed, which the GM can override.

    It holds the usual value, text that explains that value, and any value that was typed.
    """

    usual: V
    working: str = ""
    typed: V | None = None

    @property
    def value(self) -> V:
        return self.usual if self.typed is None else self.typed

    @property
    def tip(self) -> str:
        if not self.working:
            return ""
        return f"{self.working}. This is Shipyard's convention; type over it."

    def under(self, for_ship: V | None, for_voyage: V | None) -> "CraftFigure[V]":
        """Return this statistic of a craft, overridden by any value that the GM typed.

        A value typed for the voyage wins over one typed for the ship.
        """
        if for_ship is None:
            return CraftFigure(self.usual, self.working, for_voyage)
        return CraftFigure(for_ship, "Typed for the ship", for_voyage)


class Craft(NamedTuple):
    """A Craft is all that the travel rules know of a ship or a vehicle."""

    name: str
    typed: CraftKeys
    stats: Stats | None = None
    stages: tuple[RocketStage, ...] = ()
    cannot: Mapping[LegKind, str] = FrozenMap()
    efficiency: CraftFigure[Fraction] = CraftFigure(Fraction(25), NO_DESIGN)
    capacity: CraftFigure[Fraction] = CraftFigure(Fraction(10), NO_DESIGN)
    hot_racked: CraftFigure[bool] = CraftFigure(False, NO_DESIGN)
    speed: CraftFigure[Speed | None] = CraftFigure(None)
    walks: Speed | None = None  # its speed on legs
    lift_g: Fraction | None = None  # it flies under less gravity than this; None for any
    air_holds_it_up: bool = False  # by wings, rotors or gas, under any gravity
    air_rocket: AirRocket | None = None
    parsecs_per_day: CraftFigure[Fraction | None] = CraftFigure(None)
    hyperdrive: CraftFigure[Fraction] = CraftFigure(ONE, NO_DESIGN)
    top_speed: CraftFigure[Fraction] = CraftFigure(Fraction(400), "Shipyard's default")
    jump: CraftFigure[Fraction | None] = CraftFigure(None)
    rated_jump: Fraction | None = None  # the FTL rating as built
    people: CraftFigure[int] = CraftFigure(0)
    food_tons: CraftFigure[Fraction | None] = CraftFigure(None)

    def chassis_on(self, kind: LegKind) -> Chassis:
        """Return the sort of vehicle that the craft counts as on a leg of this kind.

        A craft that is not described is whatever suits the leg. Over land and sea, and in air, a
        spacecraft is an aircraft unless it walks.
        """
        if self.typed.chassis:
            chassis = self.typed.chassis
        elif self.stats:
            chassis = Chassis.STARSHIP
        else:
            chassis = Chassis.suiting(kind)
        if chassis not in SPACECRAFT or kind not in SURFACE:
            return chassis
        if self.walks and kind == LegKind.LAND:
            return Chassis.LAND
        return Chassis.AIR

    @property
    def speed_is_typed(self) -> bool:
        return bool(self.speed.typed or (self.stats and self.stats.design.travel.speed))

    def speed_on(self, kind: LegKind) -> Speed | None:
        if self.walks and kind == LegKind.LAND and not self.speed_is_typed:
            return self.walks
        return self.speed.value


class FigureFields:
    """These form fields let the GM override a craft's travel statistics, such as its speed."""

    def __init__(self, form: FormBinding[TravelFigures], craft: Craft) -> None:
        def over(
            getter: Callable[[TravelFigures], object], label: str, figure: CraftFigure[V]
        ) -> FormField:
            usual = figure.usual if figure.working else None
            hint = f"{float(usual):.4g}" if isinstance(usual, Fraction) else spelled(usual)
            return form.text(getter, label, hint, figure.tip)

        self.efficiency = over(lambda f: f.efficiency, "Efficiency, %", craft.efficiency)
        self.capacity = over(lambda f: f.capacity, "Capacity, m³", craft.capacity)
        self.speed = over(lambda f: f.speed, "Speed", craft.speed)
        self.parsecs_a_day = over(
            lambda f: f.parsecs_per_day, "Parsecs a day", craft.parsecs_per_day
        )
        self.hyperdrive = over(lambda f: f.hyperdrive, "Hyperdrive ×", craft.hyperdrive)
        self.top_speed = over(lambda f: f.top_speed, "'Verse Top Speed", craft.top_speed)
        self.jump = over(lambda f: f.jump, "Longest jump, pc", craft.jump)
        self.people = over(lambda f: f.people, "People aboard", craft.people)
        self.food = over(lambda f: f.food_tons, "Food, tons", craft.food_tons)
        self.every = (
            self.efficiency,
            self.capacity,
            self.speed,
            self.parsecs_a_day,
            self.hyperdrive,
            self.top_speed,
            self.jump,
            self.people,
            self.food,
        )


def glides(stats: Stats) -> bool:
    """Say whether a ship can land without a burn, on wings or by a soft-landing system."""
    soft = any(part.system.soft_landing and part.running for part in stats.aboard)
    return soft or any(stage.winged for stage in stats.stages())
