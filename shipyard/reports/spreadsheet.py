"""A fleet's stat lines or a voyage's legs as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from shipyard.reports.brief import distance_text, terrain_text, weather_shown
from shipyard.reports.ship_data import json_number, ship_data
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.design import Design
from shipyard.travel.plan import Plan

SHIP_COLUMNS = (
    "dst_hp",
    "hnd",
    "sr",
    "ht",
    "accel_g",
    "delta_v_mps",
    "lwt",
    "load",
    "ftl",
    "air_mph",
    "cost",
)


def _as_text(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _csv(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return out.getvalue()


def fleet_csv(designs: Sequence[Design]) -> str:
    armor = ("Front dDR", "Central dDR", "Rear dDR")
    rows: list[list[object]] = [
        ["Name", "TL", "SM", *(FIGURE_NAMES[k] for k in SHIP_COLUMNS), "Occ", *armor, "Tags"]
    ]
    for design in designs:
        data = ship_data(design)
        figures = (data[key] for key in ("name", "tl", "sm", *SHIP_COLUMNS, "occ"))
        ddr = (
            "∞" if endless else n
            for n, endless in zip(data["ddr"], data["indestructible"], strict=True)
        )
        rows.append([*figures, *ddr, ", ".join(design.tags)])
    return _csv(rows)


def legs_csv(plans: Sequence[Plan]) -> str:
    head = [
        "Voyage",
        "Leg",
        "Name",
        "Kind",
        "Craft",
        "Distance",
        "Terrain",
        "Weather",
        "Hours",
        "Fuel left",
        "Unit",
    ]
    rows = (
        [
            plan.voyage.name,
            row.step.index + 1,
            row.step.leg.title,
            row.step.leg.kind,
            row.rule.craft.name,
            distance_text(row.step.leg),
            terrain_text(row),
            weather_shown(row),
            row.hours,
            json_number(row.fuel_left),
            row.rule.unit,
        ]
        for plan in plans
        for row in plan.rows
    )
    return _csv([head, *rows])
