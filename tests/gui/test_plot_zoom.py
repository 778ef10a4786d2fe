import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard.drawing.plot_zoom import WHOLE
from tests.gui.driver import LEFT, PLAIN


def scroll(plot, at, notches):
    event = QWheelEvent(
        at,
        plot.mapToGlobal(at),
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(plot.viewport(), event)


def legs_numbered(plot):
    return [word.text for word in plot.axis_painter().numbers.words]


def test_the_wheel_zooms_on_the_leg_under_the_pointer_and_a_double_click_shows_all(gm):
    plot, whole = gm.plot, gm.curve
    at = plot.frames[0].point(4.5, 5)
    scroll(plot, at, 4)
    assert plot.x_at(at.x()) == pytest.approx(4.5) and legs_numbered(plot) == ["4", "5", "6"]
    assert plot.pointer[1].startswith("Jump to Tessaly") and len(gm.curve) < len(whole)
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, at.toPoint())
    assert (plot.span, gm.curve) == (WHOLE, whole)


def test_a_drag_pans_and_selects_nothing(gm):
    plot, selection = gm.plot, gm.voyage_editor.selection
    at = QPointF(plot.frames[0].point(4.5, 5).toPoint())
    scroll(plot, at, 4)
    held, to = plot.x_at(at.x()), at - QPointF(120, 0)
    QTest.mousePress(plot.viewport(), LEFT, PLAIN, at.toPoint())
    gm.move(plot.viewport(), to, LEFT)
    QTest.mouseRelease(plot.viewport(), LEFT, PLAIN, to.toPoint())
    assert plot.x_at(to.x()) == pytest.approx(held) and gm.voyage_editor.selection == selection


def test_the_keyboard_zooms_and_pans_as_far_as_the_end(gm):
    plot = gm.plot
    plot.setFocus()
    gm.keys("+", "+", "+", *["Right"] * 10)
    assert plot.span == pytest.approx((1 - 1 / 1.5**3, 1))
    gm.keys("Home")
    assert plot.span == WHOLE


def test_the_zoom_outlasts_an_edit_follows_the_selection_and_ends_with_the_voyage(gm):
    plot = gm.plot
    scroll(plot, plot.frames[0].point(0.1, 5), 5)
    gm.voyage_editor.select([6])
    assert "7" in legs_numbered(plot) and "1" not in legs_numbered(plot)
    span = plot.span
    gm.session.edit(
        gm.session.voyage_ship, gm.session.voyage_ship.value.edit(tl=11), "Change the TL"
    )
    assert plot.span == span
    gm.new("voyage")
    gm.turn_to("Merchant")
    assert gm.plot.span == WHOLE
