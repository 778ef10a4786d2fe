"""This module shares a rocket's delta-V among its movements between two refuellings.

Amounts are in mps. No share depends on what another movement turns out to spend. That is what keeps
more delta-V, or more thrust, from ever making a trip slower.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from shipyard.travel.enums import LegKind, Pace
from shipyard.travel.leg_grouping import Movement
from shipyard.units import AU_KM

# Flights within this ratio of the longest share one cruise speed. A shorter one goes slower, since
# with more thrust it would otherwise take more from the long ones than it saved.
LIKE_LENGTH = 3
HAIR = 1e-9


STEADY_SHARE = 0.1  # of the full tanks
STEADY_SECONDS = 2 * 3600  # Steady spends nothing to arrive sooner than this
THRIFT = 4  # Thriftiest spends a quarter of what Steady does, and may take four times as long
SHORT_RUN_KM = float(AU_KM) / 10  # Jupiter's jump point lies just within this


class Demand(NamedTuple):
    """A Demand says how much delta-V one flight of a voyage can use, from the least to the most."""

    least: float  # with less, it cannot be flown
    safe: float  # with this, it can be flown whatever day it is reached on
    wanted: float  # by its pace, or at Fastest by Steady's
    most: float  # more would save no time
    overhead: float = 0  # the part that buys no speed
    miles: float = 0

    @classmethod
    def fixed(cls, cost: float) -> "Demand":
        return cls(cost, cost, cost, cost)

    def plus(self, cost: float) -> "Demand":
        least, safe, wanted, most, overhead = (each + cost for each in self[:5])
        return Demand(least, safe, wanted, most, overhead, self.miles)

    def times(self, factor: float) -> "Demand":
        least, safe, wanted, most, overhead = (each * factor for each in self[:5])
        return Demand(least, safe, wanted, most, overhead, self.miles)


def budgets(demands: Sequence[Demand], level: float, margin: float) -> list[float]:
    """Share a rocket's delta-V among the flights ahead, and return what each may spend.

    `level` is the delta-V in the tanks, and `margin` is the fraction of it kept back for safety.
    """
    least = [demand.least for demand in demands]
    affordable = sum(total <= level + HAIR for total in accumulate(least))
    if affordable < len(demands):
        # It flies on until the one that fails, without hurrying, so that the true lack shows.
        unhurried = [demand._replace(most=demand.wanted) for demand in demands[:affordable]]
        return budgets(unhurried, level, margin) + least[affordable:]

    safe = [demand.safe for demand in demands]
    if sum(safe) >= level:
        return _raised(least, safe, level)

    fixed = sum(demand.most for demand in demands if demand.least == demand.most)
    # The margin gives way before it would leave a short hop with nothing.
    kept_back = min(margin * (level - fixed), max(margin, 0.5) * (level - sum(safe)))
    total = level - kept_back
    wanted = [demand.wanted for demand in demands]
    if sum(wanted) >= total:
        return _raised(safe, wanted, total)

    hurrying = [demand.miles for demand in demands if demand.most > demand.wanted]
    longest = max(hurrying, default=0) or 1
    rates = [math.sqrt(min(1, LIKE_LENGTH * demand.miles / longest)) or 1 for demand in demands]
    most = [demand.most for demand in demands]
    overheads = [demand.overhead for demand in demands]
    return _raised(wanted, most, total, overheads, rates)


def _raised(
    floors: Sequence[float],
    ceilings: Sequence[float],
    total: float,
    bases: Sequence[float] = (),
    rates: Sequence[float] = (),
) -> list[float]:
    """Divide `total` delta-V among flights, and return shares that keep within each one's limits.

    All shares grow together, like water rising in jars, until the total is used. At a height of h,
    each share is its base plus h times its rate, kept between its floor and its ceiling.
    """
    if sum(ceilings) <= total:
        return list(ceilings)
    count = len(floors)
    jars = list(zip(floors, ceilings, bases or [0.0] * count, rates or [1.0] * count, strict=True))
    turns = []  # the heights at which a jar starts or stops filling
    for floor, ceiling, base, rate in jars:
        if ceiling > floor:
            turns += [((floor - base) / rate, rate), ((ceiling - base) / rate, -rate)]
    turns.sort()
    left = total - sum(floors)
    height = 0.0
    filling = 0.0  # the sum of the rates of the jars that are filling at this height
    for turn, change in turns:
        if filling > HAIR:
            poured = filling * (turn - height)
            if poured >= left:
                height += left / filling
                break
            left -= poured
        height = turn
        filling += change
    return [min(ceiling, max(floor, base + height * rate)) for floor, ceiling, base, rate in jars]


def usual_pace(movement: Movement) -> Pace:
    """Return how fast a rocket flies, at the cost of fuel, when the GM has not chosen.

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
