"""This module works out the speed and handling of a ship that walks on legs."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.number_breakdowns import Figure
from shipyard.ships.installed_system import InstalledSystem
from shipyard.ships.slot_context import HullContext
from shipyard.units import counted

SMALLEST_WALKER = 4  # the SM for which the table gives Hnd


class GroundPerformance(NamedTuple):
    """This is how a ship performs when it walks on its legs."""

    legs: int
    accel: Fraction  # yards a second, each second
    speed: Fraction  # yards a second
    hnd: Figure
    sr: Figure

    @property
    def mph(self) -> Fraction:
        return 2 * self.speed


def ground_performance(
    frame: HullContext, parts: Sequence[InstalledSystem]
) -> GroundPerformance | None:
    """Work out a walker's speed and handling, or return None if it cannot walk.

    One leg draws the power for them all, so none moves if that leg has no power.
    """
    legs = [part for part in parts if part.system.leg and part.on]
    count = math.floor(sum(part.share for part in legs))
    tables = frame.catalog.tables
    if not (count and tables.leg_speed) or any(part.unpowered for part in legs):
        return None
    listed = min(count, max(tables.leg_speed))
    label = counted(count, "leg")
    speed = tables.leg_speed.at(listed) + (count - listed) * tables.further_leg_speed
    winged = any(feature.wings for feature in frame.features)
    hnd = Figure.given(label, tables.leg_hnd.at(listed))
    hnd = hnd.plus(f"SM+{frame.sm}", SMALLEST_WALKER - frame.sm)
    if frame.streamlined or winged:
        hnd = hnd.plus("Streamlined or winged", -1)
    sr = Figure.given(label, tables.leg_sr.at(listed))
    if frame.streamlined and winged:
        sr = sr.plus("Streamlined and winged", -1)
    return GroundPerformance(count, tables.leg_accel.at(listed), speed, hnd, sr)
