"""These rows time how long the window goes unanswered in each long job, and reopening a library."""

import gc
import itertools
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from PySide6.QtTest import QTest

from benchmarks import rules
from benchmarks.event_loop import MOST_REPAINTS_IN_A_STALL, longest_stall, wait_while
from benchmarks.references import bare_window, curve_repaint
from benchmarks.timing import Measurement, forget, in_turn
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.gui import prompts
from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.export import ExportDialog
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.library import LibraryPage
from shipyard.gui.map.route_finder_form import RouteChoices, RouteFinder
from shipyard.gui.preferences import Preference
from shipyard.gui.window import Window
from shipyard.paths import examples
from shipyard.ships.design import Design
from shipyard.travel.voyage_odds import forecast

SHIPS = 2000


def fleet(count: int) -> list[Design]:
    designs = itertools.cycle([open_ship(path) for path in examples(".ship")])
    return [next(designs).edit(name=f"Ship {n}") for n in range(count)]


def _route(window: Window) -> float:
    """Find a route from corner to corner of 5,000 places."""
    chart = rules.sector(5000)
    window.session.add(chart, pristine=True)
    finder = RouteFinder(window.map_editor)
    finder.setParent(window.map_page.content)
    finder.asked = RouteChoices(origin=chart.place[0].name, to=chart.place[-1].name)
    window.map_editor.set_longest_jump("3")
    finder.show()
    QTest.qWait(500)
    view = window.map_page.content.pane.view
    seconds = longest_stall(finder.form.inputs["find"].click, lambda: view.task.running)
    if len(window.voyage_editor.voyage.leg) < 40:
        raise RuntimeError("No route was found.")
    finder.deleteLater()
    return seconds


def _odds(window: Window) -> float:
    """Show a voyage of 500 jumps, from planning it until its odds are there."""
    voyage, editor = rules.jumps(500), window.voyage_editor
    forget("shipyard.travel.navigation")
    forget(forecast.__module__)
    show = partial(window.session.add, voyage, pristine=True)
    seconds = longest_stall(show, lambda: editor.task.running)
    if editor.odds is None:
        raise RuntimeError("The odds were not worked out.")
    return seconds


def _design(window: Window) -> float:
    """Ask for each of six presets in turn."""
    dialog = DesignDialog(window, window.ship_editor, DesignPurpose.NEW)
    dialog.open()
    stalls = []
    for preset in ("freighter", "scout", "liner", "fighter", "warship", "station"):
        dialog.form.fields["preset"].edit(preset)
        wait_while(lambda: dialog.task.running)
        QTest.qWait(100)
        stalls.append(longest_stall(dialog.search.click, lambda: dialog.task.running))
    dialog.reject()
    return max(stalls)


def _export(window: Window, folder: Path) -> float:
    """Preview a fleet book of 200 ships, and then write its PDF."""
    dialog = ExportDialog(window, window.session.preferences, fleet(200))
    out = folder / "fleet.pdf"
    preparing = longest_stall(
        dialog.open, lambda: dialog.task.running or dialog.preview.task.running
    )
    with mock.patch.object(prompts, "file_to_save", return_value=out):
        saving = longest_stall(dialog.go.click)
    if not out.stat().st_size:
        raise RuntimeError("No PDF was written.")
    return max(preparing, saving)


def _library_page(window: Window) -> LibraryPage:
    """Make a new library page, which knows only what is on the disk."""
    page = LibraryPage(window.session, window.file_commands, window.commands)
    page.resize(1366, 700)
    return page


def _closed(page: LibraryPage) -> None:
    if len(page.listings.rows) < SHIPS:
        raise RuntimeError("The library did not list every ship.")
    page.hide()
    page.deleteLater()
    QTest.qWait(50)
    gc.collect()


def _library(window: Window, folder: Path) -> float:
    """Read 2,000 ships for the first time."""
    shelf = Path(tempfile.mkdtemp(dir=folder))  # new, so that no summary of it is cached
    for number, ship in enumerate(fleet(SHIPS)):
        save(ship, shelf / f"{number}.ship")
    window.session.preferences.put(Preference.LIBRARY, [shelf])
    page = _library_page(window)
    seconds = longest_stall(page.show, lambda: not page.collection.is_complete)
    _closed(page)
    return seconds


def _reopening(window: Window) -> float:
    """Time a library until every file has been checked and the whole list is painted."""
    began = time.perf_counter()
    page = _library_page(window)
    page.show()
    wait_while(lambda: not page.collection.is_complete)
    page.repaint()
    seconds = time.perf_counter() - began
    _closed(page)
    return seconds


def measurements(window: Window) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        jobs = {
            "finding a route": partial(_route, window),
            "the odds": partial(_odds, window),
            "a design request": partial(_design, window),
            "an export": partial(_export, window, Path(folder)),
            "reading a library": partial(_library, window, Path(folder)),
        }
        for name, job in jobs.items():
            yield Measurement(
                f"The longest stall in {name}; repainting one pyqtgraph curve",
                in_turn(job, curve_repaint, 3),
                MOST_REPAINTS_IN_A_STALL,
            )
        yield Measurement(
            "Reopening a library of 2,000 unchanged ships; launch of a bare window",
            in_turn(lambda: _reopening(window), bare_window, 5),
            2.75,
        )
