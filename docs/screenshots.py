"""Regenerate the manual's pictures from the real window: python docs/screenshots.py [FOLDER]"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QKeySequence, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from shipyard.combat.fight import fighter_for, with_joined
from shipyard.dates import Date
from shipyard.drawing.portrait.portrait_painter import paint_portrait
from shipyard.drawing.style import CENTRE, LIGHT, draw_text, print_font
from shipyard.files.read_ships import open_ship
from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.new_voyage import NewVoyageDialog
from shipyard.gui.dialogs.optimizer_modes import DesignPurpose
from shipyard.gui.legs.launch_windows import LaunchWindowDialog
from shipyard.gui.preferences import Preference
from shipyard.gui.session import CampaignTab
from shipyard.gui.window import Window
from shipyard.paths import EXAMPLES
from shipyard.ships.appearance import FAMILY_NAMES, Appearance
from shipyard.ships.enums import REAR
from shipyard.ships.slot_address import Address


def draw_fleet(folder: Path) -> None:
    across, down, width, height = 4, 3, 300, 150
    image = QImage(across * width, down * height, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        for index, path in enumerate(sorted(EXAMPLES.glob("*.ship"))[: across * down]):
            box = QRectF(index % across * width, index // across * height, width, height)
            paint_portrait(painter, box.adjusted(12, 8, -12, -8), open_ship(path), LIGHT)
    image.save(str(folder / "fleet.png"))


def draw_families(folder: Path) -> None:
    across, width, height = 5, 240, 150
    image = QImage(across * width, 3 * height, QImage.Format.Format_RGB32)
    image.fill("white")
    ship = open_ship(EXAMPLES / "stoat-smuggler.ship")
    with QPainter(image) as painter:
        painter.setFont(print_font(11))
        for index, (family, name) in enumerate(FAMILY_NAMES.items()):
            box = QRectF(index % across * width, index // across * height, width, height)
            drawn = ship.edit(appearance=Appearance(family=family))
            paint_portrait(painter, box.adjusted(10, 6, -10, -24), drawn, LIGHT)
            draw_text(
                painter, box.adjusted(0, height - 24, 0, 0), name, QColor(LIGHT.muted), CENTRE
            )
    image.save(str(folder / "families.png"))


def take_pictures(folder: Path) -> None:
    window = Window()

    def picture(name: str, widget: QWidget = window) -> None:
        QTest.qWait(1500)
        widget.grab().save(str(folder / f"{name}.png"))

    def press(*presses: str) -> None:
        for keys in presses:
            window.activateWindow()
            QTest.qWait(200)
            QTest.keySequence(QApplication.focusWidget() or window, QKeySequence(keys))

    def show(example: str, theme: str = "light") -> None:
        window.session.prefer(Preference.THEME, theme)
        window.file_commands.open([EXAMPLES / example])

    window.start()
    window.showNormal()
    window.resize(1600, 960)
    QTest.qWait(1500)
    window.reset_layout()
    window.ship_editor.select([Address("front", 2)])
    window.voyage_editor.select([1])
    picture("window")

    window.resize(1366, 740)
    press("Alt+Home")
    picture("home")
    press("Ctrl+L")
    picture("library")
    show("merchant-armed.ship")
    window.ship_editor.select([Address("central", 2)])
    picture("variant")
    window.ship_page.show_decks(True)
    picture("decks")
    window.ship_page.show_decks(False)
    show("across-the-reach.voyage")
    picture("map")
    show("jupiter-and-beyond.voyage")
    window.voyage_editor.select([1])
    picture("rocket")
    show("rim-gamble.voyage")
    window.voyage_page.content.turn_to("Odds")
    picture("odds")
    show("rim-gamble.voyage", "dark")
    press("F5", "7", "Return", "1", "Return", "Return")
    picture("play")
    while window.session.document_focus.next_change(back=True):
        window.session.undo()

    show("to-mars-and-back.voyage")
    dates = window.voyage_page.content.plan.map.content.dates
    dates.editor.show_date(Date.read("2102-01-15"))
    window.voyage_editor.select([1])
    picture("system")
    windows = LaunchWindowDialog(window, window.voyage_editor)
    windows.open()
    picture("windows", windows)
    windows.reject()

    show("the-ember-run.campaign")
    picture("campaign")
    window.campaign_page.content.turn_to(CampaignTab.PORT)
    picture("port")

    show("stoat-smuggler.ship")
    press("F7")
    fight = window.fight_page.content
    shrike = fighter_for(open_ship(EXAMPLES / "shrike-fighter.ship"))
    fight.editor.apply(with_joined(fight.editor.fight, shrike), "Add a ship")
    fight.attacking.generator.seed(2)
    for target in (1, 0, 0):
        fight.editor.aim_at(target, REAR)
        fight.attacking.roll.click()
    picture("fight")
    while window.session.document_focus.next_change(back=True):
        window.session.undo()

    show("merchant.ship")
    new = NewVoyageDialog(window, window.session)
    new.open()
    picture("new-voyage", new)
    new.reject()

    dialog = DesignDialog(window, window.ship_editor, DesignPurpose.NEW)
    dialog.open()
    dialog.search.click()
    while dialog.task.running:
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
        draw_fleet(target)
        draw_families(target)
