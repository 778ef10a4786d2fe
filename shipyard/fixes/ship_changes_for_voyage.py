"""This module looks for fixes that change the ship, or the figures that the voyage gives it."""

from collections.abc import Sequence
from functools import partial

from shipyard.fixes.fix_trials import Fix, FixSearch, first_that_works, step_short_of_fuel
from shipyard.ships.design import Slot
from shipyard.ships.design_edits import with_slot
from shipyard.ships.slot_address import Address
from shipyard.travel.craft_edits import under_rule, with_efficiency, with_vehicle
from shipyard.travel.fuel.delta_v_rule import DeltaV
from shipyard.travel.plan import Plan
from shipyard.units import counted, number


def _tanks_label(slots: Sequence[Address], holds: int) -> str:
    if len(slots) == 1:
        if holds:
            return f"Make the hold in {slots[0]} a fuel tank"
        return f"Put a fuel tank in {slots[0]}"
    cargo = counted(holds, "cargo hold")
    if 0 < holds < len(slots):
        empty = counted(len(slots) - holds, "empty slot")
        return f"Put fuel tanks in {empty}, and in place of {cargo}"
    where = f"{slots[0]} and {slots[1]}" if len(slots) == 2 else f"{len(slots)} more slots"
    if holds:
        return f"Put fuel tanks in {where}, in place of {cargo}"
    return f"Put fuel tanks in {where}"


def _tank_in_need(plan: Plan) -> int:
    """Return the index of the fuel tank that the plan empties, or else of the ship's main tank."""
    step = step_short_of_fuel(plan)
    return step.tank if step else 0


def more_tanks(plan: Plan, by_refit: bool = False) -> FixSearch:
    """Look for the fewest extra fuel tanks that get the ship there.

    They go into empty slots first, and then in place of cargo holds.
    """
    ship = plan.ship
    needy = _tank_in_need(plan)
    is_the_ships = plan.rules.owners[needy] == 0
    if ship is None or plan.voyage.played or not is_the_ships:
        return None
    has_left_the_yard = by_refit and bool(plan.voyage.log)
    if has_left_the_yard or not plan.rules.tanks[needy].uses_tanks:
        return None
    systems = ship.catalog.system.values()
    tanks = [system for system in systems if system.fuel_tons and not ship.catalog.refusal(system)]
    if not tanks:
        return None
    slots = [(address, slot) for address, slot in ship.slots() if address.part is None]
    empty = [address for address, slot in slots if slot.is_empty and not address.is_core]
    cargo = {system.id for system in systems if system.cargo_tons}
    holds = [address for address, slot in reversed(slots) if slot.system in cargo]
    free = empty + holds
    candidates = []
    for count, address in enumerate(free, 1):
        ship = with_slot(ship, address, Slot(system=tanks[0].id))
        taken = free[:count]
        where = ", ".join(map(str, taken))
        detail = f"This changes the design of {ship.name}, in {where}."
        label = _tanks_label(taken, max(0, count - len(empty)))
        if by_refit:
            detail = f"This prices a refit of {where} for this vessel alone."
            label = f"Refit: {label[:1].lower()}{label[1:]}…"
        candidates.append(Fix(label, plan.voyage, ship, detail))
    return (yield from first_that_works(candidates))


def better_engine(plan: Plan) -> FixSearch:
    """Look for the lowest engine efficiency with which the craft has fuel enough."""
    needy = _tank_in_need(plan)
    rule = plan.rules.tanks[needy]
    now = rule.craft.efficiency.value
    detail = f"It is {number(now)}% now. This types over Efficiency on the voyage's Fuel page."
    candidates = []
    for efficiency in rule.engines:
        if efficiency > now:
            voyage = with_efficiency(plan.voyage, plan.rules.owners[needy], efficiency)
            label = f"Raise the engine's efficiency to {efficiency}%"
            candidates.append(Fix(label, voyage, plan.ship, detail))
    return (yield from first_that_works(candidates))


def without_the_tank(plan: Plan) -> FixSearch:
    """Look for a fix to a voyage that stops counting fuel for a ship whose drive needs none.

    Such a ship runs dry only because another game's fuel rule assumes that it has a tank.
    """
    step = step_short_of_fuel(plan)
    if step is None or plan.voyage.is_paid_for:
        return None
    rule = plan.rules.tanks[step.tank]
    if not rule.lends_its_tank:
        return None
    voyage = plan.voyage
    for craft, each in enumerate(plan.rules):
        if each.lends_its_tank:
            voyage = with_vehicle(voyage, craft, partial(under_rule, rule=DeltaV, craft=each.craft))
    detail = "As in GURPS Spaceships alone, only a rocket's delta-V is then spent."
    fix = Fix(f"Do without {rule.title}'s tank", voyage, plan.ship, detail)
    return (yield from first_that_works([fix]))
