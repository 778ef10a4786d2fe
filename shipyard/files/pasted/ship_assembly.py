"""This module puts the systems that were read from a pasted text into a design's slots."""

import math
import re
from collections.abc import Sequence
from itertools import product

from shipyard.files.pasted.slot_assignment import RequestedSystem
from shipyard.ships.auto_place import auto_placed
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import with_slot, with_slots
from shipyard.ships.enums import FRONT, LARGER_SLOTS, SECTIONS, Location, SystemSize
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_address import Address
from shipyard.ships.slot_context import HullContext
from shipyard.ships.statistics import evaluate

MOST_LAYERS = 7  # that are tried in every section


def placed(
    hull: Design, fitted: Sequence[tuple[RequestedSystem, Sequence[Slot]]], ddr: str
) -> tuple[Design, list[Slot]]:
    """Put pasted systems into a hull's slots, and return the design and those that did not fit.

    Systems with no stated slot are placed automatically, and the stated `ddr` shows where armor
    goes.
    """
    design = hull
    systems = hull.catalog.system
    # These are the systems that the text gives no place, by size.
    whole: list[Slot] = []
    thirds: list[Slot] = []
    halves: list[Slot] = []
    for wanted, slots in fitted:
        if wanted.size == SystemSize.LARGER:
            slots = [slot.edit(larger=True) for slot in slots]
        if wanted.floats:
            is_spinal = systems[slots[0].system].location == Location.SPINAL
            loose = {SystemSize.SMALLER: thirds, SystemSize.HALF: halves}.get(wanted.size, whole)
            loose.extend(slots[:1] if is_spinal else slots)
        elif wanted.size == SystemSize.LARGER:
            rest = [Slot(system=slots[0].system, larger=True)] * (LARGER_SLOTS - 1)
            slots = [each for slot in slots for each in (slot, *rest)]
        for place, slot in zip(wanted.places, slots, strict=False):
            if wanted.size == SystemSize.HALF and design.slot(place.whole).is_empty:
                design = with_slot(design, place.whole, Slot(halves=(Slot(),)))
            design = with_slot(design, place, slot)
    whole += [Slot(smaller=tuple(thirds[i : i + 3])) for i in range(0, len(thirds), 3)]
    whole += [Slot(halves=tuple(halves[i : i + 2])) for i in range(0, len(halves), 2)]
    layers = [slot for slot in whole if slot.system and systems[slot.system].ddr]
    sections = _armored(layers, ddr, HullContext.of(hull, hull.catalog))
    armor = list(zip(layers, sections, strict=True))
    others = [(slot, "") for slot in whole if slot not in layers]
    return auto_placed(design, armor + others)


def _armored(layers: list[Slot], ddr: str, frame: HullContext) -> Sequence[str]:
    """Choose a hull section (front, central or rear) for each armor system of a pasted ship.

    Return the arrangement that gives the armor rating (dDR) stated in the text. If none does,
    spread the armor over the sections in turn.
    """
    figures = re.findall(r"\d{1,9}|∞", ddr.partition("+")[0].replace(",", ""))
    stated = [math.inf if figure == "∞" else int(figure) for figure in (figures * 3)[:3]]
    covered = [
        section for section, figure in zip(SECTIONS, stated, strict=False) if figure
    ] or SECTIONS
    in_turn = [covered[index % len(covered)] for index in range(len(layers))]
    if not stated or len(layers) > MOST_LAYERS:
        return in_turn
    thicknesses = [_thickness(slot, frame) for slot in layers]
    for way in (in_turn, *product(SECTIONS, repeat=len(layers))):
        totals = dict.fromkeys(SECTIONS, 0.0)
        for section, thickness in zip(way, thicknesses, strict=True):
            totals[section] += thickness
        sums = list(totals.values())
        if stated in (sums, [each * 10 for each in sums]):
            return way
    return in_turn


def _thickness(layer: Slot, frame: HullContext) -> float:
    part = InstalledSystem(frame, Address(FRONT, 1), layer)
    if any(option.ddr_infinite for option in part.options):
        return math.inf
    return float(part.ddr)


def with_usual_fuel(design: Design) -> Design:
    """Return a design whose tanks name their fuel only where it is not their engines' default."""
    unstated = with_slots(design, lambda _, slot: slot.edit(fuel="") if slot.fuel else slot)
    usual = {tank.address: fuel for tank, fuel in evaluate(unstated).tanks}

    def simplest(address: Address, slot: Slot) -> Slot:
        if usual.get(address) == slot.fuel:
            return unstated.slot(address)
        return slot

    return with_slots(design, simplest)
