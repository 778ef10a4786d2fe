"""Design it for me, driven through its widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from shipyard.gui.dialogs.design_it_for_me import DesignDialog
from shipyard.gui.dialogs.optimizer_results import AllowedSupplementsDialog, DesignCards
from shipyard.optimizer.role_presets import presets
from shipyard.ships.system_descriptions import DisplayUnits
from tests.strategies import ship


def opened(gm, **fields):
    gm.menu("Design it for me…")
    dialog = gm.dialog(DesignDialog)
    for key, value in {"setting": None, **fields}.items():
        gm.fill(dialog.form, key, value)
    return dialog


def pressed(gm, dialog, button):
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=60_000)
    gm.click(button)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=60_000)


def test_each_card_shows_the_price_and_the_fill(gm):
    dialog = opened(gm, preset="fighter")
    assert "One pilot" in dialog.about.text() and "2,000 km" in dialog.about.text()
    pressed(gm, dialog, dialog.search)
    cards = [dialog.results.item(row).text() for row in range(dialog.results.count())]
    assert "$860K to buy, $99K to fill" in cards[0] and all(" to buy, " in card for card in cards)
    gm.fill(dialog.form, "preset", "miner")
    assert dialog.results.count() == 0 and not dialog.go.isEnabled()


def test_a_surprise_keeps_the_figures_in_the_form(gm):
    dialog = opened(gm, preset="pirate", ftl=2, ddr=40)
    dialog.seed.setText("3")
    pressed(gm, dialog, dialog.surprise)
    assert dialog.status.text() == "This is the pirate of seed 3."
    gm.click(dialog.go)
    stats = gm.ship_editor.stats
    assert stats.ftl.value >= 2 and min(figure.value for figure in stats.ddr) >= 40


def test_the_roles_figures_follow_the_tl_and_typed_ones_stay(gm):
    dialog = opened(gm, preset="liner", berths=77, tl=8)
    inputs = dialog.form.inputs

    def shown():
        return inputs["superscience"].isChecked(), inputs["ftl"].text(), inputs["berths"].text()

    assert shown() == (False, "", "77") and "Mars" in dialog.about.text()
    gm.fill(dialog.form, "superscience")
    assert shown() == (True, "2", "77")
    gm.fill(dialog.form, "tl", 11)
    assert shown() == (True, "2", "77") and "jump" in dialog.about.text()


def test_a_ticked_supplement_is_used_and_stays_with_the_ship(gm):
    dialog = opened(gm, preset="fighter", ddr=2)
    gm.qtbot.waitUntil(lambda: not dialog.task.running, timeout=60_000)
    gm.fill(dialog.form, "volumes")
    allowed = gm.dialog(AllowedSupplementsDialog)
    allowed.ticks.item(allowed.ticks.ids.index("4")).setCheckState(Qt.CheckState.Checked)
    gm.click(allowed.go)
    pressed(gm, dialog, dialog.search)
    gm.click(dialog.go)
    assert (gm.ship_editor.design.sm, gm.ship_editor.design.supplements) == (4, (4,))
    assert opened(gm).form.inputs["volumes"].text() == "Supplements allowed: 1…"


def test_the_whole_form_fits_a_small_screen_with_every_role(gm):
    dialog = opened(gm)
    dialog.resize(1250, 700)
    for role in presets():
        gm.fill(dialog.form, "preset", role)
        gm.qtbot.wait(1)
        assert dialog.height() == 700
        assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_walkers_card_shows_its_legs_as_its_drive(qtbot):
    cards = DesignCards()
    qtbot.addWidget(cards)
    walker = ship(["reactor_fusion"], rear=["robot_leg", "robot_leg"], tl=10, sm=5)
    cards.show_designs([walker], DisplayUnits(False, False), False)
    assert cards.item(0).text().splitlines()[1].startswith("2 legs, Move ")
