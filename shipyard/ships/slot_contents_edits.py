"""This module has the edits to what one slot holds: its options, rooms, weapons and craft."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction

from shipyard.ships.catalog import Catalog
from shipyard.ships.catalog_items import CABIN, Modifier, Room
from shipyard.ships.design import Slot, Weapon
from shipyard.ships.enums import Mount, WeaponKind


def toggled(
    chosen: Iterable[str], modifier: Modifier, on: bool, known: Mapping[str, Modifier]
) -> list[str]:
    """Return the ids of a ship's chosen options or design features with one turned on or off.

    Turning one on turns off any that cannot be combined with it.
    """
    others = [each for each in chosen if each != modifier.id]
    if not on:
        return others
    rivals = {each.id for each in known.values() if modifier.group and each.group == modifier.group}
    return [each for each in others if each not in rivals] + [modifier.id]


def with_rooms(slot: Slot, number: int, room: Room) -> Slot:
    """Return a ship's habitat slot with the number of rooms of one kind set.

    Zero cabins is stored explicitly, since with no count the spare space fills with cabins.
    """
    if number or room.id == CABIN:
        return slot.edit(rooms=slot.rooms.put(room.id, number))
    return slot.edit(rooms=slot.rooms.put(room.id, None))


def armed(slot: Slot, catalog: Catalog, type_id: str) -> Slot:
    """Return a weapon battery's slot with a new type of weapon in all of its free mounts.

    If no mount is free, one is taken from the type that has the most.
    """
    weapons = list(slot.weapons)
    mounts = catalog.system[slot.system].mounts
    sizes = (catalog.system[each.battery or slot.system].mounts or mounts for each in weapons)
    taken = sum(Fraction(each.count, size) for each, size in zip(weapons, sizes, strict=True))
    free = math.floor((1 - taken) * mounts)
    if free < 1 and weapons:
        most = max(weapons, key=lambda weapon: weapon.count)
        if most.count > 1:
            weapons[weapons.index(most)] = most.edit(count=most.count - 1)
    usual = weapons[0].mount if weapons else Mount.TURRET
    return slot.edit(weapons=[*weapons, Weapon(type=type_id, count=max(1, free), mount=usual)])


def of_type(weapon: Weapon, type_id: str, catalog: Catalog) -> Weapon:
    """Change a fitted weapon's type, keeping the options and the warhead that suit the new type."""
    new = catalog.weapon[type_id]
    suited = [option for option in weapon.options if catalog.option[option].suits(new)]
    warhead = "" if new.kind == WeaponKind.BEAM else weapon.warhead
    return weapon.edit(type=type_id, options=suited, warhead=warhead)
