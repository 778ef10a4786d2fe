"""This module lists the fuel rules.

Importing one here is all that it takes to offer it, and they are offered in this order.
"""

from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.fuel.usage_die import UsageDie
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.fuel.jump_fuel import JumpFuelRule
from shipyard.travel.fuel.no_fuel import NoFuel

FUEL_RULES: dict[str, type[FuelRule]] = {
    rule.key: rule
    for rule in list(globals().values())
    if isinstance(rule, type) and issubclass(rule, FuelRule) and rule is not FuelRule
}
