import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from shipyard.gui.ship.picture import PictureWindow
from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import Address
from tests.gui.driver import laid_out


def drawn(view):
    laid_out()
    return view.grab().toImage()


def enlarged(gm):
    gm.window.resize(1920, 1050)
    laid_out()
    return gm.ship_page.picture


def point_on(view, slot):
    points = (QPointF(x, y) for x in range(0, view.width(), 7) for y in range(0, view.height(), 7))
    return next(point for point in points if view.slot_at(point) == Address.read(slot))


def test_the_picture_follows_an_edit_its_preview_and_its_undoing(gm):
    picture = gm.ship_page.picture
    gm.click(gm.hull, gm.slot("central 2"))
    before = drawn(picture)
    gm.type("fuel tank")
    previewed = drawn(picture)
    gm.keys("Escape")
    assert previewed != before == drawn(picture)
    gm.install("fuel tank", "central 2")
    assert drawn(picture) == previewed
    gm.keys("Ctrl+Z")
    assert drawn(picture) == before


def test_damage_shows_in_the_picture(gm):
    gm.click(gm.hull, gm.slot("rear 5"))
    seen = [drawn(gm.ship_page.picture)]
    for keys in ("Ctrl+Shift+D", "Ctrl+Shift+X", "Ctrl+Shift+R"):
        gm.keys(keys)
        seen.append(drawn(gm.ship_page.picture))
    assert seen[0] != seen[1] != seen[2] != seen[3] == seen[0]


def test_the_slot_under_the_pointer_is_lit_and_else_the_selected_one(gm):
    picture = gm.ship_page.picture
    resting = drawn(picture)
    gm.move(gm.hull, gm.slot("rear 4"))
    assert picture.lit == [Address("rear", 4)] and drawn(picture) != resting
    gm.move(gm.hull, QPointF(1, 1))
    assert picture.lit == [Address("front", 1)] and drawn(picture) == resting


def test_a_large_window_gives_it_room_and_a_part_selects_its_slot(gm):
    assert gm.ship_page.picture.is_thumbnail
    picture = enlarged(gm)
    assert not picture.is_thumbnail and picture.width() == gm.hull.width()
    at, unmarked = point_on(picture, "rear 4"), drawn(gm.hull)
    gm.move(picture, at)
    assert drawn(gm.hull) != unmarked and picture.tip_at(at) == "Rear [4]: Hangar Bay"
    gm.click(picture, at)
    assert gm.ship_editor.selection == [Address("rear", 4)] and gm.hull.hasFocus()
    gm.window.resize(1366, 740)
    laid_out()
    assert picture.is_thumbnail and picture.isVisible()


def test_a_part_of_an_upper_stage_turns_to_that_stage(launch):
    gm = launch(EXAMPLES / "heron-launcher.ship")
    picture = enlarged(gm)
    gm.click(picture, point_on(picture, "stage 2 rear 6"))
    assert (gm.ship_editor.stage, gm.ship_editor.current.key) == (1, "stage 2 rear 6")


@pytest.mark.parametrize("by_mouse", [True, False])
def test_the_thumbnail_opens_large_and_closes_with_its_page(gm, by_mouse):
    if by_mouse:
        gm.click(gm.ship_page.picture)
    else:
        gm.ship_page.strip.setFocus()
        gm.keys("Tab", "Return")
    large = gm.dialog(PictureWindow)
    assert large.windowTitle() == "Merchant" and large.view.width() > 900
    gm.turn_to("Salt run")
    assert not large.isVisible()


def test_another_look_changes_no_figure_and_is_undone(gm):
    picture, start, figures = enlarged(gm), gm.ship_editor.design, gm.shown
    before = drawn(picture)
    gm.click(picture.look)
    assert gm.ship_editor.design == start.edit(look=start.look + 1)
    assert drawn(picture) != before and gm.shown == figures
    gm.hull.setFocus()
    gm.keys("Ctrl+Z")
    assert gm.ship_editor.design == start


def test_the_gms_own_picture_takes_the_drawings_place(gm, answers, tmp_path):
    image = QImage(300, 100, QImage.Format.Format_RGB32)
    image.fill(QColor("#ff00ff"))
    image.save(str(tmp_path / "own.png"))
    (tmp_path / "words.png").write_text("no picture")
    answers.paths = [tmp_path / "words.png", tmp_path / "own.png"]
    gm.click(gm.ship_page.picture)
    large = gm.dialog(PictureWindow)
    gm.click(large.own)
    assert "could not be read" in answers.told[0] and not gm.session.front.modified
    gm.click(large.own)
    for view in (large.view, gm.ship_page.picture):
        assert drawn(view).pixelColor(view.rect().center()).green() < 9
    assert not large.look.isEnabled() and large.view.slot_at(large.view.box.center()) is None
    gm.qtbot.waitUntil(lambda: QApplication.activeWindow() is large)
    gm.keys("Ctrl+Z")
    assert large.look.isEnabled() and not gm.ship_editor.design.picture
