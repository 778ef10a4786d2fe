"""This module words the voyage brief: the legs, the warnings, the odds, the costs and the log."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, compress
from typing import NamedTuple

from shipyard.base_model import words
from shipyard.reports.report_model import Block, Heading, Paragraph, Report, TableBlock
from shipyard.reports.voyage_verdict import km_text, verdict, warnings
from shipyard.travel.enums import LegKind
from shipyard.travel.fuel_tanks_of_craft import FuelRules
from shipyard.travel.leg import Leg
from shipyard.travel.navigation.roll_results import MISHAPS
from shipyard.travel.orbit_model import FlightPath
from shipyard.travel.plan import Plan, PlannedLeg
from shipyard.travel.prepared_voyage import HaltReason
from shipyard.travel.rule_tables import terrain_name
from shipyard.travel.state import Step
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import Forecast
from shipyard.units import AU_KM, DASH, Distance, chance, counted, duration, money, number

WITH_YEARS_FROM = 300 * 24  # hours
WAYS = {FlightPath.STRAIGHT: "straight", FlightPath.ORBIT: "on an orbit"}


class FuelColumns(NamedTuple):
    """These are the texts in the two fuel columns of a table of legs."""

    delta_v: str
    fuel: str


def title_text(row: PlannedLeg) -> str:
    """Return the title of a voyage's leg, with its flight path, craft and "secret" in brackets.

    Each of those is given only where it applies.
    """
    leg = row.step.leg
    way = row.step.flight.way
    marks = []
    if way and (row.step.crossing or way == FlightPath.ORBIT):
        marks.append(WAYS[way])
    if row.step.craft and row.rule.craft.name:
        marks.append(row.rule.craft.name)
    if leg.secret and not row.played:
        marks.append("secret")
    return f"{leg.title} ({', '.join(marks)})" if marks else leg.title


def distance_text(step: Step) -> str:
    """Return how far a leg goes, or for a fight how many rounds it lasts."""
    leg = step.leg
    if step.crossing and step.km is not None and not leg.distance:
        return km_text(step.km)
    if leg.kind == LegKind.COMBAT:
        return counted(leg.rounds, "round")
    if not leg.moves:
        return ""
    if leg.distance:
        return leg.distance.rounded
    if km := leg.km_between_worlds:
        return Distance(km * leg.part / AU_KM, "AU").rounded
    return ""


def distance_shown(row: PlannedLeg) -> str:
    """Return the text for the Distance column of a voyage's leg.

    For a combat leg that is its number of rounds, shown only if the fuel rule rolls dice for fuel
    use.
    """
    if row.step.leg.kind == LegKind.COMBAT and not row.rules[row.step.craft].rolls_dice:
        return ""
    return distance_text(row.step)


def terrain_text(row: PlannedLeg) -> str:
    return terrain_name(row.step.leg.terrain or row.step.difficulty) if row.step.leg.moves else ""


def weather_text(leg: Leg) -> str:
    """Name the weather of a voyage's leg, or list each possible kind with its relative odds."""
    if len(leg.weather) != 1:
        return ", ".join(f"{words(name)} {number(weight)}" for name, weight in leg.weather.items())
    [only] = leg.weather
    return words(only) if leg.moves else ""


def weather_shown(row: PlannedLeg) -> str:
    """Return the weather of a voyage's leg: what it had if played, or else what it may have."""
    if row.step.leg.moves and row.played:
        return words(row.weather)
    return weather_text(row.step.leg)


def time_text(row: PlannedLeg) -> str:
    return duration(row.hours) if row.step.leg.moves or row.hours else ""


def date_text(plan: Plan, row: PlannedLeg) -> str:
    """Return the date on which a leg ends, with its year only if the voyage is long."""
    date = plan.date_after(row)
    if date is None:
        return ""
    return date.text if plan.hours > WITH_YEARS_FROM else date.short


def log_lines(voyage: Voyage, between: Mapping[int, Sequence[str]] | None = None) -> list[str]:
    """Return a line for each entry in a voyage's log that has something to say.

    Each line starts with its date, if the voyage has dates. `between` holds other lines, by how
    many of the log's entries come before them.
    """
    elapsed = accumulate(entry.hours or 0 for entry in voyage.log)
    start = voyage.sets_out
    between = between or {}
    lines = list(between.get(0, ()))
    for count, (entry, hours) in enumerate(zip(voyage.log, elapsed, strict=True), 1):
        text = entry.text
        if entry.event and entry.event.notes:
            text += f" GM's note: {entry.event.notes}"
        text = text.strip()
        if text and start:
            lines.append(f"{start.plus(hours).short}: {text}")
        elif text:
            lines.append(text)
        lines += between.get(count, ())
    return lines


@lru_cache(maxsize=1)  # each row of a table asks
def fuel_headings(plan: Plan) -> FuelColumns:
    """Return the headings of the two fuel columns in a voyage's table of legs.

    A column that is not needed gets "". Delta-V has a column of its own only if there is another
    kind of fuel too.
    """
    rules = plan.rules
    labels = {rules.label(tank) for tank, rule in enumerate(rules.tanks) if rule.unit}
    if "Delta-V" in labels and len(labels) > 1:
        return FuelColumns("Delta-V left", "Fuel left" if "Fuel" in labels else "Jump fuel left")
    if labels or plan.last:
        return FuelColumns("", "Fuel left")
    return FuelColumns("", "")


def _tank_text(row: PlannedLeg, tank: int) -> str:
    """Say how much fuel a tank holds after a leg of a voyage, or give a note such as "runs dry"."""
    leg = row.step.leg
    rule = row.rules.tanks[tank]
    level = row.level(tank)
    pays_for_leg = tank == row.step.tank
    if pays_for_leg and row.ended:
        return "runs dry" if row.ended == HaltReason.DRY else "cannot fly"
    if level is None:
        return DASH
    if pays_for_leg and leg.kind == LegKind.COMBAT and leg.fuel is None and not rule.rolls_dice:
        return "not charged"
    return rule.reading(level)


def fuel_texts(plan: Plan, row: PlannedLeg) -> FuelColumns:
    """Return, as text, the delta-V and other fuel that a craft has left after a voyage's leg."""
    has_delta_v_column = bool(fuel_headings(plan).delta_v)
    delta_v = fuel = ""
    for tank in row.rules.of_craft(row.step.craft):
        if has_delta_v_column and row.rules.tanks[tank].spends_delta_v:
            delta_v = _tank_text(row, tank)
        else:
            fuel = _tank_text(row, tank)
    return FuelColumns(delta_v, fuel)


def leg_working(row: PlannedLeg) -> list[str]:
    """Return the sentences that show how the time and fuel of a voyage's leg were calculated.

    A leg that has been played has none, since its numbers come from the log.
    """
    if row.played:
        return []
    step = row.step
    lines = []
    if step.working and step.pace:
        lines.append(f"Time ({words(step.pace)}): {step.working}.")
    elif step.working:
        lines.append(f"Time: {step.working}.")
    if step.leg.fuel is not None:
        lines.append("Fuel: Typed by the GM.")
    elif working := row.rule.working(step, row.roughness):
        lines.append(f"Fuel: {working}.")
    return lines


def odds_sentence(odds: Forecast) -> str:
    text = f"Chance of arriving: {chance(odds.arrive)}."
    if odds.spread and odds.mean_hours is not None:
        low = duration(odds.spread.quantile(0.05))
        high = duration(odds.spread.quantile(0.95))
        text += (
            f" It takes {duration(odds.mean_hours)} on average; nine in ten take {low} to {high}."
        )
    if odds.merged:
        text += " The fuel levels were too many to follow exactly, and were merged onto a grid."
    return text


def risks_of(plan: Plan, odds: Forecast) -> list[tuple[str, float]]:
    """Return each thing that can go wrong on a voyage, with its chance."""
    risks = []
    for index, risk in odds.dry.items():
        risks.append((f"Runs dry on leg {index + 1} ({plan.voyage.leg[index].title})", risk))
    return risks + [(MISHAPS[mishap], risk) for mishap, risk in odds.mishaps.items()]


def odds_blocks(plan: Plan, odds: Forecast) -> Iterator[Block]:
    yield Paragraph(odds_sentence(odds))
    if risks := risks_of(plan, odds):
        yield TableBlock(["Risk", "Chance"], [(text, chance(risk)) for text, risk in risks], "lr")


def cost_blocks(plan: Plan) -> Iterator[Block]:
    total = costs(plan)
    if total.steps:
        rows = [(step.label, money(step.amount, plan.voyage.currency)) for step in total.steps]
        yield TableBlock(
            ["Cost", ""], [*rows, ("Total", money(total.value, plan.voyage.currency))], "lr"
        )


def _leg_cells(plan: Plan, row: PlannedLeg) -> list[str]:
    terrain = weather = ""
    if row.shows_going:
        terrain = terrain_text(row)
        weather = weather_shown(row)
    left = fuel_texts(plan, row)
    return [
        str(row.step.index + 1),
        title_text(row),
        distance_shown(row),
        terrain,
        weather,
        time_text(row),
        left.delta_v,
        left.fuel,
        date_text(plan, row),
    ]


def _legs(plan: Plan) -> TableBlock:
    """Make the table of a voyage's legs, with each one's distance, time and fuel.

    Columns that the voyage does not need, such as weather or date, are left out.
    """
    going = ["Terrain", "Weather"] if plan.shows_going else ["", ""]
    date = "Date" if plan.voyage.sets_out else ""
    head = ["#", "Leg", "Distance", *going, "Time", *fuel_headings(plan), date]
    rows = [list(compress(_leg_cells(plan, row), head)) for row in plan.rows]
    return TableBlock(list(filter(None, head)), rows, "".join(compress("rlrccrrrr", head)))


def detail_blocks(plan: Plan, odds: Forecast | None, explain: bool = False) -> list[Block]:
    """Return the body of a voyage's report: its legs, warnings, notes, odds, costs and log."""
    voyage = plan.voyage
    blocks: list[Block] = []
    if plan.rows:
        blocks.append(_legs(plan))
    if found := warnings(plan):
        blocks.append(Paragraph(" ".join(found), "Take care"))
    for leg_number, row in enumerate(plan.rows, 1):
        lines = leg_working(row) if explain else []
        lines.append(row.step.leg.notes)
        if any(lines):
            blocks.append(Paragraph(" ".join(lines).strip(), f"Leg {leg_number}"))
    if voyage.notes:
        blocks.append(Paragraph(voyage.notes, "GM's notes"))
    if odds and plan.has_dice:
        blocks += [Heading("Odds for the rest" if voyage.log else "Odds"), *odds_blocks(plan, odds)]
    blocks += cost_blocks(plan)
    if voyage.log:
        blocks += [Heading("Log"), *map(Paragraph, log_lines(voyage))]
        prepared = plan.prepared
        conditions = [
            prepared.condition_text(craft, key) for craft, key in prepared.now.every_condition
        ]
        if conditions:
            blocks.append(Paragraph(". ".join(conditions) + ".", "Conditions"))
    return blocks


def _tanks_text(rules: FuelRules, craft: int) -> str:
    main = rules[craft]
    if not rules.has_two(craft):
        return f"{main.name}, {main.amount(main.capacity)}" if main.unit else main.name
    rocket = rules.tanks[rules.sublight(craft)]
    jumps = f"{main.amount(main.capacity)} of jump fuel"
    if main.covers_whole_trip:
        jumps += f" ({main.name})"
    return f"{rocket.amount(rocket.capacity)} of delta-V and {jumps}"


def _part_full_text(plan: Plan, craft: int) -> str:
    """Say what fuel a craft sets out with, or return "" if its tanks are full."""
    rules = plan.rules
    levels = plan.rows[0].before if plan.rows else None
    if not levels or all(levels[tank] >= rules.tanks[tank].full for tank in rules.counted(craft)):
        return ""
    return f", but it starts with only {rules.reading(craft, levels)}"


def crafts_line(plan: Plan) -> str:
    """Return a voyage report's subtitle: each craft with its fuel tanks, and the departure date."""
    rules = plan.rules
    parts = [
        f"{rule.craft.name}: {_tanks_text(rules, craft)}{_part_full_text(plan, craft)}"
        for craft, rule in enumerate(rules)
    ]
    if start := plan.voyage.sets_out:
        parts.append(f"It sets out on {start.text}")
    return ". ".join(parts) + "."


def brief(plan: Plan, odds: Forecast | None, explain: bool = False) -> Report:
    blocks = [Paragraph(verdict(plan)), *detail_blocks(plan, odds, explain)]
    return Report(plan.voyage.name, crafts_line(plan), blocks)
