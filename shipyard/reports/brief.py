"""The voyage brief."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, compress

from shipyard.model import words
from shipyard.reports.blocks import Block, Grid, Heading, Paragraph, Report
from shipyard.reports.verdict import verdict, warnings
from shipyard.travel.costs import costs
from shipyard.travel.engine import Halt
from shipyard.travel.forecast import Forecast
from shipyard.travel.kinds import LegKind
from shipyard.travel.leg import Leg
from shipyard.travel.navigation.course import MISHAPS
from shipyard.travel.orbit import Way
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.state import Step
from shipyard.travel.tanks import FuelRules
from shipyard.travel.voyage import LogEntry, Voyage
from shipyard.units import AU_KM, DASH, Distance, chance, counted, duration, money, number

WITH_YEARS_FROM = 300 * 24  # hours
WAYS = {Way.STRAIGHT: "straight", Way.ORBIT: "on an orbit"}


def title_text(row: PlannedLeg) -> str:
    leg = row.step.leg
    way = row.step.flight.way
    way = way if row.step.crossing or way == Way.ORBIT else None
    marks = [
        WAYS[way] if way else "",
        row.rule.craft.name if row.step.craft else "",
        "secret" if leg.secret and not row.played else "",
    ]
    return f"{leg.title} ({', '.join(filter(None, marks))})" if any(marks) else leg.title


def distance_text(step: Step) -> str:
    leg = step.leg
    if step.crossing and step.km is not None and not leg.distance:
        near, far = Distance(Fraction(round(step.km)), "km"), Distance(step.km / AU_KM, "AU")
        return (near if step.km < AU_KM / 10 else far).rounded
    if leg.kind == LegKind.COMBAT:
        return counted(leg.rounds, "round")
    if leg.moves and not leg.distance and (km := leg.km_between_worlds):
        return Distance(km * leg.part / AU_KM, "AU").rounded
    return leg.distance.rounded if leg.distance and leg.moves else ""


def distance_shown(row: PlannedLeg) -> str:
    """Only the usage die counts a fight's rounds."""
    is_idle = row.step.leg.kind == LegKind.COMBAT and not row.rules[row.step.craft].rolls_dice
    return "" if is_idle else distance_text(row.step)


def terrain_text(row: PlannedLeg) -> str:
    return words(row.step.leg.terrain or row.step.difficulty) if row.step.leg.moves else ""


def weather_text(leg: Leg) -> str:
    if len(leg.weather) == 1:
        return words(next(iter(leg.weather))) if leg.moves else ""
    return ", ".join(f"{words(name)} {number(weight)}" for name, weight in leg.weather.items())


def weather_shown(row: PlannedLeg) -> str:
    leg = row.step.leg
    return words(row.weather) if leg.moves and row.played else weather_text(leg)


def time_text(row: PlannedLeg) -> str:
    return "" if not row.step.leg.moves and not row.hours else duration(row.hours)


def date_text(plan: Plan, row: PlannedLeg) -> str:
    date = plan.date_after(row)
    return "" if date is None else date.text if plan.hours > WITH_YEARS_FROM else date.short


def log_lines(voyage: Voyage) -> list[str]:
    """With their dates, if the voyage has one. An entry with nothing to say gives none."""
    elapsed = accumulate(entry.hours or 0 for entry in voyage.log)
    start = voyage.sets_out
    return [
        f"{start.plus(hours).short}: {text}" if start else text
        for entry, hours in zip(voyage.log, elapsed, strict=True)
        if (text := " ".join([entry.text, *_notes_of(entry)]).strip())
    ]


def _notes_of(entry: LogEntry) -> list[str]:
    return [f"GM's note: {entry.event.notes}"] if entry.event and entry.event.notes else []


def fuel_headings(plan: Plan) -> tuple[str, str]:
    """Gives the headings over `fuel_texts`, or none for a column that is not needed.

    Delta-V has a column of its own only beside another fuel.
    """
    rules = plan.rules
    labels = {rules.label(tank) for tank, rule in enumerate(rules.tanks) if rule.unit}
    if "Delta-V" in labels and len(labels) > 1:
        return "Delta-V left", "Fuel left" if "Fuel" in labels else "Jump fuel left"
    return "", "Fuel left" if labels or plan.last else ""


def fuel_texts(plan: Plan, row: PlannedLeg) -> tuple[str, str]:
    """Says what the leg's craft has after it: its delta-V, and its other fuel."""
    step, leg = row.step, row.step.leg
    has_own_column, texts = bool(fuel_headings(plan)[0]), ["", ""]
    for tank in row.rules.of_craft(step.craft):
        rule, level = row.rules.tanks[tank], row.level(tank)
        is_free = leg.kind == LegKind.COMBAT and leg.fuel is None and not rule.rolls_dice
        text = DASH if level is None else rule.reading(level)
        if tank == step.tank and row.ended:
            text = "runs dry" if row.ended == Halt.DRY else "cannot fly"
        elif tank == step.tank and is_free and level is not None:
            text = "not charged"
        texts[0 if has_own_column and rule.spends_delta_v else 1] = text
    return texts[0], texts[1]


def leg_working(row: PlannedLeg) -> list[str]:
    """A leg that has been played has none: its figures are those of the log."""
    step = row.step
    if row.played:
        return []
    fuel = "Typed by the GM" if step.leg.fuel is not None else row.rule.working(step, row.roughness)
    time = f"Time ({words(step.pace)})" if step.pace else "Time"
    return [f"{what}: {text}." for what, text in ((time, step.working), ("Fuel", fuel)) if text]


def odds_sentence(odds: Forecast) -> str:
    text = f"Chance of arriving: {chance(odds.arrive)}."
    if odds.spread and odds.mean_hours is not None:
        low, high = (duration(odds.spread.quantile(share)) for share in (0.05, 0.95))
        text += (
            f" It takes {duration(odds.mean_hours)} on average; nine in ten take {low} to {high}."
        )
    if odds.merged:
        text += " The fuel levels were too many to follow exactly, and were merged onto a grid."
    return text


def risks_of(plan: Plan, odds: Forecast) -> list[tuple[str, float]]:
    legs = plan.voyage.leg
    dry = [(f"Runs dry on leg {n + 1} ({legs[n].title})", p) for n, p in odds.dry.items()]
    return dry + [(MISHAPS[key], p) for key, p in odds.mishaps.items()]


def odds_blocks(plan: Plan, odds: Forecast) -> Iterator[Block]:
    yield Paragraph(odds_sentence(odds))
    if risks := risks_of(plan, odds):
        yield Grid(["Risk", "Chance"], [(text, chance(p)) for text, p in risks], "lr")


def cost_blocks(plan: Plan) -> Iterator[Block]:
    total = costs(plan)
    if total.steps:
        rows = [(step.label, money(step.amount, plan.voyage.currency)) for step in total.steps]
        yield Grid(["Cost", ""], [*rows, ("Total", money(total.value, plan.voyage.currency))], "lr")


def _legs(plan: Plan) -> Grid:
    fuels = fuel_headings(plan)
    going = ["Terrain", "Weather"] if any(row.shows_going for row in plan.rows) else ["", ""]
    head = ["#", "Leg", "Distance", *going, "Time", *fuels]
    head.append("Date" if plan.voyage.sets_out else "")
    rows = [
        [
            str(row.step.index + 1),
            title_text(row),
            distance_shown(row),
            *((terrain_text(row), weather_shown(row)) if row.shows_going else ("", "")),
            time_text(row),
            *fuel_texts(plan, row),
            date_text(plan, row),
        ]
        for row in plan.rows
    ]
    cells = [list(compress(row, head)) for row in rows]
    return Grid(list(filter(None, head)), cells, "".join(compress("rlrccrrrr", head)))


def particulars(plan: Plan, odds: Forecast | None, explain: bool = False) -> list[Block]:
    """All that follows the verdict."""
    voyage = plan.voyage
    blocks: list[Block] = []
    if plan.rows:
        blocks.append(_legs(plan))
    if found := warnings(plan):
        blocks.append(Paragraph(" ".join(found), "Take care"))
    for number_, row in enumerate(plan.rows, 1):
        lines = [*(leg_working(row) if explain else []), row.step.leg.notes]
        if any(lines):
            blocks.append(Paragraph(" ".join(lines).strip(), f"Leg {number_}"))
    if voyage.notes:
        blocks.append(Paragraph(voyage.notes, "GM's notes"))
    if odds and plan.has_dice:
        blocks += [Heading("Odds for the rest" if voyage.log else "Odds"), *odds_blocks(plan, odds)]
    blocks += cost_blocks(plan)
    if voyage.log:
        blocks += [Heading("Log"), *map(Paragraph, log_lines(voyage))]
        journey = plan.journey
        if conditions := [journey.condition_text(*each) for each in journey.now.every_condition]:
            blocks.append(Paragraph(". ".join(conditions) + ".", "Conditions"))
    return blocks


def _tanks_text(rules: FuelRules, craft: int) -> str:
    main = rules[craft]
    text = main.name + (f", {main.amount(main.capacity)}" if main.unit else "")
    if not rules.has_two(craft):
        return text
    rocket = rules.tanks[rules.sublight(craft)]
    jumps = f"{main.amount(main.capacity)} of jump fuel"
    jumps = f"{jumps} ({main.name})" if main.covers_whole_trip else jumps
    return f"{rocket.amount(rocket.capacity)} of delta-V and {jumps}"


def crafts_line(plan: Plan) -> str:
    rules = plan.rules
    crafts = (f"{rule.craft.name}: {_tanks_text(rules, n)}" for n, rule in enumerate(rules))
    start = plan.voyage.sets_out
    return ". ".join([*crafts, *([f"It sets out on {start.text}"] if start else [])]) + "."


def brief(plan: Plan, odds: Forecast | None, explain: bool = False) -> Report:
    blocks = [Paragraph(verdict(plan)), *particulars(plan, odds, explain)]
    return Report(plan.voyage.name, crafts_line(plan), blocks)
