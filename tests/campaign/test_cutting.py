"""Cutting a voyage in two changes no fuel level, time or chance."""

import random
from itertools import pairwise

import pytest

from shipyard.campaign.odds_across_voyages import forecast_of
from shipyard.pausable_work import finish
from shipyard.travel.enums import LegKind
from shipyard.travel.leg_grouping import movements_of
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out
from shipyard.travel.voyage_odds import forecast
from tests.campaign.making import Game, fuel_of
from tests.travel.making import REFUEL, example, jump, leg, voyage

ROVER = {"name": "Rover", "chassis": "land", "speed": "50 km/h", "refill_cost": 1}
RULES = [
    (None, {"count": "real", "capacity": 9}),
    (None, {"count": "percentage", "start": 80}),
    ("merchant", {"count": "simple", "capacity": 14}),
    ("merchant", {"rule": "usage_die", "start": 50}),
    (None, {"rule": "usage_die", "unit": "2 AU", "reset_on_drop": True}),
    (None, {"rule": "delta_v", "capacity": 60, "accel_g": 1}),
    ("heron-launcher", {"rule": "delta_v"}),
    ("stoat-smuggler", {"rule": "none"}),
]


def any_leg(dice, is_rocket):
    length = dice.choice(["0.3", "0.7", "1.5", "2"])
    cruise = {"cruise": f"{dice.choice([0.4, 1, 3])} mps"} if is_rocket else {}
    choices = [
        leg("interplanetary", f"{length} AU", **cruise),
        leg("interplanetary", f"{length} AU", continues=True, **cruise),
        leg("interplanetary", f"{length} AU", verse={"skill": "d6"}, **cruise),
        leg("interplanetary", "1 AU", weather={"calm": 2, "severe": 1}, money=-300, **cruise),
        leg("land", "37 km", craft="Rover", terrain="moderate"),
        leg("combat", rounds=3),
        leg("stop", hours=30),
        {**REFUEL, "hours": 2},
        leg("stop", add_fuel=1),
    ]
    if not is_rocket:
        choices += [leg("hyperspace", f"{length} pc"), jump(distance="1 pc", bonus=6, data="day")]
    return dice.choice(choices)


def case(seed):
    dice = random.Random(seed)
    name, fuel = RULES[seed % len(RULES)]
    legs = [any_leg(dice, fuel.get("rule") == "delta_v") for _ in range(dice.randint(3, 7))]
    rover = ROVER | dice.choice([{"count": "percentage"}, {"rule": "usage_die", "unit": "20 km"}])
    whole = voyage(*legs, craft=[rover], **fuel)
    inside = {n for each in movements_of(whole) for n in range(each.legs[0] + 1, each.legs[-1] + 1)}
    kinds = [each.kind for each in whole.leg]
    inside |= {n for n in range(1, len(legs)) if kinds[n - 1 : n + 1] == ["combat", "hyperspace"]}
    allowed = [n for n in range(1, len(legs)) if n not in inside]
    cuts = [0, *sorted(dice.sample(allowed, min(len(allowed), 2))), len(legs)]
    parts = [whole.edit(leg=whole.leg[a:b]) for a, b in pairwise(cuts)]
    return whole, parts, name and example(name)


def levels(plans):
    return [float(fuel) for plan in plans for row in plan.flown for fuel in row.after]


@pytest.mark.parametrize("seed", range(160))
def test_the_plans_and_their_odds_are_those_of_the_whole(seed):
    whole, parts, ship = case(seed)
    uncut, game = Plan(whole, ship), Game(*parts, ship=ship)
    flown = levels([uncut])
    assert levels(game.plans)[: len(flown)] == pytest.approx(flown, abs=1e-6)
    odds = forecast(uncut.prepared)
    assert game.outlook.finishes == pytest.approx(odds.arrive, abs=0.01 if odds.merged else 1e-9)
    if odds.arrive and not odds.merged:
        assert finish(forecast_of(game.history.stages[:-1])).arrive == pytest.approx(odds.arrive)
    if not uncut.last and odds.arrive:
        assert game.history.end.hours == pytest.approx(uncut.hours)
        assert game.state.balance == Game(whole, ship=ship).state.balance


@pytest.mark.parametrize("seed", range(160))
def test_the_same_dice_give_the_same_play(seed):
    whole, parts, ship = case(seed)
    uncut = Plan(played_out(whole, ship, random.Random(seed)), ship)
    game, dice = Game(*parts, ship=ship), random.Random(seed)
    for number in range(len(parts)):
        game.change(number, lambda trip, flying: played_out(trip, flying, dice))
        if not game.plans[number].voyage.is_over or game.plans[number].has_run_dry:
            break
    now = game.history.now
    assert now.hours == pytest.approx(sum(entry.hours or 0 for entry in uncut.voyage.log))
    assert now.state.conditions == uncut.prepared.now.conditions
    if uncut.rules[0].unit:
        expected = uncut.rules[0].main(uncut.prepared.now.tanks[0].fuel)
        assert float(fuel_of(now)) == pytest.approx(float(expected), abs=1e-6)


def test_the_cases_include_every_kind_of_ending():
    plans = [Plan(whole, ship) for whole, _, ship in map(case, range(160))]
    assert sum(not plan.last for plan in plans) > 90
    assert any(plan.stranded_leg for plan in plans) and any(plan.dry_chance for plan in plans)
    assert any(leg.kind == LegKind.HYPERSPACE for plan in plans for leg in plan.voyage.leg)
