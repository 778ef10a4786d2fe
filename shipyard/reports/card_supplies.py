"""This module answers what a ship costs to fill and to run, and how long its supplies last."""

from collections.abc import Iterator
from fractions import Fraction

from shipyard.number_breakdowns import Figure
from shipyard.reports.card_endurance import food_aboard
from shipyard.reports.card_journeys import fuel_text
from shipyard.reports.card_model import CardAnswer, CardRow, CardTable
from shipyard.reports.voyage_verdict import SHORT_TERM_HOURS
from shipyard.ships.design import Design
from shipyard.ships.running_costs import monthly_costs
from shipyard.ships.statistics import Stats, evaluate
from shipyard.ships.supplies_and_costs import food_tons, fuel_cost, power_hours
from shipyard.ships.system_descriptions import DisplayUnits, endurance
from shipyard.travel.craft import Craft
from shipyard.travel.craft_from_design import can_jump, is_rocket, rules_of
from shipyard.travel.enums import LegKind
from shipyard.travel.fuel.rule import FuelRule
from shipyard.travel.fuel.starflight_rule import Starflight
from shipyard.travel.game_presets import Game
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan
from shipyard.travel.rocket_physics import Rocket
from shipyard.travel.trial_voyages import trial_voyage
from shipyard.units import ONE, Distance, counted, duration, in_currency, money, number


def _row(question: str, text: str, *working: str) -> CardRow:
    return CardRow(question, [CardAnswer(text, working)])


def _dollars_row(question: str, figure: Figure, *more: str) -> CardRow:
    steps = (f"{step.label}: {in_currency(step.amount, '$')}" for step in figure.steps)
    return _row(question, in_currency(figure.value, "$"), *steps, *more)


def _games_tank(design: Design, game: Game) -> FuelRule | None:
    """Return the tank that the game gives a ship besides any delta-V, if the ship can use one."""
    rule = rules_of(game.new_voyage(), design)[0]
    craft = rule.craft
    moves = craft.stages or craft.walks or craft.speed.value
    is_used = can_jump(craft) or (rule.covers_whole_trip and moves)
    if rule.unit and is_used and not rule.spends_delta_v:
        return rule
    return None


def _tank_name(tank: FuelRule) -> str:
    craft = tank.craft
    pays_for_all = tank.covers_whole_trip and not is_rocket(craft)
    return "Jump fuel" if can_jump(craft) and not pays_for_all else "Travel fuel"


def costs_table(design: Design, game: Game) -> CardTable:
    stats = evaluate(design)
    rows = []
    fill = fuel_cost(stats)
    if fill.value:
        rows.append(_dollars_row("A fill of fuel", fill))
    tank = _games_tank(design, game)
    if tank and tank.price():
        quantity = tank.quantity(tank.capacity, Fraction(0))
        working = f"{tank.bought(quantity)} at {money(tank.price())} each, by the {tank.title} rule"
        question = f"A fill of {_tank_name(tank).lower()}" if rows else "A fill of fuel"
        rows.append(_row(question, in_currency(round(quantity * tank.price()), "$"), working))
    if not rows:
        rows.append(_row("A fill of fuel", "Nothing", "It has no fuel to buy"))
    month = monthly_costs(stats)
    rows += [
        _dollars_row("Each month", month.total),
        _dollars_row("· Loan", month.loan),
        _dollars_row("· Wages", month.wages),
        _dollars_row("· Upkeep", month.upkeep, "That includes insurance"),
    ]
    return CardTable("What it costs", rows)


def _drive_fuel(craft: Craft, stats: Stats, scale: DisplayUnits) -> Iterator[CardRow]:
    burning = [stage for stage in craft.stages if stage.delta_v and stage.accel_g]
    if burning:
        rocket = Rocket(burning)
        seconds = rocket.burn_seconds(rocket.full, rocket.full)
        working = [
            f"{scale.delta_v(stage.delta_v or 0)} at {number(stage.accel_g)}G" for stage in burning
        ]
        text = f"{duration(seconds / 3600)} of full thrust"
        yield _row("Rocket fuel", text, ", then ".join(working), "Coasting takes none")
    for drive in stats.drives:
        if drive.jet_hours is not None:
            tanks = counted(sum(tank.share for tank in drive.tanks), "tank")
            yield _row("Jet fuel", endurance(drive.jet_hours), f"{drive.name}, with {tanks}")


def _range(tank: FuelRule, design: Design, game: Game, scale: DisplayUnits) -> CardRow:
    """Say how far a full tank goes, from what the voyage rules charge for one unit of distance."""
    name = _tank_name(tank)
    held = fuel_text(tank, tank.capacity, scale)
    if tank.rolls_dice:
        return _row(name, f"A {held}", tank.about.removesuffix("."))
    craft = tank.craft
    kind, unit = LegKind.AIR, "km" if scale.metric else "mi"
    if can_jump(craft):
        kind, unit = LegKind.HYPERSPACE, "pc"
    elif craft.stages:
        kind, unit = LegKind.INTERPLANETARY, "AU"
    elif craft.walks:
        kind = LegKind.LAND
    leg = Leg(kind=kind, distance=Distance(ONE, unit))
    row = Plan(trial_voyage(leg, game), design).rows[0]
    each = tank.cost(row.step, row.roughness)
    if not each:
        return _row(name, held, f"The tank holds {held}")
    working = [f"The tank holds {held}, and 1 {unit} takes {number(each)} {tank.unit}"]
    if tank.lends_its_tank:
        working.append(f"That tank is {tank.title}'s: the design has none")
    elif isinstance(tank, Starflight) and craft.capacity.typed is None:
        working.append(f"{tank.title} counts fuel in m³, not tons: {craft.capacity.working}")
    far = f"{number(tank.capacity / each, 1)} {unit}"
    if tank.unit == unit:
        return _row(name, far, *working)
    return CardRow(name, [CardAnswer(far, working, f"on {tank.title}'s {held}")])


def _plant(stats: Stats) -> CardRow | None:
    """Say how long the power lasts, in the first stage that makes any."""
    stage = next((each for each in stats.stages() if each.power_made.value), None)
    if stage is None:
        return None
    made = stage.power_made.value
    draw = min(made, stage.power_needed.value) or made
    working = [f"Making {counted(draw, 'Power Point')}"]
    for part in stage.running:
        if part.power_made and part.endurance_hours:
            working.append(f"{part.system.name} runs {endurance(part.endurance_hours)} by itself")
    hours = power_hours(stage, draw)
    if any(
        fuel and fuel == p.burns for _, fuel in stage.tanks for p in stage.running if p.power_made
    ):
        working.append("Its tanks of fuel add to that")
    text = endurance(hours) if hours else "No limit"
    return _row("Power plant", text, *dict.fromkeys(working))


def _food(craft: Craft, stats: Stats, scale: DisplayUnits) -> CardRow | None:
    people = craft.people.value
    if not people:
        return None
    if not stats.occupancy.berths.value:
        hours = counted(SHORT_TERM_HOURS, "hour")
        return _row("Life support", hours, "It has seats, but no berths for a longer trip")
    a_day = food_tons(stats, people, ONE)
    if not a_day:
        return _row("Food", "No limit", f"Total life support feeds all {people:,} aboard")
    tons = food_aboard(craft, stats)
    price = money(round(tons * stats.catalog.tables.food_cost_per_ton))
    return _row(
        "Food",
        counted(round(tons / a_day, 1), "day"),
        f"It carries {scale.tons(tons)}, worth {price}",
        f"With {people:,} aboard, each ton lasts {counted(1 / a_day, 'day')}",
    )


def supplies_table(design: Design, game: Game, scale: DisplayUnits) -> CardTable:
    craft = rules_of(game.new_voyage(), design)[0].craft
    stats = craft.stats
    assert stats
    rows = list(_drive_fuel(craft, stats, scale))
    if tank := _games_tank(design, game):
        rows.append(_range(tank, design, game, scale))
    if craft.stages and craft.stages[0].delta_v is None and not rows:
        rows.append(_row("Fuel", "No limit", "Its drive burns none"))
    rows += filter(None, (_plant(stats), _food(craft, stats, scale)))
    return CardTable("How long it lasts", rows)
