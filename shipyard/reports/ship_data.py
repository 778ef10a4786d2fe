"""A ship's figures for programs."""

from fractions import Fraction
from typing import Any

from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.statistics import evaluate

KEYS = (
    "dst_hp",
    "hnd",
    "sr",
    "ht",
    "accel_g",
    "delta_v_mps",
    "lwt",
    "load",
    "ftl",
    "cost",
    "air_mph",
    "power_made",
    "power_needed",
)


def json_number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)


def ship_data(design: Design) -> dict[str, Any]:
    stats = evaluate(design)
    figures = {
        key: json_number(figure.value) if figure else None for key, figure in stats.figures.items()
    }
    return {
        "name": design.name,
        "tl": design.tl,
        "sm": design.sm,
        **{key: value for key, value in figures.items() if key in KEYS},
        "occ": str(stats.occupancy),
        "ddr": [json_number(figure.value) for figure in stats.ddr],
        "indestructible": [stats.indestructible(section) for section in SECTIONS],
        "problems": [{"severity": p.severity, "message": p.message} for p in problems_of(stats)],
    }
