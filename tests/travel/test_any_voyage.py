import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shipyard.fixes.ranked_voyage_fixes import fixing
from shipyard.pausable_work import finish
from shipyard.reports.voyage_verdict import verdict, warnings
from shipyard.travel.enums import LegKind
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out, restarted
from shipyard.travel.rule_tables import REGIONS, TERRAINS
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import EXAMPLES, example, leg, voyage


def some_of(generator, chance, **choices):
    return {k: generator.choice(v) for k, v in choices.items() if generator.random() < chance}


def any_leg(generator):
    kind, worlds = generator.choice(list(LegKind)), ["earth", "mars", "moon", {"escape": "0 mps"}]
    near = ["0 km", "7 km", "900 km"]
    far = {"interplanetary": ["0.5 AU", "3 lanes"], "hyperspace": ["2 pc", "40 coordinates"]}
    regions = {"from": generator.choice(REGIONS), "to": generator.choice(REGIONS)}
    navigation = [{"astrogation": regions}, {"verse": {}}, {"verse": {"base_hours": 9}}, {}, {}, {}]
    return {
        "kind": kind,
        **some_of(generator, 0.95, distance=far.get(kind, near) * 5 + near + ["1e9 pc"]),
        **some_of(generator, 0.6, allow_anyway=[True], refuel=[True], rounds=[0, 3, 10**6]),
        **some_of(
            generator,
            0.25,
            continues=[True],
            origin=worlds,
            destination=worlds,
            world=worlds,
            terrain=TERRAINS,
            weather=["storm", "calm 2, severe 1"],
        ),
        **some_of(
            generator,
            0.08,
            craft=["Boat"],
            fuel=[0, 1, 500],
            hours=[0, 5],
            add_fuel=[0, 2],
            cruise=["1 mps", "2 c"],
            hohmann=[True],
            part=[Fraction(1, 3)],
            maintenance=[True],
            tank=["delta_v", "jump"],
            skim=[True],
        ),
        **generator.choice(navigation),
    }


def any_vehicle(generator):
    return some_of(
        generator,
        0.7,
        rule=["starflight", "usage_die", "delta_v", "none"],
        delta_v=[True, True, False],
        count=["real", "simple", "percentage"],
    ) | some_of(
        generator,
        0.15,
        capacity=[0.5, 300],
        efficiency=[1, 100],
        start=[0, 40],
        accel_g=[0.001, 3],
        speed=["1 mph", "300 mph"],
        chassis=["land", "air", "space"],
        reserve=[0],
        margin=[0, 99],
        reset_on_drop=[True],
        refill_cost=[1],
        people=[0, 900],
        food_tons=[0],
        mineral=["synthenium"],
    )


def check(seed):
    generator = random.Random(seed)
    name = generator.choice([None, *EXAMPLES])
    ship, boat = name and example(name), any_vehicle(generator) | {"name": "Boat"}
    legs = [any_leg(generator) for _ in range(generator.randint(0, 6))]
    if seed % 3 == 0:
        legs = [part for each in legs for part in (each, each | {"continues": True})]
    trip = Voyage.model_validate({"fuel": any_vehicle(generator), "craft": [boat], "leg": legs})
    played = played_out(trip, ship, generator)
    assert restarted(played) == trip
    for each in (trip, played, played_out(played, ship, generator)):
        plan = Plan(each, ship)
        odds = forecast(plan.prepared)
        assert len(plan.rows) == len(each.leg) and verdict(plan) and all(warnings(plan))
        assert costs(plan).value >= 0 and plan.hours >= 0
        assert 0 <= odds.arrive + sum(odds.dry.values()) <= 1 + 1e-9
        for row in plan.flown:
            tanks = zip(row.after, plan.rules.tanks, strict=True)
            assert all(0 <= level <= rule.full for level, rule in tanks)
            assert isinstance(row.rule.working(row.step, row.roughness), str)
    plan = Plan(trip, ship)
    if not plan.has_dice:
        assert forecast(plan.prepared).arrive == (plan.last is None)
        if plan.last is None:
            assert Plan(played, ship).hours == pytest.approx(plan.hours)
            assert [r.after for r in Plan(played, ship).rows] == [r.after for r in plan.rows]
    for fix in finish(fixing(plan)):
        assert (fix.voyage, fix.ship) != (trip, ship)


@settings(max_examples=80)
@given(st.integers(0, 10**6))
def test_any_voyage_plans_forecasts_and_plays(seed):
    check(seed)


@pytest.mark.parametrize("typed", [-1200, "-1,200", "-$1,200", "−Cr 1 200", "-1.2k", "-1200 €"])
def test_a_legs_money_counts_once_and_only_when_the_leg_ends(typed):
    trip = voyage(leg("air", "300 km", money=typed), leg("air", "90,000 km", money=5000))
    cut = split(trip, 0, Fraction(1, 3))
    assert [each.money for each in cut.leg] == [0, -1200, 5000]
    lines = {step.label: step.amount for step in costs(Plan(cut, None)).steps}
    assert lines["Spent on leg 2"] == 1200 and "Earned on leg 3" not in lines
