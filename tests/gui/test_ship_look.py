import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QInputDialog

from shipyard.drawing.portrait.choose_hull_and_stages import portrait_of
from shipyard.files.read_settings import settings_folder, settings_in
from shipyard.gui.ship.picture import PictureWindow
from shipyard.ships.appearance import NAMED_COLORS, Appearance, HullFamily
from shipyard.ships.catalog_items_in_design import in_setting
from shipyard.ships.setting import Setting
from tests.gui.test_ship_picture import drawn, enlarged
from tests.strategies import example

LEAGUE = Appearance(family="wedge", hull_color="navy", trim_color="gold")


def opened(gm):
    gm.click(gm.ship_page.picture)
    large = gm.dialog(PictureWindow)
    gm.qtbot.waitUntil(lambda: QApplication.activeWindow() is large)
    return large


def in_own_setting(gm, **factions):
    setting = Setting(name="Ours", factions=factions)
    gm.session.workspace.settings_store.save(setting)
    gm.session.adopt(gm.ship_editor.document, setting)
    return setting


def saved_factions():
    own, _ = settings_in(settings_folder())
    return {name: look for each in own.values() for name, look in each.factions.items()}


@pytest.fixture
def names(monkeypatch):
    typed = []
    monkeypatch.setattr(QInputDialog, "getText", lambda *arguments, text: typed.pop(0))
    return typed


def test_a_family_and_colours_show_at_once_and_are_undone_or_cleared(gm, monkeypatch):
    large, start, figures = opened(gm), gm.ship_editor.design, gm.shown
    panel = large.panel
    seen = [drawn(large.view)]
    monkeypatch.setattr(QColorDialog, "getColor", lambda *arguments: QColor("#123456"))
    for choice in (panel.family.buttons["saucer"], panel.hull.swatches["red"], panel.trim.other):
        gm.click(choice)
        assert choice.isChecked() and drawn(large.view) not in seen
        seen.append(drawn(large.view))
    chosen = Appearance(family="saucer", hull_color="red", trim_color="#123456")
    assert gm.ship_editor.design == start.edit(appearance=chosen) and gm.shown == figures
    gm.click(panel.automatic)
    assert gm.ship_editor.design == start and not panel.automatic.isEnabled()
    assert panel.family.buttons[None].isChecked() and panel.trim.automatic.isChecked()
    gm.keys("Ctrl+Z", "Ctrl+Z")
    assert drawn(large.view) == seen[2] and not panel.trim.other.isChecked()


def test_the_arrow_keys_choose_too(gm):
    panel = opened(gm).panel
    for first in (panel.family.buttons[None], panel.hull.automatic):
        first.setFocus()
        QTest.keyClick(first, Qt.Key.Key_Right)
    assert gm.ship_editor.design.appearance == Appearance(family="truss", hull_color="white")


def test_the_thumbnails_show_this_ship_and_never_hold_up_an_edit(gm):
    family = opened(gm).panel.family

    def thumbnails():
        images = (each.icon().pixmap(each.iconSize()).toImage() for each in family.buttons.values())
        return [bytes(image.constBits()) for image in images]

    gm.qtbot.waitUntil(lambda: not family.is_drawing)
    before = thumbnails()
    assert len(set(before)) == len(HullFamily)  # the automatic one is among them
    gm.ship_editor.another_look()
    assert thumbnails() == before
    gm.qtbot.waitUntil(lambda: not family.is_drawing)
    assert not set(thumbnails()) & set(before)


def test_a_faction_gives_its_look_and_a_missing_one_is_named(gm):
    in_own_setting(gm, League=LEAGUE)
    panel = opened(gm).panel
    gm.click(panel.hull.swatches["green"])
    gm.pick(panel.faction, "League")
    portrait = portrait_of(gm.ship_editor.design)
    assert (portrait.family, portrait.livery.hull) == ("wedge", NAMED_COLORS["navy"])
    assert panel.missing.isHidden() and panel.family.buttons[None].text() == "Faction's"
    gm.ship_editor.change(lambda design: design.edit(faction="<b>Guild"))
    assert panel.faction.currentText() == "<b>Guild (missing)" and not panel.remove.isEnabled()
    assert "no faction called <b>Guild" in panel.missing.text() == enlarged(gm).missing.text()


def test_a_look_is_saved_as_a_faction_for_other_ships_and_removed(gm, names, answers):
    setting = in_own_setting(gm)
    other = gm.session.workspace.add(in_setting(example("dray-tug"), setting).edit(faction="Guild"))
    panel = opened(gm).panel
    gm.click(panel.family.buttons["needle"])
    gm.click(panel.hull.swatches["black"])
    before = portrait_of(gm.ship_editor.design).livery
    names += [("Guild", False), ("  ", True), (" Guild ", True), ("guild", True)]
    gm.click(panel.store)
    gm.click(panel.store)
    assert answers.told == ["Give the faction a name."] and saved_factions() == {}
    gm.click(panel.store)
    look = Appearance(family="needle", hull_color="black", trim_color=before.trim)
    assert saved_factions() == {"Guild": look} and panel.faction.currentText() == "Guild"
    assert portrait_of(other.value).livery == portrait_of(gm.ship_editor.design).livery == before
    gm.click(panel.hull.swatches["red"])
    answers.choices = ["Replace", "Cancel", "Remove it"]
    gm.click(panel.store)
    gm.click(panel.remove)
    assert saved_factions() == {"Guild": look.edit(hull_color="red")}
    gm.click(panel.remove)
    assert saved_factions() == {} and gm.ship_editor.design.faction == ""
    assert portrait_of(other.value).family == "truss"


@pytest.mark.parametrize(("is_built_in", "reason"), [(True, "built-in"), (False, "has none")])
def test_without_a_setting_of_their_own_the_gm_is_told_how_to_make_one(
    gm, answers, is_built_in, reason
):
    built_in = next(iter(gm.session.workspace.settings_store.built_in))
    gm.ship_editor.change(lambda design: design.edit(setting=built_in if is_built_in else ""))
    gm.click(opened(gm).panel.store)
    assert reason in answers.told[0] and "House rules" in answers.told[0]
    assert saved_factions() == {}


def test_the_panel_can_be_put_away_for_the_players(gm):
    gm.click(enlarged(gm).choose)
    large = gm.dialog(PictureWindow)
    width = large.view.width()
    QTest.keyClick(large.offers_panel, Qt.Key.Key_Space)
    assert drawn(large.view).width() > width and large.panel.isHidden()
