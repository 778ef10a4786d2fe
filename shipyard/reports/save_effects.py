"""This module says what saving a design has done to the ships that follow it."""

from collections.abc import Sequence

from shipyard.units import counted, first_few
from shipyard.workspace.library.update_followers import ChangedShip

MOST_NAMED = 4


def _names(ships: Sequence[ChangedShip]) -> str:
    return first_few([" ".join(each.name.split())[:60] for each in ships], MOST_NAMED)


def effects_text(file_name: str, changed: Sequence[ChangedShip]) -> str:
    text = f"{counted(len(changed), 'other ship')} changed with {file_name}: {_names(changed)}."
    broken = [each for each in changed if each.new_errors]
    if len(broken) == 1:
        return f"{text} {_names(broken)} now breaks a rule. {broken[0].new_errors[0]}"
    if broken:
        return f"{text} {len(broken):,} now break a rule: {_names(broken)}."
    return text
