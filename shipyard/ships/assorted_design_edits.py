"""This module makes assorted small edits to a ship design, such as adding a crew role.

The others set its drawing, its drives in air or an override, paste a slot, or keep rooms with
their systems.
"""

from collections.abc import Sequence

from shipyard.ships.catalog_items_in_design import with_ids
from shipyard.ships.deck_choices import slot_of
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


def with_rooms_following(before: Design, after: Design) -> Design:
    """Keep rooms' names and notes with their systems, after an edit that refills some slots.

    A system that has left one slot is taken to be the one of its kind that is new in another.
    """
    decks = before.decks
    written = {slot_of(key) for keys in (decks.rooms, *decks.swaps) for key in keys}
    had = {address: slot.system for address, slot in before.all_slots()}
    has = {address: slot.system for address, slot in after.all_slots()}
    new = [address for address in has if has[address] != had.get(address)]
    now_at = {address: address for address in (*had, *has)}  # where each slot's details are
    for start, system in had.items():
        ends = [address for address in new if has[address] == system]
        if start in written and system and has.get(start) != system and ends:
            end, place = ends[0], now_at[start]
            new.remove(end)
            after = with_rooms_moved(after, place, end)
            now_at = {key: {place: end, end: place}.get(at, at) for key, at in now_at.items()}
    return after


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
