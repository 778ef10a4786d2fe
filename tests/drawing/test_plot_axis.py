import random
from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from shipyard.drawing.fuel_curves import AXES, FuelCurves
from shipyard.drawing.fuel_plot_axis_labels import PlotAxis, time_text
from shipyard.drawing.fuel_plot_axis_painter import AxisPainter
from shipyard.drawing.plot_zoom import WHOLE, VisibleSpan
from shipyard.travel.gm_logged_events import Event
from shipyard.travel.plan import Plan
from shipyard.travel.play import advanced, with_event
from shipyard.travel.voyage import Voyage

pytestmark = pytest.mark.usefixtures("qapp")


def axis_of(legs, width, by="legs", span=WHOLE):
    legs = [
        {"kind": "hyperspace", "name": name, "distance": f"{pc} pc", "hours": 24 * pc}
        for name, pc in legs
    ]
    axis = PlotAxis.of(FuelCurves(Plan(Voyage(leg=legs), None), by))
    return AxisPainter(axis, QRectF(50, 20, width - 64, 100), width, QFont(), False, span)


def test_the_axis_names_each_place_and_the_day_it_is_reached():
    axis = axis_of([("From Anvil to Tessaly", 3), ("To Gannet", 4)], 900)
    assert [word.text for word in axis.names.words] == ["Anvil", "Tessaly", "Gannet"]
    assert [word.text for word in axis.times.words] == ["day 0", "day 3", "day 7"]
    assert axis.names.words[1].box.center().x() == pytest.approx(axis.xs[1])


def test_a_zoomed_axis_names_only_what_is_in_view_and_tells_the_time_more_finely():
    legs = [("From Anvil to Tessaly", 3), ("To Gannet", 4)]
    axis = axis_of(legs, 900, "time", VisibleSpan(2.5 / 7, 3.5 / 7))
    assert [word.text for word in axis.names.words] == ["Tessaly"]
    assert axis.names.words[0].box.center().x() == pytest.approx(axis.box.center().x())
    assert {"day 2, 18:00", "day 3, 0:00", "day 3, 6:00"} <= {
        word.text for word in axis.times.words
    }


@pytest.mark.parametrize("seed", range(30))
def test_no_two_words_touch_or_leave_the_plot(seed):
    rng = random.Random(seed)
    legs = [
        (rng.choice(["To ", "Skirt the "]) + "W" * rng.randint(1, 40), rng.randint(1, 30))
        for _ in range(rng.choice([1, 3, 12, 150]))
    ]
    width = rng.randint(300, 1800)
    span = rng.choice([WHOLE, WHOLE.zoomed(10 ** rng.uniform(0, 5), rng.random(), 0)])
    axis = axis_of(legs, width, rng.choice(AXES), span)
    boxes = [word.box for row in (axis.numbers, axis.names, axis.times) for word in row.words]
    assert boxes and all(box.left() >= 0 and box.right() <= width for box in boxes)
    assert not any(a.adjusted(0, 0.1, 0, -0.1).intersects(b) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("hours", "total", "text"),
    [(1.5, 10, "1 h 30 min"), (2.6, 500, "3 h"), (72, 500, "day 3"), (13149, 30000, "year 1.5")],
)
def test_time_is_told_as_finely_as_the_voyage_needs(hours, total, text):
    assert time_text(hours, total) == text


def test_a_place_that_is_never_reached_has_no_day():
    axis = axis_of([("From Anvil to Tessaly", 3), ("To Gannet", 400)], 900)
    assert [word.text for word in axis.times.words] == ["day 0", "day 3"]


def test_the_days_under_the_plot_count_a_wait_between_two_legs():
    trip = Voyage(leg=[{"kind": "hyperspace", "distance": "1 pc", "hours": 5 * 24}] * 2)
    waited = with_event(advanced(trip, None), None, Event(hours=10 * 24))
    assert PlotAxis.of(FuelCurves(Plan(waited, None))).times()[1:] == ["day 5", "day 20"]
