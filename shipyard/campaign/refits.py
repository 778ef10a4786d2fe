"""This module compares a vessel's old and new designs, for a refit's damage, price and words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from shipyard.base_model import FrozenMap
from shipyard.campaign.kept_hull import (
    craft_beyond,
    craft_of,
    has_same_rules,
    standalone,
)
from shipyard.ships import variants
from shipyard.ships.design import Design, StowedCraft
from shipyard.ships.design_edits import repaired
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.merge_house_rules import with_gaps_filled
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_fittings import fittings_of
from shipyard.ships.statistics import evaluate
from shipyard.stored_document import Link
from shipyard.units import ZERO, first_few

MOST_CHANGES = 4
V = TypeVar("V")
Moves = Mapping[Address, Address | None]


def _systems(design: Design) -> dict[Address, str]:
    return {address: slot.system for address, slot in design.all_slots() if slot.system}


def _moves(old: Design, new: Design) -> Moves:
    """Compare two designs, and map the old hull slot of each moved ship system to its new slot.

    A system that has been removed maps to None.
    """
    had = _systems(old)
    has = _systems(new)
    arrived = [address for address, system in has.items() if had.get(address) != system]
    left = [address for address, system in had.items() if has.get(address) != system]
    moves: dict[Address, Address | None] = {}
    # Of several like systems, a damaged one is taken to have moved before a sound one.
    for address in sorted(left, key=lambda each: old.damage.at(each) is None):
        moves[address] = None
        for new_address in arrived:
            if has[new_address] == had[address]:
                moves[address] = new_address
                arrived.remove(new_address)
                break
    return moves


def _followed(marks: FrozenMap[str, V], moves: Moves, stays_in_slot: bool) -> FrozenMap[str, V]:
    """Move damage or wear marks to the new hull slots of the ship systems that carry them.

    Return the marks keyed by slot. A removed system's mark is dropped, unless `stays_in_slot` is
    set.
    """
    followed = {}
    for key, mark in marks.items():
        address = Address.read(key)
        moved = [to for at, to in moves.items() if address in (at, at.whole)]
        if not moved or (stays_in_slot and not any(moved)):
            followed[key] = mark
        followed |= {to.key: mark for to in moved if to}
    return FrozenMap(followed)


def with_damage_of(design: Design, ship: Design | None, is_refit: bool = False) -> Design:
    """Return a design with `ship`'s damage and wear copied onto it.

    Damage follows a ship system that has moved to another slot. A removed system takes its damage
    with it only in a refit.
    """
    if ship is None:
        return design
    damage = ship.damage
    moves = _moves(ship, design) if damage.systems or damage.worn else {}
    if moves:
        damage = damage.edit(
            systems=_followed(damage.systems, moves, stays_in_slot=not is_refit),
            worn=_followed(damage.worn, moves, stays_in_slot=not is_refit),
        )
    return design if design.damage == damage else design.edit(damage=damage)


def as_own_design(ship: Design, vessel: str) -> Design:
    """Return a vessel's ship as a design for its refit, which belongs to no class."""
    return standalone(repaired(ship)).edit(name=f"{vessel[:900]} refit", variant_of="")


def as_variant(ship: Design, link: Link, design: Design) -> Design:
    """Make a vessel's own design a variant of another, which differs by the hull that it keeps."""
    if ship.house_rules and design.house_rules:
        # A copy has only the rules that it uses, and the lack of the rest would count as a change.
        filled = ship.edit(house_rules=with_gaps_filled(ship.house_rules, design.house_rules))
        if has_same_rules(ship, filled):
            ship = filled
    return variants.following(variants.tied(ship, link, design), design)


def installed_in(design: Design) -> Iterator[InstalledSystem]:
    for stage in evaluate(design).stages():
        yield from stage.installed.values()


def systems_put_in(old: Design, new: Design) -> list[InstalledSystem]:
    """Return the systems that a refit puts in. One that only moves is not among them."""
    had = _systems(old)
    moved = set(_moves(old, new).values())
    return [
        part
        for part in installed_in(new)
        if part.address not in moved and had.get(part.address) != part.slot.system
    ]


def systems_taken_out(old: Design, new: Design) -> list[InstalledSystem]:
    moves = _moves(old, new)
    return [part for part in installed_in(old) if moves.get(part.address, part.address) is None]


def cost_of_new_systems(old: Design, new: Design) -> Fraction:
    return sum((part.cost.value for part in systems_put_in(old, new)), ZERO)


def _listed(systems: Counter[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in systems.items())


def suggested_price(old: Design, new: Design) -> Fraction:
    """Return what the new systems cost or, if that is more, how much dearer the ship becomes."""
    dearer = evaluate(new).cost.value - evaluate(old).cost.value
    return max(cost_of_new_systems(old, new), dearer)


def _by_name(craft: Iterable[StowedCraft]) -> Counter[str]:
    counts = Counter[str]()
    for each in craft:
        counts[each.ship.name or "Craft"] += each.count
    return counts


def _so_many(count: int, name: str) -> str:
    if count == 1:
        return f"1 {name}"
    takes_an_s = name[-1].isalpha() and not name.endswith(("s", "x", "y", "z", "ch", "sh"))
    return f"{count:,} {name}s" if takes_an_s else f"{count:,} × {name}"


def craft_text(craft: Iterable[StowedCraft]) -> str:
    """Count some craft by kind, as in "2 Skiffs, 1 Gig"."""
    kinds = [_so_many(count, name) for name, count in _by_name(craft).items()]
    return first_few(kinds, MOST_CHANGES) or "no craft"


def _craft_changes(old: Design, new: Design) -> Iterator[str]:
    """Name each change in the number or the kind of a ship's craft, as in "1 to 2 Skiffs"."""
    added = craft_beyond(craft_of(new), craft_of(old))
    removed = craft_beyond(craft_of(old), craft_of(new))
    had, has = _by_name(craft_of(old)), _by_name(craft_of(new))
    names = _by_name([*added, *removed])
    if any(not (had[name] and has[name]) for name in names):
        if added and removed:
            yield f"{craft_text(removed)} to {craft_text(added)}"
        else:
            yield f"{craft_text(craft_of(old))} to {craft_text(craft_of(new))}"
        return
    for name in names:
        yield f"{had[name]:,} to {_so_many(has[name], name)}"


def _other_changes(old: Design, new: Design) -> Iterator[str]:
    """Name the differences between two hulls that a list of their systems would not show."""
    if old.tl != new.tl:
        yield f"TL{old.tl} to TL{new.tl}"
    if old.sm != new.sm:
        yield f"SM+{old.sm} to SM+{new.sm}"
    if old.streamlined != new.streamlined:
        yield "streamlining"
    if set(old.features) != set(new.features):
        yield "design features"
    if (old.overrides, old.travel.capacity) != (new.overrides, new.travel.capacity):
        yield "typed figures"
    yield from _craft_changes(old, new)
    has = dict(new.all_slots())
    moves = _moves(old, new)
    for address, slot in old.all_slots():
        now = has.get(address, slot)
        if moved_to := moves.get(address):
            yield f"{address} moves to {moved_to}"
        elif slot.system == now.system and fittings_of(slot) != fittings_of(now):
            yield f"what is fitted in {address}"
    if _systems(old) == _systems(new) and not has_same_rules(old, new):
        yield "house rules"


def difference_text(old: Design, new: Design) -> str:
    """Name the systems that go in and come out between two hulls, and what else changes."""
    had = Counter(part.system.name for part in installed_in(old))
    has = Counter(part.system.name for part in installed_in(new))
    parts = []
    if added := has - had:
        parts.append(f"In: {_listed(added)}")
    if removed := had - has:
        parts.append(f"Out: {_listed(removed)}")
    if others := list(_other_changes(old, new)):
        parts.append(f"Changed: {first_few(others, MOST_CHANGES)}")
    return ". ".join(parts)


def refit_text(old: Design | None, new: Design, is_correction: bool = False) -> str:
    """Describe a refit for the log, naming what it changes."""
    difference = difference_text(old or new, new)
    if is_correction:
        return f"Its design is corrected. {difference}".strip()
    if difference:
        return f"Is refitted. {difference}"
    return f"Is refitted as {new.name}"
