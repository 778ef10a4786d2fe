"""This module says how a variant differs from its class, and brings it in step with that class.

Following loses nothing of the variant's own. So a variant depends only on its changes and on its
class as that is now, and undoing an edit to the class undoes it in every variant.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from shipyard.base_model import FrozenMap
from shipyard.ships.catalog_items_in_design import has_outdated_rules
from shipyard.ships.deck_choices import WHOLE_PLAN_KEYS, SlotMoves, moved_key, slot_of
from shipyard.ships.design import Damage, Design, ShipClass, Slot, StowedCraft
from shipyard.ships.design_edits import (
    profile_after,
    with_slots,
    with_whole_slots,
)
from shipyard.ships.enums import SECTIONS, Location
from shipyard.ships.merge_house_rules import merged_rules
from shipyard.ships.moved_systems import moves_of, recorded_moves, systems_of
from shipyard.ships.slot_address import Address, addresses
from shipyard.ships.slot_spans import span_of
from shipyard.stored_document import Link

NAME, FEATURES, PROFILES, DECKS = "name", "features", "profiles", "decks"
SWAPS = "swaps"
SETTING, HOUSE_RULES, UPPER_STAGE = "setting", "house_rules", "upper_stage"
NOT_INHERITED = {"picture": "", "damage": Damage.model_construct(), "based_on": None}
NEVER_FOLLOWED = ("format", "variant_of", *NOT_INHERITED)
COMPARED_APART = (*SECTIONS, FEATURES, DECKS, HOUSE_RULES, UPPER_STAGE)
ALWAYS_FOLLOWED = ("moved_from",)
PLAIN_KEYS = tuple(
    key
    for key in Design.model_fields
    if key not in (*NEVER_FOLLOWED, *ALWAYS_FOLLOWED, *COMPARED_APART)
)


class Differences(NamedTuple):
    """These are the slots, keys of the design, features and rooms that a variant has changed."""

    slots: frozenset[Address] = frozenset()
    keys: frozenset[str] = frozenset()
    features: frozenset[str] = frozenset()  # added or removed
    decks: frozenset[str] = frozenset()  # as `DeckChoices.differences` names them

    @property
    def listed_slots(self) -> list[Address]:
        """These are the slots from nose to tail, but for those of an upper stage changed whole."""
        slots = (each for each in self.slots if not (each.stage and UPPER_STAGE in self.keys))
        return sorted(slots, key=lambda at: (at.stage, SECTIONS.index(at.section), at.number))

    def plus(self, other: "Differences") -> "Differences":
        return Differences(
            self.slots | other.slots,
            self.keys | other.keys,
            self.features | other.features,
            self.decks | other.decks,
        )

    def minus(self, other: "Differences") -> "Differences":
        return Differences(
            self.slots - other.slots,
            self.keys - other.keys,
            self.features - other.features,
            self.decks - other.decks,
        )


NOTHING = Differences()


def _whole_slots(design: Design) -> dict[Address, Slot]:
    found: dict[Address, Slot] = {}
    for number, stage in enumerate(design.stages()):
        found.update(zip(addresses(number), stage.whole_slots, strict=True))
    return found


def _are_alike(slot: Slot, other: Slot | None) -> bool:
    """Say whether two slots hold the same, whatever their craft follow."""
    if other is None or slot is other:
        return slot is other
    return slot.with_craft(StowedCraft.as_copy) == other.with_craft(StowedCraft.as_copy)


def _upper_hulls(design: Design) -> list[list[object]]:
    """List all that describes each of a ship's upper stages, except for its slots."""
    keys = (*PLAIN_KEYS, FEATURES, DECKS)
    return [[stage.__dict__[key] for key in keys] for stage in design.stages()[1:]]


def _has_other_rules(ship: Design, ship_class: Design) -> bool:
    if ship.house_rules == ship_class.house_rules:
        return False
    if ship.house_rules is None or ship_class.house_rules is None:
        return True
    return has_outdated_rules(ship_class, ship.house_rules)


def _between(ship: Design, ship_class: Design) -> Differences:
    keys = {key for key in PLAIN_KEYS if ship.__dict__[key] != ship_class.__dict__[key]}
    if _has_other_rules(ship, ship_class):
        keys.add(HOUSE_RULES)
    if _upper_hulls(ship) != _upper_hulls(ship_class):
        keys.add(UPPER_STAGE)
    theirs = _whole_slots(ship_class)
    slots = [at for at, slot in _whole_slots(ship).items() if not _are_alike(slot, theirs.get(at))]
    features = frozenset(ship.features).symmetric_difference(ship_class.features)
    decks = ship.decks.differences(ship_class.decks)
    return Differences(frozenset(slots), frozenset(keys), features, decks)


def _slots_of_upper_stage(ship: Design) -> frozenset[Address]:
    """Return the slots of a ship's upper stages, and those of its own that hold them."""
    systems = ship.catalog.system
    return frozenset(
        address
        for address, slot in _whole_slots(ship).items()
        if address.stage
        or (slot.system in systems and systems[slot.system].location == Location.STAGE)
    )


def _made_whole(own: Differences, ship: Design) -> Differences:
    """Leave out changes to slots that a ship has not, and take in all of a changed upper stage."""
    stages = len(ship.stages())
    slots = frozenset(address for address in own.slots if address.stage < stages)
    if UPPER_STAGE in own.keys:
        slots |= _slots_of_upper_stage(ship)
    return own._replace(slots=slots)


@lru_cache(maxsize=64)
def differences(ship: Design) -> Differences:
    """Return what a variant has changed, which is nothing for a ship that has no class."""
    tie = ship.based_on
    if tie is None:
        return NOTHING
    kept = Differences(
        frozenset(map(Address.read, tie.kept_slots)),
        frozenset(tie.kept_keys),
        frozenset(tie.kept_features),
        frozenset(tie.kept_decks),
    )
    return _made_whole(_between(ship, tie.design).plus(kept), ship)


def tied(ship: Design, link: Link, ship_class: Design, own: Differences = NOTHING) -> Design:
    """Make a ship a variant of a class, with every figure as it was.

    Its changes are whatever differs, and also whatever `own` lists.
    """
    kept = own.minus(_between(ship, ship_class))
    tie = ShipClass(
        link=link,
        design=ship_class,
        kept_slots=tuple(sorted(address.key for address in kept.slots)),
        kept_keys=tuple(sorted(kept.keys - {HOUSE_RULES, PROFILES})),
        kept_features=tuple(sorted(kept.features)),
        kept_decks=tuple(sorted(kept.decks)),
        removed=ship.based_on.removed if ship.based_on else FrozenMap(),
    )
    return ship.edit(based_on=tie, variant_of=ship_class.name)


def keeping(ship: Design, more: Differences = NOTHING) -> Design:
    """Count more of a ship as its own changes, if it is a variant, whether or not they differ."""
    if ship.based_on is None:
        return ship
    return tied(ship, ship.based_on.link, ship.based_on.design, differences(ship).plus(more))


def untied(ship: Design) -> Design:
    """Make a variant a ship of its own, whose craft still follow their designs."""
    return ship.edit(based_on=None, variant_of="")


def unchanged_variant(link: Link, ship_class: Design) -> Design:
    return tied(ship_class.with_keys(NOT_INHERITED), link, ship_class)


def new_variant(link: Link, ship_class: Design) -> Design:
    """Start a variant that differs from its class only in name."""
    name = f"{ship_class.name[:900]} variant"
    return unchanged_variant(link, ship_class).edit(name=name, picture=ship_class.picture)


def _with_known_profiles(ship: Design, before: Design) -> Design:
    """Rename the power profiles in a variant's slots as its class has renamed them.

    The variant keeps any that its own slots still use, though the class has removed them.
    """
    used = (name for _, slot in ship.all_slots() for name in slot.power)
    strays = dict.fromkeys(name for name in used if name not in ship.profiles)
    if not strays:
        return ship
    names = {name: profile_after(before, ship, name) or name for name in strays}

    def in_slot(_: Address, slot: Slot) -> Slot:
        return slot.edit(power={names.get(name, name): on for name, on in slot.power.items()})

    profiles = tuple(dict.fromkeys([*ship.profiles, *names.values()]))
    return with_slots(ship, in_slot).edit(profiles=profiles)


def slots_written_on(ship: Design) -> set[Address]:
    """Return the slots for which a ship has room details or swaps that are not its class's."""
    own = differences(ship).decks if ship.based_on else {SWAPS, *ship.decks.rooms}
    keys = [key for key in own if key not in WHOLE_PLAN_KEYS]
    if SWAPS in own:
        keys += [key for pair in ship.decks.swaps for key in pair]
    return {slot for key in keys if (slot := slot_of(key))}


def with_own_rooms_moved(ship: Design, moved: SlotMoves) -> Design:
    """Move a ship's room details and swaps to other slots, but for those that are its class's."""
    if all(moved(slot) == slot for slot in slots_written_on(ship)):
        return ship
    decks = ship.decks.with_slots_moved(moved)
    tie = ship.based_on
    if tie is None:
        return ship.edit(decks=decks)
    own = differences(ship)
    own = own._replace(decks=frozenset(moved_key(key, moved) for key in own.decks))
    ship = ship.edit(decks=tie.design.decks.taking(own.decks, decks))
    return tied(ship, tie.link, tie.design, own)


def with_moves_traced(
    before: Design, after: Design, written: Collection[Address]
) -> tuple[Design, SlotMoves]:
    """Return a variant that has just followed its class, and where its systems have gone.

    A cut and a paste are two edits, so it remembers each system that has left a `written` slot.
    """
    assert before.based_on and after.based_on
    had = {Address.read(key): slot for key, slot in before.based_on.removed.items()}
    had.update(systems_of(before))
    has = systems_of(after)
    own = differences(after).slots  # which stay as they are, whatever the class moves
    in_class = recorded_moves(before.based_on.design, after.based_on.design)
    recorded = {old: new for old, new in in_class.items() if old not in own and new not in own}
    moved = moves_of(had, has, recorded)
    removed = {at.key: had[at] for at in written if at in had and at not in has and moved(at) == at}
    return after.edit(based_on=after.based_on.edit(removed=removed)), moved


def rebuilt(ship: Design, link: Link, ship_class: Design, own: Differences) -> Design:
    """Return a variant that has `own` from a ship, and all else from a class."""
    stages = len(ship_class.stages())
    if any(address.stage >= stages for address in own.slots):
        own = _made_whole(own.plus(Differences(keys=frozenset([UPPER_STAGE]))), ship)
    taken = {*own.keys, *NEVER_FOLLOWED}
    if taken & {SETTING, HOUSE_RULES}:
        taken |= {SETTING, HOUSE_RULES}
    keys = {key: ship.__dict__[key] for key in taken}
    keys[FEATURES] = [
        *(each for each in ship_class.features if each not in own.features),
        *(each for each in ship.features if each in own.features),
    ]
    keys[DECKS] = ship_class.decks.taking(own.decks, ship.decks)
    slots = {address: ship.slot(address) for address in own.slots}
    variant = with_whole_slots(ship_class.with_keys(keys), slots)
    if ship.house_rules and HOUSE_RULES not in taken:
        variant = variant.edit(house_rules=merged_rules(ship_class, variant, ship.house_rules))
    if ship.profiles or ship_class.profiles:
        variant = _with_known_profiles(variant, ship)
    variant = tied(variant, link, ship_class, own)
    if own.decks and ship.based_on and (written := slots_written_on(variant)):
        return with_own_rooms_moved(*with_moves_traced(ship, variant, written))
    return variant


def following(variant: Design, ship_class: Design) -> Design:
    """Return a variant brought in step with its class as that is now."""
    assert variant.based_on
    return rebuilt(variant, variant.based_on.link, ship_class, differences(variant))


def put_back(variant: Design, changes: Differences) -> Design:
    """Return a variant that follows its class again in some of what it had changed."""
    tie = variant.based_on
    assert tie
    own = differences(variant)
    if changes.keys & {SETTING, HOUSE_RULES}:
        changes = changes.plus(Differences(keys=frozenset([SETTING, HOUSE_RULES])))
    if UPPER_STAGE in changes.keys:
        stages = _slots_of_upper_stage(variant) | _slots_of_upper_stage(tie.design)
        changes = changes.plus(Differences(stages))
    return rebuilt(variant, tie.link, tie.design, own.minus(changes))


def slots_put_back(variant: Design, targets: Iterable[Address]) -> Design:
    """Return a variant with its class's systems in some slots.

    A system that fills several slots, on either ship, is put back whole.
    """
    assert variant.based_on
    ship_class = variant.based_on.design
    ships = (variant, ship_class)
    slots: set[Address] = set()
    waiting = {target.whole for target in targets}
    while waiting:
        address = waiting.pop()
        slots.add(address)
        for ship in ships:
            if address.stage < len(ship.stages()):
                waiting.update({each.whole for each in span_of(ship, address)} - slots)
    # A system that was moved away left its rooms blank here, and they are the class's again.
    blanked = differences(variant).decks.difference(variant.decks.rooms)
    rooms = (key for key in blanked if (slot := slot_of(key)) and slot.whole in slots)
    changes = Differences(frozenset(slots), decks=frozenset(rooms))
    is_of_stage = any(slots & _slots_of_upper_stage(ship) for ship in ships)
    if is_of_stage and UPPER_STAGE in differences(variant).keys:
        changes = changes._replace(keys=frozenset([UPPER_STAGE]))
    return put_back(variant, changes)
