"""This module edits a ship design's slots, stages, damage and power profiles.

Each function that makes an edit returns a new design.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, count

from shipyard.base_model import FrozenMap
from shipyard.errors import RefusedError
from shipyard.ships.catalog import Catalog
from shipyard.ships.catalog_items import System
from shipyard.ships.deck_choices import slot_of
from shipyard.ships.design import EMPTY, Damage, Design, Section, Slot, Weapon
from shipyard.ships.enums import (
    CENTRAL,
    FRONT,
    LARGER_SLOTS,
    REAR,
    Harm,
    HullSection,
    Location,
    SystemSize,
    WeaponKind,
)
from shipyard.ships.slot_address import CORE, Address, addresses
from shipyard.ships.slot_spans import span_of

Harms = dict[Address, Harm | None]


def with_stage(design: Design, stage: int, change: Callable[[Design], Design]) -> Design:
    """Apply a change to the ship itself, or to one of its upper stages."""
    if stage == 0 or design.upper_stage is None:
        return change(design)
    return design.edit(upper_stage=with_stage(design.upper_stage, stage - 1, change))


def with_slot(design: Design, address: Address, slot: Slot) -> Design:
    """Return a ship design with one slot's contents replaced, and its damage left as it was."""
    if address.part is not None:
        whole = design.slot(address.whole)
        parts = list(whole.parts or (Slot(),) * 3)
        parts[min(address.part, len(parts) - 1)] = slot
        slot = whole.with_parts(parts)
    section = design.stages()[address.stage].section(address.section)
    if address.is_core:
        section = section.edit(core=slot)
    else:
        systems = list(section.systems)
        systems[address.number - 1] = slot
        section = section.edit(systems=systems)
    return with_stage(design, address.stage, lambda s: s.with_section(address.section, section))


def with_whole_slots(design: Design, slots: Mapping[Address, Slot], stage: int = 0) -> Design:
    """Return a design with many undivided or wholly replaced slots put in at once."""
    sections: dict[HullSection, list[Slot]] = {}
    for address, slot in slots.items():
        if address.stage == stage:
            old = list(design.section(address.section).slots)
            sections.setdefault(address.section, old)[address.number - 1] = slot
    keys: dict[str, object] = {
        name: Section(systems=tuple(new[:-1]), core=new[-1]) for name, new in sections.items()
    }
    if design.upper_stage:
        keys["upper_stage"] = with_whole_slots(design.upper_stage, slots, stage + 1)
    return design.with_keys(keys) if keys else design


def with_slots(design: Design, change: Callable[[Address, Slot], Slot]) -> Design:
    for address, slot in list(design.all_slots()):
        if (changed := change(address, slot)) != slot:
            design = with_slot(design, address, changed)
    return design


def resized(design: Design, stage: int, sm: int) -> Design:
    """Return a ship design with one stage's hull set to a new Size Modifier.

    The other stages grow or shrink with it, so that each still fits the stage below.
    """
    own = sm + sum(map(sizes_down, design.stages()[:stage]))
    upper = design.upper_stage and resized(design.upper_stage, 0, own - sizes_down(design))
    return design.edit(sm=max(0, own), upper_stage=upper)


def sizes_down(carrier: Design) -> int:
    """Return by how many Size Modifiers a ship's upper stage must be smaller than the ship."""
    for slot in carrier.front.systems:
        system = carrier.catalog.system.get(slot.system)
        if system and system.location == Location.STAGE:
            return system.stage_sizes_down
    return 1


def with_matching_slots(
    design: Design, targets: Iterable[Address], system: str, change: Callable[[Slot], Slot]
) -> Design:
    """Return a ship design with `change` applied to each chosen slot that holds `system`."""
    for address in {span_of(design, each)[0] for each in targets}:
        if design.slot(address).system == system:
            design = with_slot(design, address, change(design.slot(address)))
    return design


def harmed(design: Design, targets: Iterable[Address], harm: Harm | None) -> Design:
    """Mark the systems in the chosen slots as disabled or destroyed, or with None as repaired."""
    places = (each for target in targets for each in span_of(design, target))
    return _with_harms(design, _harms(design) | dict.fromkeys(places, harm))


def _harms(design: Design) -> Harms:
    """Return whether each of a ship's systems is disabled, destroyed or neither, by slot address.

    Damage that a file records for a whole divided slot is given to each system in it.
    """
    if not design.damage.systems:
        return {}
    return {
        address: design.damage.at(address) for address, slot in design.all_slots() if slot.system
    }


def _with_harms(design: Design, harms: Harms) -> Design:
    """Return a design in which the systems in `harms` are the ones disabled or destroyed.

    Damage belongs to a system, so any that is recorded for an empty slot is dropped.
    """
    if not (harms or design.damage.systems or design.damage.worn):
        return design
    filled = [address for address, slot in design.all_slots() if slot.system]
    worn = {a.key: lost for a in filled if (lost := design.damage.worn.get(a.key))}
    systems = {address.key: harm for address in filled if (harm := harms.get(address))}
    return design.edit(damage=design.damage.edit(systems=systems, worn=worn))


def _with_wear_moved(design: Design, moved: Callable[[Address], Address]) -> Design:
    if not design.damage.worn:
        return design
    worn = {moved(Address.read(key)).key: lost for key, lost in design.damage.worn.items()}
    return design.edit(damage=design.damage.edit(worn=worn))


def _exchange(first: Address, second: Address) -> Callable[[Address], Address]:
    """Return a function that says where a system is once two slots have exchanged contents."""

    def moved(address: Address) -> Address:
        for start, end in ((first, second), (second, first)):
            if address == start:
                return end
            if address.whole == start and end.part is None:
                return end._replace(part=address.part)
        return address

    return moved


def _is_room_of(key: str, address: Address) -> bool:
    slot = slot_of(key)
    return slot is not None and address in (slot, slot.whole)


def _one_stage_down(address: Address) -> Address:
    return address._replace(stage=address.stage - 1)


def _without_rooms_of(design: Design, address: Address) -> Design:
    """Drop what a ship and its upper stages say about one slot's rooms."""
    if design.upper_stage and address.stage:
        upper = _without_rooms_of(design.upper_stage, _one_stage_down(address))
        design = design.edit(upper_stage=upper)
    rooms = {key: each for key, each in design.decks.rooms.items() if not _is_room_of(key, address)}
    return design.edit(decks=design.decks.edit(rooms=rooms))


def _with_rooms_taken_from_stage(design: Design, address: Address) -> Design:
    """Make the details of one slot's rooms the stack's own, so that they can leave their stage."""
    rooms = design.decks_with_stages.rooms
    taken = {key: each for key, each in rooms.items() if _is_room_of(key, address)}
    design = _without_rooms_of(design, address)
    return design.edit(decks=design.decks.with_rooms(taken))


def without_upper_stage(carrier: Design) -> Design:
    """Take off an upper stage, but keep its rooms' details, since a vessel may still have it."""
    decks = carrier.decks.edit(rooms=carrier.decks_with_stages.rooms)
    return carrier.edit(upper_stage=None, decks=decks)


def _with_move_recorded(design: Design, start: Address, end: Address) -> Design:
    """Record that two whole slots have exchanged contents. A variant has its class's record."""
    if design.based_on or start.stage or end.stage or (start.part, end.part) != (None, None):
        return design
    began = dict(design.moved_from)
    one, other = start.key, end.key
    began[one], began[other] = began.get(other, other), began.get(one, one)
    return design.edit(moved_from={key: began[key] for key in sorted(began) if began[key] != key})


def with_rooms_moved(design: Design, start: Address, end: Address) -> Design:
    """Have what the GM wrote about one slot's rooms go with its system to another slot.

    Whatever was written about that other slot's rooms goes the other way, so nothing is lost.
    """
    if design.upper_stage and start.stage and end.stage:
        upper = with_rooms_moved(design.upper_stage, _one_stage_down(start), _one_stage_down(end))
        design = design.edit(upper_stage=upper)
    elif start.stage != end.stage:
        design = _with_rooms_taken_from_stage(design, start if start.stage else end)
    design = _with_move_recorded(design, start, end)
    if not (design.decks.rooms or design.decks.swaps):
        return design
    return design.edit(decks=design.decks.with_slots_moved(_exchange(start, end)))


def repaired(design: Design) -> Design:
    return design.edit(damage=Damage())


def with_dhp_lost(design: Design, more: int) -> Design:
    return design.edit(damage=design.damage.edit(dhp_lost=design.damage.dhp_lost + more))


def new_slot(system: System, catalog: Catalog, tl: int, weapon: str = "") -> Slot:
    """Make a slot that holds a newly added system.

    A battery comes filled with the given weapon, or else an ordinary one of the ship's TL.
    """
    if not system.mounts:
        return Slot(system=system.id)
    if weapon in catalog.weapon:
        return Slot(system=system.id, weapons=(Weapon(type=weapon, count=system.mounts),))
    usable = [w for w in catalog.weapon.values() if w.tl <= tl and not catalog.refusal(w)]
    usable.sort(
        key=lambda weapon: (
            not weapon.is_in(()),
            weapon.superscience,
            weapon.kind != WeaponKind.BEAM,
        )
    )
    weapons = tuple(Weapon(type=weapon.id, count=system.mounts) for weapon in usable[:1])
    return Slot(system=system.id, weapons=weapons)


def _location(design: Design, slot: Slot) -> Location | None:
    system = design.catalog.system.get(slot.system)
    return system.location if system else None


def cleared(design: Design, targets: Iterable[Address]) -> Design:
    """Return a ship design without the systems in the chosen slots.

    A system that fills several slots is removed from all of them.
    """
    harms = _harms(design)
    for target in targets:
        if _location(design, design.slot(target)) == Location.STAGE:
            design = with_stage(design, target.stage, without_upper_stage)
        for address in span_of(design, target):
            if design.slot(address) != EMPTY or address.part is not None:
                design = with_slot(design, address, EMPTY)
    return _with_harms(design, harms)


def only_pinned(design: Design, pins: Collection[Address]) -> Design:
    """Return a ship design with only the systems that the GM pinned for the optimizer to keep.

    If nothing is pinned, the whole design is kept.
    """
    if not pins:
        return design
    loose = [each for each in addresses() if set(span_of(design, each)).isdisjoint(pins)]
    return cleared(design, loose)


def emptied(design: Design, targets: Iterable[Address]) -> Design:
    """Return a ship design with the systems in the chosen slots removed.

    A slot that is divided for smaller systems, and is already empty, is made whole again.
    """
    places = []
    for target in dict.fromkeys(targets):
        if all(part.is_empty for part in design.slot(target.whole).parts):
            places.append(target.whole)
        else:
            places.append(target)
    return cleared(design, places)


def installed(design: Design, targets: Iterable[Address], slot: Slot) -> Design:
    """Return a design with a ship system put in each chosen slot.

    A system that fills several slots also takes the others that it needs.
    """
    for target in targets:
        location = _location(design, slot)
        if location == Location.STAGE:
            return _with_upper_stage(design, target, slot)
        if location == Location.SPINAL:
            return _with_spinal(design, target.whole, slot)
        if slot.parts or slot.larger:
            target = target.whole
        if slot.larger:
            design = _with_larger(design, target, slot)
        elif design.damage.is_any or len(span_of(design, target)) > 1 or design.upper_stage:
            design = with_slot(cleared(design, [target]), target, slot)
        else:  # nothing else goes with the system that it replaces
            design = with_slot(design, target, slot)
    return design


def _near(design: Design, target: Address, count: int) -> list[Address]:
    """Choose `count` hull slots for a ship system: `target`, and others in the same hull section.

    Empty slots are preferred, and then near ones.
    """

    def distaste(address: Address) -> tuple[bool, bool, float]:
        distance = abs(address.number - target.number - 0.1)  # a tie goes to the slot behind
        return address != target, not design.slot(address).is_empty, distance

    hull = [a for a in addresses(target.stage) if a.section == target.section and not a.is_core]
    return sorted(sorted(hull, key=distaste)[:count])


def _with_larger(design: Design, target: Address, slot: Slot) -> Design:
    design = cleared(design, [target])
    span = _near(design, target, LARGER_SLOTS)
    first, *others = span
    design = with_slot(cleared(design, span), first, slot)
    for address in others:
        design = with_slot(design, address, Slot(system=slot.system, larger=True))
    return design


def enlarged(design: Design, address: Address, is_larger: bool = True) -> Design:
    """Return a ship design with one system enlarged to fill three slots.

    If `is_larger` is false, the system shrinks back into the first of them instead.
    """
    first = span_of(design, address)[0]
    design = installed(design, [first], design.slot(first).edit(larger=is_larger))
    return with_rooms_moved(design, first, span_of(design, first)[0])


def displaced(before: Design, after: Design, targets: Sequence[Address]) -> list[Address]:
    """Return the addresses of other ship systems overwritten by installing one at `targets`.

    This happens when the new system fills more slots than the GM chose.
    """
    aimed_at = {each.whole for target in targets for each in span_of(before, target)}
    return [
        address
        for address in addresses(targets[0].stage)
        if address not in aimed_at and before.slot(address) not in (after.slot(address), EMPTY)
    ]


def _with_upper_stage(design: Design, target: Address, slot: Slot) -> Design:
    stage, system = target.stage, design.catalog.system[slot.system]
    carrier = design.stages()[stage]
    upper = carrier.upper_stage or Design(
        name="Upper stage",
        tl=carrier.tl,
        sm=max(0, carrier.sm - system.stage_sizes_down),
        streamlined=carrier.streamlined,
    )
    front = addresses(stage)[:6]
    design = cleared(
        design, [a for a in front if _location(design, design.slot(a)) == Location.STAGE]
    )
    anchor = target.whole if target.whole in front else front[0]
    nose = _near(design, anchor, system.stage_slots)
    design = cleared(design, nose)
    if carrier.upper_stage and sizes_down(carrier) != system.stage_sizes_down:
        upper = resized(upper, 0, carrier.sm - system.stage_sizes_down)
    for address in nose:
        design = with_slot(design, address, slot)
    return with_stage(design, stage, lambda ship: ship.edit(upper_stage=upper, decks=carrier.decks))


def _with_spinal(design: Design, target: Address, slot: Slot) -> Design:
    everywhere = addresses(target.stage)
    design = cleared(
        design, [a for a in everywhere if _location(design, design.slot(a)) == Location.SPINAL]
    )

    def place_in(section: HullSection) -> Address:
        hull = [a for a in everywhere if a.section == section and not a.is_core]
        if target in hull:
            return target
        level = target._replace(section=section, number=min(target.number, 6))
        for address in (level, *hull):
            if design.slot(address).is_empty:
                return address
        return level

    front = place_in(FRONT)
    behind = [Address(CENTRAL, CORE, None, target.stage), place_in(REAR)]
    design = with_slot(cleared(design, [front, *behind]), front, slot)
    for address in behind:
        design = with_slot(design, address, Slot(system=slot.system))
    return design


def swapped(design: Design, first: Address, second: Address) -> Design:
    is_long = design.slot(first).larger or design.slot(second).larger
    if is_long or design.slot(first).parts or design.slot(second).parts:
        first, second = first.whole, second.whole
    one, other = design.slot(first), design.slot(second)
    if Location.STAGE in (_location(design, one), _location(design, other)):
        return design
    moved = _exchange(first, second)
    harms = {moved(address): harm for address, harm in _harms(design).items()}
    design = with_slot(with_slot(design, first, other), second, one)
    design = with_rooms_moved(design, first, second)
    return _with_harms(_with_wear_moved(design, moved), harms)


def divided(design: Design, address: Address, size: SystemSize = SystemSize.SMALLER) -> Design:
    """Return a ship design with one slot divided into three smaller systems or two halves.

    The system that was in the slot becomes the first of them.
    """
    slot = design.slot(address.whole)
    if slot.parts or slot.larger or len(span_of(design, address.whole)) > 1:
        return design
    first = address._replace(part=0)
    harms = _harms(design) | {first: design.damage.at(address.whole)}
    design = _with_wear_moved(design, lambda each: first if each == address.whole else each)
    design = with_rooms_moved(design, address.whole, first)
    parts = Slot(halves=(slot,)) if size == SystemSize.HALF else Slot(smaller=(slot,))
    return _with_harms(with_slot(design, address.whole, parts), harms)


def with_profile_added(design: Design) -> Design:
    names = chain(("Cruise", "Combat", "Jump"), (f"Profile {n}" for n in count(4)))
    name = next(each for each in names if each not in (*design.profiles, *design.renamed_profiles))
    return design.edit(profiles=[*design.profiles, name])


def with_level(design: Design, address: Address, profile: str, level: int) -> Design:
    slot = design.slot(address)
    return with_slot(design, address, slot.edit(power=slot.power.put(profile, int(level))))


def with_profile_renamed(design: Design, old: str, new: str) -> Design:
    """Rename one of a ship's power profiles, or remove it if the new name is empty.

    A power profile is a named choice of which systems are on. Return the new design.
    """
    if new in design.profiles and new != old:
        raise RefusedError("another profile has that name")

    def renamed(name: str) -> str:
        return new if name == old else name

    def in_slot(_: Address, slot: Slot) -> Slot:
        levels = {renamed(name): level for name, level in slot.power.items() if renamed(name)}
        return slot.edit(power=FrozenMap(levels))

    profiles = tuple(dict.fromkeys(filter(None, map(renamed, design.profiles))))
    former = {was: renamed(now) for was, now in design.renamed_profiles.put(old, old).items()}
    kept = {was: now for was, now in former.items() if now and was not in profiles}
    return with_slots(design, in_slot).edit(profiles=profiles, renamed_profiles=kept)


def profile_after(before: Design, after: Design, profile: str) -> str:
    """Return a power profile's name after an edit, or its undoing, that may have renamed it.

    A power profile is a named choice of which ship systems are on. Return "" if it is gone.
    """
    for name in after.profiles:
        if name == after.profile_called(profile) or before.profile_called(name) == profile:
            return name
    return ""
