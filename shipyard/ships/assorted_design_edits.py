"""This module makes assorted small edits to a ship design, such as adding a crew role.

The others set its drawing, its drives in air or an override, or paste a slot.
"""

from collections.abc import Sequence

from shipyard.ships.catalog_items_in_design import with_ids
from shipyard.ships.design import Design, Overridable, Slot
from shipyard.ships.design_edits import installed, with_rooms_moved
from shipyard.ships.engines_and_their_fuel import Drive
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_spans import span_of
from shipyard.units import dollars, exact

LOOKS = 10**9  # how many ways there are to draw one design


def with_next_look(design: Design) -> Design:
    """Return a ship design whose drawing has the next look, with its statistics unchanged."""
    return design.edit(look=(design.look + 1) % LOOKS)


def with_pasted_slot(
    design: Design, targets: Sequence[Address], slot: Slot, source: Address | None = None
) -> Design:
    """Return a ship design with a copied system pasted into the chosen slots.

    The copy's on/off choices are dropped for any power profile that this ship does not have. If the
    slot that it came from, `source`, has since been cleared, its rooms' names come with it.
    """
    power = {name: level for name, level in slot.power.items() if name in design.profiles}
    pasted = with_ids(installed(design, targets, slot.edit(power=power)))
    if source and source.stage < len(pasted.stages()) and pasted.slot(source).is_empty:
        target = targets[0].whole if slot.parts or slot.larger else targets[0]
        return with_rooms_moved(pasted, source, span_of(pasted, target)[0])
    return pasted


def with_crew_role(design: Design, role: str | None) -> Design:
    """Give the crew one member in the named role. An empty name changes nothing."""
    if not role:
        return design
    return design.edit(crew=design.crew.put(role, 1))


def with_air_drive(design: Design, is_used: bool, drive: Drive, used: Sequence[Drive]) -> Design:
    """Return a ship design with one drive added to, or removed from, those it uses in air."""
    ids = [other.id for other in used if other.id != drive.id]
    if is_used:
        ids.append(drive.id)
    return design.edit(air_drives=ids)


def with_override(design: Design, typed: str | None, key: Overridable) -> Design:
    """Return a ship design with the GM's own value in place of one computed statistic.

    None brings the computed one back.
    """
    if typed is None:
        value = None
    elif key == "cost":
        value = dollars(typed)
    else:
        value = exact(typed)
    return design.edit(overrides=design.overrides.put(key, value))
