"""This module gives a ship's figures as plain data, for JSON and the Python API."""

from fractions import Fraction
from typing import Any

from shipyard.ships.checks import problems_of
from shipyard.ships.design import Design
from shipyard.ships.enums import SECTIONS
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import Stats, as_it_stands, evaluate, stack_delta_v
from shipyard.ships.supplies_and_costs import rocket_fuel_cost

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
    """Turn an exact number into an int if it is whole, or else into a float."""
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)


def _figures(stats: Stats) -> dict[str, object]:
    data: dict[str, object] = {}
    for key, figure in stats.figures.items():
        if key in KEYS:
            data[key] = json_number(figure.value) if figure else None
    data["occ"] = str(stats.occupancy)
    data["ddr"] = [json_number(figure.value) for figure in stats.ddr]
    data["indestructible"] = [stats.indestructible(section) for section in SECTIONS]
    return data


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
    delta_v = stack_delta_v(stats)
    return {
        "name": design.name,
        "tl": design.tl,
        "sm": design.sm,
        **_figures(stats),
        "total_delta_v_mps": json_number(delta_v.value) if delta_v else None,
        "fill_cost": json_number(rocket_fuel_cost(stats).value),
        "monthly_cost": json_number(monthly_costs(stats).total.value),
        "damage": _damage(as_it_stands(design)),
        "problems": [
            {"severity": each.severity, "message": each.message} for each in problems_of(stats)
        ],
    }
