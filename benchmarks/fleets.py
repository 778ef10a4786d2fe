"""These rows time saving a class that has 200 variants."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtTest import QTest

from benchmarks.event_loop import MOST_REPAINTS_IN_A_STALL, longest_stall, wait_while
from benchmarks.references import bare_window, curve_repaint
from benchmarks.stalls import SHIPS, fleet
from benchmarks.timing import Measurement, forget, in_turn
from shipyard.files.read_ships import open_ship
from shipyard.files.save_any_document import save
from shipyard.gui.preferences import Preference
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.gui.window import Window
from shipyard.paths import EXAMPLES
from shipyard.ships.design import Design, Slot
from shipyard.ships.design_edits import installed
from shipyard.ships.slot_address import Address
from shipyard.ships.variants import new_variant
from shipyard.stored_document import FileType, Link

VARIANTS = 200
EDITED = Address.read("front 2")


def _write_library(folder: Path) -> None:
    """Write a cruiser, variants that each change two of its slots, and many other ships."""
    cruiser = open_ship(EXAMPLES / "bastion-cruiser.ship")
    save(cruiser, folder / "class.ship")
    link = Link(FileType.SHIP, "class.ship")
    for number in range(VARIANTS):
        variant = new_variant(link, cruiser).edit(name=f"Variant {number}")
        habitat = Slot(system="habitat").edit(rooms={"cabin": number // 6})
        variant = installed(variant, [Address.read(f"central {number % 6 + 1}")], habitat)
        variant = installed(variant, [Address.read("rear 2")], Slot(system="cargo_hold"))
        save(variant, folder / f"variant {number}.ship")
    for number, ship in enumerate(fleet(SHIPS - VARIANTS - 1)):
        save(ship.standalone(), folder / f"{number}.ship")


class _ClassSaves:
    """This class edits and saves the class in front, again and again."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.systems = itertools.cycle(["fuel_tank", "cargo_hold"])
        self.told_at = 0.0
        window.session.noticed.connect(self._noticed)

    def _noticed(self, text: str, *_: object) -> None:
        if text.startswith(f"{VARIANTS} other ships changed"):
            self.told_at = time.perf_counter()

    def _edit(self) -> None:
        self.window.ship_editor.install(SystemChoice(next(self.systems)), [EDITED])
        QTest.qWait(100)
        forget("shipyard.ships.statistics")
        forget("shipyard.ships.variants")

    def _is_busy(self) -> bool:
        return bool(self.window.follower_updates and self.window.follower_updates.task.running)

    def _times(self) -> tuple[float, float]:
        self._edit()
        began = time.perf_counter()
        self.window.file_commands.save_shown()
        wait_while(self._is_busy)
        if self.told_at < began:
            raise RuntimeError("The save did not change every variant.")
        return self.told_at - began, time.perf_counter() - began

    def until_told(self) -> float:
        return self._times()[0]

    def until_written(self) -> float:
        return self._times()[1]

    def stall(self) -> float:
        self._edit()
        return longest_stall(self.window.file_commands.save_shown, self._is_busy)


def measurements(window: Window) -> Iterator[Measurement]:
    session = window.session
    front = session.front
    with tempfile.TemporaryDirectory() as name:
        _write_library(Path(name))
        session.preferences.put(Preference.LIBRARY, [Path(name)])
        window.file_commands.open([Path(name) / "class.ship"])
        saves = _ClassSaves(window)
        yield Measurement(
            "Saving a class until its 200 variants among 2,000 ships are worked out, checked and "
            "named; a bare window",
            in_turn(saves.until_told, bare_window, 5),
            4,
        )
        yield Measurement(
            "The same until their files also hold the new copy; a bare window",
            in_turn(saves.until_written, bare_window, 5),
            8,
        )
        yield Measurement(
            "The longest stall in that; repainting one pyqtgraph curve",
            in_turn(saves.stall, curve_repaint, 3),
            MOST_REPAINTS_IN_A_STALL,
        )
        session.close(session.workspace.all(Design)[-1])
        session.preferences.put(Preference.LIBRARY, [])
    window.notices.dismiss()
    if front:
        session.show(front)
