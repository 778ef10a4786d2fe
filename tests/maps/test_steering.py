import math
from fractions import Fraction

import pytest

from shipyard.base_model import REFUSALS
from shipyard.maps.route_edits import extending, rerouted, rerouting, with_waypoints
from shipyard.maps.route_request import RouteRequest
from shipyard.maps.route_to_legs import retraced
from shipyard.pausable_work import finish
from shipyard.travel.leg import Leg
from shipyard.travel.plan import Plan
from shipyard.travel.play import interrupted, restarted
from shipyard.travel.voyage import Waypoint
from shipyard.units import Distance
from tests.maps.charting import box, changed, chart, traced, waypoints
from tests.travel.making import rolled, voyage

PORTS = chart({"A": (0, 0), "B": (10, 0), "C": (20, 0), "D": (10, 10)}, fuel="B")
SMALL_TANK = voyage(capacity=2, reserve=0)  # for 12.5 pc
SHORT_JUMPS = voyage().edit(longest_jump=Distance.read("10 pc"))


def found(trip, on, *stops):
    route = finish(rerouting(trip, None, on, RouteRequest.named(on, stops, (), "jumps", None)))
    return rerouted(trip, on, route)


def names(trip):
    return [each.name for each in trip.leg]


def test_a_route_found_in_play_goes_on_from_the_port_with_the_fuel_aboard():
    trip = rolled(traced(PORTS, "ABC", SMALL_TANK), None)
    onward = found(trip, PORTS, "D")
    assert names(onward) == ["To B", "Refuel at B", "To D"] and onward.log == trip.log
    assert Plan(onward, None).last is None and retraced(onward, PORTS) == onward


def test_what_is_planned_at_the_port_stays_before_the_new_route():
    trip = rolled(traced(PORTS, "ABC"), None)
    trip = interrupted(trip, Leg(kind="stop", name="Repairs"), Fraction(0))
    assert names(found(trip, PORTS, "D")) == ["To B", "Repairs", "To D"]


def test_a_port_can_fill_the_tank_a_second_time():
    trip = found(rolled(traced(PORTS, "AB", SMALL_TANK), None), PORTS, "C")
    trip = interrupted(rolled(trip, None), Leg(kind="combat", fuel=1), Fraction(0))
    onward = found(rolled(trip, None), PORTS, "D")
    assert [each.kind for each in onward.leg[1:]] == ["stop", "combat", "stop", "hyperspace"]
    assert Plan(onward, None).last is None


def test_part_of_the_way_along_a_hop_the_ship_turns_where_it_is():
    stormy = PORTS.edit(zone=[box(4, -1, 7, 0.001, weather="storm")])
    onward = found(rolled(traced(stormy, "ABC"), None), stormy, "D")
    assert [(w.place, w.x) for w in onward.waypoint] == [("A", 0), ("", 4), ("D", 10)]
    total = sum(each.distance.amount for each in onward.leg)
    assert total == pytest.approx(4 + math.hypot(6, 10), abs=0.01)
    assert Plan(restarted(onward), None).last is None


def test_a_jump_between_regions_is_finished_first():
    charted = PORTS.edit(place=[each.edit(region="core") for each in PORTS.place])
    trip = interrupted(traced(charted, "ABC"), Leg(kind="combat"), Fraction(1, 2))
    trip = trip.edit(log=rolled(traced(PORTS, "AB"), None).log)
    onward = found(trip, charted, "D")
    assert [w.place for w in onward.waypoint] == list("ABD")
    assert names(onward) == ["To B", "", "To B", "To D"]


def test_the_ship_can_refuel_and_land_where_it_is_until_that_is_played():
    trip = rolled(traced(PORTS, "ABC"), None)
    first, here, last = trip.waypoint
    fuelled = retraced(trip, PORTS, [first, here.edit(refuel=True), last])
    assert names(fuelled) == ["To B", "Refuel at B", "To C"]
    assert retraced(fuelled, PORTS, trip.waypoint) == trip
    landed = retraced(fuelled, PORTS, [first, here.edit(refuel=True, land=True), last])
    assert names(landed) == ["To B", "Land on B", "Refuel at B", "Leave B", "To C"]
    for refused in (trip.waypoint, [first.edit(refuel=True), *fuelled.waypoint[1:]], []):
        with pytest.raises(REFUSALS, match="has been played"):
            retraced(rolled(fuelled, None), PORTS, refused)


def test_a_far_place_is_reached_in_short_jumps():
    trip, (far,) = traced(PORTS, "A", SHORT_JUMPS), waypoints(PORTS, "C")
    far = far.edit(x=20)
    assert [w.place for w in finish(extending(trip, PORTS, far))] == list("ABC")
    with pytest.raises(REFUSALS, match="takes a jump of 11 pc"):
        finish(extending(trip, changed(PORTS, "place", 1, x=9), far))


def test_a_new_hop_may_not_be_too_long_unless_it_is_a_link():
    trip = traced(PORTS, "ABC", SHORT_JUMPS)
    for points in (trip.waypoint[::2], [*trip.waypoint, Waypoint(id=9, x=40, y=0)]):
        with pytest.raises(REFUSALS, match="jump of 20 pc, and the longest jump is 10 pc"):
            with_waypoints(trip, PORTS, points)
    linked = PORTS.edit(link=[{"from": "A", "to": "C"}])
    assert len(with_waypoints(trip, linked, trip.waypoint[::2]).leg) == 1
