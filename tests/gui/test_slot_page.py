from itertools import pairwise

from PySide6.QtWidgets import QApplication

from shipyard.paths import EXAMPLES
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
    gm.fill(form, "arm")
    assert QApplication.focusWidget() is form.inputs["weapons.1.type"]
    gm.fill(form, "weapons.1.count", 0)
    assert QApplication.focusWidget() in form.inputs.values()
