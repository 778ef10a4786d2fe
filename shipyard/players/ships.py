"""This module makes the players' copy of a ship design."""

from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slots
from shipyard.ships.slot_address import Address


def without_notes(design: Design) -> Design:
    """Return a design without the GM's notes on it, its slots, its stages or its small craft."""
    design = design.standalone()  # a variant holds its class, and so the class's notes
    upper = design.upper_stage and without_notes(design.upper_stage)

    def in_slot(_: Address, slot: Slot) -> Slot:
        craft = [each.edit(ship=without_notes(each.ship)) for each in slot.craft]
        return slot.edit(note="", craft=craft)

    return with_slots(design.edit(notes="", upper_stage=upper), in_slot)
