import random

import icepool
import pytest
from pytest import approx

from shipyard.base_model import REFUSALS
from shipyard.dice import acing, chances
from shipyard.travel import voyage_odds as forecasting
from shipyard.travel.navigation.astrogation import Astrogation
from shipyard.travel.navigation.savage_worlds_roll import Verse
from shipyard.travel.play import played_out
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.rule_tables import TABLES
from shipyard.travel.voyage_wide_settings import Conventions
from tests.travel.making import jump, left, leg, odds, plan, voyage

d = icepool.d


def test_the_astrogation_tables_add_up_and_rows_are_the_origin():
    sums = [sum(map(sum, TABLES["astrogation"][key].values())) for key in ("dc", "hours")]
    assert sums == [436, 5610]
    there, back = plan(jump("deep_core", "core"), jump("core", "deep_core")).rows
    assert (there.hours, back.hours) == (18, 24)


def test_astrogation_time_fuel_and_dc():
    planned = plan(jump("core", "outer_rim", hyperdrive=3, same_quadrant=True), capacity=10)
    assert planned.hours == 96 * 3 / 2 and left(planned) == [approx(10 - 4 * 0.16)]
    keys = {"origin": "core", "to": "wild", "data": "week", "aid": "astromech"}
    assert Astrogation(**keys, rush_rounds=2).difficulty().value == 15 + 10 - 2 + 4
    assert Astrogation(**keys, extra_minutes=5).difficulty().value == 15 + 10 - 2 - 5
    with pytest.raises(REFUSALS, match="not both"):
        Astrogation(**keys, rush_rounds=1, extra_minutes=1)


def jump_in_icepool(hours, dc, hazard_die, bonus):
    """Model a jump's hours with icepool, where -1 is a jump that does not arrive."""
    mishaps = icepool.Die(
        [-2] * 6 + [hours] * 7 + [hours + 2 @ d(12)] * 3 + [max(48, 2 * hours)] * 2 + [-1] * 2
    )

    def result(margin):
        if margin < 0:
            return mishaps if margin <= -5 else hours - margin * d(12)
        return (hours - min(2, margin // 5) @ d(12)).clip(1, None)

    hazard = d(hazard_die).map(lambda face: [0, 0, 0, 2, 2, 2, 4, 4, 6, 6, 10, 10][face - 1])
    return (d(20) + bonus - dc - hazard).map(result).reroll([-2], depth="inf")


def test_astrogation_agrees_with_icepool():
    jumps = jump_in_icepool(6, 10 - 5 - 4, 4, -3), jump_in_icepool(84, 30 - 1 + 5, 12, 22)
    total = sum(each.reroll([-1], depth="inf") for each in jumps)
    first = jump("core", "core", data="day", aid="navcomputer", bonus=-3)
    trip = voyage(first, jump(bonus=22), rule="none")
    independent = trip.edit(conventions={"overload_hinders_astrogation": False})
    found = forecasting.forecast(PreparedVoyage(independent, None))
    arrives = [1 - float(each.probability(-1)) for each in jumps]
    assert found.arrive == approx(arrives[0] * arrives[1])
    assert found.mean_hours == approx(float(total.mean()))
    for share in (5, 50, 95):
        assert found.spread.quantile(share / 100) == total.quantile_low(share)


@pytest.mark.parametrize(
    ("sides", "modifier", "wild"), [(4, -2, True), (8, 1, True), (6, 0, False)]
)
def test_verse_agrees_with_icepool(sides, modifier, wild):
    def tenths(skill, wild_die):
        if wild and skill == wild_die == 1:
            return icepool.Die({20: 48, 30: 4, -1: 2})
        total = max(skill, wild_die) + modifier
        return 15 if total < 4 else 10 - min(5, (total - 4) // 4)

    times = icepool.map(tenths, d(sides).explode(depth=8), d(6).explode(depth=8) if wild else 0)
    trip = {"base_hours": 100, "skill": sides, "modifier": modifier, "wild_card": wild}
    found = odds(leg("hyperspace", verse=trip), rule="none")
    assert found.arrive == approx(1 - float(times.probability(-1)))
    assert found.mean_hours == approx(float(times.reroll([-1], depth="inf").mean()) * 10.05)


def test_verse_house_formula_and_lost_confidence():
    assert plan(leg("interplanetary", "7 AU", verse={}), top_speed=350).hours == 200
    shaken = chances(Verse().course(Conventions(), frozenset(["shaken"])))
    assert shaken == chances(Verse(modifier=-2).course(Conventions(), frozenset()))


@pytest.mark.parametrize("sides", [4, 6, 12])
def test_an_acing_die_is_whole(sides):
    assert [sum(acing(sides, top).odds.values()) for top in range(-3, 30)] == approx([1] * 33)


def test_the_plan_takes_the_likeliest_weather_and_the_odds_take_all():
    trip = leg("hyperspace", "60 pc", weather={"calm": 70, "severe": 30})
    assert plan(trip).last is None
    assert odds(trip).arrive == approx(0.7) and odds(trip).dry == approx({0: 0.3})


def test_a_mishap_is_counted_once_however_often_it_strikes():
    one, two = (odds(*[jump()] * n, rule="none").mishaps for n in (1, 2))
    assert one["restart"] == approx(0.3) and one["overload"] == approx(4 / 14)
    assert two["overload"] == approx(4 / 14 + 8 / 14 * 4 / 14)


def test_the_odds_agree_with_seeded_play():
    legs = [
        leg("interplanetary", "6 AU", verse={"base_hours": 40}),
        {"kind": "combat", "rounds": 3},
        jump(data="month", bonus=6),
        leg("interplanetary", "2 AU", hours=5),
    ]
    trip, generator = voyage(*legs, rule="usage_die"), random.Random(5)
    plays = [played_out(trip, None, generator) for _ in range(300)]
    hours = [sum(e.hours for e in play.log) for play in plays if play.played == len(play.leg)]
    expected = forecasting.forecast(PreparedVoyage(trip, None))
    assert len(hours) / 300 == approx(expected.arrive, abs=0.08)
    assert sum(hours) / len(hours) == approx(expected.mean_hours, rel=0.06)


def test_two_uncertain_tanks_merge_together():
    weather, rover = {"calm": 1, "severe": 1}, {"name": "Rover", "chassis": "land", "efficiency": 5}
    jumps = [leg("hyperspace", f"{1 + 0.007 * 2**n:.3f} pc", weather=weather) for n in range(6)]
    drives = [leg("land", f"{25 + 2**n} km", weather=weather, craft="Rover") for n in range(6)]
    both = odds(*jumps, *drives, craft=[rover])
    assert both.merged and both.arrive == approx(odds(*drives, craft=[rover]).arrive, abs=0.03)


def test_past_the_state_limit_the_odds_merge_and_say_so(monkeypatch):
    weather = {"calm": 1, "severe": 1}
    legs = [leg("hyperspace", f"{4 + 0.003 * 2**n:.3f} pc", weather=weather) for n in range(10)]
    merged = odds(*legs)
    monkeypatch.setattr(forecasting, "MOST_STATES", 10**6)
    exact = odds(*legs)
    assert merged.merged and not exact.merged and 0.1 < exact.arrive < 0.9
    assert merged.arrive == approx(exact.arrive, abs=0.02)
    assert merged.arrive + sum(merged.dry.values()) == approx(1)
