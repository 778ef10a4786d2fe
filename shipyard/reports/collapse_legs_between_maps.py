"""This module finds the legs that take a ship from one map to another, to show as one row."""

from itertools import groupby

from shipyard.reports.voyage_brief import date_text, fuel_texts
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.units import duration


def _is_between_maps(row: PlannedLeg) -> bool:
    """Say whether a voyage's leg takes the main ship from one map to another.

    A shuttle's leg does not count, since its fuel is not the ship's and it needs its own row in the
    table of legs.
    """
    return bool(row.step.leg.trace and row.step.leg.trace.between_maps and not row.step.craft)


def foldable_legs(plan: Plan) -> dict[int, range]:
    """Find the consecutive legs of a voyage that a table can collapse into one summary row.

    These are legs that carry the ship from one map to another. Each group is a range of leg
    indexes, keyed by its first. A group in which the voyage fails is never collapsed.
    """
    if not any(each.within for each in plan.voyage.waypoint):
        return {}
    folds = {}
    for is_between_maps, run in groupby(plan.rows, _is_between_maps):
        rows = list(run)
        if is_between_maps and len(rows) > 1 and not any(row.ended for row in rows):
            first = rows[0].step.index
            folds[first] = range(first, rows[-1].step.index + 1)
    return folds


def fold_texts(plan: Plan, fold: range) -> tuple[str, ...]:
    """Return the title, time, delta-V, fuel and date for a row that sums up several voyage legs."""
    rows = plan.rows[fold.start : fold.stop]
    first, *others = (row.step.leg.title for row in rows)
    title = ", ".join([first, *(each[:1].lower() + each[1:] for each in others)])
    known = [row.hours for row in rows if row.hours is not None]
    hours = sum(known) if known else None
    left = fuel_texts(plan, rows[-1])
    return title, duration(hours), left.delta_v, left.fuel, date_text(plan, rows[-1])
