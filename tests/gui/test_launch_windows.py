import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from shipyard.gui.legs.launch_windows import LaunchWindowDialog, choose_launch_window
from shipyard.paths import EXAMPLES


@pytest.fixture
def dialog(launch):
    """Its chart is 1,000 days wide and 500 high, so an arrow key moves by 10 days or by 5."""
    gm = launch(EXAMPLES / "to-mars-and-back.voyage")
    choose_launch_window(gm.window, gm.voyage_editor, gm.session)
    dialog = gm.dialog(LaunchWindowDialog)
    dialog.before.setText(dialog.opening.date.plus(1000 * 24).text)
    dialog.longest.setText("500")
    dialog.longest.editingFinished.emit()
    return dialog


def test_the_arrow_keys_move_across_the_dates_and_up_the_flight_times(dialog):
    def press(key):
        QTest.keyClick(dialog.map, key)
        return dialog.map.pointer.depart, dialog.map.pointer.days

    assert dialog.reading.text().startswith("As planned: ")
    depart, days = press(Qt.Key.Key_Right)
    assert not dialog.reading.text().startswith("As planned: ")
    assert press(Qt.Key.Key_Right) == (depart + 10, days)
    assert press(Qt.Key.Key_Up) == (depart + 10, days + 5)
    assert press(Qt.Key.Key_Left) == (depart, days + 5)
    assert press(Qt.Key.Key_Down) == (depart, days)

    editor = dialog.editor
    QTest.keyClick(dialog.map, Qt.Key.Key_Space)
    (selected,) = editor.selection
    timing = editor.plan.rows[selected].step.timing
    assert (timing.date.hours / 24, timing.hours / 24) == pytest.approx((depart, days))
