"""What becomes of a vessel's damage when its design changes."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar

from shipyard.model import Table
from shipyard.ships.address import Address
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO

V = TypeVar("V")
Moves = Mapping[Address, Address | None]


def _systems(design: Design) -> dict[Address, str]:
    return {address: slot.system for address, slot in design.all_slots() if slot.system}


def _moves(old: Design, new: Design) -> Moves:
    """Gives where each system that has left its slot now is, or None if it has been taken out."""
    had, has = _systems(old), _systems(new)
    arrived = [address for address, system in has.items() if had.get(address) != system]
    left = [address for address, system in had.items() if has.get(address) != system]
    moves: dict[Address, Address | None] = {}
    # Of several like systems, a damaged one is taken to have moved before a sound one.
    for address in sorted(left, key=lambda each: old.damage.at(each) is None):
        moves[address] = to = next((each for each in arrived if has[each] == had[address]), None)
        if to:
            arrived.remove(to)
    return moves


def _followed(marks: Table[str, V], moves: Moves, stays_in_slot: bool) -> Table[str, V]:
    followed = {}
    for key, mark in marks.items():
        address = Address.read(key)
        moved = [to for at, to in moves.items() if address in (at, at.whole)]
        if not moved or (stays_in_slot and not any(moved)):
            followed[key] = mark
        followed |= {to.key: mark for to in moved if to}
    return Table(followed)


def with_damage_of(design: Design, ship: Design | None, is_refit: bool = False) -> Design:
    """Damage and wear go wherever a system has moved. Only a refit takes them out with it."""
    if ship is None:
        return design
    damage = ship.damage
    if (damage.systems or damage.worn) and (moves := _moves(ship, design)):
        damage = damage.edit(
            systems=_followed(damage.systems, moves, stays_in_slot=not is_refit),
            worn=_followed(damage.worn, moves, stays_in_slot=not is_refit),
        )
    return design if design.damage == damage else design.edit(damage=damage)


def cost_of_new_systems(old: Design, new: Design) -> Fraction:
    """Gives what the systems that a refit puts in cost. One that only moves costs nothing."""
    had, moved = _systems(old), set(_moves(old, new).values())
    parts = (part for stage in evaluate(new).stages() for part in stage.installed.values())
    added = (p for p in parts if p.address not in moved and had.get(p.address) != p.slot.system)
    return sum((part.cost.value for part in added), ZERO)


def refit_text(old: Design | None, new: Design) -> str:
    """Tells which systems have come and gone."""

    def names(design: Design) -> Counter[str]:
        stages = evaluate(design).stages()
        return Counter(part.system.name for stage in stages for part in stage.installed.values())

    def some(systems: Counter[str]) -> str:
        return ", ".join(f"{n} × {name}" if n > 1 else name for name, n in systems.items())

    had, has = names(old or new), names(new)
    if had == has:
        return f"Is refitted as {new.name}"
    changes = (("In", has - had), ("Out", had - has))
    return ". ".join(["Is refitted", *(f"{way}: {some(each)}" for way, each in changes if each)])
