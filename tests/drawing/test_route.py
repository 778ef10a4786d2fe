import pytest

from shipyard.drawing.maps.route import fuel_color, joined_routes, route_of
from shipyard.drawing.style import LIGHT
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage
from tests.maps.charting import chart, traced

LINE = chart({"Ash": (0, 0), "Birch": (2, 0), "Cedar": (5, 0), "Far": (20, 0)})
TEN_PARSECS = Voyage(fuel={"rule": "parsecs", "capacity": 10})


def plan_of(*stops):
    return Plan(traced(LINE, stops, TEN_PARSECS), None)


def test_each_stretch_runs_from_the_fuel_before_its_leg_to_the_fuel_after():
    first, second = route_of(plan_of("Ash", "Birch", "Cedar")).stretches
    assert (first.start, first.end, first.fuel) == ((0, 0), (2, 0), pytest.approx((1, 0.8)))
    assert (second.start, second.end, second.fuel) == ((2, 0), (5, 0), pytest.approx((0.8, 0.5)))


def test_joined_routes_share_their_stops_and_keep_the_first_halt():
    failing = plan_of("Ash", "Far")
    route = joined_routes([plan_of("Ash", "Birch"), failing])
    assert route.stops == ((0, 0), (2, 0), (20, 0))
    assert route.halt is not None and route.halt == route_of(failing).halt


@pytest.mark.parametrize(
    ("share", "color"),
    [(-1, LIGHT.error), (0, LIGHT.error), (0.5, LIGHT.warning), (1, LIGHT.good), (2, LIGHT.good)],
)
def test_a_route_is_red_when_empty_amber_at_half_and_green_when_full(share, color):
    assert fuel_color(share, LIGHT).name() == color
