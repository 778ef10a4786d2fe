"""The card of what players ask, on the ship's page and in the Export dialog."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from shipyard.travel.game_presets import TRAVELLER
from tests.gui.driver import laid_out


def card_of(gm):
    return gm.ship_page.details.turn_to("Card")


def read(gm):
    card = card_of(gm)
    gm.qtbot.waitUntil(lambda: not card.task.running)
    return " ".join(card.text.toPlainText().split())


def tick(box):
    QTest.keyClick(box, Qt.Key.Key_Space)
    laid_out()


def test_the_card_follows_edits_and_works_only_while_in_view(gm):
    assert "Earth to Mars 1 d 11 h" in read(gm)
    card = card_of(gm)
    gm.install("Cargo Hold", "rear 5")  # in place of the drive
    assert "Earth to Mars" not in read(gm)
    gm.keys("Ctrl+Z")
    assert card.task.running
    gm.ship_page.details.turn_to("Crew")
    assert not card.task.running
    gm.keys("Ctrl+Shift+Z", "Ctrl+Z")
    assert not card.task.running
    assert "Earth to Mars 1 d 11 h" in read(gm)


def test_the_card_takes_up_another_game(gm):
    assert "1 pc by jump 1 d" in read(gm)
    gm.ship_page.details.turn_to("Slot")
    gm.session.preferences.keep_game(TRAVELLER)
    assert "1 pc by jump 7 d" in read(gm)


def test_the_working_shows_in_a_tooltip_or_for_all(gm):
    assert "5 crew at skill 12" not in read(gm)
    text = card_of(gm).text
    cursor = text.document().find("$22,500")
    cursor.setPosition(cursor.selectionStart() + 2)
    at = text.cursorRect(cursor).center()
    event = QHelpEvent(QEvent.Type.ToolTip, at, text.viewport().mapToGlobal(at))
    QApplication.sendEvent(text.viewport(), event)
    assert "5 crew at skill 12" in QToolTip.text()
    QToolTip.hideText()
    tick(card_of(gm).working)
    assert "5 crew at skill 12" in read(gm)


def test_changing_the_trips(gm):
    card = card_of(gm)
    tick(card.changing)
    gm.fill(card.form, "add", "<b>Home</b>: 3 pc")
    gm.fill(card.form, "trip 0", "")
    assert "<b>Home</b>: 3 pc by jump 3 d" in read(gm) and "Moon" not in read(gm)
    trips = gm.ship_page.editor.design.trips
    assert len(trips) == 5
    gm.fill(card.form, "trip 0", "Marz")
    assert "did you mean 'mars'" in card.form.error.text()
    assert gm.ship_page.editor.design.trips == trips


def test_all_the_tabs_fit_a_small_screen(gm):
    gm.window.resize(1366, 768)
    laid_out()
    details = gm.ship_page.details
    assert details.tabBar().sizeHint().width() <= details.width()


def test_the_export_dialog_offers_the_card_with_a_stat_block(gm):
    dialog = gm.exporting()
    pages = len(dialog.made.book.pages)
    tick(dialog.with_card)
    assert len(gm.previewed(dialog).made.book.pages) == pages + 1
    dialog.format_list.setCurrentRow(1)  # the play sheet
    assert gm.previewed(dialog).made and not dialog.with_card.isVisible()
