"""This module says what makes a ship hard to hit or to find, for its fight sheet."""

from collections.abc import Iterator

from shipyard.reports.stat_block_notes import ShipNote
from shipyard.ships.catalog_items import System
from shipyard.ships.statistics import Stats
from shipyard.units import signed

STREAMLINED_END_ON = -1  # to hit the front or the rear of a streamlined hull
CLOAKED_BUT_FOUND = -4  # to hit
OF_SIGHT = "to be seen"  # ends the catalog's remark on whatever changes that roll


def _jammers(stats: Stats) -> Iterator[tuple[System, int]]:
    """Yield each kind of running system that changes a roll to hit, with how many of it count."""
    parts = [part for part in stats.running if part.system.to_hit_mod]
    for name in dict.fromkeys(part.system.name for part in parts):
        alike = [part for part in parts if part.system.name == name]
        system = alike[0].system
        count = int(sum(part.share for part in alike))
        if count:
            yield system, min(count, system.max_installed or count)


def _cloaks(stats: Stats) -> list[System]:
    systems = {part.system.name: part.system for part in stats.running}
    return [system for system in systems.values() if system.detection_mod]


def _to_hit(stats: Stats) -> Iterator[str]:
    smaller = sum(part.system.outer_sm_mod for part in stats.running)
    yield f"{signed(stats.design.sm + smaller)} for its size"
    for system, count in _jammers(stats):
        name = f"{count}× {system.name}" if count > 1 else system.name
        text = f"{signed(system.to_hit_mod * count)} for {name}"
        if system.to_hit_mod < 0:
            text += ", or half that if the attacker has a tactical or multipurpose array"
        yield text
    for system in _cloaks(stats):
        if system.detection_mod < CLOAKED_BUT_FOUND:
            yield f"{signed(system.detection_mod)} while cloaked, or {CLOAKED_BUT_FOUND} once found"
    if stats.design.streamlined:
        yield f"{STREAMLINED_END_ON} at the front or rear of its streamlined hull"


def _dodge(stats: Stats) -> Iterator[str]:
    if not (stats.drive and stats.hnd):
        yield "None in space, since it has no drive"
        return
    yield "Half of Piloting, rounded up"
    if stats.hnd.value:
        yield f"{signed(stats.hnd.value)} for Hnd"
    if jammers := sum(count for system, count in _jammers(stats) if system.to_hit_mod < 0):
        yield f"+{jammers} for ECM"
    yield "+1 while it evades"
    yield "+1, +2 or +3 in turns of 1, 3 or 10 minutes"


def _to_detect(stats: Stats) -> Iterator[str]:
    for system in _cloaks(stats):
        yield f"{signed(system.detection_mod)} for its {system.name}"
    for feature in stats.frame.features:
        if penalty := feature.detection_penalty.at(stats.design.tl):
            yield f"{signed(-abs(penalty))} for its {feature.name}"
    for entry in (*stats.frame.features, *(part.system for part in stats.running)):
        if entry.remark.endswith(OF_SIGHT):
            yield f"{entry.remark} for its {entry.name}"


def defense_notes(stats: Stats) -> list[ShipNote]:
    """Return the modifiers to hit a ship, to its dodge and to detect it, where it has any."""
    notes = {"To hit it": _to_hit(stats), "Dodge": _dodge(stats), "To detect it": _to_detect(stats)}
    texts = {lead: "; ".join(dict.fromkeys(facts)) for lead, facts in notes.items()}
    return [ShipNote(lead, f"{text}.") for lead, text in texts.items() if text]
