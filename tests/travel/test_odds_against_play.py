"""The odds are those of play, lasting conditions and all."""

import math
import random
import statistics
from collections import Counter

import pytest

from shipyard.dice import chances
from shipyard.travel.navigation.roll_results import Mishap
from shipyard.travel.play import played_out
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import jump, leg, voyage

PLAYS = 250


def any_voyage(dice):
    """Generate a voyage with poor navigators, so that conditions come early and matter."""
    poor = {"base_hours": dice.choice([20, 100]), "skill": "d4", "spirit": "d4"}
    menu = [
        jump("core", "core", data="quarter", aid="navcomputer", bonus=dice.randint(3, 8)),
        jump("core", "core", data="quarter", aid="navcomputer", bonus=6) | {"craft": "Gig"},
        leg("interplanetary", "2 AU", verse=poor, weather={"calm": 2, "severe": 1}),
        {"kind": "combat", "rounds": dice.randint(0, 6)},
        {"kind": "stop", "maintenance": dice.random() < 0.5},
    ]
    legs = dice.choices(menu, [5, 2, 3, 1, 1], k=5)
    rule = dice.choice(["none", "usage_die", "starflight"])
    return voyage(*legs, craft=[{"name": "Gig", "rule": "none"}], rule=rule, capacity=1)


@pytest.mark.parametrize("seed", range(5))
def test_the_odds_agree_with_many_seeded_plays(seed):
    dice = random.Random(seed)
    trip = any_voyage(dice)
    odds = forecast(PreparedVoyage(trip, None))
    plays = [played_out(trip, None, dice) for _ in range(PLAYS)]

    def agrees(chance, count):
        return (
            abs(count / PLAYS - chance) <= 4 * math.sqrt(chance * (1 - chance) / PLAYS) + 1 / PLAYS
        )

    met = [{mishap for entry in play.log for mishap in entry.mishaps} for play in plays]
    hours = [sum(e.hours for e in play.log) for play in plays if play.played == len(play.leg)]
    assert agrees(odds.arrive, len(hours))
    assert agrees(sum(odds.dry.values()), sum("dry" in each for each in met))
    for mishap, chance in odds.mishaps.items():
        assert agrees(chance, sum(mishap in each for each in met)), mishap
    if len(hours) > 30:
        error = statistics.stdev(hours) / math.sqrt(len(hours))
        assert statistics.mean(hours) == pytest.approx(odds.mean_hours, abs=4 * error + 1e-9)


def every_ending(prepared, state, index=0):
    """Return the chance of arriving by play's own rolls, grouping no outcomes or states."""
    if index == len(prepared.steps):
        return 1.0
    step, after, again = prepared.steps[index], Counter(), 0.0
    for course, chance in chances(prepared.course(step, state)).items():
        for outcome, share in chances(prepared.fly(step, state, course, "calm")).items():
            if outcome.ended == Mishap.RESTART:
                again += chance * share
            elif not outcome.ended:
                after[outcome.state] += chance * share
    return sum(p * every_ending(prepared, each, index + 1) for each, p in after.items()) / (
        1 - again
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_odds_equal_a_plain_walk_of_every_roll(seed):
    trip = any_voyage(random.Random(seed))
    calm = [each.edit(weather="calm") for each in trip.leg[:3]]
    prepared = PreparedVoyage(trip.edit(leg=calm), None)
    assert forecast(prepared).arrive == pytest.approx(
        every_ending(prepared, prepared.now), abs=1e-12
    )
