import random
from fractions import Fraction

import pytest
from pytest import approx

from shipyard.files.toml_reading import parse, validated
from shipyard.maps.route_to_legs import retraced
from shipyard.ships.enums import Harm
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.plan import Plan
from shipyard.travel.play import played_out, with_event
from shipyard.travel.total_cost import costs
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import forecast
from tests.files.texts import to_toml
from tests.maps.charting import chart, route, traced
from tests.travel.making import REFUEL, delta_v_left, left, leg, odds, plan, rocket, rolled, voyage

LAUNCH, JUMP = leg("launch"), leg("hyperspace", "10 pc")
SHIP = rocket()


def tanks(planned):
    return list(zip(delta_v_left(planned), left(planned), strict=True))


def test_a_launch_spends_delta_v_and_a_jump_the_other_tank():
    assert tanks(plan(LAUNCH, JUMP, ship=SHIP)) == [
        (Fraction("24.44"), 30),
        (Fraction("24.44"), Fraction("28.4")),
    ]


@pytest.mark.parametrize(
    ("keys", "after_launch"),
    [
        ({"rule": "starflight"}, (None, Fraction("29.95"))),
        ({"delta_v": False}, (None, Fraction("29.95"))),
        ({"rule": "starflight", "delta_v": True}, (Fraction("24.44"), 30)),
        ({"rule": "usage_die", "delta_v": True}, (Fraction("24.44"), 12)),
        ({"rule": "parsecs"}, (Fraction("24.44"), 1)),
        ({"rule": "none"}, (None, None)),
        ({"rule": "none", "delta_v": True}, (Fraction("24.44"), Fraction("24.44"))),
        ({"rule": "delta_v"}, (Fraction("24.44"), Fraction("24.44"))),
    ],
)
def test_which_rules_stand_for_both_fuels(keys, after_launch):
    assert tanks(plan(LAUNCH, ship=SHIP, **keys)) == [after_launch]


def test_a_capacity_and_a_price_typed_for_jump_fuel_are_not_the_rockets():
    keys = {"rule": "starflight", "delta_v": True, "capacity": 3, "price": 1}
    for ship in (SHIP, rocket(stardrive=False)):
        planned = plan(LAUNCH, ship=ship, **keys)
        assert delta_v_left(planned) == [Fraction("24.44")]
        assert costs(planned).value == round(100 * 5.56 / 30 * 800)


def test_either_tank_strands_the_ship():
    assert plan(LAUNCH, JUMP, ship=rocket(5)).stranded_leg == 1
    assert plan(LAUNCH, leg("hyperspace", "300 pc"), ship=SHIP).stranded_leg == 2


@pytest.mark.parametrize(
    ("stop", "after"),
    [
        (REFUEL, (30, 30)),
        (REFUEL | {"tank": "delta_v"}, (30, 28.4)),
        (REFUEL | {"tank": "Jump"}, (24.44, 30)),
        ({"kind": "stop", "add_fuel": 1}, (24.44, 29.4)),
        ({"kind": "stop", "add_fuel": 1, "tank": "delta-v"}, (25.44, 28.4)),
        (REFUEL | {"skim": True}, (24.44, 30)),
    ],
)
def test_a_stop_fills_both_unless_the_gm_picks_one(stop, after):
    assert tanks(plan(LAUNCH, JUMP, stop, ship=SHIP))[-1] == approx(after)


def test_skimming_fills_a_rocket_that_burns_hydrogen_for_nothing():
    burn = leg("combat", fuel=5)
    planned = plan(burn, JUMP, REFUEL | {"skim": True}, ship=rocket(engine="fusion_torch"))
    assert tanks(planned)[-1] == (30, 30) and costs(planned).value == 0


@pytest.mark.parametrize("stardrive", [True, False])
def test_a_places_price_is_for_jump_fuel(stardrive):
    system = chart({"A": (0, 0), "B": (1, 0)}, fuel="B", kind="orbital", unit="1 km")
    system = system.edit(place=[each.edit(price=7) for each in system.place])
    trip = traced(system, "AB", voyage(leg("combat", fuel=15)))
    trip = retraced(trip, system, [trip.waypoint[0], trip.waypoint[1].edit(refuel=True)])
    bought = costs(Plan(trip, rocket(stardrive=stardrive))).steps[0].amount
    assert trip.leg[-1].price == 7 and bought == approx(50 * 800, rel=0.02)


def test_the_usage_die_is_rolled_for_jumps_and_fights_alone():
    keys = {"ship": SHIP, "rule": "usage_die", "delta_v": True}
    cruise = leg("interplanetary", "40 AU", cruise="2 mps")
    assert not plan(cruise, **keys).has_dice
    jumps = [leg("combat", rounds=4), JUMP] * 6
    assert odds(cruise, *jumps, **keys).arrive == approx(odds(*jumps, rule="usage_die").arrive)


def test_play_keeps_both_tanks_through_a_file_and_through_damage():
    trip = rolled(voyage(LAUNCH, JUMP, JUMP), None, None, ship=SHIP)
    assert trip.log[-1].text.endswith("Fuel left: 24.44 mps and 28.4 m³ of jump fuel.")
    trip = validated(Voyage, parse(to_toml(trip)))
    holed = Plan(with_event(trip, SHIP, Event(systems={"rear 2": Harm.DESTROYED})), SHIP)
    jump_fuel, delta_v = holed.prepared.now.levels
    assert (delta_v, jump_fuel) == (Fraction("12.22"), Fraction("29.9") * 2 / 3)


def test_a_rocket_keeps_its_fuel_while_its_engine_is_out():
    trip = rolled(voyage(LAUNCH, JUMP, JUMP), None, ship=SHIP)
    trip = with_event(trip, SHIP, Event(systems={"rear 1": "disabled"}))
    trip = with_event(rolled(trip, None, ship=SHIP), SHIP, Event(systems={"rear 1": "working"}))
    assert delta_v_left(Plan(trip, SHIP))[-1] == Fraction("24.44")


def test_a_stardrive_fitted_in_play_leaves_the_delta_v_as_it_was():
    trip = rolled(voyage(LAUNCH, leg("stop")), None, ship=rocket(stardrive=False))
    assert delta_v_left(Plan(trip, SHIP)) == [Fraction("24.44")] * 2


@pytest.mark.parametrize(
    ("event", "levels"),
    [
        ({"refuel": True}, (30, 30)),
        ({"refuel": True, "tank": "jump"}, (24.44, 30)),
        ({"add_fuel": -4, "tank": "delta_v"}, (20.44, 28.4)),
        ({"add_fuel": -4}, (24.44, 24.4)),
        ({"set_fuel": 9, "tank": "delta_v"}, (9, 28.4)),
    ],
)
def test_an_event_changes_the_tank_that_it_names(event, levels):
    trip = rolled(voyage(LAUNCH, JUMP, leg("stop")), None, None, ship=SHIP)
    planned = Plan(with_event(trip, SHIP, Event(**event)), SHIP)
    assert tanks(planned)[-1] == approx(levels)


def test_a_carried_rocket_has_two_tanks_of_its_own_and_refills_both():
    boat = {"name": "Boat", "design": SHIP}
    legs = LAUNCH | {"craft": "Boat"}, JUMP | {"craft": "Boat"}, JUMP
    trip = voyage(*legs, craft=[boat])
    for each in (trip, played_out(trip, SHIP, random.Random(1))):
        planned = Plan(each, SHIP)
        assert tanks(planned)[1] == approx((24.44, 28.4)) and tanks(planned)[2] == approx(
            (30, 28.4)
        )
        assert planned.rows[2].after[1::2] == (Fraction("31.5"), 30)
    assert forecast(Plan(trip, SHIP).prepared).arrive == 1


def test_a_route_between_stars_is_found_by_the_jump_tank():
    stars = chart({"A": (0, 0), "B": (150, 0), "C": (300, 0)}, fuel="B")
    assert route(stars, "AC", trip=voyage(), ship=SHIP).summary == "2 jumps: A → B (refuel) → C"


def test_the_log_says_what_is_left_when_a_tank_is_shot_away():
    hit = Event(text="Raked", says_all=True, systems={"rear 2": "destroyed"})
    assert "Fuel left: " in with_event(voyage(JUMP), SHIP, hit).log[-1].text
    graze = hit.edit(systems={"front core": "destroyed"})
    assert with_event(voyage(JUMP), SHIP, graze).log[-1].text == "Raked."
