import pytest
from pytest import approx

from shipyard.base_model import REFUSALS
from shipyard.maps import edits
from shipyard.maps.route_edits import waypoint_on, with_bend
from shipyard.maps.star_systems import StarSystem
from shipyard.maps.travel_costs import VoyageCosting
from shipyard.travel.voyage import Waypoint
from tests.maps.charting import box, changed, chart, traced
from tests.travel.making import voyage

PLAIN = chart({"A": (0, 0), "B": (10, 0), "C": (10, 10)}, zone=[box(0, 0, 2, 1)])
SOLAR = chart({"Home": (1, 0), "Far": (0, 4)}, kind="interplanetary", unit="1 AU", star_mass=1)


def test_a_planet_dropped_on_a_later_date_is_put_back_along_its_orbit():
    # At 1 AU from one Sun it goes a quarter turn anticlockwise in a quarter of a year.
    later = SOLAR.drawn_on.plus(365.256 / 4 * 24)
    moved = edits.with_moved_place(SOLAR, 1, (-1, 0), later)
    assert moved.place[1].point == approx((0, 1), abs=1e-3)
    assert edits.with_moved_place(SOLAR, 1, (-1, 0), None).place[1].point == (-1, 0)


def test_a_moon_starts_at_thirty_diameters_and_circles_the_star_once_it_is_dragged():
    moon = edits.as_moon_of(SOLAR, SOLAR.place[1], "Home")
    assert moon.moon_radius.km == 30 * 12_756
    system = SOLAR.edit(place=[SOLAR.place[0], moon])
    assert StarSystem(system).orbit_of(moon).radius == 1
    assert changed(system, "place", 0, name="Terra").place[1].moon_of == "Terra"
    dragged = edits.with_moved_place(system, 1, (3, 0), None).place[1]
    assert (dragged.moon_of, dragged.moon_radius) == ("", None)


def test_a_typed_radius_moves_a_planet_straight_in_or_out():
    assert edits.at_radius(SOLAR, SOLAR.place[1], "2").point == approx((0, 2))


def test_a_zone_moves_whole_or_by_one_corner():
    moved = edits.with_moved_zone(PLAIN, 0, (1, 1), (4, 0))
    assert moved.zone[0].points == ((3, -1), (5, -1), (5, 0), (3, 0))
    pulled = edits.with_moved_corner(PLAIN, 0, 2, (7, 7))
    assert pulled.zone[0].points == ((0, 0), (2, 0), (7, 7), (0, 1))


def test_a_click_in_a_places_hex_is_at_that_place_and_a_system_has_no_open_space():
    hexes = chart({"A": (0, -0.5)}, grid="hexes", count_hexes=True)
    assert waypoint_on(hexes, (), (0.2, -0.4), None, 7) == Waypoint(id=7, place="A", x=0, y=-0.5)
    assert waypoint_on(PLAIN, (), (3, 4), None, 7) == Waypoint(id=7, x=3, y=4)
    assert waypoint_on(PLAIN, (), (3, 4), 1, 7) == Waypoint(id=7, place="B", x=10, y=0)
    with pytest.raises(REFUSALS, match="Click a planet or a moon"):
        waypoint_on(SOLAR, (), (3, 4), None, 7)


def test_a_bend_goes_into_its_legs_hop_and_is_refused_if_that_leads_nowhere():
    trip = traced(PLAIN, "ABC")
    bend = Waypoint(id=9, x=15, y=5)
    assert [each.place for each in with_bend(trip, len(trip.leg) - 1, bend)] == ["A", "B", "", "C"]
    with pytest.raises(REFUSALS, match="none of the route's waypoints"):
        with_bend(trip.edit(waypoint=trip.waypoint[:2]), len(trip.leg) - 1, bend)


def test_the_range_counts_the_reserve_and_is_half_as_far_there_and_back():
    costing = VoyageCosting(PLAIN.edit(zone=()), voyage(capacity=2, reserve=5), None)
    one_way, there_and_back = costing.range_outlines((0, 0))
    furthest = 2.1 / 0.16  # a tank of 2 with a reserve of 5% more, at 0.16 a parsec
    assert one_way[0] == approx((furthest, 0), abs=0.01)
    assert there_and_back[0] == approx((furthest / 2, 0), abs=0.01)
