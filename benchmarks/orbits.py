"""The speed of a launch window chart, and of the date slider."""

import statistics
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.timing import Measurement
from shipyard.paths import EXAMPLES, SOLAR_SYSTEM


def _charts() -> tuple[float, float]:
    """Ours, and lamberthub's for the same 200 × 200 pairs of positions."""
    from lamberthub import izzo2015

    from shipyard.dates import Date
    from shipyard.files.maps import open_map
    from shipyard.maps.windows import crossing_between
    from shipyard.travel.orbit import SUN_GM
    from shipyard.travel.sky import state
    from shipyard.travel.transfers import window_between

    crossing = crossing_between(open_map(SOLAR_SYSTEM)[0], "Earth", "Mars")
    times = []
    for _ in range(7):
        began = time.perf_counter()
        chart = window_between(crossing, Date.read("2020-01-01"), Date.read("2022-01-01"), None)
        times.append(time.perf_counter() - began)
    if chart.costs.shape != (200, 200):
        raise RuntimeError("The chart is not 200 × 200.")
    starts = state(crossing.origin.orbit, 1, chart.departures)[0]
    ends = state(crossing.destination.orbit, 1, chart.departures + chart.flights[:, None])[0]
    izzo2015(SUN_GM, starts[0], ends[99, 0], chart.flights[99])  # compiles it
    began = time.perf_counter()
    for days, row in zip(chart.flights, ends, strict=True):
        for start, end in zip(starts, row, strict=True):
            izzo2015(SUN_GM, start, end, days)
    return statistics.median(times), time.perf_counter() - began


def _sliding(window: Any) -> float:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QSlider

    window.file_commands.open([EXAMPLES / "to-mars-and-back.voyage"])
    QTest.qWait(1000)
    slider, times = window.voyage_page.content.plan.map.content.dates.slider, []
    for _ in range(80):
        QTest.qWait(15)
        began = time.perf_counter()
        slider.triggerAction(QSlider.SliderAction.SliderSingleStepAdd)
        QApplication.processEvents()
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measurements(window: Any, launch: float, slot_edit: float) -> Iterator[Measurement]:
    ours, theirs = _charts()
    yield "A launch window chart of 200 × 200; launch", ours, launch, 0.5
    yield "The same chart; lamberthub on its grid", ours, theirs, 1
    yield "A frame of the date slider; one slot edit", _sliding(window), slot_edit, 1
