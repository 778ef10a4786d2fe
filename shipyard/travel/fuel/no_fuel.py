"""This module has the fuel rule for travel that counts no fuel."""

from fractions import Fraction

from shipyard.travel.enums import Roughness
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.state import Step, Tank, TankAfterStep


class NoFuel(FuelRule):
    """Under this fuel rule nothing is spent, so no craft ever runs dry."""

    key = "none"
    title = "None"
    about = "Only time is counted, and nothing runs out."
    feels_terrain = False

    @property
    def name(self) -> str:
        return "No fuel rule"

    def spend(self, tank: Tank, step: Step, roughness: Roughness, part: Fraction) -> TankAfterStep:
        return TankAfterStep(tank)
