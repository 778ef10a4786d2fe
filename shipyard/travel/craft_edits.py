"""These functions edit a voyage's craft, among which the ship is number 0."""

from collections.abc import Callable
from itertools import count

from shipyard.errors import RefusedError
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.stored_document import Link
from shipyard.travel.craft import Craft
from shipyard.travel.craft_from_design import fuel_rule_of, rules_of
from shipyard.travel.fuel.no_fuel import NoFuel
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.voyage import Vehicle, Voyage

ROVER = {"chassis": "land", "count": "percentage", "efficiency": 20, "speed": "60 km/h"}


def with_vehicle(voyage: Voyage, index: int, change: Callable[[Vehicle], Vehicle]) -> Voyage:
    """Return the voyage with one of its craft changed.

    If the craft is renamed, its legs follow the new name.
    """
    vehicles = list(voyage.vehicles)
    vehicles[index] = change(vehicles[index])
    name = vehicles[index].name
    legs = list(voyage.leg)
    if name != voyage.vehicles[index].name:
        for place, leg in enumerate(voyage.leg):
            if voyage.craft_index(leg) == index:
                legs[place] = leg.edit(craft=name)
    return voyage.edit(fuel=vehicles[0], craft=vehicles[1:], leg=legs)


def with_efficiency(voyage: Voyage, index: int, efficiency: int) -> Voyage:
    return with_vehicle(voyage, index, lambda vehicle: vehicle.edit(efficiency=efficiency))


def _keeping_sense(old: Vehicle, new: Vehicle, craft: Craft) -> Vehicle:
    """Return the edited vehicle, clearing its typed fuel capacity and price if their unit changed.

    Otherwise m³ would be read as mps or parsecs, or the reverse.
    """
    if fuel_rule_of(old, craft).capacity_unit == fuel_rule_of(new, craft).capacity_unit:
        return new
    return new.edit(capacity=None, price=None)


def under_rule(vehicle: Vehicle, rule: type[FuelRule] | None, craft: Craft) -> Vehicle:
    return _keeping_sense(vehicle, vehicle.edit(rule=rule, delta_v=vehicle.spends_delta_v), craft)


def with_delta_v(vehicle: Vehicle, spends: bool, craft: Craft) -> Vehicle:
    return _keeping_sense(vehicle, vehicle.edit(delta_v=spends), craft)


def with_rule_named(vehicle: Vehicle, craft: Craft) -> Vehicle:
    """Return a craft's settings with the fuel rule that it uses by default saved as its choice.

    The default depends on the ship's design, so this stops a change of design from changing the
    rule.
    """
    if vehicle.rule:
        return vehicle
    return vehicle.edit(rule=fuel_rule_of(vehicle, craft), delta_v=vehicle.spends_delta_v)


def with_fuel_unit_pinned(vehicle: Vehicle, craft: Craft) -> Vehicle:
    """Return a craft's settings with its fuel rule fixed, if the GM typed a fuel capacity.

    The default rule depends on the ship's design, and the rule gives the capacity its unit. A
    change of design could otherwise turn a capacity typed in m³ into miles a second of delta-V.
    """
    if vehicle.capacity is None:
        return vehicle
    return with_rule_named(vehicle, craft)


def with_design(vehicle: Vehicle, design: Design | None, craft: Craft) -> Vehicle:
    return with_fuel_unit_pinned(vehicle, craft).edit(design=design and embedded(design))


def flown_by(voyage: Voyage, ship: Link, craft: Craft) -> Voyage:
    """Return the voyage with another ship chosen to fly it.

    `craft` is the old ship, whose unit any typed fuel capacity keeps.
    """
    return voyage.edit(ship=ship, fuel=with_fuel_unit_pinned(voyage.fuel, craft))


def for_any_ship(voyage: Voyage, ship: Design | None) -> Voyage:
    """Return the voyage without the values typed for its ship, so that any other ship can try it.

    Those are such values as tank size and acceleration. Fuel is still counted by the same rule.
    """
    fuel = with_rule_named(voyage.fuel, rules_of(voyage, ship)[0].craft)
    return voyage.edit(fuel=fuel.edit(profile="", capacity=None, accel_g=None, design=None))


def with_craft_added(voyage: Voyage) -> Voyage:
    """Return the voyage with one more carried craft, a rover with a name of its own."""
    taken = {vehicle.name for vehicle in voyage.vehicles}
    name = "Rover"
    numbers = count(2)
    while name in taken:
        name = f"Craft {next(numbers)}"
    rover = Vehicle.model_validate({"name": name, **ROVER})
    if voyage.fuel.rule not in (None, Starflight):  # no other game counts a rover's fuel
        rover = rover.edit(rule=NoFuel, delta_v=True)
    return voyage.edit(craft=[*voyage.craft, rover])


def without_craft(voyage: Voyage, index: int) -> Voyage:
    if voyage.log or any(voyage.craft_index(leg) == index for leg in voyage.leg):
        raise RefusedError("a leg uses it, or the voyage is in play")
    return voyage.edit(craft=[*voyage.craft[: index - 1], *voyage.craft[index:]])
