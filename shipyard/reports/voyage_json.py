"""This module gives a voyage's figures as plain data, for JSON and the Python API."""

from pathlib import Path
from typing import Any

from shipyard.errors import InputError
from shipyard.files.voyages import open_voyage
from shipyard.reports.ship_json import json_number
from shipyard.reports.voyage_verdict import verdict, warnings
from shipyard.travel.plan import Plan
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage_odds import Forecast


def open_plan(path: Path) -> tuple[Plan, str]:
    """Open a voyage's file and plan it.

    Also return a notice for the GM if the stored copy of the ship had to be used.
    """
    opened = open_voyage(path)
    plan = Plan(opened.voyage, opened.ship)
    if plan.last and plan.last.step.incomplete:
        raise InputError(f"{path}: leg {plan.last.step.index + 1}: {plan.obstacle}")
    return plan, opened.notice


def voyage_data(plan: Plan, odds: Forecast) -> dict[str, Any]:
    return {
        "name": plan.voyage.name,
        "legs": [
            {
                "kind": row.step.leg.kind,
                "fuel_left": json_number(row.fuel_left),
                "delta_v_left": json_number(row.delta_v_left),
                "hours": row.hours,
                "dry_chance": odds.dry.get(row.step.index, 0.0),
            }
            for row in plan.rows
        ],
        "stranded_leg": plan.stranded_leg,
        "blocked_leg": plan.blocked_leg,
        "odds": {"arrive": odds.arrive, "mean_hours": odds.mean_hours, "mishaps": odds.mishaps},
        "cost": json_number(costs(plan).value),
        "verdict": verdict(plan),
        "warnings": warnings(plan),
        "log": [entry.text for entry in plan.voyage.log],
    }
