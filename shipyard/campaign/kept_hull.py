"""This module tells a ship's hull, which only a yard can change, from the rest of its design.

A vessel that has flown keeps its hull, and takes all else from its design as that now is: the
picture, the words, the crew, the power profiles and so on. A key that is not named here follows.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from shipyard.ships.appearance import HullFamily
from shipyard.ships.catalog_items_in_design import embedded, with_own_rules_only
from shipyard.ships.deck_choices import WHOLE_PLAN_KEYS, DeckChoices, moved_key, slot_of
from shipyard.ships.design import EMPTY, Design, Slot, StowedCraft
from shipyard.ships.design_edits import with_slots
from shipyard.ships.faction_looks import chosen_appearance
from shipyard.ships.moved_systems import moves_between, moves_of, recorded_moves, systems_of
from shipyard.ships.setting import Setting
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_fittings import FITTING_KEYS, fittings_of

MOST_REMEMBERED = 2048  # enough for a campaign's vessels, each with damage of its own
HULL_KEYS = ("tl", "sm", "streamlined", "overrides")
STRUCTURE_KEYS = ("features", "front", "central", "rear", "upper_stage")
NESTED_KEYS = ("craft", "smaller", "halves", "one_off")  # of a slot
# These house rules say what may be built and how it looks, and change no figure of a ship.
FIGURELESS_RULES = (
    "ports",
    "encounters",
    "skill_rolls",
    "name",
    "description",
    "supplements",
    "factions",
    "superscience",
    "banned",
    "offers",
    "limits",
    "only",
)


def _values(model: Design | Slot, keys: tuple[str, ...]) -> dict[str, object]:
    return {key: model.__dict__[key] for key in keys}


@lru_cache(maxsize=MOST_REMEMBERED)
def _hull_of(design: Design) -> Hashable:
    return (
        *_values(design, HULL_KEYS).values(),
        frozenset(design.features),
        design.travel.capacity,  # it stands for the tanks, which hold what the past has left
        tuple(map(fittings_of, design.whole_slots)),
        design.upper_stage and _hull_of(design.upper_stage),
    )


@lru_cache(maxsize=MOST_REMEMBERED)
def _rules_of(design: Design) -> Setting:
    """Return the house rules that give a ship its figures, with nothing else in them."""
    blank = Setting()
    rules = with_own_rules_only(design).house_rules or Setting(based_on=design.setting)
    ignored = {key: blank.__dict__[key] for key in FIGURELESS_RULES}
    return rules.with_keys(ignored)


def has_same_rules(one: Design, other: Design) -> bool:
    if (one.setting, one.house_rules) == (other.setting, other.house_rules):
        return True
    return _rules_of(one) == _rules_of(other)


def _without_shared(
    craft: Sequence[StowedCraft], others: Sequence[StowedCraft], kind: Callable[[Design], Hashable]
) -> list[StowedCraft]:
    spare = Counter[Hashable]()
    for each in others:
        spare[kind(each.ship)] += each.count
    left = []
    for each in craft:
        shared = min(each.count, spare[kind(each.ship)])
        spare[kind(each.ship)] -= shared
        if shared < each.count:
            left.append(each.edit(count=each.count - shared))
    return left


def craft_beyond(craft: Sequence[StowedCraft], others: Sequence[StowedCraft]) -> list[StowedCraft]:
    """Return those of some craft for which there is none of the same kind among the others.

    A kind outlasts an edit to its design or a new name, so either the name or the hull may match.
    """
    unnamed = _without_shared(craft, others, lambda ship: ship.name)
    return _without_shared(unnamed, _without_shared(others, craft, lambda s: s.name), _hull_of)


def _are_same_craft(one: Sequence[StowedCraft], other: Sequence[StowedCraft]) -> bool:
    return one == other or not (craft_beyond(one, other) or craft_beyond(other, one))


@lru_cache(maxsize=MOST_REMEMBERED)
def craft_of(design: Design) -> tuple[StowedCraft, ...]:
    """Return the craft that a design has in all of its hangars."""
    return design.stowed_craft


def _craft_in(slot: Slot) -> list[StowedCraft]:
    return [craft for part in (slot, *slot.parts) for craft in part.craft]


def has_same_hull(one: Design, other: Design) -> bool:
    """Say whether a vessel of one design could become the other with no work in a yard.

    Each craft is a vessel with a design of its own, so only their number and kinds count here.
    """
    if _hull_of(one) != _hull_of(other) or not has_same_rules(one, other):
        return False
    return _are_same_craft(craft_of(one), craft_of(other))


@lru_cache(maxsize=MOST_REMEMBERED)
def standalone(design: Design) -> Design:
    """Return a design with its picture, and with no tie to any other file."""
    return embedded(design).edit(picture=design.picture)


def _slot_following(kept: Slot, present: Slot, design: Design) -> Slot:
    has_same_craft = _are_same_craft(_craft_in(kept), _craft_in(present))
    if has_same_craft and fittings_of(kept) == fittings_of(present):
        return present
    if kept.system == present.system and not present.parts:
        return present.with_keys(_values(kept, FITTING_KEYS + NESTED_KEYS))
    levels = {design.profile_called(name): level for name, level in kept.power.items()}
    return kept.edit(power={name: levels[name] for name in design.profiles if name in levels})


def _decks_on_old_hull(kept: Design, present: Design) -> DeckChoices:
    """Return a design's room names and secrets, on the slots where a vessel has those rooms."""
    if not (present.decks.rooms or present.decks.swaps):
        return present.decks
    had, has = systems_of(kept), systems_of(present)
    moved = moves_of(has, had, recorded_moves(present, kept))
    decks = present.decks.with_slots_moved(moved)
    # A system that was removed, and then added elsewhere, looks moved but has left its details.
    left = {
        key: details
        for key, details in present.decks.rooms.items()
        if (slot := slot_of(key))
        and has.get(slot, EMPTY).system != had.get(moved(slot), EMPTY).system
    }
    return decks.edit(rooms={**left, **decks.rooms})


def with_vessels_decks(present: Design, kept: Design, choices: DeckChoices) -> Design:
    """Give a design the room details that the GM has changed on the plans of one of its vessels."""
    moved = moves_between(kept, present)
    for key in sorted(choices.differences(kept.decks) - WHOLE_PLAN_KEYS):
        present = present.with_room_details(moved_key(key, moved), choices.details_of(key))
    return present


def _on_old_hull(kept: Design, present: Design) -> Design:
    """Return the present design, with the hull and the name that the vessel has kept."""
    kept, present = kept.with_decks_gathered(), standalone(present).with_decks_gathered()
    stages = len(present.stages())

    def in_slot(address: Address, slot: Slot) -> Slot:
        now = present.slot(address) if address.stage < stages else Slot()
        return _slot_following(slot, now, present)

    rules = kept.house_rules
    if rules and present.house_rules:
        rules = rules.edit(factions=present.house_rules.factions)
        rules = rules.edit(skill_rolls=present.house_rules.skill_rolls)
    keys = ("name", "setting", "damage", "moved_from", *HULL_KEYS, *STRUCTURE_KEYS)
    ship = present.with_keys(_values(kept, keys))
    ship = ship.edit(house_rules=rules, travel=present.travel.edit(capacity=kept.travel.capacity))
    return with_slots(ship.edit(decks=_decks_on_old_hull(kept, present)), in_slot)


@lru_cache(maxsize=MOST_REMEMBERED)
def following(kept: Design | None, present: Design | None) -> Design | None:
    """Return the hull and the damage that a vessel has, with all else from its present design."""
    if kept is None or present is None:
        return kept or present
    if not has_same_hull(kept, present):
        return _on_old_hull(kept, present)
    if present.damage == kept.damage:
        return present
    return present.edit(damage=kept.damage)


@lru_cache(maxsize=MOST_REMEMBERED)
def with_slot_names(kept: Design, present: Design) -> Design:
    """Give a vessel's slots the names that its present design has for the same systems."""
    slots = dict(present.all_slots())

    def named(address: Address, slot: Slot) -> Slot:
        now = slots.get(address, slot)
        if now.system != slot.system or now.name == slot.name:
            return slot
        return slot.edit(name=now.name)

    return with_slots(kept, named)


@lru_cache(maxsize=MOST_REMEMBERED)
def in_shape(design: Design, shape: HullFamily) -> Design:
    """Give a design a hull family, unless the GM has chosen one for it or for its faction."""
    if chosen_appearance(design).family:
        return design
    return design.edit(appearance=design.appearance.edit(family=shape))
