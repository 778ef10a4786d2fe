"""Measure every speed target beside its reference: python -m benchmarks [GROUP ...]"""

import argparse
import compileall
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import shipyard
from benchmarks.timing import Measurement
from shipyard.__main__ import tune

IN_THE_WINDOW = ("designing", "editing", "fleets", "orbits", "campaigns", "ports", "stalls")
GROUPS = ("starting", *IN_THE_WINDOW, "deck_plans", "printing", "rules")


def _measurements(groups: Sequence[str]) -> Iterator[Measurement]:
    """Import each group only when it is reached, so that none loads what an earlier one times."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from shipyard.gui.window import Window

    application = QApplication([])
    window = Window()
    window.autosave.timer.blockSignals(True)  # recovery copies are written between edits
    for group in groups:
        module = import_module(f"benchmarks.{group}")
        if group not in IN_THE_WINDOW:
            window.hide()
            yield from module.measurements()
            continue
        if not window.is_ready:
            window.start()
            QTest.qWait(2000)
            window.showNormal()
            window.resize(1366, 768)
        yield from module.measurements(window)
    application.quit()


def _shown(label: str, figure: float) -> str:
    return f"{figure:,.0f} MB" if "memory" in label else f"{figure * 1000:,.1f} ms"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"some of: {', '.join(GROUPS)}")
    asked = parser.parse_args().groups or GROUPS
    if unknown := set(asked) - set(GROUPS):
        parser.error(f"there is no group '{min(unknown)}'")
    compileall.compile_dir(Path(shipyard.__file__).parent, quiet=1)  # as an installation is
    if sys.platform.startswith("linux") and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    tune()
    print("| What, against what | Shipyard | Reference | Ratio | At most |\n|---|--:|--:|--:|--:|")
    misses = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHIPYARD_HOME"] = home
        for label, pair, limit in _measurements([group for group in GROUPS if group in asked]):
            ratio = f"{pair.ratio:.3g}"
            if pair.ratio > limit:
                ratio += " (missed)"
                misses += 1
            ours, reference = _shown(label, pair.ours), _shown(label, pair.reference)
            print(f"| {label} | {ours} | {reference} | {ratio} | {limit:g} |", flush=True)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
