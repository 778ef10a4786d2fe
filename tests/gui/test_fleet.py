from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.manual import PAGES, ManualDialog
from shipyard.gui.dialogs.paste_ship import PasteDialog
from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import Address


def test_a_copied_ship_pastes_back_and_a_missing_size_is_asked_for(gm):
    merchant = gm.ship_editor.design
    gm.keys("Ctrl+Shift+C", "Ctrl+V")
    gm.click(gm.dialog(PasteDialog).go)
    assert gm.ship_editor.design == merchant and len(gm.window.tabs.documents) == 3
    gm.refocus()
    QApplication.clipboard().setText("TL9\nFront\n[1] Steel armor\n[2] Teapot\n[3] Cargo hold")
    gm.keys("Ctrl+V")
    dialog = gm.dialog(PasteDialog)
    assert "no SM" in dialog.message.text() and not dialog.go.isEnabled()
    gm.pick(dialog.sm, 7)
    assert "Teapot" in dialog.preview.toPlainText() and dialog.go.isEnabled()


def test_a_slot_is_copied_and_pasted(gm):
    gm.keys("Ctrl+C", "Right", "Ctrl+V")
    assert gm.shown["ddr"] == "5"


def designed(gm, dialog, **fields):
    for key, value in fields.items():
        gm.fill(dialog.form, key, value)
    assert (
        dialog.task.running or dialog.results.count() or "No " in dialog.status.text()
    )  # Enter starts it
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=60_000)


def test_design_it_for_me_explains_a_conflict_and_opens_a_design(gm):
    gm.keys("Ctrl+G")
    dialog = gm.dialog(DesignDialog)
    designed(gm, dialog, preset="", sm="6", cargo=500)
    assert "500 tons of cargo" in dialog.status.text() and not dialog.go.isEnabled()
    designed(gm, dialog, sm="7-8", cargo=200, accel=2, ftl=1)
    assert dialog.results.count() > 1
    gm.click(dialog.go)
    assert gm.shown["rules"] == "Legal" and gm.ship_editor.stats.cargo_tons >= 200


def test_fill_the_rest_keeps_the_pins_and_is_one_undo_step(gm):
    before = gm.ship_editor.design
    gm.click(gm.hull, gm.slot("rear 4"))
    gm.keys("Ctrl+K", "Ctrl+Shift+G")
    dialog = gm.dialog(DesignDialog)
    designed(gm, dialog, ddr=10)
    gm.click(dialog.go)
    assert gm.ship_editor.design.slot(Address("rear", 4)).system == "hangar_bay"
    assert min(figure.value for figure in gm.ship_editor.stats.ddr) >= 10
    gm.session.undo()
    assert gm.ship_editor.design == before


def test_design_for_this_voyage_flies_it(gm):
    gm.menu("Design a ship for it…")
    dialog = gm.dialog(DesignDialog)
    designed(gm, dialog, sm="7")
    gm.click(dialog.go)
    assert (
        gm.voyage_editor.ship is gm.session.front.value and gm.ship_editor.design.name != "Merchant"
    )
    assert gm.verdict.startswith("Arrives")


def test_the_manual_opens_offline(gm):
    gm.keys("F1")
    dialog = gm.dialog(ManualDialog)
    for index in range(len(PAGES)):
        dialog.contents.setCurrentRow(index)
        assert dialog.browser.toPlainText().startswith(dialog.contents.item(index).text())


def test_every_control_has_an_accessible_name_in_both_themes(gm):
    gm.voyage_editor.select([0])
    gm.click(gm.route.open)
    for pages in (gm.ship_page.details, gm.route.side):
        for title in pages.pages:
            pages.turn_to(title)
    gm.keys("F5")
    gm.turn_to("Merchant")
    gm.menu("Dark")
    assert gm.plot.colors.is_dark and gm.hull.grab().toImage().pixelColor(1, 1).lightness() < 60
    gm.window.file_commands.open([EXAMPLES / "ember-reach.map"])
    gm.keys("Ctrl+L")
    kinds = (QLineEdit, QComboBox, QSpinBox, QAbstractItemView, QAbstractButton)
    controls = [
        w
        for w in gm.window.findChildren(QWidget)
        if isinstance(w, kinds) and w.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    inner = ("QComboBoxPrivateContainer", "QSpinBox", "QTableView")
    unnamed = [
        w
        for w in controls
        if not (
            w.accessibleName()
            or not w.isVisibleTo(w.parent())
            or any(map(w.parent().inherits, inner))
            or (isinstance(w, QAbstractButton) and w.text())
        )
    ]
    assert len(controls) > 100 and not unnamed
