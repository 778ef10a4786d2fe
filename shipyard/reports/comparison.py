"""Ships side by side."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.address import Address, addresses
from shipyard.ships.describe import details
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.statistics import Stats, evaluate
from shipyard.units import DASH, money, number, signed

LESS_IS_BETTER = ("cost",)
NO_BEST = ("lwt", "occ_crew", "power_needed")


class Line(NamedTuple):
    label: str
    cells: list[str]
    marked: list[bool]  # the best figure, or a slot that differs from the first ship's


def parent_first(designs: Sequence[Design]) -> list[Design]:
    parents = {design.variant_of for design in designs}
    return sorted(designs, key=lambda design: (design.name not in parents, bool(design.variant_of)))


def _value(stats: Stats, key: str) -> Fraction | float | None:
    figure = next(figure for name, figure in stats.figures.items() if name == key)
    endless_fuel = key == "delta_v_mps" and stats.drive and not figure
    endless_armor = any(key == f"ddr_{each}" and stats.indestructible(each) for each in SECTIONS)
    return math.inf if endless_fuel or endless_armor else figure.value if figure else None


def figure_lines(designs: Sequence[Design]) -> list[Line]:
    all_stats, unmarked = [evaluate(design) for design in designs], [False] * len(designs)
    lines = [Line("Hull", [f"TL{d.tl} SM+{d.sm}" for d in designs], unmarked)]
    for key, label in FIGURE_NAMES.items():
        values = [_value(stats, key) for stats in all_stats]
        known = [value for value in values if value is not None]
        if not known:
            continue
        best = min(known) if key in LESS_IS_BETTER else max(known)
        show = {"cost": money, "hnd": signed}.get(key)
        cells = [
            DASH if v is None else "∞" if v == math.inf else show(v) if show else number(v)
            for v in values
        ]
        contested = key not in NO_BEST and len(set(values)) > 1
        lines.append(Line(label, cells, [contested and value == best for value in values]))
    return lines


def slot_lines(designs: Sequence[Design]) -> list[Line]:
    """Only the slots in which some ship differs from the first."""
    all_stats = [evaluate(design) for design in designs]

    def described(stats: Stats, address: Address) -> str:
        parts = [part for at, part in stats.installed.items() if at.whole == address]
        if len(parts) == 1 and (facts := details(parts[0])):
            return f"{parts[0].system.name} ({', '.join(facts)})"
        return ", ".join(part.system.name for part in parts) or DASH

    lines = []
    for address in addresses():
        differs = [design.slot(address) != designs[0].slot(address) for design in designs]
        if any(differs):
            lines.append(
                Line(str(address), [described(stats, address) for stats in all_stats], differs)
            )
    features = [", ".join(f.name for f in stats.frame.features) or DASH for stats in all_stats]
    if len(set(features)) > 1:
        lines.append(Line("Features", features, [each != features[0] for each in features]))
    return lines
