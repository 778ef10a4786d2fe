"""Regenerate the manual's pictures from the real window: python docs/screenshots.py [FOLDER]"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.gui.dialogs.design import DesignDialog
from shipyard.gui.dialogs.frame import Purpose
from shipyard.gui.preferences import Preference
from shipyard.gui.window import Window
from shipyard.paths import EXAMPLES
from shipyard.ships.address import Address


def take_pictures(folder: Path) -> None:
    window = Window()

    def picture(name: str, widget: QWidget = window) -> None:
        QTest.qWait(700)
        widget.grab().save(str(folder / f"{name}.png"))

    window.start()
    window.showNormal()
    window.resize(1366, 740)
    QTest.qWait(1500)
    window.reset_layout()
    window.ship_editor.select([Address("front", 2)])
    window.voyage_editor.select([1])
    picture("window")

    window.session.prefer(Preference.THEME, "dark")
    window.file_commands.open([EXAMPLES / "rim-gamble.voyage"])
    window.route.side.turn_to("Odds")
    picture("odds")

    window.session.prefer(Preference.THEME, "light")
    window.file_commands.open([EXAMPLES / "across-the-reach.voyage"])
    window.route.side.turn_to("Fuel")
    picture("map")

    dialog = DesignDialog(window, window.ship_editor, Purpose.NEW)
    dialog.open()
    dialog.search.click()
    while dialog.job.running:
        QTest.qWait(100)
    picture("design", dialog)
    dialog.reject()
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    target = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "images"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHIPYARD_HOME"] = home
        application = QApplication([])
        take_pictures(target)
