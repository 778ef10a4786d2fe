import math
from fractions import Fraction

import pytest
from pytest import approx

from shipyard.reports.voyage_verdict import warnings
from shipyard.travel.hohmann import hohmann
from shipyard.travel.leg import World, world
from shipyard.travel.leg_edits import split
from shipyard.travel.plan import Plan
from tests.travel.making import REFUEL, example, left, leg, plan, rolled, ship, voyage

G, AU, MILE = 9.80665, 149_597_870_700, 1609.344
ROCKET = {"rule": "delta_v", "accel_g": 2, "capacity": 100}
ONE_AU = leg("interplanetary", "1 AU")
TO_MARS = leg("interplanetary", origin="earth", destination="mars")


def test_thrust_flip_and_brake():
    row = plan(ONE_AU, **ROCKET | {"capacity": 5000}).rows[0]
    seconds = 2 * math.sqrt(AU / (2 * G))
    assert (row.hours, 5000 - row.fuel_left) == approx((seconds / 3600, 2 * G * seconds / MILE))


def test_burn_coast_and_brake():
    row, speed = plan(ONE_AU | {"cruise": "20 mps"}, **ROCKET).rows[0], 20 * MILE
    assert (row.hours, row.fuel_left) == approx(((AU / speed + speed / (2 * G)) / 3600, 60))


def test_a_cruise_too_fast_to_reach_is_thrust_all_the_way():
    short = leg("orbital", "1000 km", pace="fastest")
    assert left(plan(short | {"cruise": "900 mps"}, **ROCKET)) == left(plan(short, **ROCKET))


def test_legs_share_one_cruise_between_refuellings_after_fixed_costs_and_the_margin():
    legs = ONE_AU, ONE_AU | {"cruise": "10 mps"}, leg("interplanetary", "3 AU"), REFUEL, ONE_AU
    assert left(plan(*legs, **ROCKET)) == approx([64, 44, 8, 100, 10])


def test_playing_a_rocket_voyage_goes_as_planned():
    trip = voyage(ONE_AU, ONE_AU, ONE_AU, **ROCKET)
    assert left(Plan(rolled(trip, None, None, None), None)) == approx([70, 40, 10])


def test_a_split_leg_is_one_burn():
    whole = voyage(ONE_AU, **ROCKET)
    parts = Plan(split(whole, 0, Fraction(1, 3)), None)
    # A third of the way along, it has made its first burn and is coasting.
    assert left(parts) == approx([55, 10]) and parts.hours == approx(Plan(whole, None).hours)


def test_hohmann_from_earth_to_mars():
    bare = hohmann(*(World(escape="0 mps", orbit=world(name).orbit) for name in ("earth", "mars")))
    assert bare.delta_v * MILE / 1000 == approx(2.94 + 2.66, abs=0.01)
    row = plan(TO_MARS | {"hohmann": True}, **ROCKET).rows[0]
    assert row.hours / 24 == approx(259, abs=0.5) and 100 - row.fuel_left == approx(
        3.595, abs=0.005
    )


def test_a_rocket_that_cannot_pay_for_a_hohmann_transfer_cannot_fly_the_leg():
    assert plan(TO_MARS, **ROCKET | {"capacity": 3.4}).blocked_leg == 1
    assert plan(TO_MARS, **ROCKET | {"capacity": 3.6}).last is None


def test_launch_costs_four_fifths_of_escape_and_lasts_as_long_as_its_burn():
    row = plan(leg("launch"), **ROCKET).rows[0]
    assert (100 - row.fuel_left, row.hours) == approx((5.56, 5.56 * MILE / (2 * G) / 3600))


@pytest.mark.parametrize(
    ("extra", "planet", "free"),
    [
        ("soft_landing", "earth", True),
        ("soft_landing", "mars", False),
        ("", "earth", False),
        ("contragravity_lifter", "moon", True),
    ],
)
def test_landing(extra, planet, free):
    lander = ship(["chemical_rocket", *["fuel_tank"] * 5], [extra, "reactor_fusion"])
    row = plan(leg("landing", world=planet), ship=lander).rows[0]
    assert (row.before == row.after) == free


def test_a_capsule_with_no_drive_can_still_land():
    assert plan(leg("landing"), ship=ship([], ["soft_landing"])).last is None


def test_stages_drop_in_mid_leg_and_refuelling_restores_none():
    launcher = example("heron-launcher")
    planned = plan(leg("launch"), REFUEL, ship=launcher)
    assert planned.last is None and "Stage 1 drops on leg 1." in warnings(planned)
    assert left(planned)[0] < left(planned)[1] == planned.rules[0].sizes[-1]


def test_jets_burn_by_the_hour():
    jet = ship(["jet_engine", "jet_engine", "jet_engine", "fuel_tank"])
    hours = plan(ship=jet, rule="delta_v").rules[0].jet_hours
    flight = leg("air", "10 km", hours=hours * Fraction(2, 3))
    assert plan(flight, flight, ship=jet, rule="delta_v").stranded_leg == 2
    assert plan(flight, REFUEL, flight, ship=jet, rule="delta_v").last is None


def test_a_reactionless_drive_spends_nothing_and_stays_below_light():
    drive = ship(["reactionless_hot", "reactor_fusion"])
    planned = plan(leg("interplanetary", "1000 ly"), ship=drive, rule="delta_v")
    assert planned.last is None and planned.hours / 8766 == approx(1000 / 0.99, rel=0.01)
    assert "not relativistic" in " ".join(warnings(planned))


def test_under_another_rule_delta_v_is_whole_again_for_each_leg():
    rocket = ship(["fusion_torch", "fuel_tank"])
    first, second = plan(ONE_AU, ONE_AU, ship=rocket, rule="starflight").rows
    assert first.hours == second.hours == plan(ONE_AU, ship=rocket).hours


@pytest.mark.parametrize(("tl", "launches"), [(7, True), (8, True), (9, False)])
def test_wings_launch_on_a_tenth_of_the_gravity(tl, launches):
    engine = "nuclear_thermal_rocket" if launches else "fusion_pulse"  # 0.1G, 0.2G and 0.02G
    plane = ship([engine, "fuel_tank"], tl=tl, features=["winged"], overrides={"delta_v_mps": 9})
    assert (plan(leg("launch"), ship=plane).last is None) == launches


def test_an_unstreamlined_hull_pays_in_full_to_land():
    lander = ship(["chemical_rocket", "fuel_tank"], overrides={"delta_v_mps": 9})
    assert 9 - left(plan(leg("landing"), ship=lander))[0] == approx(5.56)
