"""This module says in plain words how a planned voyage ends, and lists warnings for the GM."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.ships.supplies_and_costs import power_hours
from shipyard.travel.leg_log_text import is_braking, runs_dry, when_dry
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.rocket_physics import LIGHT
from shipyard.travel.total_cost import food_needed
from shipyard.units import AU_KM, Distance, chance, counted, duration, legs_named

SHORT_TERM_HOURS = 24


def _place(row: PlannedLeg) -> str:
    return f"leg {row.step.index + 1} ({row.step.leg.title})"


def km_text(km: Fraction) -> str:
    """Write a distance in whole kilometres, or in AU if it is a tenth of an AU or more."""
    if km < AU_KM / 10:
        return Distance(Fraction(round(km)), "km").rounded
    return Distance(km / AU_KM, "AU").rounded


def _how_far(row: PlannedLeg) -> str:
    """Say how far a craft gets along a voyage's leg before it has to stop.

    The distance is in the leg's own unit, or in km or AU if it is under a tenth of a large unit. A
    leg with no distance gives a percentage.
    """
    typed = row.step.leg.distance
    if typed is None:
        return f"{float(row.reached):.0%}"
    gone = typed.times(row.reached)
    if gone.amount >= Fraction(1, 10) or gone.unit in ("km", "mi", "m", "yd", "ft"):
        return gone.rounded
    return km_text((row.step.km or gone.km) * row.reached)


def _failure(plan: Plan, row: PlannedLeg) -> str:
    name = row.rule.craft.name
    step = row.step
    if row.ended == HaltReason.BLOCKED:
        return f"{name} cannot fly {_place(row)}: {plan.obstacle}."
    fate = when_dry(plan.rules, step)
    if plan.has_run_dry:
        where = "on" if row.played else "before"
        dry = runs_dry(plan.rules, step, "has run")
        return f"{name} {dry} {where} {_place(row)}, and {fate}."
    if is_braking(plan.rules, step, row.reached):
        dry = runs_dry(plan.rules, step)
        return f"{name} {dry} while braking on {_place(row)}, and flies on past."
    if not step.leg.moves:
        where = "on"
    elif row.reached:
        where = f"{_how_far(row)} into"
    else:
        where = "at the start of"
    text = f"{name} {runs_dry(plan.rules, step)} {where} {_place(row)} and {fate}."
    if row.rule.lends_its_tank:
        text += f" That tank is {row.rule.title}'s: the design has none."
    return text


def _ending(plan: Plan, fuel: str) -> str:
    """Return the words after "Arrives" in a voyage's summary: the date, time and fuel left."""
    time = duration(plan.hours) if plan.hours else ""
    if time and plan.untimed:
        time = f"at least {time}"
    date = plan.date_after(plan.rows[-1])
    ending = f" on {date.text}" if date else ""
    if time and date:
        ending += f", after {time}"
        if fuel:
            ending += ","
    elif time:
        ending += f" in {time}"
    if fuel:
        ending += f" with {fuel}"
    return f"{ending}."


def verdict(plan: Plan) -> str:
    """Say in a sentence or two whether the voyage arrives, when, and with how much fuel."""
    if not plan.rows:
        return "No legs yet. Add one to see the fuel curve."
    if plan.last:
        return _failure(plan, plan.last)
    rules = plan.rules
    final = plan.rows[-1]
    left = final.after
    fuel = median = ""
    if left and rules[0].rolls_dice and not final.played:
        median = f" The median fuel die at the end is {rules[0].amount(left[0])}."
        if rules.has_two(0):
            rocket = rules.sublight(0)
            fuel = rules.tanks[rocket].reading(left[rocket])
    elif left:
        fuel = rules.reading(0, left)
    ending = _ending(plan, fuel)
    if final.played:
        return f"Arrived{ending}"
    if plan.dry_chance > 0.5:
        return f"Likely to run dry on the way ({chance(min(1, plan.dry_chance))})."
    if median or plan.has_dice:
        return f"Planned to arrive{ending}{median}"
    return f"Arrives{ending}"


def warnings(plan: Plan) -> list[str]:
    """Return a sentence for each thing about fuel, life support or timing that a GM should know."""
    return [*_fuel(plan), *_life_support(plan), *_timing(plan)]


def _unplayed(plan: Plan) -> list[PlannedLeg]:
    return [row for row in plan.flown if not row.played]


def _fuel(plan: Plan) -> Iterator[str]:
    for rule in plan.rules:
        craft = rule.craft
        if craft.stats and craft.stats.condition.profile not in ("", *craft.stats.whole.profiles):
            yield f"{craft.name} has no power profile '{craft.typed.profile}', so everything is on."
    for row in _unplayed(plan):
        step = row.step
        skims = step.leg.skim and step.leg.refuels
        if skims and not plan.rules.tanks[plan.rules.sublight(step.craft)].can_skim:
            yield f"Skimming on leg {step.index + 1} gives no delta-V: its fuel is not hydrogen."
    for tank, rule in enumerate(plan.rules.tanks):
        levels = [
            (row.step.index + 1, row.before[tank], row.after[tank])
            for row in plan.flown
            if row.before and row.after
        ]
        dips = [leg for leg, before, after in levels if after < rule.reserve <= before]
        if dips:
            yield f"{rule.craft.name} goes onto its reserve on {legs_named(dips)}."
        for leg, before, after in levels:
            for stage, _ in rule.drops(before, after):
                yield f"Stage {stage} drops on leg {leg}."
        yield from rule.warnings(plan.voyage.era)


def _life_support(plan: Plan) -> Iterator[str]:
    craft = plan.rules[0].craft
    stats = craft.stats
    if stats is None:
        return
    if not stats.occupancy.berths.value and craft.people.value and plan.hours > SHORT_TERM_HOURS:
        yield f"Life support lasts a day without berths, and the trip takes {duration(plan.hours)}."
    needed = food_needed(plan)
    aboard = craft.food_tons.value
    if aboard is not None and aboard < needed:
        lasts = duration(plan.hours * float(aboard / needed))
        yield f"The food ends after {lasts}; the trip needs {counted(needed, 'ton')}."
    elif stats.occupancy.berths.value and needed > stats.load.value:
        yield f"The trip needs {counted(needed, 'ton')} of food, more than the ship's Load."
    draw = min(stats.power_made.value, stats.power_needed.value)
    hours = power_hours(stats, draw)
    if hours and hours < plan.hours:
        yield f"The power plant runs out after {duration(float(hours))}."


def _timing(plan: Plan) -> Iterator[str]:
    ahead = _unplayed(plan)
    for row in ahead:
        if row.step.caution:
            yield f"On leg {row.step.index + 1}, {row.step.caution}."
    for row in ahead:
        step = row.step
        if step.starts and step.timing and step.timing.waited >= 24:
            waited = duration(step.timing.waited)
            yield f"Leg {step.index + 1} begins with a wait of {waited} for its launch window."
    of_navigation: list[str] = []
    for row in ahead:
        if navigation := row.step.leg.navigation:
            of_navigation += navigation.warnings(row.rule.craft)
    yield from dict.fromkeys(of_navigation)
    fast = [row.step.index + 1 for row in plan.flown if row.step.flight.speed > LIGHT / 10]
    if fast:
        yield f"It passes 0.1 c on {legs_named(fast)}, and the times are not relativistic."
    if plan.untimed:
        yield f"No time is known for {legs_named(plan.untimed)}. Type a speed or the hours."
