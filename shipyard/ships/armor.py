"""This module adds up the layers of armor on each section of a hull."""

import math
from collections.abc import Sequence

from shipyard.number_breakdowns import Figure
from shipyard.ships.enums import HullSection
from shipyard.ships.installed_system import InstalledSystem, total
from shipyard.ships.slot_context import HullContext

SPREAD_REMAINDER = (1, 3, 2)  # which point left over goes to the front, central and rear hull


def armor_layers(
    frame: HullContext, parts: Sequence[InstalledSystem], section: HullSection
) -> list[InstalledSystem]:
    """Return the armor that still protects a hull section, outermost layer first."""
    layers = (part for part in parts if part.system.ddr and part.address.section == section)
    outlasts_ruin = frame.catalog.tables.destroyed_armor_keeps_ddr
    return [part for part in layers if (part.intact or outlasts_ruin) and not part.unpowered]


def section_ddr(frame: HullContext, armor: Sequence[Sequence[InstalledSystem]]) -> list[Figure]:
    """Return the dDR of each hull section, given the layers of armor on each."""
    sums = [total(layers, lambda part: part.ddr) for layers in armor]
    figures = [each.becomes("Rounded down", math.floor(each.value)) for each in sums]
    for feature in frame.features:
        if feature.spreads_armor:
            third, left_over = divmod(math.floor(sum(each.value for each in sums)), len(sums))
            return [
                figure.becomes(feature.name, third + int(left_over >= turn))
                for figure, turn in zip(figures, SPREAD_REMAINDER, strict=True)
            ]
    return figures
