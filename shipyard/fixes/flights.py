"""Fixes that change how or when a leg is flown."""

from collections.abc import Iterator

from shipyard.fixes.trials import Fix, Search, first_that_works, short_step
from shipyard.travel.edits import with_changed
from shipyard.travel.kinds import SPACE, WELL
from shipyard.travel.plan import Plan, flights_ahead
from shipyard.travel.shuttles import with_shuttles


def slower_cruise(plan: Plan) -> Search:
    ahead = list(enumerate(plan.voyage.leg))[plan.voyage.played :]
    cruising = {index for index, leg in ahead if leg.kind in SPACE and leg.cruise}
    voyage = with_changed(plan.voyage, cruising, lambda leg: leg.edit(cruise=None))
    detail = "This clears each cruise speed that is typed on a leg."
    fix = Fix("Cruise as fast as the fuel allows", voyage, plan.ship, detail)
    return (yield from first_that_works([fix] if cruising else []))


def _windows_for(plan: Plan, index: int) -> Iterator[Fix]:
    from shipyard.maps.windows import opening_of, with_transfer
    from shipyard.travel.orbit_search import next_windows

    crossing, now, _ = opening_of(plan, index)
    aerobrake = plan.voyage.leg[index].aerobrake
    for window in next_windows(crossing, now.hours / 24, aerobrake):
        day = now.plus(window.depart * 24 - now.hours)
        voyage = with_transfer(plan, index, window, aerobrake)
        detail = f"Leg {index + 1} then takes the cheapest orbit of that launch window."
        yield Fix(f"Wait until {day.text} for the launch window", voyage, plan.ship, detail)


def launch_window(plan: Plan) -> Search:
    step = short_step(plan)
    if not (step and step.index in flights_ahead(plan)):
        return None
    return (yield from first_that_works(_windows_for(plan, step.index)))


def by_shuttle(plan: Plan) -> Fix | None:
    step = plan.last.step if plan.last else None
    if not (step and step.leg.kind in WELL and not step.craft):
        return None
    voyage = with_shuttles(plan.voyage, plan.ship, range(len(plan.voyage.leg)))
    if not (name := voyage.leg[step.index].craft):
        return None
    return Fix(f"Stay in orbit, and send {name}", voyage, plan.ship)
