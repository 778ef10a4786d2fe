import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from shipyard.gui.dialogs.house_rules import HouseRulesDialog
from shipyard.gui.ship.editing_state import SLOT_MIME, SystemChoice
from shipyard.paths import EXAMPLES
from shipyard.ships.slot_address import Address, addresses
from tests.gui.driver import LEFT, PLAIN, laid_out


def system_at(gm, slot):
    return gm.ship_editor.design.slot(Address.read(slot)).system


@pytest.mark.filterwarnings("ignore:Function. 'QDrag")  # PySide6 6.11 has only this form of them
def test_dragging_from_the_catalog_previews_and_then_installs(gm):
    hull, catalog = gm.hull, gm.ship_page.catalog
    gm.keys("Ctrl+F")
    gm.type("tank")
    item = catalog.tree.topLevelItem(0)
    assert (item.text(0), item.text(1)) == ("Fuel Tank", "50 tons · $300K")
    data, at = catalog.tree.mimeData([item]), gm.slot("central 2")
    for event in (QDragEnterEvent, QDragMoveEvent):
        drag = event(at.toPoint(), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(hull, drag)
    assert (gm.shown["load"], system_at(gm, "central 2")) == ("482.4", "cargo_hold")
    QApplication.sendEvent(hull, QDropEvent(at, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    assert system_at(gm, "central 2") == "fuel_tank"
    assert gm.ship_page.strip.earlier == {"load": "532.4", "cost": "$28.8M"}


def test_typing_a_weapon_or_a_room_finds_the_system_that_holds_it(gm):
    gm.install("missile", "central 1")
    slot = gm.ship_editor.design.slot(Address.read("central 1"))
    assert (slot.system, [w.type for w in slot.weapons]) == ("battery_major", ["missile"])
    gm.install("sickbay", "central 2")
    assert system_at(gm, "central 2") == "habitat"
    gm.click(gm.hull, gm.slot("central 3"))
    gm.keys("Ctrl+F")
    gm.type("laser")
    assert gm.ship_page.catalog.tree.topLevelItem(0).text(0) == "Laser, Major Battery"
    gm.keys("Return")
    assert gm.ship_editor.design.slot(Address.read("central 3")).weapons[0].type == "laser"


def test_typing_what_the_catalog_lacks_says_so_and_changes_nothing(gm):
    gm.install("zeppelin", "central 1")
    assert gm.hull.picker.matches.item(0).text().startswith("Nothing matches")
    assert system_at(gm, "central 1") == "cargo_hold"


def test_the_catalog_says_why_a_system_does_not_fit(gm):
    for query, reason in (("diamondoid", "needs TL11"), ("chemical rocket", "rear hull only")):
        gm.ship_page.catalog.search.setText(query)
        assert gm.ship_page.catalog.tree.topLevelItem(0).text(1) == reason


def test_dragging_swaps_copies_and_clears(gm):
    hull = gm.hull
    gm.drag(hull, gm.slot("front 1"), gm.slot("central 1"))
    assert (system_at(gm, "front 1"), gm.shown["ddr"]) == ("cargo_hold", "0/5/5")
    gm.drag(hull, gm.slot("rear 1"), gm.slot("front 1"), Qt.KeyboardModifier.ControlModifier)
    assert gm.shown["ddr"] == "5"
    gm.drag(hull, gm.slot("rear 6"), QPointF(2, 2))
    assert (gm.shown["range"], gm.shown["rules"]) == ("—", "1 slot to fill")


def test_several_slots_fill_as_one_undo_step(gm):
    gm.click(gm.hull, gm.slot("central 1"))
    gm.keys(*["Shift+Down"] * 5)
    gm.install("steel")
    assert gm.shown["ddr"] == "5/30/5" and not system_at(gm, "central core")
    gm.keys("Ctrl+Z")
    assert not gm.session.front.modified


def test_the_arrows_move_between_slots_and_stop_at_the_hulls_edges(gm):
    gm.click(gm.hull, gm.slot("central 2"))
    for key, reached in (
        ("Right", "rear 2"),
        ("Right", "rear 2"),
        ("Up", "rear 1"),
        ("Up", "rear 1"),
        ("Left", "central 1"),
        ("Left", "front 1"),
        ("Left", "front 1"),
        ("Down", "front 2"),
    ):
        gm.keys(key)
        assert [address.key for address in gm.ship_editor.selection] == [reached]
    gm.keys(*["Down"] * 6)
    assert gm.ship_editor.current.key == "front core"


def test_the_arrows_go_through_the_parts_of_a_divided_slot_and_alt_moves_a_system(gm):
    gm.click(gm.hull, gm.slot("central 2"))
    gm.keys("Ctrl+T")
    for reached in ("central 2b", "central 2c", "rear 2"):
        gm.keys("Right")
        assert gm.ship_editor.current.key == reached
    gm.click(gm.hull, gm.slot("front 1"))
    armor = system_at(gm, "front 1")
    gm.keys("Alt+Right")
    assert (system_at(gm, "front 1"), system_at(gm, "central 1")) == ("cargo_hold", armor)
    assert gm.ship_editor.current.key == "central 1"


def test_a_selection_is_unpinned_only_when_all_of_it_is_pinned(gm):
    def pinned():
        return [address.key for address, card in gm.hull.cards.items() if card.pinned]

    gm.click(gm.hull, gm.slot("central 1"))
    gm.keys("Ctrl+K", "Shift+Down", "Ctrl+K")
    assert pinned() == ["central 1", "central 2"]
    gm.keys("Ctrl+K")
    assert pinned() == []


@pytest.mark.parametrize("copied", [b'{"system": "cargo', b"\xff"])
def test_a_damaged_slot_on_the_clipboard_is_refused(gm, copied):
    data = QMimeData()
    data.setData(SLOT_MIME, copied)
    QApplication.clipboard().setMimeData(data)
    gm.click(gm.hull, gm.slot("front 1"))
    gm.keys("Ctrl+V")
    assert "The clipboard's copy of it is damaged" in gm.window.notices.text.text()
    assert not gm.session.front.modified


def test_a_figure_shows_its_working_and_a_problem_selects_its_slot(gm):
    assert "Fusion Reactor" in gm.ship_page.strip.working(
        11
    ) and "$28,800,000" in gm.ship_page.strip.working(11)
    gm.install("hot reac", "front 5")
    gm.click(gm.hull, gm.slot("rear 1"))
    gm.click(gm.ship_page.strip, gm.ship_page.strip.boxes()[-1].center())
    problems = gm.ship_page.details.pages["Problems"].content.problems
    laid_out()
    gm.click(problems.viewport(), problems.visualItemRect(problems.item(0)).center())
    assert gm.ship_editor.selection == [Address("front", 5)]


def test_any_run_of_edits_undoes_to_the_start(gm):
    start, dice = gm.ship_editor.design, random.Random(3)
    systems = [*start.catalog.system, *["battery_spinal", "upper_stage"] * 8]
    for step in range(90):
        gm.ship_page.details.setCurrentIndex(step % 6)
        gm.ship_editor.select(
            [dice.choice(addresses(dice.randrange(len(gm.ship_editor.design.stages()))))]
        )
        if dice.random() < 0.6:
            gm.ship_editor.install(SystemChoice(dice.choice(systems)))
        else:
            gm.hull.setFocus()
            gm.keys(dice.choice(["Del", "Ctrl+T", "Alt+Down", "Alt+Right", "Ctrl+Shift+X"]))
    assert gm.ship_editor.design != start
    while gm.session.front.done:
        gm.session.undo()
    assert gm.ship_editor.design == start


def test_options_rooms_and_weapons(gm):
    gm.fill(gm.details("Slot"), "option:hardened")
    assert gm.shown["cost"] == "$29M"
    gm.click(gm.hull, gm.slot("front 2"))
    gm.choose(gm.details("Slot"), "room", "Bunkroom")
    gm.fill(gm.details("Slot"), "room:bunkroom", 2)
    assert gm.shown["occ"] == "28ASV"
    gm.install("medium bat", "central 1")
    form = gm.details("Slot")
    gm.fill(form, "weapons.0.count", 1)
    gm.choose(form, "arm", "Missile")
    gm.fill(form, "weapons.1.mount", "fixed")
    assert [(w.type.id, w.weapon.count, w.fixed) for w in gm.ship_editor.stats.weapons] == [
        ("laser", 1, False),
        ("missile", 2, True),
    ]


def test_an_upper_stage_is_edited_in_place_and_craft_are_stowed(gm, answers):
    gm.click(gm.hull, gm.slot("rear 4"))
    answers.paths = [EXAMPLES / "shrike-fighter.ship"]
    gm.choose(gm.details("Slot"), "stow", "From a ship file")
    assert gm.shown["rules"] == "Legal"
    gm.fill(gm.details("Slot"), "craft.0.count", 2)
    assert gm.shown["rules"] == "1 error"
    assert gm.window.notices.isHidden()
    gm.install("upper", "front 1")
    assert "replaced what was in 5 other slots" in gm.window.notices.text.text()
    gm.click(gm.hull, gm.slot("front 1"))
    gm.fill(gm.details("Slot"), "stage")
    gm.install("chemical ro", "rear 6")
    assert (gm.shown["sm"], gm.shown["move"]) == ("+7", "3G/0 mps+")


def test_profiles_crew_overrides_and_scales(gm):
    power = gm.details("Power")
    gm.fill(power, "add")
    gm.fill(power, "level:rear 6")
    assert (gm.shown["range"], gm.shown["power"]) == ("—", "1/2")
    gm.fill(power, "remove")
    gm.fill(gm.details("Crew"), "crew.pilot", 30)
    assert gm.shown["rules"] == "1 warning"
    sheet = gm.details("Sheet")
    gm.fill(sheet, "overrides.cost", "$30M")
    assert (gm.shown["cost"], sheet.fields["overrides.cost"].label) == ("$30M", "Cost ($28.8M)")
    gm.fill(sheet, "overrides.ht", "sturdy")
    assert sheet.error.text() == "HT: 'sturdy' is not a number" and gm.shown["ht"] == "13"
    gm.menu("Ordinary scale (×10)")
    assert (gm.shown["dst_hp"], gm.shown["ddr"]) == ("700", "50/3/50")


def test_damage_changes_the_statistics_and_the_voyage_but_not_the_design(gm):
    built = gm.ship_editor.design
    gm.click(gm.hull, gm.slot("rear 6"))
    gm.keys("Ctrl+Shift+D")
    gm.fill(gm.details("Sheet"), "damage.dhp_lost", 21)
    assert (gm.shown["range"], gm.shown["dst_hp"]) == ("—", "49 of 70")
    assert "no working stardrive" in gm.verdict
    gm.menu("Repair all damage")
    assert gm.ship_editor.design == built


def test_house_rules_are_made_in_the_window_and_travel_with_the_ship(
    gm, answers, launch, tmp_path, monkeypatch
):
    gm.menu("House rules…")
    dialog = gm.dialog(HouseRulesDialog)
    gm.fill(dialog.general, "name", "Cheap steel")
    dialog.tabs.setCurrentWidget(dialog.entries)
    dialog.entries.search.setText("steel")
    gm.fill(dialog.entries.form, "cost", "100K")
    gm.click(dialog.entries.copy)
    gm.click(dialog.go)
    gm.refocus()
    assert gm.shown["cost"] == "$28.6M"
    assert gm.ship_editor.stats.catalog.find("system", "Steel Armor Mk 2")
    answers.paths = [tmp_path / "m.ship"]
    gm.keys("Ctrl+S")
    gm.window.close()

    file = next((tmp_path / "home/settings").iterdir())
    file.write_text(file.read_text().replace("100000", "50000"))
    (file.parent / "bad.setting").write_text("format = 1\nbaned = 3")
    later = launch()
    assert any("bad.setting" in each.text for each in later.window.notices.notices)
    assert later.shown["cost"] == "$28.6M" and "has changed" in later.window.notices.text.text()
    later.click(later.window.notices.button)
    assert later.shown["cost"] == "$28.5M"

    monkeypatch.setenv("SHIPYARD_HOME", str(tmp_path / "a friend"))
    assert launch(tmp_path / "m.ship").shown["cost"] == "$28.6M"


def test_undo_works_from_a_field_whose_text_was_taken_in(gm):
    gm.click(gm.ship_page.header.name)
    gm.keys("End")
    gm.type(" II")
    gm.keys("Return", "Ctrl+Z")
    assert gm.ship_editor.design.name == gm.ship_page.header.name.text() == "Merchant"


def test_wrapped_text_is_never_cut_off(gm):
    gm.keys("Del")
    laid_out()
    advice = gm.ship_page.details.turn_to("Slot").top.inputs["facts"]
    plain = QLabel(advice.text(), wordWrap=True)
    assert advice.height() >= plain.heightForWidth(advice.width()) > 50


def test_users_text_stays_text(gm):
    gm.ship_editor.change(lambda ship: ship.edit(name="<b>R&D</b>"))
    gm.voyage_editor.apply(gm.voyage_editor.voyage.edit(fuel={"capacity": 1}), "Shrink")
    assert gm.window.tabs.tabText(2) == "<b>R&&D</b>"
    assert "unsaved" in gm.window.tabs.closers[gm.session.front].accessibleName()
    showing = [each for each in gm.window.findChildren(QLabel) if "R&D" in each.text()]
    assert showing and all(each.textFormat() == Qt.TextFormat.PlainText for each in showing)


def test_a_renamed_profile_stays_in_view_and_keeps_what_is_off(gm):
    power = gm.details("Power")
    gm.fill(power, "add")
    gm.fill(power, "level:rear 6")
    gm.fill(power, "name", "Sublight")
    assert (gm.ship_editor.profile, gm.shown["range"]) == ("Sublight", "—")
    assert power.inputs["name"].hasFocus()
    gm.keys("Ctrl+Z")
    assert (gm.ship_editor.profile, gm.shown["range"]) == ("Cruise", "—")


def test_the_preview_says_whether_the_edit_would_be_legal(gm):
    gm.click(gm.hull, gm.slot("front 4"))
    gm.type("fusion torch")
    assert gm.shown["rules"] == "1 error"
    gm.keys("Escape")
    assert gm.shown["rules"] == "Legal"
