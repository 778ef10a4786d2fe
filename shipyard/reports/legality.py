"""A design's problems as its editor words them: an empty slot is work to do, not a fault."""

from collections.abc import Sequence
from typing import NamedTuple

from shipyard.ships.address import Address
from shipyard.ships.checks import Problem
from shipyard.ships.kinds import Severity
from shipyard.units import counted


class Finding(NamedTuple):
    severity: Severity | None  # None for slots to fill
    text: str
    slot: Address | None


def findings(problems: Sequence[Problem]) -> list[Finding]:
    """Errors, then all the empty slots as one, then the rest."""
    found = [Finding(p.severity, p.message, p.slot) for p in problems if not p.is_empty_slot]
    if empty := [problem.slot for problem in problems if problem.is_empty_slot and problem.slot]:
        first = min(empty, key=lambda slot: (slot.stage, slot.is_core))
        errors = sum(each.severity == Severity.ERROR for each in found)
        found.insert(errors, Finding(None, f"{counted(len(empty), 'slot')} to fill", first))
    return found


def verdict(problems: Sequence[Problem]) -> tuple[str, Severity | None]:
    """In a few words, with a note's weight while there are only slots to fill."""
    found = findings(problems)
    if not found or found[0].severity == Severity.NOTE:
        return "Legal", None
    worst = found[0].severity
    if worst is None:
        return found[0].text, Severity.NOTE
    return counted(sum(each.severity == worst for each in found), worst), worst
