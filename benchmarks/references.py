"""The window is measured against these two references, which hold none of Shipyard's code."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

import pyqtgraph as pg
from PySide6.QtTest import QTest

from benchmarks.event_loop import until_repainted

# A script that follows this calls `report` once it has painted.
CLOCK = "import os, time\ndef report(): print(time.time(), flush=True); os._exit(0)\n"
BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QWidget
class Bare(QWidget):
    def paintEvent(self, event): report()
application = QApplication([]); window = Bare(); window.resize(1366, 768); window.show()
application.exec()
"""


def output_of(*arguments: str) -> str:
    """Run Python with these arguments, for a user who has never opened Shipyard."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "SHIPYARD_HOME": home}
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True
        ).stdout


def until_painted(script: str) -> float:
    """Return the seconds from starting a script in a new process until it reports."""
    began = time.time()
    return float(output_of("-c", CLOCK + script)) - began


def bare_window() -> float:
    """Return the seconds that an empty PySide6 window takes to launch."""
    return until_painted(BARE_WINDOW)


def curve_repaint() -> float:
    """Return the median seconds that pyqtgraph takes to repaint a changed curve of 21 points."""
    plot = pg.PlotWidget()
    curve = plot.plot(range(21))
    plot.resize(1366, 768)
    plot.show()
    QTest.qWait(300)

    def change() -> None:
        curve.setData([random.uniform(0, 20) for _ in range(21)])

    seconds = statistics.median(until_repainted(change) for _ in range(20))
    plot.hide()
    plot.deleteLater()
    QTest.qWait(100)  # the window under it is painted again
    return seconds
