from itertools import pairwise

from PySide6.QtWidgets import QApplication

from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import Address
from tests.gui.driver import laid_out


def test_wrapped_lines_never_overlap(launch):
    gm = launch(EXAMPLES / "bastion-cruiser.ship")
    form = gm.details("Slot")
    for address, _ in gm.ship_editor.design.slots():
        gm.ship_editor.select([address])
        laid_out()
        boxes = [widget.geometry() for widget in form.inputs.values()]
        assert all(upper.bottom() < lower.top() for upper, lower in pairwise(boxes)), address
        assert all(box.bottom() < form.height() for box in boxes), address


def test_the_focus_stays_with_a_weapon_as_it_is_fitted(gm):
    gm.install("medium bat", "central 1")
    form = gm.details("Slot")
    for key, value in (("weapons.0.count", 1), ("weapons.0.type", "missile")):
        form.inputs[key].setFocus()
        gm.fill(form, key, value)
        assert QApplication.focusWidget() is form.inputs[key]
    form.inputs["arm"].setFocus()
    gm.choose(form, "arm", "Laser")
    assert QApplication.focusWidget() is form.inputs["weapons.1.count"]
    gm.fill(form, "weapons.1.count", 0)
    assert QApplication.focusWidget() in form.inputs.values()


def contents(gm, slot):
    return gm.hull.cards[Address.read(slot)].contents


def offered(gm, form, key):
    gm.fill(form, key)
    menu = QApplication.activePopupWidget()
    names = [each.text().partition("\t")[0] for each in menu.actions() if each.text()]
    menu.close()
    gm.refocus()
    return names


def test_a_habitat_lists_its_rooms_and_offers_the_others(gm):
    gm.click(gm.hull, gm.slot("front 2"))
    form = gm.details("Slot")
    assert list(form.fields)[:2] == ["room:cabin", "room"]
    gm.choose(form, "room", "Bunkroom")
    gm.type("2")
    gm.keys("Return")
    assert contents(gm, "front 2") == ("4 cabins", "2 bunkrooms")
    gm.choose(form, "room", "Bunkroom")
    assert contents(gm, "front 2") == ("3 cabins", "3 bunkrooms")
    gm.fill(form, "room:bunkroom", 0)
    assert [key for key in form.fields if key.startswith("room:")] == ["room:cabin"]


def test_a_full_battery_gives_up_a_mount_to_a_new_weapon(gm):
    gm.install("medium bat", "central 1")
    form = gm.details("Slot")
    for _ in range(2):
        gm.choose(form, "arm", "Missile")
    assert [each.weapon.count for each in gm.ship_editor.stats.weapons] == [1, 1, 1]
    assert "arm" not in form.fields and gm.shown["rules"] == "Legal"
    assert [text.split()[-1] for text in contents(gm, "central 1")] == ["Laser", *["Launcher"] * 2]


def test_a_hangar_offers_the_craft_that_it_can_hold(gm, answers, tmp_path):
    gm.click(gm.hull, gm.slot("rear 4"))
    form = gm.details("Slot")
    names = offered(gm, form, "stow")
    assert "Shrike fighter" in names and "Bastion cruiser" not in names
    gm.choose(form, "stow", "Shrike")
    assert contents(gm, "rear 4") == ("1× Shrike fighter",)
    answers.paths = [tmp_path / "broken.ship"]
    answers.paths[0].write_text("not a ship")
    gm.choose(form, "stow", "From a ship file")
    assert "broken.ship" in gm.window.notices.text.text()
    assert contents(gm, "rear 4") == ("1× Shrike fighter",)
