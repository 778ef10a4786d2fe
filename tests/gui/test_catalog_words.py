from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QRadioButton, QToolTip

from shipyard.files.read_ships import open_ship
from shipyard.form_fields import text_field
from shipyard.gui import theme
from shipyard.gui.form_widgets import Form
from shipyard.gui.inputs import CheckList
from shipyard.gui.ship.editing_state import SystemChoice
from shipyard.paths import example_name, examples
from shipyard.ships.catalog import base_catalog
from shipyard.ships.catalog_purposes import purpose_of
from shipyard.ships.slot_address import Address


def purpose(kind, entry_id):
    return purpose_of(base_catalog().entries(kind)[entry_id])


def test_a_system_whose_book_is_off_is_found_and_brings_its_book_in_one_step(gm):
    gm.pick(gm.ship_page.header.sm, 7)
    catalog = gm.ship_page.catalog
    gm.click(gm.hull, gm.slot("rear 2"))
    gm.type("leg")
    picker = gm.hull.picker
    assert picker.matches.item(0).text() == "Robot Leg  ·  Spaceships 4"
    assert picker.about.text().startswith(purpose("system", "robot_leg"))
    assert "turns on Spaceships 4" in picker.about.text()
    gm.keys("Return")
    assert gm.ship_editor.design.rear.systems[1].system == "robot_leg"
    assert SystemChoice("robot_leg") in catalog.items and gm.ship_page.header.sm.choices[0][0] == 4
    gm.session.undo()
    assert SystemChoice("robot_leg") not in catalog.items


def test_the_catalog_explains_its_current_system_and_a_search_that_fails(gm):
    catalog = gm.ship_page.catalog
    assert catalog.about.isHidden()
    _, item = catalog.items[SystemChoice("hangar_bay")]
    catalog.tree.setCurrentItem(item)
    assert catalog.about.text() == purpose("system", "hangar_bay")
    assert catalog.about.text() in item.toolTip(0)
    catalog.search.setText("gasbag")
    assert "turns on Spaceships 7" in catalog.about.text()
    catalog.search.setText("stealth")
    assert "Ship tab" in catalog.about.text()
    catalog.search.clear()
    assert catalog.about.isHidden()


def test_the_forms_say_what_a_system_and_each_choice_is_for(gm):
    gm.install("missile", "central 4")
    gm.ship_editor.select([Address("central", 4)])
    panel = gm.details("Slot").parentWidget()
    assert panel.top.inputs["purpose"].text() == purpose("system", "battery_major")
    assert panel.form.inputs["weapons.0.purpose"].text() == purpose("weapon", "missile")
    types = panel.form.inputs["weapons.0.type"]
    assert purpose("weapon", "heat_ray") in types.itemData(0, Qt.ItemDataRole.ToolTipRole)
    gm.ship_editor.select([Address("front", 1)])
    assert purpose("option", "hardened") in panel.form.inputs["option:hardened"].toolTip()
    assert "1 dDR is DR 10" in panel.top.inputs["facts"].toolTip()
    features = gm.details("Ship").inputs
    assert purpose("feature", "stealth") in features["feature:stealth"].toolTip()


def test_doubts_are_one_sign_that_the_keyboard_can_open(gm):
    panel = gm.details("Slot").parentWidget()
    sign = panel.top.inputs["title"].sign
    assert sign.isHidden()
    gm.install("gasbag", "central 4")
    gm.ship_editor.select([Address("central", 4)])
    shown = [field.value for form in (panel.top, panel.form) for field in form.fields.values()]
    assert sign.isVisible() and "source" not in str(shown)
    gm.ship_page.details.tabBar().setFocus()
    gm.keys("Tab")
    assert QApplication.focusWidget() is sign
    gm.qtbot.keyRelease(sign, Qt.Key.Key_Tab)
    assert "Gasbag: only one source confirms its figures." in QToolTip.text()
    QToolTip.hideText()


@pytest.mark.parametrize("choice", [theme.Theme.DARK, theme.Theme.LIGHT])
def test_an_empty_indicator_stands_out_from_its_background(qtbot, choice):
    theme.apply_theme(choice)
    ticks, menu = CheckList(""), QMenu()
    ticks.offer([("blank", "")], [])
    menu.addAction(" ").setCheckable(True)
    for widget in (QRadioButton(), QCheckBox(), ticks, menu):
        qtbot.addWidget(widget)
        image = widget.grab().toImage()
        corner = product(range(2, min(24, image.width())), range(2, min(18, image.height())))
        shades = [image.pixelColor(x, y).lightness() for x, y in corner]
        assert max(shades) - min(shades) > 90, widget


def test_a_long_caption_goes_on_two_lines(qtbot):
    form, caption = Form(), "Technicians: Mechanic (High-Performance)"
    qtbot.addWidget(form)
    form.show_fields([text_field("role", caption, None, print)])
    assert form.rows.labelForField(form.inputs["role"]).text().replace("\n", " ") == caption


def test_an_example_is_offered_by_its_own_name():
    assert all(example_name(path) == open_ship(path).name for path in examples(".ship"))
    assert "To Mars and back" in map(example_name, examples(".voyage"))
