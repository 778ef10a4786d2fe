"""A plan in plain words: how it ends, and what its GM should be warned of."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.ships.supplies import power_hours
from shipyard.travel.costs import food_needed
from shipyard.travel.engine import Halt
from shipyard.travel.flight import LIGHT
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.play import is_braking, runs_dry, when_dry
from shipyard.units import AU_KM, Distance, chance, counted, duration, listed

SHORT_TERM_HOURS = 24


def _place(row: PlannedLeg) -> str:
    return f"leg {row.step.index + 1} ({row.step.leg.title})"


def _how_far(row: PlannedLeg) -> str:
    """A distance keeps the unit that it was typed in, unless it is a sliver of one."""
    typed = row.step.leg.distance
    if typed is None:
        return f"{float(row.reached):.0%}"
    gone = typed.times(row.reached)
    if gone.amount >= Fraction(1, 10) or gone.unit in ("km", "mi", "m", "yd", "ft"):
        return gone.rounded
    km = (row.step.km or gone.km) * row.reached
    return (
        Distance(km / AU_KM, "AU") if km >= AU_KM / 10 else Distance(Fraction(round(km)), "km")
    ).rounded


def _failure(plan: Plan, row: PlannedLeg) -> str:
    name, step = row.rule.craft.name, row.step
    if row.ended == Halt.BLOCKED:
        return f"{name} cannot fly {_place(row)}: {plan.obstacle}."
    fate = when_dry(plan.rules, step)
    if plan.has_run_dry:
        where, dry = "on" if row.played else "before", runs_dry(plan.rules, step, "has run")
        return f"{name} {dry} {where} {_place(row)}, and {fate}."
    if is_braking(plan.rules, step, row.reached):
        dry = runs_dry(plan.rules, step)
        return f"{name} {dry} while braking on {_place(row)}, and flies on past."
    where = f"{_how_far(row)} into" if row.reached else "at the start of"
    where = where if step.leg.moves else "on"
    text = f"{name} {runs_dry(plan.rules, step)} {where} {_place(row)} and {fate}."
    lent = f"That tank is {row.rule.title}'s: the design has none."
    return f"{text} {lent}" if row.rule.lends_its_tank else text


def verdict(plan: Plan) -> str:
    if not plan.rows:
        return "No legs yet. Add one to see the fuel curve."
    if plan.last:
        return _failure(plan, plan.last)
    rules, left = plan.rules, plan.rows[-1].after
    main, fuel = rules[0], rules.reading(0, left) if left else ""
    time = f" in {'at least ' if plan.untimed else ''}{duration(plan.hours)}" if plan.hours else ""
    is_median = main.rolls_dice and not plan.rows[-1].played
    if is_median and left:
        rocket = rules.sublight(0)
        fuel = rules.tanks[rocket].reading(left[rocket]) if rules.has_two(0) else ""
    if date := plan.date_after(plan.rows[-1]):
        time = f" on {date.text}" + (f",{time.replace(' in ', ' after ')}," if time else "")
        time = time if fuel else time.rstrip(",")
    ending = f"{time} with {fuel}." if fuel else f"{time}."
    if plan.rows[-1].played:
        return f"Arrived{ending}"
    if plan.dry_chance > 0.5:
        return f"Likely to run dry on the way ({chance(min(1, plan.dry_chance))})."
    if is_median and left:
        return (
            f"Planned to arrive{ending} The median fuel die at the end is {main.amount(left[0])}."
        )
    return f"{'Planned to arrive' if plan.has_dice else 'Arrives'}{ending}"


def warnings(plan: Plan) -> list[str]:
    return [*_fuel(plan), *_life_support(plan), *_gaps(plan)]


def _fuel(plan: Plan) -> Iterator[str]:
    for craft in (rule.craft for rule in plan.rules):
        if craft.stats and craft.stats.condition.profile not in ("", *craft.stats.whole.profiles):
            yield f"{craft.name} has no power profile '{craft.typed.profile}', so everything is on."
    for step in (row.step for row in plan.flown if row.step.leg.skim and not row.played):
        if step.leg.refuels and not plan.rules.tanks[plan.rules.sublight(step.craft)].can_skim:
            yield f"Skimming on leg {step.index + 1} gives no delta-V: its fuel is not hydrogen."
    for index, rule in enumerate(plan.rules.tanks):
        craft = rule.craft
        levels = [
            (r.step.index + 1, r.before[index], r.after[index])
            for r in plan.flown
            if r.before and r.after
        ]
        if dips := [leg for leg, before, after in levels if after < rule.reserve <= before]:
            yield f"{craft.name} goes onto its reserve on {listed(dips)}."
        for leg, before, after in levels:
            yield from (f"Stage {n} drops on leg {leg}." for n, _ in rule.drops(before, after))
        yield from rule.warnings(plan.voyage.era)


def _life_support(plan: Plan) -> Iterator[str]:
    craft = plan.rules[0].craft
    stats = craft.stats
    if stats is None:
        return
    if not stats.occupancy.berths.value and craft.people.value and plan.hours > SHORT_TERM_HOURS:
        yield f"Life support lasts a day without berths, and the trip takes {duration(plan.hours)}."
    needed, aboard = food_needed(plan), craft.food_tons.value
    if aboard is not None and aboard < needed:
        lasts = duration(plan.hours * float(aboard / needed))
        yield f"The food ends after {lasts}; the trip needs {counted(needed, 'ton')}."
    elif stats.occupancy.berths.value and needed > stats.load.value:
        yield f"The trip needs {counted(needed, 'ton')} of food, more than the ship's Load."
    draw = min(stats.power_made.value, stats.power_needed.value)
    if (hours := power_hours(stats, draw)) and hours < plan.hours:
        yield f"The power plant runs out after {duration(float(hours))}."


def _gaps(plan: Plan) -> Iterator[str]:
    steps = (row.step for row in plan.flown if not row.played)
    yield from (f"On leg {step.index + 1}, {step.caution}." for step in steps if step.caution)
    for step in (row.step for row in plan.flown if row.step.starts and not row.played):
        if step.timing and step.timing.waited >= 24:
            waited = duration(step.timing.waited)
            yield f"Leg {step.index + 1} begins with a wait of {waited} for its launch window."
    timed = ((row.step.leg.navigation, row.rule.craft) for row in plan.flown if not row.played)
    yield from dict.fromkeys(text for rule, craft in timed if rule for text in rule.warnings(craft))
    if fast := [row.step.index + 1 for row in plan.flown if row.step.flight.speed > LIGHT / 10]:
        yield f"It passes 0.1 c on {listed(fast)}, and the times are not relativistic."
    if plan.untimed:
        yield f"No time is known for {listed(plan.untimed)}. Type a speed or the hours."
