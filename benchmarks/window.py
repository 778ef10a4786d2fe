"""The speed of starting, editing, panning and printing."""

import compileall
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import shipyard
from benchmarks import campaigns, orbits
from benchmarks.timing import Measurement, forget, in_turn
from shipyard.__main__ import tune
from shipyard.paths import EXAMPLES

RUNS = 21
# Each prints the seconds of the clock when it has painted, or its peak memory.
BARE_WINDOW = """
from PySide6.QtWidgets import QApplication, QWidget
class Bare(QWidget):
    def paintEvent(self, event): report()
application = QApplication([]); window = Bare(); window.resize(1366, 768); window.show()
application.exec()
"""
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
CLOCK = "import os, time\ndef report(): print(time.time(), flush=True); os._exit(0)\n"
MEMORY = """import os, resource, sys
def report():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(peak / (2**20 if sys.platform == "darwin" else 2**10), flush=True); os._exit(0)
"""
ONE_MODEL = "import pydantic\nclass Ship(pydantic.BaseModel):\n    name: str\n"


def _run(*arguments: str) -> tuple[float, str]:
    """When it began, and what it printed."""
    with tempfile.TemporaryDirectory() as home:
        began, environment = time.time(), {**os.environ, "SHIPYARD_HOME": home}
        done = subprocess.run(
            [sys.executable, *arguments],
            env=environment,
            capture_output=True,
            text=True,
            check=True,
        )
        return began, done.stdout


def _until_painted(script: str) -> float:
    began, printed = _run("-c", CLOCK + script)
    return float(printed) - began


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _repainted(change: Callable[[], object]) -> float:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    QTest.qWait(15)
    return _timed(lambda: (change(), QApplication.processEvents(), QApplication.processEvents()))


def _slot_edit(window: Any, slot: str) -> float:
    """For the ship in front, whose voyage is first made 20 legs long."""
    from shipyard.drawing.portrait.portrait import portrait_of
    from shipyard.gui.ship.editor import Choice
    from shipyard.ships.address import Address
    from shipyard.ships.statistics import as_it_stands

    voyage = window.voyage_editor.voyage
    window.voyage_editor.apply(voyage.edit(leg=(voyage.leg[:6] * 4)[:20]), "Twenty legs")
    window.ship_editor.select([Address.read(slot)])
    systems = itertools.cycle(["fuel_tank", "cargo_hold"])

    def edit() -> float:
        # Two designs take turns, and a GM's edit makes one that no cache has seen.
        forget("shipyard.travel.conversion")
        as_it_stands.cache_clear()
        portrait_of.cache_clear()
        seconds = _repainted(lambda: window.ship_editor.install(Choice(next(systems))))
        if not (as_it_stands.cache_info().misses and portrait_of.cache_info().misses):
            raise RuntimeError("The statistics or the picture were not redone within the edit.")
        return seconds

    return statistics.median(edit() for _ in range(80))


def _two_tank_edit(window: Any) -> tuple[float, float]:
    from PySide6.QtTest import QTest

    front, editor = window.session.front, window.voyage_editor
    for name in ("jupiter-and-beyond.voyage", "curlew-courier.ship"):
        window.file_commands.open([EXAMPLES / name])
    QTest.qWait(500)

    def seconds(spends_delta_v: bool) -> float:
        fuel = editor.voyage.fuel.edit(delta_v=spends_delta_v)
        editor.apply(editor.voyage.edit(fuel=fuel), "Change the tanks")
        return _slot_edit(window, "front 5")

    times = in_turn(lambda: seconds(True), lambda: seconds(False), 3)
    window.session.show(front)
    return times


def _editing(window: Any) -> tuple[float, float]:
    import pyqtgraph as pg
    from PySide6.QtTest import QTest

    plot = pg.PlotWidget()
    window.start()
    QTest.qWait(2000)
    window.showNormal()
    window.resize(1366, 768)
    curve = plot.plot(range(21))
    window.autosave.finished = True  # its copies are written between edits, not as part of one
    window.autosave.timer.stop()
    ours = _slot_edit(window, "central 2")
    window.hide()
    plot.resize(1366, 768)
    plot.show()
    QTest.qWait(300)
    reference = statistics.median(
        _repainted(lambda: curve.setData([random.uniform(0, 20) for _ in range(21)]))
        for _ in range(80)
    )
    plot.hide()
    window.show()
    return ours, reference


def _panning(window: Any, places: int) -> float:
    from PySide6.QtCore import QPointF
    from PySide6.QtTest import QTest

    from shipyard.maps.chart import Chart

    dice = random.Random(1)
    spots = [
        {"name": f"Star {n}", "x": dice.uniform(0, 200), "y": dice.uniform(0, 100)}
        for n in range(places)
    ]
    window.session.add(Chart.model_validate({"place": spots}), pristine=True)
    QTest.qWait(300)
    view = window.map_page.content.pane.view
    view.zoom(2, QPointF(view.rect().center()))
    view.repaint()

    def there_and_back() -> None:
        for step in [QPointF(8, 3)] * 60 + [QPointF(-8, -3)] * 120:
            view.pan(step)
            view.repaint()

    return _timed(there_and_back) / 180


def _first_preset(window: Any) -> float:
    """Until its answers are on show, with the solver not yet loaded."""
    from PySide6.QtWidgets import QApplication

    from shipyard.gui.dialogs.purpose import Purpose

    began = time.perf_counter()
    from shipyard.gui.dialogs.design import DesignDialog

    dialog = DesignDialog(window, window.ship_editor, Purpose.NEW)
    dialog.open()
    dialog.search.click()
    while dialog.job.running:
        QApplication.processEvents()
    dialog.repaint()
    seconds = time.perf_counter() - began
    if len(dialog.designs) < 3:
        raise RuntimeError("The request had no alternatives.")
    dialog.reject()
    return seconds


def _fleet_book(count: int) -> float:
    from shipyard.files.ships import open_ship
    from shipyard.reports.export import Options, exporting
    from shipyard.work import finish

    examples = [open_ship(path) for path in sorted(EXAMPLES.glob("*.ship"))[:10]]
    ships = [examples[n % 10].edit(name=f"Ship {n}") for n in range(count)]
    return _timed(lambda: finish(exporting(ships, ".pdf", Options())))


def measurements(typical_design_seconds: Callable[[], float]) -> Iterator[Measurement]:
    from PySide6.QtWidgets import QApplication

    compileall.compile_dir(Path(shipyard.__file__).parent, quiet=1)  # as an installation is
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    painted = SHIPYARD.format(hook="window.ship_page.hull.painted.connect(report)")
    launch = in_turn(lambda: _until_painted(painted), lambda: _until_painted(BARE_WINDOW), RUNS)
    yield "Launch until the hull is painted; a bare PySide6 window", *launch, 2.75
    whole = FIRST_PAGE + SHIPYARD.format(hook="when_plotted(window)")
    drawn = in_turn(lambda: _until_painted(whole), lambda: _until_painted(BARE_WINDOW), RUNS)
    yield "Launch until the whole first page is drawn, fuel plot included; the same", *drawn, 6
    if os.name == "posix":
        scripts = (SHIPYARD.format(hook="QTimer.singleShot(2500, report)"), ONE_PLOT)
        ours, reference = (float(_run("-c", MEMORY + script)[1]) for script in scripts)
        yield "Peak memory with the example open; a window with one plot", ours, reference, 1.5
    stats = ("-m", "shipyard", "stats", str(EXAMPLES / "merchant.ship"))
    times = in_turn(
        lambda: _timed(lambda: _run(*stats)), lambda: _timed(lambda: _run("-c", ONE_MODEL)), RUNS
    )
    yield "`shipyard stats`; importing pydantic and defining one model", *times, 2
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHIPYARD_HOME"] = home
        tune()
        application = QApplication([])
        from shipyard.gui.window import Window

        window = Window()
        editing = _editing(window)
        yield (
            "One slot edit with the picture and a 20-leg curve; repainting one pyqtgraph curve",
            *editing,
            1.5,
        )
        yield (
            "That edit to a rocket with two tanks; to the same ship on one tank",
            *_two_tank_edit(window),
            1.25,
        )
        yield (
            "A first preset request, with alternatives; launch",
            _first_preset(window),
            launch[0],
            1,
        )
        yield (
            "The best design for a typical request; launch",
            typical_design_seconds(),
            launch[0],
            1,
        )
        from benchmarks import jobs  # it loads the solver, which the first request must do itself

        yield from orbits.measurements(window, launch[0], editing[0])
        yield (
            "A frame of panning 10,000 places; 1,000",
            *in_turn(lambda: _panning(window, 10_000), lambda: _panning(window, 1000), 3),
            2,
        )
        yield from campaigns.measurements(
            window, Path(home), lambda: _until_painted(BARE_WINDOW), editing[0]
        )
        yield from jobs.measurements(
            window, Path(home), editing[0], lambda: _until_painted(painted)
        )
        window.hide()
        yield (
            "A fleet book of 200 ships; of 20",
            *in_turn(lambda: _fleet_book(200), lambda: _fleet_book(20), 5),
            12,
        )
        application.quit()
