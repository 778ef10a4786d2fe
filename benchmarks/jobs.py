"""How long the window goes unanswered in each long job, and reopening a large library."""

import gc
import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import rules
from benchmarks.timing import Measurement, in_turn
from shipyard.files.saving import save
from shipyard.files.ships import open_ship
from shipyard.gui import prompts
from shipyard.gui.dialogs.design import DesignDialog
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.purpose import Purpose
from shipyard.gui.library import LibraryPage
from shipyard.gui.map.finder import Asked, RouteFinder
from shipyard.gui.preferences import Preference
from shipyard.paths import examples
from shipyard.ships.design import Design

SHIPS = 2000
Busy = Callable[[], object]


def fleet(count: int) -> list[Design]:
    designs = itertools.cycle([open_ship(path) for path in examples(".ship")])
    return [next(designs).edit(name=f"Ship {n}") for n in range(count)]


def _wait_while(busy: Busy) -> None:
    while busy():
        QApplication.processEvents()
    QApplication.processEvents()


def _longest_stall(begin: Callable[[], object], busy: Busy) -> float:
    """The longest gap between two turns of the event loop, until the result is on show."""
    beats, heart = [time.perf_counter()], QTimer()
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start(0)
    begin()
    _wait_while(busy)
    QTest.qWait(100)
    heart.stop()
    return max(later - earlier for earlier, later in itertools.pairwise(beats))


def _route(window: Any, folder: Path) -> float:
    """From corner to corner of 5,000 places."""
    chart = rules.sector(5000)
    window.session.add(chart, pristine=True)
    finder = RouteFinder(window.map_editor)
    finder.setParent(window.map_page.content)
    finder.asked = Asked(origin=chart.place[0].name, to=chart.place[-1].name)
    window.map_editor.set_longest_jump("3")
    finder.show()
    QTest.qWait(500)
    view = window.map_page.content.pane.view
    seconds = _longest_stall(finder.form.inputs["find"].click, lambda: view.job.running)
    if len(window.voyage_editor.voyage.leg) < 40:
        raise RuntimeError("No route was found.")
    finder.deleteLater()
    return seconds


def _odds(window: Any, folder: Path) -> float:
    """Of 500 jumps."""
    window.session.add(rules.jumps(500), pristine=True)
    window.repaint()
    editor = window.voyage_editor
    seconds = _longest_stall(tuple, lambda: editor.job.running)
    if editor.odds is None:
        raise RuntimeError("The odds were not worked out.")
    return seconds


def _design(window: Any, folder: Path) -> float:
    """Each preset in turn."""
    dialog = DesignDialog(window, window.ship_editor, Purpose.NEW)
    dialog.open()
    stalls = []
    for preset in ("freighter", "scout", "liner", "fighter", "warship", "station"):
        dialog.form.fields["preset"].edit(preset)
        _wait_while(lambda: dialog.job.running)
        QTest.qWait(100)
        stalls.append(_longest_stall(dialog.search.click, lambda: dialog.job.running))
    dialog.reject()
    return max(stalls)


def _export(window: Any, folder: Path) -> float:
    """A fleet book of 200 ships: its preview, and then its PDF."""
    dialog, out = ExportDialog(window, window.session.preferences, fleet(200)), folder / "fleet.pdf"
    dialog.open()
    dialog.repaint()
    preparing = _longest_stall(tuple, lambda: dialog.job.running)
    with mock.patch.object(prompts, "file_to_save", return_value=out):
        saving = _longest_stall(dialog.go.click, bool)
    if not out.stat().st_size:
        raise RuntimeError("No PDF was written.")
    return max(preparing, saving)


def _library_page(window: Any) -> LibraryPage:
    """A new one, which knows only what is on the disk."""
    page = LibraryPage(window.session, window.file_commands, window.commands)
    page.resize(1366, 700)
    page.show()
    return page


def _closed(page: LibraryPage) -> None:
    if len(page.listings.rows) < SHIPS:
        raise RuntimeError("The library did not list every ship.")
    page.hide()
    page.deleteLater()
    QTest.qWait(50)
    gc.collect()


def _library(window: Any, folder: Path) -> float:
    """The first reading of 2,000 ships."""
    (shelf := folder / "ships").mkdir()
    for number, ship in enumerate(fleet(SHIPS)):
        save(ship, shelf / f"{number}.ship")
    window.session.preferences.put(Preference.LIBRARY, [shelf])
    page = _library_page(window)
    page.repaint()
    seconds = _longest_stall(tuple, lambda: not page.collection.is_complete)
    _closed(page)
    return seconds


def _reopening(window: Any) -> float:
    """Until every file has been checked and the whole list is painted."""
    began = time.perf_counter()
    page = _library_page(window)
    _wait_while(lambda: not page.collection.is_complete)
    page.repaint()
    seconds = time.perf_counter() - began
    _closed(page)
    return seconds


JOBS = {
    "finding a route": _route,
    "the odds": _odds,
    "a design request": _design,
    "an export": _export,
    "reading a library": _library,
}


def measurements(
    window: Any, folder: Path, edit: float, launch: Callable[[], float]
) -> Iterator[Measurement]:
    for name, job in JOBS.items():
        yield f"The longest stall in {name}; one slot edit", job(window, folder), edit, 4
    reopening = in_turn(lambda: _reopening(window), launch, 5)
    yield "Reopening a library of 2,000 unchanged ships; launch", *reopening, 1
