"""This module has Shipyard's own convention for how a rocket trades time against fuel."""

from shipyard.travel.kinds import LegKind, Pace
from shipyard.travel.movements import Movement
from shipyard.units import AU_KM

STEADY_SHARE = 0.1  # of the full tanks
STEADY_SECONDS = 2 * 3600  # Steady spends nothing to arrive sooner than this
THRIFT = 4  # Thriftiest spends a quarter of what Steady does, and may take four times as long
SHORT_RUN_KM = float(AU_KM) / 10  # Jupiter's jump point lies just within this


def usual_pace(movement: Movement) -> Pace:
    """Return the pace of a movement for which the GM has named none.

    That is Fastest between planets, and Steady where Fastest would burn much to save little.
    """
    head = movement.head
    if head.kind != LegKind.INTERPLANETARY:
        return Pace.STEADY
    if movement.crossing:
        return Pace.STEADY if movement.crossing.is_local else Pace.FASTEST
    is_short = movement.km is not None and float(movement.km) < SHORT_RUN_KM * movement.scale
    is_a_run = head.trace is not None and head.trace.between_maps
    if is_a_run or (is_short and not head.km_between_worlds):
        return Pace.STEADY
    return Pace.FASTEST
