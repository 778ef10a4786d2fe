"""This module works out how much cargo and how many craft are lost with a hold or a hangar."""

from fractions import Fraction

from shipyard.ships.design import Design
from shipyard.ships.enums import Harm
from shipyard.ships.statistics import as_it_stands
from shipyard.travel.bill_and_loss_records import BillsAndLosses
from shipyard.units import ZERO


def _room(ship: Design) -> tuple[Fraction, Fraction]:
    """Return the capacity in tons of a ship's holds, and that of its hangars.

    A destroyed hold or hangar does not count, but a disabled one does.
    """
    parts = [part for part in as_it_stands(ship).aboard if part.harm != Harm.DESTROYED]
    holds = sum((part.cargo_tons for part in parts), ZERO)
    hangars = sum((part.hangar_tons for part in parts), ZERO)
    return holds, hangars


def _share_lost(had: Fraction, has: Fraction) -> Fraction:
    return 1 - has / had if has < had else ZERO


def losses_between(before: Design | None, after: Design | None) -> BillsAndLosses:
    """Return the fractions of a ship's cargo and carried craft that new damage destroys."""
    if before is None or after is None or before.damage.systems == after.damage.systems:
        return BillsAndLosses()
    old_holds, old_hangars = _room(before)
    holds, hangars = _room(after)
    return BillsAndLosses(
        cargo_lost=_share_lost(old_holds, holds), craft_lost=_share_lost(old_hangars, hangars)
    )
