"""These tests plan small voyages that each once gave a wrong answer."""

import re
from pathlib import Path

import pytest

import shipyard
from shipyard.files.read_ships import open_ship
from shipyard.reports.voyage_json import open_plan
from shipyard.reports.voyage_verdict import verdict
from shipyard.travel.plan import Plan
from tests.travel.making import left, leg, plan

FOLDER = Path(__file__).parent / "faults"


def planned(name):
    return shipyard.plan(FOLDER / f"{name}.voyage")


@pytest.mark.parametrize(
    ("name", "arrive", "hours"),
    [
        ("overload", 0.740488, 74.5702),
        ("shaken", 0.984675, 1196.1282),
        ("parsec-die", 0.647017, None),
        ("fight-then-typed-warp", 0.162147, None),
    ],
)
def test_the_odds(name, arrive, hours):
    odds = planned(name)["odds"]
    assert odds["arrive"] == pytest.approx(arrive, abs=1e-6)
    assert odds["mean_hours"] == pytest.approx(hours, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "fuel"),
    [
        ("two-jumps", [7, 5]),
        ("skimmer-at-sea", [70]),
        ("plane-over-land", [98]),
        ("boat-on-land", [80]),
        ("over-land", [9.9]),
        ("moon", [6.156]),
    ],
)
def test_the_fuel(name, fuel):
    assert [leg["fuel_left"] for leg in planned(name)["legs"]] == fuel


def test_a_dead_booster_leaves_a_rocket_under_delta_v_and_on_the_ground():
    plan = open_plan(FOLDER / "engine-out.voyage")[0]
    assert (plan.rules[0].key, plan.last.step.index) == ("delta_v", 0)


def test_a_hurricane_is_severe_weather_to_an_aircraft():
    plain, stormy = (leg["fuel_left"] for leg in planned("hurricane")["legs"])
    severe = plan(leg("air", "1000 km", weather="severe"), chassis="air", efficiency=20)
    assert plain - stormy == pytest.approx(10 - left(severe)[0]) and plain - stormy > 10 - plain


def test_a_weak_rocket_does_not_reach_orbit_on_jump_fuel():
    assert planned("two-fuels")["stranded_leg"] == 1


def test_a_launch_and_a_jump_are_paid_from_different_tanks():
    legs = planned("launch-and-jump")["legs"]
    assert [(leg["delta_v_left"], leg["fuel_left"]) for leg in legs] == [(24.44, 30), (24.44, 28.4)]


@pytest.mark.parametrize("delta_v", [13, 14, 14.8])
def test_a_rocket_with_a_stardrive_must_pay_for_the_transfer_to_jupiter(delta_v):
    jumper = open_ship(FOLDER / "slow-jumper.ship").edit(overrides={"delta_v_mps": delta_v})
    trip = open_plan(FOLDER / "jupiter.voyage")[0].voyage
    assert "even a Hohmann transfer needs 14.92 mps" in Plan(trip, jumper).obstacle


def test_each_flight_is_made_at_a_sensible_pace():
    def only_leg(name):
        (found,) = planned(name)["legs"]
        return found["hours"], found["delta_v_left"]

    assert only_leg("torch-to-jupiter")[0] < 365 * 24
    assert only_leg("worse-than-hohmann") == pytest.approx((259 * 24, 7 - 3.6), rel=0.002)
    hours, kept = only_leg("short-hop")
    assert hours == pytest.approx(2) and kept >= 6.3
    assert only_leg("pseudo-velocity") == (pytest.approx(48.5, abs=0.05), None)


def test_flight_is_judged_by_the_gravity_there():
    assert planned("low-gravity")["legs"][0]["hours"] == pytest.approx(1)
    assert "too little to fly in 6G" in planned("high-gravity")["verdict"]


def test_a_winged_sail_cannot_launch():
    assert "a sail cannot lift it against Earth's 1G" in planned("sail-launch")["verdict"]


def test_the_air_of_mars_brakes_a_streamlined_lander():
    launch = 0.8 * 5.03 / 1.609344
    assert 7 - planned("mars-landing")["legs"][0]["fuel_left"] == pytest.approx(launch / 4)


def test_a_pseudo_velocity_drive_stops_dead_when_its_fuel_ends():
    far = plan(leg("interplanetary", "90000 AU"), ship=open_ship(FOLDER / "pseudo.ship"))
    assert "and stops dead." in verdict(far)


def test_a_sliver_of_a_parsec_is_told_in_au():
    dry = plan(leg("interplanetary", "1 pc"), capacity=1, efficiency=25)
    assert re.search(r"runs dry [\d.]+ AU into leg 1", verdict(dry))
