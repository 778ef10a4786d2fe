"""This module has Traveller's fuel rule, in which only jumps spend fuel."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.form_fields import FormBinding, FormField
from shipyard.travel.craft import Craft, CraftKeys
from shipyard.travel.enums import LegKind, Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.state import Step
from shipyard.travel.voyage_wide_settings import Conventions, StarflightEra
from shipyard.units import PARSEC_KM, ZERO, counted, number

ASSUMED = Fraction(2)  # parsecs, for a craft with no design


class JumpFuelRule(FuelRule):
    """Under this fuel rule the tank holds so many parsecs, and each jump spends its length."""

    key = "parsecs"
    title = "Jump fuel"
    about = "As in Traveller: the tank holds so many parsecs, and only jumps spend them."
    feels_terrain = False
    uses_tanks = False
    covers_whole_trip = False
    capacity_unit = "pc"
    unit = "pc"
    price_unit = "parsec"
    usual_price = Fraction(1000)

    def __init__(self, craft: Craft, conventions: Conventions) -> None:
        super().__init__(craft, conventions)
        self.usual = craft.rated_jump or craft.jump.value or ASSUMED
        self.capacity = craft.typed.capacity or self.usual

    def fields(self, form: FormBinding[CraftKeys]) -> Iterator[FormField]:
        why = "The FTL rating, unless you type over it"
        yield form.text(lambda keys: keys.capacity, "The tank holds, pc", number(self.usual), why)

    def warnings(self, era: StarflightEra) -> Iterator[str]:
        craft = self.craft
        if not (craft.stats or craft.typed.capacity or craft.jump.value):
            yield f"{craft.name} has no tank typed; {counted(ASSUMED, 'parsec')} are assumed."

    def missing(self, step: Step) -> str:
        if step.leg.kind == LegKind.HYPERSPACE and step.km is None:
            return "it needs a distance"
        return ""

    def cost(self, step: Step, roughness: Roughness) -> Fraction:
        if step.leg.kind == LegKind.HYPERSPACE and step.km:
            return step.km / PARSEC_KM
        return ZERO

    def working(self, step: Step, roughness: Roughness) -> str:
        cost = self.cost(step, roughness)
        return f"{counted(cost, 'parsec')} jumped" if cost else ""
