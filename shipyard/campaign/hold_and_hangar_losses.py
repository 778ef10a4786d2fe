"""This module works out how much cargo and how many craft a destroyed hold or hangar takes."""

from fractions import Fraction

from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.bills import BillsAndLosses
from shipyard.units import ZERO


def _room(ship: Design) -> tuple[Fraction, Fraction]:
    """Return the tons that a ship's holds and its hangars take. A disabled one still counts."""
    parts = [part for part in as_it_stands(ship).aboard if part.harm != Harm.DESTROYED]
    holds = sum((part.cargo_tons for part in parts), ZERO)
    hangars = sum((part.hangar_tons for part in parts), ZERO)
    return holds, hangars


def _share_lost(had: Fraction, has: Fraction) -> Fraction:
    return 1 - has / had if has < had else ZERO


def losses_between(before: Design | None, after: Design | None) -> BillsAndLosses:
    """Return the shares of the cargo and of the stowed craft that a ship's new damage destroys."""
    if before is None or after is None or before.damage.systems == after.damage.systems:
        return BillsAndLosses()
    old_holds, old_hangars = _room(before)
    holds, hangars = _room(after)
    return BillsAndLosses(
        cargo_lost=_share_lost(old_holds, holds), craft_lost=_share_lost(old_hangars, hangars)
    )
