"""A ship's figures for programs."""

from fractions import Fraction
from typing import Any

from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.kinds import SECTIONS
from shipyard.ships.statistics import Stats, as_it_stands, evaluate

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


def _figures(stats: Stats) -> dict[str, object]:
    figures = ((key, figure) for key, figure in stats.figures.items() if key in KEYS)
    return {
        **{key: json_number(figure.value) if figure else None for key, figure in figures},
        "occ": str(stats.occupancy),
        "ddr": [json_number(figure.value) for figure in stats.ddr],
        "indestructible": [stats.indestructible(section) for section in SECTIONS],
    }


def _damage(now: Stats) -> dict[str, object] | None:
    damage = now.condition.damage
    if damage is None:
        return None
    return {
        "dhp_lost": damage.dhp_lost,
        "dhp_left": json_number(now.dhp_left),
        "systems": dict(damage.systems),
        "now": _figures(now),
    }


def ship_data(design: Design) -> dict[str, Any]:
    stats = evaluate(design)
    return {
        "name": design.name,
        "tl": design.tl,
        "sm": design.sm,
        **_figures(stats),
        "damage": _damage(as_it_stands(design)),
        "problems": [{"severity": p.severity, "message": p.message} for p in problems_of(stats)],
    }
