"""These rows time an edit to a ship, and panning a map."""

import itertools
import random
import statistics
from collections.abc import Iterator

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from benchmarks.event_loop import until_repainted
from benchmarks.references import curve_repaint
from benchmarks.timing import Measurement, Pair, forget, in_turn, timed
from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.gui.window import Window
from shipyard.maps.map_model import Chart
from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import Address
from shipyard.ships.statistics import as_it_stands
from shipyard.ships.variants import new_variant
from shipyard.travel.craft_from_design import craft_of

EDITS = 20  # in each of many short runs, since a shared machine's speed drifts within seconds


def _slot_edit(window: Window, slot: str) -> float:
    """Time an edit to the ship in front, whose voyage is first made 20 legs long."""
    voyage = window.voyage_editor.voyage
    window.voyage_editor.apply(voyage.edit(leg=(voyage.leg[:6] * 4)[:20]), "Twenty legs")
    window.ship_editor.select([Address.read(slot)])
    systems = itertools.cycle(["fuel_tank", "cargo_hold"])

    def edit() -> float:
        # Two designs take turns, and a GM's edit makes one that no cache has seen.
        forget(craft_of.__module__)
        as_it_stands.cache_clear()
        portrait_of.cache_clear()
        seconds = until_repainted(lambda: window.ship_editor.install(SystemChoice(next(systems))))
        if not (as_it_stands.cache_info().misses and portrait_of.cache_info().misses):
            raise RuntimeError("The statistics or the picture were not redone within the edit.")
        return seconds

    return statistics.median(edit() for _ in range(EDITS))


def _variant_edit(window: Window) -> Pair:
    """Time the slot edit on a variant of the ship on which the plain one is timed."""
    session = window.session
    voyage, ship = session.voyage, session.voyage_ship
    assert voyage and ship
    variant = session.add(new_variant(ship.link, ship.value), pristine=True)
    session.edit(voyage, voyage.value.edit(ship=variant.link), "Change the ship")
    session.show(variant)
    QTest.qWait(500)
    times = in_turn(lambda: _slot_edit(window, "central 2"), curve_repaint, 21)
    session.edit(voyage, voyage.value.edit(ship=ship.link), "Change the ship")
    session.close(variant)
    session.show(ship)
    return times


def _two_tank_edit(window: Window) -> Pair:
    front, editor = window.session.front, window.voyage_editor
    for name in ("jupiter-and-beyond.voyage", "curlew-courier.ship"):
        window.file_commands.open([EXAMPLES / name])
    QTest.qWait(500)

    def seconds(spends_delta_v: bool) -> float:
        fuel = editor.voyage.fuel.edit(delta_v=spends_delta_v)
        editor.apply(editor.voyage.edit(fuel=fuel), "Change the tanks")
        return _slot_edit(window, "front 5")

    times = in_turn(lambda: seconds(True), lambda: seconds(False), 11)
    window.session.show(front)
    return times


def _panning(window: Window, places: int) -> float:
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

    return timed(there_and_back) / 180


def measurements(window: Window) -> Iterator[Measurement]:
    yield Measurement(
        "One slot edit with the picture and a 20-leg curve; repainting one pyqtgraph curve",
        in_turn(lambda: _slot_edit(window, "central 2"), curve_repaint, 21),
        2.5,
    )
    yield Measurement(
        "That edit to a variant; repainting one pyqtgraph curve", _variant_edit(window), 2.5
    )
    yield Measurement(
        "That edit to a rocket with two tanks; to the same ship on one tank",
        _two_tank_edit(window),
        1.25,
    )
    yield Measurement(
        "A frame of panning 10,000 places; 1,000",
        in_turn(lambda: _panning(window, 10_000), lambda: _panning(window, 1000), 3),
        2,
    )
