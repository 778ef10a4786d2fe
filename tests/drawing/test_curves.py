import pytest
from PySide6.QtCore import QRectF

from shipyard.drawing.fuel_curves import FuelCurves
from shipyard.drawing.fuel_plot_axis_labels import PlotAxis
from shipyard.drawing.plot_coordinates import PlotFrame
from shipyard.travel.plan import Plan
from shipyard.travel.voyage import Voyage
from shipyard.travel.voyage_odds import forecast
from tests.travel.making import rocket

G = 9.80665 / 1609.344  # mps a second
JUMPER = rocket()
ROCKET = {"rule": "delta_v", "accel_g": 0.01, "capacity": 100}
CRUISE = {"kind": "interplanetary", "distance": "1 AU", "cruise": "20 mps"}
TRIP = [{"kind": "launch"}, {"kind": "hyperspace", "distance": "10 pc"}]


def curves_of(legs, ship=None, axis="legs", **keys):
    return FuelCurves(Plan(Voyage(leg=legs, **keys), ship), axis)


def test_a_rockets_curve_falls_in_its_burns_and_is_level_while_it_coasts():
    curves = curves_of([CRUISE], axis="time", fuel=ROCKET)
    burn, whole = 20 / (0.01 * G) / 86400, (92_955_807 / 20 + 20 / (0.01 * G)) / 86400
    (line,) = curves.lines()
    assert line.xs == pytest.approx([0, burn, whole - burn, whole])
    assert line.ys == pytest.approx([100, 80, 80, 60])
    assert curves.reading(whole / 2, 0).split("  ·  ")[1] == "80 mps"


def test_a_rocket_that_cannot_brake_runs_dry_in_its_last_burn():
    curves = curves_of([CRUISE], fuel=ROCKET | {"start": 30})
    (line,), (mark,) = curves.lines(), curves.marks()
    assert line.ys == pytest.approx([30, 10, 10, 0])
    assert line.xs[2] < line.xs[3] == mark.x < 1 and mark.text == "Runs dry"


def test_each_of_two_tanks_has_a_lane_and_a_curve():
    curves = curves_of(TRIP, JUMPER)
    assert [(lane.title, lane.top) for lane in curves.lanes] == [("Delta-V", 30), ("Jump fuel", 30)]
    delta_v, jump = curves.lines()
    assert (delta_v.lane, delta_v.ys) == (0, pytest.approx([30, 24.44, 24.44, 24.44]))
    assert (jump.lane, jump.ys) == (1, pytest.approx([30, 30, 30, 28.4]))
    assert curves.reading(1.5, 1).split("  ·  ")[1:3] == ["24.44 mps", "29.2 m³"]


def test_a_stranding_is_marked_in_the_lane_of_the_tank_that_ran_dry():
    far = {"kind": "hyperspace", "distance": "500 pc"}
    assert [mark.lane for mark in curves_of([far], JUMPER).marks()] == [1]
    assert [mark.lane for mark in curves_of(TRIP[:1] * 6, JUMPER).marks()] == [0]


def test_only_the_tank_that_is_left_to_chance_has_a_fan():
    legs = [TRIP[0], TRIP[1] | {"weather": "calm 50, severe 50"}]
    curves = curves_of(legs, JUMPER)
    odds = forecast(curves.plan.prepared)
    delta_v, jump = (curves.fan(odds, lane.tank) for lane in curves.lanes)
    assert delta_v is None and jump.quantiles[0][-1] < jump.quantiles[-1][-1] == pytest.approx(28.4)


def test_a_rockets_fan_is_level_while_it_coasts():
    legs = [CRUISE | {"weather": "calm 50, severe 50"}]
    curves = curves_of(legs, fuel=ROCKET, conventions={"slow_going": True})
    fan = curves.fan(forecast(curves.plan.prepared), 0)
    assert fan.quantiles[0] == pytest.approx([100, 77, 77, 54])
    assert fan.quantiles[-1] == pytest.approx([100, 80, 80, 60])


def test_the_band_names_no_terrain_where_it_costs_nothing():
    going = PlotAxis.of(curves_of(TRIP, JUMPER, fuel={"rule": "parsecs"})).going
    assert [each.terrain for each in going] == ["launch", "hyperspace"]
    assert [each.terrain for each in PlotAxis.of(curves_of(TRIP, JUMPER)).going][
        1
    ] == "extremely_easy"


@pytest.mark.parametrize(
    ("left", "right", "seen"),
    [
        (0, 4, ([0, 2, 2, 4], [8, 4, 2, 0])),
        (1, 3, ([1, 2, 2, 3], [6, 4, 2, 1])),
        (0.5, 1, ([0.5, 1], [7, 6])),
        (5, 6, ([], [])),
    ],
)
def test_a_curve_is_cut_at_the_sides_of_the_view(left, right, seen):
    assert PlotFrame(QRectF(), left, right, 0, 1).in_view([0, 2, 2, 4], [8, 4, 2, 0]) == seen


def test_the_area_between_two_curves_is_cut_to_the_view_and_given_in_pixels():
    frame = PlotFrame(QRectF(10, 0, 100, 80), left=1, right=3, low=0, high=8)
    area = frame.area_between([0, 4], [0, 0], [8, 0])
    assert [point.toTuple() for point in area] == [(10, 80), (110, 80), (110, 60), (10, 20)]
    assert len(frame.area_between([2], [0], [0])) == 2
    assert frame.area_between([], [], []).isEmpty()
