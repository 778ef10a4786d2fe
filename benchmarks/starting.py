"""These rows time the start of the window and of a command, each in a new process."""

import os
from collections.abc import Iterator

from benchmarks.references import bare_window, output_of, until_painted
from benchmarks.timing import Measurement, Pair, in_turn, timed
from shipyard.paths import EXAMPLES

RUNS = 21
ONE_PLOT = """
import pyqtgraph as pg
from PySide6.QtCore import QTimer
application = pg.mkQApp(); plot = pg.PlotWidget(); plot.plot(range(20)); plot.resize(1366, 768)
plot.show(); QTimer.singleShot(2500, report); application.exec()
"""
SHIPYARD = """
from shipyard.__main__ import tune
tune()
from shipyard.cli import main
from shipyard.gui.window import Window
from PySide6.QtCore import QTimer
start = Window.start
def started(window, files): start(window, files); {hook}
Window.start = started
main([])
"""
FIRST_PAGE = """
def when_plotted(window):
    from PySide6.QtCore import QEvent, QObject, QTimer
    class Watcher(QObject):
        def eventFilter(self, viewport, event):
            if event.type() == QEvent.Type.Paint and viewport.parent().lines and window.is_ready:
                QTimer.singleShot(0, report)  # once the rest of this frame is painted too
            return False
    drawer = window.ship_page.drawer
    drawer.holder.built.connect(
        lambda: drawer.panel.plots.plot.viewport().installEventFilter(Watcher(window))
    )
"""
MEMORY = """import os, resource, sys
def report():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (2**20 if sys.platform == "darwin" else 2**10), flush=True); os._exit(0)
"""
ONE_MODEL = "import pydantic\nclass Ship(pydantic.BaseModel):\n    name: str\n"


def _until_the_hull() -> float:
    return until_painted(SHIPYARD.format(hook="window.ship_page.hull.painted.connect(report)"))


def _until_the_first_page() -> float:
    return until_painted(FIRST_PAGE + SHIPYARD.format(hook="when_plotted(window)"))


def _peak_megabytes(script: str) -> float:
    return float(output_of("-c", MEMORY + script))


def _stats() -> float:
    return timed(lambda: output_of("-m", "shipyard", "stats", str(EXAMPLES / "merchant.ship")))


def _one_model() -> float:
    return timed(lambda: output_of("-c", ONE_MODEL))


def measurements() -> Iterator[Measurement]:
    yield Measurement(
        "Launch until the hull is painted; a bare PySide6 window",
        in_turn(_until_the_hull, bare_window, RUNS),
        3.6,
    )
    yield Measurement(
        "Launch until the whole first page is drawn, fuel plot included; the same",
        in_turn(_until_the_first_page, bare_window, RUNS),
        7.5,
    )
    if os.name == "posix":
        ours = _peak_megabytes(SHIPYARD.format(hook="QTimer.singleShot(2500, report)"))
        yield Measurement(
            "Peak memory with the example open; a window with one plot",
            Pair(ours, _peak_megabytes(ONE_PLOT)),
            1.5,
        )
    yield Measurement(
        "`shipyard stats`; importing pydantic and defining one model",
        in_turn(_stats, _one_model, RUNS),
        2,
    )
