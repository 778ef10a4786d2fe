from fractions import Fraction

import pytest

from shipyard.base_model import REFUSALS
from shipyard.maps.edits import MapLayer, MapSelection, with_item
from shipyard.maps.route_to_legs import retraced
from shipyard.travel.leg import Leg
from shipyard.travel.leg_edits import inserted
from shipyard.travel.leg_grouping import movements_of
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted
from tests.maps.charting import box, changed, chart, traced, waypoints
from tests.travel.making import rolled, voyage, with_leg

PLACES = {"A": (0, 0), "B": (10, 0), "C": (10, 10)}
PLAIN = chart(PLACES)
STORMY = chart(PLACES, zone=[box(2, -1, 5, 1, name="Squall", weather="storm")])
CHARTED = changed(changed(STORMY, "place", 0, region="core"), "place", 1, region="wild")
FIGHT = Leg(kind="combat")


def lengths(trip):
    return [each.distance and each.distance.amount for each in trip.leg]


def test_legs_split_at_zones_and_stay_one_movement():
    trip = traced(STORMY, "ABC")
    assert lengths(trip) == [2, 3, 5, 10]
    assert (trip.leg[1].name, list(trip.leg[1].weather)) == ("To B, through Squall", ["storm"])
    assert [movement.legs for movement in movements_of(trip)] == [[0, 1, 2], [3]]
    assert retraced(trip, STORMY) == trip


def test_a_jump_between_regions_is_one_astrogation_roll():
    trip = traced(CHARTED, "AB")
    assert [bool(each.astrogation) for each in trip.leg] == [True, False, False]
    assert [row.hours for row in Plan(trip, None).rows] == pytest.approx([24, 36, 60])
    assert not any(each.astrogation for each in retraced(trip, PLAIN).leg)
    assert retraced(traced(PLAIN, "AB"), CHARTED) == trip


def test_what_the_gm_typed_survives_a_reshaping():
    trip = with_leg(traced(STORMY, "AB"), 1, terrain="difficult", notes="Pirates")
    trip = inserted(with_leg(trip, 2, distance="1 pc"), 2, [FIGHT])
    wider = changed(STORMY, "zone", 0, **box(1, -1, 8, 1))
    trip = retraced(trip, wider)
    assert lengths(trip) == [1, 7, None, 1]
    assert (trip.leg[1].terrain, trip.leg[1].notes, trip.leg[2]) == ("difficult", "Pirates", FIGHT)


@pytest.mark.parametrize("before", [PLAIN, STORMY])
@pytest.mark.parametrize("edge", [-1, 2])
def test_the_craft_and_the_navigation_hold_for_the_whole_hop(before, edge):
    trip = traced(before, "AB", voyage(craft=[{"name": "Gig"}]))
    trip = with_leg(trip, 0, craft="Gig", verse={"base_hours": 50})
    trip = retraced(trip, changed(STORMY, "zone", 0, **box(edge, -1, 5, 1)))
    assert {each.craft for each in trip.leg} == {"Gig"}
    assert [index for index, each in enumerate(trip.leg) if each.verse] == [0]
    assert Plan(trip, None).hours == pytest.approx(50)


def test_the_navigators_figures_survive_a_change_of_region():
    trip = traced(CHARTED, "AB")
    trip = with_leg(trip, 0, astrogation=trip.leg[0].astrogation.edit(bonus=9))
    jump = retraced(trip, changed(CHARTED, "place", 1, region="core")).leg[0].astrogation
    assert (jump.to, jump.bonus) == ("core", 9)


@pytest.mark.parametrize("on", [PLAIN, STORMY, CHARTED])
def test_a_leg_cut_by_a_fight_is_left_as_it_is_by_an_unchanged_map(on):
    trip = interrupted(traced(on, "AB"), FIGHT, Fraction(1, 4))
    assert retraced(trip, on) == trip


def test_a_jump_broken_by_a_detour_is_left_as_it_is_too():
    trip = interrupted(traced(CHARTED, "AB"), Leg(kind="orbital", distance="9 km"), Fraction(1, 2))
    assert retraced(trip, CHARTED) == trip and Plan(trip, None).hours == pytest.approx(120)


def test_a_leg_cut_by_a_fight_keeps_its_proportions():
    trip = interrupted(traced(PLAIN, "AB"), FIGHT, Fraction(1, 4))
    assert lengths(retraced(trip, changed(PLAIN, "place", 1, x=20))) == [5, None, 15]


def test_added_legs_outlive_their_hop():
    trip = inserted(inserted(traced(PLAIN, "ABC"), 1, [FIGHT]), 0, [Leg(kind="launch")])
    assert [each.kind for each in traced(PLAIN, "AC", trip).leg] == [
        "launch",
        "hyperspace",
        "combat",
    ]


def test_landing_refuelling_and_a_typed_price_of_nothing():
    first, middle, last = waypoints(PLAIN, "ABC")
    trip = retraced(voyage(), PLAIN, [first, middle.edit(land=True, refuel=True), last])
    assert [each.kind for each in trip.leg][1:4] == ["landing", "stop", "launch"]
    assert retraced(with_leg(trip, 2, price=0), PLAIN).leg[2].price == 0


def test_played_hops_are_frozen():
    trip = rolled(traced(STORMY, "ABC"), None)
    assert lengths(retraced(trip, changed(PLAIN, "place", 2, y=3))) == [2, 3, 5, 3]
    with pytest.raises(REFUSALS, match="has been played"):
        retraced(trip, STORMY, trip.waypoint[::2])


def test_a_waypoint_follows_a_renamed_place_and_outlives_a_deleted_one():
    trip = traced(PLAIN, "AB")
    assert retraced(trip, changed(PLAIN, "place", 1, name="Haven")).leg[0].name == "To Haven"
    assert retraced(trip, with_item(PLAIN, MapSelection(MapLayer.PLACE, 1), None)) == trip


def test_links_set_the_distance_and_the_terrain():
    links = [
        {"from": "A", "to": "B", "kind": "flux"},
        {"from": "C", "to": "B", "distance": "14 pc"},
    ]
    trip = traced(STORMY.edit(link=links), "ABC")
    assert lengths(trip) == [0, 14] and trip.leg[1].terrain == "road"
