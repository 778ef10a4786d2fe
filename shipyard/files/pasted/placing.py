"""Putting the chosen readings into a design's slots."""

import math
import re
from collections.abc import Sequence
from itertools import product

from shipyard.files.pasted.slotting import Wanted
from shipyard.ships.address import Address
from shipyard.ships.design import Design, Slot
from shipyard.ships.edits import with_slot, with_slots
from shipyard.ships.kinds import FRONT, LARGER_SLOTS, SECTIONS, Location, Size
from shipyard.ships.layout import arranged
from shipyard.ships.parts import Frame, Part
from shipyard.ships.statistics import evaluate

MOST_LAYERS = 7  # that are tried in every section


def placed(
    hull: Design, fitted: Sequence[tuple[Wanted, Sequence[Slot]]], ddr: str
) -> tuple[Design, list[Slot]]:
    """With the systems that found no room. The stated `ddr` shows where armor goes."""
    design, whole, thirds = hull, list[Slot](), list[Slot]()
    systems = hull.catalog.system
    halves: list[Slot] = []
    for wanted, slots in fitted:
        if wanted.size == Size.LARGER:
            slots = [slot.edit(larger=True) for slot in slots]
        if wanted.floats:
            is_spinal = systems[slots[0].system].location == Location.SPINAL
            loose = {Size.SMALLER: thirds, Size.HALF: halves}.get(wanted.size, whole)
            loose.extend(slots[:1] if is_spinal else slots)
        elif wanted.size == Size.LARGER:
            rest = [Slot(system=slot.system, larger=True) for slot in slots[:1]] * (
                LARGER_SLOTS - 1
            )
            slots = [each for slot in slots for each in (slot, *rest)]
        for place, slot in zip(wanted.places, slots, strict=False):
            if wanted.size == Size.HALF and design.slot(place.whole).is_empty:
                design = with_slot(design, place.whole, Slot(halves=(Slot(),)))
            design = with_slot(design, place, slot)
    whole += [Slot(smaller=tuple(thirds[i : i + 3])) for i in range(0, len(thirds), 3)]
    whole += [Slot(halves=tuple(halves[i : i + 2])) for i in range(0, len(halves), 2)]
    layers = [slot for slot in whole if slot.system and systems[slot.system].ddr]
    armor = zip(layers, _armored(layers, ddr, Frame.of(hull, hull.catalog)), strict=True)
    return arranged(design, [*armor, *((slot, "") for slot in whole if slot not in layers)])


def _armored(layers: list[Slot], ddr: str, frame: Frame) -> Sequence[str]:
    """A section for each layer: those that give the stated dDR, or else each in turn."""
    figures = re.findall(r"\d{1,9}|∞", ddr.partition("+")[0].replace(",", ""))
    stated = [math.inf if figure == "∞" else int(figure) for figure in (figures * 3)[:3]]
    covered = [s for s, n in zip(SECTIONS, stated, strict=False) if n] or SECTIONS
    in_turn = [covered[index % len(covered)] for index in range(len(layers))]
    if not stated or len(layers) > MOST_LAYERS:
        return in_turn
    parts = [Part(frame, Address(FRONT, 1), slot) for slot in layers]
    thickness = [
        math.inf if any(o.ddr_infinite for o in p.options) else float(p.ddr) for p in parts
    ]
    for way in (in_turn, *product(SECTIONS, repeat=len(layers))):
        sums = [sum(t for t, at in zip(thickness, way, strict=True) if at == s) for s in SECTIONS]
        if stated in (sums, [each * 10 for each in sums]):
            return way
    return in_turn


def with_usual_fuel(design: Design) -> Design:
    """A tank that holds what the engine burns need not say so."""
    unstated = with_slots(design, lambda _, slot: slot.edit(fuel="") if slot.fuel else slot)
    usual = {tank.address: fuel for tank, fuel in evaluate(unstated).tanks}
    return with_slots(design, lambda at, s: unstated.slot(at) if usual.get(at) == s.fuel else s)
