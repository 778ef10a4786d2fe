"""The legs from one map to another, which a table may show as one row."""

from itertools import groupby

from shipyard.reports.brief import date_text, fuel_texts
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.units import duration


def _is_between_maps(row: PlannedLeg) -> bool:
    """A shuttle's leg keeps its own row, since its fuel is not the ship's."""
    return bool(row.step.leg.trace and row.step.leg.trace.between_maps and not row.step.craft)


def folds_of(plan: Plan) -> dict[int, range]:
    """By each one's first leg. One in which the voyage comes to grief is never folded."""
    if not any(each.within for each in plan.voyage.waypoint):
        return {}
    runs = (list(rows) for is_fold, rows in groupby(plan.rows, _is_between_maps) if is_fold)
    return {
        rows[0].step.index: range(rows[0].step.index, rows[-1].step.index + 1)
        for rows in runs
        if len(rows) > 1 and not any(row.ended for row in rows)
    }


def fold_texts(plan: Plan, fold: range) -> tuple[str, ...]:
    """Its title, time, two fuels and date."""
    rows = plan.rows[fold.start : fold.stop]
    first, *others = (row.step.leg.title for row in rows)
    title = ", ".join([first, *(each[:1].lower() + each[1:] for each in others)])
    known = [row.hours for row in rows if row.hours is not None]
    hours = sum(known) if known else None
    return title, duration(hours), *fuel_texts(plan, rows[-1]), date_text(plan, rows[-1])
