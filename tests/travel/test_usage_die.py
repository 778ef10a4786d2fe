from fractions import Fraction

import icepool
import pytest

from shipyard.reports.voyage_verdict import verdict
from shipyard.travel.leg_edits import split
from shipyard.travel.play import attempt, cured
from shipyard.travel.prepared_voyage import PreparedVoyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import REFUEL, jump, leg, odds, plan, rolled, voyage

WARP, UNIT = leg("hyperspace"), leg("interplanetary", "1 AU")


def wanted(trip):
    roll = attempt(PreparedVoyage(trip, None)).wanted
    return roll.die.name, int(roll.name.split()[-3])


def fight(rounds):
    return {"kind": "combat", "rounds": rounds}


def test_the_endeavor():
    assert wanted(voyage(fight(3), rule="usage_die")) == ("d12", 3)
    trip = voyage(leg("interplanetary", "4 AU"), fight(4), WARP, UNIT, rule="usage_die")
    assert wanted(rolled(trip, 12, 12)) == ("d12", 3)
    trip = rolled(trip, 12, 12, 12, 12, None)
    assert wanted(trip) == ("d12", 9)
    assert wanted(rolled(trip, 9)) == ("d10", 5)


@pytest.mark.parametrize(("resets", "rolls"), [(False, 9.14), (True, 15.93)])
def test_how_long_a_tank_lasts(resets, rolls):
    dry = odds(*[UNIT] * 41, rule="usage_die", reset_on_drop=resets).dry
    assert sum(dry.values()) == pytest.approx(1)
    assert sum(leg * chance for leg, chance in dry.items()) == pytest.approx(rolls, abs=0.005)


def test_part_units_carry_through_a_stop_and_the_count_does_not():
    legs = leg("interplanetary", "2.5 AU"), {"kind": "stop"}, leg("interplanetary", "0.5 AU")
    assert wanted(rolled(voyage(*legs, rule="usage_die"), 12, 12, None)) == ("d12", 1)


def test_an_empty_ship_may_fight_refuel_or_end_there():
    def arrive(*legs):
        return odds(WARP, *legs, rule="usage_die", start=34).arrive

    assert arrive() == arrive(fight(2)) == arrive(REFUEL, WARP) == 1
    assert arrive(UNIT) == arrive(WARP) == 0


def test_the_odds_agree_with_icepool():
    def after(sides, drops_on):
        lower = sides - 2 if sides > 4 else 0
        return icepool.d(sides).map(lambda f: lower if f <= drops_on else sides) if sides else 0

    tank = icepool.Die([12])
    for drops_on in (1, 2, 3, 4, 5, 5 + 2 + 3, 6, 7):
        tank = tank.map(lambda sides, n=drops_on: after(sides, n))
    legs = leg("interplanetary", "5 AU"), fight(3), WARP, leg("interplanetary", "2.5 AU")
    assert odds(*legs, rule="usage_die").arrive == pytest.approx(1 - float(tank.probability(0)))


@pytest.mark.parametrize("index", [0, 1, 2])
def test_splitting_a_leg_never_changes_the_odds(index):
    legs = leg("interplanetary", "6 AU"), WARP, leg("interplanetary", "3 AU")
    parts = split(voyage(*legs, rule="usage_die"), index, Fraction(2, 7))
    expected = odds(*legs, rule="usage_die").arrive
    assert forecast(PreparedVoyage(parts, None)).arrive == pytest.approx(expected)


def test_a_hopeless_trip_is_not_said_to_arrive():
    planned = plan(leg("interplanetary", "1e9 AU"), rule="usage_die")
    assert verdict(planned) == "Likely to run dry on the way (100%)."
    assert planned.stranded_leg is None


@pytest.mark.parametrize("unit", ["1 pc", "1 coordinate", "1 ly"])
def test_a_die_counted_between_the_stars_makes_a_jump_ordinary_movement(unit):
    far = odds(fight(4), leg("hyperspace", f"9{unit[1:]}"), rule="usage_die", unit=unit)
    near = odds(fight(4), leg("interplanetary", "9 AU"), rule="usage_die")
    assert far.arrive == pytest.approx(near.arrive)
    assert plan(leg("hyperspace"), rule="usage_die", unit=unit).last.step.incomplete


def test_a_combat_makes_its_own_roll_when_the_drive_then_fails():
    trip = rolled(voyage(fight(4), jump(), rule="usage_die"), None, 1, 1, 20)
    assert wanted(trip) == ("d12", 1 + 2)
    trip = cured(rolled(trip, 1), "drive_failure")
    assert wanted(rolled(trip.edit(leg=[trip.leg[0], WARP]))) == ("d10", 1 + 3)


def test_a_played_combat_makes_its_roll_when_a_stop_is_put_before_the_warp():
    trip = rolled(voyage(fight(4), WARP, rule="usage_die"), None)
    assert wanted(trip) == ("d12", 1 + 2 + 3)
    assert wanted(trip.edit(leg=[trip.leg[0], {"kind": "stop"}, WARP])) == ("d12", 1 + 2)


def test_a_fight_with_the_drive_already_failed_rolls_at_once_and_the_log_shows_each_drop():
    trip = rolled(voyage(fight(4), jump(), rule="usage_die"), None, 1, 1, 20, 1)
    assert "Fuel left: d10" in trip.log[-1].text
    assert wanted(trip.edit(leg=[trip.leg[0], fight(2), jump()])) == ("d10", 1 + 1)


def test_a_warp_drive_adds_three_to_each_roll_of_a_jump_that_is_rolled_by_its_length():
    trip = voyage(leg("hyperspace", "2 pc"), rule="usage_die", unit="1 pc", warp_drive=True)
    assert (wanted(trip), wanted(rolled(trip, 12))) == (("d12", 4), ("d12", 5))
    assert wanted(trip.edit(leg=[leg("interplanetary", "2 pc")])) == ("d12", 1)
