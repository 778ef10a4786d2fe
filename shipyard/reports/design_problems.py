"""This module lists a ship design's problems for the ship editor.

Empty slots are shown as work still to do, rather than as errors.
"""

from collections.abc import Sequence
from typing import NamedTuple

from shipyard.ships.checks import Problem
from shipyard.ships.enums import Severity
from shipyard.ships.slot_address import Address
from shipyard.units import counted


class DesignFinding(NamedTuple):
    """This is one line in the ship editor's list of a design's problems."""

    severity: Severity | None  # None for slots to fill
    text: str
    slot: Address | None


def findings(problems: Sequence[Problem]) -> list[DesignFinding]:
    """List a ship design's problems in the order in which the ship editor shows them.

    Errors come first, then one line that counts the empty slots, then the lesser problems.
    """
    found = [
        DesignFinding(each.severity, each.message, each.slot)
        for each in problems
        if not each.is_empty_slot
    ]
    empty = [each.slot for each in problems if each.is_empty_slot and each.slot]
    if empty:
        first = min(empty, key=lambda slot: (slot.stage, slot.is_core))
        errors = sum(each.severity == Severity.ERROR for each in found)
        found.insert(errors, DesignFinding(None, f"{counted(len(empty), 'slot')} to fill", first))
    return found


def legality_summary(problems: Sequence[Problem]) -> tuple[str, Severity | None]:
    """Sum up a design's problems in a few words, and return the severity to show them with.

    While there are only slots to fill, that is the severity of a note.
    """
    found = findings(problems)
    if not found or found[0].severity == Severity.NOTE:
        return "Legal", None
    worst = found[0].severity
    if worst is None:
        return found[0].text, Severity.NOTE
    return counted(sum(each.severity == worst for each in found), worst), worst
