"""This module sends a shuttle down when a ship cannot land on a world, or lift from it again."""

from collections.abc import Collection, Iterator

from shipyard.base_model import folded
from shipyard.ships.catalog_items_in_design import embedded
from shipyard.ships.design import Design
from shipyard.travel.craft import Craft
from shipyard.travel.craft_from_design import craft_of
from shipyard.travel.enums import LAUNCH_OR_LANDING, LegKind
from shipyard.travel.launch_and_landing import climb_of
from shipyard.travel.leg import Leg, World
from shipyard.travel.leg_edits import with_legs
from shipyard.travel.rocket_physics import Rocket
from shipyard.travel.voyage import Vehicle, Voyage


def can_visit(craft: Craft, world: World | None) -> bool:
    """Say whether a craft can land on a world and lift from it.

    It needs the thrust for both, and full tanks must pay for either.
    """
    rocket = Rocket(craft.stages)
    for kind in LAUNCH_OR_LANDING:
        flight, blocked = climb_of(craft, Leg(kind=kind, world=world), rocket.full)
        if blocked or kind in craft.cannot or not (rocket.endless or flight.delta_v <= rocket.full):
            return False
    return True


def _boats(voyage: Voyage, ship: Design) -> Iterator[Vehicle]:
    """Yield the craft that might be a shuttle: the voyage's own, then those in the ship's hangars.

    Of the voyage's own, only those with a design count.
    """
    yield from (each for each in voyage.craft if each.design)
    taken = {folded(each.name) for each in voyage.vehicles}
    fuel = voyage.fuel
    for _, slot in ship.slots():
        for stowed in slot.craft:
            name = stowed.ship.name
            if folded(name) not in taken:
                design = embedded(stowed.ship)
                yield Vehicle(name=name, design=design, rule=fuel.rule, delta_v=fuel.delta_v)


def _shuttle_to(voyage: Voyage, ship: Design, world: World | None) -> Vehicle | None:
    """Return the first craft that can visit a world, or None if the ship itself can or none can."""
    if can_visit(craft_of(voyage.fuel, ship), world):
        return None
    for boat in _boats(voyage, ship):
        if can_visit(craft_of(boat, boat.design), world):
            return boat
    return None


def with_shuttles(voyage: Voyage, ship: Design | None, indexes: Collection[int]) -> Voyage:
    """Return the voyage with a shuttle flying those of the given legs that need one.

    The craft that landed also flies in air and lifts off again.
    """
    legs = list(voyage.leg)
    landed = None  # the name of the craft that is on the ground, which is "" for the ship
    for index, leg in enumerate(voyage.leg):
        if ship and index in indexes and index >= voyage.played and not leg.craft:
            if landed is not None and leg.kind in (LegKind.AIR, LegKind.LAUNCH):
                legs[index] = leg.edit(craft=landed)
            elif leg.kind in LAUNCH_OR_LANDING and (
                shuttle := _shuttle_to(voyage, ship, leg.world)
            ):
                if shuttle not in voyage.craft:
                    voyage = voyage.edit(craft=[*voyage.craft, shuttle])
                legs[index] = leg.edit(craft=shuttle.name)
        if leg.kind == LegKind.LANDING:
            landed = legs[index].craft
        elif leg.kind == LegKind.LAUNCH:
            landed = None
    return with_legs(voyage, legs)


def newly_traced(old: Voyage, new: Voyage) -> set[int]:
    """Return the indexes of the legs that a map has just added to a voyage.

    The GM has chosen no craft for them yet.
    """
    had = {(leg.trace.to, leg.kind) for leg in old.leg if leg.trace}
    legs = enumerate(new.leg)
    return {index for index, leg in legs if leg.trace and (leg.trace.to, leg.kind) not in had}
