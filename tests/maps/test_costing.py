from pytest import approx

from shipyard.maps.travel_costs import VoyageCosting
from tests.maps.charting import chart
from tests.travel.making import leg, plan, rocket, voyage


def test_a_rockets_range_in_air_is_what_it_can_make_at_its_thriftiest():
    flier = rocket(10, stardrive=False, streamlined=True, features=["winged"])
    costing = VoyageCosting(chart({"A": (0, 0)}, kind="air", unit="100 km"), voyage(), flier)
    fuel = costing.hop((0, 0, 0), (50, 0, 0), [None, None], None)[0]
    flown = plan(leg("air", "5000 km", pace="thriftiest"), ship=flier)
    assert fuel == approx(10 - float(flown.rows[0].fuel_left), rel=1e-4)
