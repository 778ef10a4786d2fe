import math
import random
from fractions import Fraction

import pytest
from lamberthub import izzo2015
from pytest import approx

from shipyard.pausable_work import finish
from shipyard.reports.voyage_verdict import verdict, warnings
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import split
from shipyard.travel.orbit_model import AU, DAY, SUN_GM
from shipyard.travel.pace_comparison import pricing_paces
from shipyard.travel.plan import Plan
from shipyard.travel.planet_positions_and_paths import length, position_and_velocity
from shipyard.travel.play import interrupted, played_out
from shipyard.travel.transfer_orbits import path_of
from shipyard.travel.voyage_odds import forecast
from shipyard.travel.voyage_wide_settings import Conventions
from tests.travel.making import leg, plan, rocket, rolled, ship, voyage, with_leg
from tests.travel.test_orbits import day, flight, orbit

G, MILE = 9.80665 / 1609.344, 1.609344  # in mps a second, and in km
TORCH = {"rule": "delta_v", "accel_g": 1, "capacity": 90}
FIGHT = Leg(kind="combat", fuel=10)
TO_MARS = leg("interplanetary", origin="earth", destination="mars")
TO_THE_MOON = leg("interplanetary", origin="earth", destination="moon")


def cost_and_hours(*legs, **keys):
    row = plan(*legs, **keys).rows[0]
    return float(row.before[row.step.tank] - row.fuel), row.hours


def cruise_hours(km, speed, accel=1):
    return (km / MILE / speed + speed / (accel * G)) / 3600


@pytest.mark.parametrize(
    ("pace", "delta_v"), [(None, 81), ("fastest", 81), ("steady", 9), ("thriftiest", 2.25)]
)
def test_each_pace_over_a_long_way(pace, delta_v):
    found = cost_and_hours(leg("interplanetary", "1 AU", pace=pace), **TORCH)
    assert found == approx((delta_v, cruise_hours(AU, delta_v / 2)))


@pytest.mark.parametrize(("pace", "hours"), [(None, 2), ("thriftiest", 8)])
def test_a_short_hop_spends_no_more_than_arrives_in_good_time(pace, hours):
    delta_v, took = cost_and_hours(leg("orbital", "2000 km", pace=pace), **TORCH)
    assert took == approx(hours) == cruise_hours(2000, delta_v / 2)


def test_a_legs_own_pace_outranks_the_voyages():
    far = leg("interplanetary", "1 AU")
    trip = voyage(far, far | {"pace": "Thriftiest"}, **TORCH).edit(pace="steady")
    assert [row.fuel_left for row in Plan(trip, None).rows] == approx([81, 78.75])


def test_the_run_to_a_jump_point_is_steady():
    assert cost_and_hours(leg("interplanetary", "1,275,600 km"), **TORCH)[0] == approx(9)


def test_to_the_moon_steady_flies_straight_if_it_can_and_thriftiest_takes_five_days():
    wells = 0.3 * (6.95 + 2.38 / MILE)
    assert cost_and_hours(TO_THE_MOON, **TORCH) == approx(
        (9, cruise_hours(384_400, (9 - wells) / 2))
    )
    for keys, pace in ((TORCH, "thriftiest"), (TORCH | {"capacity": 7}, None)):
        delta_v, hours = cost_and_hours(TO_THE_MOON | {"pace": pace}, **keys)
        assert (delta_v * MILE, hours / 24) == approx((4.03, 4.98), abs=0.03)


def test_with_no_date_fastest_is_the_quicker_of_a_straight_flight_and_hohmanns():
    wells = 0.3 * (6.95 + 5.03 / MILE)
    assert cost_and_hours(TO_MARS, **TORCH) == approx(
        (81, cruise_hours(0.524 * AU, (81 - wells) / 2))
    )
    assert cost_and_hours(TO_MARS, **TORCH | {"capacity": 7}) == approx((3.595, 6214), rel=1e-3)


def test_no_flight_is_shorter_than_its_own_burns():
    delta_v, hours = cost_and_hours(TO_THE_MOON, **TORCH | {"accel_g": 0.0005, "capacity": 20})
    assert hours * 3600 == approx(delta_v / (0.0005 * G))


def lambert_cost(origin, goal, depart, days, escapes):
    """Work out the expected figure with an independent solver."""
    (start, drift), (end, onward) = (
        position_and_velocity(orbit(origin), 1, depart),
        position_and_velocity(orbit(goal), 1, depart + days),
    )
    first, last = izzo2015(SUN_GM, start, end, days)
    excess = (length(each) * AU / DAY for each in (first - drift, last - onward))
    return (
        sum(math.hypot(v, e) - e / math.sqrt(2) for v, e in zip(excess, escapes, strict=True))
        / MILE
    )


def test_on_a_date_fastest_spends_its_share_on_the_soonest_orbit():
    row = Plan(flight("Earth", "Jupiter", date="2100-01-01", capacity=90), None).rows[0]
    leaving = "Earth", "Jupiter", day("2100-01-01")
    escapes, days = (6.95 * MILE, 59.5), row.hours / 24
    assert lambert_cost(*leaving, days, escapes) == approx(81, rel=1e-3) == 90 - row.fuel_left
    assert all(lambert_cost(*leaving, days * n / 20, escapes) > 81 for n in range(1, 20))


def test_a_pace_picks_no_orbit_whose_burns_take_over_a_tenth_of_it():
    row = Plan(flight("Earth", "Mars", capacity=60, accel_g=0.001), None).rows[0]
    assert row.step.delta_v / (0.001 * G) == approx(row.hours * 3600 / 10, rel=1e-3)
    assert row.step.delta_v < 10 and not row.step.caution


def test_the_way_home_waits_for_its_window():
    out, home = Plan(flight("Earth", "Mars", "Earth", capacity=12), None).rows
    timing = home.step.timing
    assert not out.step.timing.waited and timing.waited > 300 * 24
    assert home.fuel_left == approx(1.2, abs=1e-3)
    cost = lambert_cost(
        "Mars", "Earth", timing.date.hours / 24, timing.hours / 24, (5.03, 6.95 * MILE)
    )
    assert cost == approx(home.step.delta_v, rel=1e-3)


PLANE = rocket(60, stardrive=False, streamlined=True, features=["winged"])


@pytest.mark.parametrize(
    ("craft", "pace", "km", "mph"),
    [
        (PLANE, "thriftiest", 9000, 2500 * math.sqrt(0.1)),
        (PLANE, None, 2800, 2800 / MILE / 2),
        (PLANE, "fastest", 3000, 4300),
        (rocket(60, streamlined=True), None, 1000, 2500),
    ],
)
def test_in_air_a_rocket_throttles_and_pays_thrust_times_time(craft, pace, km, mph):
    delta_v, hours = cost_and_hours(leg("air", f"{km} km", pace=pace), ship=craft)
    assert hours == approx(km / MILE / mph)
    assert delta_v == approx((mph / 2500) ** 2 * G * hours * 3600)


def test_over_land_a_rocket_pays_as_in_air_and_walks_for_nothing():
    assert cost_and_hours(leg("land", "300 km"), ship=PLANE) == cost_and_hours(
        leg("air", "300 km"), ship=PLANE
    )
    walker = ship(["chemical_rocket", "fuel_tank", "reactor_fusion"], ["robot_leg"] * 2, sm=5)
    assert cost_and_hours(leg("land", "30 km"), ship=walker)[0] == 0


def slow_going(*legs, **keys):
    return voyage(*legs, **keys).edit(conventions=Conventions(slow_going=True))


def test_with_slow_going_each_step_of_terrain_and_weather_adds_a_twentieth():
    belt = leg("interplanetary", "1 AU", cruise="10 mps", terrain="asteroid_field", weather="heavy")
    assert Plan(slow_going(belt, **TORCH), None).rows[0].fuel_left == approx(90 - 20 * 1.25)
    assert plan(belt, **TORCH).rows[0].fuel_left == approx(70)


def test_a_storm_on_part_of_a_coast_is_charged_for_that_part():
    trip = split(
        slow_going(leg("interplanetary", "1 AU", cruise="10 mps"), **TORCH), 0, Fraction(1, 4)
    )
    trip = split(trip, 1, Fraction(2, 3))
    trip = trip.edit(leg=[trip.leg[0], trip.leg[1].edit(weather="severe"), trip.leg[2]])
    assert [row.fuel_left for row in Plan(trip, None).rows] == approx([80, 78.5, 68.5])


def test_fastest_allows_for_the_worst_weather_and_plays_as_the_odds_say():
    stormy = leg("interplanetary", "1 AU", weather="calm 9, severe 1")
    trip = slow_going(stormy, stormy, **TORCH)
    planned = Plan(trip, None)
    assert forecast(planned.prepared).arrive == 1
    worst = Plan(rolled(trip, 1, 1), None)
    assert worst.rows[-1].fuel_left == approx(9) and worst.hours == approx(planned.hours)


def test_a_stop_that_adds_little_leaves_the_legs_after_it_their_share():
    far = leg("interplanetary", "1 AU")
    first, _, second = plan(far, leg("stop", add_fuel=10), far, **TORCH).rows
    assert 90 - first.fuel_left == approx(45) and second.fuel_left == approx(5.5)


def test_a_rocket_that_cannot_brake_runs_dry_at_the_far_end():
    row = plan(leg("interplanetary", "1 AU", cruise="60 mps"), **TORCH).rows[0]
    assert 0.99 < row.reached < 1


def test_under_one_tank_a_leg_that_full_tanks_could_not_pay_for_cannot_be_flown():
    planned = plan(leg("launch"), ship=rocket(1.2), rule="starflight")
    assert planned.obstacle == "it needs 5.56 mps of delta-V, and full tanks hold 1.2"


def test_a_flight_that_has_been_played_keeps_its_path_whatever_is_edited():
    flights = [
        leg("interplanetary", origin=a, destination=b)
        for a, b in (("earth", "mars"), ("mars", "earth"))
    ]
    trip, torch = voyage(*flights).edit(date="2150-01-01"), rocket(40, engine="fusion_torch")
    planned = [(row.step.km, row.step.timing) for row in Plan(trip, torch).rows]
    played = played_out(trip, torch, random.Random(1)).edit(pace="thriftiest")
    for (km, timing), row in zip(planned, Plan(played, rocket(400)).rows, strict=True):
        assert float(row.step.km) == pytest.approx(float(km), rel=1e-4)
        assert (row.step.timing.way, row.step.timing.hours) == (
            timing.way,
            pytest.approx(timing.hours),
        )


def test_a_flight_that_waits_for_its_window_says_so():
    back = leg("interplanetary", origin="mars", destination="earth")
    trip = voyage(TO_MARS, back, **TORCH | {"capacity": 9}).edit(date="2020-07-30")
    assert any(
        text.startswith("Leg 2 begins with a wait of") for text in warnings(Plan(trip, None))
    )


def test_no_pace_picks_an_orbit_that_grazes_the_sun_and_a_typed_one_is_warned_of():
    outward = leg("interplanetary", origin="earth", destination="jupiter")
    trip = voyage(outward, **TORCH | {"capacity": 102.4}).edit(date="2199-10-01")

    def nearest(flown):
        step = Plan(flown, None).rows[0].step
        day, days = step.timing.date.hours / 24, step.timing.hours / 24
        return length(path_of(step.crossing, day, days, step.timing.way)[0]).min()

    assert nearest(trip) >= 0.1 and not warnings(Plan(trip, None))
    typed = with_leg(trip, 0, hours=130 * 24, way="orbit", allow_anyway=True)
    assert nearest(typed) < 0.05 and "close to the star" in warnings(Plan(typed, None))[0]


def test_thriftiest_waits_for_its_window_as_the_other_paces_do():
    back = leg("interplanetary", origin="mars", destination="earth")
    trip = voyage(TO_MARS, back, **TORCH | {"capacity": 48}).edit(date="2100-01-01")
    prices = finish(pricing_paces(Plan(trip, None), 1))
    assert prices["thriftiest"].delta_v <= prices["steady"].delta_v <= prices["fastest"].delta_v


def test_a_flight_under_way_keeps_its_speed_whatever_a_fight_burns():
    trip = interrupted(voyage(leg("interplanetary", "4 AU"), **TORCH), FIGHT, Fraction(1, 2))
    trip = rolled(trip, None, None)
    hours = Plan(trip, None).rows[-1].hours
    later = Plan(interrupted(trip, FIGHT.edit(fuel=30), Fraction(0)), None)
    assert later.rows[-1].hours == approx(hours)
    assert "runs dry while braking on leg 4" in verdict(later)


def test_where_a_roll_sets_the_time_a_rocket_spends_the_least_at_any_pace():
    trip = voyage(leg("interplanetary", "1 AU", verse={}), **TORCH)
    rows = [Plan(trip.edit(pace=pace), None).rows[0] for pace in ("fastest", "thriftiest")]
    assert rows[0].fuel == rows[1].fuel > 87 and rows[0].step.pace is None


def test_a_leg_with_nothing_left_to_fly_it_shows_the_time_that_full_tanks_would_take():
    hop = leg("orbital", "1000000 km")
    stranded = plan(leg("interplanetary", "9 AU", cruise="80 mps"), hop, **TORCH)
    assert stranded.stranded_leg == 1 and stranded.rows[1].hours == approx(plan(hop, **TORCH).hours)


def test_fuel_that_is_skimmed_on_the_way_is_no_part_of_a_paces_price():
    skim, torch = leg("stop", refuel=True, skim=True), rocket(90, engine="fusion_torch")
    planned = plan(TO_MARS, skim, TO_MARS, ship=torch)
    assert finish(pricing_paces(planned, None))["fastest"].dollars == approx(
        0.9 * 100 * 2000, abs=1
    )
