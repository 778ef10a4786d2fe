"""A fleet's stat lines or a voyage's legs as CSV."""

import csv
import io
from collections.abc import Generator, Iterable, Sequence

from shipyard.campaign.journal import Journal
from shipyard.reports.brief import distance_text, terrain_text, weather_shown
from shipyard.reports.ship_data import json_number, ship_data
from shipyard.reports.ship_notes import damage_summary
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.ships.describe import DECADE
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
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


def _clean(cell: object) -> object:
    """Twelve digits leave out a float's noise, as in 70.91279999999999."""
    return float(f"{cell:.12g}") if isinstance(cell, float) else _as_text(cell)


def _csv(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_clean, row) for row in rows)
    return out.getvalue()


def fleet_csv(designs: Sequence[Design]) -> Generator[None, None, str]:
    armor = ("Front dDR", "Central dDR", "Rear dDR")
    rows: list[list[object]] = [
        [
            "Name",
            "TL",
            "SM",
            *(FIGURE_NAMES[k] for k in SHIP_COLUMNS),
            "Occ",
            *armor,
            "Tags",
            "Damage",
        ]
    ]
    for design in designs:
        data = ship_data(design)
        figures = (data[key] for key in ("name", "tl", "sm", *SHIP_COLUMNS, "occ"))
        ddr = (
            "∞" if endless else n
            for n, endless in zip(data["ddr"], data["indestructible"], strict=True)
        )
        damage = damage_summary(evaluate(design), DECADE)
        rows.append([*figures, *ddr, ", ".join(design.tags), damage])
        yield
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
        "Delta-V left",
    ]
    rows = (
        [
            plan.voyage.name,
            row.step.index + 1,
            row.step.leg.title,
            row.step.leg.kind,
            row.rule.craft.name,
            distance_text(row.step),
            terrain_text(row),
            weather_shown(row),
            row.hours,
            json_number(row.fuel_left),
            row.rules[row.step.craft].unit,
            json_number(row.delta_v_left),
        ]
        for plan in plans
        for row in plan.rows
    )
    return _csv([head, *rows])


def ledger_csv(journal: Journal) -> str:
    head = ["Date", "Vessel", "Account", "Item", "Amount", "Balance", "Profit", "Status"]
    start, opening = journal.start, json_number(journal.opening_balance)
    rows = (
        [
            line.date.iso or line.date.text,
            line.vessel,
            line.account.capitalize(),
            line.text,
            *map(json_number, (line.amount, line.balance, line.profit)),
            "Planned" if line.is_planned else "Done",
        ]
        for line in journal.ledger
    )
    first = [start.iso or start.text, "", "", "At the start", None, opening, None, "Done"]
    return _csv([head, first, *rows])
