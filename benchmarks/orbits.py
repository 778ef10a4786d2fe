"""These rows time a launch window chart and the date slider."""

import statistics
import time
from collections.abc import Iterator
from functools import partial

from lamberthub import izzo2015
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from benchmarks.event_loop import until_repainted
from benchmarks.references import bare_window, curve_repaint
from benchmarks.timing import Measurement, Pair
from shipyard.dates import Date
from shipyard.files.maps import open_map
from shipyard.gui.window import Window
from shipyard.maps.apply_launch_window import crossing_between
from shipyard.paths import EXAMPLES, SOLAR_SYSTEM
from shipyard.travel.orbit_model import SUN_GM
from shipyard.travel.planet_positions_and_paths import position_and_velocity
from shipyard.travel.transfer_orbits import window_between


def _charts() -> Pair:
    """Time our chart, and lamberthub on the same 200 × 200 pairs of positions."""
    crossing = crossing_between(open_map(SOLAR_SYSTEM)[0], "Earth", "Mars")
    times = []
    for _ in range(7):
        began = time.perf_counter()
        chart = window_between(crossing, Date.read("2020-01-01"), Date.read("2022-01-01"), None)
        times.append(time.perf_counter() - began)
    if chart.costs.shape != (200, 200):
        raise RuntimeError("The chart is not 200 × 200.")
    starts = position_and_velocity(crossing.origin.orbit, 1, chart.departures)[0]
    ends = position_and_velocity(
        crossing.destination.orbit, 1, chart.departures + chart.flights[:, None]
    )[0]
    izzo2015(SUN_GM, starts[0], ends[99, 0], chart.flights[99])  # compiles it
    began = time.perf_counter()
    for days, row in zip(chart.flights, ends, strict=True):
        for start, end in zip(starts, row, strict=True):
            izzo2015(SUN_GM, start, end, days)
    return Pair(statistics.median(times), time.perf_counter() - began)


def _sliding(window: Window) -> float:
    window.file_commands.open([EXAMPLES / "to-mars-and-back.voyage"])
    QTest.qWait(1000)
    slider = window.voyage_page.content.plan.map.content.dates.slider
    step = partial(slider.triggerAction, QSlider.SliderAction.SliderSingleStepAdd)
    return statistics.median(until_repainted(step) for _ in range(80))


def measurements(window: Window) -> Iterator[Measurement]:
    charts = _charts()
    bare = statistics.median(bare_window() for _ in range(5))
    yield Measurement(
        "A launch window chart of 200 × 200; launch of a bare window",
        Pair(charts.ours, bare),
        1.375,
    )
    yield Measurement("The same chart; lamberthub on its grid", charts, 1)
    yield Measurement(
        "A frame of the date slider; repainting one pyqtgraph curve",
        Pair(_sliding(window), curve_repaint()),
        1.5,
    )
