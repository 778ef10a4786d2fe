import math
import random
from functools import cache
from itertools import permutations

import erfa
import numpy as np
import pytest
from lamberthub import gooding1990

from shipyard.base_model import REFUSALS
from shipyard.dates import Date
from shipyard.files.maps import open_map
from shipyard.files.toml_reading import parse, validated
from shipyard.maps.apply_launch_window import crossing_between, flight_start_of, with_transfer
from shipyard.maps.route_to_legs import retraced
from shipyard.paths import SOLAR_SYSTEM
from shipyard.reports.voyage_verdict import warnings
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted, split
from shipyard.travel.orbit_model import AU, SUN_GM, FlightPath
from shipyard.travel.plan import Plan
from shipyard.travel.planet_positions_and_paths import arc, lambert, length, position_and_velocity
from shipyard.travel.play import played_out, with_event
from shipyard.travel.solar_system import crossing_of
from shipyard.travel.transfer_orbits import excess_speeds, hohmann_days, transfer, window_between
from shipyard.travel.voyage import Voyage
from shipyard.units import MILE_KM, exact
from tests.files.texts import to_toml
from tests.maps.charting import chart, traced
from tests.travel.making import example, voyage, with_leg

PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
JULIAN = 1_721_424.5  # of the midnight before the calendar's first day


@cache
def sol():
    return open_map(SOLAR_SYSTEM)[0]


def orbit(name):
    return sol().place[sol().find(name)].orbit


def day(text):
    return Date.read(text).hours / 24


def flight(*names, date="2020-07-30", accel_g=1, capacity=12, **keys):
    trip = voyage(rule="delta_v", accel_g=accel_g, capacity=capacity, **keys).edit(date=date)
    points = [{"id": n, "place": name, "x": 0, "y": 0} for n, name in enumerate(names, 1)]
    return retraced(trip.edit(waypoint=points), sol())


@pytest.mark.parametrize("name", PLANETS)
def test_positions_agree_with_erfa(name):
    days, number = np.linspace(day("1900-01-01"), day("2500-01-01"), 3000), PLANETS.index(name) + 1
    to_ecliptic = erfa.rx(erfa.obl80(2451545, 0), np.eye(3))
    theirs = erfa.plan94(JULIAN, days, number)["p"] @ to_ecliptic.T
    ours = position_and_velocity(orbit(name), 1, days)[0]
    cosines = (ours * theirs).sum(-1) / length(ours) / length(theirs)
    assert round(math.degrees(math.acos(cosines.min())), 1) <= (0.5 if number <= 4 else 2.5)
    assert length(ours) == pytest.approx(length(theirs), rel=0.01)


@pytest.mark.parametrize(
    ("leaves", "arrives", "speeds"),
    [("2020-07-30", "2021-02-18", (3.79, 2.56)), ("2011-11-26", "2012-08-06", (3.27, 3.54))],
)
def test_two_flights_to_mars_have_their_known_speeds(leaves, arrives, speeds):
    crossing, depart = crossing_between(sol(), "Earth", "Mars"), np.array([day(leaves)])
    found = excess_speeds(crossing, depart, day(arrives) - depart)
    assert [each[0] * float(MILE_KM) for each in found] == pytest.approx(speeds, abs=0.011)


def test_transfers_agree_with_lamberthub():
    dice = random.Random(16)
    for _ in range(300):
        origin, goal = dice.sample([*PLANETS, "Ceres", "Pluto"], 2)
        usual = hohmann_days(crossing_between(sol(), origin, goal))
        depart, days = day("2000-01-01") + dice.uniform(0, 1e5), usual * 10 ** dice.uniform(-2, 0.5)
        start, end = (
            position_and_velocity(orbit(origin), 1, depart)[0],
            position_and_velocity(orbit(goal), 1, depart + days)[0],
        )
        ours = lambert(SUN_GM, start[None], end[None], np.array([days]))
        for mine, theirs in zip(ours, gooding1990(SUN_GM, start, end, days), strict=True):
            assert length(mine[0] - theirs) < 0.001 * length(theirs)


def test_a_planets_own_path_is_the_transfer_between_two_of_its_positions():
    mars, times = orbit("Mars"), 730_000 + np.linspace(0, 500, 6)
    positions, velocities = position_and_velocity(mars, 1, times)
    first, last = lambert(SUN_GM, positions[:1], positions[-1:], np.array([500.0]))
    assert [*first[0], *last[0]] == pytest.approx([*velocities[0], *velocities[-1]], abs=2e-6)
    points, shares = arc(SUN_GM, positions[0], positions[-1], 500, 400)
    assert np.interp(0.4, shares, points[:, 0]) == pytest.approx(positions[2][0], abs=1e-3)


def test_between_circles_the_cheapest_transfer_is_hohmanns():
    system = chart({"A": (1, 0), "B": (0, 1.524)}, kind="interplanetary", unit="1 AU", star_mass=1)
    system = system.edit(place=[each.edit(escape="0 mps") for each in system.place])
    window = window_between(crossing_between(system, "A", "B"), Date.read(1), Date.read(900), None)
    best = window.cheapest()
    assert best.delta_v * float(MILE_KM) == pytest.approx(2.94 + 2.66, abs=0.01)
    assert best.days == pytest.approx(259, abs=3)


@pytest.mark.parametrize(("goal", "years"), [("Mars", 20), ("Venus", 6), ("Mercury", 2)])
def test_the_cheapest_is_that_of_a_search_day_by_day(goal, years):
    crossing, after = crossing_between(sol(), "Earth", goal), Date.read("2030-01-01")
    window = window_between(crossing, after, after.plus(years * 365 * 24), None)
    near = window.cheapest()
    days = np.arange(window.first, window.last + 1, 4.0)
    every = window._costs(days, np.arange(20, window.longest, 4.0))
    assert near.delta_v <= every.min() + 1e-9
    assert transfer(crossing, near.depart, near.days, False).delta_v == pytest.approx(near.delta_v)


def test_soonest_arrival_is_affordable_and_no_later_than_the_cheapest():
    crossing, after = crossing_between(sol(), "Earth", "Mars"), Date.read("2020-01-01")
    window = window_between(crossing, after, Date.read("2021-06-01"), None)
    soon, cheap = window.soonest(6), window.cheapest()
    assert soon.delta_v <= 6 and soon.depart + soon.days < cheap.depart + cheap.days - 30
    assert window.soonest(3) is None and window.leaving_now().depart == day("2020-01-01")


def test_a_leg_on_an_orbit_costs_each_end_from_low_orbit_and_aerobraking_is_free():
    trip = with_leg(flight("Earth", "Mars"), 0, hours=203 * 24)
    earth, mars = 6.95 * 1.609344, 5.03
    leaving = (math.hypot(3.79, earth) - earth / math.sqrt(2)) / 1.609344
    arriving = (math.hypot(2.56, mars) - mars / math.sqrt(2)) / 1.609344
    for aerobrake, cost in ((False, leaving + arriving), (True, leaving)):
        step = Plan(with_leg(trip, 0, aerobrake=aerobrake), None).rows[0].step
        assert step.timing.way == FlightPath.ORBIT and step.delta_v == pytest.approx(
            cost, abs=0.005
        )


def test_aerobraking_needs_air():
    trip = flight("Earth", "Ceres", capacity=40)
    braked = with_leg(trip, 0, aerobrake=True)
    assert Plan(braked, None).rows[0].fuel == Plan(trip, None).rows[0].fuel


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        ({"capacity": 12}, FlightPath.ORBIT),
        ({"capacity": 100, "accel_g": 0.01}, FlightPath.ORBIT),
        ({"capacity": 200}, FlightPath.ORBIT),  # which is the quicker, with so much thrust
        ({"capacity": 200, "accel_g": 0.01}, FlightPath.STRAIGHT),
        ({"capacity": None}, FlightPath.STRAIGHT),
    ],
)
def test_only_a_fast_ship_flies_straight_unless_told(keys, way):
    assert Plan(flight("Earth", "Mars", **keys), None).rows[0].step.timing.way == way


@pytest.mark.parametrize(("capacity", "accel_g"), [(None, 1), (300, 0.01), (40, 0.5), (14, 1)])
def test_a_straight_flight_ends_where_its_target_then_is(capacity, accel_g):
    trip = flight("Earth", "Venus", "Mars", capacity=capacity, accel_g=accel_g)
    planned = Plan(trip.edit(leg=[leg.edit(way="straight") for leg in trip.leg]), None)
    depart = day("2020-07-30")
    for row, ends in zip(planned.rows, [("Earth", "Venus"), ("Venus", "Mars")], strict=True):
        arrive = depart + row.hours / 24
        gap = (
            position_and_velocity(orbit(ends[1]), 1, arrive)[0]
            - position_and_velocity(orbit(ends[0]), 1, depart)[0]
        )
        assert float(row.step.km) == pytest.approx(length(gap) * AU, rel=1e-5)
        depart = arrive


def test_the_moon_is_a_hohmann_transfer_round_the_earth():
    row = Plan(flight("Earth", "Moon"), None).rows[0]
    assert row.hours / 24 == pytest.approx(4.98, abs=0.02)  # the textbook five days
    assert row.step.delta_v * 1.609344 == pytest.approx(3.19 + 0.84, abs=0.03)
    assert (
        Plan(with_leg(flight("Earth", "Moon"), 0, way="straight"), None).rows[0].step.km == 384_400
    )


def test_between_planets_a_moon_is_at_its_planet():
    to_titan, to_saturn = (crossing_between(sol(), "Earth", n) for n in ("Titan", "Saturn"))
    assert to_titan.destination.orbit == to_saturn.destination.orbit and not to_titan.is_local


def test_a_bad_date_blocks_the_leg_and_long_burns_are_warned_of():
    late = Plan(flight("Earth", "Mars", date="2021-03-01", capacity=4), None)
    assert late.blocked_leg == 1 and "another date" in late.obstacle
    assert "the burns take" in " ".join(
        warnings(Plan(flight("Earth", "Mars", accel_g=0.0002), None))
    )
    assert not warnings(Plan(flight("Earth", "Mars"), None))


def test_a_chosen_window_waits_and_the_wait_takes_up_a_delay():
    planned = Plan(flight("Earth", "Mars", date="2020-01-01"), None)
    crossing, now, budget = flight_start_of(planned, 0)
    best = window_between(crossing, now, now.plus(24 * 400), None).cheapest()
    trip = with_transfer(planned, 0, best, False)
    late = with_event(trip, None, Event(hours=240))
    for each in (trip, late, validated(Voyage, parse(to_toml(trip)))):
        result = Plan(each, None)
        assert float(budget - result.rows[1].fuel) == pytest.approx(best.delta_v, abs=1e-6)
        assert result.date_after(result.rows[1]).iso == "2021-02-19"
    again = Plan(trip, None)
    assert flight_start_of(again, 1).date == now
    assert len(with_transfer(again, 1, best._replace(depart=now.hours / 24), False).leg) == 1


def test_a_wait_for_a_day_that_has_passed_is_named():
    trip = inserted(flight("Earth", "Mars"), 1, [Leg(kind="stop", until="2020-08-01")])
    assert "1 Aug 2020 has passed" in " ".join(warnings(Plan(trip, None)))
    undated = voyage({"kind": "stop", "until": "2020-08-01"})
    assert "has no date" in " ".join(warnings(Plan(undated, None)))


def test_cutting_or_playing_a_flight_changes_nothing():
    trip = flight("Earth", "Mars", "Earth", capacity=30)
    whole = Plan(trip, None)
    for other in (split(trip, 0, exact("0.3")), played_out(trip, None, random.Random(1))):
        result = Plan(other, None)
        assert result.hours == pytest.approx(whole.hours)
        assert float(result.rows[-1].fuel) == pytest.approx(float(whole.rows[-1].fuel))


def test_a_map_with_no_star_and_a_typed_leg_ignore_the_date():
    still = chart({"A": (1, 0), "B": (2, 0)}, kind="interplanetary", unit="1 AU")
    trip = inserted(
        traced(still, "AB"),
        1,
        [Leg(kind="interplanetary", origin="earth", destination="mars", hohmann=True)],
    )
    ship = example("magpie-prospector")
    assert trip.date is None and str(trip.leg[0].distance) == "1 AU"
    assert Plan(trip, ship).hours == Plan(trip.edit(date="2200-05-05"), ship).hours


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"x": 0}, "at the star itself"),
        ({"orbit": {"radius": 1, "eccentricity": 1.2}}, "closes only from 0 to 0.99"),
        ({"orbit": {"radius": -1}}, "radius is above 0"),
        ({"moon_of": "Nobody"}, "no such place"),
        ({"moon_of": "B"}, "itself a moon"),
        ({"moon_of": "A"}, "needs a moon_radius"),
        ({"moon_of": "A", "moon_radius": "100 km"}, "is inside A"),
    ],
)
def test_an_orbit_that_cannot_be_is_named(place, cause):
    system = chart({"A": (1, 0)}, kind="interplanetary", unit="1 AU", star_mass=1)
    with pytest.raises(REFUSALS, match=cause):
        system.edit(place=[*system.place, {"name": "B", "x": 2, "y": 0, **place}])


def test_the_built_in_worlds_are_those_of_the_solar_systems_map():
    for origin, goal in permutations([place.name for place in sol().place], 2):
        typed = crossing_of(Leg(kind="interplanetary", origin=origin, destination=goal), True)
        clicked = crossing_between(sol(), origin, goal)
        assert (typed.mass, typed.is_local) == (clicked.mass, clicked.is_local)
        for ours, theirs in (
            (typed.origin, clicked.origin),
            (typed.destination, clicked.destination),
        ):
            assert ours.orbit.edit(epoch=theirs.orbit.epoch) == theirs.orbit
            assert (ours.world.escape, ours.has_air) == (theirs.world.escape, theirs.has_air)
