from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from shipyard.decks.lay_out import NO_ROOM, deck_plan
from shipyard.decks.plan import DeckPlan, RoomUse
from shipyard.files.read_ships import open_ship
from shipyard.gui.decks import zoomable_decks
from shipyard.gui.decks.plan_viewer import DeckPlanViewer
from shipyard.paths import EXAMPLES
from tests.gui.deck_pointing import click, drag, move, rooms_of, spot
from tests.gui.driver import PLAIN, laid_out


def example(name):
    return open_ship(EXAMPLES / f"{name}.ship")


@pytest.fixture
def viewer(qtbot):
    widget = DeckPlanViewer()
    qtbot.addWidget(widget)
    widget.resize(900, 500)
    widget.show_plan(deck_plan(example("merchant-armed")), "merchant")
    widget.show()
    widget.activateWindow()
    qtbot.waitUntil(widget.isActiveWindow)
    widget.setFocus()
    laid_out()
    return widget


def press(viewer, *keys):
    for key in keys:
        QTest.keySequence(viewer.canvas, QKeySequence(key))


def wheel(canvas, at, notches):
    event = QWheelEvent(
        *(QPointF(at), QPointF(canvas.mapToGlobal(at)), QPoint(), QPoint(0, 120 * notches)),
        *(Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False),
    )
    QApplication.sendEvent(canvas, event)


@pytest.mark.parametrize(
    "name", ["merchant-armed", "dray-tug", "shrike-fighter", "heron-launcher", "bastion-cruiser"]
)
def test_all_decks_fit_without_overlapping_and_full_decks_share_a_scale(viewer, name):
    plan = deck_plan(example(name))
    viewer.show_plan(plan, name)
    placed = viewer.canvas.placed
    assert [each.deck for each in placed] == list(plan.decks)
    assert all(QRectF(viewer.canvas.rect()).contains(each.box) for each in placed)
    assert not any(one.box.intersects(other.box) for one, other in combinations(placed, 2))
    scales = {round(each.scale * each.deck.unit, 6) for each in placed if not each.deck.is_detail}
    assert len(scales) == 1


def test_pointing_and_clicking_signal_the_room_and_paint_no_deck_again(viewer, monkeypatch):
    canvas, cabin = viewer.canvas, rooms_of(viewer.plan, RoomUse.CABIN)[0]
    plain = canvas.grab().toImage()
    heard = []
    for signal in (canvas.room_pointed, canvas.slot_pointed, canvas.room_chosen):
        signal.connect(heard.append)
    monkeypatch.setattr(zoomable_decks, "paint_deck", lambda *_: heard.append("painted"))
    move(canvas, spot(canvas, cabin))
    assert canvas.grab().toImage() != plain
    click(canvas, cabin)
    assert heard == [cabin, cabin.slot, cabin]
    assert canvas.chosen == cabin.key


def test_a_lit_slot_changes_its_rooms_and_no_other(viewer):
    canvas = viewer.canvas
    bridge, hold = (rooms_of(viewer.plan, use)[0] for use in (RoomUse.CONTROL, RoomUse.HOLD))
    plain = canvas.grab().toImage()
    canvas.light([hold.slot])
    lit = canvas.grab().toImage()
    assert lit.pixel(spot(canvas, hold)) != plain.pixel(spot(canvas, hold))
    assert lit.pixel(spot(canvas, bridge)) == plain.pixel(spot(canvas, bridge))


def test_a_tooltip_has_all_that_is_known_of_a_room(viewer):
    cabin = rooms_of(viewer.plan, RoomUse.CABIN)[0]
    details = {"name": "<b>Brig", "occupant": "Ada", "note": "Locked", "secret": True}
    damage = {"systems": {cabin.slot.key: "disabled"}}
    decks = {"rooms": {cabin.key: details}}
    design = example("merchant-armed").with_keys({"decks": decks, "damage": damage})
    viewer.show_plan(deck_plan(design), "merchant")
    text = viewer.canvas.tip_at(QPointF(spot(viewer.canvas, cabin)))
    for part in ("<b>Brig", cabin.name, str(cabin.slot), "Ada", "Locked", "Secret", "Disabled"):
        assert part in text


def test_the_wheel_zooms_about_the_pointer_a_drag_pans_and_fit_goes_back(viewer):
    canvas, cabin = viewer.canvas, rooms_of(viewer.plan, RoomUse.CABIN)[0]
    fitted, at = canvas.box_of(cabin.key), spot(canvas, cabin)
    wheel(canvas, at, 4)
    zoomed = canvas.box_of(cabin.key)
    assert zoomed.width() > 2 * fitted.width()
    assert zoomed.contains(QPointF(at))
    drag(canvas, at, at - QPoint(20, 10))
    assert canvas.box_of(cabin.key) == zoomed.translated(-20, -10)
    assert canvas.chosen == ""
    viewer.fit.click()
    assert canvas.box_of(cabin.key) == fitted


def test_the_deck_and_zoom_stay_for_the_same_ship_and_not_for_another(viewer):
    press(viewer, "PgDown", "+")
    plan = deck_plan(example("merchant-armed").edit(name="Renamed"))
    viewer.show_plan(plan, "merchant")
    assert (viewer.canvas.decks, viewer.canvas.zoom) == (plan.decks[:1], 1.25)
    assert viewer.chooser.currentText() == plan.decks[0].name
    viewer.show_plan(plan, "another")
    assert (viewer.canvas.decks, viewer.canvas.zoom) == (plan.decks, 1)


def test_the_arrow_keys_go_from_room_to_room(viewer):
    canvas = viewer.canvas
    press(viewer, "Right")
    first = canvas.chosen
    assert viewer.room(first).number == 1
    press(viewer, "Right")
    assert canvas.box_of(canvas.chosen).center().x() > canvas.box_of(first).center().x()
    press(viewer, "Esc")
    assert canvas.chosen == ""


def test_a_plan_with_no_decks_says_why(viewer):
    press(viewer, "PgDown", "Right")
    viewer.show_plan(DeckPlan("Probe", (), NO_ROOM), "merchant")
    press(viewer, "PgDown", "Right", "+", "Return")
    assert (viewer.canvas.remark, viewer.canvas.decks, viewer.canvas.chosen) == (NO_ROOM, (), "")
    assert not viewer.chooser.isEnabled()


def test_the_scale_bar_follows_the_zoom_and_goes_while_scales_differ(viewer):
    fitted = viewer.legend.scale
    press(viewer, "+")
    assert viewer.legend.scale == pytest.approx(fitted * 1.25)
    assert "Door" in viewer.legend.accessibleDescription()
    viewer.show_plan(deck_plan(example("exodus-ark")), "ark")
    assert viewer.legend.scale is None
    press(viewer, "PgDown")
    assert viewer.legend.scale == viewer.canvas.placed[0].scale
