"""This module writes a fleet's figures, a voyage's legs or a campaign's ledger as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence

from shipyard.campaign.journal_text import Journal
from shipyard.pausable_work import Work
from shipyard.reports.ship_json import json_number, ship_data
from shipyard.reports.stat_block_notes import damage_summary
from shipyard.reports.stat_line import FIGURE_NAMES
from shipyard.reports.voyage_brief import distance_text, terrain_text, weather_shown
from shipyard.ships.design import Design
from shipyard.ships.statistics import evaluate
from shipyard.ships.system_descriptions import DECADE
from shipyard.travel.plan import Plan
from shipyard.workspace.library.fleet_totals import FleetLine, total_of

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


def _clean(cell: object) -> object:
    """Make a value safe and tidy for a spreadsheet's cell."""
    if isinstance(cell, float):
        return float(f"{cell:.12g}")  # leaves out a float's noise, as in 70.91279999999999
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"  # or the spreadsheet would run it as a formula
    return cell


def _csv(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_clean, row) for row in rows)
    return out.getvalue()


def fleet_csv(designs: Sequence[Design]) -> Work[str]:
    armor = ("Front dDR", "Central dDR", "Rear dDR")
    rows: list[list[object]] = [
        [
            "Name",
            "TL",
            "SM",
            *(FIGURE_NAMES[key] for key in SHIP_COLUMNS),
            "Occ",
            *armor,
            "Tags",
            "Damage",
        ]
    ]
    for design in designs:
        data = ship_data(design)
        figures = (data[key] for key in ("name", "tl", "sm", *SHIP_COLUMNS, "occ"))
        sections = zip(data["ddr"], data["indestructible"], strict=True)
        ddr = ["∞" if is_indestructible else value for value, is_indestructible in sections]
        damage = damage_summary(evaluate(design), DECADE)
        rows.append([*figures, *ddr, ", ".join(design.tags), damage])
        yield
    return _csv(rows)


def totals_csv(lines: Sequence[FleetLine]) -> str:
    rows = [line._asdict() | {"tons": float(line.tons)} for line in (*lines, total_of(lines))]
    return _csv(
        [
            ("Design", "Ships", "Cost", "Crew", "Tons", "Monthly cost"),
            *(list(row.values()) for row in rows),
        ]
    )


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
    start = journal.start
    opening = json_number(journal.opening_balance)
    rows = (
        [
            line.date.iso or line.date.text,
            line.vessel,
            line.account.capitalize(),
            line.text,
            json_number(line.amount),
            json_number(line.balance),
            json_number(line.profit),
            "Planned" if line.is_planned else "Done",
        ]
        for line in journal.ledger
    )
    first = [start.iso or start.text, "", "", "At the start", None, opening, None, "Done"]
    return _csv([head, first, *rows])
