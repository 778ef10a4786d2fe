"""This module works out docking fees, and charges one at the port where a voyage ends."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from shipyard.campaign.campaign import Vessel
from shipyard.campaign.entries import Stow
from shipyard.campaign.vessel_state import MINUTE, LogLine, Payment, PaymentCategory
from shipyard.campaign.work_out_vessel_voyage import VesselVoyage
from shipyard.maps.map_model import Place
from shipyard.ports.docking import docking_fee, docking_rate
from shipyard.ports.port_rules import PortGrade
from shipyard.ports.worlds import port_grade
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.units import ZERO


class DockingFee(NamedTuple):
    """This is the fee that falls due at the end of one leg of one of a vessel's voyages."""

    voyage: int
    leg: int
    amount: Fraction


def last_call(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Return a voyage's lines from the leg that brought it to the place where they end.

    There are none if it is between places, or has not left its first.
    """
    if not (lines and lines[-1].position.place):
        return ()
    for number in reversed(range(len(lines) - 1)):
        if lines[number].position.identity != lines[-1].position.identity:
            return lines[number + 1 :] if lines[number + 1].leg is not None else ()
    return ()


def arrival_in(trip: VesselVoyage) -> LogLine | None:
    """Return the line of a voyage's last leg, if that ends at a place and it has been elsewhere.

    Return None if the vessel paid to dock there while that was still a stopover.
    """
    last = next((line for line in reversed(trip.lines) if line.leg is not None), None)
    if last is None or not last.position.place or trip.end.stranded:
        return None
    has_moved = any(line.position.identity != last.position.identity for line in trip.lines)
    has_paid = any(line.result and line.result.docking for line in last_call(trip.lines))
    return last if has_moved and not has_paid else None


@lru_cache(maxsize=256)
def _listed_fee(ship: Design, grade: PortGrade) -> int | None:
    stats = evaluate(ship)
    return docking_fee(stats, grade) if docking_rate(stats, grade) else None


def fee_for_vessel(vessel: Vessel, ship: Design | None, grade: PortGrade) -> Fraction:
    """Return what a vessel pays at a port of some grade, after its patron and the GM's figure."""
    listed = _listed_fee(ship, grade) if ship else None
    terms = vessel.running_costs
    if listed is None or (terms and terms.patron):
        return ZERO
    if terms and terms.docking is not None:
        return terms.docking
    return Fraction(listed)


def fee_on_arrival(vessel: Vessel, arrival: LogLine, place: Place, seed: int) -> DockingFee | None:
    assert arrival.leg is not None
    fee = fee_for_vessel(vessel, arrival.state.ship, port_grade(place, seed))
    return DockingFee(arrival.stage, arrival.leg, fee) if fee else None


def _boards_at_once(arrival: LogLine, following: LogLine | None) -> bool:
    if following is None or type(following.entry) is not Stow:
        return False
    return following.is_planned == arrival.is_planned and following.hours <= arrival.hours + MINUTE


def with_docking(lines: Sequence[LogLine], planned: Sequence[DockingFee]) -> list[LogLine]:
    """Add to a vessel's log the docking fees that are stored in it, and those of its plans."""
    ahead = {(fee.voyage, fee.leg): fee.amount for fee in planned}
    found = []
    for line, following in zip_longest(lines, lines[1:]):
        if line.leg is not None and line.result:
            fee = ahead.get((line.stage, line.leg)) if line.is_planned else line.result.docking
            if fee and not _boards_at_once(line, following):
                paid = Payment(PaymentCategory.DOCKING, f"Docking at {line.position.place}", -fee)
                line = line._replace(payments=(*line.payments, paid))
        found.append(line)
    return found
