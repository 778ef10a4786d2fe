"""This module compares a vessel's old and new designs, for a refit's damage, price and words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from shipyard.base_model import FrozenMap
from shipyard.ships.design import Design
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO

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


def _installed(design: Design) -> Iterator[InstalledSystem]:
    for stage in evaluate(design).stages():
        yield from stage.installed.values()


def cost_of_new_systems(old: Design, new: Design) -> Fraction:
    """Return the cost of the systems that a refit puts in. One that only moves costs nothing."""
    had = _systems(old)
    moved = set(_moves(old, new).values())
    cost = ZERO
    for part in _installed(new):
        if part.address not in moved and had.get(part.address) != part.slot.system:
            cost += part.cost.value
    return cost


def _listed(systems: Counter[str]) -> str:
    return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in systems.items())


def refit_text(old: Design | None, new: Design) -> str:
    """Describe a refit for the log, naming the systems that go in and come out."""
    had = Counter(part.system.name for part in _installed(old or new))
    has = Counter(part.system.name for part in _installed(new))
    if had == has:
        return f"Is refitted as {new.name}"
    text = "Is refitted"
    if added := has - had:
        text += f". In: {_listed(added)}"
    if removed := had - has:
        text += f". Out: {_listed(removed)}"
    return text
