"""These rows time the optimizer. They come first, since the first request loads the solver."""

import statistics
import time
from collections.abc import Iterator

from benchmarks.event_loop import wait_while
from benchmarks.references import bare_window
from benchmarks.timing import Measurement, Pair, fastest
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.window import Window


def _first_preset(window: Window) -> float:
    """Time a request until its answers are on show, with the solver not yet loaded."""
    began = time.perf_counter()
    from shipyard.gui.dialogs.design_it_for_me import DesignDialog

    dialog = DesignDialog(window, window.ship_editor, DesignPurpose.NEW)
    dialog.open()
    dialog.search.click()
    wait_while(lambda: dialog.task.running)
    dialog.repaint()
    seconds = time.perf_counter() - began
    if len(dialog.designs) < 3:
        raise RuntimeError("The request had no alternatives.")
    dialog.reject()
    return seconds


def _typical_design() -> float:
    from shipyard.optimizer.best_designs import design_ships
    from shipyard.optimizer.requirements import requirements_from

    wanted = requirements_from({"tl": 10, "cargo": 200, "accel": 2, "ftl": 1, "berths": 8})
    seconds, answer = fastest(lambda: design_ships(wanted, alternatives=0), 3)
    assert answer.designs
    return seconds


def measurements(window: Window) -> Iterator[Measurement]:
    bare = statistics.median(bare_window() for _ in range(5))
    yield Measurement(
        "A first preset request, with alternatives; launch of a bare window",
        Pair(_first_preset(window), bare),
        2.75,
    )
    yield Measurement(
        "The best design for a typical request; launch of a bare window",
        Pair(_typical_design(), bare),
        2.75,
    )
